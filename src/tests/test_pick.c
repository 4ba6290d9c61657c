/** @file What is picked is what the CPU back end drew, told by its colour. */
#include "3d/pick/pick.h"
#include "tests/fixtures/check.h"
#include "tests/fixtures/town.h"

enum { ATLAS_HEIGHT = 1024, TALL = THING_COLOURS, LOW };

static int picked_colour(const Town *town, R3dPixel pixel)
{
	R3dPick pick = r3d_pick(&town->frame, town->scene, pixel);
	if (pick.kind == R3D_HIT_VEHICLE) return BUS_COLOURS + (int)pick.vehicle;
	if (pick.kind == R3D_HIT_TILE) return town_thing_colour(pick.tile_x, pick.tile_y);
	if (!pick.on_ground) return NO_COLOUR;
	/* A wall across a tile has the low half on one side of it and the raised half on the other. */
	double top = fmax(r3d_terrain_height(town->scene->terrain, pick.ground.x - 1e-7, pick.ground.y),
	                  r3d_terrain_height(town->scene->terrain, pick.ground.x + 1e-7, pick.ground.y));
	bool wall = pick.ground.z < top - 1e-4;
	return wall ? WALL_COLOUR : town_ground_colour((int)pick.ground.x, (int)pick.ground.y);
}

static bool is_at_an_edge(const Town *town, int x, int y)
{
	for (int i = 0; i < 9; i++) {
		if (town_drawn_colour(town, x - 1 + i % 3, y - 1 + i / 3) != town_drawn_colour(town, x, y)) return true;
	}
	return false;
}

static R3dPixel pixel_of(const Town *town, R3dPoint place)
{
	R3dPixel pixel = {0};
	assert_true(r3d_camera_project(&town->frame.camera, place, &pixel));
	return pixel;
}

TEST(ten_thousand_picks_miss_only_at_edges)
{
	uint64_t seed = 9;
	int misses = 0;
	int drawn[COLOURS] = {0};
	for (R3dStyle style = R3D_STYLE_SOLIDS; style <= R3D_STYLE_BILLBOARDS; style++) {
		Town *town = town_create(LAND_TERRACES, style, ATLAS_HEIGHT);
		town_populate(town);
		for (int i = 0; i < 20; i++) {
			R3dView view = town_view(town, 19.7, 20.4, 11 + 47 * i, 19 + i * 3, 6 + i % 3 * 2);
			view.projection = i % 5 % 4;
			view.axes = (R3dAxes){i < 10 ? -1.7 : 2.3, 1, i < 10 ? 2.6 : -1.4, 1, 1};
			town_draw(town, &view);
			for (int pick = 0; pick < 250; pick++) {
				int x = 1 + random_int(&seed, TOWN_WIDTH - 2);
				int y = 1 + random_int(&seed, TOWN_HEIGHT - 2);
				int colour = town_drawn_colour(town, x, y);
				if (colour != NO_COLOUR) drawn[colour]++;
				if (picked_colour(town, PIXEL(x + 0.5, y + 0.5)) == colour) continue;
				misses++;
				if (!is_at_an_edge(town, x, y))
					fail_msg("View %d, pixel %d, %d: drew %d, picked %d", i, x, y, colour,
					         picked_colour(town, PIXEL(x + 0.5, y + 0.5)));
			}
		}
		town_destroy(town);
	}
	assert_near(misses, 0, 50);
	for (int colour = 0; colour < COLOURS; colour++) assert_true(drawn[colour] > 0);
}

TEST(a_tall_building_hides_a_low_one_from_every_side)
{
	for (int side = 0; side < 8; side++) {
		Town *town = town_create(LAND_PLAIN, R3D_STYLE_SOLIDS, ATLAS_HEIGHT);
		int x = 15 - (int)lround(cos(side * M_PI / 4));
		int y = 16 - (int)lround(sin(side * M_PI / 4));
		town_put(town, 15, 16, FIGURE_TOWER, TALL);
		town_put(town, x, y, FIGURE_HOUSE, LOW);
		for (int hidden = 0; hidden < 2; hidden++) {
			R3dView view = town_view(town, x + 0.5, y + 0.5, 45 * side + (hidden ? 2 : 182), 21, 7);
			town_draw(town, &view);
			assert_int_equal(town_count_colour(town, LOW) == 0, hidden);
			R3dPixel pixel = pixel_of(town, POINT(view.target.x, view.target.y, view.target.z + 0.1));
			R3dPick pick = r3d_pick(&town->frame, town->scene, pixel);
			assert_int_equal(pick.kind, R3D_HIT_TILE);
			assert_int_equal(pick.tile_x, hidden ? 15 : x);
			assert_int_equal(pick.tile_y, hidden ? 16 : y);
			assert_pixel(pixel_of(town, pick.at), pixel, 1e-4);
			assert_true(point_gap(pick.at, POINT(pick.tile_x + 0.5, pick.tile_y + 0.5, pick.at.z)) < M_SQRT1_2);
		}
		town_destroy(town);
	}
}

TEST(the_ground_is_picked_to_a_place_inside_its_tile_and_the_sky_is_not)
{
	R3dRig rig = land_rig(LAND_HILLS);
	R3dPoint place = {30.25, 22.5, r3d_terrain_height(rig.stage.terrain, 30.25, 22.5)};
	R3dPoint ground = {0};
	assert_true(r3d_pick_ground(rig.stage.terrain, &rig.camera, rig_pixel(&rig, place), &ground));
	assert_point(ground, place, 2e-6);
	rig_set(&rig, R3D_FIELD_PITCH, 8);
	assert_false(r3d_pick_ground(rig.stage.terrain, &rig.camera, PIXEL(40, 3), &ground));
	assert_false(r3d_pick_ground(rig.stage.terrain, &rig.camera, PIXEL(NAN, 400), &ground));
}

