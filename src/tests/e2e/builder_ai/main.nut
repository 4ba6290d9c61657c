/* Makes no attempt at profit. It is there to change the map and to keep vehicles moving. */
class Builder extends AIController {
	function Start()
	{
		AICompany.SetLoanAmount(AICompany.GetMaxLoanAmount());
		AIRoad.SetCurrentRoadType(AIRoad.ROADTYPE_ROAD);
		AIRail.SetCurrentRailType(AIRailTypeList().Begin());
		while (true) {
			foreach (town, _ in AITownList()) {
				local centre = AITown.GetLocation(town);
				this.BuildBusService(centre);
				this.BuildTrainService(centre);
				AITile.PlantTreeRectangle(this.Around(centre, 12).Begin(), 3, 3);
				this.Sleep(200);
			}
		}
	}

	/* In a random order. */
	function Around(centre, radius)
	{
		local tiles = AITileList();
		local x = AIMap.GetTileX(centre), y = AIMap.GetTileY(centre);
		tiles.AddRectangle(
			AIMap.GetTileIndex(max(x - radius, 1), max(y - radius, 1)),
			AIMap.GetTileIndex(min(x + radius, AIMap.GetMapSizeX() - 2), min(y + radius, AIMap.GetMapSizeY() - 2)));
		tiles.Valuate(AIBase.RandItem);
		return tiles;
	}

	/* Buy any engine that the depot takes, and send it round the stops. */
	function Launch(kind, depot, stops)
	{
		local engines = AIEngineList(kind);
		engines.Valuate(AIBase.RandItem);
		foreach (engine, _ in engines) {
			if (AIEngine.IsWagon(engine)) continue;
			local vehicle = AIVehicle.BuildVehicle(depot, engine);
			if (!AIVehicle.IsValidVehicle(vehicle)) continue;
			foreach (stop in stops) AIOrder.AppendOrder(vehicle, stop, AIOrder.OF_NONE);
			return AIVehicle.StartStopVehicle(vehicle);
		}
	}

	function BuildBusService(centre)
	{
		local stops = [], depot = null;
		foreach (tile, _ in this.Around(centre, 4)) {
			if (!AIRoad.IsRoadTile(tile) || AITile.GetSlope(tile) != AITile.SLOPE_FLAT) continue;
			local side = tile + AIMap.GetMapSizeX();
			if (depot == null && AIRoad.BuildRoadDepot(side, tile)) {
				AIRoad.BuildRoad(side, tile);
				depot = side;
			} else if (stops.len() < 2 &&
					AIRoad.BuildDriveThroughRoadStation(tile, tile + 1, AIRoad.ROADVEHTYPE_BUS, AIStation.STATION_NEW)) {
				stops.append(tile);
			}
		}
		if (depot != null) this.Launch(AIVehicle.VT_ROAD, depot, stops);
	}

	/* Along x: a depot, a station, six tiles of track and another station. */
	function BuildTrainService(centre)
	{
		foreach (depot, _ in this.Around(centre, 12)) {
			if (!AITile.IsBuildableRectangle(depot, 12, 2)) continue;
			AITile.LevelTiles(depot, depot + 11 + AIMap.GetMapSizeX());
			if (!AIRail.BuildRailDepot(depot, depot + 1)) continue;
			local stops = [depot + 1, depot + 9];
			foreach (stop in stops) AIRail.BuildRailStation(stop, AIRail.RAILTRACK_NE_SW, 1, 2, AIStation.STATION_NEW);
			AIRail.BuildRail(depot + 2, depot + 3, depot + 9);
			return this.Launch(AIVehicle.VT_RAIL, depot, stops);
		}
	}
}
