/** @file Thinning labels. */
#include "3d/scene/labels.h"
#include "tests/fixtures/check.h"
#include "tests/fixtures/land.h"

enum { CROWD = 150 };

static R3dLabel label_at(R3dLabelKind kind, uint32_t id, R3dPoint place)
{
	return (R3dLabel){
	    .kind = kind, .id = id, .place = place, .lift = 20, .weight = 1, .widths = {90, 50}, .heights = {14, 8}};
}

static size_t choose_from_crowd(R3dLabelMemory *memory, const R3dRig *rig, R3dLabel labels[CROWD], bool thin)
{
	uint64_t seed = 10;
	for (int id = 0; id < CROWD; id++) {
		double x = random_real(&seed, 21, 33);
		labels[id] = label_at(id % 3, id, POINT(x, random_real(&seed, 14, 26), 0.6));
	}
	return r3d_labels_choose(memory, &rig->camera, labels, CROWD, thin);
}

TEST(only_a_large_game_has_its_new_labels_weighed_less_often)
{
	const struct {
		size_t in_game;
		int due_in_12;
	} cases[] = {{0, 12}, {399, 12}, {900, 4}, {100000, 2}};
	for (int i = 0; i < COUNT(cases); i++) {
		R3dLabelMemory memory = {0};
		assert_true(r3d_labels_are_due(&memory, cases[i].in_game));
		int due = 1;
		for (int frame = 1; frame < 12; frame++) due += r3d_labels_are_due(&memory, cases[i].in_game);
		assert_int_equal(due, cases[i].due_in_12);
	}
}

TEST(in_a_slow_turn_labels_neither_overlap_nor_flicker)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	rig_set(&rig, R3D_FIELD_DISTANCE, 30);
	rig.spin_deg_per_s = 10;
	R3dLabelMemory memory = {0};
	R3dLabel labels[CROWD];
	int last_shown[CROWD] = {0};
	for (int frame = 1; frame <= 1200; frame++) {
		r3d_rig_step(&rig, 1.0 / 60, NULL);
		size_t count = choose_from_crowd(&memory, &rig, labels, true);
		assert_in_range(count, 10, CROWD / 2);
		for (size_t i = 0; i < count; i++) {
			for (size_t j = 0; j < i; j++) assert_int_equal(r3d_rect_meet(labels[i].rect, labels[j].rect).width, 0);
			int *last = &last_shown[labels[i].id];
			int away = frame - *last - 1;
			if (*last > 0 && away > 0 && away < 6)
				fail_msg("Label %u came back in frame %d, after %d", labels[i].id, frame, away);
			*last = frame;
		}
	}
	r3d_labels_forget(&memory);
}

TEST(without_thinning_all_are_shown)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	rig_set(&rig, R3D_FIELD_DISTANCE, 30);
	R3dLabelMemory memory = {0};
	R3dLabel labels[CROWD];
	assert_int_equal(choose_from_crowd(&memory, &rig, labels, false), CROWD);
	r3d_labels_forget(&memory);
}

TEST(a_sign_outranks_a_town_and_a_town_a_station_even_one_already_shown)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	R3dLabelMemory memory = {0};
	const R3dLabelKind kinds[] = {R3D_LABEL_STATION, R3D_LABEL_TOWN, R3D_LABEL_SIGN};
	for (int count = 1; count <= COUNT(kinds); count++) {
		R3dLabel labels[COUNT(kinds)];
		for (int i = 0; i < count; i++) {
			labels[i] = label_at(kinds[i], 7, rig.view.target);
			labels[i].weight = 100.0F / (float)(i + 1);
		}
		assert_int_equal(r3d_labels_choose(&memory, &rig.camera, labels, count, true), 1);
		assert_int_equal(labels[0].kind, kinds[count - 1]);
	}
	r3d_labels_forget(&memory);
}

TEST(a_label_is_centred_on_its_place_and_none_is_behind_the_eye)
{
	R3dRig rig = land_rig(LAND_PLAIN);
	R3dLabelMemory memory = {0};
	R3dLabel labels[] = {label_at(R3D_LABEL_SIGN, 1, r3d_point_mix(rig.view.target, eye_of(&rig.view), 2)),
	                     label_at(R3D_LABEL_TOWN, 2, rig.view.target)};
	assert_int_equal(r3d_labels_choose(&memory, &rig.camera, labels, 2, false), 1);
	assert_int_equal(labels[0].id, 2);
	assert_int_equal(labels[0].rect.x, PICTURE_WIDTH / 2 - 45);
	r3d_labels_forget(&memory);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(only_a_large_game_has_its_new_labels_weighed_less_often),
	    cmocka_unit_test(in_a_slow_turn_labels_neither_overlap_nor_flicker),
	    cmocka_unit_test(without_thinning_all_are_shown),
	    cmocka_unit_test(a_sign_outranks_a_town_and_a_town_a_station_even_one_already_shown),
	    cmocka_unit_test(a_label_is_centred_on_its_place_and_none_is_behind_the_eye),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
