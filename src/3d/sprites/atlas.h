/**
 * @file
 * One texture that holds every picture in the scene, with its mipmaps, kept in main memory.
 *
 * The CPU back end and the picker read it in place; the GL back end copies what has changed. Rectangles start and end
 * on multiples of R3D_ATLAS_GRID, so no mipmap mixes two pictures.
 */
#ifndef R3D_SPRITES_ATLAS_H
#define R3D_SPRITES_ATLAS_H

#include <stddef.h>

#include "3d/sprites/image.h"
#include "3d/sprites/space.h"

enum {
	R3D_ATLAS_LEVELS = 4,
	R3D_ATLAS_GRID = 1 << (R3D_ATLAS_LEVELS - 1),
	R3D_ATLAS_WIDTH = R3D_SPACE_COLUMNS * R3D_ATLAS_GRID,
	/** Rows a power of two apart would all compete for the same few lines of the processor's caches. */
	R3D_ATLAS_STRIDE = R3D_ATLAS_WIDTH + 18 * R3D_ATLAS_GRID,
};

typedef struct R3dAtlas {
	R3dColour *levels[R3D_ATLAS_LEVELS]; /**< Level n has rows R3D_ATLAS_STRIDE >> n apart. */
	int height;                          /**< Rows in use, which grow in steps up to the limit. */
	int height_limit;
	R3dRect *changes; /**< An stb_ds array, which the back end empties. */
	R3dSpace *space;  /**< In squares of the grid. */
	int64_t reserved_texels;
} R3dAtlas;

/** @return NULL when memory runs out. */
R3dAtlas *r3d_atlas_create(int height_limit);
void r3d_atlas_destroy(R3dAtlas *atlas);

/** Find room for a picture. @return False when there is none. */
bool r3d_atlas_reserve(R3dAtlas *atlas, int width, int height, R3dRect *rect);

/** Give room back. Whoever reserves it next finds it transparent. */
void r3d_atlas_release(R3dAtlas *atlas, R3dRect rect);

static inline R3dColour *r3d_atlas_texel(const R3dAtlas *atlas, int level, int x, int y)
{
	return atlas->levels[level] + (ptrdiff_t)y * (R3D_ATLAS_STRIDE >> level) + x;
}

/** Call after writing to a part of level 0. */
void r3d_atlas_commit(R3dAtlas *atlas, R3dRect rect);

size_t r3d_atlas_bytes(const R3dAtlas *atlas);

#endif
