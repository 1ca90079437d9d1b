// A circle stands on each chord of the triangulation, which makes a limb a generalised cylinder. The three circles of
// any triangle lie on the sphere through its corners, so that sphere closes tips and junctions with no further case.
// Points are spread over all this, joined in plan, mirrored, evened out and smoothed.
#include "sketch/inflate.h"

#include "sketch/fair.h"

#define COARSEST 0.45f  // an edge, in radii of the limb
#define SOFTNESS 0.3f   // likewise; a cylinder shrinks by its fourth power
#define ELBOW_ROOM 0.8f // between two points, in sizes
#define MOST_TRIES 8

// The front half of the surface, whose points are found again through a grid of chains numbered from 1.
typedef struct sheet {
    vrrigi_job *job;
    vrrigi_shell *shell;
    float finest, coarsest;
    v3 low;
    float cell;
    uint32_t columns, rows;
    uint32_t *heads, *next;
} sheet;

typedef struct ball {
    v3 centre;
    float radius;
} ball;

vrrig_result vrrigi_plan_try(vrrigi_job *job, vrrigi_polygon ring, vrrigi_plan *out, bool *is_simple)
{
    vrrig_error *const callers = job->error, own;
    out->ring = ring;
    job->error = &own;
    const vrrig_result result =
        vrrigi_triangulate(job, &(vrrigi_outline){ring.points, &ring.count, 1}, &out->triangles);
    job->error = callers;
    *is_simple = result == VRRIG_OK && out->triangles.triangle_count == ring.count - 2;
    return result == VRRIG_OK || result == VRRIG_ERROR_DATA ? VRRIG_OK
                                                            : VRRIGI_FAIL(callers, result, "%s", own.message);
}

vrrig_result vrrigi_plan_create(vrrigi_job *job, vrrigi_polygon ring, vrrigi_plan *out)
{
    bool is_simple;
    VRRIGI_TRY(vrrigi_plan_try(job, ring, out, &is_simple));
    return is_simple ? VRRIG_OK
                     : VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the outline touches itself even when smoothed");
}

static ball ball_through(v3 a, v3 b, v3 c)
{
    const v3 u = v3_sub(b, a), v = v3_sub(c, a);
    const float twice = f_max(2 * v3_cross(u, v).z, 1e-20f), uu = v3_length2(u), vv = v3_length2(v);
    const v3 offset = v3_make((v.y * uu - u.y * vv) / twice, (u.x * vv - v.x * uu) / twice, 0);
    return (ball){v3_add(a, offset), v3_length(offset)};
}

static float size_for(const sheet *s, float radius)
{
    return f_clamp(COARSEST * radius, s->finest, s->coarsest);
}

static uint32_t cell_along(const sheet *s, float offset, uint32_t count)
{
    return (uint32_t)f_clamp(offset / s->cell, 0, (float)count - 1);
}

static vrrig_result add_point(sheet *s, v3 point, float radius)
{
    const vrrigi_shell_vertex vertex = {
        .source = VRRIGI_NO_INDEX, .size = size_for(s, radius), .softness = SOFTNESS * radius, .role = VRRIGI_FREE};
    VRRIGI_TRY(vrrigi_shell_add_vertex(s->job, s->shell, point, vertex));
    VRRIGI_RESERVE(s->job, s->next, s->shell->vertex_count + 1);
    uint32_t *head = &s->heads[cell_along(s, point.y - s->low.y, s->rows) * s->columns +
                               cell_along(s, point.x - s->low.x, s->columns)];
    s->next[s->shell->vertex_count] = *head;
    *head = s->shell->vertex_count;
    return VRRIG_OK;
}

