/**
 * @file
 * Turns parts into textured quads. Private to the fitter.
 *
 * What shows in the classic view gets the picture by projection. What faces away borrows from the opposite side of
 * its part, and what another part covers borrows from an unobstructed stretch of the same wall or roof.
 */
#ifndef R3D_SOLIDS_SKIN_H
#define R3D_SOLIDS_SKIN_H

#include "3d/solids/raster.h"
#include "3d/solids/part.h"

/** Append the faces of one part, as if it stood alone. */
void r3d_skin_plain(const R3dPart *part, R3dShape *shape);

/** The classic view of the parts, placed like the picture. Each pixel's `quad` is the index of a part, or -1. */
R3dRaster r3d_skin_owners(const R3dParts *parts, const R3dImage *image);

/** Append the exposed faces of all parts. @param owners From r3d_skin_owners. */
void r3d_skin_parts(const R3dParts *parts, const R3dImage *image, const R3dRaster *owners, R3dPlotUse use,
                    R3dShape *shape);

#endif
