#include "3d/solids/pose.h"

#include <stb/stb_ds.h>

static const float DEGREES_PER_VIEW = 45;
static const float PITCH_DEG = 30;
/* Pixels beyond the opaque box that a texture coordinate may lie. */
static const float UV_SLACK = 2;
/* The side views have the most detail, so a face takes an end view only if it clearly faces that way. */
static const float END_VIEW_HANDICAP = 1.3F;
/* Game units of height look 0.41 times as long as those along the ground. */
static const float HEIGHT_SCALE = 0.41F;

bool r3d_pose_begin(const R3dImage views[R3D_VIEWS], R3dPoses *poses)
{
	poses->views = views;
	for (int view = 0; view < R3D_VIEWS; view++) {
		poses->boxes[view] = r3d_outline_box(&views[view]);
		poses->lenses[view] = r3d_lens_orbit(DEGREES_PER_VIEW * (float)(view - R3D_VIEW_FRONT), PITCH_DEG);
		if (poses->boxes[view].x1 == 0) return false;
	}
	return true;
}

R3dExtent r3d_pose_extent(const R3dPoses *poses, int view)
{
	const R3dPixelBox box = poses->boxes[view];
	const float left = (float)poses->views[view].left;
	const float top = (float)poses->views[view].top;
	return (R3dExtent){{{left + (float)box.x0, top + (float)box.y0}}, {{left + (float)box.x1, top + (float)box.y1}}};
}

vec2s r3d_pose_mean_size(const R3dPoses *poses, int view, int step)
{
	vec2s sum = {{0}};
	for (; view < R3D_VIEWS; view += step) {
		const R3dPixelBox box = poses->boxes[view];
		sum = glms_vec2_add(sum, (vec2s){{(float)(box.x1 - box.x0), (float)(box.y1 - box.y0)}});
	}
	return glms_vec2_scale(sum, (float)step / R3D_VIEWS);
}

static vec3s normal_of(const R3dShapeQuad *quad)
{
	const R3dShapeCorner *c = quad->corners;
	return glms_vec3_cross(glms_vec3_sub(r3d_corner_position(c[2]), r3d_corner_position(c[0])),
	                       glms_vec3_sub(r3d_corner_position(c[3]), r3d_corner_position(c[1])));
}

void r3d_pose_add_quad(R3dShape *shape, vec3s a, vec3s b, vec3s c, vec3s d)
{
	const vec2s uv = {{0}};
	const R3dShapeQuad quad = {
	    .corners = {r3d_corner_make(a, uv), r3d_corner_make(b, uv), r3d_corner_make(c, uv), r3d_corner_make(d, uv)}};
	if (glms_vec3_norm2(normal_of(&quad)) > GLM_FLT_EPSILON) arrput(shape->quads, quad);
}

void r3d_pose_texture(const R3dPoses *poses, int view, R3dShapeQuad *quad)
{
	const R3dExtent box = r3d_pose_extent(poses, view);
	quad->view = (uint8_t)view;
	for (int i = 0; i < 4; i++) {
		R3dShapeCorner *corner = &quad->corners[i];
		const vec2s uv = r3d_lens_project(&poses->lenses[view], r3d_corner_position(*corner));
		corner->u = glm_clamp(uv.x, box.low.x - UV_SLACK, box.high.x + UV_SLACK);
		corner->v = glm_clamp(uv.y, box.low.y - UV_SLACK, box.high.y + UV_SLACK);
	}
}

void r3d_pose_add_plate(const R3dPoses *poses, const vec3s corners[4], int front_view, int back_view, R3dShape *shape)
{
	R3dShapeQuad front = {.cutout = true};
	for (int i = 0; i < 4; i++) front.corners[i] = r3d_corner_make(corners[i], glms_vec2_zero());
	R3dShapeQuad back = r3d_quad_reversed(front);
	r3d_pose_texture(poses, front_view, &front);
	r3d_pose_texture(poses, back_view, &back);
	arrput(shape->quads, front);
	arrput(shape->quads, back);
}

void r3d_pose_texture_all(const R3dPoses *poses, R3dShape *shape)
{
	for (int i = 0; i < arrlen(shape->quads); i++) {
		if (shape->quads[i].cutout) continue;
		const vec3s normal = normal_of(&shape->quads[i]);
		const float sideways = glm_max(fabsf(normal.y), fabsf(normal.z) / HEIGHT_SCALE);
		int view = normal.y > GLM_FLT_EPSILON ? R3D_VIEW_LEFT : R3D_VIEW_RIGHT;
		if (fabsf(normal.x) > END_VIEW_HANDICAP * sideways) view = normal.x > 0 ? R3D_VIEW_FRONT : R3D_VIEW_REAR;
		r3d_pose_texture(poses, view, &shape->quads[i]);
	}
}
