#include "3d/scene/land.h"

#include <math.h>
#include <stdlib.h>

#include <cglm/util.h>
#include <stb/stb_ds.h>

#include "3d/scene/distant.h"
#include "3d/units.h"

enum {
	MAX_LEVELS = 10,
	KEPT_CHUNKS = 400, /**< Beyond these, what was not drawn in the last frame is dropped. */
	KEPT_QUADS = 350000,
	/** Distant pictures get their room at the start, since a gap of that size is rare in an atlas that has been full.
	 */
	MOST_BOOKED_PICTURES = 60,
	ATLAS_ROWS_A_PICTURE = 64,
};

/** Tiles that the tallest building or bridge rises above its ground, and that anything reaches over its tile's edge. */
static const double HEADROOM = 6, OVERHANG = 1;
/** Wires and fences are drawn where a tile has this many times the pixels at which chunks end. */
static const double FINE_MARGIN = 1.5;
/** A parallel view has no far part to pay for, and keeps its chunks down to the 2D game's second step out. */
static const double PARALLEL_SHARE = 0.78;
/** Finer art is fetched once the coarser one would be enlarged by this much. */
static const double ENLARGEMENT = 1.2;
/** Land that is seen at a grazing angle has few pixels to fill; this sine is the flattest that counts. */
static const double FLATTEST = 0.08;

/** The share of a frame's budget that a moving view may spend on giving rough distant land its full picture. */
static const double REFINING_SHARE = 0.15;

/** With no marks for so long the game is paused, and distant land catches up at once, so that drawing can stop. */
static const double QUIET_S = 0.25;

typedef struct Node {
	union {
		R3dChunk *chunk;
		R3dDistant *distant;
	};
	uint32_t used;        /**< The frame that it was last drawn in. */
	uint32_t shapes_seen; /**< The delivery that a chunk has last been checked against. */
} Node;

struct R3dLand {
	R3dStore *store;
	int top; /**< The root's level. Level n has nodes of R3D_BLOCK_TILES << n a side. */
	Node *levels[MAX_LEVELS];
	Node **chunks, **distants; /**< Those that hold something. */
	R3dRect *spare_pictures;
	R3dThumbnail *thumbnails;
	R3dRect *changed;
	uint32_t frame, delivery;
	double budget_s, deadline_s;
	bool marked;                     /**< Since the last frame. */
	double marked_s;                 /**< The last frame for which that held. */
	size_t next_chunk, next_distant; /**< Where the sweep is. */
};

static int side_of(int level)
{
	return R3D_BLOCK_TILES << level;
}

static Node *node_at(const R3dLand *land, int level, int x, int y)
{
	return &land->levels[level][(y / side_of(level) << (land->top - level)) + x / side_of(level)];
}

static void book_pictures(R3dLand *land)
{
	R3dAtlas *atlas = land->store->workshop.cells->cache.atlas;
	int count = GLM_MIN(atlas->height_limit / ATLAS_ROWS_A_PICTURE, MOST_BOOKED_PICTURES);
	for (R3dRect room; count-- > 0 && r3d_atlas_reserve(atlas, R3D_DISTANT_ROOM, R3D_DISTANT_ROOM, &room);)
		arrput(land->spare_pictures, room);
}

R3dLand *r3d_land_create(R3dStore *store)
{
	R3dLand *land = calloc(1, sizeof *land);
	if (land == NULL) return NULL;
	const R3dRect *map = &store->host.map.tiles;
	*land = (R3dLand){.store = store, .top = 1};
	while (side_of(land->top) <= GLM_MAX(map->x + map->width, map->y + map->height)) land->top++;
	for (int level = 0; level <= land->top; level++) {
		land->levels[level] = calloc((size_t)1 << 2 * (land->top - level), sizeof(Node));
		if (land->levels[level] != NULL) continue;
		r3d_land_destroy(land);
		return NULL;
	}
	book_pictures(land);
	return land;
}

