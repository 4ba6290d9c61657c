/**
 * @file
 * What is under a pixel: rays against the very quads that the frame drew, holes and all.
 *
 * The ground is read from the game, so these run only while it is locked.
 */
#ifndef R3D_PICK_PICK_H
#define R3D_PICK_PICK_H

#include "3d/scene/frame.h"

typedef enum R3dHitKind {
	R3D_HIT_NOTHING,
	R3D_HIT_TILE, /**< Something that stands on a tile. */
	R3D_HIT_VEHICLE,
} R3dHitKind;

typedef struct R3dPick {
	bool on_ground;
	R3dPoint ground;
	R3dHitKind kind; /**< Of the first thing hit above the ground. */
	R3dPoint at;
	int tile_x, tile_y;
	uint32_t vehicle;
} R3dPick;

/** @param[out] ground Written only when the result is true. @return False over the sky and off the map. */
bool r3d_pick_ground(const R3dTerrain *terrain, const R3dCamera *camera, R3dPixel pixel, R3dPoint *ground);

/** What is see-through or faded is passed through. The frame must have been assembled. */
R3dPick r3d_pick(const R3dFrame *frame, const R3dScene *scene, R3dPixel pixel);

/**
 * The vehicle that a click means: one at the pixel or within a few of it, even behind trees, wires, a bridge or a
 * station's roof, but not behind a building or a hill.
 * @return R3D_NO_VEHICLE when there is none.
 */
uint32_t r3d_pick_vehicle(const R3dFrame *frame, const R3dScene *scene, R3dPixel pixel, double tolerance_px);

#endif
