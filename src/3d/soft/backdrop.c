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

static uint32_t wrapped(double tiles)
{
	return (uint32_t)(uint64_t)((tiles - floor(tiles)) * 0x1p32);
}

static bool is_on_map(const R3dScene *scene, R3dPoint place)
{
	return r3d_rect_holds(scene->terrain->map.tiles, (int)floor(r3d_clamp(place.x, -1, FAR_TILES)),
	                      (int)floor(r3d_clamp(place.y, -1, FAR_TILES)));
}

static R3dBackdropRow sea_row(const R3dScene *scene, const R3dFrame *frame, const R3dRay *left, const R3dRay *right)
{
	double depth = -left->origin.z / left->step.z;
	R3dPoint first = r3d_ray_at(left, depth);
	R3dPoint last = r3d_ray_at(right, depth);
	if (is_on_map(scene, first) && is_on_map(scene, last))
		return (R3dBackdropRow){.colour = r3d_backdrop_pixel(R3D_PINHOLE_COLOUR)};

	double art_pixels =
	    R3D_ART_PIXELS_PER_TILE / r3d_camera_scale_at(&frame->camera, depth) / sqrt(-2.0 * left->step.z);
	int level = (int)r3d_clamp(log2(art_pixels) + 0.5, 0, R3D_ATLAS_LEVELS - 1);
	double behind = fmax(depth - frame->air.haze_start, 0);
	float haze = (float)(behind / (behind + frame->air.haze_depth));
	vec3s air = glms_vec3_scale(R3D_HAZE_COLOUR, haze);
	float water = (1 - haze) * R3D_OUTER_SEA_SHADE;
	if (level == R3D_ATLAS_LEVELS - 1) {
		vec3s mean = {{scene->sea.mean.r, scene->sea.mean.g, scene->sea.mean.b}};
		return (R3dBackdropRow){.colour = r3d_backdrop_pixel(glms_vec3_add(air, glms_vec3_scale(mean, water / 255)))};
	}
	int width = frame->camera.crop.width;
	return (R3dBackdropRow){r3d_backdrop_pixel(air),
	                        (uint32_t)(255 * water),
	                        wrapped(first.x),
	                        wrapped(first.y),
	                        wrapped((last.x - first.x) / width),
	                        wrapped((last.y - first.y) / width),
	                        (int)scene->sea.origin_x,
	                        (int)scene->sea.origin_y,
	                        level};
}

R3dBackdropRow r3d_backdrop_row(const R3dScene *scene, const R3dFrame *frame, int row)
{
	const R3dCamera *camera = &frame->camera;
	double y = camera->crop.y + row + 0.5;
	R3dRay left = r3d_camera_ray(camera, (R3dPixel){camera->crop.x + 0.5, y});
	if (left.step.z < 0 && scene->sea.bounds.width > 0) {
		R3dRay right = r3d_camera_ray(camera, (R3dPixel){camera->crop.x + camera->crop.width + 0.5, y});
		return sea_row(scene, frame, &left, &right);
	}
	float rise = glm_max(glms_vec3_normalize(r3d_camera_ray(camera, (R3dPixel){camera->centre.x, y}).step).z, 0);
	return (R3dBackdropRow){
	    .colour = r3d_backdrop_pixel(glms_vec3_lerp(R3D_HAZE_COLOUR, R3D_ZENITH_COLOUR, rise / (rise + R3D_HALF_SKY)))};
}
