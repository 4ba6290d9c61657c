/**
 * @file
 * The chase and cab views. Only the rig calls these.
 *
 * The rig's own view is always the chase view, and the cab is blended over it. In a tunnel or a depot, where there is
 * nothing to see from the cab, the blend runs back and the ride goes on above the ground.
 */
#ifndef R3D_CAMERA_RIDE_H
#define R3D_CAMERA_RIDE_H

#include "3d/camera/rig.h"

void r3d_ride_begin(R3dRig *rig);

/** Glides back to the pitch and the distance from before the ride. */
void r3d_ride_end(R3dRig *rig);

/** @param turned_deg How far the player has turned the view in this step. */
void r3d_ride_step(R3dRig *rig, double elapsed_s, double turned_deg);

/** The view `rig->in_cab` of the way from the chase view to the cab. */
R3dView r3d_ride_toward_cab(const R3dRig *rig, const R3dView *chase);

#endif
