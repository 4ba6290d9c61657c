/**
 * @file
 * Preloaded into the game, to make OpenGL fail at a moment of a test's choosing: once the file named by GL_FAULT_FILE
 * exists, every check finds the error whose number is in GL_FAULT. Only the 3D view goes through libepoxy's pointers.
 */
#include <stdlib.h>
#include <unistd.h>

#include <epoxy/gl.h>

static GLenum get_error(void)
{
	const char *file = getenv("GL_FAULT_FILE");
	const char *error = getenv("GL_FAULT");
	return file != NULL && error != NULL && access(file, F_OK) == 0 ? (GLenum)strtoul(error, NULL, 0) : GL_NO_ERROR;
}

__attribute__((constructor)) static void install(void)
{
	epoxy_glGetError = get_error;
}
