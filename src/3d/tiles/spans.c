/** @file A bridge: its ramps, its deck and sides, and its pillars. */
#include <string.h>

#include "3d/tiles/dress.h"
#include "3d/units.h"

R3dSpan r3d_ramp_span(const R3dTileFacts *facts)
{
	bool bridge_to_south = r3d_side_is_south(facts->side);
	float landward = facts->slope == 0 ? 0 : R3D_LEVEL_UNITS;
	return (R3dSpan){(R3dAxis)(facts->side % 2), bridge_to_south ? landward : R3D_LEVEL_UNITS,
	                 bridge_to_south ? R3D_LEVEL_UNITS : landward};
}

static void add_ramp(R3dBuilder *builder)
{
	const R3dCapture *capture = builder->capture;
	R3dSpan span = r3d_ramp_span(&capture->facts);
	R3dPile pile;
	r3d_pile_start(&pile, 0, 0, capture->facts.level * R3D_LEVEL_UNITS);
	r3d_pile_gather(&pile, capture, R3D_PART_OBJECT, 0);
	r3d_dress_structure(builder, &pile, (R3dRecipe){R3D_RECIPE_RAMP, span.axis, {span.z_north, span.z_south}},
	                    R3D_PASS_CUTOUT);
}

/** The game leaves out what the deck hides of the pillars, so only its first sprite is used, down to the ground. */
static void add_pillars(R3dBuilder *builder, const R3dDraw *first)
{
	R3dPile pile;
	r3d_pile_start(&pile, 0, 0, first->z);
	r3d_pile_add(&pile, first);
	memset(pile.layers[0].clip, 0, sizeof pile.layers[0].clip);
	int ground = r3d_terrain_bare(builder->workshop->terrain, builder->x, builder->y).level * R3D_LEVEL_UNITS;
	for (; pile.z >= ground; pile.z -= R3D_LEVEL_UNITS) {
		r3d_dress_structure(builder, &pile,
		                    (R3dRecipe){.kind = R3D_RECIPE_PILLARS, .variant = builder->capture->facts.deck_axis},
		                    R3D_PASS_CUTOUT);
	}
}

static void add_span(R3dBuilder *builder)
{
	const R3dCapture *capture = builder->capture;
	int axis = capture->facts.deck_axis;
	R3dPile piles[2];
	for (int near = 0; near < 2; near++) r3d_pile_start(&piles[near], 0, 0, capture->facts.deck_z);
	const R3dDraw *pillar = NULL;
	for (const R3dDraw *draw = capture->draws; draw < capture->draws + capture->count; draw++) {
		if (draw->part == R3D_PART_SPAN) r3d_pile_add(&piles[draw->min[1 - axis] > R3D_TILE_UNITS / 2], draw);
		if (draw->part == R3D_PART_PILLAR && pillar == NULL) pillar = draw;
	}
	r3d_dress_structure(builder, &piles[0], (R3dRecipe){.kind = R3D_RECIPE_DECK, .variant = axis}, R3D_PASS_CUTOUT);
	const R3dStack views[] = {r3d_pile_stack(&piles[1]), r3d_pile_stack(&piles[0])};
	const R3dSolid *railing =
	    r3d_builder_solid(builder, views, (R3dRecipe){.kind = R3D_RECIPE_RAILING, .variant = axis}, 0);
	R3dPlace place = r3d_builder_place(builder, &piles[1]);
	r3d_dress_shape(builder, &railing->shape, &piles[1], 1, &place, R3D_PASS_CUTOUT);
	if (pillar != NULL) add_pillars(builder, pillar);
}

void r3d_build_spans(R3dBuilder *builder)
{
	if (builder->capture->facts.kind == R3D_TILE_RAMP) add_ramp(builder);
	if (builder->capture->facts.deck_z > 0) add_span(builder);
}
