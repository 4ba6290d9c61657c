/**
 * @file
 * A thread that fits shapes, nearest first, so that no frame waits for one.
 *
 * All of these are called from one thread, the frame's.
 */
#ifndef R3D_SOLIDS_WORKER_H
#define R3D_SOLIDS_WORKER_H

#include "3d/geometry.h"
#include "3d/solids/fit.h"

typedef struct R3dFitJob {
	uint64_t key;
	R3dPoint place; /**< Where it was first seen. */
	bool vehicle;
	R3dPlot plot;
	R3dBody body;
	R3dImage views[R3D_VIEWS]; /**< The job owns their pixels. A building has only the first. */
	R3dShape shape;            /**< The result. */
} R3dFitJob;

typedef struct R3dWorker R3dWorker;

/** @return NULL when the thread cannot be started. */
R3dWorker *r3d_worker_create(void);

/** Waits for the job in hand, and drops the rest. */
void r3d_worker_destroy(R3dWorker *worker);

void r3d_worker_submit(R3dWorker *worker, const R3dFitJob *job);

/** Return when every job has been done. */
void r3d_worker_wait(R3dWorker *worker);

/** Say what is near, and fetch a finished job, whose pictures are already freed. @return False when there is none. */
bool r3d_worker_collect(R3dWorker *worker, R3dPoint focus, R3dFitJob *job);

#endif
