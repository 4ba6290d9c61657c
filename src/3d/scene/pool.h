/**
 * @file
 * One array that holds every standing quad of the scene, so that a whole pass is one draw call.
 *
 * Blocks come in a few sizes and are reused. The GL back end keeps a copy, and uploads only what has changed.
 */
#ifndef R3D_SCENE_POOL_H
#define R3D_SCENE_POOL_H

#include "3d/tiles/mesh.h"

/** Quads. */
typedef struct R3dRange {
	uint32_t first, count;
} R3dRange;

enum { R3D_POOL_SIZES = 40 };

typedef struct R3dPool {
	R3dQuad *quads;
	uint32_t capacity;
	uint32_t end;  /**< Nothing beyond has ever been handed out. */
	uint32_t used; /**< In blocks that have not been released. */
	uint32_t *spare[R3D_POOL_SIZES];
	R3dRange *changes; /**< An stb_ds array, which the back end empties. */
} R3dPool;

/** A pool starts as all zeros, and is left so. */
void r3d_pool_free(R3dPool *pool);

/** A block of at least so many quads; an empty one when memory runs out. It may move `quads`. */
R3dRange r3d_pool_take(R3dPool *pool, uint32_t count);
void r3d_pool_release(R3dPool *pool, R3dRange block);

/** Fill a range with so many quads, and the rest of it with ones that draw nothing. */
void r3d_pool_write(R3dPool *pool, R3dRange range, const R3dQuad *quads, uint32_t count);

#endif
