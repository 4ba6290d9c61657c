/**
 * @file
 * Turning quads into facets, one quad to a lane.
 *
 * The few that cross the near plane, or are not flat, are cut into triangles, which wait until there is a vector of
 * them too. Their places among the facets are kept for them, since blending and ties in depth depend on the order.
 */
#include <cglm/struct.h>
#include <stb/stb_ds.h>

/** A quad is filled in one go if its fourth corner is this near to the plane of the others: texels, and tiles. */
static const float FLAT_TEXELS = 0.2F, FLAT_TILES = 0.002F;
/** A facet is taken to lie along rows if from side to side its v changes by under this, and its w by this share. */
static const float LEVEL_TEXELS = 0.02F, LEVEL_SHARE = 1e-4F;
/** Texels to a pixel, with room for rounding under the two that gather_run can reach. */
static const float RUN_TEXELS = 1.8F;

/** A corner's values: in view space, and in the atlas. */
enum { RIGHT, UP, DEPTH, U, V, VALUES };

typedef struct Polygons {
	float corners[VALUES][4 * LANES]; /**< All first corners, then all second ones. */
	int32_t raised[LANES];            /**< Negative if it stands high enough to fade. */
	uint32_t slots[LANES];            /**< Of a waiting triangle, among the facets. */
	int count;
} Polygons;

typedef struct Plane {
	Floats at, dx, dy;
} Plane;

typedef struct Facets {
	Floats x[4], y[4];
	Plane depth, shrink, u, v;
	Ints top, bottom, level;
	unsigned seen, bent, clipped, fading, along_rows; /**< A bit for each lane. */
} Facets;

/** Vertices with an array for each field, so that the compiler can vectorise a loop over them. */
typedef struct Vertices {
	float x[4 * LANES], y[4 * LANES], z[4 * LANES];
	int16_t right[4 * LANES], up[4 * LANES], toward[4 * LANES], rise[4 * LANES];
} Vertices;

LOOP void place_quads(const R3dSetting *setting, const R3dLot *lot, const R3dQuad *const *quads,
                      Polygons *restrict polygons)
{
	Vertices in;
	for (int lane = 0; lane < LANES; lane++) {
		const R3dVertex *vertex = quads[GLM_MIN(lane, polygons->count - 1)]->corners;
		for (int i = lane; i < lane + 4 * LANES; i += LANES, vertex++) {
			in.x[i] = vertex->position.x;
			in.y[i] = vertex->position.y;
			in.z[i] = vertex->position.z;
			in.right[i] = vertex->right;
			in.up[i] = vertex->up;
			in.toward[i] = vertex->toward;
			in.rise[i] = vertex->rise;
			polygons->corners[U][i] = vertex->u;
			polygons->corners[V][i] = vertex->v;
		}
	}
	const R3dFrame *frame = setting->frame;
	const mat3s to_view = frame->camera.to_view;
	R3dShift shift = r3d_frame_shift(frame, lot->standing ? (R3dPoint){0, 0, 0} : frame->origin);
	float floor = (float)(setting->fade.floor - frame->camera.view.target.z);
	int32_t raised[4 * LANES];
	for (int i = 0; i < 4 * LANES; i++) {
		R3dVertex vertex = {{{in.x[i], in.y[i], in.z[i]}}, 0, 0, in.right[i], in.up[i], in.toward[i], in.rise[i]};
		vec3s place = r3d_frame_place(frame, &vertex, &shift);
		vec3s seen = glms_mat3_mulv(to_view, place);
		for (int value = RIGHT; value <= DEPTH; value++) polygons->corners[value][i] = seen.raw[value];
		raised[i] = -((vertex.rise > 0) & (place.z > floor));
	}
	const Ints *corners = (const Ints *)raised;
	*(Ints *)polygons->raised = corners[0] | corners[1] | corners[2] | corners[3];
}

LOOP Floats lowest(const Floats *four)
{
	return least(least(four[0], four[1]), least(four[2], four[3]));
}

LOOP Floats highest(const Floats *four)
{
	return greatest(greatest(four[0], four[1]), greatest(four[2], four[3]));
}

/** Twice the area between the first corner and two others. */
LOOP Floats area_of(const Facets *facets, int b, int c)
{
	const Floats *x = facets->x;
	const Floats *y = facets->y;
	return (x[b] - x[0]) * (y[c] - y[0]) - (x[c] - x[0]) * (y[b] - y[0]);
}

