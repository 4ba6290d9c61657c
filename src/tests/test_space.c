/** @file Taking and giving back rectangles of a grid. */
#include <stdlib.h>

#include "3d/sprites/space.h"
#include "tests/fixtures/check.h"

enum { ROWS = 24 };

static bool taken[ROWS][R3D_SPACE_COLUMNS];

static bool is_free(R3dRect rect)
{
	for (int i = 0; i < rect.width * rect.height; i++) {
		if (taken[rect.y + i / rect.width][rect.x + i % rect.width]) return false;
	}
	return true;
}

static void mark(R3dRect rect, bool value)
{
	for (int i = 0; i < rect.width * rect.height; i++) taken[rect.y + i / rect.width][rect.x + i % rect.width] = value;
}

static bool search_everywhere(R3dRect *rect)
{
	for (rect->y = 0; rect->y + rect->height <= ROWS; rect->y++) {
		for (rect->x = 0; rect->x + rect->width <= R3D_SPACE_COLUMNS; rect->x++) {
			if (is_free(*rect)) return true;
		}
	}
	return false;
}

TEST(a_rectangle_goes_where_a_search_of_every_place_puts_it)
{
	R3dSpace *space = r3d_space_create(ROWS);
	R3dRect held[90] = {0};
	uint64_t seed = 3;
	int refusals = 0;
	for (int step = 0; step < 1500; step++) {
		R3dRect *rect = &held[random_int(&seed, COUNT(held))];
		r3d_space_give_back(space, *rect);
		mark(*rect, false);
		R3dRect wanted = {.width = 1 + random_int(&seed, step % 9 ? 40 : 200), .height = 1 + random_int(&seed, 9)};
		*rect = wanted;
		bool fits = search_everywhere(&wanted);
		assert_int_equal(r3d_space_take(space, rect), fits);
		if (fits) assert_memory_equal(rect, &wanted, sizeof wanted);
		if (!fits) *rect = (R3dRect){0};
		mark(*rect, true);
		refusals += !fits;
	}
	assert_in_range(refusals, 20, 700);
	free(space);
}

TEST(the_whole_grid_can_be_taken_but_no_more)
{
	R3dSpace *space = r3d_space_create(ROWS);
	assert_false(r3d_space_take(space, &(R3dRect){0, 0, R3D_SPACE_COLUMNS + 1, 1}));
	assert_false(r3d_space_take(space, &(R3dRect){0, 0, 1, ROWS + 1}));
	assert_true(r3d_space_take(space, &(R3dRect){0, 0, R3D_SPACE_COLUMNS, ROWS}));
	assert_false(r3d_space_take(space, &(R3dRect){0, 0, 1, 1}));
	free(space);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(a_rectangle_goes_where_a_search_of_every_place_puts_it),
	    cmocka_unit_test(the_whole_grid_can_be_taken_but_no_more),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
