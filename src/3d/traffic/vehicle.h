/**
 * @file
 * A vehicle, or one part of one, as the game describes it.
 */
#ifndef R3D_TRAFFIC_VEHICLE_H
#define R3D_TRAFFIC_VEHICLE_H

#include "3d/tiles/shapes.h"

#define R3D_NO_VEHICLE UINT32_MAX

typedef enum R3dVehicleKind {
	R3D_VEHICLE_RAIL,
	R3D_VEHICLE_ROAD,
	R3D_VEHICLE_SHIP,
	R3D_VEHICLE_AIRCRAFT,
	R3D_VEHICLE_SHADOW,
	R3D_VEHICLE_ROTOR,
	R3D_VEHICLE_EFFECT, /**< Smoke, sparks and disasters, which have one picture. */
} R3dVehicleKind;

typedef struct R3dVehicle {
	uint32_t id;
	uint32_t ahead, behind; /**< The parts that it is coupled to; or R3D_NO_VEHICLE. */
	int32_t x, y, z;        /**< Game units, of its middle at wheel level. */
	float steps_a_tick;     /**< How fast the whole vehicle moves. */
	R3dVehicleKind kind;
	uint8_t direction; /**< One of R3D_VIEWS. */
	uint8_t length;    /**< Game units. */
	bool in_tunnel;
	bool in_depot;
	bool clickable;
	uint8_t headroom;    /**< Game units up to the deck of a bridge that it is near or under; or 0. */
	int8_t to_bridge[2]; /**< Game units along x and y to the nearest tile of that bridge. */
} R3dVehicle;

enum { R3D_LOOK_LAYERS = 8 };

/** Sprites, placed from the vehicle's position. */
typedef struct R3dLook {
	R3dLayer layers[R3D_LOOK_LAYERS];
	int count;
} R3dLook;

/** What the 2D game would draw of a vehicle if it were heading in a direction. */
typedef void (*R3dLookUp)(uint32_t id, int direction, R3dLook *look);

/** All of a vehicle's pictures. The stacks point into the looks. */
typedef struct R3dLooks {
	R3dLook looks[R3D_VIEWS];
	R3dStack views[R3D_VIEWS];
} R3dLooks;

R3dPoint r3d_vehicle_position(const R3dVehicle *vehicle);
void r3d_vehicle_look_around(const R3dVehicle *vehicle, R3dLookUp look, R3dLooks *looks);

/** @return NULL for the kinds that have no shape. */
const R3dSolid *r3d_vehicle_solid(R3dShapes *shapes, const R3dVehicle *vehicle, const R3dLooks *looks);

#endif
