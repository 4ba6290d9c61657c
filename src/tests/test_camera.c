/** @file The camera's matrices, and the way between the world and pixels. */
#include <string.h>

#include <cglm/struct.h>

#include "3d/camera/camera.h"
#include "3d/units.h"
#include "tests/fixtures/check.h"
#include "tests/fixtures/land.h"

enum { WIDTH = 1100, HEIGHT = 700 };

static const R3dPoint PROBE = {35.9, 18.2, 2.6};

/*
 * Rows of the matrix for view_of(), and PROBE's pixel. They come from the textbook look-at, perspective and
 * orthographic matrices in doubles, the perspective one divided by the distance. The custom one comes from turning
 * the world to the classic yaw and applying the axes as screen steps.
 */
static const struct {
	double pitch_deg;
	double rows[4][4];
	R3dPixel probe;
} PRESETS[] = {
    [R3D_PERSPECTIVE] = {27,
                         {{-0.065935717, -0.033595926, 0, 0},
                          {0.023967792, -0.04703944, 0.10361327, 0},
                          {0.017588669, -0.034519707, -0.019740225, 0.98007561},
                          {0.017587326, -0.034517071, -0.019738717, 1}},
                         {487.389971, 223.007505}},
    [R3D_DIMETRIC] = {30,
                      {{-0.065935717, -0.033595926, 0, 0},
                       {0.026396799, -0.051806635, 0.10070827, 0},
                       {6.5527884e-05, -0.00012860571, -8.3333333e-05, 0},
                       {0, 0, 0, 1}},
                      {475.295082, 189.218691}},
    [R3D_ISOMETRIC] = {35.26438968,
                       {{-0.065935717, -0.033595926, 0, 0},
                        {0.030480398, -0.059821149, 0.094948665, 0},
                        {6.1780282e-05, -0.00012125063, -9.6225045e-05, 0},
                        {0, 0, 0, 1}},
                       {475.295082, 174.055083}},
    [R3D_CUSTOM] = {30,
                    {{-0.072705148, -0.013790088, 0, 0},
                     {0.026396799, -0.051806635, 0.10070827, 0},
                     {6.5527884e-05, -0.00012860571, -8.3333333e-05, 0},
                     {0, 0, 0, 1}},
                    {413.906212, 189.218691}},
};

static R3dView view_of(R3dProjection projection)
{
	R3dView view = r3d_view_default();
	view.target = (R3dPoint){31.7, 22.4, 1.3};
	view.yaw_deg = 117;
	view.pitch_deg = PRESETS[projection].pitch_deg;
	view.distance = 23;
	view.fov_deg = 41;
	view.projection = projection;
	view.axes = (R3dAxes){-1.7, 1.25, 3.1, 1.25, 1.25};
	return view;
}

static R3dCamera built(R3dView view)
{
	R3dCamera camera = {0};
	assert_true(r3d_camera_build(&view, WIDTH, HEIGHT, &camera));
	return camera;
}

static R3dPixel pixel_of(const R3dCamera *camera, R3dPoint point)
{
	R3dPixel pixel = {0};
	assert_true(r3d_camera_project(camera, point, &pixel));
	return pixel;
}

static R3dPoint place_at(const R3dCamera *camera, R3dPixel pixel, double depth)
{
	R3dRay ray = r3d_camera_ray(camera, pixel);
	return r3d_ray_at(&ray, depth);
}

/* As OpenGL would have it, after the division by w. */
static R3dPoint clipped(const R3dCamera *camera, R3dPoint point)
{
	vec4s clip = glms_mat4_mulv(camera->to_clip, glms_vec4(r3d_point_offset(camera->view.target, point), 1));
	return (R3dPoint){clip.x / clip.w, clip.y / clip.w, clip.z / clip.w};
}

static bool sees(const R3dCamera *camera, R3dPixel pixel, double depth)
{
	R3dPoint place = place_at(camera, pixel, depth);
	return r3d_camera_sees(camera, &(R3dBox){place, place});
}

