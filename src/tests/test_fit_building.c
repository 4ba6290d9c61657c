#include "3d/solids/leftovers.h"
#include "3d/solids/part.h"
#include "3d/solids/skin.h"
#include "3d/solids/perch.h"
#include "3d/solids/tower.h"
#include "tests/test_fit_art.h"

static const R3dPlot TILE = {0, 0, 16, 16, R3D_PLOT_ANY};

static R3dImage draw_building(const Block *blocks, int count)
{
	R3dImage image = blank_picture(-66, -80, 132, 148);
	draw_blocks(&image, blocks, count, 0);
	return image;
}

static R3dShape fit_blocks(const Block *blocks, int count, R3dPlot plot)
{
	R3dImage image = draw_building(blocks, count);
	const R3dShape shape = r3d_fit_building(&image, plot);
	free(image.pixels);
	return shape;
}

static void assert_fills(const R3dShape *shape, Block block, float tolerance)
{
	const Block bounds = bounds_of(shape);
	assert_float_equal(bounds.x0, block.x0, tolerance);
	assert_float_equal(bounds.y0, block.y0, tolerance);
	assert_float_equal(bounds.x1, block.x1, tolerance);
	assert_float_equal(bounds.y1, block.y1, tolerance);
	assert_float_equal(bounds.z0, 0, 0.001F);
	assert_float_equal(bounds.z1, block.z1, 2 * tolerance);
}

static void a_block_becomes_five_outward_quads(void **state)
{
	(void)state;
	const Block block = {2, 4, 0, 14, 12, 30, FORM_BOX, RED};
	R3dShape shape = fit_blocks(&block, 1, TILE);
	assert_int_equal(arrlen(shape.quads), 5);
	assert_fills(&shape, block, 0.51F);
	assert_true(shape.overlap > 0.98F);
	for (int i = 0; i < 5; i++) {
		const R3dShapeCorner middle = middle_of(&shape.quads[i]);
		const R3dShapeCorner normal = normal_of(&shape.quads[i]);
		assert_true(normal.x * (middle.x - 8) + normal.y * (middle.y - 8) + normal.z * (middle.z - 15) > 0);
		assert_false(shape.quads[i].cutout);
	}
	arrfree(shape.quads);
}

static void front_walls_are_projected_and_back_walls_borrow_from_them(void **state)
{
	(void)state;
	R3dShape shape = fit_blocks(&(Block){2, 4, 0, 14, 12, 30, FORM_BOX, RED}, 1, TILE);
	assert_int_equal(arrlen(shape.quads), 5);
	for (int i = 0; i < 5; i++) {
		const R3dShapeCorner middle = middle_of(&shape.quads[i]);
		const R3dShapeCorner normal = normal_of(&shape.quads[i]);
		if (normal.z > 0) continue;
		/* The middles of the visible walls are (14, 8, 15) and (8, 12, 15). */
		assert_float_equal(middle.u, normal.x != 0 ? -12 : 8, 1);
		assert_float_equal(middle.v, normal.x != 0 ? 7 : 5, 1);
	}
	arrfree(shape.quads);
}

static void a_house_gets_its_ridge(void **state)
{
	(void)state;
	const Block house = {1, 3, 0, 15, 13, 22, FORM_GABLE, RED};
	R3dShape shape = fit_blocks(&house, 1, TILE);
	assert_int_equal(arrlen(shape.quads), 8);
	assert_fills(&shape, house, 1);
	for (int i = 0; i < 8; i++) {
		for (int k = 0; k < 4; k++) {
			if (shape.quads[i].corners[k].z > 18) assert_float_equal(shape.quads[i].corners[k].y, 8, 1);
		}
	}
	arrfree(shape.quads);
}

static void a_tank_is_round(void **state)
{
	(void)state;
	R3dShape shape = fit_blocks(&(Block){2, 2, 0, 14, 14, 24, FORM_ROUND, RED}, 1, TILE);
	assert_true(arrlen(shape.quads) > 8);
	for (int i = 0; i < arrlen(shape.quads); i++) {
		const R3dShapeCorner corner = shape.quads[i].corners[0];
		assert_float_equal(hypotf(corner.x - 8, corner.y - 8), 6, 0.75F);
	}
	arrfree(shape.quads);
}

