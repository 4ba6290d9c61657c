/**
 * @file
 * The three kinds of vehicle body. Private to the fitter.
 *
 * Each appends textured quads to an empty shape, or leaves it empty, and sets the lenses that it textured them by.
 */
#ifndef R3D_SOLIDS_BODY_H
#define R3D_SOLIDS_BODY_H

#include "3d/solids/pose.h"

void r3d_body_land(R3dPoses *poses, R3dShape *shape);

void r3d_body_ship(R3dPoses *poses, R3dShape *shape);

void r3d_body_aircraft(R3dPoses *poses, R3dShape *shape);

#endif