void r3d_land_destroy(R3dLand *land)
{
	if (land == NULL) return;
	for (ptrdiff_t i = 0; i < arrlen(land->chunks); i++) r3d_chunk_destroy(land->chunks[i]->chunk, land->store);
	for (ptrdiff_t i = 0; i < arrlen(land->distants); i++)
		r3d_distant_destroy(land->distants[i]->distant, &land->store->pool);
	for (int level = 0; level <= land->top; level++) free(land->levels[level]);
	arrfree(land->chunks);
	arrfree(land->distants);
	arrfree(land->spare_pictures);
	arrfree(land->changed);
	r3d_bake_free(&land->thumbnails);
	free(land);
}

static bool mark_chunk(R3dLand *land, int x, int y)
{
	if (x < 0 || y < 0 || x >= side_of(land->top) || y >= side_of(land->top)) return false;
	R3dChunk *chunk = node_at(land, 0, x, y)->chunk;
	if (chunk != NULL) r3d_chunk_mark(chunk, x, y);
	return true;
}

void r3d_land_mark(R3dLand *land, int x, int y)
{
	if (!mark_chunk(land, x, y)) return;
	land->marked = true;
	for (int level = 1; level <= land->top; level++) {
		R3dDistant *distant = node_at(land, level, x, y)->distant;
		if (distant != NULL) distant->stale = true;
	}
}

void r3d_land_mark_all(R3dLand *land)
{
	for (ptrdiff_t i = 0; i < arrlen(land->chunks); i++) r3d_chunk_mark_all(land->chunks[i]->chunk);
	for (ptrdiff_t i = 0; i < arrlen(land->distants); i++) land->distants[i]->distant->stale = true;
}

/** Take out of a list the node that has gone unused for longest, unless all have been used since a frame. */
static Node *take_oldest(Node **nodes, uint32_t frame)
{
	ptrdiff_t oldest = 0;
	for (ptrdiff_t i = 1; i < arrlen(nodes); i++) {
		if (nodes[i]->used < nodes[oldest]->used) oldest = i;
	}
	if (arrlen(nodes) == 0 || nodes[oldest]->used >= frame) return NULL;
	Node *node = nodes[oldest];
	arrdelswap(nodes, oldest);
	return node;
}

static bool drop_oldest_chunk(R3dLand *land, uint32_t frame)
{
	Node *node = take_oldest(land->chunks, frame);
	if (node == NULL) return false;
	r3d_chunk_destroy(node->chunk, land->store);
	node->chunk = NULL;
	return true;
}

bool r3d_land_shed(R3dLand *land)
{
	return drop_oldest_chunk(land, land->frame - 1);
}

static bool has_time(const R3dLand *land)
{
	return land->store->host.now_s() < land->deadline_s;
}

/** Catch up on a chunk of what changes without being marked. */
static void sweep_chunks(R3dLand *land)
{
	for (ptrdiff_t i = 0; i < arrlen(land->chunks); i++) {
		const Node *node = land->chunks[land->next_chunk++ % arrlen(land->chunks)];
		r3d_chunk_mark_all(node->chunk);
		if (node->used == land->frame) break;
	}
}

/** Catch up on a few rows of the distant land in view. @return False when none is behind. */
static bool sweep_distant(R3dLand *land)
{
	for (ptrdiff_t i = 0; i < arrlen(land->distants); i++, land->next_distant++) {
		const Node *node = land->distants[land->next_distant % arrlen(land->distants)];
		if (node->used != land->frame || !r3d_distant_is_behind(node->distant)) continue;
		r3d_distant_refine(node->distant, land->store, &land->thumbnails);
		land->next_distant += node->distant->next_row == 0;
		return true;
	}
	return false;
}

void r3d_land_begin(R3dLand *land, double budget_s, bool shapes_arrived)
{
	const R3dPool *pool = &land->store->pool;
	while ((arrlen(land->chunks) > KEPT_CHUNKS || pool->used > KEPT_QUADS) && drop_oldest_chunk(land, land->frame))
		continue;
	double now_s = land->store->host.now_s();
	if (land->marked) land->marked_s = now_s;
	land->marked = false;
	land->deadline_s = now_s - land->marked_s > QUIET_S ? now_s + budget_s : now_s;
	sweep_chunks(land);
	while (sweep_distant(land) && has_time(land)) continue;
	land->frame++;
	land->delivery += shapes_arrived;
	land->budget_s = budget_s;
}

