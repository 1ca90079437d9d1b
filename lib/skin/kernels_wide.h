// The vector kernels, written once over the type `wide` and the wide_ calls that the including file defines.
//
// A wide holds QUADS groups of four floats. Four wides hold a block: group g of wide i belongs to vertex i + 4 g.
// Transposing them gives one wide for each of x, y, z and w, where the arithmetic needs no shuffles.

enum {
    BLOCK = 4 * QUADS
};
_Static_assert(VRRIGI_SKIN_BLOCK % BLOCK == 0, "a batch must be whole blocks");

#define FOR_EACH(i, count)                                                                                             \
    _Pragma("GCC unroll 4") for (int i = 0; (i) < (count); (i)++) // NOLINT(bugprone-macro-parentheses)

typedef struct wide3 {
    wide x, y, z;
} wide3;

// One block's weights.
typedef struct block {
    const uint16_t *joints;
    const float *weights;
    size_t influences;
    uint32_t used; // no vertex of the block has weight beyond this many places
} block;

WIDE_INLINE wide wide_dot(wide3 a, wide3 b)
{
    return wide_fma(a.z, b.z, wide_fma(a.y, b.y, wide_mul(a.x, b.x)));
}

WIDE_INLINE wide3 wide_cross(wide3 a, wide3 b)
{
    return (wide3){wide_fnma(a.z, b.y, wide_mul(a.y, b.z)), wide_fnma(a.x, b.z, wide_mul(a.z, b.x)),
                   wide_fnma(a.y, b.x, wide_mul(a.x, b.y))};
}

// a * s + b
WIDE_INLINE wide3 wide3_fma(wide3 a, wide s, wide3 b)
{
    return (wide3){wide_fma(a.x, s, b.x), wide_fma(a.y, s, b.y), wide_fma(a.z, s, b.z)};
}

// Zero stays zero.
WIDE_INLINE wide3 wide_unit(wide3 a)
{
    const wide scale = wide_div(wide_all(1), wide_sqrt(wide_add(wide_dot(a, a), wide_all(1e-37f))));
    return (wide3){wide_mul(a.x, scale), wide_mul(a.y, scale), wide_mul(a.z, scale)};
}

WIDE_INLINE void load_columns(const void *first, size_t stride, wide out[4])
{
    FOR_EACH (i, 4)
        out[i] = wide_load((const char *)first + i * stride, (const char *)first + (i + BLOCK - 4) * stride);
    wide_transpose(out);
}

WIDE_INLINE void store_columns(const vrrigi_skin_stream *stream, size_t vertex, wide3 value, const wide *fourth)
{
    wide rows[4] = {value.x, value.y, value.z, fourth ? *fourth : value.z};
    wide_transpose(rows);
    char *first = stream->out + vertex * stream->out_stride;
    FOR_EACH (i, 4) {
        char *low = first + i * stream->out_stride, *high = first + (i + BLOCK - 4) * stream->out_stride;
        if (fourth)
            wide_store4(low, high, rows[i]);
        else
            wide_store3(low, high, rows[i]);
    }
}

// Neighbours in a vertex buffer tend to have as many joints as each other, so empty places come in whole blocks.
WIDE_INLINE block block_at(const vrrigi_skin_batch *batch, size_t influences, size_t vertex)
{
    block b = {batch->joints + vertex * influences, batch->weights + vertex * influences, influences,
               (uint32_t)influences};
    if (influences == 4) {
        wide sum = wide_all(0);
        FOR_EACH (i, 4)
            sum = wide_add(sum, wide_load(b.weights + 4 * i, b.weights + 4 * (i + BLOCK - 4)));
        const int places = wide_positive_places(sum);
        b.used = 1 + (places > 1) + (places > 3) + (places > 7);
    }
    return b;
}

// For wide i of a block: the weights in place k, and a part of the palette's entries for their joints.
WIDE_INLINE wide weights_at(block b, int i, uint32_t k)
{
    return wide_spread(b.weights + i * b.influences + k, b.weights + (i + BLOCK - 4) * b.influences + k);
}

WIDE_INLINE wide entries_at(block b, int i, uint32_t k, const float *part, size_t entry_floats)
{
    return wide_load(part + b.joints[i * b.influences + k] * entry_floats,
                     part + b.joints[(i + BLOCK - 4) * b.influences + k] * entry_floats);
}

