/**
 * @file
 * Choosing which labels to show, so that they never become a wall of text and do not flicker as the camera moves.
 */
#ifndef R3D_SCENE_LABELS_H
#define R3D_SCENE_LABELS_H

#include <stddef.h>
#include <stdint.h>

#include "3d/camera/camera.h"

/** From the most important. */
typedef enum R3dLabelKind {
	R3D_LABEL_SIGN,
	R3D_LABEL_TOWN,
	R3D_LABEL_STATION,
	R3D_LABEL_EFFECT, /**< Income, costs and loading: brief, and never in the way of the others. */
} R3dLabelKind;

typedef struct R3dLabel {
	R3dLabelKind kind;
	uint32_t id;               /**< Among its kind. */
	R3dPoint place;            /**< What it names. */
	float lift;                /**< Pixels of art from there up to its top. */
	float weight;              /**< Among its kind, one with twice the weight wins from twice as far. */
	int widths[2], heights[2]; /**< Pixels, in the normal and the small font. */

	/* Set by r3d_labels_choose. */
	R3dRect rect;
	bool small;
	bool was_shown;
	double cost;
} R3dLabel;

/** What one view showed last time. Starts as zeros. */
typedef struct R3dLabelMemory {
	struct R3dShownLabel *shown;
	int rests; /**< Frames until new labels are considered again. */
} R3dLabelMemory;

void r3d_labels_forget(R3dLabelMemory *memory);

/**
 * Whether to offer all of a game's labels in this frame, and not only those that are shown. With thousands of them
 * that is done every few frames, so a new one may appear a tenth of a second late. Ask once a frame.
 */
bool r3d_labels_are_due(R3dLabelMemory *memory, size_t in_game);

/** A quick test, before a label is measured. */
bool r3d_label_may_show(const R3dCamera *camera, R3dPoint place);

/**
 * Place labels, and move those that are to be shown to the front, most important first.
 * @param thin Whether to leave out those that would overlap a more important one.
 * @return How many are to be shown.
 */
size_t r3d_labels_choose(R3dLabelMemory *memory, const R3dCamera *camera, R3dLabel *labels, size_t count, bool thin);

#endif