/** One view's way through the tree. */
typedef struct Visit {
	R3dLand *land;
	const R3dCamera *camera;
	R3dDetail detail;
	R3dSurvey *survey;
	R3dDistant **rough;
} Visit;

static R3dBox box_of(const R3dLand *land, int level, int x, int y)
{
	const R3dTerrain *terrain = land->store->workshop.terrain;
	R3dRelief relief = {0, (int16_t)terrain->map.top_level};
	if (level == 0) relief = r3d_terrain_relief(terrain, x / R3D_BLOCK_TILES, y / R3D_BLOCK_TILES);
	return (R3dBox){{x, y, relief.low * R3D_LEVEL_TILES},
	                {x + side_of(level), y + side_of(level), relief.high * R3D_LEVEL_TILES}};
}

static double nearest_depth(const R3dCamera *camera, const R3dBox *box)
{
	const mat3s *to_view = &camera->to_view;
	return r3d_camera_depth(camera, (R3dPoint){to_view->m02 > 0 ? box->min.x : box->max.x,
	                                           to_view->m12 > 0 ? box->min.y : box->max.y,
	                                           to_view->m22 > 0 ? box->min.z : box->max.z});
}

/** Whether a node has too many pixels to be drawn as a quarter of its parent. */
static bool deserves_its_own(const Visit *visit, int level, double scale)
{
	const R3dCamera *camera = visit->camera;
	double sine = sin(r3d_radians(camera->view.pitch_deg)) * (camera->convergence > 0 ? scale / camera->scale : 1);
	double foreshortened = level == 0 ? scale : scale * sqrt(r3d_clamp(2 * sine, FLATTEST, 1));
	return foreshortened * (1 << level) >= visit->detail.chunk_scale * (camera->convergence > 0 ? 1 : PARALLEL_SHARE);
}

/**
 * Art can depend on the neighbours, which the game does not mark. They in turn spread a change only if they have one.
 * @return False when time ran out.
 */
static bool update_chunk(R3dLand *land, R3dChunk *chunk)
{
	arrsetlen(land->changed, 0);
	r3d_chunk_update(chunk, land->store, land->deadline_s, &land->changed);
	bool finished = !chunk->any_marked;
	for (ptrdiff_t i = 0; i < arrlen(land->changed) * 9; i++) {
		mark_chunk(land, land->changed[i / 9].x + (int)(i % 3) - 1, land->changed[i / 9].y + (int)(i % 9 / 3) - 1);
	}
	return finished;
}

static bool visit_chunk(Visit *visit, int x, int y, double scale)
{
	R3dLand *land = visit->land;
	Node *node = node_at(land, 0, x, y);
	if (node->chunk == NULL) {
		node->chunk = has_time(land) ? r3d_chunk_create(x, y) : NULL;
		if (node->chunk == NULL) return false;
		arrput(land->chunks, node);
	}
	R3dChunk *chunk = node->chunk;
	node->used = land->frame;
	int zoom = r3d_clamp_int((int)ceil(log2(scale / ENLARGEMENT / R3D_ART_PIXELS_PER_TILE)), 0, visit->detail.zoom);
	if (has_time(land)) {
		r3d_chunk_improve(chunk, land->store->workshop.shapes, zoom, node->shapes_seen != land->delivery);
		node->shapes_seen = land->delivery;
		if (chunk->any_marked && !update_chunk(land, chunk)) visit->survey->complete = false;
	} else if (chunk->any_marked || chunk->zoom < zoom) {
		visit->survey->complete = false;
	}
	if (!chunk->whole) return false;
	if (chunk->waiting) visit->survey->complete = false;
	if (r3d_camera_sees(visit->camera, &chunk->bounds))
		arrput(visit->survey->chunks, ((R3dSeenChunk){chunk, scale >= visit->detail.chunk_scale * FINE_MARGIN}));
	return true;
}

