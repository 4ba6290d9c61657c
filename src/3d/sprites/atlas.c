#include "3d/sprites/atlas.h"

#include <stdlib.h>
#include <string.h>

#include <cglm/util.h>
#include <stb/stb_ds.h>

enum { GROWTH_ROWS = 1024 };

static size_t level_bytes(int level, int height)
{
	return sizeof(R3dColour) * (R3D_ATLAS_STRIDE >> level) * (height >> level);
}

static void grow(R3dAtlas *atlas, int rows)
{
	int height = GLM_MIN((rows + GROWTH_ROWS - 1) / GROWTH_ROWS * GROWTH_ROWS, atlas->height_limit);
	atlas->height = GLM_MAX(atlas->height, height);
}

R3dAtlas *r3d_atlas_create(int height_limit)
{
	R3dAtlas *atlas = calloc(1, sizeof *atlas);
	if (atlas == NULL) return NULL;
	atlas->height_limit = height_limit / R3D_ATLAS_GRID * R3D_ATLAS_GRID;
	atlas->space = r3d_space_create(height_limit / R3D_ATLAS_GRID);
	bool allocated = atlas->space != NULL;
	/* Rows take no real memory until they are written, and clearing them later would hold up a frame. */
	for (int level = 0; allocated && level < R3D_ATLAS_LEVELS; level++) {
		atlas->levels[level] = calloc(1, level_bytes(level, atlas->height_limit));
		allocated = atlas->levels[level] != NULL;
	}
	if (!allocated) {
		r3d_atlas_destroy(atlas);
		return NULL;
	}
	grow(atlas, 1);
	return atlas;
}

void r3d_atlas_destroy(R3dAtlas *atlas)
{
	if (atlas == NULL) return;
	for (int level = 0; level < R3D_ATLAS_LEVELS; level++) free(atlas->levels[level]);
	arrfree(atlas->changes);
	free(atlas->space);
	free(atlas);
}

static int squares(int texels)
{
	return (texels + R3D_ATLAS_GRID - 1) / R3D_ATLAS_GRID;
}

bool r3d_atlas_reserve(R3dAtlas *atlas, int width, int height, R3dRect *rect)
{
	R3dRect taken = {.width = squares(width), .height = squares(height)};
	if (!r3d_space_take(atlas->space, &taken)) return false;
	*rect = (R3dRect){taken.x * R3D_ATLAS_GRID, taken.y * R3D_ATLAS_GRID, taken.width * R3D_ATLAS_GRID,
	                  taken.height * R3D_ATLAS_GRID};
	atlas->reserved_texels += (int64_t)rect->width * rect->height;
	grow(atlas, rect->y + rect->height);
	return true;
}

void r3d_atlas_release(R3dAtlas *atlas, R3dRect rect)
{
	for (int y = rect.y; y < rect.y + rect.height; y++)
		memset(r3d_atlas_texel(atlas, 0, rect.x, y), 0, sizeof(R3dColour) * rect.width);
	r3d_space_give_back(atlas->space,
	                    (R3dRect){squares(rect.x), squares(rect.y), squares(rect.width), squares(rect.height)});
	atlas->reserved_texels -= (int64_t)rect.width * rect.height;
}

/** Transparent texels carry their neighbours' colour, so a plain mean is right at outlines too. */
static R3dColour mean_of(const R3dColour *upper, const R3dColour *lower)
{
	return (R3dColour){(upper[0].b + upper[1].b + lower[0].b + lower[1].b + 2) / 4,
	                   (upper[0].g + upper[1].g + lower[0].g + lower[1].g + 2) / 4,
	                   (upper[0].r + upper[1].r + lower[0].r + lower[1].r + 2) / 4,
	                   (upper[0].a + upper[1].a + lower[0].a + lower[1].a + 2) / 4};
}

void r3d_atlas_commit(R3dAtlas *atlas, R3dRect rect)
{
	int left = rect.x / R3D_ATLAS_GRID * R3D_ATLAS_GRID;
	int top = rect.y / R3D_ATLAS_GRID * R3D_ATLAS_GRID;
	rect = (R3dRect){left, top, squares(rect.x + rect.width) * R3D_ATLAS_GRID - left,
	                 squares(rect.y + rect.height) * R3D_ATLAS_GRID - top};
	for (int level = 1; level < R3D_ATLAS_LEVELS; level++) {
		int width = rect.width >> level;
		for (int y = top >> level; y < (top + rect.height) >> level; y++) {
			R3dColour *restrict row = r3d_atlas_texel(atlas, level, left >> level, y);
			const R3dColour *upper = r3d_atlas_texel(atlas, level - 1, left >> (level - 1), 2 * y);
			const R3dColour *lower = upper + (R3D_ATLAS_STRIDE >> (level - 1));
			for (ptrdiff_t x = 0; x < width; x++) row[x] = mean_of(upper + 2 * x, lower + 2 * x);
		}
	}
	arrput(atlas->changes, rect);
}

size_t r3d_atlas_bytes(const R3dAtlas *atlas)
{
	size_t bytes = 0;
	for (int level = 0; level < R3D_ATLAS_LEVELS; level++) bytes += level_bytes(level, atlas->height);
	return bytes;
}
