#include "track/glide.h"

#include "core/smoothing.h"

#define VIEW_TO_NECK v3_make(0, -0.08f, 0.08f) // a nod hardly moves this point
#define FASTEST_TRAVEL 30.0f                   // metres a second; more is a teleport
#define VELOCITY_SECONDS 0.05f
#define STARTING_SPEED 0.25f
#define STOPPING_SPEED 0.15f

// In the training motion, a real walker passes for a glider in under 1 frame of 2,000 by these.
#define CLIMB_SECONDS 0.4f
#define BOB_SECONDS 0.25f
#define SMOOTH_BOB 0.03f // vertical speed over level speed
#define WALKING_BOB 0.07f
#define BOBBING_SPEED 2.5f // a run bobs no more than this
#define PACE_SECONDS 0.1f
#define STEADY_PACE 0.15f // of the speed, by which it may have changed of late
#define SMOOTH_WAY 0.25f  // metres

// No body starts as a stick does.
#define JOLT_SPEED 0.3f
#define JOLT_ACCELERATION 12.0f
#define JOLT_SECONDS 0.15f
#define KEPT_SPEED 0.7f // of the jolt's, that tells it from a tracker's shake
#define AGREEMENT 0.3f  // of the head's motion, by which another tracker's may differ
#define KEEPING_UP 0.3f // of the head's speed, for the slower foot

#define FLYING_SPEED 3.0f // up or down; a real drop to the floor is slower, and the hands lag
#define LEAST_FALL 0.4f
#define HIGHEST_JUMP 0.7f
#define LANDED_SPEED 0.3f
#define LANDED_SECONDS 0.1f // longer than the top of a jump is so slow

static bool has(uint32_t bits, vrrig_role first)
{
    return (bits >> first & 3) == 3;
}

// Whether the role `first` and its twin both do as the head does.
static bool agree(const v3 *motions, vrrig_role first)
{
    const v3 head = motions[VRRIG_ROLE_HEAD];
    return f_max(v3_distance(motions[first], head), v3_distance(motions[first + 1], head)) <
           AGREEMENT * v3_length(head);
}

// Gives each role's level change of velocity, and returns a bit for each that has one.
static uint32_t measure(vrrigi_glide *glide, const vrrig_tracker *trackers, float delta_time, v3 *jolts)
{
    const uint32_t was_placed = glide->placed, was_timed = glide->timed;
    glide->placed = glide->timed = 0;
    for (vrrig_role role = 0; role < VRRIGI_COUNT_OF(glide->places); role++) {
        if (trackers[role].flags != VRRIG_TRACKED_BOTH)
            continue;
        const v3 offset =
            role == VRRIG_ROLE_HEAD ? quat_rotate(quat_load(trackers[role].rotation), VIEW_TO_NECK) : V3_ZERO;
        const v3 place = v3_add(v3_load(trackers[role].position), offset);
        const v3 velocity = v3_scale(v3_sub(place, glide->places[role]), 1 / delta_time);
        jolts[role] = v3_level(v3_sub(velocity, glide->velocities[role]));
        glide->places[role] = place;
        glide->velocities[role] = velocity;
        glide->placed |= 1u << role;
        glide->timed |= v3_length(velocity) < FASTEST_TRAVEL ? was_placed & 1u << role : 0;
    }
    return was_timed & glide->timed;
}

static bool feel_jolt(vrrigi_glide *glide, const v3 *jolts, uint32_t known, float speed, float delta_time)
{
    const float jolt = known & 1 ? v3_length(jolts[VRRIG_ROLE_HEAD]) : 0;
    glide->since_jolt += delta_time;
    if (jolt > f_max(JOLT_SPEED, JOLT_ACCELERATION * delta_time) && has(known, VRRIG_ROLE_LEFT_HAND) &&
        agree(jolts, VRRIG_ROLE_LEFT_HAND)) {
        glide->since_jolt = 0;
        glide->promised_speed = speed + KEPT_SPEED * jolt;
    }
    return glide->promised_speed > 0 && glide->since_jolt < JOLT_SECONDS &&
           v3_length(v3_level(glide->velocity)) > glide->promised_speed;
}

