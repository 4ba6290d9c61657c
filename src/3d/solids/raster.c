#include "3d/solids/raster.h"

#include <stdlib.h>

#include <stb/stb_ds.h>

#include "3d/solids/outline.h"

static const float CLASSIC_PITCH_DEG = 30;
/* In barycentric units: closes the cracks that rounding opens between triangles. */
static const float EDGE_SLACK = 1e-4F;
/* Twice the area, in square pixels, below which a triangle is seen edge on. */
static const float EDGE_ON = 1e-2F;

R3dLens r3d_lens_orbit(float yaw_deg, float pitch_deg)
{
	const float x = R3D_UNIT_PIXELS * cosf(glm_rad(yaw_deg));
	const float y = R3D_UNIT_PIXELS * sinf(glm_rad(yaw_deg));
	const float z = 1 / cosf(glm_rad(CLASSIC_PITCH_DEG));
	const float rise = sinf(glm_rad(pitch_deg));
	const float run = cosf(glm_rad(pitch_deg));
	return (R3dLens){
	    .right = {{-y, x, 0}}, .down = {{x * rise, y * rise, -z * run}}, .toward = {{x * run, y * run, z * rise}}};
}

R3dLens r3d_lens_classic(void)
{
	return (R3dLens){.right = {{-2, 2, 0}}, .down = {{1, 1, -1}}, .toward = {{1, 1, 0}}};
}

R3dExtent r3d_lens_extent(const R3dLens *lens, const R3dShape *shape)
{
	R3dExtent extent = r3d_extent_empty();
	for (int i = 0; i < arrlen(shape->quads); i++) {
		for (int k = 0; k < 4; k++) {
			r3d_extent_include(&extent, r3d_lens_project(lens, r3d_corner_position(shape->quads[i].corners[k])));
		}
	}
	return extent;
}

static int clamp_index(float value, int limit)
{
	return (int)glm_clamp(value, 0, (float)limit);
}

/* `stencil` is the picture whose transparent pixels are holes, or NULL. */
static void draw_triangle(R3dRaster *raster, const R3dShapeCorner corners[3], int quad, const R3dImage *stencil,
                          const R3dLens *lens)
{
	const vec2s first_centre = {{(float)raster->left + 0.5F, (float)raster->top + 0.5F}};
	R3dExtent extent = r3d_extent_empty();
	vec2s at[3];
	vec3s depths;
	vec3s us;
	vec3s vs;
	for (int i = 0; i < 3; i++) {
		at[i] = glms_vec2_sub(r3d_lens_project(lens, r3d_corner_position(corners[i])), first_centre);
		r3d_extent_include(&extent, at[i]);
		depths.raw[i] = glms_vec3_dot(lens->toward, r3d_corner_position(corners[i]));
		us.raw[i] = corners[i].u;
		vs.raw[i] = corners[i].v;
	}
	const vec2s side1 = glms_vec2_sub(at[1], at[0]);
	const vec2s side2 = glms_vec2_sub(at[2], at[0]);
	const float area = glms_vec2_cross(side1, side2);
	if (area > -EDGE_ON) return; /* v points down, so anticlockwise is negative. */

	const int x1 = clamp_index(extent.high.x + 1, raster->width);
	const int y1 = clamp_index(extent.high.y + 1, raster->height);
	for (int y = clamp_index(extent.low.y, raster->height); y < y1; y++) {
		for (int x = clamp_index(extent.low.x, raster->width); x < x1; x++) {
			const vec2s offset = {{(float)x - at[0].x, (float)y - at[0].y}};
			vec3s weights = {{0, glms_vec2_cross(offset, side2) / area, glms_vec2_cross(side1, offset) / area}};
			weights.x = 1 - weights.y - weights.z;
			if (glms_vec3_min(weights) < -EDGE_SLACK) continue;
			const R3dRasterPixel drawn = {
			    quad, glms_vec3_dot(weights, depths), {{glms_vec3_dot(weights, us), glms_vec3_dot(weights, vs)}}};
			R3dRasterPixel *pixel = &raster->pixels[y * raster->width + x];
			if (pixel->quad >= 0 && pixel->depth >= drawn.depth) continue;
			if (stencil == NULL || r3d_image_covers(stencil, drawn.uv.x, drawn.uv.y)) *pixel = drawn;
		}
	}
}

R3dRaster r3d_raster_draw(const R3dImage *frame, const R3dShape *shape, const R3dImage *pictures, const R3dLens *lens)
{
	R3dRaster raster = {frame->left, frame->top, frame->width, frame->height, NULL};
	raster.pixels = calloc((size_t)frame->width * (size_t)frame->height, sizeof(R3dRasterPixel));
	if (raster.pixels == NULL) return raster;
	for (int i = 0; i < raster.width * raster.height; i++) raster.pixels[i].quad = -1;
	for (int i = 0; i < arrlen(shape->quads); i++) {
		const R3dShapeQuad *quad = &shape->quads[i];
		const R3dImage *stencil = quad->cutout && pictures != NULL ? &pictures[quad->view] : NULL;
		const R3dShapeCorner second[3] = {quad->corners[0], quad->corners[2], quad->corners[3]};
		draw_triangle(&raster, quad->corners, i, stencil, lens);
		draw_triangle(&raster, second, i, stencil, lens);
	}
	return raster;
}

float r3d_raster_overlap(const R3dShape *shape, const R3dImage *pictures, int view, const R3dLens *lens,
                         const uint8_t *marks)
{
	if (arrlen(shape->quads) == 0) return 0;
	const R3dImage *picture = &pictures[view];
	const R3dExtent extent = r3d_lens_extent(lens, shape);
	R3dImage frame = {.left = (int)floorf(extent.low.x), .top = (int)floorf(extent.low.y)};
	frame.width = (int)floorf(extent.high.x) + 1 - frame.left;
	frame.height = (int)floorf(extent.high.y) + 1 - frame.top;
	const R3dRaster raster = r3d_raster_draw(&frame, shape, pictures, lens);
	if (raster.pixels == NULL) return 0;

	int both = 0;
	int either = 0;
	for (int i = 0; i < raster.width * raster.height; i++) either += raster.pixels[i].quad >= 0;
	for (int i = 0; i < picture->width * picture->height; i++) {
		if (marks != NULL ? marks[i] < R3D_MARK_DOORWAY : picture->pixels[i].a < R3D_OPAQUE) continue;
		const int x = i % picture->width + picture->left - raster.left;
		const int y = i / picture->width + picture->top - raster.top;
		const bool drawn =
		    x >= 0 && y >= 0 && x < raster.width && y < raster.height && raster.pixels[y * raster.width + x].quad >= 0;
		both += drawn;
		either += !drawn;
	}
	free(raster.pixels);
	return either > 0 ? (float)both / (float)either : 0;
}
