#include "gait/steps.h"

#include "core/smoothing.h"
#include "gait/dodge.h"

#define QUICKEST_STRIDE 2.2f    // a second
#define OVERSTAY 1.08f          // of the way that a foot may trail: past it, it lifts whatever the clock says
#define RESTLESS_TWIST 0.35f    // radians from its home's yaw, at which a foot takes a step
#define HURRIED_TWIST 0.7f      // and takes it sooner
#define LONGEST_LEAD 0.55f      // of the leg's length
#define FASTEST_DODGE 5.0f      // metres a second
#define JUST_LIFTED 0.05f, 0.2f // of a swing; until then, a foot has hardly left for its spot
#define AIMING_SECONDS 0.04f
#define DODGE_SECONDS 0.06f
#define FASTEST_RISE 4.0f // metres a second, of the ground under a spot

// From this part of a swing on its spot stays, so that the ground there is known on landing.
#define COMMITTED 0.85f
#define COMMITTED_ON_STAIRS 0.35f

#define NUDGE_SPEED 3.0f // metres a second
#define NUDGE_STEP 0.04f // in one frame; a tread has little more than this to spare
#define LARGEST_NUDGE 0.3f
#define LOWEST_STAIR 0.1f

static float phase_of(const vrrigi_steps *steps, int side)
{
    const float phase = steps->phase + 0.5f * (float)side;
    return phase - floorf(phase);
}

void vrrigi_steps_start(vrrigi_steps *steps, const vrrigi_walker *walker)
{
    *steps = (vrrigi_steps){0};
    for (int side = 0; side < 2; side++)
        vrrigi_footfall_start(&steps->feet[side], walker, side);
}

void vrrigi_steps_carry(vrrigi_steps *steps, const vrrigi_walker *walker, float delta_time)
{
    const float angle = -walker->travel.turn * delta_time;
    const quat turn = quat_about(V3_Y, angle);
    const v3 pivot = v3_level(walker->eyes);
    const vrrigi_frame run = {
        turn, v3_add_scaled(v3_sub(pivot, quat_rotate(turn, pivot)), walker->travel.velocity, -delta_time), 1};
    for (vrrigi_footfall *foot = steps->feet; foot < steps->feet + 2; foot++) {
        foot->spot = (vrrigi_footprint){frame_point(run, foot->spot.position), f_wrap_angle(foot->spot.yaw + angle)};
        foot->last_spot = (vrrigi_footprint){frame_point(run, foot->last_spot.position), foot->last_spot.yaw + angle};
        foot->lifted_ankle = frame_point(run, foot->lifted_ankle);
        foot->normal = quat_rotate(turn, foot->normal);
        foot->last_normal = quat_rotate(turn, foot->last_normal);
    }
}

static float twist_of(const vrrigi_steps *steps, const vrrigi_errand *errand, int side)
{
    return f_wrap_angle(steps->feet[side].spot.yaw - errand->homes[side].yaw);
}

// From a foot to its home, which a nudge has moved.
static v3 stray_of(const vrrigi_steps *steps, const vrrigi_errand *errand, int side)
{
    const vrrigi_footfall *foot = &steps->feet[side];
    const v3 home = v3_add_scaled(errand->homes[side].position, yaw_ahead(foot->spot.yaw), foot->nudge);
    return v3_level(v3_sub(home, foot->spot.position));
}

// How much further the body may go over a standing foot.
static float room_of(const vrrigi_steps *steps, const vrrigi_errand *errand, int side, float overstay)
{
    const v3 stray = v3_sub(errand->homes[side].position, steps->feet[side].spot.position);
    return overstay * errand->stance * f_max(1 - errand->style->lead, 0.5f) - v3_dot(stray, v3_unit(errand->velocity));
}

// The foot with the furthest to go lifts first, and else the one on the side that the body goes to.
static void start_or_stop(vrrigi_steps *steps, const vrrigi_errand *errand)
{
    if (!steps->feet[0].planted || !steps->feet[1].planted)
        return;
    float need[2];
    for (int side = 0; side < 2; side++) {
        const v3 soon = v3_add_scaled(stray_of(steps, errand, side), errand->velocity, 0.5f / errand->style->step_rate);
        need[side] = v3_length(soon) + errand->tolerance * fabsf(twist_of(steps, errand, side)) / RESTLESS_TWIST;
    }
    const bool was_going = steps->going;
    steps->going = f_max(need[0], need[1]) > errand->tolerance;
    if (!steps->going || was_going)
        return;
    const float leftwards = v3_dot(v3_unit(errand->velocity), yaw_left(errand->heading)) + errand->turn;
    const int first = need[VRRIGI_RIGHT] > need[VRRIGI_LEFT] + errand->tolerance * f_clamp(leftwards, -1, 1);
    steps->phase = errand->style->duty + 0.5f * (float)first;
}

