/** @file What stands on open ground and along the track: trees, fences, lamps and signals. */
#include <stdlib.h>

#include <cglm/struct.h>

#include "3d/structures/faces.h"
#include "3d/tiles/dress.h"
#include "3d/units.h"

static const float HEDGE_THICKNESS = 1;
/** Game units that keep a fence out of the plane of a neighbour's foundation. */
static const float FENCE_CLEARANCE = 0.06F;
static const float ARROW_LIFT = 0.4F, SIGNAL_ARROW_SIZE = 0.8F, FACING_SIZE = 2.8F;
static const R3dColour FACING_COLOUR = {40, 220, 255, 255};
static const R3dColour SIGNAL_COLOURS[2] = {{40, 40, 240, 255}, {70, 220, 60, 255}};

enum {
	TILE = R3D_TILE_UNITS,
	HALF = R3D_TILE_UNITS / 2,
	FENCE_SLACK = 4, /**< Pixels by which a fence's picture may differ from the side that it stands on. */
	MIN_FENCE_HEIGHT = 3,
};

/** The game gives every tree the height of its tile's middle; sliding it along the line of sight finds its ground. */
static void add_tree(R3dBuilder *builder, const R3dDraw *draw)
{
	vec3s foot = {{draw->x, draw->y, draw->z}};
	for (int i = 0; i < 3; i++) {
		float slide =
		    (r3d_builder_ground(builder, glm_clamp(foot.x, 0, TILE), glm_clamp(foot.y, 0, TILE)) - foot.z) / 2;
		foot = glms_vec3_add(foot, (vec3s){{slide, slide, 2 * slide}});
	}
	r3d_dress_post(builder, draw, foot, R3D_PASS_CUTOUT);
}

/** A fence from one place on the ground to another. */
static const R3dSolid *fence_solid(R3dBuilder *builder, const R3dPile *pile, vec2s from, vec2s to, float z[2],
                                   float thickness)
{
	float base = (float)pile->z;
	R3dRecipe recipe = {.kind = R3D_RECIPE_WALL,
	                    .values = {from.x, from.y, z[0] - base, to.x, to.y, z[1] - base, thickness}};
	return r3d_builder_solid(builder, (R3dStack[]){r3d_pile_stack(pile)}, recipe, 0);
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
	vec3s inward = r3d_along(axis, 0, across < HALF ? FENCE_CLEARANCE : -FENCE_CLEARANCE, 0);
	R3dPlace place = r3d_place_moved(r3d_builder_place(builder, &pile), inward);
	r3d_dress_shape(builder, &solid->shape, &pile, 1, &place, thickness > 0 ? R3D_PASS_CUTOUT : R3D_PASS_FINE);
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
	bool edge_on = r3d_builder_sprite(builder, draw).bounds.width < HALF;
	if (edge_on && r3d_builder_is_classic(builder)) {
		r3d_dress_post(builder, draw, (vec3s){{draw->x, draw->y, draw->z}}, R3D_PASS_FINE);
		return;
	}
	R3dPile pile;
	r3d_pile_of(&pile, draw);
	pile.layers[0].sprite += edge_on;
	float z[2] = {draw->z, draw->z};
	const R3dSolid *solid = fence_solid(builder, &pile, (vec2s){{HALF, -HALF}}, (vec2s){{-HALF, HALF}}, z, 0);
	R3dPlace place = r3d_builder_place(builder, &pile);
	if (edge_on) place.axes = glms_mat3_mul(place.axes, (mat3s){{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}});
	r3d_dress_shape(builder, &solid->shape, &pile, 1, &place, R3D_PASS_FINE);
}

/** The hedges on a field's two north sides are drawn as the south ones of its neighbours. */
static void add_hedge(R3dBuilder *builder, const R3dDraw *draw)
{
	R3dRect bounds = r3d_builder_sprite(builder, draw).bounds;
	R3dAxis axis = bounds.x + bounds.width / 2 > 0 ? R3D_AXIS_X : R3D_AXIS_Y;
	add_straight_fence(builder, draw, axis, (float)(TILE + (axis == R3D_AXIS_X ? draw->y : draw->x)), HEDGE_THICKNESS);
}

