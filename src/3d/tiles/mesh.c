#include "3d/tiles/mesh.h"

#include <stdlib.h>

#include <cglm/struct.h>
#include <stb/stb_ds.h>

#include "3d/units.h"

/** Zoomed out, a pixel's middle often lies between two texels. This gives it the first, as the 2D game does. */
static const float TIE_TEXELS = 1.0F / 32;

R3dPlace r3d_place_at(vec3s origin, float foot)
{
	return (R3dPlace){origin,
	                  {{{R3D_GROUND_UNIT_TILES, 0, 0}, {0, R3D_GROUND_UNIT_TILES, 0}, {0, 0, R3D_HEIGHT_UNIT_TILES}}},
	                  foot,
	                  0};
}

R3dPlace r3d_place_moved(R3dPlace place, vec3s by)
{
	place.origin = glms_vec3_add(place.origin, glms_mat3_mulv(place.axes, by));
	return place;
}

R3dPlace r3d_place_nearer(R3dPlace place, float units)
{
	return r3d_place_moved(place, (vec3s){{units, units, 2 * units}});
}

void r3d_mesh_clear(R3dMesh *mesh)
{
	for (int pass = 0; pass < R3D_PASS_COUNT; pass++) {
		if (mesh->passes[pass] != NULL) stbds_header(mesh->passes[pass])->length = 0;
	}
}

void r3d_mesh_free(R3dMesh *mesh)
{
	for (int pass = 0; pass < R3D_PASS_COUNT; pass++) arrfree(mesh->passes[pass]);
}

static int16_t steps(float pixels)
{
	return (int16_t)glm_clamp(pixels * R3D_VERTEX_STEPS, INT16_MIN, INT16_MAX);
}

static inline R3dVertex vertex_of(const R3dCell *cell, const R3dPlace *place, R3dShapeCorner corner)
{
	corner.x -= place->slide / 4;
	corner.y += place->slide / 4;
	corner.u += place->slide;
	vec3s position = glms_vec3_add(place->origin, glms_mat3_mulv(place->axes, (vec3s){{corner.x, corner.y, corner.z}}));
	float rise = position.z > place->foot ? (position.z - place->foot) / R3D_HEIGHT_UNIT_TILES : 0;
	return (R3dVertex){.position = position,
	                   .u = cell->origin_x + corner.u * cell->scale - TIE_TEXELS,
	                   .v = cell->origin_y + (corner.v - cell->slope * corner.u) * cell->scale - TIE_TEXELS,
	                   .rise = steps(rise)};
}

static R3dQuad *add_quad(R3dMesh *mesh, const R3dCell *cell, R3dPass pass)
{
	if (cell->bounds.width == 0) return NULL;
	if (cell->translucent) pass = R3D_PASS_BLEND;
	return arraddnptr(mesh->passes[pass], 1);
}

void r3d_mesh_add_face(R3dMesh *mesh, const R3dShapeQuad *face, const R3dCell *cell, const R3dPlace *place,
                       R3dPass pass)
{
	R3dQuad *quad = add_quad(mesh, cell, pass);
	if (quad == NULL) return;
	for (int i = 0; i < 4; i++) quad->corners[i] = vertex_of(cell, place, face->corners[i]);
}

void r3d_mesh_add_shape(R3dMesh *mesh, const R3dShape *shape, const R3dCell *cells, const R3dPlace *place,
                        R3dPass cutouts)
{
	for (ptrdiff_t i = 0; i < arrlen(shape->quads); i++) {
		const R3dShapeQuad *face = &shape->quads[i];
		r3d_mesh_add_face(mesh, face, &cells[face->view], place, face->cutout ? cutouts : R3D_PASS_SOLID);
	}
}

void r3d_mesh_add_billboard(R3dMesh *mesh, const R3dCell *cell, const R3dPlace *place, vec3s foot, R3dPass pass)
{
	R3dQuad *quad = add_quad(mesh, cell, pass);
	if (quad == NULL) return;
	const R3dRect *bounds = &cell->bounds;
	float foot_u = r3d_classic_u(foot.x, foot.y);
	float foot_v = r3d_classic_v(foot.x, foot.y, foot.z);
	/* Rows below the foot are ground in front of it, so the billboard stands that far forward: two pixels a row. */
	float forward = fmaxf((float)(bounds->y + bounds->height) - foot_v, 0);
	/* It leans about its centre of mass, which keeps a tree's crown over its trunk when seen from above. */
	float pivot = foot_v + forward - cell->centre_v;
	float size = place->axes.col[2].z / R3D_HEIGHT_UNIT_TILES;
	for (int i = 0; i < 4; i++) {
		float u = (float)(bounds->x + (i == 1 || i == 2 ? bounds->width : 0));
		float v = (float)(bounds->y + (i < 2 ? bounds->height : 0));
		R3dVertex *vertex = &quad->corners[i];
		*vertex = vertex_of(cell, place, (R3dShapeCorner){foot.x, foot.y, foot.z + pivot, u, v});
		vertex->right = steps(size * (u - foot_u));
		vertex->up = steps(size * (cell->centre_v - v));
		vertex->toward = steps(size * 2 * forward);
	}
}

void r3d_mesh_add_line(R3dMesh *mesh, const R3dCell *swatch, const R3dPlace *place, vec3s from, vec3s to,
                       float thickness)
{
	/* One strip is widened to the right and one upward, so that one of them shows whichever way the line runs. */
	bool upright = from.x == to.x && from.y == to.y;
	for (int strip = 0; strip < (upright ? 1 : 2); strip++) {
		R3dQuad *quad = add_quad(mesh, swatch, R3D_PASS_FINE);
		for (int i = 0; quad != NULL && i < 4; i++) {
			vec3s end = i < 2 ? from : to;
			R3dVertex *vertex = &quad->corners[i];
			*vertex = vertex_of(swatch, place, (R3dShapeCorner){end.x, end.y, end.z, 0, 0});
			*(strip == 0 ? &vertex->right : &vertex->up) = steps(i == 1 || i == 2 ? thickness / 2 : -thickness / 2);
		}
	}
}

void r3d_box_add_quads(R3dBox *box, const R3dQuad *quads, ptrdiff_t count)
{
	/* The longest that a billboard axis gets, in tiles a step. */
	const float reach_per_step = (float)(1.2 / R3D_ART_PIXELS_PER_TILE / R3D_VERTEX_STEPS);
	vec3s min = glms_vec3_broadcast(INFINITY);
	vec3s max = glms_vec3_broadcast(-INFINITY);
	for (const R3dQuad *quad = quads; quad < quads + count; quad++) {
		for (const R3dVertex *vertex = quad->corners; vertex < quad->corners + 4; vertex++) {
			float reach = (float)(abs(vertex->right) + abs(vertex->up) + abs(vertex->toward)) * reach_per_step;
			min = glms_vec3_minv(min, glms_vec3_subs(vertex->position, reach));
			max = glms_vec3_maxv(max, glms_vec3_adds(vertex->position, reach));
		}
	}
	r3d_box_join(box, &(R3dBox){{min.x, min.y, min.z}, {max.x, max.y, max.z}});
}
