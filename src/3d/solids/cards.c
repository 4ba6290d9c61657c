#include "3d/solids/cards.h"

#include <stb/stb_ds.h>

#include "3d/solids/garden.h"
#include "3d/solids/part.h"
#include "3d/solids/plane.h"
#include "3d/units.h"

enum {
	MAX_SPLITS = 2 /* Halvings of a blob whose quad would repeat a part's pixels. */
};

/* A card and a part that differ by no more than this in x + y touch. */
static const float CONTACT_DEPTH = 2;
/* Game units of wall whose picture, laid on the ground, still falls under a part of ordinary depth. */
static const float WALL_FOOT_HEIGHT = 8;
/* Pixels of the parts that a quad may repeat, for each of its own, before it is split; and before it is dropped. */
static const float SPLIT_GHOST_SHARE = 0.35F;
static const float DROP_GHOST_SHARE = 1.2F;
/* A card along an axis shears its picture, so it has to fit much more tightly than one that faces the viewer. */
static const float AXIS_CARD_HANDICAP = 1.4F;
/* Two cards at a corner have to be this much smaller than one. */
static const float CORNER_HANDICAP = 2;
/* Width over height up to which a card is a tree or a mast, and gets a second one across it. */
static const float MAX_CROSSED_ASPECT = 1.4F;
/* Share of its pixels that must have a mirror image in it. A second card would give a crane two jibs. */
static const float MIN_CROSSED_SYMMETRY = 0.55F;
/* Of a landing pad: its width over its height, and the share of its box that it fills. */
static const float MIN_PAD_ASPECT = 1.2F, MIN_PAD_FILL = 0.55F;

static R3dExtent extent_in(const R3dBare *bare, R3dPixels blob, R3dPlane plane)
{
	R3dExtent extent = r3d_extent_empty();
	for (int i = 0; i < blob.count; i++)
		r3d_extent_include(&extent, r3d_plane_point(plane, r3d_pixel_centre(bare->image, blob.indices[i])));
	return r3d_plane_edges(extent, plane);
}

static float area_of(R3dExtent extent)
{
	return (extent.high.x - extent.low.x) * (extent.high.y - extent.low.y);
}

static R3dPlane tightest_upright_plane(const R3dBare *bare, R3dPixels blob)
{
	const float facing = area_of(extent_in(bare, blob, R3D_PLANE_FACING));
	const float along_x = area_of(extent_in(bare, blob, R3D_PLANE_ALONG_X));
	const float along_y = area_of(extent_in(bare, blob, R3D_PLANE_ALONG_Y));
	if (facing <= AXIS_CARD_HANDICAP * glm_min(along_x, along_y)) return R3D_PLANE_FACING;
	return along_x < along_y ? R3D_PLANE_ALONG_X : R3D_PLANE_ALONG_Y;
}

/* Pixels of the parts that the quad would repeat. On the ground, those of a wall's foot lie under the part. */
static int count_ghosts(const R3dBare *bare, R3dPlane plane, R3dExtent extent)
{
	const R3dImage *image = bare->image;
	int ghosts = 0;
	for (int i = 0; i < image->width * image->height; i++) {
		if (bare->owners->pixels[i].quad < 0 || image->pixels[i].a < R3D_OPAQUE) continue;
		const vec2s uv = r3d_pixel_centre(image, i);
		if (!r3d_extent_holds(extent, r3d_plane_point(plane, uv))) continue;
		ghosts += plane != R3D_PLANE_GROUND || bare->owners->pixels[i].depth - uv.y > WALL_FOOT_HEIGHT;
	}
	return ghosts;
}

/* The depth of the card's plane at which a pixel of it would meet the part beside it. False if there is none. */
static bool contact_depth(const R3dBare *bare, int pixel, R3dPlane plane, float *depth)
{
	const R3dRasterPixel *part = r3d_bare_part_beside(bare, pixel);
	if (part == NULL) return false;
	*depth = part->depth - R3D_LEVEL_SLOPES[plane] * r3d_pixel_centre(bare->image, pixel).x;
	return true;
}

/* The depth at which most pixels meet a part. A mean would hang the card between two parts. False if none touches. */
static bool find_support(const R3dBare *bare, R3dPixels blob, R3dPlane plane, float *depth)
{
	float *contacts = NULL;
	for (int i = 0; i < blob.count; i++) {
		if (contact_depth(bare, blob.indices[i], plane, depth)) arrput(contacts, *depth);
	}
	int most = 0;
	for (ptrdiff_t i = 0; i < arrlen(contacts); i++) {
		int count = 0;
		float sum = 0;
		for (ptrdiff_t k = 0; k < arrlen(contacts); k++) {
			if (fabsf(contacts[k] - contacts[i]) > CONTACT_DEPTH) continue;
			count++;
			sum += contacts[k];
		}
		if (count > most) *depth = sum / (float)count;
		most = GLM_MAX(most, count);
	}
	arrfree(contacts);
	return most > 0;
}

