// Both surfaces are slit along the seam and sewn up crosswise, outer side to outer side and inner to inner. That gives
// the union and the intersection as closed pieces, of which the largest is kept. A crossed triangle falls into loops of
// parts of its edges and of the seam, and each is fanned round a new vertex. All this is counting, so no geometry can
// make it leak; where a surface passes through itself, some of the inner sheets merely stay attached, out of sight.
#include "sketch/union.h"

#include "geometry/triangle.h"
#include "sketch/crossings.h"

#include <stdlib.h>

// A part of the border of a piece of a triangle.
typedef struct stretch {
    uint32_t triangle, from, to;
    bool is_used;
} stretch;

typedef struct uniter {
    vrrigi_job *job;
    const vrrigi_shell *shells[2];
    vrrigi_crossings crossings;
    vrrigi_shell whole; // the vertices of shell 0, those of shell 1, two for each crossing, and the fans' centres
    uint32_t firsts[3];
} uniter;

// One shell's share of the work.
typedef struct half {
    uint32_t side;
    const vrrigi_shell *shell;
    bool *is_crossed; // of its triangles
    bool *is_pierced; // of its edges
    uint32_t stretch_count;
    stretch *stretches;
} half;

static uint32_t seam_vertex(const uniter *u, uint32_t crossing, bool is_inner)
{
    return u->firsts[2] + 2 * crossing + is_inner;
}

static vrrig_result add_stretch(uniter *u, half *h, uint32_t triangle, uint32_t from, uint32_t to)
{
    VRRIGI_RESERVE(u->job, h->stretches, h->stretch_count + 1);
    h->stretches[h->stretch_count++] = (stretch){triangle, from, to, false};
    h->is_crossed[triangle] = true;
    return VRRIG_OK;
}

// Divides a pierced edge at its crossings, for the triangles on both sides.
static vrrig_result divide_edge(uniter *u, half *h, uint32_t first, uint32_t end)
{
    const vrrigi_crossing *items = u->crossings.items;
    const uint32_t edge = items[first].edge, twin = h->shell->twins[edge], offset = u->firsts[h->side];
    h->is_pierced[edge] = h->is_pierced[twin] = true;
    for (uint32_t i = first; i <= end; i++) {
        const uint32_t from = i > first ? seam_vertex(u, i - 1, items[i - 1].enters) : offset + h->shell->corners[edge];
        const uint32_t to = i < end ? seam_vertex(u, i, !items[i].enters) : offset + h->shell->corners[twin];
        VRRIGI_TRY(add_stretch(u, h, edge / 3, from, to));
        VRRIGI_TRY(add_stretch(u, h, twin / 3, to, from));
    }
    return VRRIG_OK;
}

static vrrig_result follow_seam(uniter *u, half *h)
{
    const vrrigi_crossing *items = u->crossings.items;
    for (uint32_t i = 0, first = 0; i < u->crossings.count; i++) {
        const uint32_t triangle = vrrigi_crossing_triangle(u->shells, &items[i], h->side, true);
        const bool on_left = h->side; // whether the inner side is
        VRRIGI_TRY(add_stretch(u, h, triangle, seam_vertex(u, i, on_left), seam_vertex(u, items[i].next, on_left)));
        VRRIGI_TRY(add_stretch(u, h, triangle, seam_vertex(u, items[i].next, !on_left), seam_vertex(u, i, !on_left)));
        if (i + 1 < u->crossings.count && items[i + 1].side == items[i].side && items[i + 1].edge == items[i].edge)
            continue;
        if (items[i].side == h->side)
            VRRIGI_TRY(divide_edge(u, h, first, i + 1));
        first = i + 1;
    }
    return VRRIG_OK;
}

static vrrig_result keep_the_rest(uniter *u, half *h)
{
    const uint32_t first = u->firsts[h->side];
    for (uint32_t t = 0; t < h->shell->triangle_count; t++) {
        const uint32_t *c = h->shell->corners + (size_t)3 * t;
        if (shell_has_triangle(h->shell, t) && !h->is_crossed[t])
            VRRIGI_TRY(vrrigi_shell_add_triangle(u->job, &u->whole, first + c[0], first + c[1], first + c[2]));
        for (uint32_t k = 0; k < 3 && h->is_crossed[t]; k++)
            if (!h->is_pierced[3 * t + k])
                VRRIGI_TRY(add_stretch(u, h, t, first + c[k], first + c[(k + 1) % 3]));
    }
    return VRRIG_OK;
}

static int compare_stretches(const void *first, const void *second)
{
    const stretch *a = first, *b = second;
    const uint64_t key = (uint64_t)a->triangle << 32 | a->from, other = (uint64_t)b->triangle << 32 | b->from;
    return (key > other) - (key < other);
}

