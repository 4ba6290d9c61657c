/** @file keys.cpp The camera's keys. They are in a group of their own in hotkeys.cfg. */

#include "stdafx.h"
#include "gfx_func.h"
#include "hotkeys.h"
#include "openttd.h"
#include "progress.h"
#include "window_func.h"

#include "bridge/session.h"

#include "safeguards.h"

static constexpr double TILT_STEP_DEG = 10;
/** Held arrows act every 30 ms. */
static constexpr double ARROW_TURN_DEG = 3, ARROW_TILT_DEG = 1.5;

enum ThreeDHotkey : uint8_t {
	TDHK_TOGGLE,
	TDHK_RESET,
	TDHK_TURN_LEFT,
	TDHK_TURN_RIGHT,
	TDHK_TILT_UP,
	TDHK_TILT_DOWN,
	TDHK_PHOTO,
};

static EventState OnHotkey(int hotkey)
{
	if (HasModalProgress()) return ES_NOT_HANDLED;
	if (hotkey == TDHK_TOGGLE) {
		ThreeDToggle();
		return ES_HANDLED;
	}
	View *view = FindMainView();
	if (view == nullptr || EditBoxInGlobalFocus()) return ES_NOT_HANDLED;
	switch (hotkey) {
		case TDHK_RESET: r3d_rig_reset(&view->rig); break;
		case TDHK_TURN_LEFT: r3d_rig_turn(&view->rig, -1); break;
		case TDHK_TURN_RIGHT: r3d_rig_turn(&view->rig, 1); break;
		case TDHK_TILT_UP: r3d_rig_nudge(&view->rig, 0, TILT_STEP_DEG); break;
		case TDHK_TILT_DOWN: r3d_rig_nudge(&view->rig, 0, -TILT_STEP_DEG); break;
		default: HideInterface(!ThreeDHidesInterface()); break;
	}
	return ES_HANDLED;
}

static HotkeyList _hotkeys{"three_d",
                           {
                               Hotkey('G' | WKC_CTRL | WKC_GLOBAL_HOTKEY, "toggle", TDHK_TOGGLE),
                               Hotkey('F' | WKC_CTRL | WKC_GLOBAL_HOTKEY, "reset", TDHK_RESET),
                               Hotkey(WKC_COMMA | WKC_GLOBAL_HOTKEY, "turn_left", TDHK_TURN_LEFT),
                               Hotkey(WKC_PERIOD | WKC_GLOBAL_HOTKEY, "turn_right", TDHK_TURN_RIGHT),
                               Hotkey(WKC_PAGEUP | WKC_GLOBAL_HOTKEY, "tilt_up", TDHK_TILT_UP),
                               Hotkey(WKC_PAGEDOWN | WKC_GLOBAL_HOTKEY, "tilt_down", TDHK_TILT_DOWN),
                               Hotkey('H' | WKC_CTRL | WKC_GLOBAL_HOTKEY, "hide_interface", TDHK_PHOTO),
                           },
                           OnHotkey};

bool ThreeDHandleKey(uint keycode)
{
	View *view = FindMainView();
	if (view == nullptr) return false;
	if (keycode == WKC_ESC && ThreeDHidesInterface()) {
		HideInterface(false);
		return true;
	}
	if (keycode == WKC_ESC && r3d_rig_riding(&view->rig)) {
		Follow(*view, INVALID_VEHICLE, R3D_FOLLOW_OFF);
		return true;
	}
	/* A key that is rebound in hotkeys.cfg works without being marked global. */
	int hotkey = _hotkeys.CheckMatch(keycode);
	return hotkey >= 0 && _hotkeys.CheckMatch(keycode, true) < 0 && OnHotkey(hotkey) == ES_HANDLED;
}

bool ThreeDHandleArrows()
{
	View *view = FindMainView();
	if (view == nullptr || !_ctrl_pressed) return false;
	int right = HasBit(_dirkeys, 2) - HasBit(_dirkeys, 0);
	int up = HasBit(_dirkeys, 1) - HasBit(_dirkeys, 3);
	r3d_rig_nudge(&view->rig, right * ARROW_TURN_DEG, up * ARROW_TILT_DEG);
	return true;
}
