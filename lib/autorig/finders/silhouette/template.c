// Joints by a template. The template's ends are paired with the tips of the curves, which settles its forks too; the
// joints between them keep their fractions of each chain's length.
#include "autorig/finders/silhouette/stages.h"

#define FURTHEST_MATCH 0.45f // between an end and a tip, when both trees are scaled to a longest side of 1
#define GUESS_TRUST 0.3f     // of a joint on a chain that the shape does not have

typedef struct fitted_joint {
    quat turn;        // of its bone, from the template to the shape
    v3 guess;         // in cells, once the template is laid over the curves
    v3 position;      // and in the end
    int32_t node;     // for a paired end or a fork between such ends; else VRRIG_NONE
    int32_t deputy;   // a paired end that is or hangs from the joint, or VRRIG_NONE
    uint32_t ways;    // how many of its children have a deputy
    float twig;       // for an end, the length of the chain that is its alone; else 0
    float confidence; // 0 until it is placed
} fitted_joint;

typedef struct fitter {
    const vrrigi_traced_shape *shape;
    const vrrig_skeleton *pattern;
    fitted_joint *joints;
    bool *in_body;
    uint32_t *path, *chain; // room for every node, and for every joint
    float size;             // the curves' longest side
} fitter;

static void grow_box(v3 box[2], v3 point)
{
    box[0] = v3_min(box[0], point);
    box[1] = v3_max(box[1], point);
}

static bool is_in_body(const fitter *f, int32_t joint)
{
    return joint != VRRIG_NONE && f->in_body[joint];
}

// A root only marks the ground or the scene if it takes no weight, or if it is at the origin with one bone on it.
static vrrig_result find_body(fitter *f)
{
    const vrrig_skeleton *pattern = f->pattern;
    uint32_t *child_counts;
    VRRIGI_SCRATCH(f->shape->job, child_counts, pattern->joint_count);
    VRRIGI_SCRATCH(f->shape->job, f->in_body, pattern->joint_count);
    for (uint32_t j = 0; j < pattern->joint_count; j++)
        if (pattern->parents[j] != VRRIG_NONE)
            child_counts[pattern->parents[j]]++;
    float extent = 0;
    for (uint32_t j = 0; j < pattern->joint_count; j++)
        extent = f_max(extent, v3_length(pattern->positions[j]));
    for (uint32_t j = 0; j < pattern->joint_count; j++) {
        const bool is_marker = child_counts[j] == 1 && v3_length(pattern->positions[j]) < 1e-3f * extent;
        f->in_body[j] = is_in_body(f, pattern->parents[j]) || (pattern->deforms[j] && !is_marker);
    }
    return VRRIG_OK;
}

// Box onto box, though no axis is stretched much more than the longest, since a flat box says little.
static vrrig_result lay_over(fitter *f)
{
    const v3 far = v3_make(INFINITY, INFINITY, INFINITY);
    v3 from[2] = {far, v3_negate(far)}, to[2] = {far, v3_negate(far)};
    for (uint32_t j = 0; j < f->pattern->joint_count; j++)
        if (is_in_body(f, (int32_t)j))
            grow_box(from, f->pattern->positions[j]);
    for (uint32_t i = 0; i < f->shape->curves.count; i++)
        grow_box(to, f->shape->curves.nodes[i].position);
    const v3 from_size = v3_sub(from[1], from[0]), to_size = v3_sub(to[1], to[0]);
    if (!(v3_largest(from_size) > 0))
        return VRRIGI_FAIL(f->shape->job->error, VRRIG_ERROR_ARGUMENT, "the template has no bone that takes weight");
    f->size = f_max(v3_largest(to_size), 1);
    const float usual = f->size / v3_largest(from_size);
    v3 scale;
    for (int axis = 0; axis < 3; axis++)
        scale.raw[axis] = f_clamp(to_size.raw[axis] / f_max(from_size.raw[axis], 1e-30f), usual / 1.5f, usual * 1.5f);
    for (uint32_t j = 0; j < f->pattern->joint_count; j++) {
        const v3 offset = v3_sub(f->pattern->positions[j], v3_lerp(from[0], from[1], 0.5f));
        f->joints[j] = (fitted_joint){.turn = QUAT_IDENTITY,
                                      .guess = v3_add(v3_lerp(to[0], to[1], 0.5f), v3_mul(offset, scale)),
                                      .node = VRRIG_NONE,
                                      .deputy = VRRIG_NONE};
    }
    return VRRIG_OK;
}

