#include "3d/scene/scene.h"

#include <stdlib.h>
#include <string.h>

#include <stb/stb_ds.h>

/** Decoded sprites are needed only to make new cells, and can be decoded again. */
static const size_t ART_BYTES = (size_t)48 << 20;
/** A view that holds less than this share has room for the next step of detail. */
static const double LIGHT_LOAD = 0.3;
/** An empty picture is worse than a late one, so the first frame may take this long. */
static const double FIRST_BUDGET_S = 0.12;
/** Animated colours are redone at an even rate, so short frames get a short share of the work. */
static const double ANIMATED_TEXELS_A_TICK = 250000, MIN_ANIMATED_TICKS = 0.1, MAX_ANIMATED_TICKS = 0.6;

static void empty_store(R3dScene *scene)
{
	r3d_land_destroy(scene->land);
	r3d_traffic_free(&scene->traffic);
	r3d_pool_free(&scene->store.pool);
	if (scene->sea_hold.cells != NULL) r3d_cache_release(&scene->store.workshop.cells->cache, &scene->sea_hold);
	r3d_cells_destroy(scene->store.workshop.cells);
}

static bool shed(void *owner)
{
	R3dScene *scene = owner;
	return r3d_traffic_shed(&scene->traffic) || r3d_land_shed(scene->land);
}

static bool fill_store(R3dScene *scene, const R3dColour *palette, bool ran_out)
{
	static uint32_t generations;
	R3dStore *store = &scene->store;
	store->exhausted = false;
	store->workshop.cells = r3d_cells_create(scene->art, palette, scene->options.atlas_height);
	scene->land = store->workshop.cells == NULL ? NULL : r3d_land_create(store);
	scene->traffic = (R3dTraffic){.workshop = &store->workshop, .look = store->host.look};
	scene->generation = ++generations;
	r3d_room_restart(&scene->room, store->host.now_s(), ran_out);
	if (scene->land == NULL) return false;
	store->workshop.cells->cache.shed = shed;
	store->workshop.cells->cache.owner = scene;
	scene->sea = r3d_cells_get(store->workshop.cells,
	                           (R3dCellRequest){.stack = {&(R3dLayer){.sprite = store->host.stock.water}, 1},
	                                            .filled = true,
	                                            .hold = &scene->sea_hold});
	return true;
}

R3dScene *r3d_scene_create(const R3dHost *host, const R3dColour palette[R3D_PALETTE_SIZE], R3dSceneOptions options)
{
	R3dScene *scene = calloc(1, sizeof *scene);
	if (scene == NULL) return NULL;
	scene->options = options;
	memcpy(scene->palette, palette, sizeof scene->palette);
	scene->art = r3d_art_create(host->art);
	scene->terrain = r3d_terrain_create(&host->map);
	scene->store.host = *host;
	scene->store.workshop = (R3dWorkshop){
	    .terrain = scene->terrain, .shapes = r3d_shapes_create(scene->art, palette), .stock = host->stock};
	if (scene->art != NULL && scene->terrain != NULL && scene->store.workshop.shapes != NULL &&
	    fill_store(scene, palette, false))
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

static bool has_run_out(const R3dScene *scene)
{
	return scene->store.exhausted || scene->store.workshop.cells->cache.full;
}

static void regain_detail(R3dScene *scene)
{
	double now_s = scene->store.host.now_s();
	if (has_run_out(scene) || !r3d_room_is_worth_a_look(&scene->room, now_s)) return;
	const R3dCache *cache = &scene->store.workshop.cells->cache;
	while (r3d_cache_load(cache) > LIGHT_LOAD) {
		if (!shed(scene)) return;
	}
	r3d_room_raise(&scene->room, now_s);
	scene->marked_all = true;
}

R3dDetail r3d_scene_detail(const R3dScene *scene)
{
	return r3d_room_detail(&scene->room, scene->options.chunk_scale);
}

bool r3d_scene_needs_room(const R3dScene *scene)
{
	return has_run_out(scene) && r3d_room_has_remedy(&scene->room, scene->store.host.now_s());
}

bool r3d_scene_begin(R3dScene *scene, const R3dTick *tick, R3dSceneOptions options)
{
	R3dStore *store = &scene->store;
	bool out_of_room = r3d_scene_needs_room(scene);
	bool other_atlas = options.atlas_height != scene->options.atlas_height;
	scene->marked_all |= options.style != store->workshop.style;
	store->workshop.style = options.style;
	scene->options = options;
	if (out_of_room || other_atlas) {
		empty_store(scene);
		if (!fill_store(scene, tick->palette, out_of_room)) return false;
	}
	regain_detail(scene);
	scene->traffic.zoom = r3d_scene_detail(scene).zoom;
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
	return arrlen(scene->store.pool.changes) > 0 || arrlen(scene->store.workshop.cells->cache.atlas->changes) > 0 ||
	       traffic->moved || traffic->present_before != arrlenu(traffic->present);
}

void r3d_scene_forget_changes(R3dScene *scene)
{
	arrsetlen(scene->store.pool.changes, 0);
	arrsetlen(scene->store.workshop.cells->cache.atlas->changes, 0);
}

void r3d_scene_animate(R3dScene *scene)
{
	double ticks = r3d_clamp(scene->traffic.elapsed_ticks, MIN_ANIMATED_TICKS, MAX_ANIMATED_TICKS);
	r3d_cells_animate(scene->store.workshop.cells, scene->palette, (int)(ticks * ANIMATED_TEXELS_A_TICK));
}

size_t r3d_scene_bytes(R3dScene *scene)
{
	return r3d_art_trim(scene->art, SIZE_MAX) + r3d_atlas_bytes(scene->store.workshop.cells->cache.atlas) +
	       sizeof(R3dQuad) * scene->store.pool.end + r3d_land_bytes(scene->land);
}
