/**
 * @file
 * Where a blob of bare pixels stands or lies, and its quads. Private to the fitter.
 */
#ifndef R3D_SOLIDS_CARDS_H
#define R3D_SOLIDS_CARDS_H

#include "3d/solids/bare.h"

enum {
	R3D_MIN_BLOB_PIXELS = 8,     /**< Smaller specks are not worth two quads. */
	R3D_MIN_CROSSED_PIXELS = 24, /**< From here on a card is missed when it is seen edge on. */
};

/** Indices into a picture. */
typedef struct R3dPixels {
	int *indices;
	int count;
} R3dPixels;

/**
 * Append cards or decals; none if they would hang in the air or stand apart from what they belong to.
 * @param blob    Is reordered.
 * @param may_lie Whether it is within the plot's outline, and so could be painted on the ground.
 */
void r3d_cards_add(const R3dBare *bare, R3dPixels blob, bool may_lie);

#endif
