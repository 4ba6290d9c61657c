#include "3d/solids/loft.h"

#include <float.h>

/* Squared cells of error that one more ring of quads has to remove. */
static const float BAY_COST = 3;

enum { MAX_BAYS = 12 };

void r3d_loft_smooth(R3dLoft *loft)
{
	const R3dLoft rough = *loft;
	for (int i = 1; i + 1 < loft->count; i++) {
		for (int level = 0; level < R3D_LOFT_LEVELS; level++) {
			const vec2s before = rough.sections[i - 1].levels[level];
			const vec2s after = rough.sections[i + 1].levels[level];
			vec2s *point = &loft->sections[i].levels[level];
			*point =
			    glms_vec2_minv(glms_vec2_maxv(*point, glms_vec2_minv(before, after)), glms_vec2_maxv(before, after));
		}
	}
}

static float bay_error(const R3dLoft *loft, int first, int last)
{
	float error = 0;
	for (int i = first + 1; i < last; i++) {
		const float share = (float)(i - first) / (float)(last - first);
		for (int level = 0; level < R3D_LOFT_LEVELS; level++) {
			const vec2s skin =
			    glms_vec2_lerp(loft->sections[first].levels[level], loft->sections[last].levels[level], share);
			error += glms_vec2_distance2(skin, loft->sections[i].levels[level]);
		}
	}
	return error;
}

/* The sections with the least squared error, by dynamic programming; from the front. Returns their number. */
static int choose_sections(const R3dLoft *loft, int max_bays, int chosen[MAX_BAYS + 1])
{
	float costs[R3D_VOLUME_MAX_LENGTH][MAX_BAYS + 1];
	int previous[R3D_VOLUME_MAX_LENGTH][MAX_BAYS + 1] = {{0}};
	for (int last = 0; last < loft->count; last++) {
		for (int bays = 0; bays <= MAX_BAYS; bays++) costs[last][bays] = last == 0 ? 0 : FLT_MAX;
		for (int first = 0; first < last; first++) {
			const float error = bay_error(loft, first, last) + BAY_COST;
			for (int bays = 1; bays <= MAX_BAYS; bays++) {
				if (costs[first][bays - 1] + error >= costs[last][bays]) continue;
				costs[last][bays] = costs[first][bays - 1] + error;
				previous[last][bays] = first;
			}
		}
	}
	int count = 0;
	chosen[count++] = loft->count - 1;
	for (int bays = max_bays < MAX_BAYS ? max_bays : MAX_BAYS; bays > 0 && chosen[count - 1] > 0; bays--, count++) {
		chosen[count] = previous[chosen[count - 1]][bays];
	}
	return count;
}

/* `side` is 1 for the left and -1 for the right. */
static vec3s point(const R3dSection *section, int level, float side)
{
	return (vec3s){{section->x, side * section->levels[level].x, section->levels[level].y}};
}

static void add_bay(const R3dSection *rear, const R3dSection *front, bool floor, R3dShape *shape)
{
	const int top = R3D_LOFT_LEVELS - 1;
	for (int i = 0; i < top; i++) {
		r3d_pose_add_quad(shape, point(rear, i, -1), point(front, i, -1), point(front, i + 1, -1),
		                  point(rear, i + 1, -1));
		r3d_pose_add_quad(shape, point(front, i, 1), point(rear, i, 1), point(rear, i + 1, 1), point(front, i + 1, 1));
	}
	r3d_pose_add_quad(shape, point(rear, top, -1), point(front, top, -1), point(front, top, 1), point(rear, top, 1));
	if (floor) r3d_pose_add_quad(shape, point(rear, 0, 1), point(front, 0, 1), point(front, 0, -1), point(rear, 0, -1));
}

/* `facing` is 1 for the front end and -1 for the rear. */
static void add_end(const R3dSection *end, float facing, R3dShape *shape)
{
	for (int i = 0; i + 1 < R3D_LOFT_LEVELS; i++) {
		r3d_pose_add_quad(shape, point(end, i, -facing), point(end, i, facing), point(end, i + 1, facing),
		                  point(end, i + 1, -facing));
	}
}

void r3d_loft_skin(const R3dLoft *loft, int max_bays, R3dShape *shape)
{
	if (loft->count < 2) return;
	int chosen[MAX_BAYS + 1];
	const int count = choose_sections(loft, max_bays, chosen);
	for (int i = 1; i < count; i++)
		add_bay(&loft->sections[chosen[i]], &loft->sections[chosen[i - 1]], loft->floor, shape);
	add_end(&loft->sections[0], -1, shape);
	add_end(&loft->sections[loft->count - 1], 1, shape);
}
