#include "3d/soft/soft.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include <cglm/struct.h>
#include <stb/stb_ds.h>

#include "3d/soft/backdrop.h"
#include "3d/soft/crew.h"

enum {
	MAX_THREADS = 16,
	QUADS_A_LOT = 2048, /**< That are projected as one task. */
	SHADES = 32,        /**< Of each channel, in the table that finds a colour's palette entry. */
};

typedef struct Source {
	const R3dQuad *quads;
	uint32_t count;
	R3dPass pass;
	bool standing;
} Source;

/** Quads that are projected together. Lots are filled in order, so the picture does not depend on the threads. */
typedef struct Lot {
	Source *sources;
	R3dFacet *facets;
	uint32_t **bins; /**< For each band, the facets that touch it. */
} Lot;

struct R3dSoft {
	R3dCrew *crew;
	R3dFill fill;
	Lot *lots;
	uint32_t *colours[MAX_THREADS];
	float *depths[MAX_THREADS];
	uint8_t *nearest_entries;

	/* The picture in hand. */
	const R3dScene *scene;
	R3dProjector projector;
	R3dSoftTarget target;
	int used_lots, first_blended_lot, band_count;
	uint32_t lot_quads;
	bool backdrop;
};

R3dSoft *r3d_soft_create(int threads, bool vectors)
{
	R3dSoft *soft = calloc(1, sizeof *soft);
	if (soft == NULL) return NULL;
	soft->fill = r3d_fill_choose(vectors);
	soft->crew = r3d_crew_create(r3d_clamp_int(threads, 1, MAX_THREADS));
	if (soft->crew != NULL) return soft;
	free(soft);
	return NULL;
}

void r3d_soft_destroy(R3dSoft *soft)
{
	if (soft == NULL) return;
	r3d_crew_destroy(soft->crew);
	for (ptrdiff_t i = 0; i < arrlen(soft->lots); i++) {
		Lot *lot = &soft->lots[i];
		for (ptrdiff_t band = 0; band < arrlen(lot->bins); band++) arrfree(lot->bins[band]);
		arrfree(lot->bins);
		arrfree(lot->facets);
		arrfree(lot->sources);
	}
	arrfree(soft->lots);
	for (int hand = 0; hand < MAX_THREADS; hand++) {
		arrfree(soft->colours[hand]);
		arrfree(soft->depths[hand]);
	}
	arrfree(soft->nearest_entries);
	free(soft);
}

static void add_source(R3dSoft *soft, Source source)
{
	while (source.count > 0) {
		if (soft->lot_quads == QUADS_A_LOT) {
			if (soft->used_lots == arrlen(soft->lots)) arrput(soft->lots, (Lot){0});
			Lot *fresh = &soft->lots[soft->used_lots++];
			arrsetlen(fresh->sources, 0);
			soft->lot_quads = 0;
		}
		Source part = source;
		part.count = GLM_MIN(source.count, QUADS_A_LOT - soft->lot_quads);
		arrput(soft->lots[soft->used_lots - 1].sources, part);
		soft->lot_quads += part.count;
		source.quads += part.count;
		source.count -= part.count;
	}
}

static void share_out(R3dSoft *soft, const R3dFrame *frame)
{
	soft->used_lots = 0;
	soft->lot_quads = QUADS_A_LOT;
	for (int pass = 0; pass < R3D_PASS_BLEND; pass++) {
		for (ptrdiff_t i = 0; i < arrlen(frame->standing[pass]); i++) {
			R3dRange range = frame->standing[pass][i];
			add_source(soft, (Source){soft->scene->store.pool.quads + range.first, range.count, (R3dPass)pass, true});
		}
		add_source(soft,
		           (Source){frame->moving.passes[pass], arrlen(frame->moving.passes[pass]), (R3dPass)pass, false});
	}
	soft->first_blended_lot = soft->used_lots;
	soft->lot_quads = QUADS_A_LOT;
	const R3dQuad *blended = frame->moving.passes[R3D_PASS_BLEND];
	add_source(soft, (Source){blended, arrlen(blended), R3D_PASS_BLEND, false});
}

static void project_lot(void *job, int task, int hand)
{
	(void)hand;
	R3dSoft *soft = job;
	Lot lot = soft->lots[task];
	arrsetlen(lot.facets, 0);
	for (const Source *source = lot.sources; source < lot.sources + arrlen(lot.sources); source++) {
		R3dPoint origin = source->standing ? (R3dPoint){0, 0, 0} : soft->projector.frame->origin;
		r3d_facets_add(&lot.facets, &soft->projector, source->quads, source->count, origin, source->pass,
		               source->standing);
	}
	while (arrlen(lot.bins) < soft->band_count) arrput(lot.bins, NULL);
	for (int band = 0; band < soft->band_count; band++) {
		if (lot.bins[band] != NULL) arrsetlen(lot.bins[band], 0);
	}
	for (uint32_t i = 0; i < arrlenu(lot.facets); i++) {
		const R3dFacet *facet = &lot.facets[i];
		for (int band = facet->top / R3D_BAND_ROWS; band * R3D_BAND_ROWS < facet->bottom; band++)
			arrput(lot.bins[band], i);
	}
	soft->lots[task] = lot;
}

