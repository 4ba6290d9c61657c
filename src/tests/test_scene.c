/** @file Keeping a scene up to date, and surviving whatever the game's sprites are. */
#include <string.h>

#include <stb/stb_ds.h>

#include "3d/pick/pick.h"
#include "tests/fixtures/check.h"
#include "tests/fixtures/town.h"

enum { ATLAS_HEIGHT = 4096, OLD = THING_COLOURS, NEW };

static uint32_t quads_rewritten(const Town *town)
{
	const R3dRange *changes = town->scene->store.pool.changes;
	uint32_t count = 0;
	for (ptrdiff_t i = 0; i < arrlen(changes); i++) count += changes[i].count;
	return count;
}

TEST(a_changed_tile_rewrites_only_its_own_quads_and_shows_at_once)
{
	Town *town = town_create(LAND_PLAIN, R3D_STYLE_SOLIDS, ATLAS_HEIGHT);
	for (int i = 0; i < 64; i++) town_put(town, 17 + i % 8, 17 + i / 8, FIGURE_HOUSE, OLD);
	R3dView view = town_view(town, 20.5, 20.5, 71, 50, 12);
	town_draw(town, &view);
	assert_true(quads_rewritten(town) > 500);
	r3d_scene_forget_changes(town->scene);
	town_put(town, 20, 20, FIGURE_HOUSE, NEW);
	town_frame(town, &view);
	assert_in_range(quads_rewritten(town), 1, 24);
	town_draw(town, &view);
	assert_int_equal(town_drawn_colour(town, TOWN_WIDTH / 2, TOWN_HEIGHT / 2), NEW);
	town_destroy(town);
}

TEST(marking_tiles_that_have_not_changed_rewrites_nothing)
{
	Town *town = town_create(LAND_TERRACES, R3D_STYLE_BILLBOARDS, ATLAS_HEIGHT);
	town_populate(town);
	R3dView view = town_view(town, 20.5, 20.5, 71, 50, 12);
	town_draw(town, &view);
	r3d_scene_forget_changes(town->scene);
	r3d_scene_mark(town->scene, -5, 1 << 20);
	r3d_scene_mark_all(town->scene);
	town_frame(town, &view);
	assert_int_equal(quads_rewritten(town), 0);
	assert_false(r3d_scene_has_changed(town->scene));
	town_destroy(town);
}

TEST(a_slow_machine_spreads_a_chunk_over_frames_and_never_shows_part_of_one)
{
	static R3dColour hurried[TOWN_HEIGHT][TOWN_WIDTH];
	Town *town = town_create(LAND_PLAIN, R3D_STYLE_BILLBOARDS, ATLAS_HEIGHT);
	R3dView view = town_view(town, 24, 24, 71, 85, 4);
	town->budget_s = 0.05;
	int frames = 0;
	do {
		town_frame(town, &view);
		assert_int_equal(r3d_frame_chunks(&town->frame), town->frame.survey.complete);
		assert_int_equal(arrlen(town->frame.survey.distant), !town->frame.survey.complete);
	} while (++frames < 100 && !town->frame.survey.complete);
	assert_in_range(frames, 3, 7);
	town_draw(town, &view);
	memcpy(hurried, town->picture, sizeof hurried);
	town_destroy(town);

	town = town_create(LAND_PLAIN, R3D_STYLE_BILLBOARDS, ATLAS_HEIGHT);
	town_draw(town, &view);
	assert_memory_equal(hurried, town->picture, sizeof hurried);
	town_destroy(town);
}

TEST(odd_sprites_draw_what_they_have_and_harm_nothing_else)
{
	const struct {
		Figure figure;
		int least, most;
	} cases[] = {{FIGURE_MISSING, 0, 0},
	             {FIGURE_EMPTY, 0, 0},
	             {FIGURE_CLEAR, 0, 0},
	             {FIGURE_DOT, 0, 40},
	             {FIGURE_HUGE, 5000, 30000}};
	for (int i = 0; i < 2 * COUNT(cases); i++) {
		Town *town = town_create(LAND_PLAIN, i % 2 ? R3D_STYLE_SOLIDS : R3D_STYLE_BILLBOARDS, ATLAS_HEIGHT);
		town_put(town, 20, 20, cases[i / 2].figure, NEW);
		town_put(town, 22, 19, FIGURE_HOUSE, OLD);
		R3dView view = town_view(town, 20.5, 20.5, 58, 33, 7);
		town_draw(town, &view);
		int drawn = town_count_colour(town, NEW);
		assert_true(drawn >= cases[i / 2].least && drawn <= cases[i / 2].most);
		assert_true(town_count_colour(town, OLD) > 500);
		R3dPick pick = r3d_pick(&town->frame, town->scene, PIXEL(TOWN_WIDTH / 2.0, TOWN_HEIGHT / 2.0 - 20));
		assert_int_equal(pick.kind, cases[i / 2].figure == FIGURE_HUGE ? R3D_HIT_TILE : R3D_HIT_NOTHING);
		town_destroy(town);
	}
}

