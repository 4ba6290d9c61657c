/**
 * @file
 * A picture with its parts laid over it, and the pixels that they leave bare. Private to the fitter.
 */
#ifndef R3D_SOLIDS_BARE_H
#define R3D_SOLIDS_BARE_H

#include <stddef.h>

#include "3d/solids/fit.h"
#include "3d/solids/raster.h"

typedef struct R3dBare {
	const R3dImage *image;
	const R3dRaster *owners;
	R3dPlot plot;
	R3dShape *shape;
	int min_pixels; /**< Of anything that gets a quad. */
} R3dBare;

/** NULL where no part shows. */
static inline const R3dRasterPixel *r3d_bare_part_at(const R3dBare *bare, int x, int y)
{
	if (x < 0 || y < 0 || x >= bare->image->width || y >= bare->image->height) return NULL;
	const R3dRasterPixel *pixel = &bare->owners->pixels[y * bare->image->width + x];
	return pixel->quad >= 0 ? pixel : NULL;
}

static inline const R3dRasterPixel *r3d_bare_part_beside(const R3dBare *bare, int pixel)
{
	static const int STEPS[][2] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}};
	for (int i = 0; i < 4; i++) {
		const R3dRasterPixel *part =
		    r3d_bare_part_at(bare, pixel % bare->image->width + STEPS[i][0], pixel / bare->image->width + STEPS[i][1]);
		if (part != NULL) return part;
	}
	return NULL;
}

static inline bool r3d_bare_holds(const R3dBare *bare, int x, int y)
{
	return r3d_image_is_opaque(bare->image, x, y) && r3d_bare_part_at(bare, x, y) == NULL;
}

#endif
