/**
 * @file
 * Quads, as every back end and the picker read them, and ways to make them.
 *
 * A billboard is a quad like any other: its corners share one position and differ in how far they are moved along the
 * camera's billboard axes.
 */
#ifndef R3D_TILES_MESH_H
#define R3D_TILES_MESH_H

#include "3d/camera/camera.h"
#include "3d/solids/shape.h"
#include "3d/sprites/cells.h"

enum {
	R3D_VERTEX_STEPS = 8 /**< To a pixel of art, in a vertex's offsets. */
};

typedef struct R3dVertex {
	vec3s position;            /**< Tiles. */
	float u, v;                /**< Atlas texels. */
	int16_t right, up, toward; /**< Along the billboard axes. */
	int16_t rise;              /**< Of the position above its tile: how far it sinks as it fades into the distance. */
} R3dVertex;

/** Triangles 0 1 2 and 0 2 3, anticlockwise from the front. One that is all zeros draws nothing. */
typedef struct R3dQuad {
	R3dVertex corners[4];
} R3dQuad;

/** In the order in which they are drawn, which lets near things hide the ground before it is shaded. */
typedef enum R3dPass {
	R3D_PASS_SOLID,  /**< Alpha is ignored. */
	R3D_PASS_CUTOUT, /**< Texels under half alpha are holes. */
	R3D_PASS_FINE,   /**< The same, seen from both sides; left out where it would be thinner than a pixel. */
	R3D_PASS_GROUND, /**< As solid. */
	R3D_PASS_BLEND,  /**< Sorted, and laid over the rest. It cannot be picked. */
	R3D_PASS_COUNT,
} R3dPass;

typedef struct R3dMesh {
	R3dQuad *passes[R3D_PASS_COUNT]; /**< stb_ds arrays. */
} R3dMesh;

/** Where a shape's game units go. */
typedef struct R3dPlace {
	vec3s origin;
	mat3s axes;
	float foot;  /**< The z that `rise` is measured from; infinite for things that never sink. */
	float slide; /**< Pixels of art by which faces are moved to the right, under a picture that stays where it is. */
} R3dPlace;

/** Unturned, at an origin in tiles. */
R3dPlace r3d_place_at(vec3s origin, float foot);

/** The same, so many of its own game units further. */
R3dPlace r3d_place_moved(R3dPlace place, vec3s by);

/** The same along the classic line of sight: a little of it keeps two faces from flickering in one plane. */
R3dPlace r3d_place_nearer(R3dPlace place, float units);

void r3d_mesh_clear(R3dMesh *mesh);
void r3d_mesh_free(R3dMesh *mesh);

/** Nothing is added for an empty cell, and a translucent one is blended whatever the pass. */
void r3d_mesh_add_face(R3dMesh *mesh, const R3dShapeQuad *face, const R3dCell *cell, const R3dPlace *place,
                       R3dPass pass);

/** @param cells One for each view that the shape uses. @param cutouts The pass for its faces that have holes. */
void r3d_mesh_add_shape(R3dMesh *mesh, const R3dShape *shape, const R3dCell *cells, const R3dPlace *place,
                        R3dPass cutouts);

/**
 * A picture that faces the camera, and from the classic direction lies where the 2D game has it.
 * @param place Its anchor; shorter axes shrink it.
 * @param foot  The point under it that it turns about, in game units from the anchor.
 */
void r3d_mesh_add_billboard(R3dMesh *mesh, const R3dCell *cell, const R3dPlace *place, vec3s foot, R3dPass pass);

/** A line in a swatch's colour, so many pixels of art thick from every direction. */
void r3d_mesh_add_line(R3dMesh *mesh, const R3dCell *swatch, const R3dPlace *place, vec3s from, vec3s to,
                       float thickness);

/** Widen a box to hold quads, whichever way their billboards turn. */
void r3d_box_add_quads(R3dBox *box, const R3dQuad *quads, ptrdiff_t count);

#endif
