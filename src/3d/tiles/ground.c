/** @file A tile's ground, the walls of its foundation, the map's sides, and highlights. */
#include <math.h>

#include <cglm/struct.h>

#include "3d/structures/faces.h"
#include "3d/tiles/dress.h"
#include "3d/units.h"

/** Lifts a highlight off the ground that it marks, in game units. */
static const float HIGHLIGHT_LIFT = 0.15F;
/** The classic picture of any one tile's ground, with the walls under it. */
static const R3dRect GROUND_REACH = {-32, -16, 64, 64};

static vec3s corner_at(int corner, float level)
{
	return (vec3s){{(float)(R3D_TILE_UNITS * r3d_corner_x(corner)), (float)(R3D_TILE_UNITS * r3d_corner_y(corner)),
	                level * R3D_LEVEL_UNITS}};
}

static R3dRect reach_of(const R3dShapeQuad *face)
{
	float top = INFINITY;
	float bottom = -INFINITY;
	for (int i = 0; i < 4; i++) {
		top = glm_min(top, face->corners[i].v);
		bottom = glm_max(bottom, face->corners[i].v);
	}
	return (R3dRect){GROUND_REACH.x, (int)top, GROUND_REACH.width, (int)(bottom - top)};
}

static void gather_surface(R3dBuilder *builder, R3dPile *pile, R3dDrawPart part, int face)
{
	const R3dCapture *capture = builder->capture;
	r3d_pile_start(pile, 0, 0, capture->facts.level * R3D_LEVEL_UNITS);
	for (const R3dDraw *draw = capture->draws; draw < capture->draws + capture->count; draw++) {
		if (draw->part == part && draw->detail == face && !r3d_is_ground_fence(builder, draw)) r3d_pile_add(pile, draw);
	}
}

/** Lay the sprites of a part over the surface: as one quad, or as two triangles where a half is raised. */
static void add_surface(R3dBuilder *builder, R3dDrawPart part, R3dPass pass, float lift)
{
	R3dSurface surface = r3d_capture_surface(builder->capture);
	bool halves = surface.slope & R3D_SLOPE_HALFTILE;
	for (int index = 0; index <= halves; index++) {
		R3dPile pile;
		gather_surface(builder, &pile, part, index);
		if (pile.count == 0) continue;
		R3dFace face = r3d_surface_face(surface, index);
		int apex = (int)face.apex;
		vec3s last = corner_at(apex + 1, (float)face.levels[2]);
		vec3s opposite = halves ? last : corner_at(apex + 2, (float)r3d_surface_face(surface, 1).levels[1]);
		R3dShapeQuad quad = r3d_face_projected(corner_at(apex + 3, (float)face.levels[0]),
		                                       corner_at(apex, (float)face.levels[1]), last, opposite, false);
		R3dCellRequest request = {
		    .stack = r3d_pile_stack(&pile), .reach = reach_of(&quad), .filled = pass == R3D_PASS_GROUND};
		R3dCell cell = r3d_dress_face_cell(builder, &quad, request);
		cell.translucent = false;
		R3dPlace place = r3d_place_moved(r3d_builder_place(builder, &pile), (vec3s){{0, 0, lift}});
		place.foot = INFINITY;
		r3d_mesh_add_face(builder->mesh, &quad, &cell, &place, pass);
	}
}

/** A wall between two corners, seen from the side where `from` is on the left. Heights are levels above the sea. */
typedef struct Wall {
	int from, to;
	int low[2], high[2];
} Wall;

static R3dShapeQuad wall_face(const Wall *wall)
{
	return r3d_face_projected(corner_at(wall->from, (float)wall->low[0]), corner_at(wall->to, (float)wall->low[1]),
	                          corner_at(wall->to, (float)wall->high[1]), corner_at(wall->from, (float)wall->high[0]),
	                          false);
}

