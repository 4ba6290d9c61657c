/** @file mouse.cpp The pointer over a view: drags, the wheel, and what a click or a tool is aimed at. */

#include "stdafx.h"
#include "bridge_map.h"
#include "gfx_func.h"
#include "landscape.h"
#include "openttd.h"
#include "progress.h"
#include "tilehighlight_func.h"
#include "vehicle_base.h"
#include "viewport_func.h"
#include "zoom_func.h"

#include "table/sprites.h"
#include "widgets/main_widget.h"

#include "bridge/session.h"

#include "safeguards.h"

/** What one step of sideways scrolling turns, and what one step of two fingers pans for each unit of the setting. */
static constexpr double WHEEL_TURN_DEG = 6, WHEEL_PAN_PX = 10;
static constexpr int CLICK_TOLERANCE_PX = 4;

/** What was under the left button when it went down. */
static struct {
	Point position;
	std::optional<ShownLabel> label;
	VehicleID vehicle;
	R3dPick pick;
	bool doubled;
} _press;

static R3dDrag _drag;
static const Viewport *_dragged;
static bool _middle_down, _middle_pressed, _ctrl_at_press;
static R3dPixel _wheel;

R3dPixel ToPixel(const View &view, Point screen)
{
	return {screen.x - view.origin.x + 0.5, screen.y - view.origin.y + 0.5};
}

bool IsPointingTool()
{
	return (_thd.place_mode & HT_VEHICLE) || _cursor.sprite_seq[0].sprite == SPR_CURSOR_QUERY;
}

/** The tile that a pick means. A bridge's span belongs to its head, since the tile under it is something else. */
static std::optional<TileIndex> GetPickedTile(const R3dPick &pick)
{
	if (pick.kind == R3D_HIT_TILE && r3d_rect_holds(_session.scene->terrain->map.tiles, pick.tile_x, pick.tile_y)) {
		TileIndex tile = TileXY(pick.tile_x, pick.tile_y);
		if (!IsBridgeAbove(tile)) return tile;
		TileIndex head = GetNorthernBridgeEnd(tile);
		return pick.at.z > (GetBridgeHeight(head) - 0.5) * R3D_LEVEL_TILES ? head : tile;
	}
	if (!pick.on_ground) return std::nullopt;
	return TileXY(static_cast<uint>(pick.ground.x), static_cast<uint>(pick.ground.y));
}

Point ThreeDTileAt(const Viewport *vp, int x, int y)
{
	const View &view = *FindView(vp);
	const int size = TILE_SIZE;
	R3dPixel pixel = ToPixel(view, {x, y});
	if (IsPointingTool() && CanPick(view)) {
		std::optional<TileIndex> tile = GetPickedTile(r3d_pick(&view.frame, _session.scene.get(), pixel));
		return tile ? Point{static_cast<int>(TileX(*tile)) * size + size / 2,
		                    static_cast<int>(TileY(*tile)) * size + size / 2}
		            : Point{-1, -1};
	}
	/* A build drag that reaches the sky keeps its last tile. */
	static R3dPoint ground;
	bool dragging = _special_mouse_mode == WSM_SIZING || _special_mouse_mode == WSM_DRAGGING;
	if (!r3d_pick_ground(_session.scene->terrain, &view.rig.camera, pixel, &ground) && !dragging) return {-1, -1};
	return {static_cast<int>(ground.x * size), static_cast<int>(ground.y * size)};
}

Vehicle *ThreeDClickedVehicle()
{
	return Vehicle::GetIfValid(_press.vehicle);
}

bool ThreeDClickLabel()
{
	return _press.label && ClickLabel(_press.label->kind, _press.label->id);
}

bool ThreeDClickLandscape()
{
	/* What is behind a vehicle was not what the player saw. */
	std::optional<TileIndex> tile = GetPickedTile(_press.pick);
	return tile && ThreeDClickedVehicle() == nullptr && ClickTile(*tile);
}

void ThreeDNoteButton(bool middle, bool down, bool ctrl)
{
	_ctrl_at_press = ctrl;
	if (middle) _middle_down = _middle_pressed = down;
}

void ThreeDNoteWheel(float right, float up)
{
	/* The engine keeps the mouse to itself during its own drags, and the steps would all act when it lets go. */
	if (!_left_button_down) _wheel = {_wheel.x + right, _wheel.y + up};
}

static bool BeginDrag(View &view, R3dButton button)
{
	uint8_t mode = _settings_client.gui.scroll_mode;
	R3dMouseRules rules{mode == VSM_MAP_LMB, _three_d_settings.middle_orbits,
	                    mode == VSM_VIEWPORT_RMB_FIXED || mode == VSM_MAP_RMB_FIXED, mode == VSM_VIEWPORT_RMB_FIXED};
	bool tool = (_thd.place_mode & (HT_DRAG_MASK | HT_VEHICLE)) != HT_NONE;
	if (view.window->flags & WF_DISABLE_VP_SCROLL) return false;
	_drag = r3d_drag_begin(&view.rig, ToPixel(view, _cursor.pos), button, _ctrl_pressed || _ctrl_at_press, tool, rules);
	if (_drag.kind == R3D_DRAG_NONE) return false;
	_dragged = view.window->viewport;
	_cursor.fix_at = _drag.rules.locked;
	return true;
}