static uint32_t clicked(const Town *town, double beside_px, double tolerance_px)
{
	return r3d_pick_vehicle(&town->frame, town->scene, PIXEL(TOWN_WIDTH / 2.0 + beside_px, TOWN_HEIGHT / 2.0 - 4),
	                        tolerance_px);
}

TEST(a_click_finds_a_vehicle_nearby_or_behind_a_tree_but_not_behind_a_building)
{
	Town *town = town_create(LAND_PLAIN, R3D_STYLE_SOLIDS, ATLAS_HEIGHT);
	town_add_bus(town, 20.5, 20.5, 1);
	R3dView view = town_view(town, 20.5, 20.5, 2, 9, 7);
	town_draw(town, &view);
	assert_int_equal(clicked(town, 0, 0), 0);
	int edge = 0;
	while (town_drawn_colour(town, TOWN_WIDTH / 2 + edge, TOWN_HEIGHT / 2 - 4) == BUS_COLOURS) edge++;
	assert_int_equal(clicked(town, edge + 4, 6), 0);
	assert_int_equal(clicked(town, edge + 9, 6), R3D_NO_VEHICLE);

	town_put(town, 21, 20, FIGURE_RING, LOW);
	town_draw(town, &view);
	assert_int_equal(town_drawn_colour(town, TOWN_WIDTH / 2, TOWN_HEIGHT / 2 - 1), LOW);
	assert_int_equal(r3d_pick_vehicle(&town->frame, town->scene, PIXEL(TOWN_WIDTH / 2.0, TOWN_HEIGHT / 2.0 - 1), 0), 0);

	town_put(town, 21, 20, FIGURE_TOWER, TALL);
	town_draw(town, &view);
	assert_int_equal(clicked(town, 0, 3), R3D_NO_VEHICLE);
	town_destroy(town);
}

TEST(a_vehicle_that_cannot_be_clicked_is_passed_through)
{
	Town *town = town_create(LAND_PLAIN, R3D_STYLE_BILLBOARDS, ATLAS_HEIGHT);
	town_add_bus(town, 20.5, 20.5, 1);
	town->buses[0].clickable = false;
	R3dView view = town_view(town, 20.5, 20.5, 2, 19, 7);
	town_draw(town, &view);
	assert_int_equal(town_drawn_colour(town, TOWN_WIDTH / 2, TOWN_HEIGHT / 2 - 4), BUS_COLOURS);
	assert_int_equal(r3d_pick(&town->frame, town->scene, PIXEL(TOWN_WIDTH / 2.0, TOWN_HEIGHT / 2.0 - 4)).kind,
	                 R3D_HIT_NOTHING);
	town_destroy(town);
}

TEST(what_fades_in_front_of_a_place_is_passed_through)
{
	Town *town = town_create(LAND_PLAIN, R3D_STYLE_SOLIDS, ATLAS_HEIGHT);
	town_put(town, 22, 20, FIGURE_TOWER, TALL);
	town_put(town, 19, 20, FIGURE_TOWER, LOW);
	R3dView view = town_view(town, 20.5, 20.5, 2, 19, 7);
	town_draw(town, &view);
	const R3dPixel pixel = {TOWN_WIDTH / 2.0, TOWN_HEIGHT / 2.0 - 30};
	assert_int_equal(picked_colour(town, pixel), TALL);
	town->frame.fade = (R3dFade){true, view.target};
	assert_int_equal(picked_colour(town, pixel), LOW);
	town_destroy(town);
}

TEST(what_is_right_in_front_of_the_eye_fades_all_over_the_picture)
{
	Town *town = town_create(LAND_PLAIN, R3D_STYLE_SOLIDS, ATLAS_HEIGHT);
	town_put(town, 23, 20, FIGURE_TOWER, TALL);
	R3dView view = town_view(town, 20.5, 20.5, 2, 9, 4.2);
	town_draw(town, &view);
	const R3dPixel far_from_centre = {TOWN_WIDTH / 2.0 + TOWN_HEIGHT / 2.0, TOWN_HEIGHT / 2.0};
	assert_int_equal(picked_colour(town, far_from_centre), TALL);
	int covered = town_count_colour(town, TALL);
	town->frame.fade = (R3dFade){true, view.target};
	assert_int_not_equal(picked_colour(town, far_from_centre), TALL);
	r3d_soft_draw(town->soft, town->scene, &town->frame,
	              (R3dSoftTarget){.colours = town->picture[0], .stride = TOWN_WIDTH});
	assert_in_range(town_count_colour(town, TALL), covered / 10, covered / 4);
	town_destroy(town);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(ten_thousand_picks_miss_only_at_edges),
	    cmocka_unit_test(a_tall_building_hides_a_low_one_from_every_side),
	    cmocka_unit_test(the_ground_is_picked_to_a_place_inside_its_tile_and_the_sky_is_not),
	    cmocka_unit_test(a_click_finds_a_vehicle_nearby_or_behind_a_tree_but_not_behind_a_building),
	    cmocka_unit_test(a_vehicle_that_cannot_be_clicked_is_passed_through),
	    cmocka_unit_test(what_fades_in_front_of_a_place_is_passed_through),
	    cmocka_unit_test(what_is_right_in_front_of_the_eye_fades_all_over_the_picture),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
