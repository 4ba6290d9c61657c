/**
 * @file views.cpp Keeping each of the game's viewports and its rig in step.
 *
 * The rig leads. Its place and scale are written to the viewport, so that saves and all 2D code see a sensible one,
 * and a change that the engine makes to the viewport behind the hooks' backs is taken as an order to go there.
 */

#include "stdafx.h"
#include "gfx_func.h"
#include "openttd.h"
#include "vehicle_base.h"
#include "viewport_func.h"
#include "window_func.h"
#include "zoom_func.h"

#include "bridge/session.h"

#include <sstream>

#include "safeguards.h"

static constexpr double SETTING_STEPS_PER_DEGREE = 1000;
/** A window's small picture keeps the scale of the 2D one, which with a wider lens would put the eye among the houses.
 */
static constexpr double INSET_FOV_DEG = 14;

View *FindView(const Viewport *vp)
{
	if (_session.stale) return nullptr;
	auto it = _session.views.find(vp);
	return it == _session.views.end() ? nullptr : it->second.get();
}

View *FindMainView()
{
	const Window *w = _session.stale ? nullptr : FindWindowById(WC_MAIN_WINDOW, 0);
	return w == nullptr ? nullptr : FindView(w->viewport);
}

bool ThreeDShows(const Viewport *vp)
{
	return FindView(vp) != nullptr;
}

bool ThreeDShowsAll()
{
	return !_session.stale;
}

void ThreeDForgetViewport(const Viewport *vp)
{
	_session.views.erase(vp);
}

static double GetDistanceFor(const R3dView &view, const Viewport &vp, ZoomLevel zoom)
{
	return r3d_view_distance_for(&view, vp.height, R3D_ART_PIXELS_PER_TILE * ZOOM_LVL_BASE / (1 << zoom));
}

/** The ground in the middle of the 2D picture that a viewport is scrolling to. */
static R3dPoint GetGroundAt(const R3dTerrain *terrain, const ViewportData &vp)
{
	/* The game draws from the whole pixel before the viewport's position. */
	auto middle = [&vp](int start, int size) {
		return ((start & ScaleByZoom(-1, vp.zoom)) + size / 2.0) / ZOOM_LVL_BASE;
	};
	return r3d_classic_ground(
	    terrain, {middle(vp.dest_scrollpos_x, vp.virtual_width), middle(vp.dest_scrollpos_y, vp.virtual_height)});
}

void WriteBack(View &view)
{
	ViewportData &vp = *view.window->viewport;
	const R3dView &shown = view.rig.camera.view;
	auto steps = static_cast<int>(std::lround(std::log2(shown.distance / GetDistanceFor(shown, vp, ZOOM_LVL_MIN))));
	vp.zoom = view.written_zoom =
	    static_cast<ZoomLevel>(Clamp<int>(steps, _settings_client.gui.zoom_min, _settings_client.gui.zoom_max));
	vp.virtual_width = ScaleByZoom(vp.width, vp.zoom);
	vp.virtual_height = ScaleByZoom(vp.height, vp.zoom);
	R3dPixel centre = r3d_classic_pixel(shown.target);
	view.written_position = {static_cast<int>(std::lround(centre.x * ZOOM_LVL_BASE)) - vp.virtual_width / 2,
	                         static_cast<int>(std::lround(centre.y * ZOOM_LVL_BASE)) - vp.virtual_height / 2};
	vp.virtual_left = vp.scrollpos_x = vp.dest_scrollpos_x = view.written_position.x;
	vp.virtual_top = vp.scrollpos_y = vp.dest_scrollpos_y = view.written_position.y;
	if (view.rig.follow == R3D_FOLLOW_OFF && view.followed == vp.follow_vehicle)
		view.followed = vp.follow_vehicle = INVALID_VEHICLE;

	if (shown.kind != R3D_VIEW_MAIN || _game_mode == GM_MENU || r3d_rig_riding(&view.rig)) return;
	if (!view.rig.stage.fixed_yaw)
		_three_d_settings.yaw = static_cast<int32_t>(std::lround(view.rig.view.yaw_deg * SETTING_STEPS_PER_DEGREE));
	_three_d_settings.pitch = static_cast<int32_t>(std::lround(view.rig.view.pitch_deg * SETTING_STEPS_PER_DEGREE));
}

void Follow(View &view, VehicleID vehicle, R3dFollow how)
{
	view.followed = view.window->viewport->follow_vehicle = vehicle;
	r3d_rig_follow(&view.rig, vehicle == INVALID_VEHICLE ? R3D_FOLLOW_OFF : how);
}

/** The last that the setting gave. */
static R3dAxes _axes = r3d_view_default().axes;

static void ReadAxes()
{
	static std::string read;
	if (read == _three_d_settings.axes) return;
	read = _three_d_settings.axes;
	R3dAxes axes{};
	std::istringstream text(read);
	bool five = text >> axes.xx >> axes.xy >> axes.yx >> axes.yy >> axes.z && (text >> std::ws).eof();
	const char *fault = five ? r3d_axes_fault(axes) : "it must be the five numbers XX XY YX YY Z";
	if (fault != nullptr) return Notify(fmt::format("gui.three_d_axes is ignored: {}.", fault));
	_axes = axes;
}

