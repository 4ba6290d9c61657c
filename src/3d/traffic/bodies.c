#include "3d/traffic/bodies.h"

#include <cglm/struct.h>
#include <stb/stb_ds.h>

#include "3d/units.h"

/** Game units that keep a shadow clear of the ground. */
static const float SHADOW_LIFT = 0.3F;
static const float DECK_CLEARANCE = 0.5F;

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
		face.corners[i] = (R3dShapeCorner){(v + z) / 2 - u / 4, (v + z) / 2 + u / 4, z, u, v};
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

/** The art is taller than the gap under a low bridge, which 2D hides by drawing the deck last. */
static float duck(const R3dShape *shape, int headroom)
{
	if (headroom < R3D_LEVEL_UNITS) return 1;
	float top = 0;
	for (ptrdiff_t i = 0; i < arrlen(shape->quads); i++) {
		for (int corner = 0; corner < 4; corner++) top = fmaxf(top, shape->quads[i].corners[corner].z);
	}
	return fminf(1, ((float)headroom - DECK_CLEARANCE) / top);
}

bool r3d_body_add(R3dMesh *mesh, const R3dTraffic *traffic, const R3dMover *mover, const R3dCamera *camera,
                  R3dPoint origin)
{
	float scale = r3d_traffic_scale(camera, mover->vehicle.x, mover->vehicle.y, mover->vehicle.z);
	if (mover->model < 0 || scale == 0) return false;
	const R3dModel *model = &traffic->models[mover->model];
	const R3dMotion *motion = &mover->motion;
	R3dVehicleKind kind = mover->vehicle.kind;
	R3dPlace place = r3d_place_at(r3d_point_offset(origin, motion->position), INFINITY);
	if (kind == R3D_VEHICLE_SHADOW) {
		int view = nearest_view(motion->heading_deg, R3D_CLASSIC_YAW_DEG);
		place = centred(&model->cells[view], place, motion->heading_deg - r3d_direction_deg(view));
		add_flat(mesh, &model->cells[view], &place, SHADOW_LIFT, R3D_PASS_BLEND);
	} else if (kind == R3D_VEHICLE_ROTOR && !(traffic->workshop->style & R3D_STYLE_BILLBOARDS)) {
		place = centred(&model->cells[0], place, 0);
		place.origin.z += 3 * R3D_HEIGHT_UNIT_TILES;
		add_flat(mesh, &model->cells[0], &place, 0, R3D_PASS_FINE);
	} else if (model->shape.quads != NULL && scale >= R3D_SOLID_VEHICLE_SCALE) {
		R3dPose pose = r3d_traffic_pose(traffic, mover);
		place.origin = r3d_point_offset(origin, pose.position);
		place.axes = axes_along(pose.forward);
		place.axes.col[2] = glms_vec3_scale(place.axes.col[2], duck(&model->shape, mover->vehicle.headroom));
		r3d_mesh_add_shape(mesh, &model->shape, model->cells, &place, R3D_PASS_CUTOUT);
	} else {
		const R3dCell *cell = &model->cells[nearest_view(motion->heading_deg, camera->view.yaw_deg)];
		r3d_mesh_add_billboard(mesh, cell, &place, GLMS_VEC3_ZERO,
		                       kind == R3D_VEHICLE_EFFECT ? R3D_PASS_BLEND : R3D_PASS_CUTOUT);
	}
	return true;
}
