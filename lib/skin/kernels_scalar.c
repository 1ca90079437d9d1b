#include "skin/kernels.h"

#include <vrrig/weights.h>

#include "core/math.h"

static v3 read_stream(const vrrigi_skin_batch *batch, uint32_t stream, uint32_t vertex)
{
    v3 value;
    memcpy(&value, batch->streams[stream].in + vertex * batch->streams[stream].in_stride, sizeof value);
    return value;
}

static void write_stream(const vrrigi_skin_batch *batch, uint32_t stream, uint32_t vertex, v3 value)
{
    const vrrigi_skin_stream *s = &batch->streams[stream];
    char *out = s->out + vertex * s->out_stride;
    if (stream == VRRIGI_TANGENTS)
        memmove(out + sizeof value, s->in + vertex * s->in_stride + sizeof value, sizeof(float));
    memcpy(out, &value, sizeof value);
}

static void skin_linear(const vrrigi_skin_batch *batch)
{
    for (uint32_t v = 0; v < batch->vertex_count; v++) {
        float m[VRRIGI_MATRIX_FLOATS] = {0};
        for (size_t i = (size_t)v * batch->influences; i < (size_t)(v + 1) * batch->influences; i++)
            for (int e = 0; e < VRRIGI_MATRIX_FLOATS; e++)
                m[e] += batch->weights[i] * batch->palette[batch->joints[i] * VRRIGI_MATRIX_FLOATS + e];

        for (uint32_t s = 0; s < batch->stream_count; s++) {
            const v3 in = read_stream(batch, s, v);
            const v3 out = v3_make(v3_dot(v3_load(m), in), v3_dot(v3_load(m + 4), in), v3_dot(v3_load(m + 8), in));
            write_stream(batch, s, v, s == VRRIGI_POSITIONS ? v3_add(out, v3_make(m[3], m[7], m[11])) : v3_unit(out));
        }
    }
}

// Kavan et al. 2008, "Geometric skinning with approximate dual quaternion blending".
static void skin_dual_quat(const vrrigi_skin_batch *batch)
{
    for (uint32_t v = 0; v < batch->vertex_count; v++) {
        const size_t first = (size_t)v * batch->influences;
        const quat heaviest = quat_load(batch->palette + batch->joints[first] * VRRIGI_DUAL_QUAT_FLOATS);
        float blend[VRRIGI_DUAL_QUAT_FLOATS] = {0};
        for (size_t i = first; i < first + batch->influences; i++) {
            const float *joint = batch->palette + batch->joints[i] * VRRIGI_DUAL_QUAT_FLOATS;
            const float weight = copysignf(batch->weights[i], quat_dot(heaviest, quat_load(joint)));
            for (int e = 0; e < VRRIGI_DUAL_QUAT_FLOATS; e++)
                blend[e] += weight * joint[e];
        }

        const float scale = 1 / sqrtf(quat_dot(quat_load(blend), quat_load(blend)));
        const quat real = quat_scale(quat_load(blend), scale), dual = quat_scale(quat_load(blend + 4), scale);
        const v3 shift = v3_scale(quat_vector(quat_mul(dual, quat_inverse(real))), 2);
        for (uint32_t s = 0; s < batch->stream_count; s++) {
            const v3 out = quat_rotate(real, read_stream(batch, s, v));
            write_stream(batch, s, v, s == VRRIGI_POSITIONS ? v3_add(out, shift) : v3_unit(out));
        }
    }
}

// Hands one vertex to the loops above. Its heaviest joint goes first, without weight, to set the quaternions' sign.
static void skin_lane(const vrrigi_sorted_batch *sorted, size_t b, size_t lane)
{
    const vrrigi_skin_block *block = &sorted->blocks[b];
    uint16_t joints[1 + VRRIG_MAX_INFLUENCES] = {block->heaviest[lane]};
    float weights[1 + VRRIG_MAX_INFLUENCES] = {0}, values[VRRIGI_STREAM_COUNT][4];
    vrrigi_skin_batch batch = {sorted->matrices, joints, weights, 1, 1, .stream_count = sorted->stream_count};
    for (size_t i = block->first; i < block->first + block->count; i++)
        if (sorted->weights[i].lane[lane] > 0) {
            joints[batch.influences] = sorted->joints[i];
            weights[batch.influences++] = sorted->weights[i].lane[lane];
        }
    for (size_t s = 0; s < batch.stream_count; s++) {
        batch.streams[s] = (vrrigi_skin_stream){(char *)values[s], (char *)values[s], 0, 0};
        for (size_t i = 0; i < skin_stream_width(s); i++)
            values[s][i] = sorted_input(sorted, s, b)[i].lane[lane];
    }
    if (batch.palette)
        skin_linear(&batch);
    batch.palette = sorted->dual_quats;
    if (batch.palette)
        skin_dual_quat(&batch);
    for (size_t s = 0; s < batch.stream_count; s++)
        memcpy(sorted->streams[s].out + (b * VRRIGI_SKIN_BLOCK + lane) * sorted->streams[s].out_stride, values[s],
               skin_stream_width(s) * sizeof(float));
}

static void skin_sorted(const vrrigi_sorted_batch *batch)
{
    for (size_t v = 0; v < (size_t)batch->block_count * VRRIGI_SKIN_BLOCK; v++)
        skin_lane(batch, v / VRRIGI_SKIN_BLOCK, v % VRRIGI_SKIN_BLOCK);
}

vrrigi_skin_kernels vrrigi_skin_kernels_scalar(void)
{
    return (vrrigi_skin_kernels){skin_linear, skin_dual_quat, skin_sorted};
}
