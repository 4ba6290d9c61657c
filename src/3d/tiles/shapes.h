/**
 * @file
 * Every shape that has been derived from the sprites, each made once.
 *
 * A shape depends on its sprites and its recipe, not on their colours. Structures and fences are made on the spot.
 * Buildings and vehicles go to the worker, and until it is done a stand-in answers for them.
 */
#ifndef R3D_TILES_SHAPES_H
#define R3D_TILES_SHAPES_H

#include "3d/solids/fit.h"
#include "3d/sprites/cells.h"

typedef enum R3dRecipeKind {
	R3D_RECIPE_BUILDING, /**< Values: the plot's x0, y0, x1, y1. Variant: an R3dPlotUse. */
	R3D_RECIPE_VEHICLE,  /**< Variant: an R3dBody. */
	R3D_RECIPE_WALL,     /**< Values: from, to, thickness. */
	R3D_RECIPE_DECK,     /**< Values: z_north, z_south. Variant: the axis, as for the next five. */
	R3D_RECIPE_RAMP,
	R3D_RECIPE_RAILING,
	R3D_RECIPE_PILLARS,
	R3D_RECIPE_CANOPY,
	R3D_RECIPE_BANK,     /**< Values: whether it is the near one. */
	R3D_RECIPE_OVERHEAD, /**< Values: the z at each corner. */
	R3D_RECIPE_CARD,
	R3D_RECIPE_NORTH_WALLS,
	R3D_RECIPE_PORTAL, /**< Variant: the side that the hill is on. */
} R3dRecipeKind;

typedef struct R3dRecipe {
	int32_t kind;
	int32_t variant;
	float values[7];
} R3dRecipe;

typedef struct R3dSolid {
	uint64_t key;
	R3dShape shape; /**< Borrowed until the next r3d_shapes_collect. */
	bool final;     /**< Otherwise it is a stand-in. */
} R3dSolid;

typedef struct R3dShapeRequest {
	R3dRecipe recipe;
	const R3dStack *views; /**< Eight for a vehicle; for a railing itself and its deck; otherwise one. */
	R3dPoint place;
	uint64_t akin; /**< The key of a shape to keep if these sprites are another frame of its animation; or 0. */
} R3dShapeRequest;

typedef struct R3dShapes R3dShapes;

/** @return NULL when memory runs out or the worker cannot be started. */
R3dShapes *r3d_shapes_create(R3dArt *art, const R3dColour palette[R3D_PALETTE_SIZE]);
void r3d_shapes_destroy(R3dShapes *shapes);

/** May decode sprites, so the game must be locked. The result is valid until the next call. */
const R3dSolid *r3d_shapes_get(R3dShapes *shapes, const R3dShapeRequest *request);

bool r3d_shapes_is_final(R3dShapes *shapes, uint64_t key);

/** Take in what the worker has finished, and tell it what is near. @return Whether there was anything. */
bool r3d_shapes_collect(R3dShapes *shapes, R3dPoint focus);

/** A shape that the worker has fitted, and its sprites. Both are borrowed. */
typedef struct R3dFitted {
	R3dShape shape;
	R3dStack views[R3D_VIEWS];
	int view_count;
} R3dFitted;

/** Wait for the worker. @return All that it has ever fitted to something visible, as an stb_ds array. */
R3dFitted *r3d_shapes_finish(R3dShapes *shapes);

/** The picture that a shape's texture coordinates are for: plain colours at normal zoom. The caller frees its pixels.
 */
R3dImage r3d_shapes_picture(R3dShapes *shapes, R3dStack stack);

#endif
