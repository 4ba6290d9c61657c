/**
 * @file
 * A view fitted to a picture: its matrices, built once, and the way between the world and pixels.
 *
 * View space is measured from the target in tiles: right, up, and depth, which grows away from the eye. One formula
 * serves every projection: a point is divided by w = 1 + convergence * depth, and a parallel view has no convergence.
 * Nothing here allocates, reads a clock or reads the game.
 */
#ifndef R3D_CAMERA_CAMERA_H
#define R3D_CAMERA_CAMERA_H

#include "3d/camera/view.h"

/** What one pixel of a billboard's art spans in the world (scene/mesh.h). */
typedef struct R3dBillboardAxes {
	vec3s right, up, toward;
} R3dBillboardAxes;

typedef struct R3dCamera {
	R3dView view;
	int width, height;  /**< Of the whole picture, in pixels. */
	R3dRect crop;       /**< The part of the picture that is drawn. */
	R3dPixel centre;    /**< Where the target appears. */
	double scale;       /**< Pixels to a tile at the target. */
	double convergence; /**< Per tile of depth. */
	double near, far;   /**< The depths between which things are seen. */
	mat3s to_view;      /**< From the world, measured from the target. */
	mat3s from_view;    /**< Its inverse. */
	mat4s to_clip;      /**< From the same to OpenGL's clip space over `crop`, depth -1 at `near` and 1 at `far`. */
	vec4s planes[6];    /**< Around that space, facing in. */
	bool mirrored;      /**< Anticlockwise faces appear clockwise. */
	R3dBillboardAxes billboard;
} R3dCamera;

/**
 * @param[out] camera Written only when the result is true.
 * @return False when the picture is empty, or the view cannot be projected and inverted.
 */
bool r3d_camera_build(const R3dView *view, int width, int height, R3dCamera *camera);

/** The same camera, drawing only a part of its picture. The part must not be empty. */
R3dCamera r3d_camera_crop(const R3dCamera *camera, R3dRect crop);

vec3s r3d_camera_to_view(const R3dCamera *camera, R3dPoint point);
double r3d_camera_depth(const R3dCamera *camera, R3dPoint point);

/** Pixels to a tile at a depth. */
double r3d_camera_scale_at(const R3dCamera *camera, double depth);

/** @return False, leaving `pixel` alone, when the point is behind the eye. */
bool r3d_camera_project(const R3dCamera *camera, R3dPoint point, R3dPixel *pixel);

/** The places that appear at a pixel. The ray's parameter is their depth. It is empty if the pixel is not finite. */
R3dRay r3d_camera_ray(const R3dCamera *camera, R3dPixel pixel);

/** False only when nothing in the box can appear in the camera's crop. */
bool r3d_camera_sees(const R3dCamera *camera, const R3dBox *box);

#endif
