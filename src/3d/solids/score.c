#include "3d/solids/score.h"

#include <stdlib.h>
#include <string.h>

#include <cglm/struct/vec4.h>

#include "3d/solids/outline.h"
#include "3d/units.h"

enum {
	MAX_COLUMNS = 48, /* Every second column of one tile; larger plots are sampled more thinly. */
	MAX_RUNS = 24,    /* Faces one above the other in a column; more are merged into the last. */
	TONES = 5,        /* Evenly lit regions of a part: two walls, two slopes and the top. */
	BARE = R3D_MAX_PARTS * TONES,
	REGIONS = BARE + 1,
};

/* Costs of one pixel; covering a transparent one costs 1. A bare one on the plot may still become a decal. */
static const float GAP_COST = 0.4F;
static const float BARE_GROUND_COST = 0.7F;
/* A pixel of a part that stands unseen behind others: a guess, which has to be painted with borrowed pixels. */
static const float UNSEEN_COST = 0.12F;
/* Any more and a striped tank is cut into one part for each stripe. */
static const float COLOUR_WEIGHT = 0.3F;
/* Windows and shadows vary brightness within a face more than they vary hue. */
static const float BRIGHTNESS_WEIGHT = 0.5F;
/* In squared colour steps: keeps faint noise in a picture of one colour from being taken for structure. */
static const float MIN_COLOUR_VARIANCE = 25;

/* Sums over the pixels of a column above some row. */
typedef struct Sums {
	vec4s colour;     /* Three channels, and in w the number of silhouette pixels. */
	float cover_cost; /* The change in cost from covering them. */
	float spill;      /* Transparent pixels. */
} Sums;

/* x + y of a face's surface at each row of one column. */
typedef struct Depth {
	float at_top, per_row;
} Depth;

/* Rows that show one face, from the end of the run above. */
typedef struct Run {
	int end;
	int region;
	Depth depth;
} Run;

typedef struct Tally {
	vec4s regions[REGIONS];
	float areas[R3D_MAX_PARTS]; /* Of each whole silhouette, seen or not. */
	float cost, spill;
} Tally;

/* A face cut into columns. */
typedef struct Strips {
	int first, end;
	int tops[MAX_COLUMNS], bottoms[MAX_COLUMNS];
	Depth depth; /* In column 0. */
	float depth_per_column;
} Strips;

struct R3dScorer {
	int columns, rows, stride;
	int first_u, top;
	float bare_cost; /* Of the picture with nothing on it, including its whole spread of colour. */
	vec4s all;
	R3dParts set;
	int varied;
	Tally held;
	Run runs[MAX_COLUMNS][MAX_RUNS];
	Sums sums[]; /* rows + 1 for each column. */
};

static const Sums *column_sums(const R3dScorer *scorer, int column)
{
	return &scorer->sums[(ptrdiff_t)column * (scorer->rows + 1)];
}

/* Brightness and two hue channels, averaged over 3 x 3 pixels so that dithering and windows count less. */
static vec4s blurred_colour(const R3dImage *image, int column, int row)
{
	vec4s sum = {{0}};
	for (int y = row - 1; y <= row + 1; y++) {
		for (int x = column - 1; x <= column + 1; x++) {
			if (!r3d_image_is_opaque(image, x, y)) continue;
			const R3dColour pixel = image->pixels[y * image->width + x];
			sum = glms_vec4_add(sum, (vec4s){{pixel.r, pixel.g, pixel.b, 1}});
		}
	}
	sum = glms_vec4_divs(sum, glm_max(sum.w, 1));
	return (vec4s){{BRIGHTNESS_WEIGHT * (sum.x + sum.y + sum.z) / sqrtf(3), (sum.x - sum.y) / sqrtf(2),
	                (sum.x + sum.y - 2 * sum.z) / sqrtf(6), 1}};
}

static float explained_spread(vec4s sum)
{
	return sum.w < 0.5F ? 0 : (sum.x * sum.x + sum.y * sum.y + sum.z * sum.z) / sum.w;
}

