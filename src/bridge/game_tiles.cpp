/** @file game_tiles.cpp Running a tile's draw routine, and recording what it emits instead of drawing it. */

#include "stdafx.h"
#include "core/backup_type.hpp"
#include "gfx_func.h"
#include "landscape.h"
#include "slope_func.h"
#include "tilehighlight_func.h"
#include "viewport_func.h"

#include "table/sprites.h"

#include "bridge/game.h"
#include "bridge/three_d.h"

#include "safeguards.h"

bool _three_d_capturing = false;

static TileInfo _tile;
static std::vector<R3dDraw> _draws;
static uint8_t _signal_detail;

static R3dDraw &AddDraw(R3dDrawPart part, R3dLayer layer, std::array<int, 3> anchor, int detail = 0)
{
	return _draws.emplace_back(R3dDraw{layer,
	                                   static_cast<int16_t>(anchor[0]),
	                                   static_cast<int16_t>(anchor[1]),
	                                   static_cast<int16_t>(anchor[2]),
	                                   {},
	                                   {},
	                                   static_cast<uint8_t>(part),
	                                   static_cast<uint8_t>(detail)});
}

/** The raised half of a steep slope is drawn a level above the tile's own z. */
static int GetGroundZ(bool upper_half)
{
	return _tile.z + (upper_half && IsSteepSlope(_tile.tileh) ? static_cast<int>(TILE_HEIGHT) : 0);
}

static R3dLayer Offset(R3dLayer layer, Point offset)
{
	layer.u = ClampTo<int16_t>(offset.x);
	layer.v = ClampTo<int16_t>(offset.y);
	return layer;
}

void ThreeDCaptureGround(SpriteID image, PaletteID pal, int x, int y, int z, const SubSprite *sub, Point offset)
{
	bool upper_half = IsHalftileSlope(_tile.tileh);
	AddDraw(R3D_PART_GROUND, Offset(ToLayer(image, pal, sub), offset), {x, y, GetGroundZ(upper_half) + z}, upper_half);
}

void ThreeDCaptureSortable(SpriteID image, PaletteID pal, std::array<int, 3> anchor, std::array<int, 3> box_from,
                           std::array<int, 3> box_to, const SubSprite *sub)
{
	if (image == SPR_EMPTY_BOUNDING_BOX) return;
	static constexpr R3dDrawPart PARTS[] = {R3D_PART_OBJECT,        R3D_PART_SPAN,          R3D_PART_PILLAR,
	                                        R3D_PART_RAIL_CATENARY, R3D_PART_RAIL_CATENARY, R3D_PART_ROAD_CATENARY,
	                                        R3D_PART_SIGNAL};
	anchor[0] -= _tile.x;
	anchor[1] -= _tile.y;
	int detail =
	    ThreeDPart::current == ThreeDPart::SIGNAL ? _signal_detail : ThreeDPart::current == ThreeDPart::SPAN_CATENARY;
	R3dDraw &draw = AddDraw(PARTS[ThreeDPart::current], ToLayer(image, pal, sub), anchor, detail);
	for (int i = 0; i < 3; i++) {
		draw.min[i] = static_cast<int16_t>(anchor[i] + box_from[i]);
		draw.max[i] = static_cast<int16_t>(anchor[i] + std::max(box_from[i], box_to[i]));
	}
}

void ThreeDCaptureChild(SpriteID image, PaletteID pal, Point offset, bool transparent, const SubSprite *sub, bool scale,
                        bool relative)
{
	if (transparent) {
		SetBit(image, PALETTE_MODIFIER_TRANSPARENT);
		pal = PALETTE_TO_TRANSPARENT;
	}
	int divisor = scale ? 1 : static_cast<int>(ZOOM_LVL_BASE);
	AddDraw(R3D_PART_CHILD, Offset(ToLayer(image, pal, sub), {offset.x / divisor, offset.y / divisor}), {}, relative);
}

/** Whatever stood on the tile so far was its foundation. */
void ThreeDCaptureFoundation()
{
	for (R3dDraw &draw : _draws) {
		if (draw.part == R3D_PART_OBJECT) draw.part = R3D_PART_FOUNDATION;
	}
}

