/**
 * @file
 * Off-screen buffers. Each starts as zeros, and is allocated again only when asked for another size.
 */
#ifndef R3D_GL_CANVAS_H
#define R3D_GL_CANVAS_H

#include <stdbool.h>

#include <epoxy/gl.h>

typedef struct R3dGlCanvas {
	GLuint framebuffer, colour, depth;
	int width, height, samples;
	bool uploaded; /**< Its colours are a texture with the top row first, and it has no depth. */
} R3dGlCanvas;

/** Make it the framebuffer that is drawn to and read from. @param samples 0 for none. */
void r3d_gl_canvas_bind(R3dGlCanvas *canvas, int width, int height, int samples);

/** Fill it from memory instead: blue, green, red and alpha, from the top. */
void r3d_gl_canvas_upload(R3dGlCanvas *canvas, int width, int height, const void *pixels);

void r3d_gl_canvas_free(R3dGlCanvas *canvas);

typedef struct R3dGlShadowMap {
	GLuint framebuffer, depth;
	int side;
} R3dGlShadowMap;

/** Make it the framebuffer, and leave its depth bound to a texture unit. */
void r3d_gl_shadow_map_bind(R3dGlShadowMap *map, int side, int unit);
void r3d_gl_shadow_map_free(R3dGlShadowMap *map);

#endif
