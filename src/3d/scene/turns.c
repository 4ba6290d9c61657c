#include "3d/scene/turns.h"

#include <math.h>
#include <stdbool.h>

/** A tick waits for at most this many times its own length, and this share of the time that it has to spare. */
static const double PATIENCE_TICKS = 2, PATIENCE_SHARE = 0.6;

void r3d_turns_note_frame(R3dTurns *turns, double now_s)
{
	turns->intervals_s[1] = turns->intervals_s[0];
	turns->intervals_s[0] = now_s - turns->frame_at_s;
	turns->frame_at_s = now_s;
}

double r3d_turns_patience_s(const R3dTurns *turns, double now_s, double tick_interval_s)
{
	/* The shorter interval, since the other may have had a tick in its way. */
	double until_frame_s = turns->frame_at_s + fmin(turns->intervals_s[0], turns->intervals_s[1]) - now_s;
	double patience_s = fmin(PATIENCE_TICKS * turns->tick_s, PATIENCE_SHARE * (tick_interval_s - turns->tick_s));
	bool frames_have_stopped = until_frame_s < -tick_interval_s;
	return frames_have_stopped || until_frame_s >= fmin(turns->tick_s, patience_s) ? 0 : fmax(patience_s, 0);
}
