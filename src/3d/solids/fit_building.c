#include "3d/solids/fit.h"

#include <stdlib.h>

#include <stb/stb_ds.h>

#include "3d/solids/gangway.h"
#include "3d/solids/garden.h"
#include "3d/solids/leftovers.h"
#include "3d/solids/outline.h"
#include "3d/solids/search.h"
#include "3d/solids/skin.h"
#include "3d/solids/stilts.h"
#include "3d/solids/tower.h"
#include "3d/units.h"

/* Below this the solid is visibly another object than the picture. */
static const float MIN_OVERLAP = 0.7F;
/* A building that is mostly cards falls apart as the camera turns; one billboard holds together. */
static const float MAX_CARD_SHARE = 0.4F;
/* Where the map says nothing of legs, they have to fit this well, and this much better than none. */
static const float MIN_LEGS_OVERLAP = 0.9F, LEGS_GAIN = 0.03F;
/* Of a shed's opaque pixels. */
static const float MAX_DOORWAY_SHARE = 0.45F;
/* Game units from the anchor: room for the largest plot on any side of it. */
static const float PLOT_REACH = 8 * R3D_TILE_UNITS;

/* Game units: a slab no higher than this is paving, and one decal draws it exactly. */
static const float MAX_FLAT_HEIGHT = 1;

/* Game units, of what a bed of trees has under its cards. */
static const float BED_HEIGHT = 2;

static bool is_span(float low, float high)
{
	return low >= -PLOT_REACH && high <= PLOT_REACH && low < high;
}

static bool can_fit(const R3dImage *image, R3dPlot plot)
{
	const int reach = 2 * R3D_FIT_MAX_PIXELS;
	if (image->left < -reach || image->left > reach || image->top < -reach || image->top > reach) return false;
	return is_span(plot.x0, plot.x1) && is_span(plot.y0, plot.y1) && r3d_outline_box(image).x1 > 0;
}

static bool is_low(const R3dParts *set)
{
	for (int i = 0; i < set->count; i++) {
		if (set->parts[i].eaves + set->parts[i].rise > MAX_FLAT_HEIGHT) return false;
	}
	return true;
}

/* The share of the picture that is left to upright cards. */
static float add_quads(const R3dParts *parts, const R3dImage *image, R3dPlot plot, R3dShape *shape)
{
	if (parts->count == 0) return 1;
	if (is_low(parts) && r3d_garden_lay_flat(image, plot, shape)) return 0;
	const R3dRaster owners = r3d_skin_owners(parts, image);
	if (owners.pixels == NULL) return 1;
	r3d_skin_parts(parts, image, &owners, plot.use, shape);
	const float card_share = r3d_leftovers_add(image, &owners, plot, shape);
	free(owners.pixels);
	return card_share;
}

static void measure(const R3dImage *image, const uint8_t *marks, R3dShape *shape)
{
	const R3dLens lens = r3d_lens_classic();
	shape->overlap = r3d_raster_overlap(shape, image, 0, &lens, marks);
}

/* Measure the shape, and empty it if it is not good enough. A wood overlaps a cube well, and looks nothing like one. */
static void judge(const R3dImage *image, const uint8_t *marks, R3dShape *shape)
{
	measure(image, marks, shape);
	if (shape->overlap < MIN_OVERLAP || r3d_outline_is_foliage(image)) arrfree(shape->quads);
}

/* An open dry dock has sky between its cranes, and closing that would make a lump of it. */
static bool is_mostly_doorway(const R3dImage *image, const uint8_t *marks)
{
	int doorway = 0;
	for (int i = 0; i < image->width * image->height; i++) doorway += marks[i] == R3D_MARK_DOORWAY;
	return (float)doorway > MAX_DOORWAY_SHARE * (float)r3d_outline_area(image);
}

static R3dShape fit_on_the_ground(const R3dImage *image, R3dPlot plot)
{
	R3dShape shape = {0};
	uint8_t *marks = r3d_outline_mark(image, plot.use == R3D_PLOT_SHED);
	if (marks == NULL) return shape;

	float card_share = 0;
	const bool shaped = (plot.use == R3D_PLOT_PAVED && r3d_garden_lay_flat(image, plot, &shape)) ||
	                    (plot.use == R3D_PLOT_ANY && r3d_tower_turn(image, &shape)) ||
	                    (plot.use == R3D_PLOT_RAISED && r3d_gangway_trace(image, &shape));
	if (!shaped && plot.use == R3D_PLOT_ANY && r3d_outline_is_planted(image)) {
		R3dParts bed = {{r3d_part_first(image, plot)}, 1};
		bed.parts[0].eaves = BED_HEIGHT;
		add_quads(&bed, image, plot, &shape);
	} else if (!shaped) {
		const R3dParts parts = r3d_search_parts(image, marks, plot);
		card_share = add_quads(&parts, image, plot, &shape);
	}
	judge(image, marks, &shape);
	if (card_share > MAX_CARD_SHARE || is_mostly_doorway(image, marks)) arrfree(shape.quads);
	/* A fence that turned with the camera would swing out over its neighbours. */
	if (shape.quads == NULL && plot.use == R3D_PLOT_ANY && r3d_garden_enclose(image, plot, &shape))
		judge(image, marks, &shape);
	free(marks);
	return shape;
}

/* However badly it fits, it is better than a billboard. */
static R3dShape fit_fence(const R3dImage *image, R3dPlot plot)
{
	R3dShape shape = {0};
	r3d_garden_enclose(image, plot, &shape);
	measure(image, NULL, &shape);
	return shape;
}

/* Empty when the picture has no legs that the plot allows. */
static R3dShape fit_on_legs(const R3dImage *image, R3dPlotUse use)
{
	const R3dStilts stilts = r3d_stilts_find(image);
	R3dShape shape = {0};
	if (stilts.count > 0 && (use == R3D_PLOT_RAISED || r3d_stilts_bear_their_load(&stilts)))
		shape = fit_on_the_ground(&stilts.load, r3d_stilts_plot(&stilts, use));
	if (shape.quads != NULL) {
		r3d_stilts_raise(&stilts, &shape);
		measure(image, NULL, &shape);
	}
	free(stilts.load.pixels);
	return shape;
}

R3dShape r3d_fit_building(const R3dImage *image, R3dPlot plot)
{
	if (!can_fit(image, plot)) return (R3dShape){0};
	if (plot.use == R3D_PLOT_FENCE) return fit_fence(image, plot);
	if (plot.use != R3D_PLOT_RAISED && plot.use != R3D_PLOT_ANY) return fit_on_the_ground(image, plot);
	R3dShape raised = fit_on_legs(image, plot.use);
	if (plot.use == R3D_PLOT_RAISED && raised.quads != NULL) return raised;
	plot.use = R3D_PLOT_ANY;
	R3dShape grounded = fit_on_the_ground(image, plot);
	const bool on_legs =
	    raised.quads != NULL && raised.overlap >= glm_max(grounded.overlap + LEGS_GAIN, MIN_LEGS_OVERLAP);
	R3dShape *other = on_legs ? &grounded : &raised;
	arrfree(other->quads);
	return on_legs ? raised : grounded;
}

R3dShape r3d_fit_stand_in(const R3dImage *image, R3dPlot plot)
{
	R3dShape shape = {0};
	if (!can_fit(image, plot)) return shape;
	const R3dPart box = r3d_part_first(image, plot);
	r3d_skin_plain(&box, &shape);
	judge(image, NULL, &shape);
	return shape;
}
