#include "3d/solids/search.h"

#include <float.h>
#include <stdlib.h>

#include <stb/stb_ds.h>

#include "3d/solids/outline.h"
#include "3d/solids/score.h"
#include "3d/solids/skin.h"
#include "3d/units.h"

enum {
	MAX_SWEEPS = 6,     /* Of all moves at one step size; later ones gain next to nothing. */
	ONE_TILE_PARTS = 4, /* Each further tile allows one more. */
	MIN_BLOB_PIXELS = 8,
	BLOBS_TRIED = 2,
	BRIDGE_STARTS = 5,
	CRATE_STARTS = 4, /* Along each side of a dock. */
	FINALISTS = 2,    /* Starts that get the costly choice of kinds, which often changes their order. */
};

/* Step sizes in game units. The finest is one pixel. */
static const float COARSE = 2;
static const float MEDIUM = 1;
static const float FINE = 0.5F;
/* Gains below this are rounding. */
static const float MIN_GAIN = 1e-4F;
/* What one more part must gain: a share of a picture of one tile, and on top of that enough pixels to be noticed. */
static const float PART_GAIN = 0.02F;
static const float PART_PIXELS = 16;
/* Unless this share of the gain is in the outline it has to be larger, because colour is often just paint. */
static const float PART_OVERLAP_SHARE = 0.3F;
static const float COLOUR_ONLY_FACTOR = 1.6F;
/* A part with more faces can always explain a little more, so each kind has to earn this. */
static const float KIND_COSTS[R3D_PART_KINDS] = {0, 0.012F, 0.012F, 0.022F, 0.008F, 0.018F};
/* A roof with a level top, or a cone with walls, is rare, and could stand in for any box with a parapet. */
static const float EXTRA_FACES_COST = 0.014F;
/* So is a shallow roof on walls of this height. */
static const float TOWER_ROOF_COST = 0.025F, TOWER_HEIGHT = 48;
/* A thin slab can fill any gap in an outline, and looks like stage scenery from the side. Posts and fences are free. */
static const float SLAB_COST = 0.015F;
static const float MAX_SLENDERNESS = 2.5F;
/* For a part that does not suit its plot. A platform and its walls, in game units and as a share of the plot. */
static const float MISFIT_COST = 0.3F;
static const float MAX_PLATFORM_HEIGHT = 4, MAX_WALL_THICKNESS = 2, MIN_PLATFORM_SHARE = 0.85F;
/* A round part may be this much of the width of a picture that has a square foot. */
static const float MAX_ROUND_SHARE = 0.8F;
/* A shed is one hall, whose roof rises by up to this share of its span. Any other part stands on that roof. */
static const float MAX_SHED_RISE = 0.8F;
/* Depth is a guess, and parts that touch are the better one: a statue stays on its plinth. In part gains a unit. */
static const float GAP_COST = 0.15F;
static const float MAX_PRICED_GAP = 3;
/* A tank or a shed that fits this well is left alone: more parts would only follow its stripes and its shading. */
static const float LONE_OVERLAP = 0.9F;
/* Where a stepped building starts from, as shares of the whole; the climb does the rest. */
static const float TOWER_INSET = 0.2F;
static const float PODIUM_HEIGHT = 0.6F;
/* Game units, of the box that a search for cargo starts from. */
static const float CRATE_SIZE = 4;
/* Further parts are smaller, so their kind can gain less. */
static const float LATER_KIND_SHARE = 0.5F;
/* In a cluster, a kind that trails the best by this after the coarse steps does not catch up. */
static const float HOPELESS = 0.03F;

/* Of the picture that a hidden part would cover alone; of that, what shows; and the overlap that its loss may cost. */
static const float LURKER_SIZE_SHARE = 0.4F, LURKER_SHOWN_SHARE = 0.2F, LURKER_OVERLAP = 0.02F;

typedef struct Search {
	const R3dImage *image;
	const uint8_t *marks;
	R3dPlot plot;
	R3dScorer *scorer;
	float max_diameter; /* Of a round part: less than the whole picture if that has a square foot. */
	float part_gain;    /* The fall in cost that pays for one more part. */
} Search;

