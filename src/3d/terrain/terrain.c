#include "3d/terrain/terrain.h"

#include <math.h>
#include <stdlib.h>

#include <cglm/util.h>

#include "3d/units.h"

/** Keeps a place off its tile's border, so that rounding down gives that tile. */
static const double INSIDE = 1e-6;

R3dTerrain *r3d_terrain_create(const R3dMap *map)
{
	int blocks_x = (map->tiles.x + map->tiles.width) / R3D_BLOCK_TILES + 1;
	int blocks_y = (map->tiles.y + map->tiles.height) / R3D_BLOCK_TILES + 1;
	R3dTerrain *terrain = malloc(sizeof *terrain);
	R3dRelief *relief = malloc(sizeof *relief * blocks_x * blocks_y);
	if (terrain == NULL || relief == NULL) {
		free(terrain);
		free(relief);
		return NULL;
	}
	for (int i = 0; i < blocks_x * blocks_y; i++) relief[i] = (R3dRelief){0, -1};
	*terrain = (R3dTerrain){*map, blocks_x, blocks_y, relief};
	return terrain;
}

void r3d_terrain_destroy(R3dTerrain *terrain)
{
	if (terrain != NULL) free(terrain->relief);
	free(terrain);
}

void r3d_terrain_touch(R3dTerrain *terrain, int x, int y)
{
	int block_x = x / R3D_BLOCK_TILES;
	int block_y = y / R3D_BLOCK_TILES;
	if (x < 0 || y < 0 || block_x >= terrain->blocks_x || block_y >= terrain->blocks_y) return;
	terrain->relief[block_y * terrain->blocks_x + block_x].high = -1;
}

int r3d_terrain_corner(const R3dTerrain *terrain, int x, int y)
{
	const R3dRect *tiles = &terrain->map.tiles;
	return terrain->map.corner_level(r3d_clamp_int(x, tiles->x, tiles->x + tiles->width),
	                                 r3d_clamp_int(y, tiles->y, tiles->y + tiles->height));
}

R3dSurface r3d_terrain_bare(const R3dTerrain *terrain, int x, int y)
{
	int levels[4];
	int lowest = INT16_MAX;
	for (int corner = 0; corner < 4; corner++) {
		levels[corner] = r3d_terrain_corner(terrain, x + r3d_corner_x(corner), y + r3d_corner_y(corner));
		lowest = GLM_MIN(lowest, levels[corner]);
	}
	R3dSurface surface = {(int16_t)lowest, 0};
	for (int corner = 0; corner < 4; corner++) {
		if (levels[corner] > lowest) surface.slope |= 1 << corner;
		if (levels[corner] > lowest + 1) surface.slope |= R3D_SLOPE_STEEP;
	}
	return surface;
}

R3dRelief r3d_terrain_relief(const R3dTerrain *terrain, int block_x, int block_y)
{
	R3dRelief *relief = &terrain->relief[block_y * terrain->blocks_x + block_x];
	if (relief->high >= 0) return *relief;
	relief->low = INT16_MAX;
	for (int y = 0; y <= R3D_BLOCK_TILES; y++) {
		for (int x = 0; x <= R3D_BLOCK_TILES; x++) {
			int level = r3d_terrain_corner(terrain, block_x * R3D_BLOCK_TILES + x, block_y * R3D_BLOCK_TILES + y);
			relief->low = (int16_t)GLM_MIN(relief->low, level);
			relief->high = (int16_t)GLM_MAX(relief->high, level);
		}
	}
	return *relief;
}

static R3dPoint keep_inside(R3dPoint point, R3dRect tiles)
{
	point.x = r3d_clamp(point.x, tiles.x + INSIDE, tiles.x + tiles.width - INSIDE);
	point.y = r3d_clamp(point.y, tiles.y + INSIDE, tiles.y + tiles.height - INSIDE);
	return point;
}

double r3d_terrain_height(const R3dTerrain *terrain, double x, double y)
{
	R3dPoint at = keep_inside((R3dPoint){x, y, 0}, terrain->map.tiles);
	int tile_x = (int)at.x;
	int tile_y = (int)at.y;
	return r3d_surface_level(terrain->map.surface(tile_x, tile_y), at.x - tile_x, at.y - tile_y) * R3D_LEVEL_TILES;
}

/** A ray's way through a grid of square cells. */
typedef struct Walk {
	int x, y;
	double from, to; /**< The part of the ray in this cell. */
	int side;
	const R3dRay *ray;
} Walk;

static double leaves_at(double origin, double step, int cell, int side)
{
	return step == 0 ? INFINITY : ((cell + (step > 0)) * side - origin) / step;
}

static Walk walk_start(const R3dRay *ray, int side, R3dRect tiles)
{
	R3dPoint start = keep_inside(r3d_ray_at(ray, ray->from), tiles);
	return (Walk){(int)start.x / side, (int)start.y / side, NAN, ray->from, side, ray};
}