static vrrig_result fan_loop(uniter *u, half *h, stretch *s)
{
    const uint32_t centre = u->whole.vertex_count, first = s->from;
    v3 sum = V3_ZERO;
    float count = 0, size = INFINITY;
    while (s && !s->is_used) {
        s->is_used = true;
        sum = v3_add(sum, v3_sub(u->whole.positions[s->from], u->whole.positions[first]));
        size = f_min(size, u->whole.vertices[s->from].size);
        count++;
        VRRIGI_TRY(vrrigi_shell_add_triangle(u->job, &u->whole, s->from, s->to, centre));
        const stretch next = {.triangle = s->triangle, .from = s->to};
        s = bsearch(&next, h->stretches, h->stretch_count, sizeof next, compare_stretches);
    }
    return vrrigi_shell_add_vertex(u->job, &u->whole, v3_add_scaled(u->whole.positions[first], sum, 1 / count),
                                   (vrrigi_shell_vertex){.source = VRRIGI_NO_INDEX, .size = size, .role = VRRIGI_FREE});
}

static vrrig_result add_half(uniter *u, uint32_t side)
{
    half h = {.side = side, .shell = u->shells[side]};
    VRRIGI_SCRATCH(u->job, h.stretches, (size_t)4 * u->crossings.count);
    VRRIGI_SCRATCH(u->job, h.is_crossed, h.shell->triangle_count);
    VRRIGI_SCRATCH(u->job, h.is_pierced, (size_t)3 * h.shell->triangle_count);
    VRRIGI_TRY(follow_seam(u, &h));
    VRRIGI_TRY(keep_the_rest(u, &h));
    qsort(h.stretches, h.stretch_count, sizeof *h.stretches, compare_stretches);
    for (uint32_t i = 0; i < h.stretch_count; i++)
        if (!h.stretches[i].is_used)
            VRRIGI_TRY(fan_loop(u, &h, &h.stretches[i]));
    return VRRIG_OK;
}

static vrrig_result add_vertices(uniter *u)
{
    for (uint32_t side = 0; side < 2; side++) {
        VRRIGI_TRY(vrrigi_shell_add_vertices_of(u->job, &u->whole, u->shells[side]));
        u->firsts[side + 1] = u->whole.vertex_count;
    }
    for (uint32_t i = 0; i < 2 * u->crossings.count; i++) {
        const vrrigi_crossing *c = &u->crossings.items[i / 2];
        const vrrigi_shell *own = u->shells[c->side], *other = u->shells[1 - c->side];
        const uint32_t start = own->corners[c->edge], end = shell_end(own, c->edge);
        const float size = f_min(own->vertices[start].size, other->vertices[other->corners[3 * c->triangle]].size);
        VRRIGI_TRY(vrrigi_shell_add_vertex(
            u->job, &u->whole, v3_lerp(own->positions[start], own->positions[end], c->along),
            (vrrigi_shell_vertex){.source = VRRIGI_NO_INDEX, .size = size, .role = VRRIGI_FREE}));
    }
    return VRRIG_OK;
}

// For two that do not cross. A point a little under one's skin is clear of the other's even where they coincide.
static bool encloses(const vrrigi_shell *outer, const vrrigi_shell *inner)
{
    uint32_t v = 0;
    while (!shell_has_vertex(inner, v))
        v++;
    const v3 point = v3_add_scaled(inner->positions[v], vrrigi_shell_normal(inner, v), -0.1f * inner->vertices[v].size);
    float winding = 0;
    for (uint32_t t = 0; t < outer->triangle_count; t++) {
        const uint32_t *c = outer->corners + (size_t)3 * t;
        if (shell_has_triangle(outer, t))
            winding += vrrigi_triangle_winding(
                &(vrrigi_triangle){outer->positions[c[0]], outer->positions[c[1]], outer->positions[c[2]]}, point);
    }
    return winding > 0.5f;
}

vrrig_result vrrigi_shell_unite(vrrigi_job *job, vrrigi_shell *shell, const vrrigi_shell *other)
{
    uniter u = {.job = job, .shells = {shell, other}};
    VRRIGI_TRY(vrrigi_crossings_find(job, u.shells, &u.crossings));
    if (u.crossings.count == 0) {
        if (encloses(shell, other))
            return VRRIG_OK;
        if (!encloses(other, shell))
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                               "the shapes do not touch, since a joint lies outside its own");
        *shell = *other;
        return VRRIG_OK;
    }
    VRRIGI_TRY(add_vertices(&u));
    VRRIGI_TRY(add_half(&u, 0));
    VRRIGI_TRY(add_half(&u, 1));
    *shell = u.whole;
    return vrrigi_shell_close(job, shell);
}
