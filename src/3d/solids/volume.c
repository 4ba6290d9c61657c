#include "3d/solids/volume.h"

#include <stdlib.h>

#include <stb/stb_ds.h>

enum {
	MAX_SWEEPS = 5,
	MARGIN = 16, /* Columns beside each picture, for the cells that a shifted or stretched view sends there. */
	MASK_COLUMNS = R3D_VOLUME_MAX_LENGTH + 2 * MARGIN,
	MIDDLE_LAYER = R3D_VOLUME_LAYERS / 2,
};

/* The side views are the reference. A view and its mirror image share their settings. */
typedef enum Setting {
	REAR_DROP,
	REAR_DIAGONAL_DROP,
	FRONT_DIAGONAL_DROP,
	FRONT_DROP,
	REAR_DIAGONAL_SHIFT,
	FRONT_DIAGONAL_SHIFT,
	END_LENGTH,
	DIAGONAL_LENGTH,
	DIAGONAL_WIDTH,
	SIDE_WIDTH,
	SETTINGS,
} Setting;

/* A view is drawn up to 40% too long or too wide, found in steps of 5%. */
static const float STRETCH_STEP = 0.05F;
enum { MAX_STEPS = 8 };

typedef struct Alignment {
	int steps[SETTINGS]; /* Cells, or STRETCH_STEPs. */
} Alignment;

typedef struct Carver {
	R3dVolume *volume;
	R3dPoses *poses;
	R3dLens true_lenses[R3D_VIEWS];
	float cell_pixels;
	vec2s centres[R3D_VIEWS];
	uint64_t masks[R3D_VIEWS][MASK_COLUMNS]; /* Each picture in cells around its centre; bit 0 is at the bottom. */
	int areas[R3D_VIEWS];
} Carver;

static int count_bits(uint64_t bits)
{
	int count = 0;
	for (; bits != 0; bits &= bits - 1) count++;
	return count;
}

static uint64_t shift_up(uint64_t bits, int layers)
{
	if (abs(layers) >= R3D_VOLUME_LAYERS) return 0;
	return layers >= 0 ? bits << layers : bits >> -layers;
}

static void read_mask(Carver *carver, int view)
{
	const R3dImage *picture = &carver->poses->views[view];
	const R3dPixelBox box = carver->poses->boxes[view];
	const int step = (int)carver->cell_pixels;
	const int middle_x = (box.x0 + box.x1) / 2;
	const int middle_y = (box.y0 + box.y1) / 2;
	carver->centres[view] = (vec2s){{(float)(picture->left + middle_x), (float)(picture->top + middle_y)}};
	for (int column = 0; column < MASK_COLUMNS; column++) {
		const int x = middle_x + (column - MASK_COLUMNS / 2) * step + step / 2;
		for (int z = 0; z < R3D_VOLUME_LAYERS; z++) {
			const int y = middle_y + (MIDDLE_LAYER - 1 - z) * step + step / 2;
			if (r3d_image_is_opaque(picture, x, y)) carver->masks[view][column] |= UINT64_C(1) << z;
		}
		carver->areas[view] += count_bits(carver->masks[view][column]);
	}
}

static float stretch(const Alignment *alignment, Setting setting)
{
	return setting == SETTINGS ? 1 : 1 + STRETCH_STEP * (float)alignment->steps[setting];
}

static float offset(const Alignment *alignment, Setting setting)
{
	return setting == SETTINGS ? 0 : (float)alignment->steps[setting];
}

static R3dLens scale_axes(R3dLens lens, vec3s scale)
{
	return (R3dLens){glms_vec3_mul(lens.right, scale), glms_vec3_mul(lens.down, scale),
	                 glms_vec3_mul(lens.toward, scale), lens.origin};
}

