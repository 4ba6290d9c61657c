/**
 * @file
 * Buildings that stand on legs. The legs are taken off the picture, what they carry is fitted as if it stood on the
 * ground, and then it is lifted back onto them. Private to the fitter.
 */
#ifndef R3D_SOLIDS_STILTS_H
#define R3D_SOLIDS_STILTS_H

#include "3d/solids/fit.h"

enum { R3D_MAX_LEGS = 8 };

/** In the picture's u and v. */
typedef struct R3dLeg {
	float left, right;
	float top, foot; /**< Of what shows of it. */
} R3dLeg;

typedef struct R3dStilts {
	R3dLeg legs[R3D_MAX_LEGS]; /**< From the left. */
	int count;
	int height;
	R3dImage load; /**< The picture without them, lowered to the ground. The caller frees its pixels. */
} R3dStilts;

/** All zeros when the picture has no legs, or memory has run out. */
R3dStilts r3d_stilts_find(const R3dImage *image);

/** Where the load may stand. */
R3dPlot r3d_stilts_plot(const R3dStilts *stilts, R3dPlotUse use);

/** Whether the legs are spread as a water tower's are, unlike flagpoles before a door. */
bool r3d_stilts_bear_their_load(const R3dStilts *stilts);

/** Lift the shape of the load, close it from below, and add the legs. */
void r3d_stilts_raise(const R3dStilts *stilts, R3dShape *shape);

#endif
