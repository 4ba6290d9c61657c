/**
 * @file
 * Shapes for infrastructure. The map says what a thing is and which way it runs; its picture gives the measurements.
 *
 * Each face is textured with the classic projection of itself, so from the classic direction the shape is its sprite.
 * Faces that the sprite does not show borrow from their counterparts. Positions are in game units from the picture's
 * anchor. These functions take microseconds and keep no state; free a result with arrfree(shape.quads).
 */
#ifndef R3D_STRUCTURES_STRUCTURES_H
#define R3D_STRUCTURES_STRUCTURES_H

#include "3d/geometry.h"
#include "3d/solids/shape.h"
#include "3d/sprites/image.h"

typedef enum R3dAxis {
	R3D_AXIS_X,
	R3D_AXIS_Y,
} R3dAxis;

/** Along a tile's axes, in the game's order. */
typedef enum R3dSide {
	R3D_SIDE_NE, /**< -x */
	R3D_SIDE_SE, /**< +y */
	R3D_SIDE_SW, /**< +x */
	R3D_SIDE_NW, /**< -y */
} R3dSide;

typedef struct R3dWall {
	vec3s from, to;  /**< Its foot. It must not run along the classic line of sight. */
	float thickness; /**< 0 makes a single face, to be drawn from both sides. */
} R3dWall;

/** A fence, a hedge or a lock's side. It slides along the classic line of sight until it stands on its foot. */
R3dShape r3d_structure_wall(const R3dImage *image, R3dWall wall);

/** What the picture of a flat tile has above its two north sides, as single faces. */
R3dShape r3d_structure_north_walls(const R3dImage *image);

/** A stretch of bridge over one tile whose north corner is under the anchor. */
typedef struct R3dSpan {
	R3dAxis axis;
	float z_north, z_south; /**< Of the deck at its two ends. */
} R3dSpan;

/** The deck with its far railing or truss. @param ramp A ramp's picture has the near side in it too. */
R3dShape r3d_structure_deck(const R3dImage *image, R3dSpan span, bool ramp);

/** The near railing or truss, with the bracing or roof over the track if the picture has one. The anchor is on the
 * deck. */
R3dShape r3d_structure_railing(const R3dImage *image, const R3dImage *deck, R3dAxis axis);

/** One level of the pillars under both sides of a deck, from the picture of those on the near side. */
R3dShape r3d_structure_pillars(const R3dImage *image, R3dAxis axis);

/**
 * The ground of a tunnel's entrance, with its cutting, mouth and roof.
 * View 0 is the tile's picture. View 1 is that of the opposite entrance, for a mouth that faces away. View 2 is the
 * dark inside.
 */
R3dShape r3d_structure_portal(R3dSide into_hill);

/** A roof or a gantry that trains pass under. Its profile across the track is read from the picture's outline. */
R3dShape r3d_structure_canopy(const R3dImage *image, R3dAxis axis);

/** Tram wires over one tile, with the poles on its near sides. @param z Of the wires over each R3dCorner. */
R3dShape r3d_structure_overhead(const R3dImage *image, const float z[4]);

#endif
