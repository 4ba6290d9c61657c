/**
 * @file
 * Taking the steps out of the level lines in a picture.
 *
 * The art draws a level line as a staircase, two pixels across to one down. Projected back onto its wall and seen from
 * close by, that is a saw. Sliding each pair of columns one row further than the last makes it a straight row of
 * texels.
 */
#ifndef R3D_SPRITES_GRAIN_H
#define R3D_SPRITES_GRAIN_H

#include "3d/sprites/canvas.h"

/** The map's axis that lines run along. The value is the rows that they fall in two columns. */
typedef enum R3dGrain {
	R3D_GRAIN_X = -1,
	R3D_GRAIN_NONE = 0,
	R3D_GRAIN_Y = 1,
} R3dGrain;

/** Rows to a column: the straightened picture has (u, v) at (u, v - slope * u). */
static inline float r3d_grain_slope(R3dGrain grain)
{
	return (float)grain / 2;
}

/** Whether the lines in a part of a normal-zoom picture, as straightened for a grain, mostly run that way. */
bool r3d_grain_prevails(const R3dImage *image, R3dGrain grain, R3dRect area);

/**
 * Replace a normal-zoom canvas with a part of its straightened picture.
 * @param[out] drop Rows to add to a straightened v, which depend on the column where the steps fall.
 * @return False, with the canvas unchanged, when memory runs out.
 */
bool r3d_grain_straighten(R3dCanvas *canvas, R3dGrain grain, R3dRect area, float *drop);

#endif
