/**
 * @file
 * Stacks of sprites, flattened into cells of the atlas, each once.
 *
 * Colours are resolved here, ahead of time: a back end needs one texture look-up for any sprite in any livery. The
 * few texels whose palette entries are animated are listed, and rewritten when the palette changes.
 */
#ifndef R3D_SPRITES_CELLS_H
#define R3D_SPRITES_CELLS_H

#include "3d/sprites/atlas.h"
#include "3d/sprites/grain.h"

enum {
	R3D_WATER_ALPHA = 254 /**< Marks the texels of water, for a back end that lets it catch the sky. */
};

typedef struct R3dCell {
	float origin_x, origin_y; /**< The stack's anchor, in atlas texels. */
	float scale;              /**< Texels to a normal-zoom pixel. */
	float slope;              /**< r3d_grain_slope of the grain that it was straightened for. */
	R3dRect area;             /**< The normal-zoom pixels, from the anchor, that the atlas holds. */
	R3dRect bounds;           /**< Those around what is painted; empty when nothing is, or there was no room. */
	float centre_v;           /**< The row of its centre of mass. */
	float cover;              /**< How many normal-zoom pixels it paints. */
	R3dColour mean;
	bool translucent;  /**< It has to be blended: cutting it out would lose it. */
	bool finer_exists; /**< Its art has more detail than the cell was allowed. */
} R3dCell;

typedef struct R3dCellRequest {
	R3dStack stack;
	R3dRect reach; /**< Pixels beyond the sprites that will be looked up too. May be empty. */
	int zoom;      /**< The finest that is worth having. */
	bool filled;   /**< It has no transparent texels, so that filtering finds water right up to a tile's edge. */
	R3dGrain
	    grain; /**< Straighten it, to paint faces with. `reach` is then the part of the straightened picture to keep. */
	bool doubtful; /**< Leave it empty unless that grain prevails. */
} R3dCellRequest;

typedef struct R3dCells {
	R3dArt *art;
	R3dAtlas *atlas;
	R3dColour palette[R3D_PALETTE_SIZE];
	bool full; /**< A cell has been left empty for want of room. */
	struct R3dKnownCell *known;
	struct R3dAnimatedCell *animated;
	int next_animated;
} R3dCells;

/** @return NULL when memory runs out. */
R3dCells *r3d_cells_create(R3dArt *art, const R3dColour palette[R3D_PALETTE_SIZE], int atlas_height_limit);
void r3d_cells_destroy(R3dCells *cells);

/** May decode sprites, so the game must be locked. */
R3dCell r3d_cells_get(R3dCells *cells, R3dCellRequest request);

/** A cell of one colour, which all texture coordinates look up. */
R3dCell r3d_cells_swatch(R3dCells *cells, R3dColour colour);

/** Take a new palette, and bring animated cells up to date in turn, until so many texels have been done. */
void r3d_cells_animate(R3dCells *cells, const R3dColour palette[R3D_PALETTE_SIZE], int enough_texels);

/** The texel at normal-zoom pixel coordinates from the anchor; transparent outside the cell. */
R3dColour r3d_cell_sample(const R3dCells *cells, const R3dCell *cell, float u, float v);

#endif
