#include "3d/solids/sheet.h"
#include "tests/test_fit_art.h"

enum { CELL = 40 };

/* A wall in the plane x = 0 that faces +x: 8 units long, 10 high, and showing the whole of a 2 x 1 picture. */
static const R3dShapeQuad WALL = {.corners = {{0, 0, 0, 0, 1}, {0, 8, 0, 2, 1}, {0, 8, 10, 2, 0}, {0, 0, 10, 0, 0}}};

/* Draw the wall with a picture that is red on the left and transparent on the right. */
static void draw_wall(R3dImage *sheet, bool cutout, int left, int top)
{
	R3dColour pixels[2] = {RED};
	const R3dImage picture = {0, 0, 2, 1, pixels};
	R3dShape shape = {0};
	arrput(shape.quads, WALL);
	shape.quads[0].cutout = cutout;
	assert_true(r3d_sheet_draw_row(sheet, &(R3dSheetRow){&shape, &picture, 1, left, top, CELL}));
	arrfree(shape.quads);
}

static int red_pixels(const R3dImage *sheet, int cell)
{
	int count = 0;
	for (int i = 0; i < sheet->width * sheet->height; i++)
		count += i % sheet->width / CELL == cell && sheet->pixels[i].r == RED.r;
	return count;
}

static void a_row_shows_the_picture_then_front_faces_only(void **state)
{
	(void)state;
	R3dImage sheet = blank_picture(0, 0, R3D_SHEET_CELLS * CELL, CELL);
	draw_wall(&sheet, false, 0, 0);
	assert_int_equal(red_pixels(&sheet, 0), 1);
	assert_int_equal(red_pixels(&sheet, 1), 16 * 10); /* Classic: two pixels to a unit across, one up. */
	assert_int_equal(red_pixels(&sheet, 2), 0);       /* Edge on. */
	assert_int_equal(red_pixels(&sheet, 4), 0);       /* From behind. */
	assert_in_range(red_pixels(&sheet, 5), 230, 254); /* 8 * 2.83 cos 20 by 10 cos 10 / cos 30 is 242. */
	free(sheet.pixels);
}

static void a_cutout_has_holes(void **state)
{
	(void)state;
	R3dImage sheet = blank_picture(0, 0, R3D_SHEET_CELLS * CELL, CELL);
	draw_wall(&sheet, true, 0, 0);
	assert_int_equal(red_pixels(&sheet, 1), 8 * 10);
	free(sheet.pixels);
}

static void a_row_is_clipped_to_the_sheet(void **state)
{
	(void)state;
	R3dImage sheet = blank_picture(0, 0, 2, 2);
	draw_wall(&sheet, false, -CELL - CELL / 2, -CELL / 2);
	assert_int_equal(red_pixels(&sheet, 0), 4);
	free(sheet.pixels);
}

static void an_empty_shape_and_picture_draw_nothing(void **state)
{
	(void)state;
	R3dImage sheet = blank_picture(0, 0, R3D_SHEET_CELLS * CELL, CELL);
	assert_true(r3d_sheet_draw_row(&sheet, &(R3dSheetRow){&(R3dShape){0}, &(R3dImage){0}, 1, 0, 0, CELL}));
	for (int i = 0; i < sheet.width * sheet.height; i++) assert_int_equal(sheet.pixels[i].a, 0);
	free(sheet.pixels);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(a_row_shows_the_picture_then_front_faces_only),
	    cmocka_unit_test(a_cutout_has_holes),
	    cmocka_unit_test(a_row_is_clipped_to_the_sheet),
	    cmocka_unit_test(an_empty_shape_and_picture_draw_nothing),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
