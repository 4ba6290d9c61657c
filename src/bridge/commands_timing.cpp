/** @file commands_timing.cpp The commands that wait for time to pass, or measure it. */

#include "stdafx.h"
#include "gfx_func.h"
#include "network/network.h"
#include "openttd.h"
#include "timer/timer_game_tick.h"

#include "bridge/commands.h"

#include "safeguards.h"

/** Enough for hours, and small enough that a slip of the finger does not hold the console for good. */
static constexpr int MAX_COUNT = 1000000;
/** Pixels a second: across any map in a few frames. */
static constexpr double MAX_PAN = 1e6;

static void Stats(Arguments)
{
	const View *view = FindMainView();
	const FrameStats stats = view != nullptr ? _session.stats : FrameStats{_session.stats.lock_ms, 0, {}};
	const R3dRoom room = view != nullptr ? _session.scene->room : R3dRoom{};
	Report({{"lock_ms", Tidy(stats.lock_ms)},
	        {"draw_ms", Tidy(stats.draw_ms)},
	        {"draw_calls", stats.counts.draw_calls},
	        {"triangles", stats.counts.triangles},
	        {"chunks", view != nullptr && CanPick(*view) ? r3d_frame_chunks(&view->frame) : 0},
	        {"memory_mb",
	         view != nullptr ? Tidy(static_cast<double>(r3d_scene_bytes(_session.scene.get())) / (1 << 20)) : 0},
	        {"restarts", room.restarts},
	        {"detail_lost", room.steps_down},
	        {"tick", TimerGameTick::counter}});
}

/** In 2D the whole screen is redrawn on every frame, which is what 3D is measured against. */
static void Bench(Arguments arguments)
{
	size_t frames = ParseWhole("FRAMES", arguments[0], 1, MAX_COUNT);
	R3dPixel pan{arguments.size() > 1 ? Clamp(ParseNumber("PAN", arguments[1]), -MAX_PAN, MAX_PAN) : 0, 0};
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
	int count = ParseWhole("N", arguments[0], 1, MAX_COUNT);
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

/** Only the causes that may last for as long as the console is held. */
static const char *FindWhyTimeStands()
{
	if (_networking) return nullptr;
	if (_game_mode == GM_EDITOR && IsGameIdle()) return "this is the scenario editor";
	if (_pause_mode & PM_PAUSED_GAME_SCRIPT) return "the game script has paused the game";
	return _pause_mode & (PM_PAUSED_NORMAL | PM_PAUSED_ERROR) ? "the game is paused" : nullptr;
}

static void WaitTicks(Arguments arguments)
{
	uint64_t ticks = ParseWhole("N", arguments[0], 0, MAX_COUNT);
	if (ticks == 0) return;
	HoldConsoleUntil([ticks, start = TimerGameTick::counter] {
		/* A load starts the count afresh, which ends the wait. */
		if (TimerGameTick::counter - start >= ticks) return true;
		const char *cause = FindWhyTimeStands();
		if (cause != nullptr) Report({{"error", fmt::format("{}, so no ticks pass; wait for frames instead", cause)}});
		return cause != nullptr;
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

Subcommands GetTimingCommands()
{
	static constexpr Subcommand COMMANDS[] = {
	    {"stats", "", 0, 0, Stats},
	    {"bench", "FRAMES [PAN]", 1, 2, Bench},
	    {"bench_pick", "N", 1, 1, BenchPick},
	};
	return COMMANDS;
}

Subcommands GetWaitCommands()
{
	static constexpr Subcommand COMMANDS[] = {
	    {"frames", "N", 1, 1, WaitFrames},
	    {"ticks", "N", 1, 1, WaitTicks},
	    {"ready", "", 0, 0, WaitReady},
	};
	return COMMANDS;
}
