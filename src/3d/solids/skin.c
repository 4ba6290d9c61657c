#include "3d/solids/skin.h"

#include <stb/stb_ds.h>

#include "3d/solids/outline.h"
#include "3d/solids/panel.h"

/* A slope that shows less than this share of what its opposite shows is too foreshortened to be worth its pixels. */
static const float MIN_EXPOSURE_SHARE = 0.3F;
/* A part with fewer opaque pixels than this is a lattice, to be seen through. */
static const float MIN_SOLID_SHARE = 0.9F;
/* Game units between surfaces that would otherwise fight over the depth buffer. */
static const float CLEARANCE = 0.06F;
/* How far a wall steps back from another in its plane: no multiple of that, or its patches would be in the plane again.
 */
static const float STEP_BACK = 0.15F;
/* Square game units of another part's picture that are worth repainting a face for, and worth a further quad. */
static const float MIN_GHOST_AREA = 9;
static const float MIN_PATCH_AREA = 16;
/* Square game units: a patch loses corners up to this size, as every two of them cost a quad. */
static const float PATCH_CORNER_AREA = 4;
/* A ghost on less than this share of a hidden face is better than a swatch that fills less than this, stretched. */
static const float MILD_GHOST_SHARE = 0.45F;
static const float POOR_REACH = 0.4F;
/* A face that is this much covered shows no more than a thread in the classic view. */
static const float COVERED_SHARE = 0.95F;
/* Game units: a smaller swatch would be stretched into a blur, and a narrower one is the top of a wall. */
static const float MIN_SWATCH_AREA = 4, MIN_SWATCH_SIDE = 1.2F, MIN_SCRAP_AREA = 1;
/* A swatch of the same face or part has the right colour and light, so it may be this much smaller than another. */
static const float OWN_FACE_MERIT = 8;
static const float OWN_PART_MERIT = 4;
/* A flat top that is hidden altogether, as a platform is by a wall, has at least the colour of its own sides. */
static const float LAST_RESORT_MERIT = 1e-3F;
/* Share of a shed's wall that must be transparent to be its doorway. */
static const float MIN_DOORWAY_SHARE = 0.15F;

enum { UNSURE_PIXELS = 2 };

/* What the classic view holds for one face. Areas are in square game units. */
typedef struct Survey {
	R3dPanel panel;
	R3dExtent exposed;           /* Around what is not buried in other parts. */
	R3dExtent clean;             /* The largest rectangle that shows this very face. */
	float ghosts[R3D_MAX_PARTS]; /* Exposed, but painted with the picture of that part. */
	float area, transparent;
} Survey;

typedef struct Solid {
	R3dFace faces[R3D_PART_MAX_FACES];
	Survey surveys[R3D_PART_MAX_FACES];
	int count;
} Solid;

typedef struct Building {
	R3dParts parts;
	Solid solids[R3D_MAX_PARTS];
	const R3dImage *image;
	const R3dRaster *owners;
	R3dPlotUse use;
} Building;

static vec3s half_turn(vec3s direction)
{
	return (vec3s){{-direction.x, -direction.y, direction.z}};
}

static bool faces_away(const R3dFace *face)
{
	const float exposure = r3d_face_exposure(face->normal);
	return exposure <= 0 || exposure < MIN_EXPOSURE_SHARE * r3d_face_exposure(half_turn(face->normal));
}

/* Mirrored rather than turned: what is at one end of a wall stays there, and a drum's lit side never meets its dark. */
static vec3s opposite_point(const R3dPart *part, const R3dFace *face, vec3s point)
{
	const float x = (part->x0 + part->x1) / 2;
	const float y = (part->y0 + part->y1) / 2;
	if (r3d_part_is_round(part->kind)) return (vec3s){{x + y - point.y, x + y - point.x, point.z}};
	if (face->normal.x < face->normal.y) return (vec3s){{2 * x - point.x, point.y, point.z}};
	return (vec3s){{point.x, 2 * y - point.y, point.z}};
}

