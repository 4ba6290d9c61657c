/** @file Smoothing the steps of vehicles. */
#include "3d/traffic/motion.h"
#include "tests/fixtures/check.h"

static const R3dVehicle LORRY = {
    .x = 65000, .y = 64000, .z = 24, .steps_a_tick = 0.5F, .kind = R3D_VEHICLE_ROAD, .direction = 5};

/* A step along x every other tick, and from the twentieth tick along y too. */
static R3dMotion after_driving(int ticks, int frames_a_tick)
{
	R3dVehicle lorry = LORRY;
	R3dMotion motion = r3d_motion_start(&lorry);
	for (int tick = 0; tick < ticks; tick++) {
		lorry.x += tick % 2;
		lorry.y += tick >= 20 && tick % 2;
		lorry.direction = tick >= 20 ? 4 : 5;
		for (int frame = 0; frame < frames_a_tick; frame++) r3d_motion_step(&motion, &lorry, 1.0 / frames_a_tick);
	}
	return motion;
}

TEST(motion_is_the_same_at_any_frame_rate)
{
	for (int ticks = 1; ticks < 40; ticks++) {
		R3dMotion slow = after_driving(ticks, 1);
		R3dMotion quick = after_driving(ticks, 7);
		assert_point(slow.position, quick.position, 1e-8);
		assert_near(slow.heading_deg, quick.heading_deg, 1e-12);
	}
}

TEST(uneven_steps_become_an_even_glide)
{
	for (int ticks = 12; ticks < 20; ticks++)
		assert_near(16 * (after_driving(ticks + 1, 2).position.x - after_driving(ticks, 2).position.x), 0.5, 0.06);
}

TEST(a_vehicle_stops_exactly_where_the_game_has_it)
{
	R3dMotion motion = r3d_motion_start(&LORRY);
	R3dVehicle moved = LORRY;
	moved.x += 3;
	moved.direction = 3;
	for (int frame = 0; frame < 200; frame++) r3d_motion_step(&motion, &moved, 0.5);
	assert_point(motion.position, r3d_vehicle_position(&moved), 0);
	assert_near(motion.heading_deg, 90, 1e-13);
}

TEST(a_jump_is_not_smoothed)
{
	R3dMotion motion = r3d_motion_start(&LORRY);
	R3dVehicle moved = LORRY;
	moved.y -= 80;
	r3d_motion_step(&motion, &moved, 0.5);
	assert_point(motion.position, r3d_vehicle_position(&moved), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(motion_is_the_same_at_any_frame_rate),
	    cmocka_unit_test(uneven_steps_become_an_even_glide),
	    cmocka_unit_test(a_vehicle_stops_exactly_where_the_game_has_it),
	    cmocka_unit_test(a_jump_is_not_smoothed),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
