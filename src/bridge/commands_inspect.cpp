/** @file commands_inspect.cpp The commands that tell a script what a player would see. */

#include "stdafx.h"
#include "bridge_map.h"
#include "landscape.h"
#include "rail_map.h"
#include "string_func.h"
#include "strings_func.h"
#include "tile_cmd.h"
#include "tilehighlight_func.h"
#include "track_func.h"
#include "vehicle_base.h"
#include "viewport_func.h"
#include "window_func.h"

#include "bridge/commands.h"

#include "safeguards.h"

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

/** A string without its colours and parameters. */
static std::string GetPlainText(StringID string)
{
	return string == STR_NULL ? "" : StrMakeValid(GetStringPtr(string), SVS_NONE);
}

static Json DescribeWindow(const Window *w)
{
	Json window{{"caption", ""}, {"rect", {w->left, w->top, w->width, w->height}}, {"widgets", Json::array()}};
	for (const auto &[index, base] : w->widget_lookup) {
		Rect rect = base->GetCurrentRect();
		const NWidgetCore *widget = w->nested_root->GetWidgetFromPos(rect.left, rect.top);
		if (widget != base) continue;
		window["widgets"].push_back({{"index", index},
		                             {"rect", {w->left + rect.left, w->top + rect.top, rect.Width(), rect.Height()}},
		                             {"tooltip", GetPlainText(widget->tool_tip)},
		                             {"lowered", widget->IsLowered()}});
	}
	if (const auto *caption = dynamic_cast<const NWidgetCore *>(w->nested_root->GetWidgetOfType(WWT_CAPTION))) {
		if (caption->index >= 0) w->SetStringParameters(caption->index);
		window["caption"] = StrMakeValid(GetString(caption->widget_data), SVS_NONE);
	}
	if (const View *view = FindView(w->viewport)) {
		window["viewport"] = {view->origin.x, view->origin.y, view->rig.stage.width, view->rig.stage.height};
		window["camera"] = DescribeCamera(view);
	}
	return window;
}

static void Windows(Arguments)
{
	Json windows = Json::array();
	for (const Window *w : Window::IterateFromFront()) windows.push_back(DescribeWindow(w));
	Report({{"windows", windows}});
}

/** The world unit at X and Y, which are in tiles. */
static Point ParsePlace(Arguments arguments)
{
	auto parse = [](const std::string &name, const std::string &text, uint tiles) {
		double value = ParseNumber(name, text);
		if (value < 0 || value >= tiles)
			throw Refusal(fmt::format("{} must be from 0 to under {}, not '{}'", name, tiles, text));
		return static_cast<int>(value * TILE_SIZE);
	};
	return {parse("X", arguments[0], Map::MaxX()), parse("Y", arguments[1], Map::MaxY())};
}

static void ReportTile(Arguments arguments)
{
	static constexpr const char *KINDS[] = {"clear",   "rail",  "road", "house",    "trees",
	                                        "station", "water", "void", "industry", "tunnel_or_bridge",
	                                        "object"};
	static constexpr const char *TRACKS[] = {"x", "y", "north", "south", "west", "east"};
	Point place = ParsePlace(arguments);
	TileIndex tile = TileVirtXY(place.x, place.y);
	Json tracks = Json::array(), signals = Json::array();
	for (Track track : SetTrackBitIterator(TrackStatusToTrackBits(GetTileTrackStatus(tile, TRANSPORT_RAIL, 0)))) {
		tracks.push_back(TRACKS[track]);
		if (IsPlainRailTile(tile) && HasSignalOnTrack(tile, track)) signals.push_back(TRACKS[track]);
	}
	Report({{"kind", KINDS[GetTileType(tile)]},
	        {"z", static_cast<double>(GetSlopePixelZ(place.x, place.y)) / TILE_HEIGHT},
	        {"slope", GetTileSlope(tile)},
	        {"tracks", tracks},
	        {"signals", signals},
	        {"under_bridge", IsBridgeAbove(tile)}});
}

/** Where the tool in hand would act, by the engine's own route, and so in 2D too. */
static void Aim(Arguments arguments)
{
	const Viewport *vp = GetMainWindow()->viewport;
	int x = ParseWhole("PX", arguments[0], 0, vp->width - 1);
	Point place = TranslateXYToTileCoord(vp, x, ParseWhole("PY", arguments[1], 0, vp->height - 1));
	Report({{"at", place.x < 0 ? Json() : Json{(place.x + 0.5) / TILE_SIZE, (place.y + 0.5) / TILE_SIZE}}});
}

static void Hear(Arguments arguments)
{
	Point place = ParsePlace(arguments);
	RequireView();
	ThreeDSound sound = ThreeDHear(place.x, place.y, GetSlopePixelZ(place.x, place.y)).value_or(ThreeDSound{});
	Report({{"pan", Tidy(sound.pan)}, {"volume", sound.volume}});
}

Subcommands GetInspectCommands()
{
	static constexpr Subcommand COMMANDS[] = {
	    {"labels", "", 0, 0, Labels},   {"vehicles", "", 0, 0, Vehicles},  {"shapes", "[NAME]", 0, 1, ReportShapes},
	    {"windows", "", 0, 0, Windows}, {"tile", "X Y", 2, 2, ReportTile}, {"aim", "PX PY", 2, 2, Aim},
	    {"hear", "X Y", 2, 2, Hear},
	};
	return COMMANDS;
}