static R3dStage GetStage(const Window *w)
{
	bool snaps = _three_d_settings.snap && (w->window_class == WC_MAIN_WINDOW || w->window_class == WC_EXTRA_VIEWPORT);
	return {_session.scene->terrain, w->viewport->width, w->viewport->height,
	        snaps ? _three_d_settings.snap_grid / double{TILE_SIZE} : 0, _session.mode == THREE_D_TILTED};
}

static void CreateView(Window *w)
{
	static int viewports = 0;
	const ViewportData &vp = *w->viewport;
	R3dView start = r3d_view_default();
	start.kind = w->window_class == WC_MAIN_WINDOW      ? R3D_VIEW_MAIN
	             : w->window_class == WC_EXTRA_VIEWPORT ? R3D_VIEW_EXTRA
	                                                    : R3D_VIEW_INSET;
	start.viewport = viewports++;
	start.projection = static_cast<R3dProjection>(_three_d_settings.projection);
	start.pitch_deg = r3d_view_home_pitch_deg(start.projection);
	start.axes = _axes;
	if (_game_mode != GM_MENU) {
		start.yaw_deg = _three_d_settings.yaw / SETTING_STEPS_PER_DEGREE;
		if (_three_d_settings.pitch != 0) start.pitch_deg = _three_d_settings.pitch / SETTING_STEPS_PER_DEGREE;
	}
	if (start.kind == R3D_VIEW_INSET) start.fov_deg = INSET_FOV_DEG;
	start.distance = GetDistanceFor(start, vp, vp.zoom);
	const Vehicle *v = Vehicle::GetIfValid(vp.follow_vehicle);
	start.target = v != nullptr ? ToTiles(v->x_pos, v->y_pos, v->z_pos) : GetGroundAt(_session.scene->terrain, vp);

	auto view = _session.views[&vp] = std::make_shared<View>();
	view->window = w;
	r3d_rig_init(&view->rig, GetStage(w), &start);
	Follow(*view, vp.follow_vehicle, R3D_FOLLOW_TARGET);
	WriteBack(*view);
	w->SetDirty();
}

R3dView DescribeFlatView()
{
	const ViewportData &vp = *GetMainWindow()->viewport;
	R3dView view = r3d_view_default();
	R3dMap map = GetMap();
	Owned<R3dTerrain, r3d_terrain_destroy> terrain(r3d_terrain_create(&map));
	if (terrain != nullptr) view.target = GetGroundAt(terrain.get(), vp);
	view.projection = static_cast<R3dProjection>(_three_d_settings.projection);
	view.distance = GetDistanceFor(view, vp, vp.zoom);
	return view;
}

/** @param rescaled The interface's scale has changed, which in 2D zooms every viewport along with it. */
static void TakeEngineChanges(View &view, bool rescaled)
{
	const ViewportData &vp = *view.window->viewport;
	R3dRig &rig = view.rig;
	if (vp.zoom != view.written_zoom && !rescaled) rig.view.distance = GetDistanceFor(rig.view, vp, vp.zoom);
	if (vp.follow_vehicle != view.followed) Follow(view, vp.follow_vehicle, R3D_FOLLOW_TARGET);
	if (view.followed == INVALID_VEHICLE &&
	    (vp.dest_scrollpos_x != view.written_position.x || vp.dest_scrollpos_y != view.written_position.y)) {
		/* The title game pans by small jumps, which need smoothing, and cuts by large ones, which do not. */
		R3dPoint target = GetGroundAt(_session.scene->terrain, vp);
		bool jumped = vp.scrollpos_x == vp.dest_scrollpos_x && vp.scrollpos_y == vp.dest_scrollpos_y;
		r3d_rig_go_to(&rig, target, jumped && r3d_point_distance(target, rig.view.target) > rig.view.distance / 8);
	}
}

static void TakeSettings(View &view)
{
	R3dRig &rig = view.rig;
	R3dStage stage = GetStage(view.window);
	/* A window that grows shows more at the same scale, as in 2D. The main view keeps its distance. */
	if (rig.view.kind != R3D_VIEW_MAIN) rig.view.distance *= static_cast<double>(stage.height) / rig.stage.height;
	rig.stage = stage;
	if (stage.fixed_yaw && r3d_rig_riding(&rig)) Follow(view, view.followed, R3D_FOLLOW_TARGET);
	rig.view.strength = _session.mode == THREE_D_TILTED ? _three_d_settings.perspective / 100.0 : 1;
	rig.view.axes = _axes;
	r3d_rig_set_projection(&rig, static_cast<R3dProjection>(_three_d_settings.projection));
	const View *main = FindMainView();
	if (rig.view.kind == R3D_VIEW_INSET && main != nullptr && !r3d_rig_riding(&main->rig)) {
		rig.view.yaw_deg = main->rig.view.yaw_deg;
		rig.view.pitch_deg = main->rig.view.pitch_deg;
	}
}

