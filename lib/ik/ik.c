// The public solver: turns goals and a pose into a tree of nodes, solves that, and writes the rotations back.
#include "core/abi.h"
#include "ik/goal.h"
#include "ik/tree.h"

#define MAX_ITERATIONS 10000
#define POLE_ATTEMPTS 4

// A target further than so many lengths of its chain is only a direction, and would drown out every other miss.
#define FAR_AWAY 4

// What the goals of one call make of a joint.
enum {
    IN_CHAIN = 1,
    PULLS_PARENT = 2,
    IS_END = 4
};

struct vrrig_ik {
    vrrigi_handle handle;
    const vrrig_skeleton *skeleton;
    uint32_t max_iterations;
    float tolerance;
    const vrrigi_limit **limits; // one or NULL a joint

    // Working memory, one element a joint.
    uint8_t *marks;
    int32_t *node_of;
    vrrigi_ik_tree tree;
};

static const vrrig_ik_desc default_desc = {.size = sizeof default_desc, .max_iterations = 48, .tolerance = 5e-4f};

static v3 towards_first_child(const vrrig_skeleton *skeleton, uint32_t joint)
{
    for (uint32_t child = joint + 1; child < skeleton->joint_count; child++)
        if (skeleton->parents[child] == (int32_t)joint && v3_length2(v3_load(skeleton->rest[child].position)) > 0)
            return v3_unit(v3_load(skeleton->rest[child].position));
    return V3_Y;
}

static vrrig_result read_limit(vrrig_ik *ik, const vrrig_ik_limit *given, vrrigi_limit *limit, vrrig_error *error)
{
    const vrrig_skeleton *skeleton = ik->skeleton;
    if (given->joint >= skeleton->joint_count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "a limit uses joint %u of %u", given->joint,
                           skeleton->joint_count);
    const v3 axis = v3_load(given->axis), centre = v3_load(given->centre);
    const char *fault = NULL;
    if (ik->limits[given->joint])
        fault = "is given twice";
    else if (!isfinite(v3_length2(axis) + v3_length2(centre)))
        fault = "has an axis or a centre that is not finite";
    else if (!(given->swing >= 0 && given->swing <= VRRIGI_PI))
        fault = "has a swing that is not from 0 to pi";
    else if (!(-VRRIGI_PI <= given->min_twist && given->min_twist <= given->max_twist && given->max_twist <= VRRIGI_PI))
        fault = "needs -pi <= min_twist <= max_twist <= pi";
    if (fault)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the limit of joint \"%s\" %s", skeleton->names[given->joint],
                           fault);

    const v3 unit = v3_unit_or(axis, towards_first_child(skeleton, given->joint));
    *limit = (vrrigi_limit){unit, v3_unit_or(centre, unit), given->swing, given->min_twist, given->max_twist};
    ik->limits[given->joint] = limit;
    return VRRIG_OK;
}

static vrrig_result create(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_ik_desc *given, vrrig_ik **out)
{
    vrrig_ik_desc desc = default_desc;
    VRRIGI_REQUIRE(job->error, skeleton);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_desc_read(&desc, sizeof desc, given, job->error));
    if (desc.max_iterations < 1 || desc.max_iterations > MAX_ITERATIONS)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "max_iterations is %u, not from 1 to %d",
                           desc.max_iterations, MAX_ITERATIONS);
    VRRIGI_TRY(vrrigi_range_check("tolerance", desc.tolerance, 0, 1, job->error));
    if (desc.limit_count > skeleton->joint_count)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "there are %u limits for %u joints", desc.limit_count,
                           skeleton->joint_count);
    if (desc.limit_count > 0)
        VRRIGI_REQUIRE(job->error, desc.limits);

    vrrig_ik *ik;
    vrrigi_limit *limits;
    VRRIGI_NEW_HANDLE(job, ik);
    VRRIGI_TRY(vrrigi_hold(job, ik, skeleton));
    VRRIGI_OWNED(job, ik, limits, desc.limit_count);
    VRRIGI_OWNED(job, ik, ik->limits, skeleton->joint_count);
    VRRIGI_OWNED(job, ik, ik->marks, skeleton->joint_count);
    VRRIGI_OWNED(job, ik, ik->node_of, skeleton->joint_count);
    VRRIGI_OWNED(job, ik, ik->tree.nodes, skeleton->joint_count);
    ik->skeleton = skeleton;
    ik->max_iterations = desc.max_iterations;
    ik->tolerance = desc.tolerance;
    for (uint32_t i = 0; i < desc.limit_count; i++)
        VRRIGI_TRY(read_limit(ik, &desc.limits[i], &limits[i], job->error));
    *out = vrrigi_retain(ik);
    return VRRIG_OK;
}

