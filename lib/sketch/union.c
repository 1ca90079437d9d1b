// Once the crossings are known, all is counting. What remains of a crossed triangle is bounded by pieces of its edges
// and of the seam, and each such loop is fanned round a new vertex. No geometry can make that leak.
#include "sketch/union.h"

#include "geometry/triangle.h"
#include "sketch/crossings.h"

#include <stdlib.h>

enum {
    UNKNOWN,
    OUTSIDE,
    INSIDE
};

// A part of the border of what remains of a triangle.
typedef struct stretch {
    uint32_t triangle, from, to;
    bool is_used;
} stretch;

typedef struct uniter {
    vrrigi_job *job;
    const vrrigi_shell *shells[2];
    vrrigi_crossings crossings;
    vrrigi_shell whole; // the vertices of shell 0, those of shell 1, the crossings, and the fans' centres
    uint32_t firsts[3];
} uniter;

// One shell's share of the work.
typedef struct half {
    uint32_t side;
    const vrrigi_shell *shell;
    uint8_t *places;  // of its vertices
    bool *is_crossed; // of its triangles
    bool *is_pierced; // of its edges
    uint32_t stretch_count;
    stretch *stretches;
} half;

static vrrig_result refuse_tangle(const uniter *u)
{
    return VRRIGI_FAIL(u->job->error, VRRIG_ERROR_UNSUITABLE,
                       "a shape passes through itself where the two meet: bend it less there");
}

static vrrig_result add_stretch(uniter *u, half *h, uint32_t triangle, uint32_t from, uint32_t to)
{
    VRRIGI_RESERVE(u->job, h->stretches, h->stretch_count + 1);
    h->stretches[h->stretch_count++] = (stretch){triangle, from, to, false};
    h->is_crossed[triangle] = true;
    return VRRIG_OK;
}

static bool settle(uint8_t *place, bool is_inside)
{
    const uint8_t was = *place;
    *place = is_inside ? INSIDE : OUTSIDE;
    return was == UNKNOWN || was == *place;
}

// Keeps the parts of a pierced edge that are outside, for the triangles on both sides.
static vrrig_result trim_edge(uniter *u, half *h, uint32_t first, uint32_t end)
{
    const vrrigi_crossing *items = u->crossings.items;
    const uint32_t edge = items[first].edge, twin = h->shell->twins[edge];
    const uint32_t start = h->shell->corners[edge], stop = h->shell->corners[twin];
    h->is_pierced[edge] = h->is_pierced[twin] = true;
    if (!settle(&h->places[start], !items[first].enters) || !settle(&h->places[stop], items[end - 1].enters))
        return refuse_tangle(u);
    for (uint32_t i = first; i <= end; i++) {
        if (i > first && i < end && items[i].enters == items[i - 1].enters)
            return refuse_tangle(u);
        if (i < end ? !items[i].enters : items[i - 1].enters)
            continue;
        const uint32_t from = i > first ? u->firsts[2] + i - 1 : u->firsts[h->side] + start;
        const uint32_t to = i < end ? u->firsts[2] + i : u->firsts[h->side] + stop;
        VRRIGI_TRY(add_stretch(u, h, edge / 3, from, to));
        VRRIGI_TRY(add_stretch(u, h, twin / 3, to, from));
    }
    return VRRIG_OK;
}

static vrrig_result follow_seam(uniter *u, half *h)
{
    const vrrigi_crossing *items = u->crossings.items;
    for (uint32_t i = 0, first = 0; i < u->crossings.count; i++) {
        const uint32_t ends[2] = {u->firsts[2] + i, u->firsts[2] + items[i].next};
        VRRIGI_TRY(add_stretch(u, h, vrrigi_crossing_triangle(u->shells, &items[i], h->side, true), ends[h->side],
                               ends[1 - h->side]));
        if (i + 1 < u->crossings.count && items[i + 1].side == items[i].side && items[i + 1].edge == items[i].edge)
            continue;
        if (items[i].side == h->side)
            VRRIGI_TRY(trim_edge(u, h, first, i + 1));
        first = i + 1;
    }
    return VRRIG_OK;
}

static vrrig_result flood_inside(uniter *u, half *h)
{
    uint32_t *stack, count = 0;
    VRRIGI_SCRATCH(u->job, stack, h->shell->vertex_count);
    for (uint32_t v = 0; v < h->shell->vertex_count; v++)
        if (h->places[v] == INSIDE)
            stack[count++] = v;
    while (count) {
        const uint32_t v = stack[--count];
        FOR_EDGES_FROM (h->shell, v, e) {
            const uint32_t other = shell_end(h->shell, e);
            if (h->is_pierced[e] || h->places[other] == INSIDE)
                continue;
            if (!settle(&h->places[other], true))
                return refuse_tangle(u);
            stack[count++] = other;
        }
    }
    return VRRIG_OK;
}

static vrrig_result keep_the_rest(uniter *u, half *h)
{
    const uint32_t first = u->firsts[h->side];
    for (uint32_t t = 0; t < h->shell->triangle_count; t++) {
        const uint32_t *c = h->shell->corners + (size_t)3 * t;
        if (!shell_has_triangle(h->shell, t))
            continue;
        if (!h->is_crossed[t] && h->places[c[0]] != INSIDE)
            VRRIGI_TRY(vrrigi_shell_add_triangle(u->job, &u->whole, first + c[0], first + c[1], first + c[2]));
        for (uint32_t k = 0; k < 3 && h->is_crossed[t]; k++)
            if (!h->is_pierced[3 * t + k] && h->places[c[k]] != INSIDE)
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
    if (!s)
        return refuse_tangle(u);
    return vrrigi_shell_add_vertex(u->job, &u->whole, v3_add_scaled(u->whole.positions[first], sum, 1 / count),
                                   (vrrigi_shell_vertex){.source = VRRIGI_NO_INDEX, .size = size, .role = VRRIGI_FREE});
}

static vrrig_result add_half(uniter *u, uint32_t side)
{
    half h = {.side = side, .shell = u->shells[side]};
    VRRIGI_SCRATCH(u->job, h.places, h.shell->vertex_count);
    VRRIGI_SCRATCH(u->job, h.is_crossed, h.shell->triangle_count);
    VRRIGI_SCRATCH(u->job, h.is_pierced, (size_t)3 * h.shell->triangle_count);
    VRRIGI_TRY(follow_seam(u, &h));
    VRRIGI_TRY(flood_inside(u, &h));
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
    for (uint32_t i = 0; i < u->crossings.count; i++) {
        const vrrigi_crossing *c = &u->crossings.items[i];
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