static void sum_columns(R3dScorer *scorer, const R3dImage *image, const uint8_t *marks, R3dPlot plot)
{
	float squares = 0;
	Sums *sums = scorer->sums;
	for (int column = 0; column < scorer->columns; column++) {
		const int u = scorer->first_u + column * scorer->stride;
		const int x = u - image->left;
		const float plot_top = r3d_plot_back(plot, (float)u);
		Sums running = {0};
		*sums++ = running;
		for (int y = 0; y < scorer->rows; y++) {
			const int mark = x >= 0 && x < image->width ? marks[y * image->width + x] : R3D_MARK_CLEAR;
			if (mark >= R3D_MARK_DOORWAY) {
				const vec4s colour = blurred_colour(image, x, y);
				const float miss =
				    plot.use != R3D_PLOT_SHED && (float)(image->top + y) >= plot_top ? BARE_GROUND_COST : 1;
				squares += explained_spread(colour);
				scorer->bare_cost += miss;
				running.colour = glms_vec4_add(running.colour, colour);
				running.cover_cost -= miss;
			} else {
				running.cover_cost += mark == R3D_MARK_GAP ? GAP_COST : 1;
				running.spill++;
			}
			*sums++ = running;
		}
		scorer->all = glms_vec4_add(scorer->all, running.colour);
	}

	/* Scale the colours so that their spread is in units of cost. */
	const float variance = (squares - explained_spread(scorer->all)) / glm_max(scorer->all.w, 1);
	const float scale = sqrtf(COLOUR_WEIGHT / glm_max(variance, MIN_COLOUR_VARIANCE));
	const vec4s scales = {{scale, scale, scale, 1}};
	for (Sums *each = scorer->sums; each < sums; each++) each->colour = glms_vec4_mul(each->colour, scales);
	scorer->all = glms_vec4_mul(scorer->all, scales);
	scorer->bare_cost += squares * scale * scale;
}

R3dScorer *r3d_score_create(const R3dImage *image, const uint8_t *marks, R3dPlot plot)
{
	int first_u = (int)floorf(r3d_classic_u(plot.x1, plot.y0)) - 2;
	int end_u = (int)ceilf(r3d_classic_u(plot.x0, plot.y1)) + 2;
	if (plot.use == R3D_PLOT_TRACKSIDE) {
		first_u = GLM_MIN(first_u, image->left - 2);
		end_u = GLM_MAX(end_u, image->left + image->width + 2);
	}
	const int width = end_u - first_u;
	const int stride = (width + MAX_COLUMNS - 1) / MAX_COLUMNS;
	const int columns = (width + stride - 1) / stride;
	R3dScorer *scorer = calloc(1, sizeof(R3dScorer) + sizeof(Sums) * (size_t)columns * ((size_t)image->height + 1));
	if (scorer == NULL) return NULL;
	scorer->columns = columns;
	scorer->rows = image->height;
	scorer->stride = stride;
	scorer->first_u = first_u;
	scorer->top = image->top;
	sum_columns(scorer, image, marks, plot);
	return scorer;
}

void r3d_score_destroy(R3dScorer *scorer)
{
	free(scorer);
}

/* ceilf is a library call on plain x86-64, and this is the inner loop. */
static int round_up(float value)
{
	const int whole = (int)value;
	return whole + ((float)whole < value);
}

/* Unlike r3d_clamp_int, this is inlined. */
static int clamp_int(int value, int low, int high)
{
	if (value < low) return low;
	return value > high ? high : value;
}

static int tone_of(R3dPartKind kind, const R3dFace *face)
{
	const vec3s n = face->normal;
	const int side = n.x > n.y;
	/* A cone's slope counts as wall, or it would bend wherever a tank has a stripe. */
	if (n.z == 0 || (kind == R3D_PART_CONE && face->role == R3D_FACE_SLOPE)) return side;
	return n.x + n.y <= 0 ? TONES - 1 : 2 + side;
}

