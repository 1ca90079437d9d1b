// The vector kernels for vertices in any order, each with its own joints.
//
// A span of blocks has its joints blended in one loop, and each stream moved in another. Short loops keep their values
// in registers, and let the processor overlap one block with the next.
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

WIDE_INLINE void blend_block(const float *palette, const uint16_t *joints, const float *weights, size_t influences,
                             size_t used, bool is_linear, blend *out)
{
    if (is_linear)
        blend_matrices(palette, joints, weights, influences, used, out);
    else
        blend_dual_quats(palette, joints, weights, influences, used, out);
}

WIDE_INLINE void blend_span(blend *blends, size_t count, bool is_linear, const vrrigi_skin_batch *batch, size_t first)
{
    const size_t influences = batch->influences;
    const float *palette = batch->palette, *weights = batch->weights + first * influences;
    const uint16_t *joints = batch->joints + first * influences;
    if (influences != 4) {
        for (size_t b = 0; b < count; b++, joints += BLOCK * influences, weights += BLOCK * influences)
            blend_block(palette, joints, weights, influences, influences, is_linear, blends + b);
        return;
    }
    for (size_t b = 0; b < count; b++, joints += BLOCK * 4, weights += BLOCK * 4) {
        const size_t used = places_used_of_four(weights);
        if (used == 1)
            blend_block(palette, joints, weights, 4, 1, is_linear, blends + b);
        else if (used == 2)
            blend_block(palette, joints, weights, 4, 2, is_linear, blends + b);
        else if (used == 3)
            blend_block(palette, joints, weights, 4, 3, is_linear, blends + b);
        else
            blend_block(palette, joints, weights, 4, 4, is_linear, blends + b);
    }
}

WIDE_INLINE void move_blocks(const blend *blends, size_t count, bool is_linear, size_t kind, bool is_packed,
                             vrrigi_skin_stream s)
{
    const bool is_point = kind == VRRIGI_POSITIONS;
    for (const blend *b = blends; b < blends + count; b++, s.in += BLOCK * s.in_stride, s.out += BLOCK * s.out_stride) {
        wide fourth;
        wide3 p = load_vertices(s.in, s.in_stride, is_packed, &fourth);
        p = is_linear ? move_by_matrix(b, p, is_point) : move_by_dual_quat(b, p, is_point);
        store_vertices(s.out, s.out_stride, is_packed, is_point ? p : wide_unit(p),
                       kind == VRRIGI_TANGENTS ? &fourth : NULL);
    }
}

WIDE_INLINE void move_span(const blend *blends, size_t count, bool is_linear, size_t kind, vrrigi_skin_stream s,
                           size_t first)
{
    s.in += first * s.in_stride;
    s.out += first * s.out_stride;
    if (kind != VRRIGI_TANGENTS && s.in_stride == PACKED && s.out_stride == PACKED)
        move_blocks(blends, count, is_linear, kind, true, (vrrigi_skin_stream){s.in, s.out, PACKED, PACKED});
    else
        move_blocks(blends, count, is_linear, kind, false, s);
}

WIDE_INLINE void skin(const vrrigi_skin_batch *batch, bool is_linear)
{
    for (size_t first = 0; first < batch->vertex_count; first += SPAN * BLOCK) {
        const size_t left = (batch->vertex_count - first) / BLOCK, count = left < SPAN ? left : SPAN;
        blend blends[SPAN];
        blend_span(blends, count, is_linear, batch, first);
        FOR_EACH (kind, VRRIGI_STREAM_COUNT)
            if (kind < batch->stream_count)
                move_span(blends, count, is_linear, kind, batch->streams[kind], first);
    }
}

WIDE_TARGET static void skin_linear(const vrrigi_skin_batch *batch)
{
    skin(batch, true);
}

WIDE_TARGET static void skin_dual_quat(const vrrigi_skin_batch *batch)
{
    skin(batch, false);
}
