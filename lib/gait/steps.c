#include "gait/steps.h"

#include "core/smoothing.h"

#define QUICKEST_STRIDE 2.2f    // a second
#define OVERSTAY 1.08f          // of the way that a foot may trail: past it, it lifts whatever the clock says
#define RESTLESS_TWIST 0.35f    // radians from its home's yaw, at which a foot takes a step,
#define HURRIED_TWIST 0.7f      // takes it sooner,
#define LARGEST_TWIST 1.8f      // and pivots meanwhile
#define LONGEST_LEAD 0.7f       // of the leg's length, with a nudge
#define FASTEST_CORRECTION 5.0f // metres a second, of a swinging foot whose spot moves
#define FLAT 0.02f              // radians; a foot rests between its heel's roll and its ball's
#define AIMING_SECONDS 0.04f
#define COMMITTED 0.85f      // of a swing; from here its spot stays, so that the ground there is known on landing
#define FASTEST_RISE 4.0f    // metres a second, of the ground under a spot
#define NUDGE_SPEED 1.6f     // metres a second
#define LARGEST_NUDGE 0.26f  // a foot's length
#define STAIR_CLEARANCE 0.4f // the share of a step's rise or fall by which the foot goes higher
#define HIGHEST_CLEARANCE 0.12f
#define HIGHEST_HEEL 1.0f   // radians
#define HEEL_SLACK 0.005f   // that the body sinks before a heel does so
#define HEEL_PER_BALL 0.35f // their distances from the ankle
#define PASSING_GAP 1.3f    // between the feet, over half the hips' width

static float phase_of(const vrrigi_steps *steps, int side)
{
    const float phase = steps->phase + 0.5f * (float)side;
    return phase - floorf(phase);
}

static v3 ankle_to_ball(const vrrigi_walker *walker, int side)
{
    const v3 *foot = &walker->avatar->bone[vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT)];
    return v3_sub(foot[1], foot[0]);
}

static float ankle_height(const vrrigi_walker *walker, int side)
{
    return walker->avatar->point[VRRIG_ROLE_LEFT_FOOT + side].y - walker->floor;
}

// A pitched foot turns about its ball or its heel, which stays where it was while the foot lay flat.
static vrrigi_place roll_on(const vrrigi_walker *walker, int side, vrrigi_spot spot, v3 normal, float pitch)
{
    const float height = ankle_height(walker, side);
    const v3 ball = ankle_to_ball(walker, side);
    const v3 pivot = pitch > 0 ? ball : v3_make(0, -height, -HEEL_PER_BALL * ball.z);
    const quat flat = quat_mul(quat_between(V3_Y, normal), quat_about(V3_Y, spot.yaw)), tip = quat_about(V3_X, pitch);
    const v3 ankle = v3_add_scaled(v3_sub(pivot, quat_rotate(tip, pivot)), V3_Y, height);
    return (vrrigi_place){quat_mul(flat, tip),
                          v3_add_scaled(v3_add(spot.position, quat_rotate(flat, ankle)), V3_Y, walker->floor)};
}

void vrrigi_steps_start(vrrigi_steps *steps, const vrrigi_walker *walker, const vrrigi_place ankles[2])
{
    *steps = (vrrigi_steps){0};
    for (int side = 0; side < 2; side++) {
        vrrigi_step *foot = &steps->feet[side];
        const vrrigi_terrain *terrain = &walker->terrain[side];
        const v3 sole = v3_add_scaled(ankles[side].position, terrain->normal, -ankle_height(walker, side));
        foot->spot = (vrrigi_spot){v3_add_scaled(v3_level(sole), V3_Y, terrain->height),
                                   quat_twist(ankles[side].rotation, V3_Y)};
        foot->normal = terrain->normal;
        foot->planted = true;
        foot->ground = terrain->height;
        foot->ankle = roll_on(walker, side, foot->spot, foot->normal, 0);
    }
}

