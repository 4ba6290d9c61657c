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

enum { ROOF_STRIPS = 3 };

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

/** How high the far truss is near a place along the deck. */
static float truss_height(const R3dImage *deck, R3dAxis axis, float along)
{
	float highest = -INFINITY;
	for (int step = -2; step < 2; step++) {
		vec3s foot = r3d_along(axis, glm_clamp(along + (float)step + 0.5F, 0, R3D_TILE_UNITS), FAR_EDGE + 0.5F, 0);
		float u = r3d_classic_u(foot.x, foot.y);
		highest = fmaxf(highest, r3d_classic_v(foot.x, foot.y, 0) - r3d_image_top(deck, u - 1, u + 1));
	}
	return highest;
}

R3dShape r3d_structure_railing(const R3dImage *image, const R3dImage *deck, R3dAxis axis)
{
	/* Just outside the deck's own side, which it covers in the classic picture. */
	const float across = NEAR_EDGE + 0.1F;
	const R3dSpan level = {axis, 0, 0};
	R3dShape shape = {0};
	add_side(&shape, image, side_of(level, across, -INFINITY, 0), true,
	         r3d_along(axis, 0, FAR_EDGE + NEAR_EDGE - 2 * across, 0));

	/* The near truss is as high as the far one, so whatever the picture has above that reaches over the track. */
	float z[ROOF_STRIPS + 1];
	float highest = 0;
	for (int i = 0; i <= ROOF_STRIPS; i++) {
		z[i] = fmaxf(truss_height(deck, axis, (float)(i * R3D_TILE_UNITS) / ROOF_STRIPS), MIN_ROOF_UNITS);
		highest = fmaxf(highest, z[i]);
	}
	if (highest == MIN_ROOF_UNITS) {
		add_side(&shape, image, side_of(level, across, 0, INFINITY), false, GLMS_VEC3_ZERO);
		return shape;
	}
	for (int i = 0; i < ROOF_STRIPS; i++) {
		/* The ends reach into the next tile, as the art does. */
		float from = i == 0 ? -1 : (float)(i * R3D_TILE_UNITS) / ROOF_STRIPS;
		float to = i == ROOF_STRIPS - 1 ? R3D_TILE_UNITS + 1 : (float)((i + 1) * R3D_TILE_UNITS) / ROOF_STRIPS;
		vec3s start = r3d_along(axis, from, across, z[i]);
		vec3s end = r3d_along(axis, to, across, z[i + 1]);
		r3d_face_add_both_sides(&shape, r3d_face_projected(r3d_along(axis, from, across, 0),
		                                                   r3d_along(axis, to, across, 0), end, start, true));
		r3d_face_add_both_sides(&shape,
		                        r3d_face_projected(r3d_along(axis, from, FAR_EDGE - 1, z[i]),
		                                           r3d_along(axis, to, FAR_EDGE - 1, z[i + 1]), end, start, true));
	}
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
