/** @file game_map.cpp The map's size and ground, and the table of all that the library may ask. */

#include "stdafx.h"
#include "bridge_map.h"
#include "landscape.h"
#include "palette_func.h"
#include "settings_type.h"

#include "table/sprites.h"

#include "bridge/game.h"

#include "safeguards.h"

static int GetCornerLevel(int x, int y)
{
	return TileHeight(TileXY(x, y));
}

static R3dSurface GetSurface(int x, int y)
{
	int level = 0;
	Slope slope = GetFoundationSlope(TileXY(x, y), &level);
	return {static_cast<int16_t>(level), slope};
}

static bool IsRoute(int x, int y)
{
	TileIndex tile = TileXY(x, y);
	TileType type = GetTileType(tile);
	return type == MP_RAILWAY || type == MP_ROAD || type == MP_STATION || type == MP_TUNNELBRIDGE ||
	       IsBridgeAbove(tile);
}

R3dMap GetMap()
{
	int first = _settings_game.construction.freeform_edges ? 1 : 0;
	R3dRect tiles{first, first, static_cast<int>(Map::MaxX()) - first, static_cast<int>(Map::MaxY()) - first};
	int limit = _settings_game.construction.map_height_limit;
	return {tiles, limit == 0 ? static_cast<int>(MAX_TILE_HEIGHT) : limit, GetCornerLevel, GetSurface};
}

const R3dColour *GetPalette()
{
	static_assert(sizeof(Colour) == sizeof(R3dColour) && offsetof(Colour, b) == offsetof(R3dColour, b));
	return reinterpret_cast<const R3dColour *>(_cur_palette.palette);
}

double GetSeconds()
{
	return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

R3dHost GetHost()
{
	R3dStockSprites stock{SPR_FOUNDATION_BASE + SLOPE_N, SPR_FLAT_BARE_LAND, SPR_FLAT_WATER_TILE};
	return {GetMap(), GetArtSource(), stock, CaptureTile, IsRoute, LookAtVehicle, GetSeconds};
}
