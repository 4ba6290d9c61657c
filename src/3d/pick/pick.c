#include "3d/pick/pick.h"

#include <cglm/struct.h>
#include <stb/stb_ds.h>

/** Tiles. A thing that is nearer to the ground than this along the ray lies on it, and is hit before it. */
static const double ON_GROUND = 1e-3;
/** Tiles. A vehicle that is no further behind something solid is beside it: at a platform, or in a tunnel's mouth. */
static const double BESIDE = 0.35;
/** Tiles from a vehicle's position that hold all of it. */
static const float BODY_REACH = 2;

/** One ray's way through a frame. */
typedef struct Probe {
	const R3dFrame *frame;
	const R3dScene *scene;
	R3dRay ray;       /**< It ends at the nearest hit so far. */
	vec3s start;      /**< The ray's origin, from the camera's target. */
	double from_fade; /**< Pixels from its centre; infinite when there is none. */
	R3dFadeDisc fade;
	R3dPick pick;
} Probe;

bool r3d_pick_ground(const R3dTerrain *terrain, const R3dCamera *camera, R3dPixel pixel, R3dPoint *ground)
{
	double depth;
	return r3d_terrain_cast(terrain, r3d_camera_ray(camera, pixel), &depth, ground);
}

static Probe probe_at(const R3dFrame *frame, const R3dScene *scene, R3dPixel pixel)
{
	Probe probe = {.frame = frame, .scene = scene, .ray = r3d_camera_ray(&frame->camera, pixel)};
	probe.start = r3d_point_offset(frame->camera.view.target, probe.ray.origin);
	probe.from_fade = r3d_frame_fade_disc(frame, &probe.fade)
	                      ? hypot(pixel.x - probe.fade.centre.x, pixel.y - probe.fade.centre.y)
	                      : INFINITY;
	double depth = 0;
	probe.pick.on_ground = r3d_terrain_cast(scene->terrain, probe.ray, &depth, &probe.pick.ground);
	if (probe.pick.on_ground) probe.ray.to = depth + ON_GROUND;
	return probe;
}

static bool has_faded(const Probe *probe, double depth)
{
	const R3dFadeDisc *fade = &probe->fade;
	double radius = fmax(fade->radius, fade->tube / (1 + probe->frame->camera.convergence * depth));
	return probe->from_fade < radius && depth < fade->depth && r3d_ray_at(&probe->ray, depth).z > fade->floor;
}

/** cglm's test gives no texture coordinates, and cannot tell a front from a back. */
static bool hits_triangle(Probe *probe, const R3dVertex *const corners[3], const vec3s places[3], R3dPass pass)
{
	vec3s first = glms_vec3_sub(places[1], places[0]);
	vec3s second = glms_vec3_sub(places[2], places[0]);
	vec3s across = glms_vec3_cross(probe->ray.step, second);
	float facing = glms_vec3_dot(first, across);
	if (facing == 0 || (facing < 0 && pass != R3D_PASS_FINE)) return false;
	vec3s from = glms_vec3_sub(probe->start, places[0]);
	vec3s normal = glms_vec3_cross(from, first);
	float a = glms_vec3_dot(from, across) / facing;
	float b = glms_vec3_dot(probe->ray.step, normal) / facing;
	double depth = glms_vec3_dot(second, normal) / facing;
	if (a < 0 || b < 0 || a + b > 1 || depth < probe->ray.from || depth >= probe->ray.to) return false;
	if (pass != R3D_PASS_SOLID) {
		const R3dAtlas *atlas = probe->scene->store.workshop.cells->cache.atlas;
		int u = (int)(corners[0]->u + a * (corners[1]->u - corners[0]->u) + b * (corners[2]->u - corners[0]->u));
		int v = (int)(corners[0]->v + a * (corners[1]->v - corners[0]->v) + b * (corners[2]->v - corners[0]->v));
		if (!r3d_rect_holds((R3dRect){0, 0, R3D_ATLAS_WIDTH, atlas->height}, u, v) ||
		    r3d_atlas_texel(atlas, 0, u, v)->a < R3D_OPAQUE)
			return false;
	}
	bool stands = corners[0]->rise > 0 || corners[1]->rise > 0 || corners[2]->rise > 0;
	if (stands && has_faded(probe, depth)) return false;
	probe->ray.to = depth;
	return true;
}

static bool hits_quads(Probe *probe, const R3dQuad *quads, R3dRange range, R3dPoint origin, R3dPass pass)
{
	R3dShift shift = r3d_frame_shift(probe->frame, origin);
	bool hit = false;
	for (uint32_t i = range.first; i < range.first + range.count; i++) {
		const R3dVertex *corners = quads[i].corners;
		vec3s places[4];
		for (int j = 0; j < 4; j++) places[j] = r3d_frame_place(probe->frame, &corners[j], &shift);
		for (int j = 1; j < 3; j++) {
			hit |= hits_triangle(probe, (const R3dVertex *const[]){corners, corners + j, corners + j + 1},
			                     (const vec3s[]){places[0], places[j], places[j + 1]}, pass);
		}
	}
	return hit;
}