/** Enter the first cell, or the next. @return False at the ray's end. */
static bool walk_next(Walk *walk)
{
	const R3dRay *ray = walk->ray;
	if (!isnan(walk->from)) {
		if (walk->to >= ray->to) return false;
		if (leaves_at(ray->origin.x, ray->step.x, walk->x, walk->side) <= walk->to) {
			walk->x += ray->step.x > 0 ? 1 : -1;
		} else {
			walk->y += ray->step.y > 0 ? 1 : -1;
		}
	}
	walk->from = walk->to;
	walk->to = fmin(ray->to, fmin(leaves_at(ray->origin.x, ray->step.x, walk->x, walk->side),
	                              leaves_at(ray->origin.y, ray->step.y, walk->y, walk->side)));
	return true;
}

/** A ray that starts under the face has come through a wall, and hits where it starts. */
static bool cast_face(R3dSurface surface, const R3dRay *local, double from, double to, double *t)
{
	R3dPoint middle = r3d_ray_at(local, (from + to) / 2);
	R3dFace face = r3d_surface_face(surface, 1);
	if (r3d_face_side(&face, middle.x, middle.y) < 0) face = r3d_surface_face(surface, 0);
	R3dPoint start = r3d_ray_at(local, from);
	R3dPoint end = r3d_ray_at(local, to);
	double before = start.z - r3d_face_level(&face, start.x, start.y) * R3D_LEVEL_TILES;
	double after = end.z - r3d_face_level(&face, end.x, end.y) * R3D_LEVEL_TILES;
	if (before > 0 && after > 0) return false;
	*t = before <= 0 ? from : from + (to - from) * before / (before - after);
	return true;
}

static bool cast_tile(const R3dTerrain *terrain, const Walk *tile, double *t)
{
	R3dSurface surface = terrain->map.surface(tile->x, tile->y);
	R3dRay local = *tile->ray;
	local.origin.x -= tile->x;
	local.origin.y -= tile->y;
	local.origin.z -= surface.level * R3D_LEVEL_TILES;

	R3dFace face = r3d_surface_face(surface, 1);
	R3dPoint start = r3d_ray_at(&local, tile->from);
	R3dPoint end = r3d_ray_at(&local, tile->to);
	double before = r3d_face_side(&face, start.x, start.y);
	double after = r3d_face_side(&face, end.x, end.y);
	if (before * after >= 0) return cast_face(surface, &local, tile->from, tile->to, t);
	double fold = tile->from + (tile->to - tile->from) * before / (before - after);
	return cast_face(surface, &local, tile->from, fold, t) || cast_face(surface, &local, fold, tile->to, t);
}

static R3dBox box_over(R3dRect tiles, int top_level)
{
	/* A ray has to end under flat ground and start over it to be seen crossing it. */
	return (R3dBox){{tiles.x, tiles.y, -INSIDE},
	                {tiles.x + tiles.width, tiles.y + tiles.height, top_level * R3D_LEVEL_TILES + INSIDE}};
}

static bool cast_block(const R3dTerrain *terrain, const Walk *block, double *t, R3dPoint *hit)
{
	R3dRect tiles = {block->x * R3D_BLOCK_TILES, block->y * R3D_BLOCK_TILES, R3D_BLOCK_TILES, R3D_BLOCK_TILES};
	tiles = r3d_rect_meet(tiles, terrain->map.tiles);
	if (tiles.width == 0) return false;
	R3dRay ray = *block->ray;
	R3dBox box = box_over(tiles, r3d_terrain_relief(terrain, block->x, block->y).high);
	if (!r3d_ray_clip(&ray, &box)) return false;
	for (Walk tile = walk_start(&ray, 1, tiles); walk_next(&tile) && r3d_rect_holds(tiles, tile.x, tile.y);) {
		if (!cast_tile(terrain, &tile, t)) continue;
		*hit = keep_inside(r3d_ray_at(&ray, *t), (R3dRect){tile.x, tile.y, 1, 1});
		return true;
	}
	return false;
}

bool r3d_terrain_cast(const R3dTerrain *terrain, R3dRay ray, double *t, R3dPoint *hit)
{
	R3dBox box = box_over(terrain->map.tiles, terrain->map.top_level);
	if (!r3d_ray_clip(&ray, &box)) return false;
	/* Clipping lets NaN through, and it would index the map. */
	R3dPoint start = r3d_ray_at(&ray, ray.from);
	if (!isfinite(start.x + start.y + start.z)) return false;
	for (Walk block = walk_start(&ray, R3D_BLOCK_TILES, terrain->map.tiles); walk_next(&block);) {
		if (cast_block(terrain, &block, t, hit)) return true;
	}
	return false;
}
