/** @file commands_camera.cpp The commands that move the camera, and convert between pixels and places. */

#include "stdafx.h"
#include "string_func.h"
#include "vehicle_base.h"
#include "vehicle_func.h"

#include "bridge/commands.h"

#include "safeguards.h"

Json DescribeCamera(const View *shown)
{
	static constexpr const char *MODES[] = {"off", "tilted", "orbit"};
	static constexpr const char *PROJECTIONS[] = {"perspective", "dimetric", "isometric", "custom"};
	static constexpr const char *FOLLOWS[] = {"off", "target", "chase", "cab"};
	R3dView view = shown != nullptr ? shown->rig.camera.view : DescribeFlatView();
	Json report{{"mode", MODES[_session.mode]},
	            {"projection", PROJECTIONS[view.projection]},
	            {"target", ToJson(view.target)},
	            {"yaw", Tidy(view.yaw_deg)},
	            {"pitch", Tidy(view.pitch_deg)},
	            {"distance", Tidy(view.distance)},
	            {"fov", Tidy(view.fov_deg)},
	            {"strength", Tidy(view.strength)},
	            {"follow", nullptr}};
	if (shown != nullptr && shown->followed != INVALID_VEHICLE)
		report["follow"] = {{"id", shown->followed}, {"view", FOLLOWS[shown->rig.follow]}};
	return report;
}

static void ReportCamera(Arguments)
{
	Report(DescribeCamera(FindMainView()));
}

static void Set(Arguments arguments)
{
	static constexpr std::span KEYS(R3D_FIELD_NAMES);
	R3dPlacement placement{};
	for (const std::string &argument : arguments) {
		std::string key = argument.substr(0, argument.find('='));
		auto known = std::find_if(KEYS.begin(), KEYS.end(),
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

static void Pick(Arguments arguments)
{
	R3dPixel pixel{ParseNumber("PX", arguments[0]) + 0.5, ParseNumber("PY", arguments[1]) + 0.5};
	const View &view = RequireFrame();
	const R3dCamera &camera = view.rig.camera;
	if (pixel.x < 0 || pixel.x > camera.width)
		throw Refusal(fmt::format("PX must be from 0 to {}, not '{}'", camera.width - 1, arguments[0]));
	if (pixel.y < 0 || pixel.y > camera.height)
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
}

static void Shake(Arguments arguments)
{
	double amount = ParseNumber("AMOUNT", arguments[0]);
	if (amount < 0) throw Refusal(fmt::format("AMOUNT must be 0 or more, not '{}'", arguments[0]));
	r3d_rig_shake(&RequireView().rig, amount);
}

Subcommands GetCameraCommands()
{
	static constexpr Subcommand COMMANDS[] = {
	    {"", "", 0, 0, ReportCamera},
	    {"set", "KEY=VALUE...", 1, SIZE_MAX, Set},
	    {"spin", "DEGREES", 1, 1, Spin},
	    {"project", "X Y [Z]", 2, 3, Project},
	    {"pick", "PX PY", 2, 2, Pick},
	    {"follow", "ID [chase|cab], or off", 1, 2, FollowVehicle},
	    {"axes", "XX XY YX YY Z", 5, 5, SetAxes},
	    {"shake", "AMOUNT", 1, 1, Shake},
	};
	return COMMANDS;
}
