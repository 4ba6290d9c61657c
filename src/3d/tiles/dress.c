#include "3d/tiles/dress.h"

#include <float.h>
#include <math.h>

#include <stb/stb_ds.h>

/** Rows to a column by which an edge may miss a grain. */
static const float SLOPE_TOLERANCE = 0.03F;
/** Shares of a face's outline that run along a grain: a gable has half, and a square half along each. */
static const float MIN_SHARE = 0.49F, MIN_LEAD = 0.1F;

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

static R3dRect straightened_reach(const R3dShapeQuad *face, R3dGrain grain)
{
	R3dRect reach = {0};
	for (const R3dShapeCorner *corner = face->corners; corner < face->corners + 4; corner++) {
		float v = corner->v - r3d_grain_slope(grain) * corner->u;
		reach = r3d_rect_join(reach, (R3dRect){(int)floorf(corner->u), (int)floorf(v), 1, 1});
	}
	return reach;
}

/** Finer art has finer steps, and from afar or from the classic direction the steps are as the artist meant them. */
static bool needs_straightening(R3dBuilder *builder, const R3dCell *plain)
{
	if (plain->scale != 1 || plain->finer_exists || r3d_builder_is_classic(builder)) return false;
	builder->notes.finer_exists |= builder->zoom == 0;
	return builder->zoom > 0;
}

/** @return The plain cell if the art has no such grain. */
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
	for (R3dGrain grain = R3D_GRAIN_X; grain <= R3D_GRAIN_Y && cell.slope == 0; grain += 2) {
		if (share_along(face, grain) >= MIN_SHARE)
			cell = straightened(builder, request, grain, straightened_reach(face, grain), cell);
	}
	return cell;
}

static void add_faces(R3dBuilder *builder, const R3dShape *shape, R3dCellRequest request, const R3dPlace *place,
                      R3dPass cutouts)
{
	R3dCell plain = r3d_builder_cell(builder, request);
	if (plain.bounds.width == 0) return;
	if (!needs_straightening(builder, &plain)) {
		r3d_mesh_add_shape(builder->mesh, shape, &plain, place, cutouts);
		return;
	}
	const R3dShapeQuad *end = shape->quads + arrlen(shape->quads);
	for (R3dGrain grain = R3D_GRAIN_X; grain <= R3D_GRAIN_Y; grain++) {
		R3dRect reach = {0};
		for (const R3dShapeQuad *face = shape->quads; grain != R3D_GRAIN_NONE && face < end; face++) {
			if (grain_of(face) == grain) reach = r3d_rect_join(reach, straightened_reach(face, grain));
		}
		R3dCell cell = straightened(builder, request, grain, reach, plain);
		for (const R3dShapeQuad *face = shape->quads; face < end; face++) {
			if (grain_of(face) == grain)
				r3d_mesh_add_face(builder->mesh, face, &cell, place, face->cutout ? cutouts : R3D_PASS_SOLID);
		}
	}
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

void r3d_dress_shape(R3dBuilder *builder, const R3dSolid *solid, const R3dPile *pile, const R3dPlace *place,
                     R3dPass cutouts, bool doorways)
{
	R3dLayer layers[R3D_MAX_LAYERS];
	for (int painted = 0; painted < 2; painted++) {
		R3dCellRequest request = {
		    .stack = select_layers(pile, painted, layers), .reach = solid->reach[0], .doorways = doorways};
		add_faces(builder, &solid->shape, request, place, cutouts);
	}
}

void r3d_dress_structure(R3dBuilder *builder, const R3dPile *pile, R3dRecipe recipe, R3dPass cutouts)
{
	if (pile->count == 0) return;
	R3dPlace place = r3d_builder_place(builder, pile);
	r3d_dress_shape(builder, r3d_builder_solid(builder, (R3dStack[]){r3d_pile_stack(pile)}, recipe, 0), pile, &place,
	                cutouts, false);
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
