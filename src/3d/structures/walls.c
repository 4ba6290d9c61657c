/** @file Walls, and the roofs and wires that are held up by them. */
#include <cglm/struct.h>
#include <stb/stb_ds.h>

#include "3d/structures/faces.h"
#include "3d/terrain/surface.h"
#include "3d/units.h"

/** A wall that the picture puts further than this from its foot is hanging or sunk on purpose. */
static const float MAX_SLIDE_UNITS = 2;
/** Rows of a wall's picture that are stretched over its top. */
static const float COPING_ROWS = 1.5F;
/** Game units that keep a wall on a tile's side out of the plane of a building's back. */
static const float NORTH_WALL_INSET = 0.23F;
/** Under this a roof would cut through the trains. */
static const float MIN_CANOPY_UNITS = 9;
static const float MIN_STRIP_ROWS = 4.5F;

enum { CANOPY_STRIPS = 4 };

R3dShape r3d_structure_wall(const R3dImage *image, R3dWall wall)
{
	R3dShape shape = {0};
	R3dUpright panel = {wall.from, wall.to, -INFINITY, INFINITY, -INFINITY, INFINITY};
	if (!r3d_upright_trim(&panel, image)) return shape;
	/* The lowest pixels have their middles a little above the panel's edge, and should touch the ground. */
	float slide = glm_clamp(-(panel.low + 0.5F) / 2, -MAX_SLIDE_UNITS, MAX_SLIDE_UNITS);
	R3dShapeQuad front = r3d_face_moved(r3d_upright_face(&panel), (vec3s){{slide, slide, 2 * slide}});
	if (wall.thickness == 0) {
		arrput(shape.quads, front);
		return shape;
	}
	vec3s outward = glms_vec3_normalize((vec3s){{wall.to.y - wall.from.y, wall.from.x - wall.to.x, 0}});
	if (outward.x + outward.y < 0) outward = glms_vec3_negate(outward);
	if (wall.thickness < COPING_ROWS / 2) {
		r3d_shape_add_both_sides(&shape, front);
		return shape;
	}
	/* The picture shows the top as well as the front. */
	R3dShapeQuad top = front;
	for (int i = 2; i < 4; i++) {
		front.corners[i].z -= COPING_ROWS;
		front.corners[i].v += COPING_ROWS;
	}
	R3dShapeQuad back = r3d_face_moved(front, glms_vec3_scale(outward, -wall.thickness));
	for (int i = 0; i < 2; i++) {
		float v = top.corners[3 - i].v;
		top.corners[i] = front.corners[3 - i];
		top.corners[3 - i] = back.corners[3 - i];
		top.corners[3 - i].v = v + COPING_ROWS / 2;
	}
	r3d_face_add(&shape, front, outward);
	r3d_face_add(&shape, back, glms_vec3_negate(outward));
	r3d_face_add(&shape, top, GLMS_ZUP);
	return shape;
}

R3dShape r3d_structure_card(const R3dImage *image)
{
	R3dShape shape = {0};
	int lowest = image->width * image->height - 1;
	while (lowest >= 0 && image->pixels[lowest].a < R3D_OPAQUE) lowest--;
	if (lowest < 0) return shape;
	int row = lowest / image->width;
	float u = (float)(image->left + lowest % image->width);
	float v = (float)(image->top + row + 1);
	R3dShapeCorner shown = r3d_corner_shown_at(u, v, 0);
	vec3s foot = {{shown.x, shown.y, 0}};
	R3dUpright panels[2];
	for (int axis = 0; axis < 2; axis++) {
		panels[axis] = (R3dUpright){
		    foot, glms_vec3_add(foot, r3d_along((R3dAxis)axis, 1, 0, 0)), -INFINITY, INFINITY, -INFINITY, INFINITY};
		r3d_upright_trim(&panels[axis], image);
	}
	bool along_y = panels[1].high - panels[1].low < panels[0].high - panels[0].low;
	r3d_shape_add_both_sides(&shape, r3d_upright_face(&panels[along_y]));
	return shape;
}

