#include "skin/kernels.h"

#include "core/error.h"

#ifdef VRRIGI_AVX2
#include <immintrin.h>
#include <string.h>

#define WIDE_TARGET VRRIGI_TARGET_AVX2
#define WIDE_INLINE WIDE_TARGET VRRIGI_INLINE
#define QUADS 2

typedef __m256 wide;

#define wide_all _mm256_set1_ps
#define wide_add _mm256_add_ps
#define wide_mul _mm256_mul_ps
#define wide_div _mm256_div_ps
#define wide_sqrt _mm256_sqrt_ps
#define wide_fma _mm256_fmadd_ps   // a * b + c
#define wide_fnma _mm256_fnmadd_ps // c - a * b

WIDE_INLINE wide wide_load(const void *low, const void *high)
{
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(low)), _mm_loadu_ps(high), 1);
}

// One float to all of each group.
WIDE_INLINE wide wide_spread(const float *low, const float *high)
{
    return _mm256_blend_ps(_mm256_broadcast_ss(low), _mm256_broadcast_ss(high), 0xF0);
}

WIDE_INLINE void store3(char *to, __m128 a)
{
    const int third = _mm_extract_ps(a, 2);
    _mm_storeu_si64(to, _mm_castps_si128(a));
    memcpy(to + 2 * sizeof(float), &third, sizeof third);
}

WIDE_INLINE void wide_store3(char *low, char *high, wide a)
{
    store3(low, _mm256_castps256_ps128(a));
    store3(high, _mm256_extractf128_ps(a, 1));
}

WIDE_INLINE void wide_store4(void *low, void *high, wide a)
{
    _mm_storeu_ps(low, _mm256_castps256_ps128(a));
    _mm_storeu_ps(high, _mm256_extractf128_ps(a, 1));
}

WIDE_INLINE void wide_transpose(wide m[4])
{
    const wide a = _mm256_shuffle_ps(m[0], m[1], 0x44), b = _mm256_shuffle_ps(m[2], m[3], 0x44);
    const wide c = _mm256_shuffle_ps(m[0], m[1], 0xEE), d = _mm256_shuffle_ps(m[2], m[3], 0xEE);
    m[0] = _mm256_shuffle_ps(a, b, 0x88);
    m[1] = _mm256_shuffle_ps(a, b, 0xDD);
    m[2] = _mm256_shuffle_ps(c, d, 0x88);
    m[3] = _mm256_shuffle_ps(c, d, 0xDD);
}

// Each group's sum, in all of its places.
WIDE_INLINE wide wide_sum_groups(wide a)
{
    a = wide_add(a, _mm256_permute_ps(a, 0xB1));
    return wide_add(a, _mm256_permute_ps(a, 0x4E));
}

// `a` is not negative.
WIDE_INLINE wide wide_with_sign(wide a, wide sign)
{
    return _mm256_or_ps(a, _mm256_and_ps(sign, wide_all(-0.0f)));
}

// Bit k is set if place k of any group is above zero.
WIDE_INLINE int wide_positive_places(wide a)
{
    const int bits = _mm256_movemask_ps(_mm256_cmp_ps(a, wide_all(0), _CMP_GT_OQ));
    return (bits | bits >> 4) & 15;
}

#include "skin/kernels_wide.h"

vrrigi_skin_kernels vrrigi_skin_kernels_avx2(void)
{
    return (vrrigi_skin_kernels){skin_linear, skin_dual_quat};
}
#else
vrrigi_skin_kernels vrrigi_skin_kernels_avx2(void)
{
    return vrrigi_skin_kernels_128();
}
#endif
