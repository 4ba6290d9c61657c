/**
 * @file
 * A building's sprites, sorted by what they do for it.
 */
#ifndef R3D_TILES_FABRIC_H
#define R3D_TILES_FABRIC_H

#include "3d/solids/fit.h"
#include "3d/tiles/pile.h"

enum { R3D_MAX_LOOSE = 16 };

typedef struct R3dFabric {
	R3dArt *art;
	const R3dCapture *capture;
	R3dPile walls;                 /**< Those that give its shape. */
	R3dPile skin;                  /**< Those, and the children that lie on them. */
	R3dLayer loose[R3D_MAX_LOOSE]; /**< Children that stand clear of them: flames, flags, wheels. */
	int loose_count;
	int loose_behind; /**< So many of them are drawn before the last of the walls. */
} R3dFabric;

/** With no sprites, anchored at a height over the tile's north corner. */
void r3d_fabric_start(R3dFabric *fabric, R3dArt *art, const R3dCapture *capture, int z);

/** Add one of the capture's sprites, and its children. */
void r3d_fabric_add(R3dFabric *fabric, const R3dDraw *draw);

/**
 * Some buildings are painted into their ground, and have sprites only for what rises beyond its north sides. If this is
 * one, put that ground behind its sprites.
 */
void r3d_fabric_take_in_ground(R3dFabric *fabric, R3dPlot plot);

/**
 * Move the sprites that only run around the edge of the tile to a fabric of their own. Fitted apart, neither the fence
 * nor the house hides any of the other.
 * @return False, having moved nothing, unless there are both.
 */
bool r3d_fabric_split_fence(R3dFabric *fabric, R3dFabric *fence);

/** Whether it is nothing but a fence or a hedge around its tile. */
bool r3d_fabric_is_fence(const R3dFabric *fabric);

#endif
