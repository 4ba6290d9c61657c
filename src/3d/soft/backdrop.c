#include "3d/soft/backdrop.h"

#include <cglm/struct.h>

#include "3d/units.h"

/** Beyond any map. */
static const double FAR_TILES = 1e6;

uint32_t r3d_backdrop_pixel(vec3s colour)
{
	return 0xFF000000 | (uint32_t)lroundf(colour.x * 255) << 16 | (uint32_t)lroundf(colour.y * 255) << 8 |
	       (uint32_t)lroundf(colour.z * 255);
}

/** A fraction of a tile in 32 bits, so that going on into the next tile is an overflow. */
static uint32_t wrapped(double tiles)
{
	return (uint32_t)(uint64_t)((tiles - floor(tiles)) * 0x1p32);
}

static uint32_t darkened(R3dColour colour, uint32_t weight)
{
	return colour.r * weight >> 8 << 16 | colour.g * weight >> 8 << 8 | colour.b * weight >> 8;
}

static void fill_flat(const R3dBand *band, ptrdiff_t offset, uint32_t colour)
{
	uint32_t *restrict colours = band->colours + offset;
	const float *restrict depths = band->depths + offset;
	for (int column = 0, width = band->width; column < width; column++)
		colours[column] = depths[column] == INFINITY ? colour : colours[column];
}

/** The horizon is level, so all of a row is at one depth and the sea runs evenly along it. */
static void fill_sea(const R3dBand *band, const R3dScene *scene, const R3dFrame *frame, const R3dRay rays[2],
                     ptrdiff_t offset)
{
	double depth = -rays[0].origin.z / rays[0].step.z;
	R3dPoint first = r3d_ray_at(&rays[0], depth);
	R3dPoint last = r3d_ray_at(&rays[1], depth);
	const R3dRect map = scene->terrain->map.tiles;
	if (r3d_rect_holds(map, (int)floor(r3d_clamp(first.x, -1, FAR_TILES)),
	                   (int)floor(r3d_clamp(first.y, -1, FAR_TILES))) &&
	    r3d_rect_holds(map, (int)floor(r3d_clamp(last.x, -1, FAR_TILES)),
	                   (int)floor(r3d_clamp(last.y, -1, FAR_TILES)))) {
		return;
	}
	uint32_t x = wrapped(first.x);
	uint32_t y = wrapped(first.y);
	uint32_t step_x = wrapped((last.x - first.x) / band->width);
	uint32_t step_y = wrapped((last.y - first.y) / band->width);

	double art_pixels =
	    R3D_ART_PIXELS_PER_TILE / r3d_camera_scale_at(&frame->camera, depth) / sqrt(-2.0 * rays[0].step.z);
	int level = (int)r3d_clamp(log2(art_pixels) + 0.5, 0, R3D_ATLAS_LEVELS - 1);
	double behind = fmax(depth - frame->air.haze_start, 0);
	float haze = (float)(behind / (behind + frame->air.haze_depth));
	uint32_t air = r3d_backdrop_pixel(glms_vec3_scale(R3D_HAZE_COLOUR, haze));
	uint32_t weight = (uint32_t)(255 * (1 - haze) * R3D_OUTER_SEA_SHADE);
	if (level == R3D_ATLAS_LEVELS - 1) {
		fill_flat(band, offset, air + darkened(scene->sea.mean, weight));
		return;
	}
	int origin_x = (int)scene->sea.origin_x;
	int origin_y = (int)scene->sea.origin_y;
	for (int column = 0; column < band->width; column++, x += step_x, y += step_y) {
		if (band->depths[offset + column] != INFINITY) continue;
		/* Half game units. */
		int along_x = (int)(x >> 27);
		int along_y = (int)(y >> 27);
		R3dColour water = *r3d_atlas_texel(band->atlas, level, (origin_x + along_y - along_x) >> level,
		                                   (origin_y + (along_x + along_y) / 2) >> level);
		band->colours[offset + column] = air + darkened(water, weight);
	}
}

void r3d_backdrop_fill(const R3dBand *band, const R3dScene *scene, const R3dFrame *frame)
{
	const R3dCamera *camera = &frame->camera;
	for (int row = band->top; row < band->bottom; row++) {
		double y = camera->crop.y + row + 0.5;
		const R3dRay rays[2] = {r3d_camera_ray(camera, (R3dPixel){camera->crop.x + 0.5, y}),
		                        r3d_camera_ray(camera, (R3dPixel){camera->crop.x + band->width + 0.5, y})};
		ptrdiff_t offset = (ptrdiff_t)(row - band->top) * band->stride;
		if (rays[0].step.z < 0 && scene->sea.bounds.width > 0) {
			fill_sea(band, scene, frame, rays, offset);
			continue;
		}
		float rise = glm_max(glms_vec3_normalize(r3d_camera_ray(camera, (R3dPixel){camera->centre.x, y}).step).z, 0);
		uint32_t sky =
		    r3d_backdrop_pixel(glms_vec3_lerp(R3D_HAZE_COLOUR, R3D_ZENITH_COLOUR, rise / (rise + R3D_HALF_SKY)));
		fill_flat(band, offset, sky);
	}
}
