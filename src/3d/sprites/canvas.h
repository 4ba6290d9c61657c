/**
 * @file
 * Flattening a stack of sprites into one true-colour picture, as the 2D game would paint them over each other.
 */
#ifndef R3D_SPRITES_CANVAS_H
#define R3D_SPRITES_CANVAS_H

#include "3d/geometry.h"
#include "3d/sprites/art.h"

enum {
	R3D_FIRST_ANIMATED = 227, /**< The palette's entries from here, so many of them, change from tick to tick. */
	R3D_ANIMATED_COUNT = 28,
	R3D_FIRST_WATER = 245,
};

/** How a sprite is laid over what is behind it. */
typedef enum R3dInk {
	R3D_INK_PAINT,
	R3D_INK_SHADE, /**< Only its outline counts: it darkens by a quarter. Glass, shadows and see-through things. */
	R3D_INK_TINT,  /**< Only its outline counts: it shifts colours as its recolour table does. Coloured glass. */
} R3dInk;

/** One sprite of a stack. It has no padding, so that stacks can be compared and hashed as bytes. */
typedef struct R3dLayer {
	uint32_t sprite;
	uint32_t recolour; /**< 0 for none. */
	int16_t u, v;      /**< Its anchor, from the stack's, in normal-zoom pixels. */
	int16_t clip[4];   /**< The left, top, right and bottom that it is cut to, from its anchor; all 0 for none. */
	uint32_t ink;      /**< An R3dInk. */
} R3dLayer;

typedef struct R3dStack {
	const R3dLayer *layers; /**< From the back. */
	int count;
} R3dStack;

/** A pixel's place in the animated part of the palette; index 0 when it has none. */
typedef struct R3dShimmer {
	uint8_t index, brightness;
} R3dShimmer;

typedef struct R3dCanvas {
	R3dImage image; /**< In the canvas's own pixels, position included. */
	R3dShimmer *shimmer;
	int zoom; /**< It has 1 << zoom pixels to a normal one. */
} R3dCanvas;

/** Normal-zoom pixels that a stack may cover. */
R3dRect r3d_stack_bounds(R3dArt *art, R3dStack stack);

int r3d_stack_finest_zoom(R3dArt *art, R3dStack stack);

/** An empty canvas over normal-zoom pixels. @return False when memory runs out; r3d_canvas_free is still safe. */
bool r3d_canvas_init(R3dCanvas *canvas, R3dRect area, int zoom);
void r3d_canvas_free(R3dCanvas *canvas);

void r3d_canvas_paint(R3dCanvas *canvas, R3dArt *art, R3dStack stack, const R3dColour palette[R3D_PALETTE_SIZE]);

/** Give each transparent pixel the colour of the nearest opaque one, so that no outline shows as a seam. */
void r3d_canvas_bleed(R3dCanvas *canvas, bool with_alpha);

/** A palette colour at a brightness, where 128 leaves it as it is and what overflows goes toward white. */
R3dColour r3d_colour_brighten(R3dColour colour, int brightness);

#endif
