#include "tests/probes/probes.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>

static int gl_objects;

static unsigned read_odds(void)
{
	const char *path = getenv("THREE_D_SCARCE_MEMORY");
	FILE *file = path != NULL ? fopen(path, "r") : NULL;
	if (file == NULL) return 0;
	char text[16] = "";
	(void)!fgets(text, sizeof text, file);
	(void)fclose(file);
	return (unsigned)strtoul(text, NULL, 10);
}

bool probe_refuses_memory(void)
{
	static atomic_uint calls;
	unsigned odds = read_odds();
	if (odds == 0) return false;
	/* Scattered, since every Nth call could be the same one of a loop that takes N. */
	uint64_t scattered = (atomic_fetch_add(&calls, 1) * UINT64_C(0x9E3779B97F4A7C15)) >> 32;
	return scattered % odds == 0;
}

void probe_count_gl_objects(int change)
{
	gl_objects += change;
}

__attribute__((destructor)) static void check_gl_objects(void)
{
	if (gl_objects == 0) return;
	(void)fprintf(stderr, "SUMMARY: %d GL objects were never deleted\n", gl_objects);
	_Exit(EXIT_FAILURE);
}

/** Once a driver is unloaded, all that its globals held would look leaked, with no name to tell it by. */
int dlclose(void *library)
{
	(void)library;
	return 0;
}
