/**
 * @file
 * Turning one captured tile into quads.
 *
 * r3d_tile_build is the way in. The rest is shared by the files that build the parts of a tile. Places are in game
 * units from the tile's north corner, with z from the sea, as in capture.h.
 */
#ifndef R3D_TILES_BUILDER_H
#define R3D_TILES_BUILDER_H

#include "3d/structures/structures.h"
#include "3d/terrain/terrain.h"
#include "3d/tiles/mesh.h"
#include "3d/tiles/pile.h"
#include "3d/tiles/shapes.h"

/** Sprites for what the 2D game never shows. */
typedef struct R3dStockSprites {
	uint32_t foundation; /**< Both of its south walls are a level high. */
	uint32_t earth;      /**< A flat tile, for the map's sides. */
	uint32_t water;      /**< A flat tile, for the sea around the map. */
} R3dStockSprites;

/** Bits; with neither, everything is a solid. */
typedef enum R3dStyle {
	R3D_STYLE_SOLIDS = 0,
	R3D_STYLE_BILLBOARDS = 1, /**< Buildings and vehicles turn to the camera. What lies along a track cannot. */
	R3D_STYLE_CLASSIC =
	    2, /**< Seen from the classic direction alone, for which signals and catenary are drawn as they are. */
} R3dStyle;

/** What tiles are built with. */
typedef struct R3dWorkshop {
	const R3dTerrain *terrain;
	R3dCells *cells;
	R3dShapes *shapes;
	R3dStockSprites stock;
	R3dStyle style;
} R3dWorkshop;

/** What building a tile found out, and needs again the next time. */
typedef struct R3dTileNotes {
	uint64_t awaited;                /**< The key of a shape for which a stand-in was used; or 0. */
	uint64_t building;               /**< The key of the finished building's shape; or 0. */
	bool finer_exists;               /**< A finer zoom would give another result. */
	uint8_t plot_width, plot_height; /**< Tiles that its quads stand on. */
} R3dTileNotes;

typedef struct R3dBuilder {
	const R3dWorkshop *workshop;
	const R3dCapture *capture;
	int x, y;
	int zoom;
	R3dMesh *mesh;
	R3dHold *hold; /**< Gains the cells that the mesh is painted with. */
	R3dTileNotes notes;
	R3dPlace place;
	struct {
		R3dShape shape; /**< Borrowed. */
		R3dPlot plot;
		int z;
	} fitted; /**< The last of the tile's buildings to get a shape. */
} R3dBuilder;

/** Add a tile to a mesh. The builder needs all but its place, and its notes from the last time. */
void r3d_tile_build(R3dBuilder *builder);

R3dCell r3d_builder_cell(R3dBuilder *builder, R3dCellRequest request);
R3dCell r3d_builder_swatch(const R3dBuilder *builder, R3dColour colour);
R3dPlace r3d_builder_place(const R3dBuilder *builder, const R3dPile *pile);

/** The ground's z under a place. */
float r3d_builder_ground(const R3dBuilder *builder, float x, float y);

const R3dSolid *r3d_builder_solid(R3dBuilder *builder, const R3dStack *views, R3dRecipe recipe, uint64_t akin);

R3dCell r3d_builder_sprite(R3dBuilder *builder, const R3dDraw *draw);
bool r3d_builder_is_classic(const R3dBuilder *builder);

/** A ramp climbs from flat ground, and is level on a slope. Heights are from the tile's own. */
R3dSpan r3d_ramp_span(const R3dTileFacts *facts);

/** The middle of the bottom of a sprite's box. */
vec3s r3d_draw_foot(const R3dDraw *draw);

/** Whether a ground sprite is a fence, and so belongs to r3d_build_lineside. */
bool r3d_is_ground_fence(R3dBuilder *builder, const R3dDraw *draw);

void r3d_build_ground(R3dBuilder *builder);
void r3d_build_buildings(R3dBuilder *builder);
void r3d_build_lineside(R3dBuilder *builder);
void r3d_build_spans(R3dBuilder *builder);
void r3d_build_catenary(R3dBuilder *builder);

#endif
