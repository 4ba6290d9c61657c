/** @file The side of a lock. */
#include <cglm/struct.h>

#include "3d/structures/faces.h"
#include "3d/units.h"

/** Game units. */
static const float THICKNESS = 3, MIN_HEIGHT = 1;
/** Rows over the top's far edge from which the picture shows what stands on it. */
static const float CLEAR_ROWS = 1;

typedef struct Bank {
	R3dAxis axis;
	float far, near;  /**< Across it. */
	float heights[2]; /**< At the north end and the south. */
} Bank;

/** The least height of the far edge along a stretch, which leaves out lamps and huts. */
static float least_height(const R3dImage *image, const Bank *bank, float from, float to)
{
	float least = INFINITY;
	for (int step = 0; from + (float)step < to; step++) {
		vec3s foot = r3d_along(bank->axis, from + (float)step, bank->far, 0);
		float u = r3d_classic_u(foot.x, foot.y);
		float top = r3d_image_top(image, u - 1, u + 1);
		if (isfinite(top)) least = fminf(least, r3d_classic_v(foot.x, foot.y, 0) - top);
	}
	return isfinite(least) ? fmaxf(least, MIN_HEIGHT) : MIN_HEIGHT;
}

static vec3s corner_of(const Bank *bank, int end, float across, bool top)
{
	return r3d_along(bank->axis, (float)(end * R3D_TILE_UNITS), across, top ? bank->heights[end] : 0);
}

static R3dShapeQuad upright(const Bank *bank, int from_end, float from_across, int to_end, float to_across)
{
	return r3d_face_projected(corner_of(bank, from_end, from_across, false), corner_of(bank, to_end, to_across, false),
	                          corner_of(bank, to_end, to_across, true), corner_of(bank, from_end, from_across, true),
	                          false);
}

static R3dShape build(const R3dImage *image, const Bank *bank)
{
	R3dShape shape = {0};
	R3dShapeQuad side = upright(bank, 0, bank->near, 1, bank->near);
	r3d_face_add(&shape, side, r3d_along(bank->axis, 0, 1, 0));
	r3d_face_add(&shape, r3d_face_moved(side, r3d_along(bank->axis, 0, bank->far - bank->near, 0)),
	             r3d_along(bank->axis, 0, -1, 0));
	R3dShapeQuad end = upright(bank, 1, bank->far, 1, bank->near);
	r3d_face_add(&shape, end, r3d_along(bank->axis, 1, 0, 0));
	end.corners[2].z = end.corners[3].z = bank->heights[0];
	r3d_face_add(&shape, r3d_face_moved(end, r3d_along(bank->axis, -R3D_TILE_UNITS, 0, 0)),
	             r3d_along(bank->axis, -1, 0, 0));

	R3dUpright above = {
	    corner_of(bank, 0, bank->far, true), corner_of(bank, 1, bank->far, true), 0, 1, CLEAR_ROWS, INFINITY};
	r3d_face_add(&shape,
	             r3d_face_projected(above.from, above.to, corner_of(bank, 1, bank->near, true),
	                                corner_of(bank, 0, bank->near, true), false),
	             GLMS_ZUP);
	if (r3d_upright_trim(&above, image)) {
		above.low = 0;
		r3d_shape_add_both_sides(&shape, r3d_upright_face(&above));
	}
	return shape;
}

R3dShape r3d_structure_bank(const R3dImage *image, R3dAxis axis, bool near)
{
	const float third = R3D_TILE_UNITS / 3.0F;
	Bank bank = {.axis = axis, .far = near ? R3D_TILE_UNITS - THICKNESS : 0};
	bank.near = bank.far + THICKNESS;
	bank.heights[0] = least_height(image, &bank, 1, third);
	bank.heights[1] = least_height(image, &bank, 2 * third, R3D_TILE_UNITS - 1);
	return build(image, &bank);
}
