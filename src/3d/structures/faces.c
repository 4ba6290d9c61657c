#include "3d/structures/faces.h"

#include <cglm/struct.h>
#include <stb/stb_ds.h>

#include "3d/units.h"

vec3s r3d_along(R3dAxis axis, float along, float across, float z)
{
	return axis == R3D_AXIS_X ? (vec3s){{along, across, z}} : (vec3s){{across, along, z}};
}

R3dShapeQuad r3d_face_projected(vec3s a, vec3s b, vec3s c, vec3s d, bool cutout)
{
	const vec3s places[4] = {a, b, c, d};
	R3dShapeQuad face = {.cutout = cutout};
	for (int i = 0; i < 4; i++) {
		vec3s at = places[i];
		face.corners[i] =
		    (R3dShapeCorner){at.x, at.y, at.z, r3d_classic_u(at.x, at.y), r3d_classic_v(at.x, at.y, at.z)};
	}
	return face;
}

R3dShapeQuad r3d_face_moved(R3dShapeQuad face, vec3s by)
{
	for (int i = 0; i < 4; i++) {
		face.corners[i].x += by.x;
		face.corners[i].y += by.y;
		face.corners[i].z += by.z;
	}
	return face;
}

static vec3s diagonal(const R3dShapeQuad *face, int from)
{
	const R3dShapeCorner *a = &face->corners[from];
	const R3dShapeCorner *b = &face->corners[from + 2];
	return (vec3s){{b->x - a->x, b->y - a->y, b->z - a->z}};
}

void r3d_face_add(R3dShape *shape, R3dShapeQuad face, vec3s outward)
{
	vec3s normal = glms_vec3_cross(diagonal(&face, 0), diagonal(&face, 1));
	arrput(shape->quads, glms_vec3_dot(normal, outward) >= 0 ? face : r3d_quad_reversed(face));
}

bool r3d_upright_trim(R3dUpright *panel, const R3dImage *image)
{
	float from_u = r3d_classic_u(panel->from.x, panel->from.y);
	float from_v = r3d_classic_v(panel->from.x, panel->from.y, panel->from.z);
	float run_u = r3d_classic_u(panel->to.x, panel->to.y) - from_u;
	float run_v = r3d_classic_v(panel->to.x, panel->to.y, panel->to.z) - from_v;
	float half_column = 0.5F / fabsf(run_u);
	float half_row = 0.5F + half_column * fabsf(run_v);
	R3dUpright found = {panel->from, panel->to, INFINITY, -INFINITY, INFINITY, -INFINITY};
	for (int x = 0; x < image->width; x++) {
		float share = ((float)(image->left + x) + 0.5F - from_u) / run_u;
		if (share < panel->start || share > panel->end) continue;
		for (int y = 0; y < image->height; y++) {
			float height = from_v + share * run_v - ((float)(image->top + y) + 0.5F);
			if (!r3d_image_is_opaque(image, x, y) || height < panel->low || height > panel->high) continue;
			found.start = fminf(found.start, fmaxf(share - half_column, panel->start));
			found.end = fmaxf(found.end, fminf(share + half_column, panel->end));
			found.low = fminf(found.low, fmaxf(height - half_row, panel->low));
			found.high = fmaxf(found.high, fminf(height + half_row, panel->high));
		}
	}
	*panel = found;
	return found.start < found.end;
}

static vec3s panel_at(const R3dUpright *panel, float share, float height)
{
	vec3s at = glms_vec3_add(panel->from, glms_vec3_scale(glms_vec3_sub(panel->to, panel->from), share));
	at.z += height;
	return at;
}

R3dShapeQuad r3d_upright_face(const R3dUpright *panel)
{
	return r3d_face_projected(panel_at(panel, panel->start, panel->low), panel_at(panel, panel->end, panel->low),
	                          panel_at(panel, panel->end, panel->high), panel_at(panel, panel->start, panel->high),
	                          true);
}

float r3d_image_top(const R3dImage *image, float u_from, float u_to)
{
	int first = GLM_MAX((int)floorf(fminf(u_from, u_to)) - image->left, 0);
	int end = GLM_MIN((int)ceilf(fmaxf(u_from, u_to)) - image->left, image->width);
	for (int y = 0; y < image->height; y++) {
		for (int x = first; x < end; x++) {
			if (r3d_image_is_opaque(image, x, y)) return (float)(image->top + y);
		}
	}
	return INFINITY;
}
