// A dense layer with 8-bit weights. Its sums are integers, so every kernel gives the same bits.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define VRRIGI_LAYER_BLOCK_ROWS 4
#define VRRIGI_LAYER_BLOCK_COLUMNS 16
#define VRRIGI_LAYER_LIMIT 384 // rows or columns; 512 products of 8 by 16 bits could overflow a sum

typedef struct vrrigi_layer {
    int rows, columns;     // whole blocks
    const int8_t *weights; // block after block along the rows, each block row by row
    const float *steps;    // what a weight of 1 is worth in each row
    const float *biases;
} vrrigi_layer;

typedef void (*vrrigi_layer_kernel)(const vrrigi_layer *layer, const int16_t *input, int32_t *sums);

// The reference for the vector kernels.
void vrrigi_layer_sum_scalar(const vrrigi_layer *layer, const int16_t *input, int32_t *sums);

// The fastest kernel that the processor has.
vrrigi_layer_kernel vrrigi_layer_kernel_choose(bool has_avx2);

// output = weights * input + biases, with the input rounded to 16 bits of its largest value.
void vrrigi_layer_apply(const vrrigi_layer *layer, vrrigi_layer_kernel kernel, const float *input, float *output);