static bool is_active(const vrrig_ik_goal *goal)
{
    return goal->position_weight > 0 || goal->rotation_weight > 0 || goal->pole_weight > 0;
}

static vrrig_result mark_chains(vrrig_ik *ik, const vrrig_ik_goal *goals, uint32_t goal_count,
                                const vrrig_transform *pose, vrrig_error *error)
{
    const vrrig_skeleton *skeleton = ik->skeleton;
    memset(ik->marks, 0, skeleton->joint_count);
    for (const vrrig_ik_goal *goal = goals; goal < goals + goal_count; goal++) {
        VRRIGI_TRY(vrrigi_goal_check(skeleton, pose, goal, error));
        if (ik->marks[goal->joint] & IS_END)
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "joint \"%s\" has two goals", skeleton->names[goal->joint]);
        ik->marks[goal->joint] |= IS_END;
        if (!is_active(goal))
            continue;
        ik->marks[goal->root] |= IN_CHAIN;
        for (uint32_t joint = goal->joint; joint != goal->root; joint = (uint32_t)skeleton->parents[joint])
            ik->marks[joint] |= IN_CHAIN | PULLS_PARENT;
    }
    return VRRIG_OK;
}

// Joints that lie between two chains do not turn, so they become part of the mount of the node below them.
static void add_node(vrrig_ik *ik, const vrrig_transform *pose, int32_t joint)
{
    const vrrig_skeleton *skeleton = ik->skeleton;
    int32_t above = skeleton->parents[joint];
    while (above != VRRIG_NONE && !(ik->marks[above] & IN_CHAIN))
        above = skeleton->parents[above];
    const int32_t parent = above == VRRIG_NONE ? VRRIG_NONE : ik->node_of[above];
    const float scale = above == VRRIG_NONE ? 1 : ik->tree.nodes[parent].scale;
    const vrrigi_frame between = vrrigi_frame_of(skeleton, pose, skeleton->parents[joint], above);
    const vrrigi_frame own = frame_load(&pose[joint]);
    const quat rest = quat_load(skeleton->rest[joint].rotation);

    vrrigi_ik_node *node = ik->tree.end++;
    *node = (vrrigi_ik_node){.mount = quat_unit(quat_mul(between.rotation, rest)),
                             .arm = v3_scale(frame_point(between, own.position), scale),
                             .limit = ik->limits[joint],
                             .joint = joint,
                             .parent = parent,
                             .first_child = VRRIG_NONE,
                             .next_child = VRRIG_NONE,
                             .pulls = ik->marks[joint] & PULLS_PARENT,
                             .scale = scale * between.scale * own.scale,
                             .turn = quat_unit(quat_mul(quat_inverse(rest), own.rotation))};
    ik->node_of[joint] = (int32_t)(node - ik->tree.nodes);
    if (node->pulls) {
        node->next_child = ik->tree.nodes[parent].first_child;
        ik->tree.nodes[parent].first_child = ik->node_of[joint];
    }
}

// Gives false if the target lies beyond the chain's length, where no restart can help.
static bool set_target(vrrig_ik *ik, const vrrig_ik_goal *goal, const vrrig_transform *pose)
{
    vrrigi_ik_node *nodes = ik->tree.nodes, *end = &nodes[ik->node_of[goal->joint]];
    const vrrigi_ik_node *root = &nodes[ik->node_of[goal->root]];
    const vrrigi_frame target =
        vrrigi_goal_target(goal, vrrigi_frame_of(ik->skeleton, pose, (int32_t)goal->joint, VRRIG_NONE));
    for (const vrrigi_ik_node *node = end; node != root; node = &nodes[node->parent])
        end->length += v3_length(node->arm);
    end->target_position = target.position;
    end->target_rotation = target.rotation;
    end->has_position = (goal->position_weight > 0 || goal->pole_weight > 0) && end->length > 0;
    end->has_rotation = goal->rotation_weight > 0;
    const float distance = v3_distance(root->position, target.position);
    if (!end->has_position || root->pulls || distance <= end->length)
        return true;
    if (distance > FAR_AWAY * end->length && root->parent == VRRIG_NONE)
        end->target_position = v3_lerp(root->position, target.position, FAR_AWAY * end->length / distance);
    return false;
}

// The top of the part of a goal's chain that no other goal shares, which is free to swivel.
static vrrigi_ik_node *find_branch(const vrrig_ik *ik, const vrrig_ik_goal *goal)
{
    vrrigi_ik_node *nodes = ik->tree.nodes, *top = &nodes[ik->node_of[goal->joint]];
    while (top->joint != (int32_t)goal->root) {
        vrrigi_ik_node *parent = &nodes[top->parent];
        if (nodes[parent->first_child].next_child != VRRIG_NONE)
            break;
        top = parent;
        if (top->has_position || top->has_rotation)
            break;
    }
    return top;
}

