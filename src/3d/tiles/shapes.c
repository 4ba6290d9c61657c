#include "3d/tiles/shapes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <stb/stb_ds.h>
#include <xxhash.h>

#include "3d/solids/worker.h"
#include "3d/structures/structures.h"

/** Frames of one animation share at least this much of their outline. */
static const float AKIN_OVERLAP = 0.7F;
/** The game draws its art this many pixels right of the geometry that it shows, which the fitter must not see. */
static const int ART_OFFSET = 1;

typedef struct Entry {
	uint64_t key;
	R3dSolid solid;
	uint64_t same_as; /**< The entry that answers for this one; or 0. */
	R3dRecipe recipe;
	R3dLayer *layers; /**< Of each view in turn, for what the worker fits. */
	int layer_counts[R3D_VIEWS];
} Entry;

struct R3dShapes {
	R3dArt *art;
	R3dColour palette[R3D_PALETTE_SIZE];
	R3dWorker *worker;
	Entry *entries;
};

R3dShapes *r3d_shapes_create(R3dArt *art, const R3dColour palette[R3D_PALETTE_SIZE])
{
	R3dShapes *shapes = calloc(1, sizeof *shapes);
	if (shapes == NULL) return NULL;
	shapes->art = art;
	memcpy(shapes->palette, palette, sizeof shapes->palette);
	/* Animated colours are left out, so that a shape does not depend on when it was first seen. */
	memset(shapes->palette + R3D_FIRST_ANIMATED, 128, sizeof *palette * R3D_ANIMATED_COUNT);
	shapes->worker = r3d_worker_create();
	if (shapes->worker != NULL) return shapes;
	free(shapes);
	return NULL;
}

void r3d_shapes_destroy(R3dShapes *shapes)
{
	if (shapes == NULL) return;
	r3d_worker_destroy(shapes->worker);
	for (ptrdiff_t i = 0; i < hmlen(shapes->entries); i++) {
		arrfree(shapes->entries[i].solid.shape.quads);
		arrfree(shapes->entries[i].layers);
	}
	hmfree(shapes->entries);
	free(shapes);
}

static int view_count(const R3dRecipe *recipe)
{
	return recipe->kind == R3D_RECIPE_VEHICLE ? R3D_VIEWS : recipe->kind == R3D_RECIPE_RAILING ? 2 : 1;
}

static R3dLayer plain(R3dLayer layer)
{
	layer.recolour = 0;
	layer.ink = R3D_INK_PAINT;
	return layer;
}

static R3dImage picture_over(R3dShapes *shapes, R3dStack stack, R3dRect area)
{
	R3dCanvas canvas;
	if (!r3d_canvas_init(&canvas, area, 0)) {
		r3d_canvas_free(&canvas);
		return (R3dImage){0};
	}
	for (int i = 0; i < stack.count; i++) {
		R3dLayer layer = plain(stack.layers[i]);
		r3d_canvas_paint(&canvas, shapes->art, (R3dStack){&layer, 1}, shapes->palette);
	}
	free(canvas.shimmer);
	return canvas.image;
}

R3dImage r3d_shapes_picture(R3dShapes *shapes, R3dStack stack)
{
	return picture_over(shapes, stack, r3d_stack_bounds(shapes->art, stack));
}

static float outline_overlap(R3dShapes *shapes, R3dStack first, R3dStack second)
{
	R3dRect area = r3d_rect_join(r3d_stack_bounds(shapes->art, first), r3d_stack_bounds(shapes->art, second));
	R3dImage a = picture_over(shapes, first, area);
	R3dImage b = picture_over(shapes, second, area);
	int both = 0;
	int either = 1;
	for (int i = 0; a.pixels != NULL && b.pixels != NULL && i < area.width * area.height; i++) {
		both += a.pixels[i].a >= R3D_OPAQUE && b.pixels[i].a >= R3D_OPAQUE;
		either += a.pixels[i].a >= R3D_OPAQUE || b.pixels[i].a >= R3D_OPAQUE;
	}
	free(a.pixels);
	free(b.pixels);
	return (float)both / (float)either;
}

/** Take over a shape, putting it back where the game draws its art. */
static void adopt(Entry *entry, R3dShape shape, bool final)
{
	R3dSolid *solid = &entry->solid;
	arrfree(solid->shape.quads);
	*solid = (R3dSolid){.key = entry->key, .shape = shape, .final = final};
	/* A vehicle's shape is centred on the vehicle, and a portal's has to meet the ground around it. */
	bool stays = entry->recipe.kind == R3D_RECIPE_VEHICLE || entry->recipe.kind == R3D_RECIPE_PORTAL;
	for (ptrdiff_t i = 0; i < arrlen(shape.quads); i++) {
		R3dShapeQuad *quad = &shape.quads[i];
		for (R3dShapeCorner *corner = quad->corners; corner < quad->corners + 4; corner++) {
			if (entry->recipe.kind != R3D_RECIPE_PORTAL) corner->u += (float)ART_OFFSET;
			corner->x -= stays ? 0 : (float)ART_OFFSET / 4;
			corner->y += stays ? 0 : (float)ART_OFFSET / 4;
		}
	}
}