static void add_wall_face(R3dBuilder *builder, const R3dShapeQuad *face, R3dCellRequest request)
{
	R3dCell cell = r3d_dress_face_cell(builder, face, request);
	R3dPlace place = builder->place;
	place.foot = INFINITY;
	r3d_mesh_add_face(builder->mesh, face, &cell, &place, R3D_PASS_GROUND);
}

/** A wall that the 2D game shows wears the tile's own sprites. @return False when it has none. */
static bool add_shown_wall(R3dBuilder *builder, const Wall *wall)
{
	R3dPile pile;
	r3d_pile_start(&pile, 0, 0, builder->capture->facts.level * R3D_LEVEL_UNITS);
	r3d_pile_gather(&pile, builder->capture, R3D_PART_FOUNDATION, 0);
	R3dShapeQuad face = wall_face(wall);
	if (pile.count == 0 || face.corners[1].u <= face.corners[0].u) return false;
	for (int i = 0; i < 4; i++) face.corners[i].v += (float)pile.z;
	add_wall_face(builder, &face, (R3dCellRequest){.stack = r3d_pile_stack(&pile), .reach = GROUND_REACH});
	return true;
}

/** The others wear one of the two that a stock foundation shows, stacked two levels high. */
static void add_foundation_wall(R3dBuilder *builder, Wall wall)
{
	if (wall.high[0] <= wall.low[0] && wall.high[1] <= wall.low[1]) return;
	if (add_shown_wall(builder, &wall)) return;
	uint32_t sprite = builder->workshop->stock.foundation;
	const R3dLayer layers[] = {{.sprite = sprite}, {.sprite = sprite, .v = -R3D_LEVEL_UNITS}};
	int base = GLM_MAX(wall.high[0], wall.high[1]) - 2;
	bool faces_x = r3d_corner_x(wall.from) == r3d_corner_x(wall.to);
	int shown_from = faces_x ? R3D_CORNER_W : R3D_CORNER_S;
	Wall shown = {shown_from,
	              shown_from + 1,
	              {wall.low[0] - base, wall.low[1] - base},
	              {wall.high[0] - base, wall.high[1] - base}};
	R3dShapeQuad face = wall_face(&wall);
	R3dShapeQuad art = wall_face(&shown);
	for (int i = 0; i < 4; i++) {
		face.corners[i].u = art.corners[i].u + 1;
		face.corners[i].v = art.corners[i].v;
	}
	add_wall_face(builder, &face, (R3dCellRequest){.stack = {layers, 2}, .reach = GROUND_REACH});
}

/** The level of a surface at one end of the side that starts at `corner`. */
static int side_level(R3dSurface surface, int corner, int end)
{
	R3dFace face = r3d_surface_face(surface, 1);
	if (((corner - (int)face.apex + 1) & 3) > 1) face = r3d_surface_face(surface, 0);
	return surface.level + face.levels[((corner - (int)face.apex + 1) & 3) + end];
}

/** A cliff of earth down to the sea, in bands a few levels high so that its texture is not drawn out. */
static void add_cliff(R3dBuilder *builder, int corner, const int levels[2])
{
	const int band = 4;
	uint32_t sprite = builder->workshop->stock.earth;
	const R3dLayer layers[] = {{.sprite = sprite}, {.sprite = sprite, .ink = R3D_INK_SHADE}};
	for (int low = 0; low < GLM_MAX(levels[0], levels[1]); low += band) {
		Wall wall = {corner,
		             corner + 1,
		             {low, low},
		             {r3d_clamp_int(levels[0], low, low + band), r3d_clamp_int(levels[1], low, low + band)}};
		R3dShapeQuad face = wall_face(&wall);
		for (int i = 0; i < 4; i++) {
			float along = i == 1 || i == 2 ? R3D_TILE_UNITS : 0;
			float up = (face.corners[i].z / R3D_LEVEL_UNITS - (float)low) / (float)band * R3D_TILE_UNITS;
			face.corners[i].u = r3d_classic_u(along, up);
			face.corners[i].v = r3d_classic_v(along, up, 0);
		}
		add_wall_face(builder, &face, (R3dCellRequest){.stack = {layers, corner % 2 + 1}});
	}
}

