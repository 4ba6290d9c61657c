#include "3d/solids/worker.h"

#include <pthread.h>
#include <stdlib.h>

#include <stb/stb_ds.h>

struct R3dWorker {
	pthread_t thread;
	pthread_mutex_t lock; /**< Guards everything below. */
	pthread_cond_t wake, done;
	int unfinished;
	R3dFitJob *waiting, *finished;
	R3dPoint focus;
	bool stopping;
};

static void free_views(R3dFitJob *job)
{
	for (int view = 0; view < R3D_VIEWS; view++) {
		free(job->views[view].pixels);
		job->views[view].pixels = NULL;
	}
}

static R3dFitJob take_nearest(R3dWorker *worker)
{
	ptrdiff_t nearest = 0;
	for (ptrdiff_t i = 1; i < arrlen(worker->waiting); i++) {
		if (r3d_point_distance(worker->waiting[i].place, worker->focus) <
		    r3d_point_distance(worker->waiting[nearest].place, worker->focus)) {
			nearest = i;
		}
	}
	R3dFitJob job = worker->waiting[nearest];
	arrdelswap(worker->waiting, nearest);
	return job;
}

static void *work(void *argument)
{
	R3dWorker *worker = argument;
	pthread_mutex_lock(&worker->lock);
	while (!worker->stopping) {
		if (arrlen(worker->waiting) == 0) {
			pthread_cond_wait(&worker->wake, &worker->lock);
			continue;
		}
		R3dFitJob job = take_nearest(worker);
		pthread_mutex_unlock(&worker->lock);
		job.shape = job.vehicle ? r3d_fit_vehicle(job.views, job.body) : r3d_fit_building(&job.views[0], job.plot);
		free_views(&job);
		pthread_mutex_lock(&worker->lock);
		arrput(worker->finished, job);
		if (--worker->unfinished == 0) pthread_cond_signal(&worker->done);
	}
	pthread_mutex_unlock(&worker->lock);
	return NULL;
}

static void free_worker(R3dWorker *worker)
{
	for (ptrdiff_t i = 0; i < arrlen(worker->waiting); i++) free_views(&worker->waiting[i]);
	for (ptrdiff_t i = 0; i < arrlen(worker->finished); i++) arrfree(worker->finished[i].shape.quads);
	arrfree(worker->waiting);
	arrfree(worker->finished);
	pthread_cond_destroy(&worker->wake);
	pthread_cond_destroy(&worker->done);
	pthread_mutex_destroy(&worker->lock);
	free(worker);
}

R3dWorker *r3d_worker_create(void)
{
	R3dWorker *worker = calloc(1, sizeof *worker);
	if (worker == NULL) return NULL;
	pthread_mutex_init(&worker->lock, NULL);
	pthread_cond_init(&worker->wake, NULL);
	pthread_cond_init(&worker->done, NULL);
	if (pthread_create(&worker->thread, NULL, work, worker) == 0) return worker;
	free_worker(worker);
	return NULL;
}

void r3d_worker_destroy(R3dWorker *worker)
{
	if (worker == NULL) return;
	pthread_mutex_lock(&worker->lock);
	worker->stopping = true;
	pthread_cond_signal(&worker->wake);
	pthread_mutex_unlock(&worker->lock);
	pthread_join(worker->thread, NULL);
	free_worker(worker);
}

void r3d_worker_submit(R3dWorker *worker, const R3dFitJob *job)
{
	pthread_mutex_lock(&worker->lock);
	arrput(worker->waiting, *job);
	worker->unfinished++;
	pthread_cond_signal(&worker->wake);
	pthread_mutex_unlock(&worker->lock);
}

void r3d_worker_wait(R3dWorker *worker)
{
	pthread_mutex_lock(&worker->lock);
	while (worker->unfinished > 0) pthread_cond_wait(&worker->done, &worker->lock);
	pthread_mutex_unlock(&worker->lock);
}

bool r3d_worker_collect(R3dWorker *worker, R3dPoint focus, R3dFitJob *job)
{
	pthread_mutex_lock(&worker->lock);
	worker->focus = focus;
	bool any = arrlen(worker->finished) > 0;
	if (any) *job = arrpop(worker->finished);
	pthread_mutex_unlock(&worker->lock);
	return any;
}
