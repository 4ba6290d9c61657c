#include "3d/camera/rig.h"

#include <math.h>
#include <stddef.h>

#include "3d/camera/ride.h"
#include "3d/camera/snap.h"
#include "3d/units.h"

/** A glide is all but over in five of these. */
static const double GLIDE_S = 0.09;
/** What is left of a glide when it ends: tiles, degrees or a share of the distance. All are under a pixel. */
static const double GLIDE_END = 0.004;
/** Shows the whole map at the default field of view, as a multiple of its longer side. */
static const double WHOLE_MAP_DISTANCE = 2.6;
/** On small maps, far enough for the 2D game's furthest zoom on a 4K screen. */
static const double MIN_FURTHEST_DISTANCE = 640;
/** Keeps the ground in front of the near plane: tiles, and a share of the distance. */
static const double CLEARANCE = 0.06, CLEARANCE_SHARE = 0.015;
/** The highest mountain, with an aircraft over it. */
static const double MAX_TARGET_LEVEL = 320;
static const double SHAKE_HEIGHTS = 0.02, SHAKE_S = 0.3, SHAKE_END = 0.01;

const char *const R3D_FIELD_NAMES[R3D_FIELD_COUNT] = {"x", "y", "z", "yaw", "pitch", "distance", "fov", "strength"};

void r3d_rig_init(R3dRig *rig, R3dStage stage, const R3dView *view)
{
	*rig = (R3dRig){.stage = stage, .view = *view};
	r3d_rig_show(rig);
}

double r3d_rig_limit_distance(const R3dRig *rig, double distance)
{
	const R3dRect *tiles = &rig->stage.terrain->map.tiles;
	double furthest = fmax(MIN_FURTHEST_DISTANCE, WHOLE_MAP_DISTANCE * fmax(tiles->width, tiles->height));
	if (rig->stage.snap_grid == 0 || r3d_rig_riding(rig)) return r3d_clamp(distance, R3D_MIN_DISTANCE, furthest);
	double normal_zoom = r3d_view_distance_for(&rig->view, rig->stage.height, R3D_ART_PIXELS_PER_TILE);
	return r3d_snap_to_ladder(fmax(distance, R3D_MIN_DISTANCE), normal_zoom, R3D_MIN_DISTANCE, furthest);
}

static R3dPoint limit_target(const R3dRig *rig, R3dPoint target)
{
	const R3dRect *tiles = &rig->stage.terrain->map.tiles;
	return (R3dPoint){r3d_clamp(target.x, tiles->x, tiles->x + tiles->width),
	                  r3d_clamp(target.y, tiles->y, tiles->y + tiles->height),
	                  r3d_clamp(target.z, -MAX_TARGET_LEVEL * R3D_LEVEL_TILES, MAX_TARGET_LEVEL * R3D_LEVEL_TILES)};
}

/** Tiles that the eye has to spare; negative when it is too low. */
static double eye_room(const R3dRig *rig, const R3dView *view)
{
	R3dPoint eye = r3d_point_move(view->target, r3d_view_toward_eye(view), view->distance);
	return eye.z - r3d_terrain_height(rig->stage.terrain, eye.x, eye.y) - CLEARANCE - CLEARANCE_SHARE * view->distance;
}

bool r3d_rig_eye_is_clear(const R3dRig *rig, const R3dView *view)
{
	return r3d_view_strength(view) == 0 || eye_room(rig, view) >= 0;
}

/** Tilt up until the eye clears the ground, which keeps the target and the distance; failing that, rise. */
static void lift_eye(const R3dRig *rig, R3dView *view)
{
	double buried = view->pitch_deg;
	while (!r3d_rig_eye_is_clear(rig, view)) {
		if (view->pitch_deg >= R3D_MAX_PITCH_DEG) {
			view->target.z -= eye_room(rig, view);
			return;
		}
		buried = view->pitch_deg;
		view->pitch_deg = fmin(buried + 1, R3D_MAX_PITCH_DEG);
	}
	/* Whole degrees would show as steps when the eye passes over a hill. */
	while (view->pitch_deg - buried > GLIDE_END) {
		R3dView lower = *view;
		lower.pitch_deg = (view->pitch_deg + buried) / 2;
		if (r3d_rig_eye_is_clear(rig, &lower)) {
			*view = lower;
		} else {
			buried = lower.pitch_deg;
		}
	}
}

