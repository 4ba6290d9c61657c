/**
 * @file
 * Orbiting, panning and zooming by a place that the pointer has taken hold of.
 *
 * Pixels are measured in the rig's picture. The place stays under its pixel unless the map's edge, the ground or the
 * snap is in the way. While a vehicle is followed, orbiting and zooming work about the vehicle instead. An amount
 * that is not a finite number changes nothing but the rig's warning.
 */
#ifndef R3D_CAMERA_GESTURE_H
#define R3D_CAMERA_GESTURE_H

#include "3d/camera/rig.h"

typedef struct R3dGrip {
	R3dPoint place;
	R3dPixel pixel;
	bool on_ground; /**< Otherwise the place is at the target's depth, for want of ground within twice the distance. */
} R3dGrip;

R3dGrip r3d_gesture_grip(const R3dRig *rig, R3dPixel pixel);

/** The pitch stops where the eye would go under the ground. */
void r3d_gesture_orbit(R3dRig *rig, const R3dGrip *grip, double yaw_deg, double pitch_deg);

/** Bring the gripped place to another pixel. Ends following. */
void r3d_gesture_pan(R3dRig *rig, R3dGrip *grip, R3dPixel to);

/** Glide the view so many pixels right and down, as the arrow keys do. Ends following. */
void r3d_gesture_scroll(R3dRig *rig, R3dPixel by);

/** Multiply the distance. */
void r3d_gesture_zoom(R3dRig *rig, R3dPixel toward, double factor);

/**
 * Zoom by steps of the wheel, which may be fractions; positive is out.
 * @param since_last_s The time since the wheel last moved: spinning it quickly zooms further.
 */
void r3d_gesture_wheel(R3dRig *rig, R3dPixel toward, double steps, double since_last_s);

#endif