WIDE_INLINE void skin_linear_with(const vrrigi_skin_batch *shared, size_t influences, int stream_count)
{
    const vrrigi_skin_batch batch = *shared; // which the stores cannot alias
    for (size_t vertex = 0; vertex < batch.vertex_count; vertex += BLOCK) {
        const block b = block_at(&batch, influences, vertex);
        wide m[3][4];
        FOR_EACH (i, 4) {
            const wide weight = weights_at(b, i, 0);
            FOR_EACH (row, 3)
                m[row][i] = wide_mul(entries_at(b, i, 0, batch.palette + 4 * row, VRRIGI_MATRIX_FLOATS), weight);
        }
        for (uint32_t k = 1; k < b.used; k++) {
            FOR_EACH (i, 4) {
                const wide weight = weights_at(b, i, k);
                FOR_EACH (row, 3)
                    m[row][i] =
                        wide_fma(entries_at(b, i, k, batch.palette + 4 * row, VRRIGI_MATRIX_FLOATS), weight, m[row][i]);
            }
        }
        FOR_EACH (row, 3)
            wide_transpose(m[row]);

        FOR_EACH (s, stream_count) {
            const vrrigi_skin_stream *stream = &batch.streams[s];
            wide in[4], out[3];
            load_columns(stream->in + vertex * stream->in_stride, stream->in_stride, in);
            FOR_EACH (row, 3) {
                const wide start =
                    s == VRRIGI_POSITIONS ? wide_fma(m[row][0], in[0], m[row][3]) : wide_mul(m[row][0], in[0]);
                out[row] = wide_fma(m[row][2], in[2], wide_fma(m[row][1], in[1], start));
            }
            const wide3 moved = {out[0], out[1], out[2]};
            store_columns(stream, vertex, s == VRRIGI_POSITIONS ? moved : wide_unit(moved),
                          s == VRRIGI_TANGENTS ? &in[3] : NULL);
        }
    }
}

// Gives the real part's x, y, z, w in blend[0], and the dual part's in blend[1].
WIDE_INLINE void blend_dual_quats(block b, const float *palette, wide blend[2][4])
{
    wide heaviest[4];
    FOR_EACH (i, 4) {
        const wide weight = weights_at(b, i, 0);
        heaviest[i] = entries_at(b, i, 0, palette, VRRIGI_DUAL_QUAT_FLOATS);
        blend[0][i] = wide_mul(heaviest[i], weight);
        blend[1][i] = wide_mul(entries_at(b, i, 0, palette + 4, VRRIGI_DUAL_QUAT_FLOATS), weight);
    }
    for (uint32_t k = 1; k < b.used; k++) {
        FOR_EACH (i, 4) {
            const wide real = entries_at(b, i, k, palette, VRRIGI_DUAL_QUAT_FLOATS);
            const wide weight = wide_with_sign(weights_at(b, i, k), wide_sum_groups(wide_mul(real, heaviest[i])));
            blend[0][i] = wide_fma(real, weight, blend[0][i]);
            blend[1][i] = wide_fma(entries_at(b, i, k, palette + 4, VRRIGI_DUAL_QUAT_FLOATS), weight, blend[1][i]);
        }
    }
    wide_transpose(blend[0]);
    wide_transpose(blend[1]);
}

WIDE_INLINE void skin_dual_quat_with(const vrrigi_skin_batch *shared, size_t influences, int stream_count)
{
    const vrrigi_skin_batch batch = *shared;
    for (size_t vertex = 0; vertex < batch.vertex_count; vertex += BLOCK) {
        wide q[2][4];
        blend_dual_quats(block_at(&batch, influences, vertex), batch.palette, q);
        const wide3 real = {q[0][0], q[0][1], q[0][2]}, dual = {q[1][0], q[1][1], q[1][2]};
        const wide scale = wide_div(wide_all(2), wide_fma(q[0][3], q[0][3], wide_dot(real, real)));

        // With r, w the real part and d, e the dual: p + scale (r x (r x p + w p + d) + w d - e r).
        FOR_EACH (s, stream_count) {
            const vrrigi_skin_stream *stream = &batch.streams[s];
            wide in[4];
            load_columns(stream->in + vertex * stream->in_stride, stream->in_stride, in);
            const wide3 p = {in[0], in[1], in[2]};
            wide3 inner = wide3_fma(p, q[0][3], wide_cross(real, p));
            if (s == VRRIGI_POSITIONS)
                inner = wide3_fma(dual, wide_all(1), inner);
            wide3 step = wide_cross(real, inner);
            if (s == VRRIGI_POSITIONS)
                step = wide3_fma(real, wide_mul(q[1][3], wide_all(-1)), wide3_fma(dual, q[0][3], step));
            const wide3 moved = wide3_fma(step, scale, p);
            store_columns(stream, vertex, s == VRRIGI_POSITIONS ? moved : wide_unit(moved),
                          s == VRRIGI_TANGENTS ? &in[3] : NULL);
        }
    }
}

// Four influences, the usual number, get a loop for each number of streams.
#define SPECIALISE(kernel)                                                                                             \
    WIDE_TARGET static void kernel(const vrrigi_skin_batch *batch)                                                     \
    {                                                                                                                  \
        if (batch->influences != 4)                                                                                    \
            kernel##_with(batch, batch->influences, (int)batch->stream_count);                                         \
        else if (batch->stream_count == 1)                                                                             \
            kernel##_with(batch, 4, 1);                                                                                \
        else if (batch->stream_count == 2)                                                                             \
            kernel##_with(batch, 4, 2);                                                                                \
        else                                                                                                           \
            kernel##_with(batch, 4, 3);                                                                                \
    }

SPECIALISE(skin_linear)
SPECIALISE(skin_dual_quat)