/* The face's own plane, textured from itself or, if it faces away, from the opposite face. */
static R3dPanel panel_of(const R3dPart *part, const R3dFace *face)
{
	const R3dLens lens = r3d_lens_classic();
	R3dShapeQuad quad = {0};
	for (int i = 0; i < 4; i++) {
		const vec3s source = faces_away(face) ? opposite_point(part, face, face->corners[i]) : face->corners[i];
		quad.corners[i] = r3d_corner_make(face->corners[i], r3d_lens_project(&lens, source));
	}
	return r3d_panel_make(&quad);
}

void r3d_skin_plain(const R3dPart *part, R3dShape *shape)
{
	R3dFace faces[R3D_PART_MAX_FACES];
	const int count = r3d_part_faces(part, faces);
	for (int i = 0; i < count; i++) arrput(shape->quads, panel_of(part, &faces[i]).quad);
}

R3dRaster r3d_skin_owners(const R3dParts *parts, const R3dImage *image)
{
	int owner_of[R3D_MAX_PARTS * R3D_PART_MAX_FACES] = {0};
	R3dShape shape = {0};
	for (int part = 0, quad = 0; part < parts->count; part++) {
		r3d_skin_plain(&parts->parts[part], &shape);
		while (quad < arrlen(shape.quads)) owner_of[quad++] = part;
	}
	const R3dLens lens = r3d_lens_classic();
	const R3dRaster raster = r3d_raster_draw(image, &shape, image, &lens);
	for (int i = 0; raster.pixels != NULL && i < raster.width * raster.height; i++) {
		if (raster.pixels[i].quad >= 0) raster.pixels[i].quad = owner_of[raster.pixels[i].quad];
	}
	arrfree(shape.quads);
	return raster;
}

static bool is_lattice(const Building *building, int part)
{
	const R3dImage *image = building->image;
	int owned = 0;
	int opaque = 0;
	for (int i = 0; i < image->width * image->height; i++) {
		if (building->owners->pixels[i].quad != part) continue;
		owned++;
		opaque += image->pixels[i].a >= R3D_OPAQUE;
	}
	const bool closed = building->use == R3D_PLOT_SHED || (building->use == R3D_PLOT_QUAY && part == 0);
	return !closed && (float)opaque < MIN_SOLID_SHARE * (float)owned;
}

static bool is_buried(const Building *building, int part, vec3s point)
{
	for (int other = 0; other < building->parts.count; other++) {
		const Solid *solid = &building->solids[other];
		bool inside = other != part;
		for (int i = 0; inside && i < solid->count; i++) {
			inside = glms_vec3_dot(solid->faces[i].normal, glms_vec3_sub(point, solid->faces[i].corners[0])) <= 0;
		}
		if (inside) return true;
	}
	return false;
}

/* The fit is a pixel or two out here and there, so what is beside or just above a nearer part may well belong to that.
 */
static bool is_near_an_occluder(const Building *building, int x, int y)
{
	static const int STEPS[][2] = {{0, UNSURE_PIXELS}, {-UNSURE_PIXELS, 0}, {UNSURE_PIXELS, 0}};
	const R3dRaster *owners = building->owners;
	const R3dRasterPixel *own = &owners->pixels[y * owners->width + x];
	for (int i = 0; i < 3; i++) {
		if (!r3d_image_is_opaque(building->image, x + STEPS[i][0], y + STEPS[i][1])) continue;
		const R3dRasterPixel *other = own + (ptrdiff_t)STEPS[i][1] * owners->width + STEPS[i][0];
		if (other->quad >= 0 && other->quad != own->quad && other->depth > own->depth) return true;
	}
	return false;
}

