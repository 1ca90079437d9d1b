// The chordal axis is thinned by Douglas and Peucker's method, with RigMesh's measure of error: a bone stands for a
// trapezoid, so a limb gets a joint where it swells or narrows as well as where it bends.
#include "sketch/limbs.h"

#include "geometry/chordal_axis.h"

#define SHORTEST_LIMB 0.07f // of the outline's size
#define SHORTEST_BONE 0.8f  // in radii of its thicker end
#define STUB 0.5f           // the one bone of a round shape, in radii
#define TIP_ROOM 1.25f      // from a last joint to the end of its limb, in radii
#define MOST_TIP_STEPS 12
#define SMOOTHING_PASSES 6

typedef struct axis {
    vrrigi_armature tree;
    uint32_t *child_counts;
    bool *is_joint;
} axis;

static vrrig_result count_links(vrrigi_job *job, const vrrigi_linkage *graph, uint32_t **out)
{
    VRRIGI_SCRATCH(job, *out, graph->knot_count);
    for (uint32_t i = 0; i < 2 * graph->link_count; i++)
        (*out)[graph->links[i / 2].ends[i % 2]]++;
    return VRRIG_OK;
}

// How far the outline is from a point, and how far it is straight ahead.
static float clearance(const vrrigi_polygon *ring, v3 point, v3 direction, float *ahead)
{
    float least = INFINITY;
    *ahead = INFINITY;
    for (uint32_t i = 0; i < ring->count; i++) {
        const v3 a = v3_sub(ring->points[i], point), b = v3_sub(ring->points[(i + 1) % ring->count], point);
        least = f_min(least, v3_length2(a));
        if (v3_cross(direction, a).z <= 0 && v3_cross(direction, b).z > 0 && v3_dot(a, direction) > 0)
            *ahead = f_min(*ahead, v3_dot(a, direction));
    }
    return sqrtf(least);
}

// Pruning stops short of any corner that an end may have. This runs straight on to the end's centre.
static vrrig_result extend_tip(vrrigi_job *job, const vrrigi_polygon *ring, vrrigi_linkage *graph, uint32_t tip)
{
    vrrigi_knot knot = graph->knots[tip];
    v3 direction = V3_ZERO;
    for (uint32_t k = 0; k < graph->knot_count; k++)
        if (v3_distance(graph->knots[k].position, knot.position) < 1.5f * knot.radius)
            direction = v3_add(direction, v3_sub(knot.position, graph->knots[k].position));
    direction = v3_unit(direction);
    for (int step = 0; step < MOST_TIP_STEPS; step++) {
        float ahead;
        knot.radius = clearance(ring, knot.position, direction, &ahead);
        if (step) {
            VRRIGI_TRY(vrrigi_linkage_add_link(job, graph, step > 1 ? graph->knot_count - 1 : tip, graph->knot_count));
            VRRIGI_TRY(vrrigi_linkage_add_knot(job, graph, knot));
        }
        if (!isfinite(ahead) || ahead < TIP_ROOM * knot.radius)
            break;
        knot.position = v3_add_scaled(knot.position, direction, 0.15f * knot.radius);
    }
    return VRRIG_OK;
}

static uint32_t choose_root(const vrrigi_linkage *graph, const uint32_t *degrees)
{
    uint32_t best = 0;
    float most = 0;
    for (uint32_t k = 0; k < graph->knot_count; k++) {
        const float merit = degrees[k] == 2 ? 0 : graph->knots[k].radius + (float)(degrees[k] > 2); // radii are under 1
        if (merit > most) {
            most = merit;
            best = k;
        }
    }
    return best;
}

static vrrig_result trace_axis(vrrigi_job *job, const vrrigi_plan *plan, axis *out)
{
    vrrigi_chordal_axis chordal;
    vrrigi_linkage graph = {0};
    uint32_t *degrees;
    VRRIGI_TRY(vrrigi_chordal_axis_find(job, plan->ring.points, &plan->triangles, NULL, &chordal));
    VRRIGI_TRY(vrrigi_chordal_axis_prune(job, &chordal, SHORTEST_LIMB));
    for (uint32_t k = 0; k < chordal.count; k++) {
        const vrrigi_chordal_node *node = &chordal.nodes[k];
        VRRIGI_TRY(
            vrrigi_linkage_add_knot(job, &graph, (vrrigi_knot){.position = node->position, .radius = node->radius}));
        VRRIGI_TRY(k ? vrrigi_linkage_add_link(job, &graph, (uint32_t)node->parent, k) : VRRIG_OK);
    }
    VRRIGI_TRY(count_links(job, &graph, &degrees));
    for (uint32_t k = 0; k < chordal.count; k++)
        VRRIGI_TRY(degrees[k] == 1 ? extend_tip(job, &plan->ring, &graph, k) : VRRIG_OK);
    VRRIGI_TRY(count_links(job, &graph, &degrees));
    VRRIGI_TRY(vrrigi_linkage_span(job, &graph, choose_root(&graph, degrees), &out->tree, NULL));
    VRRIGI_SCRATCH(job, out->child_counts, out->tree.count);
    VRRIGI_SCRATCH(job, out->is_joint, out->tree.count);
    for (uint32_t k = 1; k < out->tree.count; k++)
        out->child_counts[out->tree.knots[k].parent]++;
    for (uint32_t k = 0; k < out->tree.count; k++)
        out->is_joint[k] = k == 0 || out->child_counts[k] != 1;
    return VRRIG_OK;
}