/** Through the values at the first three corners. @param[out] off How far it passes from the fourth's. */
LOOP Plane plane_of(const Facets *facets, Floats over_area, const Floats values[4], Floats *off)
{
	const Floats *x = facets->x;
	const Floats *y = facets->y;
	Floats to_b = (values[1] - values[0]) * over_area;
	Floats to_c = (values[2] - values[0]) * over_area;
	Plane plane = {values[0], to_b * (y[2] - y[0]) - to_c * (y[1] - y[0]), to_c * (x[1] - x[0]) - to_b * (x[2] - x[0])};
	*off = plane.at + plane.dx * (x[3] - x[0]) + plane.dy * (y[3] - y[0]) - values[3];
	return plane;
}

/** The mipmap that GL would choose, from how fast the texture moves at the first corner. */
LOOP void choose_level(Facets *facets)
{
	Plane *u = &facets->u;
	Plane *v = &facets->v;
	Floats squared = greatest(u->dx * u->dx + v->dx * v->dx, u->dy * u->dy + v->dy * v->dy);
	Floats limit = 2 * facets->shrink.at * facets->shrink.at;
	Floats texel = FLOATS(1);
	facets->level = INTS(0);
	for (int level = 1; level < R3D_ATLAS_LEVELS; level++, limit *= 4) {
		facets->level = either(below(limit, squared), INTS(level), facets->level);
		texel = choose(below(limit, squared), texel / 2, texel);
	}
	*u = (Plane){u->at * texel, u->dx * texel, u->dy * texel};
	*v = (Plane){v->at * texel, v->dx * texel, v->dy * texel};
}

/** Billboards, and level ground from the classic direction, lie along rows but for rounding. Make it exact. */
LOOP void find_rows(Facets *facets, Floats least_shrink)
{
	Floats width = highest(facets->x) - lowest(facets->x);
	Mask along = below(magnitude(facets->v.dx) * width, LEVEL_TEXELS * least_shrink) &
	             below(magnitude(facets->shrink.dx) * width, LEVEL_SHARE * least_shrink) &
	             not_above(FLOATS(0), facets->u.dx) & below(facets->u.dx, RUN_TEXELS * least_shrink);
	facets->v.dx = choose(along, FLOATS(0), facets->v.dx);
	facets->shrink.dx = choose(along, FLOATS(0), facets->shrink.dx);
	facets->along_rows = bits_of(along);
}

LOOP void measure(const R3dSetting *setting, const R3dLot *lot, const Polygons *polygons, Facets *facets)
{
	const R3dCamera *camera = &setting->frame->camera;
	const Floats(*corners)[4] = (const Floats(*)[4])polygons->corners;
	Floats shrinks[4];
	Floats depths[4];
	Floats us[4];
	Floats vs[4];
	for (int i = 0; i < 4; i++) {
		shrinks[i] = 1 / (1 + (float)camera->convergence * corners[DEPTH][i]);
		facets->x[i] =
		    (float)(camera->centre.x - camera->crop.x) + (float)camera->scale * corners[RIGHT][i] * shrinks[i];
		facets->y[i] = (float)(camera->centre.y - camera->crop.y) - (float)camera->scale * corners[UP][i] * shrinks[i];
		depths[i] = corners[DEPTH][i] * shrinks[i];
		us[i] = (corners[U][i] - corners[U][0]) * shrinks[i];
		vs[i] = (corners[V][i] - corners[V][0]) * shrinks[i];
	}
	Floats area = area_of(facets, 1, 2);
	Floats other = area_of(facets, 2, 3);
	Floats off[4];
	facets->depth = plane_of(facets, 1 / area, depths, &off[0]);
	facets->shrink = plane_of(facets, 1 / area, shrinks, &off[1]);
	facets->u = plane_of(facets, 1 / area, us, &off[2]);
	facets->v = plane_of(facets, 1 / area, vs, &off[3]);
	facets->u.at = corners[U][0];
	facets->v.at = corners[V][0];
	choose_level(facets);
	find_rows(facets, lowest(shrinks));

	facets->top = first_pixel(lowest(facets->y), camera->crop.height);
	facets->bottom = first_pixel(highest(facets->y), camera->crop.height);
	Ints columns = first_pixel(lowest(facets->x), setting->width) - first_pixel(highest(facets->x), setting->width);
	Floats front = FLOATS(camera->mirrored ? 1 : -1);
	Floats facing = greatest(area * front, other * front);
	if (lot->pass == R3D_PASS_FINE) facing = magnitude(area) + magnitude(other);
	facets->seen = bits_of(negative(columns & (facets->top - facets->bottom)) & below(FLOATS(0), facing));

	Floats texels = magnitude(off[2] - off[1] * (corners[U][3] - corners[U][0])) +
	                magnitude(off[3] - off[1] * (corners[V][3] - corners[V][0]));
	facets->bent = ~bits_of(not_above(FLOATS(0), area * other) & not_above(texels, FLAT_TEXELS * shrinks[3]) &
	                        not_above(magnitude(off[0]), FLAT_TILES * shrinks[3] * shrinks[3]));
	Floats near = FLOATS(camera->near);
	facets->clipped = bits_of(below(lowest(corners[DEPTH]), near));
	Floats depth = (depths[0] + depths[2]) / (shrinks[0] + shrinks[2]);
	facets->fading = bits_of(negative(*(const Ints *)polygons->raised) & below(depth, FLOATS(setting->fade.depth)));
	if (!setting->fades || (!lot->standing && lot->pass != R3D_PASS_BLEND)) facets->fading = 0;
}

