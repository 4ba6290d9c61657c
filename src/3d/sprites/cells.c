#include "3d/sprites/cells.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <cglm/util.h>
#include <stb/stb_ds.h>
#include <xxhash.h>

enum {
	MARGIN = 2,      /**< Pixels of bleed around a picture, for rounding and for filtering. */
	MAX_SIDE = 2048, /**< Texels. A larger picture gets a coarser zoom, and at the coarsest is cut to this. */
	NEARLY_OPAQUE = 224,
};

typedef struct R3dKnownCell {
	uint64_t key;
	R3dCell value;
} R3dKnownCell;

typedef struct AnimatedTexel {
	uint32_t at; /**< Into level 0 of the atlas. */
	R3dShimmer shimmer;
} AnimatedTexel;

typedef struct R3dAnimatedCell {
	AnimatedTexel *texels;
	R3dRect rect;
	uint32_t entries; /**< Bit n for palette entry R3D_FIRST_ANIMATED + n. */
	bool stale;
} R3dAnimatedCell;

R3dCells *r3d_cells_create(R3dArt *art, const R3dColour palette[R3D_PALETTE_SIZE], int atlas_height_limit)
{
	R3dCells *cells = calloc(1, sizeof *cells);
	if (cells == NULL) return NULL;
	cells->art = art;
	memcpy(cells->palette, palette, sizeof cells->palette);
	cells->atlas = r3d_atlas_create(atlas_height_limit);
	if (cells->atlas != NULL) return cells;
	free(cells);
	return NULL;
}

