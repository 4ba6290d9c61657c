#include "3d/soft/fill.h"

#include <math.h>

#include <cglm/util.h>

typedef float Floats __attribute__((vector_size(4 * R3D_LANES), aligned(4), may_alias));
typedef int32_t Ints __attribute__((vector_size(4 * R3D_LANES), aligned(4), may_alias));
typedef uint32_t Words __attribute__((vector_size(4 * R3D_LANES), aligned(4), may_alias));

enum { ROWS_AHEAD = 3 };

#define LANE_MIDDLES ((Floats){0.5F, 1.5F, 2.5F, 3.5F, 4.5F, 5.5F, 6.5F, 7.5F})
#define OPAQUE ((int32_t)0xFF000000)
#define SELECT(mask, then, otherwise) (((mask) & (then)) | (~(mask) & (otherwise)))
#define ALWAYS_INLINE inline __attribute__((always_inline))

static inline bool any_portable(Ints mask)
{
	int32_t all = 0;
	for (int lane = 0; lane < R3D_LANES; lane++) all |= mask[lane];
	return all != 0;
}

static inline Ints gather_portable(const int32_t *texels, Ints index, Ints wanted)
{
	(void)wanted;
	for (int lane = 0; lane < R3D_LANES; lane++) index[lane] = texels[index[lane]];
	return index;
}

#define NAME(name) name##_portable
#define TARGET
#include "3d/soft/fill_body.h"
#undef NAME
#undef TARGET

#ifdef __x86_64__
#include <immintrin.h>

#define NAME(name) name##_avx2
#define TARGET __attribute__((target("avx2")))

TARGET static inline bool any_avx2(Ints mask)
{
	return _mm256_movemask_ps((__m256)mask) != 0;
}

TARGET static inline Ints gather_avx2(const int32_t *texels, Ints index, Ints wanted)
{
	/* Along the classic direction a row of pixels mostly reads one row of texels, which two loads fetch whole. */
	Ints along = index - index[0];
	if (_mm256_testz_si256((__m256i)(along & wanted), _mm256_set1_epi32(-2 * R3D_LANES))) {
		__m256 first = _mm256_permutevar8x32_ps(_mm256_loadu_ps((const float *)texels + index[0]), (__m256i)along);
		__m256 second =
		    _mm256_permutevar8x32_ps(_mm256_loadu_ps((const float *)texels + index[0] + R3D_LANES), (__m256i)along);
		return (Ints)_mm256_blendv_ps(first, second, (__m256)((Words)along << 28));
	}
	return (Ints)_mm256_i32gather_epi32(texels, (__m256i)index, 4);
}

#include "3d/soft/fill_body.h"
#endif

R3dFill r3d_fill_choose(bool vectors)
{
#ifdef __x86_64__
	if (vectors && __builtin_cpu_supports("avx2")) return fill_avx2;
#endif
	(void)vectors;
	return fill_portable;
}
