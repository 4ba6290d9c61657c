#include "3d/tiles/fabric.h"

#include <math.h>

#include <cglm/util.h>

#include "3d/units.h"

enum {
	CHILD_SAMPLES = 128, /**< They tell as much as all of its pixels, and are taken on every frame of an animation. */
	GOLDEN_STEP = 79,
	FENCE_HEIGHT = 8,
	FENCE_INSET = 2,
	MAX_FENCE_STRAYS = 12,      /**< Pixels, of a gatepost or a shrub. */
	MIN_LONE_FENCE_PIXELS = 56, /**< Across. What is narrower may be a bench or a path beside the edge. */
	PLOT_SAMPLES = 8,           /**< Along each side. */
};

void r3d_fabric_start(R3dFabric *fabric, R3dArt *art, const R3dCapture *capture, int z)
{
	fabric->art = art;
	fabric->capture = capture;
	r3d_pile_start(&fabric->walls, 0, 0, z);
	r3d_pile_start(&fabric->skin, 0, 0, z);
	fabric->loose_count = fabric->loose_behind = 0;
}

/** A layer's normal-zoom picture, placed from the pile's anchor. */
static R3dSpritePicture picture_of(const R3dFabric *fabric, const R3dLayer *layer)
{
	R3dSpritePicture picture = r3d_art_sprite(fabric->art, layer->sprite).zooms[0];
	picture.left += layer->u;
	picture.top += layer->v;
	return picture;
}

static bool paints(const R3dSpritePicture *picture, int u, int v)
{
	return r3d_rect_holds((R3dRect){picture->left, picture->top, picture->width, picture->height}, u, v) &&
	       picture->pixels[(v - picture->top) * picture->width + u - picture->left].a > 0;
}

static bool lies_on(const R3dSpritePicture *over, const R3dSpritePicture *under)
{
	int painted = 0;
	int covered = 0;
	/* Steps of the golden ratio across it, since even ones could fall in step with its width and miss the picture. */
	for (int i = 0; over->width > 0 && over->height > 0 && i < CHILD_SAMPLES; i++) {
		int x = i * GOLDEN_STEP % CHILD_SAMPLES * over->width / CHILD_SAMPLES;
		int y = i * over->height / CHILD_SAMPLES;
		if (over->pixels[y * over->width + x].a == 0) continue;
		painted++;
		covered += paints(under, over->left + x, over->top + y);
	}
	return covered * 3 >= painted * 2;
}

static void add_child(R3dFabric *fabric, R3dLayer child, const R3dLayer *parent)
{
	R3dSpritePicture over = picture_of(fabric, &child);
	R3dSpritePicture under = picture_of(fabric, parent);
	bool glass = child.ink != parent->ink;
	if (!glass && !lies_on(&over, &under)) {
		/* Some sets draw the building itself as the child of a small or empty sprite. */
		bool small = 2 * over.width * over.height <= under.width * under.height;
		if (small && fabric->loose_count < R3D_MAX_LOOSE) {
			fabric->loose[fabric->loose_count++] = child;
			return;
		}
		r3d_pile_append(&fabric->walls, child);
		fabric->loose_behind = fabric->loose_count;
	}
	r3d_pile_append(&fabric->skin, child);
}

void r3d_fabric_add(R3dFabric *fabric, const R3dDraw *draw)
{
	R3dLayer parent = r3d_pile_layer(&fabric->walls, draw);
	r3d_pile_append(&fabric->walls, parent);
	r3d_pile_append(&fabric->skin, parent);
	const R3dDraw *end = fabric->capture->draws + fabric->capture->count;
	for (const R3dDraw *next = draw + 1; next < end && next->part == R3D_PART_CHILD; next++)
		add_child(fabric, r3d_child_layer(fabric->art, next, &parent), &parent);
}

