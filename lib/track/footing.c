#include "track/footing.h"

#include "track/spring.h"

#define LIFTING_CONTACT 0.35f
#define PLANTING_CONTACT 0.6f
#define LARGEST_ERROR 0.12f // a planted foot further than this from the estimate takes a step
#define LANDING_ERROR 0.08f
#define STEERING_SECONDS 0.08f
#define FREEING_SECONDS 0.09f
#define LARGEST_YAW_LAG RADIANS(20)
#define FASTEST_TURN 10.0f // radians a second
#define LONGEST_GLIDE 0.6f // seconds
#define TAKEOVER_SECONDS 0.3f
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

static void move_foot(vrrigi_foothold *foot, vrrigi_gait gait, v3 target, float patience, float delta_time,
                      vrrigi_place *ankle)
{
    const float error = v3_distance(target, foot->position);
    if (foot->planted)
        foot->planted = gait.contact * f_square(patience) > LIFTING_CONTACT && error < patience * LARGEST_ERROR;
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

    // Where the prior is in doubt its axes shrink, and the rotation that they give can whirl.
    const float turn = quat_angle(quat_mul(quat_inverse(foot->rotation), ankle->rotation)),
                allowed = FASTEST_TURN * delta_time;
    foot->rotation =
        turn > allowed ? quat_unit(quat_slerp(foot->rotation, ankle->rotation, allowed / turn)) : ankle->rotation;
    ankle->rotation = hold_yaw(foot, foot->rotation, freedom, delta_time);
}

static void notice_glide(vrrigi_footing *footing, const vrrigi_place *at, float delta_time)
{
    const bool upright =
        at[VRRIG_ROLE_HIPS].position.y > 0.55f && at[VRRIG_ROLE_HEAD].position.y < VRRIGI_HEAD_HEIGHT + 0.06f;
    const bool smooth = footing->gliding || fabsf(footing->pelvis_velocity.y) < 0.15f;
    const bool adrift = upright && smooth && !footing->feet[0].planted && !footing->feet[1].planted;
    footing->glide_seconds =
        vrrigi_approach(footing->glide_seconds, adrift ? LONGEST_GLIDE : 0, (adrift ? 1 : 6.0f) * delta_time);
    footing->gliding =
        footing->gliding ? footing->glide_seconds > 1e-6f : footing->glide_seconds > LONGEST_GLIDE - 1e-6f;
    if (footing->gliding && footing->takeover == 0) {
        footing->steps = (vrrigi_footsteps){.started = true};
        for (int side = 0; side < 2; side++)
            footing->steps.feet[side] =
                (vrrigi_footstep){footing->feet[side].position, .yaw = footing->feet[side].last_yaw};
    }
    footing->takeover = vrrigi_approach(footing->takeover, footing->gliding, delta_time / TAKEOVER_SECONDS);
}

static void take_over(vrrigi_footing *footing, vrrigi_place *at, float delta_time)
{
    const vrrigi_place hips = at[VRRIG_ROLE_HIPS];
    const vrrigi_stride stride = {v3_level(hips.position), hips.position, v3_level(footing->pelvis_velocity),
                                  quat_twist(hips.rotation, V3_Y), 0.09f};
    vrrigi_place ankles[2];
    vrrigi_footsteps_step(&footing->steps, &stride, delta_time, ankles);
    for (int side = 0; side < 2; side++)
        at[VRRIG_ROLE_LEFT_FOOT + side] =
            place_lerp(at[VRRIG_ROLE_LEFT_FOOT + side], ankles[side], f_smoothstep(footing->takeover, 0, 1));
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

void vrrigi_footing_step(vrrigi_footing *footing, const vrrigi_gait gait[2], const vrrigi_sensed *sensed,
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
        const v3 overshoot = v3_scale(v3_level(gait[side].velocity), STEERING_SECONDS);
        if (!is_placed(sensed, foot))
            target = v3_sub(vrrigi_foot_uncross(v3_add(target, overshoot), before[!side], left, side, NARROWEST_GAP),
                            overshoot);
        // A foot is slow to lift while it carries all the weight, and slower in a deep squat.
        const float crouched = f_ramp(at[VRRIG_ROLE_HIPS].position.y, 0.8f, 0.55f) *
                               f_ramp(v3_length(v3_level(footing->pelvis_velocity)), 0.5f, 0.25f);
        const float patience = (footing->feet[!side].planted ? 1 : 1.3f) + 3.0f * crouched;
        move_foot(&footing->feet[side], gait[side], target, patience, delta_time, &at[foot]);
    }
    stand_on_lower_foot(footing, sensed, delta_time, at);
    notice_glide(footing, at, delta_time);
    if (footing->takeover > 0)
        take_over(footing, at, delta_time);

    for (int side = 0; side < 2; side++) {
        const vrrigi_limb_parts *leg = &vrrigi_limbs[VRRIGI_LEFT_LEG + side];
        if (!is_placed(sensed, leg->end))
            at[leg->lower].position =
                v3_add_scaled(at[leg->lower].position, v3_sub(at[leg->end].position, proposed[side]), 0.5f);
    }
}