typedef struct Guess {
	R3dParts set;
	R3dScore score;
} Guess;

/* The best first. */
typedef struct Finalists {
	Guess guesses[FINALISTS];
} Finalists;

typedef enum Applies { TO_ALL, TO_SQUARE, TO_ROUND, TO_ROOFED, TO_CONE, TO_BRIDGE } Applies;

/* The change for a step of one unit. */
typedef struct Move {
	Applies applies;
	float x0, y0, x1, y1, eaves, rise, flat, floor;
} Move;

/* Compound moves hold some of the outline still, and so follow the valleys that single ones cannot. */
static const Move MOVES[] = {
    {TO_ALL, .eaves = 2},
    {TO_SQUARE, .x0 = 1},
    {TO_SQUARE, .y0 = 1},
    {TO_SQUARE, .x1 = 1},
    {TO_SQUARE, .y1 = 1},
    {TO_ALL, .x0 = 1, .x1 = 1},
    {TO_ALL, .y0 = 1, .y1 = 1},
    {TO_ALL, .x0 = 1, .y0 = 1, .eaves = 2},
    {TO_ALL, .x0 = 1, .y0 = 1, .x1 = 1, .y1 = 1, .eaves = 2},
    {TO_ROUND, .x0 = -0.5F, .y0 = -0.5F, .x1 = 0.5F, .y1 = 0.5F},
    {TO_ROUND, .x0 = -0.5F, .y0 = -0.5F, .x1 = 0.5F, .y1 = 0.5F, .eaves = -1},
    {TO_ROUND, .x1 = 1, .y1 = 1},
    {TO_ROOFED, .rise = 2},
    {TO_ROOFED, .eaves = 2, .rise = -2},
    {TO_ROOFED, .rise = -1, .flat = 0.25F},
    {TO_CONE, .flat = 0.125F},
    {TO_CONE, .x0 = -0.5F, .y0 = -0.5F, .x1 = 0.5F, .y1 = 0.5F, .flat = -0.0625F},
    {TO_BRIDGE, .floor = 2},
    {TO_BRIDGE, .eaves = 2, .floor = 2},
};

static bool move_applies(const Move *move, const R3dPart *part)
{
	const R3dPartKind kind = part->kind;
	if (move->applies == TO_BRIDGE) return part->floor > 0;
	if (move->applies == TO_CONE) return kind == R3D_PART_CONE;
	if (move->applies == TO_ROOFED) return r3d_part_has_roof(kind);
	return move->applies == TO_ALL || (move->applies == TO_ROUND) == r3d_part_is_round(kind);
}

static R3dPart moved(const R3dPart *p, const Move *m, float step)
{
	return (R3dPart){p->kind,
	                 p->x0 + step * m->x0,
	                 p->y0 + step * m->y0,
	                 p->x1 + step * m->x1,
	                 p->y1 + step * m->y1,
	                 p->eaves + step * m->eaves,
	                 p->rise + step * m->rise,
	                 p->flat + step * m->flat,
	                 p->floor + step * m->floor};
}

/* A quay's slab is known from the map, and only what stands on it is searched for. */
static bool is_given(const Search *search, int index)
{
	return index == 0 && search->plot.use == R3D_PLOT_QUAY;
}

static bool is_dock(R3dPlotUse use)
{
	return use == R3D_PLOT_PIER || use == R3D_PLOT_QUAY;
}

static bool allows(R3dPlotUse use, int index, R3dPartKind kind)
{
	if (use == R3D_PLOT_PLATFORM || use == R3D_PLOT_RAISED || is_dock(use)) return kind == R3D_PART_BOX;
	return use != R3D_PLOT_SHED || index > 0 || kind <= R3D_PART_GABLE_Y;
}

static bool is_borne(const R3dParts *set, const R3dPart *bridge, bool along_x)
{
	const float x = (bridge->x0 + bridge->x1) / 2;
	const float y = (bridge->y0 + bridge->y1) / 2;
	for (const R3dPart *pier = set->parts; pier < set->parts + set->count; pier++) {
		const bool under = along_x ? pier->y0 < y && pier->y1 > y && pier->x0 < bridge->x1
		                           : pier->x0 < x && pier->x1 > x && pier->y0 < bridge->y1;
		if (pier->floor == 0 && under && pier->eaves >= bridge->floor) return true;
	}
	return false;
}

