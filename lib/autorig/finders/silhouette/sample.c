// Joints by down-sampling: one at every fork, base and end, one at each bend (Douglas and Peucker 1973), and as many
// more as keep the bones short.
#include "autorig/finders/silhouette/stages.h"

#include <stdio.h>

#define NAME_SIZE 40
#define KEEL_FLATNESS 0.6f // its thickness over its breadth, and over half the body's thickness
#define LONGEST_KEEL 0.3f  // of the shape; a longer blade is a tail

typedef struct sampler {
    const vrrigi_traced_shape *shape;
    float tolerance, longest_bone;
    bool *is_joint; // for each node
} sampler;

// The node between two joints that is furthest from their bone, if it is too far; else 0. A thick part allows more.
static uint32_t worst_bend(const sampler *s, uint32_t first, uint32_t last)
{
    const vrrigi_curve_node *nodes = s->shape->curves.nodes;
    const v3 from = nodes[nodes[first].parent].position, to = nodes[last].position;
    uint32_t worst = 0;
    float most = 0;
    for (uint32_t i = first; i < last; i++) {
        const v3 point = nodes[i].position;
        const float error = v3_distance(point, v3_nearest_on_segment(point, from, to));
        const float shortest = f_min(v3_distance(point, from), v3_distance(point, to));
        if (error > f_max(most, f_max(s->tolerance, 0.25f * nodes[i].width)) &&
            shortest > f_max(2 * s->tolerance, 0.7f * nodes[i].width)) {
            most = error;
            worst = i;
        }
    }
    return worst;
}

static void divide_evenly(sampler *s, uint32_t first, uint32_t last)
{
    const uint32_t steps = last - first + 1;
    const uint32_t bones = u32_min((uint32_t)ceilf((float)steps * CURVE_SPACING / s->longest_bone), steps);
    for (uint32_t k = 1; k < bones; k++)
        s->is_joint[first + (k * steps + bones / 2) / bones - 1] = true;
}

// The longer side of the grid within the plane of symmetry.
static v3 long_axis(const vrrigi_traced_shape *shape)
{
    const int a = (shape->mirror_axis + 1) % 3, b = (shape->mirror_axis + 2) % 3;
    v3 axis = V3_ZERO;
    axis.raw[shape->solid.field.size[a] > shape->solid.field.size[b] ? a : b] = 1;
    return axis;
}

// A keel is a blade that stands across the body's axis in its plane of symmetry: a dorsal fin, a crest, a lobe of a
// fish's tail. Nothing moves one, and bones in it would only take skin from the spine.
static bool is_keel(const vrrigi_traced_shape *shape, uint32_t first, uint32_t last)
{
    const vrrigi_curve_node *nodes = shape->curves.nodes, *fork = &nodes[nodes[first].parent];
    const v3 span = v3_sub(nodes[last].position, fork->position);
    if (shape->mirror_axis == VRRIG_NONE || nodes[last].child_count > 0 || fork->child_count < 2 ||
        fabsf(shape_side(shape, nodes[last].position)) > 0.5f || v3_length(span) > LONGEST_KEEL * shape->solid.span)
        return false;
    if (fabsf(v3_dot(v3_unit(span), long_axis(shape))) > 0.7f)
        return false;
    v3 normal = V3_ZERO;
    normal.raw[shape->mirror_axis] = 1;
    float thickness = 0, breadth = 0;
    for (uint32_t i = (first + last) / 2; i < last; i++) {
        thickness += vrrigi_solid_clearance(&shape->solid, nodes[i].position, normal) + 0.5f;
        breadth += f_max(nodes[i].width, nodes[i].thickness);
    }
    const uint32_t samples = last - (first + last) / 2;
    const float body = (float)samples * vrrigi_solid_clearance(&shape->solid, nodes[0].position, normal);
    return thickness < KEEL_FLATNESS * f_min(breadth, body / 2);
}

static void choose_joints(sampler *s)
{
    const vrrigi_curves *curves = &s->shape->curves;
    for (uint32_t i = 0; i < curves->count; i++)
        s->is_joint[i] = i == 0 || curves->nodes[i].child_count != 1 || curves->nodes[i].is_base;
    for (uint32_t first = 1; first < curves->count;) {
        uint32_t last = first;
        while (!s->is_joint[last])
            last++;
        const uint32_t bend = worst_bend(s, first, last);
        if (bend != 0) {
            s->is_joint[bend] = true;
            continue;
        }
        if (!curves->nodes[last].is_base)
            divide_evenly(s, first, last);
        first = last + 1;
    }
    for (uint32_t first = 1, last; first < curves->count; first = last + 1) {
        last = curves_branch_end(curves, first);
        if (is_keel(s->shape, first, last))
            memset(&s->is_joint[first], 0, (last - first + 1) * sizeof *s->is_joint);
    }
}

