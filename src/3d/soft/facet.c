#include "3d/soft/facet.h"

#include <cglm/struct.h>
#include <stb/stb_ds.h>

/** A quad is filled in one go if its fourth corner is this near to the plane of the others: texels, and tiles. */
static const float FLAT_TEXELS = 0.2F, FLAT_TILES = 0.002F;

/** A corner in view space. */
typedef struct Corner {
	vec3s at;
	float u, v;
} Corner;

/** The same in the picture; the values are in the order of a facet's planes. */
typedef struct Projected {
	float x, y;
	vec4s values;
} Projected;

typedef struct Batch {
	R3dFacet **facets;
	const R3dProjector *projector;
	R3dPass pass;
	float scale, convergence, near, centre_x, centre_y, width, height;
	float front; /**< The sign of a front face's area; 0 when both sides show. */
	bool may_fade;
} Batch;

static inline Projected project(const Batch *batch, Corner corner)
{
	float shrink = 1 / (1 + batch->convergence * corner.at.z);
	return (Projected){batch->centre_x + batch->scale * corner.at.x * shrink,
	                   batch->centre_y - batch->scale * corner.at.y * shrink,
	                   {{corner.at.z * shrink, shrink, corner.u * shrink, corner.v * shrink}}};
}

/** The mipmap that GL would choose, from how fast the texture moves at the first corner. */
static int level_of(vec4s at, vec4s dx, vec4s dy)
{
	float u = at.z / at.y;
	float v = at.w / at.y;
	float across = glm_pow2(dx.z - u * dx.y) + glm_pow2(dx.w - v * dx.y);
	float down = glm_pow2(dy.z - u * dy.y) + glm_pow2(dy.w - v * dy.y);
	float squared = glm_max(across, down) / (at.y * at.y);
	return (squared > 2) + (squared > 8) + (squared > 32);
}