void vrrigi_steps_carry(vrrigi_steps *steps, const vrrigi_walker *walker, float delta_time)
{
    const float angle = -walker->travel.turn * delta_time;
    const quat turn = quat_about(V3_Y, angle);
    const v3 pivot = v3_level(walker->head);
    const vrrigi_frame run = {
        turn, v3_add_scaled(v3_sub(pivot, quat_rotate(turn, pivot)), walker->travel.velocity, -delta_time), 1};
    for (vrrigi_step *foot = steps->feet; foot < steps->feet + 2; foot++) {
        foot->spot = (vrrigi_spot){frame_point(run, foot->spot.position), f_wrap_angle(foot->spot.yaw + angle)};
        foot->last_spot = (vrrigi_spot){frame_point(run, foot->last_spot.position), foot->last_spot.yaw + angle};
        foot->lifted_ankle = frame_point(run, foot->lifted_ankle);
        foot->normal = quat_rotate(turn, foot->normal);
    }
}

static float twist_of(const vrrigi_steps *steps, const vrrigi_errand *errand, int side)
{
    return f_wrap_angle(steps->feet[side].spot.yaw - errand->homes[side].yaw);
}

// From a foot to its home, which a nudge has moved.
static v3 stray_of(const vrrigi_steps *steps, const vrrigi_errand *errand, int side)
{
    const vrrigi_step *foot = &steps->feet[side];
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
        rate = f_max(rate, usual * (1 + f_ramp(fabsf(twist_of(steps, errand, side)), HURRIED_TWIST, LARGEST_TWIST)));
    }
    return f_min(rate, f_max(usual, QUICKEST_STRIDE));
}

// How far a point must go outwards to be on its own side of the other foot.
static float lack_of_gap(const vrrigi_walker *walker, const vrrigi_errand *errand, int side, v3 point, v3 other)
{
    const v3 *point_of = walker->avatar->point;
    const float gap = PASSING_GAP * (point_of[VRRIG_ROLE_LEFT_UPPER_LEG].x - point_of[VRRIG_ROLE_HIPS].x);
    return f_clamp(gap - vrrigi_side_sign(side) * v3_dot(v3_sub(point, other), yaw_left(errand->heading)), 0, 2 * gap);
}

// Where a foot should land in so many seconds, for the body to pass over it as the style says.
static vrrigi_spot aim(const vrrigi_steps *steps, const vrrigi_walker *walker, const vrrigi_errand *errand, int side,
                       float seconds)
{
    const vrrigi_style *style = errand->style;
    const float stance_seconds = 2 * style->duty / style->step_rate;
    const float ahead = seconds + style->lead * stance_seconds;
    vrrigi_spot spot = errand->homes[side];
    spot.yaw += f_clamp(errand->turn * ahead, -HURRIED_TWIST, HURRIED_TWIST);
    spot.position = v3_add_scaled(spot.position, errand->velocity, ahead);
    const float lack = lack_of_gap(walker, errand, side, spot.position, steps->feet[!side].spot.position);
    const float moving = f_min(v3_length(errand->velocity) / errand->tolerance, 1);
    spot.position = v3_add_scaled(spot.position, yaw_left(errand->heading), vrrigi_side_sign(side) * lack * moving);
    spot.position = v3_add_scaled(spot.position, yaw_ahead(spot.yaw), steps->feet[side].nudge);
    return spot;
}

static void lift(vrrigi_steps *steps, const vrrigi_walker *walker, int side)
{
    vrrigi_step *foot = &steps->feet[side];
    foot->planted = false;
    foot->last_spot = foot->spot;
    foot->lifted_ankle = roll_on(walker, side, foot->spot, foot->normal, foot->pitch).position;
    foot->lifted_pitch = foot->pitch;
    foot->nudge = foot->heel = 0;
}

// A body that stops dead, or sets off, would leave the spot out of reach.
static void tether(vrrigi_step *foot, const vrrigi_walker *walker, v3 home, float seconds)
{
    const v3 out = v3_level(v3_sub(foot->spot.position, v3_add_scaled(home, walker->travel.velocity, seconds)));
    const float excess = v3_length(out) - LONGEST_LEAD * vrrigi_walker_leg(walker);
    foot->spot.position = v3_add_scaled(foot->spot.position, v3_unit(out), -f_max(excess, 0));
}

