/** @file commands.cpp The console's `camera` and `wait` commands. */

#include "stdafx.h"
#include "console_func.h"
#include "console_internal.h"
#include "gfx_func.h"
#include "network/network.h"
#include "openttd.h"
#include "settings_internal.h"
#include "string_func.h"
#include "timer/timer_game_tick.h"
#include "vehicle_base.h"
#include "vehicle_func.h"

#include "bridge/commands.h"

#include "safeguards.h"

/** Enough for hours, and small enough that a slip of the finger does not hold the console for good. */
static constexpr int MAX_COUNT = 1000000;

void Report(const Json &report)
{
	IConsolePrint(CC_DEFAULT, report.dump(-1, ' ', true, Json::error_handler_t::replace));
}

static double ParseNumber(const std::string &name, const std::string &text)
{
	char *end = nullptr;
	double value = std::strtod(text.c_str(), &end);
	if (text.empty() || *end != '\0' || !std::isfinite(value))
		throw Refusal(fmt::format("{} must be a finite number, not '{}'", name, text));
	return value;
}

static int ParseWhole(const std::string &name, const std::string &text, int low, int high)
{
	double value = ParseNumber(name, text);
	if (value != std::floor(value) || value < low || value > high) {
		throw Refusal(fmt::format("{} must be a whole number from {} to {}, not '{}'", name, low, high, text));
	}
	return static_cast<int>(value);
}

static View &RequireView()
{
	View *view = FindMainView();
	if (view == nullptr) throw Refusal("the camera is off; gui.three_d_camera must be tilted or orbit");
	return *view;
}

double Tidy(double value)
{
	return std::round(value * 1e6) / 1e6 + 0.0;
}

static Json ToJson(R3dPoint point)
{
	return {Tidy(point.x), Tidy(point.y), Tidy(point.z / R3D_LEVEL_TILES)};
}

static void ReportCamera(Arguments)
{
	static constexpr const char *MODES[] = {"off", "tilted", "orbit"};
	static constexpr const char *PROJECTIONS[] = {"perspective", "dimetric", "isometric", "custom"};
	static constexpr const char *FOLLOWS[] = {"off", "target", "chase", "cab"};
	const View *main = FindMainView();
	R3dView view = main != nullptr ? main->rig.camera.view : DescribeFlatView();
	Json report{{"mode", MODES[_session.mode]},
	            {"projection", PROJECTIONS[view.projection]},
	            {"target", ToJson(view.target)},
	            {"yaw", Tidy(view.yaw_deg)},
	            {"pitch", Tidy(view.pitch_deg)},
	            {"distance", Tidy(view.distance)},
	            {"fov", Tidy(view.fov_deg)},
	            {"strength", Tidy(view.strength)},
	            {"follow", nullptr}};
	if (main != nullptr && main->followed != INVALID_VEHICLE)
		report["follow"] = {{"id", main->followed}, {"view", FOLLOWS[main->rig.follow]}};
	Report(report);
}

static void Set(Arguments arguments)
{
	static constexpr std::array<std::string_view, R3D_FIELD_COUNT> KEYS{"x",     "y",        "z",   "yaw",
	                                                                    "pitch", "distance", "fov", "strength"};
	R3dPlacement placement{};
	for (const std::string &argument : arguments) {
		std::string key = argument.substr(0, argument.find('='));
		const auto *known = std::find_if(KEYS.begin(), KEYS.end(),
		                                 [&key](std::string_view name) { return StrEqualsIgnoreCase(name, key); });
		if (known == KEYS.end() || key == argument)
			throw Refusal(fmt::format("'{}' is not KEY=VALUE with a key of: {}", argument, fmt::join(KEYS, " ")));
		placement.given[known - KEYS.begin()] = true;
		placement.values[known - KEYS.begin()] = ParseNumber(key, argument.substr(key.size() + 1));
	}
	View &view = RequireView();
	if (placement.given[R3D_FIELD_STRENGTH] && _session.mode != THREE_D_TILTED)
		throw Refusal("strength belongs to the tilted camera; the orbit one has fov");
	r3d_rig_place(&view.rig, &placement);
	if (placement.given[R3D_FIELD_STRENGTH])
		_three_d_settings.perspective = static_cast<uint8_t>(std::lround(view.rig.view.strength * 100));
	WriteBack(view);
}

