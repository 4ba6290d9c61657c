#include "3d/solids/leftovers.h"

#include <stdlib.h>

#include <stb/stb_ds.h>

#include "3d/solids/outline.h"
#include "3d/solids/part.h"

enum {
	MIN_BLOB_PIXELS = 8,     /* Smaller specks are not worth two quads. */
	MIN_CROSSED_PIXELS = 24, /* From here on a card is missed when it is seen edge on. */
	MAX_BLOBS_PER_KIND = 5,  /* The largest; bounds the quads of a noisy picture. */
	MAX_BEAM_ROWS = 5,       /* What is no thicker stands up if it continues something that does. */
	MAX_SPLITS = 2,          /* Halvings of a blob whose quad would repeat a part's pixels. */
};

static const float DECAL_HEIGHT = 0.1F;
static const float MAX_FENCE_HEIGHT = 8, HEDGE_WIDTH = 1;
/* More than this within a fence may be a house, which must not be laid flat. */
static const float MAX_ENCLOSED_PIXELS = 160;
/* A speck still counts if it is this much of a small picture. */
static const float MIN_BLOB_SHARE = 0.03F;
/* Game units of wall whose picture, laid on the ground, still falls under a part of ordinary depth. */
static const float WALL_FOOT_HEIGHT = 8;
/* Pixels by which something flat may reach past the back of the plot. */
static const float PLOT_SLACK = 1.5F;
/* Pixels of the parts that a quad may repeat, for each of its own, before it is split; and before it is dropped. */
static const float SPLIT_GHOST_SHARE = 0.35F;
static const float DROP_GHOST_SHARE = 1.2F;
/* A card along an axis shears its picture, so it has to fit much more tightly than one that faces the viewer. */
static const float AXIS_CARD_HANDICAP = 1.4F;
/* Width over height up to which a card is a tree or a mast, and gets a second one across it. */
static const float MAX_CROSSED_ASPECT = 1.4F;
/* Share of its pixels that must have a mirror image in it. A second card would give a crane two jibs. */
static const float MIN_CROSSED_SYMMETRY = 0.55F;

/* Of a landing pad: its width over its height, and the share of its box that it fills. */
static const float MIN_PAD_ASPECT = 1.2F, MIN_PAD_FILL = 0.55F;

typedef enum Label { LABEL_NONE, LABEL_FLAT, LABEL_UPRIGHT, LABEL_THIN } Label;

typedef enum Plane { PLANE_GROUND, PLANE_FACING, PLANE_ALONG_X, PLANE_ALONG_Y } Plane;

typedef struct Leftovers {
	const R3dImage *image;
	const R3dRaster *owners;
	R3dPlot plot;
	R3dShape *shape;
	int min_pixels;
} Leftovers;

typedef struct Pixels {
	int *indices;
	int count;
} Pixels;

/* How v changes with u along a level line of each upright plane. */
static const float LEVEL_SLOPES[] = {[PLANE_FACING] = 0, [PLANE_ALONG_X] = -0.5F, [PLANE_ALONG_Y] = 0.5F};

static vec2s centre_of(const R3dImage *image, int pixel)
{
	const int row = pixel / image->width;
	return (vec2s){{(float)(image->left + pixel % image->width) + 0.5F, (float)(image->top + row) + 0.5F}};
}

/* On the ground: x and y. Upright: u, and height above the level line through the anchor. */
static vec2s to_plane(Plane plane, vec2s uv)
{
	if (plane == PLANE_GROUND) return (vec2s){{(2 * uv.y - uv.x) / 4, (2 * uv.y + uv.x) / 4}};
	return (vec2s){{uv.x, LEVEL_SLOPES[plane] * uv.x - uv.y}};
}

/* NULL where no part shows. */
static const R3dRasterPixel *part_at(const Leftovers *left, int x, int y)
{
	if (x < 0 || y < 0 || x >= left->image->width || y >= left->image->height) return NULL;
	const R3dRasterPixel *pixel = &left->owners->pixels[y * left->image->width + x];
	return pixel->quad >= 0 ? pixel : NULL;
}

static const R3dRasterPixel *part_beside(const Leftovers *left, int pixel)
{
	static const int STEPS[][2] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}};
	for (int i = 0; i < 4; i++) {
		const R3dRasterPixel *part =
		    part_at(left, pixel % left->image->width + STEPS[i][0], pixel / left->image->width + STEPS[i][1]);
		if (part != NULL) return part;
	}
	return NULL;
}