void r3d_rig_show(R3dRig *rig)
{
	const R3dStage *stage = &rig->stage;
	if (!r3d_warning_unless(&rig->warning, "picture size", stage->width > 0 && stage->height > 0)) return;
	R3dView *view = &rig->view;
	view->target = limit_target(rig, view->target);
	view->yaw_deg = stage->fixed_yaw ? R3D_CLASSIC_YAW_DEG : fmod(fmod(view->yaw_deg, 360) + 360, 360);
	view->pitch_deg = r3d_clamp(view->pitch_deg, R3D_MIN_PITCH_DEG, R3D_MAX_PITCH_DEG);
	view->fov_deg = r3d_clamp(view->fov_deg, R3D_MIN_FOV_DEG, R3D_MAX_FOV_DEG);
	view->strength = r3d_clamp(view->strength, 0, 1);
	view->distance = r3d_rig_limit_distance(rig, view->distance);

	R3dView shown = *view;
	if (r3d_rig_riding(rig)) {
		shown.projection = R3D_PERSPECTIVE;
		shown.strength = 1;
	} else if (stage->snap_grid > 0) {
		const R3dRect *tiles = &stage->terrain->map.tiles;
		shown.target.x = r3d_snap_to_grid(view->target.x, stage->snap_grid, tiles->x, tiles->x + tiles->width);
		shown.target.y = r3d_snap_to_grid(view->target.y, stage->snap_grid, tiles->y, tiles->y + tiles->height);
		if (r3d_view_strength(&shown) == 0) shown.shift = r3d_snap_pixel_shift(&shown, stage->width, stage->height);
	}
	lift_eye(rig, &shown);
	if (rig->in_cab > 0) shown = r3d_ride_toward_cab(rig, &shown);
	/* Two frequencies with no common beat look random, and need no random numbers. */
	shown.shift.x += rig->shake * SHAKE_HEIGHTS * sin(rig->shake_time_s * 61);
	shown.shift.y += rig->shake * SHAKE_HEIGHTS * cos(rig->shake_time_s * 47);
	r3d_warning_unless(&rig->warning, "view", r3d_camera_build(&shown, stage->width, stage->height, &rig->camera));
}

static double take(double *rest, double share)
{
	double taken = fabs(*rest * (1 - share)) < GLIDE_END ? *rest : *rest * share;
	*rest -= taken;
	return taken;
}

static void glide(R3dRig *rig, double elapsed_s)
{
	double share = r3d_ease(elapsed_s, GLIDE_S);
	rig->view.target.x += take(&rig->glide.move.x, share);
	rig->view.target.y += take(&rig->glide.move.y, share);
	rig->view.target.z += take(&rig->glide.move.z, share);
	rig->view.yaw_deg += take(&rig->glide.yaw_deg, share);
	rig->view.pitch_deg += take(&rig->glide.pitch_deg, share);
	rig->view.distance *= exp(take(&rig->glide.zoom, share));
}

/** The glide carries the gap that there was when following began, so the target neither jumps nor lags. */
static void follow_subject(R3dRig *rig, const R3dSubject *subject)
{
	R3dPoint aim = subject->position;
	if (subject->hidden) aim.z = fmax(aim.z, r3d_terrain_height(rig->stage.terrain, aim.x, aim.y));
	R3dPoint *target = &rig->view.target;
	if (!rig->has_subject) {
		rig->glide.move = (R3dPoint){aim.x - target->x, aim.y - target->y, aim.z - target->z};
	} else if (subject->hidden || rig->subject.hidden) {
		rig->glide.move.z = aim.z - target->z;
	}
	*target = (R3dPoint){aim.x - rig->glide.move.x, aim.y - rig->glide.move.y, aim.z - rig->glide.move.z};
	rig->subject = *subject;
	rig->has_subject = true;
}

