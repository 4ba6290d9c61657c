/**
 * @file
 * The quads of the vehicles in one view.
 */
#ifndef R3D_TRAFFIC_BODIES_H
#define R3D_TRAFFIC_BODIES_H

#include "3d/traffic/traffic.h"

/**
 * Add one vehicle.
 * @param origin What the mesh's positions are measured from.
 * @return False when it is out of sight.
 */
bool r3d_body_add(R3dMesh *mesh, const R3dTraffic *traffic, const R3dMover *mover, const R3dCamera *camera,
                  R3dPoint origin);

#endif
