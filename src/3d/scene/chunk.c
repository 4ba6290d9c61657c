#include "3d/scene/chunk.h"

#include <stdlib.h>
#include <string.h>

#include <stb/stb_ds.h>

R3dChunk *r3d_chunk_create(int x, int y)
{
	R3dChunk *chunk = calloc(1, sizeof *chunk);
	if (chunk == NULL) return NULL;
	chunk->x = x;
	chunk->y = y;
	chunk->bounds = r3d_box_empty();
	r3d_chunk_mark_all(chunk);
	return chunk;
}

void r3d_chunk_destroy(R3dChunk *chunk, R3dStore *store)
{
	for (int pass = 0; pass < R3D_PASS_COUNT; pass++) r3d_pool_release(&store->pool, chunk->blocks[pass]);
	r3d_cache_release(&store->workshop.cells->cache, &chunk->hold);
	free(chunk);
}

void r3d_chunk_mark(R3dChunk *chunk, int x, int y)
{
	chunk->marked[(y - chunk->y) * R3D_BLOCK_TILES + x - chunk->x] = chunk->any_marked = true;
}

void r3d_chunk_mark_all(R3dChunk *chunk)
{
	memset(chunk->marked, true, sizeof chunk->marked);
	chunk->any_marked = true;
}

void r3d_chunk_improve(R3dChunk *chunk, R3dShapes *shapes, int zoom, bool shapes_arrived)
{
	bool finer = zoom > chunk->zoom;
	if (!finer && !(shapes_arrived && chunk->waiting)) return;
	if (finer) chunk->zoom = zoom;
	for (int i = 0; i < R3D_CHUNK_TILES; i++) {
		R3dChunkTile *tile = &chunk->tiles[i];
		if ((finer && tile->notes.finer_exists) ||
		    (tile->notes.awaited != 0 && r3d_shapes_is_final(shapes, tile->notes.awaited))) {
			tile->hash = 0;
			chunk->marked[i] = chunk->any_marked = true;
		}
	}
}

/** Move a pass to a block with room for more, leaving behind the slots that tiles have outgrown. */
static bool repack(R3dChunk *chunk, R3dPool *pool, int pass, uint32_t more)
{
	uint32_t live = more;
	for (int i = 0; i < R3D_CHUNK_TILES; i++) live += chunk->tiles[i].slots[pass].count;
	R3dRange block = r3d_pool_take(pool, live + live / 8);
	if (block.count == 0) return false;
	chunk->used[pass] = 0;
	for (int i = 0; i < R3D_CHUNK_TILES; i++) {
		R3dRange *slot = &chunk->tiles[i].slots[pass];
		r3d_pool_write(pool, (R3dRange){block.first + chunk->used[pass], slot->count},
		               pool->quads + chunk->blocks[pass].first + slot->first, slot->count);
		slot->first = chunk->used[pass];
		chunk->used[pass] += slot->count;
	}
	r3d_pool_release(pool, chunk->blocks[pass]);
	chunk->blocks[pass] = block;
	return true;
}

static void write_slot(R3dChunk *chunk, R3dStore *store, R3dRange *slot, int pass, const R3dQuad *quads, uint32_t count)
{
	R3dPool *pool = &store->pool;
	if (count > slot->count) {
		r3d_pool_write(pool, (R3dRange){chunk->blocks[pass].first + slot->first, slot->count}, NULL, 0);
		*slot = (R3dRange){0};
		if (chunk->used[pass] + count > chunk->blocks[pass].count && !repack(chunk, pool, pass, count)) {
			store->exhausted = true;
			return;
		}
		*slot = (R3dRange){chunk->used[pass], count};
		chunk->used[pass] += count;
	}
	r3d_pool_write(pool, (R3dRange){chunk->blocks[pass].first + slot->first, slot->count}, quads, count);
}

/** A tile that has been built, and where its quads are in the scratch mesh. */
typedef struct Built {
	R3dChunkTile *tile;
	R3dRange quads[R3D_PASS_COUNT];
} Built;

