/** @file Haze and backdrop, laid over a row once: far cheaper than for each facet that is drawn there. */

LOOP Ints backdrop_at(const R3dAtlas *atlas, const R3dBackdropRow *backdrop, int column, Mask wanted)
{
	if (backdrop->water == 0) return INTS(backdrop->colour);
	Words columns = (Words)(lane_numbers() + column);
	/* Half game units. */
	Words x = (backdrop->x + columns * backdrop->dx) >> 27;
	Words y = (backdrop->y + columns * backdrop->dy) >> 27;
	Words u = (backdrop->origin_x + y - x) >> backdrop->level;
	Words v = (backdrop->origin_y + (x + y) / 2) >> backdrop->level;
	Ints water =
	    gather((const int32_t *)atlas->levels[backdrop->level], v * (R3D_ATLAS_STRIDE >> backdrop->level) + u, wanted);
	return (int32_t)backdrop->colour + mix(INTS(0), water, INTS(backdrop->water));
}

TARGET static void finish(const R3dSetting *shared, const R3dBand *band, int row, R3dBackdropRow backdrop)
{
	/* Copies that the stores to pixels cannot alias. */
	const R3dSetting setting = *shared;
	const R3dHaze haze = setting.haze;
	const Floats *depths = (const Floats *)(band->depths + (ptrdiff_t)(row - band->top) * band->stride);
	Ints *colours = (Ints *)(band->colours + (ptrdiff_t)(row - band->top) * band->stride);
	for (int column = 0; column < setting.width; column += LANES, depths++, colours++) {
		Mask bare = not_above((Floats)INTS(R3D_UNDRAWN_BYTE * 0x01010101), *depths);
		Floats depth = choose(bare, FLOATS(0), *depths);
		Ints colour = *colours;
		if (bits_of(below(FLOATS(haze.clear_depth), depth)) != 0) colour = hazed(&haze, colour, depth);
		if (bits_of(bare) != 0) colour = either(bare, backdrop_at(setting.atlas, &backdrop, column, bare), colour);
		*colours = colour | OPAQUE;
	}
}
