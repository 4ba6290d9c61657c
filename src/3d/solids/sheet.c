#include "3d/solids/sheet.h"

#include <limits.h>
#include <stdlib.h>

#include <stb/stb_ds.h>

#include "3d/solids/raster.h"
#include "3d/solids/outline.h"

enum {
	CLASSIC_VEHICLE_VIEW = 5, /* Nose to the south-west, which is +x. */
	BLEED_PIXELS = 3,         /* Further from any opaque pixel than this, a face is over a doorway. */
};

static const struct {
	float yaw_deg, pitch_deg;
} ANGLES[R3D_SHEET_CELLS - 1] = {{45, 30}, {90, 30}, {135, 30}, {225, 30}, {340, 10}, {290, 60}};

static const R3dColour DOORWAY = {32, 32, 32, UINT8_MAX};

static void put(R3dImage *sheet, const R3dSheetRow *row, int cell, int x, int y, R3dColour colour)
{
	x += row->left + cell * row->cell_pixels;
	y += row->top;
	colour.a = UINT8_MAX;
	if (x >= 0 && y >= 0 && x < sheet->width && y < sheet->height) sheet->pixels[y * sheet->width + x] = colour;
}

static R3dColour nearest_opaque(const R3dImage *picture, vec2s uv)
{
	const int column = (int)floorf(uv.x) - picture->left;
	const int line = (int)floorf(uv.y) - picture->top;
	if (r3d_image_is_opaque(picture, column, line)) return picture->pixels[line * picture->width + column];
	R3dColour colour = DOORWAY;
	int least = INT_MAX;
	for (int dy = -BLEED_PIXELS; dy <= BLEED_PIXELS; dy++) {
		for (int dx = -BLEED_PIXELS; dx <= BLEED_PIXELS; dx++) {
			if (dx * dx + dy * dy >= least || !r3d_image_is_opaque(picture, column + dx, line + dy)) continue;
			least = dx * dx + dy * dy;
			colour = picture->pixels[(line + dy) * picture->width + column + dx];
		}
	}
	return colour;
}

static void draw_picture(R3dImage *sheet, const R3dSheetRow *row)
{
	const R3dImage *picture = &row->pictures[row->picture_count == R3D_VIEWS ? CLASSIC_VEHICLE_VIEW : 0];
	const R3dPixelBox box = r3d_outline_box(picture);
	for (int y = 0; y < row->cell_pixels; y++) {
		for (int x = 0; x < row->cell_pixels; x++) {
			const int column = x + (box.x0 + box.x1 - row->cell_pixels) / 2;
			const int line = y + (box.y0 + box.y1 - row->cell_pixels) / 2;
			if (!r3d_image_is_opaque(picture, column, line)) continue;
			put(sheet, row, 0, x, y, picture->pixels[line * picture->width + column]);
		}
	}
}

static bool draw_view(R3dImage *sheet, const R3dSheetRow *row, int cell)
{
	const R3dLens lens = r3d_lens_orbit(ANGLES[cell - 1].yaw_deg, ANGLES[cell - 1].pitch_deg);
	const R3dExtent extent = r3d_lens_extent(&lens, row->shape);
	const int size = row->cell_pixels;
	const R3dImage frame = {(int)floorf((extent.low.x + extent.high.x - (float)size) / 2),
	                        (int)floorf((extent.low.y + extent.high.y - (float)size) / 2), size, size, NULL};
	const R3dRaster raster = r3d_raster_draw(&frame, row->shape, row->pictures, &lens);
	if (raster.pixels == NULL) return false;
	for (int i = 0; i < size * size; i++) {
		const R3dRasterPixel pixel = raster.pixels[i];
		if (pixel.quad < 0) continue;
		const R3dImage *picture = &row->pictures[row->shape->quads[pixel.quad].view];
		put(sheet, row, cell, i % size, i / size, nearest_opaque(picture, pixel.uv));
	}
	free(raster.pixels);
	return true;
}

bool r3d_sheet_draw_row(R3dImage *sheet, const R3dSheetRow *row)
{
	if (row->cell_pixels <= 0) return true;
	draw_picture(sheet, row);
	for (int cell = 1; cell < R3D_SHEET_CELLS && arrlen(row->shape->quads) > 0; cell++) {
		if (!draw_view(sheet, row, cell)) return false;
	}
	return true;
}
