#include "weights/learned/network.h"

// The trainer has the same.
#define BOUND 4.0f

static inline void run_layer(const float *restrict in, size_t in_count, const float *restrict rows, size_t out_count,
                             float *restrict out)
{
    memcpy(out, rows + in_count * out_count, out_count * sizeof *out);
    for (size_t i = 0; i < in_count; i++)
        for (size_t k = 0; k < out_count; k++)
            out[k] += in[i] * rows[i * out_count + k];
    for (size_t k = 0; k < out_count; k++)
        out[k] = f_max(out[k], 0);
}

float vrrigi_blend_gain(const float features[VRRIGI_FEATURES])
{
    const vrrigi_blend_network *network = &vrrigi_blend_coefficients;
    float first[VRRIGI_FIRST_LAYER], second[VRRIGI_SECOND_LAYER], sum = 0;
    run_layer(features, VRRIGI_FEATURES, (const float *)network->first, VRRIGI_FIRST_LAYER, first);
    run_layer(first, VRRIGI_FIRST_LAYER, (const float *)network->second, VRRIGI_SECOND_LAYER, second);
    for (size_t k = 0; k < VRRIGI_SECOND_LAYER; k++)
        sum += second[k] * network->last[k];
    return BOUND * sum / (BOUND + fabsf(sum));
}
