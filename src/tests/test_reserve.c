/** @file The reserve, against a real limit on the process's address space. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include <stb/stb_ds.h>

#include "3d/reserve.h"
#include "tests/fixtures/check.h"

enum { LITTLE = 1 << 20 };

static struct rlimit original;

static void leave(size_t bytes)
{
	char pages[32] = "";
	FILE *sizes = fopen("/proc/self/statm", "r");
	assert_non_null(fgets(pages, sizeof pages, sizes));
	(void)fclose(sizes);
	struct rlimit limit = {strtoul(pages, NULL, 10) * sysconf(_SC_PAGESIZE) + bytes, original.rlim_max};
	assert_int_equal(setrlimit(RLIMIT_AS, &limit), 0);
}

static int tear_down(void **state)
{
	(void)state;
	r3d_reserve_release();
	return setrlimit(RLIMIT_AS, &original);
}

TEST(an_array_grows_into_the_reserve_when_nothing_else_is_left)
{
	char *bytes = NULL;
	assert_true(r3d_reserve_renew());
	arrput(bytes, 'a');
	assert_true(r3d_reserve_is_held());

	leave(LITTLE);
	arrsetlen(bytes, R3D_RESERVE_BYTES / 2);
	arrlast(bytes) = 'z';
	assert_int_equal(bytes[0], 'a');
	assert_false(r3d_reserve_is_held());
	arrfree(bytes);
}

TEST(the_reserve_is_kept_only_while_as_much_again_is_free)
{
	leave(2 * R3D_RESERVE_BYTES + LITTLE);
	assert_true(r3d_reserve_renew());
	assert_true(r3d_reserve_renew());
	leave(R3D_RESERVE_BYTES - LITTLE);
	assert_false(r3d_reserve_renew());
	assert_false(r3d_reserve_release());
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test_teardown(an_array_grows_into_the_reserve_when_nothing_else_is_left, tear_down),
	    cmocka_unit_test_teardown(the_reserve_is_kept_only_while_as_much_again_is_free, tear_down),
	};
	return getrlimit(RLIMIT_AS, &original) != 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