/* Whether it is only the foot of something, the rest of which has been painted onto a part further back. */
static bool is_stump(const R3dBare *bare, R3dPixels blob, R3dPlane plane, float depth)
{
	int tops = 0;
	int cut = 0;
	for (int i = 0; i < blob.count; i++) {
		const int x = blob.indices[i] % bare->image->width;
		const int y = blob.indices[i] / bare->image->width;
		float contact = 0;
		if (contact_depth(bare, blob.indices[i], plane, &contact) && fabsf(contact - depth) <= CONTACT_DEPTH)
			return false;
		tops += !r3d_bare_holds(bare, x, y - 1);
		cut += r3d_bare_part_at(bare, x, y - 1) != NULL;
	}
	return 2 * cut >= tops;
}

/* x + y of the card's plane at u = 0: on the part that it touches, else on the ground. False if it belongs on neither.
 */
static bool find_depth(const R3dBare *bare, R3dPixels blob, R3dPlane plane, R3dExtent extent, float *depth)
{
	const float grounded = -extent.low.y;
	const bool touches = find_support(bare, blob, plane, depth);
	if (touches && *depth > grounded) return true;
	*depth = grounded;
	/* What reaches the water beside a pier is the end of its slab, where that is longer than its tile. */
	if (touches) return bare->plot.use != R3D_PLOT_PIER && !is_stump(bare, blob, plane, grounded);
	const float u = (extent.low.x + extent.high.x) / 2;
	const float foot = grounded + R3D_LEVEL_SLOPES[plane] * u;
	const float slack = 4 * R3D_PLOT_SLACK;
	return foot >= r3d_plot_back(bare->plot, u) - slack && foot <= r3d_plot_front(bare->plot, u) + slack;
}

static float mean_u(const R3dBare *bare, R3dPixels blob)
{
	float sum = 0;
	for (int i = 0; i < blob.count; i++) sum += r3d_pixel_centre(bare->image, blob.indices[i]).x;
	return sum / (float)blob.count;
}

static bool is_tree_or_mast(const R3dBare *bare, R3dPixels blob, R3dExtent extent, float axis_u)
{
	const vec2s size = glms_vec2_sub(extent.high, extent.low);
	if (blob.count < R3D_MIN_CROSSED_PIXELS || size.x > MAX_CROSSED_ASPECT * size.y) return false;
	int mirrored = 0;
	for (int i = 0; i < blob.count; i++) {
		const vec2s uv = r3d_pixel_centre(bare->image, blob.indices[i]);
		mirrored += r3d_image_covers(bare->image, 2 * axis_u - uv.x, uv.y);
	}
	return (float)mirrored >= MIN_CROSSED_SYMMETRY * (float)blob.count;
}

static void add_card(const R3dBare *bare, R3dPixels blob, R3dPlane plane, float depth)
{
	const R3dExtent extent = extent_in(bare, blob, plane);
	R3dShapeQuad quad = {.cutout = true};
	for (int i = 0; i < 4; i++) {
		const float u = i == 1 || i == 2 ? extent.high.x : extent.low.x;
		const float z = depth + (i < 2 ? extent.low.y : extent.high.y);
		quad.corners[i] = r3d_corner_shown_at(u, depth + R3D_LEVEL_SLOPES[plane] * u - z, z);
	}
	r3d_shape_add_both_sides(bare->shape, quad);

	const float axis_u = mean_u(bare, blob);
	if (plane != R3D_PLANE_FACING || !is_tree_or_mast(bare, blob, extent, axis_u)) return;
	const R3dShapeCorner axis = r3d_corner_shown_at(axis_u, depth, 0);
	for (R3dShapeCorner *corner = quad.corners; corner < quad.corners + 4; corner++) {
		*corner = (R3dShapeCorner){axis.x - (corner->y - axis.y), axis.y + (corner->x - axis.x), corner->z, corner->u,
		                           corner->v};
	}
	r3d_shape_add_both_sides(bare->shape, quad);
}

