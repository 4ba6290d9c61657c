#include "3d/solids/panel.h"

#include <stb/stb_ds.h>

#include "3d/solids/part.h"

/* Windows stretched further than this look wrong beside their neighbours, and a second quad is worth its cost. */
static const float MAX_STRETCH = 2;
/* Game units: shorter pieces have no room for a pattern, so stretching does them no harm. */
static const float MIN_MIRRORED_LENGTH = 6;
/* In cells: the fit is a pixel out here and there, so the rim of a clean area may still show its neighbour. */
static const float CLEAN_MARGIN = 0.4F;
/* Square game units: corners this small come from rounding in clipping. */
static const float SLIVER_AREA = 0.01F;

static vec2s in_plane(const R3dPanel *panel, vec3s point)
{
	const vec3s offset = glms_vec3_sub(point, panel->origin);
	return (vec2s){{glms_vec3_dot(offset, panel->along), glms_vec3_dot(offset, panel->up)}};
}

R3dPanel r3d_panel_make(const R3dShapeQuad *quad)
{
	const R3dShapeCorner *c = quad->corners;
	R3dPanel panel = {.quad = *quad, .origin = r3d_corner_position(c[0]), .uv_origin = {{c[0].u, c[0].v}}};
	panel.along = glms_vec3_normalize(glms_vec3_sub(r3d_corner_position(c[1]), panel.origin));
	panel.normal = glms_vec3_crossn(panel.along, glms_vec3_sub(r3d_corner_position(c[2]), panel.origin));
	panel.up = glms_vec3_cross(panel.normal, panel.along);
	panel.outline.count = 4;
	for (int i = 0; i < 4; i++) panel.outline.points[i] = in_plane(&panel, r3d_corner_position(c[i]));

	const vec2s second = panel.outline.points[1];
	const vec2s third = panel.outline.points[2];
	panel.uv_along = glms_vec2_divs((vec2s){{c[1].u - c[0].u, c[1].v - c[0].v}}, second.x);
	const vec2s uv_third = {{c[2].u - c[0].u, c[2].v - c[0].v}};
	panel.uv_up = glms_vec2_divs(glms_vec2_sub(uv_third, glms_vec2_scale(panel.uv_along, third.x)), third.y);
	return panel;
}

vec3s r3d_panel_position(const R3dPanel *panel, vec2s at)
{
	return glms_vec3_add(panel->origin,
	                     glms_vec3_add(glms_vec3_scale(panel->along, at.x), glms_vec3_scale(panel->up, at.y)));
}

vec2s r3d_panel_uv(const R3dPanel *panel, vec2s at)
{
	return glms_vec2_add(panel->uv_origin,
	                     glms_vec2_add(glms_vec2_scale(panel->uv_along, at.x), glms_vec2_scale(panel->uv_up, at.y)));
}

float r3d_panel_height(const R3dPanel *panel, vec3s point)
{
	return glms_vec3_dot(panel->normal, glms_vec3_sub(point, panel->origin));
}

vec2s r3d_panel_behind(const R3dPanel *panel, vec3s point)
{
	const float distance = r3d_panel_height(panel, point) / r3d_face_exposure(panel->normal);
	return in_plane(panel, glms_vec3_sub(point, (vec3s){{distance, distance, 2 * distance}}));
}

/* Map `from` onto `to`, which may be reversed on either axis. */
static void paint_tile(const R3dPanel *panel, const R3dPolygon *piece, R3dExtent from, R3dSwatch to, R3dShape *shape)
{
	R3dPolygon tile = r3d_polygon_crop(piece, from);
	r3d_polygon_simplify(&tile, SLIVER_AREA);
	const vec2s scale = glms_vec2_div(glms_vec2_sub(to.extent.high, to.extent.low), glms_vec2_sub(from.high, from.low));
	for (int first = 1; first + 1 < tile.count; first += 2) {
		const int fan[4] = {0, first, first + 1, first + 2 < tile.count ? first + 2 : first + 1};
		R3dShapeQuad quad = {0};
		for (int i = 0; i < 4; i++) {
			const vec2s at = tile.points[fan[i]];
			const vec2s source = glms_vec2_add(to.extent.low, glms_vec2_mul(glms_vec2_sub(at, from.low), scale));
			quad.corners[i] = r3d_corner_make(r3d_panel_position(panel, at), r3d_panel_uv(to.panel, source));
		}
		arrput(shape->quads, quad);
	}
}