/** @return False, having added nothing, when the fourth corner does not lie in the plane of the first three. */
static bool add_facet(const Batch *batch, const Projected *a, const Projected *b, const Projected *c,
                      const Projected *d)
{
	float area = (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
	float other = (c->x - a->x) * (d->y - a->y) - (d->x - a->x) * (c->y - a->y);
	if (area * batch->front < 0 && other * batch->front <= 0) return true;
	if (area == 0 || area * other < 0) return d == c;
	float top = ceilf(glm_max(glm_min(glm_min(a->y, b->y), glm_min(c->y, d->y)), 0) - 0.5F);
	float bottom = ceilf(glm_min(glm_max(glm_max(a->y, b->y), glm_max(c->y, d->y)), batch->height) - 0.5F);
	float left = ceilf(glm_max(glm_min(glm_min(a->x, b->x), glm_min(c->x, d->x)), 0) - 0.5F);
	float right = ceilf(glm_min(glm_max(glm_max(a->x, b->x), glm_max(c->x, d->x)), batch->width) - 0.5F);
	if (!(top < bottom && left < right)) return true;

	vec4s to_b = glms_vec4_divs(glms_vec4_sub(b->values, a->values), area);
	vec4s to_c = glms_vec4_divs(glms_vec4_sub(c->values, a->values), area);
	vec4s dx = glms_vec4_sub(glms_vec4_scale(to_b, c->y - a->y), glms_vec4_scale(to_c, b->y - a->y));
	vec4s dy = glms_vec4_sub(glms_vec4_scale(to_c, b->x - a->x), glms_vec4_scale(to_b, c->x - a->x));
	if (d != c) {
		vec4s off = glms_vec4_sub(
		    glms_vec4_add(a->values, glms_vec4_add(glms_vec4_scale(dx, d->x - a->x), glms_vec4_scale(dy, d->y - a->y))),
		    d->values);
		float texels =
		    fabsf(off.z - off.y * d->values.z / d->values.y) + fabsf(off.w - off.y * d->values.w / d->values.y);
		if (texels > FLAT_TEXELS * d->values.y || fabsf(off.x) > FLAT_TILES * glm_pow2(d->values.y)) return false;
	}

	int level = level_of(a->values, dx, dy);
	float texel = 1.0F / (float)(1 << level);
	float depth = (a->values.x + c->values.x) / (a->values.y + c->values.y);
	const R3dAir *air = &batch->projector->frame->air;
	float behind = glm_max(depth - air->haze_start, 0);
	R3dFacet facet = {{a->x, b->x, c->x, d->x},
	                  {a->y, b->y, c->y, d->y},
	                  {a->values.x, dx.x, dy.x},
	                  {a->values.y, dx.y, dy.y},
	                  {a->values.z * texel, dx.z * texel, dy.z * texel},
	                  {a->values.w * texel, dx.w * texel, dy.w * texel},
	                  (int16_t)top,
	                  (int16_t)bottom,
	                  batch->pass,
	                  level,
	                  (uint8_t)(255 * behind / (behind + air->haze_depth)),
	                  batch->may_fade && depth < batch->projector->fade.depth};
	arrput(*batch->facets, facet);
	return true;
}

/** Cut off what is nearer than the near plane, and add the rest as a fan of triangles. */
static void add_clipped(const Batch *batch, const Corner corners[4])
{
	Projected kept[8];
	int count = 0;
	for (int i = 0; i < 4; i++) {
		Corner from = corners[i];
		Corner to = corners[(i + 1) % 4];
		if (from.at.z >= batch->near) kept[count++] = project(batch, from);
		if ((from.at.z >= batch->near) == (to.at.z >= batch->near)) continue;
		float share = (batch->near - from.at.z) / (to.at.z - from.at.z);
		kept[count++] = project(batch, (Corner){glms_vec3_lerp(from.at, to.at, share), glm_lerp(from.u, to.u, share),
		                                        glm_lerp(from.v, to.v, share)});
	}
	for (int i = 2; i < count; i++) add_facet(batch, &kept[0], &kept[i - 1], &kept[i], &kept[i]);
}

void r3d_facets_add(R3dFacet **facets, const R3dProjector *projector, const R3dQuad *quads, uint32_t count,
                    R3dPoint origin, R3dPass pass, bool standing)
{
	const R3dFrame *frame = projector->frame;
	const R3dCamera *camera = &frame->camera;
	Batch batch = {facets,
	               projector,
	               pass,
	               (float)camera->scale,
	               (float)camera->convergence,
	               (float)camera->near,
	               (float)(camera->centre.x - camera->crop.x),
	               (float)(camera->centre.y - camera->crop.y),
	               (float)camera->crop.width,
	               (float)camera->crop.height,
	               pass == R3D_PASS_FINE ? 0.0F
	               : camera->mirrored    ? 1.0F
	                                     : -1.0F,
	               false};
	R3dShift shift = r3d_frame_shift(frame, origin);
	/* Tiles lie in rows from the north. Taking the near ones first lets the depth test spare the texture look-ups. */
	bool backward = standing && camera->to_view.m12 < 0;
	for (uint32_t index = 0; index < count; index++) {
		const R3dQuad *quad = &quads[backward ? count - 1 - index : index];
		Corner corners[4];
		bool clipped = false;
		batch.may_fade = false;
		for (int i = 0; i < 4; i++) {
			const R3dVertex *vertex = &quad->corners[i];
			vec3s place = r3d_frame_place(frame, vertex, &shift);
			corners[i] = (Corner){glms_mat3_mulv(camera->to_view, place), vertex->u, vertex->v};
			clipped |= corners[i].at.z < batch.near;
			batch.may_fade |= standing && projector->fades && vertex->rise > 0 &&
			                  place.z + camera->view.target.z > projector->fade.floor;
		}
		if (clipped) {
			add_clipped(&batch, corners);
			continue;
		}
		Projected at[4];
		for (int i = 0; i < 4; i++) at[i] = project(&batch, corners[i]);
		if (add_facet(&batch, &at[0], &at[1], &at[2], &at[3])) continue;
		add_facet(&batch, &at[0], &at[1], &at[2], &at[2]);
		add_facet(&batch, &at[0], &at[2], &at[3], &at[3]);
	}
}
