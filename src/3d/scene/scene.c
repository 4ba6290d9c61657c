#include "3d/scene/scene.h"

#include <stdlib.h>
#include <string.h>

#include <stb/stb_ds.h>

/** Decoded sprites are needed only to make new cells, and can be decoded again. */
static const size_t ART_BYTES = (size_t)48 << 20;
/** Running out of room twice within this time means that the view itself does not fit. */
static const double CROWDED_S = 20;
/** A view that does not fit even with its land this much coarser goes without some pictures, and tries again later. */
static const double MOST_COARSENING = 256;
/** An empty picture is worse than a late one, so the first frame may take this long. */
static const double FIRST_BUDGET_S = 0.12;
/** Animated colours are redone at an even rate, so short frames get a short share of the work. */
static const double ANIMATED_TEXELS_A_TICK = 250000, MIN_ANIMATED_TICKS = 0.1, MAX_ANIMATED_TICKS = 0.6;

static void empty_store(R3dScene *scene)
{
	r3d_land_destroy(scene->land);
	r3d_traffic_free(&scene->traffic);
	r3d_pool_free(&scene->store.pool);
	r3d_cells_destroy(scene->store.workshop.cells);
}

static bool fill_store(R3dScene *scene, const R3dColour *palette)
{
	static uint32_t generations;
	R3dStore *store = &scene->store;
	store->exhausted = false;
	store->workshop.cells = r3d_cells_create(scene->art, palette, scene->options.atlas_height);
	scene->land = r3d_land_create(store);
	scene->traffic = (R3dTraffic){.workshop = &store->workshop, .look = store->host.look, .zoom = scene->detail.zoom};
	scene->generation = ++generations;
	scene->filled_s = store->host.now_s();
	if (store->workshop.cells == NULL || scene->land == NULL) return false;
	scene->sea =
	    r3d_cells_get(store->workshop.cells,
	                  (R3dCellRequest){.stack = {&(R3dLayer){.sprite = store->host.stock.water}, 1}, .filled = true});
	return true;
}

R3dScene *r3d_scene_create(const R3dHost *host, const R3dColour palette[R3D_PALETTE_SIZE], R3dSceneOptions options)
{
	R3dScene *scene = calloc(1, sizeof *scene);
	if (scene == NULL) return NULL;
	scene->options = options;
	memcpy(scene->palette, palette, sizeof scene->palette);
	scene->detail = (R3dDetail){options.chunk_scale, R3D_ZOOMS - 1};
	scene->art = r3d_art_create(host->art);
	scene->terrain = r3d_terrain_create(&host->map);
	scene->store.host = *host;
	scene->store.workshop = (R3dWorkshop){
	    .terrain = scene->terrain, .shapes = r3d_shapes_create(scene->art, palette), .stock = host->stock};
	if (scene->art != NULL && scene->terrain != NULL && scene->store.workshop.shapes != NULL &&
	    fill_store(scene, palette))
		return scene;
	r3d_scene_destroy(scene);
	return NULL;
}

void r3d_scene_destroy(R3dScene *scene)
{
	if (scene == NULL) return;
	empty_store(scene);
	r3d_mesh_free(&scene->store.scratch);
	arrfree(scene->store.gathered);
	r3d_shapes_destroy(scene->store.workshop.shapes);
	r3d_terrain_destroy(scene->terrain);
	r3d_art_destroy(scene->art);
	free(scene);
}

void r3d_scene_mark(R3dScene *scene, int x, int y)
{
	r3d_terrain_touch(scene->terrain, x, y);
	r3d_land_mark(scene->land, x, y);
}

void r3d_scene_mark_area(R3dScene *scene, R3dRect tiles)
{
	/* No view has more tiles than this at full detail, so comparing all of those is less work. */
	const int64_t many = 1 << 14;
	if ((int64_t)tiles.width * tiles.height > many) {
		r3d_scene_mark_all(scene);
		return;
	}
	for (int i = 0; i < tiles.width * tiles.height; i++)
		r3d_land_mark(scene->land, tiles.x + i % tiles.width, tiles.y + i / tiles.width);
}

void r3d_scene_mark_all(R3dScene *scene)
{
	scene->marked_all = true;
}

static void lower_detail(R3dDetail *detail)
{
	if (detail->zoom > 0) {
		detail->zoom--;
	} else {
		detail->chunk_scale *= 2;
	}
}

static bool is_crowded(const R3dScene *scene)
{
	return scene->store.host.now_s() - scene->filled_s < CROWDED_S;
}

bool r3d_scene_needs_room(const R3dScene *scene)
{
	if (!scene->store.exhausted && !scene->store.workshop.cells->full) return false;
	return !is_crowded(scene) || scene->detail.chunk_scale < MOST_COARSENING * scene->options.chunk_scale;
}

bool r3d_scene_begin(R3dScene *scene, const R3dTick *tick, R3dSceneOptions options)
{
	R3dStore *store = &scene->store;
	bool out_of_room = r3d_scene_needs_room(scene);
	bool other_atlas = options.atlas_height != scene->options.atlas_height;
	scene->marked_all |= options.style != store->workshop.style;
	store->workshop.style = options.style;
	scene->detail.chunk_scale *= options.chunk_scale / scene->options.chunk_scale;
	scene->options = options;
	if (out_of_room || other_atlas) {
		if (out_of_room && is_crowded(scene)) lower_detail(&scene->detail);
		empty_store(scene);
		if (!fill_store(scene, tick->palette)) return false;
	}
	if (scene->marked_all) r3d_land_mark_all(scene->land);
	r3d_art_trim(scene->art, ART_BYTES);
	memcpy(scene->palette, tick->palette, sizeof scene->palette);
	double budget_s = store->pool.used == 0 && tick->budget_s < FIRST_BUDGET_S ? FIRST_BUDGET_S : tick->budget_s;
	r3d_traffic_begin(&scene->traffic, tick->elapsed_ticks, tick->ticked, scene->marked_all);
	r3d_land_begin(scene->land, budget_s, r3d_shapes_collect(store->workshop.shapes, tick->focus));
	scene->marked_all = false;
	return true;
}

bool r3d_scene_has_changed(const R3dScene *scene)
{
	const R3dTraffic *traffic = &scene->traffic;
	return arrlen(scene->store.pool.changes) > 0 || arrlen(scene->store.workshop.cells->atlas->changes) > 0 ||
	       traffic->moved || traffic->present_before != arrlenu(traffic->present);
}

void r3d_scene_forget_changes(R3dScene *scene)
{
	arrsetlen(scene->store.pool.changes, 0);
	arrsetlen(scene->store.workshop.cells->atlas->changes, 0);
}

void r3d_scene_animate(R3dScene *scene)
{
	double ticks = r3d_clamp(scene->traffic.elapsed_ticks, MIN_ANIMATED_TICKS, MAX_ANIMATED_TICKS);
	r3d_cells_animate(scene->store.workshop.cells, scene->palette, (int)(ticks * ANIMATED_TEXELS_A_TICK));
}

size_t r3d_scene_bytes(R3dScene *scene)
{
	return r3d_art_trim(scene->art, SIZE_MAX) + r3d_atlas_bytes(scene->store.workshop.cells->atlas) +
	       sizeof(R3dQuad) * scene->store.pool.end + r3d_land_bytes(scene->land);
}