TEST(every_preset_has_the_textbook_matrix)
{
	for (int preset = 0; preset < COUNT(PRESETS); preset++) {
		R3dCamera camera = built(view_of(preset));
		for (int i = 0; i < 16; i++)
			assert_near(camera.to_clip.raw[i % 4][i / 4], PRESETS[preset].rows[i / 4][i % 4], 2e-7);
		assert_pixel(pixel_of(&camera, PROBE), PRESETS[preset].probe, 1e-4);
	}
}

TEST(dimetric_from_the_classic_direction_is_remap_coords)
{
	R3dView view = view_of(R3D_DIMETRIC);
	view.yaw_deg = 45;
	view.pitch_deg = r3d_view_home_pitch_deg(R3D_DIMETRIC);
	view.target = (R3dPoint){500 / 16.0, 372 / 16.0, 24 / 8.0 * R3D_LEVEL_TILES};
	view.distance = r3d_view_distance_for(&view, HEIGHT, R3D_ART_PIXELS_PER_TILE);
	R3dCamera camera = built(view);
	uint64_t seed = 1;
	for (int i = 0; i < 200; i++) {
		int x = random_int(&seed, 1000);
		int y = random_int(&seed, 1000);
		int z = random_int(&seed, 120);
		R3dPixel remapped = {WIDTH / 2.0 + 2 * (y - x) - 2 * (372 - 500),
		                     HEIGHT / 2.0 + (x + y - z) - (500 + 372 - 24)};
		assert_pixel(pixel_of(&camera, POINT(x / 16.0, y / 16.0, z / 8.0 * R3D_LEVEL_TILES)), remapped, 1e-3);
	}
}

TEST(isometric_axes_are_equally_long_and_at_thirty_degrees)
{
	R3dView view = view_of(R3D_ISOMETRIC);
	view.yaw_deg = 45;
	view.pitch_deg = r3d_view_home_pitch_deg(R3D_ISOMETRIC);
	R3dCamera camera = built(view);
	double length = camera.scale * sqrt(2.0 / 3);
	assert_pixel(pixel_of(&camera, POINT(32.7, 22.4, 1.3)), PIXEL(550 - length * sqrt(0.75), 350 + length / 2), 2e-5);
	assert_pixel(pixel_of(&camera, POINT(31.7, 23.4, 1.3)), PIXEL(550 + length * sqrt(0.75), 350 + length / 2), 2e-5);
	assert_pixel(pixel_of(&camera, POINT(31.7, 22.4, 2.3)), PIXEL(550, 350 - length), 2e-5);
}

TEST(the_edges_of_the_picture_are_half_the_field_of_view_from_its_centre)
{
	R3dCamera camera = built(view_of(R3D_PERSPECTIVE));
	vec3s centre = r3d_camera_ray(&camera, PIXEL(550, 350)).step;
	assert_near(glms_vec3_angle(centre, r3d_camera_ray(&camera, PIXEL(550, 0)).step), 20.5 * M_PI / 180, 2e-6);
	assert_near(glms_vec3_angle(centre, r3d_camera_ray(&camera, PIXEL(WIDTH, 350)).step),
	            atan(tan(20.5 * M_PI / 180) * 11 / 7), 2e-6);
	assert_point(place_at(&camera, PIXEL(83, 611), -23), eye_of(&camera.view), 1e-5);
}

