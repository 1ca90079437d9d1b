// The vector kernels for vertices in any order, each with its own joints.
//
// A span of blocks is blended and moved in one loop, and stored in others.
#include "skin/wide.h"

// Neighbours in a vertex buffer tend to have as many joints as each other, so empty places come in whole blocks.
WIDE_INLINE size_t places_used_of_four(const float *weights)
{
    wide sum = wide_load_all(weights);
    FOR_EACH (i, 3)
        sum = wide_add(sum, wide_load_all(weights + (i + 1) * BLOCK));
    const int places = wide_positive_places(sum);
    return places <= 1 ? 1 : places <= 3 ? 2 : places <= 7 ? 3 : 4;
}

WIDE_INLINE bool first_joints_agree(const uint16_t *joints)
{
    unsigned differences = 0;
    FOR_EACH (i, BLOCK)
        differences |= joints[4 * i] ^ joints[0];
    return differences == 0;
}

WIDE_INLINE void blend_matrices(const float *palette, const uint16_t *joints, const float *weights, size_t influences,
                                size_t used, blend *out)
{
    wide m[3][4];
    FOR_EACH (i, 4) {
        rows3 sums[QUADS];
        FOR_EACH (g, QUADS) {
            const size_t first = (i + 4 * g) * influences;
            sums[g] = rows3_scaled(palette + (size_t)joints[first] * VRRIGI_MATRIX_FLOATS, weights + first);
            for (size_t k = first + 1; k < first + used; k++)
                sums[g] = rows3_add_scaled(sums[g], palette + (size_t)joints[k] * VRRIGI_MATRIX_FLOATS, weights + k);
        }
        FOR_EACH (row, 3)
            m[row][i] = wide_of_rows(sums, row);
    }
    FOR_EACH (row, 3)
        wide_transpose(m[row], out->m[row]);
}

WIDE_INLINE void blend_dual_quats(const float *palette, const uint16_t *joints, const float *weights, size_t influences,
                                  size_t used, blend *out)
{
    wide reals[4], duals[4];
    FOR_EACH (i, 4) {
        wide heaviest = reals[i] = duals[i] = wide_all(0);
        for (size_t k = 0; k < used; k++) {
            const size_t low = i * influences + k, high = (i + BLOCK - 4) * influences + k;
            const float *a = palette + (size_t)joints[low] * VRRIGI_DUAL_QUAT_FLOATS;
            const float *b = palette + (size_t)joints[high] * VRRIGI_DUAL_QUAT_FLOATS;
            const wide real = wide_load(a, b);
            wide weight = wide_spread(weights + low, weights + high);
            if (k == 0)
                heaviest = real;
            else
                weight = wide_with_sign(weight, wide_sum_groups(wide_mul(real, heaviest)));
            reals[i] = wide_fma(real, weight, reals[i]);
            duals[i] = wide_fma(wide_load(a + 4, b + 4), weight, duals[i]);
        }
    }
    wide_transpose(reals, out->m[0]);
    wide_transpose(duals, out->m[1]);
    finish_dual_quats(out);
}

WIDE_INLINE void blend_places(const float *palette, const uint16_t *joints, const float *weights, size_t influences,
                              size_t used, bool is_linear, blend *out)
{
    if (is_linear)
        blend_matrices(palette, joints, weights, influences, used, out);
    else
        blend_dual_quats(palette, joints, weights, influences, used, out);
}

WIDE_INLINE void blend_block(const float *palette, const uint16_t *joints, const float *weights, size_t influences,
                             bool is_linear, blend *out)
{
    if (influences != 4) {
        blend_places(palette, joints, weights, influences, influences, is_linear, out);
        return;
    }
    const size_t used = places_used_of_four(weights);
    if (used == 1 && is_linear && first_joints_agree(joints))
        spread_matrix(palette + (size_t)joints[0] * VRRIGI_MATRIX_FLOATS, 1, out);
    else if (used == 1)
        blend_places(palette, joints, weights, 4, 1, is_linear, out);
    else if (used == 2)
        blend_places(palette, joints, weights, 4, 2, is_linear, out);
    else if (used == 3)
        blend_places(palette, joints, weights, 4, 3, is_linear, out);
    else
        blend_places(palette, joints, weights, 4, 4, is_linear, out);
}

WIDE_INLINE void move_block(const vrrigi_skin_batch *batch, size_t vertex, const blend *b, bool is_linear,
                            bool is_usual, moved_span *out, size_t i)
{
    FOR_EACH (kind, VRRIGI_STREAM_COUNT) {
        if (kind == (is_usual ? USUAL_STREAMS : batch->stream_count))
            break;
        const bool is_point = kind == VRRIGI_POSITIONS, is_tangent = kind == VRRIGI_TANGENTS;
        const size_t stride = is_usual ? PACKED : batch->streams[kind].in_stride;
        wide fourth = wide_all(0);
        const wide3 p =
            load_vertices(batch->streams[kind].in + vertex * stride, stride, !is_tangent && stride == PACKED, &fourth);
        out->values[kind][i] = is_linear ? move_by_matrix(b, p, is_point) : move_by_dual_quat(b, p, is_point);
        if (is_tangent)
            out->handedness[i] = fourth;
    }
}

// The batch is a copy, so that the compiler knows that no store changes it.
WIDE_INLINE void skin_spans(vrrigi_skin_batch batch, bool is_linear, bool is_usual)
{
    const size_t influences = is_usual ? 4 : batch.influences;
    for (size_t first = 0; first < batch.vertex_count; first += SPAN * BLOCK) {
        const size_t left = (batch.vertex_count - first) / BLOCK, count = left < SPAN ? left : SPAN;
        moved_span moved;
        for (size_t i = 0, v = first; i < count; i++, v += BLOCK) {
            blend b;
            blend_block(batch.palette, batch.joints + v * influences, batch.weights + v * influences, influences,
                        is_linear, &b);
            move_block(&batch, v, &b, is_linear, is_usual, &moved, i);
        }
        store_span(&moved, count, batch.streams, is_usual ? USUAL_STREAMS : batch.stream_count, first, is_usual);
    }
}

WIDE_INLINE void skin(const vrrigi_skin_batch *batch, bool is_linear)
{
    const vrrigi_skin_stream *streams = batch->streams;
    if (batch->influences == 4 && has_usual_outputs(streams, batch->stream_count) &&
        streams[VRRIGI_POSITIONS].in_stride == PACKED && streams[VRRIGI_NORMALS].in_stride == PACKED)
        skin_spans(*batch, is_linear, true);
    else
        skin_spans(*batch, is_linear, false);
}

WIDE_TARGET static void skin_linear(const vrrigi_skin_batch *batch)
{
    skin(batch, true);
}

WIDE_TARGET static void skin_dual_quat(const vrrigi_skin_batch *batch)
{
    skin(batch, false);
}
