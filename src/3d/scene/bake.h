/**
 * @file
 * A tile as it looks from far away: a tiny picture from straight above, with what stands on it painted in.
 */
#ifndef R3D_SCENE_BAKE_H
#define R3D_SCENE_BAKE_H

#include "3d/scene/store.h"

enum {
	R3D_BAKE_SIDE = 8 /**< Texels along a tile, at most. */
};

/** Seen-from-above pictures of ground, by their sprites. An stb_ds map that starts as NULL. */
typedef struct R3dThumbnail R3dThumbnail;

void r3d_bake_free(R3dThumbnail **thumbnails);

/**
 * @param side        Texels along the tile: a power of two up to R3D_BAKE_SIDE.
 * @param[out] texels side * side of them; x runs along a row.
 */
void r3d_bake_tile(R3dStore *store, R3dThumbnail **thumbnails, int x, int y, int side, R3dColour *texels);

#endif