static void Spin(Arguments arguments)
{
	RequireView().rig.spin_deg_per_s = Clamp(ParseNumber("DEGREES", arguments[0]), -3600.0, 3600.0);
}

static void Project(Arguments arguments)
{
	R3dPoint point{ParseNumber("X", arguments[0]), ParseNumber("Y", arguments[1]), 0};
	const View &view = RequireView();
	point.z = arguments.size() > 2 ? ParseNumber("Z", arguments[2]) * R3D_LEVEL_TILES
	                               : r3d_terrain_height(_session.scene->terrain, point.x, point.y);
	R3dPixel pixel;
	Report(
	    {{"pixel", r3d_camera_project(&view.rig.camera, point, &pixel) ? Json{Tidy(pixel.x), Tidy(pixel.y)} : Json()}});
}

/** The main view, with a frame from where its camera is now. */
static const View &RequireFrame()
{
	const View &view = RequireView();
	if (!CanPick(view) || !r3d_frame_is_from(&view.frame, &view.rig.camera, view.frame.fade)) RefreshViews();
	if (!CanPick(RequireView())) throw Refusal("nothing is being drawn, since the window is minimised");
	return view;
}

static void Pick(Arguments arguments)
{
	R3dPixel pixel{ParseNumber("PX", arguments[0]) + 0.5, ParseNumber("PY", arguments[1]) + 0.5};
	const View &view = RequireFrame();
	const R3dCamera &camera = view.rig.camera;
	if (pixel.x < 0 || pixel.x > camera.width + 0.5)
		throw Refusal(fmt::format("PX must be from 0 to {}, not '{}'", camera.width - 1, arguments[0]));
	if (pixel.y < 0 || pixel.y > camera.height + 0.5)
		throw Refusal(fmt::format("PY must be from 0 to {}, not '{}'", camera.height - 1, arguments[1]));
	R3dPick pick = r3d_pick(&view.frame, _session.scene.get(), pixel);
	Json object;
	if (pick.kind == R3D_HIT_TILE) object = {{"kind", "tile"}, {"tile", {pick.tile_x, pick.tile_y}}};
	if (pick.kind == R3D_HIT_VEHICLE)
		object = {{"kind", "vehicle"},
		          {"id", pick.vehicle},
		          {"tile", {static_cast<int>(pick.at.x), static_cast<int>(pick.at.y)}}};
	if (pick.kind != R3D_HIT_NOTHING) object["at"] = ToJson(pick.at);
	Report({{"ground", pick.on_ground ? ToJson(pick.ground) : Json()}, {"object", object}});
}

static void FollowVehicle(Arguments arguments)
{
	View &view = RequireView();
	if (arguments.size() == 1 && StrEqualsIgnoreCase(arguments[0], "off"))
		return Follow(view, INVALID_VEHICLE, R3D_FOLLOW_OFF);
	const Vehicle *v = Vehicle::GetIfValid(ParseWhole("ID", arguments[0], 0, INVALID_VEHICLE));
	if (v == nullptr || !IsCompanyBuildableVehicleType(v))
		throw Refusal(fmt::format("ID must be that of a train, road vehicle, ship or aircraft, or 'off', not '{}'",
		                          arguments[0]));
	R3dFollow how = R3D_FOLLOW_TARGET;
	if (arguments.size() > 1) {
		how = StrEqualsIgnoreCase(arguments[1], "cab") ? R3D_FOLLOW_CAB : R3D_FOLLOW_CHASE;
		if (how == R3D_FOLLOW_CHASE && !StrEqualsIgnoreCase(arguments[1], "chase"))
			throw Refusal(fmt::format("the view must be chase or cab, not '{}'", arguments[1]));
		if (view.rig.stage.fixed_yaw)
			throw Refusal("chase and cab need the orbit camera, since the tilted one cannot turn");
	}
	Follow(view, v->First()->index, how);
}

static void SetAxes(Arguments arguments)
{
	R3dAxes axes{ParseNumber("XX", arguments[0]), ParseNumber("XY", arguments[1]), ParseNumber("YX", arguments[2]),
	             ParseNumber("YY", arguments[3]), ParseNumber("Z", arguments[4])};
	if (const char *fault = r3d_axes_fault(axes)) throw Refusal(fault);
	_three_d_settings.axes = fmt::format("{} {} {} {} {}", axes.xx, axes.xy, axes.yx, axes.yy, axes.z);
	for (const auto &[vp, view] : _session.views) view->rig.view.axes = axes;
}

