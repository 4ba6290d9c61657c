/*
 * An aircraft is a lofted fuselage with cutout plates for its wings, tailplane and fin. The carved volume says where
 * the plates are, and the pictures give their outlines, which are far finer than the volume's.
 */
#include "3d/solids/body.h"

#include <stdlib.h>

#include <stb/stb_ds.h>

#include "3d/solids/loft.h"

enum {
	MAX_BAYS = 7, /* Eight quads each, which leaves room under 100 for the ends and the plates. */
	MAX_WINGS = 3,
	MIN_FIN_LAYERS = 2,
};

/* Shares of the length, from the rear. The cabin ahead of the wings is where the fuselage shows unobstructed. */
static const float CABIN_FROM = 0.6F;
static const float CABIN_TO = 0.85F;
static const float FIN_TO = 0.33F;
/* A round fuselage is this many cells high for each cell across: height is foreshortened, cos 30. */
static const float ROUND_ASPECT = 0.866F;
/* An octagon's short sides, as a share of its width. */
static const float OCTAGON_SIDE = 0.45F;
/* Cells by which a wing must stand out from the fuselage. */
static const float MIN_WING_REACH = 1.5F;
/* Rise of a wing over its length, as a share; carving is too coarse to be trusted with more. */
static const float MAX_DIHEDRAL = 0.12F;

typedef struct Airframe {
	const R3dVolume *volume;
	const R3dPoses *poses;
	R3dLayers cabin;
	float radius; /* Of the cabin, across. */
} Airframe;

/* Rows of the front view that hold one pair of wings, and their half span in cells. */
typedef struct Wing {
	float top, bottom;
	float span;
} Wing;

static R3dLayers spine(const R3dVolume *volume, int x)
{
	return r3d_volume_layers(volume->columns[x][volume->width / 2]);
}

static int compare_ints(const void *left, const void *right)
{
	return *(const int *)left - *(const int *)right;
}

static int median(int *values, int count)
{
	qsort(values, (size_t)count, sizeof(int), compare_ints);
	return values[count / 2];
}

static void measure_cabin(Airframe *frame)
{
	const R3dVolume *volume = frame->volume;
	int lows[R3D_VOLUME_MAX_LENGTH] = {0};
	int highs[R3D_VOLUME_MAX_LENGTH] = {0};
	int breadths[R3D_VOLUME_MAX_LENGTH] = {0};
	int count = 0;
	for (int x = (int)(CABIN_FROM * (float)volume->length); (float)x <= CABIN_TO * (float)volume->length;
	     x++, count++) {
		const R3dLayers layers = spine(volume, x);
		lows[count] = layers.low;
		highs[count] = layers.high;
		breadths[count] = r3d_volume_breadth(volume, x, (layers.low + layers.high) / 2);
	}
	frame->cabin = (R3dLayers){median(lows, count), median(highs, count)};
	const float round = (float)(frame->cabin.high - frame->cabin.low) / ROUND_ASPECT;
	frame->radius = glm_min((float)median(breadths, count), round) / 2;
}

static void add_fuselage(const Airframe *frame, R3dShape *shape)
{
	const R3dVolume *volume = frame->volume;
	const R3dLayers cabin = frame->cabin;
	R3dLoft loft = {.floor = true};
	for (int x = 0; x < volume->length; x++) {
		/* Whatever lies outside the cabin's layers is a wing root, an engine or the fin. */
		const R3dLayers layers = spine(volume, x);
		const float low = glm_max((float)layers.low, (float)cabin.low);
		const float high = glm_min((float)layers.high, (float)cabin.high);
		if (high <= low) continue;
		const float middle = (low + high) / 2;
		const float shoulder = OCTAGON_SIDE * (high - low) / 2;
		const float tapered = frame->radius * (high - low) / (float)(cabin.high - cabin.low);
		const float radius = glm_clamp((float)r3d_volume_breadth(volume, x, (int)middle) / 2, tapered / 2, tapered);
		const float ridge = OCTAGON_SIDE * radius;
		loft.sections[loft.count++] = (R3dSection){
		    r3d_volume_x(volume, x),
		    {{{ridge, low}}, {{radius, middle - shoulder}}, {{radius, middle + shoulder}}, {{ridge, high}}}};
	}
	r3d_loft_smooth(&loft);
	r3d_loft_skin(&loft, MAX_BAYS, shape);
}

static void add_fin(const Airframe *frame, R3dShape *shape)
{
	const R3dVolume *volume = frame->volume;
	int top = 0;
	int last = 0;
	/* The fin ends where the spine comes down to the cabin; further on, the side view shows the far wing. */
	for (int x = 0; (float)x < FIN_TO * (float)volume->length; x++) {
		const int high = spine(volume, x).high;
		if (high <= frame->cabin.high && top >= frame->cabin.high + MIN_FIN_LAYERS) break;
		if (high > top) top = high;
		last = x;
	}
	if (top < frame->cabin.high + MIN_FIN_LAYERS) return;
	const R3dLens *side = &frame->poses->lenses[R3D_VIEW_RIGHT];
	const float picture_top = (r3d_pose_extent(frame->poses, R3D_VIEW_RIGHT).low.y - side->origin.y) / side->down.z;
	const float high = glm_min((float)top + 2, picture_top);
	const float low = (float)(frame->cabin.low + frame->cabin.high) / 2;
	const float rear = -(float)volume->length / 2;
	const float front = r3d_volume_x(volume, last) + 1;
	const vec3s corners[4] = {{{rear, 0, low}}, {{front, 0, low}}, {{front, 0, high}}, {{rear, 0, high}}};
	r3d_pose_add_plate(frame->poses, corners, R3D_VIEW_RIGHT, R3D_VIEW_LEFT, shape);
}

