/**
 * @file
 * Where a camera stands and how it frames the world: a plain value, with the limits of each field.
 *
 * The eye is at target + distance * (cos pitch cos yaw, cos pitch sin yaw, sin pitch). At the target the picture is
 * 2 * distance * tan(fov / 2) tiles high in every projection, so changing the projection loses nothing. The aspect is
 * not here: it comes from whatever the view is drawn into (camera.h).
 */
#ifndef R3D_CAMERA_VIEW_H
#define R3D_CAMERA_VIEW_H

#include "3d/geometry.h"

#define R3D_CLASSIC_YAW_DEG 45.0
#define R3D_CLASSIC_PITCH_DEG 30.0
#define R3D_MIN_PITCH_DEG 5.0
#define R3D_MAX_PITCH_DEG 85.0
#define R3D_MIN_FOV_DEG 10.0
#define R3D_MAX_FOV_DEG 100.0
#define R3D_MIN_DISTANCE 2.0

typedef enum R3dProjection {
	R3D_PERSPECTIVE,
	R3D_DIMETRIC,  /**< Parallel, at home at the classic pitch. */
	R3D_ISOMETRIC, /**< Parallel, at home where the three axes are equally long. */
	R3D_CUSTOM,    /**< Dimetric, sheared by the view's axes. */
} R3dProjection;

/** Screen steps (right, down) of one game unit along x and along y, and the step up along z, in the classic view. */
typedef struct R3dAxes {
	double xx, xy, yx, yy, z;
} R3dAxes;

typedef enum R3dViewKind {
	R3D_VIEW_MAIN,  /**< The game's main viewport. */
	R3D_VIEW_EXTRA, /**< An extra viewport window, which turns on its own. */
	R3D_VIEW_INSET, /**< The picture in a vehicle, town or news window, which turns with the main one. */
} R3dViewKind;

typedef struct R3dView {
	R3dViewKind kind;
	int viewport; /**< The owner's number for the viewport that this view serves. */
	R3dPoint target;
	double yaw_deg, pitch_deg;
	double distance; /**< Tiles. */
	double fov_deg;  /**< Vertical. */
	R3dProjection projection;
	double strength; /**< Of the perspective projection: from 0, parallel, to 1, seen from the eye. */
	R3dAxes axes;    /**< Of the custom projection. */
	R3dPixel shift;  /**< Of the picture's centre, right and down, in picture heights. */
} R3dView;

/** The classic direction in perspective, at the map's origin. */
R3dView r3d_view_default(void);

/** The pitch that a projection is named for. */
double r3d_view_home_pitch_deg(R3dProjection projection);

/** How strongly this view's projection shrinks distant things; 0 when it is parallel. */
double r3d_view_strength(const R3dView *view);

/** Whether it shows things exactly as the 2D game does, but for the scale. */
bool r3d_view_is_classic(const R3dView *view);

/** The unit vector from the target to the eye. */
vec3s r3d_view_toward_eye(const R3dView *view);

/** Pixels across one tile of the picture plane at the target. */
double r3d_view_scale(const R3dView *view, int height_px);

/** The distance at which the view has that scale. */
double r3d_view_distance_for(const R3dView *view, int height_px, double pixels_per_tile);

/** @return NULL for axes that the custom projection can use; otherwise what is wrong with them. */
const char *r3d_axes_fault(R3dAxes axes);

#endif