TEST(a_tiny_atlas_lowers_the_detail_and_the_ground_can_still_be_picked)
{
	for (int atlas_height = 8; atlas_height <= 64; atlas_height *= 8) {
		Town *town = town_create(LAND_TERRACES, R3D_STYLE_SOLIDS, atlas_height);
		town_populate(town);
		R3dView view = town_view(town, 20.5, 20.5, 58, 53, 9);
		for (int frame = 0; frame < 20; frame++) {
			town_frame(town, &view);
			r3d_soft_draw(town->soft, town->scene, &town->frame,
			              (R3dSoftTarget){.colours = town->picture[0], .stride = TOWN_WIDTH});
			assert_int_equal(town->picture[TOWN_HEIGHT - 1][TOWN_WIDTH - 1].a, 255);
			assert_true(r3d_pick(&town->frame, town->scene, PIXEL(150, 120)).on_ground);
		}
		assert_true(r3d_scene_detail(town->scene).chunk_scale > town->scene->options.chunk_scale);
		assert_false(r3d_scene_needs_room(town->scene));
		town_destroy(town);
	}
}

enum { CORNERS = 4, CORNER_TOWERS = 25, TIGHT_ATLAS_HEIGHT = 152 };

/** Each corner of the map has towers of its own, and one more bus. @return A view of one that shows no other's chunk.
 */
static R3dView corner_view(Town *town, int corner)
{
	int x = 5 + corner % 2 * 32;
	int y = 5 + corner / 2 * 32;
	for (int i = 0; i < CORNER_TOWERS; i++)
		town_put(town, x + i % 5, y + i / 5 + (i / 5 < 2 ? -1 : 1), FIGURE_TOWER,
		         2 * COLOURS + corner * CORNER_TOWERS + i);
	town->bus_count = 0;
	for (int i = 0; i <= corner; i++) town_add_bus(town, x + i + 0.5, y + 2, 1);
	return town_view(town, x + 2, y + 2, 71, 80, 9);
}

TEST(a_tour_of_more_art_than_the_atlas_holds_loses_nothing_and_never_starts_afresh)
{
	static R3dColour roomy[CORNERS][TOWN_HEIGHT][TOWN_WIDTH];
	Town *town = town_create(LAND_PLAIN, R3D_STYLE_BILLBOARDS, ATLAS_HEIGHT);
	for (int corner = 0; corner < CORNERS; corner++) {
		R3dView view = corner_view(town, corner);
		town_draw(town, &view);
		assert_true(town_count_colour(town, BUS_COLOURS + corner) > 60);
		memcpy(roomy[corner], town->picture, sizeof town->picture);
	}
	assert_true(town->scene->store.workshop.cells->cache.held_texels > (int64_t)R3D_ATLAS_WIDTH * TIGHT_ATLAS_HEIGHT);
	town_destroy(town);

	town = town_create(LAND_PLAIN, R3D_STYLE_BILLBOARDS, TIGHT_ATLAS_HEIGHT);
	for (int step = 0; step < 3 * CORNERS; step++) {
		R3dView view = corner_view(town, step % CORNERS);
		town_draw(town, &view);
		const R3dTraffic *traffic = &town->scene->traffic;
		const R3dCell *bus = traffic->models[traffic->movers[step % CORNERS].model].cells;
		assert_int_equal(r3d_cell_sample(town->scene->store.workshop.cells, bus, 0, -3).a, 255);
		int differing = 0;
		for (int i = 0; i < TOWN_WIDTH * TOWN_HEIGHT; i++) {
			differing += memcmp(&town->picture[i / TOWN_WIDTH][i % TOWN_WIDTH],
			                    &roomy[step % CORNERS][i / TOWN_WIDTH][i % TOWN_WIDTH], sizeof(R3dColour)) != 0;
		}
		assert_in_range(differing, 0, 30); /* Coordinates round differently elsewhere in the atlas. */
	}
	assert_int_equal(town->scene->room.restarts, 0);
	town_destroy(town);
}

TEST(detail_that_was_lowered_for_a_crowded_view_comes_back_elsewhere)
{
	Town *town = town_create(LAND_PLAIN, R3D_STYLE_BILLBOARDS, TIGHT_ATLAS_HEIGHT);
	for (int i = 0; i < 144; i++) town_put(town, 2 + i % 12, 2 + i / 12, FIGURE_TOWER, 2 * COLOURS + i);
	R3dView view = town_view(town, 8, 8, 71, 80, 9);
	for (int frame = 0; frame < 4; frame++) town_frame(town, &view);
	assert_int_equal(town->scene->room.steps_down, 3);
	view = town_view(town, 39, 39, 71, 80, 9);
	for (int frame = 0; frame < 5000 && town->scene->room.steps_down > 0; frame++) town_frame(town, &view);
	assert_int_equal(town->scene->room.steps_down, 0);
	town_destroy(town);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(a_changed_tile_rewrites_only_its_own_quads_and_shows_at_once),
	    cmocka_unit_test(marking_tiles_that_have_not_changed_rewrites_nothing),
	    cmocka_unit_test(a_slow_machine_spreads_a_chunk_over_frames_and_never_shows_part_of_one),
	    cmocka_unit_test(odd_sprites_draw_what_they_have_and_harm_nothing_else),
	    cmocka_unit_test(a_tiny_atlas_lowers_the_detail_and_the_ground_can_still_be_picked),
	    cmocka_unit_test(a_tour_of_more_art_than_the_atlas_holds_loses_nothing_and_never_starts_afresh),
	    cmocka_unit_test(detail_that_was_lowered_for_a_crowded_view_comes_back_elsewhere),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
