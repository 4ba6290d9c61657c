#include "3d/solids/perch.h"

#include <stdlib.h>

#include <stb/stb_ds.h>

#include "3d/solids/part.h"
#include "3d/solids/raster.h"

static float nearest_corner_depth(const R3dShape *shape, const R3dLens *lens, vec2s uv)
{
	float nearest = INFINITY;
	float depth = 0;
	for (ptrdiff_t i = 0; i < 4 * arrlen(shape->quads); i++) {
		const vec3s corner = r3d_corner_position(shape->quads[i / 4].corners[i % 4]);
		const float distance = glms_vec2_distance2(r3d_lens_project(lens, corner), uv);
		if (distance < nearest) depth = glms_vec3_dot(lens->toward, corner);
		nearest = fminf(nearest, distance);
	}
	return depth;
}

vec3s r3d_perch_find(const R3dShape *shape, R3dPlot plot, float u, float v, bool behind)
{
	const R3dLens lens = r3d_lens_classic();
	const R3dImage pixel = {(int)floorf(u), (int)floorf(v), 1, 1, NULL};
	const R3dRaster raster = r3d_raster_draw(&pixel, shape, NULL, &lens);
	const bool on_it = raster.pixels != NULL && raster.pixels->quad >= 0;
	const float depth = on_it ? raster.pixels->depth : nearest_corner_depth(shape, &lens, (vec2s){{u, v}});
	free(raster.pixels);
	const bool on_plot = v >= r3d_plot_back(plot, u) && (behind || !on_it);
	return r3d_corner_position(r3d_corner_shown_at(u, v, on_plot ? 0 : fmaxf(depth - v, 0)));
}