static void a_building_on_two_tiles_is_one_solid(void **state)
{
	(void)state;
	const Block hall = {1, 2, 0, 31, 14, 20, FORM_BOX, RED};
	R3dShape shape = fit_blocks(&hall, 1, (R3dPlot){0, 0, 32, 16, R3D_PLOT_ANY});
	assert_int_equal(arrlen(shape.quads), 5);
	assert_fills(&shape, hall, 0.51F);
	arrfree(shape.quads);
}

static void a_platform_is_a_low_slab(void **state)
{
	(void)state;
	const Block platform = {0, 0, 0, 16, 5, 3, FORM_BOX, RED};
	R3dShape shape = fit_blocks(&platform, 1, (R3dPlot){0, 0, 16, 5, false});
	assert_int_equal(arrlen(shape.quads), 5);
	assert_fills(&shape, platform, 0.51F);
	arrfree(shape.quads);
}

static void paving_is_one_decal(void **state)
{
	(void)state;
	R3dShape shape = fit_blocks(&(Block){0, 0, 0, 16, 16, 0.3F, FORM_BOX, RED}, 1, TILE);
	assert_int_equal(arrlen(shape.quads), 1);
	assert_true(shape.quads[0].cutout);
	assert_true(normal_of(&shape.quads[0]).z > 0);
	assert_float_equal(middle_of(&shape.quads[0]).z, 0.1F, 0.05F);
	arrfree(shape.quads);
}

static void a_tower_leaves_no_ghost_on_the_roof_behind_it(void **state)
{
	(void)state;
	const Block blocks[] = {{0, 0, 0, 16, 16, 12, FORM_BOX, RED}, {10, 10, 0, 14, 14, 60, FORM_BOX, BLUE}};
	R3dImage image = draw_building(blocks, 2);
	R3dShape shape = r3d_fit_building(&image, TILE);
	assert_float_equal(bounds_of(&shape).z1, 60, 2);
	/* The point (5, 5, 12) of the roof is behind the tower, at (0, -2) in the picture. */
	assert_int_equal(colour_at(&image, 0, -2).r, 0);
	const R3dShapeCorner roof = surface_above(&shape, 5, 5);
	assert_float_equal(roof.z, 12, 1.5F);
	assert_int_not_equal(colour_at(&image, roof.u, roof.v).r, 0);
	arrfree(shape.quads);
	free(image.pixels);
}

static void a_shed_closes_its_doorway_and_has_none_at_the_back(void **state)
{
	(void)state;
	const Block walls[] = {{1, 1, 0, 3, 2, 18, FORM_BOX, RED},
	                       {1, 14, 0, 15, 15, 18, FORM_BOX, RED},
	                       {14, 1, 0, 15, 2, 18, FORM_BOX, RED},
	                       {1, 1, 16, 15, 15, 18, FORM_BOX, RED}};
	R3dImage image = draw_building(walls, 4);
	R3dShape shape = r3d_fit_building(&image, (R3dPlot){0, 0, 16, 16, R3D_PLOT_SHED});
	assert_fills(&shape, (Block){.x0 = 1, .y0 = 1, .x1 = 15, .y1 = 15, .z1 = 18}, 1);
	for (int i = 0; i < arrlen(shape.quads); i++) {
		const R3dShapeCorner middle = middle_of(&shape.quads[i]);
		assert_false(shape.quads[i].cutout);
		assert_int_equal(colour_at(&image, middle.u, middle.v).a == 0, normal_of(&shape.quads[i]).x > 0);
	}
	arrfree(shape.quads);
	free(image.pixels);
}

static void a_house_with_a_bay_is_not_round(void **state)
{
	(void)state;
	const Block blocks[] = {{3, 5, 0, 13, 11, 14, FORM_BOX, RED}, {5, 3, 0, 11, 13, 14, FORM_BOX, RED}};
	R3dShape shape = fit_blocks(blocks, 2, TILE);
	assert_true(arrlen(shape.quads) > 0);
	for (int i = 0; i < arrlen(shape.quads); i++) {
		const R3dShapeCorner normal = normal_of(&shape.quads[i]);
		assert_true(shape.quads[i].cutout || fminf(fabsf(normal.x), fabsf(normal.y)) < 0.01F);
	}
	arrfree(shape.quads);
}

