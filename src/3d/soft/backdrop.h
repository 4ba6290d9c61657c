/**
 * @file
 * The sky and the sea around the map, as gl/shaders/backdrop.frag has them.
 */
#ifndef R3D_SOFT_BACKDROP_H
#define R3D_SOFT_BACKDROP_H

#include "3d/scene/frame.h"

/** What one row of the picture shows where nothing is drawn. The horizon is level, so all of it is at one depth. */
typedef struct R3dBackdropRow {
	uint32_t colour;
	uint32_t water;         /**< How much of the sea's picture is added to that, out of 256. */
	uint32_t x, y;          /**< Where its first pixel is in a tile, in 32 bits: the next tile is an overflow. */
	uint32_t dx, dy;        /**< From pixel to pixel. */
	int origin_x, origin_y; /**< Of the sea's cell in the atlas. */
	int level;
} R3dBackdropRow;

/** @param row In the camera's crop. */
R3dBackdropRow r3d_backdrop_row(const R3dScene *scene, const R3dFrame *frame, int row);

/** An opaque pixel from red, green and blue between 0 and 1. */
uint32_t r3d_backdrop_pixel(vec3s colour);

#endif
