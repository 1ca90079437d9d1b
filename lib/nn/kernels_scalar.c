#include "nn/kernels.h"

void vrrigi_kernel_scalar(const int8_t *panel, const vrrigi_patches *in, int32_t (*sums)[VRRIGI_PANEL])
{
    for (uint32_t item = 0; item < in->item_count; item++) {
        const int8_t *weights = panel;
        memset(sums[item], 0, sizeof *sums);
        for (uint32_t run = 0; run < in->run_count; run++) {
            const int16_t *values = in->values + item * in->item_stride + run * in->run_stride;
            for (uint32_t column = 0; column < in->run_length; column += 2)
                for (uint32_t row = 0; row < VRRIGI_PANEL; row++, weights += 2)
                    sums[item][row] += weights[0] * values[column] + weights[1] * values[column + 1];
        }
    }
}
