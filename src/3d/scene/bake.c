#include "3d/scene/bake.h"

#include <math.h>
#include <string.h>

#include <cglm/util.h>
#include <stb/stb_ds.h>
#include <xxhash.h>

#include "3d/units.h"

enum {
	TEXELS = R3D_BAKE_SIDE * R3D_BAKE_SIDE,
	UNITS_A_TEXEL = R3D_TILE_UNITS / R3D_BAKE_SIDE,
	TILE_PIXELS = 1024, /**< Of art in a flat tile. */
};

/** Distant land is mostly seen from low down, where things hide more ground than their sprites do; woods hide all. */
static const float COVER_SHARE = 0.9F, TREE_COVER_SHARE = 2;

struct R3dThumbnail {
	uint64_t key;
	R3dColour texels[TEXELS];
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
	for (ptrdiff_t i = 0; i < TEXELS; i++) {
		texels[i] = mean_of(&units[(i / R3D_BAKE_SIDE * R3D_TILE_UNITS + i % R3D_BAKE_SIDE) * UNITS_A_TEXEL],
		                    UNITS_A_TEXEL, R3D_TILE_UNITS);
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

/** Cover a share of the tile, as a patch around a place in game units, with edges that count in part. */
static void stamp(R3dColour *texels, R3dColour colour, float x, float y, float width, float depth)
{
	float left = glm_clamp(x / UNITS_A_TEXEL - width / 2, 0, R3D_BAKE_SIDE - width);
	float top = glm_clamp(y / UNITS_A_TEXEL - depth / 2, 0, R3D_BAKE_SIDE - depth);
	for (int row = (int)top; (float)row < top + depth && row < R3D_BAKE_SIDE; row++) {
		float share_y = glm_min((float)row + 1, top + depth) - glm_max((float)row, top);
		for (int column = (int)left; (float)column < left + width && column < R3D_BAKE_SIDE; column++) {
			int weight =
			    (int)(256 * share_y * (glm_min((float)column + 1, left + width) - glm_max((float)column, left)));
			R3dColour *texel = &texels[row * R3D_BAKE_SIDE + column];
			*texel = (R3dColour){texel->b + (colour.b - texel->b) * weight / 256,
			                     texel->g + (colour.g - texel->g) * weight / 256,
			                     texel->r + (colour.r - texel->r) * weight / 256, 255};
		}
	}
}

static void stamp_object(R3dCells *cells, const R3dCapture *capture, const R3dDraw *draw, R3dColour *texels)
{
	R3dTileKind kind = (R3dTileKind)capture->facts.kind;
	bool slight = kind == R3D_TILE_RAIL || kind == R3D_TILE_ROAD || kind == R3D_TILE_FIELD || kind == R3D_TILE_PORTAL;
	if (draw->part != R3D_PART_SPAN && (draw->part != R3D_PART_OBJECT || slight)) return;
	R3dCell cell = r3d_cells_get(cells, (R3dCellRequest){.stack = {&draw->layer, 1}});
	if (cell.translucent || cell.cover == 0) return;
	float area =
	    glm_min(cell.cover * (kind == R3D_TILE_TREES ? TREE_COVER_SHARE : COVER_SHARE) / TILE_PIXELS, 1) * TEXELS;
	if (draw->part == R3D_PART_SPAN || kind == R3D_TILE_RAMP) {
		bool along_x = (draw->part == R3D_PART_SPAN ? capture->facts.deck_axis : capture->facts.side % 2) == 0;
		float across = glm_min(area / R3D_BAKE_SIDE, R3D_BAKE_SIDE * 0.6F);
		stamp(texels, cell.mean, R3D_TILE_UNITS / 2.0F, R3D_TILE_UNITS / 2.0F, along_x ? R3D_BAKE_SIDE : across,
		      along_x ? across : R3D_BAKE_SIDE);
		return;
	}
	vec3s foot = kind == R3D_TILE_TREES ? (vec3s){{draw->x, draw->y, 0}} : r3d_draw_foot(draw);
	stamp(texels, cell.mean, foot.x, foot.y, sqrtf(area), sqrtf(area));
}

void r3d_bake_tile(R3dStore *store, R3dThumbnail **thumbnails, int x, int y, int side, R3dColour *texels)
{
	R3dCapture capture = store->host.capture(x, y);
	R3dColour fine[TEXELS];
	memcpy(fine, thumbnail_of(store->workshop.cells, thumbnails, &capture), sizeof fine);
	for (int i = 0; i < capture.count; i++) stamp_object(store->workshop.cells, &capture, &capture.draws[i], fine);
	if (side == R3D_BAKE_SIDE) {
		memcpy(texels, fine, sizeof fine);
		return;
	}
	int step = R3D_BAKE_SIDE / side;
	for (ptrdiff_t i = 0; i < (ptrdiff_t)side * side; i++) {
		texels[i] = mean_of(&fine[(i / side * R3D_BAKE_SIDE + i % side) * step], step, R3D_BAKE_SIDE);
	}
}
