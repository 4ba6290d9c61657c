/**
 * @file
 * The body of fill.c, which includes it once for each instruction set. That defines NAME, which makes a function's
 * name its own; TARGET, its attributes; and NAME(any) and NAME(gather).
 */

TARGET static inline Ints NAME(mix)(Ints under, Ints over, Ints weight)
{
	Words rest = 256 - (Words)weight;
	Words red_blue = ((Words)under & 0xFF00FF) * rest + ((Words)over & 0xFF00FF) * (Words)weight;
	Words green = ((Words)under & 0xFF00) * rest + ((Words)over & 0xFF00) * (Words)weight;
	return (Ints)((((red_blue & 0xFF00FF00) | (green & 0xFF0000)) >> 8) | 0xFF000000);
}

/** The same screen door as the GL back end's. */
TARGET static inline Ints NAME(unfaded)(const R3dBand *band, Floats x, float y)
{
	Floats across = (x - band->fade_x) / band->fade_radius;
	float down = (y - band->fade_y) / band->fade_radius;
	Floats door = x * 0.7548777F + y * 0.5698403F;
	door -= __builtin_convertvector(__builtin_convertvector(door, Ints), Floats);
	Floats reach = 1 - door / 4;
	return (door >= 0.85F) | (across * across + down * down >= reach * reach);
}

TARGET static ALWAYS_INLINE void NAME(fill_facet)(const R3dBand *band, const R3dFacet *facet, bool cutout, bool blend)
{
	int top = GLM_MAX(facet->top, band->top);
	int bottom = GLM_MIN(facet->bottom, band->bottom);
	int starts[R3D_BAND_ROWS + R3D_LANES];
	int ends[R3D_BAND_ROWS + R3D_LANES];
	for (int row = top; row < bottom; row += R3D_LANES) {
		Floats y = LANE_MIDDLES + (float)row;
		Floats left = (Floats){0} + (float)band->width;
		Floats right = {0};
		for (int i = 0; i < 4; i++) {
			/* From its upper end, so that two facets agree on an edge that they share. */
			int upper = facet->y[i] < facet->y[(i + 1) & 3] ? i : (i + 1) & 3;
			int lower = upper == i ? (i + 1) & 3 : i;
			float rows = facet->y[lower] - facet->y[upper];
			if (rows == 0) continue;
			Floats x = facet->x[upper] + (y - facet->y[upper]) * ((facet->x[lower] - facet->x[upper]) / rows);
			Ints crosses = (y >= facet->y[upper]) & (y < facet->y[lower]);
			left = (Floats)SELECT(crosses & (x < left), (Ints)x, (Ints)left);
			right = (Floats)SELECT(crosses & (x > right), (Ints)x, (Ints)right);
		}
		/* Rounding toward zero from beyond the right edge gives the first pixel whose middle is not to the left. */
		float beyond = (float)band->width + 0.5F;
		left = (Floats)((Ints)left & (left > 0));
		right = (Floats)SELECT(right > (float)band->width, (Ints)((Floats){0} + (float)band->width), (Ints)right);
		*(Ints *)&starts[row - top] = band->width - __builtin_convertvector(beyond - left, Ints);
		*(Ints *)&ends[row - top] = band->width - __builtin_convertvector(beyond - right, Ints);
	}

	const R3dFacet p = *facet;
	const int32_t *texels = (const int32_t *)band->atlas->levels[p.level];
	const int row_texels = R3D_ATLAS_STRIDE >> p.level;
	const int texel_count = row_texels * (band->atlas->height >> p.level) - 2 * R3D_LANES;
	const Ints haze_colour = (Ints){0} + (int32_t)band->haze_colour;
	for (int row = top; row < bottom; row++) {
		float y = (float)row + 0.5F - p.y[0];
		/* What is blended lies on something else, and must win over it. */
		float depth_at = p.depth.at + p.depth.dy * y - (blend ? fabsf(p.depth.dy) + 1e-3F : 0);
		float shrink_at = p.shrink.at + p.shrink.dy * y;
		float u_at = p.u.at + p.u.dy * y;
		float v_at = p.v.at + p.v.dy * y;
		ptrdiff_t offset = (ptrdiff_t)(row - band->top) * band->stride;
		for (int column = starts[row - top], end = ends[row - top]; column < end; column += R3D_LANES) {
			Floats *depths = (Floats *)(band->depths + offset + column);
			Ints *colours = (Ints *)(band->colours + offset + column);
			Floats middles = LANE_MIDDLES + (float)column;
			Floats x = middles - p.x[0];
			Floats depth = depth_at + p.depth.dx * x;
			Ints shows = (middles < (float)end) & (depth <= *depths);
			if (p.fades) shows &= NAME(unfaded)(band, middles, (float)row + 0.5F);
			if (!NAME(any)(shows)) continue;

			Floats w = 1 / (shrink_at + p.shrink.dx * x);
			Ints index = (Ints)((Words) __builtin_convertvector((v_at + p.v.dx * x) * w, Ints) * (uint32_t)row_texels +
			                    (Words) __builtin_convertvector((u_at + p.u.dx * x) * w, Ints));
			/* Lanes beyond the facet may point anywhere. */
			index &= ~(index >> 31);
			index &= (index - texel_count) >> 31;
			/* Each row of texels is in another cache line, and the picture mostly runs down them. */
			__builtin_prefetch(texels + GLM_MIN(index[0] + ROWS_AHEAD * row_texels, texel_count));
			Ints texel = NAME(gather)(texels, index, shows);
			/* Alpha is the top byte, so half of it is the sign. */
			if (cutout) shows &= texel >> 31;
			Ints colour = texel | OPAQUE;
			if (p.haze != 0) colour = NAME(mix)(texel, haze_colour, (Ints){0} + p.haze);
			if (blend) {
				Ints alpha = (Ints)((Words)texel >> 24);
				colour = NAME(mix)(*colours, colour, alpha + (alpha >> 7));
			} else {
				*depths = (Floats)SELECT(shows, (Ints)depth, (Ints)*depths);
			}
			*colours = SELECT(shows, colour, *colours);
		}
	}
}

TARGET static void NAME(fill)(const R3dBand *shared, const R3dFacet *facets, const uint32_t *indices, size_t count)
{
	/* A copy that the stores to pixels cannot alias. */
	const R3dBand band = *shared;
	for (size_t i = 0; i < count; i++) {
		const R3dFacet *facet = &facets[indices[i]];
		if (facet->pass == R3D_PASS_BLEND) {
			NAME(fill_facet)(&band, facet, false, true);
		} else if (facet->pass == R3D_PASS_CUTOUT || facet->pass == R3D_PASS_FINE) {
			NAME(fill_facet)(&band, facet, true, false);
		} else {
			NAME(fill_facet)(&band, facet, false, false);
		}
	}
}