/** Animated entries are left out, since the game would go on changing them under the picture. */
static void match_palette(R3dSoft *soft, const R3dColour *palette)
{
	arrsetlen(soft->nearest_entries, (size_t)SHADES * SHADES * SHADES);
	for (int shade = 0; shade < SHADES * SHADES * SHADES; shade++) {
		int r = (shade / SHADES / SHADES * 2 + 1) * 128 / SHADES;
		int g = (shade / SHADES % SHADES * 2 + 1) * 128 / SHADES;
		int b = (shade % SHADES * 2 + 1) * 128 / SHADES;
		int least = INT_MAX;
		for (int entry = 1; entry < R3D_FIRST_ANIMATED; entry++) {
			const R3dColour *colour = &palette[entry];
			int error = (colour->r - r) * (colour->r - r) + 2 * (colour->g - g) * (colour->g - g) +
			            (colour->b - b) * (colour->b - b);
			if (error < least) soft->nearest_entries[shade] = entry;
			least = GLM_MIN(least, error);
		}
	}
}

static void deliver(const R3dSoft *soft, const R3dBand *band)
{
	for (int row = band->top; row < band->bottom; row++) {
		const uint32_t *from = band->colours + (ptrdiff_t)(row - band->top) * band->stride;
		ptrdiff_t offset = (ptrdiff_t)row * soft->target.stride;
		if (soft->target.colours != NULL) {
			memcpy(soft->target.colours + offset, from, sizeof *from * band->width);
			continue;
		}
		for (int x = 0; x < band->width; x++) {
			soft->target.indices[offset + x] =
			    soft->nearest_entries[(from[x] >> 9 & 0x7C00) | (from[x] >> 6 & 0x3E0) | (from[x] >> 3 & 0x1F)];
		}
	}
}

static void fill_lots(const R3dSoft *soft, const R3dBand *band, int index, int first, int end)
{
	for (int i = first; i < end; i++) {
		const Lot *lot = &soft->lots[i];
		soft->fill(band, lot->facets, lot->bins[index], arrlenu(lot->bins[index]));
	}
}

static void fill_band(void *job, int task, int hand)
{
	R3dSoft *soft = job;
	const R3dFrame *frame = soft->projector.frame;
	const R3dRect *crop = &frame->camera.crop;
	const R3dFadeDisc *fade = &soft->projector.fade;
	int stride = crop->width + R3D_LANES;
	size_t size = (size_t)stride * R3D_BAND_ROWS;
	arrsetlen(soft->colours[hand], size);
	arrsetlen(soft->depths[hand], size);
	R3dBand band = {task * R3D_BAND_ROWS,
	                GLM_MIN((task + 1) * R3D_BAND_ROWS, crop->height),
	                crop->width,
	                stride,
	                soft->colours[hand],
	                soft->depths[hand],
	                soft->scene->store.workshop.cells->atlas,
	                r3d_backdrop_pixel(R3D_HAZE_COLOUR),
	                (float)(fade->centre.x - crop->x),
	                (float)(fade->centre.y - crop->y),
	                (float)fade->radius};
	uint32_t pinhole = r3d_backdrop_pixel(R3D_PINHOLE_COLOUR);
	for (size_t i = 0; i < size; i++) {
		/* NOLINTBEGIN(clang-analyzer-core.NullDereference): arrsetlen allocates for any size above 0. */
		band.depths[i] = INFINITY;
		band.colours[i] = pinhole;
		/* NOLINTEND(clang-analyzer-core.NullDereference) */
	}
	fill_lots(soft, &band, task, 0, soft->first_blended_lot);
	if (soft->backdrop) r3d_backdrop_fill(&band, soft->scene, frame);
	fill_lots(soft, &band, task, soft->first_blended_lot, soft->used_lots);
	deliver(soft, &band);
}

int64_t r3d_soft_draw(R3dSoft *soft, const R3dScene *scene, const R3dFrame *frame, R3dSoftTarget target)
{
	soft->scene = scene;
	soft->target = target;
	soft->projector = (R3dProjector){.frame = frame};
	soft->projector.fades = r3d_frame_fade_disc(frame, &soft->projector.fade);
	soft->band_count = (frame->camera.crop.height + R3D_BAND_ROWS - 1) / R3D_BAND_ROWS;
	soft->backdrop = r3d_frame_shows_backdrop(frame, scene);
	if (target.colours == NULL && soft->nearest_entries == NULL) match_palette(soft, target.palette);
	share_out(soft, frame);
	r3d_crew_run(soft->crew, project_lot, soft, soft->used_lots);
	r3d_crew_run(soft->crew, fill_band, soft, soft->band_count);
	int64_t facets = 0;
	for (int i = 0; i < soft->used_lots; i++) facets += arrlen(soft->lots[i].facets);
	return facets;
}
