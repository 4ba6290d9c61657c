/**
 * @file
 * A picture in true colour, placed relative to an anchor.
 */
#ifndef R3D_SPRITES_IMAGE_H
#define R3D_SPRITES_IMAGE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum {
	R3D_OPAQUE = 128 /**< The alpha from which a pixel counts as there. */
};

/** Straight (not premultiplied) alpha, in the byte order of the game's 32-bit screen. */
typedef struct R3dColour {
	uint8_t b, g, r, a;
} R3dColour;

/**
 * Pixel (i, j) covers u from left + i to left + i + 1 and v from top + j to top + j + 1, where (u, v) is the classic
 * projection (units.h) measured from the anchor. A flat ground tile has left -32, top 0 and width 64.
 */
typedef struct R3dImage {
	int left, top;
	int width, height;
	R3dColour *pixels; /**< Rows from the top, without padding. NULL when either size is 0. */
} R3dImage;

/** By column and row; false outside the picture. */
static inline bool r3d_image_is_opaque(const R3dImage *image, int x, int y)
{
	return x >= 0 && y >= 0 && x < image->width && y < image->height &&
	       image->pixels[y * image->width + x].a >= R3D_OPAQUE;
}

/** The same by u and v. */
static inline bool r3d_image_covers(const R3dImage *image, float u, float v)
{
	return r3d_image_is_opaque(image, (int)floorf(u) - image->left, (int)floorf(v) - image->top);
}

#endif