/** An airport's fences are among its ground sprites, each rising from a side of the tile that starts at its anchor. */
bool r3d_is_ground_fence(R3dBuilder *builder, const R3dDraw *draw)
{
	if (builder->capture->facts.kind != R3D_TILE_FACILITY || draw->part != R3D_PART_GROUND) return false;
	R3dRect bounds = r3d_stack_bounds(builder->workshop->cells->art, (R3dStack){&draw->layer, 1});
	int top = bounds.y - draw->layer.v;
	return abs(bounds.width - 2 * TILE) <= FENCE_SLACK && top <= -MIN_FENCE_HEIGHT &&
	       top + bounds.height <= TILE + FENCE_SLACK;
}

static void add_ground_fence(R3dBuilder *builder, const R3dDraw *draw)
{
	R3dRect bounds = r3d_builder_sprite(builder, draw).bounds;
	R3dAxis axis = bounds.x + bounds.width / 2 < draw->layer.u ? R3D_AXIS_X : R3D_AXIS_Y;
	float u = (float)(axis == R3D_AXIS_X ? draw->layer.u : -draw->layer.u);
	add_straight_fence(builder, draw, axis,
	                   (float)(axis == R3D_AXIS_X ? draw->y : draw->x) + (float)draw->layer.v / 2 + u / 4, 0);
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
	R3dCell swatch = r3d_builder_swatch(builder, colour);
	r3d_mesh_add_face(builder->mesh, &arrow, &swatch, &builder->place, pass);
}

/** Its face always turns to the camera, so an arrow at its foot shows the way that it guards, and its state from above.
 */
static void add_signal(R3dBuilder *builder, const R3dDraw *draw)
{
	vec3s foot = {{draw->x, draw->y, draw->z}};
	if (r3d_builder_is_classic(builder)) {
		r3d_dress_post(builder, draw + 1, foot, R3D_PASS_CUTOUT);
		return;
	}
	R3dCell cell = r3d_builder_sprite(builder, draw);
	R3dPlace place = r3d_place_moved(builder->place, foot);
	/* Under a low bridge it is a dwarf. */
	float headroom = (float)builder->capture->facts.deck_z - foot.z - 1;
	if (headroom > 0 && headroom < (float)cell.bounds.height)
		place.axes = glms_mat3_scale(place.axes, headroom / (float)cell.bounds.height);
	r3d_mesh_add_billboard(builder->mesh, &cell, &place, GLMS_VEC3_ZERO, R3D_PASS_CUTOUT);
	add_arrow(builder, foot, draw->detail % R3D_VIEWS, SIGNAL_ARROW_SIZE,
	          SIGNAL_COLOURS[(draw->detail & R3D_SIGNAL_CLEAR) != 0], R3D_PASS_FINE);
}

static void add_object(R3dBuilder *builder, const R3dDraw *draw)
{
	switch (builder->capture->facts.kind) {
		case R3D_TILE_FIELD: add_hedge(builder, draw); break;
		case R3D_TILE_TREES: add_tree(builder, draw); break;
		case R3D_TILE_RAIL: add_rail_fence(builder, draw); break;
		case R3D_TILE_ROAD: r3d_dress_post(builder, draw, (vec3s){{draw->x, draw->y, draw->z}}, R3D_PASS_FINE); break;
		default: break;
	}
}

void r3d_build_lineside(R3dBuilder *builder)
{
	const R3dCapture *capture = builder->capture;
	for (const R3dDraw *draw = capture->draws; draw < capture->draws + capture->count; draw++) {
		switch (draw->part) {
			case R3D_PART_GROUND:
				if (r3d_is_ground_fence(builder, draw)) add_ground_fence(builder, draw);
				break;
			case R3D_PART_OBJECT: add_object(builder, draw); break;
			case R3D_PART_SIGNAL: add_signal(builder, draw); break;
			case R3D_PART_FACING:
				add_arrow(builder, (vec3s){{HALF, HALF, r3d_builder_ground(builder, HALF, HALF)}}, 2 * draw->detail + 1,
				          FACING_SIZE, FACING_COLOUR, R3D_PASS_BLEND);
				break;
			case R3D_PART_CORNER_DOT: r3d_dress_post(builder, draw, (vec3s){{0, 0, draw->z}}, R3D_PASS_BLEND); break;
			default: break;
		}
	}
}
