#include "3d/scene/labels.h"

#include <math.h>
#include <stdlib.h>

#include <cglm/util.h>
#include <stb/stb_ds.h>

#include "3d/units.h"

/** Pixels to a tile under which the small font is used, as the 2D game does two steps out. */
static const double SMALL_SCALE = 17;
/** Pixels to a tile under which a kind is too far away to be worth naming, when labels are thinned. */
static const double SMALLEST_SCALES[] = {[R3D_LABEL_STATION] = 12, [R3D_LABEL_EFFECT] = 17};
/** A label that is shown keeps its font, and its place against a nearer one, until it is beaten by this factor. */
static const double STICKY_SCALE = 1.15, STICKY_COST = 3;
/** Free space, in its own heights, that a label needs to appear; one that is shown stays until it is touched. */
static const double GAP_HEIGHTS = 1.2;
/** Small labels crowd together in the distance, and need more if the land is to show between them. */
static const double SMALL_GAP_HEIGHTS = 3;
/** Pixels beside the picture in which a label's place can be while part of it shows. */
static const double BORDER_PX = 400;

enum {
	LABELS_A_FRAME = 400,
	MAX_RESTS = 5,
};

typedef struct R3dShownLabel {
	uint64_t key;
	bool value; /**< In the small font. */
} R3dShownLabel;

void r3d_labels_forget(R3dLabelMemory *memory)
{
	hmfree(memory->shown);
}

bool r3d_labels_are_due(R3dLabelMemory *memory, size_t in_game)
{
	if (memory->rests-- > 0) return false;
	memory->rests = (int)GLM_MIN(in_game / LABELS_A_FRAME, MAX_RESTS);
	return true;
}

static bool is_near_picture(const R3dCamera *camera, R3dPixel pixel)
{
	return pixel.x > -BORDER_PX && pixel.x < camera->width + BORDER_PX && pixel.y > -BORDER_PX &&
	       pixel.y < camera->height + BORDER_PX;
}

bool r3d_label_may_show(const R3dCamera *camera, R3dPoint place)
{
	R3dPixel pixel;
	return r3d_camera_project(camera, place, &pixel) && is_near_picture(camera, pixel);
}

static uint64_t key_of(const R3dLabel *label)
{
	return (uint64_t)label->kind << 32 | label->id;
}

static bool place(R3dLabelMemory *memory, const R3dCamera *camera, R3dLabel *label, bool thin)
{
	R3dPixel pixel;
	if (!r3d_camera_project(camera, label->place, &pixel)) return false;
	if (!is_near_picture(camera, pixel)) return false;
	uint64_t key = key_of(label);
	const R3dShownLabel *before = hmgetp_null(memory->shown, key);
	double depth = r3d_camera_depth(camera, label->place);
	double scale = r3d_camera_scale_at(camera, depth);
	label->was_shown = before != NULL;
	label->small = scale * (before == NULL ? 1 : before->value ? 1 / STICKY_SCALE : STICKY_SCALE) < SMALL_SCALE;
	label->cost = (depth - camera->near) / label->weight / (label->was_shown ? STICKY_COST : 1);
	/* Close up, a label at the height that the art has it would be far from what it names, or out of the picture. */
	double lift = label->lift * fmin(scale / R3D_ART_PIXELS_PER_TILE, 4);
	int width = label->widths[label->small];
	label->rect =
	    (R3dRect){(int)lround(pixel.x) - width / 2, (int)lround(pixel.y - lift), width, label->heights[label->small]};
	bool too_far = (thin || label->kind == R3D_LABEL_EFFECT) &&
	               scale * (label->was_shown ? STICKY_SCALE : 1) < SMALLEST_SCALES[label->kind];
	return !too_far && r3d_rect_meet(label->rect, (R3dRect){0, 0, camera->width, camera->height}).width > 0;
}

static int compare_importance(const void *first, const void *second)
{
	const R3dLabel *a = first;
	const R3dLabel *b = second;
	if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
	if (a->cost != b->cost) return a->cost < b->cost ? -1 : 1;
	return (a->id > b->id) - (a->id < b->id);
}

static bool has_room(const R3dLabel *label, const R3dLabel *shown, size_t count)
{
	bool effect = label->kind == R3D_LABEL_EFFECT;
	int gap =
	    label->was_shown || effect ? 0 : (int)(label->rect.height * (label->small ? SMALL_GAP_HEIGHTS : GAP_HEIGHTS));
	R3dRect space = {label->rect.x - gap, label->rect.y - gap, label->rect.width + 2 * gap,
	                 label->rect.height + 2 * gap};
	for (size_t i = 0; i < count; i++) {
		if (r3d_rects_overlap(space, shown[i].rect) && (!effect || shown[i].kind == R3D_LABEL_EFFECT)) return false;
	}
	return true;
}

size_t r3d_labels_choose(R3dLabelMemory *memory, const R3dCamera *camera, R3dLabel *labels, size_t count, bool thin)
{
	size_t placed = 0;
	for (size_t i = 0; i < count; i++) {
		if (place(memory, camera, &labels[i], thin)) labels[placed++] = labels[i];
	}
	if (placed > 0) qsort(labels, placed, sizeof *labels, compare_importance);
	r3d_labels_forget(memory);
	size_t shown = 0;
	for (size_t i = 0; i < placed; i++) {
		if (thin && !has_room(&labels[i], labels, shown)) continue;
		uint64_t key = key_of(&labels[i]);
		hmput(memory->shown, key, labels[i].small);
		labels[shown++] = labels[i];
	}
	return shown;
}