static vrrig_result offer_point(sheet *s, v3 point, float radius)
{
    const float room = ELBOW_ROOM * size_for(s, radius);
    const v3 at = v3_sub(point, s->low);
    const uint32_t left = cell_along(s, at.x - room, s->columns), right = cell_along(s, at.x + room, s->columns);
    for (uint32_t y = cell_along(s, at.y - room, s->rows); y <= cell_along(s, at.y + room, s->rows); y++)
        for (uint32_t x = left; x <= right; x++)
            for (uint32_t item = s->heads[y * s->columns + x]; item; item = s->next[item])
                if (v3_distance2(s->shell->positions[item - 1], point) < room * room)
                    return VRRIG_OK;
    return add_point(s, point, radius);
}

static vrrig_result stand_circle(sheet *s, v3 from, v3 to, float radius)
{
    const float half = v3_distance(from, to) / 2;
    const uint32_t steps = 2 * (uint32_t)ceilf(VRRIGI_PI / 2 * half / size_for(s, radius));
    const quat turn = quat_about(v3_unit(v3_cross(v3_sub(from, to), V3_Z)), VRRIGI_PI / (float)steps);
    v3 spoke = v3_scale(v3_sub(from, to), 0.5f);
    for (uint32_t k = 1; k < steps; k++) {
        spoke = quat_rotate(turn, spoke);
        VRRIGI_TRY(offer_point(s, v3_add(v3_lerp(from, to, 0.5f), spoke), radius));
    }
    return VRRIG_OK;
}

static vrrig_result cover_triangle(sheet *s, const v3 corners[3], ball sphere, float radius)
{
    const v3 u = v3_sub(corners[1], corners[0]), v = v3_sub(corners[2], corners[0]);
    const float longest = f_max(v3_distance(u, v), f_max(v3_length(u), v3_length(v))), size = size_for(s, radius);
    const uint32_t steps = v3_cross(u, v).z > size * longest ? (uint32_t)(1.5f * longest / size) : 0;
    for (uint32_t i = 1; i < steps; i++)
        for (uint32_t j = 1; i + j < steps; j++) {
            v3 point = v3_add_scaled(v3_add_scaled(corners[0], u, (float)i / (float)steps), v, (float)j / (float)steps);
            point.z = sqrtf(f_max(f_square(sphere.radius) - v3_distance2(point, sphere.centre), 0));
            VRRIGI_TRY(offer_point(s, point, radius));
        }
    return VRRIG_OK;
}

static vrrig_result spread_points(sheet *s, const vrrigi_plan *plan)
{
    const vrrigi_triangulation *mesh = &plan->triangles;
    const v3 *points = plan->ring.points;
    ball *spheres;
    float *radii, *rim_radii;
    VRRIGI_SCRATCH(s->job, spheres, mesh->triangle_count);
    VRRIGI_SCRATCH(s->job, radii, mesh->triangle_count);
    VRRIGI_SCRATCH(s->job, rim_radii, plan->ring.count);
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *c = mesh->corners + (size_t)3 * t;
        spheres[t] = ball_through(points[c[0]], points[c[1]], points[c[2]]);
        radii[t] =
            f_min(spheres[t].radius, v3_distance(points[c[0]], points[c[1]]) + v3_distance(points[c[1]], points[c[2]]));
        for (int k = 0; k < 3; k++)
            rim_radii[c[k]] = f_max(rim_radii[c[k]], radii[t]);
    }
    for (uint32_t i = 0; i < plan->ring.count; i++)
        VRRIGI_TRY(add_point(s, points[i], rim_radii[i]));
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *c = mesh->corners + (size_t)3 * t;
        const v3 corners[3] = {points[c[0]], points[c[1]], points[c[2]]};
        for (uint32_t k = 0; k < 3; k++)
            if (mesh->twins[3 * t + k] > (int32_t)(3 * t + k))
                VRRIGI_TRY(stand_circle(s, corners[k], corners[(k + 1) % 3], radii[t]));
        VRRIGI_TRY(cover_triangle(s, corners, spheres[t], radii[t]));
    }
    return VRRIG_OK;
}