// Turns a branch about the line to its end, by `share` of the way that the goal's pole asks for.
static void swivel(const vrrig_ik *ik, const vrrig_ik_goal *goal, float share)
{
    const vrrigi_ik_node *nodes = ik->tree.nodes, *end = &nodes[ik->node_of[goal->joint]];
    vrrigi_ik_node *top = find_branch(ik, goal);
    const v3 axis = v3_unit(v3_sub(end->position, top->position));
    v3 bulge = V3_ZERO;
    for (const vrrigi_ik_node *node = end; node != top; node = &nodes[node->parent])
        bulge = v3_add(bulge, v3_reject(v3_sub(node->position, top->position), axis));
    if (v3_length(bulge) <= 1e-3f * end->length || v3_length2(axis) == 0)
        return;
    const float angle = v3_angle_about(bulge, v3_sub(v3_load(goal->pole), top->position), axis);
    top->turn = quat_mul(top->turn, quat_about(quat_unrotate(top->rotation, axis), angle * share * goal->pole_weight));
}

// A swivel may run into a limit and lose the goal. It is then taken back and tried at half the angle.
static void face_pole(const vrrig_ik *ik, const vrrig_ik_goal *goal)
{
    const vrrigi_ik_tree *tree = &ik->tree;
    const float allowed = vrrigi_ik_tree_miss(tree) + 2 * ik->tolerance + 1e-5f;
    for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++)
        node->kept_turn = node->turn;
    for (int attempt = 0; attempt < POLE_ATTEMPTS; attempt++) {
        swivel(ik, goal, 1.0f / (float)(1 << attempt));
        vrrigi_ik_tree_place(tree);
        vrrigi_ik_tree_solve(tree, ik->max_iterations / POLE_ATTEMPTS + 1, ik->tolerance, VRRIGI_IK_NEARBY);
        if (vrrigi_ik_tree_miss(tree) <= allowed)
            return;
        for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++)
            node->turn = node->kept_turn;
        vrrigi_ik_tree_place(tree);
    }
}

static void solve(vrrig_ik *ik, const vrrig_ik_goal *goals, uint32_t goal_count, vrrig_transform *pose)
{
    ik->tree.end = ik->tree.nodes;
    for (uint32_t joint = 0; joint < ik->skeleton->joint_count; joint++)
        if (ik->marks[joint] & IN_CHAIN)
            add_node(ik, pose, (int32_t)joint);
    vrrigi_ik_tree_place(&ik->tree);

    bool within_reach = true;
    for (const vrrig_ik_goal *goal = goals; goal < goals + goal_count; goal++)
        if (is_active(goal))
            within_reach &= set_target(ik, goal, pose);
    vrrigi_ik_tree_solve(&ik->tree, ik->max_iterations, ik->tolerance,
                         within_reach ? VRRIGI_IK_ANYWHERE : VRRIGI_IK_OUT_OF_REACH);
    for (const vrrig_ik_goal *goal = goals; goal < goals + goal_count; goal++)
        if (goal->pole_weight > 0)
            face_pole(ik, goal);

    for (const vrrigi_ik_node *node = ik->tree.nodes; node < ik->tree.end; node++) {
        const quat rest = quat_load(ik->skeleton->rest[node->joint].rotation);
        quat_store(pose[node->joint].rotation, quat_unit(quat_mul(rest, node->turn)));
    }
}

void vrrig_ik_desc_init(vrrig_ik_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

vrrig_result vrrig_ik_create(vrrig_context *context, const vrrig_skeleton *skeleton, const vrrig_ik_desc *desc,
                             vrrig_ik **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, create(&job, skeleton, desc, out));
}

void vrrig_ik_destroy(vrrig_ik *ik)
{
    vrrigi_release(ik);
}

vrrig_result vrrig_ik_solve(vrrig_ik *ik, const vrrig_ik_goal *goals, uint32_t goal_count, vrrig_transform *pose,
                            uint32_t joint_count, float *out_misses, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, ik);
    VRRIGI_TRY(vrrigi_skeleton_check_pose(ik->skeleton, pose, joint_count, error));
    if (goal_count == 0)
        return VRRIG_OK;
    VRRIGI_REQUIRE(error, goals);
    VRRIGI_TRY(mark_chains(ik, goals, goal_count, pose, error));
    solve(ik, goals, goal_count, pose);
    for (uint32_t i = 0; out_misses && i < goal_count; i++) {
        const v3 end = vrrigi_frame_of(ik->skeleton, pose, (int32_t)goals[i].joint, VRRIG_NONE).position;
        out_misses[i] = goals[i].position_weight > 0 ? v3_distance(end, v3_load(goals[i].position)) : 0;
    }
    return VRRIG_OK;
}
