/**
 * @file
 * The quadtree over the map, which decides what each view draws at which detail, and builds it in time.
 *
 * Its leaves are chunks; every node above can hold a square of distant land. Nothing is built until a view needs it,
 * and what no view has needed for longest is dropped first. Everything here runs while the game is locked.
 */
#ifndef R3D_SCENE_LAND_H
#define R3D_SCENE_LAND_H

#include "3d/scene/chunk.h"

typedef struct R3dSeenChunk {
	const R3dChunk *chunk;
	bool fine; /**< It is near enough for R3D_PASS_FINE. */
} R3dSeenChunk;

/** What one view draws, nearest first. Valid until the next r3d_land_begin. The arrays are stb_ds's. */
typedef struct R3dSurvey {
	R3dSeenChunk *chunks;
	R3dRange *distant;
	bool complete; /**< Nothing in it is a stand-in. */
} R3dSurvey;

typedef struct R3dDetail {
	double chunk_scale; /**< Pixels to a tile under which chunks give way to distant land. */
	int zoom;           /**< The finest art to use. */
} R3dDetail;

typedef struct R3dLand R3dLand;

/** @return NULL when memory runs out. */
R3dLand *r3d_land_create(R3dStore *store);
void r3d_land_destroy(R3dLand *land);

/** Say that a tile may be about to change. It only sets flags, and takes any x and y. */
void r3d_land_mark(R3dLand *land, int x, int y);
void r3d_land_mark_all(R3dLand *land);

/** Drop the least recently used chunk. @return False when this frame or the last has used them all. */
bool r3d_land_shed(R3dLand *land);

/**
 * Start a frame.
 * @param budget_s       After so long, a survey begins nothing that can wait.
 * @param shapes_arrived Whether the worker has delivered since the last frame.
 */
void r3d_land_begin(R3dLand *land, double budget_s, bool shapes_arrived);

/** @param still The camera is at rest, so a longer frame will not be seen. */
void r3d_land_survey(R3dLand *land, const R3dCamera *camera, R3dDetail detail, bool still, R3dSurvey *survey);

size_t r3d_land_bytes(const R3dLand *land);

#endif
