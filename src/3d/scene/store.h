/**
 * @file
 * What the parts of a scene share: the game, the caches and the quads.
 */
#ifndef R3D_SCENE_STORE_H
#define R3D_SCENE_STORE_H

#include "3d/scene/host.h"
#include "3d/scene/pool.h"

typedef struct R3dStore {
	R3dHost host;
	R3dWorkshop workshop;
	R3dPool pool;
	R3dMesh scratch;
	R3dDraw *gathered; /**< The draws of a building of several tiles; an stb_ds array. */
	bool exhausted;    /**< Something has been left out for want of memory. */
} R3dStore;

#endif
