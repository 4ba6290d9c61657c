#include "3d/scene/room.h"

#include <math.h>

#include <cglm/util.h>

enum {
	ZOOM_STEPS = R3D_ZOOMS - 1,
	/** A view that does not fit even so goes without some pictures, and tries again later. */
	MOST_STEPS = ZOOM_STEPS + 8,
};

/** Running out of room within this time of a change means that the view itself does not fit. */
static const double CROWDED_S = 20;
/** From one look for room to the next. Each setback multiplies it, so that the detail does not go up and down. */
static const double PATIENCE_S = 2, SETBACK_FACTOR = 8;

static bool is_crowded(const R3dRoom *room, double now_s)
{
	return now_s - room->changed_s < CROWDED_S;
}

R3dDetail r3d_room_detail(const R3dRoom *room, double chunk_scale)
{
	return (R3dDetail){ldexp(chunk_scale, GLM_MAX(room->steps_down - ZOOM_STEPS, 0)),
	                   GLM_MAX(ZOOM_STEPS - room->steps_down, 0)};
}

bool r3d_room_has_remedy(const R3dRoom *room, double now_s)
{
	return !is_crowded(room, now_s) || room->steps_down < MOST_STEPS;
}

void r3d_room_restart(R3dRoom *room, double now_s, bool ran_out)
{
	if (ran_out && is_crowded(room, now_s)) {
		room->steps_down++;
		room->setbacks += room->raised;
	}
	room->restarts += ran_out;
	room->raised = false;
	room->changed_s = room->looked_s = now_s;
}

bool r3d_room_is_worth_a_look(R3dRoom *room, double now_s)
{
	if (room->steps_down == 0 || now_s - room->looked_s < PATIENCE_S * pow(SETBACK_FACTOR, room->setbacks))
		return false;
	room->looked_s = now_s;
	return true;
}

void r3d_room_raise(R3dRoom *room, double now_s)
{
	room->steps_down--;
	room->raised = true;
	room->changed_s = now_s;
}
