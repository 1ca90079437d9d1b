// The wide_ calls are described in kernels_avx2.c. With one group a wide, `high` is `low` again.
#include "skin/kernels.h"

#include "core/error.h"

#include <string.h>

#define WIDE_TARGET
#define WIDE_INLINE VRRIGI_INLINE
#define QUADS 1

#if defined(VRRIGI_SSE2)
#include <emmintrin.h>

typedef __m128 wide;

#define wide_all _mm_set1_ps
#define wide_add _mm_add_ps
#define wide_mul _mm_mul_ps
#define wide_div _mm_div_ps
#define wide_shuffle _mm_shuffle_ps
#define wide_inverse_sqrt(a) _mm_div_ps(wide_all(1), _mm_sqrt_ps(a))
#define wide_fma(a, b, c) _mm_add_ps(c, _mm_mul_ps(a, b))
#define wide_fnma(a, b, c) _mm_sub_ps(c, _mm_mul_ps(a, b))
#define wide_with_sign(a, sign) _mm_or_ps(a, _mm_and_ps(sign, wide_all(-0.0f)))
#define wide_positive_places(a) _mm_movemask_ps(_mm_cmpgt_ps(a, wide_all(0)))

WIDE_INLINE void wide_transpose(const wide m[4], wide out[4])
{
    const wide a = _mm_unpacklo_ps(m[0], m[2]), b = _mm_unpacklo_ps(m[1], m[3]);
    const wide c = _mm_unpackhi_ps(m[0], m[2]), d = _mm_unpackhi_ps(m[1], m[3]);
    out[0] = _mm_unpacklo_ps(a, b);
    out[1] = _mm_unpackhi_ps(a, b);
    out[2] = _mm_unpacklo_ps(c, d);
    out[3] = _mm_unpackhi_ps(c, d);
}

WIDE_INLINE wide wide_sum_groups(wide a)
{
    a = wide_add(a, _mm_shuffle_ps(a, a, 0xB1));
    return wide_add(a, _mm_shuffle_ps(a, a, 0x4E));
}

#elif defined(VRRIGI_NEON)
#include <arm_neon.h>

typedef float32x4_t wide;

#define wide_all vdupq_n_f32
#define wide_add vaddq_f32
#define wide_mul vmulq_f32
#define wide_div vdivq_f32
#define wide_inverse_sqrt(a) vdivq_f32(wide_all(1), vsqrtq_f32(a))
#define wide_fma(a, b, c) vfmaq_f32(c, a, b)
#define wide_fnma(a, b, c) vfmsq_f32(c, a, b)
#define wide_with_sign(a, sign) vbslq_f32(vdupq_n_u32(0x80000000u), sign, a)
#define wide_sum_groups(a) wide_all(vaddvq_f32(a))

WIDE_INLINE int wide_positive_places(wide a)
{
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return (int)vaddvq_u32(vandq_u32(vcgtzq_f32(a), vld1q_u32(bits)));
}

WIDE_INLINE void wide_transpose(const wide m[4], wide out[4])
{
    const float32x4x2_t a = vzipq_f32(m[0], m[2]), b = vzipq_f32(m[1], m[3]);
    out[0] = vzip1q_f32(a.val[0], b.val[0]);
    out[1] = vzip2q_f32(a.val[0], b.val[0]);
    out[2] = vzip1q_f32(a.val[1], b.val[1]);
    out[3] = vzip2q_f32(a.val[1], b.val[1]);
}
#endif

#if defined(VRRIGI_SSE2) || defined(VRRIGI_NEON)
WIDE_INLINE wide load4(const void *from)
{
    wide a;
    memcpy(&a, from, sizeof a);
    return a;
}

#define wide_load_all load4
#define wide_load(low, high) ((void)(high), load4(low))
#define wide_spread(low, high) ((void)(high), wide_all(*(low)))
#define wide_store3(to, a, group) memcpy(to, &(a), 3 * sizeof(float))
#define wide_store_by_group(to, a) memcpy(to, a, 3 * sizeof(wide))
#define wide_store4(to, a, group) memcpy(to, &(a), 4 * sizeof(float))

typedef struct rows3 {
    wide rows[3];
} rows3;

WIDE_INLINE rows3 rows3_scaled(const float *rows, const float *weight)
{
    const wide w = wide_all(*weight);
    return (rows3){{wide_mul(load4(rows), w), wide_mul(load4(rows + 4), w), wide_mul(load4(rows + 8), w)}};
}

WIDE_INLINE rows3 rows3_add_scaled(rows3 sum, const float *rows, const float *weight)
{
    for (int row = 0; row < 3; row++)
        sum.rows[row] = wide_fma(load4(rows + 4 * row), wide_all(*weight), sum.rows[row]);
    return sum;
}

#define wide_of_rows(m, row) ((m)[0].rows[row])

#include "skin/kernels_sorted.h"
#include "skin/kernels_wide.h"

vrrigi_skin_kernels vrrigi_skin_kernels_128(void)
{
    return (vrrigi_skin_kernels){skin_linear, skin_dual_quat, skin_sorted};
}
#else
vrrigi_skin_kernels vrrigi_skin_kernels_128(void)
{
    return vrrigi_skin_kernels_scalar();
}
#endif
