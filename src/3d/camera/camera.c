#include "3d/camera/camera.h"

#include <math.h>

#include <cglm/struct.h>

#include "3d/units.h"

/** The near plane's share of the distance to the eye: close, yet leaving 24 bits enough for the horizon. */
static const double NEAR_SHARE = 0.01;
/** Further than the largest map's diagonal, in tiles. */
static const double WORLD_DEPTH = 6000;
/** A tree seen from above is drawn this much of its height, which is about its width. */
static const double SQUAT_FROM_ABOVE = 0.65;

/** Shears the ground in the frame that yaw has turned: right, toward the eye, up. */
static mat3s shear_of(const R3dView *view)
{
	mat3s shear = GLMS_MAT3_IDENTITY_INIT;
	if (view->projection != R3D_CUSTOM) return shear;
	/* The classic step to the right is 2 (y - x), so it takes a sum or a difference of 4 to move by one. */
	shear.m00 = (float)((view->axes.yx - view->axes.xx) / (4 * view->axes.z));
	shear.m10 = (float)((view->axes.yx + view->axes.xx) / (4 * view->axes.z));
	return shear;
}

static mat3s world_to_view(const R3dView *view)
{
	float sin_yaw = (float)sin(r3d_radians(view->yaw_deg));
	float cos_yaw = (float)cos(r3d_radians(view->yaw_deg));
	float sin_pitch = (float)sin(r3d_radians(view->pitch_deg));
	float cos_pitch = (float)cos(r3d_radians(view->pitch_deg));
	mat3s turn = {{{-sin_yaw, cos_yaw, 0}, {cos_yaw, sin_yaw, 0}, {0, 0, 1}}};
	mat3s tilt = {{{1, 0, 0}, {0, -sin_pitch, -cos_pitch}, {0, cos_pitch, -sin_pitch}}};
	return glms_mat3_mul(tilt, glms_mat3_mul(shear_of(view), turn));
}

/**
 * Billboards stand upright up to the classic pitch, where they are exactly their sprites. Above it they lean back and
 * grow squat, so that they never thin to a line.
 */
static R3dBillboardAxes billboard_axes(const R3dCamera *camera)
{
	double pitch = r3d_radians(camera->view.pitch_deg);
	double classic = r3d_radians(R3D_CLASSIC_PITCH_DEG);
	double above = r3d_clamp((pitch - classic) / (GLM_PI_2 - classic), 0, 1);
	double lean = above * GLM_PI_2;
	double upright = cos(fmax(pitch, classic)) / cos(classic);
	double length = (upright + (1 - upright) * SQUAT_FROM_ABOVE) / cos(fmax(pitch, classic) - lean);
	vec3s up = {{0, (float)(length * cos(pitch - lean)), (float)(-length * sin(pitch - lean))}};
	vec3s toward = {{0, (float)(-(1 - above) * sin(pitch)), (float)(-(1 - above) * cos(pitch))}};
	mat3s to_world = camera->from_view;
	glm_mat3_scale(to_world.raw, (float)(1 / R3D_ART_PIXELS_PER_TILE));
	return (R3dBillboardAxes){to_world.col[0], glms_mat3_mulv(to_world, up), glms_mat3_mulv(to_world, toward)};
}

static bool all_finite(const float *values, int count)
{
	for (int i = 0; i < count; i++) {
		if (!isfinite(values[i])) return false;
	}
	return true;
}

