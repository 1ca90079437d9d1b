#include "humanoid/anatomy.h"

#include "ik/limit.h"

// clang-format off
const vrrigi_limb_parts vrrigi_limbs[VRRIGI_LIMB_COUNT] = {
    {VRRIG_ROLE_LEFT_UPPER_ARM, VRRIG_ROLE_LEFT_LOWER_ARM, VRRIG_ROLE_LEFT_HAND,
     VRRIG_BONE_LEFT_UPPER_ARM, {{1, 0, 0}}, {{0, -1, 0}}},
    {VRRIG_ROLE_RIGHT_UPPER_ARM, VRRIG_ROLE_RIGHT_LOWER_ARM, VRRIG_ROLE_RIGHT_HAND,
     VRRIG_BONE_RIGHT_UPPER_ARM, {{-1, 0, 0}}, {{0, 1, 0}}},
    {VRRIG_ROLE_LEFT_UPPER_LEG, VRRIG_ROLE_LEFT_LOWER_LEG, VRRIG_ROLE_LEFT_FOOT,
     VRRIG_BONE_LEFT_UPPER_LEG, {{0, -1, 0}}, {{1, 0, 0}}},
    {VRRIG_ROLE_RIGHT_UPPER_LEG, VRRIG_ROLE_RIGHT_LOWER_LEG, VRRIG_ROLE_RIGHT_FOOT,
     VRRIG_BONE_RIGHT_UPPER_LEG, {{0, -1, 0}}, {{1, 0, 0}}},
};
// clang-format on

void vrrigi_body_measure(vrrigi_body *body)
{
    const v3 *bone = body->bone;
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++)
        body->point[role] = bone[vrrig_role_bone(role)];
    body->point[VRRIG_ROLE_HIPS] = v3_lerp(bone[VRRIG_BONE_LEFT_UPPER_LEG], bone[VRRIG_BONE_RIGHT_UPPER_LEG], 0.5f);
    body->point[VRRIG_ROLE_CHEST] = v3_lerp(bone[VRRIG_BONE_LEFT_UPPER_ARM], bone[VRRIG_BONE_RIGHT_UPPER_ARM], 0.5f);
    for (int limb = 0; limb < VRRIGI_LIMB_COUNT; limb++) {
        const v3 *joints = bone + vrrigi_limbs[limb].bone;
        body->upper[limb] = v3_distance(joints[0], joints[1]);
        body->lower[limb] = v3_distance(joints[1], joints[2]);
    }
}

quat vrrigi_limb_rotation(int limb, v3 direction, v3 hinge)
{
    const v3 along = v3_unit_or(direction, vrrigi_limbs[limb].along);
    const v3 side = v3_cross(along, hinge);
    const v3 third = v3_length2(side) > 1e-12f ? v3_unit(side) : v3_perpendicular(along);
    const v3 across = v3_cross(third, along);
    if (is_leg(limb))
        return quat_from_axes(across, v3_negate(along), third);
    const float sign = vrrigi_side_sign(limb);
    return quat_from_axes(v3_scale(along, sign), v3_scale(across, -sign), v3_negate(third));
}

v3 vrrigi_relaxed_elbow(int side, v3 reach, float *certainty)
{
    const float sign = vrrigi_side_sign(side);
    const v3 in_front = v3_unit(v3_make(0.3f * sign, -0.4f, 0.8f));
    const v3 relaxed = v3_unit(v3_reject(v3_make(0.4f * sign, -1, 0), in_front));
    *certainty = f_ramp(v3_dot(reach, in_front), -0.8f, -0.3f);
    return quat_rotate(quat_between(in_front, reach), relaxed);
}

quat vrrigi_restrain(quat turn, v3 axis, float swing, float twist)
{
    if (fabsf(turn.w) > cosf(f_min(swing, twist) / 2))
        return turn;
    const vrrigi_limit limit = {axis, axis, swing, -twist, twist};
    return quat_nlerp(turn, vrrigi_limit_clamp(&limit, turn), f_ramp(fabsf(turn.w), 0, 0.6f));
}

void vrrigi_estimate_aim_limb(vrrigi_estimate *estimate, int limb, v3 hinge)
{
    const vrrigi_limb_parts *parts = &vrrigi_limbs[limb];
    vrrigi_place *upper = &estimate->at[parts->upper], *lower = &estimate->at[parts->lower];
    upper->rotation = vrrigi_limb_rotation(limb, v3_sub(lower->position, upper->position), hinge);
    lower->rotation = vrrigi_limb_rotation(limb, v3_sub(estimate->at[parts->end].position, lower->position), hinge);
}