// The end of the earlier branch that is the mirror image of the one which ends at `last`, or 0.
static uint32_t twin_of(const vrrigi_traced_shape *shape, uint32_t last)
{
    const vrrigi_curve_node *nodes = shape->curves.nodes;
    if (shape->mirror_axis == VRRIG_NONE || fabsf(shape_side(shape, nodes[last].position)) < 0.5f)
        return 0;
    for (uint32_t i = 1; i < shape->curves.count; i++)
        if (nodes[i].child_count == nodes[last].child_count &&
            v3_distance(nodes[i].position, shape_reflect(shape, nodes[last].position)) < 0.5f)
            return i;
    return 0;
}

// Names the nodes that are joints. Twins share a number.
static vrrig_result name_joints(const sampler *s, const char **names)
{
    const vrrigi_traced_shape *shape = s->shape;
    uint32_t *numbers, limbs = 0, joints = 0;
    VRRIGI_SCRATCH(shape->job, numbers, shape->curves.count);
    names[joints++] = "root";
    for (uint32_t first = 1, last; first < shape->curves.count; first = last + 1) {
        last = curves_branch_end(&shape->curves, first);
        if (!s->is_joint[last])
            continue;
        uint32_t twin = twin_of(shape, last), place = 0;
        twin = twin != 0 && twin_of(shape, twin) == last ? twin : 0;
        numbers[last] = twin != 0 && twin < last ? numbers[twin] : ++limbs;
        const char *stem = twin == 0                                                   ? "limb"
                           : shape_side(shape, shape->curves.nodes[last].position) > 0 ? "leftLimb"
                                                                                       : "rightLimb";
        for (uint32_t i = first; i <= last; i++) {
            if (!s->is_joint[i])
                continue;
            char *name;
            VRRIGI_SCRATCH(shape->job, name, NAME_SIZE);
            if (shape->curves.nodes[i].child_count == 0)
                (void)snprintf(name, NAME_SIZE, "%s%u_end", stem, numbers[last]);
            else
                (void)snprintf(name, NAME_SIZE, "%s%u_%u", stem, numbers[last], ++place);
            names[joints++] = name;
        }
    }
    return VRRIG_OK;
}

static vrrig_result build_skeleton(const sampler *s, uint32_t count, vrrigi_found_joints *out)
{
    const vrrigi_traced_shape *shape = s->shape;
    int32_t *parents, *joint_above, humanoid[VRRIG_BONE_COUNT];
    vrrig_transform *rest;
    v3 *positions;
    const char **names;
    uint8_t *deforms;
    VRRIGI_SCRATCH(shape->job, joint_above, shape->curves.count);
    VRRIGI_SCRATCH(shape->job, parents, count);
    VRRIGI_SCRATCH(shape->job, rest, count);
    VRRIGI_SCRATCH(shape->job, positions, count);
    VRRIGI_SCRATCH(shape->job, names, count);
    VRRIGI_SCRATCH(shape->job, deforms, count);
    VRRIGI_SCRATCH(shape->job, out->confidences, count);
    VRRIGI_TRY(name_joints(s, names));
    for (uint32_t i = 0, j = 0; i < shape->curves.count; i++) {
        const vrrigi_curve_node *node = &shape->curves.nodes[i];
        joint_above[i] = i == 0 ? VRRIG_NONE : joint_above[node->parent];
        if (!s->is_joint[i])
            continue;
        parents[j] = joint_above[i];
        positions[j] = shape_to_model(shape, node->position);
        rest[j] = transform_make(i == 0 ? positions[j] : v3_sub(positions[j], positions[parents[j]]), QUAT_IDENTITY);
        deforms[j] = i == 0 || node->child_count > 0;
        out->confidences[j] = node->trust;
        joint_above[i] = (int32_t)j++;
    }
    for (int bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        humanoid[bone] = VRRIG_NONE;
    const vrrig_skeleton_desc desc = {sizeof desc, count, parents, rest, names, deforms, humanoid};
    return vrrigi_skeleton_create(shape->job, &desc, &out->skeleton);
}

vrrig_result vrrigi_shape_sample_joints(const vrrigi_traced_shape *shape, float tolerance, float longest_bone,
                                        vrrigi_found_joints *out)
{
    sampler s = {shape, tolerance, longest_bone, NULL};
    VRRIGI_SCRATCH(shape->job, s.is_joint, shape->curves.count);
    choose_joints(&s);
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->curves.count; i++)
        count += s.is_joint[i];
    return build_skeleton(&s, count, out);
}
