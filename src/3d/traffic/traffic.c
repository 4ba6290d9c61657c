#include "3d/traffic/traffic.h"

#include <string.h>

#include <cglm/struct.h>
#include <stb/stb_ds.h>
#include <xxhash.h>

#include "3d/units.h"

/** Pixels to a tile under which a vehicle is not worth a pixel: the 2D game's furthest zoom, with room to spare. */
static const float SMALLEST_SCALE = 5;
/** Tiles around a vehicle's position that cover the longest ship, and what a camera moves in a frame. */
static const float REACH = 2.5F;
/** Tiles under the hillside at which a part's rear is lost in the dark of its tunnel. */
static const double BURIED_DEPTH = 6 * R3D_LEVEL_TILES / R3D_LEVEL_UNITS;
/** The side view, which stands for all of a vehicle's pictures. */
static const int TELLING_VIEW = 2;

enum { FAR_LOOK_FRAMES = 16 };

typedef struct R3dModelIndex {
	uint64_t key;
	int32_t value;
} R3dModelIndex;

void r3d_traffic_free(R3dTraffic *traffic)
{
	for (ptrdiff_t i = 0; i < arrlen(traffic->models); i++)
		r3d_cache_release(&traffic->workshop->cells->cache, &traffic->models[i].hold);
	arrfree(traffic->movers);
	arrfree(traffic->present);
	arrfree(traffic->models);
	hmfree(traffic->model_index);
}

bool r3d_traffic_shed(R3dTraffic *traffic)
{
	if (traffic->shed_frame == traffic->frame) return false;
	traffic->shed_frame = traffic->frame;
	for (ptrdiff_t i = 0; i < arrlen(traffic->movers); i++) {
		const R3dMover *mover = &traffic->movers[i];
		if (mover->frame != 0 && mover->frame + 1 >= traffic->frame && mover->model >= 0)
			traffic->models[mover->model].frame = traffic->frame;
	}
	bool any = false;
	for (ptrdiff_t i = 0; i < arrlen(traffic->models); i++) {
		R3dModel *model = &traffic->models[i];
		if (model->frame == traffic->frame || model->hold.cells == NULL) continue;
		r3d_cache_release(&traffic->workshop->cells->cache, &model->hold);
		any = true;
	}
	return any;
}

void r3d_traffic_begin(R3dTraffic *traffic, double elapsed_ticks, bool ticked, bool redrawn)
{
	traffic->frame++;
	traffic->elapsed_ticks = elapsed_ticks;
	traffic->ticked = ticked;
	traffic->redrawn = redrawn;
	traffic->waiting = traffic->moved = false;
	traffic->present_before = arrlenu(traffic->present);
	arrsetlen(traffic->present, 0);
}

static void build_model(R3dTraffic *traffic, const R3dMover *mover, R3dModel *model)
{
	model->frame = traffic->frame;
	R3dLooks looks;
	r3d_vehicle_look_around(&mover->vehicle, traffic->look, &looks);
	for (int view = 0; view < R3D_VIEWS; view++) {
		model->cells[view] =
		    r3d_cells_get(traffic->workshop->cells,
		                  (R3dCellRequest){.stack = looks.views[view], .zoom = traffic->zoom, .hold = &model->hold});
	}
	const R3dSolid *solid = !(traffic->workshop->style & R3D_STYLE_BILLBOARDS)
	                            ? r3d_vehicle_solid(traffic->workshop->shapes, &mover->vehicle, &looks)
	                            : NULL;
	if (solid == NULL) return;
	model->shape = solid->shape;
	model->awaited = solid->final ? 0 : solid->key;
}