bool r3d_camera_build(const R3dView *view, int width, int height, R3dCamera *camera)
{
	if (width <= 0 || height <= 0 || !(view->distance > 0) || !(view->fov_deg > 0 && view->fov_deg < 180)) return false;
	if (!isfinite(view->target.x + view->target.y + view->target.z) || !(view->strength >= 0)) return false;
	if (view->projection == R3D_CUSTOM && r3d_axes_fault(view->axes) != NULL) return false;

	R3dCamera built = {
	    .view = *view,
	    .width = width,
	    .height = height,
	    .centre = {width / 2.0 + view->shift.x * height, height / 2.0 + view->shift.y * height},
	    .scale = r3d_view_scale(view, height),
	    .convergence = r3d_view_strength(view) / view->distance,
	    .far = WORLD_DEPTH,
	    .to_view = world_to_view(view),
	};
	built.near = built.convergence > 0 ? fmax(-WORLD_DEPTH, (NEAR_SHARE - 1) / built.convergence) : -WORLD_DEPTH;
	built.from_view = glms_mat3_inv(built.to_view);
	/* Right, up and depth are left-handed, so a picture that is not mirrored has a negative determinant. */
	built.mirrored = glms_mat3_det(built.to_view) > 0;
	built.billboard = billboard_axes(&built);
	built = r3d_camera_crop(&built, (R3dRect){0, 0, width, height});
	for (int i = 0; i < 6; i++) {
		if (!all_finite(built.planes[i].raw, 4) || glms_vec3_norm2(glms_vec3(built.planes[i])) == 0) return false;
	}
	*camera = built;
	return true;
}

R3dCamera r3d_camera_crop(const R3dCamera *camera, R3dRect crop)
{
	double near_w = 1 + camera->convergence * camera->near;
	double far_w = 1 + camera->convergence * camera->far;
	double depth_scale = (far_w + near_w) / (camera->far - camera->near);
	float centre_x = (float)(2 * (camera->centre.x - crop.x) / crop.width - 1);
	float centre_y = (float)(1 - 2 * (camera->centre.y - crop.y) / crop.height);
	float convergence = (float)camera->convergence;
	mat4s lens = {{
	    {(float)(2 * camera->scale / crop.width), 0, 0, 0},
	    {0, (float)(2 * camera->scale / crop.height), 0, 0},
	    {centre_x * convergence, centre_y * convergence, (float)depth_scale, convergence},
	    {centre_x, centre_y, (float)(-near_w - depth_scale * camera->near), 1},
	}};
	mat4s to_view = GLMS_MAT4_IDENTITY_INIT;
	R3dCamera cropped = *camera;
	glm_mat4_ins3(cropped.to_view.raw, to_view.raw);
	cropped.crop = crop;
	cropped.to_clip = glms_mat4_mul(lens, to_view);
	glms_frustum_planes(cropped.to_clip, cropped.planes);
	return cropped;
}

vec3s r3d_camera_to_view(const R3dCamera *camera, R3dPoint point)
{
	return glms_mat3_mulv(camera->to_view, r3d_point_offset(camera->view.target, point));
}

double r3d_camera_depth(const R3dCamera *camera, R3dPoint point)
{
	return r3d_camera_to_view(camera, point).z;
}

double r3d_camera_scale_at(const R3dCamera *camera, double depth)
{
	return camera->scale / (1 + camera->convergence * fmax(depth, camera->near));
}

bool r3d_camera_project(const R3dCamera *camera, R3dPoint point, R3dPixel *pixel)
{
	vec3s seen = r3d_camera_to_view(camera, point);
	double w = 1 + camera->convergence * seen.z;
	if (!(w > 0) || !all_finite(seen.raw, 3)) return false;
	*pixel = (R3dPixel){camera->centre.x + camera->scale * seen.x / w, camera->centre.y - camera->scale * seen.y / w};
	return true;
}

R3dRay r3d_camera_ray(const R3dCamera *camera, R3dPixel pixel)
{
	vec3s across = {{(float)((pixel.x - camera->centre.x) / camera->scale),
	                 (float)((camera->centre.y - pixel.y) / camera->scale), 0}};
	if (!all_finite(across.raw, 2))
		return (R3dRay){camera->view.target, camera->from_view.col[2], camera->far, camera->near};
	vec3s step = glms_vec3_scale(across, (float)camera->convergence);
	step.z = 1;
	return (R3dRay){r3d_point_move(camera->view.target, glms_mat3_mulv(camera->from_view, across), 1),
	                glms_mat3_mulv(camera->from_view, step), camera->near, camera->far};
}

bool r3d_camera_sees(const R3dCamera *camera, const R3dBox *box)
{
	vec3s corners[2] = {r3d_point_offset(camera->view.target, box->min),
	                    r3d_point_offset(camera->view.target, box->max)};
	return glms_aabb_frustum(corners, (vec4s *)camera->planes);
}
