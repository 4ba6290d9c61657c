/** @file The two ends of a depot or a hangar. */
#include <cglm/struct.h>
#include <stb/stb_ds.h>

#include "3d/structures/faces.h"
#include "3d/units.h"

/** Game units within which a face counts as part of an end wall, and between a wall and what lies on or behind it. */
static const float WALL_TOLERANCE = 0.3F, CLEARANCE = 0.2F;
/** Of a door that no picture shows, as a share of its wall's width and height. */
static const float PLAIN_DOOR_SHARE = 0.7F;

/** Where the shed's end walls stand along its axis, the north one first, and its middle across that. */
typedef struct Plan {
	R3dAxis axis;
	float walls[2];
	float middle;
} Plan;

/** Along the axis, across it, and up. */
static vec3s place_of(const Plan *plan, R3dShapeCorner corner)
{
	return r3d_along(plan->axis, corner.x, corner.y, corner.z);
}

/** Cards and paving are no walls. */
static Plan plan_of(const R3dShape *shape, R3dAxis axis)
{
	Plan plan = {.axis = axis};
	vec3s low = glms_vec3_broadcast(INFINITY);
	vec3s high = glms_vec3_broadcast(-INFINITY);
	for (ptrdiff_t i = 0; i < arrlen(shape->quads) * 4; i++) {
		if (shape->quads[i / 4].cutout) continue;
		low = glms_vec3_minv(low, place_of(&plan, shape->quads[i / 4].corners[i % 4]));
		high = glms_vec3_maxv(high, place_of(&plan, shape->quads[i / 4].corners[i % 4]));
	}
	return (Plan){axis, {low.x, high.x}, (low.y + high.y) / 2};
}

static bool lies_in(const Plan *plan, const R3dShapeQuad *face, int end)
{
	for (int i = 0; i < 4; i++) {
		if (fabsf(place_of(plan, face->corners[i]).x - plan->walls[end]) > WALL_TOLERANCE) return false;
	}
	return !face->cutout;
}

static vec3s outward(const Plan *plan, int end)
{
	return r3d_along(plan->axis, end == 0 ? -1 : 1, 0, 0);
}

/** The face as its picture has it at the south end, cut down to what is at least so far across. */
static R3dShapeQuad shown_in_south(const Plan *plan, const R3dShapeQuad *face, float from_across)
{
	vec3s at[4];
	for (int i = 0; i < 4; i++) {
		vec3s place = place_of(plan, face->corners[i]);
		at[i] = r3d_along(plan->axis, plan->walls[1], fmaxf(place.y, from_across), place.z);
	}
	return r3d_face_projected(at[0], at[1], at[2], at[3], false);
}

static R3dShapeQuad scaled(const Plan *plan, R3dShapeQuad face, float across, float up)
{
	for (R3dShapeCorner *corner = face.corners; corner < face.corners + 4; corner++) {
		float *offset = plan->axis == R3D_AXIS_X ? &corner->y : &corner->x;
		*offset = plan->middle + (*offset - plan->middle) * across;
		corner->z *= up;
	}
	return face;
}

static void add_dark(R3dShape *shape, R3dShapeQuad face, vec3s out, float distance)
{
	face.view = R3D_DARK_VIEW;
	r3d_face_add(shape, r3d_face_moved(face, glms_vec3_scale(out, distance)), out);
}

static void add_end_face(R3dShape *shape, const Plan *plan, R3dShapeQuad face, int end, R3dShedEnd how)
{
	vec3s out = outward(plan, end);
	if (how.kind == R3D_END_FITTED || how.kind == R3D_END_OPEN || how.kind == R3D_END_PLAIN_DOOR) {
		face.cutout = how.kind == R3D_END_OPEN;
		arrput(shape->quads, face);
		if (how.kind == R3D_END_PLAIN_DOOR)
			add_dark(shape, scaled(plan, face, PLAIN_DOOR_SHARE, PLAIN_DOOR_SHARE), out, CLEARANCE);
		return;
	}
	/* The far half of a doorway shows the inside, so the near half stands for both. */
	bool door = how.kind == R3D_END_DOOR;
	R3dShapeQuad shown = r3d_face_moved(shown_in_south(plan, &face, door ? plan->middle : -INFINITY),
	                                    r3d_along(plan->axis, plan->walls[end] - plan->walls[1], 0, 0));
	shown.view = how.view;
	shown.cutout = door;
	r3d_face_add(shape, shown, out);
	if (!door) return;
	r3d_face_add(shape, scaled(plan, shown, -1, 1), out);
	add_dark(shape, face, out, -CLEARANCE);
}

R3dShape r3d_structure_shed(const R3dShape *fitted, R3dAxis axis, const R3dShedEnd ends[2])
{
	const Plan plan = plan_of(fitted, axis);
	R3dShape shape = {0};
	for (const R3dShapeQuad *face = fitted->quads; face < fitted->quads + arrlen(fitted->quads); face++) {
		int end = lies_in(&plan, face, 1);
		add_end_face(&shape, &plan, *face, end, lies_in(&plan, face, end) ? ends[end] : (R3dShedEnd){0});
	}
	return shape;
}
