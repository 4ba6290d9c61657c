/**
 * @file
 * The shape of one tile's ground, split into two flat faces as the game splits it.
 */
#ifndef R3D_TERRAIN_SURFACE_H
#define R3D_TERRAIN_SURFACE_H

#include <stdint.h>

#include "3d/geometry.h"

/** Anticlockwise seen from above, in the game's order. */
typedef enum R3dCorner {
	R3D_CORNER_W, /**< (1, 0) */
	R3D_CORNER_S, /**< (1, 1) */
	R3D_CORNER_E, /**< (0, 1) */
	R3D_CORNER_N, /**< (0, 0) */
} R3dCorner;

/** A slope is the game's own: bit n for each raised corner n, and these. */
enum {
	R3D_SLOPE_STEEP = 0x10,    /**< Three corners are raised, and the middle one twice. */
	R3D_SLOPE_HALFTILE = 0x20, /**< The half at the corner in the top two bits is flat, at the slope's highest. */
};

typedef struct R3dSurface {
	int16_t level; /**< Of the lowest corner. */
	uint8_t slope;
} R3dSurface;

/** One of a surface's two triangles: a corner of the tile and the two beside it. */
typedef struct R3dFace {
	R3dCorner apex;
	int levels[3]; /**< Above the surface's level, at corners apex - 1, apex and apex + 1. */
} R3dFace;

/** A corner's place in its tile, 0 or 1. The corner is taken modulo 4. */
int r3d_corner_x(int corner);
int r3d_corner_y(int corner);

/** Face 1 is the raised half of a half-tile slope. */
R3dFace r3d_surface_face(R3dSurface surface, int index);

/** Positive on the face's side of the diagonal. x and y are inside the tile, from 0 to 1. */
double r3d_face_side(const R3dFace *face, double x, double y);

/** Levels above the surface's level, on the face's plane. */
double r3d_face_level(const R3dFace *face, double x, double y);

/** Levels above the sea. */
double r3d_surface_level(R3dSurface surface, double x, double y);

#endif
