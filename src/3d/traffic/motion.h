/**
 * @file
 * Smooth movement from the game's steps.
 *
 * The game moves a vehicle by whole units, some ticks not at all, and turns it in eighths. Two lags in a row, each
 * about as long as one step takes, make an even glide of that. They are solved exactly, so the result does not depend
 * on the frame rate.
 */
#ifndef R3D_TRAFFIC_MOTION_H
#define R3D_TRAFFIC_MOTION_H

#include "3d/traffic/vehicle.h"

typedef struct R3dMotion {
	R3dPoint lagged, position; /**< Tiles. */
	double heading_deg;        /**< The yaw that its nose points at. */
	double climb;              /**< Rise over run. */
} R3dMotion;

/** The yaw of one of the game's directions. */
double r3d_direction_deg(int direction);

/** At rest, exactly where the game has it. */
R3dMotion r3d_motion_start(const R3dVehicle *vehicle);

/** A jump, such as a train's reversing, is not smoothed. */
void r3d_motion_step(R3dMotion *motion, const R3dVehicle *vehicle, double elapsed_ticks);

#endif
