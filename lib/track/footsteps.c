#include "track/footsteps.h"

#include "core/smoothing.h"
#include "track/balance.h"

#define FALL_SECONDS 0.3f // how far ahead the balance test looks
#define LARGEST_TWIST 0.8f
#define LARGEST_STRAY 0.28f // of a foot from its home
#define SETTLED_STRAY 0.18f // the same once the body has been still for SETTLING_SECONDS
#define SETTLING_SECONDS 0.6f
#define SHORTEST_STEP 0.05f
#define LONGEST_LEAD 0.42f
#define NARROWEST_GAP 0.09f
#define TOE_OUT RADIANS(9)

v3 vrrigi_foot_uncross(v3 target, v3 other, v3 left, int side, float gap)
{
    const v3 outwards = v3_scale(left, vrrigi_side_sign(side));
    return v3_add_scaled(target, outwards, f_max(gap - v3_dot(v3_sub(target, other), outwards), 0));
}

static float swing_seconds(float speed)
{
    return f_max(0.4f - 0.02f * speed * speed, 0.25f);
}

static float home_yaw(const vrrigi_stride *stride, int side)
{
    return stride->yaw + vrrigi_side_sign(side) * TOE_OUT;
}

static v3 leftwards(const vrrigi_stride *stride)
{
    return v3_make(cosf(stride->yaw), 0, -sinf(stride->yaw));
}

static v3 home_of(const vrrigi_stride *stride, int side)
{
    return v3_add_scaled(stride->home, leftwards(stride), vrrigi_side_sign(side) * stride->half_width);
}

// Where a foot that lands in `seconds` should land, for the body to pass over it halfway through its stance.
static v3 landing(const vrrigi_footsteps *steps, const vrrigi_stride *stride, int side, float seconds)
{
    const float speed = v3_length(stride->velocity);
    const float lead = f_min(0.4f * swing_seconds(speed), LONGEST_LEAD / f_max(speed, 0.1f));
    const v3 target = v3_add_scaled(home_of(stride, side), stride->velocity, seconds + lead);
    return vrrigi_foot_uncross(target, steps->feet[!side].position, leftwards(stride), side, NARROWEST_GAP);
}

static vrrigi_place ankle_of(const vrrigi_footstep *foot)
{
    return (vrrigi_place){quat_about(V3_Y, foot->yaw), v3_add_scaled(foot->position, V3_Y, VRRIGI_ANKLE_HEIGHT)};
}

static float twist_of(const vrrigi_footsteps *steps, const vrrigi_stride *stride, int side)
{
    return fabsf(f_wrap_angle(steps->feet[side].yaw - home_yaw(stride, side)));
}

static bool needs_step(const vrrigi_footsteps *steps, const vrrigi_stride *stride)
{
    const v3 falling = v3_add_scaled(stride->mass, stride->velocity, FALL_SECONDS);
    if (vrrigi_balance(falling, ankle_of(&steps->feet[0]), ankle_of(&steps->feet[1])) < -0.02f)
        return true;
    const bool settled = steps->rested > SETTLING_SECONDS && v3_length(stride->velocity) < 0.1f;
    for (int side = 0; side < 2; side++)
        if (twist_of(steps, stride, side) > LARGEST_TWIST ||
            v3_distance(steps->feet[side].position, home_of(stride, side)) > (settled ? SETTLED_STRAY : LARGEST_STRAY))
            return true;
    return false;
}

// The foot with the most to gain goes, but people alternate.
static void begin_step(vrrigi_footsteps *steps, const vrrigi_stride *stride)
{
    const float seconds = swing_seconds(v3_length(stride->velocity));
    float gain[2];
    for (int side = 0; side < 2; side++)
        gain[side] = v3_distance(landing(steps, stride, side, seconds), steps->feet[side].position) +
                     0.25f * twist_of(steps, stride, side);
    const float habit = steps->rested < 0.2f ? 0.1f * vrrigi_side_sign(steps->moving) : 0;
    const int side = gain[VRRIGI_RIGHT] + habit > gain[VRRIGI_LEFT];
    const int chosen = gain[side] > SHORTEST_STEP ? side : !side;
    if (gain[chosen] <= SHORTEST_STEP)
        return;
    vrrigi_footstep *foot = &steps->feet[chosen];
    foot->from = foot->position;
    foot->from_yaw = foot->yaw;
    foot->to = landing(steps, stride, chosen, seconds);
    steps->moving = chosen;
    steps->progress = 0;
    steps->swinging = true;
}

static void swing(vrrigi_footsteps *steps, const vrrigi_stride *stride, float delta_time)
{
    const float seconds = swing_seconds(v3_length(stride->velocity));
    steps->progress = f_min(steps->progress + delta_time / seconds, 1);

    vrrigi_footstep *foot = &steps->feet[steps->moving];
    const float share = f_smoothstep(steps->progress, 0, 1);
    const float ahead = f_wrap_angle(home_yaw(stride, steps->moving) - foot->from_yaw);
    foot->to = v3_lerp(foot->to, landing(steps, stride, steps->moving, (1 - steps->progress) * seconds),
                       vrrigi_ease(delta_time, 0.05f));
    foot->position = v3_lerp(foot->from, foot->to, share);
    foot->yaw = f_wrap_angle(foot->from_yaw + share * ahead);
    steps->swinging = steps->progress < 1;
    steps->rested = 0;
}

void vrrigi_footsteps_step(vrrigi_footsteps *steps, const vrrigi_stride *stride, float delta_time,
                           vrrigi_place ankles[2])
{
    for (int side = 0; side < 2 && !steps->started; side++)
        steps->feet[side] = (vrrigi_footstep){.position = home_of(stride, side), .yaw = home_yaw(stride, side)};
    steps->started = true;
    steps->rested = f_min(steps->rested + delta_time, 2 * SETTLING_SECONDS);
    if (!steps->swinging && delta_time > 0 && needs_step(steps, stride))
        begin_step(steps, stride);
    if (steps->swinging)
        swing(steps, stride, delta_time);

    for (int side = 0; side < 2; side++)
        ankles[side] = ankle_of(&steps->feet[side]);
    if (steps->swinging) {
        // The heel leaves first and lands first.
        const vrrigi_footstep *foot = &steps->feet[steps->moving];
        const float size = f_min(v3_distance(foot->from, foot->to), 1), t = steps->progress;
        const float arc = 16 * f_square(t * (1 - t));
        vrrigi_place *ankle = &ankles[steps->moving];
        ankle->position.y += arc * (0.04f + 0.06f * size * (1.5f - t));
        ankle->rotation = quat_mul(ankle->rotation, quat_about(V3_X, arc * size * 2 * (0.65f - t)));
    }
}