static Survey survey_face(const Building *building, int part, const R3dFace *face)
{
	const R3dImage *image = building->image;
	Survey survey = {.panel = panel_of(&building->parts.parts[part], face), .exposed = r3d_extent_empty()};
	R3dPanelGrid grid = r3d_panel_grid(&survey.panel);
	const float cell_area = grid.cell.x * grid.cell.y;
	for (int row = 0; row < grid.rows; row++) {
		for (int column = 0; column < grid.columns; column++) {
			const vec2s at = r3d_panel_grid_point(&grid, (float)column + 0.5F, (float)row + 0.5F);
			if (!r3d_polygon_contains(&survey.panel.outline, at)) continue;
			const vec2s uv = r3d_panel_uv(&survey.panel, at);
			const int x = (int)floorf(uv.x) - image->left;
			const int y = (int)floorf(uv.y) - image->top;
			const bool opaque = r3d_image_is_opaque(image, x, y);
			const int owner = opaque ? building->owners->pixels[y * image->width + x].quad : -1;
			grid.clean[row][column] = owner == part && !is_near_an_occluder(building, x, y);
			survey.area += cell_area;
			if (!opaque) survey.transparent += cell_area;

			if (is_buried(building, part, r3d_panel_position(&survey.panel, at))) continue;
			r3d_extent_include(&survey.exposed, glms_vec2_sub(at, grid.cell));
			r3d_extent_include(&survey.exposed, glms_vec2_add(at, grid.cell));
			if (owner >= 0 && owner != part) survey.ghosts[owner] += cell_area;
		}
	}
	survey.clean = r3d_panel_grid_largest_clean(&grid);
	return survey;
}

/* A face may stretch a scrap of itself, which at least has its colour. */
static bool can_lend(const Survey *survey, bool to_itself)
{
	const vec2s size = glms_vec2_sub(survey->clean.high, survey->clean.low);
	if (to_itself) return size.x * size.y >= MIN_SCRAP_AREA;
	return size.x * size.y >= MIN_SWATCH_AREA && glm_min(size.x, size.y) >= MIN_SWATCH_SIDE;
}

static bool is_upright(const R3dFace *face)
{
	return face->role == R3D_FACE_WALL || face->role == R3D_FACE_GABLE;
}

static bool has_doorway(const Building *building, const R3dFace *face, const Survey *survey)
{
	return building->use == R3D_PLOT_SHED && face->role == R3D_FACE_WALL &&
	       survey->transparent > MIN_DOORWAY_SHARE * survey->area;
}

/* How much of a face a swatch can fill without being stretched, 0 to 1. Storeys suffer more from that than bays. */
static float swatch_reach(const Survey *lender, const Survey *borrower)
{
	const vec2s offered = glms_vec2_sub(lender->clean.high, lender->clean.low);
	const R3dExtent extent = r3d_polygon_extent(&borrower->panel.outline);
	const vec2s share = glms_vec2_div(offered, glms_vec2_sub(extent.high, extent.low));
	return glm_min(share.x, 1) * glm_pow2(glm_min(share.y, 1));
}

/* The wall for a wall, or roof for a roof, whose swatch fills most of the face. NULL when there is none. */
static const Survey *choose_lender(const Building *building, const Solid *own, int index)
{
	const Survey *best = NULL;
	float most = 0;
	for (const Solid *solid = building->solids; solid < building->solids + building->parts.count; solid++) {
		for (int i = 0; i < solid->count; i++) {
			const Survey *survey = &solid->surveys[i];
			const bool alike = is_upright(&solid->faces[i]) == is_upright(&own->faces[index]);
			if (!alike && (solid != own || own->faces[index].role != R3D_FACE_TOP)) continue;
			if (!can_lend(survey, survey == &own->surveys[index]) || has_doorway(building, &solid->faces[i], survey))
				continue;
			float merit = swatch_reach(survey, &own->surveys[index]);
			if (solid == own) merit *= i == index ? OWN_FACE_MERIT : OWN_PART_MERIT;
			if (!alike) merit *= LAST_RESORT_MERIT;
			if (merit <= most) continue;
			most = merit;
			best = survey;
		}
	}
	return best;
}

/* The piece of a panel that a solid hides in the classic view. */
static R3dPolygon shadow_on(const R3dPanel *panel, const Solid *solid)
{
	vec2s points[2 * 4 * R3D_PART_MAX_FACES];
	int count = 0;
	for (int i = 0; i < solid->count; i++) {
		for (int k = 0; k < 4; k++) {
			const vec3s from = solid->faces[i].corners[k];
			const vec3s to = solid->faces[i].corners[(k + 1) % 4];
			const float above_from = r3d_panel_height(panel, from);
			const float above_to = r3d_panel_height(panel, to);
			if (above_from >= 0) points[count++] = r3d_panel_behind(panel, from);
			if (above_from * above_to >= 0) continue;
			points[count++] = r3d_panel_behind(panel, glms_vec3_lerp(from, to, above_from / (above_from - above_to)));
		}
	}
	const R3dPolygon shadow = r3d_polygon_hull(points, count);
	return r3d_polygon_intersect(&shadow, &panel->outline);
}

