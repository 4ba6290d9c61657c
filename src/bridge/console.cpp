/** @file console.cpp Commands from standard input, and holding commands back until something has happened. */

#include "stdafx.h"
#include "blitter/factory.hpp"
#include "console_func.h"
#include "network/network.h"
#include "network/network_internal.h"
#include "openttd.h"
#include "string_func.h"
#include "video/video_driver.hpp"

#include "bridge/session.h"

#include <thread>
#ifdef UNIX
#include <poll.h>
#include <unistd.h>
#endif

#include "safeguards.h"

/** Statics are initialised on the main thread. */
static const std::thread::id _main_thread = std::this_thread::get_id();

static bool _reads_stdin = false, _started = false;
static std::string _input;
static bool _owes_done = false; ///< A line of standard input has not finished yet.

static std::function<bool()> _condition;
static std::deque<std::string> _held;
static size_t _newly_held = 0; ///< Lines of a script that is itself a held line go before the others.

void ThreeDEnableStdinConsole()
{
	_reads_stdin = true;
}

void StartConsole()
{
	_started = true;
}

static void Output(const std::string &line)
{
	fmt::print("{}\n", line);
	(void)fflush(stdout);
}

void ThreeDPrint(const std::string &line)
{
	if (_reads_stdin) Output(line);
}

void HoldConsoleUntil(std::function<bool()> condition)
{
	/* A dedicated server has no frames to check it in, and nothing to wait for. */
	if (!_network_dedicated) _condition = std::move(condition);
}

static void Hold(const std::string &command)
{
	_held.insert(_held.begin() + static_cast<ptrdiff_t>(_newly_held++), command);
}

bool ThreeDHoldCommand(const std::string &command)
{
	/* A script's "return" ends the reading of that script, which is going on now. */
	if (!_condition || command == "return" || _redirect_console_to_client != INVALID_CLIENT_ID) return false;
	Hold(command);
	return true;
}

bool IsGameIdle()
{
	return _started && _switch_mode == SM_NONE && IsWorldReady();
}

bool PutOffCommand(std::span<char *> arguments)
{
	if (_network_dedicated || (std::this_thread::get_id() == _main_thread && IsGameIdle())) return false;
	std::string command;
	for (const char *argument : arguments) command += fmt::format("\"{}\" ", argument);
	HoldConsoleUntil(IsGameIdle);
	Hold(command);
	return true;
}

/** Every kind of line end becomes one LF. */
[[maybe_unused]] static void AppendInput(std::string_view text)
{
	static char previous = 0;
	for (char c : text) {
		if (std::exchange(previous, c) == '\r' && c == '\n') continue;
		_input += c == '\r' ? '\n' : c == '\t' ? ' ' : c;
	}
}

static std::optional<std::string> ReadLine()
{
#ifdef UNIX
	static bool ended = false;
	pollfd input{STDIN_FILENO, POLLIN, 0};
	while (!ended && _input.find('\n') == std::string::npos && poll(&input, 1, 0) > 0) {
		char buffer[4096];
		ssize_t length = read(STDIN_FILENO, buffer, sizeof(buffer));
		ended = length <= 0;
		if (!ended) AppendInput({buffer, static_cast<size_t>(length)});
		if (ended && !_input.empty()) _input += '\n';
	}
#endif
	size_t end = _input.find('\n');
	if (end == std::string::npos) return std::nullopt;
	std::string line = _input.substr(0, end);
	_input.erase(0, end + 1);
	if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
	StrTrimInPlace(line);
	return line;
}

static void Run(const std::string &command)
{
	_newly_held = 0;
	IConsoleCmdExec(command);
	/* The engine takes a screenshot at the start of the next frame, and later commands must not change it. */
	if (!_condition && command.starts_with("screenshot") &&
	    BlitterFactory::GetCurrentBlitter()->GetScreenDepth() != 0) {
		HoldConsoleUntil([] { return true; });
	}
	if (IsGameIdle()) SyncSession();
}

void RunConsole()
{
	if (_condition && !_condition()) return;
	_condition = nullptr;
	static bool reading = false;
	reading |= _reads_stdin && IsGameIdle();
	while (!_condition) {
		if (!_held.empty()) {
			std::string command = std::move(_held.front());
			_held.pop_front();
			Run(command);
			continue;
		}
		if (std::exchange(_owes_done, false)) Output("done");
		std::optional<std::string> line = reading && !_exit_game && IsWorldReady() ? ReadLine() : std::nullopt;
		if (!line) break;
		_owes_done = true;
		if (!line->empty()) Run(*line);
	}
	/* Whatever the player types while a script waits goes after it. */
	_newly_held = _held.size();
}
