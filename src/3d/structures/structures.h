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

static inline bool r3d_side_is_south(int side)
{
	return side == R3D_SIDE_SE || side == R3D_SIDE_SW;
}

enum {
	R3D_DARK_VIEW = R3D_VIEWS /**< The view of a face that shows no picture: the inside of a tunnel or a shed. */
};

typedef struct R3dWall {
	vec3s from, to;  /**< Its foot. It must not run along the classic line of sight. */
	float thickness; /**< 0 makes a single face, to be drawn from both sides. */
} R3dWall;

/** A fence or a hedge. It slides along the classic line of sight until it stands on its foot. */
R3dShape r3d_structure_wall(const R3dImage *image, R3dWall wall);

/** One side of a lock over one tile, as high as its picture has it. @param near Whether it is on a south side. */
R3dShape r3d_structure_bank(const R3dImage *image, R3dAxis axis, bool near);

/** A picture that fits no solid, stood on its lowest pixel along whichever axis holds it more tightly. */
R3dShape r3d_structure_card(const R3dImage *image);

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
 * View 0 is the tile's picture. View 1 is that of the opposite entrance, for a mouth that faces away.
 */
R3dShape r3d_structure_portal(R3dSide into_hill);

typedef enum R3dShedEndKind {
	R3D_END_FITTED,     /**< As it is. */
	R3D_END_OPEN,       /**< The same, with the doorway as a hole. That is right from the classic direction alone. */
	R3D_END_PLAIN_DOOR, /**< The same, with a dark patch for a door that no picture shows. */
	R3D_END_WALL,       /**< The south end of another picture. */
	R3D_END_DOOR,       /**< The same, with the dark behind its doorway. */
} R3dShedEndKind;

typedef struct R3dShedEnd {
	R3dShedEndKind kind;
	uint8_t view; /**< That other picture. */
} R3dShedEnd;

/** A copy of a depot's fitted shape, with new end walls. @param ends The north one first. */
R3dShape r3d_structure_shed(const R3dShape *fitted, R3dAxis axis, const R3dShedEnd ends[2]);

/** A roof or a gantry that trains pass under. Its profile across the track is read from the picture's outline. */
R3dShape r3d_structure_canopy(const R3dImage *image, R3dAxis axis);

/** Tram wires over one tile, with the poles on its near sides. @param z Of the wires over each R3dCorner. */
R3dShape r3d_structure_overhead(const R3dImage *image, const float z[4]);

#endif
