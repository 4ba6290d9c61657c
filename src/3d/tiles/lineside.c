/** @file What stands on open ground and along the track: trees, fences, bridges, catenary and signals. */
#include <stdlib.h>
#include <string.h>

#include <cglm/struct.h>

#include "3d/structures/faces.h"
#include "3d/tiles/builder.h"
#include "3d/units.h"

/** Game units above the track, where the art has them. */
static const float RAIL_WIRE_Z = 10, PYLON_Z = 12, TRAM_WIRE_Z = 11;
/** Pixels of art. */
static const float WIRE_THICKNESS = 0.6F, PYLON_THICKNESS = 1.2F;
static const float HEDGE_THICKNESS = 1;
static const float ARROW_LIFT = 0.4F, SIGNAL_ARROW_SIZE = 0.8F, FACING_SIZE = 2.8F;
static const R3dColour FACING_COLOUR = {40, 220, 255, 255};
static const R3dColour SIGNAL_COLOURS[2] = {{40, 40, 240, 255}, {70, 220, 60, 255}};

enum {
	TILE = R3D_TILE_UNITS,
	HALF = R3D_TILE_UNITS / 2,
};

static bool is_classic(const R3dBuilder *builder)
{
	return builder->workshop->style & R3D_STYLE_CLASSIC;
}

static void pile_of(R3dPile *pile, const R3dDraw *draw)
{
	r3d_pile_start(pile, draw->x, draw->y, draw->z);
	r3d_pile_add(pile, draw);
}

static R3dCell cell_of(R3dBuilder *builder, const R3dDraw *draw)
{
	return r3d_builder_cell(builder, (R3dCellRequest){.stack = {&draw->layer, 1}});
}

static void add_post(R3dBuilder *builder, const R3dDraw *draw, vec3s foot, R3dPass pass)
{
	R3dPile pile;
	pile_of(&pile, draw);
	r3d_builder_billboard(builder, &pile, foot, pass);
}

/** The game gives every tree the height of its tile's middle; sliding it along the line of sight finds its ground. */
static void add_tree(R3dBuilder *builder, const R3dDraw *draw)
{
	vec3s foot = {{draw->x, draw->y, draw->z}};
	for (int i = 0; i < 3; i++) {
		float slide =
		    (r3d_builder_ground(builder, glm_clamp(foot.x, 0, TILE), glm_clamp(foot.y, 0, TILE)) - foot.z) / 2;
		foot = glms_vec3_add(foot, (vec3s){{slide, slide, 2 * slide}});
	}
	add_post(builder, draw, foot, R3D_PASS_CUTOUT);
}

/** A fence from one place on the ground to another. */
static const R3dSolid *fence_solid(R3dBuilder *builder, const R3dPile *pile, vec2s from, vec2s to, float z[2],
                                   float thickness)
{
	float base = (float)pile->z;
	R3dRecipe recipe = {.kind = R3D_RECIPE_WALL,
	                    .values = {from.x, from.y, z[0] - base, to.x, to.y, z[1] - base, thickness}};
	return r3d_builder_solid(builder, r3d_pile_stack(pile), recipe, 0);
}

static void add_straight_fence(R3dBuilder *builder, const R3dDraw *draw, R3dAxis axis, float across, float thickness)
{
	R3dPile pile;
	r3d_pile_start(&pile, 0, 0, builder->capture->facts.level * R3D_LEVEL_UNITS);
	r3d_pile_add(&pile, draw);
	/* Measured a little inside the corners, which a raised half shares with the lower one. */
	const float inset = 0.5F;
	float edge = across < HALF ? 0 : TILE;
	vec3s start = r3d_along(axis, inset, edge, 0);
	vec3s end = r3d_along(axis, TILE - inset, edge, 0);
	float z[2] = {roundf(r3d_builder_ground(builder, start.x, start.y)),
	              roundf(r3d_builder_ground(builder, end.x, end.y))};
	start = r3d_along(axis, 0, across, 0);
	end = r3d_along(axis, TILE, across, 0);
	const R3dSolid *solid =
	    fence_solid(builder, &pile, (vec2s){{start.x, start.y}}, (vec2s){{end.x, end.y}}, z, thickness);
	R3dPlace place = r3d_builder_place(builder, &pile);
	r3d_builder_wear(builder, solid, &pile, &place, thickness > 0 ? R3D_PASS_CUTOUT : R3D_PASS_FINE, false);
}

