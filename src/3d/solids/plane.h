/**
 * @file
 * The planes that flat pieces of a picture are laid in. Private to the fitter.
 */
#ifndef R3D_SOLIDS_PLANE_H
#define R3D_SOLIDS_PLANE_H

#include "3d/solids/raster.h"

/** Pixels by which something flat may reach past the back of its plot. */
#define R3D_PLOT_SLACK 1.5F

typedef enum R3dPlane { R3D_PLANE_GROUND, R3D_PLANE_FACING, R3D_PLANE_ALONG_X, R3D_PLANE_ALONG_Y } R3dPlane;

/** How v changes with u along a level line of each upright plane. */
static const float R3D_LEVEL_SLOPES[] = {
    [R3D_PLANE_FACING] = 0, [R3D_PLANE_ALONG_X] = -0.5F, [R3D_PLANE_ALONG_Y] = 0.5F};

static inline vec2s r3d_pixel_centre(const R3dImage *image, int pixel)
{
	const int row = pixel / image->width;
	return (vec2s){{(float)(image->left + pixel % image->width) + 0.5F, (float)(image->top + row) + 0.5F}};
}

/** On the ground: x and y. Upright: u, and height above the level line through the anchor. */
static inline vec2s r3d_plane_point(R3dPlane plane, vec2s uv)
{
	if (plane == R3D_PLANE_GROUND) return (vec2s){{(2 * uv.y - uv.x) / 4, (2 * uv.y + uv.x) / 4}};
	return (vec2s){{uv.x, R3D_LEVEL_SLOPES[plane] * uv.x - uv.y}};
}

static inline R3dExtent r3d_plane_edges(R3dExtent centres, R3dPlane plane)
{
	const float half_pixel = plane == R3D_PLANE_GROUND ? 0.25F : 0.5F;
	return (R3dExtent){glms_vec2_subs(centres.low, half_pixel), glms_vec2_adds(centres.high, half_pixel)};
}

static inline bool r3d_extent_holds(R3dExtent extent, vec2s at)
{
	return at.x >= extent.low.x && at.x <= extent.high.x && at.y >= extent.low.y && at.y <= extent.high.y;
}

#endif
