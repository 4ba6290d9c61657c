/**
 * @file
 * What a press of a mouse button over a view turns into: a click, an orbit or a pan.
 */
#ifndef R3D_CAMERA_DRAG_H
#define R3D_CAMERA_DRAG_H

#include "3d/camera/gesture.h"

typedef enum R3dButton {
	R3D_BUTTON_LEFT,
	R3D_BUTTON_RIGHT,
	R3D_BUTTON_MIDDLE,
} R3dButton;

typedef enum R3dDragKind {
	R3D_DRAG_NONE,
	R3D_DRAG_ORBIT,
	R3D_DRAG_PAN,
} R3dDragKind;

/** The player's settings. */
typedef struct R3dMouseRules {
	bool left_pans; /**< And the right button orbits. */
	bool middle_orbits;
	bool locked;     /**< The pointer stays in place during a pan. */
	bool moves_view; /**< A pan moves the view with the pointer, instead of the ground. */
} R3dMouseRules;

typedef struct R3dDrag {
	R3dDragKind kind;
	R3dButton button;
	R3dMouseRules rules;
	R3dGrip grip;
	R3dPixel pending; /**< Movement that has not been applied yet. */
	bool moved;       /**< Far enough not to be a click. */
} R3dDrag;

/** @param tool Whether a tool is in hand; it keeps the left button, and the drag's kind is then R3D_DRAG_NONE. */
R3dDrag r3d_drag_begin(const R3dRig *rig, R3dPixel at, R3dButton button, bool ctrl, bool tool, R3dMouseRules rules);

void r3d_drag_move(R3dDrag *drag, R3dRig *rig, R3dPixel by);

/** @return Whether the press was a click of the left button. */
bool r3d_drag_end(R3dDrag *drag, R3dRig *rig);

#endif
