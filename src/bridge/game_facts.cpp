/** @file game_facts.cpp What the map says that a tile is, which its sprites do not. */

#include "stdafx.h"
#include "house.h"
#include "industry.h"
#include "newgrf_station.h"
#include "object_base.h"
#include "object_map.h"
#include "road_func.h"
#include "station_base.h"
#include "town.h"
#include "tunnelbridge_map.h"

#include "bridge/game.h"

#include "safeguards.h"

static bool IsOilRigTile(TileIndex tile)
{
	return IsTileType(tile, MP_STATION) && IsOilRig(tile);
}

/** Say that a tile is part of a building, unless that is too large or stands on several levels. */
static void SetPlot(R3dTileFacts &facts, TileIndex tile, const TileArea &area)
{
	auto belongs = [tile](TileIndex other) {
		return GetTileType(other) == GetTileType(tile) || IsOilRigTile(other) || IsOilRigTile(tile);
	};
	if (area.w > 4 || area.h > 4) return;
	for (TileIndex other : area) {
		if (!belongs(other) || GetTileMaxZ(other) != GetTileMaxZ(tile)) return;
	}
	facts.plot_x = TileX(tile) - TileX(area.tile);
	facts.plot_y = TileY(tile) - TileY(area.tile);
	facts.plot_width = area.w;
	facts.plot_height = area.h;
}

static R3dTileKind DescribeHouse(R3dTileFacts &facts, TileIndex tile)
{
	facts.finished = IsHouseCompleted(tile);
	HouseID house = GetHouseType(tile);
	TileIndex north = tile + GetHouseNorthPart(house);
	BuildingFlags flags = HouseSpec::Get(house)->building_flags;
	if (flags & (BUILDING_2_TILES_X | BUILDING_2_TILES_Y)) {
		SetPlot(facts, tile, TileArea(north, flags & BUILDING_2_TILES_X ? 2 : 1, flags & BUILDING_2_TILES_Y ? 2 : 1));
	}
	return R3D_TILE_BUILDING;
}

/** By custom the four slices of one hall have consecutive tile types. */
static bool IsHall(const Industry *industry, const TileArea &area)
{
	for (TileIndex tile : area) {
		if (!industry->TileBelongsToIndustry(tile)) return false;
		uint slice = 2 * (TileX(tile) - TileX(area.tile)) + TileY(tile) - TileY(area.tile);
		if (GetCleanIndustryGfx(tile) != GetCleanIndustryGfx(area.tile) + slice) return false;
	}
	return true;
}

/** Most industries are a yard of separate buildings, but a small one, or one at sea, is a single structure. */
static R3dTileKind DescribeIndustry(R3dTileFacts &facts, TileIndex tile, const Industry *industry)
{
	const TileArea &all = industry->location;
	bool at_sea = GetIndustrySpec(industry->type)->behaviour & INDUSTRYBEH_BUILT_ONWATER;
	if (all.w * all.h == 2 || at_sea) {
		SetPlot(facts, tile, all);
		return at_sea ? R3D_TILE_RIG : R3D_TILE_BUILDING;
	}
	for (int corner = 0; corner < 4; corner++) {
		TileIndex north = TileAddWrap(tile, -(corner % 2), -(corner / 2));
		if (north != INVALID_TILE && IsHall(industry, TileArea(north, 2, 2)))
			SetPlot(facts, tile, TileArea(north, 2, 2));
	}
	return R3D_TILE_BUILDING;
}

static R3dTileKind DescribeShed(R3dTileFacts &facts, DiagDirection door)
{
	facts.side = door;
	return R3D_TILE_SHED;
}

static R3dTileKind DescribeShipDepot(R3dTileFacts &facts, TileIndex tile)
{
	Axis axis = GetShipDepotAxis(tile);
	SetPlot(facts, tile, TileArea(GetShipDepotNorthTile(tile), axis == AXIS_X ? 2 : 1, axis == AXIS_X ? 1 : 2));
	facts.side = AxisToDiagDir(axis);
	return R3D_TILE_BOATHOUSE;
}

