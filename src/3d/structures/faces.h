/**
 * @file
 * The faces that structures are made of.
 */
#ifndef R3D_STRUCTURES_FACES_H
#define R3D_STRUCTURES_FACES_H

#include "3d/structures/structures.h"

/** A place given along an axis, across it and up. */
vec3s r3d_along(R3dAxis axis, float along, float across, float z);

/** A face that shows what the classic picture has in its place. */
R3dShapeQuad r3d_face_projected(vec3s a, vec3s b, vec3s c, vec3s d, bool cutout);

/** The same picture, somewhere else. */
R3dShapeQuad r3d_face_moved(R3dShapeQuad face, vec3s by);

/** Add a face so that it is seen from the side that `outward` points to. */
void r3d_face_add(R3dShape *shape, R3dShapeQuad face, vec3s outward);

/** The part of an upright plane that a picture covers. */
typedef struct R3dUpright {
	vec3s from, to;   /**< A line in the plane. */
	float start, end; /**< Shares of that line. */
	float low, high;  /**< Heights above it. */
} R3dUpright;

/** Shrink a panel to the opaque pixels that fall inside it. @return False when there are none. */
bool r3d_upright_trim(R3dUpright *panel, const R3dImage *image);

/** Its corners are the two at the bottom, start first, then the two at the top. */
R3dShapeQuad r3d_upright_face(const R3dUpright *panel);

/** The v of the highest opaque pixel in the columns from u_from to u_to; infinite when there is none. */
float r3d_image_top(const R3dImage *image, float u_from, float u_to);

#endif
