/** @file game_vehicles.cpp Vehicles, and their sprites in directions that they are not heading in. */

#include "stdafx.h"
#include "aircraft.h"
#include "bridge_map.h"
#include "effectvehicle_base.h"
#include "effectvehicle_func.h"
#include "newgrf_engine.h"
#include "roadveh.h"
#include "ship.h"
#include "train.h"
#include "vehicle_func.h"

#include "table/sprites.h"

#include "bridge/game.h"

#include "safeguards.h"

static R3dVehicleKind GetKind(const Vehicle *v)
{
	switch (v->type) {
		case VEH_TRAIN: return R3D_VEHICLE_RAIL;
		case VEH_ROAD: return R3D_VEHICLE_ROAD;
		case VEH_SHIP: return R3D_VEHICLE_SHIP;
		case VEH_AIRCRAFT:
			return v->subtype == AIR_SHADOW  ? R3D_VEHICLE_SHADOW
			       : v->subtype == AIR_ROTOR ? R3D_VEHICLE_ROTOR
			                                 : R3D_VEHICLE_AIRCRAFT;
		default: return R3D_VEHICLE_EFFECT;
	}
}

/** Trains and aircraft move twice a tick, and each step takes 256 of a vehicle's speed. */
static float GetStepsPerTick(const Vehicle *v)
{
	if (!IsCompanyBuildableVehicleType(v)) return 1;
	float speed = v->First()->cur_speed;
	if (v->type == VEH_AIRCRAFT) speed /= _settings_game.vehicle.plane_speed;
	return speed / (v->type == VEH_TRAIN || v->type == VEH_AIRCRAFT ? 128.0F : 256.0F);
}

static bool IsInTunnel(const Vehicle *v)
{
	return (v->vehstatus & VS_HIDDEN) && v->IsGroundVehicle() && IsTileType(v->tile, MP_TUNNELBRIDGE);
}

bool IsDrawn(const Vehicle *v)
{
	if (v->type != VEH_EFFECT) return !(v->vehstatus & VS_HIDDEN) || IsInTunnel(v);
	TransparencyOption option = EffectVehicle::From(v)->GetTransparencyOption();
	return option == TO_INVALID || !(IsTransparencySet(option) || IsInvisibilitySet(option));
}

/** The game sets a vehicle down so far in that its rear would stick out of the back wall. */
static bool IsDeepInDepot(const Vehicle *v)
{
	const int deepest = 9;
	bool rail = v->type == VEH_TRAIN && IsRailDepotTile(v->tile);
	if (!rail && !(v->type == VEH_ROAD && IsRoadDepotTile(v->tile))) return false;
	TileIndexDiffC out =
	    TileIndexDiffCByDiagDir(rail ? GetRailDepotDirection(v->tile) : GetRoadDepotDirection(v->tile));
	int along = (out.x != 0 ? v->x_pos : v->y_pos) & TILE_UNIT_MASK;
	return (out.x + out.y < 0 ? along : static_cast<int>(TILE_SIZE) - along) > deepest;
}

bool HasJustExploded(const Vehicle *v)
{
	return v->type == VEH_EFFECT && v->subtype == EV_EXPLOSION_LARGE &&
	       v->sprite_cache.sprite_seq.seq[0].sprite < SPR_EXPLOSION_LARGE_0 + 4;
}

/** Of the bridges around a vehicle, the one that is nearest and lowest. */
static void FindBridgeAbove(R3dVehicle &vehicle, int reach)
{
	const int side = TILE_SIZE;
	int least = INT_MAX;
	for (int y = std::max(vehicle.y - reach, 0) / side; y <= std::min<int>((vehicle.y + reach) / side, Map::MaxY());
	     y++) {
		for (int x = std::max(vehicle.x - reach, 0) / side; x <= std::min<int>((vehicle.x + reach) / side, Map::MaxX());
		     x++) {
			if (!IsBridgeAbove(TileXY(x, y))) continue;
			int headroom = GetBridgePixelHeight(GetSouthernBridgeEnd(TileXY(x, y))) - vehicle.z;
			int dx = Clamp(vehicle.x, x * side, (x + 1) * side) - vehicle.x;
			int dy = Clamp(vehicle.y, y * side, (y + 1) * side) - vehicle.y;
			if (headroom < static_cast<int>(TILE_HEIGHT) || headroom + abs(dx) + abs(dy) >= least) continue;
			least = headroom + abs(dx) + abs(dy);
			vehicle.headroom = ClampTo<uint8_t>(headroom);
			vehicle.to_bridge[0] = static_cast<int8_t>(dx);
			vehicle.to_bridge[1] = static_cast<int8_t>(dy);
		}
	}
}