static void skin_face(const Building *building, const Solid *solid, int index, R3dShape *shape)
{
	const Survey *survey = &solid->surveys[index];
	const R3dFace *face = &solid->faces[index];
	if (survey->area > 0 && survey->exposed.low.x > survey->exposed.high.x) return;

	float ghosts = 0;
	for (int other = 0; other < building->parts.count; other++) ghosts += survey->ghosts[other];
	const Survey *lender = choose_lender(building, solid, index);
	const bool never_seen = faces_away(face) || ghosts > COVERED_SHARE * survey->area;
	const bool doorway = has_doorway(building, face, survey);
	if (lender != NULL && faces_away(face) && !doorway && ghosts < MILD_GHOST_SHARE * survey->area &&
	    swatch_reach(lender, survey) < POOR_REACH) {
		lender = NULL;
	}
	if (lender != NULL && never_seen && (ghosts >= MIN_GHOST_AREA || doorway)) {
		const R3dPolygon exposed = r3d_polygon_crop(&survey->panel.outline, survey->exposed);
		r3d_panel_paint(&survey->panel, &exposed, (R3dSwatch){&lender->panel, lender->clean}, shape);
		return;
	}

	arrput(shape->quads, survey->panel.quad);
	/* Patches lie exactly behind what hides them, so the classic view stays as it is. */
	R3dPanel raised = survey->panel;
	for (int other = 0; lender != NULL && other < building->parts.count; other++) {
		if (survey->ghosts[other] < MIN_PATCH_AREA) continue;
		const R3dPolygon shadow = shadow_on(&survey->panel, &building->solids[other]);
		R3dPolygon patch = r3d_polygon_crop(&shadow, survey->exposed);
		r3d_polygon_simplify(&patch, PATCH_CORNER_AREA);
		raised.origin = glms_vec3_add(raised.origin, glms_vec3_scale(raised.normal, CLEARANCE));
		r3d_panel_paint(&raised, &patch, (R3dSwatch){&lender->panel, lender->clean}, shape);
	}
}

/* Walls in one plane carry different borrowed pictures and would flicker. The later part steps back. */
static void separate_walls(R3dParts *set)
{
	for (int i = 1; i < set->count; i++) {
		R3dPart *part = &set->parts[i];
		for (int k = 0; k < i; k++) {
			const R3dPart *earlier = &set->parts[k];
			if (part->x0 == earlier->x0) part->x0 += STEP_BACK;
			if (part->y0 == earlier->y0) part->y0 += STEP_BACK;
			if (part->x1 == earlier->x1) part->x1 -= STEP_BACK;
			if (part->y1 == earlier->y1) part->y1 -= STEP_BACK;
			if (part->eaves == earlier->eaves && part->eaves > 0) part->eaves -= STEP_BACK;
		}
	}
}

void r3d_skin_parts(const R3dParts *parts, const R3dImage *image, const R3dRaster *owners, R3dPlotUse use,
                    R3dShape *shape)
{
	Building building = {.parts = *parts, .image = image, .owners = owners, .use = use};
	separate_walls(&building.parts);
	for (int part = 0; part < parts->count; part++) {
		building.solids[part].count = r3d_part_faces(&building.parts.parts[part], building.solids[part].faces);
	}
	for (int part = 0; part < parts->count; part++) {
		Solid *solid = &building.solids[part];
		for (int i = 0; i < solid->count; i++) solid->surveys[i] = survey_face(&building, part, &solid->faces[i]);
	}
	for (int part = 0; part < parts->count; part++) {
		const Solid *solid = &building.solids[part];
		const bool lattice = is_lattice(&building, part);
		const ptrdiff_t first = arrlen(shape->quads);
		for (int i = 0; i < solid->count; i++) skin_face(&building, solid, i, shape);
		for (ptrdiff_t i = first; i < arrlen(shape->quads); i++) shape->quads[i].cutout = lattice;
	}
}
