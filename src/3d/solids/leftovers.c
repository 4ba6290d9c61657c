#include "3d/solids/leftovers.h"

#include <stdlib.h>

#include <stb/stb_ds.h>

#include "3d/solids/cards.h"
#include "3d/solids/outline.h"
#include "3d/solids/part.h"
#include "3d/solids/plane.h"

enum {
	MAX_BLOBS_PER_KIND = 5, /* The largest; bounds the quads of a noisy picture. */
	MAX_BEAM_ROWS = 5,      /* What is no thicker stands up if it continues something that does. */
};

/* A speck still counts if it is this much of a small picture. */
static const float MIN_BLOB_SHARE = 0.03F;

typedef enum Label { LABEL_NONE, LABEL_FLAT, LABEL_UPRIGHT, LABEL_THIN } Label;

/* A pixel that merely thickens a part's outline would be a loose thread from any other side. */
static bool is_fringe(const R3dBare *bare, int x, int y)
{
	if (r3d_bare_part_beside(bare, y * bare->image->width + x) == NULL) return false;
	for (int row = y - 1; row <= y + 1; row++) {
		for (int column = x - 1; column <= x + 1; column++) {
			if (r3d_bare_holds(bare, column, row) &&
			    r3d_bare_part_beside(bare, row * bare->image->width + column) == NULL)
				return false;
		}
	}
	return true;
}

/* Each vertical run of bare pixels stands up if it leaves the plot or rests on a part. */
static void label_column(const R3dBare *bare, int x, uint8_t *labels)
{
	const R3dImage *image = bare->image;
	for (int y = 0; y < image->height; y++) {
		if (!r3d_bare_holds(bare, x, y)) continue;
		const int first = y;
		while (r3d_bare_holds(bare, x, y)) y++;
		const vec2s top = r3d_pixel_centre(image, first * image->width + x);
		const bool upright =
		    top.y < r3d_plot_back(bare->plot, top.x) - R3D_PLOT_SLACK || r3d_bare_part_at(bare, x, y) != NULL;
		const Label label = upright ? LABEL_UPRIGHT : y - first <= MAX_BEAM_ROWS ? LABEL_THIN : LABEL_FLAT;
		for (int row = first; row < y; row++) {
			if (!is_fringe(bare, x, row)) labels[row * image->width + x] = label;
		}
	}
}

/* A stay that slants down into the plot stands up all the way. */
static void settle_thin_runs(const R3dImage *image, uint8_t *labels)
{
	R3dBlobs found = r3d_outline_take_blobs(image, labels, LABEL_THIN);
	for (const R3dBlob *blob = found.blobs; blob < found.blobs + arrlen(found.blobs); blob++) {
		const int *pixels = &found.pixels[blob->first];
		bool continues = false;
		for (int i = 0; i < blob->count; i++) {
			const int x = pixels[i] % image->width;
			continues |= (x > 0 && labels[pixels[i] - 1] == LABEL_UPRIGHT) ||
			             (x + 1 < image->width && labels[pixels[i] + 1] == LABEL_UPRIGHT);
		}
		for (int i = 0; i < blob->count; i++) labels[pixels[i]] = continues ? LABEL_UPRIGHT : LABEL_FLAT;
	}
	r3d_outline_free_blobs(&found);
}

float r3d_leftovers_add(const R3dImage *image, const R3dRaster *owners, R3dPlot plot, R3dShape *shape)
{
	const int area = r3d_outline_area(image);
	/* Specks beside a shed are the corners of a roof that its one part does not quite follow. */
	const int min_pixels = plot.use == R3D_PLOT_SHED
	                           ? R3D_MIN_CROSSED_PIXELS
	                           : (int)glm_clamp(MIN_BLOB_SHARE * (float)area, 1, R3D_MIN_BLOB_PIXELS);
	const R3dBare bare = {image, owners, plot, shape, min_pixels};
	uint8_t *labels = calloc((size_t)image->width, (size_t)image->height);
	if (labels == NULL) return 0;
	for (int x = 0; x < image->width; x++) label_column(&bare, x, labels);
	settle_thin_runs(image, labels);
	int upright = 0;
	for (int i = 0; i < image->width * image->height; i++) upright += labels[i] == LABEL_UPRIGHT;

	/* Under a building on legs there is no ground to lie on. */
	for (Label label = plot.use == R3D_PLOT_RAISED ? LABEL_UPRIGHT : LABEL_FLAT; label <= LABEL_UPRIGHT; label++) {
		R3dBlobs found = r3d_outline_take_blobs(image, labels, (uint8_t)label);
		for (int i = 0; i < MAX_BLOBS_PER_KIND && i < arrlen(found.blobs); i++) {
			const R3dPixels blob = {&found.pixels[found.blobs[i].first], found.blobs[i].count};
			r3d_cards_add(&bare, blob, label == LABEL_FLAT);
		}
		r3d_outline_free_blobs(&found);
	}
	free(labels);
	return (float)upright / (float)area;
}
