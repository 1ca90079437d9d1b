#include "track/layer.h"

#include "core/cpu.h"
#include "core/math.h"

#if defined(VRRIGI_AVX2) || defined(VRRIGI_SSE2)
#include <immintrin.h>
#elif defined(VRRIGI_NEON)
#include <arm_neon.h>
#endif

enum {
    ROWS = VRRIGI_LAYER_BLOCK_ROWS,
    COLUMNS = VRRIGI_LAYER_BLOCK_COLUMNS
};

void vrrigi_layer_sum_scalar(const vrrigi_layer *layer, const int16_t *input, int32_t *sums)
{
    const int8_t *weights = layer->weights;
    memset(sums, 0, (size_t)layer->rows * sizeof *sums);
    for (int row = 0; row < layer->rows; row += ROWS)
        for (int column = 0; column < layer->columns; column += COLUMNS)
            for (int r = 0; r < ROWS; r++, weights += COLUMNS)
                for (int c = 0; c < COLUMNS; c++)
                    sums[row + r] += weights[c] * input[column + c];
}

#if defined(VRRIGI_AVX2)
VRRIGI_TARGET_AVX2 static inline __m256i add_products_avx2(__m256i sum, const __m128i *weights, __m256i input)
{
    return _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_cvtepi8_epi16(_mm_loadu_si128(weights)), input));
}

VRRIGI_TARGET_AVX2 static void sum_avx2(const vrrigi_layer *layer, const int16_t *input, int32_t *sums)
{
    const __m128i *weights = (const __m128i *)layer->weights;
    const int rows = layer->rows, columns = layer->columns;
    for (int row = 0; row < rows; row += ROWS) {
        __m256i a = _mm256_setzero_si256(), b = a, c = a, d = a;
        for (int column = 0; column < columns; column += COLUMNS, weights += ROWS) {
            const __m256i x = _mm256_loadu_si256((const __m256i *)(input + column));
            a = add_products_avx2(a, weights, x);
            b = add_products_avx2(b, weights + 1, x);
            c = add_products_avx2(c, weights + 2, x);
            d = add_products_avx2(d, weights + 3, x);
        }
        const __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
        _mm_storeu_si128((__m128i *)(sums + row),
                         _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1)));
    }
}
#endif

#if defined(VRRIGI_SSE2)
static int32_t sum_row(const int8_t *weights, const int16_t *input, int columns)
{
    __m128i sum = _mm_setzero_si128();
    for (int column = 0; column < columns; column += COLUMNS, weights += (size_t)ROWS * COLUMNS) {
        const __m128i *x = (const __m128i *)(input + column), w = _mm_loadu_si128((const __m128i *)weights);
        const __m128i signs = _mm_cmplt_epi8(w, _mm_setzero_si128());
        sum = _mm_add_epi32(sum, _mm_madd_epi16(_mm_unpacklo_epi8(w, signs), _mm_loadu_si128(x)));
        sum = _mm_add_epi32(sum, _mm_madd_epi16(_mm_unpackhi_epi8(w, signs), _mm_loadu_si128(x + 1)));
    }
    sum = _mm_add_epi32(sum, _mm_srli_si128(sum, 8));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_srli_si128(sum, 4)));
}
#elif defined(VRRIGI_NEON)
static int32_t sum_row(const int8_t *weights, const int16_t *input, int columns)
{
    int32x4_t low = vdupq_n_s32(0), high = low;
    for (int column = 0; column < columns; column += COLUMNS, weights += (size_t)ROWS * COLUMNS)
        for (int half = 0; half < COLUMNS; half += 8) {
            const int16x8_t w = vmovl_s8(vld1_s8(weights + half)), x = vld1q_s16(input + column + half);
            low = vmlal_s16(low, vget_low_s16(w), vget_low_s16(x));
            high = vmlal_high_s16(high, w, x);
        }
    return vaddvq_s32(vaddq_s32(low, high));
}
#endif

#if defined(VRRIGI_SSE2) || defined(VRRIGI_NEON)
static void sum_baseline(const vrrigi_layer *layer, const int16_t *input, int32_t *sums)
{
    for (int row = 0; row < layer->rows; row++) {
        const int first = (row - row % ROWS) * layer->columns + row % ROWS * COLUMNS;
        sums[row] = sum_row(layer->weights + first, input, layer->columns);
    }
}
#else
#define sum_baseline vrrigi_layer_sum_scalar
#endif

vrrigi_layer_kernel vrrigi_layer_kernel_choose(bool has_avx2)
{
#if defined(VRRIGI_AVX2)
    if (has_avx2)
        return sum_avx2;
#endif
    (void)has_avx2;
    return sum_baseline;
}

// Compares the bits, which order like the magnitudes: compilers vectorise that, and not a maximum of floats.
static float largest_magnitude(const float *values, int count)
{
    int32_t largest = 0x00800000 * 100; // 2^-27, so that the reciprocal is finite
    for (int i = 0; i < count; i++) {
        int32_t bits;
        memcpy(&bits, values + i, sizeof bits);
        bits &= INT32_MAX;
        largest = bits > largest ? bits : largest;
    }
    float magnitude;
    memcpy(&magnitude, &largest, sizeof magnitude);
    return magnitude;
}

void vrrigi_layer_apply(const vrrigi_layer *layer, vrrigi_layer_kernel kernel, const float *input, float *output)
{
    int16_t rounded[VRRIGI_LAYER_LIMIT];
    int32_t sums[VRRIGI_LAYER_LIMIT];
    const float step = largest_magnitude(input, layer->columns) / (INT16_MAX - 1), gain = 1 / step;
    for (int column = 0; column < layer->columns; column++)
        rounded[column] = (int16_t)(input[column] * gain);
    kernel(layer, rounded, sums);
    for (int row = 0; row < layer->rows; row++)
        output[row] = (float)sums[row] * step * layer->steps[row] + layer->biases[row];
}