static void a_tower_with_a_neck_is_turned_from_its_outline(void **state)
{
	(void)state;
	const Block blocks[] = {{3, 3, 0, 13, 13, 6, FORM_ROUND, RED},
	                        {6.5F, 6.5F, 0, 9.5F, 9.5F, 44, FORM_ROUND, RED},
	                        {3, 3, 44, 13, 13, 56, FORM_ROUND, BLUE}};
	R3dShape shape = fit_blocks(blocks, 3, TILE);
	assert_true(shape.overlap > 0.9F);
	float neck = 16;
	float head = 0;
	for (int i = 0; i < 4 * arrlen(shape.quads); i++) {
		const R3dShapeCorner corner = shape.quads[i / 4].corners[i % 4];
		assert_false(shape.quads[i / 4].cutout);
		const float radius = hypotf(corner.x - 8, corner.y - 8);
		if (corner.z > 10 && corner.z < 40) neck = fminf(neck, radius);
		if (corner.z > 42) head = fmaxf(head, radius);
	}
	assert_float_equal(neck, 1.5F, 0.75F);
	assert_float_equal(head, 5, 1);
	arrfree(shape.quads);
}

static void a_lopsided_tower_is_not_turned(void **state)
{
	(void)state;
	const Block blocks[] = {{3, 3, 0, 13, 13, 6, FORM_ROUND, RED},
	                        {6.5F, 6.5F, 0, 9.5F, 9.5F, 44, FORM_ROUND, RED},
	                        {0, 6, 44, 10, 16, 56, FORM_ROUND, BLUE}};
	R3dImage image = draw_building(blocks, 3);
	R3dShape shape = {0};
	assert_false(r3d_tower_turn(&image, &shape));
	free(image.pixels);
}

static void a_quay_is_level_where_the_shore_buries_it(void **state)
{
	(void)state;
	R3dShape shape = fit_blocks(&(Block){0, 0, 6, 16, 16, 8, FORM_BOX, RED}, 1, (R3dPlot){0, 0, 16, 16, R3D_PLOT_QUAY});
	assert_fills(&shape, (Block){.x1 = 16, .y1 = 16, .z1 = 8}, 0.01F);
	arrfree(shape.quads);
}

static void a_wall_in_front_of_a_platform_keeps_its_height(void **state)
{
	(void)state;
	const Block blocks[] = {{0, 11, 0, 16, 16, 2, FORM_BOX, BLUE}, {0, 15, 0, 16, 16, 16, FORM_BOX, RED}};
	R3dShape shape = fit_blocks(blocks, 2, (R3dPlot){0, 11, 16, 16, R3D_PLOT_PLATFORM});
	assert_float_equal(surface_above(&shape, 8, 15.6F).z, 16, 1.5F);
	assert_float_equal(surface_above(&shape, 8, 12.5F).z, 2, 1.5F);
	arrfree(shape.quads);
}

/** The quads that are holed or not, and face down or not. */
static int count_quads(const R3dShape *shape, bool cutout, bool down)
{
	int count = 0;
	for (int i = 0; i < arrlen(shape->quads); i++)
		count += shape->quads[i].cutout == cutout && (normal_of(&shape->quads[i]).z < -0.01F) == down;
	return count;
}

