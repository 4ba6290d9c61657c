/* Builds on the land of yard.py, which also writes the places into places.nut. */
require("places.nut");

class Yard extends GSController {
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

/** The newest that a depot can build, which is a NewGRF's if there is one. */
function Buy(type, depot, wanted, skip = 0)
{
	local engines = GSEngineList(type);
	engines.Sort(GSList.SORT_BY_ITEM, false);
	foreach (engine, _ in engines) {
		if (!wanted(engine) || skip-- > 0) continue;
		local vehicle = GSVehicle.BuildVehicle(depot, engine);
		if (GSVehicle.IsValidVehicle(vehicle) || GSError.GetLastError() == GSError.ERR_NONE) return vehicle;
	}
	return GSVehicle.VEHICLE_INVALID;
}

function IsLocomotive(engine) { return !GSEngine.IsWagon(engine) && GSEngine.HasPowerOnRail(engine, ELECTRIC); }
function IsWagon(engine) { return GSEngine.IsWagon(engine) && GSEngine.CanRunOnRail(engine, ELECTRIC); }
function IsAnything(engine) { return true; }

/** A line from a depot, with a train that runs up and down it. It leaves out the tiles of a bridge or a tunnel. */
function BuildLine(start, dx, dy, length, wagons, skip = 0)
{
	local depot = At(start);
	Must(GSRail.BuildRailDepot(depot, At(start, dx, dy)));
	for (local i = 1; i < length; i++) {
		local tile = At(start, i * dx, i * dy);
		if (GSTunnel.IsTunnelTile(tile) || GSBridge.IsBridgeTile(tile)) {
			local end = GSTunnel.IsTunnelTile(tile) ? GSTunnel.GetOtherTunnelEnd(tile) : GSBridge.GetOtherBridgeEnd(tile);
			i += GSMap.DistanceManhattan(tile, end);
		} else if (!GSRail.IsRailStationTile(tile)) {
			Must(GSRail.BuildRailTrack(tile, dx != 0 ? GSRail.RAILTRACK_NE_SW : GSRail.RAILTRACK_NW_SE));
		}
	}
	local train = Buy(GSVehicle.VT_RAIL, depot, IsLocomotive, skip);
	for (local i = 0; i < wagons; i++) Buy(GSVehicle.VT_RAIL, depot, IsWagon, skip);
	foreach (loose, _ in GSVehicleList()) if (loose != train && GSVehicle.IsStoppedInDepot(loose)) GSVehicle.MoveWagonChain(loose, 0, train, 0);
	GSVehicle.StartStopVehicle(train); // A NewGRF may insist on another consist.
}

function BuildTunnels()
{
	Must(GSTunnel.BuildTunnel(GSVehicle.VT_RAIL, At(HILL_X, -2)));
	BuildLine([HILL_X[0] - 7, HILL_X[1]], 1, 0, 13, 0);
	Must(GSTunnel.BuildTunnel(GSVehicle.VT_RAIL, At(HILL_Y, 0, -2)));
	BuildLine([HILL_Y[0], HILL_Y[1] - 7], 0, 1, 13, 0);
}

function BuildFlyover()
{
	Must(GSBridge.BuildBridge(GSVehicle.VT_RAIL, 5, At(FLYOVER, 0, -2), At(FLYOVER, 0, 2)));
	BuildLine([FLYOVER[0], FLYOVER[1] - 5], 0, 1, 10, 0);
	BuildLine([FLYOVER[0] - 5, FLYOVER[1]], 1, 0, 10, 0);
	GSRail.BuildSignal(At(FLYOVER), At(FLYOVER, -1), GSRail.SIGNALTYPE_PBS);
}

function BuildHalls()
{
	Must(GSRail.BuildRailStation(At(HALL_X, -1), GSRail.RAILTRACK_NE_SW, 2, 3, GSStation.STATION_NEW));
	BuildLine([HALL_X[0] - 5, HALL_X[1]], 1, 0, 10, 0);
	Must(GSRail.BuildRailStation(At(HALL_Y, 0, -1), GSRail.RAILTRACK_NW_SE, 2, 3, GSStation.STATION_NEW));
	BuildLine([HALL_Y[0], HALL_Y[1] - 5], 0, 1, 10, 0);
}

function BuildBridges()
{
	for (local type = 0; type < 13; type++) {
		GSBridge.BuildBridge(type % 2 == 0 ? GSVehicle.VT_RAIL : GSVehicle.VT_ROAD, type, At(GORGE, -3, 2 * type), At(GORGE, 2, 2 * type));
	}
}

function BuildStations()
{
	foreach (cargo, _ in GSCargoList()) {
		if (cargo >= 4) continue;
		Must(GSRail.BuildNewGRFRailStation(At(STATIONS, 3, 3 * cargo), GSRail.RAILTRACK_NE_SW, 2, 5, GSStation.STATION_NEW, cargo,
		                                   GSIndustryType.INDUSTRYTYPE_UNKNOWN, GSIndustryType.INDUSTRYTYPE_UNKNOWN, 50, true));
		BuildLine([STATIONS[0], STATIONS[1] + 3 * cargo], 1, 0, 14, 3 + cargo, cargo);
	}
}

function BuildTramway()
{
	if (!GSRoad.IsRoadTypeAvailable(GSRoad.ROADTYPE_TRAM)) return;
	GSRoad.SetCurrentRoadType(GSRoad.ROADTYPE_TRAM);
	GSRoad.BuildRoadDepot(At(TRAMWAY), At(TRAMWAY, 1));
	GSRoad.BuildRoad(At(TRAMWAY), At(TRAMWAY, 6));
	GSRoad.BuildRoad(At(TRAMWAY, 6), At(TRAMWAY, 6, 4));
	for (local i = 0; i < 3; i++) GSVehicle.StartStopVehicle(Buy(GSVehicle.VT_ROAD, At(TRAMWAY), IsAnything, 2 * i));
}

function BuildHarbour()
{
	Must(GSBridge.BuildBridge(GSVehicle.VT_ROAD, 5, At(STRAIT, -2), At(STRAIT, 2)));
	Must(GSMarine.BuildWaterDepot(At(STRAIT, 0, -5), At(STRAIT)));
	Must(GSMarine.BuildWaterDepot(At(LAKE, 6, 2), At(LAKE, 9, 2)));
	local ship = Buy(GSVehicle.VT_WATER, At(STRAIT, 0, -5), IsAnything);
	foreach (dy in [4, -3]) {
		Must(GSMarine.BuildBuoy(At(STRAIT, 0, dy)));
		Must(GSOrder.AppendOrder(ship, At(STRAIT, 0, dy), GSOrder.OF_NONE));
	}
	Must(GSVehicle.StartStopVehicle(ship));
	foreach (dock in [At(LAKE, -1, 11), At(LAKE, 4, -1), At(STRAIT, 5), At(STRAIT, 3, 2)]) {
		Must(GSMarine.BuildDock(dock, GSStation.STATION_NEW));
	}
	Must(GSMarine.BuildLock(At(LAKE, -1, 14)));
	Must(GSMarine.BuildLock(At(LAKE, 10, -1)));
	for (local i = 3; i < 6; i++) Must(GSMarine.BuildCanal(At(LAKE, -i, 14)));
}

function BuildDepots()
{
	foreach (i, door in [[-1, 0], [0, 1], [1, 0], [0, -1]]) {
		Must(GSRail.BuildRailDepot(At(DEPOTS, 2 * i), At(DEPOTS, 2 * i + door[0], door[1])));
		foreach (row, type in [GSRoad.ROADTYPE_ROAD, GSRoad.ROADTYPE_TRAM]) {
			if (!GSRoad.IsRoadTypeAvailable(type)) continue;
			GSRoad.SetCurrentRoadType(type);
			local place = [DEPOTS[0] + 2 * i, DEPOTS[1] + 2 + 2 * row];
			Must(GSRoad.BuildRoadDepot(At(place), At(place, door[0], door[1])));
		}
	}
}

function BuildAirports()
{
	foreach (i, type in [GSAirport.AT_SMALL, GSAirport.AT_LARGE, GSAirport.AT_HELISTATION, GSAirport.AT_INTERCON]) {
		GSAirport.BuildAirport(At(AIRPORTS, 8 * i), type, GSStation.STATION_NEW); // The town may mind the noise.
	}
}

function BuildObjects()
{
	local built = 0;
	foreach (type, _ in GSObjectTypeList()) {
		if (type > 4 && built < 16 && GSObjectType.BuildObject(type, 0, At(OBJECTS, 3 * (built % 4), 3 * (built / 4)))) built++;
	}
}

function Yard::Start()
{
	this.Sleep(1); // The company is founded after the map has been generated.
	Must(GSCompany.ChangeBankBalance(0, 500000000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID));
	local company = GSCompanyMode(0);
	::ELECTRIC <- 1;
	GSRail.SetCurrentRailType(ELECTRIC);
	GSRoad.SetCurrentRoadType(GSRoad.ROADTYPE_ROAD);
	BuildTunnels();
	BuildFlyover();
	BuildHalls();
	BuildBridges();
	BuildStations();
	BuildHarbour();
	BuildTramway();
	BuildDepots();
	BuildAirports();
	BuildObjects();
	GSSign.BuildSign(At(FLYOVER, 8, 8), "Built");
	while (true) this.Sleep(1000);
}