static void probe_chunk(Probe *probe, const R3dChunk *chunk, R3dPass last_pass)
{
	R3dRay inside = probe->ray;
	if (!r3d_ray_clip(&inside, &chunk->bounds)) return;
	/* Most tiles are nowhere near the box around the ray's way through the chunk, which is quicker to find out. */
	R3dPoint zero = {0, 0, 0};
	vec3s enter = r3d_point_offset(zero, r3d_ray_at(&inside, inside.from));
	vec3s leave = r3d_point_offset(zero, r3d_ray_at(&inside, inside.to));
	vec3s way[2] = {glms_vec3_minv(enter, leave), glms_vec3_maxv(enter, leave)};
	for (int i = 0; i < R3D_CHUNK_TILES; i++) {
		const vec3s *bounds = chunk->tile_bounds[i];
		if (!glms_aabb_aabb(way, (vec3s *)bounds)) continue;
		inside = probe->ray;
		if (!r3d_ray_clip(&inside, &(R3dBox){r3d_point_move(zero, bounds[0], 1), r3d_point_move(zero, bounds[1], 1)}))
			continue;
		for (int pass = 0; pass <= (int)last_pass; pass++) {
			R3dRange slot = chunk->tiles[i].slots[pass];
			slot.first += chunk->blocks[pass].first;
			if (!hits_quads(probe, probe->scene->store.pool.quads, slot, zero, (R3dPass)pass)) continue;
			probe->pick.kind = R3D_HIT_TILE;
			probe->pick.tile_x = chunk->x + i % R3D_BLOCK_TILES;
			probe->pick.tile_y = chunk->y + i / R3D_BLOCK_TILES;
			/* A building of several tiles belongs to the first; the hit is on the one that it is over. */
			R3dPoint at = r3d_ray_at(&probe->ray, probe->ray.to);
			const R3dTileNotes *notes = &chunk->tiles[i].notes;
			probe->pick.tile_x =
			    r3d_clamp_int((int)at.x, probe->pick.tile_x, probe->pick.tile_x + notes->plot_width - 1);
			probe->pick.tile_y =
			    r3d_clamp_int((int)at.y, probe->pick.tile_y, probe->pick.tile_y + notes->plot_height - 1);
		}
	}
}

static void probe_standing(Probe *probe, R3dPass last_pass)
{
	const R3dSeenChunk *seen = probe->frame->survey.chunks;
	for (ptrdiff_t i = 0; i < arrlen(seen); i++) {
		probe_chunk(probe, seen[i].chunk, seen[i].fine || last_pass < R3D_PASS_FINE ? last_pass : R3D_PASS_CUTOUT);
	}
}

static void probe_vehicles(Probe *probe)
{
	const R3dFrame *frame = probe->frame;
	vec3s start = r3d_point_offset(frame->origin, probe->ray.origin);
	vec3s along = glms_vec3_normalize(probe->ray.step);
	for (ptrdiff_t i = 0; i < arrlen(frame->bodies); i++) {
		const R3dBodyEnd *body = &frame->bodies[i];
		if (body->id == R3D_NO_VEHICLE ||
		    glms_vec3_norm2(glms_vec3_cross(glms_vec3_sub(body->position, start), along)) > BODY_REACH * BODY_REACH)
			continue;
		for (int pass = 0; pass <= R3D_PASS_FINE; pass++) {
			uint32_t first = i == 0 ? 0 : body[-1].ends[pass];
			if (!hits_quads(probe, frame->moving.passes[pass], (R3dRange){first, body->ends[pass] - first},
			                frame->origin, (R3dPass)pass))
				continue;
			probe->pick.kind = R3D_HIT_VEHICLE;
			probe->pick.vehicle = body->id;
		}
	}
}

R3dPick r3d_pick(const R3dFrame *frame, const R3dScene *scene, R3dPixel pixel)
{
	Probe probe = probe_at(frame, scene, pixel);
	probe_vehicles(&probe);
	probe_standing(&probe, R3D_PASS_FINE);
	probe.pick.at = r3d_ray_at(&probe.ray, probe.ray.to);
	return probe.pick;
}

static uint32_t vehicle_at(const R3dFrame *frame, const R3dScene *scene, R3dPixel pixel)
{
	Probe probe = probe_at(frame, scene, pixel);
	probe.ray.to += BESIDE;
	probe_vehicles(&probe);
	if (probe.pick.kind != R3D_HIT_VEHICLE) return R3D_NO_VEHICLE;
	probe.ray.to -= BESIDE;
	probe_standing(&probe, R3D_PASS_SOLID);
	return probe.pick.kind == R3D_HIT_VEHICLE ? probe.pick.vehicle : R3D_NO_VEHICLE;
}

uint32_t r3d_pick_vehicle(const R3dFrame *frame, const R3dScene *scene, R3dPixel pixel, double tolerance_px)
{
	/* The pixel itself, then two rings of eight around it. */
	uint32_t id = vehicle_at(frame, scene, pixel);
	for (int i = 0; i < 16 && id == R3D_NO_VEHICLE; i++) {
		double radius = i < 8 ? tolerance_px / 2 : tolerance_px;
		id = vehicle_at(frame, scene,
		                (R3dPixel){pixel.x + radius * cos(i * GLM_PI_4), pixel.y + radius * sin(i * GLM_PI_4)});
	}
	return id;
}
