#include "3d/gl/mirror.h"

#include <cglm/util.h>
#include <stb/stb_ds.h>

enum {
	INDEXED_QUADS = 16384 /**< What 16-bit indices reach. A longer range is drawn in parts. */
};

static void init_buffer(R3dQuadBuffer *buffer, GLuint indices)
{
	glGenVertexArrays(1, &buffer->layout);
	glGenBuffers(1, &buffer->vertices);
	glBindVertexArray(buffer->layout);
	glBindBuffer(GL_ARRAY_BUFFER, buffer->vertices);
	glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
	/* NOLINTBEGIN(performance-no-int-to-ptr): GL takes offsets as pointers. */
	glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(R3dVertex), (void *)offsetof(R3dVertex, position));
	glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(R3dVertex), (void *)offsetof(R3dVertex, u));
	glVertexAttribPointer(2, 4, GL_SHORT, GL_FALSE, sizeof(R3dVertex), (void *)offsetof(R3dVertex, right));
	/* NOLINTEND(performance-no-int-to-ptr) */
	for (GLuint attribute = 0; attribute < 3; attribute++) glEnableVertexAttribArray(attribute);
}

void r3d_mirror_init(R3dMirror *mirror)
{
	*mirror = (R3dMirror){0};
	glGenTextures(1, &mirror->atlas);
	glGenBuffers(1, &mirror->indices);
	glGenVertexArrays(1, &mirror->bare_layout);
	init_buffer(&mirror->standing, mirror->indices);
	init_buffer(&mirror->moving, mirror->indices);
	GLushort *indices = NULL;
	for (int i = 0; i < INDEXED_QUADS * 6; i++) arrput(indices, i / 6 * 4 + ((const int[]){0, 1, 2, 0, 2, 3})[i % 6]);
	glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof *indices * arrlen(indices), indices, GL_STATIC_DRAW);
	arrfree(indices);
}

void r3d_mirror_free(R3dMirror *mirror)
{
	glDeleteVertexArrays(3, (const GLuint[]){mirror->bare_layout, mirror->standing.layout, mirror->moving.layout});
	glDeleteBuffers(3, (const GLuint[]){mirror->standing.vertices, mirror->moving.vertices, mirror->indices});
	glDeleteTextures(1, &mirror->atlas);
	arrfree(mirror->counts);
	arrfree(mirror->bases);
	arrfree(mirror->offsets);
}

static void update_atlas(R3dMirror *mirror, const R3dAtlas *atlas, bool whole)
{
	glActiveTexture(GL_TEXTURE0 + R3D_UNIT_ATLAS);
	glBindTexture(GL_TEXTURE_2D, mirror->atlas);
	glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
	if (whole) glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, R3D_ATLAS_LEVELS - 1);
	for (int level = 0; level < R3D_ATLAS_LEVELS; level++) {
		glPixelStorei(GL_UNPACK_ROW_LENGTH, R3D_ATLAS_STRIDE >> level);
		if (whole) {
			glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, R3D_ATLAS_WIDTH >> level, atlas->height >> level, 0, GL_BGRA,
			             GL_UNSIGNED_BYTE, atlas->levels[level]);
		}
		for (ptrdiff_t i = 0; !whole && i < arrlen(atlas->changes); i++) {
			R3dRect rect = atlas->changes[i];
			glTexSubImage2D(GL_TEXTURE_2D, level, rect.x >> level, rect.y >> level, rect.width >> level,
			                rect.height >> level, GL_BGRA, GL_UNSIGNED_BYTE,
			                r3d_atlas_texel(atlas, level, rect.x >> level, rect.y >> level));
		}
	}
	glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
	mirror->atlas_height = atlas->height;
}

static void upload(R3dRange range, const R3dQuad *quads)
{
	if (range.count == 0) return;
	glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)sizeof *quads * range.first, (GLsizeiptr)sizeof *quads * range.count,
	                quads);
}

void r3d_mirror_update(R3dMirror *mirror, const R3dScene *scene)
{
	bool replaced = mirror->generation != scene->generation;
	mirror->generation = scene->generation;
	const R3dAtlas *atlas = scene->store.workshop.cells->cache.atlas;
	update_atlas(mirror, atlas, replaced || mirror->atlas_height != atlas->height);

	const R3dPool *pool = &scene->store.pool;
	glBindBuffer(GL_ARRAY_BUFFER, mirror->standing.vertices);
	if (replaced || mirror->standing.capacity != pool->capacity) {
		mirror->standing.capacity = pool->capacity;
		glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(R3dQuad) * pool->capacity, NULL, GL_DYNAMIC_DRAW);
		upload((R3dRange){0, pool->end}, pool->quads);
		return;
	}
	for (ptrdiff_t i = 0; i < arrlen(pool->changes); i++)
		upload(pool->changes[i], pool->quads + pool->changes[i].first);
}

void r3d_mirror_set_moving(R3dMirror *mirror, const R3dMesh *mesh)
{
	uint32_t total = 0;
	for (int pass = 0; pass < R3D_PASS_COUNT; pass++) {
		mirror->moving_passes[pass] = (R3dRange){total, arrlen(mesh->passes[pass])};
		total += mirror->moving_passes[pass].count;
	}
	/* New storage each time, of a size that the driver has seen before, so that no upload waits for a draw. */
	mirror->moving.capacity = GLM_MAX(mirror->moving.capacity, total);
	glBindBuffer(GL_ARRAY_BUFFER, mirror->moving.vertices);
	glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(R3dQuad) * mirror->moving.capacity, NULL, GL_STREAM_DRAW);
	for (int pass = 0; pass < R3D_PASS_COUNT; pass++) upload(mirror->moving_passes[pass], mesh->passes[pass]);
}

uint32_t r3d_mirror_draw(R3dMirror *mirror, const R3dQuadBuffer *buffer, const R3dRange *ranges, size_t count)
{
	uint32_t quads = 0;
	arrsetlen(mirror->counts, 0);
	arrsetlen(mirror->bases, 0);
	for (size_t i = 0; i < count; i++) {
		for (uint32_t done = 0; done < ranges[i].count; done += INDEXED_QUADS) {
			arrput(mirror->counts, (GLsizei)GLM_MIN(ranges[i].count - done, (uint32_t)INDEXED_QUADS) * 6);
			arrput(mirror->bases, (GLint)(ranges[i].first + done) * 4);
		}
		quads += ranges[i].count;
	}
	if (quads == 0) return 0;
	while (arrlen(mirror->offsets) < arrlen(mirror->counts)) arrput(mirror->offsets, NULL);
	glBindVertexArray(buffer->layout);
	glMultiDrawElementsBaseVertex(GL_TRIANGLES, mirror->counts, GL_UNSIGNED_SHORT, mirror->offsets,
	                              (GLsizei)arrlen(mirror->counts), mirror->bases);
	return quads;
}
