#include "3d/solids/gangway.h"

#include <cglm/util.h>
#include <stb/stb_ds.h>

#include "3d/solids/outline.h"

enum {
	MAX_BAND_ROWS = 14, /* On average. */
	STRETCH_COLUMNS = 3,
};

/* The share of the band that is wall, where it is narrowest. The rest is roof. */
static const float WALL_SHARE = 0.65F;

/* The v of the outline above and below one edge between columns. */
typedef struct Section {
	float u, top, bottom;
} Section;

/* Around the section: the front wall's foot and top, then the back wall's top and foot. That wears the front's. */
static void outline_section(Section at, float height, R3dShapeCorner corners[4])
{
	corners[0] = r3d_corner_shown_at(at.u, at.bottom, 0);
	corners[1] = r3d_corner_shown_at(at.u, at.bottom - height, height);
	corners[2] = r3d_corner_shown_at(at.u, at.top, height);
	corners[3] = r3d_corner_shown_at(at.u, at.top + height, 0);
	corners[3].v = at.bottom;
}

static void add_end(const R3dShapeCorner corners[4], float inward, R3dShape *shape)
{
	R3dShapeQuad quad = {.corners = {corners[0], corners[1], corners[2], corners[3]}};
	quad.corners[2].v = corners[1].v;
	for (int i = 0; i < 4; i++) quad.corners[i].u += inward * (i < 2 ? 0.5F : 2);
	arrput(shape->quads, inward > 0 ? quad : r3d_quad_reversed(quad));
}

static void add_stretch(const R3dShapeCorner left[4], const R3dShapeCorner right[4], R3dShape *shape)
{
	for (int side = 0; side < 3; side++) {
		R3dShapeQuad quad = {.corners = {left[side], right[side], right[side + 1], left[side + 1]}};
		if (side == 2) {
			quad.corners[0].v = left[1].v;
			quad.corners[1].v = right[1].v;
		}
		arrput(shape->quads, quad);
	}
}

bool r3d_gangway_trace(const R3dImage *image, R3dShape *shape)
{
	const R3dPixelBox box = r3d_outline_box(image);
	const int columns = box.x1 - box.x0;
	const int stretches = columns / STRETCH_COLUMNS;
	const int area = r3d_outline_area(image);
	if (stretches < 2 || area > MAX_BAND_ROWS * columns) return false;

	Section sections[R3D_FIT_MAX_PIXELS / STRETCH_COLUMNS + 1];
	for (int i = 0; i <= stretches; i++) {
		const int edge = box.x0 + i * columns / stretches;
		int top = 0;
		int bottom = 0;
		if (!r3d_outline_column(image, GLM_MIN(edge, box.x1 - 1), &top, &bottom)) return false;
		sections[i] =
		    (Section){(float)(image->left + edge), (float)(image->top + top), (float)(image->top + bottom + 1)};
	}
	/* The ends may taper. */
	float height = MAX_BAND_ROWS;
	for (int i = 1; i < stretches; i++) height = glm_min(height, WALL_SHARE * (sections[i].bottom - sections[i].top));

	R3dShapeCorner corners[2][4];
	for (int i = 0; i <= stretches; i++) {
		sections[i].top = glm_min(sections[i].top, sections[i].bottom - height);
		outline_section(sections[i], height, corners[i % 2]);
		if (i > 0) add_stretch(corners[1 - i % 2], corners[i % 2], shape);
		if (i == 0 || i == stretches) add_end(corners[i % 2], i == 0 ? 1 : -1, shape);
	}
	return true;
}
