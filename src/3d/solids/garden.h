/**
 * @file
 * Paving and lawns, which lie flat, and the fences around them. Private to the fitter.
 */
#ifndef R3D_SOLIDS_GARDEN_H
#define R3D_SOLIDS_GARDEN_H

#include "3d/solids/fit.h"
#include "3d/solids/polygon.h"

/** Append a rectangle of the ground that shows what the picture has there. */
void r3d_garden_add_decal(R3dExtent extent, R3dShape *shape);

/** If the whole picture lies within the plot's outline, append it as one decal. @return Whether it does. */
bool r3d_garden_lay_flat(const R3dImage *image, R3dPlot plot, R3dShape *shape);

/** If the picture is as low as a fenced garden, append a card for each side and a decal for what they enclose. */
bool r3d_garden_enclose(const R3dImage *image, R3dPlot plot, R3dShape *shape);

#endif