static void Shake(Arguments arguments)
{
	double amount = ParseNumber("AMOUNT", arguments[0]);
	if (amount < 0) throw Refusal(fmt::format("AMOUNT must be 0 or more, not '{}'", arguments[0]));
	r3d_rig_shake(&RequireView().rig, amount);
}

static void Stats(Arguments)
{
	const View *view = FindMainView();
	const FrameStats stats = view != nullptr ? _session.stats : FrameStats{_session.stats.lock_ms, 0, {}};
	Report({{"lock_ms", Tidy(stats.lock_ms)},
	        {"draw_ms", Tidy(stats.draw_ms)},
	        {"draw_calls", stats.counts.draw_calls},
	        {"triangles", stats.counts.triangles},
	        {"chunks", view != nullptr && CanPick(*view) ? r3d_frame_chunks(&view->frame) : 0},
	        {"memory_mb",
	         view != nullptr ? Tidy(static_cast<double>(r3d_scene_bytes(_session.scene.get())) / (1 << 20)) : 0},
	        {"tick", TimerGameTick::counter}});
}

static void Labels(Arguments)
{
	static constexpr const char *KINDS[] = {"sign", "town", "station", "text"};
	Json labels = Json::array();
	for (const ShownLabel &label : RequireFrame().labels) {
		labels.push_back({{"kind", KINDS[label.kind]},
		                  {"id", label.id},
		                  {"rect", label.rect},
		                  {"text", StrMakeValid(label.text, SVS_NONE)}});
	}
	Report({{"labels", labels}});
}

static void Vehicles(Arguments)
{
	static constexpr const char *KINDS[] = {"train", "road", "ship", "aircraft"};
	Json vehicles = Json::array();
	for (const Vehicle *v : Vehicle::Iterate()) {
		if (!v->IsPrimaryVehicle()) continue;
		vehicles.push_back({{"id", v->index},
		                    {"kind", KINDS[v->type]},
		                    {"at", ToJson(ToTiles(v->x_pos, v->y_pos, v->z_pos))},
		                    {"speed", v->GetDisplaySpeed()},
		                    {"hidden", (v->vehstatus & VS_HIDDEN) != 0}});
	}
	Report({{"vehicles", vehicles}});
}

/** In 2D the whole screen is redrawn on every frame, which is what 3D is measured against. */
static void Bench(Arguments arguments)
{
	size_t frames = ParseWhole("FRAMES", arguments[0], 1, MAX_COUNT);
	R3dPixel pan{arguments.size() > 1 ? ParseNumber("PAN", arguments[1]) : 0, 0};
	HoldConsoleUntil([frames, pan, last_s = GetSeconds(),
	                  times = Json{{"frame_ms", Json::array()}, {"lock_ms", Json::array()}}]() mutable {
		double now_s = GetSeconds();
		double elapsed_s = now_s - std::exchange(last_s, now_s);
		times["frame_ms"].push_back(Tidy(elapsed_s * 1000));
		times["lock_ms"].push_back(Tidy(_session.stats.lock_ms));
		if (View *view = FindMainView(); view == nullptr) {
			MarkWholeScreenDirty();
		} else if (pan.x != 0) {
			r3d_gesture_scroll(&view->rig, {pan.x * elapsed_s, 0});
		}
		if (times["frame_ms"].size() == frames) Report(times);
		return times["frame_ms"].size() == frames;
	});
}

/** Picks at pixels spread evenly over the picture. */
static void BenchPick(Arguments arguments)
{
	int count = ParseWhole("COUNT", arguments[0], 1, MAX_COUNT);
	const View &view = RequireFrame();
	Json times = Json::array();
	for (int i = 0; i < count; i++) {
		R3dPixel pixel{std::fmod(i * 0.7548777, 1) * view.rig.camera.width,
		               std::fmod(i * 0.5698403, 1) * view.rig.camera.height};
		double start_s = GetSeconds();
		r3d_pick(&view.frame, _session.scene.get(), pixel);
		times.push_back(Tidy((GetSeconds() - start_s) * 1e6));
	}
	Report({{"pick_us", times}});
}

static void WaitFrames(Arguments arguments)
{
	int frames = ParseWhole("N", arguments[0], 0, MAX_COUNT);
	if (frames > 0) HoldConsoleUntil([frames]() mutable { return --frames == 0; });
}