static R3dTileKind DescribeStation(R3dTileFacts &facts, TileIndex tile)
{
	facts.finished = true;
	if (const Industry *rig = IsOilRig(tile) ? Station::GetByTile(tile)->industry : nullptr)
		return DescribeIndustry(facts, tile, rig);
	if (IsHangar(tile))
		return DescribeShed(facts, DirToDiagDir(Station::GetByTile(tile)->airport.GetHangarExitDirection(tile)));
	if (IsDock(tile)) {
		/* The four slopes and the two water tiles alternate between the axes. */
		facts.side = AxisToDiagDir(static_cast<Axis>(GetStationGfx(tile) % 2));
		return R3D_TILE_DOCK;
	}
	if (HasStationRail(tile) && !IsStationTileBlocked(tile)) {
		facts.side = AxisToDiagDir(GetRailStationAxis(tile));
	} else if (IsDriveThroughStopTile(tile)) {
		facts.side = GetRoadStopDir(tile);
	} else {
		return R3D_TILE_FACILITY;
	}
	return R3D_TILE_PLATFORM;
}

static R3dTileKind DescribeKind(R3dTileFacts &facts, TileIndex tile)
{
	switch (GetTileType(tile)) {
		case MP_CLEAR: return R3D_TILE_FIELD;
		case MP_TREES: return R3D_TILE_TREES;
		case MP_RAILWAY: return IsRailDepot(tile) ? DescribeShed(facts, GetRailDepotDirection(tile)) : R3D_TILE_RAIL;
		case MP_ROAD: return IsRoadDepot(tile) ? DescribeShed(facts, GetRoadDepotDirection(tile)) : R3D_TILE_ROAD;
		case MP_WATER:
			if (IsShipDepot(tile)) return DescribeShipDepot(facts, tile);
			return IsLock(tile) ? R3D_TILE_LOCK : R3D_TILE_FACILITY;
		case MP_HOUSE: return DescribeHouse(facts, tile);
		case MP_STATION: return DescribeStation(facts, tile);
		case MP_INDUSTRY:
			facts.finished = IsIndustryCompleted(tile);
			return DescribeIndustry(facts, tile, Industry::GetByTile(tile));
		case MP_OBJECT:
			facts.finished = true;
			if (IsObjectType(tile, OBJECT_HQ)) SetPlot(facts, tile, Object::GetByTile(tile)->location);
			return R3D_TILE_BUILDING;
		case MP_TUNNELBRIDGE:
			facts.side = GetTunnelBridgeDirection(tile);
			return IsTunnel(tile) ? R3D_TILE_PORTAL : R3D_TILE_RAMP;
		default: return R3D_TILE_EMPTY;
	}
}

static uint8_t GetWiredSides(TileIndex tile)
{
	uint8_t sides = 0;
	for (RoadTramType kind : {RTT_ROAD, RTT_TRAM}) {
		if (!MayHaveRoad(tile) || !HasTileRoadType(tile, kind) || !HasRoadCatenary(GetRoadType(tile, kind))) continue;
		for (DiagDirection side = DIAGDIR_BEGIN; side < DIAGDIR_END; side++) {
			if (GetAnyRoadBits(tile, kind) & DiagDirToRoadBits(side)) SetBit(sides, side);
		}
	}
	return sides;
}

R3dTileFacts DescribeTile(TileIndex tile)
{
	R3dTileFacts facts{};
	facts.plot_width = facts.plot_height = 1;
	facts.kind = DescribeKind(facts, tile);
	if (facts.kind != R3D_TILE_EMPTY && IsBridgeAbove(tile)) {
		facts.deck_z = static_cast<int16_t>(GetBridgePixelHeight(GetSouthernBridgeEnd(tile)));
		facts.deck_axis = GetBridgeAxis(tile);
	}
	facts.wired_sides = GetWiredSides(tile);
	return facts;
}
