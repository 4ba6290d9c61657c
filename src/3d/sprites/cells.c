#include "3d/sprites/cells.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <cglm/util.h>
#include <xxhash.h>

enum {
	MARGIN = 2,      /**< Pixels of bleed around a picture, for rounding and for filtering. */
	MAX_SIDE = 2048, /**< Texels. A larger picture gets a coarser zoom, and at the coarsest is cut to this. */
	NEARLY_OPAQUE = 224,
};

R3dCells *r3d_cells_create(R3dArt *art, const R3dColour palette[R3D_PALETTE_SIZE], int atlas_height_limit)
{
	R3dCells *cells = calloc(1, sizeof *cells);
	if (cells == NULL) return NULL;
	cells->art = art;
	memcpy(cells->palette, palette, sizeof cells->palette);
	cells->cache.atlas = r3d_atlas_create(atlas_height_limit);
	if (cells->cache.atlas != NULL) return cells;
	free(cells);
	return NULL;
}

void r3d_cells_destroy(R3dCells *cells)
{
	if (cells == NULL) return;
	r3d_cache_free(&cells->cache);
	free(cells);
}

static void measure(const R3dCanvas *canvas, R3dCell *cell)
{
	const R3dImage *image = &canvas->image;
	int64_t count = 0;
	int64_t faint = 0;
	int64_t rows = 0;
	int64_t sums[3] = {0};
	for (int y = 0; y < image->height; y++) {
		int first = image->width;
		int last = -1;
		for (int x = 0; x < image->width; x++) {
			R3dColour colour = image->pixels[y * image->width + x];
			if (colour.a == 0) continue;
			first = GLM_MIN(first, x);
			last = x;
			count++;
			faint += colour.a < NEARLY_OPAQUE;
			rows += y;
			sums[0] += colour.b;
			sums[1] += colour.g;
			sums[2] += colour.r;
		}
		if (last < 0) continue;
		R3dRect row = {cell->area.x + (first >> canvas->zoom), cell->area.y + (y >> canvas->zoom),
		               (last >> canvas->zoom) - (first >> canvas->zoom) + 1, 1};
		cell->bounds = r3d_rect_join(cell->bounds, row);
	}
	if (count == 0) return;
	cell->centre_v = (float)cell->area.y + ((float)rows / (float)count + 0.5F) / cell->scale;
	cell->cover = (float)count / (cell->scale * cell->scale);
	cell->mean = (R3dColour){sums[0] / count, sums[1] / count, sums[2] / count, 255};
	/* Soft outlines and painted shadows leave well under this share of a solid thing faint. */
	cell->translucent = faint * 10 > count * 7;
}

static void store(R3dCache *cache, uint64_t key, const R3dCanvas *canvas, R3dRect rect)
{
	const R3dImage *image = &canvas->image;
	for (int y = 0; y < image->height; y++) {
		memcpy(r3d_atlas_texel(cache->atlas, 0, rect.x, rect.y + y), image->pixels + (ptrdiff_t)y * image->width,
		       sizeof(R3dColour) * image->width);
	}
	r3d_animation_add(&cache->animation, key, canvas, rect);
	r3d_atlas_commit(cache->atlas, rect);
}

static void mark_water(R3dCanvas *canvas)
{
	for (int i = 0; i < canvas->image.width * canvas->image.height; i++) {
		R3dColour *pixel = &canvas->image.pixels[i];
		if (canvas->shimmer[i].index >= R3D_FIRST_WATER && pixel->a == 255) pixel->a = R3D_WATER_ALPHA;
	}
}

/** With its margin, and rounded up so that the canvas fills whole squares of the atlas. */
static int padded(int pixels, int zoom)
{
	int square = R3D_ATLAS_GRID >> zoom;
	return GLM_MIN((pixels + 2 * MARGIN + square - 1) / square * square, MAX_SIDE);
}

/** What is too tall keeps its foot. */
static R3dRect with_margin(R3dRect area, int zoom)
{
	int height = padded(area.height, zoom);
	return (R3dRect){area.x - MARGIN, area.y + area.height + MARGIN - height, padded(area.width, zoom), height};
}

/** @return False when the canvas cannot be straightened as asked. */
static bool paint(R3dCells *cells, R3dCellRequest request, R3dCanvas *canvas, R3dCell *cell)
{
	r3d_canvas_paint(canvas, cells->art, request.stack, cells->palette);
	measure(canvas, cell);
	mark_water(canvas);
	r3d_canvas_bleed(canvas, request.filled);
	cell->slope = r3d_grain_slope(request.grain);
	if (request.grain == R3D_GRAIN_NONE) return true;
	if (request.doubtful && !r3d_grain_prevails(&canvas->image, request.grain, request.reach)) return false;
	return r3d_grain_straighten(canvas, request.grain, with_margin(request.reach, 0), &cell->origin_y);
}

