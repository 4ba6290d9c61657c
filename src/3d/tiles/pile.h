/**
 * @file
 * A tile's sprites, gathered into one picture about an anchor.
 */
#ifndef R3D_TILES_PILE_H
#define R3D_TILES_PILE_H

#include "3d/tiles/capture.h"

enum {
	R3D_MAX_LAYERS = 96 /**< More than a building of sixteen tiles has; any beyond are left out. */
};

typedef struct R3dPile {
	int x, y, z; /**< The anchor. */
	int count;
	R3dLayer layers[R3D_MAX_LAYERS];
} R3dPile;

void r3d_pile_start(R3dPile *pile, int x, int y, int z);

/** A pile of one sprite, about its own anchor. */
void r3d_pile_of(R3dPile *pile, const R3dDraw *draw);

/** Add a layer that is already placed from the pile's anchor. */
void r3d_pile_append(R3dPile *pile, R3dLayer layer);

/** The place in a pile where the 2D game would draw a sprite. */
R3dLayer r3d_pile_layer(const R3dPile *pile, const R3dDraw *draw);

/** Add a sprite there. */
void r3d_pile_add(R3dPile *pile, const R3dDraw *draw);

/** Add all the sprites of a part, or for the ground and highlights those on one face. */
void r3d_pile_gather(R3dPile *pile, const R3dCapture *capture, R3dDrawPart part, int face);

/** The place in a pile of a child sprite, given that of its parent. */
R3dLayer r3d_child_layer(R3dArt *art, const R3dDraw *child, const R3dLayer *parent);

static inline R3dStack r3d_pile_stack(const R3dPile *pile)
{
	R3dStack stack = {pile->layers, pile->count};
	return stack;
}

#endif
