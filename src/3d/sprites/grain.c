#include "3d/sprites/grain.h"

#include <math.h>

/** Lines run one way if the picture changes less than this along it, as a share of its changes along the other. */
static const float MAX_ROUGHNESS_SHARE = 0.9F;
/** A pixel leaves the picture's usual phase only for one that matches this much better. */
static const float OTHER_PHASE_SHARE = 0.5F;

/** A line steps after every second column. With phase 0 the next is even, and with phase 1 odd. */
static int steps_before(int u, int phase)
{
	return (int)floorf((float)(u + phase) / 2);
}

/** Beyond the canvas its edge repeats. */
static int index_of(const R3dImage *image, int u, int v)
{
	return r3d_clamp_int(v - image->top, 0, image->height - 1) * image->width +
	       r3d_clamp_int(u - image->left, 0, image->width - 1);
}

static int contrast(R3dColour a, R3dColour b)
{
	if (a.a < R3D_OPAQUE && b.a < R3D_OPAQUE) return 0;
	return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b) +
	       (a.a - b.a) * (a.a - b.a) / 4;
}

/** How much the picture changes from column to column along a staircase, over an area straightened for `grain`. */
static float roughness(const R3dImage *image, R3dGrain grain, R3dRect area, R3dGrain staircase, int phase)
{
	int64_t sum = 0;
	for (int u = area.x; u + 1 < area.x + area.width; u++) {
		int top = area.y + grain * steps_before(u, 0);
		int step = staircase * (steps_before(u + 1, phase) - steps_before(u, phase));
		for (int v = top; v < top + area.height; v++)
			sum += contrast(image->pixels[index_of(image, u, v)], image->pixels[index_of(image, u + 1, v + step)]);
	}
	return (float)sum;
}

bool r3d_grain_prevails(const R3dImage *image, R3dGrain grain, R3dRect area)
{
	float along = fminf(roughness(image, grain, area, grain, 0), roughness(image, grain, area, grain, 1));
	float across = fminf(roughness(image, grain, area, -grain, 0), roughness(image, grain, area, -grain, 1));
	return along < MAX_ROUGHNESS_SHARE * across;
}

/** How badly three rows of a column match those beside them, if it is slid by a phase. */
static int misfit(const R3dImage *image, R3dGrain grain, int u, int row, int phase)
{
	int sum = 0;
	for (int v = row - 1; v <= row + 1; v++) {
		R3dColour own = image->pixels[index_of(image, u, v + grain * steps_before(u, phase))];
		for (int beside = u - 1; beside <= u + 1; beside += 2)
			sum += contrast(own, image->pixels[index_of(image, beside, v + grain * steps_before(beside, phase))]);
	}
	return sum;
}

/** The pixel for a straightened place. One picture has lines of both phases, which differ only in the odd columns. */
static int source_of(const R3dImage *image, R3dGrain grain, int u, int row, int phase)
{
	if (u % 2 != 0 &&
	    (float)misfit(image, grain, u, row, !phase) < OTHER_PHASE_SHARE * (float)misfit(image, grain, u, row, phase))
		phase = !phase;
	return index_of(image, u, row + grain * steps_before(u, phase));
}

bool r3d_grain_straighten(R3dCanvas *canvas, R3dGrain grain, R3dRect area, float *drop)
{
	const R3dImage *image = &canvas->image;
	int phase = roughness(image, grain, area, grain, 1) < roughness(image, grain, area, grain, 0);
	R3dCanvas straight;
	if (!r3d_canvas_init(&straight, area, 0)) {
		r3d_canvas_free(&straight);
		return false;
	}
	for (int i = 0; i < area.width * area.height; i++) {
		int from = source_of(image, grain, area.x + i % area.width, area.y + i / area.width, phase);
		straight.image.pixels[i] = image->pixels[from];
		straight.shimmer[i] = canvas->shimmer[from];
	}
	r3d_canvas_free(canvas);
	*canvas = straight;
	*drop = r3d_grain_slope(grain) * (float)(1 - phase);
	return true;
}