static bool is_bare(const Leftovers *left, int x, int y)
{
	return r3d_image_is_opaque(left->image, x, y) && part_at(left, x, y) == NULL;
}

/* A pixel that merely thickens a part's outline would be a loose thread from any other side. */
static bool is_fringe(const Leftovers *left, int x, int y)
{
	if (part_beside(left, y * left->image->width + x) == NULL) return false;
	for (int row = y - 1; row <= y + 1; row++) {
		for (int column = x - 1; column <= x + 1; column++) {
			if (is_bare(left, column, row) && part_beside(left, row * left->image->width + column) == NULL)
				return false;
		}
	}
	return true;
}

/* Each vertical run of bare pixels stands up if it leaves the plot or rests on a part. */
static void label_column(const Leftovers *left, int x, uint8_t *labels)
{
	const R3dImage *image = left->image;
	for (int y = 0; y < image->height; y++) {
		if (!is_bare(left, x, y)) continue;
		const int first = y;
		while (is_bare(left, x, y)) y++;
		const vec2s top = centre_of(image, first * image->width + x);
		const bool upright = top.y < r3d_plot_back(left->plot, top.x) - PLOT_SLACK || part_at(left, x, y) != NULL;
		const Label label = upright ? LABEL_UPRIGHT : y - first <= MAX_BEAM_ROWS ? LABEL_THIN : LABEL_FLAT;
		for (int row = first; row < y; row++) {
			if (!is_fringe(left, x, row)) labels[row * image->width + x] = label;
		}
	}
}

/* A stay that slants down into the plot stands up all the way. */
static void settle_thin_runs(const R3dImage *image, uint8_t *labels)
{
	R3dBlobs found = r3d_outline_take_blobs(image, labels, LABEL_THIN);
	for (const R3dBlob *blob = found.blobs; blob < found.blobs + arrlen(found.blobs); blob++) {
		const int *pixels = &found.pixels[blob->first];
		bool continues = false;
		for (int i = 0; i < blob->count; i++) {
			const int x = pixels[i] % image->width;
			continues |= (x > 0 && labels[pixels[i] - 1] == LABEL_UPRIGHT) ||
			             (x + 1 < image->width && labels[pixels[i] + 1] == LABEL_UPRIGHT);
		}
		for (int i = 0; i < blob->count; i++) labels[pixels[i]] = continues ? LABEL_UPRIGHT : LABEL_FLAT;
	}
	r3d_outline_free_blobs(&found);
}

static R3dExtent to_pixel_edges(R3dExtent centres, Plane plane)
{
	const float half_pixel = plane == PLANE_GROUND ? 0.25F : 0.5F;
	return (R3dExtent){glms_vec2_subs(centres.low, half_pixel), glms_vec2_adds(centres.high, half_pixel)};
}

static R3dExtent extent_in(const Leftovers *left, Pixels blob, Plane plane)
{
	R3dExtent extent = r3d_extent_empty();
	for (int i = 0; i < blob.count; i++)
		r3d_extent_include(&extent, to_plane(plane, centre_of(left->image, blob.indices[i])));
	return to_pixel_edges(extent, plane);
}

static float area_of(R3dExtent extent)
{
	return (extent.high.x - extent.low.x) * (extent.high.y - extent.low.y);
}

static bool holds(R3dExtent extent, vec2s at)
{
	return at.x >= extent.low.x && at.x <= extent.high.x && at.y >= extent.low.y && at.y <= extent.high.y;
}

static Plane tightest_upright_plane(const Leftovers *left, Pixels blob)
{
	const float facing = area_of(extent_in(left, blob, PLANE_FACING));
	const float along_x = area_of(extent_in(left, blob, PLANE_ALONG_X));
	const float along_y = area_of(extent_in(left, blob, PLANE_ALONG_Y));
	if (facing <= AXIS_CARD_HANDICAP * glm_min(along_x, along_y)) return PLANE_FACING;
	return along_x < along_y ? PLANE_ALONG_X : PLANE_ALONG_Y;
}

