/** @file What the mouse does to a rig. */
#include "3d/camera/drag.h"
#include "3d/units.h"
#include "tests/fixtures/check.h"
#include "tests/fixtures/land.h"

static const R3dPixel PRESS = {310.5, 420.5};

/* Well inside the largest map, or on the hills, so that the map's edge is never in the way. */
static R3dRig random_rig(uint64_t *seed, int trial)
{
	R3dRig rig = land_rig(trial % 2 ? LAND_TERRACES : LAND_VAST);
	if (trial % 2 == 0) r3d_rig_place(&rig, &(R3dPlacement){{true, true}, {3900.4, 3800.7}});
	r3d_rig_set_projection(&rig, trial / 2 % 4);
	rig_set(&rig, R3D_FIELD_YAW, random_real(seed, 0, 360));
	rig_set(&rig, R3D_FIELD_PITCH, random_real(seed, 8, 80));
	rig_set(&rig, R3D_FIELD_DISTANCE, random_real(seed, 3, 7));
	return rig;
}

static R3dDrag press(const R3dRig *rig, R3dButton button, R3dMouseRules rules)
{
	return r3d_drag_begin(rig, PRESS, button, false, false, rules);
}

TEST(a_grip_is_on_the_ground_or_else_at_the_depth_of_the_target)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	rig_set(&rig, R3D_FIELD_PITCH, 12);
	R3dGrip ground = r3d_gesture_grip(&rig, PRESS);
	assert_true(ground.on_ground);
	assert_near(ground.place.z, PLAIN_LEVEL * R3D_LEVEL_TILES, 1e-14);
	const R3dPixel beyond[] = {{310, 20}, {310, 205}}; /* Sky, and ground over twice the distance away. */
	for (int i = 0; i < COUNT(beyond); i++) {
		R3dGrip grip = r3d_gesture_grip(&rig, beyond[i]);
		assert_false(grip.on_ground);
		assert_near(r3d_camera_depth(&rig.camera, grip.place), 0, 1e-6);
	}
}

TEST(the_gripped_place_stays_under_the_pointer_while_orbiting)
{
	uint64_t seed = 5;
	for (int trial = 0; trial < 200; trial++) {
		R3dRig rig = random_rig(&seed, trial);
		double distance = rig.view.distance;
		double yaw_deg = rig.view.yaw_deg;
		R3dGrip grip = r3d_gesture_grip(&rig, random_pixel(&seed, PICTURE_WIDTH, PICTURE_HEIGHT));
		double pitch_deg = random_real(&seed, -3, 3);
		for (int move = 0; move < 30; move++) {
			r3d_gesture_orbit(&rig, &grip, 4, pitch_deg);
			r3d_rig_step(&rig, 1.0 / 60, NULL);
			assert_pixel(rig_pixel(&rig, grip.place), grip.pixel, 2e-3);
		}
		assert_near(r3d_turn_deg(yaw_deg, rig.view.yaw_deg), 120, 1e-11);
		assert_near(rig.view.distance, distance, 0);
	}
}

TEST(the_place_under_the_pointer_stays_there_while_zooming)
{
	uint64_t seed = 6;
	for (int trial = 0; trial < 200; trial++) {
		R3dRig rig = random_rig(&seed, trial);
		R3dPixel pointer = random_pixel(&seed, PICTURE_WIDTH, PICTURE_HEIGHT);
		for (int step = 0; step < 16; step++) {
			R3dGrip grip = r3d_gesture_grip(&rig, pointer);
			r3d_gesture_wheel(&rig, pointer, step < 6 ? 1 : -1, 1);
			assert_pixel(rig_pixel(&rig, grip.place), pointer, 2e-3);
		}
	}
}

TEST(the_wheel_is_a_tenth_a_step_counts_fractions_and_gains_when_spun)
{
	const double cases[][3] = {
	    {1, 0.5, 1.1}, {-1, 0.5, 1 / 1.1}, {0.25, 0.016, 1.0241136890844451}, {1, 0.03, 1.21}, {1, 0, 1.331}};
	for (int i = 0; i < COUNT(cases); i++) {
		R3dRig rig = land_rig(LAND_PLAIN);
		r3d_gesture_wheel(&rig, PRESS, cases[i][0], cases[i][1]);
		assert_near(rig.view.distance, 13 * cases[i][2], 3e-14);
	}
}

TEST(zooming_at_the_limit_does_not_slide_the_view)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	rig_set(&rig, R3D_FIELD_DISTANCE, 2);
	R3dView before = rig.view;
	r3d_gesture_zoom(&rig, PRESS, 0.5);
	assert_true(same_view(&rig.view, &before));
}