static void a_rig_stands_on_all_four_legs_and_its_pad_is_level(void **state)
{
	(void)state;
	const Block blocks[] = {{6, 6, 16, 26, 26, 36, FORM_BOX, RED},
	                        {7, 23, 0, 9, 25, 16, FORM_ROUND, BLUE},
	                        {23, 7, 0, 25, 9, 16, FORM_ROUND, BLUE},
	                        {23, 23, 0, 25, 25, 16, FORM_ROUND, BLUE},
	                        {24, -3, 35, 34, 7, 36, FORM_ROUND, BLUE}};
	R3dImage image = blank_picture(-80, -40, 160, 100);
	draw_blocks(&image, blocks, 5, 0);
	R3dShape shape = r3d_fit_building(&image, (R3dPlot){0, 0, 32, 32, R3D_PLOT_RAISED});
	free(image.pixels);
	assert_float_equal(surface_above(&shape, 16, 16).z, 36, 2.5F);
	assert_float_equal(surface_above(&shape, 29, 1).z, 36, 4);
	assert_true(count_quads(&shape, false, true) > 0);
	int feet[4] = {0};
	for (int i = 0; i < 4 * arrlen(shape.quads); i++) {
		const R3dShapeCorner corner = shape.quads[i / 4].corners[i % 4];
		if (corner.z > 12) continue;
		assert_float_equal(corner.z, 0, 0.001F);
		assert_float_equal(fabsf(corner.x - 16), 8, 1.6F);
		assert_float_equal(fabsf(corner.y - 16), 8, 1.6F);
		feet[(corner.x > 16) + 2 * (corner.y > 16)]++;
	}
	for (int i = 0; i < 4; i++) assert_true(feet[i] > 0);
	arrfree(shape.quads);
}

static void a_tank_on_legs_is_raised_without_a_word_from_the_map(void **state)
{
	(void)state;
	const Block tower[] = {{2, 2, 16, 14, 14, 36, FORM_ROUND, BLUE},
	                       {11, 4, 0, 12, 5, 16, FORM_BOX, RED},
	                       {4, 11, 0, 5, 12, 16, FORM_BOX, RED},
	                       {11, 11, 0, 12, 12, 16, FORM_BOX, RED},
	                       {4, 4, 0, 5, 5, 16, FORM_BOX, RED}};
	R3dShape shape = fit_blocks(tower, 5, TILE);
	assert_fills(&shape, (Block){2, 2, 0, 14, 14, 36, .form = FORM_BOX}, 2);
	assert_true(count_quads(&shape, false, true) > 0);
	arrfree(shape.quads);
}

/* Their tops are painted onto the wall behind them. */
static void flagpoles_neither_lift_a_house_nor_leave_stumps(void **state)
{
	(void)state;
	const Block house[] = {{0, 0, 0, 16, 7, 30, FORM_BOX, BLUE},
	                       {9, 14, 0, 9.5F, 14.5F, 20, FORM_BOX, BLUE},
	                       {12, 14, 0, 12.5F, 14.5F, 20, FORM_BOX, BLUE},
	                       {15, 14, 0, 15.5F, 14.5F, 20, FORM_BOX, BLUE}};
	R3dShape shape = fit_blocks(house, 4, TILE);
	assert_fills(&shape, house[0], 1);
	arrfree(shape.quads);
}

static void a_fence_that_turns_a_corner_follows_both_axes(void **state)
{
	(void)state;
	const Block yard[] = {{0, 0, 0, 9, 9, 14, FORM_BOX, BLUE},
	                      {15.5F, 0, 0, 16, 16, 4, FORM_BOX, RED},
	                      {0, 15.5F, 0, 16, 16, 4, FORM_BOX, RED}};
	R3dImage image = draw_building(yard, 3);
	const R3dParts house = {{{R3D_PART_BOX, 0, 0, 9, 9, .eaves = 14}}, 1};
	const R3dRaster owners = r3d_skin_owners(&house, &image);
	R3dShape shape = {0};
	r3d_leftovers_add(&image, &owners, TILE, &shape);
	assert_int_equal(arrlen(shape.quads), 4);
	for (int i = 0; i < 4 * 4; i++) {
		const R3dShapeCorner corner = shape.quads[i / 4].corners[i % 4];
		assert_float_equal(i < 8 ? corner.x : corner.y, 16, 1);
	}
	arrfree(shape.quads);
	free(owners.pixels);
	free(image.pixels);
}

