// AVX-512 with VNNI: one instruction multiplies and adds a pair of columns for a whole panel.
#include "core/cpu.h"
#include "nn/kernels.h"

#ifdef VRRIGI_AVX2
#ifndef KERNEL // a test builds this file over emulated instructions
#include <immintrin.h>

#define KERNEL vrrigi_kernel_avx512
#define TARGET VRRIGI_TARGET_AVX512
#endif
#define TILE 8

typedef __m512i totals, weights;

TARGET static inline totals zero(void)
{
    return _mm512_setzero_si512();
}

TARGET static inline weights load(const int8_t *from)
{
    return _mm512_cvtepi8_epi16(_mm256_loadu_si256((const __m256i *)from));
}

TARGET static inline totals add(totals t, weights w, const int16_t *pair)
{
    return _mm512_dpwssd_epi32(t, w, _mm512_set1_epi32(vrrigi_input_pair(pair)));
}

TARGET static inline void store(int32_t *to, totals t)
{
    _mm512_storeu_si512(to, t);
}

#include "nn/kernels_tiled.h"
#endif
