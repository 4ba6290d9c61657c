/**
 * @file
 * Laying the game's interface over the picture. On software GL a pass over the whole window costs a quarter of a
 * frame, so only the squares of a coarse grid that have something in them are drawn.
 */
#ifndef R3D_GL_OVERLAY_H
#define R3D_GL_OVERLAY_H

#include "3d/gl/program.h"
#include "3d/gl/renderer.h"

typedef struct R3dOverlay {
	GLuint layout, rects;
	bool *covered; /**< stb_ds arrays. */
	R3dRect *runs;
} R3dOverlay;

void r3d_overlay_init(R3dOverlay *overlay);
void r3d_overlay_free(R3dOverlay *overlay);

/** @return How many rectangles were drawn. */
int r3d_overlay_draw(R3dOverlay *overlay, R3dPrograms *programs, R3dGlScreen screen, R3dRect window,
                     const R3dRect *rects, size_t count);

#endif
