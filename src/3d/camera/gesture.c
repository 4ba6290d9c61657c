#include "3d/camera/gesture.h"

#include <math.h>

#include <cglm/struct.h>

static const double WHEEL_FACTOR = 1.1;
/** Steps closer together than this count for more, up to this many. */
static const double QUICK_WHEEL_S = 0.06, MAX_WHEEL_GAIN = 3;
/** The square of the slope under which a ray is too flat to set the target's height by. */
static const double FLAT_RAY = 0.01;
/** A gripped place comes no nearer to the eye than this share of the distance. */
static const double NEAREST_GRIP = 0.15;
/** The target settles to the ground over a pan of this share of the distance: long enough to ignore single hills. */
static const double SETTLE_SHARE = 0.6;
/** Near the horizon a pixel is many tiles; scrolling counts the ground as no flatter than this sine. */
static const double FLATTEST_SCROLL = 0.35;

R3dGrip r3d_gesture_grip(const R3dRig *rig, R3dPixel pixel)
{
	R3dRay ray = r3d_camera_ray(&rig->camera, pixel);
	ray.to = rig->camera.view.distance;
	double depth = 0;
	R3dPoint ground;
	bool on_ground = r3d_terrain_cast(rig->stage.terrain, ray, &depth, &ground);
	return (R3dGrip){r3d_ray_at(&ray, depth), pixel, on_ground};
}

/**
 * Move a view's target so that the grip is at its pixel. That leaves the grip's depth free; it starts at `depth` and
 * changes as far as it takes to bring the target to `height`.
 */
static void hold(const R3dRig *rig, R3dView *view, const R3dGrip *grip, double depth, double height)
{
	R3dView at_origin = *view;
	at_origin.target = (R3dPoint){0, 0, 0};
	R3dCamera camera;
	if (!r3d_camera_build(&at_origin, rig->stage.width, rig->stage.height, &camera)) return;
	R3dRay ray = r3d_camera_ray(&camera, grip->pixel);
	if (grip->on_ground) {
		double too_high = grip->place.z - r3d_ray_at(&ray, depth).z - height;
		double wanted = depth + too_high * ray.step.z / fmax(ray.step.z * ray.step.z, FLAT_RAY);
		depth = r3d_clamp(wanted, fmin(depth, (NEAREST_GRIP - 1) * view->distance), fmax(depth, view->distance));
	}
	R3dPoint offset = r3d_ray_at(&ray, depth);
	view->target = (R3dPoint){grip->place.x - offset.x, grip->place.y - offset.y, grip->place.z - offset.z};
}

/** A gesture starts from what is on screen, even where the ground has pushed that away from what was asked for. */
static void adopt_shown(R3dRig *rig)
{
	if (rig->follow != R3D_FOLLOW_OFF || rig->in_cab > 0) return;
	rig->view.pitch_deg = rig->camera.view.pitch_deg;
	rig->view.target.z = rig->camera.view.target.z;
	rig->glide.move = (R3dPoint){0, 0, 0};
}

static R3dView orbited(const R3dRig *rig, const R3dGrip *grip, double yaw_deg, double pitch_deg)
{
	R3dView view = rig->view;
	if (!rig->stage.fixed_yaw) view.yaw_deg += yaw_deg;
	view.pitch_deg = r3d_clamp(view.pitch_deg + pitch_deg, R3D_MIN_PITCH_DEG, R3D_MAX_PITCH_DEG);
	bool about_target = rig->follow != R3D_FOLLOW_OFF;
	if (!about_target) hold(rig, &view, grip, r3d_camera_depth(&rig->camera, grip->place), view.target.z);
	return view;
}

void r3d_gesture_orbit(R3dRig *rig, const R3dGrip *grip, double yaw_deg, double pitch_deg)
{
	if (!r3d_warning_unless_finite(&rig->warning, "yaw", yaw_deg) ||
	    !r3d_warning_unless_finite(&rig->warning, "pitch", pitch_deg))
		return;
	adopt_shown(rig);
	rig->glide.yaw_deg = rig->glide.pitch_deg = 0;
	R3dView view = orbited(rig, grip, yaw_deg, pitch_deg);
	/* Going up over what is in the way keeps the grip, which the rig's own lift about the target would not. */
	for (int lift_deg = 1; rig->follow == R3D_FOLLOW_OFF && view.pitch_deg < R3D_MAX_PITCH_DEG; lift_deg++) {
		if (r3d_rig_eye_is_clear(rig, &view)) break;
		view = orbited(rig, grip, yaw_deg, fmax(pitch_deg, 0) + (lift_deg - 1) / 4.0);
	}
	rig->ride_yaw_deg += view.yaw_deg - rig->view.yaw_deg;
	rig->view = view;
	r3d_rig_show(rig);
}

