#include "3d/soft/crew.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

struct R3dCrew {
	pthread_mutex_t lock; /**< Guards everything below. */
	pthread_cond_t start, finish;
	R3dTask run;
	void *job;
	int next, done, tasks;
	bool stopping;
	int numbered, started;
	pthread_t threads[];
};

/** Called with the lock held, and returns so. */
static void do_tasks(R3dCrew *crew, int hand)
{
	while (crew->next < crew->tasks) {
		int task = crew->next++;
		pthread_mutex_unlock(&crew->lock);
		crew->run(crew->job, task, hand);
		pthread_mutex_lock(&crew->lock);
		if (++crew->done == crew->tasks) pthread_cond_signal(&crew->finish);
	}
}

static void *work(void *argument)
{
	R3dCrew *crew = argument;
	pthread_mutex_lock(&crew->lock);
	int hand = ++crew->numbered;
	for (do_tasks(crew, hand); !crew->stopping; do_tasks(crew, hand)) pthread_cond_wait(&crew->start, &crew->lock);
	pthread_mutex_unlock(&crew->lock);
	return NULL;
}

R3dCrew *r3d_crew_create(int hands)
{
	R3dCrew *crew = calloc(1, sizeof *crew + sizeof(pthread_t) * hands);
	if (crew == NULL) return NULL;
	pthread_mutex_init(&crew->lock, NULL);
	pthread_cond_init(&crew->start, NULL);
	pthread_cond_init(&crew->finish, NULL);
	while (crew->started < hands - 1 && pthread_create(&crew->threads[crew->started], NULL, work, crew) == 0)
		crew->started++;
	return crew;
}

void r3d_crew_destroy(R3dCrew *crew)
{
	if (crew == NULL) return;
	pthread_mutex_lock(&crew->lock);
	crew->stopping = true;
	pthread_cond_broadcast(&crew->start);
	pthread_mutex_unlock(&crew->lock);
	for (int i = 0; i < crew->started; i++) pthread_join(crew->threads[i], NULL);
	pthread_cond_destroy(&crew->finish);
	pthread_cond_destroy(&crew->start);
	pthread_mutex_destroy(&crew->lock);
	free(crew);
}

void r3d_crew_run(R3dCrew *crew, R3dTask run, void *job, int tasks)
{
	pthread_mutex_lock(&crew->lock);
	crew->run = run;
	crew->job = job;
	crew->next = crew->done = 0;
	crew->tasks = tasks;
	pthread_cond_broadcast(&crew->start);
	do_tasks(crew, 0);
	while (crew->done < tasks) pthread_cond_wait(&crew->finish, &crew->lock);
	pthread_mutex_unlock(&crew->lock);
}
