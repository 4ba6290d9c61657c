/** @file Which cells make way in a full atlas. */
#include "3d/sprites/cache.h"
#include "tests/fixtures/check.h"

/** The atlas holds this many cells, keyed from 1, and evicts one at a time. */
enum { CELLS = 16, WIDTH = R3D_ATLAS_WIDTH / CELLS, HEIGHT = R3D_ATLAS_GRID };

static bool add(R3dCache *cache, uint64_t key)
{
	R3dRect rect;
	return r3d_cache_reserve(cache, WIDTH, HEIGHT, &rect) && r3d_cache_add(cache, key, (R3dCell){0}, rect) != NULL;
}

static R3dCache full_cache(void)
{
	R3dCache cache = {.atlas = r3d_atlas_create(HEIGHT)};
	for (int key = 1; key <= CELLS; key++) assert_true(add(&cache, key));
	return cache;
}

TEST(the_least_recently_used_cell_that_nothing_holds_goes_first)
{
	R3dCache cache = full_cache();
	R3dHold hold = {0};
	r3d_cache_hold(&cache, &hold, r3d_cache_find(&cache, 1));
	for (int key = 2; key <= CELLS; key++) {
		if (key != 7 && key != 11) r3d_cache_find(&cache, key);
	}
	assert_true(add(&cache, 101) && add(&cache, 102));
	for (int key = 1; key <= CELLS; key++) assert_int_equal(r3d_cache_find(&cache, key) == NULL, key == 7 || key == 11);
	assert_int_equal(r3d_cache_find(&cache, 101)->rect.x, 6 * WIDTH);
	assert_int_equal(r3d_cache_find(&cache, 102)->rect.x, 10 * WIDTH);
	assert_false(cache.full);
	r3d_cache_release(&cache, &hold);
	r3d_cache_free(&cache);
}

TEST(a_cell_stays_until_its_last_holder_lets_go)
{
	R3dCache cache = full_cache();
	R3dHold all = {0};
	R3dHold quarter = {0};
	for (int i = 0; i < 2 * CELLS; i++) r3d_cache_hold(&cache, &all, r3d_cache_find(&cache, 1 + i % CELLS));
	for (int key = 1; key <= CELLS / 4; key++) r3d_cache_hold(&cache, &quarter, r3d_cache_find(&cache, key));
	assert_near(r3d_cache_load(&cache), 1, 0);
	assert_false(add(&cache, 100));
	assert_true(cache.full);

	r3d_cache_release(&cache, &all);
	assert_near(r3d_cache_load(&cache), 0.25, 0);
	for (int key = 100; key < 150; key++) assert_true(add(&cache, key));
	for (int key = 1; key <= CELLS; key++) assert_int_equal(r3d_cache_find(&cache, key) != NULL, key <= CELLS / 4);
	r3d_cache_release(&cache, &quarter);
	r3d_cache_free(&cache);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(the_least_recently_used_cell_that_nothing_holds_goes_first),
	    cmocka_unit_test(a_cell_stays_until_its_last_holder_lets_go),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