/* Pixels of the parts that the quad would repeat. On the ground, those of a wall's foot lie under the part. */
static int count_ghosts(const Leftovers *left, Plane plane, R3dExtent extent)
{
	const R3dImage *image = left->image;
	int ghosts = 0;
	for (int i = 0; i < image->width * image->height; i++) {
		if (left->owners->pixels[i].quad < 0 || image->pixels[i].a < R3D_OPAQUE) continue;
		const vec2s uv = centre_of(image, i);
		if (!holds(extent, to_plane(plane, uv))) continue;
		ghosts += plane != PLANE_GROUND || left->owners->pixels[i].depth - uv.y > WALL_FOOT_HEIGHT;
	}
	return ghosts;
}

static R3dShapeCorner corner_at(vec3s position)
{
	const R3dLens lens = r3d_lens_classic();
	return r3d_corner_make(position, r3d_lens_project(&lens, position));
}

static void add_decal(R3dExtent extent, R3dShape *shape)
{
	/* Lifted along the view ray, so that it keeps its place in the picture. */
	const vec2s low = glms_vec2_adds(extent.low, DECAL_HEIGHT / 2);
	const vec2s high = glms_vec2_adds(extent.high, DECAL_HEIGHT / 2);
	const R3dShapeQuad quad = {
	    {corner_at((vec3s){{low.x, low.y, DECAL_HEIGHT}}), corner_at((vec3s){{high.x, low.y, DECAL_HEIGHT}}),
	     corner_at((vec3s){{high.x, high.y, DECAL_HEIGHT}}), corner_at((vec3s){{low.x, high.y, DECAL_HEIGHT}})},
	    .cutout = true};
	arrput(shape->quads, quad);
}

/* x + y of the card's plane at u = 0: on the part that it touches, else on the ground. False if it would float. */
static bool find_depth(const Leftovers *left, Pixels blob, Plane plane, R3dExtent extent, float *depth)
{
	const float grounded = -extent.low.y;
	float sum = 0;
	int contacts = 0;
	for (int i = 0; i < blob.count; i++) {
		const R3dRasterPixel *part = part_beside(left, blob.indices[i]);
		if (part == NULL) continue;
		sum += part->depth - LEVEL_SLOPES[plane] * centre_of(left->image, blob.indices[i]).x;
		contacts++;
	}
	*depth = contacts > 0 ? glm_max(sum / (float)contacts, grounded) : grounded;
	/* What reaches the water beside a pier is the end of its slab, where that is longer than its tile. */
	if (left->plot.use == R3D_PLOT_PIER && *depth == grounded && contacts > 0) return false;
	const float u = (extent.low.x + extent.high.x) / 2;
	const float foot = *depth + LEVEL_SLOPES[plane] * u;
	const float slack = 4 * PLOT_SLACK;
	return contacts > 0 ||
	       (foot >= r3d_plot_back(left->plot, u) - slack && foot <= r3d_plot_front(left->plot, u) + slack);
}

static void add_both_sides(R3dShapeQuad quad, R3dShape *shape)
{
	arrput(shape->quads, quad);
	arrput(shape->quads, r3d_quad_reversed(quad));
}

static float mean_u(const Leftovers *left, Pixels blob)
{
	float sum = 0;
	for (int i = 0; i < blob.count; i++) sum += centre_of(left->image, blob.indices[i]).x;
	return sum / (float)blob.count;
}

static bool is_tree_or_mast(const Leftovers *left, Pixels blob, R3dExtent extent, float axis_u)
{
	const vec2s size = glms_vec2_sub(extent.high, extent.low);
	if (blob.count < MIN_CROSSED_PIXELS || size.x > MAX_CROSSED_ASPECT * size.y) return false;
	int mirrored = 0;
	for (int i = 0; i < blob.count; i++) {
		const vec2s uv = centre_of(left->image, blob.indices[i]);
		mirrored += r3d_image_covers(left->image, 2 * axis_u - uv.x, uv.y);
	}
	return (float)mirrored >= MIN_CROSSED_SYMMETRY * (float)blob.count;
}