R3dVehicle DescribeVehicle(const Vehicle *v, bool close)
{
	auto id_of = [close](const Vehicle *part) { return !close || part == nullptr ? R3D_NO_VEHICLE : part->index; };
	R3dVehicle vehicle{v->index,
	                   id_of(v->Previous()),
	                   id_of(v->Next()),
	                   v->x_pos,
	                   v->y_pos,
	                   v->z_pos,
	                   close ? GetStepsPerTick(v) : 0,
	                   GetKind(v),
	                   v->direction,
	                   VEHICLE_LENGTH,
	                   IsInTunnel(v),
	                   !IsDrawn(v) || (close && IsDeepInDepot(v)),
	                   !(v->vehstatus & VS_UNCLICKABLE),
	                   0,
	                   {}};
	if (close && v->IsGroundVehicle()) vehicle.length = v->GetGroundVehicleCache()->cached_veh_length;
	if (v->type == VEH_AIRCRAFT) vehicle.direction = v->First()->direction;
	if (v->type == VEH_SHIP) {
		/* A ship that is turning has already taken its next step, and is drawn where it was. */
		const Ship *ship = Ship::From(v);
		vehicle.direction = ship->rotation;
		if (ship->rotation != ship->direction) {
			vehicle.x = ship->rotation_x_pos;
			vehicle.y = ship->rotation_y_pos;
		}
	}
	if (close && (v->IsGroundVehicle() || v->type == VEH_SHIP)) FindBridgeAbove(vehicle, v->type == VEH_SHIP ? 24 : 8);
	return vehicle;
}

/** The offset that Train::UpdateDeltaXY would give in another direction; that itself would write to the game. */
static Point GetTrainOffset(const Train *t, Direction direction)
{
	int length = t->gcache.cached_veh_length;
	bool flipped =
	    HasBit(t->flags, VRF_REVERSE_DIRECTION) && !HasBit(EngInfo(t->engine_type)->misc_flags, EF_RAIL_FLIPS);
	TileIndexDiffC ahead = TileIndexDiffCByDir(flipped ? ReverseDir(direction) : direction);
	int shortened = (static_cast<int>(VEHICLE_LENGTH) - length + flipped) / 2;
	if (!IsDiagonalDirection(direction)) return {-1 - shortened * ahead.x, -1 - shortened * ahead.y};
	int half = (length + 1) / 2 - (flipped && length % 2 != 0);
	int along = ahead.x + ahead.y < 0 ? 1 - half : 1 + half - static_cast<int>(VEHICLE_LENGTH);
	return ahead.x != 0 ? Point{along, -1} : Point{-1, along};
}

static Point GetOffset(const Vehicle *v, Direction direction)
{
	if (v->type == VEH_TRAIN) return GetTrainOffset(Train::From(v), direction);
	if (v->type != VEH_ROAD && v->type != VEH_SHIP) return {v->x_offs, v->y_offs};
	int across = v->type == VEH_SHIP ? -3 : -1;
	int along = v->type == VEH_SHIP ? -16 : -3;
	if (!IsDiagonalDirection(direction)) return {across, across};
	return DiagDirToAxis(DirToDiagDir(direction)) == AXIS_X ? Point{along, across} : Point{across, along};
}

/** Ship::GetImage ignores the direction on the map. */
static void GetShipImage(const Ship *ship, Direction direction, VehicleSpriteSeq *sprites)
{
	if (is_custom_sprite(ship->spritenum)) GetCustomVehicleSprite(ship, direction, EIT_ON_MAP, sprites);
	if (!sprites->IsValid()) ship->GetImage(direction, EIT_IN_DETAILS, sprites);
}

static VehicleSpriteSeq GetSprites(const Vehicle *v, Direction direction)
{
	VehicleSpriteSeq sprites;
	sprites.Clear();
	switch (GetKind(v)) {
		case R3D_VEHICLE_EFFECT: return v->sprite_cache.sprite_seq;
		case R3D_VEHICLE_SHIP: GetShipImage(Ship::From(v), direction, &sprites); break;
		case R3D_VEHICLE_ROTOR: GetRotorImage(Aircraft::From(v->First()), EIT_ON_MAP, &sprites); break;
		case R3D_VEHICLE_SHADOW: v->First()->GetImage(direction, EIT_ON_MAP, &sprites); break;
		default: v->GetImage(direction, EIT_ON_MAP, &sprites); break;
	}
	return sprites;
}

void LookAtVehicle(uint32_t id, int direction, R3dLook *look)
{
	const Vehicle *v = Vehicle::Get(id);
	bool crashed = v->vehstatus & VS_CRASHED;
	bool shadow = v->vehstatus & VS_SHADOW;
	PaletteID livery = !(v->vehstatus & VS_DEFPAL) ? PAL_NONE : crashed ? PALETTE_CRASH : GetVehiclePalette(v);
	VehicleSpriteSeq sprites = GetSprites(v, static_cast<Direction>(direction));
	Point offset = GetOffset(v, static_cast<Direction>(direction));
	Point pixel = RemapCoords(offset.x, offset.y, 0);
	look->count = static_cast<int>(std::min<uint>(sprites.count, R3D_LOOK_LAYERS));
	for (int i = 0; i < look->count; i++) {
		auto [image, pal] = sprites.seq[i];
		if (shadow) SetBit(image, PALETTE_MODIFIER_TRANSPARENT);
		look->layers[i] = ToLayer(image, shadow ? PALETTE_TO_TRANSPARENT : pal == PAL_NONE || crashed ? livery : pal);
		look->layers[i].u = static_cast<int16_t>(pixel.x / static_cast<int>(ZOOM_LVL_BASE));
		look->layers[i].v = static_cast<int16_t>(pixel.y / static_cast<int>(ZOOM_LVL_BASE));
	}
}
