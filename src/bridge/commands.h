/** @file commands.h What the console's commands have in common. */

#ifndef BRIDGE_COMMANDS_H
#define BRIDGE_COMMANDS_H

#include "3rdparty/nlohmann/json.hpp"

#include "bridge/session.h"

using Json = nlohmann::ordered_json;
using Arguments = std::span<const std::string>;

/** Thrown by a command, before it has changed anything. It names the argument and what that accepts. */
struct Refusal : std::runtime_error {
	using std::runtime_error::runtime_error;
};

struct Subcommand {
	std::string_view name, parameters;
	size_t least, most; ///< Arguments.
	void (*run)(Arguments arguments);
};

using Subcommands = std::span<const Subcommand>;

Subcommands GetCameraCommands();
Subcommands GetInspectCommands();
Subcommands GetTimingCommands();
Subcommands GetWaitCommands();

double ParseNumber(const std::string &name, const std::string &text);
int ParseWhole(const std::string &name, const std::string &text, int low, int high);
View &RequireView();
/** The main view, with a frame from where its camera is now. */
const View &RequireFrame();

void Report(const Json &report);
Json ToJson(R3dPoint point);
/** @param shown nullptr for the main window in 2D. */
Json DescribeCamera(const View *shown);

/** Without the noise in the last digits. */
double Tidy(double value);

/** `camera shapes`. */
void ReportShapes(Arguments arguments);

#endif /* BRIDGE_COMMANDS_H */
