/** @file What holds after any sequence of operations on a rig. */
#include "3d/camera/drag.h"
#include "3d/units.h"
#include "tests/fixtures/check.h"
#include "tests/fixtures/land.h"

enum { SEQUENCES = 150, OPERATIONS = 200 };

typedef enum Operation {
	STEP,
	ORBIT,
	PAN,
	SCROLL,
	GO_TO,
	FACE,
	NUDGE,
	SHAKE,
	TURN,
	RESET,
	PROJECT,
	/* These may change the distance. */
	ZOOM,
	WHEEL,
	PLACE,
	FOLLOW,
	SNAP,
	OPERATION_COUNT,
} Operation;

typedef struct Run {
	R3dRig rig;
	R3dSubject subject;
	uint64_t seed;
} Run;

static Run start(int sequence)
{
	return (Run){land_rig(LAND_TERRACES), {.position = {20, 20, 2}, .nose = 0.3}, sequence};
}

/* Both amounts are from -1 to 1 in ordinary use. */
static void apply(Run *run, Operation operation, double a, double b)
{
	R3dRig *rig = &run->rig;
	R3dGrip grip = r3d_gesture_grip(rig, random_pixel(&run->seed, PICTURE_WIDTH, PICTURE_HEIGHT));
	switch (operation) {
		case STEP: r3d_rig_step(rig, fabs(a * b) / 3, rig->follow == R3D_FOLLOW_OFF ? NULL : &run->subject); break;
		case ORBIT: r3d_gesture_orbit(rig, &grip, 90 * a, 50 * b); break;
		case PAN: r3d_gesture_pan(rig, &grip, PIXEL(500 + 700 * a, 320 + 500 * b)); break;
		case SCROLL: r3d_gesture_scroll(rig, PIXEL(900 * a, 900 * b)); break;
		case GO_TO: r3d_rig_go_to(rig, POINT(32 + 40 * a, 24 + 30 * b, 2 * a + 1), a > b); break;
		case FACE: r3d_rig_face(rig, 400 * a, 100 * b); break;
		case NUDGE: r3d_rig_nudge(rig, 30 * a, 30 * b); break;
		case SHAKE: r3d_rig_shake(rig, fabs(a * b)); break;
		case TURN: r3d_rig_turn(rig, a > 0 ? 1 : -1); break;
		case RESET: r3d_rig_reset(rig); break;
		case PROJECT: r3d_rig_set_projection(rig, a > 0 ? R3D_PERSPECTIVE : random_int(&run->seed, 4)); break;
		case ZOOM: r3d_gesture_zoom(rig, PIXEL(500 + 500 * b, 100), 1 + a * 0.9); break;
		case WHEEL: r3d_gesture_wheel(rig, PIXEL(500 + 500 * b, 400), 3 * a, 0.04); break;
		case PLACE: rig_set(rig, random_int(&run->seed, R3D_FIELD_COUNT), 60 * a); break;
		case FOLLOW: r3d_rig_follow(rig, random_int(&run->seed, 4)); break;
		default: rig->stage.snap_grid = a > 0.3 ? (1 + random_int(&run->seed, 256)) / 16.0 : 0; r3d_rig_show(rig);
	}
}

static void apply_any(Run *run, int kinds)
{
	R3dSubject *subject = &run->subject;
	subject->heading_deg += random_real(&run->seed, -40, 50);
	subject->position.x = r3d_clamp(subject->position.x + cos(r3d_radians(subject->heading_deg)), 1, LAND_WIDTH);
	subject->position.y = r3d_clamp(subject->position.y + sin(r3d_radians(subject->heading_deg)), 1, LAND_HEIGHT);
	subject->hidden = random_int(&run->seed, 9) == 0;
	subject->position.z =
	    subject->hidden ? 0 : r3d_terrain_height(run->rig.stage.terrain, subject->position.x, subject->position.y);
	Operation operation = random_int(&run->seed, 3) == 0 ? STEP : random_int(&run->seed, kinds);
	double a = random_real(&run->seed, -1, 1);
	apply(run, operation, a, random_real(&run->seed, -1, 1));
}

static void assert_sound(const R3dRig *rig)
{
	const R3dView *shown = &rig->camera.view;
	R3dPoint eye = eye_of(shown);
	assert_true(isfinite(point_gap(eye_of(&rig->view), eye)));
	assert_true(rig->camera.convergence == 0 || eye.z > r3d_terrain_height(rig->stage.terrain, eye.x, eye.y) + 0.04);
	assert_true(shown->distance >= 2 && shown->distance <= 640);
	assert_true(shown->yaw_deg >= 0 && shown->yaw_deg < 360);
	/* A cab looks where the vehicle is going, be that uphill or off the map. */
	if (rig->in_cab > 0) return;
	assert_true(shown->target.x >= 1 && shown->target.x <= 1 + LAND_WIDTH);
	assert_true(shown->target.y >= 1 && shown->target.y <= 1 + LAND_HEIGHT);
	assert_true(shown->pitch_deg >= 5 && shown->pitch_deg <= 85);
}