static double settled_height(const R3dRig *rig, R3dPoint target, double share)
{
	return target.z + (r3d_terrain_height(rig->stage.terrain, target.x, target.y) - target.z) * share;
}

/** Where a target goes when the picture slides by pixels at its depth. */
static R3dPoint scrolled(const R3dRig *rig, R3dPoint target, R3dPixel by)
{
	const R3dCamera *camera = &rig->camera;
	double sine = sin(r3d_radians(camera->view.pitch_deg));
	double cosine = cos(r3d_radians(camera->view.pitch_deg));
	double toward = by.y / camera->scale / fmax(sine, FLATTEST_SCROLL);
	vec3s level = {{(float)(by.x / camera->scale), (float)(-toward * sine), (float)(-toward * cosine)}};
	vec3s move = glms_mat3_mulv(camera->from_view, level);
	move.z = 0;
	target = r3d_point_move(target, move, 1);
	target.z = settled_height(rig, target, r3d_ease(glms_vec3_norm(move), SETTLE_SHARE * camera->view.distance));
	return target;
}

void r3d_gesture_pan(R3dRig *rig, R3dGrip *grip, R3dPixel to)
{
	if (!r3d_warning_unless_finite(&rig->warning, "pointer", to.x + to.y)) return;
	r3d_rig_follow(rig, R3D_FOLLOW_OFF);
	adopt_shown(rig);
	R3dPoint slid = scrolled(rig, rig->view.target, (R3dPixel){grip->pixel.x - to.x, grip->pixel.y - to.y});
	R3dRay ray = r3d_camera_ray(&rig->camera, to);
	double depth = ray.step.z == 0 ? INFINITY : (grip->place.z - ray.origin.z) / ray.step.z;
	grip->pixel = to;
	grip->on_ground = grip->on_ground && depth > ray.from && depth <= rig->view.distance;
	if (grip->on_ground) {
		hold(rig, &rig->view, grip, depth, slid.z);
	} else {
		rig->view.target = slid;
	}
	r3d_rig_show(rig);
	if (!grip->on_ground) *grip = r3d_gesture_grip(rig, to);
}

void r3d_gesture_scroll(R3dRig *rig, R3dPixel by)
{
	if (!r3d_warning_unless_finite(&rig->warning, "scroll", by.x + by.y)) return;
	r3d_rig_follow(rig, R3D_FOLLOW_OFF);
	const R3dPoint *now = &rig->view.target;
	const R3dPoint *move = &rig->glide.move;
	r3d_rig_go_to(rig, scrolled(rig, (R3dPoint){now->x + move->x, now->y + move->y, now->z + move->z}, by), false);
}

void r3d_gesture_zoom(R3dRig *rig, R3dPixel toward, double factor)
{
	if (!r3d_warning_unless_finite(&rig->warning, "pointer", toward.x + toward.y) ||
	    !r3d_warning_unless(&rig->warning, "zoom", isfinite(factor) && factor > 0))
		return;
	R3dView *view = &rig->view;
	double before = view->distance;
	view->distance = r3d_rig_limit_distance(rig, before * factor);
	rig->glide.zoom = 0;
	bool centred = toward.x == rig->stage.width / 2.0 && toward.y == rig->stage.height / 2.0;
	if (rig->follow == R3D_FOLLOW_OFF && !centred && view->distance != before) {
		adopt_shown(rig);
		R3dGrip grip = r3d_gesture_grip(rig, toward);
		factor = view->distance / before;
		R3dPoint scaled = r3d_point_mix(grip.place, view->target, factor);
		double height = settled_height(rig, scaled, r3d_ease(fabs(log(factor)), SETTLE_SHARE));
		hold(rig, view, &grip, r3d_camera_depth(&rig->camera, grip.place) * factor, height);
	}
	r3d_rig_show(rig);
}

void r3d_gesture_wheel(R3dRig *rig, R3dPixel toward, double steps, double since_last_s)
{
	if (!r3d_warning_unless_finite(&rig->warning, "pointer", toward.x + toward.y) ||
	    !r3d_warning_unless_finite(&rig->warning, "wheel", steps))
		return;
	if (rig->stage.snap_grid > 0) {
		double rungs = trunc(rig->wheel_rest + steps);
		rig->wheel_rest += steps - rungs;
		r3d_gesture_zoom(rig, toward, exp2(rungs));
		return;
	}
	/* A touchpad sends small steps all the time, so speed is steps over time, not events over time. */
	double gain =
	    r3d_clamp(fabs(steps) * QUICK_WHEEL_S / fmax(since_last_s, QUICK_WHEEL_S / MAX_WHEEL_GAIN), 1, MAX_WHEEL_GAIN);
	r3d_gesture_zoom(rig, toward, pow(WHEEL_FACTOR, steps * gain));
}
