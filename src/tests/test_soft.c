/** @file The CPU back end draws the same pixels however the work is done. */
#include <string.h>

#include "tests/fixtures/check.h"
#include "tests/fixtures/town.h"

static void assert_same_pictures(int threads, R3dVectors vectors)
{
	static R3dColour picture[TOWN_HEIGHT][TOWN_WIDTH];
	Town *town = town_create(LAND_TERRACES, R3D_STYLE_SOLIDS, 1024);
	town_populate(town);
	R3dSoft *soft = r3d_soft_create(threads, vectors);
	assert_non_null(soft);
	for (int i = 0; i < 8; i++) {
		R3dView view = town_view(town, 19.7, 20.4, 11 + 47 * i, 12 + i * 9, 5 + i * i);
		view.projection = i % 3 == 2 ? R3D_DIMETRIC : R3D_PERSPECTIVE;
		town_draw(town, &view);
		assert_true(town_count_colour(town, GROUND_COLOURS) > 0);
		town->frame.fade = (R3dFade){i % 2, view.target};
		r3d_soft_draw(town->soft, town->scene, &town->frame,
		              (R3dSoftTarget){.colours = town->picture[0], .stride = TOWN_WIDTH});
		memset(picture, 0, sizeof picture);
		r3d_soft_draw(soft, town->scene, &town->frame, (R3dSoftTarget){.colours = picture[0], .stride = TOWN_WIDTH});
		assert_true(memcmp(picture, town->picture, sizeof picture) == 0);
	}
	r3d_soft_destroy(soft);
	town_destroy(town);
}

TEST(every_instruction_set_gives_the_same_pixels)
{
	assert_same_pictures(1, R3D_VECTORS_PORTABLE);
	assert_same_pictures(1, R3D_VECTORS_AVX2);
}

TEST(any_number_of_threads_gives_the_pixels_of_one)
{
	const int counts[] = {0, 2, 3, 100};
	for (int i = 0; i < COUNT(counts); i++) assert_same_pictures(counts[i], R3D_VECTORS_WIDEST);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(every_instruction_set_gives_the_same_pixels),
	    cmocka_unit_test(any_number_of_threads_gives_the_pixels_of_one),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
