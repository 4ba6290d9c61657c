/** @file The shape of the ground, and rays against it. */
#include "3d/units.h"
#include "tests/fixtures/check.h"
#include "tests/fixtures/land.h"

enum { W = 1, S = 2, E = 4, N = 8, STEEP = R3D_SLOPE_STEEP };

static const int SLOPES[] = {0,
                             W,
                             S,
                             W | S,
                             E,
                             W | E,
                             S | E,
                             W | S | E,
                             N,
                             N | W,
                             N | S,
                             N | W | S,
                             N | E,
                             E | N | W,
                             S | E | N,
                             STEEP | N | W | S,
                             STEEP | W | S | E,
                             STEEP | S | E | N,
                             STEEP | E | N | W};

/* The shapes that the game's GetPartialPixelZ rounds to whole units, each as a formula of its own. */
static double game_level(int slope, double x, double y)
{
	switch (slope) {
		case W: return fmax(x - y, 0);
		case S: return fmax(x + y - 1, 0);
		case E: return fmax(y - x, 0);
		case N: return fmax(1 - x - y, 0);
		case W | S: return x;
		case S | E: return y;
		case N | E: return 1 - x;
		case N | W: return 1 - y;
		case W | E: return fabs(x - y);
		case N | S: return fabs(x + y - 1);
		case N | W | S: return fmin(1 + x - y, 1);
		case W | S | E: return fmin(x + y, 1);
		case S | E | N: return fmin(1 + y - x, 1);
		case E | N | W: return fmin(2 - x - y, 1);
		case STEEP | N | W | S: return 1 + x - y;
		case STEEP | W | S | E: return x + y;
		case STEEP | S | E | N: return 1 + y - x;
		case STEEP | E | N | W: return 2 - x - y;
		default: return 0;
	}
}

static double game_surface(R3dSurface surface, double x, double y)
{
	const bool halves[] = {x > y, x + y >= 1, x <= y, x + y < 1};
	if (surface.slope & R3D_SLOPE_HALFTILE && halves[surface.slope >> 6])
		return surface.level + (surface.slope & STEEP ? 2 : 1);
	return surface.level + game_level(surface.slope & 0x1F, x, y);
}

static void assert_shape(int slope)
{
	uint64_t seed = 3;
	R3dSurface surface = {5, (uint8_t)slope};
	for (int i = 0; i < 100; i++) {
		double x = random_real(&seed, 0, 1);
		double y = random_real(&seed, 0, 1);
		assert_near(r3d_surface_level(surface, x, y), game_surface(surface, x, y), 4e-15);
	}
}

TEST(all_nineteen_slopes_are_folded_as_the_game_folds_them)
{
	assert_int_equal(COUNT(SLOPES), 19);
	for (int i = 0; i < COUNT(SLOPES); i++) assert_shape(SLOPES[i]);
}

TEST(a_half_tile_foundation_is_flat_at_the_top_and_leaves_the_other_half)
{
	for (int corner = 0; corner < 4; corner++) {
		int opposite = 1 << (corner + 2) % 4;
		int half = R3D_SLOPE_HALFTILE | corner << 6;
		assert_shape(half | 1 << corner);
		assert_shape(half | 1 << corner | opposite);
		assert_shape(half | STEEP | (15 - opposite));
	}
}

TEST(bare_ground_has_the_slope_of_its_corners)
{
	const R3dTerrain *terrain = land_terrain(LAND_HILLS);
	uint32_t seen = 0;
	for (int i = 0; i < LAND_WIDTH * LAND_HEIGHT; i++) {
		R3dSurface bare = r3d_terrain_bare(terrain, 1 + i % LAND_WIDTH, 1 + i / LAND_WIDTH);
		R3dSurface wanted = terrain->map.surface(1 + i % LAND_WIDTH, 1 + i / LAND_WIDTH);
		assert_int_equal(bare.level, wanted.level);
		assert_int_equal(bare.slope, wanted.slope);
		seen |= 1U << bare.slope;
	}
	assert_int_equal(__builtin_popcount(seen), 19);
}

