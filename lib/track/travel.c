#include "track/travel.h"

#include "track/solver.h"

#define FASTEST_TRAVEL 100.0f // metres a second
#define FASTEST_TURN 30.0f    // radians a second
#define LEAST_LEDGE 0.5f      // metres; a flight that ends nearer to the stage's floor has ended on it
#define HIGHEST_FOOTHOLD 0.3f // over the floor in use, for both feet at once
#define PLAUSIBLE_RISE 0.3f   // between the ground's height and the trackers'

// How far over the floor the trackers of a player who stands on it would be. Feet tell it better than a head.
static float find_excess(const vrrig_solver *solver, const vrrig_tracker *trackers)
{
    const vrrigi_motion *motion = &solver->motion;
    const vrrigi_wearer *wearer = &solver->wearer;
    float excess = INFINITY;
    for (vrrig_role foot = VRRIG_ROLE_LEFT_FOOT; foot <= VRRIG_ROLE_RIGHT_FOOT; foot++) {
        if (trackers[foot].flags != VRRIG_TRACKED_BOTH || wearer->mounts[foot].known != VRRIG_TRACKED_BOTH)
            return trackers[VRRIG_ROLE_HEAD].flags & VRRIG_TRACKED_POSITION
                       ? trackers[VRRIG_ROLE_HEAD].position[1] - solver->floor + wearer->lift - wearer->eye_height
                       : motion->rise;
        const v3 strap = v3_scale(v3_load(trackers[foot].position), 1 / wearer->unit);
        const v3 ankle =
            vrrigi_mount_apply(&wearer->mounts[foot], (vrrigi_place){quat_load(trackers[foot].rotation), strap})
                .position;
        excess = f_min(excess, (ankle.y - wearer->player.point[foot].y + wearer->floor) * wearer->unit - solver->floor);
    }
    return excess;
}

// A game that gives `ground` may raise the trackers onto it, or leave them and have the knees bend. The part of the
// ground's height that the trackers show is taken as a new floor, so that it is not counted twice.
static float find_rise(const vrrig_solver *solver, const vrrig_frame_desc *frame, const vrrig_tracker *trackers)
{
    const float rise = solver->motion.rise;
    if (frame->ground[0].height == rise && frame->ground[1].height == rise)
        return rise;
    const float excess = find_excess(solver, trackers);
    float lowest = INFINITY, highest = -INFINITY;
    for (int side = 0; side < 2; side++) {
        const float given = frame->ground[side].height;
        const bool is_plausible = fabsf(given - rise) < VRRIGI_HIGHEST_STEP || fabsf(given - excess) < PLAUSIBLE_RISE;
        lowest = f_min(lowest, is_plausible ? given : rise);
        highest = f_max(highest, is_plausible ? given : rise);
    }
    return f_clamp(excess, f_max(f_min(lowest, rise), lowest - HIGHEST_FOOTHOLD), f_max(highest, rise));
}

v3 vrrigi_travel_follow(vrrig_solver *solver, const vrrig_frame_desc *frame, const vrrig_tracker *trackers,
                        float delta_time)
{
    vrrigi_motion *motion = &solver->motion;
    vrrigi_glide *glide = &motion->glide;
    const float rise = motion->rise;
    const bool was_flying = glide->flying;
    if (frame->locomotion.support == VRRIG_SUPPORT_UNKNOWN)
        vrrigi_glide_step(glide, trackers, solver->floor + rise, solver->wearer.eye_height - solver->wearer.lift,
                          delta_time);
    else
        *glide = (vrrigi_glide){0};

    if (glide->flying && trackers[VRRIG_ROLE_HEAD].flags & VRRIG_TRACKED_POSITION)
        motion->rise = trackers[VRRIG_ROLE_HEAD].position[1] - solver->floor - glide->level;
    else if (was_flying && fabsf(rise) < LEAST_LEDGE)
        motion->rise = 0;
    else
        motion->rise = find_rise(solver, frame, trackers);
    motion->senses.anchor = v3_add(motion->senses.anchor, glide->shift);
    motion->senses.anchor.y = solver->floor + motion->rise;

    if (delta_time == 0)
        return V3_ZERO;
    const float rising = glide->flying ? glide->velocities[VRRIG_ROLE_HEAD].y : (motion->rise - rise) / delta_time;
    return v3_add_scaled(v3_scale(glide->shift, 1 / delta_time), V3_Y, rising);
}

static float finite_within(float value, float most)
{
    return isfinite(value) ? f_clamp(value, -most, most) : 0;
}

void vrrigi_travel_read(vrrig_solver *solver, const vrrig_frame_desc *frame, v3 followed, v3 last_stage,
                        float delta_time)
{
    vrrigi_motion *motion = &solver->motion;
    const vrrig_locomotion *told = &frame->locomotion;
    vrrigi_travel *travel = &motion->travel;
    if (told->support == VRRIG_SUPPORT_UNKNOWN) {
        if (delta_time > 0 || !motion->started)
            *travel = (vrrigi_travel){motion->glide.flying ? VRRIG_SUPPORT_AIR : VRRIG_SUPPORT_GROUND,
                                      v3_scale(followed, 1 / solver->wearer.unit), 0};
        return;
    }
    const vrrigi_frame stage = frame_load(&motion->stage);
    v3 velocity = v3_scale(quat_unrotate(stage.rotation, v3_load(told->velocity)), 1 / stage.scale);
    for (int axis = 0; axis < 3; axis++)
        velocity.raw[axis] = finite_within(velocity.raw[axis], FASTEST_TRAVEL);

    // Many character controllers press a grounded player down with a speed that goes nowhere.
    if (told->support == VRRIG_SUPPORT_GROUND) {
        const float risen = delta_time > 0 ? -frame_local_point(stage, last_stage).y / delta_time : 0;
        velocity.y = f_clamp(velocity.y, f_min(risen, 0), f_max(risen, 0));
    }
    *travel = (vrrigi_travel){told->support, v3_scale(v3_add(velocity, followed), 1 / solver->wearer.unit),
                              finite_within(told->turn, FASTEST_TURN)};
}
