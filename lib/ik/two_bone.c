#include "ik/two_bone.h"

#include "core/abi.h"
#include "ik/goal.h"

// The sine of the least bend that shows a hinge. Rounding bends a straight limb by less.
#define LEAST_BEND 2e-3f

static const vrrig_limb_desc default_desc = {.size = sizeof default_desc, .middle = VRRIG_NONE, .max_bend = VRRIGI_PI};

// A limb in model space.
typedef struct limb_frames {
    vrrigi_frame root, middle, end;
    v3 upper, lower;
} limb_frames;

static limb_frames read_limb(const vrrig_skeleton *skeleton, const vrrig_transform *pose, const vrrig_ik_goal *goal,
                             int32_t middle)
{
    const vrrigi_frame first = vrrigi_frame_of(skeleton, pose, middle, (int32_t)goal->root);
    const vrrigi_frame second = vrrigi_frame_of(skeleton, pose, (int32_t)goal->joint, middle);
    limb_frames limb = {.root = vrrigi_frame_of(skeleton, pose, (int32_t)goal->root, VRRIG_NONE)};
    limb.middle = frame_mul(limb.root, first);
    limb.end = frame_mul(limb.middle, second);
    limb.upper = v3_scale(quat_rotate(limb.root.rotation, first.position), limb.root.scale);
    limb.lower = v3_scale(quat_rotate(limb.middle.rotation, second.position), limb.middle.scale);
    return limb;
}

int32_t vrrigi_chain_middle(const vrrig_skeleton *skeleton, int32_t root, int32_t end)
{
    const v3 *at = skeleton->positions;
    int32_t best = VRRIG_NONE;
    float best_product = 0;
    for (int32_t joint = end; joint != root; joint = skeleton->parents[joint]) {
        const float product = v3_distance(at[root], at[joint]) * v3_distance(at[joint], at[end]);
        if (product > best_product) {
            best = joint;
            best_product = product;
        }
    }
    return best;
}

// In the middle joint's axes; zero if the limb is straight.
static v3 hinge_of_bend(const limb_frames *limb)
{
    const v3 normal = v3_cross(v3_unit(limb->upper), v3_unit(limb->lower));
    return v3_length(normal) > LEAST_BEND ? quat_unrotate(limb->middle.rotation, normal) : V3_ZERO;
}

// In model space; zero if nothing tells.
static v3 find_hinge(const vrrig_skeleton *skeleton, const vrrig_limb_desc *desc, const vrrig_ik_goal *goal,
                     const limb_frames *limb)
{
    v3 hinge = v3_unit_or(v3_load(desc->hinge), hinge_of_bend(limb));
    if (v3_length2(hinge) == 0) {
        const limb_frames rest = read_limb(skeleton, skeleton->rest, goal, desc->middle);
        hinge = hinge_of_bend(&rest);
    }
    return v3_unit(quat_rotate(limb->middle.rotation, hinge));
}

static void set_model_rotation(const vrrig_skeleton *skeleton, vrrig_transform *pose, int32_t joint, quat rotation)
{
    const quat above = vrrigi_frame_of(skeleton, pose, skeleton->parents[joint], VRRIG_NONE).rotation;
    quat_store(pose[joint].rotation, quat_unit(quat_mul(quat_inverse(above), rotation)));
}

