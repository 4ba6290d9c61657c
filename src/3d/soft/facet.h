/**
 * @file
 * Quads on their way to pixels: projected, clipped, and ready to be filled row by row.
 */
#ifndef R3D_SOFT_FACET_H
#define R3D_SOFT_FACET_H

#include "3d/scene/frame.h"

/** A value that is linear over the picture: at + dx * x + dy * y, from the facet's first corner. */
typedef struct R3dPlane {
	float at, dx, dy;
} R3dPlane;

/** A convex polygon with a flat texture. Pixels are measured in the camera's crop. */
typedef struct R3dFacet {
	float x[4], y[4];    /**< A triangle repeats its last corner. */
	R3dPlane depth;      /**< Depth over w. */
	R3dPlane shrink;     /**< One over w. */
	R3dPlane u, v;       /**< Texels of its level, over w. */
	int16_t top, bottom; /**< Its first row, and the one after its last. */
	uint8_t pass, level;
	uint8_t haze; /**< Out of 256. */
	bool fades;
} R3dFacet;

/** What projecting needs of a frame, worked out once. */
typedef struct R3dProjector {
	const R3dFrame *frame;
	bool fades;
	R3dFadeDisc fade;
} R3dProjector;

/**
 * Add what shows of some quads to an stb_ds array.
 * @param origin   Of their mesh.
 * @param standing Whether they are the scene's, and so may fade.
 */
void r3d_facets_add(R3dFacet **facets, const R3dProjector *projector, const R3dQuad *quads, uint32_t count,
                    R3dPoint origin, R3dPass pass, bool standing);

#endif
