#include "3d/camera/view.h"

#include <math.h>
#include <stddef.h>

/** asin(tan 30°). */
static const double ISOMETRIC_PITCH_DEG = 35.264389682754654;
/** Narrow enough to keep the art's proportions at the picture's edges. */
static const double DEFAULT_FOV_DEG = 35;
/** Beyond this ratio of steps the ground is a sliver, and floats cannot tell its tiles apart. */
static const double MAX_AXES_RATIO = 64;

R3dView r3d_view_default(void)
{
	return (R3dView){
	    .yaw_deg = R3D_CLASSIC_YAW_DEG,
	    .pitch_deg = R3D_CLASSIC_PITCH_DEG,
	    .distance = 40,
	    .fov_deg = DEFAULT_FOV_DEG,
	    .strength = 1,
	    .axes = {-2, 1, 2, 1, 1},
	};
}

double r3d_view_home_pitch_deg(R3dProjection projection)
{
	return projection == R3D_ISOMETRIC ? ISOMETRIC_PITCH_DEG : R3D_CLASSIC_PITCH_DEG;
}

double r3d_view_strength(const R3dView *view)
{
	return view->projection == R3D_PERSPECTIVE ? view->strength : 0;
}

bool r3d_view_is_classic(const R3dView *view)
{
	const double unseen_deg = 0.01;
	return view->projection == R3D_DIMETRIC && fabs(r3d_turn_deg(view->yaw_deg, R3D_CLASSIC_YAW_DEG)) < unseen_deg &&
	       fabs(view->pitch_deg - R3D_CLASSIC_PITCH_DEG) < unseen_deg;
}

vec3s r3d_view_toward_eye(const R3dView *view)
{
	double yaw = r3d_radians(view->yaw_deg);
	double pitch = r3d_radians(view->pitch_deg);
	return (vec3s){{(float)(cos(pitch) * cos(yaw)), (float)(cos(pitch) * sin(yaw)), (float)sin(pitch)}};
}

static double scale_at_one_tile(const R3dView *view, int height_px)
{
	return height_px / (2 * tan(r3d_radians(view->fov_deg / 2)));
}

double r3d_view_scale(const R3dView *view, int height_px)
{
	return scale_at_one_tile(view, height_px) / view->distance;
}

double r3d_view_distance_for(const R3dView *view, int height_px, double pixels_per_tile)
{
	return scale_at_one_tile(view, height_px) / pixels_per_tile;
}

const char *r3d_axes_fault(R3dAxes axes)
{
	if (!isfinite(axes.xx + axes.xy + axes.yx + axes.yy + axes.z)) return "every step must be a finite number";
	if (axes.z <= 0) return "Z must be above 0";
	if (axes.xy != axes.z) return "XY must equal Z, so that x steps down the screen by the height step";
	if (axes.yy != axes.z) return "YY must equal Z, so that y steps down the screen by the height step";
	if (fabs(axes.yx - axes.xx) < axes.z / MAX_AXES_RATIO) {
		return "XX and YX must differ by at least Z / 64, or the ground is not invertible";
	}
	if (fmax(fabs(axes.xx), fabs(axes.yx)) > axes.z * MAX_AXES_RATIO) return "XX and YX must be within 64 times Z";
	return NULL;
}
