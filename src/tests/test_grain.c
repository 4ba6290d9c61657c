/** @file Straightening the staircases that the art draws level lines with. */
#include "3d/sprites/grain.h"
#include "tests/fixtures/check.h"

static const R3dColour WALL = {60, 60, 60, 255}, SILL = {250, 250, 250, 255};
static const R3dRect AREA = {-12, -10, 24, 20};

static R3dColour *pixel_at(const R3dCanvas *canvas, int u, int v)
{
	const R3dImage *image = &canvas->image;
	assert_true(r3d_rect_holds((R3dRect){image->left, image->top, image->width, image->height}, u, v));
	return &image->pixels[(v - image->top) * image->width + u - image->left];
}

static R3dCanvas bare_wall(void)
{
	R3dCanvas canvas;
	assert_true(r3d_canvas_init(&canvas, (R3dRect){-16, -24, 32, 48}, 0));
	for (int i = 0; i < 32 * 48; i++) canvas.image.pixels[i] = WALL;
	return canvas;
}

static int sill_row(R3dGrain grain, int phase, int row, int u)
{
	return row + grain * ((u + phase + 16) / 2 - 8);
}

static void draw_sill(R3dCanvas *canvas, R3dGrain grain, int phase, int row)
{
	for (int u = -16; u < 16; u++) *pixel_at(canvas, u, sill_row(grain, phase, row, u)) = SILL;
}

TEST(staircases_of_both_phases_become_rows)
{
	for (R3dGrain grain = R3D_GRAIN_X; grain <= R3D_GRAIN_Y; grain += 2) {
		R3dCanvas canvas = bare_wall();
		draw_sill(&canvas, grain, 0, -5);
		draw_sill(&canvas, grain, 1, 4);
		float drop;
		assert_true(r3d_grain_straighten(&canvas, grain, AREA, &drop));
		for (int v = AREA.y; v < AREA.y + AREA.height; v++) {
			for (int u = AREA.x; u < AREA.x + AREA.width; u++)
				assert_int_equal(pixel_at(&canvas, u, v)->r, v == -5 || v == 4 ? SILL.r : WALL.r);
		}
		r3d_canvas_free(&canvas);
	}
}

TEST(the_middle_of_a_pixel_still_finds_that_pixel)
{
	for (int i = 0; i < 4; i++) {
		R3dGrain grain = i < 2 ? R3D_GRAIN_X : R3D_GRAIN_Y;
		R3dCanvas canvas = bare_wall();
		draw_sill(&canvas, grain, i % 2, 3);
		float drop;
		assert_true(r3d_grain_straighten(&canvas, grain, AREA, &drop));
		for (int u = AREA.x; u < AREA.x + AREA.width; u++) {
			float v = (float)sill_row(grain, i % 2, 3, u) + 0.5F - r3d_grain_slope(grain) * ((float)u + 0.5F) + drop;
			assert_near(v, 3.5, 0.26);
		}
		r3d_canvas_free(&canvas);
	}
}

TEST(the_grain_of_the_lines_prevails)
{
	R3dCanvas canvas = bare_wall();
	assert_false(r3d_grain_prevails(&canvas.image, R3D_GRAIN_Y, AREA));
	draw_sill(&canvas, R3D_GRAIN_Y, 0, 0);
	assert_true(r3d_grain_prevails(&canvas.image, R3D_GRAIN_Y, AREA));
	assert_false(r3d_grain_prevails(&canvas.image, R3D_GRAIN_X, AREA));
	r3d_canvas_free(&canvas);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(staircases_of_both_phases_become_rows),
	    cmocka_unit_test(the_middle_of_a_pixel_still_finds_that_pixel),
	    cmocka_unit_test(the_grain_of_the_lines_prevails),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
