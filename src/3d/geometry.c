#include "3d/geometry.h"

#include <math.h>

#include <cglm/struct.h>

double r3d_clamp(double value, double low, double high)
{
	return value < low ? low : value > high ? high : value;
}

int r3d_clamp_int(int value, int low, int high)
{
	return value < low ? low : value > high ? high : value;
}

double r3d_radians(double degrees)
{
	return degrees * GLM_PI / 180.0;
}

double r3d_turn_deg(double from_deg, double to_deg)
{
	return remainder(to_deg - from_deg, 360.0);
}

double r3d_ease(double elapsed, double constant)
{
	return -expm1(-elapsed / constant);
}

R3dPoint r3d_point_move(R3dPoint point, vec3s step, double times)
{
	return (R3dPoint){point.x + step.x * times, point.y + step.y * times, point.z + step.z * times};
}

R3dPoint r3d_point_mix(R3dPoint from, R3dPoint to, double share)
{
	return (R3dPoint){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
	                  from.z + (to.z - from.z) * share};
}

vec3s r3d_point_offset(R3dPoint from, R3dPoint to)
{
	return (vec3s){{(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)}};
}

double r3d_point_distance(R3dPoint a, R3dPoint b)
{
	return glms_vec3_norm(r3d_point_offset(a, b));
}

R3dPoint r3d_ray_at(const R3dRay *ray, double t)
{
	return r3d_point_move(ray->origin, ray->step, t);
}

static bool clip_axis(R3dRay *ray, double origin, double step, double min, double max)
{
	if (step == 0) return origin >= min && origin <= max;
	double enter = ((step > 0 ? min : max) - origin) / step;
	double leave = ((step > 0 ? max : min) - origin) / step;
	if (enter > ray->from) ray->from = enter;
	if (leave < ray->to) ray->to = leave;
	return ray->from <= ray->to;
}

bool r3d_ray_clip(R3dRay *ray, const R3dBox *box)
{
	return clip_axis(ray, ray->origin.x, ray->step.x, box->min.x, box->max.x) &&
	       clip_axis(ray, ray->origin.y, ray->step.y, box->min.y, box->max.y) &&
	       clip_axis(ray, ray->origin.z, ray->step.z, box->min.z, box->max.z);
}

R3dBox r3d_box_empty(void)
{
	return (R3dBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

void r3d_box_join(R3dBox *box, const R3dBox *other)
{
	box->min = (R3dPoint){GLM_MIN(box->min.x, other->min.x), GLM_MIN(box->min.y, other->min.y),
	                      GLM_MIN(box->min.z, other->min.z)};
	box->max = (R3dPoint){GLM_MAX(box->max.x, other->max.x), GLM_MAX(box->max.y, other->max.y),
	                      GLM_MAX(box->max.z, other->max.z)};
}

R3dRect r3d_rect_join(R3dRect a, R3dRect b)
{
	if (a.width <= 0 || a.height <= 0) return b;
	if (b.width <= 0 || b.height <= 0) return a;
	int x = GLM_MIN(a.x, b.x);
	int y = GLM_MIN(a.y, b.y);
	return (R3dRect){x, y, GLM_MAX(a.x + a.width, b.x + b.width) - x, GLM_MAX(a.y + a.height, b.y + b.height) - y};
}

R3dRect r3d_rect_meet(R3dRect a, R3dRect b)
{
	int x = GLM_MAX(a.x, b.x);
	int y = GLM_MAX(a.y, b.y);
	int width = GLM_MIN(a.x + a.width, b.x + b.width) - x;
	int height = GLM_MIN(a.y + a.height, b.y + b.height) - y;
	return width > 0 && height > 0 ? (R3dRect){x, y, width, height} : (R3dRect){x, y, 0, 0};
}

bool r3d_rect_holds(R3dRect rect, int x, int y)
{
	return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}
