/**
 * @file
 * The vehicles that some view can see: where they are between ticks, and what they look like.
 *
 * Each frame, while the game is locked, call r3d_traffic_begin and then report the vehicles. Poses and meshes
 * (bodies.h) can be read without the lock afterwards.
 */
#ifndef R3D_TRAFFIC_TRAFFIC_H
#define R3D_TRAFFIC_TRAFFIC_H

#include "3d/camera/rig.h"
#include "3d/tiles/builder.h"
#include "3d/traffic/motion.h"

/** One look of a vehicle: its pictures in its livery, and its shape. */
typedef struct R3dModel {
	R3dCell cells[R3D_VIEWS];
	R3dHold hold;     /**< Empty until it is built, and again once it has been given up. */
	uint32_t frame;   /**< In which it was last built, or found to be in use. */
	R3dShape shape;   /**< Borrowed. Empty for a billboard. */
	uint64_t awaited; /**< The key of a shape that is still being fitted; or 0. */
} R3dModel;

typedef struct R3dMover {
	R3dVehicle vehicle;
	R3dMotion motion;
	uint32_t frame; /**< In which it was last reported. */
	int32_t model;  /**< -1 while it is out of sight. */
	bool outdated;  /**< Its model is a stand-in. */
	bool buried;    /**< Past the mouth of a tunnel, or in a depot. */
} R3dMover;

/** Arrays and maps are stb_ds's. Starts as zeros but for the first two fields. */
typedef struct R3dTraffic {
	const R3dWorkshop *workshop;
	R3dLookUp look;
	int zoom;
	R3dMover *movers;  /**< By id. */
	uint32_t *present; /**< The ids reported in this frame. */
	R3dModel *models;
	struct R3dModelIndex *model_index;
	uint32_t frame;
	uint32_t shed_frame; /**< In which models were last shed. */
	double elapsed_ticks;
	bool ticked, redrawn;
	bool waiting; /**< A vehicle is a billboard until its shape arrives. */
	bool moved;   /**< Something differs from the frame before. */
	size_t present_before;
} R3dTraffic;

void r3d_traffic_free(R3dTraffic *traffic);

/** Release the cells of the models that neither this frame nor the last has used. @return Whether there were any. */
bool r3d_traffic_shed(R3dTraffic *traffic);

/**
 * @param ticked  Whether the game has moved on since the last frame; otherwise looks are not asked for again.
 * @param redrawn Whether any look may have changed all the same.
 */
void r3d_traffic_begin(R3dTraffic *traffic, double elapsed_ticks, bool ticked, bool redrawn);

/**
 * At most once a frame for each.
 * @param scale Pixels to a tile in the view that has it largest.
 * @return Whether it is new: it was not reported in the frame before.
 */
bool r3d_traffic_report(R3dTraffic *traffic, const R3dVehicle *vehicle, float scale);

/** @return NULL unless it has been reported in this frame. */
const R3dMover *r3d_traffic_find(const R3dTraffic *traffic, uint32_t id);

/** Pixels to a tile under which a wagon is so small that its nearest picture looks the same as its shape. */
#define R3D_SOLID_VEHICLE_SCALE 20.0F

/** Pixels to a tile at a vehicle's game units; 0 when it is out of the picture, or too small to show. */
float r3d_traffic_scale(const R3dCamera *camera, int x, int y, int z);

enum { R3D_SIGHTINGS = 64 };

/** The places of a batch of vehicles. */
typedef struct R3dSightings {
	int32_t x[R3D_SIGHTINGS], y[R3D_SIGHTINGS], z[R3D_SIGHTINGS];
	float scales[R3D_SIGHTINGS];
} R3dSightings;

/** Raise each scale to r3d_traffic_scale's, which for a batch is much quicker. */
void r3d_traffic_weigh(const R3dCamera *camera, R3dSightings *sightings);

/** A part between its couplings. */
typedef struct R3dPose {
	R3dPoint position;
	vec3s forward; /**< As long as one of its game units is, in tiles: trains are stretched on diagonal track. */
} R3dPose;

R3dPose r3d_traffic_pose(const R3dTraffic *traffic, const R3dMover *mover);

/** A vehicle as a rig follows it. */
R3dSubject r3d_traffic_subject(const R3dTraffic *traffic, const R3dMover *mover);

#endif
