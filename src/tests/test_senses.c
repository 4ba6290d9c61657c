/** @file What a camera hears, feels and covers, and its place in the 2D picture. */
#include "3d/camera/senses.h"
#include "3d/units.h"
#include "tests/fixtures/check.h"
#include "tests/fixtures/land.h"

static R3dPoint place_at(const R3dRig *rig, R3dPixel pixel, double depth)
{
	R3dRay ray = r3d_camera_ray(&rig->camera, pixel);
	return r3d_ray_at(&ray, depth);
}

static double volume_at(const R3dRig *rig, R3dPixel pixel, double depth)
{
	return r3d_camera_hear(&rig->camera, place_at(rig, pixel, depth)).volume;
}

TEST(a_sound_comes_from_its_side_and_fades_with_depth_and_beside_the_picture)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	assert_near(r3d_camera_hear(&rig.camera, place_at(&rig, PIXEL(230, 100), 3)).pan, 0.23, 2e-7);
	assert_near(volume_at(&rig, PIXEL(230, 100), 3), 1, 0);
	assert_near(volume_at(&rig, PIXEL(1125, 100), 3), 0.5, 1e-6);
	assert_near(volume_at(&rig, PIXEL(1300, 100), 3), 0, 0);
	assert_in_range(100 * volume_at(&rig, PIXEL(230, 100), 60), 48, 49);
	assert_near(volume_at(&rig, PIXEL(230, 100), 400), 0, 0);
}

TEST(behind_the_eye_only_what_is_close_is_heard)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	assert_near(volume_at(&rig, PIXEL(500, 320), -15), 2.0 / 3, 1e-6);
	assert_near(volume_at(&rig, PIXEL(500, 320), -20), 0, 0);
}

TEST(an_explosion_is_felt_most_at_the_target_of_a_close_view)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	assert_near(r3d_camera_feel(&rig.camera, rig.view.target), 1, 0);
	assert_in_range(100 * r3d_camera_feel(&rig.camera, place_at(&rig, PIXEL(500, 0), 0)), 49, 50);
	rig_set(&rig, R3D_FIELD_DISTANCE, 600);
	assert_near(r3d_camera_feel(&rig.camera, rig.view.target), 0, 0);
}

TEST(a_place_behind_the_eye_projects_far_out_on_its_own_side)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	assert_pixel(r3d_camera_project_anyway(&rig.camera, place_at(&rig, PIXEL(230, 100), 3)), PIXEL(230, 100), 2e-4);
	R3dPoint behind = r3d_point_move(place_at(&rig, PIXEL(500, 320), -20), rig.camera.from_view.col[0], 30);
	assert_pixel(r3d_camera_project_anyway(&rig.camera, behind), PIXEL(16500, 320), 1e-2);
}

TEST(the_outline_runs_clockwise_around_the_picture_and_stays_on_the_map)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	R3dPoint outline[R3D_OUTLINE_POINTS];
	r3d_camera_outline(&rig.camera, rig.stage.terrain, outline);
	const R3dPixel border[] = {{0, 0}, {500, 0}, {1000, 0}, {1000, 320}, {1000, 640}, {500, 640}, {0, 640}, {0, 320}};
	for (int i = 0; i < COUNT(border); i++)
		assert_pixel(rig_pixel(&rig, outline[i * R3D_OUTLINE_POINTS / 8]), border[i], 1e-3);
	rig_set(&rig, R3D_FIELD_PITCH, 6);
	r3d_camera_outline(&rig.camera, rig.stage.terrain, outline);
	assert_near(outline[4].y, 1, 1e-12);
	for (int i = 0; i < R3D_OUTLINE_POINTS; i++)
		assert_true(outline[i].x >= 1 && outline[i].x <= 1 + LAND_WIDTH && outline[i].y >= 1 &&
		            outline[i].y <= 1 + LAND_HEIGHT);
}

TEST(the_classic_picture_and_the_ground_lead_to_each_other)
{
	assert_pixel(r3d_classic_pixel(POINT(3, 10.5, 2 * R3D_LEVEL_TILES)), PIXEL(240, 200), 1e-13);
	const R3dTerrain *terrain = land_terrain(LAND_PLAIN);
	assert_point(r3d_classic_ground(terrain, PIXEL(240, 192)), POINT(3, 10.5, PLAIN_LEVEL * R3D_LEVEL_TILES), 1e-7);
	assert_point(r3d_classic_ground(terrain, PIXEL(640, -160)), POINT(-15, 5, 0), 0);
	terrain = land_terrain(LAND_TERRACES);
	uint64_t seed = 7;
	for (int i = 0; i < 300; i++) {
		R3dPixel pixel = random_pixel(&seed, 900, 1500);
		assert_pixel(r3d_classic_pixel(r3d_classic_ground(terrain, pixel)), pixel, 1e-5);
	}
}

TEST(a_view_of_the_whole_map_holds_it_and_little_more)
{
	for (R3dProjection projection = R3D_PERSPECTIVE; projection <= R3D_CUSTOM; projection++) {
		R3dRig rig = land_rig(LAND_HILLS);
		r3d_rig_set_projection(&rig, projection);
		R3dView view = r3d_view_of_whole_map(rig.view, rig.stage.terrain, PICTURE_WIDTH, PICTURE_HEIGHT);
		assert_true(r3d_camera_build(&view, PICTURE_WIDTH, PICTURE_HEIGHT, &rig.camera));
		double reach = 0;
		for (int i = 0; i < 4; i++) {
			R3dPixel pixel = rig_pixel(&rig, POINT(i & 1 ? 1 : 1 + LAND_WIDTH, i & 2 ? 1 : 1 + LAND_HEIGHT, 0));
			reach = fmax(reach, fmax(fabs(pixel.x / 500 - 1), fabs(pixel.y / 320 - 1)));
		}
		assert_true(reach > 0.9 && reach <= 1);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(a_sound_comes_from_its_side_and_fades_with_depth_and_beside_the_picture),
	    cmocka_unit_test(behind_the_eye_only_what_is_close_is_heard),
	    cmocka_unit_test(an_explosion_is_felt_most_at_the_target_of_a_close_view),
	    cmocka_unit_test(a_place_behind_the_eye_projects_far_out_on_its_own_side),
	    cmocka_unit_test(the_outline_runs_clockwise_around_the_picture_and_stays_on_the_map),
	    cmocka_unit_test(the_classic_picture_and_the_ground_lead_to_each_other),
	    cmocka_unit_test(a_view_of_the_whole_map_holds_it_and_little_more),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
