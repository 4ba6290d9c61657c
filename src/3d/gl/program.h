/**
 * @file
 * The shader programs, each variant compiled when it is first used.
 */
#ifndef R3D_GL_PROGRAM_H
#define R3D_GL_PROGRAM_H

#include <stdbool.h>

#include <epoxy/gl.h>

typedef enum R3dShader {
	R3D_SHADER_WORLD,
	R3D_SHADER_BACKDROP,
	R3D_SHADER_OVERLAY,
	R3D_SHADER_COUNT,
} R3dShader;

/** Bits, each of which defines the macro of its name in the shader. */
enum {
	R3D_VARIANT_CUTOUT = 1,
	R3D_VARIANT_FADE = 2,
	R3D_VARIANT_FANCY = 4,
	R3D_VARIANT_COUNT = 8,
};

enum { R3D_GL_ERROR_SIZE = 400 };

/** Starts as zeros. */
typedef struct R3dPrograms {
	GLuint linked[R3D_SHADER_COUNT][R3D_VARIANT_COUNT];
	char error[R3D_GL_ERROR_SIZE]; /**< The first failure, naming the shader and the driver; empty while there is none.
	                                */
} R3dPrograms;

void r3d_programs_free(R3dPrograms *programs);

/** Make a program current. @return It; or 0, with the error set. */
GLuint r3d_programs_use(R3dPrograms *programs, R3dShader shader, int variant);

#endif