TEST(heights_are_in_tiles_and_carry_on_beyond_the_map)
{
	const R3dTerrain *terrain = land_terrain(LAND_HILLS);
	assert_near(r3d_terrain_height(terrain, 30.25, 22.5), 16.25 * 0.5 / sqrt(6), 2e-15);
	assert_near(r3d_terrain_height(land_terrain(LAND_PLAIN), -70, 1e9), PLAIN_LEVEL * R3D_LEVEL_TILES, 0);
}

static int mound_level;

static int mound_corner(int x, int y)
{
	return x == 32 && y == 20 ? mound_level : 0;
}

TEST(a_block_is_read_again_once_touched)
{
	R3dTerrain *terrain = land_terrain(LAND_PLAIN);
	terrain->map.corner_level = mound_corner;
	assert_int_equal(r3d_terrain_relief(terrain, 1, 1).high, 0);
	mound_level = 1;
	r3d_terrain_touch(terrain, -1, 20);
	r3d_terrain_touch(terrain, 31, 9000);
	assert_int_equal(r3d_terrain_relief(terrain, 1, 1).high, 0);
	r3d_terrain_touch(terrain, 31, 20);
	assert_int_equal(r3d_terrain_relief(terrain, 1, 1).high, 1);
	assert_int_equal(r3d_terrain_relief(terrain, 1, 1).low, 0);
}

static R3dSurface one_foundation(int x, int y)
{
	if (x == 20 && y == 9) return (R3dSurface){PLAIN_LEVEL - 1, W | R3D_SLOPE_HALFTILE};
	return (R3dSurface){x == 15 && y == 16 ? PLAIN_LEVEL : PLAIN_LEVEL - 1, 0};
}

TEST(a_wall_is_hit_from_every_side_and_belongs_to_the_raised_tile)
{
	R3dTerrain *terrain = land_terrain(LAND_PLAIN);
	terrain->map.surface = one_foundation;
	const double z = (PLAIN_LEVEL - 0.4) * R3D_LEVEL_TILES;
	const struct {
		R3dRay ray;
		R3dPoint wall;
	} cases[] = {
	    {{{12, 16.3, z}, {{1, 0, 0}}, 0, 9}, {15, 16.3, z}},   {{{19, 16.3, z}, {{-1, 0, 0}}, 0, 9}, {16, 16.3, z}},
	    {{{15.7, 13, z}, {{0, 1, 0}}, 0, 9}, {15.7, 16, z}},   {{{15.7, 20, z}, {{0, -1, 0}}, 0, 9}, {15.7, 17, z}},
	    {{{17.3, 9.3, z}, {{1, 0, 0}}, 0, 9}, {20.3, 9.3, z}}, /* Across a half-tile foundation. */
	    {{{-2, 7.7, 0.1}, {{1, 0, 0}}, 0, 9}, {1, 7.7, 0.1}},  /* The map's side. */
	};
	for (int i = 0; i < COUNT(cases); i++) {
		double t = 0;
		R3dPoint hit = {0};
		assert_true(r3d_terrain_cast(terrain, cases[i].ray, &t, &hit));
		assert_near(t, 3, 1e-12);
		assert_point(hit, cases[i].wall, 2e-6);
		assert_true(i >= 4 || ((int)hit.x == 15 && (int)hit.y == 16));
	}
}

static bool is_buried(const R3dTerrain *terrain, const R3dRay *ray, double t)
{
	R3dPoint at = r3d_ray_at(ray, t);
	int x = (int)floor(at.x);
	int y = (int)floor(at.y);
	return r3d_rect_holds(terrain->map.tiles, x, y) && at.z > -1e-5 &&
	       at.z <= game_surface(terrain->map.surface(x, y), at.x - x, at.y - y) * R3D_LEVEL_TILES + 1e-9;
}