static void add_card(const Leftovers *left, Pixels blob, Plane plane, float depth)
{
	const R3dExtent extent = extent_in(left, blob, plane);
	R3dShapeQuad quad = {.cutout = true};
	for (int i = 0; i < 4; i++) {
		const float u = i == 1 || i == 2 ? extent.high.x : extent.low.x;
		const float z = depth + (i < 2 ? extent.low.y : extent.high.y);
		quad.corners[i] = r3d_corner_shown_at(u, depth + LEVEL_SLOPES[plane] * u - z, z);
	}
	add_both_sides(quad, left->shape);

	const float axis_u = mean_u(left, blob);
	if (plane != PLANE_FACING || !is_tree_or_mast(left, blob, extent, axis_u)) return;
	const R3dShapeCorner axis = r3d_corner_shown_at(axis_u, depth, 0);
	for (R3dShapeCorner *corner = quad.corners; corner < quad.corners + 4; corner++) {
		*corner = (R3dShapeCorner){axis.x - (corner->y - axis.y), axis.y + (corner->x - axis.x), corner->z, corner->u,
		                           corner->v};
	}
	add_both_sides(quad, left->shape);
}

/* Something broad and full that juts out from a building on legs is a landing pad. */
static bool is_pad(const Leftovers *left, Pixels blob, R3dExtent box)
{
	return left->plot.use == R3D_PLOT_RAISED && box.high.x - box.low.x > MIN_PAD_ASPECT * (box.high.y - box.low.y) &&
	       (float)blob.count > MIN_PAD_FILL * area_of(box);
}

/* Level, with its middle at the given depth. */
static void add_pad(const Leftovers *left, R3dExtent box, float depth)
{
	R3dShapeQuad quad = {.cutout = true};
	for (int i = 0; i < 4; i++) {
		quad.corners[i] = r3d_corner_shown_at(i == 1 || i == 2 ? box.high.x : box.low.x,
		                                      i < 2 ? -box.low.y : -box.high.y, depth + (box.low.y + box.high.y) / 2);
	}
	add_both_sides(quad, left->shape);
}

/* Move the pixels left of the blob's middle to the front of its list. Returns their number. */
static int split_blob(const Leftovers *left, Pixels blob)
{
	const R3dExtent extent = extent_in(left, blob, PLANE_FACING);
	int count = 0;
	for (int i = 0; i < blob.count; i++) {
		const int pixel = blob.indices[i];
		if (2 * centre_of(left->image, pixel).x >= extent.low.x + extent.high.x) continue;
		blob.indices[i] = blob.indices[count];
		blob.indices[count++] = pixel;
	}
	return count;
}

static void add_blob(const Leftovers *left, Pixels whole, Label label)
{
	/* A complete binary tree of halves, in which unused nodes have no pixels. */
	enum { NODES = (2 << MAX_SPLITS) - 1 };
	Pixels nodes[NODES] = {whole};
	/* What lies on the ground is drawn twice as wide as it is high; a post or a bush on the plot is not. */
	const R3dExtent box = extent_in(left, whole, PLANE_FACING);
	const bool flat = label == LABEL_FLAT && box.high.x - box.low.x > box.high.y - box.low.y;
	/* The halves stay in the plane of the whole, or they would come apart as the camera turns. */
	const bool pad = !flat && is_pad(left, whole, box);
	const Plane plane = flat ? PLANE_GROUND : pad ? PLANE_FACING : tightest_upright_plane(left, whole);
	float depth = 0;
	if (!flat && !find_depth(left, whole, plane, extent_in(left, whole, plane), &depth)) return;
	if (pad) {
		add_pad(left, box, depth);
		return;
	}
	for (int i = 0; i < NODES; i++) {
		const Pixels blob = nodes[i];
		if (blob.count < left->min_pixels) continue;
		const R3dExtent extent = extent_in(left, blob, plane);
		const float ghost_share = (float)count_ghosts(left, plane, extent) / (float)blob.count;
		if (ghost_share > SPLIT_GHOST_SHARE && 2 * i + 2 < NODES && blob.count >= 2 * MIN_CROSSED_PIXELS) {
			const int count = split_blob(left, blob);
			nodes[2 * i + 1] = (Pixels){blob.indices, count};
			nodes[2 * i + 2] = (Pixels){blob.indices + count, blob.count - count};
		} else if (ghost_share <= DROP_GHOST_SHARE) {
			if (flat) add_decal(extent, left->shape);
			if (!flat) add_card(left, blob, plane, depth);
		}
	}
}