static void WaitTicks(Arguments arguments)
{
	uint64_t ticks = ParseWhole("N", arguments[0], 0, MAX_COUNT);
	if (ticks == 0) return;
	HoldConsoleUntil([ticks, start = TimerGameTick::counter] {
		/* Nothing could unpause the game while the console is held. A load starts the count afresh, which ends the
		 * wait. */
		bool stuck = !_networking && (_pause_mode & (PM_PAUSED_NORMAL | PM_PAUSED_ERROR)) &&
		             TimerGameTick::counter - start < ticks;
		if (stuck) Report({{"error", "the game is paused, so no ticks pass; unpause it first, or wait for frames"}});
		return stuck || TimerGameTick::counter - start >= ticks;
	});
}

static void WaitReady(Arguments)
{
	/* What the last frame found says nothing about commands that have run since, so the first check is of the next. */
	HoldConsoleUntil([idle_frames = 0]() mutable {
		idle_frames = IsGameIdle() ? idle_frames + 1 : 0;
		return idle_frames > 1 && IsViewReady();
	});
}

struct Subcommand {
	std::string_view name, parameters;
	size_t least, most;
	void (*run)(Arguments arguments);
};

static constexpr Subcommand CAMERA_COMMANDS[] = {
    {"", "", 0, 0, ReportCamera},
    {"set", "KEY=VALUE...", 1, SIZE_MAX, Set},
    {"spin", "DEGREES", 1, 1, Spin},
    {"project", "X Y [Z]", 2, 3, Project},
    {"pick", "PX PY", 2, 2, Pick},
    {"follow", "ID [chase|cab], or off", 1, 2, FollowVehicle},
    {"axes", "XX XY YX YY Z", 5, 5, SetAxes},
    {"shake", "AMOUNT", 1, 1, Shake},
    {"stats", "", 0, 0, Stats},
    {"labels", "", 0, 0, Labels},
    {"vehicles", "", 0, 0, Vehicles},
    {"shapes", "[NAME]", 0, 1, ReportShapes},
    {"bench", "FRAMES [PAN]", 1, 2, Bench},
    {"bench_pick", "COUNT", 1, 1, BenchPick},
};

static constexpr Subcommand WAIT_COMMANDS[] = {
    {"frames", "N", 1, 1, WaitFrames},
    {"ticks", "N", 1, 1, WaitTicks},
    {"ready", "", 0, 0, WaitReady},
};

static bool Dispatch(std::string_view command, std::span<const Subcommand> subcommands, std::span<char *> words)
{
	auto usage = [command](const Subcommand &sub) {
		std::string line = fmt::format("{} {} {}", command, sub.name, sub.parameters);
		StrTrimInPlace(line);
		return line;
	};
	if (words.empty()) {
		for (const Subcommand &sub : subcommands) IConsolePrint(CC_HELP, "Usage: '{}'.", usage(sub));
		return true;
	}
	std::string_view name = words.size() > 1 ? words[1] : "";
	const std::vector<std::string> arguments(words.begin() + (words.size() > 1 ? 2 : 1), words.end());
	try {
		auto sub = std::find_if(subcommands.begin(), subcommands.end(),
		                        [name](const Subcommand &known) { return StrEqualsIgnoreCase(known.name, name); });
		if (sub == subcommands.end()) {
			std::string names;
			for (const Subcommand &known : subcommands)
				names += known.name.empty() ? "" : fmt::format(" {}", known.name);
			throw Refusal(fmt::format("'{}' is not a {} command; there are:{}", name, command, names));
		}
		if (arguments.size() < sub->least || arguments.size() > sub->most)
			throw Refusal(fmt::format("usage: {}", usage(*sub)));
		sub->run(arguments);
	} catch (const Refusal &refusal) {
		Report({{"error", refusal.what()}});
	}
	return true;
}

static bool ConCamera(byte argc, char *argv[])
{
	if (argc > 0 && PutOffCommand({argv, argc})) return true;
	if (argc > 0) SyncSession();
	return Dispatch("camera", CAMERA_COMMANDS, {argv, argc});
}

static bool ConWait(byte argc, char *argv[])
{
	return Dispatch("wait", WAIT_COMMANDS, {argv, argc});
}

void ThreeDRegisterCommands()
{
	IConsole::CmdRegister("camera", ConCamera);
	IConsole::CmdRegister("wait", ConWait);
}
