#include "sketch/slice.h"

#include "geometry/chordal_axis.h"
#include "geometry/sets.h"
#include "sketch/inflate.h"

#include <stdlib.h>

#define CLEARANCE 0.02f   // in sizes: a vertex counts as at least this far from the plane, which keeps rim points apart
#define LEAST_RADIUS 0.3f // of a cap, in sizes
#define COARSEST 0.7f     // an edge of a cap, in its radii

// Where the plane crosses the surface: a run of edges, each from behind it to before it.
typedef struct loop {
    uint32_t first, count;
    float distance2; // from the plane's point; infinite if the plane only grazes the surface there
    float radius;    // twice its area over its length
} loop;

typedef struct slicer {
    vrrigi_job *job;
    const vrrigi_shell *shell;
    const vrrigi_plane *plane;
    float *heights;
    uint32_t edge_count, *edges;
    v3 *points;       // where each of them is crossed
    uint32_t *places; // one past where each edge or its twin is among them
    uint32_t loop_count;
    loop *loops;
} slicer;

static bool rises(const slicer *s, uint32_t edge)
{
    return s->heights[s->shell->corners[edge]] < 0 && s->heights[shell_end(s->shell, edge)] > 0;
}

static float size_at(const slicer *s, uint32_t edge)
{
    return (s->shell->vertices[s->shell->corners[edge]].size + s->shell->vertices[shell_end(s->shell, edge)].size) / 2;
}

static void measure_loop(const slicer *s, loop *l)
{
    const v3 *points = s->points + l->first;
    float twice_area = 0, length = 0, size = 0;
    l->distance2 = INFINITY;
    for (uint32_t i = 0; i < l->count; i++) {
        const v3 step = v3_sub(points[(i + 1) % l->count], points[i]);
        twice_area += v3_dot(v3_cross(v3_sub(points[i], points[0]), step), s->plane->normal);
        length += v3_length(step);
        size += size_at(s, s->edges[l->first + i]) / (float)l->count;
        l->distance2 = f_min(l->distance2, v3_distance2(points[i], s->plane->point));
    }
    l->radius = length > 0 ? fabsf(twice_area) / length : 0;
    if (!(l->radius >= LEAST_RADIUS * size))
        l->distance2 = INFINITY;
}

static vrrig_result trace_loop(slicer *s, uint32_t edge)
{
    const vrrigi_shell *shell = s->shell;
    loop l = {.first = s->edge_count};
    for (; !s->places[edge]; l.count++) {
        const uint32_t a = shell->corners[edge], b = shell_end(shell, edge);
        v3 point = v3_lerp(shell->positions[a], shell->positions[b], f_ramp(0, s->heights[a], s->heights[b]));
        point = v3_add_scaled(point, s->plane->normal, -plane_height(s->plane, point));
        VRRIGI_RESERVE(s->job, s->edges, s->edge_count + 1);
        VRRIGI_RESERVE(s->job, s->points, s->edge_count + 1);
        s->edges[s->edge_count] = edge;
        s->points[s->edge_count] = point;
        s->places[edge] = s->places[shell->twins[edge]] = ++s->edge_count;
        edge = shell->twins[s->heights[shell_apex(shell, edge)] < 0 ? edge_next(edge) : edge_previous(edge)];
    }
    measure_loop(s, &l);
    VRRIGI_RESERVE(s->job, s->loops, s->loop_count + 1);
    s->loops[s->loop_count++] = l;
    return VRRIG_OK;
}

