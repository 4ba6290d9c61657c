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

void Report(const Json &report);

/** Without the noise in the last digits. */
double Tidy(double value);

/** `camera shapes`. */
void ReportShapes(Arguments arguments);

#endif /* BRIDGE_COMMANDS_H */