static void a_bent_gangway_is_one_tube_on_its_leg(void **state)
{
	(void)state;
	const Block blocks[] = {{10, 2, 6, 12, 12, 11, FORM_BOX, RED},
	                        {2, 10, 6, 12, 12, 11, FORM_BOX, RED},
	                        {10.5F, 10.5F, 0, 12, 12, 6, FORM_ROUND, BLUE}};
	R3dShape shape = fit_blocks(blocks, 3, (R3dPlot){0, 0, 16, 16, R3D_PLOT_RAISED});
	assert_int_equal(count_quads(&shape, true, false), 0);
	/* How much of the band is wall and how much is roof is a guess, which moves the roof along the view ray. */
	assert_float_equal(surface_above(&shape, 11.8F, 5).z, 11, 2);
	assert_float_equal(surface_above(&shape, 5, 11.8F).z, 11, 2);
	assert_true(surface_above(&shape, 6, 6).z < 0);
	assert_float_equal(bounds_of(&shape).z0, 0, 0.001F);
	arrfree(shape.quads);
}

static void the_corner_of_a_block_is_no_leg(void **state)
{
	(void)state;
	const Block block = {2, 4, 0, 14, 12, 30, FORM_BOX, RED};
	R3dShape shape = fit_blocks(&block, 1, (R3dPlot){0, 0, 16, 16, R3D_PLOT_RAISED});
	assert_int_equal(arrlen(shape.quads), 5);
	assert_fills(&shape, block, 0.51F);
	arrfree(shape.quads);
}

static void a_stay_that_slants_into_the_plot_is_one_card(void **state)
{
	(void)state;
	R3dImage image = draw_building(&(Block){4, 1, 0, 12, 7, 34, FORM_BOX, RED}, 1);
	/* From the tower's right edge at (6, -14) down to the ground at (22, 18), which is x = 3.5 and y = 14.5. */
	for (int i = 0; i < 16 * 4; i++)
		image.pixels[(-14 + i / 4 * 2 + i % 4 - image.top) * image.width + 6 + i / 4 - image.left] = BLUE;
	R3dShape shape = r3d_fit_building(&image, TILE);
	free(image.pixels);
	assert_int_equal(count_quads(&shape, true, false), 2); /* Its two sides. */
	const R3dShapeQuad *card = &arrlast(shape.quads);
	assert_float_equal(normal_of(card).z, 0, 0.001F);
	assert_float_equal(fmaxf(card->corners[0].u, card->corners[2].u), 22, 1);
	arrfree(shape.quads);
}

static void a_tree_on_a_trunk_stays_a_billboard(void **state)
{
	(void)state;
	const Block blocks[] = {{5, 5, 9, 11, 11, 20, FORM_ROUND, RED}, {7.6F, 7.6F, 0, 8.4F, 8.4F, 9, FORM_ROUND, BLUE}};
	assert_null(fit_blocks(blocks, 2, TILE).quads);
}

static void a_row_of_firs_is_cards_on_a_low_bed(void **state)
{
	(void)state;
	R3dImage image = draw_building(&(Block){0, 6, 0, 16, 10, 24, FORM_BOX, BLUE}, 1);
	for (int x = 0; x < image.width; x++) {
		int y = 0;
		while (y < image.height && image.pixels[y * image.width + x].a == 0) y++;
		for (int end = y + 3 * abs(x % 6 - 3); y < end && y < image.height; y++)
			image.pixels[y * image.width + x].a = 0;
	}
	R3dShape shape = r3d_fit_building(&image, TILE);
	assert_float_equal(surface_above(&shape, 8, 8).z, 2, 0.5F);
	assert_true(bounds_of(&shape).z1 > 18);
	assert_true(shape.overlap > 0.9F);
	arrfree(shape.quads);
	free(image.pixels);
}

static void a_thin_fence_keeps_to_its_plot(void **state)
{
	(void)state;
	Block posts[32];
	for (int i = 0; i < 32; i++) {
		const float along = 1 + (float)(i % 8) * 2;
		const float edge = i / 8 % 2 ? 15 : 1;
		const float x = i < 16 ? along : edge;
		const float y = i < 16 ? edge : along;
		posts[i] = (Block){x - 0.2F, y - 0.2F, 0, x + 0.2F, y + 0.2F, 5, FORM_BOX, RED};
	}
	R3dShape shape = fit_blocks(posts, 32, TILE);
	assert_fills(&shape, (Block){.x0 = 1, .y0 = 1, .x1 = 15, .y1 = 15, .z1 = 5}, 1);
	assert_int_equal(count_quads(&shape, true, false), 1 + 2 * 4);
	arrfree(shape.quads);
}

