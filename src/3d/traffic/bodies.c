#include "3d/traffic/bodies.h"

#include <cglm/struct.h>
#include <stb/stb_ds.h>

#include "3d/units.h"

/** Game units that keep a shadow clear of the ground. */
static const float SHADOW_LIFT = 0.3F;
/** Game units between road vehicles or ships that drive through each other. */
static const float STAGGER_UNITS = 0.015F;
/** Game units: what a vehicle keeps below a deck, a deck's distance from the side of its tile, and the run over which
 * the vehicle ducks. */
static const float DECK_CLEARANCE = 0.5F, DECK_INSET = 3, DUCK_RUN = 7;
/** The game draws an aircraft with its middle, not its wheels, on its position. So it stands this much further along x
 * and y. */
static const float AIRCRAFT_SLIDE = 2.25F;

static int nearest_view(double heading_deg, double yaw_deg)
{
	return (int)lround((r3d_direction_deg(0) - heading_deg + yaw_deg - R3D_CLASSIC_YAW_DEG) / 45) & (R3D_VIEWS - 1);
}

/** Axes for a shape whose nose is along x. */
static mat3s axes_along(vec3s forward)
{
	vec3s left = glms_vec3_scale_as((vec3s){{-forward.y, forward.x, 0}}, R3D_GROUND_UNIT_TILES);
	return (mat3s){.col = {forward, left, glms_vec3_scale_as(glms_vec3_cross(forward, left), R3D_HEIGHT_UNIT_TILES)}};
}

/** A picture of something level, laid flat again: a shadow or a rotor. */
static void add_flat(R3dMesh *mesh, const R3dCell *cell, const R3dPlace *place, float z, R3dPass pass)
{
	R3dShapeQuad face;
	for (int i = 0; i < 4; i++) {
		float u = (float)(cell->bounds.x + (i == 1 || i == 2 ? cell->bounds.width : 0));
		float v = (float)(cell->bounds.y + (i < 2 ? cell->bounds.height : 0));
		face.corners[i] = r3d_corner_shown_at(u, v, z);
	}
	r3d_mesh_add_face(mesh, &face, cell, place, pass);
}

/** A shadow or a rotor turns about its own middle, which the art does not put on its anchor. */
static R3dPlace centred(const R3dCell *cell, R3dPlace place, double turn_deg)
{
	float u = (float)cell->bounds.x + (float)cell->bounds.width / 2;
	float v = (float)cell->bounds.y + (float)cell->bounds.height / 2;
	float turn = glm_rad((float)turn_deg);
	place.axes = axes_along((vec3s){{cosf(turn) * R3D_GROUND_UNIT_TILES, sinf(turn) * R3D_GROUND_UNIT_TILES, 0}});
	return r3d_place_moved(place, (vec3s){{u / 4 - v / 2, -u / 4 - v / 2, 0}});
}

/** The height that a vehicle is kept under, which falls smoothly from its own as it nears a low bridge. */
static float ceiling_of(const R3dVehicle *vehicle, vec3s size, vec3s forward)
{
	float under = (float)vehicle->headroom - DECK_CLEARANCE;
	vec2s to_tile = {{vehicle->to_bridge[0], vehicle->to_bridge[1]}};
	if (glms_vec2_norm2(to_tile) == 0) return under;
	float head_on = fabsf(glms_vec2_dot(glms_vec2_normalize(to_tile), glms_vec2_normalize(glms_vec2(forward))));
	float gap = glms_vec2_norm(to_tile) - glm_lerp(size.y, size.x, head_on) + DECK_INSET;
	return glm_lerp(under, size.z, glm_smoothstep(0, DUCK_RUN, gap));
}

/** The art is taller than the gap under a low bridge, which 2D hides by drawing the deck last. Here the upper parts
 * give way. */
