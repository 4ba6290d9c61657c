/**
 * @file
 * Taking turns at the game's lock.
 *
 * A frame needs the lock only briefly, but has to wait for the whole of a tick that has it, and in a large game that
 * shows as judder. So a tick that would be in a frame's way lets the frame go first, and runs while that is drawn. Its
 * schedule does not move, so the game keeps its speed. Times are seconds, and the caller guards against its threads.
 */
#ifndef R3D_SCENE_TURNS_H
#define R3D_SCENE_TURNS_H

/** Starts as zeros. */
typedef struct R3dTurns {
	double frame_at_s;     /**< When the last frame let go of the lock. */
	double intervals_s[2]; /**< Between the last frames. */
	double tick_s;         /**< What the last tick took; the caller sets it. */
} R3dTurns;

void r3d_turns_note_frame(R3dTurns *turns, double now_s);

/**
 * @param tick_interval_s From one tick to the next.
 * @return How long a tick that is due now may wait for the next frame; 0 when it should not.
 */
double r3d_turns_patience_s(const R3dTurns *turns, double now_s, double tick_interval_s);

#endif
