// One frame, pass by pass.
#include "track/solver.h"
#include "track/spring.h"

#define CUT_SECONDS 1.0f
#define TERRAIN_SECONDS 0.06f // a probe that crosses the edge of a stair jumps
#define LARGEST_TERRAIN_HEIGHT 1.0f

// Resizes the player about the head, so that a changing estimate does not move the avatar across the floor.
static void follow_stature(vrrig_solver *solver, const vrrig_tracker *head, float delta_time)
{
    vrrigi_wearer *wearer = &solver->wearer;
    vrrigi_senses *senses = &solver->motion.senses;
    vrrigi_stature_update(&solver->stature, head, delta_time);
    if (solver->stature.height == 0 || fabsf(solver->stature.height - wearer->eye_height) < 2e-4f)
        return;
    const float old_unit = wearer->unit;
    vrrigi_wearer_resize(wearer, &solver->avatar, &solver->desc, solver->stature.height);
    senses->anchor =
        v3_add_scaled(senses->anchor, v3_level(senses->now.at[VRRIG_ROLE_HEAD].position), old_unit - wearer->unit);
}

static void sense(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time)
{
    vrrigi_motion *motion = &solver->motion;
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    vrrigi_trackers_to_stage(frame, trackers);
    if (solver->calibration.eye_height == 0)
        follow_stature(solver, &trackers[VRRIG_ROLE_HEAD], delta_time);
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
        if (solver->calibration.method == VRRIG_CALIBRATE_SEATED && vrrigi_role_is_below_waist(role))
            trackers[role].flags = 0;
        if (!motion->started)
            motion->goals.player[role].rotation = QUAT_IDENTITY;
    }
    vrrigi_senses_step(&motion->senses, &solver->wearer, trackers, motion->goals.player, delta_time);
}

static void estimate(vrrig_solver *solver, float delta_time)
{
    vrrigi_motion *motion = &solver->motion;
    const vrrigi_sensed *sensed = &motion->senses.now;
    const vrrigi_body *player = &solver->wearer.player;
    if (solver->desc.estimator == VRRIG_ESTIMATOR_PROCEDURAL) {
        vrrigi_rules_step(&motion->rules, player, sensed, delta_time, &motion->estimate);
        return;
    }
    vrrigi_gait gait[2];
    vrrigi_prior_step(&motion->prior, &solver->mind, player, sensed, delta_time, &motion->estimate, gait);
    vrrigi_footing_step(&motion->footing, gait, sensed, delta_time, &motion->estimate);
}

static void follow_ground(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time)
{
    const float share = solver->motion.started ? vrrigi_ease(delta_time, TERRAIN_SECONDS) : 1;
    for (int side = 0; side < 2; side++) {
        const vrrig_ground *ground = &frame->ground[side];
        const float height =
            f_clamp(ground->height / solver->wearer.unit, -LARGEST_TERRAIN_HEIGHT, LARGEST_TERRAIN_HEIGHT);
        v3 normal = quat_unrotate(quat_load(frame->stage.rotation), v3_unit(v3_load(ground->normal)));
        normal.y = f_max(normal.y, 0.5f); // a wall is no floor
        vrrigi_terrain *terrain = &solver->motion.terrain[side];
        terrain->height = f_lerp(terrain->height, height, share);
        terrain->normal = v3_unit(v3_lerp(terrain->normal, v3_unit(normal), share));
    }
}

void vrrig_solver_reset(vrrig_solver *solver)
{
    if (!solver)
        return;
    memset(&solver->motion, 0, sizeof solver->motion);
    vrrig_twister_reset(solver->twister);
}

void vrrigi_solver_solve(vrrig_solver *solver, const vrrig_frame_desc *frame, vrrig_transform *out)
{
    vrrigi_motion *motion = &solver->motion;
    if (frame->delta_time >= CUT_SECONDS)
        vrrig_solver_reset(solver);
    const float delta_time = motion->started && frame->delta_time > 1e-6f ? frame->delta_time : 0;
    motion->stage = frame->stage;

    sense(solver, frame, delta_time);
    estimate(solver, delta_time);
    vrrigi_goals_find(&motion->goals, motion->fades, &solver->wearer, &motion->senses.now, &motion->estimate,
                      delta_time);
    vrrigi_senses_adopt_straps(&motion->senses, &solver->wearer, motion->goals.player);
    follow_ground(solver, frame, delta_time);
    vrrigi_goals_ground(&motion->goals, motion->terrain);

    const vrrigi_body *avatar = &solver->wearer.avatar;
    vrrigi_trunk_solve(&solver->trunk, avatar, &motion->goals, &solver->desc, &motion->pose);
    vrrigi_output_mix_trunk(solver, frame);
    vrrigi_limbs_solve(motion->limbs, avatar, &motion->goals, motion->terrain, delta_time, &motion->pose);
    vrrigi_output_write(solver, frame, out);
    vrrigi_status_update(solver, delta_time);
    motion->started = true;
}
