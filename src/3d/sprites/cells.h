/**
 * @file
 * Stacks of sprites, flattened into cells of the atlas, each once.
 *
 * Colours are resolved here, ahead of time: a back end needs one texture look-up for any sprite in any livery.
 */
#ifndef R3D_SPRITES_CELLS_H
#define R3D_SPRITES_CELLS_H

#include "3d/sprites/cache.h"
#include "3d/sprites/grain.h"

enum {
	R3D_WATER_ALPHA = 254 /**< Marks the texels of water, for a back end that lets it catch the sky. */
};

typedef struct R3dCellRequest {
	R3dStack stack;
	R3dRect reach; /**< Pixels beyond the sprites that will be looked up too. May be empty. */
	int zoom;      /**< The finest that is worth having. */
	bool filled;   /**< It has no transparent texels, so that filtering finds water right up to a tile's edge. */
	R3dGrain
	    grain; /**< Straighten it, to paint faces with. `reach` is then the part of the straightened picture to keep. */
	bool doubtful; /**< Leave it empty unless that grain prevails. */
	R3dHold *hold; /**< Gains the cell. Without one, its texels may be gone after the next request. */
} R3dCellRequest;

typedef struct R3dCells {
	R3dArt *art;
	R3dCache cache;
	R3dColour palette[R3D_PALETTE_SIZE];
} R3dCells;

/** @return NULL when memory runs out. */
R3dCells *r3d_cells_create(R3dArt *art, const R3dColour palette[R3D_PALETTE_SIZE], int atlas_height_limit);
void r3d_cells_destroy(R3dCells *cells);

/** May decode sprites, so the game must be locked. */
R3dCell r3d_cells_get(R3dCells *cells, R3dCellRequest request);

/** A cell of one colour, which all texture coordinates look up. */
R3dCell r3d_cells_swatch(R3dCells *cells, R3dColour colour, R3dHold *hold);

/** Take a new palette, and bring animated cells up to date in turn, until so many texels have been done. */
void r3d_cells_animate(R3dCells *cells, const R3dColour palette[R3D_PALETTE_SIZE], int enough_texels);

/** The texel at normal-zoom pixel coordinates from the anchor; transparent outside the cell. */
R3dColour r3d_cell_sample(const R3dCells *cells, const R3dCell *cell, float u, float v);

#endif
