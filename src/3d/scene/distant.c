#include "3d/scene/distant.h"

#include <stdlib.h>
#include <string.h>

#include <cglm/util.h>
#include <stb/stb_ds.h>

#include "3d/units.h"

enum {
	QUARTER_QUADS = 8,  /**< Along a side. */
	ROUGH_TEXELS = 8,   /**< Along the side of what one tile stands for in the rough picture. */
	TILES_A_STEP = 256, /**< That a call of r3d_distant_refine bakes. */
	EDGE_SAMPLES = 8,
};

static R3dVertex vertex_at(const R3dDistant *distant, const R3dTerrain *terrain, int x, int y)
{
	const R3dRect *map = &terrain->map.tiles;
	x = r3d_clamp_int(x, map->x, map->x + map->width);
	y = r3d_clamp_int(y, map->y, map->y + map->height);
	float scale = R3D_DISTANT_TEXELS / (float)distant->side;
	return (R3dVertex){.position = {{(float)x, (float)y, (float)(r3d_terrain_corner(terrain, x, y) * R3D_LEVEL_TILES)}},
	                   .u = (float)distant->picture.x + R3D_DISTANT_APRON + (float)(x - distant->x) * scale,
	                   .v = (float)distant->picture.y + R3D_DISTANT_APRON + (float)(y - distant->y) * scale};
}

/** Where a coarse edge passes above the true ground, finer land beside it leaves a crack. A skirt closes it. */
static void add_skirt(R3dQuad **quads, const R3dTerrain *terrain, R3dVertex from, R3dVertex to)
{
	const R3dRect *map = &terrain->map.tiles;
	vec3s a = from.position;
	vec3s b = to.position;
	bool at_edge = (a.x == b.x && ((int)a.x == map->x || (int)a.x == map->x + map->width)) ||
	               (a.y == b.y && ((int)a.y == map->y || (int)a.y == map->y + map->height));
	int length = abs((int)(b.x - a.x + b.y - a.y));
	float drop = at_edge ? glm_max(a.z, b.z) : 0;
	for (int i = GLM_MAX(length / EDGE_SAMPLES, 1); !at_edge && i < length; i += GLM_MAX(length / EDGE_SAMPLES, 1)) {
		float share = (float)i / (float)length;
		int level = r3d_terrain_corner(terrain, (int)lroundf(glm_lerp(a.x, b.x, share)),
		                               (int)lroundf(glm_lerp(a.y, b.y, share)));
		drop = glm_max(drop, glm_lerp(a.z, b.z, share) - (float)(level * R3D_LEVEL_TILES));
	}
	if (drop < R3D_HEIGHT_UNIT_TILES || length == 0) return;
	if (length > EDGE_SAMPLES) drop *= 2;
	R3dQuad skirt = {{from, to, to, from}};
	for (int i = 0; i < 2; i++) skirt.corners[i].position.z = glm_max(skirt.corners[i].position.z - drop, 0);
	arrput(*quads, skirt);
}

static void add_quarter(R3dQuad **quads, const R3dDistant *distant, const R3dTerrain *terrain, int quarter)
{
	int step = distant->side / 2 / QUARTER_QUADS;
	for (int i = 0; i < QUARTER_QUADS * QUARTER_QUADS; i++) {
		int column = i % QUARTER_QUADS;
		int row = i / QUARTER_QUADS;
		int x = distant->x + (quarter % 2 * QUARTER_QUADS + column) * step;
		int y = distant->y + (quarter / 2 * QUARTER_QUADS + row) * step;
		R3dRect covered = r3d_rect_meet((R3dRect){x, y, step, step}, terrain->map.tiles);
		if (covered.width == 0) continue;
		R3dQuad quad;
		for (int corner = 0; corner < 4; corner++) {
			quad.corners[corner] =
			    vertex_at(distant, terrain, x + step * r3d_corner_x(corner), y + step * r3d_corner_y(corner));
		}
		arrput(*quads, quad);
		const R3dRect *map = &terrain->map.tiles;
		const bool outer[4] = {column == QUARTER_QUADS - 1 || x + step >= map->x + map->width,
		                       row == QUARTER_QUADS - 1 || y + step >= map->y + map->height, column == 0, row == 0};
		for (int side = 0; side < 4; side++) {
			if (outer[side]) add_skirt(quads, terrain, quad.corners[side], quad.corners[(side + 1) % 4]);
		}
	}
}

static void build_ground(R3dDistant *distant, R3dStore *store)
{
	r3d_mesh_clear(&store->scratch);
	R3dQuad **quads = &store->scratch.passes[R3D_PASS_GROUND];
	for (int quarter = 0; quarter < 4; quarter++) {
		R3dRange *range = &distant->quarters[quarter];
		range->first = arrlen(*quads);
		add_quarter(quads, distant, store->workshop.terrain, quarter);
		range->count = arrlen(*quads) - range->first;
		distant->bounds[quarter] = r3d_box_empty();
		if (range->count > 0) r3d_box_add_quads(&distant->bounds[quarter], *quads + range->first, range->count);
	}
	uint32_t count = arrlen(*quads);
	if (count > distant->block.count) {
		r3d_pool_release(&store->pool, distant->block);
		distant->block = r3d_pool_take(&store->pool, count);
	}
	if (count > distant->block.count) {
		store->exhausted = true;
		memset(distant->quarters, 0, sizeof distant->quarters);
		return;
	}
	r3d_pool_write(&store->pool, (R3dRange){distant->block.first, count}, *quads, count);
	for (int quarter = 0; quarter < 4; quarter++) distant->quarters[quarter].first += distant->block.first;
}