static void a_footbridge_spans_the_track(void **state)
{
	(void)state;
	const Block blocks[] = {{0, 11, 0, 16, 16, 20, FORM_BOX, RED}, {9, 4, 12, 14, 12, 19, FORM_BOX, BLUE}};
	R3dShape shape = fit_blocks(blocks, 2, (R3dPlot){0, 11, 16, 16, R3D_PLOT_TRACKSIDE});
	assert_float_equal(surface_above(&shape, 11.5F, 8).z, 19, 2.5F);
	assert_float_equal(bounds_of(&shape).z1, 20, 2.5F);
	for (int i = 0; i < 4 * arrlen(shape.quads); i++) {
		const R3dShapeCorner corner = shape.quads[i / 4].corners[i % 4];
		if (corner.y < 10) assert_true(corner.z > 9);
	}
	arrfree(shape.quads);
}

static void a_flag_perches_on_the_roof_or_beside_it(void **state)
{
	(void)state;
	R3dShape shape = fit_blocks(&(Block){2, 4, 0, 14, 12, 30, FORM_BOX, RED}, 1, TILE);
	/* The point (9, 7, 30) of the roof shows at (-4, -14), and its far corner (2, 4, 30) at (4, -24). */
	const vec3s on = r3d_perch_find(&shape, TILE, -4, -14, false);
	assert_float_equal(on.x, 9, 1);
	assert_float_equal(on.y, 7, 1);
	assert_float_equal(on.z, 30, 1.5F);
	assert_float_equal(r3d_perch_find(&shape, TILE, 4, -28, false).z, 34, 1.5F);
	/* The ground at (1, 3) is hidden by the wall's point (10, 12, 18), and that at (1, 15) is clear of the building. */
	assert_float_equal(r3d_perch_find(&shape, TILE, 4, 4, false).z, 18, 1.5F);
	assert_float_equal(r3d_perch_find(&shape, TILE, 4, 4, true).z, 0, 0.001F);
	assert_float_equal(r3d_perch_find(&shape, TILE, 28, 16, false).y, 15, 0.001F);
	arrfree(shape.quads);
}

static void a_tall_or_round_picture_is_searched_from_a_drum_at_its_core(void **state)
{
	(void)state;
	const Block blocks[] = {{4, 4, 0, 12, 12, 80, FORM_ROUND, RED},
	                        {11, 3, 0, 12.5F, 4.5F, 84, FORM_ROUND, BLUE},
	                        {3.5F, 11.5F, 0, 5, 13, 84, FORM_ROUND, BLUE}};
	R3dImage tall = draw_building(blocks, 3);
	R3dImage squat = draw_building(&(Block){4, 4, 0, 12, 12, 30, FORM_BOX, RED}, 1);
	R3dImage can = draw_building(&(Block){2, 2, 0, 14, 14, 30, FORM_ROUND, RED}, 1);
	R3dPart core;
	assert_true(r3d_part_core(&can, TILE, &core));
	free(can.pixels);
	assert_false(r3d_part_core(&squat, TILE, &core));
	assert_true(r3d_part_core(&tall, TILE, &core));
	free(tall.pixels);
	free(squat.pixels);
	assert_int_equal(core.kind, R3D_PART_DRUM);
	assert_float_equal(core.x0, 4, 0.51F);
	assert_float_equal(core.y1, 12, 0.51F);
	assert_float_equal(core.eaves, 80, 2);
}

static void something_in_the_air_stays_a_billboard(void **state)
{
	(void)state;
	R3dShape shape = fit_blocks(&(Block){6, 6, 60, 10, 10, 68, FORM_BOX, RED}, 1, TILE);
	assert_null(shape.quads);
}

static void the_stand_in_is_the_surrounding_box(void **state)
{
	(void)state;
	const Block block = {2, 4, 0, 14, 12, 30, FORM_BOX, RED};
	R3dImage image = draw_building(&block, 1);
	R3dShape shape = r3d_fit_stand_in(&image, TILE);
	assert_int_equal(arrlen(shape.quads), 5);
	assert_fills(&shape, block, 0.51F);
	arrfree(shape.quads);
	free(image.pixels);
}