static int compare_loops(const void *first, const void *second)
{
    const loop *a = first, *b = second;
    if (a->distance2 != b->distance2)
        return a->distance2 < b->distance2 ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

static vrrig_result find_loops(slicer *s)
{
    const vrrigi_shell *shell = s->shell;
    VRRIGI_SCRATCH(s->job, s->heights, shell->vertex_count);
    VRRIGI_SCRATCH(s->job, s->places, (size_t)3 * shell->triangle_count);
    for (uint32_t v = 0; v < shell->vertex_count; v++) {
        const float height = plane_height(s->plane, shell->positions[v]);
        s->heights[v] = copysignf(f_max(fabsf(height), f_max(CLEARANCE * shell->vertices[v].size, 1e-30f)), height);
    }
    for (uint32_t e = 0; e < 3 * shell->triangle_count; e++)
        if (!s->places[e] && rises(s, e))
            VRRIGI_TRY(trace_loop(s, e));
    if (!s->loop_count)
        return VRRIGI_FAIL(s->job->error, VRRIG_ERROR_UNSUITABLE, "the plane misses the shape");
    qsort(s->loops, s->loop_count, sizeof *s->loops, compare_loops);
    if (!isfinite(s->loops[0].distance2))
        return VRRIGI_FAIL(s->job->error, VRRIG_ERROR_UNSUITABLE, "the plane only grazes the shape");
    return VRRIG_OK;
}

// Parts the surface at every loop, and mends them from the farthest on, unless that would undo the nearest.
static vrrig_result choose_sides(const slicer *s, uint8_t *sides)
{
    const vrrigi_shell *shell = s->shell;
    uint32_t *sets;
    VRRIGI_SCRATCH(s->job, sets, shell->vertex_count);
    sets_init(sets, shell->vertex_count);
    for (uint32_t e = 0; e < 3 * shell->triangle_count; e++)
        if (e < shell->twins[e] && !s->places[e])
            sets_join(sets, shell->corners[e], shell_end(shell, e));
    const uint32_t nearest = s->edges[s->loops[0].first];
    for (uint32_t i = s->loop_count - 1; i > 0; i--) {
        const uint32_t edge = s->edges[s->loops[i].first];
        const uint32_t a = sets_find(sets, shell->corners[edge]), b = sets_find(sets, shell_end(shell, edge));
        const uint32_t c = sets_find(sets, shell->corners[nearest]), d = sets_find(sets, shell_end(shell, nearest));
        if (!(a == c && b == d) && !(a == d && b == c))
            sets_join(sets, a, b);
    }
    for (uint32_t v = 0; v < shell->vertex_count; v++)
        sides[v] = sets_find(sets, v) == sets_find(sets, shell_end(shell, nearest));
    return VRRIG_OK;
}

static vrrig_result keep_side(const slicer *s, const uint8_t *sides, uint8_t side, vrrigi_shell *out)
{
    const vrrigi_shell *shell = s->shell;
    VRRIGI_TRY(vrrigi_shell_add_vertices_of(s->job, out, shell));
    for (uint32_t i = 0; i < s->edge_count; i++) {
        const float size = f_min(size_at(s, s->edges[i]), COARSEST * s->loops[0].radius);
        VRRIGI_TRY(vrrigi_shell_add_vertex(
            s->job, out, s->points[i],
            (vrrigi_shell_vertex){.source = VRRIGI_NO_INDEX, .size = size, .role = VRRIGI_CREASE}));
    }
    for (uint32_t t = 0; t < shell->triangle_count; t++) {
        uint32_t polygon[4], count = 0;
        for (uint32_t e = 3 * t; e < 3 * t + 3; e++) {
            if (sides[shell->corners[e]] == side)
                polygon[count++] = shell->corners[e];
            if (sides[shell->corners[e]] != sides[shell_end(shell, e)])
                polygon[count++] = shell->vertex_count + s->places[e] - 1;
        }
        for (uint32_t k = 2; k < count; k++)
            VRRIGI_TRY(vrrigi_shell_add_triangle(s->job, out, polygon[0], polygon[k - 1], polygon[k]));
    }
    return VRRIG_OK;
}

// What lies behind the plane is bordered in the loop's direction, so its cap runs against it.
static vrrig_result add_to_caps(const slicer *s, const loop *l, uint32_t a, uint32_t b, uint32_t c, vrrigi_slicing *out)
{
    const uint8_t behind = out->sides[s->shell->corners[s->edges[l->first]]];
    VRRIGI_TRY(vrrigi_shell_add_triangle(s->job, &out->parts[behind], a, c, b));
    return vrrigi_shell_add_triangle(s->job, &out->parts[!behind], a, b, c);
}

// For a loop that crosses itself, as one may where the shape is bent hard.
static vrrig_result cap_with_fan(const slicer *s, const loop *l, vrrigi_slicing *out)
{
    const uint32_t first = s->shell->vertex_count + l->first, hub = out->parts[0].vertex_count;
    vrrigi_shell_vertex vertex = out->parts[0].vertices[first];
    vertex.role = VRRIGI_FREE;
    out->centre = s->points[l->first];
    out->radius = l->radius;
    for (uint32_t i = 0; i < l->count; i++) {
        out->centre = v3_lerp(out->centre, s->points[l->first + i], 1 / (float)(i + 1));
        VRRIGI_TRY(add_to_caps(s, l, first + i, first + (i + 1) % l->count, hub, out));
    }
    VRRIGI_TRY(vrrigi_shell_add_vertex(s->job, &out->parts[0], out->centre, vertex));
    return vrrigi_shell_add_vertex(s->job, &out->parts[1], out->centre, vertex);
}

static vrrig_result cap_loop(const slicer *s, const loop *l, vrrigi_slicing *out)
{
    const quat frame = quat_between(V3_Z, s->plane->normal);
    vrrigi_polygon ring = {.count = l->count};
    vrrigi_plan plan;
    bool is_simple;
    VRRIGI_SCRATCH(s->job, ring.points, ring.count);
    for (uint32_t i = 0; i < ring.count; i++)
        ring.points[i] = quat_unrotate(frame, v3_sub(s->points[l->first + i], s->points[l->first]));
    VRRIGI_TRY(vrrigi_plan_try(s->job, ring, &plan, &is_simple));
    if (!is_simple)
        return cap_with_fan(s, l, out);

    const uint32_t first = s->shell->vertex_count + l->first, turned = vrrigi_polygon_area(&ring) < 0;
    for (uint32_t t = 0; t < plan.triangles.triangle_count; t++) {
        const uint32_t *c = plan.triangles.corners + (size_t)3 * t;
        VRRIGI_TRY(add_to_caps(s, l, first + c[0], first + c[1 + turned], first + c[2 - turned], out));
    }
    vrrigi_chordal_axis axis;
    VRRIGI_TRY(vrrigi_chordal_axis_find(s->job, ring.points, &plan.triangles, NULL, &axis));
    out->centre = v3_add(s->points[l->first], quat_rotate(frame, axis.nodes[0].position));
    out->radius = axis.nodes[0].radius;
    return VRRIG_OK;
}

vrrig_result vrrigi_shell_slice(vrrigi_job *job, const vrrigi_shell *shell, const vrrigi_plane *plane,
                                vrrigi_slicing *out)
{
    slicer s = {.job = job, .shell = shell, .plane = plane};
    uint32_t first_caps[2];
    *out = (vrrigi_slicing){0};
    VRRIGI_SCRATCH(job, out->sides, shell->vertex_count);
    VRRIGI_TRY(find_loops(&s));
    VRRIGI_TRY(choose_sides(&s, out->sides));
    for (uint8_t side = 0; side < 2; side++) {
        VRRIGI_TRY(keep_side(&s, out->sides, side, &out->parts[side]));
        first_caps[side] = out->parts[side].triangle_count;
    }
    for (uint32_t i = s.loop_count; i-- > 0;) { // the nearest last, so that its centre stays
        const uint32_t edge = s.edges[s.loops[i].first];
        if (out->sides[shell->corners[edge]] != out->sides[shell_end(shell, edge)])
            VRRIGI_TRY(cap_loop(&s, &s.loops[i], out));
    }
    for (int side = 0; side < 2; side++) {
        VRRIGI_TRY(vrrigi_shell_close(job, &out->parts[side]));
        for (uint32_t t = first_caps[side]; t < out->parts[side].triangle_count; t++)
            out->parts[side].is_cap[t] = true;
    }
    return VRRIG_OK;
}
