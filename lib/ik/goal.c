#include "ik/goal.h"

// Beyond this, squared lengths overflow a float.
#define FARTHEST 1e15f

static bool is_point(v3 point)
{
    return fabsf(point.x) < FARTHEST && fabsf(point.y) < FARTHEST && fabsf(point.z) < FARTHEST;
}

static bool is_weight(float weight)
{
    return weight >= 0 && weight <= 1;
}

static const char *find_fault(const vrrig_ik_goal *goal)
{
    if (!is_weight(goal->position_weight) || !is_weight(goal->rotation_weight) || !is_weight(goal->pole_weight))
        return "a weight that is not from 0 to 1";
    if (goal->position_weight > 0 && !is_point(v3_load(goal->position)))
        return "a position that is not finite";
    if (goal->rotation_weight > 0 && !quat_is_usable(quat_load(goal->rotation)))
        return "a rotation that is zero or not finite";
    if (goal->pole_weight > 0 && !is_point(v3_load(goal->pole)))
        return "a pole that is not finite";
    return NULL;
}

vrrig_result vrrigi_goal_check(const vrrig_skeleton *skeleton, const vrrig_transform *pose, const vrrig_ik_goal *goal,
                               vrrig_error *error)
{
    if (goal->joint >= skeleton->joint_count || goal->root >= skeleton->joint_count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "a goal uses joint %u of %u", u32_max(goal->joint, goal->root),
                           skeleton->joint_count);
    const int32_t end = (int32_t)goal->joint;
    if (!vrrigi_skeleton_is_under(skeleton, end, (int32_t)goal->root))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "joint \"%s\" does not hang from its goal's root \"%s\"",
                           skeleton->names[end], skeleton->names[goal->root]);
    const char *fault = find_fault(goal);
    if (fault)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the goal of joint \"%s\" has %s", skeleton->names[end], fault);
    VRRIGI_TRY(vrrigi_frame_check(skeleton, pose, end, 0, error));
    if (!is_point(vrrigi_frame_of(skeleton, pose, end, VRRIG_NONE).position))
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the pose puts joint \"%s\" too far from the origin",
                           skeleton->names[end]);
    return VRRIG_OK;
}

vrrigi_frame vrrigi_goal_target(const vrrig_ik_goal *goal, vrrigi_frame end)
{
    if (goal->position_weight > 0)
        end.position = v3_lerp(v3_load(goal->position), end.position, 1 - goal->position_weight);
    if (goal->rotation_weight > 0)
        end.rotation = quat_slerp(end.rotation, quat_unit(quat_load(goal->rotation)), goal->rotation_weight);
    return end;
}
