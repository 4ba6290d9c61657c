/**
 * @file
 * A block of tiles at full detail.
 *
 * Each tile owns a slot in each pass. A tile that is marked is captured again, and only if the capture differs is it
 * built again, over its old quads. A signal that changes therefore costs a few quads, and never a chunk.
 */
#ifndef R3D_SCENE_CHUNK_H
#define R3D_SCENE_CHUNK_H

#include "3d/scene/store.h"

enum { R3D_CHUNK_TILES = R3D_BLOCK_TILES * R3D_BLOCK_TILES };

typedef struct R3dChunkTile {
	uint64_t hash; /**< Of its last capture; 0 forces a build. */
	R3dTileNotes notes;
	R3dRange slots[R3D_PASS_COUNT]; /**< From the start of the chunk's block. */
} R3dChunkTile;

typedef struct R3dChunk {
	int x, y; /**< Of its first tile. */
	int zoom;
	R3dBox bounds;
	R3dHold hold; /**< Every cell that its tiles have had. */
	R3dRange blocks[R3D_PASS_COUNT];
	uint32_t used[R3D_PASS_COUNT]; /**< Quads from the start of each block that have to be drawn. */
	bool waiting;                  /**< Some tile shows a stand-in. */
	bool any_marked;
	bool whole; /**< Every tile has been built. */
	bool marked[R3D_CHUNK_TILES];
	R3dChunkTile tiles[R3D_CHUNK_TILES];
	vec3s tile_bounds[R3D_CHUNK_TILES][2]; /**< Apart from the rest, for the picker to run through. */
} R3dChunk;

/** Empty, with every tile marked. @return NULL when memory runs out. */
R3dChunk *r3d_chunk_create(int x, int y);
void r3d_chunk_destroy(R3dChunk *chunk, R3dStore *store);

/** @param x, y On the map. */
void r3d_chunk_mark(R3dChunk *chunk, int x, int y);
void r3d_chunk_mark_all(R3dChunk *chunk);

/** Mark the tiles that a finer zoom would improve, or whose shapes have arrived. */
void r3d_chunk_improve(R3dChunk *chunk, R3dShapes *shapes, int zoom, bool shapes_arrived);

/**
 * Capture the marked tiles again.
 * @param deadline_s      By the host's clock. Tiles that it has not reached by then stay marked.
 * @param[in,out] changed Gains the tiles that were there before and now differ; an stb_ds array.
 */
void r3d_chunk_update(R3dChunk *chunk, R3dStore *store, double deadline_s, R3dRect **changed);

#endif