void r3d_panel_paint(const R3dPanel *panel, const R3dPolygon *piece, R3dSwatch swatch, R3dShape *shape)
{
	if (piece->count < 3) return;
	R3dExtent from = r3d_polygon_extent(piece);
	const vec2s size = glms_vec2_sub(from.high, from.low);
	const vec2s stretch = glms_vec2_div(size, glms_vec2_sub(swatch.extent.high, swatch.extent.low));
	for (int axis = 0; axis < 2; axis++) {
		if (stretch.raw[axis] >= 1) continue;
		/* Staying as near as possible to its own place keeps rows of windows in line. */
		float *low = &swatch.extent.low.raw[axis];
		*low = glm_clamp(from.low.raw[axis], *low, swatch.extent.high.raw[axis] - size.raw[axis]);
		swatch.extent.high.raw[axis] = *low + size.raw[axis];
	}

	const int axis = stretch.y > stretch.x;
	if (stretch.raw[axis] > MAX_STRETCH && size.raw[axis] >= MIN_MIRRORED_LENGTH) {
		R3dExtent second = from;
		from.high.raw[axis] = second.low.raw[axis] = from.low.raw[axis] + size.raw[axis] / 2;
		R3dSwatch mirrored = swatch;
		glm_swapf(&mirrored.extent.low.raw[axis], &mirrored.extent.high.raw[axis]);
		paint_tile(panel, piece, second, mirrored, shape);
	}
	paint_tile(panel, piece, from, swatch, shape);
}

R3dPanelGrid r3d_panel_grid(const R3dPanel *panel)
{
	const R3dExtent extent = r3d_polygon_extent(&panel->outline);
	const vec2s size = glms_vec2_sub(extent.high, extent.low);
	R3dPanelGrid grid = {.origin = extent.low};
	grid.columns = (int)glm_clamp(2 * size.x, 2, R3D_PANEL_MAX_CELLS);
	grid.rows = (int)glm_clamp(2 * size.y, 2, R3D_PANEL_MAX_CELLS);
	grid.cell = (vec2s){{size.x / (float)grid.columns, size.y / (float)grid.rows}};
	return grid;
}

vec2s r3d_panel_grid_point(const R3dPanelGrid *grid, float column, float row)
{
	return (vec2s){{grid->origin.x + column * grid->cell.x, grid->origin.y + row * grid->cell.y}};
}

R3dExtent r3d_panel_grid_largest_clean(const R3dPanelGrid *grid)
{
	R3dExtent best = {0};
	int most = 0;
	int heights[R3D_PANEL_MAX_CELLS] = {0};
	for (int row = 0; row < grid->rows; row++) {
		for (int last = 0; last < grid->columns; last++) {
			heights[last] = grid->clean[row][last] ? heights[last] + 1 : 0;
			int height = heights[last];
			for (int first = last; first >= 0 && height > 0; first--) {
				if (heights[first] < height) height = heights[first];
				if (height * (last + 1 - first) <= most) continue;
				most = height * (last + 1 - first);
				best.low =
				    r3d_panel_grid_point(grid, (float)first + CLEAN_MARGIN, (float)(row + 1 - height) + CLEAN_MARGIN);
				best.high =
				    r3d_panel_grid_point(grid, (float)(last + 1) - CLEAN_MARGIN, (float)(row + 1) - CLEAN_MARGIN);
			}
		}
	}
	return best;
}
