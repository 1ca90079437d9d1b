#include "track/footing.h"

#include "core/smoothing.h"

#define LIFTING_CONTACT 0.35f
#define PLANTING_CONTACT 0.6f
#define LARGEST_ERROR 0.12f // a planted foot further than this from the estimate takes a step
#define LANDING_ERROR 0.08f
#define STEERING_SECONDS 0.08f
#define FREEING_SECONDS 0.09f
#define LARGEST_YAW_LAG RADIANS(20)
#define FASTEST_TURN 10.0f // radians a second
#define NARROWEST_GAP 0.05f
#define FLIGHT_RANGE 0.07f, 0.14f // of the lower foot over the floor: from doubt to a real jump

// A planted foot keeps its yaw, and pivots only when the leg has turned well past it.
static quat hold_yaw(vrrigi_foothold *foot, quat rotation, float freedom, float delta_time)
{
    const float yaw = quat_twist(rotation, V3_Y);
    const float upright = f_ramp(f_square(rotation.y) + f_square(rotation.w), 0.3f, 0.6f);
    const float lag = foot->yaw_lag + (1 - freedom) * upright * f_wrap_angle(yaw - foot->last_yaw);
    const float allowed = f_clamp(lag, -LARGEST_YAW_LAG, LARGEST_YAW_LAG) * (1 - freedom);
    foot->yaw_lag = f_lerp(lag, allowed, vrrigi_ease(delta_time, STEERING_SECONDS));
    foot->last_yaw = yaw;
    return quat_mul(quat_about(V3_Y, -foot->yaw_lag), rotation);
}

static void move_foot(vrrigi_foothold *foot, vrrigi_tread tread, v3 target, float patience, float delta_time,
                      vrrigi_place *ankle)
{
    const float error = v3_distance(target, foot->position);
    if (foot->planted)
        foot->planted = tread.contact * f_square(patience) > LIFTING_CONTACT && error < patience * LARGEST_ERROR;
    else
        foot->planted = tread.contact > PLANTING_CONTACT && error < LANDING_ERROR;
    foot->freedom = vrrigi_approach(foot->freedom, !foot->planted, delta_time / FREEING_SECONDS);

    const float freedom = f_smoothstep(foot->freedom, 0, 1);
    const v3 coasted = v3_add_scaled(foot->position, v3_level(tread.velocity), 1.0f * freedom * delta_time);
    foot->position = v3_lerp(coasted, target, vrrigi_ease(freedom * delta_time, STEERING_SECONDS));

    // A step that the prior did not expect has no arc of its own.
    const float arc = foot->planted ? 0 : f_min(error, 0.2f) * 0.4f * tread.contact;
    vrrigi_spring_pull(vrrigi_spring_make(30, delta_time), &foot->lift, &foot->lift_velocity, arc);

    // A planted foot that is a little off the floor, or under it, stands on it; one well above is on its toes.
    const float height = ankle->position.y - VRRIGI_ANKLE_HEIGHT;
    const float standing = f_lerp(height * f_smoothstep(height, 0, 0.05f), f_max(height, 0), freedom);
    ankle->position = v3_add_scaled(foot->position, V3_Y, VRRIGI_ANKLE_HEIGHT + standing + foot->lift);

    // Where the prior is in doubt its axes shrink, and the rotation that they give can whirl.
    const float turn = quat_angle(quat_mul(quat_inverse(foot->rotation), ankle->rotation)),
                allowed = FASTEST_TURN * delta_time;
    foot->rotation =
        turn > allowed ? quat_unit(quat_slerp(foot->rotation, ankle->rotation, allowed / turn)) : ankle->rotation;
    ankle->rotation = hold_yaw(foot, foot->rotation, freedom, delta_time);
}

// Where the prior cannot tell which foot is up, it lifts both a little. One of them carries the weight.
static float find_drop(const vrrigi_place *feet)
{
    const float height = f_min(feet[0].position.y, feet[1].position.y) - VRRIGI_ANKLE_HEIGHT;
    return f_max(height, 0) * (1 - f_smoothstep(height, FLIGHT_RANGE));
}

static void start(vrrigi_footing *footing, const vrrigi_place *at)
{
    for (int side = 0; side < 2; side++) {
        const vrrigi_place ankle = at[VRRIG_ROLE_LEFT_FOOT + side];
        footing->feet[side] =
            (vrrigi_foothold){v3_level(ankle.position), ankle.rotation, .last_yaw = quat_twist(ankle.rotation, V3_Y)};
    }
    footing->pelvis = at[VRRIG_ROLE_HIPS].position;
    footing->drop = find_drop(&at[VRRIG_ROLE_LEFT_FOOT]);
    footing->started = true;
}

static void stand_on_lower_foot(vrrigi_footing *footing, const vrrigi_sensed *sensed, float delta_time,
                                vrrigi_place *at)
{
    vrrigi_place *feet = &at[VRRIG_ROLE_LEFT_FOOT];
    vrrigi_spring_pull(vrrigi_spring_make(25, delta_time), &footing->drop, &footing->drop_velocity, find_drop(feet));
    for (int side = 0; side < 2; side++) {
        const float own = f_max(feet[side].position.y - VRRIGI_ANKLE_HEIGHT, 0);
        if (!is_placed(sensed, VRRIG_ROLE_LEFT_FOOT + side))
            feet[side].position.y -= f_min(footing->drop, own);
    }
}

void vrrigi_footing_step(vrrigi_footing *footing, const vrrigi_tread tread[2], const vrrigi_sensed *sensed,
                         float delta_time, vrrigi_estimate *estimate)
{
    vrrigi_place *at = estimate->at;
    if (!footing->started)
        start(footing, at);
    vrrigi_spring_pull_v3(vrrigi_spring_make(20, delta_time), &footing->pelvis, &footing->pelvis_velocity,
                          at[VRRIG_ROLE_HIPS].position);

    const v3 left = v3_level(quat_rotate(at[VRRIG_ROLE_HIPS].rotation, V3_X));
    const v3 proposed[2] = {at[VRRIG_ROLE_LEFT_FOOT].position, at[VRRIG_ROLE_RIGHT_FOOT].position};
    const v3 before[2] = {footing->feet[0].position, footing->feet[1].position};
    for (int side = 0; side < 2; side++) {
        const vrrig_role foot = VRRIG_ROLE_LEFT_FOOT + side;
        v3 target = v3_level(proposed[side]);
        const v3 overshoot = v3_scale(v3_level(tread[side].velocity), STEERING_SECONDS);
        if (!is_placed(sensed, foot))
            target = v3_sub(vrrigi_foot_uncross(v3_add(target, overshoot), before[!side], left, side, NARROWEST_GAP),
                            overshoot);
        // A foot is slow to lift while it carries all the weight, and slower in a deep squat.
        const float crouched = f_ramp(at[VRRIG_ROLE_HIPS].position.y, 0.8f, 0.55f) *
                               f_ramp(v3_length(v3_level(footing->pelvis_velocity)), 0.5f, 0.25f);
        const float patience = (footing->feet[!side].planted ? 1 : 1.3f) + 3.0f * crouched;
        move_foot(&footing->feet[side], tread[side], target, patience, delta_time, &at[foot]);
    }
    stand_on_lower_foot(footing, sensed, delta_time, at);

    for (int side = 0; side < 2; side++) {
        const vrrigi_limb_parts *leg = &vrrigi_limbs[VRRIGI_LEFT_LEG + side];
        if (!is_placed(sensed, leg->end))
            at[leg->lower].position =
                v3_add_scaled(at[leg->lower].position, v3_sub(at[leg->end].position, proposed[side]), 0.5f);
    }
}
