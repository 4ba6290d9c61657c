#include "3d/tiles/pile.h"

#include "3d/units.h"

void r3d_pile_start(R3dPile *pile, int x, int y, int z)
{
	pile->x = x;
	pile->y = y;
	pile->z = z;
	pile->count = 0;
}

void r3d_pile_of(R3dPile *pile, const R3dDraw *draw)
{
	r3d_pile_start(pile, draw->x, draw->y, draw->z);
	r3d_pile_add(pile, draw);
}

void r3d_pile_append(R3dPile *pile, R3dLayer layer)
{
	if (pile->count < R3D_MAX_LAYERS) pile->layers[pile->count++] = layer;
}

R3dLayer r3d_pile_layer(const R3dPile *pile, const R3dDraw *draw)
{
	float x = (float)(draw->x - pile->x);
	float y = (float)(draw->y - pile->y);
	R3dLayer layer = draw->layer;
	layer.u = (int16_t)(layer.u + (int)r3d_classic_u(x, y));
	layer.v = (int16_t)(layer.v + (int)r3d_classic_v(x, y, (float)(draw->z - pile->z)));
	return layer;
}

void r3d_pile_add(R3dPile *pile, const R3dDraw *draw)
{
	r3d_pile_append(pile, r3d_pile_layer(pile, draw));
}

void r3d_pile_gather(R3dPile *pile, const R3dCapture *capture, R3dDrawPart part, int face)
{
	for (const R3dDraw *draw = capture->draws; draw < capture->draws + capture->count; draw++) {
		if (draw->part == part && draw->detail == face) r3d_pile_add(pile, draw);
	}
}

R3dLayer r3d_child_layer(R3dArt *art, const R3dDraw *child, const R3dLayer *parent)
{
	R3dSpritePicture corner = child->detail ? r3d_art_sprite(art, parent->sprite).zooms[0] : (R3dSpritePicture){0};
	R3dLayer layer = child->layer;
	layer.u = (int16_t)(layer.u + parent->u + corner.left);
	layer.v = (int16_t)(layer.v + parent->v + corner.top);
	return layer;
}
