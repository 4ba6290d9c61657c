/** @file Depots and hangars: which picture each end of a fitted shape wears, and where the doors are. */
#include <stb/stb_ds.h>

#include "3d/tiles/dress.h"
#include "3d/units.h"

enum { WHOLE, FRONT, OPPOSITE, VIEWS };

/** The wall that is seen through the door has a sprite of its own, on the far side of the track. */
static void gather_front(R3dPile *pile, const R3dCapture *capture)
{
	int across = 1 - capture->facts.side % 2;
	for (const R3dDraw *draw = capture->draws; draw < capture->draws + capture->count; draw++) {
		if (draw->part == R3D_PART_OBJECT && draw->max[across] > R3D_TILE_UNITS / 2) r3d_pile_add(pile, draw);
	}
}

static R3dShedEnd north_end(const R3dTileFacts *facts, bool has_opposite)
{
	bool door = !r3d_side_is_south(facts->side);
	if (facts->kind == R3D_TILE_BOATHOUSE) return (R3dShedEnd){R3D_END_DOOR, FRONT};
	if (has_opposite) return (R3dShedEnd){door ? R3D_END_DOOR : R3D_END_WALL, OPPOSITE};
	return (R3dShedEnd){door ? R3D_END_PLAIN_DOOR : R3D_END_FITTED, WHOLE};
}

void r3d_dress_shed(R3dBuilder *builder, const R3dShape *fitted, const R3dPile *skin, const R3dPlace *place)
{
	const R3dTileFacts *facts = &builder->capture->facts;
	R3dPile piles[VIEWS] = {[WHOLE] = *skin};
	for (int view = FRONT; view < VIEWS; view++) r3d_pile_start(&piles[view], skin->x, skin->y, skin->z);
	gather_front(&piles[FRONT], builder->capture);
	r3d_pile_gather(&piles[OPPOSITE], builder->capture, R3D_PART_OPPOSITE, 0);

	bool see_through = skin->layers[0].ink != R3D_INK_PAINT;
	R3dShedEnd ends[2] = {0};
	if (!see_through) ends[0] = north_end(facts, piles[OPPOSITE].count > 0);
	if (!see_through && r3d_side_is_south(facts->side))
		ends[1] = (R3dShedEnd){r3d_builder_is_classic(builder) ? R3D_END_OPEN : R3D_END_DOOR, FRONT};
	R3dShape shape = r3d_structure_shed(fitted, (R3dAxis)(facts->side % 2), ends);
	r3d_dress_shape(builder, &shape, piles, VIEWS, place, R3D_PASS_CUTOUT);
	arrfree(shape.quads);
}
