// The one loop under every layer: 8-bit weights times 16-bit inputs. Its sums are integers, so every kernel gives the
// same bits.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Rows that are summed together. Their weights lie by pairs of columns: row 0's two, then row 1's, and so on.
#define VRRIGI_PANEL 16

// The inputs of several items. A dense layer's item is one run of values, and a convolution's has a run for each line
// of its window.
typedef struct vrrigi_patches {
    const int16_t *values;
    size_t item_stride, run_stride;
    uint32_t item_count, run_count, run_length; // the length is a multiple of VRRIGI_PANEL
} vrrigi_patches;

// Gives each item's sums with one panel of weights.
typedef void vrrigi_kernel(const int8_t *panel, const vrrigi_patches *in, int32_t (*sums)[VRRIGI_PANEL]);

vrrigi_kernel vrrigi_kernel_scalar; // the reference
vrrigi_kernel vrrigi_kernel_128;    // SSE2, NEON or WebAssembly's vectors; without any, the reference
vrrigi_kernel vrrigi_kernel_avx2;   // these two exist where core/cpu.h defines VRRIGI_AVX2
vrrigi_kernel vrrigi_kernel_avx512;

// The fastest that a processor with these can run.
vrrigi_kernel *vrrigi_kernel_choose(bool has_avx2, bool has_avx512);

// Two inputs as one word, to be spread over a vector.
static inline int32_t vrrigi_input_pair(const int16_t *values)
{
    int32_t pair;
    memcpy(&pair, values, sizeof pair);
    return pair;
}
