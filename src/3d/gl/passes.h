/**
 * @file
 * Drawing one frame into whatever framebuffer and viewport are bound.
 */
#ifndef R3D_GL_PASSES_H
#define R3D_GL_PASSES_H

#include "3d/gl/mirror.h"
#include "3d/gl/program.h"
#include "3d/gl/renderer.h"

typedef struct R3dPasses {
	R3dPrograms *programs;
	R3dMirror *mirror;
	R3dDrawCounts *counts;
	const R3dScene *scene;
	const R3dFrame *frame;
	R3dRect viewport;     /**< In the framebuffer, from its bottom left. */
	const R3dCamera *sun; /**< Whose depth is bound to R3D_UNIT_SHADOW; NULL for the plain look. */
} R3dPasses;

/** Everything that is not blended: enough for a shadow map. */
void r3d_passes_draw_opaque(const R3dPasses *passes);

/** The backdrop and what is blended, after the rest. */
void r3d_passes_draw_rest(const R3dPasses *passes);

#endif