/* Something broad and full that juts out from a building on legs is a landing pad. */
static bool is_pad(const R3dBare *bare, R3dPixels blob, R3dExtent box)
{
	return bare->plot.use == R3D_PLOT_RAISED && box.high.x - box.low.x > MIN_PAD_ASPECT * (box.high.y - box.low.y) &&
	       (float)blob.count > MIN_PAD_FILL * area_of(box);
}

/* Level, with its middle at the given depth. */
static void add_pad(const R3dBare *bare, R3dExtent box, float depth)
{
	R3dShapeQuad quad = {.cutout = true};
	for (int i = 0; i < 4; i++) {
		quad.corners[i] = r3d_corner_shown_at(i == 1 || i == 2 ? box.high.x : box.low.x,
		                                      i < 2 ? -box.low.y : -box.high.y, depth + (box.low.y + box.high.y) / 2);
	}
	r3d_shape_add_both_sides(bare->shape, quad);
}

/* Move the pixels left of a column to the front of the blob's list. Returns their number. */
static int split_blob(const R3dBare *bare, R3dPixels blob, float u)
{
	int count = 0;
	for (int i = 0; i < blob.count; i++) {
		const int pixel = blob.indices[i];
		if (r3d_pixel_centre(bare->image, pixel).x >= u) continue;
		blob.indices[i] = blob.indices[count];
		blob.indices[count++] = pixel;
	}
	return count;
}

static void add_blob(const R3dBare *bare, R3dPixels whole, bool may_lie)
{
	/* A complete binary tree of halves, in which unused nodes have no pixels. */
	enum { NODES = (2 << MAX_SPLITS) - 1 };
	R3dPixels nodes[NODES] = {whole};
	/* What lies on the ground is drawn twice as wide as it is high; a post or a bush on the plot is not. */
	const R3dExtent box = extent_in(bare, whole, R3D_PLANE_FACING);
	const bool flat = may_lie && box.high.x - box.low.x > box.high.y - box.low.y;
	/* The halves stay in the plane of the whole, or they would come apart as the camera turns. */
	const bool pad = !flat && is_pad(bare, whole, box);
	const R3dPlane plane = flat ? R3D_PLANE_GROUND : pad ? R3D_PLANE_FACING : tightest_upright_plane(bare, whole);
	float depth = 0;
	if (!flat && !find_depth(bare, whole, plane, extent_in(bare, whole, plane), &depth)) return;
	if (pad) {
		add_pad(bare, box, depth);
		return;
	}
	for (int i = 0; i < NODES; i++) {
		const R3dPixels blob = nodes[i];
		if (blob.count < bare->min_pixels) continue;
		const R3dExtent extent = extent_in(bare, blob, plane);
		const float ghost_share = (float)count_ghosts(bare, plane, extent) / (float)blob.count;
		if (ghost_share > SPLIT_GHOST_SHARE && 2 * i + 2 < NODES && blob.count >= 2 * R3D_MIN_CROSSED_PIXELS) {
			const int count = split_blob(bare, blob, (extent.low.x + extent.high.x) / 2);
			nodes[2 * i + 1] = (R3dPixels){blob.indices, count};
			nodes[2 * i + 2] = (R3dPixels){blob.indices + count, blob.count - count};
		} else if (ghost_share <= DROP_GHOST_SHARE) {
			if (flat) r3d_garden_add_decal(extent, bare->shape);
			if (!flat) add_card(bare, blob, plane, depth);
		}
	}
}

/* A fence that turns the near corner of a yard is a card along each axis. Returns the pixels of the first, or 0. */
static int split_at_corner(const R3dBare *bare, R3dPixels blob)
{
	const R3dExtent ground = extent_in(bare, blob, R3D_PLANE_GROUND);
	const int count = split_blob(bare, blob, r3d_classic_u(ground.high.x, ground.high.y));
	const R3dPixels first = {blob.indices, count};
	const R3dPixels second = {blob.indices + count, blob.count - count};
	if (GLM_MIN(first.count, second.count) < R3D_MIN_BLOB_PIXELS) return 0;
	const float both =
	    area_of(extent_in(bare, first, R3D_PLANE_ALONG_Y)) + area_of(extent_in(bare, second, R3D_PLANE_ALONG_X));
	return CORNER_HANDICAP * both < area_of(extent_in(bare, blob, tightest_upright_plane(bare, blob))) ? count : 0;
}

void r3d_cards_add(const R3dBare *bare, R3dPixels blob, bool may_lie)
{
	const int first = may_lie ? 0 : split_at_corner(bare, blob);
	if (first > 0) add_blob(bare, (R3dPixels){blob.indices, first}, may_lie);
	add_blob(bare, (R3dPixels){blob.indices + first, blob.count - first}, may_lie);
}