static void add_rail_fence(R3dBuilder *builder, const R3dDraw *draw)
{
	if (draw > builder->capture->draws && draw[-1].part == R3D_PART_SIGNAL) return;
	int width = draw->max[0] - draw->min[0];
	int depth = draw->max[1] - draw->min[1];
	if (width != depth) {
		add_straight_fence(builder, draw, width > depth ? R3D_AXIS_X : R3D_AXIS_Y, width > depth ? draw->y : draw->x,
		                   0);
		return;
	}
	/* One that runs up the screen is drawn edge on. The next sprite is the same fence from the side, so turn that. */
	bool edge_on = cell_of(builder, draw).bounds.width < HALF;
	if (edge_on && is_classic(builder)) {
		add_post(builder, draw, (vec3s){{draw->x, draw->y, draw->z}}, R3D_PASS_FINE);
		return;
	}
	R3dPile pile;
	pile_of(&pile, draw);
	pile.layers[0].sprite += edge_on;
	float z[2] = {draw->z, draw->z};
	const R3dSolid *solid = fence_solid(builder, &pile, (vec2s){{HALF, -HALF}}, (vec2s){{-HALF, HALF}}, z, 0);
	R3dPlace place = r3d_builder_place(builder, &pile);
	if (edge_on) place.axes = glms_mat3_mul(place.axes, (mat3s){{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}});
	r3d_builder_wear(builder, solid, &pile, &place, R3D_PASS_FINE, false);
}

/** The hedges on a field's two north sides are drawn as the south ones of its neighbours. */
static void add_hedge(R3dBuilder *builder, const R3dDraw *draw)
{
	R3dRect bounds = cell_of(builder, draw).bounds;
	R3dAxis axis = bounds.x + bounds.width / 2 > 0 ? R3D_AXIS_X : R3D_AXIS_Y;
	add_straight_fence(builder, draw, axis, (float)(TILE + (axis == R3D_AXIS_X ? draw->y : draw->x)), HEDGE_THICKNESS);
}

/** A ramp climbs from flat ground, and is level on a slope. */
static R3dSpan ramp_span(const R3dTileFacts *facts)
{
	bool bridge_to_south = facts->side == R3D_SIDE_SE || facts->side == R3D_SIDE_SW;
	float landward = facts->slope == 0 ? 0 : R3D_LEVEL_UNITS;
	return (R3dSpan){(R3dAxis)(facts->side % 2), bridge_to_south ? landward : R3D_LEVEL_UNITS,
	                 bridge_to_south ? R3D_LEVEL_UNITS : landward};
}

