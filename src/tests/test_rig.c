/** @file Placing, gliding, following, riding and shaking. */
#include "3d/units.h"
#include "tests/fixtures/check.h"
#include "tests/fixtures/land.h"

static const double PLAIN_Z = PLAIN_LEVEL * R3D_LEVEL_TILES;
static const R3dSubject BUS = {{20.2, 30.5, PLAIN_LEVEL *R3D_LEVEL_TILES}, 30, 0, 0.4, false};

static R3dRig following(R3dFollow follow)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	r3d_rig_follow(&rig, follow);
	rig_run(&rig, 10, &BUS);
	return rig;
}

TEST(placing_clamps_each_field_to_its_range)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	const R3dView *view = &rig.camera.view;
	const struct {
		R3dField field;
		const double *shown;
		double given, wanted;
	} cases[] = {
	    {R3D_FIELD_X, &view->target.x, 1e300, 63},       {R3D_FIELD_X, &view->target.x, -5, 1},
	    {R3D_FIELD_Y, &view->target.y, 99, 47},          {R3D_FIELD_Z, &view->target.z, 12, sqrt(6)},
	    {R3D_FIELD_YAW, &view->yaw_deg, -400, 320},      {R3D_FIELD_PITCH, &view->pitch_deg, -9, 5},
	    {R3D_FIELD_PITCH, &view->pitch_deg, 90, 85},     {R3D_FIELD_DISTANCE, &view->distance, -1, 2},
	    {R3D_FIELD_DISTANCE, &view->distance, 1e9, 640}, {R3D_FIELD_FOV, &view->fov_deg, 179, 100},
	    {R3D_FIELD_STRENGTH, &view->strength, 3, 1},
	};
	for (int i = 0; i < COUNT(cases); i++) {
		rig_set(&rig, cases[i].field, cases[i].given);
		assert_near(*cases[i].shown, cases[i].wanted, 1e-15);
	}
}

TEST(placing_without_a_height_puts_the_target_on_the_ground)
{
	R3dRig rig = land_rig(LAND_HILLS);
	r3d_rig_place(&rig, &(R3dPlacement){{true, true}, {30.25, 22.5}});
	assert_point(rig.view.target, POINT(30.25, 22.5, 16.25 * R3D_LEVEL_TILES), 1e-15);
}

TEST(an_invalid_placement_names_the_first_bad_field_and_changes_nothing)
{
	R3dRig rig = following(R3D_FOLLOW_TARGET);
	R3dView before = rig.view;
	R3dPlacement placement = {{true, false, false, true, true, true}, {9, NAN, 0, 10, INFINITY, NAN}};
	r3d_rig_place(&rig, &placement);
	assert_string_equal(r3d_warning_take(&rig.warning, 0), "pitch");
	assert_true(same_view(&rig.view, &before));
	assert_int_equal(rig.follow, R3D_FOLLOW_TARGET);
}

TEST(a_fault_on_every_frame_gives_one_warning_in_five_seconds)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	int warnings = 0;
	for (int frame = 0; frame < 12 * 64; frame++) {
		r3d_rig_face(&rig, 10, NAN);
		r3d_rig_shake(&rig, -1);
		const char *option = r3d_warning_take(&rig.warning, 1.0 / 64);
		if (option == NULL) continue;
		assert_string_equal(option, "pitch");
		assert_int_equal(frame, warnings++ * (5 * 64 + 1));
	}
	assert_int_equal(warnings, 3);
	assert_null(r3d_warning_take(&rig.warning, 60));
	assert_null(r3d_warning_take(&rig.warning, 60));
}

TEST(switching_to_parallel_and_back_keeps_the_place_and_the_scale)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	R3dCamera before = rig.camera;
	r3d_rig_set_projection(&rig, R3D_ISOMETRIC);
	assert_near(rig.camera.view.pitch_deg, asin(tan(M_PI / 6)) * 180 / M_PI, 3e-14);
	assert_near(rig.camera.scale, before.scale, 0);
	r3d_rig_set_projection(&rig, R3D_PERSPECTIVE);
	rig_set(&rig, R3D_FIELD_PITCH, before.view.pitch_deg);
	assert_true(same_view(&rig.camera.view, &before.view));
}

TEST(going_somewhere_glides_there_without_overshooting)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	const R3dPoint goal = {50.5, 8.25, 1.5};
	assert_true(r3d_rig_go_to(&rig, goal, false));
	assert_false(r3d_rig_go_to(&rig, goal, false));
	int frames = 0;
	for (; frames < 100 && !r3d_rig_at_rest(&rig); frames++) {
		double gap = point_gap(rig.view.target, goal);
		r3d_rig_step(&rig, 1.0 / 60, NULL);
		assert_true(point_gap(rig.view.target, goal) < gap);
	}
	assert_in_range(frames, 20, 60);
	assert_point(rig.view.target, goal, 1e-13);
}