TEST(the_frustum_ends_at_the_edges_of_the_picture)
{
	for (int preset = 0; preset < COUNT(PRESETS); preset++) {
		R3dCamera camera = built(view_of(preset));
		for (int inside = 0; inside < 2; inside++) {
			double by = inside ? 0.1 : -0.1;
			assert_int_equal(sees(&camera, PIXEL(by, 123), 7), inside);
			assert_int_equal(sees(&camera, PIXEL(WIDTH - by, 123), -9), inside);
			assert_int_equal(sees(&camera, PIXEL(321, by), 70), inside);
			assert_int_equal(sees(&camera, PIXEL(321, HEIGHT - by), 7), inside);
			assert_int_equal(sees(&camera, PIXEL(321, 123), camera.near + by), inside);
			assert_int_equal(sees(&camera, PIXEL(321, 123), camera.far - 1000 * by), inside);
		}
		assert_true(r3d_camera_sees(&camera, &(R3dBox){{-900, -900, 0}, {900, 900, 1}}));
	}
}

TEST(depth_runs_from_minus_one_to_one_and_spans_the_largest_map)
{
	for (int preset = 0; preset < COUNT(PRESETS); preset++) {
		R3dCamera camera = built(view_of(preset));
		assert_near(camera.near, preset == R3D_PERSPECTIVE ? -22.77 : -6000, 1e-12);
		assert_true(camera.far > 4096 * M_SQRT2);
		assert_near(clipped(&camera, place_at(&camera, PIXEL(321, 123), camera.near)).z, -1, 5e-5);
		assert_near(clipped(&camera, place_at(&camera, PIXEL(321, 123), camera.far)).z, 1, 1e-6);
	}
}

TEST(only_crossed_axes_mirror_the_picture)
{
	for (int preset = 0; preset <= COUNT(PRESETS); preset++) {
		bool crossed = preset == COUNT(PRESETS);
		R3dView view = view_of(crossed ? R3D_CUSTOM : preset);
		if (crossed) view.axes = (R3dAxes){2.3, 1, -1.4, 1, 1};
		R3dCamera camera = built(view);
		R3dPoint a = clipped(&camera, POINT(31, 22, 1));
		R3dPoint b = clipped(&camera, POINT(32, 22, 1));
		R3dPoint c = clipped(&camera, POINT(31, 23, 1));
		assert_int_equal((b.x - a.x) * (c.y - a.y) < (b.y - a.y) * (c.x - a.x), crossed);
		assert_int_equal(camera.mirrored, crossed);
	}
}

TEST(a_crop_fills_clip_space_and_moves_nothing)
{
	for (int preset = 0; preset < COUNT(PRESETS); preset++) {
		R3dCamera whole = built(view_of(preset));
		R3dCamera part = r3d_camera_crop(&whole, (R3dRect){130, 70, 410, 230});
		R3dPixel pixel = PRESETS[preset].probe;
		R3dPoint wanted = {(pixel.x - 130) / 205 - 1, 1 - (pixel.y - 70) / 115, clipped(&whole, PROBE).z};
		assert_point(clipped(&part, PROBE), wanted, 1e-6);
		assert_pixel(pixel_of(&part, PROBE), pixel_of(&whole, PROBE), 0);
		assert_true(sees(&part, PIXEL(131, 299), 5));
		assert_false(sees(&part, PIXEL(129, 299), 5));
	}
}

TEST(a_shift_moves_the_centre_by_picture_heights)
{
	R3dView view = view_of(R3D_PERSPECTIVE);
	view.shift = PIXEL(0.03, -0.01);
	R3dCamera camera = built(view);
	assert_pixel(pixel_of(&camera, PROBE), PIXEL(PRESETS[0].probe.x + 21, PRESETS[0].probe.y - 7), 1e-4);
}

