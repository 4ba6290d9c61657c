#include "3d/camera/senses.h"

#include <math.h>

#include <cglm/struct.h>

#include "3d/units.h"

/** The 2D game plays at full volume at normal zoom, and at a third of it eight times as far out. */
static const double VOLUME_POWER = 0.5;
/** Pixels to a tile at which a thing falls silent; and how far beside the picture, in half its sizes. */
static const double SILENT_SCALE = 4, SILENT_BESIDE = 0.5;
/** Tiles from the eye within which things are heard even behind it. */
static const double EARSHOT = 6;
/** Tiles that the tallest things rise above the highest ground. */
static const double MAST_TILES = 6;

R3dPixel r3d_camera_project_anyway(const R3dCamera *camera, R3dPoint place)
{
	/* Far enough out to be off any screen, and near enough for the game's line drawing not to overflow. */
	const double furthest_px = 16000;
	vec3s seen = r3d_camera_to_view(camera, place);
	double scale = fmin(r3d_camera_scale_at(camera, seen.z), furthest_px / fmax(hypotf(seen.x, seen.y), 1e-6));
	return (R3dPixel){camera->centre.x + scale * seen.x, camera->centre.y - scale * seen.y};
}

R3dSound r3d_camera_hear(const R3dCamera *camera, R3dPoint place)
{
	R3dPixel pixel = r3d_camera_project_anyway(camera, place);
	double beside = fmax(fabs(2 * pixel.x / camera->width - 1), fabs(2 * pixel.y / camera->height - 1)) - 1;
	double depth = r3d_camera_depth(camera, place);
	double scale = r3d_camera_scale_at(camera, depth);
	double volume =
	    pow(r3d_clamp((scale - SILENT_SCALE) / (R3D_ART_PIXELS_PER_TILE - SILENT_SCALE), 0, 1), VOLUME_POWER);
	volume *= depth < camera->near ? 0 : r3d_clamp(1 - beside / SILENT_BESIDE, 0, 1);
	if (camera->convergence > 0) {
		R3dPoint eye = r3d_point_move(camera->view.target, r3d_view_toward_eye(&camera->view), 1 / camera->convergence);
		volume = fmax(volume, 1 - r3d_point_distance(eye, place) / EARSHOT);
	}
	return (R3dSound){volume, r3d_clamp(pixel.x / camera->width, 0, 1)};
}

double r3d_camera_feel(const R3dCamera *camera, R3dPoint place)
{
	double half_picture = camera->height / camera->scale / 2;
	double volume = r3d_camera_hear(camera, place).volume;
	return volume * volume * half_picture / (half_picture + r3d_point_distance(camera->view.target, place));
}

void r3d_camera_outline(const R3dCamera *camera, const R3dTerrain *terrain, R3dPoint outline[R3D_OUTLINE_POINTS])
{
	const int per_side = R3D_OUTLINE_POINTS / 4;
	const R3dRect *tiles = &terrain->map.tiles;
	for (int i = 0; i < R3D_OUTLINE_POINTS; i++) {
		int corner = R3D_CORNER_N + i / per_side;
		double share = (double)(i % per_side) / per_side;
		R3dRay ray = r3d_camera_ray(
		    camera,
		    (R3dPixel){camera->width * (r3d_corner_x(corner) * (1 - share) + r3d_corner_x(corner + 1) * share),
		               camera->height * (r3d_corner_y(corner) * (1 - share) + r3d_corner_y(corner + 1) * share)});
		double depth = 0;
		if (r3d_terrain_cast(terrain, ray, &depth, &outline[i])) continue;
		if (ray.step.z < 0) ray.to = fmin(ray.to, -ray.origin.z / ray.step.z);
		R3dRay over_map = ray;
		R3dBox map = {{tiles->x, tiles->y, -INFINITY}, {tiles->x + tiles->width, tiles->y + tiles->height, INFINITY}};
		R3dPoint end = r3d_ray_at(&ray, r3d_ray_clip(&over_map, &map) ? over_map.to : ray.to);
		outline[i] = (R3dPoint){r3d_clamp(end.x, map.min.x, map.max.x), r3d_clamp(end.y, map.min.y, map.max.y), 0};
	}
}

R3dPixel r3d_classic_pixel(R3dPoint place)
{
	return (R3dPixel){2 * (place.y - place.x) * R3D_TILE_UNITS,
	                  (place.x + place.y) * R3D_TILE_UNITS - place.z / R3D_LEVEL_TILES * R3D_LEVEL_UNITS};
}

R3dPoint r3d_classic_ground(const R3dTerrain *terrain, R3dPixel pixel)
{
	/* Places that differ by (1, 1, 2) game units share a pixel. */
	R3dPoint sea = {(pixel.y / 2 - pixel.x / 4) / R3D_TILE_UNITS, (pixel.y / 2 + pixel.x / 4) / R3D_TILE_UNITS, 0};
	R3dRay ray = {sea, {{-R3D_GROUND_UNIT_TILES, -R3D_GROUND_UNIT_TILES, -2 * R3D_HEIGHT_UNIT_TILES}}, -INFINITY, 1};
	double t = 0;
	R3dPoint inside;
	return r3d_terrain_cast(terrain, ray, &t, &inside) ? r3d_ray_at(&ray, t) : sea;
}

static bool holds_box(const R3dView *view, int width, int height, const R3dBox *box)
{
	R3dCamera camera;
	if (!r3d_camera_build(view, width, height, &camera)) return true;
	for (int i = 0; i < 8; i++) {
		R3dPoint corner = {i & 1 ? box->max.x : box->min.x, i & 2 ? box->max.y : box->min.y,
		                   i & 4 ? box->max.z : box->min.z};
		R3dPixel pixel;
		if (!r3d_camera_project(&camera, corner, &pixel) || pixel.x < 0 || pixel.x > width || pixel.y < 0 ||
		    pixel.y > height)
			return false;
	}
	return true;
}

R3dView r3d_view_of_whole_map(R3dView view, const R3dTerrain *terrain, int width, int height)
{
	int highest = 0;
	for (int i = 0; i < terrain->blocks_x * terrain->blocks_y; i++) {
		highest = GLM_MAX(highest, r3d_terrain_relief(terrain, i % terrain->blocks_x, i / terrain->blocks_x).high);
	}
	const R3dRect *tiles = &terrain->map.tiles;
	R3dBox box = {{tiles->x, tiles->y, 0},
	              {tiles->x + tiles->width, tiles->y + tiles->height, highest * R3D_LEVEL_TILES + MAST_TILES}};
	view.target = r3d_point_mix(box.min, box.max, 0.5);
	view.shift = (R3dPixel){0, 0};
	for (view.distance = R3D_MIN_DISTANCE; !holds_box(&view, width, height, &box);) view.distance *= 1.01;
	return view;
}
