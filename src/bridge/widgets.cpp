/** @file widgets.cpp What the 3D view adds to the interface or changes in it: the compass, the ride button and pickers.
 */

#include "stdafx.h"
#include "gfx_func.h"
#include "openttd.h"
#include "tilehighlight_func.h"
#include "transport_type.h"
#include "vehicle_base.h"
#include "window_func.h"
#include "zoom_func.h"

#include "widgets/dock_widget.h"
#include "widgets/rail_widget.h"
#include "widgets/road_widget.h"

#include "bridge/session.h"

#include "safeguards.h"

static constexpr int COMPASS_SIZE = 33, COMPASS_MARGIN = 8, COMPASS_TOP = 30;
/** Redrawing the minimap costs as much as a frame, so its outline follows the camera at this interval. */
static constexpr double MINIMAP_INTERVAL_S = 0.25;

static bool _interface_hidden = false;

bool ThreeDHidesInterface()
{
	return _interface_hidden && !_session.stale;
}

void HideInterface(bool hide)
{
	if (std::exchange(_interface_hidden, hide) == hide) return;
	if (hide) ResetObjectToPlace();
	UndrawMouseCursor();
	MarkWholeScreenDirty();
}

R3dRect GetCompassRect(const View &view)
{
	if (view.rig.view.kind != R3D_VIEW_MAIN || _game_mode == GM_MENU || ThreeDHidesInterface()) return {};
	int size = ScaleGUITrad(COMPASS_SIZE);
	return {view.rig.stage.width - size - ScaleGUITrad(COMPASS_MARGIN), ScaleGUITrad(COMPASS_TOP), size, size};
}

void DrawCompass(const View &view)
{
	R3dRect rect = GetCompassRect(view);
	if (rect.width == 0) return;
	/* The game's north is up the classic picture. Angles are clockwise from the top of the screen. */
	double north_deg = view.rig.camera.view.yaw_deg - R3D_CLASSIC_YAW_DEG;
	auto at = [&rect](double angle_deg, double share) {
		double radius = (rect.width - 1) / 2.0;
		return Point{rect.x + static_cast<int>(std::lround(radius * (1 + share * std::sin(r3d_radians(angle_deg))))),
		             rect.y + static_cast<int>(std::lround(radius * (1 - share * std::cos(r3d_radians(angle_deg)))))};
	};
	for (auto [share, colour] : {std::pair{1.0, PC_GREY}, std::pair{0.9, PC_BLACK}}) {
		std::vector<Point> dial;
		for (int angle_deg = 0; angle_deg < 360; angle_deg += 15) dial.push_back(at(angle_deg, share));
		GfxFillPolygon(dial, colour);
	}
	GfxFillPolygon({at(north_deg + 180, 0.8), at(north_deg - 90, 0.28), at(north_deg + 90, 0.28)}, PC_WHITE);
	GfxFillPolygon({at(north_deg, 0.8), at(north_deg + 90, 0.28), at(north_deg - 90, 0.28)}, PC_RED);
}

/** Takes no room in 2D, where the vehicle window must look as it always did. */
class RideButtonHolder : public NWidgetStacked {
public:
	RideButtonHolder() : NWidgetStacked(-1) {}

	void SetupSmallestSize(Window *w) override
	{
		this->SetDisplayedPlane(_session.mode == THREE_D_ORBIT ? 0 : SZSP_NONE);
		this->NWidgetStacked::SetupSmallestSize(w);
	}
};

std::unique_ptr<NWidgetBase> ThreeDMakeRideButton()
{
	auto holder = std::make_unique<RideButtonHolder>();
	holder->Add(std::make_unique<NWidgetLeaf>(WWT_PUSHTXTBTN, COLOUR_GREY, WID_THREE_D_RIDE, STR_THREE_D_RIDE,
	                                          STR_THREE_D_RIDE_TOOLTIP));
	return holder;
}

void ThreeDRide(const Vehicle *v)
{
	View *view = FindMainView();
	if (view != nullptr)
		Follow(*view, v->index,
		       view->followed == v->index && view->rig.follow == R3D_FOLLOW_CHASE ? R3D_FOLLOW_CAB : R3D_FOLLOW_CHASE);
}

