/* Builds on the land of playground.py, which also writes the places into places.nut. */
require("places.nut");

class Playground extends GSController {
	function Save() { return {}; }
}

function At(place, dx = 0, dy = 0)
{
	return GSMap.GetTileIndex(place[0] + dx, place[1] + dy);
}

function Must(done)
{
	if (!done) throw GSError.GetLastErrorString();
}

/** A straight track, a track across the highest corner, and a bridge. Not every slope takes each. */
function BuildGallery()
{
	local at_once = GSAsyncMode(true);
	local pieces = [[GSTile.CORNER_W, GSRail.RAILTRACK_NW_SW], [GSTile.CORNER_S, GSRail.RAILTRACK_SW_SE],
	                [GSTile.CORNER_E, GSRail.RAILTRACK_NE_SE], [GSTile.CORNER_N, GSRail.RAILTRACK_NW_NE]];
	foreach (place in STRAIGHTS) GSRail.BuildRailTrack(At(place), GSRail.RAILTRACK_NE_SW);
	foreach (place in CORNERS) {
		foreach (piece in pieces) {
			if (GSTile.GetCornerHeight(At(place), piece[0]) != GSTile.GetMaxHeight(At(place))) continue;
			GSRail.BuildRailTrack(At(place), piece[1]);
			break;
		}
	}
	foreach (place in HEADS) GSBridge.BuildBridge(GSVehicle.VT_RAIL, 0, At(place), At(place, SPAN));
}

function Launch(type, depot, stops)
{
	local engines = GSEngineList(type);
	engines.Valuate(GSEngine.IsBuildable);
	engines.KeepValue(1);
	engines.Sort(GSList.SORT_BY_ITEM, true);
	local vehicle = GSVehicle.BuildVehicle(depot, engines.Begin());
	Must(GSVehicle.IsValidVehicle(vehicle));
	foreach (stop in stops) Must(GSOrder.AppendOrder(vehicle, stop, GSOrder.OF_NONE));
	Must(GSVehicle.StartStopVehicle(vehicle));
}

function BuildRailway()
{
	Must(GSRail.BuildRailDepot(At(RAILWAY), At(RAILWAY, 1)));
	Must(GSRail.BuildRail(At(RAILWAY), At(RAILWAY, 1), At(RAILWAY, LINE)));
	Launch(GSVehicle.VT_RAIL, At(RAILWAY), []);
}

function BuildBusLine()
{
	local stops = [At(ROAD, 2), At(ROAD, 8)];
	Must(GSRoad.BuildRoadDepot(At(ROAD), At(ROAD, 1)));
	Must(GSRoad.BuildRoad(At(ROAD), At(ROAD, LINE)));
	foreach (stop in stops) {
		Must(GSRoad.BuildDriveThroughRoadStation(stop, stop + 1, GSRoad.ROADVEHTYPE_BUS, GSStation.STATION_NEW));
	}
	Launch(GSVehicle.VT_ROAD, At(ROAD), stops);
}

function BuildFerry()
{
	local buoys = [At(LAKE, LINE), At(LAKE, 3, 3)];
	Must(GSMarine.BuildWaterDepot(At(LAKE), At(LAKE, 2)));
	foreach (buoy in buoys) Must(GSMarine.BuildBuoy(buoy));
	Launch(GSVehicle.VT_WATER, At(LAKE), buoys);
}

function BuildAirline()
{
	local airports = [At(AIRPORT), At(AIRPORT, 2 * LINE)];
	foreach (airport in airports) Must(GSAirport.BuildAirport(airport, GSAirport.AT_LARGE, GSStation.STATION_NEW));
	Launch(GSVehicle.VT_AIR, GSAirport.GetHangarOfAirport(airports[0]), [airports[1] + 1, airports[0] + 1]);
}

function BuildCompany()
{
	local company = GSCompanyMode(0);
	GSRail.SetCurrentRailType(0);
	GSRoad.SetCurrentRoadType(GSRoad.ROADTYPE_ROAD);
	BuildGallery();
	GSSign.BuildSign(At(SIGN), "Signpost");
	Must(GSBridge.BuildBridge(GSVehicle.VT_ROAD, 0, At(RAILWAY, LINE / 2, -2), At(RAILWAY, LINE / 2, 2)));
	BuildRailway();
	BuildBusLine();
	BuildFerry();
	BuildAirline();
	Must(GSCompany.BuildCompanyHQ(At(HEADQUARTERS)));
}

function Playground::Start()
{
	this.Sleep(1); // The company is founded after the map has been generated.
	Must(GSTown.FoundTown(At(TOWN), GSTown.TOWN_SIZE_LARGE, true, GSTown.ROAD_LAYOUT_3x3, "Playtown"));
	Must(GSCompany.ChangeBankBalance(0, 100000000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID));
	BuildCompany();
	while (true) this.Sleep(1000);
}
