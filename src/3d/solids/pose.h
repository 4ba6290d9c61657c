/**
 * @file
 * How a vehicle's body lands in each of its pictures, and texturing by that. Private to the fitter.
 *
 * Artists draw each view to its own scale and the sprite offsets are unreliable, so each view has its own lens.
 */
#ifndef R3D_SOLIDS_POSE_H
#define R3D_SOLIDS_POSE_H

#include "3d/solids/raster.h"
#include "3d/solids/outline.h"

/** The views that show a body squarely. Its left is +y. */
enum {
	R3D_VIEW_REAR = 0,
	R3D_VIEW_RIGHT = 2,
	R3D_VIEW_FRONT = 4,
	R3D_VIEW_LEFT = 6,
};

typedef struct R3dPoses {
	const R3dImage *views;
	R3dPixelBox boxes[R3D_VIEWS]; /**< None is empty. */
	R3dLens lenses[R3D_VIEWS];
} R3dPoses;

/** Find the opaque boxes, and set the lenses to true scale about the anchor. False if a view shows nothing. */
bool r3d_pose_begin(const R3dImage views[R3D_VIEWS], R3dPoses *poses);

/** A view's opaque box in (u, v). */
R3dExtent r3d_pose_extent(const R3dPoses *poses, int view);

/** The mean size of the opaque box over `view` and every `step`th view from it. */
vec2s r3d_pose_mean_size(const R3dPoses *poses, int view, int step);

/** Append an untextured quad, unless it has no area. */
void r3d_pose_add_quad(R3dShape *shape, vec3s a, vec3s b, vec3s c, vec3s d);

/** Texture a quad from the given view, staying close to its opaque box. */
void r3d_pose_texture(const R3dPoses *poses, int view, R3dShapeQuad *quad);

/** Append the two sides of a cutout. The front is where the corners run anticlockwise. */
void r3d_pose_add_plate(const R3dPoses *poses, const vec3s corners[4], int front_view, int back_view, R3dShape *shape);

/** Texture every quad but the cutouts from the square view that shows it best. */
void r3d_pose_texture_all(const R3dPoses *poses, R3dShape *shape);

#endif
