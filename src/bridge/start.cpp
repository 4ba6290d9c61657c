/** @file start.cpp The game's own configuration folder, its first start, and noticing that the last start died. */

#include "stdafx.h"
#include "debug.h"
#include "fileio_func.h"
#include "openttd.h"
#include "settings_func.h"

#include "bridge/session.h"

#include <filesystem>
#include <fstream>

#include "safeguards.h"

namespace fs = std::filesystem;

extern std::string _config_file, _highscore_file, _hotkeys_file, _windows_file, _private_file, _secrets_file;

static constexpr const char *FOLDER_NAME = "openttd-3d";

/** Beside the stock game's in the user's configuration folder, wherever the stock game itself keeps its files. */
static fs::path GetOwnFolder(const std::string &stock_config_dir)
{
	const char *config_home = std::getenv("XDG_CONFIG_HOME");
	const char *home = std::getenv("HOME");
	if (config_home != nullptr && *config_home != '\0') return fs::path(config_home) / FOLDER_NAME;
	return home != nullptr ? fs::path(home) / ".config" / FOLDER_NAME : fs::path(stock_config_dir) / FOLDER_NAME;
}

void ThreeDUseOwnConfigFolder(const std::string &stock_config_dir)
{
	fs::path folder = GetOwnFolder(stock_config_dir);
	std::error_code error;
	bool first_start = !fs::exists(folder / "openttd.cfg", error);
	if (!fs::create_directories(folder, error) && error)
		Debug(misc, 0, "Cannot create {}: {}", folder.string(), error.message());
	for (std::string *file :
	     {&_highscore_file, &_hotkeys_file, &_windows_file, &_private_file, &_secrets_file, &_config_file}) {
		fs::path own = folder / fs::path(*file).filename();
		if (first_start && fs::exists(*file, error) &&
		    !fs::copy_file(*file, own, fs::copy_options::skip_existing, error) && error) {
			Debug(misc, 0, "Cannot copy {} to {}: {}", *file, own.string(), error.message());
		}
		*file = own.string();
	}

	/* Autosaves are numbered, so two games in one folder would overwrite each other's. */
	extern const char *_subdirs[];
	_subdirs[AUTOSAVE_DIR] = "save" PATHSEP "autosave-3d" PATHSEP;
	FioCreateDirectory(_personal_dir + _subdirs[AUTOSAVE_DIR]);
}

static fs::path GetMarker(const char *name)
{
	return fs::path(_config_file).replace_filename(name);
}

void ThreeDStart()
{
	StartConsole();
	fs::path launched = GetMarker("three_d_launched");
	std::error_code error;
	if (std::getenv("OPENTTD_3D_LAUNCHER") == nullptr || fs::exists(launched, error)) return;
	if (_three_d_settings.camera == THREE_D_OFF) _three_d_settings.camera = THREE_D_ORBIT;
	if (!_save_config) return;
	SaveToConfig();
	std::ofstream(launched) << "While this file exists, the launcher leaves gui.three_d_camera alone.\n";
}

static bool _trying_gl = false;

void SetTryingGl(bool trying)
{
	if (std::exchange(_trying_gl, trying) == trying) return;
	std::error_code error;
	if (trying) {
		std::ofstream(GetMarker("three_d_starting"))
		    << "If this file is left behind, the game died while starting the 3D view.\n";
	} else {
		fs::remove(GetMarker("three_d_starting"), error);
	}
}

bool DidGlCrashLastTime()
{
	static bool asked = false;
	std::error_code error;
	return !std::exchange(asked, true) && fs::remove(GetMarker("three_d_starting"), error);
}
