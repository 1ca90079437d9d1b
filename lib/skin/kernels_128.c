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
#define wide_sqrt _mm_sqrt_ps
#define wide_fma(a, b, c) _mm_add_ps(c, _mm_mul_ps(a, b))
#define wide_fnma(a, b, c) _mm_sub_ps(c, _mm_mul_ps(a, b))
#define wide_with_sign(a, sign) _mm_or_ps(a, _mm_and_ps(sign, wide_all(-0.0f)))
#define wide_positive_places(a) _mm_movemask_ps(_mm_cmpgt_ps(a, wide_all(0)))
#define wide_transpose(m) _MM_TRANSPOSE4_PS((m)[0], (m)[1], (m)[2], (m)[3])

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
#define wide_sqrt vsqrtq_f32
#define wide_fma(a, b, c) vfmaq_f32(c, a, b)
#define wide_fnma(a, b, c) vfmsq_f32(c, a, b)
#define wide_with_sign(a, sign) vbslq_f32(vdupq_n_u32(0x80000000u), sign, a)
#define wide_sum_groups(a) wide_all(vaddvq_f32(a))

WIDE_INLINE int wide_positive_places(wide a)
{
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return (int)vaddvq_u32(vandq_u32(vcgtzq_f32(a), vld1q_u32(bits)));
}

WIDE_INLINE void wide_transpose(wide m[4])
{
    const float32x4x2_t a = vzipq_f32(m[0], m[2]), b = vzipq_f32(m[1], m[3]);
    m[0] = vzip1q_f32(a.val[0], b.val[0]);
    m[1] = vzip2q_f32(a.val[0], b.val[0]);
    m[2] = vzip1q_f32(a.val[1], b.val[1]);
    m[3] = vzip2q_f32(a.val[1], b.val[1]);
}
#endif

#if defined(VRRIGI_SSE2) || defined(VRRIGI_NEON)
WIDE_INLINE wide load4(const void *from)
{
    wide a;
    memcpy(&a, from, sizeof a);
    return a;
}

#define wide_load(low, high) load4(low)
#define wide_spread(low, high) wide_all(*(low))
#define wide_store3(low, high, a) ((void)(high), memcpy(low, &(a), 3 * sizeof(float)))
#define wide_store4(low, high, a) ((void)(high), memcpy(low, &(a), 4 * sizeof(float)))

#include "skin/kernels_wide.h"

vrrigi_skin_kernels vrrigi_skin_kernels_128(void)
{
    return (vrrigi_skin_kernels){skin_linear, skin_dual_quat};
}
#else
vrrigi_skin_kernels vrrigi_skin_kernels_128(void)
{
    return vrrigi_skin_kernels_scalar();
}
#endif