// Shortens the step. The spot moves at once, so that it stops as soon as the probes are clear of the edge.
static void nudge(vrrigi_step *foot, const vrrigi_errand *errand, float delta_time)
{
    const bool backs = v3_dot(errand->velocity, yaw_ahead(foot->spot.yaw)) < -errand->tolerance;
    const float way = foot->nudge != 0 ? copysignf(1, foot->nudge) : backs ? 1.0f : -1.0f;
    const float wanted = f_clamp(foot->nudge + way * NUDGE_SPEED * delta_time, -LARGEST_NUDGE, LARGEST_NUDGE);
    foot->spot.position = v3_add_scaled(foot->spot.position, yaw_ahead(foot->spot.yaw), wanted - foot->nudge);
    foot->nudge = wanted;
}

// A foot that has just lifted is aimed at once: its `delta_time` is infinite.
static void steer(vrrigi_steps *steps, const vrrigi_walker *walker, const vrrigi_errand *errand, int side,
                  float seconds, float delta_time)
{
    vrrigi_step *foot = &steps->feet[side];
    if (isfinite(delta_time) && walker->on_edge[side])
        nudge(foot, errand, delta_time);
    const vrrigi_spot spot = aim(steps, walker, errand, side, seconds);
    const float share = vrrigi_ease(delta_time, AIMING_SECONDS);
    foot->spot.position =
        v3_add_scaled(foot->spot.position, v3_level(v3_sub(spot.position, foot->spot.position)), share);
    foot->spot.yaw += share * f_wrap_angle(spot.yaw - foot->spot.yaw);
}

// Lifts and lands the foot, and aims it between.
static void keep_time(vrrigi_steps *steps, const vrrigi_walker *walker, const vrrigi_errand *errand, int side,
                      float rate, float delta_time)
{
    vrrigi_step *foot = &steps->feet[side];
    const float phase = phase_of(steps, side), duty = errand->style->duty;
    const bool lifts = foot->planted && steps->going && (phase >= duty || room_of(steps, errand, side, OVERSTAY) < 0);
    if (lifts) {
        foot->lifted_phase = f_max(phase - rate * delta_time, 0);
        lift(steps, walker, side);
    }
    foot->planted = foot->planted || phase < foot->lifted_phase;
    if (foot->planted) {
        foot->progress = steps->going ? phase / duty : 0.5f;
        const float twist = f_wrap_angle(foot->spot.yaw - errand->heading);
        foot->spot.yaw -= twist - f_clamp(twist, -LARGEST_TWIST, LARGEST_TWIST);
        return;
    }
    foot->progress = (phase - foot->lifted_phase) / (1 - foot->lifted_phase);
    const v3 before = foot->spot.position;
    if (foot->progress <= COMMITTED || lifts)
        steer(steps, walker, errand, side, (1 - phase) / rate, lifts ? INFINITY : delta_time);
    tether(foot, walker, errand->homes[side].position, (1 - phase) / rate);
    const v3 change = v3_sub(foot->spot.position, before);
    const float speed = foot->progress * v3_length(change) / delta_time;
    if (!lifts && speed > FASTEST_CORRECTION)
        foot->spot.position = v3_add_scaled(before, change, FASTEST_CORRECTION / speed);
}

static void feel_ground(vrrigi_step *foot, const vrrigi_walker *walker, int side, float delta_time)
{
    const vrrigi_terrain *terrain = &walker->terrain[side];
    const float nearness = foot->planted || !walker->sees_ahead ? 1 : f_max(foot->progress, 0.05f);
    const float rise =
        vrrigi_approach(0, terrain->height - foot->spot.position.y, FASTEST_RISE * delta_time / nearness);
    foot->spot.position.y += rise;
    if (!walker->sees_ahead) {
        foot->last_spot.position.y += rise;
        foot->lifted_ankle.y += rise;
    }
    foot->normal = v3_unit(v3_lerp(foot->normal, terrain->normal, vrrigi_ease(delta_time, AIMING_SECONDS)));
}

