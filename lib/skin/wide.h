// What the vector kernels share, written once over the type `wide` and the calls on it that the including file defines.
//
// A wide holds QUADS groups of four floats. Four wides hold a block of vertices: group g of wide i belongs to vertex
// i + 4 g. Transposing them gives one wide for each of x, y, z and w, where the arithmetic needs no shuffles.
//
// Constant arguments to the inlined functions give each common case a loop of its own.
#pragma once

enum {
    BLOCK = 4 * QUADS,
    SPAN = 16, // blocks that are moved before any is stored: short loops let the processor overlap one with the next
    PACKED = 3 * sizeof(float),
    USUAL_STREAMS = 2 // packed positions and normals, for which there are loops without a branch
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

// One joint's matrix, times a factor, for all of a block.
WIDE_INLINE void spread_matrix(const float *rows, float factor, blend *out)
{
    FOR_EACH (row, 3)
        FOR_EACH (i, 4)
            out->m[row][i] = wide_all(rows[4 * row + i] * factor);
}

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

// Finite, so that a zero direction stays zero.
WIDE_INLINE wide inverse_length(wide3 a)
{
    return wide_inverse_sqrt(wide_dot_plus(a, a, wide_all(1e-37f)));
}

WIDE_INLINE wide3 wide3_scale(wide3 a, wide s)
{
    return (wide3){wide_mul(a.x, s), wide_mul(a.y, s), wide_mul(a.z, s)};
}

WIDE_INLINE wide3 wide_unit(wide3 a)
{
    return wide3_scale(a, inverse_length(a));
}

WIDE_INLINE void finish_dual_quats(blend *out)
{
    const wide3 real = {out->m[0][0], out->m[0][1], out->m[0][2]};
    out->m[2][0] = wide_div(wide_all(2), wide_dot_plus(real, real, wide_mul(out->m[0][3], out->m[0][3])));
}

WIDE_INLINE wide move_by_row(const wide m[4], wide3 p, bool is_point)
{
    return wide_dot_plus((wide3){m[0], m[1], m[2]}, p, is_point ? m[3] : wide_all(0));
}

WIDE_INLINE wide3 move_by_matrix(const blend *b, wide3 p, bool is_point)
{
    return (wide3){move_by_row(b->m[0], p, is_point), move_by_row(b->m[1], p, is_point),
                   move_by_row(b->m[2], p, is_point)};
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

// Four packed vertices are three groups, which take fewer loads, stores and shuffles than four would.
#ifdef wide_shuffle
enum {
    SECOND_FOUR = (BLOCK - 4) * PACKED
};

WIDE_INLINE wide3 load_packed(const char *from)
{
    const wide a = wide_load(from, from + SECOND_FOUR), b = wide_load(from + 16, from + SECOND_FOUR + 16);
    const wide c = wide_load(from + 32, from + SECOND_FOUR + 32);
    const wide xy = wide_shuffle(b, c, 0x9E), yz = wide_shuffle(a, b, 0x49); // of the last two, and of the first two
    return (wide3){wide_shuffle(a, xy, 0x8C), wide_shuffle(yz, xy, 0xD8), wide_shuffle(yz, c, 0xCD)};
}

WIDE_INLINE void store_packed(char *to, wide3 p)
{
    const wide xy = wide_shuffle(p.x, p.y, 0x88), yz = wide_shuffle(p.y, p.z, 0xDD), zx = wide_shuffle(p.z, p.x, 0xD8);
    const wide groups[3] = {wide_shuffle(xy, zx, 0x88), wide_shuffle(yz, xy, 0xD8), wide_shuffle(zx, yz, 0xDD)};
    wide_store_by_group(to, groups);
}
#else
WIDE_INLINE wide3 load_packed(const char *from)
{
    const float32x4x3_t p = vld3q_f32((const float *)(const void *)from);
    return (wide3){p.val[0], p.val[1], p.val[2]};
}

WIDE_INLINE void store_packed(char *to, wide3 p)
{
    vst3q_f32((float *)(void *)to, ((float32x4x3_t){{p.x, p.y, p.z}}));
}
#endif

// Unless they are packed, a fourth float of each vertex is read too.
WIDE_INLINE wide3 load_vertices(const char *from, size_t stride, bool is_packed, wide *fourth)
{
    if (is_packed)
        return load_packed(from);
    wide v[4];
    FOR_EACH (i, 4)
        v[i] = wide_load(from + i * stride, from + (i + BLOCK - 4) * stride);
    wide_transpose(v, v);
    *fourth = v[3];
    return (wide3){v[0], v[1], v[2]};
}

// `fourth` may be NULL.
WIDE_INLINE void store_vertices(char *to, size_t stride, bool is_packed, wide3 p, const wide *fourth)
{
    if (is_packed) {
        store_packed(to, p);
        return;
    }
    wide v[4] = {p.x, p.y, p.z, fourth ? *fourth : p.z};
    wide_transpose(v, v);
    FOR_EACH (i, BLOCK) {
        if (fourth)
            wide_store4(to + i * stride, v[i % 4], i / 4);
        else
            wide_store3(to + i * stride, v[i % 4], i / 4);
    }
}

// A span's vertices once they are moved. Directions do not have unit length yet.
typedef struct moved_span {
    wide3 values[VRRIGI_STREAM_COUNT][SPAN];
    wide handedness[SPAN];
} moved_span;

WIDE_INLINE bool has_usual_outputs(const vrrigi_skin_stream *streams, size_t stream_count)
{
    return stream_count == USUAL_STREAMS && streams[VRRIGI_POSITIONS].out_stride == PACKED &&
           streams[VRRIGI_NORMALS].out_stride == PACKED;
}

// Writes `count` wides of vertices from `first` on. The loop that shuffles one stream finds the lengths of the next:
// the two use different parts of the processor, and neither waits for the other.
WIDE_INLINE void store_span(const moved_span *moved, size_t count, const vrrigi_skin_stream *streams,
                            size_t stream_count, size_t first, bool is_usual)
{
    wide scales[SPAN];
    FOR_EACH (kind, VRRIGI_STREAM_COUNT) {
        if (kind == stream_count)
            break;
        const bool is_tangent = kind == VRRIGI_TANGENTS;
        const size_t stride = is_usual ? PACKED : streams[kind].out_stride;
        char *to = streams[kind].out + first * stride;
        for (size_t i = 0; i < count; i++, to += BLOCK * stride) {
            const wide3 p =
                kind == VRRIGI_POSITIONS ? moved->values[kind][i] : wide3_scale(moved->values[kind][i], scales[i]);
            if (!is_tangent && kind + 1 < stream_count)
                scales[i] = inverse_length(moved->values[kind + 1][i]);
            store_vertices(to, stride, !is_tangent && stride == PACKED, p, is_tangent ? &moved->handedness[i] : NULL);
        }
    }
}
