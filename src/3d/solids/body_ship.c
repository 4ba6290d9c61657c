/* A ship is a hull with upright sides and a deckhouse that narrows above it, both read from the carved volume.
 * Its masts and cranes are too thin to survive carving, and are cutouts from the side view. */
#include "3d/solids/body.h"

#include <stdlib.h>

#include <stb/stb_ds.h>

#include "3d/solids/loft.h"

enum {
	MAX_BAYS = 11, /* Five quads each and two at either end keep a hull under 60. */
	MAX_MASTS = 3,
	MIN_MAST_ROWS = 3,       /* Above the hull's outline. */
	MAX_CROSSED_COLUMNS = 4, /* A mast this thin looks the same from ahead. */
};

/*
 * Views from 30 degrees above cannot carve the space over a deck: it stays as a ridge. So the deck is taken to be
 * where the section is still nearly at its full breadth, and the top where it has narrowed to the second share.
 */
static const float DECK_SHARE = 0.85F;
static const float TOP_SHARE = 0.6F;
/* Layers for each cell across that the ridge rises by, sin 30. Only what is steeper is a deckhouse. */
static const float RIDGE_PITCH = 0.5F;

/* The highest point that is at least this broad: half its breadth, and its height. */
static vec2s highest_level(const int *breadths, int waterline, float breadth)
{
	int z = R3D_VOLUME_LAYERS - 1;
	while (z > waterline && (float)breadths[z] < breadth) z--;
	return (vec2s){{(float)breadths[z] / 2, (float)z + 1}};
}

static void read_sections(const R3dVolume *volume, int waterline, R3dLoft *loft)
{
	for (int x = 0; x < volume->length; x++) {
		int breadths[R3D_VOLUME_LAYERS] = {0};
		float beam = 0;
		for (int z = waterline; z < R3D_VOLUME_LAYERS; z++) {
			breadths[z] = r3d_volume_breadth(volume, x, z);
			beam = glm_max(beam, (float)breadths[z]);
		}
		if (beam == 0) continue;
		const vec2s keel = {{(beam + (float)breadths[waterline]) / 4, (float)waterline}};
		const vec2s deck = {{beam / 2, highest_level(breadths, waterline, DECK_SHARE * beam).y}};
		vec2s top = highest_level(breadths, waterline, TOP_SHARE * beam);
		if (top.y - deck.y <= RIDGE_PITCH * (deck.x - top.x) + 1) top = deck;
		loft->sections[loft->count++] = (R3dSection){r3d_volume_x(volume, x), {keel, deck, top, top}};
	}
}

/* Rows of a column of the side view that are above all that the hull covers. */
static int rows_above(const R3dImage *picture, const R3dRaster *hull, int x)
{
	int rows = 0;
	for (int y = 0; x < picture->width && y < picture->height; y++) {
		if (hull->pixels[y * hull->width + x].quad >= 0) return rows;
		rows += rows > 0 || r3d_image_is_opaque(picture, x, y);
	}
	return 0;
}

/* It stands on the middle line, and what is below the deck is hidden there. */
static void add_mast(const R3dPoses *poses, int first, int end, R3dShape *shape)
{
	const R3dImage *picture = &poses->views[R3D_VIEW_RIGHT];
	const R3dLens *lens = &poses->lenses[R3D_VIEW_RIGHT];
	int top = picture->height;
	for (int i = 0; i < (end - first) * picture->height && top == picture->height; i++) {
		if (r3d_image_is_opaque(picture, first + i % (end - first), i / (end - first))) top = i / (end - first);
	}
	const float rear = ((float)(picture->left + first) - lens->origin.x) / lens->right.x;
	const float front = ((float)(picture->left + end) - lens->origin.x) / lens->right.x;
	const float height = ((float)(picture->top + top) - lens->origin.y) / lens->down.z;
	const vec3s corners[4] = {{{rear, 0, 0}}, {{front, 0, 0}}, {{front, 0, height}}, {{rear, 0, height}}};
	r3d_pose_add_plate(poses, corners, R3D_VIEW_RIGHT, R3D_VIEW_RIGHT, shape);
	for (int side = 0; side < 2 && end - first <= MAX_CROSSED_COLUMNS; side++) {
		R3dShapeQuad crossed = shape->quads[arrlen(shape->quads) - 2];
		for (R3dShapeCorner *corner = crossed.corners; corner < crossed.corners + 4; corner++) {
			corner->y = corner->x - (rear + front) / 2;
			corner->x = (rear + front) / 2;
		}
		arrput(shape->quads, crossed);
	}
}

static void add_masts(const R3dPoses *poses, R3dShape *shape)
{
	const R3dImage *picture = &poses->views[R3D_VIEW_RIGHT];
	const R3dRaster hull = r3d_raster_draw(picture, shape, poses->views, &poses->lenses[R3D_VIEW_RIGHT]);
	for (int x = 0, count = 0; hull.pixels != NULL && x < picture->width && count < MAX_MASTS; x++) {
		const int first = x;
		while (rows_above(picture, &hull, x) >= MIN_MAST_ROWS) x++;
		if (x == first) continue;
		add_mast(poses, first, x, shape);
		count++;
	}
	free(hull.pixels);
}

void r3d_body_ship(R3dPoses *poses, R3dShape *shape)
{
	R3dVolume *volume = r3d_volume_carve(poses);
	if (volume == NULL) return;

	/* The side view's bottom row is the waterline on the near side. */
	const R3dLens *side = &poses->lenses[R3D_VIEW_RIGHT];
	const float near_side = r3d_lens_project(side, (vec3s){{0, -(float)volume->width / 2, 0}}).y;
	const float layer = (r3d_pose_extent(poses, R3D_VIEW_RIGHT).high.y - near_side) / side->down.z;
	const int waterline = (int)glm_clamp(roundf(layer), 0, R3D_VOLUME_LAYERS - 1);

	R3dLoft loft = {.floor = false};
	read_sections(volume, waterline, &loft);
	r3d_loft_smooth(&loft);
	r3d_loft_skin(&loft, MAX_BAYS, shape);
	r3d_volume_finish(volume, (float)waterline, poses, shape);
	free(volume);
	add_masts(poses, shape);
}
