#include "tests/test_fit_art.h"

/* View 5 has the nose along +x, and each view before it is turned an eighth further towards +y. */
static void draw_views(const Block *blocks, int count, R3dImage views[R3D_VIEWS])
{
	for (int view = 0; view < R3D_VIEWS; view++) {
		views[view] = blank_picture(-40, -40, 80, 64);
		draw_blocks(&views[view], blocks, count, 5 - view);
	}
}

static void free_views(R3dImage views[R3D_VIEWS])
{
	for (int view = 0; view < R3D_VIEWS; view++) free(views[view].pixels);
}

static R3dShape fit_blocks(const Block *blocks, int count, R3dBody body)
{
	R3dImage views[R3D_VIEWS];
	draw_views(blocks, count, views);
	const R3dShape shape = r3d_fit_vehicle(views, body);
	free_views(views);
	return shape;
}

static void assert_size(const R3dShape *shape, float length, float width, float tolerance)
{
	const Block bounds = bounds_of(shape);
	assert_float_equal(bounds.x0, -length / 2, tolerance);
	assert_float_equal(bounds.x1, length / 2, tolerance);
	assert_float_equal(bounds.y0, -width / 2, tolerance);
	assert_float_equal(bounds.y1, width / 2, tolerance);
}

static void a_van_is_a_box_on_the_ground(void **state)
{
	(void)state;
	R3dShape shape = fit_blocks(&(Block){-4, -1.4F, 0, 4, 1.4F, 8, FORM_BOX, RED}, 1, R3D_BODY_LAND);
	assert_int_equal(arrlen(shape.quads), 5);
	assert_size(&shape, 8, 2.8F, 0.3F);
	assert_float_equal(bounds_of(&shape).z0, 0, 0.001F);
	assert_float_equal(surface_above(&shape, 1, 0.5F).z, 8, 0.6F);
	assert_true(shape.overlap > 0.9F);
	arrfree(shape.quads);
}

static void a_lorry_has_its_cab_and_its_colours_at_the_front(void **state)
{
	(void)state;
	const Block lorry[] = {{-4, -1.4F, 0, 1, 1.4F, 4, FORM_BOX, RED}, {1, -1.4F, 0, 4, 1.4F, 9, FORM_BOX, BLUE}};
	R3dImage views[R3D_VIEWS];
	draw_views(lorry, 2, views);
	R3dShape shape = r3d_fit_vehicle(views, R3D_BODY_LAND);
	assert_int_equal(arrlen(shape.quads), 9);
	assert_float_equal(surface_above(&shape, -2, 0.5F).z, 4, 1);
	assert_float_equal(surface_above(&shape, 3, 0.5F).z, 9, 1);
	for (int i = 0; i < 9; i++) {
		const R3dShapeCorner middle = middle_of(&shape.quads[i]);
		const R3dColour colour = colour_at(&views[shape.quads[i].view], middle.u, middle.v);
		assert_int_equal(colour.a, 255);
		assert_int_equal(colour.b > 0, middle.x > 0);
	}
	arrfree(shape.quads);
	free_views(views);
}

static void a_ship_has_a_low_deck_and_a_bridge_aft(void **state)
{
	(void)state;
	const Block ship[] = {{-12, -3, 0, 12, 3, 4, FORM_BOX, RED}, {-11, -2.5F, 0, -5, 2.5F, 14, FORM_BOX, BLUE}};
	R3dShape shape = fit_blocks(ship, 2, R3D_BODY_SHIP);
	assert_in_range(arrlen(shape.quads), 5, 60);
	assert_size(&shape, 24, 6, 1);
	assert_float_equal(bounds_of(&shape).z0, 0, 0.001F);
	assert_float_equal(surface_above(&shape, 5, 0.2F).z, 4, 1.5F);
	assert_float_equal(surface_above(&shape, -8, 0.2F).z, 14, 2);
	arrfree(shape.quads);
}