static int32_t model_of(R3dTraffic *traffic, R3dMover *mover)
{
	R3dLook look;
	traffic->look(mover->vehicle.id, TELLING_VIEW, &look);
	uint64_t key = XXH3_64bits_withSeed(look.layers, sizeof(R3dLayer) * look.count,
	                                    (mover->vehicle.kind * R3D_ZOOMS + traffic->zoom) << 1 |
	                                        (traffic->workshop->style & R3D_STYLE_BILLBOARDS));
	ptrdiff_t known = hmgeti(traffic->model_index, key);
	int32_t index = known >= 0 ? traffic->model_index[known].value : (int32_t)arrlen(traffic->models);
	if (known < 0) {
		arrput(traffic->models, (R3dModel){0});
		hmput(traffic->model_index, key, index);
	}
	R3dModel *model = &traffic->models[index];
	if (model->hold.cells == NULL ||
	    (model->awaited != 0 && r3d_shapes_is_final(traffic->workshop->shapes, model->awaited))) {
		build_model(traffic, mover, model);
		traffic->moved = true;
	}
	mover->outdated = model->awaited != 0;
	if (!mover->outdated) return index;
	traffic->waiting = true;
	/* A wagon that has just been loaded keeps its old shape for a moment, rather than flashing as a billboard. */
	return mover->model >= 0 && traffic->models[mover->model].awaited == 0 ? mover->model : index;
}

bool r3d_traffic_report(R3dTraffic *traffic, const R3dVehicle *vehicle, float scale)
{
	size_t known = arrlenu(traffic->movers);
	if (vehicle->id >= known)
		memset(arraddnptr(traffic->movers, vehicle->id + 1 - known), 0, sizeof(R3dMover) * (vehicle->id + 1 - known));
	R3dMover *mover = &traffic->movers[vehicle->id];
	/* Vehicles come in the order of their ids, mostly in runs. */
	__builtin_prefetch(&traffic->movers[GLM_MIN(vehicle->id + 4, arrlenu(traffic->movers) - 1)]);
	R3dMover before = *mover;
	mover->vehicle = *vehicle;
	mover->frame = traffic->frame;
	arrput(traffic->present, vehicle->id);
	bool known_before = before.frame != 0 && before.frame + 1 == traffic->frame && before.vehicle.kind == vehicle->kind;
	/* Far away, a step of the game is about a pixel, and a change of load is not seen at once. */
	bool near = scale >= R3D_SOLID_VEHICLE_SCALE;
	bool look_again = mover->outdated || traffic->redrawn ||
	                  (near ? traffic->ticked : (traffic->frame + vehicle->id) % FAR_LOOK_FRAMES == 0);
	if (known_before && near) {
		r3d_motion_step(&mover->motion, vehicle, traffic->elapsed_ticks);
	} else {
		mover->motion = r3d_motion_start(vehicle);
	}
	if (!known_before) mover->model = -1;

	const R3dPoint *at = &mover->motion.position;
	mover->buried =
	    vehicle->in_depot ||
	    (vehicle->in_tunnel && r3d_terrain_height(traffic->workshop->terrain, at->x, at->y) - at->z > BURIED_DEPTH);
	if (mover->buried) {
		mover->model = -1;
	} else if (mover->model < 0 || look_again) {
		mover->model = model_of(traffic, mover);
	}
	const R3dPoint *was = &before.motion.position;
	traffic->moved |= mover->model != before.model || at->x != was->x || at->y != was->y || at->z != was->z ||
	                  mover->motion.heading_deg != before.motion.heading_deg;
	return !known_before;
}

const R3dMover *r3d_traffic_find(const R3dTraffic *traffic, uint32_t id)
{
	return id < arrlenu(traffic->movers) && traffic->movers[id].frame == traffic->frame ? &traffic->movers[id] : NULL;
}

