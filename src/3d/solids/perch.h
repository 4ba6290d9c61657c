/**
 * @file
 * Where a flag, a flame or a wheel stands on a building, when only its place in the picture is known.
 */
#ifndef R3D_SOLIDS_PERCH_H
#define R3D_SOLIDS_PERCH_H

#include <cglm/struct/vec3.h>

#include "3d/solids/shape.h"

/** The point that shows at (u, v): on the shape, or else as deep as its nearest corner, and never under the ground. */
vec3s r3d_perch_find(const R3dShape *shape, float u, float v);

#endif