static float bone_length(const fitter *f, uint32_t joint)
{
    return v3_distance(f->joints[joint].guess, f->joints[f->pattern->parents[joint]].guess);
}

// Splits the template into longest chains, so that a hand's longest finger stands for the whole arm.
static vrrig_result measure_twigs(fitter *f)
{
    uint32_t *furthest;
    VRRIGI_SCRATCH(f->shape->job, furthest, f->pattern->joint_count);
    for (uint32_t j = 0; j < f->pattern->joint_count; j++)
        furthest[j] = j;
    for (uint32_t j = f->pattern->joint_count; j-- > 0;) {
        const int32_t parent = f->pattern->parents[j];
        if (!is_in_body(f, parent))
            continue;
        f->joints[furthest[j]].twig += bone_length(f, j);
        if (f->joints[furthest[j]].twig > f->joints[furthest[parent]].twig)
            furthest[parent] = furthest[j];
    }
    return VRRIG_OK;
}

// In a symmetric shape, a head is no match for an ear, however near.
static bool can_pair(const fitter *f, const fitted_joint *end, const vrrigi_curve_node *tip)
{
    if (tip->child_count > 0 ||
        v3_distance(end->guess, tip->position) > f_min(FURTHEST_MATCH * f->size, 1.2f * end->twig))
        return false;
    if (f->shape->mirror_axis == VRRIG_NONE)
        return true;
    const float wanted = shape_side(f->shape, end->guess), found = shape_side(f->shape, tip->position);
    return fabsf(wanted) < 1 ? fabsf(found) < 1 : fabsf(found) < 1 || wanted * found > 0;
}

// Nearest pairs first, with the long chains ahead of the twigs.
static uint32_t pair_ends(fitter *f, bool *taken)
{
    const vrrigi_curves *curves = &f->shape->curves;
    for (uint32_t pairs = 0;; pairs++) {
        uint32_t joint = 0, node = 0;
        float least = INFINITY;
        for (uint32_t j = 0; j < f->pattern->joint_count; j++) {
            const fitted_joint *end = &f->joints[j];
            for (uint32_t i = 1; i < curves->count && end->node == VRRIG_NONE && end->twig >= f->shape->shortest_limb;
                 i++) {
                const float distance = v3_distance(end->guess, curves->nodes[i].position);
                const float cost = (distance + 0.05f * f->size) / sqrtf(end->twig);
                if (!taken[i] && cost < least && can_pair(f, end, &curves->nodes[i])) {
                    least = cost;
                    joint = j;
                    node = i;
                }
            }
        }
        if (node == 0)
            return pairs;
        taken[node] = true;
        f->joints[joint].node = (int32_t)node;
        f->joints[joint].deputy = (int32_t)joint;
    }
}

// Fills `path` with the nodes from one to another, and returns their number. Parents come first in the curves.
static uint32_t find_path(const fitter *f, uint32_t from, uint32_t to)
{
    const vrrigi_curves *curves = &f->shape->curves;
    uint32_t up = 0, down = curves->count;
    while (from != to)
        if (from > to) {
            f->path[up++] = from;
            from = (uint32_t)curves->nodes[from].parent;
        } else {
            f->path[--down] = to;
            to = (uint32_t)curves->nodes[to].parent;
        }
    f->path[up++] = from;
    memmove(&f->path[up], &f->path[down], (curves->count - down) * sizeof *f->path);
    return up + curves->count - down;
}

