/**
 * @file
 * The 3D world, derived from one game with one set of graphics. Any number of views share it, and it knows no GL.
 *
 * A frame goes like this. With the game locked: r3d_scene_begin; report vehicles to `traffic`; r3d_frame_survey for
 * each view. Without the lock: r3d_frame_assemble for each view, and a back end draws them. Marks may come from the
 * game's own thread, but only under the lock.
 */
#ifndef R3D_SCENE_SCENE_H
#define R3D_SCENE_SCENE_H

#include "3d/scene/room.h"
#include "3d/traffic/traffic.h"

typedef struct R3dSceneOptions {
	R3dStyle style;
	int atlas_height;   /**< The most rows of texture that there is room for. */
	double chunk_scale; /**< See R3dDetail. */
} R3dSceneOptions;

typedef struct R3dScene {
	R3dSceneOptions options;
	R3dRoom room;
	R3dArt *art;
	R3dTerrain *terrain;
	R3dStore store;
	R3dLand *land;
	R3dTraffic traffic;
	R3dCell sea;
	R3dHold sea_hold;
	R3dColour palette[R3D_PALETTE_SIZE];
	uint32_t generation; /**< Changes when the atlas and the pool are replaced by new ones. Never 0. */
	bool marked_all;
} R3dScene;

typedef struct R3dTick {
	const R3dColour *palette; /**< R3D_PALETTE_SIZE entries. */
	double elapsed_ticks;     /**< Of the game, with fractions, since the last frame. */
	bool ticked;
	R3dPoint focus;  /**< What the player is looking at; shapes near it are fitted first. */
	double budget_s; /**< For building what can wait. */
} R3dTick;

/** @return NULL when memory runs out. */
R3dScene *r3d_scene_create(const R3dHost *host, const R3dColour palette[R3D_PALETTE_SIZE], R3dSceneOptions options);
void r3d_scene_destroy(R3dScene *scene);

/** Say that a tile may be about to change. It only sets flags, and takes any x and y. */
void r3d_scene_mark(R3dScene *scene, int x, int y);

void r3d_scene_mark_area(R3dScene *scene, R3dRect tiles);

/** Say that anything may have changed. Tiles are compared, not rebuilt, so this is cheap. */
void r3d_scene_mark_all(R3dScene *scene);

/**
 * Start a frame. When memory has run out, or the atlas has with all that is out of sight gone, the scene
 * starts afresh, at a lower detail if that keeps happening. The detail comes back once there is room.
 * @return False when there is no memory even for that; the scene can then only be destroyed.
 */
bool r3d_scene_begin(R3dScene *scene, const R3dTick *tick, R3dSceneOptions options);

/** What the options ask for, less what there is no room for. */
R3dDetail r3d_scene_detail(const R3dScene *scene);

/** Whether something has been left out, and the next frame will start afresh to make room for it. */
bool r3d_scene_needs_room(const R3dScene *scene);

/** Whether anything looks different from when a back end last took the changes. */
bool r3d_scene_has_changed(const R3dScene *scene);

/** Call when a back end has drawn a frame. */
void r3d_scene_forget_changes(R3dScene *scene);

/** Between frames, with or without the lock: bring animated colours up to the last frame's palette. */
void r3d_scene_animate(R3dScene *scene);

size_t r3d_scene_bytes(R3dScene *scene);

#endif