// A heel rises further where the leg would else not reach, as on the way down a stair. One ahead of the hip gains
// nothing.
static void stand(vrrigi_step *foot, const vrrigi_walker *walker, const vrrigi_errand *errand, int side,
                  float delta_time)
{
    const float rolled = vrrigi_curve(errand->style->stance_pitch, foot->progress);
    const float pitch = rolled - f_clamp(rolled, -FLAT, FLAT);
    const v3 hip = v3_add_scaled(place_carry(walker->pelvis, walker->avatar, VRRIG_ROLE_HIPS,
                                             walker->avatar->point[VRRIG_ROLE_LEFT_UPPER_LEG + side]),
                                 V3_Y, -errand->drop - HEEL_SLACK);
    const v3 leg = v3_sub(hip, roll_on(walker, side, foot->spot, foot->normal, pitch).position);
    const float excess = f_max(v3_length(leg) - vrrigi_walker_leg(walker), 0);
    const float helps = pitch < 0 ? 0 : f_smoothstep(v3_dot(leg, yaw_ahead(foot->spot.yaw)), -0.1f, 0.1f);
    const float heel = f_min(helps * excess / f_max(ankle_to_ball(walker, side).z, 0.05f), HIGHEST_HEEL);
    foot->heel = f_lerp(foot->heel, heel, vrrigi_ease(delta_time, AIMING_SECONDS));
    foot->pitch = f_min(pitch + foot->heel, HIGHEST_HEEL);
    foot->ankle = roll_on(walker, side, foot->spot, foot->normal, foot->pitch);
    foot->ground = foot->spot.position.y;
}

static void swing(vrrigi_steps *steps, const vrrigi_walker *walker, const vrrigi_errand *errand, int side)
{
    const vrrigi_style *style = errand->style;
    vrrigi_step *foot = &steps->feet[side];
    const float t = foot->progress, arch = 4 * t * (1 - t);
    const float way = t + style->duty * vrrigi_curve(style->swing_surge, t);
    const v3 landing = roll_on(walker, side, foot->spot, foot->normal, style->stance_pitch[0]).position;
    const float rise = foot->spot.position.y - foot->last_spot.position.y;
    v3 ankle = v3_lerp(foot->lifted_ankle, landing, way);
    ankle.y = f_lerp(foot->lifted_ankle.y, landing.y, t) + rise * (way - t) + vrrigi_curve(style->swing_lift, t) +
              arch * f_min(STAIR_CLEARANCE * fabsf(rise), HIGHEST_CLEARANCE);

    // It goes round the other foot.
    const v3 other = steps->feet[!side].ankle.position;
    const float apart = fabsf(v3_dot(v3_sub(ankle, other), yaw_ahead(errand->heading))) / vrrigi_walker_leg(walker);
    const float detour = f_smoothstep(apart, 0.8f, 0.2f) * f_smoothstep(arch, 0, 0.7f);
    ankle = v3_add_scaled(ankle, yaw_left(errand->heading),
                          vrrigi_side_sign(side) * detour * lack_of_gap(walker, errand, side, ankle, other));

    // And neither its heel nor its ball goes under the ground.
    foot->pitch = vrrigi_curve(style->swing_pitch, t) + (foot->lifted_pitch - style->swing_pitch[0]) * f_square(1 - t);
    foot->ground = foot->last_spot.position.y + rise * way;
    const float turned = f_wrap_angle(foot->spot.yaw - foot->last_spot.yaw) * f_smoothstep(t, 0, 1);
    const vrrigi_spot under = {v3_make(0, foot->ground, 0), foot->last_spot.yaw + turned};
    foot->ankle = roll_on(walker, side, under, foot->normal, foot->pitch);
    foot->ankle.position = v3_make(ankle.x, f_max(ankle.y, foot->ankle.position.y), ankle.z);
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
        feel_ground(&steps->feet[side], walker, side, delta_time);
        keep_time(steps, walker, errand, side, rate, delta_time);
    }
    for (int side = 0; side < 2; side++)
        if (steps->feet[side].planted)
            stand(&steps->feet[side], walker, errand, side, delta_time);
    for (int side = 0; side < 2; side++)
        if (!steps->feet[side].planted)
            swing(steps, walker, errand, side);
}

float vrrigi_step_load(const vrrigi_step *foot)
{
    return foot->planted ? 1 : f_smoothstep(foot->progress, 0.2f, 0) + f_smoothstep(foot->progress, 0.65f, 1);
}
