/**
 * @file
 * Convex polygons in a plane, anticlockwise when y points up. Private to the fitter.
 */
#ifndef R3D_SOLIDS_POLYGON_H
#define R3D_SOLIDS_POLYGON_H

#include <stdbool.h>

#include <cglm/struct/vec2.h>

enum {
	R3D_POLYGON_MAX_POINTS = 48 /**< Points beyond this are dropped, which leaves a smaller convex polygon. */
};

typedef struct R3dPolygon {
	vec2s points[R3D_POLYGON_MAX_POINTS];
	int count;
} R3dPolygon;

/** A rectangle along the axes. */
typedef struct R3dExtent {
	vec2s low, high;
} R3dExtent;

/** The extent of nothing, for r3d_extent_include to grow. */
R3dExtent r3d_extent_empty(void);

void r3d_extent_include(R3dExtent *extent, vec2s point);

R3dPolygon r3d_polygon_hull(const vec2s *points, int count);

R3dExtent r3d_polygon_extent(const R3dPolygon *polygon);

/** True on the border too; false for a polygon of under three points. */
bool r3d_polygon_contains(const R3dPolygon *polygon, vec2s point);

R3dPolygon r3d_polygon_intersect(const R3dPolygon *polygon, const R3dPolygon *window);

R3dPolygon r3d_polygon_crop(const R3dPolygon *polygon, R3dExtent window);

/** Cut off corners, the smallest first, while each has less than the given area. */
void r3d_polygon_simplify(R3dPolygon *polygon, float corner_area);

#endif
