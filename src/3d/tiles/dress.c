#include "3d/tiles/dress.h"

#include <float.h>
#include <math.h>

#include <cglm/struct/vec2.h>
#include <stb/stb_ds.h>

static const R3dColour DARK = {24, 22, 22, 255};
/** Rows to a column by which an edge may miss a grain. */
static const float SLOPE_TOLERANCE = 0.03F;
/** Shares of a face's outline that run along a grain: a gable has half, a quarter of a long roof less, and a square
 * half along each. */
static const float MIN_SHARE = 0.4F, MIN_LEAD = 0.1F;
/** A flat roof is worth three more quads if it is this broad, and has at least this share along each grain. */
static const float MIN_ROOF_UNITS = 6, MIN_ROOF_SHARE = 0.3F;

/** The share of a face's outline, by its width in the picture, that runs along a grain. */
static float share_along(const R3dShapeQuad *face, R3dGrain grain)
{
	float along = 0;
	float all = FLT_EPSILON;
	for (int i = 0; i < 4; i++) {
		float columns = face->corners[(i + 1) % 4].u - face->corners[i].u;
		float rows = face->corners[(i + 1) % 4].v - face->corners[i].v;
		all += fabsf(columns);
		if (fabsf(rows - r3d_grain_slope(grain) * columns) < SLOPE_TOLERANCE * fabsf(columns)) along += fabsf(columns);
	}
	return along / all;
}

static R3dGrain grain_of(const R3dShapeQuad *face)
{
	float x = share_along(face, R3D_GRAIN_X);
	float y = share_along(face, R3D_GRAIN_Y);
	if (fmaxf(x, y) < MIN_SHARE || fabsf(x - y) < MIN_LEAD) return R3D_GRAIN_NONE;
	return x > y ? R3D_GRAIN_X : R3D_GRAIN_Y;
}

/** A flat roof has parapets along both axes. */
static bool is_flat_roof(const R3dShapeQuad *face)
{
	return !face->cutout && face->corners[0].z == face->corners[2].z && face->corners[1].z == face->corners[3].z &&
	       fminf(share_along(face, R3D_GRAIN_X), share_along(face, R3D_GRAIN_Y)) > MIN_ROOF_SHARE &&
	       fabsf(face->corners[0].x - face->corners[2].x) >= MIN_ROOF_UNITS;
}

/** A copy of a shape in which each flat roof is four triangles, with the grain of one edge each. */
static R3dShape with_roofs_quartered(const R3dShape *shape)
{
	R3dShape copy = {0};
	for (const R3dShapeQuad *face = shape->quads; face < shape->quads + arrlen(shape->quads); face++) {
		if (!is_flat_roof(face)) {
			arrput(copy.quads, *face);
			continue;
		}
		const R3dShapeCorner *c = face->corners;
		R3dShapeCorner middle = {(c[0].x + c[2].x) / 2, (c[0].y + c[2].y) / 2, c[0].z, (c[0].u + c[2].u) / 2,
		                         (c[0].v + c[2].v) / 2};
		for (int i = 0; i < 4; i++)
			arrput(copy.quads, ((R3dShapeQuad){{c[i], c[(i + 1) % 4], middle, middle}, face->view, false}));
	}
	return copy;
}

/** The pixels that a face looks up, in the picture that is straightened for a grain. */
static R3dRect reach_of(const R3dShapeQuad *face, R3dGrain grain)
{
	vec2s low = {{INFINITY, INFINITY}};
	vec2s high = {{-INFINITY, -INFINITY}};
	for (const R3dShapeCorner *corner = face->corners; corner < face->corners + 4; corner++) {
		vec2s at = {{corner->u, corner->v - r3d_grain_slope(grain) * corner->u}};
		low = glms_vec2_minv(low, at);
		high = glms_vec2_maxv(high, at);
	}
	R3dRect reach = {(int)floorf(low.x), (int)floorf(low.y), 0, 0};
	reach.width = (int)(high.x - (float)reach.x) + 1;
	reach.height = (int)(high.y - (float)reach.y) + 1;
	return reach;
}

/** The same for a view's faces of that grain; with none, for all of its faces. */
static R3dRect reach_of_view(const R3dShape *shape, int view, R3dGrain grain)
{
	R3dRect reach = {0};
	for (const R3dShapeQuad *face = shape->quads; face < shape->quads + arrlen(shape->quads); face++) {
		if (face->view == view && (grain == R3D_GRAIN_NONE || grain_of(face) == grain))
			reach = r3d_rect_join(reach, reach_of(face, grain));
	}
	return reach;
}

/** Finer art has finer steps, and from afar or from the classic direction the steps are as the artist meant them. */
static bool needs_straightening(R3dBuilder *builder, const R3dCell *plain)
{
	if (plain->scale != 1 || plain->finer_exists || r3d_builder_is_classic(builder)) return false;
	bool close = builder->zoom == R3D_ZOOMS - 1;
	builder->notes.finer_exists |= !close;
	return close;
}

/** @return The plain cell if there is to be no other. */
static R3dCell straightened(R3dBuilder *builder, R3dCellRequest request, R3dGrain grain, R3dRect reach, R3dCell plain)
{
	if (reach.width == 0) return plain;
	request.grain = grain;
	request.reach = reach;
	R3dCell cell = r3d_builder_cell(builder, request);
	return cell.bounds.width > 0 ? cell : plain;
}

