// The vector kernel for sorted vertices. A block shares its joints, so each number of a joint is spread over a whole
// wide, and nothing is transposed until the results are stored.
#include "skin/wide.h"

// Some of a block's lanes, as many as a wide holds.
typedef struct sorted_part {
    const vrrigi_sorted_batch *batch;
    size_t block, lane;
} sorted_part;

WIDE_INLINE void blend_shared_matrices(sorted_part part, blend *out)
{
    const vrrigi_skin_block *block = &part.batch->blocks[part.block];
    const uint16_t *joints = part.batch->joints + block->first;
    const vrrigi_skin_lanes *weights = part.batch->weights + block->first;
    const float *rows = part.batch->matrices + (size_t)joints[0] * VRRIGI_MATRIX_FLOATS;
    FOR_EACH (row, 3)
        FOR_EACH (i, 4)
            out->m[row][i] = wide_mul(wide_all(rows[4 * row + i]), wide_load_all(weights[0].lane + part.lane));
    for (size_t k = 1; k < block->count; k++) {
        const wide weight = wide_load_all(weights[k].lane + part.lane);
        rows = part.batch->matrices + (size_t)joints[k] * VRRIGI_MATRIX_FLOATS;
        FOR_EACH (row, 3)
            FOR_EACH (i, 4)
                out->m[row][i] = wide_fma(wide_all(rows[4 * row + i]), weight, out->m[row][i]);
    }
}

WIDE_INLINE void blend_shared_dual_quats(sorted_part part, blend *out)
{
    const vrrigi_skin_block *block = &part.batch->blocks[part.block];
    const float *palette = part.batch->dual_quats;
    wide heaviest[4];
    blend sum;
    FOR_EACH (i, 4) {
        heaviest[i] = wide_load(palette + (size_t)block->heaviest[part.lane + i] * VRRIGI_DUAL_QUAT_FLOATS,
                                palette + (size_t)block->heaviest[part.lane + i + BLOCK - 4] * VRRIGI_DUAL_QUAT_FLOATS);
        sum.m[0][i] = sum.m[1][i] = wide_all(0);
    }
    wide_transpose(heaviest, heaviest);
    for (size_t k = block->first; k < block->first + block->count; k++) {
        const float *joint = palette + (size_t)part.batch->joints[k] * VRRIGI_DUAL_QUAT_FLOATS;
        wide likeness = wide_all(0);
        FOR_EACH (i, 4)
            likeness = wide_fma(wide_all(joint[i]), heaviest[i], likeness);
        const wide weight = wide_with_sign(wide_load_all(part.batch->weights[k].lane + part.lane), likeness);
        FOR_EACH (i, 8)
            sum.m[i / 4][i % 4] = wide_fma(wide_all(joint[i]), weight, sum.m[i / 4][i % 4]);
    }
    finish_dual_quats(&sum);
    FOR_EACH (i, 8)
        out->m[i / 4][i % 4] = sum.m[i / 4][i % 4];
    out->m[2][0] = sum.m[2][0];
}

WIDE_INLINE sorted_part part_at(const vrrigi_sorted_batch *batch, size_t vertex)
{
    return (sorted_part){batch, vertex / VRRIGI_SKIN_BLOCK, vertex % VRRIGI_SKIN_BLOCK / BLOCK * BLOCK};
}

// Either blend may be NULL.
WIDE_INLINE void move_part(sorted_part part, size_t kind, const blend *matrices, const blend *dual_quats)
{
    const vrrigi_skin_lanes *in = sorted_input(part.batch, kind, part.block);
    const size_t stride = part.batch->streams[kind].out_stride;
    const bool is_point = kind == VRRIGI_POSITIONS, is_tangent = kind == VRRIGI_TANGENTS;
    wide3 p = {wide_load_all(in[0].lane + part.lane), wide_load_all(in[1].lane + part.lane),
               wide_load_all(in[2].lane + part.lane)};
    const wide fourth = is_tangent ? wide_load_all(in[3].lane + part.lane) : p.z;
    p = matrices ? move_by_matrix(matrices, p, is_point) : p;
    p = dual_quats ? move_by_dual_quat(dual_quats, p, is_point) : p;
    store_vertices(part.batch->streams[kind].out + (part.block * VRRIGI_SKIN_BLOCK + part.lane) * stride, stride,
                   !is_tangent && stride == PACKED, is_point ? p : wide_unit(p), is_tangent ? &fourth : NULL);
}

// Here and below the batch is a copy, so that the compiler knows that no store changes it.
WIDE_INLINE void skin_by_matrices(vrrigi_sorted_batch batch)
{
    for (size_t vertex = 0; vertex < (size_t)batch.block_count * VRRIGI_SKIN_BLOCK; vertex += BLOCK) {
        blend matrices;
        blend_shared_matrices(part_at(&batch, vertex), &matrices);
        FOR_EACH (kind, VRRIGI_STREAM_COUNT)
            if (kind < batch.stream_count)
                move_part(part_at(&batch, vertex), kind, &matrices, NULL);
    }
}

// One block's arithmetic is a long chain, which only short loops let the processor overlap with the next block's.
WIDE_INLINE void skin_by_dual_quats(vrrigi_sorted_batch batch, bool is_scaled)
{
    const size_t total = (size_t)batch.block_count * VRRIGI_SKIN_BLOCK / BLOCK;
    for (size_t first = 0; first < total; first += SPAN) {
        const size_t count = total - first < SPAN ? total - first : SPAN;
        blend scalings[SPAN], motions[SPAN];
        for (size_t i = 0; i < count; i++) {
            if (is_scaled)
                blend_shared_matrices(part_at(&batch, (first + i) * BLOCK), &scalings[i]);
            blend_shared_dual_quats(part_at(&batch, (first + i) * BLOCK), &motions[i]);
        }
        FOR_EACH (kind, VRRIGI_STREAM_COUNT)
            for (size_t i = 0; i < count && kind < batch.stream_count; i++)
                move_part(part_at(&batch, (first + i) * BLOCK), kind, is_scaled ? &scalings[i] : NULL, &motions[i]);
    }
}

WIDE_TARGET static void skin_sorted(const vrrigi_sorted_batch *batch)
{
    if (!batch->dual_quats)
        skin_by_matrices(*batch);
    else if (!batch->matrices)
        skin_by_dual_quats(*batch, false);
    else
        skin_by_dual_quats(*batch, true);
}