static bool suits(const Search *search, const R3dParts *set, int index)
{
	const R3dPlot plot = search->plot;
	const R3dPart *part = &set->parts[index];
	const R3dPart *first = &set->parts[0];
	const float thickness = glm_min(part->x1 - part->x0, part->y1 - part->y0);
	if (r3d_part_is_round(part->kind) && thickness > search->max_diameter) return false;
	if (part->floor > 0) return is_borne(set, part, !r3d_plot_runs_along_x(plot));
	if (plot.use == R3D_PLOT_PLATFORM) {
		const float share = (part->x1 - part->x0) * (part->y1 - part->y0) / ((plot.x1 - plot.x0) * (plot.y1 - plot.y0));
		if (index == 0) return part->eaves <= MAX_PLATFORM_HEIGHT && share >= MIN_PLATFORM_SHARE;
		return part->eaves <= MAX_PLATFORM_HEIGHT || thickness <= MAX_WALL_THICKNESS;
	}
	const bool on_first = part->x0 > first->x0 && part->y0 > first->y0 && part->x1 < first->x1 && part->y1 < first->y1;
	if (is_dock(plot.use))
		return index == 0 ? part->eaves <= R3D_LEVEL_UNITS : on_first && part->eaves >= first->eaves + CRATE_SIZE;
	if (plot.use != R3D_PLOT_SHED) return true;
	return index == 0 ? part->rise <= MAX_SHED_RISE * thickness && part->flat == 0 : on_first;
}

static float oddness(const R3dPart *part, int index, R3dPlotUse use)
{
	if (use == R3D_PLOT_PLATFORM) return 0;
	const bool extra_faces = part->kind == R3D_PART_CONE ? part->eaves > 0 : part->flat > 0;
	const float thickness = glm_min(part->x1 - part->x0, part->y1 - part->y0);
	const float length = glm_max(part->x1 - part->x0, part->y1 - part->y0);
	const float sheet_size = glm_min(length, (part->eaves + part->rise) / 2);
	const float slab_cost = SLAB_COST * glm_clamp(sheet_size / thickness - MAX_SLENDERNESS, 0, MAX_SLENDERNESS);
	const bool roofed_tower = part->eaves >= TOWER_HEIGHT && part->rise > 0 && part->rise < thickness;
	return slab_cost + (roofed_tower ? TOWER_ROOF_COST : 0) +
	       (KIND_COSTS[part->kind] + (extra_faces ? EXTRA_FACES_COST : 0)) * (index == 0 ? 1 : LATER_KIND_SHARE);
}

/* Game units from a part to the nearest other one, up to MAX_PRICED_GAP; 0 for a lone part. */
static float gap_to_others(const R3dParts *set, int index)
{
	const R3dPart *part = &set->parts[index];
	float gap = set->count > 1 ? MAX_PRICED_GAP : 0;
	for (int i = 0; i < set->count; i++) {
		const R3dPart *other = &set->parts[i];
		const float apart_x = glm_max(part->x0 - other->x1, other->x0 - part->x1);
		const float apart_y = glm_max(part->y0 - other->y1, other->y0 - part->y1);
		if (i != index) gap = glm_min(gap, glm_max(apart_x, apart_y));
	}
	return glm_max(gap, 0);
}

/* The scorer must hold the other parts. */
static R3dScore price(const Search *search, const R3dParts *set, int index, const R3dPart *part)
{
	if (!r3d_part_is_plausible(part, search->plot)) return (R3dScore){.cost = FLT_MAX};
	R3dScore score = r3d_score_try(search->scorer, part);
	R3dParts tried = *set;
	tried.parts[index] = *part;
	for (int i = 0; i < tried.count; i++) {
		score.cost +=
		    oddness(&tried.parts[i], i, search->plot.use) + GAP_COST * search->part_gain * gap_to_others(&tried, i);
		if (!suits(search, &tried, i)) score.cost += MISFIT_COST;
	}
	return score;
}

