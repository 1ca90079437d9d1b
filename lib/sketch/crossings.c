#include "sketch/crossings.h"

#include "core/random.h"
#include "geometry/tree.h"

#include <stdlib.h>

#define SWELL 0.03f   // of shell 1, in sizes
#define JITTER 0.004f // of both
#define MOST_TRIES 4

// The nudged triangles of one shell that lie near the other.
typedef struct near_part {
    vrrigi_surface surface; // only the positions and indices
    uint32_t count, *triangles;
    vrrigi_tree tree;
} near_part;

// The pair of triangles, one of each shell, that holds a piece of the seam.
typedef struct passage {
    uint64_t triangles;
    uint32_t crossing;
} passage;

static bool boxes_meet(v3 low, v3 high, v3 other_low, v3 other_high)
{
    return v3_largest(v3_max(v3_sub(low, other_high), v3_sub(other_low, high))) <= 0;
}

static vrrig_result nudge(vrrigi_job *job, const vrrigi_shell *shell, float swell, vrrigi_random *random,
                          vrrigi_surface *out)
{
    *out = (vrrigi_surface){.indices = shell->corners, .low = v3_make(INFINITY, INFINITY, INFINITY)};
    out->high = v3_negate(out->low);
    VRRIGI_SCRATCH(job, out->positions, shell->vertex_count);
    for (uint32_t v = 0; v < shell->vertex_count; v++) {
        if (!shell_has_vertex(shell, v))
            continue;
        v3 shift;
        for (int axis = 0; axis < 3; axis++)
            shift.raw[axis] = random_between(random, -JITTER, JITTER);
        if (swell > 0)
            shift = v3_add_scaled(shift, vrrigi_shell_normal(shell, v), swell);
        out->positions[v] = v3_add_scaled(shell->positions[v], shift, shell->vertices[v].size);
        out->low = v3_min(out->low, out->positions[v]);
        out->high = v3_max(out->high, out->positions[v]);
    }
    return VRRIG_OK;
}

static vrrig_result gather_near(vrrigi_job *job, const vrrigi_shell *shell, const vrrigi_surface *other,
                                near_part *part)
{
    VRRIGI_SCRATCH(job, part->triangles, shell->triangle_count);
    part->count = 0;
    for (uint32_t t = 0; t < shell->triangle_count; t++) {
        if (!shell_has_triangle(shell, t))
            continue;
        const vrrigi_triangle c = surface_triangle(&part->surface, t);
        if (boxes_meet(v3_min(c.a, v3_min(c.b, c.c)), v3_max(c.a, v3_max(c.b, c.c)), other->low, other->high))
            part->triangles[part->count++] = t;
    }
    return vrrigi_tree_create_of(job, &part->surface, part->triangles, part->count, &part->tree);
}

// Six times the volume of a tetrahedron; positive if d is in front of the triangle a, b, c.
static double volume(v3 a, v3 b, v3 c, v3 d)
{
    double u[3], v[3], w[3];
    for (int k = 0; k < 3; k++) {
        u[k] = (double)b.raw[k] - a.raw[k];
        v[k] = (double)c.raw[k] - a.raw[k];
        w[k] = (double)d.raw[k] - a.raw[k];
    }
    return w[0] * (u[1] * v[2] - u[2] * v[1]) + w[1] * (u[2] * v[0] - u[0] * v[2]) + w[2] * (u[0] * v[1] - u[1] * v[0]);
}

static bool pierces(v3 from, v3 to, const vrrigi_triangle *t, vrrigi_crossing *crossing)
{
    const double start = volume(t->a, t->b, t->c, from), end = volume(t->a, t->b, t->c, to);
    if ((start > 0) == (end > 0))
        return false;
    const bool turn = volume(from, to, t->a, t->b) > 0;
    if ((volume(from, to, t->b, t->c) > 0) != turn || (volume(from, to, t->c, t->a) > 0) != turn)
        return false;
    crossing->along = (float)(start / (start - end));
    crossing->enters = start > 0;
    return true;
}

static vrrig_result cross_edge(vrrigi_job *job, const near_part *own, const vrrigi_tree *tree, vrrigi_crossing crossing,
                               vrrigi_crossings *out)
{
    const v3 from = own->surface.positions[own->surface.indices[crossing.edge]];
    const v3 to = own->surface.positions[own->surface.indices[edge_next(crossing.edge)]];
    const v3 low = v3_min(from, to), high = v3_max(from, to);
    uint32_t stack[VRRIGI_TREE_DEPTH + 1], depth = tree->node_count > 0;
    for (stack[0] = 0; depth;) {
        const vrrigi_tree_node *node = &tree->nodes[stack[--depth]];
        if (!boxes_meet(low, high, node->low, node->high))
            continue;
        if (!node->count) {
            stack[depth++] = node->first;
            stack[depth++] = node->first + 1;
        }
        for (uint32_t i = node->first; i < node->first + node->count; i++)
            if (pierces(from, to, &tree->triangles[i], &crossing)) {
                crossing.triangle = tree->sources[i];
                VRRIGI_RESERVE(job, out->items, out->count + 1);
                out->items[out->count++] = crossing;
            }
    }
    return VRRIG_OK;
}

