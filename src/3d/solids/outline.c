#include "3d/solids/outline.h"

#include <stdlib.h>

#include <stb/stb_ds.h>

#include "3d/solids/polygon.h"

enum {
	LATTICE_GAP_PIXELS = 5, /* Girders and scaffolding leave gaps up to this; separate buildings stand further apart. */
	SPIKE_ROWS = 3,
	TRUNK_ROWS = 3,
	TRUNK_COLUMNS = 4,        /* The corner of a block is twice as wide that far up. */
	MIN_FOLIAGE_COLUMNS = 32, /* In anything narrower, ordinary corners make the outline ragged. */
};

/* Shares of the columns where the outline bends. Railings and battlements make only the top ragged. */
static const float RAGGED_TOP_SHARE = 0.7F;
static const float RAGGED_FOOT_SHARE = 0.45F;
/* Trees in a bed or on a lawn have a smooth foot, but a crown that bends further than a railing does. */
static const float SPIKY_TOP_SHARE = 0.5F;
/* A grove has a smoother crown, and shows its trunks. */
static const float GROVE_TOP_SHARE = 0.5F, GROVE_FOOT_SHARE = 0.78F;
/* Share of the columns where the foot falls one row in two. A circle has about a third. */
static const float SQUARE_FOOT_SHARE = 0.5F;

R3dPixelBox r3d_outline_box(const R3dImage *image)
{
	const R3dPixelBox none = {0};
	if (image->pixels == NULL || image->width > R3D_FIT_MAX_PIXELS || image->height > R3D_FIT_MAX_PIXELS) return none;

	R3dPixelBox box = {image->width, image->height, 0, 0};
	for (int y = 0; y < image->height; y++) {
		for (int x = 0; x < image->width; x++) {
			if (!r3d_image_is_opaque(image, x, y)) continue;
			if (x < box.x0) box.x0 = x;
			if (x >= box.x1) box.x1 = x + 1;
			if (y < box.y0) box.y0 = y;
			box.y1 = y + 1;
		}
	}
	return box.y1 > 0 ? box : none;
}

int r3d_outline_area(const R3dImage *image)
{
	int area = 0;
	for (int i = 0; i < image->width * image->height; i++) area += image->pixels[i].a >= R3D_OPAQUE;
	return area;
}

bool r3d_outline_column(const R3dImage *image, int x, int *top, int *bottom)
{
	*top = 0;
	*bottom = image->height - 1;
	while (*top <= *bottom && !r3d_image_is_opaque(image, x, *top)) ++*top;
	while (*top <= *bottom && !r3d_image_is_opaque(image, x, *bottom)) --*bottom;
	return *top <= *bottom;
}

/* The first and last opaque rows of each column that has any. */
typedef struct Profile {
	int tops[R3D_FIT_MAX_PIXELS], bottoms[R3D_FIT_MAX_PIXELS];
	int count;
} Profile;

static Profile profile_of(const R3dImage *image)
{
	Profile profile = {.count = 0};
	for (int x = 0; x < image->width; x++)
		profile.count += r3d_outline_column(image, x, &profile.tops[profile.count], &profile.bottoms[profile.count]);
	return profile;
}

/* Every second column is compared, because straight edges in the classic view step once in two. */
static float ragged_share(const int *rows, int count, int depth)
{
	int bends = 0;
	for (int i = 2; i + 2 < count; i++) bends += abs(rows[i - 2] - 2 * rows[i] + rows[i + 2]) > depth;
	return (float)bends / (float)(count - 4);
}

static bool stands_on_a_trunk(const int *bottoms, int count)
{
	int lowest = 0;
	for (int i = 0; i < count; i++) lowest = GLM_MAX(lowest, bottoms[i]);
	int trunk = 0;
	for (int i = 0; i < count; i++) {
		if (bottoms[i] <= lowest - TRUNK_ROWS) continue;
		if (3 * i < count - 3 || 3 * i > 2 * count) return false;
		trunk++;
	}
	return trunk <= TRUNK_COLUMNS;
}

bool r3d_outline_is_foliage(const R3dImage *image)
{
	const Profile profile = profile_of(image);
	if (profile.count < MIN_FOLIAGE_COLUMNS) return stands_on_a_trunk(profile.bottoms, profile.count);
	const float top = ragged_share(profile.tops, profile.count, 1);
	const float foot = ragged_share(profile.bottoms, profile.count, 1);
	return (top > RAGGED_TOP_SHARE && foot > RAGGED_FOOT_SHARE) || (top > GROVE_TOP_SHARE && foot > GROVE_FOOT_SHARE);
}