static bool follow(const Search *search, Guess *guess, int index, const Move *move, float step)
{
	for (bool gained = false;; gained = true) {
		const R3dPart next = moved(&guess->set.parts[index], move, step);
		const R3dScore score = price(search, &guess->set, index, &next);
		if (score.cost >= guess->score.cost - MIN_GAIN) return gained;
		guess->set.parts[index] = next;
		guess->score = score;
	}
}

/* Take every move that helps, until a whole round of them does not. The scorer must hold the other parts. */
static void climb(const Search *search, Guess *guess, int index, float step)
{
	const int moves = (int)(sizeof MOVES / sizeof MOVES[0]);
	guess->score = price(search, &guess->set, index, &guess->set.parts[index]);
	if (is_given(search, index)) return;
	for (int turn = 0, idle = 0; idle < moves && turn < MAX_SWEEPS * moves; turn++, idle++) {
		const Move *move = &MOVES[turn % moves];
		if (!move_applies(move, &guess->set.parts[index])) continue;
		if (follow(search, guess, index, move, step) || follow(search, guess, index, move, -step)) idle = 0;
	}
}

static void adjust(const Search *search, Guess *guess, int index, float step)
{
	r3d_score_hold(search->scorer, &guess->set, index);
	climb(search, guess, index, step);
}

static void adjust_all(const Search *search, Guess *guess, float step)
{
	for (int i = guess->set.count - 1; i >= 0; i--) adjust(search, guess, i, step);
}

static void keep_better(Guess *best, const Guess *other)
{
	if (other->score.cost < best->score.cost) *best = *other;
}

static void choose_kind(const Search *search, Guess *best, int index)
{
	if (is_given(search, index)) return;
	const Guess start = *best;
	r3d_score_hold(search->scorer, &start.set, index);
	for (R3dPartKind kind = 0; kind < R3D_PART_KINDS; kind++) {
		if (!allows(search->plot.use, index, kind)) continue;
		Guess guess = start;
		guess.set.parts[index] = r3d_part_confine(r3d_part_convert(start.set.parts[index], kind), search->plot);
		climb(search, &guess, index, MEDIUM);
		if (start.set.count > 1 && guess.score.cost > best->score.cost + HOPELESS) continue;
		climb(search, &guess, index, FINE);
		keep_better(best, &guess);
	}
}

/* Add a part, with `partner` giving way to it. */
static void try_start(const Search *search, Guess guess, R3dPart part, int partner, Finalists *best)
{
	const int added = guess.set.count++;
	guess.set.parts[added] = r3d_part_confine(part, search->plot);
	adjust(search, &guess, added, COARSE);
	climb(search, &guess, added, MEDIUM);
	adjust(search, &guess, partner, MEDIUM);
	adjust(search, &guess, added, MEDIUM);
	for (int i = 0; i < FINALISTS && guess.score.cost != best->guesses[i].score.cost; i++) {
		if (guess.score.cost > best->guesses[i].score.cost) continue;
		const Guess displaced = best->guesses[i];
		best->guesses[i] = guess;
		guess = displaced;
	}
}

/* A picture does not say how far back a chimney stands, so posts that reach the blob's top are tried at three depths.
 */
static void try_blob(const Search *search, const Guess *base, const int *pixels, int count, int partner,
                     Finalists *best)
{
	static const float DEPTHS[] = {0.2F, 0.5F, 0.8F};
	const R3dImage *image = search->image;
	const R3dPlot plot = search->plot;
	try_start(search, *base, r3d_part_seed(image, pixels, count, plot), partner, best);

	int left = image->width;
	int right = 0;
	for (int i = 0; i < count; i++) {
		const int column = pixels[i] % image->width;
		if (column < left) left = column;
		if (column >= right) right = column + 1;
	}
	const int top = image->top + pixels[0] / image->width;
	const float half_u = ((float)image->left + (float)(left + right) / 2) / 2;
	const float radius = glm_max((float)(right - left) / 8, FINE);
	const float back = r3d_plot_back(plot, 2 * half_u);
	const float front = r3d_plot_front(plot, 2 * half_u);
	for (size_t i = 0; i < sizeof DEPTHS / sizeof DEPTHS[0]; i++) {
		const float depth = glm_lerp(back, front, DEPTHS[i]);
		const float x = (depth - half_u) / 2;
		const float y = (depth + half_u) / 2;
		const float height = glm_min(depth - 2 * radius - (float)top, R3D_FIT_MAX_PIXELS);
		const R3dPart post = {R3D_PART_BOX, x - radius, y - radius, x + radius, y + radius, .eaves = height};
		if (height > 0) try_start(search, *base, post, partner, best);
	}
}