// Strides a second. The clock hurries for a foot that would else be left behind, as on a sudden start.
static float find_rate(const vrrigi_steps *steps, const vrrigi_errand *errand)
{
    const float speed = v3_length(errand->velocity), usual = errand->style->step_rate / 2;
    float rate = usual;
    for (int side = 0; side < 2; side++) {
        if (!steps->feet[side].planted)
            continue;
        const float left = errand->style->duty - phase_of(steps, side);
        rate = f_max(rate, left * speed / f_max(room_of(steps, errand, side, 1), 1e-3f));
        rate =
            f_max(rate, usual * (1 + f_ramp(fabsf(twist_of(steps, errand, side)), HURRIED_TWIST, 2 * HURRIED_TWIST)));
    }
    return f_min(rate, f_max(usual, QUICKEST_STRIDE));
}

// Where a foot should land in so many seconds, for the body to pass over it as the style says.
static vrrigi_footprint aim(const vrrigi_steps *steps, const vrrigi_walker *walker, const vrrigi_errand *errand,
                            int side, float seconds)
{
    const vrrigi_style *style = errand->style;
    const float stance_seconds = 2 * style->duty / style->step_rate;
    const float ahead = seconds + style->lead * stance_seconds;
    vrrigi_footprint spot = errand->homes[side];
    spot.yaw += f_clamp(errand->turn * ahead, -HURRIED_TWIST, HURRIED_TWIST);
    spot.position = v3_add_scaled(spot.position, errand->velocity, ahead);
    const float lack = vrrigi_lack_of_gap(walker, errand, side, spot.position, steps->feet[!side].spot.position);
    const float moving = f_min(v3_length(errand->velocity) / errand->tolerance, 1);
    spot.position = v3_add_scaled(spot.position, yaw_left(errand->heading), vrrigi_side_sign(side) * lack * moving);
    spot.position = v3_add_scaled(spot.position, yaw_ahead(spot.yaw), steps->feet[side].nudge);
    return spot;
}

// A body that stops dead, or sets off, would leave the spot out of reach.
static void tether(vrrigi_footfall *foot, const vrrigi_walker *walker, v3 home, float seconds)
{
    const v3 out = v3_level(v3_sub(foot->spot.position, v3_add_scaled(home, walker->travel.velocity, seconds)));
    const float excess = v3_length(out) - LONGEST_LEAD * vrrigi_walker_leg(walker);
    foot->spot.position = v3_add_scaled(foot->spot.position, v3_unit(out), -f_max(excess, 0));
}

// Shortens the step. The spot moves at once, so that it stops as soon as the probes are clear of the edge.
static void nudge(vrrigi_footfall *foot, const vrrigi_errand *errand, float delta_time)
{
    const bool backs = v3_dot(errand->velocity, yaw_ahead(foot->spot.yaw)) < -errand->tolerance;
    const float way = foot->nudge != 0 ? copysignf(1, foot->nudge) : backs ? 1.0f : -1.0f;
    const float step = fabsf(foot->nudge) < LARGEST_NUDGE ? way * f_min(NUDGE_SPEED * delta_time, NUDGE_STEP) : 0;
    const float wanted = foot->nudge + step;
    foot->spot.position = v3_add_scaled(foot->spot.position, yaw_ahead(foot->spot.yaw), wanted - foot->nudge);
    foot->nudge = wanted;
}

static void steer(vrrigi_steps *steps, const vrrigi_walker *walker, const vrrigi_errand *errand, int side,
                  float seconds, float delta_time)
{
    vrrigi_footfall *foot = &steps->feet[side];
    const v3 before = foot->spot.position;
    const bool on_stairs = foot->nudge != 0 || fabsf(foot->spot.position.y - foot->last_spot.position.y) > LOWEST_STAIR;
    if (foot->progress < (on_stairs ? COMMITTED_ON_STAIRS : COMMITTED)) {
        const vrrigi_footprint spot = aim(steps, walker, errand, side, seconds);
        const float share = vrrigi_ease(delta_time, AIMING_SECONDS);
        foot->spot.position = v3_add_scaled(before, v3_level(v3_sub(spot.position, before)), share);
        foot->spot.yaw += share * f_wrap_angle(spot.yaw - foot->spot.yaw);
    }
    tether(foot, walker, errand->homes[side].position, seconds);
    if (walker->on_edge[side] && foot->progress >= COMMITTED_ON_STAIRS)
        nudge(foot, errand, delta_time);
}