bool r3d_outline_is_planted(const R3dImage *image)
{
	const Profile profile = profile_of(image);
	return profile.count >= MIN_FOLIAGE_COLUMNS && ragged_share(profile.tops, profile.count, 1) > RAGGED_TOP_SHARE &&
	       ragged_share(profile.tops, profile.count, SPIKE_ROWS) > SPIKY_TOP_SHARE;
}

bool r3d_outline_has_square_foot(const R3dImage *image)
{
	const Profile profile = profile_of(image);
	const int *bottoms = profile.bottoms;
	int straight = 0;
	for (int i = 0; i + 4 < profile.count; i++)
		straight += abs(bottoms[i + 2] - bottoms[i]) == 1 && abs(bottoms[i + 4] - bottoms[i]) == 2;
	return (float)straight > SQUARE_FOOT_SHARE * (float)(profile.count - 4);
}

static void mark_gaps_in_line(uint8_t *line, int length, ptrdiff_t stride)
{
	int previous = -1;
	for (int i = 0; i < length; i++) {
		if (line[i * stride] != R3D_MARK_OPAQUE) continue;
		if (previous >= 0 && i - previous - 1 <= LATTICE_GAP_PIXELS) {
			for (int k = previous + 1; k < i; k++) line[k * stride] = R3D_MARK_GAP;
		}
		previous = i;
	}
}

/* A doorway is open towards the ground, so it is no enclosed hole; but it lies under a roof and inside the hull. */
static void mark_doorway(const R3dImage *image, uint8_t *marks)
{
	vec2s points[2 * R3D_FIT_MAX_PIXELS];
	int tops[R3D_FIT_MAX_PIXELS];
	int count = 0;
	for (int x = 0; x < image->width; x++) {
		int bottom = 0;
		if (!r3d_outline_column(image, x, &tops[x], &bottom)) continue;
		points[count++] = (vec2s){{(float)x, (float)tops[x]}};
		points[count++] = (vec2s){{(float)x, (float)bottom}};
	}
	const R3dPolygon hull = r3d_polygon_hull(points, count);
	for (int x = 0; x < image->width; x++) {
		for (int y = tops[x]; y < image->height; y++) {
			uint8_t *mark = &marks[y * image->width + x];
			if (*mark == R3D_MARK_CLEAR && r3d_polygon_contains(&hull, (vec2s){{(float)x, (float)y}})) {
				*mark = R3D_MARK_DOORWAY;
			}
		}
	}
}

uint8_t *r3d_outline_mark(const R3dImage *image, bool shed)
{
	uint8_t *marks = calloc((size_t)image->width, (size_t)image->height);
	if (marks == NULL) return NULL;
	for (int i = 0; i < image->width * image->height; i++) {
		if (image->pixels[i].a >= R3D_OPAQUE) marks[i] = R3D_MARK_OPAQUE;
	}
	if (shed) {
		mark_doorway(image, marks);
		return marks;
	}
	for (ptrdiff_t y = 0; y < image->height; y++) mark_gaps_in_line(&marks[y * image->width], image->width, 1);
	for (int x = 0; x < image->width; x++) mark_gaps_in_line(&marks[x], image->height, image->width);
	return marks;
}

static int compare_blobs(const void *left, const void *right)
{
	const R3dBlob *a = left;
	const R3dBlob *b = right;
	return a->count != b->count ? b->count - a->count : a->first - b->first;
}

static void take_neighbours(const R3dImage *image, uint8_t *labels, uint8_t wanted, int pixel, R3dBlobs *found)
{
	const int column = pixel % image->width;
	const int row = pixel / image->width;
	for (int y = row > 0 ? row - 1 : 0; y <= row + 1 && y < image->height; y++) {
		for (int x = column > 0 ? column - 1 : 0; x <= column + 1 && x < image->width; x++) {
			const int neighbour = y * image->width + x;
			if (labels[neighbour] != wanted) continue;
			labels[neighbour] = 0;
			arrput(found->pixels, neighbour);
		}
	}
}

R3dBlobs r3d_outline_take_blobs(const R3dImage *image, uint8_t *labels, uint8_t wanted)
{
	R3dBlobs found = {0};
	for (int start = 0; start < image->width * image->height; start++) {
		if (labels[start] != wanted) continue;
		const int first = (int)arrlen(found.pixels);
		labels[start] = 0;
		arrput(found.pixels, start);
		for (int i = first; i < arrlen(found.pixels); i++)
			take_neighbours(image, labels, wanted, found.pixels[i], &found);
		const R3dBlob blob = {first, (int)arrlen(found.pixels) - first};
		arrput(found.blobs, blob);
	}
	if (found.blobs != NULL) qsort(found.blobs, arrlenu(found.blobs), sizeof(R3dBlob), compare_blobs);
	return found;
}

void r3d_outline_free_blobs(R3dBlobs *blobs)
{
	arrfree(blobs->pixels);
	arrfree(blobs->blobs);
}