static void try_bare_blobs(const Search *search, const Guess *base, int partner, Finalists *best)
{
	const R3dImage *image = search->image;
	const R3dRaster owners = r3d_skin_owners(&base->set, image);
	uint8_t *bare = calloc((size_t)image->width, (size_t)image->height);
	if (owners.pixels != NULL && bare != NULL) {
		/* Slivers along the outline would join all blobs into one, so a pixel needs bare neighbours to count. */
		for (int i = 0; i + image->width + 1 < image->width * image->height; i++) {
			const int square[] = {i, i + 1, i + image->width, i + image->width + 1};
			bare[i] = 1;
			for (int k = 0; k < 4; k++) {
				if (search->marks[square[k]] == R3D_MARK_CLEAR || owners.pixels[square[k]].quad >= 0) bare[i] = 0;
			}
		}
		R3dBlobs found = r3d_outline_take_blobs(image, bare, 1);
		for (int i = 0; i < BLOBS_TRIED && i < arrlen(found.blobs); i++) {
			const R3dBlob blob = found.blobs[i];
			if (blob.count < MIN_BLOB_PIXELS || 2 * blob.count < found.blobs[0].count) break;
			try_blob(search, base, &found.pixels[blob.first], blob.count, partner, best);
		}
		r3d_outline_free_blobs(&found);
	}
	free(bare);
	free(owners.pixels);
}

static void try_splits(const Search *search, const Guess *base, int index, Finalists *best)
{
	const R3dPart whole = base->set.parts[index];
	const R3dPart box = r3d_part_is_round(whole.kind) ? r3d_part_convert(whole, R3D_PART_BOX) : whole;
	for (int axis = 0; axis < 2; axis++) {
		R3dPart back = box;
		R3dPart front = box;
		if (axis == 0) back.x1 = front.x0 = (box.x0 + box.x1) / 2;
		if (axis == 1) back.y1 = front.y0 = (box.y0 + box.y1) / 2;
		Guess halved = *base;
		halved.set.parts[index] = r3d_part_confine(back, search->plot);
		try_start(search, halved, front, index, best);
	}

	R3dPart podium = r3d_part_convert(box, R3D_PART_BOX);
	R3dPart tower = podium;
	const Move narrow = {.x0 = box.x1 - box.x0, .y0 = box.y1 - box.y0, .x1 = box.x0 - box.x1, .y1 = box.y0 - box.y1};
	tower = moved(&tower, &narrow, TOWER_INSET);
	tower.eaves += tower.x0 - box.x0 + tower.y0 - box.y0;
	podium.eaves *= PODIUM_HEIGHT;
	Guess stepped = *base;
	stepped.set.parts[index] = r3d_part_confine(podium, search->plot);
	try_start(search, stepped, tower, index, best);
}

/* A wall hides the platform behind it, so no bare pixels lead to this start. */
static void try_edge_walls(const Search *search, const Guess *base, Finalists *best)
{
	const R3dPlot plot = search->plot;
	const bool along_x = r3d_plot_runs_along_x(plot);
	Guess platform = *base;
	platform.set.parts[0] =
	    (R3dPart){R3D_PART_BOX, plot.x0, plot.y0, plot.x1, plot.y1, .eaves = MAX_PLATFORM_HEIGHT / 2};
	for (int near = 0; near < 2; near++) {
		R3dPart wall = platform.set.parts[0];
		if (near) *(along_x ? &wall.y0 : &wall.x0) = (along_x ? wall.y1 : wall.x1) - 1;
		if (!near) *(along_x ? &wall.y1 : &wall.x1) = (along_x ? wall.y0 : wall.x0) + 1;
		wall.eaves = wall.x0 + wall.y0 - (float)(search->image->top + r3d_outline_box(search->image).y0);
		try_start(search, platform, wall, 0, best);
	}
}

