/** @file Bridges, locks and the ends of sheds, from pictures of known solids. */
#include "3d/structures/structures.h"
#include "tests/fixtures/check.h"
#include "tests/test_fit_art.h"

/** Blocks are given for a structure along x, and turned over for one along y. */
static R3dImage draw_along(R3dAxis axis, const Block *blocks, int count)
{
	R3dImage image = blank_picture(-40, -50, 80, 90);
	Block turned[4];
	for (int i = 0; i < count; i++) {
		Block b = blocks[i];
		turned[i] = axis == R3D_AXIS_X ? b : (Block){b.y0, b.x0, b.z0, b.y1, b.x1, b.z1, b.form, b.colour};
	}
	draw_blocks(&image, turned, count, 0);
	return image;
}

/** The box around one quad, with x along the axis. */
static Block box_of(const R3dShapeQuad *quad, R3dAxis axis)
{
	R3dShape one = {0};
	arrput(one.quads, *quad);
	Block b = bounds_of(&one);
	arrfree(one.quads);
	return axis == R3D_AXIS_X ? b : (Block){b.y0, b.x0, b.z0, b.y1, b.x1, b.z1, .form = FORM_BOX};
}

TEST(the_beam_between_two_towers_is_level_and_square_to_the_deck)
{
	const Block far[] = {{0, 3.5F, -1, 16, 13, 0, FORM_BOX, RED}, {0, 2, 0, 1.5F, 3.5F, 36, FORM_BOX, RED}};
	const Block near[] = {{0, 11.5F, 0, 1.5F, 13, 36, FORM_BOX, RED}, {0.5F, 3.5F, 28, 1, 12, 32, FORM_BOX, BLUE}};
	for (R3dAxis axis = R3D_AXIS_X; axis <= R3D_AXIS_Y; axis++) {
		R3dImage images[] = {draw_along(axis, near, 2), draw_along(axis, far, 2)};
		R3dShape shape = r3d_structure_railing(&images[0], &images[1], axis);
		int spanning = 0;
		for (int i = 0; i < arrlen(shape.quads); i++) {
			Block box = box_of(&shape.quads[i], axis);
			if (box.y1 - box.y0 < 5) continue;
			spanning++;
			assert_near(box.x1 - box.x0, 0, 0.01);
			assert_near(box.x0, 0.75, 0.5);
			assert_near(box.z0, 28, 1.5);
			assert_near(box.z1, 32, 1.5);
		}
		assert_int_equal(spanning, 2);
		arrfree(shape.quads);
		for (int i = 0; i < 2; i++) free(images[i].pixels);
	}
}

TEST(the_stub_under_a_ramp_reaches_the_ground_on_both_sides)
{
	const Block ramp[] = {{0, 3.5F, 7, 16, 11.5F, 8, FORM_BOX, RED}, {7, 10.5F, 2.5F, 8, 11.5F, 7, FORM_BOX, BLUE}};
	for (R3dAxis axis = R3D_AXIS_X; axis <= R3D_AXIS_Y; axis++) {
		R3dImage image = draw_along(axis, ramp, 2);
		R3dShape shape = r3d_structure_deck(&image, (R3dSpan){axis, 8, 8}, true);
		int grounded[2] = {0};
		for (int i = 0; i < arrlen(shape.quads); i++) {
			Block box = box_of(&shape.quads[i], axis);
			if (box.z0 > 0) continue;
			grounded[box.y0 > 8]++;
			assert_near((box.x0 + box.x1) / 2, 7.5, 1);
			assert_near(box.z1, 8, 0.01);
		}
		assert_int_equal(grounded[0], 4);
		assert_int_equal(grounded[1], 4);
		arrfree(shape.quads);
		free(image.pixels);
	}
}

TEST(a_lamp_does_not_raise_the_side_of_a_lock)
{
	const Block side[] = {{0, 13, 0, 16, 16, 12, FORM_BOX, RED}, {3, 14, 0, 3.5F, 14.5F, 24, FORM_BOX, BLUE}};
	R3dImage image = draw_along(R3D_AXIS_X, side, 2);
	R3dShape shape = r3d_structure_bank(&image, R3D_AXIS_X, true);
	assert_near(surface_above(&shape, 3, 14.5F).z, 12, 1);
	assert_near(bounds_of(&shape).z1, 24, 3);
	arrfree(shape.quads);
	free(image.pixels);
}

TEST(a_shed_is_dark_only_at_the_end_with_its_door)
{
	for (int i = 0; i < 4; i++) {
		R3dAxis axis = (R3dAxis)(i % 2);
		int door = i / 2;
		R3dImage image = draw_along(axis, &(Block){1, 2, 0, 15, 14, 12, FORM_BOX, RED}, 1);
		R3dShape box = r3d_fit_stand_in(&image, (R3dPlot){0, 0, 16, 16, R3D_PLOT_SHED});
		R3dShedEnd ends[2] = {{R3D_END_WALL, 2}, {R3D_END_WALL, 2}};
		ends[door] = (R3dShedEnd){R3D_END_DOOR, 1};
		R3dShape shape = r3d_structure_shed(&box, axis, ends);
		int by_view[R3D_DARK_VIEW + 1] = {0};
		for (const R3dShapeQuad *quad = shape.quads; quad < shape.quads + arrlen(shape.quads); quad++) {
			by_view[quad->view]++;
			if (quad->view == 0) continue;
			bool south = (quad->view != 2) == door;
			assert_near(box_of(quad, axis).x0, south ? 15 : 1, 0.75);
			assert_int_equal(normal_of(quad).x + normal_of(quad).y > 0, south);
			assert_int_equal(quad->cutout, quad->view == 1);
		}
		assert_memory_equal(by_view, ((int[R3D_DARK_VIEW + 1]){3, 2, 1, [R3D_DARK_VIEW] = 1}), sizeof by_view);
		arrfree(shape.quads);
		arrfree(box.quads);
		free(image.pixels);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(the_beam_between_two_towers_is_level_and_square_to_the_deck),
	    cmocka_unit_test(the_stub_under_a_ramp_reaches_the_ground_on_both_sides),
	    cmocka_unit_test(a_lamp_does_not_raise_the_side_of_a_lock),
	    cmocka_unit_test(a_shed_is_dark_only_at_the_end_with_its_door),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
