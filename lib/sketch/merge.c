// Two skeletons become one tree and two surfaces their union, whose seam is rounded into a fillet.
#include "sketch/edits.h"

#include "core/abi.h"
#include "sketch/fair.h"
#include "sketch/inflate.h"
#include "sketch/union.h"

#define LEAST_BAND 1.6f   // to each side of the seam, in sizes
#define GRADING 0.35f     // by how much the size may grow over a unit of length
#define BRIDGE_GIRTH 0.7f // of the thinner of the two limbs
#define SLENDEREST 100.0f // a bridge's length over its radius
#define BRIDGE_EDGE 0.4f  // in its radii

static vrrig_result check_options(const vrrigi_form *shape, const vrrigi_form *target, const vrrig_merge_desc *desc,
                                  vrrig_error *error)
{
    if (desc->kind > VRRIG_MERGE_CONNECT)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no kind of merge %u", desc->kind);
    if (desc->joint >= shape->armature.count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "joint is %u, and the shape has %u", desc->joint,
                           shape->armature.count);
    if (desc->target_joint >= target->armature.count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "target_joint is %u, and the target has %u", desc->target_joint,
                           target->armature.count);
    if (desc->kind == VRRIG_MERGE_SPLIT && desc->target_joint == 0)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "target_joint is the root, which ends no bone to split");
    VRRIGI_TRY(vrrigi_range_check("along", desc->along, 0.01f, 0.99f, error));
    return vrrigi_range_check("blend", desc->blend, 0, 2, error);
}

// Moves a draft until one of its joints lies at a place.
static void move_joint_to(vrrigi_weighing *draft, uint32_t joint, v3 place)
{
    const v3 shift = v3_sub(place, draft->armature.knots[joint].position);
    for (uint32_t k = 0; k < draft->armature.count; k++)
        draft->armature.knots[k].position = v3_add(draft->armature.knots[k].position, shift);
    for (uint32_t v = 0; v < draft->shell.vertex_count; v++)
        draft->shell.positions[v] = v3_add(draft->shell.positions[v], shift);
}

// The new joint is the graph's last. The old link goes on as the far half.
static vrrig_result split_bone(vrrigi_job *job, vrrigi_linkage *graph, uint32_t bone, float along)
{
    const uint32_t parent = graph->links[bone].ends[0], middle = graph->knot_count;
    vrrigi_knot knot = graph->knots[bone];
    knot.position = v3_lerp(graph->knots[parent].position, knot.position, along);
    knot.name = graph->knots[parent].name;
    graph->links[bone].ends[0] = middle;
    VRRIGI_TRY(vrrigi_linkage_add_knot(job, graph, knot));
    return vrrigi_linkage_add_link(job, graph, parent, middle);
}

// Gives `whole`, which holds the target, the joined armature and both legacies. May move `part`.
static vrrig_result join_armatures(vrrigi_job *job, vrrigi_weighing *whole, vrrigi_weighing *part,
                                   const vrrig_merge_desc *desc)
{
    vrrigi_linkage graph = {0};
    VRRIGI_TRY(vrrigi_linkage_add_armature(job, &graph, &whole->armature));
    const uint32_t seat = desc->kind == VRRIG_MERGE_SPLIT ? graph.knot_count : desc->target_joint;
    if (desc->kind == VRRIG_MERGE_SPLIT)
        VRRIGI_TRY(split_bone(job, &graph, desc->target_joint, desc->along));
    if (desc->kind != VRRIG_MERGE_CONNECT)
        move_joint_to(part, desc->joint, graph.knots[seat].position);

    const uint32_t first = graph.knot_count, joint = first + desc->joint;
    VRRIGI_TRY(vrrigi_linkage_add_armature(job, &graph, &part->armature));
    if (desc->kind == VRRIG_MERGE_CONNECT)
        VRRIGI_TRY(vrrigi_linkage_add_link(job, &graph, seat, joint));
    else
        for (uint32_t i = 2 * first; i < 2 * graph.link_count; i++)
            if (graph.links[i / 2].ends[i % 2] == joint)
                graph.links[i / 2].ends[i % 2] = seat;

    uint32_t *bones;
    VRRIGI_TRY(vrrigi_linkage_span(job, &graph, 0, &whole->armature, &bones));
    whole->legacy_count = 2;
    whole->legacies[0].bones = bones;
    whole->legacies[0].split_bone = desc->kind == VRRIG_MERGE_SPLIT ? bones[desc->target_joint] : 0;
    whole->legacies[1] = part->legacies[0];
    whole->legacies[1].first_source = whole->shell.vertex_count;
    whole->legacies[1].bones = bones + first;
    for (uint32_t v = 0; v < part->shell.vertex_count; v++)
        part->shell.vertices[v].source += whole->shell.vertex_count;
    return VRRIG_OK;
}

// How deep a joint lies, and how far from it towards another point its shape surely reaches.
typedef struct footing {
    float depth, reach;
} footing;

static footing find_footing(const vrrigi_shell *shell, v3 joint, v3 towards)
{
    const v3 direction = v3_unit(v3_sub(towards, joint));
    float depth2 = INFINITY, reach = INFINITY;
    for (uint32_t v = 0; v < shell->vertex_count; v++) {
        const v3 offset = v3_sub(shell->positions[v], joint);
        const float distance2 = v3_length2(offset), ahead = v3_dot(offset, direction);
        depth2 = f_min(depth2, distance2);
        if (ahead > 0 && distance2 - ahead * ahead < f_square(shell->vertices[v].size))
            reach = f_min(reach, ahead - shell->vertices[v].size / 2);
    }
    return (footing){sqrtf(depth2), isfinite(reach) ? reach : 0};
}

