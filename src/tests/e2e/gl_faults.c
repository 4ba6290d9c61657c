/**
 * @file
 * Preloaded into the game, to make OpenGL fail as a test chooses. Only the 3D view goes through libepoxy's pointers.
 *
 * GL_FAULT_FILE    Once this file exists, every check finds the error whose number is in GL_FAULT.
 * GL_FAULT_TEXELS  A texture with more texels than this gets no storage, for want of memory.
 * GL_FAULT_SIDE    The longest side of a texture that the driver admits to.
 */
#include <stdlib.h>
#include <unistd.h>

#include <epoxy/gl.h>

/* The driver's own functions, which libepoxy's macros hide. */
#undef glGetError
#undef glGetIntegerv
#undef glTexImage2D
extern __typeof__(*epoxy_glGetError) glGetError;
extern __typeof__(*epoxy_glGetIntegerv) glGetIntegerv;
extern __typeof__(*epoxy_glTexImage2D) glTexImage2D;

static bool refused;

/** 0 if it is not set. */
static long number_in(const char *variable)
{
	const char *text = getenv(variable);
	return text != NULL ? strtol(text, NULL, 0) : 0;
}

static GLenum get_error(void)
{
	const char *file = getenv("GL_FAULT_FILE");
	if (file != NULL && access(file, F_OK) == 0) return number_in("GL_FAULT");
	GLenum error = glGetError();
	if (refused) error = GL_OUT_OF_MEMORY;
	refused = false;
	return error;
}

static void get_integers(GLenum name, GLint *values)
{
	glGetIntegerv(name, values);
	if (name == GL_MAX_TEXTURE_SIZE && number_in("GL_FAULT_SIDE") > 0) *values = number_in("GL_FAULT_SIDE");
}

static void make_texture(GLenum target, GLint level, GLint storage, GLsizei width, GLsizei height, GLint border,
                         GLenum format, GLenum type, const void *pixels)
{
	long most = number_in("GL_FAULT_TEXELS");
	if (most > 0 && (long)width * height > most) {
		refused = true;
		return;
	}
	glTexImage2D(target, level, storage, width, height, border, format, type, pixels);
}

__attribute__((constructor)) static void install(void)
{
	epoxy_glGetError = get_error;
	epoxy_glGetIntegerv = get_integers;
	epoxy_glTexImage2D = make_texture;
}