/* False for a face that does not show. */
static bool cut_strips(const R3dScorer *scorer, const R3dFace *face, Strips *strips)
{
	const vec3s n = face->normal;
	const float exposure = r3d_face_exposure(n);
	if (exposure < GLM_FLT_EPSILON) return false;

	const float per_pixel = 1 / (float)scorer->stride;
	float columns[4];
	float rows[4];
	int starts[4];
	for (int i = 0; i < 4; i++) {
		const vec3s c = face->corners[i];
		columns[i] = (r3d_classic_u(c.x, c.y) - (float)scorer->first_u - 0.5F) * per_pixel;
		rows[i] = r3d_classic_v(c.x, c.y, c.z) - (float)scorer->top - 0.5F;
		starts[i] = clamp_int(round_up(columns[i]), 0, scorer->columns);
	}
	strips->first = scorer->columns;
	strips->end = 0;
	for (int i = 3, next = 0; next < 4; i = next++) {
		if (starts[i] == starts[next]) continue;
		const bool lower_edge = starts[i] < starts[next];
		const int first = starts[lower_edge ? i : next];
		const int end = starts[lower_edge ? next : i];
		const float slope = (rows[next] - rows[i]) / (columns[next] - columns[i]);
		int *edge = lower_edge ? strips->bottoms : strips->tops;
		for (int k = first; k < end; k++) edge[k] = round_up(rows[i] + ((float)k - columns[i]) * slope);
		if (first < strips->first) strips->first = first;
		if (end > strips->end) strips->end = end;
	}
	strips->depth.per_row = 2 * n.z / exposure;
	strips->depth_per_column = (float)scorer->stride * (n.x - n.y) / (2 * exposure);
	strips->depth.at_top = face->corners[0].x + face->corners[0].y - rows[0] * strips->depth.per_row -
	                       columns[0] * strips->depth_per_column;
	return true;
}

static Depth strip_depth(const Strips *strips, int column)
{
	return (Depth){strips->depth.at_top + (float)column * strips->depth_per_column, strips->depth.per_row};
}

/* Narrow the rows from *first to *end down to those where `depth` is in front of the run. */
static void keep_nearer(const Run *run, Depth depth, int *first, int *end)
{
	if (run->region == BARE) return;
	const float slope = depth.per_row - run->depth.per_row;
	/* A tie goes to the held face; the margin keeps rounding from deciding it. */
	const float lead_first = depth.at_top - run->depth.at_top + slope * (float)*first - 0.01F;
	const float lead_last = lead_first + slope * (float)(*end - 1 - *first);
	if (lead_first > 0 && lead_last > 0) return;
	if (lead_first <= 0 && lead_last <= 0) {
		*end = *first;
		return;
	}
	const int crossing = clamp_int(*first + round_up(-lead_first / slope), *first, *end);
	*(lead_first > 0 ? end : first) = crossing;
}

/* Hand the rows where a strip is in front over to its region. `updated`, unless NULL, receives the new runs. */
static inline void cover_strip(const R3dScorer *scorer, const Strips *strips, int column, int region, Tally *tally,
                               Run *updated)
{
	const Sums *sums = column_sums(scorer, column);
	const Depth depth = strip_depth(strips, column);
	const int top = clamp_int(strips->tops[column], 0, scorer->rows);
	const int bottom = clamp_int(strips->bottoms[column], 0, scorer->rows);
	const float outside = (float)(strips->bottoms[column] - strips->tops[column] - (bottom - top));
	tally->areas[region / TONES] += (float)(bottom - top);
	tally->cost += outside;
	tally->spill += outside;

	const int last_row = updated != NULL ? scorer->rows : bottom;
	const Run *run = scorer->runs[column];
	for (int start = 0; start < last_row; start = run++->end) {
		int first = start > top ? start : top;
		int end = run->end < bottom ? run->end : bottom;
		if (first < end) keep_nearer(run, depth, &first, &end);
		if (first < end) {
			const vec4s colour = glms_vec4_sub(sums[end].colour, sums[first].colour);
			tally->regions[region] = glms_vec4_add(tally->regions[region], colour);
			tally->regions[run->region] = glms_vec4_sub(tally->regions[run->region], colour);
			if (run->region == BARE) {
				tally->cost += sums[end].cover_cost - sums[first].cover_cost;
				tally->spill += sums[end].spill - sums[first].spill;
			}
		}
		if (updated == NULL) continue;
		if (first < end && first > start) *updated++ = (Run){first, run->region, run->depth};
		if (first < end) *updated++ = (Run){end, region, depth};
		if (first >= end || end < run->end) *updated++ = *run;
	}
}