void UpdateWidgets()
{
	for (Window *w : Window::Iterate()) {
		if (w->window_class == WC_VEHICLE_VIEW) w->ReInit();
		if (w->window_class == WC_MAIN_WINDOW || w->window_class == WC_EXTRA_VIEWPORT) w->InvalidateData(0, false);
	}
}

/** How many quarter turns clockwise the map appears turned in the main view. */
static int GetQuarterTurns()
{
	const View *view = FindMainView();
	return view == nullptr
	           ? 0
	           : static_cast<int>(std::lround((view->rig.camera.view.yaw_deg - R3D_CLASSIC_YAW_DEG) / 90)) & 3;
}

DiagDirection ThreeDAsSeen(DiagDirection direction)
{
	return static_cast<DiagDirection>((direction + GetQuarterTurns()) % DIAGDIR_END);
}

Axis ThreeDAsSeen(Axis axis)
{
	return static_cast<Axis>((axis + GetQuarterTurns()) % AXIS_END);
}

int ThreeDStopAsSeen(int orientation)
{
	return orientation < DIAGDIR_END
	           ? ThreeDAsSeen(static_cast<DiagDirection>(orientation))
	           : static_cast<int>(DIAGDIR_END) + ThreeDAsSeen(static_cast<Axis>(orientation - DIAGDIR_END));
}

static constexpr uint ALONG_X = 1 << DIAGDIR_NE | 1 << DIAGDIR_SW, ALONG_Y = 1 << DIAGDIR_SE | 1 << DIAGDIR_NW;

/** A window whose buttons, from the first on, choose which way a thing will open. */
struct Picker {
	WindowClass window_class;
	TransportType transport;
	WidgetID first;
	std::vector<uint> sides;
};

static const Picker _pickers[] = {
    {WC_BUILD_DEPOT, TRANSPORT_RAIL, WID_BRAD_DEPOT_NE, {1, 2, 4, 8}},
    {WC_BUILD_DEPOT, TRANSPORT_ROAD, WID_BROD_DEPOT_NE, {1, 2, 4, 8}},
    {WC_BUILD_DEPOT, TRANSPORT_WATER, WID_BDD_X, {ALONG_X, ALONG_Y}},
    {WC_BUILD_STATION, TRANSPORT_RAIL, WID_BRAS_PLATFORM_DIR_X, {ALONG_X, ALONG_Y}},
    {WC_BUS_STATION, TRANSPORT_ROAD, WID_BROS_STATION_NE, {1, 2, 4, 8, ALONG_X, ALONG_Y}},
    {WC_TRUCK_STATION, TRANSPORT_ROAD, WID_BROS_STATION_NE, {1, 2, 4, 8, ALONG_X, ALONG_Y}},
};

uint GetFacingSides()
{
	for (const Picker &picker : _pickers) {
		const Window *w = FindWindowById(picker.window_class, picker.transport);
		for (size_t i = 0; w != nullptr && i < picker.sides.size(); i++) {
			/* A tram stop has no buttons for bays. */
			auto button = w->widget_lookup.find(picker.first + static_cast<WidgetID>(i));
			if (button != w->widget_lookup.end() && w->IsWidgetLowered(button->first)) return picker.sides[i];
		}
	}
	return 0;
}

void NoteMainView(bool moved)
{
	/* A question or a text box that cannot be seen would look like a game that has stopped listening. */
	if (EditBoxInGlobalFocus() || FindWindowByClass(WC_CONFIRM_POPUP_QUERY) != nullptr) HideInterface(false);

	static bool minimap_behind = false;
	static double minimap_drawn_s = 0;
	minimap_behind |= moved;
	if (minimap_behind && GetSeconds() - minimap_drawn_s > MINIMAP_INTERVAL_S) {
		minimap_behind = false;
		minimap_drawn_s = GetSeconds();
		SetWindowClassesDirty(WC_SMALLMAP);
	}
	static int turns = 0;
	if (turns == GetQuarterTurns()) return;
	turns = GetQuarterTurns();
	for (const Picker &picker : _pickers) SetWindowDirty(picker.window_class, picker.transport);
}
