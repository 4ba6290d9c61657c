/** @file Decks, railings and pillars. */
#include <cglm/struct.h>

#include "3d/sprites/canvas.h"
#include "3d/structures/faces.h"
#include "3d/units.h"

/** The game anchors a bridge's near railing and pillars 12 across its tile, and the art's decks end just outside. */
static const float NEAR_EDGE = 13, FAR_EDGE = 3.5F;
/** Anything lower over the track is not a roof. */
static const float MIN_ROOF_UNITS = 8;
/** A pillar's picture shows two sides, so one that is square is a quarter of its width thick. */
static const float MAX_PILLAR_THICKNESS = 1.5F;

/** An upright plane along the deck, with heights measured from it. */
static R3dUpright side_of(R3dSpan span, float across, float low, float high)
{
	/* The art overlaps the next tile's a little, so that no gap shows between the two. */
	const float overlap = 1.0F / R3D_TILE_UNITS;
	return (R3dUpright){r3d_along(span.axis, 0, across, span.z_north),
	                    r3d_along(span.axis, R3D_TILE_UNITS, across, span.z_south),
	                    -overlap,
	                    1 + overlap,
	                    low,
	                    high};
}

static void add_side(R3dShape *shape, const R3dImage *image, R3dUpright panel, bool twin, vec3s to_twin)
{
	if (!r3d_upright_trim(&panel, image)) return;
	R3dShapeQuad face = r3d_upright_face(&panel);
	r3d_face_add_both_sides(shape, face);
	if (twin) r3d_face_add_both_sides(shape, r3d_face_moved(face, to_twin));
}

R3dShape r3d_structure_deck(const R3dImage *image, R3dSpan span, bool ramp)
{
	R3dShape shape = {0};
	R3dUpright far = side_of(span, FAR_EDGE, 0, INFINITY);
	R3dUpright near = side_of(span, NEAR_EDGE, -INFINITY, 0);
	r3d_face_add_both_sides(&shape, r3d_face_projected(far.from, far.to, near.to, near.from, true));
	vec3s across = r3d_along(span.axis, 0, NEAR_EDGE - FAR_EDGE, 0);
	add_side(&shape, image, far, ramp, across);
	add_side(&shape, image, near, true, glms_vec3_negate(across));
	return shape;
}

/** The height of the highest pixels over a corner of the deck, in the columns just inside it. */
static float height_over(const R3dImage *image, R3dAxis axis, float along, float across)
{
	vec3s corner = r3d_along(axis, along, across, 0);
	float u = r3d_classic_u(corner.x, corner.y);
	return r3d_classic_v(corner.x, corner.y, 0) - r3d_image_top(image, u, u - copysignf(4, u));
}

R3dShape r3d_structure_railing(const R3dImage *image, R3dSpan span)
{
	/* Just outside the deck's own side, which it covers in the classic picture. */
	const float across = NEAR_EDGE + 0.1F;
	R3dShape shape = {0};
	add_side(&shape, image, side_of(span, across, -INFINITY, 0), true,
	         r3d_along(span.axis, 0, FAR_EDGE + NEAR_EDGE - 2 * across, 0));

	/* Only a roof reaches over the deck's far south corner, and nothing but the truss over the near north one. */
	R3dSpan roof = {span.axis, height_over(image, span.axis, 0, NEAR_EDGE),
	                height_over(image, span.axis, R3D_TILE_UNITS, FAR_EDGE + 1)};
	if (fminf(roof.z_north, roof.z_south) < MIN_ROOF_UNITS) {
		add_side(&shape, image, side_of(span, across, 0, INFINITY), false, GLMS_VEC3_ZERO);
		return shape;
	}
	R3dUpright near = side_of(roof, across, 0, 0);
	R3dUpright far = side_of(roof, FAR_EDGE, 0, INFINITY);
	R3dUpright foot = side_of(span, across, 0, 0);
	r3d_face_add_both_sides(&shape, r3d_face_projected(foot.from, foot.to, near.to, near.from, true));
	r3d_face_add_both_sides(&shape, r3d_face_projected(far.from, far.to, near.to, near.from, true));
	add_side(&shape, image, far, false, GLMS_VEC3_ZERO);
	return shape;
}

/** Both pillars that the columns from u_from to u_to of the picture stand for. */
static void add_pillar_pair(R3dShape *shape, const R3dImage *image, R3dAxis axis, float u_from, float u_to)
{
	float thickness = fminf((u_to - u_from) / 4, MAX_PILLAR_THICKNESS);
	float sign = axis == R3D_AXIS_X ? 1 : -1;
	float north = NEAR_EDGE - sign * (axis == R3D_AXIS_X ? u_to : u_from) / 2;
	float south = north + (u_to - u_from) / 2 - thickness;
	const float places[3][2] = {{north, NEAR_EDGE}, {south, NEAR_EDGE}, {south, NEAR_EDGE - thickness}};
	for (int i = 0; i < 2; i++) {
		R3dUpright panel = {r3d_along(axis, places[i][0], places[i][1], 0),
		                    r3d_along(axis, places[i + 1][0], places[i + 1][1], 0),
		                    0,
		                    1,
		                    -INFINITY,
		                    INFINITY};
		if (!r3d_upright_trim(&panel, image)) continue;
		R3dShapeQuad face = r3d_upright_face(&panel);
		vec3s outward = i == 0 ? r3d_along(axis, 0, 1, 0) : r3d_along(axis, 1, 0, 0);
		vec3s to_back = glms_vec3_scale(outward, i == 0 ? -thickness : north - south);
		for (int side = 0; side < 2; side++) {
			r3d_face_add(shape, face, outward);
			r3d_face_add(shape, r3d_face_moved(face, to_back), glms_vec3_negate(outward));
			face = r3d_face_moved(face, r3d_along(axis, 0, FAR_EDGE + thickness - NEAR_EDGE, 0));
		}
	}
}

R3dShape r3d_structure_pillars(const R3dImage *image, R3dAxis axis)
{
	R3dShape shape = {0};
	int start = image->left;
	for (int u = image->left; u <= image->left + image->width; u++) {
		if (isfinite(r3d_image_top(image, (float)u, (float)u + 1))) continue;
		if (u > start) add_pillar_pair(&shape, image, axis, (float)start, (float)u);
		start = u + 1;
	}
	return shape;
}
