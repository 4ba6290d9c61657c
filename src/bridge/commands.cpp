/** @file commands.cpp Reading the arguments of `camera` and `wait`, and finding the subcommand to run. */

#include "stdafx.h"
#include "console_func.h"
#include "console_internal.h"
#include "string_func.h"

#include "bridge/commands.h"

#include "safeguards.h"

void Report(const Json &report)
{
	IConsolePrint(CC_DEFAULT, report.dump(-1, ' ', true, Json::error_handler_t::replace));
}

double ParseNumber(const std::string &name, const std::string &text)
{
	char *end = nullptr;
	double value = std::strtod(text.c_str(), &end);
	if (text.empty() || *end != '\0' || !std::isfinite(value))
		throw Refusal(fmt::format("{} must be a finite number, not '{}'", name, text));
	return value;
}

int ParseWhole(const std::string &name, const std::string &text, int low, int high)
{
	double value = ParseNumber(name, text);
	if (value != std::floor(value) || value < low || value > high) {
		throw Refusal(fmt::format("{} must be a whole number from {} to {}, not '{}'", name, low, high, text));
	}
	return static_cast<int>(value);
}

View &RequireView()
{
	View *view = FindMainView();
	if (view == nullptr) throw Refusal("the camera is off; gui.three_d_camera must be tilted or orbit");
	return *view;
}

double Tidy(double value)
{
	return std::round(value * 1e6) / 1e6 + 0.0;
}

Json ToJson(R3dPoint point)
{
	return {Tidy(point.x), Tidy(point.y), Tidy(point.z / R3D_LEVEL_TILES)};
}

const View &RequireFrame()
{
	const View &view = RequireView();
	if (!CanPick(view) || !r3d_frame_is_from(&view.frame, &view.rig.camera, view.frame.fade)) RefreshViews();
	if (!CanPick(RequireView())) throw Refusal("nothing is being drawn, since the window is minimised");
	return view;
}

static bool Dispatch(std::string_view command, Subcommands subcommands, std::span<char *> words)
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
	std::vector<Subcommand> all;
	for (Subcommands group : {GetCameraCommands(), GetInspectCommands(), GetTimingCommands()})
		all.insert(all.end(), group.begin(), group.end());
	return Dispatch("camera", all, {argv, argc});
}

static bool ConWait(byte argc, char *argv[])
{
	return Dispatch("wait", GetWaitCommands(), {argv, argc});
}

void ThreeDRegisterCommands()
{
	IConsole::CmdRegister("camera", ConCamera);
	IConsole::CmdRegister("wait", ConWait);
}