// The node with the least total distance along the curves to where each of a joint's ways leads: down each child that
// has a paired end, and up. With three ways that is their fork; with two, the guess decides along the path; with
// one, anywhere.
static int32_t find_meeting(const fitter *f, int32_t joint, float *costs)
{
    const vrrigi_curves *curves = &f->shape->curves;
    for (uint32_t i = 0; i < curves->count; i++)
        costs[i] = 0.9f * v3_distance(curves->nodes[i].position, f->joints[joint].guess) / CURVE_SPACING;
    int32_t above = f->pattern->parents[joint];
    while (above != VRRIG_NONE && f->joints[above].node == VRRIG_NONE)
        above = f->pattern->parents[above];
    for (int32_t j = 0; j < (int32_t)f->pattern->joint_count && f->joints[joint].ways > 1; j++) {
        if (j != above && (f->pattern->parents[j] != joint || f->joints[j].deputy == VRRIG_NONE))
            continue;
        const uint32_t goal = (uint32_t)f->joints[j == above ? j : f->joints[j].deputy].node;
        for (uint32_t i = 0; i < curves->count; i++)
            costs[i] += (float)find_path(f, i, goal);
    }
    uint32_t best = 0;
    for (uint32_t i = 1; i < curves->count; i++)
        best = costs[i] < costs[best] ? i : best;
    return (int32_t)best;
}

static void place(fitter *f, uint32_t joint, uint32_t from, uint32_t to, float t, float trust)
{
    const vrrigi_curve_node *nodes = f->shape->curves.nodes;
    f->joints[joint].position = v3_lerp(nodes[from].position, nodes[to].position, t);
    f->joints[joint].confidence = f_max(f_min(trust, nodes[to].trust), 0.01f);
}

// Places a joint that has a node, and those above it up to the next that has one.
static void place_chain(fitter *f, uint32_t last)
{
    uint32_t count = 0, first = last;
    float length = 0, walked = 0;
    do {
        f->chain[count++] = first;
        length += bone_length(f, first);
        first = (uint32_t)f->pattern->parents[first];
    } while (f->joints[first].node == VRRIG_NONE);
    const uint32_t steps = find_path(f, (uint32_t)f->joints[first].node, (uint32_t)f->joints[last].node) - 1;
    const float found = (float)steps * CURVE_SPACING, slack = f->shape->shortest_limb;
    const float trust = f_ramp((f_min(found, length) + slack) / (f_max(found, length) + slack), 0.3f, 0.8f);
    while (count-- > 0) {
        walked += bone_length(f, f->chain[count]);
        const float at = length > 0 ? f_min(walked / length, 1) * (float)steps : 0;
        const uint32_t step = (uint32_t)at;
        place(f, f->chain[count], f->path[step], f->path[u32_min(step + 1, steps)], at - (float)step, trust);
    }
}

static vrrig_result place_paired_joints(fitter *f)
{
    const int32_t *parents = f->pattern->parents;
    float *costs;
    VRRIGI_SCRATCH(f->shape->job, costs, f->shape->curves.count);
    for (uint32_t j = f->pattern->joint_count; j-- > 0;)
        if (f->joints[j].deputy != VRRIG_NONE && is_in_body(f, parents[j])) {
            fitted_joint *above = &f->joints[parents[j]];
            if (above->ways++ == 0 || f->joints[f->joints[j].deputy].twig > f->joints[above->deputy].twig)
                above->deputy = f->joints[j].deputy;
        }
    for (uint32_t j = 0; j < f->pattern->joint_count; j++) {
        fitted_joint *joint = &f->joints[j];
        const bool is_top = !is_in_body(f, parents[j]);
        if (joint->ways > 1 || (joint->ways == 1 && is_top))
            joint->node = find_meeting(f, (int32_t)j, costs);
        if (joint->node != VRRIG_NONE && is_top)
            place(f, j, (uint32_t)joint->node, (uint32_t)joint->node, 0, 1);
        else if (joint->node != VRRIG_NONE)
            place_chain(f, j);
    }
    return VRRIG_OK;
}

static quat turn_of_bone(const fitter *f, uint32_t joint)
{
    const fitted_joint *own = &f->joints[joint], *above = &f->joints[f->pattern->parents[joint]];
    return quat_between(v3_sub(own->guess, above->guess), v3_sub(own->position, above->position));
}