TEST(the_ground_follows_a_pan)
{
	for (R3dProjection projection = R3D_PERSPECTIVE; projection <= R3D_CUSTOM; projection++) {
		R3dRig rig = land_rig(LAND_TERRACES);
		r3d_rig_set_projection(&rig, projection);
		R3dDrag drag = press(&rig, R3D_BUTTON_RIGHT, (R3dMouseRules){0});
		const R3dPoint place = drag.grip.place;
		for (int move = 1; move <= 40; move++) {
			r3d_drag_move(&drag, &rig, PIXEL(11, -4));
			assert_pixel(rig_pixel(&rig, place), PIXEL(PRESS.x + 11 * move, PRESS.y - 4 * move), 1e-3);
		}
		assert_false(r3d_drag_end(&drag, &rig));
		assert_near(rig.view.distance, 13, 0);
	}
}

TEST(panning_and_scrolling_over_bumps_do_not_bob)
{
	for (int scrolls = 0; scrolls < 2; scrolls++) {
		R3dRig rig = land_rig(LAND_HILLS);
		r3d_rig_place(&rig, &(R3dPlacement){{true, true, false, true, false, true}, {22.5, 43.4, 0, 90, 0, 30}});
		R3dGrip grip = r3d_gesture_grip(&rig, PIXEL(100, 330));
		double ground = rig.view.target.z;
		double ground_travel = 0;
		double travel = 0;
		for (int move = 1; move <= 200; move++) {
			R3dPoint before = rig.view.target;
			if (scrolls) r3d_gesture_scroll(&rig, PIXEL(-4, 0));
			if (!scrolls) r3d_gesture_pan(&rig, &grip, PIXEL(100 + 4 * move, 330));
			r3d_rig_step(&rig, 1.0 / 60, NULL);
			double below = r3d_terrain_height(rig.stage.terrain, rig.view.target.x, rig.view.target.y);
			ground_travel += fabs(below - ground);
			ground = below;
			travel += fabs(rig.view.target.z - before.z);
		}
		assert_true(ground_travel > 1);
		assert_true(travel > 0 && travel < ground_travel / 10);
	}
}

TEST(scrolling_moves_the_view_by_pixels_in_its_own_directions)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	r3d_rig_set_projection(&rig, R3D_ISOMETRIC);
	R3dPoint before = rig.view.target;
	r3d_gesture_scroll(&rig, PIXEL(30, -20));
	r3d_gesture_scroll(&rig, PIXEL(40, -25));
	rig_run(&rig, 2, NULL);
	assert_pixel(rig_pixel(&rig, before), PIXEL(500 - 70, 320 + 45), 1e-4);
}

TEST(orbiting_and_zooming_keep_following_and_panning_ends_it)
{
	const R3dSubject ship = {.position = {20.2, 30.5, 0.7}};
	R3dRig rig = land_rig(LAND_PLAIN);
	r3d_rig_follow(&rig, R3D_FOLLOW_TARGET);
	rig_run(&rig, 2, &ship);
	R3dGrip grip = r3d_gesture_grip(&rig, PRESS);
	r3d_gesture_orbit(&rig, &grip, 25, 5);
	r3d_gesture_zoom(&rig, PRESS, 2);
	assert_int_equal(rig.follow, R3D_FOLLOW_TARGET);
	assert_point(rig.view.target, ship.position, 0);
	r3d_gesture_pan(&rig, &grip, PIXEL(300, 400));
	assert_int_equal(rig.follow, R3D_FOLLOW_OFF);
}

TEST(panning_out_of_a_cab_returns_to_the_pitch_from_before_the_ride)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	r3d_rig_follow(&rig, R3D_FOLLOW_CAB);
	rig_run(&rig, 2, &(R3dSubject){.position = {20.2, 30.5, 0.7}});
	R3dDrag drag = press(&rig, R3D_BUTTON_RIGHT, (R3dMouseRules){0});
	r3d_drag_move(&drag, &rig, PIXEL(6, 2));
	rig_run(&rig, 2, NULL);
	assert_near(rig.camera.view.pitch_deg, 38, 1e-12);
}

TEST(a_press_that_moves_under_five_pixels_is_a_click)
{
	for (int far = 0; far < 2; far++) {
		R3dRig rig = land_rig(LAND_PLAIN);
		R3dView before = rig.view;
		R3dDrag drag = press(&rig, R3D_BUTTON_LEFT, (R3dMouseRules){0});
		r3d_drag_move(&drag, &rig, PIXEL(3, 0));
		r3d_drag_move(&drag, &rig, PIXEL(0, far ? 4 : 3.9));
		assert_int_equal(rig.held, far);
		assert_int_equal(r3d_drag_end(&drag, &rig), !far);
		assert_int_equal(same_view(&rig.view, &before), !far);
		assert_false(rig.held);
	}
}