static R3dLens aligned_lens(const Carver *carver, const Alignment *alignment, int view)
{
	/* SETTINGS stands for none. */
	static const struct {
		Setting drop, shift, length, width;
	} USES[] = {
	    {REAR_DROP, SETTINGS, END_LENGTH, SETTINGS},
	    {REAR_DIAGONAL_DROP, REAR_DIAGONAL_SHIFT, DIAGONAL_LENGTH, DIAGONAL_WIDTH},
	    {SETTINGS, SETTINGS, SETTINGS, SIDE_WIDTH},
	    {FRONT_DIAGONAL_DROP, FRONT_DIAGONAL_SHIFT, DIAGONAL_LENGTH, DIAGONAL_WIDTH},
	    {FRONT_DROP, SETTINGS, END_LENGTH, SETTINGS},
	};
	const bool mirrored = view > R3D_VIEW_FRONT;
	const int use = mirrored ? R3D_VIEWS - view : view;
	const float pixels = carver->cell_pixels;
	const float units = pixels / R3D_UNIT_PIXELS;
	R3dLens lens = scale_axes(
	    carver->true_lenses[view],
	    (vec3s){{units * stretch(alignment, USES[use].length), units * stretch(alignment, USES[use].width), pixels}});
	const R3dExtent box = r3d_pose_extent(carver->poses, view);
	lens.origin.x =
	    (box.low.x + box.high.x) / 2 + pixels * offset(alignment, USES[use].shift) * (mirrored ? -1.0F : 1.0F);
	lens.origin.y = carver->centres[view].y + pixels * (MIDDLE_LAYER + offset(alignment, USES[use].drop));
	return lens;
}

/* Where a column of cells lands in each mask. False if it misses one. */
static bool locate(const R3dLens *mask_lenses, vec3s at, int *columns, int *shifts)
{
	for (int view = 0; view < R3D_VIEWS; view++) {
		const vec2s uv = r3d_lens_project(&mask_lenses[view], at);
		if (uv.x < 0 || uv.x >= MASK_COLUMNS) return false;
		columns[view] = (int)uv.x;
		shifts[view] = (int)(uv.y + 0.5F + R3D_VOLUME_MAX_LENGTH) - R3D_VOLUME_MAX_LENGTH;
	}
	return true;
}

/* Carve with these settings. Returns the mean share of each picture that the volume still covers. */
static float carve(Carver *carver, const Alignment *alignment)
{
	R3dLens mask_lenses[R3D_VIEWS];
	for (int view = 0; view < R3D_VIEWS; view++) {
		const R3dLens lens = carver->poses->lenses[view] = aligned_lens(carver, alignment, view);
		const vec2s origin = glms_vec2_divs(glms_vec2_sub(lens.origin, carver->centres[view]), carver->cell_pixels);
		mask_lenses[view] = scale_axes(lens, glms_vec3_broadcast(1 / carver->cell_pixels));
		mask_lenses[view].origin = (vec2s){{origin.x + MASK_COLUMNS / 2.0F, origin.y - MIDDLE_LAYER}};
	}
	R3dVolume *volume = carver->volume;
	uint64_t covered[R3D_VIEWS][MASK_COLUMNS] = {{0}};
	for (int x = 0; x < volume->length; x++) {
		for (int y = 0; y < volume->width; y++) {
			const vec3s at = {{r3d_volume_x(volume, x), r3d_volume_y(volume, y), 0}};
			int columns[R3D_VIEWS];
			int shifts[R3D_VIEWS];
			uint64_t cells = locate(mask_lenses, at, columns, shifts) ? UINT64_MAX : 0;
			for (int view = 0; cells != 0 && view < R3D_VIEWS; view++)
				cells &= shift_up(carver->masks[view][columns[view]], shifts[view]);
			for (int view = 0; cells != 0 && view < R3D_VIEWS; view++)
				covered[view][columns[view]] |= shift_up(cells, -shifts[view]);
			volume->columns[x][y] = cells;
		}
	}
	float share = 0;
	for (int view = 0; view < R3D_VIEWS; view++) {
		int area = 0;
		for (int column = 0; column < MASK_COLUMNS; column++) area += count_bits(covered[view][column]);
		share += (float)area / glm_max((float)carver->areas[view], 1);
	}
	return share / R3D_VIEWS;
}

