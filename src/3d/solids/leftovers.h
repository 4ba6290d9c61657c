/**
 * @file
 * Cutout quads for what the parts leave bare: decals for paths and lawns, cards for masts, trees and fences.
 * Private to the fitter.
 */
#ifndef R3D_SOLIDS_LEFTOVERS_H
#define R3D_SOLIDS_LEFTOVERS_H

#include "3d/solids/raster.h"
#include "3d/solids/fit.h"

/**
 * @param owners From r3d_skin_owners.
 * @return The share of the opaque pixels that would need upright cards.
 */
float r3d_leftovers_add(const R3dImage *image, const R3dRaster *owners, R3dPlot plot, R3dShape *shape);

#endif