static void add_walls(R3dBuilder *builder)
{
	const R3dTerrain *terrain = builder->workshop->terrain;
	R3dSurface surface = r3d_capture_surface(builder->capture);
	R3dSurface bare = r3d_terrain_bare(terrain, builder->x, builder->y);
	for (int corner = 0; corner < 4; corner++) {
		Wall wall = {corner,
		             corner + 1,
		             {side_level(bare, corner, 0), side_level(bare, corner, 1)},
		             {side_level(surface, corner, 0), side_level(surface, corner, 1)}};
		add_foundation_wall(builder, wall);
		int beyond_x = builder->x + r3d_corner_x(corner) + r3d_corner_x(corner + 1) - 1;
		int beyond_y = builder->y + r3d_corner_y(corner) + r3d_corner_y(corner + 1) - 1;
		if (!r3d_rect_holds(terrain->map.tiles, beyond_x, beyond_y)) add_cliff(builder, corner, wall.low);
	}
	if (surface.slope & R3D_SLOPE_HALFTILE) {
		R3dFace lower = r3d_surface_face(surface, 0);
		int top = surface.level + r3d_surface_face(surface, 1).levels[1];
		add_foundation_wall(builder, (Wall){(int)lower.apex + 3,
		                                    (int)lower.apex + 1,
		                                    {surface.level + lower.levels[0], surface.level + lower.levels[2]},
		                                    {top, top}});
	}
}

/** Some of what stands on a tile's north sides is painted into its ground, such as a stadium's stand. */
static void add_north_walls(R3dBuilder *builder)
{
	R3dPile pile;
	gather_surface(builder, &pile, R3D_PART_GROUND, 0);
	if (r3d_stack_bounds(builder->workshop->cells->art, r3d_pile_stack(&pile)).y >= 0) return;
	r3d_dress_structure(builder, &pile, (R3dRecipe){.kind = R3D_RECIPE_NORTH_WALLS}, R3D_PASS_FINE);
}

static void add_portal(R3dBuilder *builder)
{
	const R3dCapture *capture = builder->capture;
	R3dPile piles[2];
	for (int view = 0; view < 2; view++) r3d_pile_start(&piles[view], 0, 0, capture->facts.level * R3D_LEVEL_UNITS);
	r3d_pile_gather(&piles[0], capture, R3D_PART_GROUND, 0);
	r3d_pile_gather(&piles[0], capture, R3D_PART_OBJECT, 0);
	r3d_pile_gather(&piles[1], capture, R3D_PART_OPPOSITE, 0);
	const R3dSolid *solid = r3d_builder_solid(
	    builder, &(R3dStack){0}, (R3dRecipe){.kind = R3D_RECIPE_PORTAL, .variant = capture->facts.side}, 0);
	R3dPlace place = r3d_builder_place(builder, &piles[0]);
	place.foot = INFINITY;
	r3d_dress_shape(builder, &solid->shape, piles, 2, &place, R3D_PASS_CUTOUT);
}

void r3d_build_ground(R3dBuilder *builder)
{
	R3dTileKind kind = (R3dTileKind)builder->capture->facts.kind;
	if (kind == R3D_TILE_EMPTY) return;
	/* Ground sprites lie a pixel to the right of their tiles, and from the classic direction their edges can be met. */
	builder->place.slide = r3d_builder_is_classic(builder);
	if (kind == R3D_TILE_PORTAL) {
		add_portal(builder);
	} else {
		add_surface(builder, R3D_PART_GROUND, R3D_PASS_GROUND, 0);
	}
	if (r3d_tile_has_buildings(kind) && builder->capture->facts.slope == 0) add_north_walls(builder);
	add_walls(builder);
	add_surface(builder, R3D_PART_HIGHLIGHT, R3D_PASS_BLEND, HIGHLIGHT_LIFT);
}