LOOP void take_facet(const Facets *from, int lane, R3dFacet *facet)
{
	for (int i = 0; i < 4; i++) {
		facet->x[i] = from->x[i][lane];
		facet->y[i] = from->y[i][lane];
	}
	facet->depth = (R3dPlane){from->depth.at[lane], from->depth.dx[lane], from->depth.dy[lane]};
	facet->shrink = (R3dPlane){from->shrink.at[lane], from->shrink.dx[lane], from->shrink.dy[lane]};
	facet->u = (R3dPlane){from->u.at[lane], from->u.dx[lane], from->u.dy[lane]};
	facet->v = (R3dPlane){from->v.at[lane], from->v.dx[lane], from->v.dy[lane]};
	facet->top = (int16_t)from->top[lane];
	facet->bottom = (int16_t)from->bottom[lane];
	facet->level = from->level[lane];
	facet->fades = from->fading >> lane & 1;
	facet->along_rows = from->along_rows >> lane & 1;
}

TARGET static void flush_triangles(const R3dSetting *setting, R3dLot *lot, Polygons *triangles)
{
	Facets facets;
	measure(setting, lot, triangles, &facets);
	for (int lane = 0; lane < triangles->count; lane++) {
		if (facets.seen >> lane & 1) take_facet(&facets, lane, &lot->facets[triangles->slots[lane]]);
	}
	triangles->count = 0;
}

/** Cut off what is nearer than the near plane, and add the rest to the triangles as a fan. */
TARGET static void cut_up(const R3dSetting *setting, R3dLot *lot, const Polygons *quads, int lane, Polygons *triangles)
{
	float near = (float)setting->frame->camera.near;
	float kept[8][VALUES];
	int count = 0;
	for (int from = lane; from < 4 * LANES; from += LANES) {
		int to = (from + LANES) % (4 * LANES);
		float before = quads->corners[DEPTH][from] - near;
		float after = quads->corners[DEPTH][to] - near;
		for (int i = 0; i < VALUES; i++) kept[count][i] = quads->corners[i][from];
		count += before >= 0;
		if ((before >= 0) == (after >= 0)) continue;
		for (int i = 0; i < VALUES; i++)
			kept[count][i] = glm_lerp(quads->corners[i][from], quads->corners[i][to], before / (before - after));
		count++;
	}
	for (int last = 2; last < count; last++) {
		const int fan[4] = {0, last - 1, last, last};
		for (int i = 0; i < 4 * VALUES; i++)
			triangles->corners[i / 4][i % 4 * LANES + triangles->count] = kept[fan[i % 4]][i / 4];
		triangles->raised[triangles->count] = quads->raised[lane];
		triangles->slots[triangles->count++] = arrlen(lot->facets);
		arrput(lot->facets, (R3dFacet){0});
		if (triangles->count == LANES) flush_triangles(setting, lot, triangles);
	}
}

TARGET static void project(const R3dSetting *setting, R3dLot *lot)
{
	Polygons quads;
	Polygons triangles = {0};
	arrsetlen(lot->facets, 0);
	for (ptrdiff_t first = 0; first < arrlen(lot->quads); first += LANES) {
		quads.count = (int)GLM_MIN(arrlen(lot->quads) - first, LANES);
		place_quads(setting, lot, lot->quads + first, &quads);
		Facets facets;
		measure(setting, lot, &quads, &facets);
		for (unsigned left = (facets.seen | facets.clipped) & ((1U << quads.count) - 1); left != 0; left &= left - 1) {
			int lane = __builtin_ctz(left);
			if ((facets.bent | facets.clipped) >> lane & 1) {
				cut_up(setting, lot, &quads, lane, &triangles);
			} else {
				take_facet(&facets, lane, arraddnptr(lot->facets, 1));
			}
		}
	}
	flush_triangles(setting, lot, &triangles);
}
