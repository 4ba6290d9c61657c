/**
 * @file
 * The units that the library shares with the game.
 *
 * The world is measured in tiles on all three axes, z up, right-handed. The game's art is measured in "game units":
 * 16 to a tile along the ground and 8 to a height level. The classic picture puts the game-unit point (x, y, z) at
 * u = 2 (y - x) pixels to the right and v = x + y - z pixels down.
 */
#ifndef R3D_UNITS_H
#define R3D_UNITS_H

enum {
	R3D_TILE_UNITS = 16,
	R3D_LEVEL_UNITS = 8,
};

/** Tiles in a height level, 0.5 / sqrt(6): what makes yaw 45, pitch 30 equal the classic picture. */
#define R3D_LEVEL_TILES 0.20412414523193151
/** Tiles in one game unit along the ground, and in one upward. */
#define R3D_GROUND_UNIT_TILES (1.0F / 16.0F)
#define R3D_HEIGHT_UNIT_TILES ((float)(R3D_LEVEL_TILES / 8.0))
/** Pixels of normal-zoom art across one tile of the picture plane, 32 sqrt(2). */
#define R3D_ART_PIXELS_PER_TILE 45.254833995939045

static inline float r3d_classic_u(float x, float y)
{
	return 2.0F * (y - x);
}

static inline float r3d_classic_v(float x, float y, float z)
{
	return x + y - z;
}

#endif
