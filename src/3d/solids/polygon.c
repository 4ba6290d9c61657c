#include "3d/solids/polygon.h"

#include <float.h>

/* Twice an area, in square pixels or units: far below anything visible, far above rounding. */
static const float COLLINEAR = 1e-3F;

/* Twice the area of the triangle; positive when the point is left of the line. */
static float side(vec2s from, vec2s to, vec2s point)
{
	return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static void append(R3dPolygon *polygon, vec2s point)
{
	if (polygon->count < R3D_POLYGON_MAX_POINTS) polygon->points[polygon->count++] = point;
}

R3dExtent r3d_extent_empty(void)
{
	return (R3dExtent){{{FLT_MAX, FLT_MAX}}, {{-FLT_MAX, -FLT_MAX}}};
}

void r3d_extent_include(R3dExtent *extent, vec2s point)
{
	extent->low = glms_vec2_minv(extent->low, point);
	extent->high = glms_vec2_maxv(extent->high, point);
}

R3dPolygon r3d_polygon_hull(const vec2s *points, int count)
{
	R3dPolygon hull = {.count = 0};
	if (count == 0) return hull;
	vec2s at = points[0];
	for (int i = 1; i < count; i++) {
		if (points[i].x < at.x || (points[i].x == at.x && points[i].y < at.y)) at = points[i];
	}
	do {
		append(&hull, at);
		vec2s next = at;
		for (int i = 0; i < count; i++) {
			const float turn = side(at, next, points[i]);
			const bool further = glms_vec2_distance2(at, points[i]) > glms_vec2_distance2(at, next);
			if (turn < -COLLINEAR || (turn <= COLLINEAR && further)) next = points[i];
		}
		at = next;
	} while (glms_vec2_distance2(at, hull.points[0]) > COLLINEAR && hull.count < R3D_POLYGON_MAX_POINTS);
	return hull;
}

R3dExtent r3d_polygon_extent(const R3dPolygon *polygon)
{
	R3dExtent extent = r3d_extent_empty();
	for (int i = 0; i < polygon->count; i++) r3d_extent_include(&extent, polygon->points[i]);
	return extent;
}

bool r3d_polygon_contains(const R3dPolygon *polygon, vec2s point)
{
	for (int i = 0, previous = polygon->count - 1; i < polygon->count; previous = i++) {
		if (side(polygon->points[previous], polygon->points[i], point) < -COLLINEAR) return false;
	}
	return polygon->count >= 3;
}

static R3dPolygon keep_left(const R3dPolygon *polygon, vec2s from, vec2s to)
{
	R3dPolygon kept = {.count = 0};
	for (int i = 0; i < polygon->count; i++) {
		const vec2s a = polygon->points[i];
		const vec2s b = polygon->points[(i + 1) % polygon->count];
		const float side_a = side(from, to, a);
		const float side_b = side(from, to, b);
		if (side_a >= 0) append(&kept, a);
		if (side_a * side_b < 0) append(&kept, glms_vec2_lerp(a, b, side_a / (side_a - side_b)));
	}
	return kept;
}

R3dPolygon r3d_polygon_intersect(const R3dPolygon *polygon, const R3dPolygon *window)
{
	R3dPolygon kept = *polygon;
	if (window->count < 3) kept.count = 0;
	for (int i = 0; i < window->count; i++) {
		kept = keep_left(&kept, window->points[i], window->points[(i + 1) % window->count]);
	}
	return kept;
}

R3dPolygon r3d_polygon_crop(const R3dPolygon *polygon, R3dExtent window)
{
	const R3dPolygon corners = {
	    {window.low, {{window.high.x, window.low.y}}, window.high, {{window.low.x, window.high.y}}}, 4};
	return r3d_polygon_intersect(polygon, &corners);
}

void r3d_polygon_simplify(R3dPolygon *polygon, float corner_area)
{
	while (polygon->count >= 3) {
		const int count = polygon->count;
		vec2s *points = polygon->points;
		int smallest = -1;
		float least = corner_area;
		for (int i = 0; i < count; i++) {
			const float area = side(points[(i + count - 1) % count], points[i], points[(i + 1) % count]) / 2;
			if (area >= least) continue;
			least = area;
			smallest = i;
		}
		if (smallest < 0) return;
		for (int i = smallest; i + 1 < count; i++) points[i] = points[i + 1];
		polygon->count--;
	}
}
