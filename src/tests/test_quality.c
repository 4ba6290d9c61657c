/** @file The governor that chooses the quality for `auto`. */
#include "3d/scene/quality.h"
#include "tests/fixtures/check.h"

static const double ALLOWED_S = 0.017;

TEST(it_settles_on_the_best_quality_that_is_fast_enough_and_never_oscillates)
{
	uint64_t seed = 11;
	for (R3dQuality best = R3D_QUALITY_LOW; best <= R3D_QUALITY_HIGH; best++) {
		R3dGovernor governor = {0};
		for (int frame = 0; frame < 5000; frame++) {
			R3dQuality before = r3d_governor_quality(&governor);
			double load = before > best ? random_real(&seed, 0.9, 2) : random_real(&seed, 0.1, 1.1);
			r3d_governor_observe(&governor, load * ALLOWED_S, ALLOWED_S);
			assert_in_range(r3d_governor_quality(&governor), best, before);
		}
		assert_int_equal(r3d_governor_quality(&governor), best);
	}
}

TEST(a_short_stall_costs_no_quality_and_nothing_goes_below_low)
{
	R3dGovernor governor = {0};
	for (int frame = 0; frame < 1000; frame++) r3d_governor_observe(&governor, frame % 97 < 10 ? 1 : 0.005, ALLOWED_S);
	assert_int_equal(r3d_governor_quality(&governor), R3D_QUALITY_HIGH);
	for (int frame = 0; frame < 1000; frame++) r3d_governor_observe(&governor, 1, ALLOWED_S);
	assert_int_equal(r3d_governor_quality(&governor), R3D_QUALITY_LOW);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(it_settles_on_the_best_quality_that_is_fast_enough_and_never_oscillates),
	    cmocka_unit_test(a_short_stall_costs_no_quality_and_nothing_goes_below_low),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
