/** @file When a tick lets a frame go first. */
#include "3d/scene/turns.h"
#include "tests/fixtures/check.h"

static const double TICK_INTERVAL_S = 0.027;

/** Frames 16 ms apart, but for the last, which a tick held up and which came at 10 s. */
static R3dTurns with_ticks_of(double tick_s)
{
	R3dTurns turns = {.tick_s = tick_s};
	const double frames_s[] = {9.964, 9.980, 10};
	for (int i = 0; i < COUNT(frames_s); i++) r3d_turns_note_frame(&turns, frames_s[i]);
	return turns;
}

TEST(a_tick_waits_only_when_it_would_be_in_the_next_frames_way)
{
	R3dTurns turns = with_ticks_of(0.005);
	assert_near(r3d_turns_patience_s(&turns, 10.010, TICK_INTERVAL_S), 0, 0);
	assert_near(r3d_turns_patience_s(&turns, 10.012, TICK_INTERVAL_S), 0.010, 1e-12);
	assert_near(r3d_turns_patience_s(&turns, 10.020, TICK_INTERVAL_S), 0.010, 1e-12);
}

TEST(a_tick_spends_only_time_that_the_game_has_to_spare)
{
	R3dTurns turns = with_ticks_of(0.022);
	assert_near(r3d_turns_patience_s(&turns, 10.015, TICK_INTERVAL_S), 0.003, 1e-12);
	assert_near(r3d_turns_patience_s(&turns, 10.010, TICK_INTERVAL_S), 0, 0);
	const double fast_forward_s = 0.001;
	assert_near(r3d_turns_patience_s(&turns, 10.0165, fast_forward_s), 0, 0);
}

TEST(a_tick_does_not_wait_for_frames_that_have_stopped_or_never_began)
{
	R3dTurns turns = with_ticks_of(0.005);
	assert_near(r3d_turns_patience_s(&turns, 10.050, TICK_INTERVAL_S), 0, 0);
	assert_near(r3d_turns_patience_s(&(R3dTurns){.tick_s = 0.005}, 10, TICK_INTERVAL_S), 0, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(a_tick_waits_only_when_it_would_be_in_the_next_frames_way),
	    cmocka_unit_test(a_tick_spends_only_time_that_the_game_has_to_spare),
	    cmocka_unit_test(a_tick_does_not_wait_for_frames_that_have_stopped_or_never_began),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
