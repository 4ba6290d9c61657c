/**
 * @file
 * Threads that share out numbered tasks. The caller is one of them.
 */
#ifndef R3D_SOFT_CREW_H
#define R3D_SOFT_CREW_H

typedef struct R3dCrew R3dCrew;

/** @param hand Which of the crew does it, from 0: tasks with the same hand never run at once. */
typedef void (*R3dTask)(void *job, int task, int hand);

/** Threads that cannot be started are done without. @return NULL when memory runs out. */
R3dCrew *r3d_crew_create(int hands);
void r3d_crew_destroy(R3dCrew *crew);

/** Returns when all the tasks are done. */
void r3d_crew_run(R3dCrew *crew, R3dTask run, void *job, int tasks);

#endif