/** Without branches, so that a loop over it becomes vector instructions. */
static inline float scale_at(const R3dCamera *camera, int x, int y, int z)
{
	const R3dPoint *target = &camera->view.target;
	const float at[3] = {(float)x * R3D_GROUND_UNIT_TILES - (float)target->x,
	                     (float)y * R3D_GROUND_UNIT_TILES - (float)target->y,
	                     (float)z * R3D_HEIGHT_UNIT_TILES - (float)target->z};
	const mat3s *to_view = &camera->to_view;
	float w = 1 + (float)camera->convergence * (to_view->m02 * at[0] + to_view->m12 * at[1] + to_view->m22 * at[2]);
	int shows = (float)camera->scale >= SMALLEST_SCALE * w;
	for (int i = 0; i < 4; i++) {
		const vec4s *plane = &camera->planes[i];
		shows &= plane->x * at[0] + plane->y * at[1] + plane->z * at[2] + plane->w >= -REACH;
	}
	return (float)shows * (float)camera->scale / glm_max(w, 1e-3F);
}

float r3d_traffic_scale(const R3dCamera *camera, int x, int y, int z)
{
	return scale_at(camera, x, y, z);
}

void r3d_traffic_weigh(const R3dCamera *camera, R3dSightings *restrict sightings)
{
	for (int i = 0; i < R3D_SIGHTINGS; i++) {
		float scale = scale_at(camera, sightings->x[i], sightings->y[i], sightings->z[i]);
		sightings->scales[i] = glm_max(sightings->scales[i], scale);
	}
}

/** Where a part meets a neighbour, from its own position. @return False when there is none close enough to hold. */
static bool coupling(const R3dTraffic *traffic, const R3dMover *mover, uint32_t id, vec3s *offset)
{
	const R3dMover *other = r3d_traffic_find(traffic, id);
	if (other == NULL || other->vehicle.in_depot) return false;
	vec3s to_other = r3d_point_offset(mover->motion.position, other->motion.position);
	float both = (float)(mover->vehicle.length + other->vehicle.length);
	float spacing = glms_vec3_norm(to_other) / (both / 2 * R3D_GROUND_UNIT_TILES);
	*offset = glms_vec3_scale(to_other, (float)mover->vehicle.length / both);
	return spacing > 0.6F && spacing < 1.8F;
}

R3dPose r3d_traffic_pose(const R3dTraffic *traffic, const R3dMover *mover)
{
	const R3dMotion *motion = &mover->motion;
	const R3dVehicle *vehicle = &mover->vehicle;
	float heading = glm_rad((float)motion->heading_deg);
	vec3s forward = {{cosf(heading), sinf(heading), (float)motion->climb}};
	/* A train takes as many steps over a diagonal as over a side, so its parts are that much further apart. */
	float stretch = vehicle->kind == R3D_VEHICLE_RAIL ? 1 / glm_max(fabsf(forward.x), fabsf(forward.y)) : 1;
	R3dPose pose = {motion->position, glms_vec3_scale(forward, stretch * R3D_GROUND_UNIT_TILES)};
	if (vehicle->kind != R3D_VEHICLE_RAIL) return pose;

	vec3s front;
	vec3s rear;
	vec3s half = glms_vec3_scale(pose.forward, (float)vehicle->length / 2);
	if (!coupling(traffic, mover, vehicle->ahead, &front)) front = half;
	if (!coupling(traffic, mover, vehicle->behind, &rear)) rear = glms_vec3_negate(half);
	return (R3dPose){r3d_point_move(pose.position, glms_vec3_add(front, rear), 0.5),
	                 glms_vec3_divs(glms_vec3_sub(front, rear), (float)vehicle->length)};
}

R3dSubject r3d_traffic_subject(const R3dTraffic *traffic, const R3dMover *mover)
{
	double nose = mover->vehicle.length / 2.0;
	const R3dShape *shape = mover->model < 0 ? NULL : &traffic->models[mover->model].shape;
	for (ptrdiff_t i = 0; shape != NULL && i < arrlen(shape->quads) * 4; i++)
		nose = fmax(nose, shape->quads[i / 4].corners[i % 4].x);
	return (R3dSubject){mover->motion.position, mover->motion.heading_deg, glm_deg(atanf((float)mover->motion.climb)),
	                    nose * glms_vec3_norm(r3d_traffic_pose(traffic, mover).forward),
	                    mover->vehicle.in_tunnel || mover->vehicle.in_depot};
}
