#include "track/network.h"

#include "core/error.h"
#include "core/math.h"

#include "track/network_weights.inc"

enum {
    WIDTH = 192,
    MEMORY = VRRIGI_NETWORK_MEMORY,
    INPUT_LIMIT = 8 // standard deviations
};

_Static_assert(VRRIGI_COUNT_OF(input_means) == VRRIGI_NETWORK_INPUTS && VRRIGI_COUNT_OF(embed_biases) == WIDTH &&
                   VRRIGI_COUNT_OF(gates_of_memory_biases) / 3 == MEMORY,
               "the weights are for another network");

// A Pade approximant, within 0.0015. It has no branch, so loops over it vectorise.
static inline float fast_tanh(float x)
{
    const float limit = 3.64f, t = (fabsf(x + limit) - fabsf(x - limit)) / 2, square = t * t;
    return t * (945 + square * (105 + square)) / (945 + square * (420 + square * 15));
}

static inline float sigmoid(float x)
{
    return 0.5f + 0.5f * fast_tanh(0.5f * x);
}

// x += SiLU(layer(input))
static void add_layer(const vrrigi_layer *layer, vrrigi_layer_kernel kernel, const float *input, float *x)
{
    float y[WIDTH];
    vrrigi_layer_apply(layer, kernel, input, y);
    for (int i = 0; i < WIDTH; i++)
        x[i] += y[i] * sigmoid(y[i]);
}

// A gated recurrent unit, with its gates in PyTorch's order.
static void remember(vrrigi_layer_kernel kernel, const float *x, float *memory)
{
    float seen[3 * MEMORY], recalled[3 * MEMORY];
    vrrigi_layer_apply(&gates_of_input, kernel, x, seen);
    vrrigi_layer_apply(&gates_of_memory, kernel, memory, recalled);
    for (int i = 0; i < MEMORY; i++) {
        const float reset = sigmoid(seen[i] + recalled[i]), keep = sigmoid(seen[MEMORY + i] + recalled[MEMORY + i]);
        memory[i] = f_lerp(fast_tanh(seen[2 * MEMORY + i] + reset * recalled[2 * MEMORY + i]), memory[i], keep);
    }
}

void vrrigi_network_step(vrrigi_layer_kernel kernel, const float inputs[VRRIGI_NETWORK_INPUTS],
                         float memory[VRRIGI_NETWORK_MEMORY], float outputs[VRRIGI_NETWORK_OUTPUTS])
{
    float padded[WIDTH] = {0}, x[WIDTH + MEMORY] = {0};
    for (int i = 0; i < VRRIGI_NETWORK_INPUTS; i++)
        padded[i] = f_clamp((inputs[i] - input_means[i]) * input_gains[i], -INPUT_LIMIT, INPUT_LIMIT);
    add_layer(&embed, kernel, padded, x);
    add_layer(&encode, kernel, x, x);
    remember(kernel, x, memory);
    memcpy(x + WIDTH, memory, MEMORY * sizeof *memory);
    add_layer(&decode, kernel, x, x);
    vrrigi_layer_apply(&answer, kernel, x, padded);
    memcpy(outputs, padded, VRRIGI_NETWORK_OUTPUTS * sizeof *outputs);
}
