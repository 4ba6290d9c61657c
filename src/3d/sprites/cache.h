/**
 * @file
 * The cells that are in the atlas, by key, and which of them make way when it is full.
 *
 * Whatever keeps a cell's coordinates holds the cell, and a held cell never moves. The others stay for as long as
 * there is room, and are then evicted, least recently used first.
 */
#ifndef R3D_SPRITES_CACHE_H
#define R3D_SPRITES_CACHE_H

#include "3d/sprites/animation.h"

typedef struct R3dCell {
	float origin_x, origin_y; /**< The stack's anchor, in atlas texels. */
	float scale;              /**< Texels to a normal-zoom pixel. */
	float slope;              /**< r3d_grain_slope of the grain that it was straightened for. */
	R3dRect area;             /**< The normal-zoom pixels, from the anchor, that the atlas holds. */
	R3dRect bounds;           /**< Those around what is painted; empty when nothing is, or there was no room. */
	float centre_v;           /**< The row of its centre of mass. */
	float cover;              /**< How many normal-zoom pixels it paints. */
	R3dColour mean;
	bool translucent;  /**< It has to be blended: cutting it out would lose it. */
	bool finer_exists; /**< Its art has more detail than the cell was allowed. */
} R3dCell;

typedef struct R3dCachedCell {
	uint64_t key;
	R3dCell cell;
	R3dRect rect; /**< Its part of the atlas. May be empty. */
	uint32_t holders;
	uint64_t used; /**< By the cache's clock. */
} R3dCachedCell;

/** The cells that one thing holds. Starts as zeros. */
typedef struct R3dHold {
	struct R3dHeldCell *cells; /**< An stb_ds set. */
} R3dHold;

/** Starts as zeros but for the atlas, which it then owns, and perhaps `shed`. */
typedef struct R3dCache {
	R3dAtlas *atlas;
	/** Asked for room: have something that is not in use release its hold. @return False when nothing can. */
	bool (*shed)(void *owner);
	void *owner;
	R3dAnimation animation;
	R3dCachedCell *cells; /**< An stb_ds map. */
	uint64_t clock;
	int64_t held_texels;
	int64_t idle_texels; /**< Of the cells that nothing holds. */
	bool full;           /**< There has been no room for something, even with all of those gone. */
} R3dCache;

/** Every hold has to have been released. */
void r3d_cache_free(R3dCache *cache);

/** Counts as a use. @return NULL when it is not there; else valid until a cell is added or room is reserved. */
R3dCachedCell *r3d_cache_find(R3dCache *cache, uint64_t key);

/** @param rect Reserved for it; or empty. */
R3dCachedCell *r3d_cache_add(R3dCache *cache, uint64_t key, R3dCell cell, R3dRect rect);

/** Find room in the atlas, evicting cells if need be. @return False when there is none. */
bool r3d_cache_reserve(R3dCache *cache, int width, int height, R3dRect *rect);

/** Holding a cell twice is the same as holding it once. */
void r3d_cache_hold(R3dCache *cache, R3dHold *hold, R3dCachedCell *cell);

/** Leaves the hold empty. */
void r3d_cache_release(R3dCache *cache, R3dHold *hold);

/** The share of the room for cells that held ones take. */
double r3d_cache_load(const R3dCache *cache);

#endif