void r3d_cells_destroy(R3dCells *cells)
{
	if (cells == NULL) return;
	for (ptrdiff_t i = 0; i < arrlen(cells->animated); i++) arrfree(cells->animated[i].texels);
	arrfree(cells->animated);
	hmfree(cells->known);
	r3d_atlas_destroy(cells->atlas);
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

static void store(R3dCells *cells, const R3dCanvas *canvas, R3dRect rect)
{
	const R3dImage *image = &canvas->image;
	R3dAnimatedCell animated = {0};
	for (int y = 0; y < image->height; y++) {
		R3dColour *row = r3d_atlas_texel(cells->atlas, 0, rect.x, rect.y + y);
		memcpy(row, image->pixels + (ptrdiff_t)y * image->width, sizeof *row * image->width);
		for (int x = 0; x < image->width; x++) {
			R3dShimmer shimmer = canvas->shimmer[y * image->width + x];
			if (shimmer.index == 0) continue;
			arrput(animated.texels, ((AnimatedTexel){row + x - cells->atlas->levels[0], shimmer}));
			animated.entries |= 1U << (shimmer.index - R3D_FIRST_ANIMATED);
			animated.rect = r3d_rect_join(animated.rect, (R3dRect){rect.x + x, rect.y + y, 1, 1});
		}
	}
	if (animated.texels != NULL) arrput(cells->animated, animated);
	r3d_atlas_commit(cells->atlas, rect);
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

static R3dCell build(R3dCells *cells, R3dCellRequest request)
{
	R3dRect area = r3d_stack_bounds(cells->art, request.stack);
	if (area.width == 0) return (R3dCell){0};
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
	R3dRect rect;
	bool allocated = r3d_canvas_init(&canvas, area, zoom);
	if (allocated && !paint(cells, request, &canvas, &cell)) {
		cell = (R3dCell){0};
	} else if (allocated && r3d_atlas_reserve(cells->atlas, canvas.image.width, canvas.image.height, &rect)) {
		store(cells, &canvas, rect);
		cell.origin_x = (float)(rect.x - canvas.image.left);
		cell.origin_y += (float)(rect.y - canvas.image.top);
	} else {
		cell = (R3dCell){0};
		cells->full = true;
	}
	r3d_canvas_free(&canvas);
	return cell;
}

static R3dCell get_at_zoom(R3dCells *cells, R3dCellRequest request)
{
	const R3dRect *reach = &request.reach;
	int options[] = {reach->x,     reach->y,       reach->width,  reach->height,
	                 request.zoom, request.filled, request.grain, request.doubtful};
	uint64_t key = XXH3_64bits_withSeed(request.stack.layers, sizeof(R3dLayer) * request.stack.count,
	                                    XXH3_64bits(options, sizeof options));
	ptrdiff_t known = hmgeti(cells->known, key);
	if (known >= 0) return cells->known[known].value;
	R3dCell cell = build(cells, request);
	hmput(cells->known, key, cell);
	return cell;
}

R3dCell r3d_cells_get(R3dCells *cells, R3dCellRequest request)
{
	/* Most art has only the normal zoom, and must not get a second cell for being seen from close by. */
	int wanted = request.zoom;
	request.zoom = 0;
	R3dCell cell = get_at_zoom(cells, request);
	if (wanted == 0 || !cell.finer_exists || request.grain != R3D_GRAIN_NONE) return cell;
	request.zoom = wanted;
	return get_at_zoom(cells, request);
}

R3dCell r3d_cells_swatch(R3dCells *cells, R3dColour colour)
{
	uint64_t key = XXH3_64bits(&colour, sizeof colour);
	ptrdiff_t known = hmgeti(cells->known, key);
	if (known >= 0) return cells->known[known].value;
	R3dRect rect;
	if (!r3d_atlas_reserve(cells->atlas, R3D_ATLAS_GRID, R3D_ATLAS_GRID, &rect)) {
		cells->full = true;
		return (R3dCell){0};
	}
	for (int y = 0; y < rect.height; y++) {
		for (int x = 0; x < rect.width; x++) *r3d_atlas_texel(cells->atlas, 0, rect.x + x, rect.y + y) = colour;
	}
	r3d_atlas_commit(cells->atlas, rect);
	R3dCell cell = {.origin_x = (float)rect.x + R3D_ATLAS_GRID / 2.0F,
	                .origin_y = (float)rect.y + R3D_ATLAS_GRID / 2.0F,
	                .bounds = {0, 0, 1, 1},
	                .mean = colour,
	                .translucent = colour.a < NEARLY_OPAQUE};
	hmput(cells->known, key, cell);
	return cell;
}

static void refresh(R3dCells *cells, R3dAnimatedCell *cell)
{
	for (ptrdiff_t i = 0; i < arrlen(cell->texels); i++) {
		const AnimatedTexel *animated = &cell->texels[i];
		R3dColour *texel = cells->atlas->levels[0] + animated->at;
		R3dColour colour = r3d_colour_brighten(cells->palette[animated->shimmer.index], animated->shimmer.brightness);
		colour.a = texel->a;
		*texel = colour;
	}
	r3d_atlas_commit(cells->atlas, cell->rect);
	cell->stale = false;
}

void r3d_cells_animate(R3dCells *cells, const R3dColour palette[R3D_PALETTE_SIZE], int enough_texels)
{
	uint32_t changed = 0;
	for (int i = 0; i < R3D_ANIMATED_COUNT; i++) {
		const int entry = R3D_FIRST_ANIMATED + i;
		if (memcmp(&palette[entry], &cells->palette[entry], sizeof *palette) != 0) changed |= 1U << i;
	}
	memcpy(cells->palette, palette, sizeof cells->palette);

	int count = (int)arrlen(cells->animated);
	for (int i = 0; i < count; i++) cells->animated[i].stale |= (cells->animated[i].entries & changed) != 0;
	for (int i = 0, texels = 0; i < count && texels < enough_texels; i++) {
		cells->next_animated = (cells->next_animated + 1) % count;
		R3dAnimatedCell *cell = &cells->animated[cells->next_animated];
		if (!cell->stale) continue;
		refresh(cells, cell);
		texels += cell->rect.width * cell->rect.height;
	}
}

R3dColour r3d_cell_sample(const R3dCells *cells, const R3dCell *cell, float u, float v)
{
	if (cell->bounds.width == 0 || !r3d_rect_holds(cell->area, (int)floorf(u), (int)floorf(v))) return (R3dColour){0};
	return *r3d_atlas_texel(cells->atlas, 0, (int)(cell->origin_x + u * cell->scale),
	                        (int)(cell->origin_y + v * cell->scale));
}