void ThreeDCaptureSelection(SpriteID image, PaletteID pal, int z_offset, bool upper_half)
{
	bool dot = image == SPR_DOT;
	AddDraw(dot ? R3D_PART_CORNER_DOT : R3D_PART_HIGHLIGHT, ToLayer(image, pal),
	        {0, 0, GetGroundZ(upper_half) + z_offset}, !dot && upper_half);
}

void ThreeDCaptureSignal(int faces, bool clear)
{
	/* Trains pass a signal against the way that it faces. In the order of the engine's private SignalOffsets. */
	static constexpr Direction TRAVEL[] = {DIR_NE, DIR_SW, DIR_NW, DIR_SE, DIR_W, DIR_E, DIR_N, DIR_S};
	_signal_detail = TRAVEL[faces] | (clear ? R3D_SIGNAL_CLEAR : 0);
}

/** A tunnel's sprites come in pairs for each direction, and a rail type's own portal in one for each. */
static void AddOppositePortal(DiagDirection direction)
{
	int turn = ReverseDiagDir(direction) - direction;
	std::vector<R3dDraw> opposite{_draws.front()};
	std::copy_if(_draws.begin(), _draws.end(), std::back_inserter(opposite),
	             [](const R3dDraw &draw) { return draw.part == R3D_PART_OBJECT; });
	for (size_t i = 0; i < opposite.size(); i++) {
		opposite[i].part = R3D_PART_OPPOSITE;
		opposite[i].layer.sprite += i < 2 ? 2 * turn : turn;
	}
	_draws.insert(_draws.end(), opposite.begin(), opposite.end());
}

/** Every set has a depot's sprites in one order: two for the south-east door, two for the south-west, one each for the
 * rest. */
static void AddOppositeDepot(DiagDirection door)
{
	static constexpr int FRONT_SPRITE[] = {4, 1, 3, 5};
	auto front =
	    std::find_if(_draws.rbegin(), _draws.rend(), [](const R3dDraw &draw) { return draw.part == R3D_PART_OBJECT; });
	if (front == _draws.rend()) return;
	R3dDraw opposite = *front;
	opposite.part = R3D_PART_OPPOSITE;
	opposite.layer.sprite += FRONT_SPRITE[ReverseDiagDir(door)] - FRONT_SPRITE[door];
	_draws.push_back(opposite);
}

static void AddFacingArrows()
{
	if (_thd.drawstyle == HT_NONE || !IsInsideBS(_tile.x, _thd.pos.x, _thd.size.x) ||
	    !IsInsideBS(_tile.y, _thd.pos.y, _thd.size.y))
		return;
	for (uint side : SetBitIterator(GetFacingSides())) AddDraw(R3D_PART_FACING, {}, {}, static_cast<int>(side));
}

R3dCapture CaptureTile(int x, int y)
{
	TileIndex tile = TileXY(x, y);
	_tile.tile = tile;
	_tile.x = x * static_cast<int>(TILE_SIZE);
	_tile.y = y * static_cast<int>(TILE_SIZE);
	_tile.tileh = GetTilePixelSlope(tile, &_tile.z);
	R3dTileFacts facts = DescribeTile(tile);

	/* Roads look at the zoom to decide on their lamps and trees. */
	static DrawPixelInfo detailed{nullptr, 0, 0, 0, 0, 0, ZOOM_LVL_VIEWPORT};
	AutoRestoreBackup dpi_backup(_cur_dpi, &detailed);
	AutoRestoreBackup capturing_backup(_three_d_capturing, true);
	_draws.clear();
	if (facts.kind != R3D_TILE_EMPTY) _tile_type_procs[GetTileType(tile)]->draw_tile_proc(&_tile);
	if (facts.kind == R3D_TILE_PORTAL) AddOppositePortal(static_cast<DiagDirection>(facts.side));
	if (facts.kind == R3D_TILE_SHED && !IsTileType(tile, MP_STATION))
		AddOppositeDepot(static_cast<DiagDirection>(facts.side));
	ThreeDDrawTileSelection(&_tile);
	AddFacingArrows();

	facts.level = static_cast<int16_t>(_tile.z / static_cast<int>(TILE_HEIGHT));
	facts.slope = _tile.tileh;
	return {facts, _draws.data(), static_cast<int>(_draws.size())};
}