/** The tile that stands for a square of them: one with a route if any crosses it, so that lines stay unbroken. */
static void choose_tile(const R3dStore *store, int tiles, bool routes, int *x, int *y)
{
	const R3dRect *map = &store->host.map.tiles;
	int middle_x = *x + tiles / 2;
	int middle_y = *y + tiles / 2;
	for (int i = 0; routes && tiles > 1 && i < 2 * tiles; i++) {
		int at_x = i < tiles ? *x + i : middle_x;
		int at_y = i < tiles ? middle_y : *y + i - tiles;
		if (!r3d_rect_holds(*map, at_x, at_y) || !store->host.is_route(at_x, at_y)) continue;
		middle_x = at_x;
		middle_y = at_y;
		break;
	}
	*x = r3d_clamp_int(middle_x, map->x, map->x + map->width - 1);
	*y = r3d_clamp_int(middle_y, map->y, map->y + map->height - 1);
}

static R3dColour *texel_of(const R3dDistant *distant, const R3dAtlas *atlas, int column, int row)
{
	return r3d_atlas_texel(atlas, 0, distant->picture.x + R3D_DISTANT_APRON + column,
	                       distant->picture.y + R3D_DISTANT_APRON + row);
}

/** Extend rows of the picture over the apron, and pass them on. */
static void commit_rows(const R3dDistant *distant, R3dAtlas *atlas, int first, int end)
{
	const int last = R3D_DISTANT_TEXELS - 1;
	if (first == 0) first -= R3D_DISTANT_APRON;
	if (end > last) end += R3D_DISTANT_APRON;
	for (int row = first; row < end; row++) {
		R3dColour *line = texel_of(distant, atlas, 0, row);
		memmove(line, texel_of(distant, atlas, 0, r3d_clamp_int(row, 0, last)), sizeof *line * R3D_DISTANT_TEXELS);
		for (int i = 1; i <= R3D_DISTANT_APRON; i++) {
			line[-i] = line[0];
			line[last + i] = line[last];
		}
	}
	r3d_atlas_commit(atlas, (R3dRect){distant->picture.x, distant->picture.y + R3D_DISTANT_APRON + first,
	                                  R3D_DISTANT_ROOM, end - first});
}

/** Bake rows of the picture, one tile for each square of `texels` a side. */
static void bake_rows(R3dDistant *distant, R3dStore *store, R3dThumbnail **thumbnails, int first, int count, int texels)
{
	R3dAtlas *atlas = store->workshop.cells->cache.atlas;
	int tiles = texels * distant->side / R3D_DISTANT_TEXELS;
	int detail = tiles == 1 ? texels : 1;
	bool changed = false;
	for (int row = first; row < first + count; row += texels) {
		for (int column = 0; column < R3D_DISTANT_TEXELS; column += texels) {
			int x = distant->x + column / texels * tiles;
			int y = distant->y + row / texels * tiles;
			choose_tile(store, tiles, texels == 1, &x, &y);
			R3dColour baked[R3D_BAKE_SIDE * R3D_BAKE_SIDE];
			r3d_bake_tile(store, thumbnails, x, y, detail, baked);
			for (int j = 0; j < texels; j++) {
				R3dColour *line = texel_of(distant, atlas, column, row + j);
				for (int i = 0; i < texels; i++) {
					const R3dColour *texel = &baked[detail == 1 ? 0 : j * texels + i];
					changed |= memcmp(&line[i], texel, sizeof *texel) != 0;
					line[i] = *texel;
				}
			}
		}
	}
	if (changed) commit_rows(distant, atlas, first, first + count);
}

R3dDistant *r3d_distant_create(R3dStore *store, R3dThumbnail **thumbnails, R3dRect tiles, R3dRect picture)
{
	R3dDistant *distant = calloc(1, sizeof *distant);
	if (distant == NULL) return NULL;
	*distant = (R3dDistant){.x = tiles.x, .y = tiles.y, .side = tiles.width, .picture = picture};
	distant->rough = distant->stale = distant->side * ROUGH_TEXELS > R3D_DISTANT_TEXELS;
	build_ground(distant, store);
	bake_rows(distant, store, thumbnails, 0, R3D_DISTANT_TEXELS, ROUGH_TEXELS);
	return distant;
}

void r3d_distant_destroy(R3dDistant *distant, R3dPool *pool)
{
	if (distant != NULL) r3d_pool_release(pool, distant->block);
	free(distant);
}

bool r3d_distant_is_behind(const R3dDistant *distant)
{
	return distant->stale || distant->next_row > 0;
}

void r3d_distant_refine(R3dDistant *distant, R3dStore *store, R3dThumbnail **thumbnails)
{
	if (distant->next_row == 0) {
		distant->stale = false;
		if (!distant->rough) build_ground(distant, store);
	}
	int texels = GLM_MAX(R3D_DISTANT_TEXELS / distant->side, 1);
	int rows = TILES_A_STEP / (R3D_DISTANT_TEXELS / texels) * texels;
	bake_rows(distant, store, thumbnails, distant->next_row, rows, texels);
	distant->next_row = (distant->next_row + rows) % R3D_DISTANT_TEXELS;
	if (distant->next_row == 0) distant->rough = false;
}
