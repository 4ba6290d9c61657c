/** @file frame.cpp The part of a frame that runs under the game lock, and the viewports' share of the game's screen. */

#include "stdafx.h"
#include "blitter/factory.hpp"
#include "core/backup_type.hpp"
#include "gfx_func.h"
#include "linkgraph/linkgraph_gui.h"
#include "network/network.h"
#include "openttd.h"
#include "tilehighlight_func.h"
#include "timer/timer_game_tick.h"
#include "vehicle_base.h"
#include "zoom_func.h"

#include "bridge/session.h"

#include <thread>

#include "safeguards.h"

/** What a view may spend of a frame on building what it has not seen before. */
static constexpr double BUDGET_S = 0.004;
/** A longer pause between frames is taken as this long, so that nothing leaps after a hitch. */
static constexpr double LONGEST_FRAME_S = 0.25;

static double _frame_start_s;

Picture::~Picture()
{
	r3d_frame_free(&this->frame);
	r3d_frame_free(&this->sun);
	r3d_labels_forget(&this->label_memory);
}

static bool BeginScene(R3dPoint focus, double elapsed_s, double budget_s)
{
	static uint64_t last_tick = 0;
	uint64_t ticks = TimerGameTick::counter - std::exchange(last_tick, TimerGameTick::counter);
	double elapsed_ticks = elapsed_s * 1000 / MILLISECONDS_PER_TICK;
	if (_game_speed != 100) elapsed_ticks = std::max(elapsed_ticks, static_cast<double>(ticks));
	R3dTick tick{GetPalette(), elapsed_ticks, ticks != 0, focus, budget_s};
	if (r3d_scene_begin(_session.scene.get(), &tick, GetSceneOptions())) return true;
	_session.stale = true;
	_session.drawn.clear();
	return false;
}

static void ReportVehicles(std::span<const R3dCamera *const> cameras)
{
	R3dTraffic *traffic = &_session.scene->traffic;
	auto report = [traffic](const Vehicle *v) {
		R3dVehicle vehicle = DescribeVehicle(v);
		return r3d_traffic_find(traffic, v->index) == nullptr && r3d_traffic_report(traffic, &vehicle);
	};
	for (const auto &view : _session.drawn) {
		const Vehicle *followed = Vehicle::GetIfValid(view->followed);
		if (followed != nullptr) report(followed);
	}
	View *main = FindMainView();
	for (const Vehicle *v : Vehicle::Iterate()) {
		auto sees = [v](const R3dCamera *camera) { return r3d_traffic_in_sight(camera, v->x_pos, v->y_pos, v->z_pos); };
		if (std::none_of(cameras.begin(), cameras.end(), sees) || !IsDrawn(v) || !report(v)) continue;
		if (_three_d_settings.shake && main != nullptr && HasJustExploded(v)) {
			r3d_rig_shake(&main->rig, r3d_camera_feel(&main->rig.camera, ToTiles(v->x_pos, v->y_pos, v->z_pos)));
		}
	}
}

/** The place that the player needs to see: under a construction tool, or else the vehicle that is followed. */
static R3dFade GetFade(const View &view)
{
	bool building = (_thd.place_mode & HT_DRAG_MASK) != HT_NONE && !IsPointingTool() && _cursor.in_window;
	R3dFade fade{};
	if (building && FindWindowFromPt(_cursor.pos.x, _cursor.pos.y) == view.window) {
		fade.on = r3d_pick_ground(_session.scene->terrain, &view.rig.camera, ToPixel(view, _cursor.pos), &fade.place);
	} else if (view.rig.has_subject && !view.rig.subject.hidden && view.rig.in_cab == 0) {
		fade = {true, view.rig.subject.position};
	}
	return fade;
}

static void Survey(Picture &picture, const R3dCamera &camera, R3dFade fade)
{
	R3dCamera sun;
	picture.assembled = false;
	picture.has_sun = r3d_quality_sun(GetQuality(), &camera, &sun);
	r3d_frame_survey(&picture.frame, _session.scene.get(), &camera, fade);
	if (picture.has_sun) r3d_frame_survey(&picture.sun, _session.scene.get(), &sun, {});
}

static bool HasLinkGraph(const Viewport &vp)
{
	return vp.overlay != nullptr && vp.overlay->GetCargoMask() != 0 && vp.overlay->GetCompanyMask() != 0;
}

