#include "3d/scene/pool.h"

#include <stdlib.h>
#include <string.h>

#include <stb/stb_ds.h>

enum {
	SMALLEST_BLOCK = 16,
	FIRST_CAPACITY = 1 << 16,
};

/** Sizes go 1, 1.5, 2, 3, 4, 6 ..., which wastes a third of a block at most. */
static uint32_t block_size(int index)
{
	return (uint32_t)(SMALLEST_BLOCK + index % 2 * SMALLEST_BLOCK / 2) << (index / 2);
}

static int size_index(uint32_t count)
{
	int index = 0;
	while (index < R3D_POOL_SIZES - 1 && block_size(index) < count) index++;
	return index;
}

void r3d_pool_free(R3dPool *pool)
{
	for (int i = 0; i < R3D_POOL_SIZES; i++) arrfree(pool->spare[i]);
	arrfree(pool->changes);
	free(pool->quads);
	*pool = (R3dPool){0};
}

static bool make_room(R3dPool *pool, uint32_t count)
{
	uint32_t capacity = pool->capacity == 0 ? FIRST_CAPACITY : pool->capacity;
	while (capacity < pool->end + count) capacity += capacity / 2;
	if (capacity == pool->capacity) return true;
	R3dQuad *quads = realloc(pool->quads, sizeof *quads * capacity);
	if (quads == NULL) return false;
	pool->quads = quads;
	pool->capacity = capacity;
	return true;
}

R3dRange r3d_pool_take(R3dPool *pool, uint32_t count)
{
	int index = size_index(count);
	R3dRange block = {pool->end, block_size(index)};
	if (count == 0 || block.count < count) return (R3dRange){0};
	if (arrlen(pool->spare[index]) > 0) {
		block.first = arrpop(pool->spare[index]);
	} else if (make_room(pool, block.count)) {
		pool->end += block.count;
	} else {
		return (R3dRange){0};
	}
	pool->used += block.count;
	return block;
}

void r3d_pool_release(R3dPool *pool, R3dRange block)
{
	if (block.count == 0) return;
	uint32_t **spare = &pool->spare[size_index(block.count)];
	arrput(*spare, block.first);
	pool->used -= block.count;
}

void r3d_pool_write(R3dPool *pool, R3dRange range, const R3dQuad *quads, uint32_t count)
{
	if (range.count == 0) return;
	if (count > 0) memcpy(pool->quads + range.first, quads, sizeof *quads * count);
	memset(pool->quads + range.first + count, 0, sizeof *quads * (range.count - count));
	R3dRange *last = arrlen(pool->changes) > 0 ? &arrlast(pool->changes) : NULL;
	if (last != NULL && last->first + last->count == range.first) {
		last->count += range.count;
	} else {
		arrput(pool->changes, range);
	}
}
