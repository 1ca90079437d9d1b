// Linear blending of sorted vertices. A block shares its joints, so each number of a joint is spread over a whole wide,
// and nothing is transposed until the results are stored. Runs of blocks with few joints keep those in
// registers.
#include "skin/wide.h"

enum {
    PARTS = VRRIGI_SKIN_BLOCK / BLOCK // wides to a block's lanes
};

WIDE_INLINE size_t streams_of(const vrrigi_sorted_batch *batch, bool is_usual)
{
    return is_usual ? USUAL_STREAMS : batch->stream_count;
}

WIDE_INLINE wide load_lanes(const vrrigi_skin_lanes *lanes, size_t part)
{
    return wide_load_all(lanes->lane + part * BLOCK);
}

WIDE_INLINE wide3 load_coordinates(const vrrigi_skin_lanes *in, size_t part)
{
    return (wide3){load_lanes(in, part), load_lanes(in + 1, part), load_lanes(in + 2, part)};
}

WIDE_INLINE void store_part(const vrrigi_sorted_batch *batch, size_t kind, size_t b, size_t part, size_t stride,
                            wide3 p)
{
    const bool is_tangent = kind == VRRIGI_TANGENTS;
    const wide fourth = is_tangent ? load_lanes(sorted_input(batch, kind, b) + 3, part) : p.z;
    store_vertices(batch->streams[kind].out + (b * PARTS + part) * BLOCK * stride, stride,
                   !is_tangent && stride == PACKED, p, is_tangent ? &fourth : NULL);
}

// The factor by which a matrix lengthens every direction, or 0 if it lengthens some more than others.
WIDE_INLINE float even_scale(const float *rows)
{
    const v3 a = v3_load(rows), b = v3_load(rows + 4), c = v3_load(rows + 8);
    const float square = v3_dot(a, a);
    const float unevenness = fabsf(v3_dot(b, b) - square) + fabsf(v3_dot(c, c) - square) + fabsf(v3_dot(a, b)) +
                             fabsf(v3_dot(b, c)) + fabsf(v3_dot(c, a));
    return unevenness < 1e-5f * square ? sqrtf(square) : 0;
}

WIDE_INLINE const float *rows_of(const vrrigi_sorted_batch *batch, size_t place)
{
    return batch->matrices + (size_t)batch->joints[place] * VRRIGI_MATRIX_FLOATS;
}

// Vertices that follow one joint alone need no blend, and their directions seldom need to be given unit length again.
WIDE_INLINE void skin_rigid(const vrrigi_sorted_batch *batch, size_t first, size_t end, bool is_usual)
{
    const float *rows = rows_of(batch, batch->blocks[first].first);
    const float scale = even_scale(rows);
    FOR_EACH (kind, VRRIGI_STREAM_COUNT) {
        const bool is_point = kind == VRRIGI_POSITIONS;
        if (kind == streams_of(batch, is_usual))
            break;
        blend matrix;
        spread_matrix(rows, is_point || scale == 0 ? 1 : 1 / scale, &matrix);
        const size_t stride = is_usual ? PACKED : batch->streams[kind].out_stride;
        for (size_t b = first; b < end; b++)
            FOR_EACH (part, PARTS) {
                const wide3 p = move_by_matrix(&matrix, load_coordinates(sorted_input(batch, kind, b), part), is_point);
                store_part(batch, kind, b, part, stride, is_point || scale > 0 ? p : wide_unit(p));
            }
    }
}

WIDE_INLINE void blend_shared_matrices(const vrrigi_sorted_batch *batch, size_t b, size_t part, blend *out)
{
    const size_t first = batch->blocks[b].first, end = first + batch->blocks[b].count;
    const float *rows = rows_of(batch, first);
    FOR_EACH (row, 3)
        FOR_EACH (i, 4)
            out->m[row][i] = wide_mul(wide_all(rows[4 * row + i]), load_lanes(batch->weights + first, part));
    for (size_t k = first + 1; k < end; k++) {
        const wide weight = load_lanes(batch->weights + k, part);
        rows = rows_of(batch, k);
        FOR_EACH (row, 3)
            FOR_EACH (i, 4)
                out->m[row][i] = wide_fma(wide_all(rows[4 * row + i]), weight, out->m[row][i]);
    }
}

// Blocks that are moved before any is stored.
typedef struct sorted_span {
    const vrrigi_sorted_batch *batch;
    size_t first, stream_count;
    moved_span *moved;
} sorted_span;