static R3dRect OnScreen(const View &view, R3dRect rect)
{
	rect = r3d_rect_meet(rect, {0, 0, view.rig.stage.width, view.rig.stage.height});
	return {view.origin.x + rect.x, view.origin.y + rect.y, rect.width, rect.height};
}

static R3dRect OnScreen(const View &view, const ShownLabel &label)
{
	/* Shadows of text reach a little beyond it. */
	int margin = ScaleGUITrad(2);
	return OnScreen(view, R3dRect{label.rect[0] - margin, label.rect[1] - margin, label.rect[2] + 2 * margin,
	                              label.rect[3] + 2 * margin});
}

static void Redraw(R3dRect rect)
{
	AddDirtyBlock(rect.x, rect.y, rect.x + rect.width, rect.y + rect.height);
}

static void UpdateLabels(View &view)
{
	std::vector<ShownLabel> before = std::move(view.labels);
	ChooseLabels(view, view.rig.camera);
	for (size_t i = 0; i < std::max(before.size(), view.labels.size()); i++) {
		if (i < before.size() && i < view.labels.size() && before[i] == view.labels[i]) continue;
		if (i < before.size()) Redraw(OnScreen(view, before[i]));
		if (i < view.labels.size()) Redraw(OnScreen(view, view.labels[i]));
	}
}

/** Step a view's rig and survey what it sees. @return Whether its camera or its fade has moved. */
static bool StepView(View &view, double elapsed_s)
{
	const R3dTraffic *traffic = &_session.scene->traffic;
	const R3dMover *mover = r3d_traffic_find(traffic, view.followed);
	R3dSubject subject = mover != nullptr ? r3d_traffic_subject(traffic, mover) : R3dSubject{};
	r3d_rig_step(&view.rig, elapsed_s, mover != nullptr ? &subject : nullptr);
	WriteBack(view);

	R3dFade fade = GetFade(view);
	bool moved = !r3d_frame_is_from(&view.frame, &view.rig.camera, fade);
	if (view.rig.camera.view.yaw_deg != view.frame.camera.view.yaw_deg) Redraw(OnScreen(view, GetCompassRect(view)));
	Survey(view, view.rig.camera, fade);
	UpdateLabels(view);
	if (moved && HasLinkGraph(*view.window->viewport)) {
		view.window->viewport->overlay->SetDirty();
		view.window->SetDirty();
	}
	if (view.rig.view.kind == R3D_VIEW_MAIN) NoteMainView(moved);
	return std::exchange(view.look_changed, false) || moved;
}

static void ListInterface()
{
	std::vector<R3dRect> &rects = _session.interface;
	rects.clear();
	for (const Window *w : Window::Iterate()) {
		bool see_through = w->window_class == WC_MAIN_WINDOW && !HasLinkGraph(*w->viewport);
		if (!see_through) rects.push_back({w->left, w->top, w->width, w->height});
	}
	const View *main = FindMainView();
	if (main == nullptr) return;
	for (const ShownLabel &label : main->labels) rects.push_back(OnScreen(*main, label));
	rects.push_back(GetCompassRect(*main));
	/* The logo and the chat are drawn outside any window of their own. */
	if (_game_mode == GM_MENU) rects.push_back({0, 0, _screen.width, ScaleGUITrad(200)});
	if (_networking)
		rects.push_back({0, 0, _screen.width * _settings_client.gui.network_chat_box_width_pct / 100 + ScaleGUITrad(20),
		                 _screen.height});
}

static void UpdateViews(double elapsed_s)
{
	SyncSession();
	_session.drawn.clear();
	if (_session.stale || !_session.visible) return;
	std::vector<const R3dCamera *> cameras;
	for (const Window *w : Window::IterateFromBack()) {
		if (!ThreeDShows(w->viewport) || w->IsShaded() || (ThreeDHidesInterface() && w->window_class != WC_MAIN_WINDOW))
			continue;
		cameras.push_back(&_session.drawn.emplace_back(_session.views[w->viewport])->rig.camera);
	}
	if (cameras.empty() || !BeginScene(cameras.front()->view.target, elapsed_s, BUDGET_S)) return;
	ReportVehicles(cameras);
	for (const auto &view : _session.drawn) view->unchanged &= !StepView(*view, elapsed_s);

	bool changed = r3d_scene_has_changed(_session.scene.get());
	for (const auto &view : _session.drawn) {
		view->unchanged &= !changed;
		if (_session.mode != THREE_D_TILTED || view->unchanged) continue;
		R3dRect all{0, 0, view->rig.stage.width, view->rig.stage.height};
		view->pixels.resize(static_cast<size_t>(all.width) * all.height);
		DrawToMemory(*view, view->pixels.data(), all.width);
		Redraw(OnScreen(*view, all));
	}
	if (_session.mode == THREE_D_TILTED) r3d_scene_forget_changes(_session.scene.get());
	ListInterface();
}

