#include "nn/layer.h"

#include "core/cpu.h"
#include "core/parallel.h"

// Items whose sums are on the stack at once.
#define BATCH 32

// Inputs beyond some tens of thousands count as scaled down to that, so no weights, however wild, lead to infinity.
#define LARGEST_STEP 1.0f

// The bits of 2^-27, whose reciprocal is safely finite.
#define LEAST_MAGNITUDE (100 << 23)

static uint32_t column_count(const vrrigi_layer *layer)
{
    return layer->side * layer->side * layer->inputs;
}

// Compares the bits, which order like the magnitudes: compilers vectorise that, and not a maximum of floats.
VRRIGI_INLINE float largest_magnitude(const float *values, size_t count)
{
    int32_t largest = LEAST_MAGNITUDE;
    for (size_t i = 0; i < count; i++) {
        int32_t bits;
        memcpy(&bits, values + i, sizeof bits);
        bits &= INT32_MAX;
        largest = bits > largest ? bits : largest;
    }
    float magnitude;
    memcpy(&magnitude, &largest, sizeof magnitude);
    return magnitude;
}

// What 1 is worth among the rounded inputs. Past 512 columns they get fewer bits, so that no sum overflows.
VRRIGI_INLINE float input_step(const vrrigi_layer *layer, const float *values, size_t count)
{
    const uint32_t levels = u32_min(INT16_MAX, INT32_MAX / -INT8_MIN / column_count(layer)) - 1;
    return largest_magnitude(values, count) / (float)levels;
}

VRRIGI_INLINE void round_inputs(const float *values, size_t count, float step, int16_t *out)
{
    const float gain = 1 / step;
    for (size_t i = 0; i < count; i++)
        out[i] = (int16_t)(values[i] * gain);
}

VRRIGI_INLINE void scale_sums(const int32_t *restrict sums, float input_step, const float *restrict steps,
                              const float *restrict biases, float *restrict out)
{
    VRRIGI_KEEP_LOOP
    for (int row = 0; row < VRRIGI_PANEL; row++)
        out[row] = (float)sums[row] * input_step * steps[row] + biases[row];
}

// For at most BATCH items.
VRRIGI_INLINE void multiply(const vrrigi_layer *layer, const vrrigi_patches *in, const float *input_steps, float *out)
{
    int32_t sums[BATCH][VRRIGI_PANEL];
    for (size_t row = 0; row < layer->outputs; row += VRRIGI_PANEL) {
        layer->kernel(layer->weights + row * column_count(layer), in, sums);
        for (size_t i = 0; i < in->item_count; i++)
            scale_sums(sums[i], input_steps[i], layer->steps + row, layer->biases + row,
                       out + i * layer->outputs + row);
    }
}

VRRIGI_INLINE void dense(const vrrigi_layer *layer, const float *in, uint32_t count, int16_t *rounded, float *out)
{
    const size_t length = layer->inputs;
    for (uint32_t first = 0; first < count; first += BATCH) {
        const vrrigi_patches patches = {rounded, length, 0, u32_min(count - first, BATCH), 1, layer->inputs};
        float steps[BATCH];
        for (size_t i = 0; i < patches.item_count; i++)
            steps[i] = input_step(layer, in + i * length, length);
        for (size_t i = 0; i < patches.item_count; i++, in += length) {
            round_inputs(in, length, steps[i], rounded + i * length);
            steps[i] = f_min(steps[i], LARGEST_STEP);
        }
        multiply(layer, &patches, steps, out + (size_t)first * layer->outputs);
    }
}

// The same code with wider vectors, and so the same bits.
VRRIGI_TARGET_AVX2 static void dense_wide(const vrrigi_layer *layer, const float *in, uint32_t count, int16_t *rounded,
                                          float *out)
{
    dense(layer, in, count, rounded, out);
}

VRRIGI_TARGET_AVX2 static void multiply_wide(const vrrigi_layer *layer, const vrrigi_patches *in,
                                             const float *input_steps, float *out)
{
    multiply(layer, in, input_steps, out);
}

void vrrigi_dense(const vrrigi_layer *layer, const float *in, uint32_t count, int16_t *rounded, float *out)
{
    if (layer->has_avx2)
        dense_wide(layer, in, count, rounded, out);
    else
        dense(layer, in, count, rounded, out);
}

void vrrigi_gru_step(const vrrigi_gru *gru, const float *in, uint32_t count, int16_t *rounded, float *gates,
                     float *memory)
{
    const size_t size = gru->of_memory.inputs;
    float *seen = gates, *recalled = gates + 3 * size * count;
    vrrigi_dense(&gru->of_input, in, count, rounded, seen);
    vrrigi_dense(&gru->of_memory, memory, count, rounded, recalled);
    for (uint32_t item = 0; item < count; item++, seen += 3 * size, recalled += 3 * size, memory += size)
        for (size_t i = 0; i < size; i++) {
            const float reset = vrrigi_sigmoid(seen[i] + recalled[i]);
            const float keep = vrrigi_sigmoid(seen[size + i] + recalled[size + i]);
            memory[i] = f_lerp(vrrigi_tanh(seen[2 * size + i] + reset * recalled[2 * size + i]), memory[i], keep);
        }
}

typedef struct convolution {
    const vrrigi_layer *layer;
    const int16_t *rounded; // with a border of zeros
    size_t line_length;
    uint32_t stride;
    float steps[BATCH]; // all alike: a window mixes pixels, so they share one
    vrrigi_image out;
} convolution;

static void convolve_line(void *argument, uint32_t y, uint32_t worker)
{
    (void)worker;
    const convolution *c = argument;
    const size_t hop = (size_t)c->stride * c->layer->inputs;
    for (uint32_t x = 0; x < c->out.width; x += BATCH) {
        const vrrigi_patches windows = {.values = c->rounded + (size_t)y * c->stride * c->line_length + x * hop,
                                        .item_stride = hop,
                                        .run_stride = c->line_length,
                                        .item_count = u32_min(c->out.width - x, BATCH),
                                        .run_count = c->layer->side,
                                        .run_length = c->layer->side * c->layer->inputs};
        if (c->layer->has_avx2)
            multiply_wide(c->layer, &windows, c->steps, vrrigi_pixel(c->out, x, y));
        else
            multiply(c->layer, &windows, c->steps, vrrigi_pixel(c->out, x, y));
    }
}

vrrig_result vrrigi_convolve(vrrigi_job *job, const vrrigi_layer *layer, vrrigi_image in, uint32_t stride,
                             vrrigi_image *out)
{
    const size_t border = layer->side / 2, line_length = (in.width + 2 * border) * in.channels;
    int16_t *rounded;
    *out = (vrrigi_image){(in.width + stride - 1) / stride, (in.height + stride - 1) / stride, layer->outputs, NULL};
    VRRIGI_SCRATCH(job, out->values, vrrigi_image_size(*out));
    VRRIGI_SCRATCH(job, rounded, (in.height + 2 * border) * line_length);

    const float step = input_step(layer, in.values, vrrigi_image_size(in));
    convolution c = {layer, rounded, line_length, stride, {0}, *out};
    for (int i = 0; i < BATCH; i++)
        c.steps[i] = f_min(step, LARGEST_STEP);
    for (uint32_t y = 0; y < in.height; y++)
        round_inputs(vrrigi_pixel(in, 0, y), (size_t)in.width * in.channels, step,
                     rounded + (y + border) * line_length + border * in.channels);
    vrrigi_parallel_for(job->context, out->height, convolve_line, &c);
    vrrigi_scratch_free(job, rounded);
    return VRRIG_OK;
}