// The middles of chords zigzag.
static void smooth_axis(axis *a)
{
    vrrigi_knot *knots = a->tree.knots;
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++)
        for (uint32_t k = 1; k < a->tree.count; k++) {
            vrrigi_knot *middle = &knots[knots[k].parent];
            if (a->is_joint[knots[k].parent])
                continue;
            const vrrigi_knot *before = &knots[middle->parent];
            middle->position = v3_lerp(middle->position, v3_lerp(before->position, knots[k].position, 0.5f), 0.5f);
            middle->radius = f_lerp(middle->radius, (before->radius + knots[k].radius) / 2, 0.5f);
        }
}

static bool are_close(const vrrigi_knot *a, const vrrigi_knot *b)
{
    return v3_distance(a->position, b->position) < SHORTEST_BONE * f_max(a->radius, b->radius);
}

static uint32_t joint_above(const axis *a, uint32_t knot)
{
    do
        knot = (uint32_t)a->tree.knots[knot].parent;
    while (!a->is_joint[knot]);
    return knot;
}

// The knot on the way up from a joint that its bone fits worst, if that is beyond the tolerance; else 0.
static uint32_t worst_misfit(const axis *a, uint32_t joint, float tolerance)
{
    const vrrigi_knot *knots = a->tree.knots, *start = &knots[joint_above(a, joint)], *end = &knots[joint];
    uint32_t worst = 0;
    float most = 0;
    for (uint32_t k = (uint32_t)end->parent; !a->is_joint[k]; k = (uint32_t)knots[k].parent) {
        const float t = f_clamp(v3_along(knots[k].position, start->position, end->position), 0, 1);
        const float error = v3_distance(knots[k].position, v3_lerp(start->position, end->position, t)) +
                            fabsf(knots[k].radius - f_lerp(start->radius, end->radius, t));
        if (error > f_max(most, tolerance * knots[k].radius) && !are_close(&knots[k], start) &&
            !are_close(&knots[k], end)) {
            most = error;
            worst = k;
        }
    }
    return worst;
}

// A fork turns all its limbs at once, so each limb gets a joint of its own where it leaves the fork's circle.
static void mark_base(axis *a, uint32_t tip)
{
    const vrrigi_knot *knots = a->tree.knots;
    const uint32_t fork = joint_above(a, tip);
    uint32_t base = tip;
    while (v3_distance(knots[knots[base].parent].position, knots[fork].position) > knots[fork].radius)
        base = (uint32_t)knots[base].parent;
    a->is_joint[base] |= a->child_counts[fork] > 1 && !are_close(&knots[base], &knots[tip]);
}

// From the last knot to the first, so that a new joint has its own turn later.
static void mark_joints(axis *a, float tolerance)
{
    for (uint32_t k = 1; k < a->tree.count; k++)
        if (a->child_counts[k] == 0)
            mark_base(a, k);
    for (uint32_t k = a->tree.count - 1; k > 0; k--)
        for (uint32_t worst; a->is_joint[k] && (worst = worst_misfit(a, k, tolerance)) != 0;)
            a->is_joint[worst] = true;
}

// Forks within each other's girth become one, and a tip within its parent's is dropped.
static void drop_crowded_joints(axis *a)
{
    vrrigi_knot *knots = a->tree.knots;
    for (uint32_t k = 1; k < a->tree.count; k++) {
        if (!a->is_joint[k])
            continue;
        vrrigi_knot *above = &knots[joint_above(a, k)];
        if (!are_close(above, &knots[k]))
            continue;
        a->is_joint[k] = false;
        above->position =
            v3_lerp(above->position, knots[k].position, knots[k].radius / (above->radius + knots[k].radius));
    }
}

static vrrig_result add_bone(vrrigi_job *job, vrrigi_armature *out, uint32_t parent, v3 end, float longest_bone)
{
    const v3 start = out->knots[parent].position;
    const float steps = f_max(ceilf(v3_distance(start, end) / longest_bone), 1);
    if ((float)out->count + steps > VRRIG_MAX_SHAPE_JOINTS)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "the shape would have more than %d joints",
                           VRRIG_MAX_SHAPE_JOINTS);
    for (uint32_t step = 1; step <= (uint32_t)steps; step++, parent = out->count++)
        out->knots[out->count] =
            (vrrigi_knot){.position = v3_lerp(start, end, (float)step / steps), .parent = (int32_t)parent};
    return VRRIG_OK;
}

static v3 towards_farthest(const vrrigi_polygon *ring, v3 from)
{
    v3 farthest = from;
    for (uint32_t i = 0; i < ring->count; i++)
        if (v3_distance2(ring->points[i], from) > v3_distance2(farthest, from))
            farthest = ring->points[i];
    return v3_unit(v3_sub(farthest, from));
}

vrrig_result vrrigi_limbs_find(vrrigi_job *job, const vrrigi_plan *plan, float tolerance, float longest_bone,
                               vrrigi_armature *out)
{
    axis a;
    VRRIGI_TRY(trace_axis(job, plan, &a));
    smooth_axis(&a);
    mark_joints(&a, tolerance);
    drop_crowded_joints(&a);

    uint32_t *numbers;
    VRRIGI_SCRATCH(job, numbers, a.tree.count);
    VRRIGI_SCRATCH(job, out->knots, VRRIG_MAX_SHAPE_JOINTS);
    const vrrigi_knot *root = &a.tree.knots[0];
    out->knots[0] = *root;
    out->count = 1;
    for (uint32_t k = 1; k < a.tree.count; k++)
        if (a.is_joint[k]) {
            VRRIGI_TRY(add_bone(job, out, numbers[joint_above(&a, k)], a.tree.knots[k].position, longest_bone));
            numbers[k] = out->count - 1;
        }
    if (out->count > 1)
        return VRRIG_OK;
    const v3 tip = v3_add_scaled(root->position, towards_farthest(&plan->ring, root->position), STUB * root->radius);
    return add_bone(job, out, 0, tip, longest_bone);
}