void RefreshViews()
{
	UpdateViews(0);
}

void ThreeDBeginFrame()
{
	RunConsole();
	double now_s = GetSeconds();
	UpdateViews(std::min(now_s - std::exchange(_frame_start_s, now_s), LONGEST_FRAME_S));
}

void ThreeDEndFrame()
{
	_session.stats.lock_ms = (GetSeconds() - _frame_start_s) * 1000;
}

void ThreeDSetWindowVisible(bool visible)
{
	if (std::exchange(_session.visible, visible) != visible) MarkWholeScreenDirty();
	if (!visible) LetGoOfDrag();
}

bool CanPick(const View &view)
{
	auto it = std::find_if(_session.drawn.begin(), _session.drawn.end(),
	                       [&view](const auto &drawn) { return drawn.get() == &view; });
	if (it != _session.drawn.end()) Assemble(**it);
	return it != _session.drawn.end();
}

bool IsViewReady()
{
	const View *main = FindMainView();
	if (main == nullptr || !_session.visible) return true;
	return !_session.drawn.empty() && std::all_of(_session.drawn.begin(), _session.drawn.end(), [](const auto &view) {
		return r3d_rig_at_rest(&view->rig) && view->frame.survey.complete;
	});
}

void DrawCompletely(Picture &picture, const R3dCamera &camera, R3dFade fade, uint32_t *pixels, int stride)
{
	while (BeginScene(camera.view.target, 0, INFINITY)) {
		ReportVehicles(std::array{&camera});
		Survey(picture, camera, fade);
		if (picture.frame.survey.complete && (!picture.has_sun || picture.sun.survey.complete)) {
			DrawToMemory(picture, pixels, stride);
			return;
		}
		std::this_thread::sleep_for(std::chrono::milliseconds(5));
	}
}

/** Put the tilted picture on the screen, or else a hole for the GPU's to show through. */
static void FillViewport(const View &view, const DrawPixelInfo &dpi)
{
	Blitter *blitter = BlitterFactory::GetCurrentBlitter();
	/* Some blitters keep a palette index for each pixel, and would paint it over ours. */
	if (blitter->UsePaletteAnimation() == Blitter::PALETTE_ANIMATION_BLITTER || blitter->NeedsAnimationBuffer())
		blitter->DrawRect(dpi.dst_ptr, dpi.width, dpi.height, 0);
	size_t pixel_size = blitter->GetScreenDepth() / 8;
	bool has_picture = _session.mode == THREE_D_TILTED &&
	                   view.pixels.size() == static_cast<size_t>(view.rig.stage.width) * view.rig.stage.height;
	const auto *picture = reinterpret_cast<const uint8_t *>(view.pixels.data());
	for (int y = 0; y < dpi.height; y++) {
		auto *row = static_cast<uint8_t *>(blitter->MoveTo(dpi.dst_ptr, 0, y));
		if (has_picture) {
			std::copy_n(picture + pixel_size * ((dpi.top + y) * view.rig.stage.width + dpi.left),
			            pixel_size * dpi.width, row);
		} else {
			std::fill_n(row, pixel_size * dpi.width, 0);
		}
	}
}

bool ThreeDDrawViewport(const Window *w)
{
	const View *view = FindView(w->viewport);
	if (view == nullptr) return false;
	DrawPixelInfo dpi;
	if (!FillDrawPixelInfo(&dpi, w->viewport->left - w->left, w->viewport->top - w->top, view->rig.stage.width,
	                       view->rig.stage.height))
		return true;
	AutoRestoreBackup dpi_backup(_cur_dpi, &dpi);
	FillViewport(*view, dpi);
	if (ThreeDHidesInterface()) return true;
	if (HasLinkGraph(*w->viewport)) w->viewport->overlay->Draw(&dpi);
	DrawLabels(*view);
	DrawCompass(*view);
	return true;
}
