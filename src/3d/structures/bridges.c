/** @file Decks, railings and pillars. */
#include <cglm/struct.h>

#include "3d/structures/faces.h"
#include "3d/units.h"

/** The game anchors a bridge's near railing and pillars 12 across its tile, and the art's decks end just outside. */
static const float NEAR_EDGE = 13, FAR_EDGE = 3.5F;
/** A railing is just outside the deck's own side, which it covers in the classic picture. */
static const float RAILING = 13.1F, TO_FAR_RAILING = -9.7F;
/** A ramp that stands on a pier is this narrow. */
static const float PIER_EDGE = 11.5F;
/** Anything lower over the track is not a roof. */
static const float MIN_ROOF_UNITS = 8;
/** A pillar's picture shows two sides, so one that is square is a quarter of its width thick. */
static const float MAX_PILLAR_THICKNESS = 1.5F;

/** Heights from the deck between which a picture is solid where it has a tower, or under a ramp a pier. */
static const float TOWER_LOW = 6, TOWER_HIGH = 26, PIER_LOW = -4.5F, PIER_HIGH = -3.5F;
/** A tower's cross-beam is within this of its top. */
static const float BEAM_DEPTH = 12;
/** The art overlaps the next tile's by up to this, so that no gap shows between the two. */
static const float OVERLAP = 1;
/** Game units by which a post stands out from the side that also shows it. */
static const float PROUD = 0.15F;

enum {
	ROOF_STRIPS = 3,
	PARAPET_ROWS = 4,
	TRUSS_ROWS = 12,
	MIN_POST_COLUMNS = 3,
	MAX_POST_COLUMNS = 9, /**< Anything wider is a wall. */
};

/** Something square and upright. The picture shows its outer side and its south one. */
typedef struct Post {
	R3dAxis axis;
	float north, south;
	float outer, thickness; /**< Across the bridge. */
} Post;

/** The post that the columns from u_from to u_to of a picture show. */
static Post post_in(R3dAxis axis, float u_from, float u_to, float outer)
{
	float thickness = fminf((u_to - u_from) / 4, MAX_PILLAR_THICKNESS);
	float north = axis == R3D_AXIS_X ? outer - u_to / 2 : outer + u_from / 2;
	return (Post){axis, north, north + (u_to - u_from) / 2 - thickness, outer, thickness};
}

/** The outer side is 0, and the south one 1. */
static R3dUpright side_of_post(const Post *post, int side, float low, float high)
{
	vec3s corner = r3d_along(post->axis, post->south, post->outer, 0);
	vec3s other = side == 0 ? r3d_along(post->axis, post->north, post->outer, 0)
	                        : r3d_along(post->axis, post->south, post->outer - post->thickness, 0);
	return (R3dUpright){other, corner, 0, 1, low, high};
}

/** Add one of those sides, and the same picture opposite. @param twin Also under the far edge of the deck. */
static void add_post_sides(R3dShape *shape, const Post *post, int side, R3dShapeQuad face, bool twin)
{
	vec3s outward = r3d_along(post->axis, (float)side, (float)(1 - side), 0);
	vec3s to_back = glms_vec3_scale(outward, side == 0 ? -post->thickness : post->north - post->south);
	for (int copy = 0; copy <= twin; copy++) {
		r3d_face_add(shape, face, outward);
		r3d_face_add(shape, r3d_face_moved(face, to_back), glms_vec3_negate(outward));
		face = r3d_face_moved(face, r3d_along(post->axis, 0, FAR_EDGE - PROUD + post->thickness - post->outer, 0));
	}
}

/** An upright plane along the deck, with heights measured from it. */
static R3dUpright side_of(R3dSpan span, float across, float low, float high)
{
	const float overlap = OVERLAP / R3D_TILE_UNITS;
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
	r3d_shape_add_both_sides(shape, face);
	if (twin) r3d_shape_add_both_sides(shape, r3d_face_moved(face, to_twin));
}

static float deck_z(R3dSpan span, float along)
{
	return glm_lerp(span.z_north, span.z_south, along / R3D_TILE_UNITS);
}

