/**
 * @file
 * Where a flag, a flame or a wheel stands on a building, when only its place in the picture is known.
 */
#ifndef R3D_SOLIDS_PERCH_H
#define R3D_SOLIDS_PERCH_H

#include <cglm/struct/vec3.h>

#include "3d/solids/fit.h"

/**
 * The point that shows at (u, v): on the shape, or else on its plot, or else as deep as its nearest corner.
 * @param behind The building is drawn over it, so the plot goes first.
 */
vec3s r3d_perch_find(const R3dShape *shape, R3dPlot plot, float u, float v, bool behind);

#endif
