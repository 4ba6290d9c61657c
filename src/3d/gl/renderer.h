/**
 * @file
 * The OpenGL 3.3 back end.
 *
 * Everything here needs the game's GL context to be current, and none of it the game's lock. A frame is
 * r3d_gl_begin, r3d_gl_draw for each view from the back, r3d_gl_overlay, and r3d_gl_end, which leaves GL as the game's
 * own drawing expects it. Rectangles are in pixels from the window's top left.
 */
#ifndef R3D_GL_RENDERER_H
#define R3D_GL_RENDERER_H

#include "3d/scene/frame.h"
#include "3d/scene/quality.h"
#include "3d/soft/soft.h"

typedef struct R3dGl R3dGl;

typedef struct R3dDrawCounts {
	int64_t draw_calls, triangles;
} R3dDrawCounts;

/** One view to draw. */
typedef struct R3dGlPicture {
	const R3dFrame *frame;
	const R3dFrame *sun; /**< What casts shadows (r3d_quality_sun); NULL at low quality. */
	R3dQuality quality;  /**< Not auto. */
	int scale_percent;
	/**
	 * To draw it with instead of GL; or NULL. Software GL has to be ready for any shader, and takes several times as
	 * long over the plain look as the CPU back end does.
	 */
	R3dSoft *soft;
	bool unchanged; /**< It looks as it did when its viewport was last drawn. */
} R3dGlPicture;

/** The game's 2D screen: textures with its colours, its palette indices (or 0) and its palette. */
typedef struct R3dGlScreen {
	unsigned colours, indices, palette;
} R3dGlScreen;

/** @return NULL when memory runs out. Otherwise ask r3d_gl_error whether it can be used. */
R3dGl *r3d_gl_create(void);
void r3d_gl_destroy(R3dGl *gl);

/** Why this back end cannot be used, now or any more; NULL while it can. */
const char *r3d_gl_error(const R3dGl *gl);

bool r3d_gl_is_software(const R3dGl *gl);

/** For R3dSceneOptions. It drops when the driver runs out of memory. */
int r3d_gl_atlas_height(const R3dGl *gl);

/** Seconds that the GPU spent on a recent frame; 0 when there is no new measurement. */
double r3d_gl_take_frame_time(R3dGl *gl);

/** @param uses_gl Whether any picture will be drawn without a `soft`. Takes the scene's changes. */
void r3d_gl_begin(R3dGl *gl, R3dScene *scene, bool uses_gl, int window_width, int window_height);

/** Draw a camera's crop with its top left at a pixel of the window. */
void r3d_gl_draw(R3dGl *gl, const R3dGlPicture *picture, int x, int y);

/** Draw a camera's crop into memory instead, for a screenshot. @param stride Pixels from one row to the next. */
void r3d_gl_read(R3dGl *gl, const R3dGlPicture *picture, R3dColour *pixels, int stride);

/** Lay the game's screen over the window, where it is not known to be transparent. The rectangles may overlap. */
void r3d_gl_overlay(R3dGl *gl, R3dGlScreen screen, const R3dRect *rects, size_t count);

R3dDrawCounts r3d_gl_end(R3dGl *gl);

#endif
