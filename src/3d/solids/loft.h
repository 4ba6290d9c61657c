/**
 * @file
 * A skin over a row of cross-sections that are symmetric about y = 0. Private to the fitter.
 */
#ifndef R3D_SOLIDS_LOFT_H
#define R3D_SOLIDS_LOFT_H

#include "3d/solids/volume.h"

enum { R3D_LOFT_LEVELS = 4 };

typedef struct R3dSection {
	float x;
	vec2s levels[R3D_LOFT_LEVELS]; /**< Half the breadth, and the height; from the bottom up. */
} R3dSection;

typedef struct R3dLoft {
	R3dSection sections[R3D_VOLUME_MAX_LENGTH]; /**< From the rear. */
	int count;
	bool floor; /**< Whether it can be seen from below. */
} R3dLoft;

/** Replace each section with the median of itself and its neighbours, which removes masts and nicks. */
void r3d_loft_smooth(R3dLoft *loft);

/** Append untextured quads through the sections that matter most, with at most `max_bays` gaps between them. */
void r3d_loft_skin(const R3dLoft *loft, int max_bays, R3dShape *shape);

#endif
