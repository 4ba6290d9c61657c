/**
 * @file
 * Filling facets.
 *
 * Most facets are a few pixels a side, so loops over their rows would spend their time on mispredicted branches.
 * Instead facets are cut into strips of LANES pixels, and a few dozen strips at a time go through two flat loops:
 * one drops those that are hidden, and one paints the rest.
 */
#include <math.h>

#include <cglm/util.h>
#include <stb/stb_ds.h>

enum {
	MAX_STRIPS = 64, /**< One for each bit of a word. */
	FACETS_AHEAD = 4,
};

typedef struct Strips {
	int count;
	int32_t facets[MAX_STRIPS];
	int32_t offsets[MAX_STRIPS]; /**< Into the band. */
	float columns[MAX_STRIPS], rows[MAX_STRIPS];
	float ends[MAX_STRIPS]; /**< The column after the last of its facet's row. */
} Strips;

/** Copies of all that painting reads, which the stores to pixels cannot alias. */
typedef struct Painter {
	R3dSetting setting;
	R3dBand band;
	const R3dFacet *facets;
	const int32_t *texels[R3D_ATLAS_LEVELS];
	uint32_t row_texels[R3D_ATLAS_LEVELS], last_texels[R3D_ATLAS_LEVELS];
	int32_t solid; /**< The alpha that is added to texels. */
} Painter;

/** One strip's pixels. */
typedef struct Pixels {
	const R3dFacet *facet;
	Floats columns, x, y, depth; /**< x and y are from the facet's first corner. */
	Mask show;
} Pixels;

LOOP Pixels locate(const Painter *painter, const Strips *strips, int strip, bool blend)
{
	const R3dFacet *facet = &painter->facets[strips->facets[strip]];
	Floats columns = TO_FLOATS(lane_numbers()) + 0.5F + strips->columns[strip];
	Floats x = columns - facet->x[0];
	Floats y = FLOATS(strips->rows[strip]);
	Floats depth = facet->depth.at + facet->depth.dy * y + facet->depth.dx * x;
	/* What is blended lies on something else, and must win over it. */
	if (blend) depth -= fabsf(facet->depth.dy) + 1e-3F;
	Mask show = below(columns, FLOATS(strips->ends[strip])) &
	            not_above(depth, *(const Floats *)(painter->band.depths + strips->offsets[strip]));
	return (Pixels){facet, columns, x, y, depth, show};
}

LOOP Floats shrink_of(const Pixels *pixels)
{
	const R3dPlane *shrink = &pixels->facet->shrink;
	return shrink->at + shrink->dy * pixels->y + shrink->dx * pixels->x;
}

/** The same screen door as the GL back end's. */
LOOP Mask unfaded(const R3dFadeDisc *fade, Floats x, float y, Floats shrink)
{
	Floats radius = greatest((float)fade->tube * shrink, FLOATS(fade->radius));
	Floats across = (x - (float)fade->centre.x) / radius;
	Floats down = (y - (float)fade->centre.y) / radius;
	Floats door = x * 0.7548777F + y * 0.5698403F;
	door -= TO_FLOATS(TO_INTS(door));
	Floats reach = 1 - door / 4;
	return not_above(FLOATS(0.85F), door) | not_above(reach * reach, across * across + down * down);
}

LOOP Ints look_up(const Painter *painter, const Pixels *pixels)
{
	const R3dFacet *facet = pixels->facet;
	Floats w = 1 / shrink_of(pixels);
	Floats u = facet->u.at + (facet->u.dy * pixels->y + facet->u.dx * pixels->x) * w;
	Floats v = facet->v.at + (facet->v.dy * pixels->y + facet->v.dx * pixels->x) * w;
	/* Lanes beyond the facet may point anywhere. */
	Words index = at_most((Words)TO_INTS(v) * painter->row_texels[facet->level] + (Words)TO_INTS(u),
	                      (Words)INTS(painter->last_texels[facet->level]));
	const int32_t *texels = painter->texels[facet->level];
	return facet->along_rows ? gather_run(texels, index) : gather(texels, index, pixels->show);
}

