/** @file turns.cpp Having the game's thread let a frame go first. */

#include "stdafx.h"

#include "bridge/session.h"

#include <condition_variable>
#include <mutex>

#include "safeguards.h"

static std::mutex _turns_mutex;
static std::condition_variable _frame_done;
static R3dTurns _turns;

void EndFramesTurn()
{
	std::lock_guard lock(_turns_mutex);
	r3d_turns_note_frame(&_turns, GetSeconds());
	_frame_done.notify_one();
}

ThreeDTickTurn::ThreeDTickTurn(std::chrono::duration<double> interval)
{
	std::unique_lock lock(_turns_mutex);
	std::chrono::duration<double> patience(r3d_turns_patience_s(&_turns, GetSeconds(), interval.count()));
	if (patience.count() > 0)
		_frame_done.wait_for(lock, patience, [before = _turns.frame_at_s] { return _turns.frame_at_s != before; });
	this->start_s = GetSeconds();
}

ThreeDTickTurn::~ThreeDTickTurn()
{
	std::lock_guard lock(_turns_mutex);
	_turns.tick_s = GetSeconds() - this->start_s;
}
