/**
 * @file
 * Which pixels of a picture count, and how they hang together. Private to the fitter.
 */
#ifndef R3D_SOLIDS_OUTLINE_H
#define R3D_SOLIDS_OUTLINE_H

#include <stdbool.h>
#include <stdint.h>

#include "3d/sprites/image.h"

enum {
	R3D_FIT_MAX_PIXELS = 512, /**< On either axis: twice the width of the largest plot. */
};

/** Pixel indices, the ends excluded. Empty when x1 <= x0. */
typedef struct R3dPixelBox {
	int x0, y0, x1, y1;
} R3dPixelBox;

/** What a pixel is to the fitter. From R3D_MARK_DOORWAY on it belongs to the silhouette. */
typedef enum R3dMark {
	R3D_MARK_CLEAR,
	R3D_MARK_GAP, /**< Transparent, but between the bars of a lattice. */
	R3D_MARK_DOORWAY,
	R3D_MARK_OPAQUE,
} R3dMark;

/** A run of connected pixels in R3dBlobs.pixels. */
typedef struct R3dBlob {
	int first, count;
} R3dBlob;

typedef struct R3dBlobs {
	int *pixels;    /**< An stb_ds array of pixel indices. */
	R3dBlob *blobs; /**< An stb_ds array, the largest first. */
} R3dBlobs;

/** The box around the opaque pixels; empty also for a picture that is too large to fit. */
R3dPixelBox r3d_outline_box(const R3dImage *image);

/** The number of opaque pixels. */
int r3d_outline_area(const R3dImage *image);

/** The first and last opaque rows of a column. @return False when it has none. */
bool r3d_outline_column(const R3dImage *image, int x, int *top, int *bottom);

/** Whether it shows trees: a wide outline that is ragged both above and below, or a narrow one on a trunk. */
bool r3d_outline_is_foliage(const R3dImage *image);

/** Whether its top is spiky all along, like that of a bed of trees. */
bool r3d_outline_is_planted(const R3dImage *image);

/** Whether most of the lower outline runs along the map's axes, as that of a tank does not. */
bool r3d_outline_has_square_foot(const R3dImage *image);

/** One R3dMark for each pixel, to be freed by the caller. NULL when out of memory. */
uint8_t *r3d_outline_mark(const R3dImage *image, bool shed);

/** Group the pixels whose label equals `wanted` by 8-connectivity. Those labels are set to 0, so `wanted` is not. */
R3dBlobs r3d_outline_take_blobs(const R3dImage *image, uint8_t *labels, uint8_t wanted);

void r3d_outline_free_blobs(R3dBlobs *blobs);

#endif
