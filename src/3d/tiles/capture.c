#include "3d/tiles/capture.h"

#include <stb/stb_ds.h>
#include <xxhash.h>

#include "3d/units.h"

uint64_t r3d_capture_hash(const R3dCapture *capture)
{
	return XXH3_64bits_withSeed(capture->draws, sizeof(R3dDraw) * capture->count,
	                            XXH3_64bits(&capture->facts, sizeof capture->facts));
}

static bool is_object(const R3dDraw *draw)
{
	return draw->part == R3D_PART_OBJECT || draw->part == R3D_PART_CHILD;
}

static void gather_from_other(R3dDraw **gathered, const R3dCapture *other, int dx, int dy)
{
	for (int i = 0; i < other->count; i++) {
		R3dDraw draw = other->draws[i];
		if (draw.part == R3D_PART_GROUND) draw.part = R3D_PART_PLOT_GROUND;
		draw.x = (int16_t)(draw.x + dx * R3D_TILE_UNITS);
		draw.y = (int16_t)(draw.y + dy * R3D_TILE_UNITS);
		if (is_object(&draw) || draw.part == R3D_PART_PLOT_GROUND) arrput(*gathered, draw);
	}
}

R3dCapture r3d_capture_join_plot(R3dCapture capture, int x, int y, R3dCaptureTile capture_tile, R3dDraw **gathered)
{
	const R3dTileFacts facts = capture.facts;
	bool north = facts.plot_x == 0 && facts.plot_y == 0;
	arrsetlen(*gathered, 0);
	for (int i = 0; i < capture.count; i++) {
		if (north || !is_object(&capture.draws[i])) arrput(*gathered, capture.draws[i]);
	}
	for (int i = 1; north && i < facts.plot_width * facts.plot_height; i++) {
		R3dCapture other = capture_tile(x + i % facts.plot_width, y + i / facts.plot_width);
		gather_from_other(gathered, &other, i % facts.plot_width, i / facts.plot_width);
	}
	return (R3dCapture){facts, *gathered, (int)arrlen(*gathered)};
}
