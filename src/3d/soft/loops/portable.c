/** @file The loops for any processor. Four lanes is what the compiler finds in all of today's. */
#define LANES 4
#define TARGET
typedef int Mask __attribute__((vector_size(4 * LANES)));

#include "3d/soft/loops/lanes.h"

LOOP Mask below(Floats a, Floats b)
{
	return a < b;
}

LOOP Mask not_above(Floats a, Floats b)
{
	return a <= b;
}

LOOP Mask negative(Ints a)
{
	return a >> 31;
}

LOOP unsigned bits_of(Mask mask)
{
	mask &= (Mask){1, 2, 4, 8};
	return mask[0] | mask[1] | mask[2] | mask[3];
}

LOOP Ints either(Mask mask, Ints then, Ints otherwise)
{
	return (mask & then) | (~mask & otherwise);
}

LOOP Floats least(Floats a, Floats b)
{
	return choose(a < b, a, b);
}

LOOP Floats greatest(Floats a, Floats b)
{
	return choose(a > b, a, b);
}

LOOP Words at_most(Words a, Words limit)
{
	return (Words)either(a < limit, (Ints)a, (Ints)limit);
}

LOOP Ints gather(const int32_t *texels, Words index, Mask wanted)
{
	index &= (Words)wanted;
	return (Ints){texels[index[0]], texels[index[1]], texels[index[2]], texels[index[3]]};
}

LOOP Ints gather_run(const int32_t *texels, Words index)
{
	return gather(texels, index, INTS(-1));
}

#define LOOPS R3D_PORTABLE_LOOPS
#include "3d/soft/loops/all.h"
