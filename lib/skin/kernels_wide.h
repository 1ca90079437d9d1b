// The vector kernels, written once over the type `wide` and the calls on it that the including file defines.
//
// A wide holds QUADS groups of four floats. Four wides hold a block of vertices: group g of wide i belongs to vertex
// i + 4 g. Transposing them gives one wide for each of x, y, z and w, where the arithmetic needs no shuffles.
//
// A span of blocks has its joints blended in one loop, and each stream moved in another. Short loops keep their values
// in registers, and let the processor overlap one block with the next. Constant arguments to the inlined functions give
// each common case a loop of its own.

enum {
    BLOCK = 4 * QUADS,
    SPAN = 16,
    PACKED = 3 * sizeof(float)
};
_Static_assert(VRRIGI_SKIN_BLOCK % BLOCK == 0, "a batch must be whole blocks");

// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is being declared
#define FOR_EACH(i, count) _Pragma("GCC unroll 8") for (size_t i = 0; i < (count); i++)

typedef struct wide3 {
    wide x, y, z;
} wide3;

// A block's blended joints: a matrix by row and column, or the x, y, z, w of a real and of a dual quaternion and then
// 2 over the real one's squared length.
typedef struct blend {
    wide m[3][4];
} blend;

WIDE_INLINE wide wide_dot_plus(wide3 a, wide3 b, wide more)
{
    return wide_fma(a.z, b.z, wide_fma(a.y, b.y, wide_fma(a.x, b.x, more)));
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
    const wide scale = wide_inverse_sqrt(wide_dot_plus(a, a, wide_all(1e-37f)));
    return (wide3){wide_mul(a.x, scale), wide_mul(a.y, scale), wide_mul(a.z, scale)};
}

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
    const wide3 real = {out->m[0][0], out->m[0][1], out->m[0][2]};
    out->m[2][0] = wide_div(wide_all(2), wide_dot_plus(real, real, wide_mul(out->m[0][3], out->m[0][3])));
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

WIDE_INLINE wide3 move_by_matrix(const blend *b, wide3 p, bool is_point)
{
    wide out[3];
    FOR_EACH (row, 3) {
        const wide *m = b->m[row];
        out[row] = wide_dot_plus((wide3){m[0], m[1], m[2]}, p, is_point ? m[3] : wide_all(0));
    }
    return (wide3){out[0], out[1], out[2]};
}

// With r, w the real part and d, e the dual: p + 2 (r x (r x p + w p + d) + w d - e r) / (r.r + w w).
WIDE_INLINE wide3 move_by_dual_quat(const blend *b, wide3 p, bool is_point)
{
    const wide3 r = {b->m[0][0], b->m[0][1], b->m[0][2]}, d = {b->m[1][0], b->m[1][1], b->m[1][2]};
    const wide w = b->m[0][3], e = b->m[1][3];
    const wide3 inner = wide3_fma(p, w, wide_cross(r, p));
    wide3 step = wide_cross(r, is_point ? wide3_fma(d, wide_all(1), inner) : inner);
    if (is_point)
        step = wide3_fma(r, wide_mul(e, wide_all(-1)), wide3_fma(d, w, step));
    return wide3_fma(step, b->m[2][0], p);
}

WIDE_INLINE void move_blocks(const blend *blends, size_t count, bool is_linear, size_t kind, vrrigi_skin_stream s)
{
    const bool is_point = kind == VRRIGI_POSITIONS;
    for (const blend *b = blends; b < blends + count; b++, s.in += BLOCK * s.in_stride, s.out += BLOCK * s.out_stride) {
        wide v[4];
        FOR_EACH (i, 4)
            v[i] = wide_load(s.in + i * s.in_stride, s.in + (i + BLOCK - 4) * s.in_stride);
        wide_transpose(v, v);
        wide3 p = {v[0], v[1], v[2]};
        p = is_linear ? move_by_matrix(b, p, is_point) : move_by_dual_quat(b, p, is_point);
        if (!is_point)
            p = wide_unit(p);
        wide_transpose((wide[]){p.x, p.y, p.z, kind == VRRIGI_TANGENTS ? v[3] : p.z}, v);

        // Whole groups are cheaper to store, and in a packed array the next vertex overwrites the float too many.
        FOR_EACH (i, BLOCK) {
            if (kind == VRRIGI_TANGENTS || (s.out_stride == PACKED && i < BLOCK - 1))
                wide_store4(s.out + i * s.out_stride, v[i % 4], i / 4);
            else
                wide_store3(s.out + i * s.out_stride, v[i % 4], i / 4);
        }
    }
}

WIDE_INLINE void move_span(const blend *blends, size_t count, bool is_linear, size_t kind, vrrigi_skin_stream s,
                           size_t first)
{
    s.in += first * s.in_stride;
    s.out += first * s.out_stride;
    if (kind != VRRIGI_TANGENTS && s.in_stride == PACKED && s.out_stride == PACKED)
        move_blocks(blends, count, is_linear, kind, (vrrigi_skin_stream){s.in, s.out, PACKED, PACKED});
    else
        move_blocks(blends, count, is_linear, kind, s);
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
