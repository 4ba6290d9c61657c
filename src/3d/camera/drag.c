#include "3d/camera/drag.h"

#include <math.h>

/** The game's own allowance for a double click. */
static const double CLICK_PX = 5;
/** A drag over the picture's height turns this far, at any resolution. */
static const double YAW_DEG_PER_HEIGHT = 240, PITCH_DEG_PER_HEIGHT = 150;
/** Small windows turn as if they were this high. */
static const double MIN_HEIGHT_PX = 600;

static R3dDragKind kind_for(R3dButton button, bool ctrl, bool tool, R3dMouseRules rules)
{
	switch (button) {
		case R3D_BUTTON_LEFT: return tool ? R3D_DRAG_NONE : rules.left_pans ? R3D_DRAG_PAN : R3D_DRAG_ORBIT;
		case R3D_BUTTON_RIGHT: return ctrl || rules.left_pans ? R3D_DRAG_ORBIT : R3D_DRAG_PAN;
		default: return ctrl || rules.middle_orbits ? R3D_DRAG_ORBIT : R3D_DRAG_PAN;
	}
}

R3dDrag r3d_drag_begin(const R3dRig *rig, R3dPixel at, R3dButton button, bool ctrl, bool tool, R3dMouseRules rules)
{
	R3dDrag drag = {kind_for(button, ctrl, tool, rules), button, rules, r3d_gesture_grip(rig, at), {0, 0}, false};
	/* The game's scroll modes are about the right button; the middle one always drags the ground. */
	if (drag.kind != R3D_DRAG_PAN || button != R3D_BUTTON_RIGHT) drag.rules.locked = drag.rules.moves_view = false;
	return drag;
}

void r3d_drag_move(R3dDrag *drag, R3dRig *rig, R3dPixel by)
{
	if (!r3d_warning_unless_finite(&rig->warning, "pointer", by.x + by.y)) return;
	by = drag->pending = (R3dPixel){drag->pending.x + by.x, drag->pending.y + by.y};
	double length = hypot(by.x, by.y);
	if (length == 0 || (!drag->moved && drag->button == R3D_BUTTON_LEFT && length < CLICK_PX)) return;
	drag->moved = true;
	drag->pending = (R3dPixel){0, 0};
	if (drag->kind == R3D_DRAG_NONE) return;
	if (drag->kind == R3D_DRAG_ORBIT) {
		double height = fmax(rig->stage.height, MIN_HEIGHT_PX);
		rig->held = true;
		r3d_gesture_orbit(rig, &drag->grip, -by.x / height * YAW_DEG_PER_HEIGHT, by.y / height * PITCH_DEG_PER_HEIGHT);
		return;
	}
	R3dPixel from = drag->grip.pixel;
	double sign = drag->rules.moves_view ? -1 : 1;
	r3d_gesture_pan(rig, &drag->grip, (R3dPixel){from.x + sign * by.x, from.y + sign * by.y});
	/* Under a coarse snap the shown view lags the pan, and a fresh grip would throw the difference away. */
	if (drag->rules.locked && rig->stage.snap_grid == 0) drag->grip = r3d_gesture_grip(rig, from);
}

bool r3d_drag_end(R3dDrag *drag, R3dRig *rig)
{
	drag->kind = R3D_DRAG_NONE;
	rig->held = false;
	return drag->button == R3D_BUTTON_LEFT && !drag->moved;
}
