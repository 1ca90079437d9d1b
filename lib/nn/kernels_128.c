// The kernel for the 128-bit vectors that every supported processor has.
#include "core/cpu.h"
#include "nn/kernels.h"

#define KERNEL vrrigi_kernel_128
#define TARGET
#define TILE 2

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>

typedef v128_t four_sums, four_rows;

static inline four_sums no_sums(void)
{
    return wasm_i32x4_splat(0);
}

static inline four_rows load_rows(const int8_t *from)
{
    return wasm_i16x8_load8x8(from);
}

static inline four_sums add_rows(four_sums sums, four_rows rows, const int16_t *pair)
{
    return wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(rows, wasm_i32x4_splat(vrrigi_input_pair(pair))));
}

static inline void store_sums(int32_t *to, four_sums sums)
{
    wasm_v128_store(to, sums);
}
#elif defined(VRRIGI_SSE2)
#include <emmintrin.h>

typedef __m128i four_sums, four_rows;

static inline four_sums no_sums(void)
{
    return _mm_setzero_si128();
}

static inline four_rows load_rows(const int8_t *from)
{
    const __m128i bytes = _mm_loadl_epi64((const __m128i *)from);
    return _mm_srai_epi16(_mm_unpacklo_epi8(bytes, bytes), 8);
}

static inline four_sums add_rows(four_sums sums, four_rows rows, const int16_t *pair)
{
    return _mm_add_epi32(sums, _mm_madd_epi16(rows, _mm_set1_epi32(vrrigi_input_pair(pair))));
}

static inline void store_sums(int32_t *to, four_sums sums)
{
    _mm_storeu_si128((__m128i *)to, sums);
}
#elif defined(VRRIGI_NEON)
#include <arm_neon.h>

// NEON cannot add neighbouring products as it makes them, so a row keeps two sums until the end.
typedef int32x4x2_t four_sums;
typedef int16x8_t four_rows;

static inline four_sums no_sums(void)
{
    return (four_sums){{vdupq_n_s32(0), vdupq_n_s32(0)}};
}

static inline four_rows load_rows(const int8_t *from)
{
    return vmovl_s8(vld1_s8(from));
}

static inline four_sums add_rows(four_sums sums, four_rows rows, const int16_t *pair)
{
    const int16x8_t pairs = vreinterpretq_s16_s32(vdupq_n_s32(vrrigi_input_pair(pair)));
    return (four_sums){
        {vmlal_s16(sums.val[0], vget_low_s16(rows), vget_low_s16(pairs)), vmlal_high_s16(sums.val[1], rows, pairs)}};
}

static inline void store_sums(int32_t *to, four_sums sums)
{
    vst1q_s32(to, vpaddq_s32(sums.val[0], sums.val[1]));
}
#else
#define NO_VECTORS
#endif

#ifdef NO_VECTORS
void vrrigi_kernel_128(const int8_t *panel, const vrrigi_patches *in, int32_t (*sums)[VRRIGI_PANEL])
{
    vrrigi_kernel_scalar(panel, in, sums);
}
#else
typedef struct totals {
    four_sums a, b, c, d;
} totals;

typedef struct weights {
    four_rows a, b, c, d;
} weights;

static inline totals zero(void)
{
    return (totals){no_sums(), no_sums(), no_sums(), no_sums()};
}

static inline weights load(const int8_t *from)
{
    return (weights){load_rows(from), load_rows(from + 8), load_rows(from + 16), load_rows(from + 24)};
}

static inline totals add(totals t, weights w, const int16_t *pair)
{
    return (totals){add_rows(t.a, w.a, pair), add_rows(t.b, w.b, pair), add_rows(t.c, w.c, pair),
                    add_rows(t.d, w.d, pair)};
}

static inline void store(int32_t *to, totals t)
{
    store_sums(to, t.a);
    store_sums(to + 4, t.b);
    store_sums(to + 8, t.c);
    store_sums(to + 12, t.d);
}

#include "nn/kernels_tiled.h"
#endif