static Built build_tile(R3dChunk *chunk, R3dStore *store, R3dChunkTile *tile, const R3dCapture *capture, int x, int y)
{
	R3dQuad **passes = store->scratch.passes;
	Built built = {.tile = tile};
	for (int pass = 0; pass < R3D_PASS_COUNT; pass++) built.quads[pass].first = arrlen(passes[pass]);
	R3dBuilder builder = {.workshop = &store->workshop,
	                      .capture = capture,
	                      .x = x,
	                      .y = y,
	                      .zoom = chunk->zoom,
	                      .mesh = &store->scratch,
	                      .hold = &chunk->hold,
	                      .notes = tile->notes};
	r3d_tile_build(&builder);
	tile->notes = builder.notes;

	R3dBox box = r3d_box_empty();
	for (int pass = 0; pass < R3D_PASS_COUNT; pass++) {
		R3dRange *range = &built.quads[pass];
		range->count = arrlen(passes[pass]) - range->first;
		if (range->count > 0) r3d_box_add_quads(&box, passes[pass] + range->first, range->count);
	}
	chunk->tile_bounds[tile - chunk->tiles][0] = r3d_point_offset((R3dPoint){0, 0, 0}, box.min);
	chunk->tile_bounds[tile - chunk->tiles][1] = r3d_point_offset((R3dPoint){0, 0, 0}, box.max);
	r3d_box_join(&chunk->bounds, &box);
	return built;
}

/** All tiles are built before any is stored, so that a new chunk takes blocks of the right size at once. */
static void store_tiles(R3dChunk *chunk, R3dStore *store, const Built *built, int count)
{
	for (int pass = 0; pass < R3D_PASS_COUNT; pass++) {
		const R3dQuad *quads = store->scratch.passes[pass];
		if (chunk->blocks[pass].count == 0 && arrlen(quads) > 0) repack(chunk, &store->pool, pass, arrlen(quads));
		for (const Built *one = built; one < built + count; one++) {
			R3dRange range = one->quads[pass];
			write_slot(chunk, store, &one->tile->slots[pass], pass, range.count > 0 ? quads + range.first : NULL,
			           range.count);
		}
	}
}

void r3d_chunk_update(R3dChunk *chunk, R3dStore *store, double deadline_s, R3dRect **changed)
{
	const R3dRect *map = &store->host.map.tiles;
	Built built[R3D_CHUNK_TILES];
	int count = 0;
	r3d_mesh_clear(&store->scratch);
	bool late = false;
	int i = 0;
	for (; i < R3D_CHUNK_TILES && !late; i++) {
		int x = chunk->x + i % R3D_BLOCK_TILES;
		int y = chunk->y + i / R3D_BLOCK_TILES;
		if (!chunk->marked[i] || x > map->x + map->width || y > map->y + map->height) continue;
		R3dChunkTile *tile = &chunk->tiles[i];
		R3dCapture capture = store->host.capture(x, y);
		const R3dTileFacts facts = capture.facts;
		uint64_t hash = r3d_capture_hash(&capture) + store->workshop.style;
		if (facts.plot_width * facts.plot_height > 1) {
			capture = r3d_capture_join_plot(capture, x, y, store->host.capture, &store->gathered);
			hash += r3d_capture_hash(&capture);
		}
		if (hash == tile->hash) continue;
		if (tile->hash != 0) arrput(*changed, ((R3dRect){x - facts.plot_x, y - facts.plot_y, 1, 1}));
		tile->hash = hash;
		built[count++] = build_tile(chunk, store, tile, &capture, x, y);
		late = store->host.now_s() > deadline_s;
	}
	memset(chunk->marked, false, sizeof *chunk->marked * i);
	chunk->any_marked = i < R3D_CHUNK_TILES;
	chunk->whole |= i == R3D_CHUNK_TILES;
	if (count == 0) return;
	store_tiles(chunk, store, built, count);
	chunk->waiting = false;
	for (i = 0; i < R3D_CHUNK_TILES; i++) chunk->waiting |= chunk->tiles[i].notes.awaited != 0;
}