void LetGoOfDrag()
{
	if (_dragged != nullptr) _left_button_down = _left_button_clicked = _right_button_down = _middle_down = false;
}

static bool ContinueDrag()
{
	View *view = FindView(_dragged);
	bool down = _drag.button == R3D_BUTTON_LEFT    ? _left_button_down
	            : _drag.button == R3D_BUTTON_RIGHT ? _right_button_down
	                                               : _middle_down;
	if (view != nullptr && down) {
		r3d_drag_move(&_drag, &view->rig, {static_cast<double>(_cursor.delta.x), static_cast<double>(_cursor.delta.y)});
		WriteBack(*view);
		return true;
	}
	_dragged = nullptr;
	_cursor.fix_at = false;
	if (view == nullptr || !r3d_drag_end(&_drag, &view->rig)) return false;
	bool opened = HandleViewportClicked(view->window->viewport, _press.position.x, _press.position.y);
	if (_press.doubled && !opened && _press.pick.kind == R3D_HIT_NOTHING) r3d_rig_reset(&view->rig);
	return true;
}

/**
 * @param steps Right and up; a touchpad gives fractions.
 * @param gathered_s How long it is since the mouse was last read.
 */
static void TurnWheel(View &view, R3dPixel steps, double gathered_s)
{
	static double last_s = 0;
	const GUISettings &gui = _settings_client.gui;
	if (gui.scrollwheel_scrolling == 1) {
		r3d_gesture_scroll(&view.rig, {steps.x * WHEEL_PAN_PX * gui.scrollwheel_multiplier,
		                               -steps.y * WHEEL_PAN_PX * gui.scrollwheel_multiplier});
	} else if (gui.scrollwheel_scrolling == 0) {
		if (steps.x != 0) r3d_rig_nudge(&view.rig, steps.x * WHEEL_TURN_DEG, 0);
		double now_s = GetSeconds();
		/* Several steps at once were quick, however long the wheel had rested before them. */
		double since_s = std::abs(steps.y) > 1 ? gathered_s : now_s - last_s;
		if (steps.y != 0) {
			r3d_gesture_wheel(&view.rig, ToPixel(view, _cursor.pos), -steps.y, since_s);
			last_s = now_s;
		}
	}
	WriteBack(view);
}

static View *FindViewUnderCursor()
{
	const Window *w = _session.stale || _game_mode == GM_MENU || HasModalProgress()
	                      ? nullptr
	                      : FindWindowFromPt(_cursor.pos.x, _cursor.pos.y);
	return w == nullptr ? nullptr : FindView(IsPtInWindowViewport(w, _cursor.pos.x, _cursor.pos.y));
}

static bool IsOverCompass(const View &view)
{
	return r3d_rect_holds(GetCompassRect(view), _cursor.pos.x, _cursor.pos.y);
}

bool ThreeDHandleDrag(int &wheel, bool hovering)
{
	static double read_s = 0;
	double now_s = GetSeconds();
	double gathered_s = now_s - std::exchange(read_s, now_s);
	R3dPixel steps = std::exchange(_wheel, {0, 0});
	bool middle_pressed = std::exchange(_middle_pressed, false);
	if (_dragged != nullptr) return ContinueDrag();
	View *view = FindViewUnderCursor();
	if (view == nullptr) return false;

	if (steps.x == 0 && steps.y == 0) steps.y = -wheel;
	if ((steps.x != 0 || steps.y != 0) && view->rig.view.kind != R3D_VIEW_INSET) {
		TurnWheel(*view, steps, gathered_s);
		wheel = 0;
	}
	if (hovering && IsOverCompass(*view)) {
		GuiShowTooltips(view->window, STR_THREE_D_COMPASS_TOOLTIP, TCC_HOVER);
		return true;
	}
	return middle_pressed && BeginDrag(*view, R3D_BUTTON_MIDDLE);
}

bool ThreeDHandlePress(Window *w, int left_clicks, bool right)
{
	View *view = FindView(w->viewport);
	if (view == nullptr || (left_clicks == 0 && !right)) return false;
	if (IsOverCompass(*view)) {
		if (right) GuiShowTooltips(w, STR_THREE_D_COMPASS_TOOLTIP, TCC_RIGHT_CLICK);
		if (!right) r3d_rig_reset(&view->rig);
		return true;
	}
	if (right) {
		/* Where hovering is turned off, the right button shows the cargo flow's tooltips. */
		if (_settings_client.gui.hover_delay_ms == 0 && view->rig.view.kind == R3D_VIEW_MAIN)
			w->OnTooltip(_cursor.pos, WID_M_VIEWPORT, TCC_RIGHT_CLICK);
		return BeginDrag(*view, R3D_BUTTON_RIGHT);
	}

	_press = {_cursor.pos, std::nullopt, INVALID_VEHICLE, {}, left_clicks == 2};
	if (const ShownLabel *label = FindLabel(*view, {_cursor.pos.x - view->origin.x, _cursor.pos.y - view->origin.y}))
		_press.label = *label;
	if (CanPick(*view)) {
		R3dPixel pixel = ToPixel(*view, _cursor.pos);
		_press.pick = r3d_pick(&view->frame, _session.scene.get(), pixel);
		_press.vehicle = r3d_pick_vehicle(&view->frame, _session.scene.get(), pixel, ScaleGUITrad(CLICK_TOLERANCE_PX));
	}
	return BeginDrag(*view, R3D_BUTTON_LEFT);
}