static void hold_strips(R3dScorer *scorer, const Strips *strips, int region)
{
	for (int column = strips->first; column < strips->end; column++) {
		Run updated[3 * MAX_RUNS];
		cover_strip(scorer, strips, column, region, &scorer->held, updated);
		int count = 1;
		while (count < MAX_RUNS && updated[count - 1].end < scorer->rows) count++;
		updated[count - 1].end = scorer->rows;
		memcpy(scorer->runs[column], updated, (size_t)count * sizeof(Run));
	}
}

void r3d_score_hold(R3dScorer *scorer, const R3dParts *parts, int varied)
{
	scorer->varied = varied;
	scorer->set = *parts;
	scorer->held = (Tally){.regions[BARE] = scorer->all, .cost = scorer->bare_cost};
	for (int column = 0; column < scorer->columns; column++) {
		scorer->runs[column][0] = (Run){.end = scorer->rows, .region = BARE};
	}
	for (int part = 0; part < parts->count; part++) {
		R3dFace faces[R3D_PART_MAX_FACES];
		const int count = part == varied ? 0 : r3d_part_faces(&parts->parts[part], faces);
		for (int i = 0; i < count; i++) {
			Strips strips;
			if (!cut_strips(scorer, &faces[i], &strips)) continue;
			hold_strips(scorer, &strips, part * TONES + tone_of(parts->parts[part].kind, &faces[i]));
		}
	}
}

/* The share of a part's footprint that lies outside the other's. */
static float unburied_share(const R3dPart *part, const R3dPart *other)
{
	const float width = glm_min(part->x1, other->x1) - glm_max(part->x0, other->x0);
	const float depth = glm_min(part->y1, other->y1) - glm_max(part->y0, other->y0);
	if (width <= 0 || depth <= 0) return 1;
	return 1 - width * depth / ((part->x1 - part->x0) * (part->y1 - part->y0));
}

static float unseen_pixels(const R3dScorer *scorer, const R3dPart *varied, const Tally *tally)
{
	R3dParts set = scorer->set;
	set.parts[scorer->varied] = *varied;
	float unseen = 0;
	for (int i = 0; i < set.count; i++) {
		float hidden = tally->areas[i];
		for (int tone = 0; tone < TONES; tone++) hidden -= tally->regions[i * TONES + tone].w;
		for (int other = 0; other < set.count; other++) {
			if (other != i) hidden *= unburied_share(&set.parts[i], &set.parts[other]);
		}
		unseen += hidden;
	}
	return unseen;
}

R3dScore r3d_score_try(const R3dScorer *scorer, const R3dPart *part)
{
	Tally tally = scorer->held;
	R3dFace faces[R3D_PART_MAX_FACES];
	const int count = r3d_part_faces(part, faces);
	for (int i = 0; i < count; i++) {
		Strips strips;
		if (!cut_strips(scorer, &faces[i], &strips)) continue;
		const int region = scorer->varied * TONES + tone_of(part->kind, &faces[i]);
		for (int column = strips.first; column < strips.end; column++) {
			cover_strip(scorer, &strips, column, region, &tally, NULL);
		}
	}
	float cost = tally.cost + UNSEEN_COST * unseen_pixels(scorer, part, &tally) - explained_spread(tally.regions[BARE]);
	for (int region = 0; region < scorer->set.count * TONES; region++) cost -= explained_spread(tally.regions[region]);
	const float pixels = glm_max(scorer->all.w, 1);
	return (R3dScore){cost / pixels, (scorer->all.w - tally.regions[BARE].w) / (pixels + tally.spill)};
}
