#include "3d/scene/bake.h"

#include <math.h>
#include <string.h>

#include <cglm/util.h>
#include <stb/stb_ds.h>
#include <xxhash.h>

#include "3d/units.h"

enum {
	TEXELS = R3D_BAKE_SIDE * R3D_BAKE_SIDE,
	TILE_PIXELS = 1024, /**< Of art in a flat tile. */
};

/** Distant land is mostly seen from low down, where things hide more ground than their sprites do; woods hide all. */
static const float COVER_SHARE = 0.9F, TREE_COVER_SHARE = 2;

struct R3dThumbnail {
	uint64_t key;
	R3dColour texels[TEXELS * 4 / 3]; /**< At each size, from the smallest. */
};

void r3d_bake_free(R3dThumbnail **thumbnails)
{
	hmfree(*thumbnails);
}

static R3dColour mean_of(const R3dColour *texels, int side, int stride)
{
	int sums[4] = {0};
	for (int i = 0; i < side * side; i++) {
		R3dColour texel = texels[i / side * stride + i % side];
		sums[0] += texel.b;
		sums[1] += texel.g;
		sums[2] += texel.r;
		sums[3] += texel.a;
	}
	int count = side * side;
	return (R3dColour){sums[0] / count, sums[1] / count, sums[2] / count, sums[3] / count};
}

static void photograph(const R3dCells *cells, const R3dCell *cell, R3dSurface surface, R3dColour *texels)
{
	R3dColour units[R3D_TILE_UNITS * R3D_TILE_UNITS];
	for (int i = 0; i < R3D_TILE_UNITS * R3D_TILE_UNITS; i++) {
		int row = i / R3D_TILE_UNITS;
		float x = (float)(i % R3D_TILE_UNITS) + 0.5F;
		float y = (float)row + 0.5F;
		float z = (float)r3d_surface_level(surface, x / R3D_TILE_UNITS, y / R3D_TILE_UNITS) * R3D_LEVEL_UNITS;
		R3dColour colour = r3d_cell_sample(cells, cell, r3d_classic_u(x, y), r3d_classic_v(x, y, z));
		units[i] = colour.a >= R3D_OPAQUE ? colour : cell->mean;
	}
	for (int side = 1; side <= R3D_BAKE_SIDE; side *= 2) {
		int step = R3D_TILE_UNITS / side;
		for (int i = 0; i < side * side; i++)
			*texels++ = mean_of(&units[(i / side * R3D_TILE_UNITS + i % side) * step], step, R3D_TILE_UNITS);
	}
}

static const R3dColour *thumbnail_of(R3dCells *cells, R3dThumbnail **thumbnails, const R3dCapture *capture)
{
	R3dPile pile;
	r3d_pile_start(&pile, 0, 0, capture->facts.level * R3D_LEVEL_UNITS);
	r3d_pile_gather(&pile, capture, R3D_PART_GROUND, 0);
	r3d_pile_gather(&pile, capture, R3D_PART_GROUND, 1);
	uint64_t key = XXH3_64bits_withSeed(pile.layers, sizeof(R3dLayer) * pile.count, capture->facts.slope);
	const R3dThumbnail *known = hmgetp_null(*thumbnails, key);
	if (known != NULL) return known->texels;
	R3dThumbnail made = {.key = key};
	R3dCell cell = r3d_cells_get(cells, (R3dCellRequest){.stack = r3d_pile_stack(&pile)});
	photograph(cells, &cell, (R3dSurface){0, capture->facts.slope}, made.texels);
	hmputs(*thumbnails, made);
	return hmgetp(*thumbnails, key)->texels;
}

/** A rectangle of one colour over the ground, in shares of the tile's side. */
typedef struct Patch {
	R3dColour colour;
	float x, y; /**< Of its middle. */
	float width, depth;
} Patch;

/** It is moved to lie within the tile. Texels that it covers in part take its colour in part. */
static void stamp(R3dColour *texels, int side, Patch patch)
{
	float width = patch.width * (float)side;
	float depth = patch.depth * (float)side;
	float left = glm_clamp(patch.x * (float)side - width / 2, 0, (float)side - width);
	float top = glm_clamp(patch.y * (float)side - depth / 2, 0, (float)side - depth);
	for (int row = (int)top; (float)row < top + depth && row < side; row++) {
		float share_y = glm_min((float)row + 1, top + depth) - glm_max((float)row, top);
		for (int column = (int)left; (float)column < left + width && column < side; column++) {
			int weight =
			    (int)(256 * share_y * (glm_min((float)column + 1, left + width) - glm_max((float)column, left)));
			R3dColour *texel = &texels[row * side + column];
			*texel = (R3dColour){texel->b + (patch.colour.b - texel->b) * weight / 256,
			                     texel->g + (patch.colour.g - texel->g) * weight / 256,
			                     texel->r + (patch.colour.r - texel->r) * weight / 256, 255};
		}
	}
}

/** @return False for what does not show from far away. */
static bool patch_of(R3dCells *cells, const R3dCapture *capture, const R3dDraw *draw, Patch *patch)
{
	R3dTileKind kind = (R3dTileKind)capture->facts.kind;
	bool slight = kind == R3D_TILE_RAIL || kind == R3D_TILE_ROAD || kind == R3D_TILE_FIELD || kind == R3D_TILE_PORTAL;
	if (draw->part != R3D_PART_SPAN && (draw->part != R3D_PART_OBJECT || slight)) return false;
	R3dCell cell = r3d_cells_get(cells, (R3dCellRequest){.stack = {&draw->layer, 1}});
	if (cell.translucent || cell.cover == 0) return false;
	float area = glm_min(cell.cover * (kind == R3D_TILE_TREES ? TREE_COVER_SHARE : COVER_SHARE) / TILE_PIXELS, 1);
	if (draw->part == R3D_PART_SPAN || kind == R3D_TILE_RAMP) {
		bool along_x = (draw->part == R3D_PART_SPAN ? capture->facts.deck_axis : capture->facts.side % 2) == 0;
		float across = glm_min(area, 0.6F);
		*patch = (Patch){cell.mean, 0.5F, 0.5F, along_x ? 1 : across, along_x ? across : 1};
		return true;
	}
	vec3s foot = kind == R3D_TILE_TREES ? (vec3s){{draw->x, draw->y, 0}} : r3d_draw_foot(draw);
	*patch = (Patch){cell.mean, foot.x / R3D_TILE_UNITS, foot.y / R3D_TILE_UNITS, sqrtf(area), sqrtf(area)};
	return true;
}

void r3d_bake_tile(R3dStore *store, R3dThumbnail **thumbnails, int x, int y, int side, R3dColour *texels)
{
	R3dCells *cells = store->workshop.cells;
	R3dCapture capture = store->host.capture(x, y);
	memcpy(texels, thumbnail_of(cells, thumbnails, &capture) + side * side / 3, sizeof *texels * side * side);
	for (int i = 0; i < capture.count; i++) {
		Patch patch;
		if (patch_of(cells, &capture, &capture.draws[i], &patch)) stamp(texels, side, patch);
	}
}
