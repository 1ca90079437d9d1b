// One frame, pass by pass.
#include "track/lean.h"
#include "track/solver.h"
#include "track/travel.h"
#include "track/whole_body.h"

#define CUT_SECONDS 1.0f
#define BARE_TILT RADIANS(15) // a calibration that found less was made with bare hands

// Resizes the player about the head, so that a changing estimate does not move the avatar across the floor.
static void follow_stature(vrrig_solver *solver)
{
    vrrigi_wearer *wearer = &solver->wearer;
    vrrigi_senses *senses = &solver->motion.senses;
    if (solver->stature.height == 0 || fabsf(solver->stature.height - wearer->eye_height) < 2e-4f)
        return;
    const float old_unit = wearer->unit;
    vrrigi_wearer_resize(wearer, &solver->desc, solver->stature.height);
    senses->anchor =
        v3_add_scaled(senses->anchor, v3_level(senses->now.at[VRRIG_ROLE_HEAD].position), old_unit - wearer->unit);
}

static void choose_grips(vrrig_solver *solver, const vrrig_frame_desc *frame)
{
    vrrigi_wearer *wearer = &solver->wearer;
    if ((frame->bare_hands[0] || frame->bare_hands[1]) && solver->desc.grip == VRRIG_GRIP_AUTO &&
        quat_angle(wearer->grip.rotation) < BARE_TILT)
        wearer->knows_grip = false;
    if (!wearer->knows_grip)
        wearer->grip = vrrigi_grip_studied(&solver->motion.grip);
    for (int side = 0; side < 2; side++)
        vrrigi_wearer_hold(wearer, side, frame->bare_hands[side] ? vrrigi_grip_tilted(0) : wearer->grip);
}

static void study_grips(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time)
{
    vrrigi_motion *motion = &solver->motion;
    for (int side = 0; side < 2 && !solver->wearer.knows_grip; side++) {
        const vrrigi_signal *device = &motion->senses.signals[vrrigi_limbs[side].end];
        const v3 *arm = motion->pose.position + vrrigi_limbs[side].bone;
        if (device->flags == VRRIG_TRACKED_BOTH && !frame->bare_hands[side])
            vrrigi_grip_study_add(&motion->grip, device->course.last.rotation, v3_sub(arm[2], arm[1]), delta_time);
    }
}

static void sense(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time)
{
    vrrigi_motion *motion = &solver->motion;
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    vrrigi_trackers_to_stage(frame, trackers);
    vrrigi_drop_frozen(motion->freezes, trackers);
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++)
        if (solver->calibration.method == VRRIG_CALIBRATE_SEATED && vrrigi_role_is_below_waist(role))
            trackers[role].flags = 0;
    const v3 followed = vrrigi_travel_follow(solver, frame, trackers, delta_time);
    vrrig_tracker over_floor[VRRIG_ROLE_RIGHT_HAND + 1];
    for (vrrig_role role = 0; role < VRRIGI_COUNT_OF(over_floor); role++) {
        over_floor[role] = trackers[role];
        over_floor[role].position[1] -= motion->senses.anchor.y;
    }
    vrrigi_stature_update(&solver->stature, &over_floor[VRRIG_ROLE_HEAD], delta_time);
    if (solver->calibration.eye_height == 0)
        follow_stature(solver);
    choose_grips(solver, frame);
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT && !motion->started; role++)
        motion->goals.player[role].rotation = QUAT_IDENTITY;
    vrrigi_senses_step(&motion->senses, &solver->wearer, trackers, motion->goals.player, delta_time);
    vrrigi_floor_watch_step(&motion->floor, over_floor, &motion->senses.now, &solver->wearer, &solver->stature,
                            solver->calibration.eye_height, delta_time);

    const v3 last_stage = v3_load(motion->stage.position);
    motion->stage = vrrigi_solver_fit_stage(solver, frame->stage);
    vrrigi_travel_read(solver, frame, followed, last_stage, delta_time);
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
    vrrigi_tread treads[2];
    vrrigi_prior_step(&motion->prior, &solver->mind, player, sensed, delta_time, &motion->estimate, treads);
    vrrigi_footing_step(&motion->footing, treads, sensed, delta_time, &motion->estimate);
}

// FABRIK starts from the estimate's own trunk. A trunk that the game animates is not the solver's to bend.
static void meet_goals(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time)
{
    vrrigi_motion *motion = &solver->motion;
    const vrrigi_body *avatar = &solver->wearer.avatar;
    const bool by_fabrik = solver->desc.ik == VRRIG_SOLVER_IK_FABRIK && frame->weights[VRRIG_REGION_TRUNK] == 1;
    const vrrigi_reaching reaching = {avatar,
                                      &motion->goals,
                                      motion->terrain,
                                      solver->desc.self_contact ? &solver->contact : NULL,
                                      vrrigi_solver_scale(solver),
                                      solver->desc.arm_stretch,
                                      delta_time};
    vrrigi_trunk_solve(&solver->trunk, avatar, &motion->goals, &solver->desc, !by_fabrik, &motion->pose);
    vrrigi_output_mix_trunk(solver, frame);
    vrrigi_output_place_trunk(solver);
    vrrigi_lean_trunk(solver);
    vrrigi_walking_settle(solver, frame, delta_time);
    vrrigi_limbs_solve(motion->limbs, &reaching, &motion->pose);
    if (!by_fabrik)
        return;
    vrrigi_whole_body_solve(&solver->trunk, avatar, &motion->goals, motion->limbs, &motion->pose);
    vrrigi_output_place_trunk(solver);
    vrrigi_limbs_place(motion->limbs, avatar, &motion->pose);
}

void vrrigi_solver_reset(vrrig_solver *solver)
{
    memset(&solver->motion, 0, sizeof solver->motion);
    vrrig_twister_reset(solver->twister);
}

void vrrigi_solver_solve(vrrig_solver *solver, const vrrig_frame_desc *frame, vrrig_transform *out)
{
    vrrigi_motion *motion = &solver->motion;
    if (frame->delta_time >= CUT_SECONDS)
        vrrigi_solver_reset(solver);
    const float delta_time = motion->started && frame->delta_time > 1e-6f ? frame->delta_time : 0;
    const vrrig_transform last_stage = motion->stage;
    for (int side = 0; side < 2; side++)
        motion->grounds_animation[side] = frame->animation && frame->locomotion.support == VRRIG_SUPPORT_GROUND &&
                                          frame->weights[VRRIG_REGION_LEFT_LEG + side] < 1;

    sense(solver, frame, delta_time);
    estimate(solver, delta_time);
    vrrigi_goals_find(&motion->goals, motion->fades, &solver->wearer, &motion->senses.now, &motion->estimate,
                      delta_time);
    vrrigi_senses_adopt_straps(&motion->senses, &solver->wearer, motion->goals.player);
    vrrigi_ground_read(solver, frame, delta_time);
    vrrigi_walking_lead(solver, frame, delta_time);
    vrrigi_pins_hold_hands(solver, frame, delta_time);
    meet_goals(solver, frame, delta_time);
    vrrigi_ground_plan(solver);
    study_grips(solver, frame, delta_time);
    vrrigi_output_write(solver, frame, out);
    vrrigi_status_update(solver, &last_stage, delta_time);
    motion->started = true;
}