static void add_ramp(R3dBuilder *builder)
{
	const R3dCapture *capture = builder->capture;
	R3dSpan span = ramp_span(&capture->facts);
	R3dPile pile;
	r3d_pile_start(&pile, 0, 0, capture->facts.level * R3D_LEVEL_UNITS);
	r3d_pile_gather(&pile, capture, R3D_PART_OBJECT, 0);
	r3d_builder_structure(builder, &pile, (R3dRecipe){R3D_RECIPE_RAMP, span.axis, {span.z_north, span.z_south}},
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
		r3d_builder_structure(builder, &pile,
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
		if (draw->part == R3D_PART_SPAN) r3d_pile_add(&piles[draw->min[1 - axis] > HALF], draw);
		if (draw->part == R3D_PART_PILLAR && pillar == NULL) pillar = draw;
	}
	r3d_builder_structure(builder, &piles[0], (R3dRecipe){.kind = R3D_RECIPE_DECK, .variant = axis}, R3D_PASS_CUTOUT);
	r3d_builder_structure(builder, &piles[1], (R3dRecipe){.kind = R3D_RECIPE_RAILING, .variant = axis},
	                      R3D_PASS_CUTOUT);
	if (pillar != NULL) add_pillars(builder, pillar);
}

/** The z of the rails at a place on the tile's edge. */
static float track_z(const R3dBuilder *builder, const R3dDraw *draw, vec2s at)
{
	const R3dTileFacts *facts = &builder->capture->facts;
	float base = (float)(facts->level * R3D_LEVEL_UNITS);
	if (draw->detail) return facts->deck_z;
	if (facts->kind == R3D_TILE_PORTAL) return base;
	if (facts->kind != R3D_TILE_RAMP) return r3d_builder_ground(builder, at.x, at.y);
	R3dSpan span = ramp_span(facts);
	return base + glm_lerp(span.z_north, span.z_south, at.raw[span.axis] / TILE);
}

/** Which of the six pieces of track a wire is over, told by where the game anchors it. */
static void wire_ends(const R3dBuilder *builder, const R3dDraw *draw, vec2s ends[2])
{
	static const vec2s sides[4] = {{{0, HALF}}, {{HALF, TILE}}, {{TILE, HALF}}, {{HALF, 0}}};
	const R3dTileFacts *facts = &builder->capture->facts;
	int from = R3D_SIDE_NE;
	int to = R3D_SIDE_SW;
	if (draw->x == HALF || draw->y == HALF) {
		from = draw->x == HALF ? R3D_SIDE_NW : R3D_SIDE_SE;
		to = draw->x == 0 ? R3D_SIDE_NE : R3D_SIDE_SW;
	} else if (draw->y == 0) {
		from = R3D_SIDE_NW;
		to = draw->max[1] > HALF ? R3D_SIDE_SE : R3D_SIDE_NE;
	}
	ends[0] = sides[from];
	ends[1] = sides[to];
	if (facts->kind == R3D_TILE_PORTAL && !draw->detail) {
		ends[0] = sides[facts->side ^ 2];
		ends[1] = (vec2s){{HALF, HALF}};
	}
}

static void add_wire_sprite(R3dBuilder *builder, const R3dDraw *draw, const vec3s ends[2])
{
	if (r3d_classic_u(ends[0].x, ends[0].y) == r3d_classic_u(ends[1].x, ends[1].y)) {
		add_post(builder, draw, glms_vec3_center(ends[0], ends[1]), R3D_PASS_FINE);
		return;
	}
	R3dPile pile;
	pile_of(&pile, draw);
	R3dRecipe recipe = {.kind = R3D_RECIPE_WALL};
	for (int i = 0; i < 6; i++)
		recipe.values[i] = ends[i / 3].raw[i % 3] - (float)(i % 3 == 0 ? draw->x : i % 3 == 1 ? draw->y : draw->z);
	r3d_builder_structure(builder, &pile, recipe, R3D_PASS_FINE);
}

/** Wires and pylons are a pixel thick, which leaves nothing to project; they are lines in their sprites' colours. */
static void add_rail_catenary(R3dBuilder *builder, const R3dDraw *draw)
{
	R3dCell cell = cell_of(builder, draw);
	if (cell.bounds.width == 0) return;
	R3dColour colour = cell.mean;
	if (cell.translucent) colour.a = 64;
	R3dCell swatch = r3d_cells_swatch(builder->workshop->cells, colour);
	bool pylon = draw->min[0] == draw->x - 1 && draw->min[1] == draw->y - 1;
	if (pylon && is_classic(builder)) {
		add_post(builder, draw, (vec3s){{draw->x, draw->y, draw->z}}, R3D_PASS_FINE);
		return;
	}
	if (pylon) {
		/* Its arm reaches over the middle of the nearest side of the tile. */
		bool on_x_side = abs(draw->x - HALF) > abs(draw->y - HALF);
		vec3s track = {{on_x_side ? (draw->x > HALF) * TILE : HALF, on_x_side ? HALF : (draw->y > HALF) * TILE,
		                (float)draw->z + RAIL_WIRE_Z}};
		vec3s top = {{draw->x, draw->y, (float)draw->z + PYLON_Z}};
		r3d_mesh_add_line(builder->mesh, &swatch, &builder->place, (vec3s){{draw->x, draw->y, draw->z - 2}}, top,
		                  PYLON_THICKNESS);
		r3d_mesh_add_line(builder->mesh, &swatch, &builder->place, top, track, WIRE_THICKNESS);
		return;
	}
	vec2s ends[2];
	wire_ends(builder, draw, ends);
	vec3s wire[2];
	for (int i = 0; i < 2; i++)
		wire[i] = (vec3s){{ends[i].x, ends[i].y, track_z(builder, draw, ends[i]) + RAIL_WIRE_Z}};
	if (is_classic(builder)) {
		add_wire_sprite(builder, draw, wire);
	} else {
		r3d_mesh_add_line(builder->mesh, &swatch, &builder->place, wire[0], wire[1], WIRE_THICKNESS);
	}
}

static void add_road_catenary(R3dBuilder *builder, const R3dDraw *draw)
{
	if (draw->layer.clip[0] != draw->layer.clip[2]) {
		vec3s foot = r3d_draw_foot(draw);
		foot.z = r3d_builder_ground(builder, foot.x, foot.y);
		add_post(builder, draw, foot, R3D_PASS_FINE);
		return;
	}
	R3dPile pile;
	pile_of(&pile, draw);
	R3dRecipe recipe = {.kind = R3D_RECIPE_OVERHEAD};
	for (int i = 0; i < 4; i++) {
		vec2s corner = {{(float)(TILE * r3d_corner_x(i)), (float)(TILE * r3d_corner_y(i))}};
		recipe.values[i] = track_z(builder, draw, corner) - (float)draw->z + TRAM_WIRE_Z;
	}
	r3d_builder_structure(builder, &pile, recipe, R3D_PASS_FINE);
}

/** An arrow that lies on the ground, or where there is none under it at its tail's height. */
static void add_arrow(R3dBuilder *builder, vec3s tail, int direction, float size, R3dColour colour, R3dPass pass)
{
	static const vec2s outline[4] = {{{2.6F, 0}}, {{-0.8F, 1.1F}}, {{0, 0}}, {{-0.8F, -1.1F}}};
	float heading = GLM_PI_4f * (float)(5 - direction);
	R3dShapeQuad arrow = {0};
	for (int i = 0; i < 4; i++) {
		vec2s at = glms_vec2_add(glms_vec2(tail), glms_vec2_scale(glms_vec2_rotate(outline[i], heading), size));
		float ground = r3d_builder_ground(builder, glm_clamp(at.x, 0, TILE), glm_clamp(at.y, 0, TILE));
		arrow.corners[i] = (R3dShapeCorner){
		    at.x, at.y, (fabsf(ground - tail.z) < 3 * size ? ground : tail.z) + ARROW_LIFT * size, 0, 0};
	}
	R3dCell swatch = r3d_cells_swatch(builder->workshop->cells, colour);
	r3d_mesh_add_face(builder->mesh, &arrow, &swatch, &builder->place, pass);
}

/** Its face always turns to the camera, so an arrow at its foot shows the way that it guards, and its state from above.
 */
static void add_signal(R3dBuilder *builder, const R3dDraw *draw)
{
	vec3s foot = {{draw->x, draw->y, draw->z}};
	add_post(builder, is_classic(builder) ? draw + 1 : draw, foot, R3D_PASS_CUTOUT);
	if (is_classic(builder)) return;
	add_arrow(builder, foot, draw->detail % R3D_VIEWS, SIGNAL_ARROW_SIZE,
	          SIGNAL_COLOURS[(draw->detail & R3D_SIGNAL_CLEAR) != 0], R3D_PASS_FINE);
}

static void add_object(R3dBuilder *builder, const R3dDraw *draw)
{
	switch (builder->capture->facts.kind) {
		case R3D_TILE_FIELD: add_hedge(builder, draw); break;
		case R3D_TILE_TREES: add_tree(builder, draw); break;
		case R3D_TILE_RAIL: add_rail_fence(builder, draw); break;
		case R3D_TILE_ROAD: add_post(builder, draw, (vec3s){{draw->x, draw->y, draw->z}}, R3D_PASS_FINE); break;
		default: break;
	}
}

void r3d_build_lineside(R3dBuilder *builder)
{
	const R3dCapture *capture = builder->capture;
	for (const R3dDraw *draw = capture->draws; draw < capture->draws + capture->count; draw++) {
		switch (draw->part) {
			case R3D_PART_OBJECT: add_object(builder, draw); break;
			case R3D_PART_RAIL_CATENARY: add_rail_catenary(builder, draw); break;
			case R3D_PART_ROAD_CATENARY: add_road_catenary(builder, draw); break;
			case R3D_PART_SIGNAL: add_signal(builder, draw); break;
			case R3D_PART_FACING:
				add_arrow(builder, (vec3s){{HALF, HALF, r3d_builder_ground(builder, HALF, HALF)}}, 2 * draw->detail + 1,
				          FACING_SIZE, FACING_COLOUR, R3D_PASS_BLEND);
				break;
			case R3D_PART_CORNER_DOT: add_post(builder, draw, (vec3s){{0, 0, draw->z}}, R3D_PASS_BLEND); break;
			default: break;
		}
	}
	if (capture->facts.kind == R3D_TILE_RAMP) add_ramp(builder);
	if (capture->facts.deck_z > 0) add_span(builder);
}
