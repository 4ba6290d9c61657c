#include "3d/soft/soft.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include <cglm/struct.h>
#include <stb/stb_ds.h>

#include "3d/soft/crew.h"
#include "3d/soft/loops/loops.h"

enum {
	MAX_THREADS = 16,
	QUADS_A_LOT = 2048, /**< That are projected as one task. */
	SHADES = 32,        /**< Of each channel, in the table that finds a colour's palette entry. */
};

struct R3dSoft {
	R3dCrew *crew;
	const R3dLoops *loops;
	R3dLot *lots; /**< They are filled in order, so the picture does not depend on the threads. */
	uint32_t *colours[MAX_THREADS];
	float *depths[MAX_THREADS];
	uint8_t *nearest_entries;

	/* The picture in hand. */
	const R3dScene *scene;
	R3dSetting setting;
	R3dSoftTarget target;
	int used_lots, first_blended_lot, band_count;
};

static const R3dLoops *choose_loops(R3dVectors vectors)
{
#ifdef __x86_64__
	if (vectors > R3D_VECTORS_AVX2 && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw"))
		return &R3D_AVX512_LOOPS;
	if (vectors > R3D_VECTORS_PORTABLE && __builtin_cpu_supports("avx2")) return &R3D_AVX2_LOOPS;
#endif
	(void)vectors;
	return &R3D_PORTABLE_LOOPS;
}

R3dSoft *r3d_soft_create(int threads, R3dVectors vectors)
{
	R3dSoft *soft = calloc(1, sizeof *soft);
	if (soft == NULL) return NULL;
	soft->loops = choose_loops(vectors);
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
		R3dLot *lot = &soft->lots[i];
		for (ptrdiff_t band = 0; band < arrlen(lot->bins); band++) arrfree(lot->bins[band]);
		arrfree(lot->bins);
		arrfree(lot->facets);
		arrfree(lot->quads);
	}
	arrfree(soft->lots);
	for (int hand = 0; hand < MAX_THREADS; hand++) {
		arrfree(soft->colours[hand]);
		arrfree(soft->depths[hand]);
	}
	arrfree(soft->nearest_entries);
	free(soft);
}

static R3dLot *lot_with_room(R3dSoft *soft, R3dPass pass, bool standing)
{
	R3dLot *lot = soft->used_lots > 0 ? &soft->lots[soft->used_lots - 1] : NULL;
	if (lot != NULL && lot->pass == pass && lot->standing == standing && arrlen(lot->quads) < QUADS_A_LOT) return lot;
	if (soft->used_lots == arrlen(soft->lots)) arrput(soft->lots, (R3dLot){0});
	lot = &soft->lots[soft->used_lots++];
	lot->pass = pass;
	lot->standing = standing;
	arrsetlen(lot->quads, 0);
	return lot;
}

static void add_quads(R3dSoft *soft, const R3dQuad *quads, ptrdiff_t count, R3dPass pass, bool standing)
{
	/* Tiles lie in rows from the north. Taking the near ones first lets the depth test spare the texture look-ups. */
	bool backward = standing && soft->setting.frame->camera.to_view.m12 < 0;
	for (ptrdiff_t done = 0; done < count;) {
		R3dLot *lot = lot_with_room(soft, pass, standing);
		ptrdiff_t taken = GLM_MIN(count - done, QUADS_A_LOT - arrlen(lot->quads));
		const R3dQuad **listed = arraddnptr(lot->quads, taken);
		for (ptrdiff_t i = 0; i < taken; i++, done++) listed[i] = &quads[backward ? count - 1 - done : done];
	}
}

static void share_out(R3dSoft *soft, const R3dFrame *frame)
{
	soft->used_lots = 0;
	for (R3dPass pass = 0; pass < R3D_PASS_COUNT; pass++) {
		soft->first_blended_lot = soft->used_lots;
		for (ptrdiff_t i = 0; pass != R3D_PASS_BLEND && i < arrlen(frame->standing[pass]); i++) {
			R3dRange range = frame->standing[pass][i];
			add_quads(soft, soft->scene->store.pool.quads + range.first, range.count, pass, true);
		}
		add_quads(soft, frame->moving.passes[pass], arrlen(frame->moving.passes[pass]), pass, false);
	}
}