// A capsule between two points, drawn like any other shape.
static vrrig_result make_bridge(vrrigi_job *job, v3 from, v3 to, float radius, vrrigi_shell *out)
{
    enum {
        STEPS = 16 // round each end
    };
    const float length = v3_distance(from, to) / radius;
    v3 points[2 * (STEPS + 1)];
    for (int i = 0; i <= STEPS; i++) {
        const float angle = VRRIGI_PI * (float)i / STEPS;
        points[i] = v3_make(length + sinf(angle), -cosf(angle), 0);
        points[STEPS + 1 + i] = v3_make(-sinf(angle), cosf(angle), 0);
    }
    vrrigi_polygon ring = {VRRIGI_COUNT_OF(points), points};
    vrrigi_plan plan;
    VRRIGI_TRY(vrrigi_polygon_resample(job, &ring, 0.8f * BRIDGE_EDGE));
    VRRIGI_TRY(vrrigi_plan_create(job, ring, &plan));
    VRRIGI_TRY(vrrigi_inflate(job, &plan, BRIDGE_EDGE, out));
    const quat turn = quat_between(V3_X, v3_sub(to, from));
    for (uint32_t v = 0; v < out->vertex_count; v++) {
        out->positions[v] = v3_add_scaled(from, quat_rotate(turn, out->positions[v]), radius);
        out->vertices[v].size *= radius;
        out->vertices[v].role = VRRIGI_FIXED;
    }
    return VRRIG_OK;
}

// Gives a new bone flesh, unless the two shapes overlap well along it.
static vrrig_result bridge_gap(vrrigi_job *job, const vrrigi_shell *target, v3 seat, vrrigi_shell *part, v3 joint)
{
    const footing near = find_footing(target, seat, joint), far = find_footing(part, joint, seat);
    const float length = v3_distance(seat, joint), depth = f_min(near.depth, far.depth);
    if (length <= f_max(near.reach + far.reach - depth / 4, depth))
        return VRRIG_OK;
    vrrigi_shell bridge;
    VRRIGI_STAGE(job, 0, 0.7f,
                 make_bridge(job, seat, joint, f_max(BRIDGE_GIRTH * depth, length / SLENDEREST), &bridge));
    VRRIGI_STAGE(job, 0.7f, 1, vrrigi_shell_unite(job, part, &bridge));
    return VRRIG_OK;
}

// So that fine triangles do not meet coarse ones.
static void grade_sizes(vrrigi_shell *shell)
{
    for (int pass = 0; pass < 3; pass++)
        for (uint32_t v = shell->vertex_count; v-- > 0;) {
            vrrigi_shell_vertex *vertex = &shell->vertices[v];
            if (vertex->role == VRRIGI_FIXED)
                continue;
            FOR_EDGES_FROM (shell, v, e) {
                const uint32_t other = shell_end(shell, e);
                const float way = v3_distance(shell->positions[v], shell->positions[other]);
                vertex->size = f_min(vertex->size, shell->vertices[other].size + GRADING * way);
            }
        }
}

// Frees a band along the seam, softest in its middle. The nearest bone there is the thinner part's.
static vrrig_result free_seam(vrrigi_job *job, vrrigi_weighing *draft, float blend)
{
    vrrigi_shell *shell = &draft->shell;
    float *reach;
    VRRIGI_SCRATCH(job, reach, shell->vertex_count);
    for (uint32_t v = 0; v < shell->vertex_count; v++)
        if (shell->vertices[v].role == VRRIGI_FREE && shell_has_vertex(shell, v)) {
            const uint32_t bone = vrrigi_armature_nearest_bone(&draft->armature, shell->positions[v]);
            const float radius = sqrtf(bone_distance2(&draft->armature, bone, shell->positions[v]));
            reach[v] = blend * radius + LEAST_BAND * shell->vertices[v].size;
        }
    VRRIGI_TRY(vrrigi_shell_spread(job, shell, reach));
    for (uint32_t v = 0; v < shell->vertex_count; v++)
        if (reach[v] > 0) {
            shell->vertices[v].role = VRRIGI_FREE;
            shell->vertices[v].softness = 0.6f * reach[v];
        }
    grade_sizes(shell);
    return VRRIG_OK;
}

vrrig_result vrrigi_merge(vrrigi_job *job, const vrrigi_form *shape, const vrrigi_form *target,
                          const vrrig_merge_desc *desc, vrrigi_weighing *out)
{
    vrrigi_weighing part;
    VRRIGI_TRY(check_options(shape, target, desc, job->error));
    VRRIGI_TRY(vrrigi_form_to_draft(job, target, out));
    VRRIGI_TRY(vrrigi_form_to_draft(job, shape, &part));
    VRRIGI_TRY(join_armatures(job, out, &part, desc));
    if (desc->kind == VRRIG_MERGE_CONNECT)
        VRRIGI_STAGE(job, 0.1f, 0.3f,
                     bridge_gap(job, &out->shell, target->armature.knots[desc->target_joint].position, &part.shell,
                                shape->armature.knots[desc->joint].position));
    VRRIGI_STAGE(job, 0.3f, 0.5f, vrrigi_shell_unite(job, &out->shell, &part.shell));
    VRRIGI_TRY(free_seam(job, out, desc->blend));
    VRRIGI_STAGE(job, 0.5f, 1, vrrigi_fair_and_remesh(job, &out->shell, 2));
    return VRRIG_OK;
}
