/**
 * @file
 * The inner loops of the CPU back end.
 *
 * They are written once, for any number of lanes (project.h, fill.h and finish.h), and compiled for each instruction
 * set by a file that supplies a few operations on lanes. No pixel's arithmetic depends on its lane, so all of them
 * draw the same picture.
 */
#ifndef R3D_SOFT_LOOPS_LOOPS_H
#define R3D_SOFT_LOOPS_LOOPS_H

#include "3d/soft/backdrop.h"
#include "3d/soft/facet.h"

typedef struct R3dLoops {
	/** Replace a lot's facets with what shows of its quads, in their order. */
	void (*project)(const R3dSetting *setting, R3dLot *lot);
	/** Draw the facets in one of a lot's bins. */
	void (*fill)(const R3dSetting *setting, const R3dBand *band, const R3dLot *lot, const uint16_t *bin);
	/** Between the opaque lots and the blended ones: haze what was drawn in a row, and give the rest a backdrop. */
	void (*finish)(const R3dSetting *setting, const R3dBand *band, int row, R3dBackdropRow backdrop);
} R3dLoops;

extern const R3dLoops R3D_PORTABLE_LOOPS;
#ifdef __x86_64__
extern const R3dLoops R3D_AVX2_LOOPS, R3D_AVX512_LOOPS;
#endif

#endif
