/**
 * @file
 * What the CPU back end works on: quads that have been projected, and the band of rows that they are filled into.
 */
#ifndef R3D_SOFT_FACET_H
#define R3D_SOFT_FACET_H

#include "3d/scene/frame.h"

enum {
	R3D_BAND_ROWS = 32,      /**< With its depths, a band of a wide picture stays in a core's own cache. */
	R3D_MAX_LANES = 16,      /**< The most pixels that any loop takes at once. */
	R3D_UNDRAWN_BYTE = 0x7F, /**< Four of these make a depth beyond any other. */
};

/** A value that is linear over the picture: at + dx * x + dy * y, from the facet's first corner. */
typedef struct R3dPlane {
	float at, dx, dy;
} R3dPlane;

/** A convex polygon with a flat texture. Pixels are measured in the camera's crop. */
typedef struct R3dFacet {
	float x[4], y[4];    /**< A triangle repeats its last corner. */
	R3dPlane depth;      /**< Depth over w. */
	R3dPlane shrink;     /**< One over w. */
	R3dPlane u, v;       /**< Texels of its level. Their slopes are over w, and `at` is not. */
	int16_t top, bottom; /**< Its first row, and the one after its last. */
	uint8_t level;
	bool fades;
	bool along_rows; /**< Each row of its pixels reads one row of texels, rightward and under two to a pixel. */
} R3dFacet;

/** Quads of one pass and one mesh that are projected together. The arrays are stb_ds's. */
typedef struct R3dLot {
	const R3dQuad **quads;
	R3dPass pass;
	bool standing; /**< They are the scene's. Those, and what is blended, may fade. */
	R3dFacet *facets;
	uint16_t **bins; /**< For each band, the facets that touch it. */
} R3dLot;

typedef struct R3dBand {
	int top, bottom; /**< Its first row, and the one after its last. */
	int stride;      /**< Leaves R3D_MAX_LANES to spare after each row. */
	uint32_t *colours;
	float *depths;
} R3dBand;

/** R3dAir's haze for a depth d over w: b / (b + thinness - thinning * d), where b is d beyond the clear depth. */
typedef struct R3dHaze {
	uint32_t colour;
	float clear_depth, thinness, thinning;
} R3dHaze;

/** What the loops need of a frame, worked out once. */
typedef struct R3dSetting {
	const R3dFrame *frame;
	const R3dAtlas *atlas;
	int width;
	R3dHaze haze;
	bool fades;
	R3dFadeDisc fade; /**< In the crop. */
} R3dSetting;

#endif
