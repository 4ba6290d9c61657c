/**
 * @file
 * The ground of the whole map, read from the game on demand, and rays against it.
 *
 * Everything here calls the map's functions, so it runs only while the game is locked.
 */
#ifndef R3D_TERRAIN_TERRAIN_H
#define R3D_TERRAIN_TERRAIN_H

#include "3d/terrain/surface.h"

enum {
	R3D_BLOCK_TILES = 16 /**< The side of a block, whose lowest and highest ground are remembered. */
};

typedef struct R3dMap {
	R3dRect tiles; /**< Those that have ground; the game keeps a row or two of empty ones around them. */
	int top_level; /**< No corner is higher. */
	/** The level of a tile's north corner, for x and y up to and including the far edge of `tiles`. */
	int (*corner_level)(int x, int y);
	/** The ground of one of `tiles`, on top of its foundation. */
	R3dSurface (*surface)(int x, int y);
} R3dMap;

/** Levels. */
typedef struct R3dRelief {
	int16_t low, high;
} R3dRelief;

typedef struct R3dTerrain {
	R3dMap map;
	int blocks_x, blocks_y;
	R3dRelief *relief; /**< Per block; high is -1 until it is read. */
} R3dTerrain;

/** @return NULL when memory runs out. */
R3dTerrain *r3d_terrain_create(const R3dMap *map);
void r3d_terrain_destroy(R3dTerrain *terrain);

/** Say that a tile may be about to change. It does not call the map. */
void r3d_terrain_touch(R3dTerrain *terrain, int x, int y);

/** A corner's level; off the map, that of the nearest corner on it. */
int r3d_terrain_corner(const R3dTerrain *terrain, int x, int y);

/** A tile's ground without its foundation. */
R3dSurface r3d_terrain_bare(const R3dTerrain *terrain, int x, int y);

R3dRelief r3d_terrain_relief(const R3dTerrain *terrain, int block_x, int block_y);

/** The ground's z in tiles; off the map, that of the nearest place on it. */
double r3d_terrain_height(const R3dTerrain *terrain, double x, double y);

/**
 * Find where a ray first meets the ground, a foundation's wall or the map's side.
 * @param[out] t   The ray's parameter there. Written only when the result is true, like `hit`.
 * @param[out] hit Strictly inside the tile that was hit.
 */
bool r3d_terrain_cast(const R3dTerrain *terrain, R3dRay ray, double *t, R3dPoint *hit);

#endif
