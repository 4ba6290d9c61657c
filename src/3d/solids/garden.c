#include "3d/solids/garden.h"

#include <stb/stb_ds.h>

#include "3d/solids/part.h"
#include "3d/solids/plane.h"

static const float DECAL_HEIGHT = 0.1F;
static const float MAX_FENCE_HEIGHT = 8, HEDGE_WIDTH = 1;
/* More than this within a fence may be a house, which must not be laid flat. */
static const float MAX_ENCLOSED_PIXELS = 160;

static R3dShapeCorner corner_at(vec3s position)
{
	const R3dLens lens = r3d_lens_classic();
	return r3d_corner_make(position, r3d_lens_project(&lens, position));
}

void r3d_garden_add_decal(R3dExtent extent, R3dShape *shape)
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

bool r3d_garden_lay_flat(const R3dImage *image, R3dPlot plot, R3dShape *shape)
{
	R3dExtent extent = r3d_extent_empty();
	for (int i = 0; i < image->width * image->height; i++) {
		if (image->pixels[i].a < R3D_OPAQUE) continue;
		const vec2s uv = r3d_pixel_centre(image, i);
		if (uv.y < r3d_plot_back(plot, uv.x) - 2 * R3D_PLOT_SLACK ||
		    uv.y > r3d_plot_front(plot, uv.x) + 2 * R3D_PLOT_SLACK)
			return false;
		r3d_extent_include(&extent, r3d_plane_point(R3D_PLANE_GROUND, uv));
	}
	r3d_garden_add_decal(r3d_plane_edges(extent, R3D_PLANE_GROUND), shape);
	return true;
}

/* The decal for what a fence encloses. False, with nothing added, if that is too much to be only a garden. */
static bool add_garden(const R3dImage *image, const R3dPart *fence, R3dShape *shape)
{
	/* The near sides hide a strip of the ground, whose picture is theirs. */
	const R3dExtent ground = {{{fence->x0, fence->y0}}, {{fence->x1 - fence->eaves / 2, fence->y1 - fence->eaves / 2}}};
	int inside = 0;
	for (int i = 0; i < image->width * image->height; i++)
		inside += image->pixels[i].a >= R3D_OPAQUE &&
		          r3d_extent_holds(ground, r3d_plane_point(R3D_PLANE_GROUND, r3d_pixel_centre(image, i)));
	if ((float)inside > MAX_ENCLOSED_PIXELS) return false;
	r3d_garden_add_decal(ground, shape);
	return true;
}

bool r3d_garden_enclose(const R3dImage *image, R3dPlot plot, R3dShape *shape)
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
		if (face->role == R3D_FACE_WALL) r3d_shape_add_both_sides(shape, quad);
	}
	return true;
}
