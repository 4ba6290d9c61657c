/**
 * @file
 * The detail that there is room for. It goes down when a view does not fit, and comes back when there is room again.
 *
 * Times are seconds.
 */
#ifndef R3D_SCENE_ROOM_H
#define R3D_SCENE_ROOM_H

#include "3d/scene/land.h"

/** Starts as zeros, which is full detail. */
typedef struct R3dRoom {
	int steps_down;
	int restarts;     /**< For want of room. */
	int setbacks;     /**< How often a step up has turned out to be one too many. */
	bool raised;      /**< The last change was a step up. */
	double changed_s; /**< When that was, or when the scene last started afresh. */
	double looked_s;  /**< When it last asked whether there is room. */
} R3dRoom;

/** Each step halves the art's zoom, and after that the reach of the chunks. @param chunk_scale At full detail. */
R3dDetail r3d_room_detail(const R3dRoom *room, double chunk_scale);

/** Whether starting afresh could help, when something has been left out. */
bool r3d_room_has_remedy(const R3dRoom *room, double now_s);

/** The scene starts afresh. @param ran_out Whether that is for want of room. */
void r3d_room_restart(R3dRoom *room, double now_s, bool ran_out);

/** True now and then while the detail is low. The caller should then raise it if there is room. */
bool r3d_room_is_worth_a_look(R3dRoom *room, double now_s);
void r3d_room_raise(R3dRoom *room, double now_s);

#endif
