#include "3d/solids/tower.h"

#include <cglm/struct.h>
#include <stb/stb_ds.h>

#include "3d/solids/outline.h"
#include "3d/solids/raster.h"
#include "3d/units.h"

enum {
	SIDES = 8,
	MAX_RINGS = 8,
	MIN_HEAD_PIXELS = 7, /* From the axis. Anything slimmer is a knob on a mast. */
};

static const float MIN_SYMMETRY = 0.93F;
/* A neck is at most this share of what is above it and of what is below. */
static const float NECK_SHARE = 0.65F;
/* Pixels that the outline may stray from a straight run between two rings. */
static const float STRAY_PIXELS = 1;

/* For each row of the box, how far the picture is opaque without a gap on both sides of the middle. Returns the share
 * of the opaque pixels that this covers. */
static float measure(const R3dImage *image, R3dPixelBox box, float *reaches)
{
	int covered = 0;
	for (int y = box.y0; y < box.y1; y++) {
		int left = (box.x0 + box.x1 - 1) / 2;
		int right = (box.x0 + box.x1) / 2;
		while (r3d_image_is_opaque(image, left, y) && r3d_image_is_opaque(image, right, y)) {
			left--;
			right++;
		}
		reaches[y - box.y0] = (float)GLM_MAX(right - left - 1, 0) / 2;
		covered += GLM_MAX(right - left - 1, 0);
	}
	return (float)covered / (float)r3d_outline_area(image);
}

static bool has_neck(const float *reaches, int rows)
{
	float above = 0;
	for (int row = 0; row < rows; row++) {
		float below = 0;
		for (int lower = row; lower < rows; lower++) below = glm_max(below, reaches[lower]);
		above = glm_max(above, reaches[row]);
		if (above >= MIN_HEAD_PIXELS && reaches[row] > 1 && reaches[row] < NECK_SHARE * glm_min(above, below))
			return true;
	}
	return false;
}

/* The widest level circle about a row that stays inside the outline. The picture shows it half as high as wide. */
static float radius_at(const float *reaches, int rows, int row)
{
	for (float radius = reaches[row];; radius -= 0.5F) {
		bool fits = true;
		for (int step = -(int)(radius / 2); fits && step <= (int)(radius / 2); step++) {
			const float reach = row + step < 0 || row + step >= rows ? 0 : reaches[row + step];
			fits = reach + 1.5F >= sqrtf(radius * radius - 4.0F * (float)(step * step));
		}
		if (fits) return radius;
	}
}

/* Keep the row that strays most from the rings so far, until none strays much. */
static void choose_rings(const float *radii, int top, int foot, bool *is_ring)
{
	is_ring[top] = is_ring[foot] = true;
	for (int rings = 2; rings < MAX_RINGS; rings++) {
		int worst = top;
		float most = STRAY_PIXELS;
		for (int above = top, below = top + 1; below <= foot; below++) {
			for (int row = above + 1; is_ring[below] && row < below; row++) {
				const float stray = fabsf(
				    radii[row] - glm_lerp(radii[above], radii[below], (float)(row - above) / (float)(below - above)));
				if (stray > most) worst = row;
				most = glm_max(most, stray);
			}
			if (is_ring[below]) above = below;
		}
		is_ring[worst] = true;
	}
}

/* The back of the tower wears its front. */
static R3dShapeCorner corner_of(vec2s axis, float radius, float z, int corner, bool borrowed)
{
	const vec2s out = glms_vec2_rotate((vec2s){{radius / R3D_UNIT_PIXELS, 0}}, GLM_PI_4f * (float)corner);
	const vec2s at = glms_vec2_add(axis, out);
	const vec2s shown = borrowed ? glms_vec2_sub(axis, out) : at;
	return (R3dShapeCorner){at.x, at.y, z, r3d_classic_u(shown.x, shown.y), r3d_classic_v(shown.x, shown.y, z)};
}

static void add_band(R3dShape *shape, vec2s axis, vec2s low, vec2s high)
{
	for (int side = 0; side < SIDES; side++) {
		const bool faces_up = low.x - high.x > 2 * (high.y - low.y);
		const bool borrowed = !faces_up && side >= 3 && side <= 6;
		const R3dShapeQuad quad = {.corners = {corner_of(axis, low.x, low.y, side, borrowed),
		                                       corner_of(axis, low.x, low.y, side + 1, borrowed),
		                                       corner_of(axis, high.x, high.y, side + 1, borrowed),
		                                       corner_of(axis, high.x, high.y, side, borrowed)}};
		arrput(shape->quads, quad);
	}
}

bool r3d_tower_turn(const R3dImage *image, R3dShape *shape)
{
	const R3dPixelBox box = r3d_outline_box(image);
	const int rows = box.y1 - box.y0;
	float reaches[R3D_FIT_MAX_PIXELS] = {0};
	if (measure(image, box, reaches) < MIN_SYMMETRY || !has_neck(reaches, rows)) return false;

	float radii[R3D_FIT_MAX_PIXELS] = {0};
	for (int row = 0; row < rows; row++) radii[row] = radius_at(reaches, rows, row);
	/* Below the middle of the lowest wide circle the picture shows only the front of that circle. */
	int foot = rows - 1;
	while (foot > 1 && radii[foot - 1] > radii[foot]) foot--;
	bool is_ring[R3D_FIT_MAX_PIXELS] = {0};
	choose_rings(radii, 0, foot, is_ring);

	const float u = (float)image->left + (float)(box.x0 + box.x1) / 2;
	const float v = (float)(image->top + box.y0 + foot) + 0.5F;
	const vec2s axis = glms_vec2(r3d_corner_position(r3d_corner_shown_at(u, v, 0)));
	vec2s last = {{radii[foot], 0}};
	for (int row = foot - 1; row >= 0; row--) {
		if (!is_ring[row]) continue;
		const vec2s ring = {{row == 0 ? 0 : radii[row], (float)(foot - row)}};
		add_band(shape, axis, last, ring);
		last = ring;
	}
	return true;
}
