#include "3d/traffic/vehicle.h"

#include "3d/units.h"

R3dPoint r3d_vehicle_position(const R3dVehicle *vehicle)
{
	return (R3dPoint){(double)vehicle->x / R3D_TILE_UNITS, (double)vehicle->y / R3D_TILE_UNITS,
	                  vehicle->z * R3D_LEVEL_TILES / R3D_LEVEL_UNITS};
}

void r3d_vehicle_look_around(const R3dVehicle *vehicle, R3dLookUp look, R3dLooks *looks)
{
	for (int view = 0; view < R3D_VIEWS; view++) {
		look(vehicle->id, view, &looks->looks[view]);
		looks->views[view] = (R3dStack){looks->looks[view].layers, looks->looks[view].count};
	}
}

const R3dSolid *r3d_vehicle_solid(R3dShapes *shapes, const R3dVehicle *vehicle, const R3dLooks *looks)
{
	static const R3dBody bodies[] = {R3D_BODY_LAND, R3D_BODY_LAND, R3D_BODY_SHIP, R3D_BODY_AIRCRAFT};
	if (vehicle->kind > R3D_VEHICLE_AIRCRAFT) return NULL;
	R3dRecipe recipe = {.kind = R3D_RECIPE_VEHICLE, .variant = bodies[vehicle->kind]};
	return r3d_shapes_get(shapes, &(R3dShapeRequest){recipe, looks->views, r3d_vehicle_position(vehicle), 0});
}
