#include "3d/solids/stilts.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include <stb/stb_ds.h>

#include "3d/solids/outline.h"
#include "3d/solids/skin.h"

enum {
	MIN_LOAD_COLUMNS = 13, /* Anything narrower that hangs from the outline is a leg, with the ripples around it. */
	MIN_LEG_ROWS = 3,
	MIN_BEARING_LEGS = 3,
};

/* Game units by which a load may reach beyond its legs. */
static const float CANTILEVER = 6;
/* Of a load's width, on either side, for its legs to be taken for such with no word from the map. */
static const float MAX_OVERHANG_SHARE = 0.2F;

/* Lower the underside to wherever the foot of a load fits within the outline: a level one, or the corner of a block. */
static void fit_feet(const int *bottoms, int columns, bool corner, int *underside)
{
	int rises[MIN_LOAD_COLUMNS];
	for (int i = 0; i < MIN_LOAD_COLUMNS; i++) rises[i] = corner ? abs(i - MIN_LOAD_COLUMNS / 2) / 2 : 0;
	for (int x = 0; x + MIN_LOAD_COLUMNS <= columns; x++) {
		int row = INT_MAX;
		for (int i = 0; i < MIN_LOAD_COLUMNS; i++) row = GLM_MIN(row, bottoms[x + i] + rises[i]);
		for (int i = 0; i < MIN_LOAD_COLUMNS; i++) underside[x + i] = GLM_MAX(underside[x + i], row - rises[i]);
	}
}

/* Note a column that hangs down by some rows. */
static void add_to_leg(R3dStilts *stilts, float u, float top, int rows)
{
	const bool continues = stilts->count > 0 && stilts->legs[stilts->count - 1].right == u;
	if (!continues && stilts->count == R3D_MAX_LEGS) return;
	if (!continues) stilts->legs[stilts->count++] = (R3dLeg){u, u, top, top};
	R3dLeg *leg = &stilts->legs[stilts->count - 1];
	*leg = (R3dLeg){leg->left, u + 1, glm_max(leg->top, top), glm_max(leg->foot, top + (float)rows)};
	stilts->height = GLM_MAX(stilts->height, rows);
}

/* A hook or a ladder is much thinner than the legs are. */
static void drop_threads(R3dStilts *stilts)
{
	float widest = 0;
	for (int i = 0; i < stilts->count; i++) widest = glm_max(widest, stilts->legs[i].right - stilts->legs[i].left);
	int kept = 0;
	for (int i = 0; i < stilts->count; i++) {
		if (2 * (stilts->legs[i].right - stilts->legs[i].left) > widest) stilts->legs[kept++] = stilts->legs[i];
	}
	stilts->count = kept;
}

R3dStilts r3d_stilts_find(const R3dImage *image)
{
	int bottoms[R3D_FIT_MAX_PIXELS];
	int underside[R3D_FIT_MAX_PIXELS];
	for (int x = 0, top = 0; x < image->width; x++) {
		if (!r3d_outline_column(image, x, &top, &bottoms[x])) bottoms[x] = -1;
		underside[x] = -1;
	}
	fit_feet(bottoms, image->width, false, underside);
	fit_feet(bottoms, image->width, true, underside);

	const size_t bytes = sizeof(R3dColour) * image->width * image->height;
	R3dStilts stilts = {.load = *image};
	stilts.load.pixels = malloc(bytes);
	if (stilts.load.pixels == NULL) return (R3dStilts){0};
	memcpy(stilts.load.pixels, image->pixels, bytes);
	for (int x = 0; x < image->width; x++) {
		if (underside[x] < 0 || bottoms[x] - underside[x] < MIN_LEG_ROWS) continue;
		int rows = 0;
		while (r3d_image_is_opaque(image, x, underside[x] + 1 + rows)) rows++;
		if (rows >= MIN_LEG_ROWS)
			add_to_leg(&stilts, (float)(image->left + x), (float)(image->top + underside[x] + 1), rows);
		for (int y = underside[x] + 1; y <= bottoms[x]; y++) stilts.load.pixels[y * image->width + x].a = 0;
	}
	drop_threads(&stilts);
	stilts.load.top += stilts.height;
	if (stilts.count > 0) return stilts;
	free(stilts.load.pixels);
	return (R3dStilts){0};
}

