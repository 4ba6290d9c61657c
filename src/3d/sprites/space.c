#include "3d/sprites/space.h"

#include <stdint.h>
#include <stdlib.h>

enum { BITS = 64, WORDS = R3D_SPACE_COLUMNS / BITS };

typedef struct Row {
	uint64_t taken[WORDS];
	int widest; /**< Of its gaps. */
} Row;

struct R3dSpace {
	int count;
	Row rows[];
};

R3dSpace *r3d_space_create(int rows)
{
	R3dSpace *space = malloc(sizeof *space + sizeof(Row) * rows);
	if (space == NULL) return NULL;
	space->count = rows;
	for (int y = 0; y < rows; y++) space->rows[y] = (Row){.widest = R3D_SPACE_COLUMNS};
	return space;
}

/** The first column from `x` on that is taken, or that is free; R3D_SPACE_COLUMNS when none is. */
static int next_column(const Row *row, int x, bool taken)
{
	for (; x < R3D_SPACE_COLUMNS; x += BITS - x % BITS) {
		uint64_t bits = (taken ? row->taken[x / BITS] : ~row->taken[x / BITS]) >> x % BITS;
		if (bits != 0) return x + __builtin_ctzll(bits);
	}
	return R3D_SPACE_COLUMNS;
}

/** Move `x` to the start of the next gap that is so wide. @return Its width; 0 when there is none. */
static int next_gap(const Row *row, int *x, int least)
{
	for (int end = *x; end < R3D_SPACE_COLUMNS;) {
		*x = next_column(row, end, false);
		end = next_column(row, *x, true);
		if (end - *x >= least) return end - *x;
	}
	return 0;
}

static void flip(R3dSpace *space, R3dRect rect)
{
	for (Row *row = space->rows + rect.y; row < space->rows + rect.y + rect.height; row++) {
		for (int x = rect.x; x < rect.x + rect.width; x++) row->taken[x / BITS] ^= (uint64_t)1 << x % BITS;
		row->widest = 0;
		for (int x = 0, width = 0; (width = next_gap(row, &x, row->widest + 1)) > 0; x += width) row->widest = width;
	}
}

bool r3d_space_take(R3dSpace *space, R3dRect *rect)
{
	int roomy_rows = 0;
	for (int last = 0; last < space->count; last++) {
		roomy_rows = space->rows[last].widest >= rect->width ? roomy_rows + 1 : 0;
		if (roomy_rows < rect->height) continue;
		rect->x = 0;
		rect->y = last + 1 - rect->height;
		Row all = {0};
		for (int y = rect->y; y <= last; y++) {
			for (int i = 0; i < WORDS; i++) all.taken[i] |= space->rows[y].taken[i];
		}
		if (next_gap(&all, &rect->x, rect->width) == 0) continue;
		flip(space, *rect);
		return true;
	}
	return false;
}

void r3d_space_give_back(R3dSpace *space, R3dRect rect)
{
	flip(space, rect);
}