TEST(quick_turns_add_up_and_a_reset_goes_the_short_way)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	for (int i = 0; i < 6; i++) r3d_rig_turn(&rig, 1);
	rig_run(&rig, 2, NULL);
	assert_near(rig.view.yaw_deg, 315, 1e-12);
	r3d_rig_reset(&rig);
	r3d_rig_step(&rig, 0.01, NULL);
	assert_in_range(rig.view.yaw_deg, 316, 340);
	rig_run(&rig, 2, NULL);
	assert_near(rig.view.yaw_deg, 45, 2e-12);
	assert_near(rig.view.pitch_deg, 30, 1e-12);
}

TEST(spinning_turns_by_the_second_unless_the_yaw_is_fixed)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	rig.spin_deg_per_s = -50;
	rig_run(&rig, 2, NULL);
	assert_near(rig.camera.view.yaw_deg, 331, 1e-11);
	rig.stage.fixed_yaw = true;
	rig_run(&rig, 1, NULL);
	assert_near(rig.camera.view.yaw_deg, 45, 0);
}

TEST(a_hill_behind_the_target_tilts_the_view_smoothly_and_no_more_than_it_must)
{
	R3dRig rig = land_rig(LAND_HILLS);
	r3d_rig_place(&rig, &(R3dPlacement){{true, true, false, true, true, true}, {30.2, 33.4, 0, 230, 5, 11}});
	double highest = 0;
	rig.spin_deg_per_s = 6;
	for (int frame = 0; frame < 800; frame++) {
		double before = rig.camera.view.pitch_deg;
		r3d_rig_step(&rig, 1.0 / 60, NULL);
		R3dPoint eye = eye_of(&rig.camera.view);
		double room = eye.z - r3d_terrain_height(rig.stage.terrain, eye.x, eye.y);
		assert_true(room > 0.2 && (room < 0.23 || rig.camera.view.pitch_deg == 5));
		assert_near(rig.camera.view.pitch_deg, before, 0.1);
		highest = fmax(highest, rig.camera.view.pitch_deg);
	}
	assert_true(highest > 10 && rig.view.pitch_deg == 5);
}

static R3dView after_following(R3dFollow follow, int frames_a_second, double seconds)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	R3dSubject bus = BUS;
	r3d_rig_follow(&rig, follow);
	r3d_rig_step(&rig, 0, &bus);
	for (int frame = 1; frame <= lround(seconds * frames_a_second); frame++) {
		bus.position.x = BUS.position.x + 2.0 * frame / frames_a_second;
		r3d_rig_step(&rig, 1.0 / frames_a_second, &bus);
	}
	return rig.camera.view;
}

TEST(following_and_riding_are_the_same_at_any_frame_rate)
{
	for (R3dFollow follow = R3D_FOLLOW_TARGET; follow <= R3D_FOLLOW_CAB; follow++) {
		for (int fifths = 1; fifths < 8; fifths++) {
			R3dView slow = after_following(follow, 15, fifths / 5.0);
			R3dView quick = after_following(follow, 240, fifths / 5.0);
			assert_point(slow.target, quick.target, 1e-13);
			assert_point(eye_of(&slow), eye_of(&quick), 1e-12);
		}
	}
}

TEST(following_starts_without_a_jump_and_then_does_not_lag)
{
	assert_point(after_following(R3D_FOLLOW_TARGET, 60, 0).target, POINT(27.3, 19.6, PLAIN_Z), 1e-14);
	assert_point(after_following(R3D_FOLLOW_TARGET, 60, 2).target, POINT(24.2, 30.5, PLAIN_Z), 1e-14);
}

TEST(following_ends_where_it_stands_when_the_vehicle_is_gone)
{
	R3dRig rig = following(R3D_FOLLOW_TARGET);
	rig_run(&rig, 1, NULL);
	assert_int_equal(rig.follow, R3D_FOLLOW_OFF);
	assert_point(rig.view.target, BUS.position, 0);
}

TEST(setting_an_angle_keeps_following_even_before_the_first_frame)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	r3d_rig_follow(&rig, R3D_FOLLOW_TARGET);
	rig_set(&rig, R3D_FIELD_YAW, 100);
	assert_int_equal(rig.follow, R3D_FOLLOW_TARGET);
	rig_set(&rig, R3D_FIELD_X, 10);
	assert_int_equal(rig.follow, R3D_FOLLOW_OFF);
}

TEST(the_chase_view_is_behind_the_vehicle_and_in_perspective)
{
	R3dRig rig = following(R3D_FOLLOW_CHASE);
	assert_near(rig.camera.view.yaw_deg, 210, 1e-7);
	assert_near(rig.camera.view.distance, 4.5, 1e-13);
	r3d_rig_set_projection(&rig, R3D_DIMETRIC);
	assert_true(rig.camera.convergence > 0);
}