static void advance(R3dRig *rig, double elapsed_s)
{
	if (rig->stage.snap_grid > 0 && !rig->held && rig->spin_deg_per_s == 0 && !r3d_rig_riding(rig)) {
		r3d_rig_face(rig, r3d_snap_yaw_deg(rig->view.yaw_deg + rig->glide.yaw_deg),
		             r3d_view_home_pitch_deg(rig->view.projection));
	}
	double yaw_before = rig->view.yaw_deg;
	glide(rig, elapsed_s);
	rig->view.yaw_deg += rig->spin_deg_per_s * elapsed_s;
	r3d_ride_step(rig, elapsed_s, rig->view.yaw_deg - yaw_before);

	rig->shake *= 1 - r3d_ease(elapsed_s, SHAKE_S);
	rig->shake_time_s += elapsed_s;
	if (rig->shake < SHAKE_END) rig->shake = rig->shake_time_s = 0;
	r3d_rig_show(rig);
}

void r3d_rig_step(R3dRig *rig, double elapsed_s, const R3dSubject *subject)
{
	if (!r3d_warning_unless(&rig->warning, "elapsed time", isfinite(elapsed_s) && elapsed_s >= 0)) return;
	if (subject == NULL) r3d_rig_follow(rig, R3D_FOLLOW_OFF);
	if (subject != NULL && rig->follow != R3D_FOLLOW_OFF) follow_subject(rig, subject);
	advance(rig, elapsed_s);
}

bool r3d_rig_at_rest(const R3dRig *rig)
{
	const R3dGlide *glide = &rig->glide;
	/* A snapped rig asks every frame for the direction that it already has, give or take rounding. */
	double turning = fabs(glide->yaw_deg) + fabs(glide->pitch_deg);
	bool moving = glide->move.x != 0 || glide->move.y != 0 || (glide->move.z != 0 && !rig->subject.hidden);
	bool starting = rig->follow != R3D_FOLLOW_OFF && !rig->has_subject;
	return !moving && !starting && turning < GLIDE_END && glide->zoom == 0 && (rig->in_cab == 0 || rig->in_cab == 1);
}

void r3d_rig_place(R3dRig *rig, const R3dPlacement *placement)
{
	const bool *given = placement->given;
	for (int field = 0; field < R3D_FIELD_COUNT; field++) {
		if (given[field] && !r3d_warning_unless_finite(&rig->warning, R3D_FIELD_NAMES[field], placement->values[field]))
			return;
	}
	R3dView *view = &rig->view;
	bool moves = given[R3D_FIELD_X] || given[R3D_FIELD_Y];
	if (moves || given[R3D_FIELD_Z]) r3d_rig_go_to(rig, view->target, true);
	if (given[R3D_FIELD_YAW]) rig->glide.yaw_deg = 0;
	if (given[R3D_FIELD_PITCH]) rig->glide.pitch_deg = 0;
	if (given[R3D_FIELD_DISTANCE]) rig->glide.zoom = 0;

	double *const fields[R3D_FIELD_COUNT] = {&view->target.x,  &view->target.y, &view->target.z, &view->yaw_deg,
	                                         &view->pitch_deg, &view->distance, &view->fov_deg,  &view->strength};
	for (int field = 0; field < R3D_FIELD_COUNT; field++) {
		if (given[field]) *fields[field] = placement->values[field] * (field == R3D_FIELD_Z ? R3D_LEVEL_TILES : 1);
	}
	if (moves && !given[R3D_FIELD_Z]) {
		view->target.z = r3d_terrain_height(rig->stage.terrain, view->target.x, view->target.y);
	}
	advance(rig, 0);
}

