#include "3d/scene/frame.h"

#include <stdlib.h>
#include <string.h>

#include <cglm/struct.h>
#include <stb/stb_ds.h>

#include "3d/traffic/bodies.h"
#include "3d/units.h"

const vec3s R3D_HAZE_COLOUR = {{0.76F, 0.84F, 0.91F}};
const vec3s R3D_PINHOLE_COLOUR = {{0.2F, 0.28F, 0.16F}};
const vec3s R3D_ZENITH_COLOUR = {{0.33F, 0.55F, 0.85F}};

/** Things begin to sink where a tile has this many times the pixels at which chunks end. */
static const double SINK_MARGIN = 1.25;
/** Haze starts behind the target and thickens over a depth, each so many tiles plus a multiple of the distance. */
static const double HAZE_START = 12, HAZE_START_SHARE = 0.3, HAZE_DEPTH = 330, HAZE_DEPTH_SHARE = 4;
/** A fade is this many tiles across its radius, but no more than a share of the picture's height. */
static const double FADE_TILES = 1.3, FADE_HEIGHTS = 0.3;
/** Tiles around the line of sight to it. */
static const double FADE_TUBE = 0.55;
/** It spares what is this near to its place, in depth and in height: the track, and the platform beside it. */
static const double FADE_CLEARANCE = 0.3, FADE_FLOOR = 0.1;

void r3d_frame_free(R3dFrame *frame)
{
	arrfree(frame->survey.chunks);
	arrfree(frame->survey.distant);
	for (int pass = 0; pass < R3D_PASS_BLEND; pass++) arrfree(frame->standing[pass]);
	r3d_mesh_free(&frame->moving);
	arrfree(frame->bodies);
	arrfree(frame->order);
	arrfree(frame->unsorted);
}

static R3dAir air_of(const R3dCamera *camera, R3dDetail detail)
{
	if (camera->convergence == 0) return (R3dAir){.haze_start = (float)camera->far, .haze_depth = 1};
	double distance = camera->view.distance;
	double sunk = (camera->scale / detail.chunk_scale - 1) / camera->convergence;
	double sinking = (camera->scale / (detail.chunk_scale * SINK_MARGIN) - 1) / camera->convergence;
	return (R3dAir){(float)(HAZE_START + HAZE_START_SHARE * distance),
	                (float)((HAZE_DEPTH + HAZE_DEPTH_SHARE * distance) / r3d_view_strength(&camera->view)),
	                (float)(1 / (sunk - sinking)), (float)(-sinking / (sunk - sinking))};
}

static void aim(R3dFrame *frame, const R3dScene *scene, const R3dCamera *camera, R3dFade fade)
{
	frame->camera = *camera;
	frame->fade = fade;
	frame->air = air_of(camera, r3d_scene_detail(scene));
	frame->origin = (R3dPoint){floor(camera->view.target.x), floor(camera->view.target.y), 0};
}

void r3d_frame_survey(R3dFrame *frame, R3dScene *scene, const R3dCamera *camera, R3dFade fade)
{
	bool still = r3d_frame_is_from(frame, camera, fade);
	aim(frame, scene, camera, fade);
	r3d_land_survey(scene->land, camera, r3d_scene_detail(scene), still, &frame->survey);
	if (scene->traffic.waiting || r3d_scene_needs_room(scene)) frame->survey.complete = false;
}

void r3d_frame_survey_sun(R3dFrame *sun, R3dScene *scene, const R3dCamera *camera, const R3dFrame *lit)
{
	if (r3d_frame_chunks(lit) > 0) {
		r3d_frame_survey(sun, scene, camera, (R3dFade){0});
		return;
	}
	aim(sun, scene, camera, (R3dFade){0});
	arrsetlen(sun->survey.chunks, 0);
	arrsetlen(sun->survey.distant, 0);
	sun->survey.complete = true;
}

