#include "track/footing.h"

#include "track/spring.h"

#define LIFTING_CONTACT 0.35f
#define PLANTING_CONTACT 0.6f
#define LARGEST_ERROR 0.12f // a planted foot further than this from the estimate takes a step
#define LANDING_ERROR 0.08f
#define STEERING_SECONDS 0.08f
#define FREEING_SECONDS 0.09f
#define LARGEST_YAW_LAG RADIANS(20)
#define NARROWEST_GAP 0.05f

v3 vrrigi_foot_uncross(v3 target, v3 other, v3 left, int side, float gap)
{
    const v3 outwards = v3_scale(left, vrrigi_side_sign(side));
    return v3_add_scaled(target, outwards, f_max(gap - v3_dot(v3_sub(target, other), outwards), 0));
}

// A planted foot keeps its yaw, and pivots only when the leg has turned well past it.
static quat hold_yaw(vrrigi_footing *foot, quat rotation, float freedom, float delta_time)
{
    const float yaw = quat_twist(rotation, V3_Y);
    const float upright = f_ramp(f_square(rotation.y) + f_square(rotation.w), 0.3f, 0.6f);
    const float lag = foot->yaw_lag + (1 - freedom) * upright * f_wrap_angle(yaw - foot->last_yaw);
    const float allowed = f_clamp(lag, -LARGEST_YAW_LAG, LARGEST_YAW_LAG) * (1 - freedom);
    foot->yaw_lag = f_lerp(lag, allowed, vrrigi_ease(delta_time, STEERING_SECONDS));
    foot->last_yaw = yaw;
    return quat_mul(quat_about(V3_Y, -foot->yaw_lag), rotation);
}

static void move_foot(vrrigi_footing *foot, vrrigi_gait gait, v3 target, bool other_is_planted, float delta_time,
                      vrrigi_place *ankle)
{
    const float error = v3_distance(target, foot->position);
    if (foot->planted)
        foot->planted = gait.contact > LIFTING_CONTACT && error < (other_is_planted ? 1 : 1.5f) * LARGEST_ERROR;
    else
        foot->planted = gait.contact > PLANTING_CONTACT && error < LANDING_ERROR;
    foot->freedom = vrrigi_approach(foot->freedom, !foot->planted, delta_time / FREEING_SECONDS);

    const float freedom = f_smoothstep(foot->freedom, 0, 1);
    const v3 coasted = v3_add_scaled(foot->position, v3_level(gait.velocity), 1.0f * freedom * delta_time);
    foot->position = v3_lerp(coasted, target, vrrigi_ease(freedom * delta_time, STEERING_SECONDS));

    // A step that the prior did not expect has no arc of its own.
    const float arc = foot->planted ? 0 : f_min(error, 0.2f) * 0.4f * gait.contact;
    vrrigi_spring_pull(vrrigi_spring_make(30, delta_time), &foot->lift, &foot->lift_velocity, arc);

    // A planted foot that is a little off the floor, or under it, stands on it; one well above is on its toes.
    const float height = ankle->position.y - VRRIGI_ANKLE_HEIGHT;
    const float standing = f_lerp(height * f_smoothstep(height, 0, 0.05f), f_max(height, 0), freedom);
    ankle->position = v3_add_scaled(foot->position, V3_Y, VRRIGI_ANKLE_HEIGHT + standing + foot->lift);
    ankle->rotation = hold_yaw(foot, ankle->rotation, freedom, delta_time);
}

void vrrigi_footing_step(vrrigi_footing feet[2], const vrrigi_gait gait[2], const vrrigi_sensed *sensed,
                         float delta_time, vrrigi_estimate *estimate)
{
    const v3 left = v3_level(quat_rotate(estimate->at[VRRIG_ROLE_HIPS].rotation, V3_X));
    for (int side = 0; side < 2; side++) {
        const vrrigi_place *ankle = &estimate->at[VRRIG_ROLE_LEFT_FOOT + side];
        if (!feet[side].started)
            feet[side] = (vrrigi_footing){v3_level(ankle->position), .last_yaw = quat_twist(ankle->rotation, V3_Y),
                                          .started = true};
    }
    const vrrigi_footing before[2] = {feet[0], feet[1]};
    for (int side = 0; side < 2; side++) {
        const vrrigi_limb_parts *leg = &vrrigi_limbs[VRRIGI_LEFT_LEG + side];
        vrrigi_place *ankle = &estimate->at[leg->end];
        const v3 proposed = ankle->position;
        v3 target = v3_level(proposed);
        if (!is_placed(sensed, leg->end))
            target = vrrigi_foot_uncross(target, before[!side].position, left, side, NARROWEST_GAP);
        move_foot(&feet[side], gait[side], target, feet[!side].planted, delta_time, ankle);

        v3 *knee = &estimate->at[leg->lower].position;
        if (!is_placed(sensed, leg->end))
            *knee = v3_add_scaled(*knee, v3_sub(ankle->position, proposed), 0.5f);
    }
}