static R3dShape make_structure(const R3dRecipe *recipe, const R3dImage *image)
{
	const float *values = recipe->values;
	R3dSpan span = {(R3dAxis)recipe->variant, values[0], values[1]};
	R3dWall wall = {{{values[0], values[1], values[2]}}, {{values[3], values[4], values[5]}}, values[6]};
	switch (recipe->kind) {
		case R3D_RECIPE_WALL: return r3d_structure_wall(image, wall);
		case R3D_RECIPE_BANK: return r3d_structure_bank(image, span.axis, values[0] != 0);
		case R3D_RECIPE_DECK: return r3d_structure_deck(image, span, false);
		case R3D_RECIPE_RAMP: return r3d_structure_deck(image, span, true);
		case R3D_RECIPE_RAILING: return r3d_structure_railing(image, image + 1, span.axis);
		case R3D_RECIPE_PILLARS: return r3d_structure_pillars(image, span.axis);
		case R3D_RECIPE_CANOPY: return r3d_structure_canopy(image, span.axis);
		case R3D_RECIPE_OVERHEAD: return r3d_structure_overhead(image, values);
		case R3D_RECIPE_CARD: return r3d_structure_card(image);
		case R3D_RECIPE_NORTH_WALLS: return r3d_structure_north_walls(image);
		default: return r3d_structure_portal((R3dSide)recipe->variant);
	}
}

static void make(R3dShapes *shapes, Entry *entry, const R3dShapeRequest *request)
{
	const R3dRecipe *recipe = &request->recipe;
	R3dFitJob job = {.key = entry->key, .place = request->place, .vehicle = recipe->kind == R3D_RECIPE_VEHICLE};
	for (int view = 0; view < view_count(recipe); view++) {
		job.views[view] = r3d_shapes_picture(shapes, request->views[view]);
		job.views[view].left -= ART_OFFSET;
		entry->layer_counts[view] = recipe->kind <= R3D_RECIPE_VEHICLE ? request->views[view].count : 0;
		for (int i = 0; i < entry->layer_counts[view]; i++) arrput(entry->layers, request->views[view].layers[i]);
	}
	job.plot = (R3dPlot){recipe->values[0], recipe->values[1], recipe->values[2], recipe->values[3],
	                     (R3dPlotUse)recipe->variant};
	if (job.vehicle) {
		job.body = (R3dBody)recipe->variant;
		adopt(entry, (R3dShape){0}, false);
	} else if (recipe->kind == R3D_RECIPE_BUILDING && job.plot.use != R3D_PLOT_FENCE) {
		adopt(entry, r3d_fit_stand_in(&job.views[0], job.plot), false);
	} else {
		bool fence = recipe->kind == R3D_RECIPE_BUILDING;
		adopt(entry, fence ? r3d_fit_building(job.views, job.plot) : make_structure(recipe, job.views), true);
		for (int view = 0; view < view_count(recipe); view++) free(job.views[view].pixels);
		return;
	}
	r3d_worker_submit(shapes->worker, &job);
}

static uint64_t key_of(const R3dShapeRequest *request)
{
	uint64_t key = XXH3_64bits(&request->recipe, sizeof request->recipe);
	for (int view = 0; view < view_count(&request->recipe); view++) {
		for (int i = 0; i < request->views[view].count; i++) {
			R3dLayer layer = plain(request->views[view].layers[i]);
			key = XXH3_64bits_withSeed(&layer, sizeof layer, key);
		}
	}
	return key;
}

static bool is_akin(R3dShapes *shapes, const R3dShapeRequest *request)
{
	uint64_t key = request->akin;
	const Entry *akin = hmgetp_null(shapes->entries, key);
	/* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): no padding, and key_of goes by the bytes too. */
	return akin != NULL && akin->layers != NULL && memcmp(&akin->recipe, &request->recipe, sizeof akin->recipe) == 0 &&
	       outline_overlap(shapes, (R3dStack){akin->layers, (int)arrlen(akin->layers)}, request->views[0]) >=
	           AKIN_OVERLAP;
}

const R3dSolid *r3d_shapes_get(R3dShapes *shapes, const R3dShapeRequest *request)
{
	uint64_t key = key_of(request);
	const Entry *entry = hmgetp_null(shapes->entries, key);
	if (entry == NULL) {
		Entry made = {.key = key, .recipe = request->recipe};
		if (is_akin(shapes, request)) {
			made.same_as = request->akin;
		} else {
			make(shapes, &made, request);
		}
		hmputs(shapes->entries, made);
		entry = hmgetp(shapes->entries, key);
	}
	uint64_t same_as = entry->same_as;
	return same_as == 0 ? &entry->solid : &hmgetp(shapes->entries, same_as)->solid;
}

bool r3d_shapes_is_final(R3dShapes *shapes, uint64_t key)
{
	return hmgetp(shapes->entries, key)->solid.final;
}

bool r3d_shapes_collect(R3dShapes *shapes, R3dPoint focus)
{
	bool any = false;
	for (R3dFitJob job; r3d_worker_collect(shapes->worker, focus, &job); any = true) {
		adopt(hmgetp(shapes->entries, job.key), job.shape, true);
	}
	return any;
}

static bool shows_anything(R3dShapes *shapes, R3dStack stack)
{
	R3dImage image = r3d_shapes_picture(shapes, stack);
	bool any = false;
	for (int i = 0; image.pixels != NULL && i < image.width * image.height; i++) any |= image.pixels[i].a >= R3D_OPAQUE;
	free(image.pixels);
	return any;
}

R3dFitted *r3d_shapes_finish(R3dShapes *shapes)
{
	r3d_worker_wait(shapes->worker);
	r3d_shapes_collect(shapes, (R3dPoint){0, 0, 0});
	R3dFitted *all = NULL;
	for (const Entry *entry = shapes->entries; entry < shapes->entries + hmlen(shapes->entries); entry++) {
		if (entry->layers == NULL) continue;
		R3dFitted fitted = {.shape = entry->solid.shape, .view_count = view_count(&entry->recipe)};
		const R3dLayer *layers = entry->layers;
		for (int view = 0; view < fitted.view_count; layers += entry->layer_counts[view++]) {
			fitted.views[view] = (R3dStack){layers, entry->layer_counts[view]};
		}
		if (shows_anything(shapes, fitted.views[0])) arrput(all, fitted);
	}
	return all;
}
