#include "core/cpu.h"
#include "nn/kernels.h"

#ifdef VRRIGI_AVX2
#include <immintrin.h>

#define KERNEL vrrigi_kernel_avx2
#define TARGET VRRIGI_TARGET_AVX2
#define TILE 4

typedef struct halves {
    __m256i low, high;
} totals, weights;

TARGET static inline totals zero(void)
{
    return (totals){_mm256_setzero_si256(), _mm256_setzero_si256()};
}

TARGET static inline weights load(const int8_t *from)
{
    const __m128i *bytes = (const __m128i *)from;
    return (weights){_mm256_cvtepi8_epi16(_mm_loadu_si128(bytes)), _mm256_cvtepi8_epi16(_mm_loadu_si128(bytes + 1))};
}

TARGET static inline totals add(totals t, weights w, const int16_t *pair)
{
    const __m256i pairs = _mm256_set1_epi32(vrrigi_input_pair(pair));
    return (totals){_mm256_add_epi32(t.low, _mm256_madd_epi16(w.low, pairs)),
                    _mm256_add_epi32(t.high, _mm256_madd_epi16(w.high, pairs))};
}

TARGET static inline void store(int32_t *to, totals t)
{
    _mm256_storeu_si256((__m256i *)to, t.low);
    _mm256_storeu_si256((__m256i *)to + 1, t.high);
}

#include "nn/kernels_tiled.h"
#endif