TEST(the_eye_stays_above_the_ground_and_the_target_on_the_map)
{
	for (int sequence = 0; sequence < SEQUENCES; sequence++) {
		Run run = start(sequence);
		for (int i = 0; i < OPERATIONS; i++) {
			apply_any(&run, OPERATION_COUNT);
			assert_sound(&run.rig);
		}
	}
}

TEST(every_sequence_comes_to_rest_and_a_snapped_one_on_its_grid_and_ladder)
{
	for (int sequence = 0; sequence < SEQUENCES; sequence++) {
		Run run = start(sequence);
		for (int i = 0; i < OPERATIONS; i++) apply_any(&run, OPERATION_COUNT);
		rig_run(&run.rig, 2, NULL);
		assert_true(r3d_rig_at_rest(&run.rig));
		double grid = run.rig.stage.snap_grid;
		if (grid == 0) continue;
		assert_near(remainder(run.rig.camera.view.target.x, grid), 0, 0);
		assert_near(remainder(run.rig.camera.view.target.y, grid), 0, 0);
		assert_near(remainder(run.rig.camera.view.yaw_deg - 45, 90), 0, 1e-12);
		assert_near(remainder(log2(run.rig.camera.scale / R3D_ART_PIXELS_PER_TILE), 1), 0, 1e-14);
	}
}

TEST(only_zooming_changes_the_distance)
{
	for (int sequence = 0; sequence < SEQUENCES; sequence++) {
		Run run = start(sequence);
		r3d_rig_follow(&run.rig, R3D_FOLLOW_TARGET);
		for (int i = 0; i < OPERATIONS; i++) {
			apply_any(&run, ZOOM);
			assert_true(run.rig.camera.view.distance == 13);
		}
	}
}

TEST(identical_input_gives_identical_results)
{
	for (int sequence = 0; sequence < SEQUENCES / 5; sequence++) {
		Run first = start(sequence);
		Run second = first;
		for (int i = 0; i < OPERATIONS; i++) {
			apply_any(&first, OPERATION_COUNT);
			apply_any(&second, OPERATION_COUNT);
			assert_null(first.rig.warning.option);
			assert_true(same_view(&first.rig.camera.view, &second.rig.camera.view));
			assert_memory_equal(&first.rig.camera.to_clip, &second.rig.camera.to_clip, sizeof(mat4s));
		}
	}
}

TEST(an_amount_that_is_not_a_number_changes_nothing)
{
	const Operation operations[] = {STEP, ORBIT, PAN, SCROLL, GO_TO, FACE, NUDGE, SHAKE, ZOOM, WHEEL};
	const double amounts[][2] = {{NAN, 0.3}, {0.3, NAN}, {INFINITY, 0.3}, {0.3, -INFINITY}};
	for (int i = 0; i < 2 * COUNT(operations) * COUNT(amounts); i++) {
		Run run = start(i);
		run.rig.stage.snap_grid = i % 2;
		r3d_rig_follow(&run.rig, R3D_FOLLOW_TARGET);
		rig_run(&run.rig, 2, &run.subject);
		R3dRig untouched = run.rig;
		const double *amount = amounts[i / 2 % COUNT(amounts)];
		apply(&run, operations[i / 2 / COUNT(amounts)], amount[0], amount[1]);
		rig_run(&run.rig, 0.1, &run.subject);
		rig_run(&untouched, 0.1, &run.subject);
		assert_int_equal(run.rig.follow, R3D_FOLLOW_TARGET);
		assert_non_null(run.rig.warning.option);
		assert_null(untouched.warning.option);
		assert_near(run.rig.wheel_rest, 0, 0);
		assert_true(same_view(&run.rig.view, &untouched.view));
		assert_true(same_view(&run.rig.camera.view, &untouched.camera.view));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(the_eye_stays_above_the_ground_and_the_target_on_the_map),
	    cmocka_unit_test(every_sequence_comes_to_rest_and_a_snapped_one_on_its_grid_and_ladder),
	    cmocka_unit_test(only_zooming_changes_the_distance),
	    cmocka_unit_test(identical_input_gives_identical_results),
	    cmocka_unit_test(an_amount_that_is_not_a_number_changes_nothing),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