// Each point off the rim goes in as a ring of its own.
static vrrig_result triangulate_points(const sheet *s, uint32_t rim_count, vrrigi_triangulation *out)
{
    vrrigi_outline outline = {.points = s->shell->positions, .ring_count = s->shell->vertex_count - rim_count + 1};
    VRRIGI_SCRATCH(s->job, outline.ring_ends, outline.ring_count);
    for (uint32_t ring = 0; ring < outline.ring_count; ring++)
        outline.ring_ends[ring] = rim_count + ring;
    return vrrigi_triangulate(s->job, &outline, out);
}

// An inner edge from rim to rim would be shared by the front and the back, so it gets the top of its circle.
static vrrig_result join_points(sheet *s, uint32_t rim_count, vrrigi_triangulation *out)
{
    for (uint32_t tries = 0, count = 0; tries < MOST_TRIES && count < s->shell->vertex_count; tries++) {
        count = s->shell->vertex_count;
        VRRIGI_TRY(triangulate_points(s, rim_count, out));
        for (uint32_t e = 0; e < 3 * out->triangle_count; e++) {
            const uint32_t a = out->corners[e], b = out->corners[edge_next(e)];
            if (a >= b || b >= rim_count || out->twins[e] == VRRIG_NONE)
                continue;
            v3 top = v3_lerp(s->shell->positions[a], s->shell->positions[b], 0.5f);
            top.z = v3_distance(top, s->shell->positions[a]);
            VRRIGI_TRY(add_point(s, top, top.z));
        }
    }
    return VRRIG_OK;
}

static vrrig_result mirror_sheet(vrrigi_job *job, vrrigi_shell *shell, uint32_t rim_count,
                                 const vrrigi_triangulation *front)
{
    const uint32_t inner_count = shell->vertex_count - rim_count;
    for (uint32_t v = rim_count; v < rim_count + inner_count; v++)
        VRRIGI_TRY(
            vrrigi_shell_add_vertex(job, shell, v3_mul(shell->positions[v], v3_make(1, 1, -1)), shell->vertices[v]));
    for (uint32_t t = 0; t < front->triangle_count; t++) {
        const uint32_t *c = front->corners + (size_t)3 * t;
        uint32_t back[3];
        for (int k = 0; k < 3; k++)
            back[k] = c[k] < rim_count ? c[k] : c[k] + inner_count;
        VRRIGI_TRY(vrrigi_shell_add_triangle(job, shell, c[0], c[1], c[2]));
        VRRIGI_TRY(vrrigi_shell_add_triangle(job, shell, back[0], back[2], back[1]));
    }
    return vrrigi_shell_close(job, shell);
}

vrrig_result vrrigi_inflate(vrrigi_job *job, const vrrigi_plan *plan, float edge_length, vrrigi_shell *out)
{
    const vrrigi_polygon *ring = &plan->ring;
    const float spacing = vrrigi_polygon_length(ring) / (float)ring->count;
    sheet s = {job, out, spacing, f_max(edge_length, spacing), .low = ring->points[0], .cell = 3 * spacing};
    v3 high = s.low;
    for (uint32_t i = 0; i < ring->count; i++) {
        s.low = v3_min(s.low, ring->points[i]);
        high = v3_max(high, ring->points[i]);
    }
    s.columns = (uint32_t)((high.x - s.low.x) / s.cell) + 1;
    s.rows = (uint32_t)((high.y - s.low.y) / s.cell) + 1;
    VRRIGI_SCRATCH(job, s.next, ring->count + 1);
    VRRIGI_SCRATCH(job, s.heads, (size_t)s.columns * s.rows);

    vrrigi_triangulation front = {0};
    *out = (vrrigi_shell){0};
    VRRIGI_TRY(vrrigi_progress(job, "inflating", 0));
    VRRIGI_TRY(spread_points(&s, plan));
    VRRIGI_TRY(join_points(&s, ring->count, &front));
    VRRIGI_TRY(mirror_sheet(job, out, ring->count, &front));
    VRRIGI_STAGE(job, 0.2f, 1, vrrigi_fair_and_remesh(job, out, 1));
    return VRRIG_OK;
}