/** The first post that fills a picture between two heights on one side of the deck. */
static bool find_post(const R3dImage *image, R3dSpan span, float across, float low, float high, Post *post)
{
	int start = image->left;
	for (int u = image->left; u <= image->left + image->width; u++) {
		float along = across + ((float)u + 0.5F) / (span.axis == R3D_AXIS_X ? -2.0F : 2.0F);
		float foot = along + across - deck_z(span, along);
		bool solid = true;
		for (int up = 0; solid && (float)up <= high - low; up++)
			solid = r3d_image_covers(image, (float)u, foot - low - (float)up);
		if (solid) continue;
		if (u - start >= MIN_POST_COLUMNS && u - start <= MAX_POST_COLUMNS) {
			*post = post_in(span.axis, (float)start, (float)u, across + PROUD);
			return true;
		}
		start = u + 1;
	}
	return false;
}

/** The art leaves a ramp's pier as a stub, which the shore hides the end of. Its last rows are drawn out to the ground.
 */
static void add_piers(R3dShape *shape, const Post *pier, R3dSpan span)
{
	float top = fminf(deck_z(span, pier->north), deck_z(span, pier->south));
	for (int side = 0; side < 2; side++) {
		R3dUpright panel = side_of_post(pier, side, top + PIER_LOW, top + PIER_HIGH);
		R3dShapeQuad face = r3d_upright_face(&panel);
		face.cutout = false;
		for (int i = 0; i < 4; i++) face.corners[i].z = i < 2 ? 0 : top;
		add_post_sides(shape, pier, side, face, true);
	}
}

/** A tower stands where two tiles meet. Both show it, and the one to its south gives it a body. */
static void add_tower(R3dShape *shape, const R3dImage *image, R3dAxis axis, float across)
{
	Post tower;
	if (!find_post(image, (R3dSpan){axis, 0, 0}, across, TOWER_LOW, TOWER_HIGH, &tower)) return;
	for (int side = 0; side < 2 && tower.north < R3D_TILE_UNITS / 2.0F; side++) {
		R3dUpright panel = side_of_post(&tower, side, 0, INFINITY);
		if (r3d_upright_trim(&panel, image)) add_post_sides(shape, &tower, side, r3d_upright_face(&panel), false);
	}
}

R3dShape r3d_structure_deck(const R3dImage *image, R3dSpan span, bool ramp)
{
	R3dShape shape = {0};
	Post pier;
	bool on_pier = ramp && find_post(image, span, PIER_EDGE, PIER_LOW, PIER_HIGH, &pier);
	float near = on_pier ? PIER_EDGE : NEAR_EDGE;
	vec3s corners[4];
	for (int i = 0; i < 4; i++) {
		float along = i == 1 || i == 2 ? R3D_TILE_UNITS + OVERLAP / 2 : -OVERLAP / 2;
		corners[i] = r3d_along(span.axis, along, i < 2 ? FAR_EDGE : near, deck_z(span, along));
	}
	r3d_shape_add_both_sides(&shape, r3d_face_projected(corners[0], corners[1], corners[2], corners[3], true));
	vec3s across = r3d_along(span.axis, 0, near - FAR_EDGE, 0);
	add_side(&shape, image, side_of(span, FAR_EDGE, 0, INFINITY), ramp, across);
	add_side(&shape, image, side_of(span, near, -INFINITY, 0), true, glms_vec3_negate(across));
	if (on_pier) add_piers(&shape, &pier, span);
	if (!ramp) add_tower(&shape, image, span.axis, FAR_EDGE);
	return shape;
}

