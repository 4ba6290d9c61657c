#include "3d/traffic/motion.h"

#include <math.h>

#include "3d/units.h"

/** Each lag, in ticks: a share of the time between steps, within bounds. */
static const double LAG_STEPS = 0.6, MIN_LAG_TICKS = 0.7, MAX_LAG_TICKS = 6;
/** A turn takes about this many steps, but no longer than so many ticks, since ships and aircraft turn on the spot. */
static const double TURN_STEPS = 2, MAX_TURN_TICKS = 9, AIR_TURN_TICKS = 7;
/** The climb is the mean over about this many tiles, which hides that heights are whole units. */
static const double CLIMB_TILES = 0.15;
/** A slope's, and a little more. */
static const double MAX_CLIMB = 0.25;
/** Nearer than this many tiles, or degrees, counts as there, so that a vehicle comes to a true stop. */
static const double ARRIVED = 1e-4, FACING = 0.05;

double r3d_direction_deg(int direction)
{
	return 225 - 45.0 * direction;
}

R3dMotion r3d_motion_start(const R3dVehicle *vehicle)
{
	return (R3dMotion){r3d_vehicle_position(vehicle), r3d_vehicle_position(vehicle),
	                   r3d_direction_deg(vehicle->direction), 0};
}

void r3d_motion_step(R3dMotion *motion, const R3dVehicle *vehicle, double elapsed_ticks)
{
	R3dPoint goal = r3d_vehicle_position(vehicle);
	double turn_deg = r3d_turn_deg(motion->heading_deg, r3d_direction_deg(vehicle->direction));
	double gap = r3d_point_distance(motion->position, goal);
	double plausible = 1 + 2.0 * vehicle->steps_a_tick * (elapsed_ticks + 2 * MIN_LAG_TICKS) / R3D_TILE_UNITS;
	if (gap > plausible || (vehicle->kind == R3D_VEHICLE_RAIL && fabs(turn_deg) > 135)) {
		*motion = r3d_motion_start(vehicle);
		return;
	}
	double step_ticks = 1 / (vehicle->steps_a_tick + 1e-3);
	bool flies = vehicle->kind == R3D_VEHICLE_AIRCRAFT || vehicle->kind == R3D_VEHICLE_SHADOW;
	double turn_ticks = flies ? AIR_TURN_TICKS : r3d_clamp(TURN_STEPS * step_ticks, 0, MAX_TURN_TICKS);
	motion->heading_deg += fabs(turn_deg) < FACING ? turn_deg : turn_deg * r3d_ease(elapsed_ticks, turn_ticks);
	if (gap < ARRIVED) {
		motion->lagged = motion->position = goal;
		return;
	}

	double lags = elapsed_ticks / r3d_clamp(LAG_STEPS * step_ticks, MIN_LAG_TICKS, MAX_LAG_TICKS);
	double left = exp(-lags);
	R3dPoint before = motion->position;
	motion->position =
	    r3d_point_move(r3d_point_mix(goal, before, left), r3d_point_offset(goal, motion->lagged), lags * left);
	motion->lagged = r3d_point_mix(goal, motion->lagged, left);

	vec3s moved = r3d_point_offset(before, motion->position);
	double run = sqrtf(moved.x * moved.x + moved.y * moved.y);
	if (run > 0)
		motion->climb +=
		    (r3d_clamp(moved.z / run, -MAX_CLIMB, MAX_CLIMB) - motion->climb) * r3d_ease(run, flies ? 1 : CLIMB_TILES);
}
