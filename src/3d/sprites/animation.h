/**
 * @file
 * The few texels of the atlas whose palette entries are animated, and rewriting them when the palette changes.
 */
#ifndef R3D_SPRITES_ANIMATION_H
#define R3D_SPRITES_ANIMATION_H

#include "3d/sprites/atlas.h"
#include "3d/sprites/canvas.h"

/** Starts as zeros. */
typedef struct R3dAnimation {
	struct R3dAnimatedPicture *pictures; /**< An stb_ds map. */
	int next;
} R3dAnimation;

void r3d_animation_free(R3dAnimation *animation);

/** Note the animated texels, if any, of a canvas that has been copied to a part of the atlas. */
void r3d_animation_add(R3dAnimation *animation, uint64_t key, const R3dCanvas *canvas, R3dRect rect);
void r3d_animation_remove(R3dAnimation *animation, uint64_t key);

/** Note which pictures a change of palette puts out of date. */
void r3d_animation_compare(R3dAnimation *animation, const R3dColour *before, const R3dColour *after);

/** Bring pictures up to date in turn, until so many texels have been done. */
void r3d_animation_refresh(R3dAnimation *animation, R3dAtlas *atlas, const R3dColour *palette, int enough_texels);

#endif
