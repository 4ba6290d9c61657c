/**
 * @file
 * What moves a view over time: glides, spinning, following, riding, snapping and shaking.
 *
 * A rig holds the view that the player asked for, and derives from it the view that is shown, which keeps the target
 * on the map and the eye above the ground. Time and the world are passed in, so equal input gives equal results.
 * Set the stage, make any changes, then call r3d_rig_step once a frame. Gestures are in gesture.h. A call with
 * an invalid number changes nothing but `warning`, and so does showing on an empty picture.
 */
#ifndef R3D_CAMERA_RIG_H
#define R3D_CAMERA_RIG_H

#include "3d/camera/camera.h"
#include "3d/camera/warning.h"
#include "3d/terrain/terrain.h"

/** What a rig stands in. Its owner keeps this up to date. */
typedef struct R3dStage {
	const R3dTerrain *terrain;
	int width, height; /**< Of the picture, in pixels. */
	double snap_grid;  /**< Tiles; 0 when the camera moves freely. */
	bool fixed_yaw;    /**< The tilted mode shows only the classic direction. */
} R3dStage;

typedef enum R3dFollow {
	R3D_FOLLOW_OFF,
	R3D_FOLLOW_TARGET, /**< The target moves with the vehicle. */
	R3D_FOLLOW_CHASE,  /**< And the eye swings in behind it. */
	R3D_FOLLOW_CAB,    /**< The eye is at its nose. */
} R3dFollow;

/** The vehicle that is followed. */
typedef struct R3dSubject {
	R3dPoint position;
	double heading_deg; /**< The yaw that its nose points at. */
	double climb_deg;
	double nose; /**< Tiles from the position to just past its front. */
	bool hidden; /**< In a tunnel or a depot. */
} R3dSubject;

/** The fields of `camera set`. */
typedef enum R3dField {
	R3D_FIELD_X,
	R3D_FIELD_Y,
	R3D_FIELD_Z, /**< Height levels. */
	R3D_FIELD_YAW,
	R3D_FIELD_PITCH,
	R3D_FIELD_DISTANCE,
	R3D_FIELD_FOV,
	R3D_FIELD_STRENGTH,
	R3D_FIELD_COUNT,
} R3dField;

extern const char *const R3D_FIELD_NAMES[R3D_FIELD_COUNT];

typedef struct R3dPlacement {
	bool given[R3D_FIELD_COUNT];
	double values[R3D_FIELD_COUNT];
} R3dPlacement;

/** What is still to be added to the view, a share of it each frame. */
typedef struct R3dGlide {
	R3dPoint move;
	double yaw_deg, pitch_deg;
	double zoom; /**< The natural logarithm of a factor on the distance. */
} R3dGlide;

typedef struct R3dRig {
	R3dStage stage;
	R3dView view;     /**< As asked for. */
	R3dCamera camera; /**< As shown. */
	R3dGlide glide;
	double spin_deg_per_s;
	bool held; /**< A drag is turning it, so it does not come to rest. */

	R3dFollow follow;
	R3dSubject subject;
	bool has_subject;
	R3dView before_ride;
	double ride_yaw_deg; /**< From straight behind. */
	double in_cab;       /**< From 0, in the chase view, to 1. */

	double shake, shake_time_s;
	double wheel_rest; /**< Zoom steps that have not yet added up to a rung. */
	R3dWarning warning;
} R3dRig;

/** The stage's picture must not be empty. */
void r3d_rig_init(R3dRig *rig, R3dStage stage, const R3dView *view);

/** @param subject Where the followed vehicle is now; NULL when none is. */
void r3d_rig_step(R3dRig *rig, double elapsed_s, const R3dSubject *subject);

/** Bring the shown camera up to date after changing `view` or `stage` directly. */
void r3d_rig_show(R3dRig *rig);

/** False while a glide is under way. */
bool r3d_rig_at_rest(const R3dRig *rig);

/** Set the given fields at once, clamped to their ranges. With x or y but no z, the target goes on the ground. */
void r3d_rig_place(R3dRig *rig, const R3dPlacement *placement);

/** Choosing a parallel projection also goes to its own pitch. */
void r3d_rig_set_projection(R3dRig *rig, R3dProjection projection);

/** Ends following. @return False when the rig is already there, or on its way. */
bool r3d_rig_go_to(R3dRig *rig, R3dPoint target, bool instant);

/** Glide to a direction, the short way round. */
void r3d_rig_face(R3dRig *rig, double yaw_deg, double pitch_deg);

/** Glide back to the classic direction, at the projection's own pitch. */
void r3d_rig_reset(R3dRig *rig);

/** Glide on by these angles. */
void r3d_rig_nudge(R3dRig *rig, double yaw_deg, double pitch_deg);

/** Glide to the next multiple of 45°, or when snapped to the next classic direction. */
void r3d_rig_turn(R3dRig *rig, int sign);

/** Ending leaves the camera where it stands. */
void r3d_rig_follow(R3dRig *rig, R3dFollow follow);

bool r3d_rig_riding(const R3dRig *rig);

/** One impulse; 1 is the most that they add up to. */
void r3d_rig_shake(R3dRig *rig, double amount);

/** The nearest distance that the rig allows. A ride is free of the ladder. */
double r3d_rig_limit_distance(const R3dRig *rig, double distance);

/** Whether a view's eye is far enough above the ground. A parallel view has no eye to bury. */
bool r3d_rig_eye_is_clear(const R3dRig *rig, const R3dView *view);

#endif