static R3dCachedCell *build(R3dCells *cells, uint64_t key, R3dCellRequest request)
{
	R3dRect area = r3d_stack_bounds(cells->art, request.stack);
	if (area.width == 0) return r3d_cache_add(&cells->cache, key, (R3dCell){0}, (R3dRect){0});
	if (request.grain == R3D_GRAIN_NONE) area = r3d_rect_join(area, request.reach);
	/* Ground has no outline to hide what a filter finds beyond it, which is half a texel of the smallest mipmap. */
	const int more = request.filled ? R3D_ATLAS_GRID / 2 - MARGIN : 0;
	area = (R3dRect){area.x - more, area.y - more, area.width + 2 * more, area.height + 2 * more};
	int finest = r3d_stack_finest_zoom(cells->art, request.stack);
	int zoom = GLM_MIN(finest, request.zoom);
	while (zoom > 0 && (GLM_MAX(area.width, area.height) + R3D_ATLAS_GRID) << zoom > MAX_SIDE) zoom--;
	area = with_margin(area, zoom);

	R3dCell cell = {.scale = (float)(1 << zoom), .area = area, .finer_exists = finest > request.zoom};
	R3dCanvas canvas;
	R3dRect rect = {0};
	bool allocated = r3d_canvas_init(&canvas, area, zoom);
	if (allocated && !paint(cells, request, &canvas, &cell)) {
		cell = (R3dCell){0};
	} else if (allocated && r3d_cache_reserve(&cells->cache, canvas.image.width, canvas.image.height, &rect)) {
		store(&cells->cache, key, &canvas, rect);
		cell.origin_x = (float)(rect.x - canvas.image.left);
		cell.origin_y += (float)(rect.y - canvas.image.top);
	} else {
		cell = (R3dCell){0};
		cells->cache.full = true;
	}
	r3d_canvas_free(&canvas);
	return r3d_cache_add(&cells->cache, key, cell, rect);
}

static R3dCachedCell *get_at_zoom(R3dCells *cells, R3dCellRequest request)
{
	const R3dRect *reach = &request.reach;
	int options[] = {reach->x,     reach->y,       reach->width,  reach->height,
	                 request.zoom, request.filled, request.grain, request.doubtful};
	uint64_t key = XXH3_64bits_withSeed(request.stack.layers, sizeof(R3dLayer) * request.stack.count,
	                                    XXH3_64bits(options, sizeof options));
	R3dCachedCell *known = r3d_cache_find(&cells->cache, key);
	return known != NULL ? known : build(cells, key, request);
}

static R3dCell hand_out(R3dCells *cells, R3dCachedCell *cached, R3dHold *hold)
{
	if (hold != NULL) r3d_cache_hold(&cells->cache, hold, cached);
	return cached->cell;
}

R3dCell r3d_cells_get(R3dCells *cells, R3dCellRequest request)
{
	/* Most art has only the normal zoom, and must not get a second cell for being seen from close by. */
	R3dCellRequest normal = request;
	normal.zoom = 0;
	R3dCachedCell *cached = get_at_zoom(cells, normal);
	if (request.zoom > 0 && cached->cell.finer_exists && request.grain == R3D_GRAIN_NONE)
		cached = get_at_zoom(cells, request);
	return hand_out(cells, cached, request.hold);
}

R3dCell r3d_cells_swatch(R3dCells *cells, R3dColour colour, R3dHold *hold)
{
	R3dCache *cache = &cells->cache;
	uint64_t key = XXH3_64bits(&colour, sizeof colour);
	R3dCachedCell *known = r3d_cache_find(cache, key);
	if (known != NULL) return hand_out(cells, known, hold);
	R3dRect rect;
	if (!r3d_cache_reserve(cache, R3D_ATLAS_GRID, R3D_ATLAS_GRID, &rect)) return (R3dCell){0};
	for (int y = 0; y < rect.height; y++) {
		for (int x = 0; x < rect.width; x++) *r3d_atlas_texel(cache->atlas, 0, rect.x + x, rect.y + y) = colour;
	}
	r3d_atlas_commit(cache->atlas, rect);
	R3dCell cell = {.origin_x = (float)rect.x + R3D_ATLAS_GRID / 2.0F,
	                .origin_y = (float)rect.y + R3D_ATLAS_GRID / 2.0F,
	                .bounds = {0, 0, 1, 1},
	                .mean = colour,
	                .translucent = colour.a < NEARLY_OPAQUE};
	return hand_out(cells, r3d_cache_add(cache, key, cell, rect), hold);
}

void r3d_cells_animate(R3dCells *cells, const R3dColour palette[R3D_PALETTE_SIZE], int enough_texels)
{
	r3d_animation_compare(&cells->cache.animation, cells->palette, palette);
	memcpy(cells->palette, palette, sizeof cells->palette);
	r3d_animation_refresh(&cells->cache.animation, cells->cache.atlas, palette, enough_texels);
}

R3dColour r3d_cell_sample(const R3dCells *cells, const R3dCell *cell, float u, float v)
{
	if (cell->bounds.width == 0 || !r3d_rect_holds(cell->area, (int)floorf(u), (int)floorf(v))) return (R3dColour){0};
	return *r3d_atlas_texel(cells->cache.atlas, 0, (int)(cell->origin_x + u * cell->scale),
	                        (int)(cell->origin_y + v * cell->scale));
}
