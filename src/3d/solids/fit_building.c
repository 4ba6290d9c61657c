#include "3d/solids/fit.h"

#include <stdlib.h>

#include <stb/stb_ds.h>

#include "3d/solids/leftovers.h"
#include "3d/solids/outline.h"
#include "3d/solids/search.h"
#include "3d/solids/skin.h"
#include "3d/units.h"

/* Below this the solid is visibly another object than the picture. */
static const float MIN_OVERLAP = 0.7F;
/* A building that is mostly cards falls apart as the camera turns; one billboard holds together. */
static const float MAX_CARD_SHARE = 0.4F;
/* Game units from the anchor: room for the largest plot on any side of it. */
static const float PLOT_REACH = 8 * R3D_TILE_UNITS;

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

R3dShape r3d_fit_building(const R3dImage *image, R3dPlot plot)
{
	R3dShape shape = {0};
	uint8_t *marks = can_fit(image, plot) ? r3d_outline_mark(image, plot.shed) : NULL;
	if (marks == NULL) return shape;

	const R3dParts parts = r3d_search_parts(image, marks, plot);
	const R3dCanvas owners = r3d_skin_owners(&parts, image);
	if (parts.count > 0 && owners.pixels != NULL) {
		const R3dLens lens = r3d_lens_classic();
		r3d_skin_parts(&parts, image, &owners, plot.shed, &shape);
		const float card_share = r3d_leftovers_add(image, &owners, plot, &shape);
		shape.overlap = r3d_canvas_overlap(&shape, image, 0, &lens, marks);
		if (shape.overlap < MIN_OVERLAP || card_share > MAX_CARD_SHARE) arrfree(shape.quads);
	}
	free(owners.pixels);
	free(marks);
	return shape;
}

R3dShape r3d_fit_stand_in(const R3dImage *image, R3dPlot plot)
{
	R3dShape shape = {0};
	if (!can_fit(image, plot)) return shape;
	const R3dPart box = r3d_part_seed(image, NULL, 0, plot);
	const R3dLens lens = r3d_lens_classic();
	r3d_skin_plain(&box, &shape);
	shape.overlap = r3d_canvas_overlap(&shape, image, 0, &lens, NULL);
	if (shape.overlap < MIN_OVERLAP) arrfree(shape.quads);
	return shape;
}
