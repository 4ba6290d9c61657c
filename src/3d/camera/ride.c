#include "3d/camera/ride.h"

#include <math.h>

static const double CHASE_DISTANCE = 4.5, CHASE_PITCH_DEG = 16;
/** How lazily the eye swings in behind a turning vehicle. */
static const double SWING_S = 0.45;
static const double CLIMB_IN_S = 0.45;
/** A driver's eyes, in tiles above the rails: under the wires and under the lowest bridge. */
static const double CAB_HEIGHT = 0.13;
/** Wide, to give a sense of speed. */
static const double CAB_FOV_DEG = 58;
/** Low enough to show the track right in front. */
static const double CAB_PITCH_DEG = 5;
/** Keeps the eye out of the ground where a slope begins under the nose. */
static const double CAB_CLEARANCE = 0.05;

void r3d_ride_begin(R3dRig *rig)
{
	/* Where the view is heading: it may still be on its way back from the last ride. */
	rig->before_ride = rig->view;
	rig->before_ride.pitch_deg += rig->glide.pitch_deg;
	rig->before_ride.distance *= exp(rig->glide.zoom);
	rig->ride_yaw_deg = 0;
	rig->spin_deg_per_s = 0;
	rig->glide.yaw_deg = 0;
	rig->glide.pitch_deg = CHASE_PITCH_DEG - rig->view.pitch_deg;
	rig->glide.zoom = log(CHASE_DISTANCE / rig->view.distance);
}

void r3d_ride_end(R3dRig *rig)
{
	rig->glide.pitch_deg = rig->before_ride.pitch_deg - rig->view.pitch_deg;
	rig->glide.zoom = log(rig->before_ride.distance / rig->view.distance);
	if (rig->stage.snap_grid == 0) return;
	/* The ladder leaves no room for a glide. */
	rig->view.distance = rig->before_ride.distance;
	rig->glide.zoom = 0;
}

static double behind_deg(const R3dRig *rig)
{
	return rig->subject.heading_deg + 180 + rig->ride_yaw_deg;
}

void r3d_ride_step(R3dRig *rig, double elapsed_s, double turned_deg)
{
	bool wants_cab = rig->follow == R3D_FOLLOW_CAB && !rig->subject.hidden;
	rig->in_cab = r3d_clamp(rig->in_cab + (wants_cab ? elapsed_s : -elapsed_s) / CLIMB_IN_S, 0, 1);
	if (!r3d_rig_riding(rig)) return;
	rig->ride_yaw_deg += turned_deg;
	rig->view.yaw_deg += r3d_turn_deg(rig->view.yaw_deg, behind_deg(rig)) * r3d_ease(elapsed_s, SWING_S);
}

static double mix(double from, double to, double share)
{
	return from + (to - from) * share;
}

R3dView r3d_ride_toward_cab(const R3dRig *rig, const R3dView *chase)
{
	const R3dSubject *subject = &rig->subject;
	R3dView nose = {.yaw_deg = subject->heading_deg, .pitch_deg = subject->climb_deg};
	R3dPoint cab_eye = r3d_point_move(subject->position, r3d_view_toward_eye(&nose), subject->nose);
	cab_eye.z += CAB_HEIGHT;

	double share = rig->in_cab * rig->in_cab * (3 - 2 * rig->in_cab);
	R3dPoint eye =
	    r3d_point_mix(r3d_point_move(chase->target, r3d_view_toward_eye(chase), chase->distance), cab_eye, share);
	eye.z = fmax(eye.z, r3d_terrain_height(rig->stage.terrain, eye.x, eye.y) + CAB_CLEARANCE);

	R3dView view = *chase;
	view.yaw_deg = fmod(chase->yaw_deg + r3d_turn_deg(chase->yaw_deg, behind_deg(rig)) * share + 360, 360);
	view.pitch_deg = mix(chase->pitch_deg, CAB_PITCH_DEG - subject->climb_deg, share);
	view.fov_deg = mix(chase->fov_deg, CAB_FOV_DEG, share);
	view.distance = mix(chase->distance, R3D_MIN_DISTANCE, share);
	view.target = r3d_point_move(eye, r3d_view_toward_eye(&view), -view.distance);
	return view;
}