static void a_ship_keeps_its_mast(void **state)
{
	(void)state;
	const Block ship[] = {{-12, -3, 0, 12, 3, 4, FORM_BOX, RED}, {4.75F, -0.25F, 0, 5.25F, 0.25F, 22, FORM_BOX, BLUE}};
	R3dShape shape = fit_blocks(ship, 2, R3D_BODY_SHIP);
	R3dShapeCorner top = {0};
	for (int i = 0; i < 4 * arrlen(shape.quads); i++) {
		if (shape.quads[i / 4].corners[i % 4].z > top.z) top = shape.quads[i / 4].corners[i % 4];
	}
	assert_float_equal(top.z, 22, 1.5F);
	assert_float_equal(top.x, 5, 1);
	assert_float_equal(surface_above(&shape, 2, 1).z, 4, 1.5F);
	arrfree(shape.quads);
}

static void an_aircraft_has_thin_wings_and_a_fin(void **state)
{
	(void)state;
	const Block plane[] = {{-9, -1.2F, 1, 9, 1.2F, 7, FORM_TUBE, RED},
	                       {-2, -8, 3, 1, 8, 3.5F, FORM_BOX, BLUE},
	                       {-9, -0.3F, 4, -6, 0.3F, 14, FORM_BOX, BLUE}};
	R3dShape shape = fit_blocks(plane, 3, R3D_BODY_AIRCRAFT);
	assert_in_range(arrlen(shape.quads), 10, 100);
	assert_size(&shape, 18, 16, 1);
	assert_float_equal(surface_above(&shape, 5, 0.1F).z, 7, 1.5F);
	assert_float_equal(surface_above(&shape, -0.5F, 6).z, 3.25F, 1.5F);
	assert_float_equal(surface_above(&shape, -0.5F, -6).z, 3.25F, 1.5F);
	assert_true(surface_above(&shape, 5, 6).z < 0);
	assert_float_equal(bounds_of(&shape).z1, 14, 2);
	arrfree(shape.quads);
}

static void a_missing_view_gives_an_empty_shape(void **state)
{
	(void)state;
	R3dImage views[R3D_VIEWS];
	draw_views(&(Block){-4, -1.4F, 0, 4, 1.4F, 8, FORM_BOX, RED}, 1, views);
	free(views[3].pixels);
	views[3] = (R3dImage){0};
	for (R3dBody body = R3D_BODY_LAND; body <= R3D_BODY_AIRCRAFT; body++)
		assert_null(r3d_fit_vehicle(views, body).quads);
	free_views(views);
}

static void random_pictures_give_sound_shapes_that_stay_on_them(void **state)
{
	(void)state;
	static const int MAX_QUADS[] = {9, 60, 100};
	uint32_t seed = 2;
	for (int round = 0; round < FUZZ_ROUNDS; round++) {
		R3dImage views[R3D_VIEWS];
		for (int view = 0; view < R3D_VIEWS; view++) {
			/* Unrelated views carve everything away, so most rounds repeat one picture. */
			uint32_t same = seed;
			views[view] = random_picture(round % 5 == 0 || view + 1 == R3D_VIEWS ? &seed : &same, round);
		}
		R3dShape shape = r3d_fit_vehicle(views, (R3dBody)(round % 3));
		assert_sound(&shape, R3D_VIEWS);
		assert_true(arrlen(shape.quads) <= MAX_QUADS[round % 3]);
		for (int i = 0; i < 4 * arrlen(shape.quads); i++) {
			const R3dImage *view = &views[shape.quads[i / 4].view];
			const R3dShapeCorner corner = shape.quads[i / 4].corners[i % 4];
			assert_true(corner.u >= view->left - 2 && corner.u <= view->left + view->width + 2);
			assert_true(corner.v >= view->top - 2 && corner.v <= view->top + view->height + 2);
		}
		arrfree(shape.quads);
		free_views(views);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(a_van_is_a_box_on_the_ground),
	    cmocka_unit_test(a_lorry_has_its_cab_and_its_colours_at_the_front),
	    cmocka_unit_test(a_ship_has_a_low_deck_and_a_bridge_aft),
	    cmocka_unit_test(a_ship_keeps_its_mast),
	    cmocka_unit_test(an_aircraft_has_thin_wings_and_a_fin),
	    cmocka_unit_test(a_missing_view_gives_an_empty_shape),
	    cmocka_unit_test(random_pictures_give_sound_shapes_that_stay_on_them),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
