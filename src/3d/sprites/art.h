/**
 * @file
 * The game's sprites, decoded once and kept with their palette indices, and its recolour tables.
 *
 * A sprite that is not yet known is asked for from the game, so everything here runs only while it is locked.
 */
#ifndef R3D_SPRITES_ART_H
#define R3D_SPRITES_ART_H

#include <stdbool.h>
#include <stddef.h>

#include "3d/sprites/image.h"

enum {
	R3D_PALETTE_SIZE = 256,
	R3D_ZOOMS = 3, /**< Normal, twice and four times as fine. */
};

/** With index 0 the colour is red, green and blue; otherwise the palette's, as bright as the highest of them. */
typedef struct R3dSpritePixel {
	uint8_t r, g, b, a, index;
} R3dSpritePixel;

/** A sprite at one zoom. Its position is in its own pixels, from the anchor. */
typedef struct R3dSpritePicture {
	int left, top, width, height;
	R3dSpritePixel *pixels;
} R3dSpritePicture;

typedef struct R3dSprite {
	R3dSpritePicture zooms[R3D_ZOOMS];
	int finest; /**< Zooms beyond this one only enlarge it, and are not kept. */
} R3dSprite;

typedef struct R3dRecolour {
	uint8_t indices[R3D_PALETTE_SIZE]; /**< 0 removes the pixel. */
	bool greys;                        /**< Pixels with no index turn dark grey, as on a wreck. */
} R3dRecolour;

typedef struct R3dArtSource {
	/** Fill in every zoom, with pixels that last until the next call. @return False when there is no such sprite. */
	bool (*sprite)(uint32_t id, R3dSpritePicture zooms[R3D_ZOOMS]);
	void (*recolour)(uint32_t id, R3dRecolour *recolour);
} R3dArtSource;

typedef struct R3dArt R3dArt;

/** @return NULL when memory runs out. */
R3dArt *r3d_art_create(R3dArtSource source);
void r3d_art_destroy(R3dArt *art);

/** One that is missing, or for which there is no memory, is empty. Its pixels last until r3d_art_trim. */
R3dSprite r3d_art_sprite(R3dArt *art, uint32_t id);

/** Valid until the next call. */
const R3dRecolour *r3d_art_recolour(R3dArt *art, uint32_t id);

/** Forget the sprites if they take more than so many bytes. @return What they take now. */
size_t r3d_art_trim(R3dArt *art, size_t budget);

#endif
