#include "3d/gl/overlay.h"

#include <string.h>

#include <stb/stb_ds.h>

enum { SQUARE = 8 };

void r3d_overlay_init(R3dOverlay *overlay)
{
	*overlay = (R3dOverlay){0};
	glGenVertexArrays(1, &overlay->layout);
	glGenBuffers(1, &overlay->rects);
	glBindVertexArray(overlay->layout);
	glBindBuffer(GL_ARRAY_BUFFER, overlay->rects);
	glVertexAttribPointer(0, 4, GL_INT, GL_FALSE, sizeof(R3dRect), NULL);
	glVertexAttribDivisor(0, 1);
	glEnableVertexAttribArray(0);
}

void r3d_overlay_free(R3dOverlay *overlay)
{
	glDeleteVertexArrays(1, &overlay->layout);
	glDeleteBuffers(1, &overlay->rects);
	arrfree(overlay->covered);
	arrfree(overlay->runs);
}

/** Rectangles that do not overlap, since a see-through pixel must be blended only once. */
static void find_runs(R3dOverlay *overlay, R3dRect window, const R3dRect *rects, size_t count)
{
	/* A spare column ends every run. */
	size_t columns = (window.width + SQUARE - 1) / SQUARE + 1;
	size_t rows = (window.height + SQUARE - 1) / SQUARE;
	arrsetlen(overlay->covered, columns * rows);
	memset(overlay->covered, false, columns * rows);
	for (size_t i = 0; i < count; i++) {
		R3dRect rect = r3d_rect_meet(rects[i], window);
		for (int row = rect.y / SQUARE; rect.width > 0 && row <= (rect.y + rect.height - 1) / SQUARE; row++) {
			memset(overlay->covered + row * columns + rect.x / SQUARE, true,
			       (rect.x + rect.width - 1) / SQUARE - rect.x / SQUARE + 1);
		}
	}
	arrsetlen(overlay->runs, 0);
	const bool *end = overlay->covered + columns * rows;
	for (const bool *at = overlay->covered; (at = memchr(at, true, end - at)) != NULL;) {
		size_t first = at - overlay->covered;
		at = memchr(at, false, end - at);
		int length = (int)(at - overlay->covered - first);
		arrput(overlay->runs,
		       ((R3dRect){(int)(first % columns) * SQUARE, (int)(first / columns) * SQUARE, length * SQUARE, SQUARE}));
	}
}

int r3d_overlay_draw(R3dOverlay *overlay, R3dPrograms *programs, R3dGlScreen screen, R3dRect window,
                     const R3dRect *rects, size_t count)
{
	find_runs(overlay, window, rects, count);
	GLuint program = r3d_programs_use(programs, R3D_SHADER_OVERLAY, 0);
	if (program == 0 || arrlen(overlay->runs) == 0) return 0;
	const char *const names[] = {"colours", "palette", "indices"};
	const GLuint textures[] = {screen.colours, screen.palette, screen.indices};
	for (int unit = 0; unit < 3; unit++) {
		glActiveTexture(GL_TEXTURE0 + unit);
		glBindTexture(unit == 1 ? GL_TEXTURE_1D : GL_TEXTURE_2D, textures[unit]);
		glUniform1i(glGetUniformLocation(program, names[unit]), unit);
	}
	glUniform1i(glGetUniformLocation(program, "has_indices"), screen.indices != 0);
	glUniform2f(glGetUniformLocation(program, "screen_size"), (float)window.width, (float)window.height);
	glViewport(0, 0, window.width, window.height);
	glDisable(GL_DEPTH_TEST);
	glDisable(GL_CULL_FACE);
	glEnable(GL_BLEND);
	glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
	glBindVertexArray(overlay->layout);
	glBindBuffer(GL_ARRAY_BUFFER, overlay->rects);
	glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(R3dRect) * arrlen(overlay->runs), overlay->runs, GL_STREAM_DRAW);
	glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)arrlen(overlay->runs));
	return (int)arrlen(overlay->runs);
}
