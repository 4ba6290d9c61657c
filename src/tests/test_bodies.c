/** @file A vehicle's quads as it passes under a bridge. */
#include <stb/stb_ds.h>

#include "3d/traffic/bodies.h"
#include "3d/units.h"
#include "tests/fixtures/check.h"

enum { HALF_LENGTH = 14, HEIGHT = 16, DECK_FROM_SIDE = 3, SOUTH_WEST = 5 };

/** In game units, of a ship that is heading for a bridge's tile so far ahead. */
static float height_of_ship(int headroom, int ahead)
{
	R3dModel model = {.cells[0] = {.bounds = {0, 0, 1, 1}}};
	R3dShapeQuad side = {.corners = {{.x = -HALF_LENGTH, .y = 3},
	                                 {.x = HALF_LENGTH, .y = 3},
	                                 {.x = HALF_LENGTH, .y = 3, .z = HEIGHT},
	                                 {.x = -HALF_LENGTH, .y = 3, .z = HEIGHT}}};
	arrput(model.shape.quads, side);
	R3dMover mover = {
	    .vehicle = {
	        .kind = R3D_VEHICLE_SHIP, .direction = SOUTH_WEST, .headroom = headroom, .to_bridge = {(int8_t)ahead, 0}}};
	mover.motion = r3d_motion_start(&mover.vehicle);
	R3dCamera camera;
	assert_true(r3d_camera_build(
	    &(R3dView){.yaw_deg = 45, .pitch_deg = 30, .distance = 5, .fov_deg = 35, .strength = 1}, 640, 480, &camera));

	R3dMesh mesh = {0};
	assert_true(r3d_body_add(&mesh, &(R3dTraffic){.models = &model}, &mover, &camera, POINT(0, 0, 0)));
	float height = mesh.passes[R3D_PASS_SOLID][0].corners[2].position.z / R3D_HEIGHT_UNIT_TILES;
	r3d_mesh_free(&mesh);
	arrfree(model.shape.quads);
	return height;
}

TEST(a_ship_ducks_by_degrees_and_is_down_before_its_bow_meets_the_deck)
{
	float last = HEIGHT;
	for (int ahead = 24; ahead >= 0; ahead--) {
		float height = height_of_ship(R3D_LEVEL_UNITS, ahead);
		assert_near(height, last, 2);
		if (ahead + DECK_FROM_SIDE <= HALF_LENGTH) assert_near(height, R3D_LEVEL_UNITS - 0.5, 0.45);
		last = height;
	}
}

TEST(a_high_bridge_or_none_leaves_it_alone)
{
	assert_near(height_of_ship(3 * R3D_LEVEL_UNITS, 0), HEIGHT, 1e-3);
	assert_near(height_of_ship(0, 0), HEIGHT, 1e-3);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(a_ship_ducks_by_degrees_and_is_down_before_its_bow_meets_the_deck),
	    cmocka_unit_test(a_high_bridge_or_none_leaves_it_alone),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
