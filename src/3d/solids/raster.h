/**
 * @file
 * Parallel projection of shapes into a depth buffer, to measure them and to draw sheets. Private to the fitter.
 */
#ifndef R3D_SOLIDS_RASTER_H
#define R3D_SOLIDS_RASTER_H

#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>

#include "3d/solids/polygon.h"
#include "3d/solids/shape.h"
#include "3d/sprites/image.h"

/** Pixels that one game unit along the ground spans across the screen, 2 sqrt(2). */
#define R3D_UNIT_PIXELS 2.8284271F

/** An affine map from game units to the (u, v) of a picture. */
typedef struct R3dLens {
	vec3s right, down;
	vec3s toward; /**< Depth along this grows towards the viewer. */
	vec2s origin; /**< Where the anchor lands. */
} R3dLens;

typedef struct R3dRasterPixel {
	int quad; /**< Index of the nearest quad, or -1. */
	float depth;
	vec2s uv;
} R3dRasterPixel;

/** Placed like an R3dImage. */
typedef struct R3dRaster {
	int left, top;
	int width, height;
	R3dRasterPixel *pixels; /**< Freed by the caller. NULL when out of memory. */
} R3dRaster;

/** At yaw 0 the viewer stands on the +x side, at 90 on the +y side. The scale is that of normal zoom. */
R3dLens r3d_lens_orbit(float yaw_deg, float pitch_deg);

/** The projection of units.h, with x + y for depth. */
R3dLens r3d_lens_classic(void);

/** The rectangle around all of a shape's corners. */
R3dExtent r3d_lens_extent(const R3dLens *lens, const R3dShape *shape);

static inline vec2s r3d_lens_project(const R3dLens *lens, vec3s point)
{
	return (vec2s){
	    {lens->origin.x + glms_vec3_dot(lens->right, point), lens->origin.y + glms_vec3_dot(lens->down, point)}};
}

static inline vec3s r3d_corner_position(R3dShapeCorner corner)
{
	return (vec3s){{corner.x, corner.y, corner.z}};
}

static inline R3dShapeCorner r3d_corner_make(vec3s position, vec2s uv)
{
	return (R3dShapeCorner){position.x, position.y, position.z, uv.x, uv.y};
}

/** Draw front faces into a new raster that is placed like `frame`. Cutouts are tested against any `pictures`. */
R3dRaster r3d_raster_draw(const R3dImage *frame, const R3dShape *shape, const R3dImage *pictures, const R3dLens *lens);

/**
 * Intersection over union of the shape's silhouette and that of pictures[view].
 * @param marks The R3dMark of each pixel, or NULL to go by alpha alone.
 */
float r3d_raster_overlap(const R3dShape *shape, const R3dImage *pictures, int view, const R3dLens *lens,
                         const uint8_t *marks);

#endif
