/**
 * @file probes.h Put ahead of every file of the library in the sanitised games. It keeps count of GL objects, which
 * no sanitizer can see, and lets a test refuse allocations.
 */

#ifndef TESTS_PROBES_PROBES_H
#define TESTS_PROBES_PROBES_H

#include <stdbool.h>
#include <stdlib.h>

/** True for one call in N, at random, while the file named by THREE_D_SCARCE_MEMORY holds the number N. */
bool probe_refuses_memory(void);

#define malloc(size) (probe_refuses_memory() ? NULL : malloc(size))
#define calloc(count, size) (probe_refuses_memory() ? NULL : calloc(count, size))
#define realloc(block, size) (probe_refuses_memory() ? NULL : realloc(block, size))

/** The game fails on exit unless the counts add up to nothing. */
void probe_count_gl_objects(int change);

#ifdef WITH_OPENGL
#include <epoxy/gl.h>

static inline GLuint probe_count(GLuint name, int change)
{
	if (name != 0) probe_count_gl_objects(change);
	return name;
}

#define PROBE_OBJECTS(KIND)                                                                                            \
	static inline void probe_gen_##KIND(GLsizei count, GLuint *names)                                                  \
	{                                                                                                                  \
		glGen##KIND(count, names);                                                                                     \
		probe_count_gl_objects(count);                                                                                 \
	}                                                                                                                  \
	static inline void probe_delete_##KIND(GLsizei count, const GLuint *names)                                         \
	{                                                                                                                  \
		for (int i = 0; i < count; i++) probe_count(names[i], -1);                                                     \
		glDelete##KIND(count, names);                                                                                  \
	}

PROBE_OBJECTS(Buffers)
PROBE_OBJECTS(Framebuffers)
PROBE_OBJECTS(Queries)
PROBE_OBJECTS(Renderbuffers)
PROBE_OBJECTS(Samplers)
PROBE_OBJECTS(Textures)
PROBE_OBJECTS(VertexArrays)

/* libepoxy turns each glName into the pointer epoxy_glName. */
#define epoxy_glGenBuffers probe_gen_Buffers
#define epoxy_glDeleteBuffers probe_delete_Buffers
#define epoxy_glGenFramebuffers probe_gen_Framebuffers
#define epoxy_glDeleteFramebuffers probe_delete_Framebuffers
#define epoxy_glGenQueries probe_gen_Queries
#define epoxy_glDeleteQueries probe_delete_Queries
#define epoxy_glGenRenderbuffers probe_gen_Renderbuffers
#define epoxy_glDeleteRenderbuffers probe_delete_Renderbuffers
#define epoxy_glGenSamplers probe_gen_Samplers
#define epoxy_glDeleteSamplers probe_delete_Samplers
#define epoxy_glGenTextures probe_gen_Textures
#define epoxy_glDeleteTextures probe_delete_Textures
#define epoxy_glGenVertexArrays probe_gen_VertexArrays
#define epoxy_glDeleteVertexArrays probe_delete_VertexArrays
#define epoxy_glCreateProgram() probe_count(epoxy_glCreateProgram(), 1)
#define epoxy_glDeleteProgram(name) epoxy_glDeleteProgram(probe_count(name, -1))
#define epoxy_glCreateShader(kind) probe_count(epoxy_glCreateShader(kind), 1)
#define epoxy_glDeleteShader(name) epoxy_glDeleteShader(probe_count(name, -1))
#endif /* WITH_OPENGL */

#endif /* TESTS_PROBES_PROBES_H */