static void solve(const vrrig_skeleton *skeleton, const vrrig_limb_desc *desc, const vrrig_ik_goal *goal,
                  limb_frames limb, vrrig_transform *pose)
{
    const vrrigi_frame target = vrrigi_goal_target(goal, limb.end);
    const float upper = v3_length(limb.upper), lower = v3_length(limb.lower);
    const v3 old_reach = v3_add(limb.upper, limb.lower), reach = v3_sub(target.position, limb.root.position);
    const v3 axis = v3_unit_or(reach, v3_unit_or(old_reach, v3_unit(limb.upper)));
    const v3 pole = goal->pole_weight > 0 ? v3_sub(v3_load(goal->pole), limb.root.position) : V3_ZERO;

    // The limb swings to the goal with the bend that it has, and then swivels to the pole.
    const quat swing = quat_between(old_reach, axis);
    v3 hinge = find_hinge(skeleton, desc, goal, &limb);
    if (v3_length2(hinge) == 0)
        hinge = v3_unit_or(quat_unrotate(swing, v3_cross(pole, axis)), v3_perpendicular(limb.upper));
    v3 bulge = v3_cross(axis, quat_rotate(swing, hinge));
    if (v3_length2(v3_cross(pole, axis)) > 1e-10f * v3_length2(pole))
        bulge = quat_rotate(quat_about(axis, goal->pole_weight * v3_angle_about(bulge, pole, axis)), bulge);

    const float soft = vrrigi_soft_reach(v3_length(reach), upper + lower, desc->softness * goal->position_weight);
    const float span = f_max(soft, f_max(vrrigi_limb_span(upper, lower, desc->max_bend), 1e-4f * upper));
    const vrrigi_limb solved = vrrigi_limb_solve(upper, lower, v3_scale(axis, span), bulge, 0);
    const quat upper_turn = vrrigi_limb_turn(limb.upper, hinge, solved.middle, solved.hinge);
    const quat lower_turn = vrrigi_limb_turn(limb.lower, hinge, v3_sub(solved.end, solved.middle), solved.hinge);
    set_model_rotation(skeleton, pose, (int32_t)goal->root, quat_mul(upper_turn, limb.root.rotation));
    set_model_rotation(skeleton, pose, desc->middle, quat_mul(lower_turn, limb.middle.rotation));
    if (goal->rotation_weight > 0)
        set_model_rotation(skeleton, pose, (int32_t)goal->joint, target.rotation);
}

static vrrig_result check_desc(const vrrig_skeleton *skeleton, const vrrig_limb_desc *desc, const vrrig_ik_goal *goal,
                               vrrig_error *error)
{
    const int32_t root = (int32_t)goal->root, end = (int32_t)goal->joint, middle = desc->middle;
    VRRIGI_TRY(vrrigi_range_check("softness", desc->softness, 0, 1, error));
    if (!(desc->max_bend >= 0 && desc->max_bend <= VRRIGI_PI))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "max_bend is %g, not from 0 to pi", (double)desc->max_bend);
    if (!f_all_finite(desc->hinge, 3))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "hinge is not finite");
    if (middle <= root || middle >= end || !vrrigi_skeleton_is_under(skeleton, end, middle))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "a limb needs a middle joint between \"%s\" and \"%s\"",
                           skeleton->names[root], skeleton->names[end]);
    return VRRIG_OK;
}

// A bone without length has no direction to turn.
static vrrig_result check_lengths(const vrrig_skeleton *skeleton, const limb_frames *limb, int32_t middle,
                                  vrrig_error *error)
{
    if (v3_length2(limb->upper) > 0 && v3_length2(limb->lower) > 0)
        return VRRIG_OK;
    return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the limb's bone %s \"%s\" has no length",
                       v3_length2(limb->upper) > 0 ? "below" : "above", skeleton->names[middle]);
}

void vrrig_limb_desc_init(vrrig_limb_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

vrrig_result vrrig_limb_solve(const vrrig_skeleton *skeleton, const vrrig_limb_desc *desc, const vrrig_ik_goal *goal,
                              vrrig_transform *pose, uint32_t joint_count, vrrig_error *error)
{
    vrrig_limb_desc options = default_desc;
    VRRIGI_REQUIRE(error, skeleton);
    VRRIGI_REQUIRE(error, goal);
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    VRRIGI_TRY(vrrigi_skeleton_check_pose(skeleton, pose, joint_count, error));
    VRRIGI_TRY(vrrigi_goal_check(skeleton, pose, goal, error));
    if (options.middle == VRRIG_NONE)
        options.middle = vrrigi_chain_middle(skeleton, (int32_t)goal->root, (int32_t)goal->joint);
    VRRIGI_TRY(check_desc(skeleton, &options, goal, error));
    const limb_frames limb = read_limb(skeleton, pose, goal, options.middle);
    VRRIGI_TRY(check_lengths(skeleton, &limb, options.middle, error));
    solve(skeleton, &options, goal, limb, pose);
    return VRRIG_OK;
}
