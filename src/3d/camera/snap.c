#include "3d/camera/snap.h"

#include <math.h>

/** Forgives the rounding in a value that is meant to lie on a tie or on a step. */
static const double SLACK = 1e-9;

double r3d_snap_to_grid(double value, double step, double low, double high)
{
	double first = ceil(low / step);
	double last = floor(high / step);
	return first > last ? (low + high) / 2 : r3d_clamp(round(value / step), first, last) * step;
}

double r3d_snap_to_ladder(double distance, double rung, double low, double high)
{
	double steps = ceil(log2(distance / rung) - 0.5 - SLACK);
	return rung * exp2(r3d_clamp(steps, ceil(log2(low / rung) - SLACK), floor(log2(high / rung) + SLACK)));
}

double r3d_snap_yaw_deg(double yaw_deg)
{
	return R3D_CLASSIC_YAW_DEG + 90 * floor((yaw_deg - R3D_CLASSIC_YAW_DEG) / 90 + 0.5);
}

double r3d_snap_next_yaw_deg(double yaw_deg, double step_deg, int sign)
{
	double steps = sign * (yaw_deg - R3D_CLASSIC_YAW_DEG) / step_deg;
	return R3D_CLASSIC_YAW_DEG + sign * (floor(steps + SLACK) + 1) * step_deg;
}

R3dPixel r3d_snap_pixel_shift(const R3dView *view, int width, int height)
{
	/* Where the map's origin appears, in doubles: floats would lose the fraction at the far end of a large map. */
	double yaw = r3d_radians(view->yaw_deg);
	double pitch = r3d_radians(view->pitch_deg);
	double scale = r3d_view_scale(view, height);
	const R3dPoint *target = &view->target;
	double x = width / 2.0 - scale * (target->y * cos(yaw) - target->x * sin(yaw));
	double y =
	    height / 2.0 + scale * (target->z * cos(pitch) - (target->x * cos(yaw) + target->y * sin(yaw)) * sin(pitch));
	return (R3dPixel){(round(x) - x) / height, (round(y) - y) / height};
}