float r3d_leftovers_add(const R3dImage *image, const R3dRaster *owners, R3dPlot plot, R3dShape *shape)
{
	const int area = r3d_outline_area(image);
	/* Specks beside a shed are the corners of a roof that its one part does not quite follow. */
	const int min_pixels = plot.use == R3D_PLOT_SHED ? MIN_CROSSED_PIXELS
	                                                 : (int)glm_clamp(MIN_BLOB_SHARE * (float)area, 1, MIN_BLOB_PIXELS);
	const Leftovers left = {image, owners, plot, shape, min_pixels};
	uint8_t *labels = calloc((size_t)image->width, (size_t)image->height);
	if (labels == NULL) return 0;
	for (int x = 0; x < image->width; x++) label_column(&left, x, labels);
	settle_thin_runs(image, labels);
	int upright = 0;
	for (int i = 0; i < image->width * image->height; i++) upright += labels[i] == LABEL_UPRIGHT;

	/* Under a building on legs there is no ground to lie on. */
	for (Label label = plot.use == R3D_PLOT_RAISED ? LABEL_UPRIGHT : LABEL_FLAT; label <= LABEL_UPRIGHT; label++) {
		R3dBlobs found = r3d_outline_take_blobs(image, labels, (uint8_t)label);
		for (int i = 0; i < MAX_BLOBS_PER_KIND && i < arrlen(found.blobs); i++) {
			add_blob(&left, (Pixels){&found.pixels[found.blobs[i].first], found.blobs[i].count}, label);
		}
		r3d_outline_free_blobs(&found);
	}
	free(labels);
	return (float)upright / (float)area;
}

bool r3d_leftovers_lay_flat(const R3dImage *image, R3dPlot plot, R3dShape *shape)
{
	R3dExtent extent = r3d_extent_empty();
	for (int i = 0; i < image->width * image->height; i++) {
		if (image->pixels[i].a < R3D_OPAQUE) continue;
		const vec2s uv = centre_of(image, i);
		if (uv.y < r3d_plot_back(plot, uv.x) - 2 * PLOT_SLACK || uv.y > r3d_plot_front(plot, uv.x) + 2 * PLOT_SLACK)
			return false;
		r3d_extent_include(&extent, to_plane(PLANE_GROUND, uv));
	}
	add_decal(to_pixel_edges(extent, PLANE_GROUND), shape);
	return true;
}

/* The decal for what a fence encloses. False, with nothing added, if that is too much to be only a garden. */
static bool add_garden(const R3dImage *image, const R3dPart *fence, R3dShape *shape)
{
	/* The near sides hide a strip of the ground, whose picture is theirs. */
	const R3dExtent ground = {{{fence->x0, fence->y0}}, {{fence->x1 - fence->eaves / 2, fence->y1 - fence->eaves / 2}}};
	int inside = 0;
	for (int i = 0; i < image->width * image->height; i++)
		inside += image->pixels[i].a >= R3D_OPAQUE && holds(ground, to_plane(PLANE_GROUND, centre_of(image, i)));
	if ((float)inside > MAX_ENCLOSED_PIXELS) return false;
	add_decal(ground, shape);
	return true;
}

bool r3d_leftovers_enclose(const R3dImage *image, R3dPlot plot, R3dShape *shape)
{
	R3dPart box = r3d_part_first(image, plot);
	if (plot.use == R3D_PLOT_FENCE) {
		/* A card shows the top of a hedge too, and on the far sides stands at its inner foot. */
		box.x0 = glm_min(box.x0 + HEDGE_WIDTH, box.x1);
		box.y0 = glm_min(box.y0 + HEDGE_WIDTH, box.y1);
		box.eaves = glm_min(box.eaves + 2 * HEDGE_WIDTH + 1, MAX_FENCE_HEIGHT);
	} else if (box.eaves > MAX_FENCE_HEIGHT || !add_garden(image, &box, shape)) {
		return false;
	}
	R3dFace faces[R3D_PART_MAX_FACES];
	const int count = r3d_part_faces(&box, faces);
	for (const R3dFace *face = faces; face < faces + count; face++) {
		R3dShapeQuad quad = {.cutout = true};
		for (int i = 0; i < 4; i++) quad.corners[i] = corner_at(face->corners[i]);
		if (face->role == R3D_FACE_WALL) add_both_sides(quad, shape);
	}
	return true;
}
