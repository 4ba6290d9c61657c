#include "3d/gl/canvas.h"

static void attach(const R3dGlCanvas *canvas, GLuint *buffer, GLenum format, GLenum attachment)
{
	glGenRenderbuffers(1, buffer);
	glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
	glRenderbufferStorageMultisample(GL_RENDERBUFFER, canvas->samples, format, canvas->width, canvas->height);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *buffer);
}

void r3d_gl_canvas_bind(R3dGlCanvas *canvas, int width, int height, int samples)
{
	if (canvas->width == width && canvas->height == height && canvas->samples == samples && !canvas->uploaded) {
		glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
		return;
	}
	r3d_gl_canvas_free(canvas);
	*canvas = (R3dGlCanvas){.width = width, .height = height, .samples = samples};
	glGenFramebuffers(1, &canvas->framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
	attach(canvas, &canvas->colour, GL_RGB8, GL_COLOR_ATTACHMENT0);
	attach(canvas, &canvas->depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
}

void r3d_gl_canvas_upload(R3dGlCanvas *canvas, int width, int height, const void *pixels)
{
	glActiveTexture(GL_TEXTURE0);
	glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
	glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
	if (canvas->width == width && canvas->height == height && canvas->uploaded) {
		glBindTexture(GL_TEXTURE_2D, canvas->colour);
		glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
		return;
	}
	r3d_gl_canvas_free(canvas);
	*canvas = (R3dGlCanvas){.width = width, .height = height, .uploaded = true};
	glGenTextures(1, &canvas->colour);
	glBindTexture(GL_TEXTURE_2D, canvas->colour);
	/* An unsized format lets the driver keep the window's byte order, and so copy without converting. */
	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
	glGenFramebuffers(1, &canvas->framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas->colour, 0);
}

void r3d_gl_canvas_free(R3dGlCanvas *canvas)
{
	glDeleteFramebuffers(1, &canvas->framebuffer);
	(canvas->uploaded ? glDeleteTextures : glDeleteRenderbuffers)(1, &canvas->colour);
	glDeleteRenderbuffers(1, &canvas->depth);
	*canvas = (R3dGlCanvas){0};
}

void r3d_gl_shadow_map_bind(R3dGlShadowMap *map, int side, int unit)
{
	if (map->framebuffer == 0) {
		glGenFramebuffers(1, &map->framebuffer);
		glGenTextures(1, &map->depth);
	}
	glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
	glActiveTexture(GL_TEXTURE0 + unit);
	glBindTexture(GL_TEXTURE_2D, map->depth);
	if (map->side == side) return;
	map->side = side;
	glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, side, side, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map->depth, 0);
	glDrawBuffer(GL_NONE);
	glReadBuffer(GL_NONE);
}

void r3d_gl_shadow_map_free(R3dGlShadowMap *map)
{
	glDeleteFramebuffers(1, &map->framebuffer);
	glDeleteTextures(1, &map->depth);
	*map = (R3dGlShadowMap){0};
}