static void project_lot(void *job, int task, int hand)
{
	(void)hand;
	R3dSoft *soft = job;
	R3dLot lot = soft->lots[task];
	soft->loops->project(&soft->setting, &lot);
	while (arrlen(lot.bins) < soft->band_count) arrput(lot.bins, NULL);
	for (int band = 0; band < soft->band_count; band++) {
		if (lot.bins[band] != NULL) arrsetlen(lot.bins[band], 0);
	}
	for (ptrdiff_t i = 0; i < arrlen(lot.facets); i++) {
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
			memcpy(soft->target.colours + offset, from, sizeof *from * soft->setting.width);
			continue;
		}
		for (int x = 0; x < soft->setting.width; x++) {
			soft->target.indices[offset + x] =
			    soft->nearest_entries[(from[x] >> 9 & 0x7C00) | (from[x] >> 6 & 0x3E0) | (from[x] >> 3 & 0x1F)];
		}
	}
}

static void fill_lots(const R3dSoft *soft, const R3dBand *band, int index, int first, int end)
{
	for (const R3dLot *lot = soft->lots + first; lot < soft->lots + end; lot++) {
		if (arrlen(lot->bins[index]) > 0) soft->loops->fill(&soft->setting, band, lot, lot->bins[index]);
	}
}

/** The start of a cache line in an array that has R3D_MAX_LANES to spare. */
static void *aligned(void *array)
{
	return (char *)array + -(uintptr_t)array % (R3D_MAX_LANES * sizeof(float));
}

static void fill_band(void *job, int task, int hand)
{
	R3dSoft *soft = job;
	const R3dFrame *frame = soft->setting.frame;
	/* An odd number of cache lines, so that rows do not compete for the same ones. */
	int stride = (soft->setting.width / R3D_MAX_LANES + 2) * R3D_MAX_LANES | R3D_MAX_LANES;
	size_t size = (size_t)stride * R3D_BAND_ROWS;
	arrsetlen(soft->colours[hand], size + R3D_MAX_LANES);
	arrsetlen(soft->depths[hand], size + R3D_MAX_LANES);
	R3dBand band = {task * R3D_BAND_ROWS, GLM_MIN((task + 1) * R3D_BAND_ROWS, frame->camera.crop.height), stride,
	                aligned(soft->colours[hand]), aligned(soft->depths[hand])};
	/* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): arrsetlen allocates for any size above 0. */
	memset(band.depths, R3D_UNDRAWN_BYTE, sizeof *band.depths * size);
	fill_lots(soft, &band, task, 0, soft->first_blended_lot);
	for (int row = band.top; row < band.bottom; row++)
		soft->loops->finish(&soft->setting, &band, row, r3d_backdrop_row(soft->scene, frame, row));
	fill_lots(soft, &band, task, soft->first_blended_lot, soft->used_lots);
	deliver(soft, &band);
}

static R3dSetting setting_of(const R3dScene *scene, const R3dFrame *frame)
{
	const R3dCamera *camera = &frame->camera;
	/* A depth over w times the convergence is 1 - 1 / w, which turns R3dAir's formula into R3dHaze's. */
	float start_w = 1 + (float)camera->convergence * frame->air.haze_start;
	float thinness = frame->air.haze_depth / start_w;
	R3dSetting setting = {.frame = frame,
	                      .atlas = scene->store.workshop.cells->cache.atlas,
	                      .width = camera->crop.width,
	                      .haze = {r3d_backdrop_pixel(R3D_HAZE_COLOUR), frame->air.haze_start / start_w, thinness,
	                               thinness * (float)camera->convergence}};
	setting.fades = r3d_frame_fade_disc(frame, &setting.fade);
	setting.fade.centre.x -= camera->crop.x;
	setting.fade.centre.y -= camera->crop.y;
	return setting;
}

int64_t r3d_soft_draw(R3dSoft *soft, const R3dScene *scene, const R3dFrame *frame, R3dSoftTarget target)
{
	soft->scene = scene;
	soft->target = target;
	soft->setting = setting_of(scene, frame);
	soft->band_count = (frame->camera.crop.height + R3D_BAND_ROWS - 1) / R3D_BAND_ROWS;
	if (target.colours == NULL && soft->nearest_entries == NULL) match_palette(soft, target.palette);
	share_out(soft, frame);
	r3d_crew_run(soft->crew, project_lot, soft, soft->used_lots);
	r3d_crew_run(soft->crew, fill_band, soft, soft->band_count);
	int64_t facets = 0;
	for (int i = 0; i < soft->used_lots; i++) facets += arrlen(soft->lots[i].facets);
	return facets;
}