static int order_of(double a, double b)
{
    return (a > b) - (a < b);
}

static int compare_crossings(const void *first, const void *second)
{
    const vrrigi_crossing *a = first, *b = second;
    return a->side != b->side     ? order_of(a->side, b->side)
           : a->edge != b->edge   ? order_of(a->edge, b->edge)
           : a->along != b->along ? order_of(a->along, b->along)
                                  : order_of(a->triangle, b->triangle);
}

static int compare_passages(const void *first, const void *second)
{
    const passage *a = first, *b = second;
    return (a->triangles > b->triangles) - (a->triangles < b->triangles);
}

uint32_t vrrigi_crossing_triangle(const vrrigi_shell *const shells[2], const vrrigi_crossing *crossing, uint32_t side,
                                  bool leaves)
{
    if (side != crossing->side)
        return crossing->triangle;
    const bool is_own = (crossing->enters == leaves) == (side == 0);
    return (is_own ? crossing->edge : shells[side]->twins[crossing->edge]) / 3;
}

// Two triangles that meet do so from one crossing to another. If that fails anywhere, a test was too close to call.
static vrrig_result link_crossings(vrrigi_job *job, const vrrigi_shell *const shells[2], vrrigi_crossings *crossings,
                                   bool *is_sound)
{
    passage *passages[2];
    for (int leaves = 0; leaves < 2; leaves++) {
        VRRIGI_SCRATCH(job, passages[leaves], crossings->count);
        for (uint32_t i = 0; i < crossings->count; i++) {
            const uint64_t first = vrrigi_crossing_triangle(shells, &crossings->items[i], 0, leaves);
            passages[leaves][i] =
                (passage){first << 32 | vrrigi_crossing_triangle(shells, &crossings->items[i], 1, leaves), i};
        }
        qsort(passages[leaves], crossings->count, sizeof(passage), compare_passages);
    }
    *is_sound = true;
    for (uint32_t i = 0; i < crossings->count; i++) {
        *is_sound &= passages[0][i].triangles == passages[1][i].triangles &&
                     (i == 0 || passages[0][i].triangles != passages[0][i - 1].triangles);
        crossings->items[passages[1][i].crossing].next = passages[0][i].crossing;
    }
    return VRRIG_OK;
}

static vrrig_result collect(vrrigi_job *job, const vrrigi_shell *const shells[2], vrrigi_random *random,
                            vrrigi_crossings *out)
{
    near_part parts[2];
    for (uint32_t side = 0; side < 2; side++)
        VRRIGI_TRY(nudge(job, shells[side], side ? SWELL : 0, random, &parts[side].surface));
    for (uint32_t side = 0; side < 2; side++)
        VRRIGI_TRY(gather_near(job, shells[side], &parts[1 - side].surface, &parts[side]));
    for (uint32_t side = 0; side < 2; side++)
        for (uint32_t i = 0; i < 3 * parts[side].count; i++) {
            const vrrigi_crossing crossing = {.side = side, .edge = 3 * parts[side].triangles[i / 3] + i % 3};
            if (crossing.edge < shells[side]->twins[crossing.edge])
                VRRIGI_TRY(cross_edge(job, &parts[side], &parts[1 - side].tree, crossing, out));
        }
    qsort(out->items, out->count, sizeof *out->items, compare_crossings);
    return VRRIG_OK;
}

vrrig_result vrrigi_crossings_find(vrrigi_job *job, const vrrigi_shell *const shells[2], vrrigi_crossings *out)
{
    vrrigi_random random = {0};
    bool is_sound = false;
    VRRIGI_SCRATCH(job, out->items, 1);
    for (int tries = 0; tries < MOST_TRIES && !is_sound; tries++) {
        const uint64_t mark = vrrigi_scratch_mark(job);
        out->count = 0;
        VRRIGI_TRY(vrrigi_progress(job, "finding the seam", 0));
        VRRIGI_TRY(collect(job, shells, &random, out));
        VRRIGI_TRY(link_crossings(job, shells, out, &is_sound));
        vrrigi_scratch_rewind(job, mark);
    }
    return is_sound ? VRRIG_OK
                    : VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the shapes meet too finely to find their seam");
}