R3dShape r3d_structure_north_walls(const R3dImage *image)
{
	R3dShape shape = {0};
	for (int axis = 0; axis < 2; axis++) {
		/* Every ground sprite reaches a row beyond its edge. */
		R3dUpright panel = {GLMS_VEC3_ZERO_INIT, r3d_along((R3dAxis)axis, R3D_TILE_UNITS, 0, 0), 0, 1, 1, INFINITY};
		if (!r3d_upright_trim(&panel, image)) continue;
		panel.low = 0;
		arrput(shape.quads, r3d_face_moved(r3d_upright_face(&panel), glms_vec3_broadcast(NORTH_WALL_INSET)));
	}
	return shape;
}

/** What the picture has under an edge of a roof: posts, a gable, a valance. */
static void add_hanging(R3dShape *shape, const R3dImage *image, vec3s from, vec3s to)
{
	R3dUpright panel = {from, to, 0, 1, -fmaxf(from.z, to.z), 0};
	if (!r3d_upright_trim(&panel, image)) return;
	R3dShapeQuad face = r3d_upright_face(&panel);
	r3d_shape_add_both_sides(shape, face);
}

R3dShape r3d_structure_canopy(const R3dImage *image, R3dAxis axis)
{
	/* The far end of a roof that is the same all along the track is the picture's upper outline on one side. */
	const float strip = (float)R3D_TILE_UNITS / CANOPY_STRIPS;
	float z[CANOPY_STRIPS + 1];
	float highest = MIN_CANOPY_UNITS;
	for (int i = 0; i <= CANOPY_STRIPS; i++) {
		vec3s foot = r3d_along(axis, 0, strip * (float)i, 0);
		float u = r3d_classic_u(foot.x, foot.y);
		z[i] = r3d_classic_v(foot.x, foot.y, 0) - r3d_image_top(image, u - 2, u + 2) - 0.5F;
		highest = fmaxf(highest, z[i]);
	}
	for (int i = 0; i <= CANOPY_STRIPS; i++) z[i] = isfinite(z[i]) ? fmaxf(z[i], MIN_CANOPY_UNITS) : highest;

	R3dShape shape = {0};
	R3dShapeQuad faces[CANOPY_STRIPS];
	int flattest = 0;
	for (int i = 0; i < CANOPY_STRIPS; i++) {
		vec3s near = r3d_along(axis, R3D_TILE_UNITS, strip * (float)i, z[i]);
		vec3s next = r3d_along(axis, R3D_TILE_UNITS, strip * (float)(i + 1), z[i + 1]);
		vec3s back = r3d_along(axis, -R3D_TILE_UNITS, 0, 0);
		faces[i] = r3d_face_projected(near, next, glms_vec3_add(next, back), glms_vec3_add(near, back), true);
		add_hanging(&shape, image, near, next);
		if (fabsf(z[i + 1] - z[i]) < fabsf(z[flattest + 1] - z[flattest])) flattest = i;
	}
	for (int i = 0; i < CANOPY_STRIPS; i++) {
		/* A slope that falls away from the classic camera shows too few rows to be spread over it. */
		for (int corner = 0; corner < 4 && 2 * strip - (z[i + 1] - z[i]) < MIN_STRIP_ROWS; corner++) {
			faces[i].corners[corner].u = faces[flattest].corners[corner].u;
			faces[i].corners[corner].v = faces[flattest].corners[corner].v;
		}
		r3d_shape_add_both_sides(&shape, faces[i]);
	}
	add_hanging(&shape, image, r3d_along(axis, 0, R3D_TILE_UNITS, z[CANOPY_STRIPS]),
	            r3d_along(axis, R3D_TILE_UNITS, R3D_TILE_UNITS, z[CANOPY_STRIPS]));
	return shape;
}

R3dShape r3d_structure_overhead(const R3dImage *image, const float z[4])
{
	vec3s corners[4];
	for (int i = 0; i < 4; i++) {
		corners[i] =
		    (vec3s){{(float)(R3D_TILE_UNITS * r3d_corner_x(i)), (float)(R3D_TILE_UNITS * r3d_corner_y(i)), z[i]}};
	}
	R3dShape shape = {0};
	r3d_shape_add_both_sides(&shape, r3d_face_projected(corners[0], corners[1], corners[2], corners[3], true));
	add_hanging(&shape, image, corners[R3D_CORNER_W], corners[R3D_CORNER_S]);
	add_hanging(&shape, image, corners[R3D_CORNER_E], corners[R3D_CORNER_S]);
	return shape;
}
