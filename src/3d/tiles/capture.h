/**
 * @file
 * One tile as the game describes it: what the map says it is, and the sprites that its draw routine emits.
 *
 * Places are in game units from the tile's north corner, with z from the sea. Neither struct has padding, so a
 * capture can be hashed to see whether a tile has changed.
 */
#ifndef R3D_TILES_CAPTURE_H
#define R3D_TILES_CAPTURE_H

#include "3d/sprites/canvas.h"
#include "3d/terrain/surface.h"

/** Which routine emitted a sprite. */
typedef enum R3dDrawPart {
	R3D_PART_GROUND,      /**< `detail` is the face of a half-tile slope that it lies on. */
	R3D_PART_HIGHLIGHT,   /**< Likewise. */
	R3D_PART_PLOT_GROUND, /**< That of a building's other tiles, which lay it themselves. */
	R3D_PART_FOUNDATION,  /**< The walls that the 2D game shows. */
	R3D_PART_CORNER_DOT,
	R3D_PART_FACING, /**< No sprite: what is about to be built here will open toward the R3dSide in `detail`. */
	R3D_PART_OBJECT, /**< What it is depends on the tile's kind. */
	R3D_PART_CHILD,  /**< Offset from the anchor of the sprite before it, or with `detail` from its top left pixel. */
	R3D_PART_SPAN,
	R3D_PART_PILLAR,
	R3D_PART_RAIL_CATENARY, /**< `detail` says that it is on the bridge above. */
	R3D_PART_ROAD_CATENARY,
	R3D_PART_SIGNAL,   /**< Seen from the front. `detail` is the direction of travel, with R3D_SIGNAL_CLEAR. The next
	                      sprite is the same signal as the 2D game has it. */
	R3D_PART_OPPOSITE, /**< The art of a tunnel entrance or a depot that faces the other way. */
} R3dDrawPart;

enum { R3D_SIGNAL_CLEAR = 8 };

typedef struct R3dDraw {
	R3dLayer layer;
	int16_t x, y, z;        /**< Its anchor. */
	int16_t min[3], max[3]; /**< The box that the game sorts it by, which is no more than a hint at its shape. */
	uint8_t part;           /**< An R3dDrawPart. */
	uint8_t detail;
} R3dDraw;

typedef enum R3dTileKind {
	R3D_TILE_EMPTY, /**< Outside the map, where only the corner dot is drawn. */
	R3D_TILE_FIELD,
	R3D_TILE_TREES,
	R3D_TILE_RAIL,
	R3D_TILE_ROAD,
	R3D_TILE_BUILDING,  /**< A house, an industry or an object. */
	R3D_TILE_RIG,       /**< An industry at sea, which may stand on legs. */
	R3D_TILE_SHED,      /**< A depot or a hangar, with a door toward `side`. */
	R3D_TILE_BOATHOUSE, /**< A ship depot, which has another door opposite. */
	R3D_TILE_DOCK,      /**< Either tile of a dock, which runs along `side`. */
	R3D_TILE_LOCK,
	R3D_TILE_PLATFORM, /**< A station that vehicles drive through, along `side`. */
	R3D_TILE_FACILITY, /**< Any other station, and other water. */
	R3D_TILE_RAMP,     /**< A bridge's head; the bridge is toward `side`. */
	R3D_TILE_PORTAL,   /**< A tunnel's entrance; the hill is toward `side`. */
} R3dTileKind;

static inline bool r3d_tile_has_buildings(int kind)
{
	return kind >= R3D_TILE_BUILDING && kind <= R3D_TILE_FACILITY;
}

typedef struct R3dTileFacts {
	int16_t level;
	int16_t deck_z; /**< Of the bridge above, if any. */
	uint8_t slope;  /**< With `level`, the R3dSurface on top of the foundation. */
	uint8_t kind;   /**< An R3dTileKind. */
	uint8_t side;   /**< An R3dSide. */
	uint8_t deck_axis;
	uint8_t finished;                /**< A building that is no longer under construction: any change is animation. */
	uint8_t plot_x, plot_y;          /**< This tile's place in a building that has several on one level. */
	uint8_t plot_width, plot_height; /**< That building's size, from 1 to 4. */
	uint8_t wired_sides;             /**< Bit n for each R3dSide n that a road with catenary reaches. */
} R3dTileFacts;

typedef struct R3dCapture {
	R3dTileFacts facts;
	const R3dDraw *draws; /**< In the game's order. */
	int count;
} R3dCapture;

/** Any tile of the map, or of the empty row beyond its south sides. The draws last until the next call. */
typedef R3dCapture (*R3dCaptureTile)(int x, int y);

uint64_t r3d_capture_hash(const R3dCapture *capture);

/**
 * A building of several tiles is cut into a sprite for each. Give them all to its north tile, so that it stays whole.
 * @param gathered An stb_ds array, for the result's draws.
 */
R3dCapture r3d_capture_join_plot(R3dCapture capture, int x, int y, R3dCaptureTile capture_tile, R3dDraw **gathered);

static inline R3dSurface r3d_capture_surface(const R3dCapture *capture)
{
	R3dSurface surface = {capture->facts.level, capture->facts.slope};
	return surface;
}

#endif