static void add_ducking(R3dMesh *mesh, const R3dModel *model, const R3dVehicle *vehicle, const R3dPlace *place)
{
	const R3dShapeQuad *faces = model->shape.quads;
	vec3s size = GLMS_VEC3_ZERO;
	for (ptrdiff_t i = 0; i < arrlen(faces) * 4; i++) {
		const R3dShapeCorner *corner = &faces[i / 4].corners[i % 4];
		size = glms_vec3_maxv(size, (vec3s){{corner->x, corner->y, corner->z}});
	}
	float ceiling = ceiling_of(vehicle, size, place->axes.col[0]);
	float knee = ceiling / 2;
	for (ptrdiff_t i = 0; i < arrlen(faces); i++) {
		R3dShapeQuad face = faces[i];
		for (R3dShapeCorner *corner = face.corners; size.z > ceiling && corner < face.corners + 4; corner++) {
			if (corner->z > knee) corner->z = knee + (corner->z - knee) * knee / (size.z - knee);
		}
		r3d_mesh_add_face(mesh, &face, &model->cells[face.view], place, face.cutout ? R3D_PASS_CUTOUT : R3D_PASS_SOLID);
	}
}

/** Where a solid, a shadow or a rotor has its middle. */
static R3dPlace place_of(const R3dVehicle *vehicle, R3dPoint position, R3dPoint origin)
{
	bool flies = vehicle->kind == R3D_VEHICLE_AIRCRAFT || vehicle->kind == R3D_VEHICLE_SHADOW ||
	             vehicle->kind == R3D_VEHICLE_ROTOR;
	float slide = flies ? AIRCRAFT_SLIDE : 0;
	return r3d_place_moved(r3d_place_at(r3d_point_offset(origin, position), INFINITY), (vec3s){{slide, slide, 0}});
}

static void add_solid(R3dMesh *mesh, const R3dTraffic *traffic, const R3dMover *mover, R3dPoint origin)
{
	const R3dModel *model = &traffic->models[mover->model];
	R3dPose pose = r3d_traffic_pose(traffic, mover);
	R3dPlace place = r3d_place_nearer(place_of(&mover->vehicle, pose.position, origin),
	                                  STAGGER_UNITS * (float)(mover->vehicle.id % 5));
	place.axes = axes_along(pose.forward);
	if (mover->vehicle.headroom > 0) {
		add_ducking(mesh, model, &mover->vehicle, &place);
	} else {
		r3d_mesh_add_shape(mesh, &model->shape, model->cells, &place, R3D_PASS_CUTOUT);
	}
}

bool r3d_body_add(R3dMesh *mesh, const R3dTraffic *traffic, const R3dMover *mover, const R3dCamera *camera,
                  R3dPoint origin)
{
	float scale = r3d_traffic_scale(camera, mover->vehicle.x, mover->vehicle.y, mover->vehicle.z);
	if (mover->model < 0 || scale == 0) return false;
	const R3dModel *model = &traffic->models[mover->model];
	const R3dMotion *motion = &mover->motion;
	R3dVehicleKind kind = mover->vehicle.kind;
	if (kind == R3D_VEHICLE_SHADOW) {
		int view = nearest_view(motion->heading_deg, R3D_CLASSIC_YAW_DEG);
		R3dPlace place = centred(&model->cells[view], place_of(&mover->vehicle, motion->position, origin),
		                         motion->heading_deg - r3d_direction_deg(view));
		add_flat(mesh, &model->cells[view], &place, SHADOW_LIFT, R3D_PASS_BLEND);
	} else if (kind == R3D_VEHICLE_ROTOR && !(traffic->workshop->style & R3D_STYLE_BILLBOARDS)) {
		R3dPlace place = centred(&model->cells[0], place_of(&mover->vehicle, motion->position, origin), 0);
		place.origin.z += 3 * R3D_HEIGHT_UNIT_TILES;
		add_flat(mesh, &model->cells[0], &place, 0, R3D_PASS_FINE);
	} else if (model->shape.quads != NULL && scale >= R3D_SOLID_VEHICLE_SCALE) {
		add_solid(mesh, traffic, mover, origin);
	} else {
		R3dPlace place = r3d_place_at(r3d_point_offset(origin, motion->position), INFINITY);
		const R3dCell *cell = &model->cells[nearest_view(motion->heading_deg, camera->view.yaw_deg)];
		/* Like a building, smoke fades where it would hide a followed vehicle, and sinks in the distance. */
		if (kind == R3D_VEHICLE_EFFECT) place.foot = place.origin.z;
		r3d_mesh_add_billboard(mesh, cell, &place, GLMS_VEC3_ZERO,
		                       kind == R3D_VEHICLE_EFFECT ? R3D_PASS_BLEND : R3D_PASS_CUTOUT);
	}
	return true;
}
