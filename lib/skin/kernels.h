// The skinning loops, once for each instruction set.
#pragma once

#include "core/cpu.h"

#include <stddef.h>
#include <stdint.h>

// The most vertices that a kernel takes at a time.
#define VRRIGI_SKIN_BLOCK 8

// Floats a joint in a palette: a matrix by rows, which fills one cache line, or a real and then a dual quaternion.
enum {
    VRRIGI_MATRIX_FLOATS = 16,
    VRRIGI_DUAL_QUAT_FLOATS = 8
};

enum {
    VRRIGI_POSITIONS,
    VRRIGI_NORMALS,
    VRRIGI_TANGENTS,
    VRRIGI_STREAM_COUNT
};

typedef struct vrrigi_skin_stream {
    const char *in;
    char *out;
    size_t in_stride, out_stride;
} vrrigi_skin_stream;

// A kernel reads four floats wherever it needs three.
typedef struct vrrigi_skin_batch {
    const float *palette;
    const uint16_t *joints;
    const float *weights;
    uint32_t influences;
    uint32_t vertex_count; // a multiple of the block
    uint32_t stream_count;
    vrrigi_skin_stream streams[VRRIGI_STREAM_COUNT];
} vrrigi_skin_batch;

typedef void (*vrrigi_skin_kernel)(const vrrigi_skin_batch *batch);

typedef struct vrrigi_skin_kernels {
    vrrigi_skin_kernel linear, dual_quat;
} vrrigi_skin_kernels;

// The reference for the others, and what runs where there are no vector instructions.
vrrigi_skin_kernels vrrigi_skin_kernels_scalar(void);

// SSE2 or NEON; the scalar ones on other processors.
vrrigi_skin_kernels vrrigi_skin_kernels_128(void);

// The 128-bit ones on other processors.
vrrigi_skin_kernels vrrigi_skin_kernels_avx2(void);