/* Cargo stands within a dock's outline, so only its colours give it away. */
static void try_crates(const Search *search, const Guess *base, Finalists *best)
{
	const R3dPart slab = base->set.parts[0];
	for (int i = 0; i < CRATE_STARTS * CRATE_STARTS; i++) {
		const int row = i / CRATE_STARTS;
		const float x = glm_lerp(slab.x0 + 1, slab.x1 - 1 - CRATE_SIZE, (float)(i % CRATE_STARTS) / (CRATE_STARTS - 1));
		const float y = glm_lerp(slab.y0 + 1, slab.y1 - 1 - CRATE_SIZE, (float)row / (CRATE_STARTS - 1));
		const R3dPart crate = {R3D_PART_BOX, x, y, x + CRATE_SIZE, y + CRATE_SIZE, .eaves = slab.eaves + CRATE_SIZE};
		try_start(search, *base, crate, 0, best);
	}
}

static void try_bridges(const Search *search, const Guess *base, int partner, Finalists *best)
{
	for (int i = 0; i < BRIDGE_STARTS; i++) {
		R3dPart bridge;
		if (r3d_part_bridge(search->image, search->plot, ((float)i + 0.5F) / BRIDGE_STARTS, &bridge))
			try_start(search, *base, bridge, partner, best);
	}
}

static int biggest_part(const R3dParts *set)
{
	int biggest = 0;
	float most = 0;
	for (int i = 0; i < set->count; i++) {
		const R3dPart *part = &set->parts[i];
		const float volume = (part->x1 - part->x0) * (part->y1 - part->y0) * (part->eaves + part->rise / 2);
		if (volume <= most) continue;
		most = volume;
		biggest = i;
	}
	return biggest;
}

static bool is_worth_a_part(const Search *search, R3dScore without, R3dScore with)
{
	const bool better_outline = with.overlap >= without.overlap + PART_OVERLAP_SHARE * search->part_gain;
	return with.cost <= without.cost - search->part_gain * (better_outline ? 1 : COLOUR_ONLY_FACTOR);
}

static bool add_part(const Search *search, Guess *current)
{
	const int biggest = biggest_part(&current->set);
	Guess best = {.score.cost = FLT_MAX};
	Finalists finalists;
	for (int i = 0; i < FINALISTS; i++) finalists.guesses[i] = best;
	try_bare_blobs(search, current, biggest, &finalists);
	if (!is_dock(search->plot.use) && search->plot.use != R3D_PLOT_SHED)
		try_splits(search, current, biggest, &finalists);
	if (search->plot.use == R3D_PLOT_PLATFORM && current->set.count == 1) try_edge_walls(search, current, &finalists);
	if (search->plot.use == R3D_PLOT_TRACKSIDE) try_bridges(search, current, biggest, &finalists);
	if (is_dock(search->plot.use)) try_crates(search, current, &finalists);
	for (int i = 0; i < FINALISTS; i++) {
		Guess *guess = &finalists.guesses[i];
		if (guess->score.cost > current->score.cost + search->part_gain / 2) break;
		choose_kind(search, guess, guess->set.count - 1);
		choose_kind(search, guess, biggest);
		keep_better(&best, guess);
	}
	if (best.set.count == 0) return false;
	adjust_all(search, &best, FINE);

	if (!is_worth_a_part(search, current->score, best.score)) return false;
	*current = best;
	return true;
}

static int count_shown(const R3dParts *set, int index, const R3dImage *image)
{
	const R3dRaster owners = r3d_skin_owners(set, image);
	int shown = 0;
	for (int i = 0; owners.pixels != NULL && i < owners.width * owners.height; i++)
		shown += owners.pixels[i].quad == index;
	free(owners.pixels);
	return shown;
}

