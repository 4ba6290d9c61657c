/**
 * @file
 * Vectors of LANES values, and the operations on them that each instruction set supplies.
 *
 * Define LANES, the type Mask, and TARGET, which is that set as a function attribute, before including this.
 */
#include "3d/soft/loops/loops.h"

typedef float Floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t Ints __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef uint32_t Words __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

#define LOOP static inline __attribute__((always_inline)) TARGET
#define FLOATS(value) ((float)(value) - (Floats){0})
#define INTS(value) ((int32_t)(value) + (Ints){0})
#define TO_FLOATS(ints) __builtin_convertvector(ints, Floats)
#define TO_INTS(floats) __builtin_convertvector(floats, Ints)
#define OPAQUE ((int32_t)0xFF000000)

LOOP Mask below(Floats a, Floats b);
LOOP Mask not_above(Floats a, Floats b);
LOOP Mask negative(Ints a);
/** Bit n for lane n. */
LOOP unsigned bits_of(Mask mask);
LOOP Ints either(Mask mask, Ints then, Ints otherwise);
/** Like greatest, it gives b when either is not a number. */
LOOP Floats least(Floats a, Floats b);
LOOP Floats greatest(Floats a, Floats b);
LOOP Words at_most(Words a, Words limit);
LOOP Ints gather(const int32_t *texels, Words index, Mask wanted);
/** Faster, but right only in lanes whose index is under 2 * LANES after the first lane's. */
LOOP Ints gather_run(const int32_t *texels, Words index);

LOOP Ints lane_numbers(void)
{
	static const int32_t numbers[R3D_MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
	return *(const Ints *)numbers;
}

LOOP Floats choose(Mask mask, Floats then, Floats otherwise)
{
	return (Floats)either(mask, (Ints)then, (Ints)otherwise);
}

LOOP Floats magnitude(Floats a)
{
	return (Floats)((Ints)a & INT32_MAX);
}

/** The first pixel whose middle is not before a position, from 0 to `size`. */
LOOP Ints first_pixel(Floats position, int size)
{
	/* Measured from beyond the far edge, rounding toward zero rounds up. */
	return size - TO_INTS((float)size + 0.5F - least(greatest(position, FLOATS(0)), FLOATS(size)));
}

/** Colours times weights out of 256, added up. Alpha is left out. */
LOOP Ints weigh(Ints a, Words a_weight, Ints b, Words b_weight)
{
	Words red_blue = ((Words)a & 0xFF00FF) * a_weight + ((Words)b & 0xFF00FF) * b_weight;
	Words green = ((Words)a & 0xFF00) * a_weight + ((Words)b & 0xFF00) * b_weight;
	return (Ints)(((red_blue & 0xFF00FF00) | (green & 0xFF0000)) >> 8);
}

LOOP Ints mix(Ints under, Ints over, Ints weight)
{
	return weigh(under, 256 - (Words)weight, over, (Words)weight);
}

/** @param depth Over w. */
LOOP Ints hazed(const R3dHaze *haze, Ints colour, Floats depth)
{
	Floats behind = greatest(depth - haze->clear_depth, FLOATS(0));
	Floats rest = greatest(haze->thinness - haze->thinning * depth, FLOATS(1e-6F));
	return mix(colour, INTS(haze->colour), TO_INTS(255 * behind / (behind + rest)));
}
