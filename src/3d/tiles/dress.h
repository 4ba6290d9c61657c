/**
 * @file
 * Painting shapes and billboards with a tile's sprites, and adding them to its mesh.
 *
 * Paint and glass get quads of their own, since glass has to be blended. Near the camera, a face whose lines run along
 * one axis of the map is painted from a straightened cell (sprites/grain.h).
 */
#ifndef R3D_TILES_DRESS_H
#define R3D_TILES_DRESS_H

#include "3d/tiles/builder.h"

/** @param piles One for each view that the shape uses. @param cutouts The pass for faces that have holes. */
void r3d_dress_shape(R3dBuilder *builder, const R3dShape *shape, const R3dPile *piles, int count, const R3dPlace *place,
                     R3dPass cutouts);

/** The same for a depot or a hangar, with its doors where the map has them. */
void r3d_dress_shed(R3dBuilder *builder, const R3dShape *fitted, const R3dPile *skin, const R3dPlace *place);

/** Add the shape that a recipe makes of a pile. */
void r3d_dress_structure(R3dBuilder *builder, const R3dPile *pile, R3dRecipe recipe, R3dPass cutouts);

/** The best cell for one face. On a level square, such as the ground, the art decides which way the lines run. */
R3dCell r3d_dress_face_cell(R3dBuilder *builder, const R3dShapeQuad *face, R3dCellRequest request);

void r3d_dress_billboard(R3dBuilder *builder, const R3dPile *pile, vec3s foot, R3dPass pass);

/** The same for one sprite. */
void r3d_dress_post(R3dBuilder *builder, const R3dDraw *draw, vec3s foot, R3dPass pass);

#endif
