/**
 * @file
 * Which squares of a grid are taken. Rectangles can be given back, which a skyline packer does not allow.
 *
 * Each goes to the first place that it fits, from the top, so the rows in use stay few.
 */
#ifndef R3D_SPRITES_SPACE_H
#define R3D_SPRITES_SPACE_H

#include "3d/geometry.h"

enum { R3D_SPACE_COLUMNS = 512 };

typedef struct R3dSpace R3dSpace;

/** Release it with free. @return NULL when memory runs out. */
R3dSpace *r3d_space_create(int rows);

/** @param[in,out] rect Its size is given, and is not 0; its place is found. @return False when there is none. */
bool r3d_space_take(R3dSpace *space, R3dRect *rect);

void r3d_space_give_back(R3dSpace *space, R3dRect rect);

#endif