static float radius_of(const R3dLeg *leg)
{
	return (leg->right - leg->left) / 2 / R3D_UNIT_PIXELS;
}

/* On the ground. */
static vec2s middle_of(const R3dLeg *leg)
{
	const R3dShapeCorner middle =
	    r3d_corner_shown_at((leg->left + leg->right) / 2, leg->foot - (leg->right - leg->left) / 4, 0);
	return (vec2s){{middle.x, middle.y}};
}

bool r3d_stilts_bear_their_load(const R3dStilts *stilts)
{
	const R3dPixelBox box = r3d_outline_box(&stilts->load);
	const float reach = MAX_OVERHANG_SHARE * (float)(box.x1 - box.x0);
	return stilts->count >= MIN_BEARING_LEGS && stilts->legs[0].left < (float)(stilts->load.left + box.x0) + reach &&
	       stilts->legs[stilts->count - 1].right > (float)(stilts->load.left + box.x1) - reach;
}

R3dPlot r3d_stilts_plot(const R3dStilts *stilts, R3dPlotUse use)
{
	R3dExtent legs = r3d_extent_empty();
	for (int i = 0; i < stilts->count; i++) r3d_extent_include(&legs, middle_of(&stilts->legs[i]));
	return (R3dPlot){roundf(legs.low.x - CANTILEVER), roundf(legs.low.y - CANTILEVER), roundf(legs.high.x + CANTILEVER),
	                 roundf(legs.high.y + CANTILEVER), use};
}

/* It wears what shows of the leg, stretched to its height. */
static void add_leg(const R3dLeg *leg, int height, vec2s place, R3dShape *shape)
{
	const vec2s middle = middle_of(leg);
	const float radius = radius_of(leg);
	const float shown = glm_max(leg->foot - leg->top - (leg->right - leg->left) / 4, 1);
	const ptrdiff_t first = arrlen(shape->quads);
	r3d_skin_plain(&(R3dPart){R3D_PART_DRUM, middle.x - radius, middle.y - radius, middle.x + radius, middle.y + radius,
	                          .eaves = shown},
	               shape);
	for (ptrdiff_t i = 4 * first; i < 4 * arrlen(shape->quads); i++) {
		R3dShapeCorner *corner = &shape->quads[i / 4].corners[i % 4];
		corner->x += place.x - middle.x;
		corner->y += place.y - middle.y;
		corner->z *= (float)height / shown;
	}
}

/* What faces up covers the plan, and so does its shadow. That has the colour of a leg's top, which is in shade. */
static void add_floor(const R3dLeg *leg, R3dShape *shape)
{
	for (ptrdiff_t i = arrlen(shape->quads) - 1; i >= 0; i--) {
		R3dShapeQuad quad = shape->quads[i];
		vec2s plan[4];
		for (int k = 0; k < 4; k++) {
			plan[k] = (vec2s){{quad.corners[k].x, quad.corners[k].y}};
			quad.corners[k] = (R3dShapeCorner){plan[k].x, plan[k].y, 0, (leg->left + leg->right) / 2, leg->top + 0.5F};
		}
		const float area = glms_vec2_cross(glms_vec2_sub(plan[2], plan[0]), glms_vec2_sub(plan[3], plan[1])) / 2;
		if (!quad.cutout && area >= 1) arrput(shape->quads, r3d_quad_reversed(quad));
	}
}

void r3d_stilts_raise(const R3dStilts *stilts, R3dShape *shape)
{
	for (ptrdiff_t i = 0; i < 4 * arrlen(shape->quads); i++)
		shape->quads[i / 4].corners[i % 4].v -= (float)stilts->height;
	add_floor(&stilts->legs[0], shape);
	for (ptrdiff_t i = 0; i < 4 * arrlen(shape->quads); i++)
		shape->quads[i / 4].corners[i % 4].z += (float)stilts->height;

	const R3dLeg *last = &stilts->legs[stilts->count - 1];
	const vec2s both_ends = glms_vec2_add(middle_of(stilts->legs), middle_of(last));
	for (const R3dLeg *leg = stilts->legs; leg <= last; leg++) {
		add_leg(leg, stilts->height, middle_of(leg), shape);
		/* The load hides those that stand opposite. */
		if (leg > stilts->legs && leg < last)
			add_leg(leg, stilts->height, glms_vec2_sub(both_ends, middle_of(leg)), shape);
	}
}
