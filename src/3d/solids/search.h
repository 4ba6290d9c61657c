/**
 * @file
 * The search for the few parts that best explain a building's picture. Private to the fitter.
 */
#ifndef R3D_SOLIDS_SEARCH_H
#define R3D_SOLIDS_SEARCH_H

#include "3d/solids/part.h"

/**
 * @param marks From r3d_outline_mark, for a picture that has an opaque pixel.
 * @return At least one part, or none when out of memory.
 */
R3dParts r3d_search_parts(const R3dImage *image, const uint8_t *marks, R3dPlot plot);

#endif