bool r3d_frame_is_from(const R3dFrame *frame, const R3dCamera *camera, R3dFade fade)
{
	const R3dCamera *last = &frame->camera;
	bool same = last->width == camera->width && last->height == camera->height && frame->fade.on == fade.on;
	for (int column = 0; column < 4; column++)
		same = same && glms_vec4_eqv(last->to_clip.col[column], camera->to_clip.col[column]);
	return same && r3d_point_distance(last->view.target, camera->view.target) == 0 &&
	       r3d_point_distance(frame->fade.place, fade.place) == 0;
}

static void add_blended(R3dFrame *frame, const R3dQuad *quads, uint32_t count)
{
	vec3s origin = r3d_point_offset((R3dPoint){0, 0, 0}, frame->origin);
	for (const R3dQuad *quad = quads; quad < quads + count; quad++) {
		if (quad->corners[0].u == 0 && quad->corners[2].u == 0) continue;
		R3dQuad *copy = arraddnptr(frame->moving.passes[R3D_PASS_BLEND], 1);
		*copy = *quad;
		for (int i = 0; i < 4; i++) copy->corners[i].position = glms_vec3_sub(quad->corners[i].position, origin);
	}
}

static void add_range(R3dFrame *frame, const R3dScene *scene, int pass, R3dRange range)
{
	if (range.count == 0) return;
	if (pass == R3D_PASS_BLEND) {
		add_blended(frame, scene->store.pool.quads + range.first, range.count);
		return;
	}
	R3dRange *last = arrlen(frame->standing[pass]) > 0 ? &arrlast(frame->standing[pass]) : NULL;
	if (last != NULL && last->first + last->count == range.first) {
		last->count += range.count;
	} else {
		arrput(frame->standing[pass], range);
	}
}

/** A chunk on the picture's border is culled tile by tile. In a small window that is every chunk, and most of each. */
static void list_chunk(R3dFrame *frame, const R3dScene *scene, R3dSeenChunk seen)
{
	const R3dChunk *chunk = seen.chunk;
	const R3dCamera *camera = &frame->camera;
	bool whole = true;
	for (int i = 0; whole && i < 8; i++) {
		const R3dBox *box = &chunk->bounds;
		R3dPoint corner = {i & 1 ? box->max.x : box->min.x, i & 2 ? box->max.y : box->min.y,
		                   i & 4 ? box->max.z : box->min.z};
		whole = r3d_camera_sees(camera, &(R3dBox){corner, corner});
	}
	vec3s target = r3d_point_offset((R3dPoint){0, 0, 0}, camera->view.target);
	for (int i = 0; i < (whole ? 1 : R3D_CHUNK_TILES); i++) {
		vec3s box[2] = {glms_vec3_sub(chunk->tile_bounds[i][0], target),
		                glms_vec3_sub(chunk->tile_bounds[i][1], target)};
		if (!whole && !glms_aabb_frustum(box, (vec4s *)camera->planes)) continue;
		for (int pass = 0; pass < R3D_PASS_COUNT; pass++) {
			R3dRange range = whole ? (R3dRange){0, chunk->used[pass]} : chunk->tiles[i].slots[pass];
			range.first += chunk->blocks[pass].first;
			if (pass != R3D_PASS_FINE || seen.fine) add_range(frame, scene, pass, range);
		}
	}
}

static void list_standing(R3dFrame *frame, const R3dScene *scene)
{
	for (int pass = 0; pass < R3D_PASS_BLEND; pass++) arrsetlen(frame->standing[pass], 0);
	for (ptrdiff_t i = 0; i < arrlen(frame->survey.chunks); i++) list_chunk(frame, scene, frame->survey.chunks[i]);
	for (ptrdiff_t i = 0; i < arrlen(frame->survey.distant); i++)
		add_range(frame, scene, R3D_PASS_GROUND, frame->survey.distant[i]);
}