/** Whether the sprites cover the middle of one square of a grid over the plot, or of one just beyond it. */
static bool covers(const R3dFabric *fabric, R3dPlot plot, float column, float row)
{
	float x = plot.x0 + (plot.x1 - plot.x0) * (column + 0.5F) / PLOT_SAMPLES;
	float y = plot.y0 + (plot.y1 - plot.y0) * (row + 0.5F) / PLOT_SAMPLES;
	for (int i = 0; i < fabric->walls.count; i++) {
		R3dSpritePicture picture = picture_of(fabric, &fabric->walls.layers[i]);
		if (paints(&picture, (int)floorf(r3d_classic_u(x, y)), (int)floorf(r3d_classic_v(x, y, 0)))) return true;
	}
	return false;
}

static bool is_cut_off_by_its_ground(const R3dFabric *fabric, R3dPlot plot)
{
	int beyond = 0;
	for (int i = 0; i < PLOT_SAMPLES; i++) {
		for (int k = 0; k < PLOT_SAMPLES; k++) {
			if (covers(fabric, plot, (float)i, (float)k)) return false;
		}
		beyond += covers(fabric, plot, (float)i, -0.75F) + covers(fabric, plot, -0.75F, (float)i);
	}
	return 2 * beyond >= PLOT_SAMPLES;
}

static void put_behind(R3dPile *pile, const R3dPile *behind)
{
	R3dPile joined = *behind;
	for (int i = 0; i < pile->count; i++) r3d_pile_append(&joined, pile->layers[i]);
	*pile = joined;
}

void r3d_fabric_take_in_ground(R3dFabric *fabric, R3dPlot plot)
{
	if (fabric->walls.layers[0].ink != R3D_INK_PAINT || !is_cut_off_by_its_ground(fabric, plot)) return;
	R3dPile ground;
	r3d_pile_start(&ground, 0, 0, fabric->walls.z);
	r3d_pile_gather(&ground, fabric->capture, R3D_PART_GROUND, 0);
	r3d_pile_gather(&ground, fabric->capture, R3D_PART_PLOT_GROUND, 0);
	put_behind(&fabric->walls, &ground);
	put_behind(&fabric->skin, &ground);
}

static bool is_fence(const R3dFabric *fabric, const R3dLayer *layer)
{
	R3dSpritePicture picture = picture_of(fabric, layer);
	int strays = 0;
	for (int i = 0; i < picture.width * picture.height && strays <= MAX_FENCE_STRAYS; i++) {
		if (picture.pixels[i].a == 0) continue;
		int u = picture.left + i % picture.width;
		int v = picture.top + i / picture.width;
		/* Where it would be if it lay on the ground. What stands on the near sides thus seems to be further in. */
		int x = (2 * v - u) / 4;
		int y = (2 * v + u) / 4;
		bool inside = GLM_MIN(x, y) > FENCE_INSET && GLM_MAX(x, y) < R3D_TILE_UNITS - FENCE_INSET - FENCE_HEIGHT / 2;
		strays += inside || GLM_MIN(x, y) < -FENCE_HEIGHT / 2;
	}
	return strays <= MAX_FENCE_STRAYS;
}

bool r3d_fabric_is_fence(const R3dFabric *fabric)
{
	for (int i = 0; i < fabric->walls.count; i++) {
		if (!is_fence(fabric, &fabric->walls.layers[i])) return false;
	}
	return r3d_stack_bounds(fabric->art, r3d_pile_stack(&fabric->walls)).width >= MIN_LONE_FENCE_PIXELS;
}

bool r3d_fabric_split_fence(R3dFabric *fabric, R3dFabric *fence)
{
	if (fabric->walls.count < 2) return false;
	R3dFabric rest = *fabric;
	r3d_fabric_start(fence, fabric->art, fabric->capture, fabric->walls.z);
	rest.walls.count = rest.skin.count = 0;
	/* The walls are among the skin, in the same order. */
	const R3dLayer *wall = fabric->walls.layers;
	for (const R3dLayer *layer = fabric->skin.layers; layer < fabric->skin.layers + fabric->skin.count; layer++) {
		R3dFabric *owner = is_fence(fabric, layer) ? fence : &rest;
		r3d_pile_append(&owner->skin, *layer);
		if (wall < fabric->walls.layers + fabric->walls.count && wall->sprite == layer->sprite)
			r3d_pile_append(&owner->walls, *wall++);
	}
	if (fence->walls.count == 0 || rest.walls.count == 0) return false;
	*fabric = rest;
	return true;
}
