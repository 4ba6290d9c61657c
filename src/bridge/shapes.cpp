/** @file shapes.cpp `camera shapes`: fit figures and contact sheets for the graphics that are loaded. */

#include "stdafx.h"
#include "depot_map.h"
#include "fileio_func.h"
#include "house.h"
#include "industry_map.h"
#include "industrytype.h"
#include "sprite.h"
#include "town.h"
#include "vehicle_base.h"

#include "bridge/commands.h"

#include "safeguards.h"

/** The original tables have an entry for each stage of construction, and a house has them for each of its variants. */
static constexpr size_t STAGES = 4, HOUSE_VARIANTS = 4;

static void AddOriginal(R3dCatalogue *catalogue, const DrawBuildingsTileStruct &entry)
{
	if ((entry.building.sprite & SPRITE_MASK) == 0) return;
	r3d_catalogue_add_sprite(
	    catalogue, {ToLayer(entry.building.sprite, PAL_NONE), entry.subtile_x, entry.subtile_y, 0, {}, {}, 0, 0});
}

/** Every finished house and industry tile of the base set that can be built in this climate. */
static void AddBaseSet(R3dCatalogue *catalogue)
{
	uint climate = _settings_game.game_creation.landscape;
	uint zones = HZ_TEMP << climate | (climate == LT_ARCTIC ? HZ_SUBARTC_ABOVE : 0);
	for (size_t i = STAGES - 1; i < ThreeDGetHouseSprites().size(); i += STAGES) {
		auto house = static_cast<HouseID>(i / STAGES / HOUSE_VARIANTS);
		GetHouseNorthPart(house);
		if (HouseSpec::Get(house)->enabled && (HouseSpec::Get(house)->building_availability & zones))
			AddOriginal(catalogue, ThreeDGetHouseSprites()[i]);
	}
	for (IndustryType type = 0; type < NUM_INDUSTRYTYPES; type++) {
		if (!GetIndustrySpec(type)->enabled) continue;
		for (const IndustryTileLayout &layout : GetIndustrySpec(type)->layouts) {
			for (const IndustryTileLayoutTile &tile : layout) {
				if (tile.gfx < NEW_INDUSTRYTILEOFFSET)
					AddOriginal(catalogue, ThreeDGetIndustrySprites()[tile.gfx * STAGES + STAGES - 1]);
			}
		}
	}
}

/** A NewGRF chooses its sprites by looking at the map, so they can be found only where they stand. */
static void AddTiles(R3dCatalogue *catalogue, bool (*wanted)(TileIndex))
{
	for (uint i = 0; i < Map::Size(); i++) {
		if (wanted(i))
			r3d_catalogue_add_tile(catalogue, CaptureTile, static_cast<int>(TileX(i)), static_cast<int>(TileY(i)));
	}
}

static void AddBuildings(R3dCatalogue *catalogue)
{
	AddTiles(catalogue, [](TileIndex tile) {
		return IsTileType(tile, MP_HOUSE) ? IsHouseCompleted(tile)
		                                  : IsTileType(tile, MP_INDUSTRY) && IsIndustryCompleted(tile);
	});
}

static void AddOthers(R3dCatalogue *catalogue)
{
	AddTiles(catalogue, [](TileIndex tile) {
		return IsTileType(tile, MP_STATION) || IsTileType(tile, MP_OBJECT) || IsDepotTile(tile);
	});
}

static void AddVehicles(R3dCatalogue *catalogue)
{
	for (const Vehicle *v : Vehicle::Iterate()) {
		R3dVehicle vehicle = DescribeVehicle(v, false);
		r3d_catalogue_add_vehicle(catalogue, &vehicle, LookAtVehicle);
	}
}

void ReportShapes(Arguments arguments)
{
	if (!arguments.empty() && arguments[0].find_first_of("/\\:") != std::string::npos) {
		throw Refusal(fmt::format("NAME must be a file name without a folder, not '{}'", arguments[0]));
	}
	Json report;
	static constexpr std::pair<const char *, void (*)(R3dCatalogue *)> GROUPS[] = {
	    {"base_set", AddBaseSet}, {"buildings", AddBuildings}, {"others", AddOthers}, {"vehicles", AddVehicles}};
	for (auto [group, add] : GROUPS) {
		Owned<R3dCatalogue, r3d_catalogue_destroy> catalogue(r3d_catalogue_create(GetArtSource(), GetPalette()));
		if (catalogue == nullptr) throw Refusal("there is not enough memory");
		add(catalogue.get());
		R3dFitFigures figures = r3d_catalogue_finish(catalogue.get());
		report[group] = {{"count", figures.count},
		                 {"billboards", figures.billboards},
		                 {"overlap", Tidy(figures.overlap)},
		                 {"quads", Tidy(figures.quads)},
		                 {"sheets", Json::array()}};
		for (int sheet = 0; !arguments.empty() && sheet < r3d_catalogue_sheet_count(catalogue.get()); sheet++) {
			std::string path = fmt::format("{}{}-{}-{}.png", FiosGetScreenshotDir(), arguments[0], group, sheet + 1);
			if (!r3d_catalogue_write_sheet(catalogue.get(), sheet, path.c_str()))
				throw Refusal(fmt::format("cannot write '{}'", path));
			report[group]["sheets"].push_back(path);
		}
	}
	Report(report);
}
