/** @file The loops for processors with AVX2. */
#ifdef __x86_64__
#include <immintrin.h>

#define LANES 8
#define TARGET __attribute__((target("avx2")))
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

/** Only the top bit of a mask's lanes is ever read. */
LOOP Mask negative(Ints a)
{
	return a;
}

LOOP unsigned bits_of(Mask mask)
{
	return _mm256_movemask_ps((__m256)mask);
}

LOOP Ints either(Mask mask, Ints then, Ints otherwise)
{
	return (Ints)_mm256_blendv_ps((__m256)otherwise, (__m256)then, (__m256)mask);
}

LOOP Floats least(Floats a, Floats b)
{
	return _mm256_min_ps(a, b);
}

LOOP Floats greatest(Floats a, Floats b)
{
	return _mm256_max_ps(a, b);
}

LOOP Words at_most(Words a, Words limit)
{
	return (Words)_mm256_min_epu32((__m256i)a, (__m256i)limit);
}

LOOP Ints gather(const int32_t *texels, Words index, Mask wanted)
{
	return (Ints)_mm256_mask_i32gather_epi32(_mm256_setzero_si256(), texels, (__m256i)index, (__m256i)wanted,
	                                         sizeof *texels);
}

LOOP Ints gather_run(const int32_t *texels, Words index)
{
	const Floats *run = (const Floats *)(texels + index[0]);
	Words along = index - index[0];
	return either((Mask)(along << 28), (Ints)_mm256_permutevar8x32_ps(run[1], (__m256i)along),
	              (Ints)_mm256_permutevar8x32_ps(run[0], (__m256i)along));
}

#define LOOPS R3D_AVX2_LOOPS
#include "3d/soft/loops/all.h"
#endif
