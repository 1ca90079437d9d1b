// The skinning loops, once for each instruction set.
#pragma once

#include <vrrig/weights.h>

#include "core/cpu.h"
#include "core/math.h"

#include <stddef.h>
#include <stdint.h>

// The most vertices that a kernel takes at a time.
#define VRRIGI_SKIN_BLOCK 8
#define VRRIGI_MOST_RUN_JOINTS 3
#define VRRIGI_MOST_BLOCK_JOINTS (VRRIGI_SKIN_BLOCK * VRRIG_MAX_INFLUENCES)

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

// A value for each vertex of a block.
typedef struct vrrigi_skin_lanes {
    float lane[VRRIGI_SKIN_BLOCK];
} vrrigi_skin_lanes;

// Vertices that are skinned side by side, with one list of joints among them.
typedef struct vrrigi_skin_block {
    uint32_t first, count; // in the batch's joints and weights
    uint32_t run;          // blocks from this one on that are skinned as a run with the same few joints; else 0
    uint16_t heaviest[VRRIGI_SKIN_BLOCK];
} vrrigi_skin_block;

// The streams' `in` has a vrrigi_skin_lanes for each coordinate of each block in turn, and `in_stride` is unused.
// Directions have unit length, or none.
typedef struct vrrigi_sorted_batch {
    const float *matrices;   // NULL to leave them out, like the next
    const float *dual_quats; // follow the matrices
    const vrrigi_skin_block *blocks;
    const uint16_t *joints;
    const vrrigi_skin_lanes *weights;
    uint32_t block_count, stream_count;
    vrrigi_skin_stream streams[VRRIGI_STREAM_COUNT];
} vrrigi_sorted_batch;

static inline size_t skin_stream_width(size_t stream)
{
    return stream == VRRIGI_TANGENTS ? 4 : 3;
}

// A block's coordinates in one stream.
static inline const vrrigi_skin_lanes *sorted_input(const vrrigi_sorted_batch *batch, size_t stream, size_t block)
{
    return (const vrrigi_skin_lanes *)(const void *)batch->streams[stream].in + block * skin_stream_width(stream);
}

typedef struct vrrigi_skin_kernels {
    void (*linear)(const vrrigi_skin_batch *batch);
    void (*dual_quat)(const vrrigi_skin_batch *batch);
    void (*sorted)(const vrrigi_sorted_batch *batch);
} vrrigi_skin_kernels;

// The reference for the others, and what runs where there are no vector instructions.
vrrigi_skin_kernels vrrigi_skin_kernels_scalar(void);

// SSE2 or NEON; the scalar ones on other processors.
vrrigi_skin_kernels vrrigi_skin_kernels_128(void);

// The 128-bit ones on other processors.
vrrigi_skin_kernels vrrigi_skin_kernels_avx2(void);
