// Dense, recurrent and convolutional layers. Weights have 8 bits and a scale for each row; inputs are rounded to 16
// bits as they come. Every vector is padded with zeros to a multiple of VRRIGI_PANEL, and its length counts the
// padding.
#pragma once

#include "core/job.h"
#include "core/math.h"
#include "nn/kernels.h"

#define VRRIGI_PADDED(count) (((count) + VRRIGI_PANEL - 1) / VRRIGI_PANEL * VRRIGI_PANEL)

typedef struct vrrigi_layer {
    uint32_t inputs, outputs;
    uint32_t side;         // of a convolution's window: 1 or 3. A dense layer's is 1.
    const int8_t *weights; // panel after panel; a row's columns go by line of the window, place in it, and input
    const float *steps;    // what a weight of 1 is worth in each row
    const float *biases;
    vrrigi_kernel *kernel;
    bool has_avx2; // for the rounding and scaling around the kernel
} vrrigi_layer;

// Applies a layer to `count` vectors. A vector's result does not depend on the others. `rounded` is work space for as
// many values as `in` has, or as its first 32 vectors have, and `out` may be `in` if the layer keeps the length. Does
// not allocate.
void vrrigi_dense(const vrrigi_layer *layer, const float *in, uint32_t count, int16_t *rounded, float *out);

// A gated recurrent unit. Each layer gives its three gates in PyTorch's order.
typedef struct vrrigi_gru {
    vrrigi_layer of_input, of_memory;
} vrrigi_gru;

// Advances `count` memories by a step. `gates` is work space for six values to each of theirs, and `rounded` for the
// longer of input and memory. Does not allocate.
void vrrigi_gru_step(const vrrigi_gru *gru, const float *in, uint32_t count, int16_t *rounded, float *gates,
                     float *memory);

// Pixel after pixel, line after line, each with all its channels.
typedef struct vrrigi_image {
    uint32_t width, height, channels;
    float *values;
} vrrigi_image;

static inline size_t vrrigi_image_size(vrrigi_image image)
{
    return (size_t)image.width * image.height * image.channels;
}

static inline float *vrrigi_pixel(vrrigi_image image, uint32_t x, uint32_t y)
{
    return image.values + ((size_t)y * image.width + x) * image.channels;
}

// Centres the window on every `stride`th pixel, with zeros beyond the edges. The job holds the result.
VRRIGI_CHECKED vrrig_result vrrigi_convolve(vrrigi_job *job, const vrrigi_layer *layer, vrrigi_image in,
                                            uint32_t stride, vrrigi_image *out);

static inline void vrrigi_rectify(float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = f_max(values[i], 0);
}

// A Pade approximant, within 0.0015. It has no branch, so loops over it vectorise.
static inline float vrrigi_tanh(float x)
{
    const float limit = 3.64f, t = (fabsf(x + limit) - fabsf(x - limit)) / 2, square = t * t;
    return t * (945 + square * (105 + square)) / (945 + square * (420 + square * 15));
}

static inline float vrrigi_sigmoid(float x)
{
    return 0.5f + 0.5f * vrrigi_tanh(0.5f * x);
}
