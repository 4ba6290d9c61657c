/**
 * @file
 * The inner loops: filling facets into a band of rows, eight pixels at a time.
 *
 * They are written once (fill_body.h) and compiled for plain C and for AVX2. Both do the same arithmetic in the same
 * order, so they give the same pixels.
 */
#ifndef R3D_SOFT_FILL_H
#define R3D_SOFT_FILL_H

#include "3d/soft/facet.h"

enum {
	R3D_BAND_ROWS = 24, /**< With its depths, a band of a wide picture stays in a core's own cache. */
	R3D_LANES = 8,
};

typedef struct R3dBand {
	int top, bottom;   /**< Its first row, and the one after its last. */
	int width, stride; /**< The stride leaves R3D_LANES to spare after each row. */
	uint32_t *colours;
	float *depths;
	const R3dAtlas *atlas;
	uint32_t haze_colour;
	float fade_x, fade_y, fade_radius;
} R3dBand;

typedef void (*R3dFill)(const R3dBand *band, const R3dFacet *facets, const uint32_t *indices, size_t count);

/** @param vectors Whether to use the processor's vector instructions, if it has them. */
R3dFill r3d_fill_choose(bool vectors);

#endif