TEST(a_ray_holds_the_places_that_appear_at_its_pixel)
{
	uint64_t seed = 2;
	for (int i = 0; i < 2000; i++) {
		R3dView view = view_of(i % COUNT(PRESETS));
		view.yaw_deg = random_real(&seed, 0, 360);
		view.pitch_deg = random_real(&seed, 5, 85);
		view.strength = random_real(&seed, 0, 1);
		view.shift.x = random_real(&seed, -0.1, 0.1);
		R3dCamera camera = built(view);
		R3dPixel pixel = random_pixel(&seed, WIDTH, HEIGHT);
		double depth = random_real(&seed, -15, 60);
		R3dPoint place = place_at(&camera, pixel, depth);
		assert_pixel(pixel_of(&camera, place), pixel, 2e-3);
		assert_near(r3d_camera_depth(&camera, place), depth, 5e-5);
		R3dPoint beside = place_at(&camera, PIXEL(pixel.x, pixel.y + 100), depth);
		assert_near(r3d_camera_scale_at(&camera, depth) *
		                (r3d_camera_to_view(&camera, place).y - r3d_camera_to_view(&camera, beside).y),
		            100, 2e-3);
	}
}

TEST(the_far_corner_of_the_largest_map_does_not_jitter)
{
	/* A float is 0.0002 tiles coarse there, which at this distance is a tenth of a pixel. */
	R3dView home = view_of(R3D_PERSPECTIVE);
	home.distance = 2;
	for (int i = 0; i < 100; i++) {
		home.target = (R3dPoint){1.3 + i * 1e-5, 2.1 - i * 3e-5, 0.7};
		R3dView away = home;
		away.target = (R3dPoint){home.target.x + 4092, home.target.y + 4091, 0.7};
		R3dCamera near = built(home);
		R3dCamera far = built(away);
		assert_pixel(pixel_of(&far, POINT(4093.51, 4093.37, 0.6)), pixel_of(&near, POINT(1.51, 2.37, 0.6)), 1e-4);
		assert_near(place_at(&far, PIXEL(321, 123), 1).x - 4092, place_at(&near, PIXEL(321, 123), 1).x, 1e-11);
	}
}

TEST(billboards_are_their_sprites_at_the_classic_pitch_and_never_thin_to_a_line)
{
	R3dView view = view_of(R3D_DIMETRIC);
	view.distance = r3d_view_distance_for(&view, HEIGHT, R3D_ART_PIXELS_PER_TILE);
	R3dCamera camera = built(view);
	assert_pixel(pixel_of(&camera, r3d_point_move(view.target, camera.billboard.right, 10)), PIXEL(560, 350), 1e-5);
	assert_pixel(pixel_of(&camera, r3d_point_move(view.target, camera.billboard.up, 10)), PIXEL(550, 340), 1e-5);
	for (int pitch_deg = 5; pitch_deg <= 85; pitch_deg++) {
		view.pitch_deg = pitch_deg;
		camera = built(view);
		assert_in_range(350 - pixel_of(&camera, r3d_point_move(view.target, camera.billboard.up, 100)).y, 65, 116);
	}
}

TEST(what_is_behind_the_eye_or_not_a_place_has_no_pixel)
{
	R3dCamera camera = built(view_of(R3D_PERSPECTIVE));
	R3dPoint places[] = {place_at(&camera, PIXEL(321, 123), -23.1), {NAN, 1, 1}, {1, -INFINITY, 1}, {1, 1, -1e300}};
	for (int i = 0; i < COUNT(places); i++) {
		R3dPixel pixel = {7, 9};
		assert_false(r3d_camera_project(&camera, places[i], &pixel));
		assert_pixel(pixel, PIXEL(7, 9), 0);
	}
}

TEST(what_is_not_a_pixel_has_an_empty_ray)
{
	R3dCamera camera = built(view_of(R3D_PERSPECTIVE));
	const R3dPixel pixels[] = {{NAN, 3}, {3, INFINITY}, {1e300, 3}};
	for (int i = 0; i < COUNT(pixels); i++) {
		R3dRay ray = r3d_camera_ray(&camera, pixels[i]);
		assert_true(ray.from > ray.to);
		assert_true(isfinite(point_gap(r3d_ray_at(&ray, 1), PROBE)));
	}
}

