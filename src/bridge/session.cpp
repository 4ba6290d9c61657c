/** @file session.cpp Which mode is drawn, and the life of the scene. */

#include "stdafx.h"
#include "blitter/factory.hpp"
#include "console_func.h"
#include "debug.h"
#include "error.h"
#include "genworld.h"
#include "network/network.h"
#include "openttd.h"
#include "progress.h"
#include "settings_internal.h"
#include "strings_func.h"
#include "tilehighlight_func.h"
#include "window_func.h"

#include "bridge/session.h"

#include "safeguards.h"

static constexpr double SPARE_CHECK_S = 1;
static constexpr const char *NO_MEMORY = "There is not enough memory for the 3D view, so the game goes on in 2D.";

Session _session;
ThreeDSettings _three_d_settings;

/** Set when 3D cannot run at all; the player's next choice of a camera tries again. */
static bool _suspended = false;

void Notify(const std::string &message)
{
	/* The engine also prints a warning in the console. */
	SetDParamStr(0, message);
	ShowErrorMessage(STR_THREE_D_NOTICE, INVALID_STRING_ID, WL_WARNING);
}

bool IsWorldReady()
{
	return _game_mode != GM_BOOTSTRAP && !HasModalProgress() && !_generating_world &&
	       FindWindowById(WC_MAIN_WINDOW, 0) != nullptr;
}

/** The driver and the engine's malloc cannot draw on the reserve, so 3D also gives way before there is a refusal. */
static bool HasMemoryToSpare()
{
	static double checked_s = 0;
	if (_session.mode != THREE_D_OFF && !r3d_reserve_is_held()) return false;
	if (_session.mode != THREE_D_OFF && GetSeconds() < checked_s + SPARE_CHECK_S) return true;
	checked_s = GetSeconds();
	std::set_new_handler([] {
		if (!r3d_reserve_release()) throw std::bad_alloc();
	});
	return r3d_reserve_renew();
}

static ThreeDMode ChooseMode()
{
	auto wanted = static_cast<ThreeDMode>(_three_d_settings.camera);
	if (wanted == THREE_D_OFF || _suspended || _network_dedicated ||
	    BlitterFactory::GetCurrentBlitter()->GetScreenDepth() == 0)
		return THREE_D_OFF;
	if (!HasMemoryToSpare()) {
		_suspended = true;
		Notify(NO_MEMORY);
		return THREE_D_OFF;
	}
	if (wanted == THREE_D_TILTED) return wanted;
	if (DidGlCrashLastTime()) {
		_suspended = true;
		Notify(
		    "The game died while starting the 3D view last time, so it has started in 2D. Press Ctrl+G to try again.");
		return THREE_D_OFF;
	}
	std::string fault = FindGlFault();
	if (fault.empty()) return wanted;
	static bool told = false;
	if (!std::exchange(told, true))
		Notify(fmt::format("The orbit camera is not available, so the tilted one is used: {}.", fault));
	return THREE_D_TILTED;
}

static R3dStyle GetStyle()
{
	auto is_classic = [](const auto &view) { return r3d_view_is_classic(&view->rig.camera.view); };
	bool tilted = _session.mode == THREE_D_TILTED;
	bool classic =
	    tilted || (!_session.drawn.empty() && std::all_of(_session.drawn.begin(), _session.drawn.end(), is_classic));
	bool billboards = tilted || _three_d_settings.objects != 0 || (classic && _three_d_settings.snap);
	return static_cast<R3dStyle>((classic ? R3D_STYLE_CLASSIC : 0) | (billboards ? R3D_STYLE_BILLBOARDS : 0));
}

R3dSceneOptions GetSceneOptions()
{
	return {GetStyle(), GetAtlasHeight(), r3d_quality_chunk_scale(GetQuality())};
}

static void DropScene()
{
	_session.drawn.clear();
	_session.scene.reset();
	_session.stale = true;
}

static void SetMode(ThreeDMode mode)
{
	if (mode == _session.mode) return;
	_session.mode = mode;
	_session.drawn.clear();
	if (mode == THREE_D_OFF) {
		HideInterface(false);
		_session.views.clear();
		DropScene();
		r3d_reserve_release();
	}
	UpdateWidgets();
	MarkWholeScreenDirty();
}

void SyncSession()
{
	if (!IsWorldReady()) {
		if (_session.scene != nullptr) MarkWholeScreenDirty();
		DropScene();
		return;
	}
	SetMode(ChooseMode());
	if (_session.mode == THREE_D_OFF) return;

	R3dMap map = GetMap();
	if (_session.stale || _session.scene->terrain->map.tiles.x != map.tiles.x) {
		DropScene();
		R3dHost host = GetHost();
		_session.scene.reset(r3d_scene_create(&host, GetPalette(), GetSceneOptions()));
		if (_session.scene == nullptr) {
			_suspended = true;
			SetMode(THREE_D_OFF);
			Notify(NO_MEMORY);
			return;
		}
		_session.stale = false;
		MarkWholeScreenDirty();
	}
	_session.scene->terrain->map.top_level = map.top_level;
	SyncViews();
}

void ThreeDCameraChanged(int32_t value)
{
	_suspended = false;
	if (value != THREE_D_OFF) _three_d_settings.last_camera = value;
}

void ThreeDToggle()
{
	if (_three_d_settings.camera != THREE_D_OFF) _three_d_settings.last_camera = _three_d_settings.camera;
	bool was_on = _three_d_settings.camera != THREE_D_OFF && !std::exchange(_suspended, false);
	int camera = was_on                                            ? THREE_D_OFF
	             : _three_d_settings.last_camera == THREE_D_TILTED ? THREE_D_TILTED
	                                                               : THREE_D_ORBIT;
	SetSettingValue(GetSettingFromName("gui.three_d_camera")->AsIntSetting(), camera);
}

void ThreeDForgetWorld()
{
	_session.stale = true;
}

void ThreeDMarkTile(TileIndex tile)
{
	if (!_session.stale)
		r3d_scene_mark(_session.scene.get(), static_cast<int>(TileX(tile)), static_cast<int>(TileY(tile)));
}

void ThreeDMarkAll()
{
	MarkScreenPainted();
	if (!_session.stale) r3d_scene_mark_all(_session.scene.get());
}

/** The engine marks a diagonal selection tile by tile, and a straight one only as rectangles of the 2D screen. */
void ThreeDMarkSelection()
{
	if (_session.stale || _thd.diagonal) return;
	const int size = TILE_SIZE;
	Point offset = _thd.outersize.x != 0 ? _thd.offs : Point{0, 0};
	R3dRect tiles{(_thd.pos.x + offset.x) / size, (_thd.pos.y + offset.y) / size,
	              (_thd.size.x + _thd.outersize.x) / size, (_thd.size.y + _thd.outersize.y) / size};
	r3d_scene_mark_area(_session.scene.get(), tiles);
}
