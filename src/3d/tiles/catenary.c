/** @file The wires over railways and tramways, and what holds them up. */
#include <stdlib.h>

#include <cglm/struct.h>

#include "3d/structures/faces.h"
#include "3d/tiles/dress.h"
#include "3d/units.h"

/** Game units above the track, where the art has them. */
static const float RAIL_WIRE_Z = 10, PYLON_Z = 12, TRAM_WIRE_Z = 11;
/** Game units from the middle of a road. */
static const float LANE = 2, KERB = 6.5F;
/** Pixels of art. */
static const float WIRE_THICKNESS = 0.6F, PYLON_THICKNESS = 1.2F;

enum {
	TILE = R3D_TILE_UNITS,
	HALF = R3D_TILE_UNITS / 2,
	SEE_THROUGH_ALPHA = 64,
};

/** The z of the rails at a place on the tile's edge. */
static float track_z(const R3dBuilder *builder, const R3dDraw *draw, vec2s at)
{
	const R3dTileFacts *facts = &builder->capture->facts;
	float base = (float)(facts->level * R3D_LEVEL_UNITS);
	if (draw->detail) return facts->deck_z;
	if (facts->kind == R3D_TILE_PORTAL) return base;
	if (facts->kind != R3D_TILE_RAMP) return r3d_builder_ground(builder, at.x, at.y);
	R3dSpan span = r3d_ramp_span(facts);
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
	/* It ends in the dark of a tunnel or a depot. */
	if ((facts->kind == R3D_TILE_PORTAL || facts->kind == R3D_TILE_SHED) && !draw->detail) {
		ends[0] = sides[facts->kind == R3D_TILE_SHED ? facts->side : facts->side ^ 2];
		ends[1] = (vec2s){{HALF, HALF}};
	}
}

static R3dCell swatch_of(R3dBuilder *builder, const R3dDraw *draw)
{
	R3dCell cell = r3d_builder_sprite(builder, draw);
	if (cell.bounds.width == 0) return cell;
	if (cell.translucent) cell.mean.a = SEE_THROUGH_ALPHA;
	return r3d_builder_swatch(builder, cell.mean);
}

static void add_wire_sprite(R3dBuilder *builder, const R3dDraw *draw, const vec3s ends[2])
{
	if (r3d_classic_u(ends[0].x, ends[0].y) == r3d_classic_u(ends[1].x, ends[1].y)) {
		r3d_dress_post(builder, draw, glms_vec3_center(ends[0], ends[1]), R3D_PASS_FINE);
		return;
	}
	R3dPile pile;
	r3d_pile_of(&pile, draw);
	R3dRecipe recipe = {.kind = R3D_RECIPE_WALL};
	for (int i = 0; i < 6; i++)
		recipe.values[i] = ends[i / 3].raw[i % 3] - (float)(i % 3 == 0 ? draw->x : i % 3 == 1 ? draw->y : draw->z);
	r3d_dress_structure(builder, &pile, recipe, R3D_PASS_FINE);
}

/** Wires and pylons are a pixel thick, which leaves nothing to project; they are lines in their sprites' colours. */
static void add_rail_catenary(R3dBuilder *builder, const R3dDraw *draw)
{
	R3dCell swatch = swatch_of(builder, draw);
	bool pylon = draw->min[0] == draw->x - 1 && draw->min[1] == draw->y - 1;
	if (pylon && r3d_builder_is_classic(builder)) {
		r3d_dress_post(builder, draw, (vec3s){{draw->x, draw->y, draw->z}}, R3D_PASS_FINE);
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
	if (r3d_builder_is_classic(builder)) {
		add_wire_sprite(builder, draw, wire);
	} else {
		r3d_mesh_add_line(builder->mesh, &swatch, &builder->place, wire[0], wire[1], WIRE_THICKNESS);
	}
}

static void add_road_sprite(R3dBuilder *builder, const R3dDraw *draw)
{
	if (draw->layer.clip[0] != draw->layer.clip[2]) {
		vec3s foot = r3d_draw_foot(draw);
		foot.z = r3d_builder_ground(builder, foot.x, foot.y);
		r3d_dress_post(builder, draw, foot, R3D_PASS_FINE);
		return;
	}
	R3dPile pile;
	r3d_pile_of(&pile, draw);
	R3dRecipe recipe = {.kind = R3D_RECIPE_OVERHEAD};
	for (int i = 0; i < 4; i++) {
		vec2s corner = {{(float)(TILE * r3d_corner_x(i)), (float)(TILE * r3d_corner_y(i))}};
		recipe.values[i] = track_z(builder, draw, corner) - (float)draw->z + TRAM_WIRE_Z;
	}
	r3d_dress_structure(builder, &pile, recipe, R3D_PASS_FINE);
}

static vec3s over_road(const R3dBuilder *builder, const R3dDraw *draw, int side, float out, float across, float height)
{
	vec3s at = r3d_along((R3dAxis)(side % 2), HALF + (r3d_side_is_south(side) ? out : -out), HALF + across, 0);
	at.z = track_z(builder, draw, glms_vec2(at)) + height;
	return at;
}

/** A wire over each lane: out to the sides that the road reaches, and around the middle past those that it does not. */
static void add_road_wires(R3dBuilder *builder, const R3dDraw *draw)
{
	R3dCell swatch = swatch_of(builder, draw);
	R3dMesh *mesh = builder->mesh;
	for (int side = 0; side < 4; side++) {
		vec3s left = over_road(builder, draw, side, LANE, -LANE, TRAM_WIRE_Z);
		vec3s right = over_road(builder, draw, side, LANE, LANE, TRAM_WIRE_Z);
		if (builder->capture->facts.wired_sides & 1 << side) {
			r3d_mesh_add_line(mesh, &swatch, &builder->place, left,
			                  over_road(builder, draw, side, HALF, -LANE, TRAM_WIRE_Z), WIRE_THICKNESS);
			r3d_mesh_add_line(mesh, &swatch, &builder->place, right,
			                  over_road(builder, draw, side, HALF, LANE, TRAM_WIRE_Z), WIRE_THICKNESS);
			continue;
		}
		vec3s top = over_road(builder, draw, side, KERB, 0, PYLON_Z + 1);
		r3d_mesh_add_line(mesh, &swatch, &builder->place, left, right, WIRE_THICKNESS);
		r3d_mesh_add_line(mesh, &swatch, &builder->place, over_road(builder, draw, side, KERB, 0, 0), top,
		                  PYLON_THICKNESS);
		r3d_mesh_add_line(mesh, &swatch, &builder->place, top, glms_vec3_center(left, right), WIRE_THICKNESS);
	}
}

void r3d_build_catenary(R3dBuilder *builder)
{
	const R3dCapture *capture = builder->capture;
	const R3dDraw *over_the_road = NULL;
	for (const R3dDraw *draw = capture->draws; draw < capture->draws + capture->count; draw++) {
		if (draw->part == R3D_PART_RAIL_CATENARY) add_rail_catenary(builder, draw);
		if (draw->part != R3D_PART_ROAD_CATENARY) continue;
		if (r3d_builder_is_classic(builder)) {
			add_road_sprite(builder, draw);
		} else if (over_the_road == NULL || r3d_builder_sprite(builder, draw).cover > 0) {
			over_the_road = draw;
		}
	}
	if (over_the_road != NULL) add_road_wires(builder, over_the_road);
}
