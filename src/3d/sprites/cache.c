#include "3d/sprites/cache.h"

#include <stdlib.h>

#include <stb/stb_ds.h>

/** The share of the atlas that is cleared at a time, so that the cells are seldom sorted. */
static const double EVICTED_SHARE = 1.0 / 16;

typedef struct R3dHeldCell {
	uint64_t key;
} R3dHeldCell;

typedef struct Idle {
	uint64_t used, key;
} Idle;

void r3d_cache_free(R3dCache *cache)
{
	r3d_animation_free(&cache->animation);
	hmfree(cache->cells);
	r3d_atlas_destroy(cache->atlas);
}

static int texels_of(const R3dCachedCell *cell)
{
	return cell->rect.width * cell->rect.height;
}

static double capacity(const R3dCache *cache)
{
	return (double)R3D_ATLAS_WIDTH * cache->atlas->height_limit;
}

R3dCachedCell *r3d_cache_find(R3dCache *cache, uint64_t key)
{
	R3dCachedCell *cell = hmgetp_null(cache->cells, key);
	if (cell != NULL) cell->used = ++cache->clock;
	return cell;
}

R3dCachedCell *r3d_cache_add(R3dCache *cache, uint64_t key, R3dCell cell, R3dRect rect)
{
	R3dCachedCell added = {.key = key, .cell = cell, .rect = rect};
	hmputs(cache->cells, added);
	cache->idle_texels += texels_of(&added);
	return r3d_cache_find(cache, key);
}

static void evict(R3dCache *cache, uint64_t key)
{
	const R3dCachedCell *cell = hmgetp(cache->cells, key);
	cache->idle_texels -= texels_of(cell);
	r3d_atlas_release(cache->atlas, cell->rect);
	r3d_animation_remove(&cache->animation, key);
	hmdel(cache->cells, key);
}

static int by_use(const void *first, const void *second)
{
	return ((const Idle *)first)->used < ((const Idle *)second)->used ? -1 : 1;
}

/** @return False when there is nothing to evict. */
static bool evict_oldest(R3dCache *cache)
{
	const int64_t wanted_texels = (int64_t)(EVICTED_SHARE * capacity(cache));
	while (cache->idle_texels < wanted_texels && cache->shed != NULL && cache->shed(cache->owner)) continue;
	if (cache->idle_texels == 0) return false;
	Idle *idle = NULL;
	for (const R3dCachedCell *cell = cache->cells; cell < cache->cells + hmlen(cache->cells); cell++) {
		if (cell->holders == 0) arrput(idle, ((Idle){cell->used, cell->key}));
	}
	if (idle != NULL) qsort(idle, arrlenu(idle), sizeof *idle, by_use);
	int64_t kept_texels = cache->idle_texels - wanted_texels;
	for (ptrdiff_t i = 0; i < arrlen(idle) && cache->idle_texels > kept_texels; i++) evict(cache, idle[i].key);
	arrfree(idle);
	return true;
}

bool r3d_cache_reserve(R3dCache *cache, int width, int height, R3dRect *rect)
{
	while (!r3d_atlas_reserve(cache->atlas, width, height, rect)) {
		if (evict_oldest(cache)) continue;
		cache->full = true;
		return false;
	}
	return true;
}

static void count_as_held(R3dCache *cache, int texels)
{
	cache->held_texels += texels;
	cache->idle_texels -= texels;
}

void r3d_cache_hold(R3dCache *cache, R3dHold *hold, R3dCachedCell *cell)
{
	if (hmgeti(hold->cells, cell->key) >= 0) return;
	R3dHeldCell held = {cell->key};
	hmputs(hold->cells, held);
	if (cell->holders++ == 0) count_as_held(cache, texels_of(cell));
}

void r3d_cache_release(R3dCache *cache, R3dHold *hold)
{
	for (ptrdiff_t i = 0; i < hmlen(hold->cells); i++) {
		R3dCachedCell *cell = r3d_cache_find(cache, hold->cells[i].key);
		if (--cell->holders == 0) count_as_held(cache, -texels_of(cell));
	}
	hmfree(hold->cells);
}

double r3d_cache_load(const R3dCache *cache)
{
	int64_t other_texels = cache->atlas->reserved_texels - cache->held_texels - cache->idle_texels;
	return (double)cache->held_texels / (capacity(cache) - (double)other_texels);
}
