/**
 * @file
 * A square of distant land: a coarse heightfield under one baked picture.
 *
 * Every level has the same number of quads and texels and covers twice the side of the one below, so the cost of a
 * view follows its pixels and not the map. A square is drawn by quarters, each of which may give way to a finer
 * level. It starts with a rough picture, which takes no time, and is then refined a few rows a frame.
 */
#ifndef R3D_SCENE_DISTANT_H
#define R3D_SCENE_DISTANT_H

#include "3d/scene/bake.h"

enum {
	R3D_DISTANT_TEXELS = 256,
	/** Its edge is repeated this far, or a filter would find the next picture in the atlas, and show a seam. */
	R3D_DISTANT_APRON = R3D_ATLAS_GRID / 2,
	R3D_DISTANT_ROOM = R3D_DISTANT_TEXELS + 2 * R3D_DISTANT_APRON,
};

typedef struct R3dDistant {
	int x, y, side;  /**< Tiles. */
	R3dRect picture; /**< In the atlas, with its apron. */
	R3dRange block;
	R3dRange quarters[4]; /**< In the pool; x changes first. */
	R3dBox bounds[4];
	int next_row; /**< Of the picture, in the pass that is under way; 0 when none is. */
	bool rough;   /**< The first pass has not ended. */
	bool stale;   /**< A tile has been marked since the last pass began. */
} R3dDistant;

/** @param picture R3D_DISTANT_ROOM a side. @return NULL when memory runs out. */
R3dDistant *r3d_distant_create(R3dStore *store, R3dThumbnail **thumbnails, R3dRect tiles, R3dRect picture);
void r3d_distant_destroy(R3dDistant *distant, R3dPool *pool);

/** Whether r3d_distant_refine has anything to do. */
bool r3d_distant_is_behind(const R3dDistant *distant);

/** Bake a few more rows; a fraction of a millisecond's work. */
void r3d_distant_refine(R3dDistant *distant, R3dStore *store, R3dThumbnail **thumbnails);

#endif
