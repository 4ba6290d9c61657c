/** @file The grid, the ladder and the classic directions, alone and in a rig. */
#include "3d/camera/gesture.h"
#include "3d/camera/snap.h"
#include "3d/units.h"
#include "tests/fixtures/check.h"
#include "tests/fixtures/land.h"

static R3dRig snapped_rig(LandKind kind)
{
	R3dRig rig = land_rig(kind);
	rig.stage.snap_grid = 0.75;
	r3d_rig_set_projection(&rig, R3D_DIMETRIC);
	rig_run(&rig, 2, NULL);
	return rig;
}

TEST(the_grid_takes_the_nearest_multiple_and_a_tie_goes_away_from_zero)
{
	const double cases[][2] = {{1.8, 1.5}, {1.9, 2.25}, {1.875, 2.25}, {-1.875, -2.25}, {0.375, 0.75}, {-0.3, 0}};
	for (int i = 0; i < COUNT(cases); i++) assert_near(r3d_snap_to_grid(cases[i][0], 0.75, -9, 9), cases[i][1], 0);
}

TEST(the_bounds_lie_on_the_grid)
{
	assert_near(r3d_snap_to_grid(1, 0.75, 1, 62.9), 1.5, 0);
	assert_near(r3d_snap_to_grid(62.9, 0.75, 1, 62.9), 62.25, 0);
	assert_near(r3d_snap_to_grid(3, 16, 1, 14), 7.5, 0);
}

TEST(the_ladder_takes_the_nearest_rung_on_a_log_scale_and_a_tie_zooms_in)
{
	const double cases[][2] = {{18.3, 13},         {18.5, 26},  {13 * M_SQRT2, 13}, {13 / M_SQRT2, 6.5},
	                           {52 * M_SQRT2, 52}, {0.1, 3.25}, {9000, 416}};
	for (int i = 0; i < COUNT(cases); i++) assert_near(r3d_snap_to_ladder(cases[i][0], 13, 2, 640), cases[i][1], 0);
}

TEST(the_rungs_include_the_zoom_levels_of_the_2d_game)
{
	R3dRig rig = snapped_rig(LAND_PLAIN);
	rig_set(&rig, R3D_FIELD_DISTANCE, 6);
	for (int tile_px = 256; tile_px >= 8; tile_px /= 2) {
		assert_near(rig_pixel(&rig, POINT(27, 20, 0)).x - rig_pixel(&rig, POINT(28, 19, 0)).x, tile_px, 5e-5);
		r3d_gesture_wheel(&rig, PIXEL(500, 320), 1, 1);
	}
}

TEST(fractions_of_a_wheel_step_add_up_to_a_rung)
{
	R3dRig rig = snapped_rig(LAND_PLAIN);
	double before = rig.view.distance;
	for (int quarters = 1; quarters <= 9; quarters++) {
		r3d_gesture_wheel(&rig, PIXEL(300, 200), 0.25, 0.01);
		assert_near(rig.view.distance, ldexp(before, quarters / 4), 0);
	}
}

TEST(yaw_snaps_and_steps_from_the_classic_direction)
{
	assert_near(r3d_snap_yaw_deg(89), 45, 0);
	assert_near(r3d_snap_yaw_deg(91), 135, 0);
	assert_near(r3d_snap_yaw_deg(-1), -45, 0);
	assert_near(r3d_snap_next_yaw_deg(71, 45, 1), 90, 0);
	assert_near(r3d_snap_next_yaw_deg(71, 45, -1), 45, 0);
	assert_near(r3d_snap_next_yaw_deg(135 - 1e-12, 90, 1), 225, 0);
}

TEST(a_snapped_rig_comes_to_rest_on_a_classic_direction_once_let_go)
{
	R3dRig rig = snapped_rig(LAND_PLAIN);
	rig.held = true;
	rig_set(&rig, R3D_FIELD_YAW, 200);
	rig_set(&rig, R3D_FIELD_PITCH, 61);
	rig_run(&rig, 1, NULL);
	assert_near(rig.view.yaw_deg, 200, 0);
	rig.held = false;
	rig_run(&rig, 2, NULL);
	assert_true(r3d_rig_at_rest(&rig));
	assert_near(rig.view.yaw_deg, 225, 1e-12);
	assert_near(rig.view.pitch_deg, 30, 1e-12);
	r3d_rig_turn(&rig, -1);
	rig_run(&rig, 2, NULL);
	assert_near(rig.view.yaw_deg, 135, 1e-12);
}

TEST(the_target_is_on_the_grid_while_following_and_its_height_is_free)
{
	R3dRig rig = snapped_rig(LAND_PLAIN);
	r3d_rig_follow(&rig, R3D_FOLLOW_TARGET);
	rig_run(&rig, 2, &(R3dSubject){.position = {20.2, 30.5, 1.1}});
	assert_point(rig.camera.view.target, POINT(20.25, 30.75, 1.1), 0);
}

TEST(snapped_art_lies_on_whole_pixels_at_the_far_end_of_the_largest_map)
{
	R3dRig rig = snapped_rig(LAND_VAST);
	rig.stage.width = 1001;
	rig.stage.snap_grid = 1.0 / 16;
	rig_set(&rig, R3D_FIELD_DISTANCE, 90);
	for (int turn = 0; turn < 4; turn++) {
		rig_set(&rig, R3D_FIELD_YAW, 45 + 90 * turn);
		r3d_rig_go_to(&rig, POINT(4080.31, 4071.77, 0.53), true);
		R3dPixel corner = rig_pixel(&rig, POINT(4083, 4070, 3 * R3D_LEVEL_TILES));
		assert_pixel(corner, PIXEL(round(corner.x), round(corner.y)), 2e-5);
		assert_true(fabs(rig.camera.centre.x - 500.5) <= 0.5001 && fabs(rig.camera.centre.y - 320) <= 0.5001);
	}
}

TEST(a_picture_that_shrinks_to_nothing_leaves_the_camera_as_it_was)
{
	R3dRig rig = snapped_rig(LAND_PLAIN);
	R3dView before = rig.camera.view;
	rig.stage.height = 0;
	rig_run(&rig, 0.1, NULL);
	assert_true(same_view(&rig.camera.view, &before));
	rig.stage.height = PICTURE_HEIGHT;
	r3d_rig_show(&rig);
	assert_near(rig.view.distance, before.distance, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(the_grid_takes_the_nearest_multiple_and_a_tie_goes_away_from_zero),
	    cmocka_unit_test(the_bounds_lie_on_the_grid),
	    cmocka_unit_test(the_ladder_takes_the_nearest_rung_on_a_log_scale_and_a_tie_zooms_in),
	    cmocka_unit_test(the_rungs_include_the_zoom_levels_of_the_2d_game),
	    cmocka_unit_test(fractions_of_a_wheel_step_add_up_to_a_rung),
	    cmocka_unit_test(yaw_snaps_and_steps_from_the_classic_direction),
	    cmocka_unit_test(a_snapped_rig_comes_to_rest_on_a_classic_direction_once_let_go),
	    cmocka_unit_test(the_target_is_on_the_grid_while_following_and_its_height_is_free),
	    cmocka_unit_test(snapped_art_lies_on_whole_pixels_at_the_far_end_of_the_largest_map),
	    cmocka_unit_test(a_picture_that_shrinks_to_nothing_leaves_the_camera_as_it_was),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