TEST(the_cab_is_at_the_nose_looking_ahead)
{
	R3dRig rig = following(R3D_FOLLOW_CAB);
	assert_point(eye_of(&rig.camera.view), POINT(20.2 + 0.4 * sqrt(0.75), 30.7, PLAIN_Z + 0.13), 3e-7);
	assert_near(rig.camera.view.yaw_deg, 210, 1e-12);
	R3dSubject climbing = BUS;
	climbing.climb_deg = 11;
	r3d_rig_step(&rig, 0.01, &climbing);
	assert_near(rig.camera.view.pitch_deg, -6, 1e-13);
}

TEST(in_a_tunnel_the_ride_goes_on_above_the_ground)
{
	R3dRig rig = following(R3D_FOLLOW_CAB);
	R3dSubject buried = BUS;
	buried.position.z = 0;
	buried.hidden = true;
	for (int frame = 0; frame < 60; frame++) {
		r3d_rig_step(&rig, 1.0 / 60, &buried);
		assert_true(eye_of(&rig.camera.view).z > PLAIN_Z);
	}
	assert_point(rig.camera.view.target, BUS.position, 1e-14);
	rig_run(&rig, 1, &BUS);
	assert_near(rig.in_cab, 1, 0);
}

TEST(leaving_a_ride_restores_the_view_even_when_another_began_on_the_way_back)
{
	for (int rides = 1; rides <= 2; rides++) {
		R3dRig rig = land_rig(LAND_PLAIN);
		for (int ride = 0; ride < rides; ride++) {
			r3d_rig_follow(&rig, R3D_FOLLOW_CAB);
			rig_run(&rig, 1, &BUS);
			rig_run(&rig, 0.05, NULL);
		}
		rig_run(&rig, 2, NULL);
		assert_near(rig.camera.view.distance, 13, 1e-12);
		assert_near(rig.camera.view.pitch_deg, 38, 1e-12);
		assert_near(rig.camera.view.fov_deg, 35, 0);
	}
}

TEST(the_distance_keeps_its_range_on_a_ride)
{
	R3dRig rig = following(R3D_FOLLOW_CHASE);
	rig_set(&rig, R3D_FIELD_DISTANCE, -3);
	assert_near(rig.camera.view.distance, 2, 0);
	rig_run(&rig, 2, NULL);
	assert_near(rig.camera.view.distance, 13, 1e-12);
}

TEST(shake_is_bounded_moves_only_the_centre_and_dies_away)
{
	R3dRig rig = land_rig(LAND_HILLS);
	const R3dView still = rig.camera.view;
	for (int i = 0; i < 50; i++) r3d_rig_shake(&rig, 0.7);
	double furthest = 0;
	for (int frame = 0; frame < 120; frame++) {
		r3d_rig_step(&rig, 1.0 / 60, NULL);
		R3dView shaken = rig.camera.view;
		furthest = fmax(furthest, fmax(fabs(shaken.shift.x), fabs(shaken.shift.y)));
		shaken.shift = still.shift;
		assert_true(same_view(&shaken, &still));
	}
	assert_true(furthest > 0.01 && furthest <= 0.02);
	assert_true(same_view(&rig.camera.view, &still));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(placing_clamps_each_field_to_its_range),
	    cmocka_unit_test(placing_without_a_height_puts_the_target_on_the_ground),
	    cmocka_unit_test(an_invalid_placement_names_the_first_bad_field_and_changes_nothing),
	    cmocka_unit_test(a_fault_on_every_frame_gives_one_warning_in_five_seconds),
	    cmocka_unit_test(switching_to_parallel_and_back_keeps_the_place_and_the_scale),
	    cmocka_unit_test(going_somewhere_glides_there_without_overshooting),
	    cmocka_unit_test(quick_turns_add_up_and_a_reset_goes_the_short_way),
	    cmocka_unit_test(spinning_turns_by_the_second_unless_the_yaw_is_fixed),
	    cmocka_unit_test(a_hill_behind_the_target_tilts_the_view_smoothly_and_no_more_than_it_must),
	    cmocka_unit_test(following_and_riding_are_the_same_at_any_frame_rate),
	    cmocka_unit_test(following_starts_without_a_jump_and_then_does_not_lag),
	    cmocka_unit_test(following_ends_where_it_stands_when_the_vehicle_is_gone),
	    cmocka_unit_test(setting_an_angle_keeps_following_even_before_the_first_frame),
	    cmocka_unit_test(the_chase_view_is_behind_the_vehicle_and_in_perspective),
	    cmocka_unit_test(the_cab_is_at_the_nose_looking_ahead),
	    cmocka_unit_test(in_a_tunnel_the_ride_goes_on_above_the_ground),
	    cmocka_unit_test(leaving_a_ride_restores_the_view_even_when_another_began_on_the_way_back),
	    cmocka_unit_test(the_distance_keeps_its_range_on_a_ride),
	    cmocka_unit_test(shake_is_bounded_moves_only_the_centre_and_dies_away),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