static void unusable_pictures_and_plots_give_empty_shapes(void **state)
{
	(void)state;
	R3dImage pictures[] = {{0}, blank_picture(-32, 0, 64, 31), blank_picture(-32, 0, 1100, 4)};
	pictures[2].pixels[0] = RED;
	for (size_t i = 0; i < sizeof pictures / sizeof pictures[0]; i++) {
		assert_null(r3d_fit_building(&pictures[i], TILE).quads);
		assert_null(r3d_fit_stand_in(&pictures[i], TILE).quads);
		free(pictures[i].pixels);
	}
	const Block block = {2, 4, 0, 14, 12, 30, FORM_BOX, RED};
	assert_null(fit_blocks(&block, 1, (R3dPlot){0}).quads);
	assert_null(fit_blocks(&block, 1, (R3dPlot){0, 0, NAN, 16, R3D_PLOT_ANY}).quads);
}

static void random_pictures_give_sound_shapes(void **state)
{
	(void)state;
	uint32_t seed = 1;
	for (int round = 0; round < FUZZ_ROUNDS; round++) {
		R3dImage image = random_picture(&seed, round);
		const R3dPlot plot = {0, 0, 1 + random_below(&seed, 40), 1 + random_below(&seed, 40),
		                      (R3dPlotUse)(round % (R3D_PLOT_PAVED + 1))};
		R3dShape shapes[] = {r3d_fit_building(&image, plot), r3d_fit_stand_in(&image, plot)};
		for (int i = 0; i < 2; i++) {
			assert_sound(&shapes[i], 1);
			arrfree(shapes[i].quads);
		}
		free(image.pixels);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(a_block_becomes_five_outward_quads),
	    cmocka_unit_test(front_walls_are_projected_and_back_walls_borrow_from_them),
	    cmocka_unit_test(a_house_gets_its_ridge),
	    cmocka_unit_test(a_tank_is_round),
	    cmocka_unit_test(a_building_on_two_tiles_is_one_solid),
	    cmocka_unit_test(a_platform_is_a_low_slab),
	    cmocka_unit_test(paving_is_one_decal),
	    cmocka_unit_test(a_tower_leaves_no_ghost_on_the_roof_behind_it),
	    cmocka_unit_test(a_shed_closes_its_doorway_and_has_none_at_the_back),
	    cmocka_unit_test(a_house_with_a_bay_is_not_round),
	    cmocka_unit_test(a_tower_with_a_neck_is_turned_from_its_outline),
	    cmocka_unit_test(a_lopsided_tower_is_not_turned),
	    cmocka_unit_test(a_quay_is_level_where_the_shore_buries_it),
	    cmocka_unit_test(a_wall_in_front_of_a_platform_keeps_its_height),
	    cmocka_unit_test(a_rig_stands_on_all_four_legs_and_its_pad_is_level),
	    cmocka_unit_test(a_tank_on_legs_is_raised_without_a_word_from_the_map),
	    cmocka_unit_test(flagpoles_neither_lift_a_house_nor_leave_stumps),
	    cmocka_unit_test(a_fence_that_turns_a_corner_follows_both_axes),
	    cmocka_unit_test(a_bent_gangway_is_one_tube_on_its_leg),
	    cmocka_unit_test(the_corner_of_a_block_is_no_leg),
	    cmocka_unit_test(a_stay_that_slants_into_the_plot_is_one_card),
	    cmocka_unit_test(a_tree_on_a_trunk_stays_a_billboard),
	    cmocka_unit_test(a_row_of_firs_is_cards_on_a_low_bed),
	    cmocka_unit_test(a_thin_fence_keeps_to_its_plot),
	    cmocka_unit_test(a_footbridge_spans_the_track),
	    cmocka_unit_test(a_flag_perches_on_the_roof_or_beside_it),
	    cmocka_unit_test(a_tall_or_round_picture_is_searched_from_a_drum_at_its_core),
	    cmocka_unit_test(something_in_the_air_stays_a_billboard),
	    cmocka_unit_test(the_stand_in_is_the_surrounding_box),
	    cmocka_unit_test(unusable_pictures_and_plots_give_empty_shapes),
	    cmocka_unit_test(random_pictures_give_sound_shapes),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