WIDE_INLINE void move_any(sorted_span span, size_t b)
{
    FOR_EACH (part, PARTS) {
        blend matrices;
        blend_shared_matrices(span.batch, b, part, &matrices);
        FOR_EACH (kind, VRRIGI_STREAM_COUNT)
            if (kind < span.stream_count)
                span.moved->values[kind][(b - span.first) * PARTS + part] = move_by_matrix(
                    &matrices, load_coordinates(sorted_input(span.batch, kind, b), part), kind == VRRIGI_POSITIONS);
    }
}

// One row of a few joints fits the registers, so a run goes a row at a time. Weights sum to 1, which makes the blend a
// step from the first joint towards each of the others.
WIDE_INLINE void move_run(sorted_span span, size_t first, size_t end, size_t joint_count)
{
    const size_t place = span.batch->blocks[end - 1].first;
    FOR_EACH (row, 3) {
        const float *from = rows_of(span.batch, place) + 4 * row;
        wide start[4], steps[VRRIGI_MOST_RUN_JOINTS][4];
        FOR_EACH (i, 4) {
            start[i] = wide_all(from[i]);
            FOR_EACH (k, joint_count - 1)
                steps[k][i] = wide_all(rows_of(span.batch, place + k + 1)[4 * row + i] - from[i]);
        }
        const vrrigi_skin_lanes *weights = span.batch->weights + span.batch->blocks[first].first + 1;
        for (size_t b = first; b < end; b++, weights += joint_count)
            FOR_EACH (part, PARTS) {
                wide m[4] = {start[0], start[1], start[2], start[3]};
                FOR_EACH (k, joint_count - 1)
                    FOR_EACH (i, 4)
                        m[i] = wide_fma(steps[k][i], load_lanes(weights + k, part), m[i]);
                FOR_EACH (kind, VRRIGI_STREAM_COUNT)
                    if (kind < span.stream_count) {
                        wide3 *out = &span.moved->values[kind][(b - span.first) * PARTS + part];
                        *(row == 0   ? &out->x
                          : row == 1 ? &out->y
                                     : &out->z) =
                            move_by_row(m, load_coordinates(sorted_input(span.batch, kind, b), part),
                                        kind == VRRIGI_POSITIONS);
                    }
            }
    }
}

// Returns the block that it stopped at: the end, the end of a span, or a rigid one.
WIDE_INLINE size_t skin_blended(const vrrigi_sorted_batch *batch, size_t first, bool is_usual)
{
    const size_t limit = u32_min((uint32_t)first + SPAN / PARTS, batch->block_count);
    const size_t stream_count = streams_of(batch, is_usual);
    moved_span moved;
    const sorted_span span = {batch, first, stream_count, &moved};
    size_t end = first;
    while (end < limit && batch->blocks[end].count > 1) {
        const size_t b = end;
        if (batch->blocks[b].run > 0) {
            end += u32_min(batch->blocks[b].run, (uint32_t)(limit - b));
            if (batch->blocks[b].count == 2)
                move_run(span, b, end, 2);
            else
                move_run(span, b, end, VRRIGI_MOST_RUN_JOINTS);
        } else {
            move_any(span, end++);
        }
    }
    if (stream_count > VRRIGI_TANGENTS)
        for (size_t i = 0; i < (end - first) * PARTS; i++)
            moved.handedness[i] = load_lanes(sorted_input(batch, VRRIGI_TANGENTS, first + i / PARTS) + 3, i % PARTS);
    store_span(&moved, (end - first) * PARTS, batch->streams, stream_count, first * VRRIGI_SKIN_BLOCK, is_usual);
    return end;
}

// The batch is a copy, so that the compiler knows that no store changes it.
WIDE_INLINE void skin_all_runs(vrrigi_sorted_batch copy, bool is_usual)
{
    const vrrigi_sorted_batch *batch = &copy;
    for (size_t first = 0, end; first < batch->block_count; first = end) {
        if (batch->blocks[first].count > 1) {
            end = skin_blended(batch, first, is_usual);
        } else {
            end = u32_min((uint32_t)first + batch->blocks[first].run, batch->block_count);
            skin_rigid(batch, first, end, is_usual);
        }
    }
}

WIDE_TARGET static void skin_runs(const vrrigi_sorted_batch *batch)
{
    if (has_usual_outputs(batch->streams, batch->stream_count))
        skin_all_runs(*batch, true);
    else
        skin_all_runs(*batch, false);
}