/** What joins the tops of two towers. Its far half shows its depth, as the near half has cables behind it. */
static void add_cross_beam(R3dShape *shape, const R3dImage *image, const Post *tower, float height)
{
	float along = (tower->north + tower->south) / 2;
	R3dUpright beam = {r3d_along(tower->axis, along, NEAR_EDGE, 0),
	                   r3d_along(tower->axis, along, FAR_EDGE, 0),
	                   0.5F,
	                   1,
	                   height - BEAM_DEPTH,
	                   INFINITY};
	if (!r3d_upright_trim(&beam, image)) return;
	/* Between the towers the picture has the beam; where it runs into them it has the towers, or nothing. */
	R3dShapeQuad face = r3d_upright_face(&beam);
	beam.start = 0;
	beam.end = 1;
	R3dShapeQuad whole = r3d_upright_face(&beam);
	for (int i = 0; i < 4; i++) {
		whole.corners[i].u = face.corners[i].u;
		whole.corners[i].v = face.corners[i].v;
	}
	whole.cutout = false;
	r3d_shape_add_both_sides(shape, whole);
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

/** The pixels that a picture has on one side of the deck, above any parapet and below any roof. */
static int truss_pixels(const R3dImage *image, R3dAxis axis, float across)
{
	int count = 0;
	for (int step = 0; step < 2 * R3D_TILE_UNITS; step++) {
		for (int z = PARAPET_ROWS; z < TRUSS_ROWS; z++) {
			vec3s at = r3d_along(axis, ((float)step + 0.5F) / 2, across, (float)z);
			count += r3d_image_covers(image, r3d_classic_u(at.x, at.y), r3d_classic_v(at.x, at.y, at.z));
		}
	}
	return count;
}

/** The near truss up to heights along the deck, and with `roofed` what the picture has above it as a roof. */
static void add_truss(R3dShape *shape, R3dAxis axis, const float z[ROOF_STRIPS + 1], bool roofed, bool twin)
{
	for (int i = 0; i < ROOF_STRIPS; i++) {
		float from = i == 0 ? -OVERLAP : (float)(i * R3D_TILE_UNITS) / ROOF_STRIPS;
		float to = i == ROOF_STRIPS - 1 ? R3D_TILE_UNITS + OVERLAP : (float)((i + 1) * R3D_TILE_UNITS) / ROOF_STRIPS;
		vec3s start = r3d_along(axis, from, RAILING, z[i]);
		vec3s end = r3d_along(axis, to, RAILING, z[i + 1]);
		R3dShapeQuad side =
		    r3d_face_projected(r3d_along(axis, from, RAILING, 0), r3d_along(axis, to, RAILING, 0), end, start, true);
		r3d_shape_add_both_sides(shape, side);
		if (twin) r3d_shape_add_both_sides(shape, r3d_face_moved(side, r3d_along(axis, 0, TO_FAR_RAILING, 0)));
		if (!roofed) continue;
		r3d_shape_add_both_sides(shape,
		                         r3d_face_projected(r3d_along(axis, from, FAR_EDGE - 1, z[i]),
		                                            r3d_along(axis, to, FAR_EDGE - 1, z[i + 1]), end, start, true));
	}
}

R3dShape r3d_structure_railing(const R3dImage *image, const R3dImage *deck, R3dAxis axis)
{
	const R3dSpan level = {axis, 0, 0};
	R3dShape shape = {0};
	add_side(&shape, image, side_of(level, RAILING, -INFINITY, 0), true, r3d_along(axis, 0, TO_FAR_RAILING, 0));

	/* The near truss is as high as the far one, so whatever the picture has above that reaches over the track. */
	float z[ROOF_STRIPS + 1];
	float highest = 0;
	for (int i = 0; i <= ROOF_STRIPS; i++) {
		z[i] = fmaxf(truss_height(deck, axis, (float)(i * R3D_TILE_UNITS) / ROOF_STRIPS), MIN_ROOF_UNITS);
		highest = fmaxf(highest, z[i]);
	}
	Post tower;
	if (highest == MIN_ROOF_UNITS) {
		add_side(&shape, image, side_of(level, RAILING, 0, INFINITY), false, GLMS_VEC3_ZERO);
	} else if (find_post(deck, level, FAR_EDGE, TOWER_LOW, TOWER_HIGH, &tower)) {
		add_truss(&shape, axis, z, false, false);
		add_tower(&shape, image, axis, RAILING);
		add_cross_beam(&shape, image, &tower, highest);
	} else {
		/* Some art has only the specks of the far truss that show through the near one. */
		bool specks = 3 * truss_pixels(deck, axis, FAR_EDGE) < 2 * truss_pixels(image, axis, RAILING);
		add_truss(&shape, axis, z, true, specks);
	}
	return shape;
}

static void add_pillars(R3dShape *shape, const R3dImage *image, Post pillar)
{
	for (int side = 0; side < 2; side++) {
		R3dUpright panel = side_of_post(&pillar, side, -INFINITY, INFINITY);
		if (r3d_upright_trim(&panel, image)) add_post_sides(shape, &pillar, side, r3d_upright_face(&panel), true);
	}
}

R3dShape r3d_structure_pillars(const R3dImage *image, R3dAxis axis)
{
	R3dShape shape = {0};
	int start = image->left;
	for (int u = image->left; u <= image->left + image->width; u++) {
		if (isfinite(r3d_image_top(image, (float)u, (float)u + 1))) continue;
		if (u > start) add_pillars(&shape, image, post_in(axis, (float)start, (float)u, NEAR_EDGE));
		start = u + 1;
	}
	return shape;
}
