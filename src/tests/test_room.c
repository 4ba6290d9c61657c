/** @file Lowering the detail for want of room, and raising it again. */
#include "3d/scene/room.h"
#include "tests/fixtures/check.h"

TEST(art_gets_coarser_before_land_does_and_only_when_room_runs_out_twice_running)
{
	R3dRoom room = {0};
	r3d_room_restart(&room, 100, false);
	r3d_room_restart(&room, 101, false);
	r3d_room_restart(&room, 130, true);
	const R3dDetail wanted[] = {{12, 2}, {12, 1}, {12, 0}, {24, 0}, {48, 0}};
	for (int i = 0; i < COUNT(wanted); i++) {
		assert_near(r3d_room_detail(&room, 12).chunk_scale, wanted[i].chunk_scale, 0);
		assert_int_equal(r3d_room_detail(&room, 12).zoom, wanted[i].zoom);
		r3d_room_restart(&room, 131 + i, true);
	}
}

TEST(a_view_at_the_edge_of_fitting_does_not_go_up_and_down)
{
	R3dRoom room = {0};
	r3d_room_restart(&room, 0, true);
	int tries = 0;
	for (int second = 0; second < 3600; second++) {
		if (!r3d_room_is_worth_a_look(&room, second)) continue;
		r3d_room_raise(&room, second);
		r3d_room_restart(&room, second, true);
		tries++;
	}
	assert_int_equal(tries, 4); /* After waits of 2, 16, 128 and 1024 seconds. */
	assert_int_equal(room.steps_down, 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(art_gets_coarser_before_land_does_and_only_when_room_runs_out_twice_running),
	    cmocka_unit_test(a_view_at_the_edge_of_fitting_does_not_go_up_and_down),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