// Lifts and lands the foot, and aims it between.
static void keep_time(vrrigi_steps *steps, const vrrigi_walker *walker, const vrrigi_errand *errand, int side,
                      float rate, float delta_time)
{
    vrrigi_footfall *foot = &steps->feet[side];
    const float phase = phase_of(steps, side), duty = errand->style->duty, seconds = (1 - phase) / f_max(rate, 1e-3f);
    const bool lifts = foot->planted && steps->going && (phase >= duty || room_of(steps, errand, side, OVERSTAY) < 0);
    if (lifts) {
        vrrigi_footfall_lift(foot, walker, side, f_max(phase - rate * delta_time, 0));
        foot->spot = aim(steps, walker, errand, side, seconds);
        foot->spot.position.y = foot->last_spot.position.y;
    }
    const float swung = (phase - foot->lifted_phase) / (1 - foot->lifted_phase);
    foot->planted = foot->planted || swung < foot->progress;
    foot->progress = !foot->planted ? swung : steps->going ? phase / duty : 0.5f;
    if (foot->planted) {
        foot->spot.position = v3_add(foot->spot.position, foot->dodge);
        foot->dodge = V3_ZERO;
        vrrigi_footfall_pivot(foot, walker, errand->heading, side);
    } else if (!lifts) {
        steer(steps, walker, errand, side, seconds, delta_time);
    }
}

static void feel_ground(vrrigi_footfall *foot, const vrrigi_walker *walker, int side, float delta_time)
{
    const vrrigi_terrain *terrain = &walker->terrain[side];
    const float gap = terrain->height - foot->spot.position.y;
    const float rise = foot->planted || !walker->sees_ahead ? vrrigi_approach(0, gap, FASTEST_RISE * delta_time) : gap;
    foot->spot.position.y += rise;
    if (!walker->sees_ahead) {
        foot->last_spot.position.y += rise;
        foot->lifted_ankle.y += rise;
    }
    foot->normal = v3_unit(v3_lerp(foot->normal, terrain->normal, vrrigi_ease(delta_time, AIMING_SECONDS)));
}

// The lag closes along a cubic that ends, at rest, just as the foot lands.
static void close_lag(vrrigi_footfall *foot, v3 moved, float seconds_left, float delta_time)
{
    const float span = seconds_left + delta_time, u = delta_time / span, rest = 1 - u;
    const v3 lag = v3_add_scaled(foot->lag, moved, -f_ramp(foot->progress, JUST_LIFTED)), velocity = foot->lag_velocity;
    foot->lag = v3_add_scaled(v3_scale(lag, rest * rest * (1 + 2 * u)), velocity, delta_time * rest * rest);
    foot->lag_velocity = v3_add_scaled(v3_scale(lag, -6 * u * rest / span), velocity, rest * (1 - 3 * u));
}

// A dodge dies away by itself, and what is left of it on landing moves the spot.
static void swing(vrrigi_steps *steps, const vrrigi_walker *walker, const vrrigi_errand *errand, int side,
                  float delta_time)
{
    vrrigi_footfall *foot = &steps->feet[side];
    vrrigi_footfall_swing(foot, walker, errand, side, steps->feet[!side].ankle.position);
    foot->dodge = v3_scale(foot->dodge, 1 - vrrigi_ease(delta_time, DODGE_SECONDS));
    foot->ankle.position = v3_add(foot->ankle.position, foot->dodge);
    const v3 wanted = vrrigi_dodge(steps->feet, walker, errand, side);
    const v3 push = v3_scale(v3_unit(wanted), f_min(v3_length(wanted), FASTEST_DODGE * delta_time));
    foot->dodge = v3_add(foot->dodge, push);
    foot->ankle.position = v3_add(foot->ankle.position, push);
}

void vrrigi_steps_advance(vrrigi_steps *steps, const vrrigi_walker *walker, const vrrigi_errand *errand,
                          float delta_time)
{
    if (delta_time > 0)
        start_or_stop(steps, errand);
    const float rate = steps->going ? find_rate(steps, errand) : 0;
    steps->phase += rate * delta_time;
    steps->phase -= floorf(steps->phase);
    for (int side = 0; side < 2 && delta_time > 0; side++) {
        vrrigi_footfall *foot = &steps->feet[side];
        const v3 before = foot->spot.position;
        const bool swung = !foot->planted;
        feel_ground(foot, walker, side, delta_time);
        keep_time(steps, walker, errand, side, rate, delta_time);
        const v3 moved = v3_sub(foot->spot.position, before);
        if (swung && !foot->planted)
            close_lag(foot, walker->sees_ahead ? moved : v3_level(moved), (1 - phase_of(steps, side)) / rate,
                      delta_time);
        else
            foot->lag = foot->lag_velocity = V3_ZERO;
    }
    for (int side = 0; side < 2; side++)
        if (steps->feet[side].planted)
            vrrigi_footfall_stand(&steps->feet[side], walker, errand, side, delta_time);
    for (int side = 0; side < 2; side++)
        if (!steps->feet[side].planted)
            swing(steps, walker, errand, side, delta_time);
}
