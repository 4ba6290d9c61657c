/**
 * @file
 * Towers that are wider at the top than lower down, which no set of parts that stand on the ground can be.
 * Private to the fitter.
 */
#ifndef R3D_SOLIDS_TOWER_H
#define R3D_SOLIDS_TOWER_H

#include "3d/solids/shape.h"
#include "3d/sprites/image.h"

/** Turn the outline about its axis, if it is the same on both sides and has a neck. @return Whether it was. */
bool r3d_tower_turn(const R3dImage *image, R3dShape *shape);

#endif