/* A large part of which only slivers show beside a drum explains a little shading, and is an annex from behind. */
static bool lurks(const Search *search, const R3dParts *set, int index)
{
	const float size = (float)count_shown(&(R3dParts){{set->parts[index]}, 1}, 0, search->image);
	return size > LURKER_SIZE_SHARE * (float)r3d_outline_area(search->image) &&
	       (float)count_shown(set, index, search->image) < LURKER_SHOWN_SHARE * size;
}

static void drop_lurkers(const Search *search, Guess *current)
{
	for (int i = current->set.count - 1; i >= 0 && current->set.count > 1; i--) {
		if (!lurks(search, &current->set, i)) continue;
		Guess fewer = *current;
		fewer.set.parts[i] = fewer.set.parts[--fewer.set.count];
		adjust_all(search, &fewer, FINE);
		if (fewer.score.overlap > current->score.overlap - LURKER_OVERLAP) *current = fewer;
	}
}

/* An early part may only have papered over what later ones explain properly. */
static void drop_needless_parts(const Search *search, Guess *current)
{
	for (int i = current->set.count - 2; i >= 0 && !is_given(search, i); i--) {
		Guess fewer = *current;
		fewer.set.parts[i] = fewer.set.parts[--fewer.set.count];
		adjust_all(search, &fewer, MEDIUM);
		adjust_all(search, &fewer, FINE);
		if (!is_worth_a_part(search, fewer.score, current->score)) *current = fewer;
	}
}

static void grow(const Search *search, Guess *guess, int limit)
{
	while (guess->set.count < limit && add_part(search, guess)) continue;
	drop_needless_parts(search, guess);
}

static void try_from(const Search *search, Guess start, float step, int limit, Guess *best)
{
	adjust(search, &start, 0, step);
	grow(search, &start, limit);
	if (start.score.cost + search->part_gain * (float)(start.set.count - best->set.count) < best->score.cost)
		*best = start;
}

R3dParts r3d_search_parts(const R3dImage *image, const uint8_t *marks, R3dPlot plot)
{
	const float tiles = glm_max((plot.x1 - plot.x0) * (plot.y1 - plot.y0) / (R3D_TILE_UNITS * R3D_TILE_UNITS), 1);
	const float part_gain = PART_GAIN / sqrtf(tiles) + PART_PIXELS / (float)r3d_outline_area(image);
	const R3dPixelBox outline = r3d_outline_box(image);
	const float max_diameter = r3d_outline_has_square_foot(image)
	                               ? MAX_ROUND_SHARE * (float)(outline.x1 - outline.x0) / R3D_UNIT_PIXELS
	                               : FLT_MAX;
	const Search search = {image, marks, plot, r3d_score_create(image, marks, plot), max_diameter, part_gain};
	if (search.scorer == NULL) return (R3dParts){.count = 0};

	Guess box = {.set = {{r3d_part_first(image, plot)}, 1}};
	adjust(&search, &box, 0, COARSE);
	Guess best = box;
	choose_kind(&search, &best, 0);
	const bool simple = r3d_part_is_round(best.set.parts[0].kind) || plot.use == R3D_PLOT_SHED;
	if (!simple || best.score.overlap < LONE_OVERLAP) {
		/* One roof or drum stretched over a cluster is a poor place to start from, so a box gets its turn too. */
		const R3dPartKind first_kind = best.set.parts[0].kind;
		const int limit = (int)glm_min(ONE_TILE_PARTS + tiles - 1, R3D_MAX_PARTS);
		grow(&search, &best, limit);
		if (first_kind != R3D_PART_BOX) try_from(&search, box, MEDIUM, limit, &best);
		Guess core = {.set.count = 1};
		if (plot.use == R3D_PLOT_ANY && best.set.count > 1 && r3d_part_core(image, plot, core.set.parts))
			try_from(&search, core, FINE, limit, &best);
	}
	if (r3d_part_is_round(best.set.parts[biggest_part(&best.set)].kind)) drop_lurkers(&search, &best);
	r3d_score_destroy(search.scorer);
	return best.set;
}