TEST(rays_at_eight_yaws_stop_where_a_march_first_meets_the_ground)
{
	const R3dTerrain *terrain = land_terrain(LAND_TERRACES);
	uint64_t seed = 4;
	int hits = 0;
	for (int i = 0; i < 1600; i++) {
		/* Half of the rays run exactly along an axis or a diagonal. */
		double yaw = (i % 8) * M_PI / 4 + (i / 8 % 2) * random_real(&seed, 0, 0.7);
		double pitch = random_real(&seed, -0.05, i % 3 ? 0.4 : 1.5);
		R3dRay ray = {.step = {{roundf(cos(yaw) * 64) / 64, roundf(sin(yaw) * 64) / 64, -tan(pitch)}}, .to = 40};
		ray.origin.x = random_real(&seed, -4, 68);
		ray.origin.y = random_real(&seed, -4, 52);
		ray.origin.z = r3d_terrain_height(terrain, ray.origin.x, ray.origin.y) + random_real(&seed, 0.05, 3);
		double t = ray.to;
		R3dPoint hit;
		if (r3d_terrain_cast(terrain, ray, &t, &hit)) {
			assert_true(is_buried(terrain, &ray, t + 1e-7));
			assert_point(hit, r3d_ray_at(&ray, t), 2e-6);
			hits++;
		}
		for (int step = 0; step * 0.02 < t - 1e-7; step++) assert_false(is_buried(terrain, &ray, step * 0.02));
	}
	assert_in_range(hits, 700, 1500);
}

TEST(a_ray_straight_down_meets_the_sea_and_the_summit)
{
	const R3dTerrain *terrain = land_terrain(LAND_HILLS);
	double t = 0;
	R3dPoint hit;
	assert_true(r3d_terrain_cast(terrain, (R3dRay){{1.5, 1.25, 9}, {{0, 0, -2}}, 0, INFINITY}, &t, &hit));
	assert_near(t, 4.5, 1e-14);
	assert_true(r3d_terrain_cast(terrain, (R3dRay){{30, 22, 9}, {{0, 0, -1}}, 0, INFINITY}, &t, &hit));
	assert_near(t, 9 - 17 * R3D_LEVEL_TILES, 1e-14);
}

TEST(a_short_or_degenerate_ray_hits_nothing)
{
	const R3dTerrain *terrain = land_terrain(LAND_PLAIN);
	const R3dRay rays[] = {
	    {{9, 9, 2}, {{0.3F, 0.2F, -1}}, 0, 1},         {{9, 9, 2}, {{0.3F, 0.2F, -1}}, 5, 0},
	    {{9, 9, 2}, {{0.3F, 0.2F, -1}}, NAN, 9},       {{NAN, 9, 2}, {{0.3F, 0.2F, -1}}, 0, 9},
	    {{9, 9, NAN}, {{0.3F, 0.2F, -1}}, 0, 9},       {{9, 9, 2}, {{0.3F, NAN, -1}}, 0, 9},
	    {{9, 9, 2}, {{0, 0, 0}}, -INFINITY, INFINITY},
	};
	for (int i = 0; i < COUNT(rays); i++) {
		double t = 77;
		R3dPoint hit;
		assert_false(r3d_terrain_cast(terrain, rays[i], &t, &hit));
		assert_near(t, 77, 0);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(all_nineteen_slopes_are_folded_as_the_game_folds_them),
	    cmocka_unit_test(a_half_tile_foundation_is_flat_at_the_top_and_leaves_the_other_half),
	    cmocka_unit_test(bare_ground_has_the_slope_of_its_corners),
	    cmocka_unit_test(heights_are_in_tiles_and_carry_on_beyond_the_map),
	    cmocka_unit_test(a_block_is_read_again_once_touched),
	    cmocka_unit_test(a_wall_is_hit_from_every_side_and_belongs_to_the_raised_tile),
	    cmocka_unit_test(rays_at_eight_yaws_stop_where_a_march_first_meets_the_ground),
	    cmocka_unit_test(a_ray_straight_down_meets_the_sea_and_the_summit),
	    cmocka_unit_test(a_short_or_degenerate_ray_hits_nothing),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