// Whether the head goes at an even pace and height. `bob` is its vertical speed over its level speed.
static bool is_smooth(vrrigi_glide *glide, float speed, float delta_time, float *bob)
{
    const float share = vrrigi_ease(delta_time, BOB_SECONDS);
    glide->climb = f_lerp(glide->climb, glide->velocity.y, vrrigi_ease(delta_time, CLIMB_SECONDS));
    glide->bob = f_lerp(glide->bob, f_square(glide->velocity.y - glide->climb) + 1e-12f, share);
    glide->watched = f_lerp(glide->watched, 1, share);
    glide->pace = v3_lerp(glide->pace, v3_level(glide->velocity), vrrigi_ease(delta_time, PACE_SECONDS));
    *bob = sqrtf(glide->bob / f_max(glide->watched, 1e-3f)) / f_clamp(speed, STOPPING_SPEED, BOBBING_SPEED);
    return *bob < SMOOTH_BOB && v3_distance(glide->pace, v3_level(glide->velocity)) < STEADY_PACE * speed;
}

// Tracked feet settle it: in a real step one of them stays behind, and in a real jump they leave the floor.
static void notice_glide(vrrigi_glide *glide, bool jolted, float delta_time)
{
    const float speed = v3_length(v3_level(glide->velocity));
    float bob;
    bool seems_so = is_smooth(glide, speed, delta_time, &bob), may_be = speed > STOPPING_SPEED;
    if (has(glide->timed, VRRIG_ROLE_LEFT_FOOT)) {
        const v3 *feet = glide->velocities + VRRIG_ROLE_LEFT_FOOT, way = v3_unit(v3_level(glide->velocity));
        glide->lagging_foot = f_lerp(glide->lagging_foot, f_min(v3_dot(feet[0], way), v3_dot(feet[1], way)),
                                     vrrigi_ease(delta_time, VELOCITY_SECONDS));
        seems_so = agree(glide->velocities, VRRIG_ROLE_LEFT_FOOT) && bob < WALKING_BOB;
        may_be &= glide->lagging_foot > KEEPING_UP * speed;
        jolted &= agree(glide->velocities, VRRIG_ROLE_LEFT_FOOT);
    }
    glide->smooth_way = seems_so && speed > STARTING_SPEED ? glide->smooth_way + speed * delta_time : 0;
    glide->was_jolted = may_be && (glide->was_jolted || jolted);
    glide->gliding =
        may_be && (glide->was_jolted || (glide->gliding ? bob < WALKING_BOB : glide->smooth_way > SMOOTH_WAY));
}

static void notice_flight(vrrigi_glide *glide, float height, float eye_height, float delta_time)
{
    const float speed = fabsf(glide->velocities[VRRIG_ROLE_HEAD].y);
    glide->calm_seconds = speed < LANDED_SPEED ? glide->calm_seconds + delta_time : 0;
    if (glide->flying)
        glide->flying = glide->calm_seconds < LANDED_SECONDS;
    else if (glide->calm_seconds > 0 || glide->level == 0)
        glide->level = f_min(height, eye_height);
    else
        glide->flying = speed > FLYING_SPEED &&
                        (height < glide->level - LEAST_FALL || height > eye_height + HIGHEST_JUMP) &&
                        has(glide->timed, VRRIG_ROLE_LEFT_HAND) && agree(glide->velocities, VRRIG_ROLE_LEFT_HAND);
}

void vrrigi_glide_step(vrrigi_glide *glide, const vrrig_tracker *trackers, float floor, float eye_height,
                       float delta_time)
{
    glide->shift = V3_ZERO;
    if (delta_time == 0)
        return;
    v3 jolts[VRRIGI_COUNT_OF(glide->places)] = {0};
    const uint32_t known = measure(glide, trackers, delta_time, jolts);
    if (!(glide->timed & 1 << VRRIG_ROLE_HEAD)) {
        glide->gliding = glide->was_jolted = glide->flying = false;
        return;
    }
    const float speed = v3_length(v3_level(glide->velocity));
    const v3 velocity = glide->velocities[VRRIG_ROLE_HEAD];
    glide->velocity = v3_lerp(glide->velocity, velocity, vrrigi_ease(delta_time, VELOCITY_SECONDS));
    notice_glide(glide, feel_jolt(glide, jolts, known, speed, delta_time), delta_time);
    notice_flight(glide, trackers[VRRIG_ROLE_HEAD].position[1] - floor, eye_height, delta_time);
    if (glide->gliding || glide->flying)
        glide->shift = v3_scale(v3_level(velocity), delta_time);
}
