/** @file frame.cpp The part of a frame that runs under the game lock. */

#include "stdafx.h"
#include "console_func.h"
#include "gfx_func.h"
#include "openttd.h"
#include "tilehighlight_func.h"
#include "timer/timer_game_tick.h"
#include "vehicle_base.h"

#include "bridge/session.h"

#include <thread>

#include "safeguards.h"

/** What a view may spend on building what it has not seen before: a share of the last frame's time, within bounds. */
static constexpr double BUDGET_SHARE = 0.3, MIN_BUDGET_S = 0.001, MAX_BUDGET_S = 0.004;
/** A longer pause between frames is taken as this long, so that nothing leaps after a hitch. */
static constexpr double LONGEST_FRAME_S = 0.25;

/** Large games have tens of thousands, so the time goes on waiting for memory unless it is asked for early. */
static constexpr size_t VEHICLES_AHEAD = 32;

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

/** With their largest scales. */
static const auto &ListVehiclesInSight(std::span<const R3dCamera *const> cameras)
{
	static std::vector<std::pair<const Vehicle *, float>> seen;
	seen.clear();
	for (size_t id = 0; id < Vehicle::GetPoolSize();) {
		R3dSightings batch{};
		const Vehicle *vehicles[R3D_SIGHTINGS];
		int count = 0;
		for (; count < R3D_SIGHTINGS && id < Vehicle::GetPoolSize(); id++) {
			if (const Vehicle *coming = Vehicle::GetIfValid(id + VEHICLES_AHEAD)) __builtin_prefetch(&coming->x_pos);
			const Vehicle *v = Vehicle::GetIfValid(id);
			if (v == nullptr) continue;
			batch.x[count] = v->x_pos;
			batch.y[count] = v->y_pos;
			batch.z[count] = v->z_pos;
			vehicles[count++] = v;
		}
		for (const R3dCamera *camera : cameras) r3d_traffic_weigh(camera, &batch);
		for (int i = 0; i < count; i++) {
			if (batch.scales[i] > 0) seen.emplace_back(vehicles[i], batch.scales[i]);
		}
	}
	return seen;
}

static void PrefetchVehicle(const Vehicle *v)
{
	const void *fields[] = {&v->type, &v->tile, &v->x_pos, &v->direction, &v->vehstatus, &v->subtype};
	for (const void *field : fields) __builtin_prefetch(field);
}

static void ReportVehicles(std::span<const R3dCamera *const> cameras)
{
	R3dTraffic *traffic = &_session.scene->traffic;
	auto report = [traffic](const Vehicle *v, float scale) {
		R3dVehicle vehicle = DescribeVehicle(v, scale >= R3D_SOLID_VEHICLE_SCALE);
		return r3d_traffic_find(traffic, v->index) == nullptr && r3d_traffic_report(traffic, &vehicle, scale);
	};
	for (const auto &view : _session.drawn) {
		const Vehicle *followed = Vehicle::GetIfValid(view->followed);
		if (followed != nullptr) report(followed, INFINITY);
	}
	View *main = FindMainView();
	const auto &seen = ListVehiclesInSight(cameras);
	for (size_t i = 0; i < seen.size(); i++) {
		PrefetchVehicle(seen[std::min(i + VEHICLES_AHEAD / 2, seen.size() - 1)].first);
		auto [v, scale] = seen[i];
		if (!IsDrawn(v) || !report(v, scale)) continue;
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
	if (picture.has_sun) r3d_frame_survey_sun(&picture.sun, _session.scene.get(), &sun, &picture.frame);
}

static bool IsComplete(const Picture &picture)
{
	return picture.frame.survey.complete && (!picture.has_sun || picture.sun.survey.complete);
}

/** Step a view's rig and survey what it sees. @return Whether its camera or its fade has moved. */
static bool StepView(View &view, double elapsed_s)
{
	const R3dTraffic *traffic = &_session.scene->traffic;
	const R3dMover *mover = r3d_traffic_find(traffic, view.followed);
	R3dSubject subject = mover != nullptr ? r3d_traffic_subject(traffic, mover) : R3dSubject{};
	r3d_rig_step(&view.rig, elapsed_s, mover != nullptr ? &subject : nullptr);
	WriteBack(view);
	if (const char *option = r3d_warning_take(&view.rig.warning, elapsed_s))
		IConsolePrint(CC_WARNING, "The 3D camera has ignored an invalid {}.", option);

	R3dFade fade = GetFade(view);
	bool moved = !r3d_frame_is_from(&view.frame, &view.rig.camera, fade);
	Survey(view, view.rig.camera, fade);
	UpdateOverlays(view, moved);
	if (view.rig.view.kind == R3D_VIEW_MAIN) NoteMainView(moved);
	return std::exchange(view.look_changed, false) || moved;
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
	double budget_s = elapsed_s > 0 ? Clamp(BUDGET_SHARE * elapsed_s, MIN_BUDGET_S, MAX_BUDGET_S) : MAX_BUDGET_S;
	if (cameras.empty() || !BeginScene(cameras.front()->view.target, elapsed_s, budget_s)) return;
	ReportVehicles(cameras);
	for (const auto &view : _session.drawn) view->unchanged &= !StepView(*view, elapsed_s);

	bool changed = r3d_scene_has_changed(_session.scene.get());
	for (const auto &view : _session.drawn) view->unchanged &= !changed;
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
	if (_session.mode == THREE_D_TILTED && !_session.drawn.empty()) DrawTilted();
}

void ThreeDEndFrame()
{
	if (!_session.drawn.empty()) FinishScreen();
	if (ThreeDIsOnGpu()) EndFramesTurn();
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
		return r3d_rig_at_rest(&view->rig) && IsComplete(*view);
	});
}

void DrawCompletely(Picture &picture, const R3dCamera &camera, R3dFade fade, uint32_t *pixels, int stride)
{
	while (r3d_reserve_is_held() && BeginScene(camera.view.target, 0, INFINITY)) {
		ReportVehicles(std::array{&camera});
		Survey(picture, camera, fade);
		if (IsComplete(picture)) {
			DrawToMemory(picture, pixels, stride);
			return;
		}
		std::this_thread::sleep_for(std::chrono::milliseconds(5));
	}
}
