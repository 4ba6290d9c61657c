#include "3d/reserve.h"

#include <pthread.h>
#include <stdlib.h>

/** Held while the reserve is freed, so that a second thread in need does not try again too early. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *reserve;

bool r3d_reserve_renew(void)
{
	pthread_mutex_lock(&lock);
	if (reserve == NULL) reserve = malloc(R3D_RESERVE_BYTES);
	/* Volatile, or the compiler may leave out an allocation that nothing uses. */
	void *volatile spare = reserve != NULL ? malloc(R3D_RESERVE_BYTES) : NULL;
	bool found = spare != NULL;
	free(spare);
	pthread_mutex_unlock(&lock);
	if (!found) r3d_reserve_release();
	return found;
}

bool r3d_reserve_release(void)
{
	pthread_mutex_lock(&lock);
	bool held = reserve != NULL;
	free(reserve);
	reserve = NULL;
	pthread_mutex_unlock(&lock);
	return held;
}

bool r3d_reserve_is_held(void)
{
	pthread_mutex_lock(&lock);
	bool held = reserve != NULL;
	pthread_mutex_unlock(&lock);
	return held;
}

static void *reallocate(void *block, size_t bytes)
{
	void *grown = realloc(block, bytes);
	if (grown != NULL) return grown;
	r3d_reserve_release();
	return realloc(block, bytes);
}

/* The system's copy of stb_ds would call realloc itself. */
#define STBDS_REALLOC(context, block, bytes) reallocate(block, bytes)
#define STBDS_FREE(context, block) free(block)
#define STB_DS_IMPLEMENTATION
#include <stb/stb_ds.h>
