// The vector kernel for sorted vertices: dual quaternions here, and linear blending in kernels_runs.h.
#include "skin/kernels_runs.h"

// Some of a block's lanes, as many as a wide holds.
typedef struct sorted_part {
    const vrrigi_sorted_batch *batch;
    size_t block, lane;
} sorted_part;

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

// The matrices may be NULL.
WIDE_INLINE void move_part(sorted_part part, size_t kind, const blend *matrices, const blend *dual_quats)
{
    const bool is_point = kind == VRRIGI_POSITIONS;
    wide3 p = load_coordinates(sorted_input(part.batch, kind, part.block), part.lane / BLOCK);
    p = move_by_dual_quat(dual_quats, matrices ? move_by_matrix(matrices, p, is_point) : p, is_point);
    store_part(part.batch, kind, part.block, part.lane / BLOCK, part.batch->streams[kind].out_stride,
               is_point ? p : wide_unit(p));
}

// One block's arithmetic is a long chain, which only short loops let the processor overlap with the next block's. The
// batch is a copy, so that the compiler knows that no store changes it.
WIDE_INLINE void skin_by_dual_quats(vrrigi_sorted_batch batch, bool is_scaled)
{
    const size_t total = (size_t)batch.block_count * VRRIGI_SKIN_BLOCK / BLOCK;
    for (size_t first = 0; first < total; first += SPAN) {
        const size_t count = total - first < SPAN ? total - first : SPAN;
        blend scalings[SPAN], motions[SPAN];
        for (size_t i = 0; i < count; i++) {
            if (is_scaled)
                blend_shared_matrices(&batch, (first + i) / PARTS, (first + i) % PARTS, &scalings[i]);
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
        skin_runs(batch);
    else if (!batch->matrices)
        skin_by_dual_quats(*batch, false);
    else
        skin_by_dual_quats(*batch, true);
}