static void assert_refused(const R3dView *view, int width, int height)
{
	R3dCamera camera = built(view_of(R3D_ISOMETRIC));
	unsigned char before[sizeof camera];
	memcpy(before, &camera, sizeof camera);
	assert_false(r3d_camera_build(view, width, height, &camera));
	assert_memory_equal(&camera, before, sizeof camera);
}

TEST(a_degenerate_view_is_refused_and_changes_nothing)
{
	const R3dView good = view_of(R3D_PERSPECTIVE);
	assert_refused(&good, 0, HEIGHT);
	assert_refused(&good, WIDTH, -3);
	R3dView view;
	const struct {
		double *field, value;
	} faults[] = {{&view.distance, 0},      {&view.distance, -4}, {&view.distance, 1e300},
	              {&view.distance, 1e-300}, {&view.fov_deg, 0},   {&view.fov_deg, 180},
	              {&view.fov_deg, -41},     {&view.strength, -1}, {&view.shift.x, 1e300}};
	for (int i = 0; i < COUNT(faults); i++) {
		view = good;
		*faults[i].field = faults[i].value;
		assert_refused(&view, WIDTH, HEIGHT);
	}
	double *fields[] = {&view.target.x, &view.target.y, &view.target.z, &view.yaw_deg, &view.pitch_deg,
	                    &view.distance, &view.fov_deg,  &view.strength, &view.shift.x, &view.shift.y};
	for (int i = 0; i < 2 * COUNT(fields); i++) {
		view = good;
		*fields[i / 2] = i % 2 ? INFINITY : NAN;
		assert_refused(&view, WIDTH, HEIGHT);
	}
}

TEST(unusable_axes_are_refused_by_name)
{
	const struct {
		R3dAxes axes;
		const char *fault;
	} cases[] = {{{NAN, 1, 2, 1, 1}, "finite"}, {{-2, 0, 2, 0, 0}, "Z must be above"}, {{-2, 2, 2, 1, 1}, "XY"},
	             {{-2, 1, 2, 3, 1}, "YY"},      {{2, 1, 2.01, 1, 1}, "invertible"},    {{-65, 1, 2, 1, 1}, "within"}};
	R3dView view = view_of(R3D_CUSTOM);
	assert_null(r3d_axes_fault(view.axes));
	for (int i = 0; i < COUNT(cases); i++) {
		view.axes = cases[i].axes;
		const char *fault = r3d_axes_fault(view.axes);
		assert_true(fault != NULL && strstr(fault, cases[i].fault) != NULL);
		assert_refused(&view, WIDTH, HEIGHT);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(every_preset_has_the_textbook_matrix),
	    cmocka_unit_test(dimetric_from_the_classic_direction_is_remap_coords),
	    cmocka_unit_test(isometric_axes_are_equally_long_and_at_thirty_degrees),
	    cmocka_unit_test(the_edges_of_the_picture_are_half_the_field_of_view_from_its_centre),
	    cmocka_unit_test(the_frustum_ends_at_the_edges_of_the_picture),
	    cmocka_unit_test(depth_runs_from_minus_one_to_one_and_spans_the_largest_map),
	    cmocka_unit_test(only_crossed_axes_mirror_the_picture),
	    cmocka_unit_test(a_crop_fills_clip_space_and_moves_nothing),
	    cmocka_unit_test(a_shift_moves_the_centre_by_picture_heights),
	    cmocka_unit_test(a_ray_holds_the_places_that_appear_at_its_pixel),
	    cmocka_unit_test(the_far_corner_of_the_largest_map_does_not_jitter),
	    cmocka_unit_test(billboards_are_their_sprites_at_the_classic_pitch_and_never_thin_to_a_line),
	    cmocka_unit_test(what_is_behind_the_eye_or_not_a_place_has_no_pixel),
	    cmocka_unit_test(what_is_not_a_pixel_has_an_empty_ray),
	    cmocka_unit_test(a_degenerate_view_is_refused_and_changes_nothing),
	    cmocka_unit_test(unusable_axes_are_refused_by_name),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
