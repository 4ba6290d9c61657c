/**
 * @file
 * The CPU back end, which draws the same frames as the GL one at its low quality, on all cores.
 *
 * Quads are projected in parallel and sorted into bands of rows; the bands are then filled in parallel, each with a
 * depth buffer of its own that never leaves the cache.
 */
#ifndef R3D_SOFT_SOFT_H
#define R3D_SOFT_SOFT_H

#include "3d/scene/frame.h"

typedef struct R3dSoft R3dSoft;

typedef enum R3dVectors {
	R3D_VECTORS_PORTABLE,
	R3D_VECTORS_AVX2,
	R3D_VECTORS_WIDEST,
} R3dVectors;

/**
 * @param vectors The widest vector instructions to use, if the processor has them. The pixels are the same.
 * @return NULL when memory runs out.
 */
R3dSoft *r3d_soft_create(int threads, R3dVectors vectors);
void r3d_soft_destroy(R3dSoft *soft);

/** Where a picture goes: opaque colours, or else indices into a palette. */
typedef struct R3dSoftTarget {
	R3dColour *colours;
	uint8_t *indices;
	const R3dColour *palette;
	int stride; /**< Pixels from one row to the next. */
} R3dSoftTarget;

/** Draw the camera's crop of an assembled frame. @return How many polygons that took. */
int64_t r3d_soft_draw(R3dSoft *soft, const R3dScene *scene, const R3dFrame *frame, R3dSoftTarget target);

#endif