static void list_bodies(R3dFrame *frame, const R3dTraffic *traffic)
{
	arrsetlen(frame->bodies, 0);
	for (ptrdiff_t i = 0; i < arrlen(traffic->present); i++) {
		const R3dMover *mover = &traffic->movers[traffic->present[i]];
		const R3dVehicle *vehicle = &mover->vehicle;
		if (!r3d_body_add(&frame->moving, traffic, mover, &frame->camera, frame->origin)) continue;
		R3dBodyEnd body = {.id = vehicle->clickable ? vehicle->id : R3D_NO_VEHICLE,
		                   .position = r3d_point_offset(frame->origin, mover->motion.position)};
		for (int pass = 0; pass < R3D_PASS_BLEND; pass++) body.ends[pass] = arrlen(frame->moving.passes[pass]);
		arrput(frame->bodies, body);
	}
}

static int compare_keys(const void *a, const void *b)
{
	return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void sort_blended(R3dFrame *frame)
{
	R3dQuad *quads = frame->moving.passes[R3D_PASS_BLEND];
	size_t count = arrlenu(quads);
	if (count < 2) return;
	/* A key is the distance from the far end in 1/1024 of a tile, over the quad's index. */
	arrsetlen(frame->order, count);
	for (size_t i = 0; i < count; i++) {
		vec3s middle = glms_vec3_center(quads[i].corners[0].position, quads[i].corners[2].position);
		double depth = glms_mat3_mulv(frame->camera.to_view, middle).z;
		frame->order[i] = (uint64_t)(r3d_clamp(frame->camera.far - depth, 0, 2 * frame->camera.far) * 1024) << 32 | i;
	}
	qsort(frame->order, count, sizeof *frame->order, compare_keys);
	arrsetlen(frame->unsorted, count);
	memcpy(frame->unsorted, quads, sizeof *quads * count);
	for (size_t i = 0; i < count; i++) quads[i] = frame->unsorted[frame->order[i] & UINT32_MAX];
}

void r3d_frame_assemble(R3dFrame *frame, const R3dScene *scene)
{
	r3d_mesh_clear(&frame->moving);
	list_standing(frame, scene);
	list_bodies(frame, &scene->traffic);
	sort_blended(frame);
}

size_t r3d_frame_chunks(const R3dFrame *frame)
{
	return arrlenu(frame->survey.chunks);
}

bool r3d_frame_shows_backdrop(const R3dFrame *frame, const R3dScene *scene)
{
	const R3dRect *crop = &frame->camera.crop;
	for (int corner = 0; corner < 4; corner++) {
		R3dRay ray = r3d_camera_ray(&frame->camera, (R3dPixel){crop->x + r3d_corner_x(corner) * crop->width,
		                                                       crop->y + r3d_corner_y(corner) * crop->height});
		if (ray.step.z >= 0) return true;
		R3dPoint at = r3d_ray_at(&ray, r3d_clamp(-ray.origin.z / ray.step.z, ray.from, ray.to));
		if (!r3d_rect_holds(scene->terrain->map.tiles, (int)floor(at.x), (int)floor(at.y))) return true;
	}
	return false;
}

bool r3d_frame_fade_disc(const R3dFrame *frame, R3dFadeDisc *disc)
{
	const R3dCamera *camera = &frame->camera;
	if (!frame->fade.on || !r3d_camera_project(camera, frame->fade.place, &disc->centre)) return false;
	double depth = r3d_camera_depth(camera, frame->fade.place);
	disc->radius = fmin(FADE_TILES * r3d_camera_scale_at(camera, depth), FADE_HEIGHTS * camera->height);
	disc->tube = camera->convergence > 0 ? FADE_TUBE * camera->scale : 0;
	disc->depth = depth - FADE_CLEARANCE;
	disc->floor = frame->fade.place.z + FADE_FLOOR;
	return true;
}

R3dShift r3d_frame_shift(const R3dFrame *frame, R3dPoint origin)
{
	return (R3dShift){r3d_point_offset(origin, frame->origin),
	                  r3d_point_offset(frame->origin, frame->camera.view.target)};
}