LOOP void paint(const Painter *painter, Strips *strips, bool blend)
{
	uint64_t seen = 0;
	for (int strip = strips->count - 1; strip >= 0; strip--)
		seen = 2 * seen + (bits_of(locate(painter, strips, strip, blend).show) != 0);
	strips->count = 0;

	for (; seen != 0; seen &= seen - 1) {
		int strip = __builtin_ctzll(seen);
		Pixels pixels = locate(painter, strips, strip, blend);
		int offset = strips->offsets[strip];
		if (pixels.facet->fades) {
			int row = painter->band.top + offset / painter->band.stride;
			pixels.show &= unfaded(&painter->setting.fade, pixels.columns, (float)row + 0.5F, shrink_of(&pixels));
		}
		Ints texel = look_up(painter, &pixels);
		Ints *colours = (Ints *)(painter->band.colours + offset);
		if (blend) {
			Ints alpha = (Ints)((Words)texel >> 24);
			texel = mix(*colours, hazed(&painter->setting.haze, texel, pixels.depth), alpha + (alpha >> 7)) | OPAQUE;
		} else {
			/* Alpha is the top byte, so half of it is the sign. */
			pixels.show &= negative(texel | painter->solid);
			Floats *depths = (Floats *)(painter->band.depths + offset);
			*depths = choose(pixels.show, pixels.depth, *depths);
		}
		*colours = either(pixels.show, texel, *colours);
	}
}

/** Where the middles of rows enter a facet and leave it. */
LOOP void cross(const R3dFacet *facet, Floats y, Floats *left, Floats *right)
{
	*left = FLOATS(INFINITY);
	*right = FLOATS(-INFINITY);
	for (int i = 0; i < 4; i++) {
		/* From its upper end, so that two facets agree on an edge that they share. */
		int rises = facet->y[(i + 1) & 3] < facet->y[i];
		int upper = (i + rises) & 3;
		int lower = (i + 1 - rises) & 3;
		float slope = (facet->x[lower] - facet->x[upper]) / (facet->y[lower] - facet->y[upper]);
		Floats x = facet->x[upper] + (y - facet->y[upper]) * slope;
		Mask crosses = not_above(FLOATS(facet->y[upper]), y) & below(y, FLOATS(facet->y[lower]));
		*left = choose(crosses, least(x, *left), *left);
		*right = choose(crosses, greatest(x, *right), *right);
	}
}

LOOP void fill_bin(const Painter *painter, const uint16_t *bin, bool blend)
{
	const R3dBand *band = &painter->band;
	Strips strips;
	strips.count = 0;
	for (ptrdiff_t i = 0, count = arrlen(bin); i < count; i++) {
		const char *coming = (const char *)&painter->facets[bin[GLM_MIN(i + FACETS_AHEAD, count - 1)]];
		__builtin_prefetch(coming);
		__builtin_prefetch(coming + sizeof(R3dFacet) - 1);
		const R3dFacet *facet = &painter->facets[bin[i]];
		int bottom = GLM_MIN(facet->bottom, band->bottom);
		for (int top = GLM_MAX(facet->top, band->top); top < bottom; top += LANES) {
			Floats y = TO_FLOATS(lane_numbers() + top) + 0.5F;
			Floats left;
			Floats right;
			cross(facet, y, &left, &right);
			Ints rows = (lane_numbers() + (top - band->top)) * band->stride;
			Floats columns = TO_FLOATS(first_pixel(left, painter->setting.width));
			Floats ends =
			    choose(below(y, FLOATS(bottom)), TO_FLOATS(first_pixel(right, painter->setting.width)), FLOATS(0));
			/* One strip of each row at a time. Those of rows that have ended are empty, and will be dropped. */
			do {
				*(Ints *)&strips.facets[strips.count] = INTS(bin[i]);
				*(Ints *)&strips.offsets[strips.count] = rows + TO_INTS(columns);
				*(Floats *)&strips.columns[strips.count] = columns;
				*(Floats *)&strips.rows[strips.count] = y - facet->y[0];
				*(Floats *)&strips.ends[strips.count] = ends;
				strips.count += GLM_MIN(bottom - top, LANES);
				if (strips.count > MAX_STRIPS - LANES) paint(painter, &strips, blend);
				columns = least(columns + LANES, ends);
			} while (bits_of(below(columns, ends)) != 0);
		}
	}
	paint(painter, &strips, blend);
}

TARGET static void fill(const R3dSetting *setting, const R3dBand *band, const R3dLot *lot, const uint16_t *bin)
{
	bool cutout = lot->pass == R3D_PASS_CUTOUT || lot->pass == R3D_PASS_FINE;
	Painter painter = {.setting = *setting, .band = *band, .facets = lot->facets, .solid = cutout ? 0 : OPAQUE};
	for (int level = 0; level < R3D_ATLAS_LEVELS; level++) {
		painter.texels[level] = (const int32_t *)setting->atlas->levels[level];
		painter.row_texels[level] = R3D_ATLAS_STRIDE >> level;
		painter.last_texels[level] = painter.row_texels[level] * (setting->atlas->height >> level) - 2 * R3D_MAX_LANES;
	}
	if (lot->pass == R3D_PASS_BLEND) {
		fill_bin(&painter, bin, true);
	} else {
		fill_bin(&painter, bin, false);
	}
}
