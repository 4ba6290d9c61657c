/** @file The loops for processors with AVX-512. */
#ifdef __x86_64__
#include <immintrin.h>

#define LANES 16
#define TARGET __attribute__((target("avx512f,avx512dq,avx512bw")))
typedef __mmask16 Mask;

#include "3d/soft/loops/lanes.h"

LOOP Mask below(Floats a, Floats b)
{
	return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

LOOP Mask not_above(Floats a, Floats b)
{
	return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}

LOOP Mask negative(Ints a)
{
	return _mm512_movepi32_mask((__m512i)a);
}

LOOP unsigned bits_of(Mask mask)
{
	return mask;
}

LOOP Ints either(Mask mask, Ints then, Ints otherwise)
{
	return (Ints)_mm512_mask_blend_epi32(mask, (__m512i)otherwise, (__m512i)then);
}

LOOP Floats least(Floats a, Floats b)
{
	return _mm512_min_ps(a, b);
}

LOOP Floats greatest(Floats a, Floats b)
{
	return _mm512_max_ps(a, b);
}

LOOP Words at_most(Words a, Words limit)
{
	return (Words)_mm512_min_epu32((__m512i)a, (__m512i)limit);
}

LOOP Ints gather(const int32_t *texels, Words index, Mask wanted)
{
	return (Ints)_mm512_mask_i32gather_epi32(_mm512_setzero_si512(), wanted, (__m512i)index, texels, sizeof *texels);
}

LOOP Ints gather_run(const int32_t *texels, Words index)
{
	const Ints *run = (const Ints *)(texels + index[0]);
	return (Ints)_mm512_permutex2var_epi32((__m512i)run[0], (__m512i)(index - index[0]), (__m512i)run[1]);
}

#define LOOPS R3D_AVX512_LOOPS
#include "3d/soft/loops/all.h"
#endif