/** Spare room, or else that of the distant land which has been out of sight for longest, or else new room. */
static bool find_picture(R3dLand *land, R3dRect *picture)
{
	if (arrlen(land->spare_pictures) > 0) {
		*picture = arrpop(land->spare_pictures);
		return true;
	}
	Node *node = take_oldest(land->distants, land->frame - 1);
	if (node == NULL)
		return r3d_cache_reserve(&land->store->workshop.cells->cache, R3D_DISTANT_ROOM, R3D_DISTANT_ROOM, picture);
	*picture = node->distant->picture;
	r3d_distant_destroy(node->distant, &land->store->pool);
	node->distant = NULL;
	return true;
}

static R3dDistant *distant_of(Visit *visit, int level, int x, int y)
{
	R3dLand *land = visit->land;
	Node *node = node_at(land, level, x, y);
	if (node->distant == NULL) {
		R3dRect picture;
		if (!find_picture(land, &picture)) return NULL;
		node->distant = r3d_distant_create(land->store, &land->thumbnails,
		                                   (R3dRect){x, y, side_of(level), side_of(level)}, picture);
		if (node->distant == NULL) return NULL;
		arrput(land->distants, node);
	}
	if (node->distant->rough) arrput(visit->rough, node->distant);
	node->used = land->frame;
	return node->distant;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the tree, nine levels at most. */
static void visit_node(Visit *visit, int level, int x, int y)
{
	const R3dCamera *camera = visit->camera;
	const R3dRect *map = &visit->land->store->host.map.tiles;
	int nearest = (camera->to_view.m02 < 0) + 2 * (camera->to_view.m12 < 0);
	for (int i = 0; i < 4; i++) {
		int quarter = nearest ^ i;
		int child_x = x + quarter % 2 * side_of(level - 1);
		int child_y = y + quarter / 2 * side_of(level - 1);
		if (child_x > map->x + map->width || child_y > map->y + map->height) continue;
		R3dBox ground = box_of(visit->land, level - 1, child_x, child_y);
		R3dBox all = {{ground.min.x - OVERHANG, ground.min.y - OVERHANG, 0},
		              {ground.max.x + OVERHANG, ground.max.y + OVERHANG, ground.max.z + HEADROOM}};
		if (!r3d_camera_sees(camera, &all)) continue;
		double scale = r3d_camera_scale_at(camera, nearest_depth(camera, &ground));
		if (deserves_its_own(visit, level - 1, scale)) {
			if (level > 1) visit_node(visit, level - 1, child_x, child_y);
			if (level > 1 || visit_chunk(visit, child_x, child_y, scale)) continue;
			visit->survey->complete = false;
		}
		const R3dDistant *distant = distant_of(visit, level, x, y);
		if (distant != NULL && distant->quarters[quarter].count > 0 &&
		    r3d_camera_sees(camera, &distant->bounds[quarter])) {
			arrput(visit->survey->distant, distant->quarters[quarter]);
		}
	}
}

void r3d_land_survey(R3dLand *land, const R3dCamera *camera, R3dDetail detail, bool still, R3dSurvey *survey)
{
	arrsetlen(survey->chunks, 0);
	arrsetlen(survey->distant, 0);
	survey->complete = true;
	land->deadline_s = land->store->host.now_s() + land->budget_s;
	Visit visit = {land, camera, detail, survey, NULL};
	visit_node(&visit, land->top, 0, 0);
	if (!still) land->deadline_s = fmin(land->deadline_s, land->store->host.now_s() + REFINING_SHARE * land->budget_s);
	for (ptrdiff_t i = 0; i < arrlen(visit.rough); i++) {
		while (visit.rough[i]->rough && has_time(land))
			r3d_distant_refine(visit.rough[i], land->store, &land->thumbnails);
		if (visit.rough[i]->rough) survey->complete = false;
	}
	arrfree(visit.rough);
}

size_t r3d_land_bytes(const R3dLand *land)
{
	return sizeof(R3dChunk) * arrlen(land->chunks) + sizeof(Node) * ((size_t)4 << 2 * land->top) / 3;
}