R3dCell r3d_dress_face_cell(R3dBuilder *builder, const R3dShapeQuad *face, R3dCellRequest request)
{
	R3dCell cell = r3d_builder_cell(builder, request);
	if (!needs_straightening(builder, &cell)) return cell;
	request.doubtful = true;
	for (R3dGrain grain = R3D_GRAIN_X; grain <= R3D_GRAIN_Y && cell.slope == 0; grain += 2) {
		if (share_along(face, grain) >= MIN_SHARE)
			cell = straightened(builder, request, grain, reach_of(face, grain), cell);
	}
	return cell;
}

/** @param cells For each grain, from R3D_GRAIN_X. */
static void add_faces(R3dBuilder *builder, const R3dShape *shape, int view, const R3dCell *cells[3],
                      const R3dPlace *place, R3dPass cutouts)
{
	for (const R3dShapeQuad *face = shape->quads; face < shape->quads + arrlen(shape->quads); face++) {
		if (face->view != view) continue;
		const R3dCell *cell = cells[0] == cells[2] ? cells[0] : cells[grain_of(face) - R3D_GRAIN_X];
		r3d_mesh_add_face(builder->mesh, face, cell, place, face->cutout ? cutouts : R3D_PASS_SOLID);
	}
}

static void add_view(R3dBuilder *builder, const R3dShape *shape, int view, R3dStack stack, const R3dPlace *place,
                     R3dPass cutouts)
{
	if (stack.count == 0) return;
	R3dCellRequest request = {.stack = stack, .reach = reach_of_view(shape, view, R3D_GRAIN_NONE)};
	if (request.reach.width == 0) return;
	R3dCell plain = r3d_builder_cell(builder, request);
	if (!needs_straightening(builder, &plain)) {
		add_faces(builder, shape, view, (const R3dCell *[]){&plain, &plain, &plain}, place, cutouts);
		return;
	}
	R3dShape near = with_roofs_quartered(shape);
	R3dCell x = straightened(builder, request, R3D_GRAIN_X, reach_of_view(&near, view, R3D_GRAIN_X), plain);
	R3dCell y = straightened(builder, request, R3D_GRAIN_Y, reach_of_view(&near, view, R3D_GRAIN_Y), plain);
	add_faces(builder, &near, view, (const R3dCell *[]){&x, &plain, &y}, place, cutouts);
	arrfree(near.quads);
}

/** Copy a pile's painted sprites, or its see-through ones. */
static R3dStack select_layers(const R3dPile *pile, bool painted, R3dLayer layers[R3D_MAX_LAYERS])
{
	R3dStack stack = {layers, 0};
	for (int i = 0; i < pile->count; i++) {
		if ((pile->layers[i].ink == R3D_INK_PAINT) == painted) layers[stack.count++] = pile->layers[i];
	}
	return stack;
}

void r3d_dress_shape(R3dBuilder *builder, const R3dShape *shape, const R3dPile *piles, int count, const R3dPlace *place,
                     R3dPass cutouts)
{
	R3dLayer layers[R3D_MAX_LAYERS];
	for (int view = 0; view < count; view++) {
		for (int painted = 0; painted < 2; painted++)
			add_view(builder, shape, view, select_layers(&piles[view], painted, layers), place, cutouts);
	}
	for (const R3dShapeQuad *face = shape->quads; face < shape->quads + arrlen(shape->quads); face++) {
		if (face->view != R3D_DARK_VIEW) continue;
		R3dCell dark = r3d_builder_swatch(builder, DARK);
		r3d_mesh_add_face(builder->mesh, face, &dark, place, R3D_PASS_SOLID);
	}
}

void r3d_dress_structure(R3dBuilder *builder, const R3dPile *pile, R3dRecipe recipe, R3dPass cutouts)
{
	if (pile->count == 0) return;
	R3dPlace place = r3d_builder_place(builder, pile);
	const R3dSolid *solid = r3d_builder_solid(builder, (R3dStack[]){r3d_pile_stack(pile)}, recipe, 0);
	r3d_dress_shape(builder, &solid->shape, pile, 1, &place, cutouts);
}

void r3d_dress_billboard(R3dBuilder *builder, const R3dPile *pile, vec3s foot, R3dPass pass)
{
	R3dPlace place = r3d_builder_place(builder, pile);
	foot = (vec3s){{foot.x - (float)pile->x, foot.y - (float)pile->y, foot.z - (float)pile->z}};
	R3dLayer layers[R3D_MAX_LAYERS];
	for (int painted = 0; painted < 2; painted++) {
		R3dCell cell = r3d_builder_cell(builder, (R3dCellRequest){.stack = select_layers(pile, painted, layers)});
		r3d_mesh_add_billboard(builder->mesh, &cell, &place, foot, pass);
	}
}

void r3d_dress_post(R3dBuilder *builder, const R3dDraw *draw, vec3s foot, R3dPass pass)
{
	R3dPile pile;
	r3d_pile_of(&pile, draw);
	r3d_dress_billboard(builder, &pile, foot, pass);
}
