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
#define wide_shuffle _mm256_shuffle_ps // within each group
#define wide_load_all _mm256_loadu_ps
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

WIDE_INLINE __m128 group_of(wide a, size_t group)
{
    return group == 0 ? _mm256_castps256_ps128(a) : _mm256_extractf128_ps(a, 1);
}

WIDE_INLINE void wide_store3(char *to, wide a, size_t group)
{
    const int third = _mm_extract_ps(group_of(a, group), 2);
    _mm_storeu_si64(to, _mm_castps_si128(group_of(a, group)));
    memcpy(to + 2 * sizeof(float), &third, sizeof third);
}

WIDE_INLINE void wide_store4(void *to, wide a, size_t group)
{
    _mm_storeu_ps(to, group_of(a, group));
}

// The first groups of all three, and then the second ones. Whole stores are much faster than halves.
WIDE_INLINE void wide_store_by_group(char *to, const wide a[3])
{
    _mm256_storeu_ps((void *)to, _mm256_insertf128_ps(a[0], group_of(a[1], 0), 1));
    _mm256_storeu_ps((void *)(to + sizeof *a), _mm256_blend_ps(a[2], a[0], 0xF0));
    _mm256_storeu_ps((void *)(to + 2 * sizeof *a), _mm256_permute2f128_ps(a[1], a[2], 0x31));
}

// The three rows of one vertex's matrix.
typedef struct rows3 {
    __m256 upper;
    __m128 last;
} rows3;

WIDE_INLINE rows3 rows3_scaled(const float *rows, const float *weight)
{
    const wide w = _mm256_broadcast_ss(weight);
    return (rows3){_mm256_mul_ps(_mm256_load_ps(rows), w), _mm_mul_ps(_mm_load_ps(rows + 8), group_of(w, 0))};
}

WIDE_INLINE rows3 rows3_add_scaled(rows3 sum, const float *rows, const float *weight)
{
    const wide w = _mm256_broadcast_ss(weight);
    return (rows3){_mm256_fmadd_ps(_mm256_load_ps(rows), w, sum.upper),
                   _mm_fmadd_ps(_mm_load_ps(rows + 8), group_of(w, 0), sum.last)};
}

// One row of each vertex's matrix, in that vertex's group.
WIDE_INLINE wide wide_of_rows(const rows3 m[QUADS], size_t row)
{
    const wide crossed = _mm256_permute2f128_ps(m[0].upper, m[1].upper, 0x21);
    return row == 0   ? _mm256_blend_ps(m[0].upper, crossed, 0xF0)
           : row == 1 ? _mm256_blend_ps(crossed, m[1].upper, 0xF0)
                      : _mm256_set_m128(m[1].last, m[0].last);
}

// Within each group. `out` may be `m`.
WIDE_INLINE void wide_transpose(const wide m[4], wide out[4])
{
    const wide a = _mm256_shuffle_ps(m[0], m[1], 0x44), b = _mm256_shuffle_ps(m[2], m[3], 0x44);
    const wide c = _mm256_shuffle_ps(m[0], m[1], 0xEE), d = _mm256_shuffle_ps(m[2], m[3], 0xEE);
    out[0] = _mm256_shuffle_ps(a, b, 0x88);
    out[1] = _mm256_shuffle_ps(a, b, 0xDD);
    out[2] = _mm256_shuffle_ps(c, d, 0x88);
    out[3] = _mm256_shuffle_ps(c, d, 0xDD);
}

// The processor's estimate, and one Newton step.
WIDE_INLINE wide wide_inverse_sqrt(wide a)
{
    const wide guess = _mm256_rsqrt_ps(a);
    const wide half = wide_mul(guess, wide_all(0.5f));
    return wide_fma(wide_fnma(wide_mul(a, guess), guess, wide_all(1)), half, guess);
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

#include "skin/kernels_sorted.h"
#include "skin/kernels_wide.h"

vrrigi_skin_kernels vrrigi_skin_kernels_avx2(void)
{
    return (vrrigi_skin_kernels){skin_linear, skin_dual_quat, skin_sorted};
}
#else
vrrigi_skin_kernels vrrigi_skin_kernels_avx2(void)
{
    return vrrigi_skin_kernels_128();
}
#endif