void r3d_rig_set_projection(R3dRig *rig, R3dProjection projection)
{
	if (projection == rig->view.projection) return;
	rig->view.projection = projection;
	if (projection != R3D_PERSPECTIVE) {
		rig->view.pitch_deg = r3d_view_home_pitch_deg(projection);
		rig->glide.pitch_deg = 0;
	}
	r3d_rig_show(rig);
}

bool r3d_rig_go_to(R3dRig *rig, R3dPoint target, bool instant)
{
	if (!r3d_warning_unless_finite(&rig->warning, "target", target.x + target.y + target.z)) return false;
	r3d_rig_follow(rig, R3D_FOLLOW_OFF);
	target = limit_target(rig, target);
	R3dPoint *now = &rig->view.target;
	R3dPoint *move = &rig->glide.move;
	double detour = r3d_point_distance(target, (R3dPoint){now->x + move->x, now->y + move->y, now->z + move->z});
	if (instant) *now = target;
	*move = (R3dPoint){target.x - now->x, target.y - now->y, target.z - now->z};
	r3d_rig_show(rig);
	return detour > GLIDE_END;
}

void r3d_rig_face(R3dRig *rig, double yaw_deg, double pitch_deg)
{
	if (!r3d_warning_unless_finite(&rig->warning, "yaw", yaw_deg) ||
	    !r3d_warning_unless_finite(&rig->warning, "pitch", pitch_deg))
		return;
	/* Measured from where the glide is heading, so that several quick turns keep their direction. */
	rig->glide.yaw_deg += r3d_turn_deg(rig->view.yaw_deg + rig->glide.yaw_deg, yaw_deg);
	rig->glide.pitch_deg = r3d_clamp(pitch_deg, R3D_MIN_PITCH_DEG, R3D_MAX_PITCH_DEG) - rig->view.pitch_deg;
}

void r3d_rig_reset(R3dRig *rig)
{
	if (r3d_rig_riding(rig)) r3d_rig_follow(rig, R3D_FOLLOW_TARGET);
	rig->spin_deg_per_s = 0;
	r3d_rig_face(rig, R3D_CLASSIC_YAW_DEG, r3d_view_home_pitch_deg(rig->view.projection));
}

void r3d_rig_nudge(R3dRig *rig, double yaw_deg, double pitch_deg)
{
	r3d_rig_face(rig, rig->view.yaw_deg + rig->glide.yaw_deg + yaw_deg,
	             rig->view.pitch_deg + rig->glide.pitch_deg + pitch_deg);
}

void r3d_rig_turn(R3dRig *rig, int sign)
{
	double heading_to = rig->view.yaw_deg + rig->glide.yaw_deg;
	r3d_rig_nudge(rig, r3d_snap_next_yaw_deg(heading_to, rig->stage.snap_grid > 0 ? 90 : 45, sign) - heading_to, 0);
}

bool r3d_rig_riding(const R3dRig *rig)
{
	return rig->follow == R3D_FOLLOW_CHASE || rig->follow == R3D_FOLLOW_CAB;
}

void r3d_rig_follow(R3dRig *rig, R3dFollow follow)
{
	if (follow == R3D_FOLLOW_OFF && rig->follow == R3D_FOLLOW_OFF) return;
	bool was_riding = r3d_rig_riding(rig);
	rig->follow = follow;
	rig->has_subject = false;
	rig->subject.hidden = false;
	rig->glide.move = (R3dPoint){0, 0, 0};
	if (r3d_rig_riding(rig) && !was_riding) r3d_ride_begin(rig);
	if (!r3d_rig_riding(rig) && was_riding) r3d_ride_end(rig);
}

void r3d_rig_shake(R3dRig *rig, double amount)
{
	if (r3d_warning_unless(&rig->warning, "shake", isfinite(amount) && amount >= 0))
		rig->shake = fmin(1, rig->shake + amount);
}