TEST(dragging_right_turns_the_near_ground_right_and_dragging_down_looks_from_above)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	R3dDrag drag = press(&rig, R3D_BUTTON_LEFT, (R3dMouseRules){0});
	r3d_drag_move(&drag, &rig, PIXEL(64, 32));
	assert_near(rig.view.yaw_deg, 71 - 24, 1e-13);
	assert_near(rig.view.pitch_deg, 38 + 7.5, 1e-13);
}

TEST(each_button_does_what_the_settings_say)
{
	const struct {
		R3dButton button;
		bool ctrl, tool;
		R3dMouseRules rules;
		R3dDragKind kind;
	} cases[] = {
	    {R3D_BUTTON_LEFT, .kind = R3D_DRAG_ORBIT},
	    {R3D_BUTTON_LEFT, .tool = true, .kind = R3D_DRAG_NONE},
	    {R3D_BUTTON_LEFT, .rules.left_pans = true, .kind = R3D_DRAG_PAN},
	    {R3D_BUTTON_RIGHT, .tool = true, .kind = R3D_DRAG_PAN},
	    {R3D_BUTTON_RIGHT, .ctrl = true, .kind = R3D_DRAG_ORBIT},
	    {R3D_BUTTON_RIGHT, .rules.left_pans = true, .kind = R3D_DRAG_ORBIT},
	    {R3D_BUTTON_MIDDLE, .kind = R3D_DRAG_PAN},
	    {R3D_BUTTON_MIDDLE, .ctrl = true, .kind = R3D_DRAG_ORBIT},
	    {R3D_BUTTON_MIDDLE, .rules.middle_orbits = true, .kind = R3D_DRAG_ORBIT},
	};
	for (int i = 0; i < COUNT(cases); i++) {
		R3dRig rig = land_rig(LAND_PLAIN);
		R3dView before = rig.view;
		R3dDrag drag = r3d_drag_begin(&rig, PRESS, cases[i].button, cases[i].ctrl, cases[i].tool, cases[i].rules);
		assert_int_equal(drag.kind, cases[i].kind);
		r3d_drag_move(&drag, &rig, PIXEL(20, 9));
		assert_int_equal(rig.view.yaw_deg != before.yaw_deg, cases[i].kind == R3D_DRAG_ORBIT);
		assert_int_equal(same_view(&rig.view, &before), cases[i].kind == R3D_DRAG_NONE);
	}
}

TEST(the_scroll_mode_reverses_and_locks_only_the_right_button)
{
	for (R3dButton button = R3D_BUTTON_RIGHT; button <= R3D_BUTTON_MIDDLE; button++) {
		R3dRig rig = land_rig(LAND_PLAIN);
		R3dDrag drag = press(&rig, button, (R3dMouseRules){.locked = true, .moves_view = true});
		R3dPoint place = drag.grip.place;
		r3d_drag_move(&drag, &rig, PIXEL(20, 9));
		R3dPixel moved = {PRESS.x + 20, PRESS.y + 9};
		bool right = button == R3D_BUTTON_RIGHT;
		assert_pixel(rig_pixel(&rig, place), right ? PIXEL(PRESS.x - 20, PRESS.y - 9) : moved, 1e-3);
		assert_pixel(drag.grip.pixel, right ? PRESS : moved, 0);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(a_grip_is_on_the_ground_or_else_at_the_depth_of_the_target),
	    cmocka_unit_test(the_gripped_place_stays_under_the_pointer_while_orbiting),
	    cmocka_unit_test(the_place_under_the_pointer_stays_there_while_zooming),
	    cmocka_unit_test(the_wheel_is_a_tenth_a_step_counts_fractions_and_gains_when_spun),
	    cmocka_unit_test(zooming_at_the_limit_does_not_slide_the_view),
	    cmocka_unit_test(the_ground_follows_a_pan),
	    cmocka_unit_test(panning_and_scrolling_over_bumps_do_not_bob),
	    cmocka_unit_test(scrolling_moves_the_view_by_pixels_in_its_own_directions),
	    cmocka_unit_test(orbiting_and_zooming_keep_following_and_panning_ends_it),
	    cmocka_unit_test(panning_out_of_a_cab_returns_to_the_pitch_from_before_the_ride),
	    cmocka_unit_test(a_press_that_moves_under_five_pixels_is_a_click),
	    cmocka_unit_test(dragging_right_turns_the_near_ground_right_and_dragging_down_looks_from_above),
	    cmocka_unit_test(each_button_does_what_the_settings_say),
	    cmocka_unit_test(the_scroll_mode_reverses_and_locks_only_the_right_button),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