void SyncViews()
{
	static ZoomLevel gui_zoom = _gui_zoom;
	bool rescaled = std::exchange(gui_zoom, _gui_zoom) != _gui_zoom;
	ReadAxes();
	for (Window *w : Window::IterateFromBack()) {
		if (w->viewport == nullptr || w->viewport->width <= 0 || w->viewport->height <= 0) continue;
		if (!ThreeDShows(w->viewport)) CreateView(w);
		View &view = *FindView(w->viewport);
		view.origin = {w->viewport->left, w->viewport->top};
		TakeSettings(view);
		TakeEngineChanges(view, rescaled);
		r3d_rig_show(&view.rig);
		WriteBack(view);
	}
}

void ThreeDProjectionChanged(int32_t value)
{
	if (value != R3D_PERSPECTIVE) _three_d_settings.pitch = 0;
}

bool ThreeDScrollTo(Window *w, int x, int y, int z, bool instant, bool &moved)
{
	View *view = FindView(w->viewport);
	if (view == nullptr) return false;
	Follow(*view, INVALID_VEHICLE, R3D_FOLLOW_OFF);
	moved = r3d_rig_go_to(&view->rig, ToTiles(x, y, z), instant);
	WriteBack(*view);
	return true;
}

void ThreeDTakeScroll(Window *w)
{
	View *view = FindView(w->viewport);
	if (view == nullptr) return;
	const ViewportData &vp = *w->viewport;
	double pixel = 1 << vp.zoom;
	R3dPixel by{(vp.dest_scrollpos_x - view->written_position.x) / pixel,
	            (vp.dest_scrollpos_y - view->written_position.y) / pixel};
	if (by.x != 0 || by.y != 0) r3d_gesture_scroll(&view->rig, by);
	WriteBack(*view);
}

static bool ZoomBy(View &view, double factor)
{
	double before = view.rig.view.distance;
	r3d_gesture_zoom(&view.rig, {view.rig.stage.width / 2.0, view.rig.stage.height / 2.0}, factor);
	WriteBack(view);
	return view.rig.view.distance != before;
}

bool ThreeDZoom(Window *w, bool in, bool &zoomed)
{
	View *view = FindView(w->viewport);
	if (view == nullptr) return false;
	/* New zoom limits make the engine step the viewport into them. They do not bind the camera. */
	bool outside =
	    w->viewport->zoom < _settings_client.gui.zoom_min || w->viewport->zoom > _settings_client.gui.zoom_max;
	zoomed = ZoomBy(*view, outside ? 1 : in ? 0.5 : 2);
	return true;
}

bool ThreeDZoomTo(Window *w, ZoomLevel zoom)
{
	View *view = FindView(w->viewport);
	if (view != nullptr) ZoomBy(*view, GetDistanceFor(view->rig.view, *w->viewport, zoom) / view->rig.view.distance);
	return view != nullptr;
}

bool ThreeDCopyView(Window *from, Window *to)
{
	const View *source = FindView(from->viewport);
	View *view = FindView(to->viewport);
	if (source == nullptr || view == nullptr) return false;
	Follow(*view, INVALID_VEHICLE, R3D_FOLLOW_OFF);
	r3d_rig_go_to(&view->rig, source->rig.view.target, false);
	r3d_rig_face(&view->rig, source->rig.view.yaw_deg, source->rig.view.pitch_deg);
	return true;
}

Point ThreeDProject(const Viewport *vp, int x, int y, int z)
{
	R3dPixel pixel = r3d_camera_project_anyway(&FindView(vp)->rig.camera, ToTiles(x, y, z));
	return {vp->left + static_cast<int>(pixel.x), vp->top + static_cast<int>(pixel.y)};
}

bool ThreeDDrawOutline(const std::function<Point(int, int)> &tile_to_pixel)
{
	const View *view = FindMainView();
	if (view == nullptr) return false;
	R3dPoint outline[R3D_OUTLINE_POINTS];
	r3d_camera_outline(&view->rig.camera, _session.scene->terrain, outline);
	for (int i = 0; i < R3D_OUTLINE_POINTS; i++) {
		const R3dPoint &next = outline[(i + 1) % R3D_OUTLINE_POINTS];
		Point from = tile_to_pixel(static_cast<int>(outline[i].x), static_cast<int>(outline[i].y));
		Point to = tile_to_pixel(static_cast<int>(next.x), static_cast<int>(next.y));
		GfxDrawLine(from.x, from.y, to.x, to.y, PC_VERY_LIGHT_YELLOW);
	}
	return true;
}

std::optional<ThreeDSound> ThreeDHear(int x, int y, int z)
{
	if (_session.stale) return std::nullopt;
	R3dSound loudest{0, 0};
	for (const auto &[vp, view] : _session.views) {
		R3dSound sound = r3d_camera_hear(&view->rig.camera, ToTiles(x, y, z));
		if (sound.volume > loudest.volume && !view->window->IsShaded()) loudest = sound;
	}
	return ThreeDSound{static_cast<float>(loudest.pan), static_cast<uint>(loudest.volume * UINT8_MAX)};
}