// A joint on a chain turns with the bone that leaves it; a fork or an end, with the one that arrives.
static void turn_paired_joints(fitter *f)
{
    for (uint32_t j = 0; j < f->pattern->joint_count; j++) {
        const int32_t parent = f->pattern->parents[j];
        if (f->joints[j].deputy == VRRIG_NONE || !is_in_body(f, parent))
            continue;
        f->joints[j].turn = turn_of_bone(f, j);
        if (f->joints[parent].ways == 1)
            f->joints[parent].turn = f->joints[j].turn;
    }
}

// The others go along with their parents, and are fairly sure only if that leaves them inside the shape.
static void place_other_joints(fitter *f)
{
    for (uint32_t j = 0; j < f->pattern->joint_count; j++) {
        fitted_joint *joint = &f->joints[j];
        if (joint->confidence > 0)
            continue;
        joint->position = joint->guess;
        joint->confidence = f->in_body[j] ? GUESS_TRUST : 1;
        if (!is_in_body(f, f->pattern->parents[j]))
            continue;
        const fitted_joint *above = &f->joints[f->pattern->parents[j]];
        joint->turn = above->turn;
        joint->position = v3_add(above->position, quat_rotate(above->turn, v3_sub(joint->guess, above->guess)));
        const bool is_inside = vrrigi_solid_cell_near(&f->shape->solid, joint->position) != VRRIGI_NO_INDEX;
        joint->confidence = f_min(above->confidence, is_inside ? 0.6f : GUESS_TRUST);
    }
}

static quat axes_of(const fitter *f, uint32_t joint)
{
    return quat_mul(f->joints[joint].turn, m4_rotation(f->pattern->bind[joint]));
}

static vrrig_result build_skeleton(const fitter *f, vrrigi_found_joints *out)
{
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(f->pattern);
    vrrig_transform *rest;
    uint8_t *deforms;
    VRRIGI_SCRATCH(f->shape->job, deforms, desc.joint_count);
    VRRIGI_SCRATCH(f->shape->job, rest, desc.joint_count);
    VRRIGI_SCRATCH(f->shape->job, out->confidences, desc.joint_count);
    for (uint32_t j = 0; j < desc.joint_count; j++) {
        const int32_t parent = desc.parents[j];
        const quat back = parent == VRRIG_NONE ? QUAT_IDENTITY : quat_inverse(axes_of(f, (uint32_t)parent));
        const v3 origin = parent == VRRIG_NONE ? V3_ZERO : shape_to_model(f->shape, f->joints[parent].position);
        const v3 offset = v3_sub(shape_to_model(f->shape, f->joints[j].position), origin);
        rest[j] = transform_make(quat_rotate(back, offset), quat_mul(back, axes_of(f, j)));
        deforms[j] = desc.deforms[j] && f->in_body[j];
        out->confidences[j] = f->joints[j].confidence;
    }
    desc.rest = rest;
    desc.deforms = deforms;
    return vrrigi_skeleton_create(f->shape->job, &desc, &out->skeleton);
}

vrrig_result vrrigi_shape_fit_joints(const vrrigi_traced_shape *shape, const vrrig_skeleton *pattern,
                                     vrrigi_found_joints *out)
{
    fitter f = {.shape = shape, .pattern = pattern};
    bool *taken;
    VRRIGI_SCRATCH(shape->job, f.joints, pattern->joint_count);
    VRRIGI_SCRATCH(shape->job, f.chain, pattern->joint_count);
    VRRIGI_SCRATCH(shape->job, f.path, shape->curves.count);
    VRRIGI_SCRATCH(shape->job, taken, shape->curves.count);
    VRRIGI_TRY(find_body(&f));
    VRRIGI_TRY(lay_over(&f));
    VRRIGI_TRY(measure_twigs(&f));
    if (pair_ends(&f, taken) == 0)
        return VRRIGI_FAIL(shape->job->error, VRRIG_ERROR_UNSUITABLE,
                           "the shape has no limb where the template has one");
    VRRIGI_TRY(place_paired_joints(&f));
    turn_paired_joints(&f);
    place_other_joints(&f);
    return build_skeleton(&f, out);
}
