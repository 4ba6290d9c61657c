/**
 * @file
 * A long, low building that may bend in any direction, such as a jetway. Private to the fitter.
 */
#ifndef R3D_SOLIDS_GANGWAY_H
#define R3D_SOLIDS_GANGWAY_H

#include "3d/solids/shape.h"
#include "3d/sprites/image.h"

/**
 * If the picture is a narrow band, append walls that follow its lower and its upper outline, and a roof between them.
 * @return Whether it is.
 */
bool r3d_gangway_trace(const R3dImage *image, R3dShape *shape);

#endif