static Alignment align(Carver *carver)
{
	static const int TRIES[] = {2, -2, 1, -1};
	Alignment best = {{0}};
	float most = carve(carver, &best);
	bool gained = true;
	for (int sweep = 0; gained && sweep < MAX_SWEEPS; sweep++) {
		gained = false;
		for (int setting = 0; setting < SETTINGS; setting++) {
			for (size_t i = 0; i < sizeof TRIES / sizeof TRIES[0]; i++) {
				Alignment next = best;
				next.steps[setting] += TRIES[i];
				const float share = abs(next.steps[setting]) <= MAX_STEPS ? carve(carver, &next) : 0;
				if (share <= most) continue;
				most = share;
				best = next;
				gained = true;
			}
		}
	}
	return best;
}

R3dVolume *r3d_volume_carve(R3dPoses *poses)
{
	R3dVolume *volume = calloc(1, sizeof(R3dVolume));
	if (volume == NULL) return NULL;
	const vec2s side = r3d_pose_mean_size(poses, R3D_VIEW_RIGHT, 4);
	const vec2s end = r3d_pose_mean_size(poses, R3D_VIEW_REAR, 4);
	const float excess = glm_max(glm_max(side.x / R3D_VOLUME_MAX_LENGTH, end.x / R3D_VOLUME_MAX_WIDTH),
	                             glm_max(side.y, end.y) / R3D_VOLUME_LAYERS);
	Carver carver = {.volume = volume, .poses = poses, .cell_pixels = ceilf(excess)};
	volume->length = (int)ceilf(side.x / carver.cell_pixels);
	volume->width = (int)ceilf(end.x / carver.cell_pixels);
	for (int view = 0; view < R3D_VIEWS; view++) {
		carver.true_lenses[view] = poses->lenses[view];
		read_mask(&carver, view);
	}
	const Alignment alignment = align(&carver);
	carve(&carver, &alignment);

	/* The diagonal views are the ones seen along the map's axes, so theirs is the true scale. */
	const float units = carver.cell_pixels / R3D_UNIT_PIXELS;
	volume->cell = (vec3s){{units * stretch(&alignment, DIAGONAL_LENGTH), units, carver.cell_pixels}};
	for (int x = 0; x < volume->length; x++) {
		uint64_t *section = volume->columns[x];
		for (int y = 0; y < volume->width; y++) section[y] |= section[volume->width - 1 - y];
	}
	return volume;
}

R3dLayers r3d_volume_layers(uint64_t column)
{
	R3dLayers layers = {0, 0};
	if (column == 0) return layers;
	while ((column >> layers.low & 1) == 0) layers.low++;
	for (; column != 0; column >>= 1) layers.high++;
	return layers;
}

int r3d_volume_breadth(const R3dVolume *volume, int x, int z)
{
	int cells = 0;
	for (int y = 0; y < volume->width; y++) cells += (int)(shift_up(volume->columns[x][y], -z) & 1);
	return cells;
}

void r3d_volume_finish(const R3dVolume *volume, float floor_layer, R3dPoses *poses, R3dShape *shape)
{
	for (int i = 0; i < arrlen(shape->quads); i++) {
		for (int k = 0; k < 4; k++) {
			R3dShapeCorner *corner = &shape->quads[i].corners[k];
			corner->x *= volume->cell.x;
			corner->y *= volume->cell.y;
			corner->z = (corner->z - floor_layer) * volume->cell.z;
		}
	}
	for (int view = 0; view < R3D_VIEWS; view++) {
		R3dLens *lens = &poses->lenses[view];
		lens->origin = r3d_lens_project(lens, (vec3s){{0, 0, floor_layer}});
		*lens = scale_axes(*lens, glms_vec3_div(glms_vec3_one(), volume->cell));
	}
	r3d_pose_texture_all(poses, shape);
}