/* The mean height of the cells in a wing's rows that lie between two distances from the middle. */
static float wing_height(const Airframe *frame, Wing wing, float inner, float outer, float otherwise)
{
	const R3dVolume *volume = frame->volume;
	float sum = 0;
	int count = 0;
	for (int y = volume->width / 2; y < volume->width; y++) {
		const float reach = r3d_volume_y(volume, y);
		for (int x = 0; reach >= inner && reach <= outer && x < volume->length; x++) {
			const R3dLayers layers = r3d_volume_layers(volume->columns[x][y]);
			const vec3s middle = {{r3d_volume_x(volume, x), reach, (float)(layers.low + layers.high) / 2}};
			const float v = r3d_lens_project(&frame->poses->lenses[R3D_VIEW_FRONT], middle).y;
			if (layers.high == 0 || v < wing.top || v > wing.bottom) continue;
			sum += middle.z;
			count++;
		}
	}
	return count > 0 ? sum / (float)count : otherwise;
}

/* The point at this y and z that shows in row v of the front view. */
static vec3s wing_corner(const Airframe *frame, float v, float y, float z)
{
	const R3dLens *lens = &frame->poses->lenses[R3D_VIEW_FRONT];
	return (vec3s){{(v - lens->origin.y - lens->down.z * z) / lens->down.x, y, z}};
}

static void add_wing(const Airframe *frame, Wing wing, R3dShape *shape)
{
	const float middle = (float)(frame->cabin.low + frame->cabin.high) / 2;
	const float halfway = (frame->radius + wing.span) / 2;
	const float inner = wing_height(frame, wing, frame->radius + 1, halfway, middle);
	const float outer = wing_height(frame, wing, halfway, wing.span, inner);
	/* The two heights are those at a quarter and at three quarters of the span. */
	const float rise = glm_clamp(2 * (outer - inner), 0, MAX_DIHEDRAL * wing.span);
	float root = glm_max(outer - 0.75F * rise, (float)frame->cabin.low + 1);

	/* Only the fin can carry a wing above the cabin, and no wing is behind the tail. */
	const R3dLens *lens = &frame->poses->lenses[R3D_VIEW_FRONT];
	const float length = (float)frame->volume->length;
	if (wing_corner(frame, (wing.top + wing.bottom) / 2, 0, root).x > (FIN_TO - 0.5F) * length) {
		root = glm_min(root, (float)frame->cabin.high - 0.5F);
	}
	const float overhang = -length / 2 - wing_corner(frame, wing.top, 0, root).x;
	if (overhang > 1) root -= (overhang - 1) * lens->down.x / lens->down.z;

	for (int side = -1; side <= 1; side += 2) {
		const float tip = (float)side * wing.span;
		const float from = side > 0 ? wing.top : wing.bottom;
		const float to = side > 0 ? wing.bottom : wing.top;
		const vec3s corners[4] = {wing_corner(frame, from, 0, root), wing_corner(frame, to, 0, root),
		                          wing_corner(frame, to, tip, root + rise), wing_corner(frame, from, tip, root + rise)};
		r3d_pose_add_plate(frame->poses, corners, R3D_VIEW_FRONT, R3D_VIEW_FRONT, shape);
	}
}

/* Cells from the middle to the furthest opaque pixel in a row of the front view. */
static float row_reach(const Airframe *frame, int row)
{
	const R3dImage *view = &frame->poses->views[R3D_VIEW_FRONT];
	const R3dLens *lens = &frame->poses->lenses[R3D_VIEW_FRONT];
	float reach = 0;
	for (int x = 0; x < view->width; x++) {
		if (!r3d_image_is_opaque(view, x, row)) continue;
		reach = glm_max(reach, fabsf((float)(view->left + x) + 0.5F - lens->origin.x) + 0.5F);
	}
	return reach / fabsf(lens->right.y);
}

/* The front view is used because there a high tailplane moves away from the wings; from behind it covers them. */
static void add_wings(const Airframe *frame, R3dShape *shape)
{
	const R3dImage *view = &frame->poses->views[R3D_VIEW_FRONT];
	const float least = frame->radius + MIN_WING_REACH;
	for (int row = 0, count = 0; row < view->height && count < MAX_WINGS; row++) {
		Wing wing = {.top = (float)(view->top + row)};
		for (; row_reach(frame, row) >= least; row++) wing.span = glm_max(wing.span, row_reach(frame, row));
		if (wing.span == 0) continue;
		wing.bottom = (float)(view->top + row);
		add_wing(frame, wing, shape);
		count++;
	}
}

void r3d_body_aircraft(R3dPoses *poses, R3dShape *shape)
{
	R3dVolume *volume = r3d_volume_carve(poses);
	if (volume == NULL) return;
	Airframe frame = {.volume = volume, .poses = poses};
	measure_cabin(&frame);
	add_fuselage(&frame, shape);
	if (arrlen(shape->quads) > 0) {
		add_fin(&frame, shape);
		add_wings(&frame, shape);
	}
	/* One layer is left for the undercarriage. */
	r3d_volume_finish(volume, (float)frame.cabin.low - 1, poses, shape);
	free(volume);
}
