/**
 * @file
 * The GPU's copy of a scene's atlas and quads.
 */
#ifndef R3D_GL_MIRROR_H
#define R3D_GL_MIRROR_H

#include <epoxy/gl.h>

#include "3d/scene/frame.h"

/** The game's own drawing uses the first four texture units. */
enum {
	R3D_UNIT_ATLAS = 4,
	R3D_UNIT_SHADOW = 5,
};

typedef struct R3dQuadBuffer {
	GLuint vertices, layout;
	uint32_t capacity;
} R3dQuadBuffer;

typedef struct R3dMirror {
	uint32_t generation; /**< Of the scene that it holds. */
	GLuint atlas;
	int atlas_height;
	GLuint indices;
	GLuint bare_layout; /**< For a shader with no inputs. */
	R3dQuadBuffer standing, moving;
	R3dRange moving_passes[R3D_PASS_COUNT];
	/* Arguments of the last draw; stb_ds arrays. */
	GLsizei *counts;
	GLint *bases;
	const void **offsets;
} R3dMirror;

void r3d_mirror_init(R3dMirror *mirror);
void r3d_mirror_free(R3dMirror *mirror);

/** Upload what has changed in the scene. The caller then tells it to forget its changes. */
void r3d_mirror_update(R3dMirror *mirror, const R3dScene *scene);

void r3d_mirror_set_moving(R3dMirror *mirror, const R3dMesh *mesh);

/** Draw ranges of a buffer with the current program, in one call. @return How many quads they hold. */
uint32_t r3d_mirror_draw(R3dMirror *mirror, const R3dQuadBuffer *buffer, const R3dRange *ranges, size_t count);

#endif
