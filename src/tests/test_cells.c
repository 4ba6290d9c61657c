/** @file Recolouring and palette animation, as they reach the atlas. */
#include <string.h>

#include <stb/stb_ds.h>

#include "3d/sprites/cells.h"
#include "tests/fixtures/check.h"

enum { COMPANY = 198, LIVERY = 80, FIRE = 232 };
enum { PLAIN, IN_LIVERY, WRECKED, ON_FIRE };

/* The one sprite is a row of these. */
enum { FIXED, PAINTED, DIMMED, TRUE_COLOUR, FLAME, PIXELS };

static R3dColour palette[R3D_PALETTE_SIZE];
static R3dArt *art;
static R3dCells *cells;

static bool draw_sprite(uint32_t id, R3dSpritePicture zooms[R3D_ZOOMS])
{
	static R3dSpritePixel pixels[PIXELS] = {
	    [FIXED] = {0, 0, 0, 255, 40},         [PAINTED] = {0, 0, 0, 255, COMPANY},
	    [DIMMED] = {64, 10, 0, 255, COMPANY}, [TRUE_COLOUR] = {200, 100, 50, 255, 0},
	    [FLAME] = {0, 0, 0, 255, FIRE},
	};
	memset(zooms, 0, sizeof *zooms * R3D_ZOOMS);
	zooms[0] = (R3dSpritePicture){0, 0, PIXELS, 1, pixels};
	return id == 1;
}

static void fill_recolour(uint32_t id, R3dRecolour *recolour)
{
	for (int i = 0; i < R3D_PALETTE_SIZE; i++) recolour->indices[i] = i;
	recolour->indices[COMPANY] = id == IN_LIVERY ? LIVERY : id == ON_FIRE ? FIRE : 0;
	recolour->greys = id == WRECKED;
}

static int set_up(void **state)
{
	(void)state;
	for (int i = 0; i < R3D_PALETTE_SIZE; i++) palette[i] = (R3dColour){.r = i, .g = 255 - i, .b = i / 2, .a = 255};
	art = r3d_art_create((R3dArtSource){draw_sprite, fill_recolour});
	cells = r3d_cells_create(art, palette, 64);
	return cells == NULL;
}

static int tear_down(void **state)
{
	(void)state;
	r3d_cells_destroy(cells);
	r3d_art_destroy(art);
	return 0;
}

static R3dColour texel(uint32_t recolour, int pixel)
{
	R3dCell cell = r3d_cells_get(cells, (R3dCellRequest){.stack = {&(R3dLayer){.sprite = 1, .recolour = recolour}, 1}});
	return r3d_cell_sample(cells, &cell, (float)pixel + 0.5F, 0.5F);
}

static uint32_t rgb(uint32_t recolour, int pixel)
{
	R3dColour colour = texel(recolour, pixel);
	return colour.r << 16 | colour.g << 8 | colour.b;
}

TEST(a_livery_changes_only_the_company_colour_and_keeps_its_brightness)
{
	assert_int_equal(rgb(PLAIN, PAINTED), 0xC63963);
	assert_int_equal(rgb(IN_LIVERY, PAINTED), 0x50AF28);
	assert_int_equal(rgb(IN_LIVERY, DIMMED), 0x285714);
	assert_int_equal(rgb(IN_LIVERY, FIXED), 0x28D714);
	assert_int_equal(rgb(IN_LIVERY, TRUE_COLOUR), 0xC86432);
}

TEST(a_wreck_turns_true_colour_grey_and_index_zero_removes_a_pixel)
{
	assert_int_equal(rgb(WRECKED, TRUE_COLOUR), 0x525252);
	assert_int_equal(texel(WRECKED, PAINTED).a, 0);
	assert_int_equal(texel(WRECKED, FIXED).a, 255);
}

TEST(animated_texels_follow_the_palette_even_when_recoloured_into_it)
{
	assert_int_equal(rgb(PLAIN, FLAME), 0xE81774);
	assert_int_equal(rgb(ON_FIRE, DIMMED), 0x740B3A);
	palette[FIRE] = (R3dColour){.r = 0xFE, .g = 0x80, .b = 0x10, .a = 255};
	r3d_cells_animate(cells, palette, INT32_MAX);
	assert_int_equal(rgb(PLAIN, FLAME), 0xFE8010);
	assert_int_equal(rgb(ON_FIRE, DIMMED), 0x7F4008);
	assert_int_equal(rgb(PLAIN, PAINTED), 0xC63963);
}

TEST(only_a_change_to_an_entry_in_use_touches_the_atlas)
{
	texel(PLAIN, FLAME);
	ptrdiff_t changes = arrlen(cells->cache.atlas->changes);
	palette[FIRE + 1].r ^= 0x80;
	r3d_cells_animate(cells, palette, INT32_MAX);
	texel(PLAIN, FLAME);
	assert_int_equal(arrlen(cells->cache.atlas->changes), changes);
	palette[FIRE].r ^= 0x80;
	r3d_cells_animate(cells, palette, INT32_MAX);
	assert_int_equal(arrlen(cells->cache.atlas->changes), changes + 1);
}

TEST(an_evicted_cell_stops_animating_and_is_made_again_when_asked_for)
{
	texel(PLAIN, FLAME);
	R3dRect all;
	assert_true(r3d_cache_reserve(&cells->cache, R3D_ATLAS_WIDTH, cells->cache.atlas->height_limit, &all));
	palette[FIRE] = (R3dColour){.r = 0xFE, .g = 0x80, .b = 0x10, .a = 255};
	r3d_cells_animate(cells, palette, INT32_MAX);
	const R3dColour clear[2 * R3D_ATLAS_GRID] = {0};
	for (int y = 0; y < R3D_ATLAS_GRID; y++)
		assert_memory_equal(r3d_atlas_texel(cells->cache.atlas, 0, 0, y), clear, sizeof clear);
	r3d_atlas_release(cells->cache.atlas, all);
	assert_int_equal(rgb(PLAIN, FLAME), 0xFE8010);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test_setup_teardown(a_livery_changes_only_the_company_colour_and_keeps_its_brightness, set_up,
	                                    tear_down),
	    cmocka_unit_test_setup_teardown(a_wreck_turns_true_colour_grey_and_index_zero_removes_a_pixel, set_up,
	                                    tear_down),
	    cmocka_unit_test_setup_teardown(animated_texels_follow_the_palette_even_when_recoloured_into_it, set_up,
	                                    tear_down),
	    cmocka_unit_test_setup_teardown(only_a_change_to_an_entry_in_use_touches_the_atlas, set_up, tear_down),
	    cmocka_unit_test_setup_teardown(an_evicted_cell_stops_animating_and_is_made_again_when_asked_for, set_up,
	                                    tear_down),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
