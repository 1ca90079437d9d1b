// What real players and their devices do.
#include "player.h"

#include "clip/recording.h"

static vrrig_solver_desc solver_desc(void)
{
    vrrig_solver_desc desc;
    vrrig_solver_desc_init(&desc, sizeof desc);
    return desc;
}

static void calibrate_height(player *p, float eye_height)
{
    const vrrig_calibration_desc desc = {sizeof desc, VRRIG_CALIBRATE_HEIGHT, .eye_height = eye_height};
    ASSERT_OK(vrrig_solver_calibrate(p->solver, &desc, &error));
}

static void tilt_grips(vrrig_tracker *trackers, float tilt)
{
    for (vrrig_role hand = VRRIG_ROLE_LEFT_HAND; hand <= VRRIG_ROLE_RIGHT_HAND; hand++)
        quat_store(trackers[hand].rotation, quat_mul(quat_load(trackers[hand].rotation), quat_about(V3_X, -tilt)));
}

// Of the left hand from where a player who holds that grip has it.
static float wrist_error(player *p, float tilt)
{
    player_t_pose(p, 3, V3_ZERO, 0);
    tilt_grips(p->trackers, tilt);
    player_step(p);
    return quat_angle(p->now.rotation[VRRIG_BONE_LEFT_HAND]);
}

static void calibrate_with_tilt(player *p, float tilt)
{
    player_t_pose(p, 3, V3_ZERO, 1);
    tilt_grips(p->trackers, tilt);
    ASSERT_OK(calibrate_t_pose(p->solver, p->trackers));
}

static float lowest_ankle(const player *p)
{
    return f_min(p->now.position[VRRIG_BONE_LEFT_FOOT].y, p->now.position[VRRIG_BONE_RIGHT_FOOT].y);
}

TEST(a_t_pose_measures_the_grip_unless_the_caller_set_one)
{
    player *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    for (int degrees = 0; degrees <= 60; degrees += 30) {
        calibrate_with_tilt(p, RADIANS((float)degrees));
        ASSERT_BELOW(wrist_error(p, RADIANS((float)degrees)), RADIANS(1));
        ASSERT_NEAR(p->status.grip_tilt, RADIANS((float)degrees), RADIANS(1));
    }
    vrrig_solver_desc desc = solver_desc();
    desc.grip_offset[0] = 0.08f;
    p = player_make_with(NULL, &desc);
    calibrate_with_tilt(p, RADIANS(40));
    ASSERT_NEAR(wrist_error(p, RADIANS(40)), RADIANS(40), RADIANS(1));

    vrrig_solver *solver;
    desc.grip = VRRIG_GRIP_WAND;
    ASSERT_FAILS(vrrig_solver_create(context, p->skeleton, &desc, &solver, &error), VRRIG_ERROR_ARGUMENT, "preset");
    desc = solver_desc();
    desc.grip = VRRIG_GRIP_WAND;
    ASSERT_BELOW(wrist_error(player_make_with(NULL, &desc), RADIANS(52)), RADIANS(1));
}

TEST(without_one_the_grip_is_learnt_from_the_wrists)
{
    const performance show = performance_make(3, 45);
    for (int degrees = 0; degrees <= 60; degrees += 60) {
        player *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
        calibrate_height(p, p->body.eyes.y);
        p->frame.delta_time = 1 / 45.0f;
        for (uint32_t frame = 0; frame < show.recording->frame_count; frame++) {
            ASSERT_OK(vrrig_recording_get_frame(show.recording, frame, p->trackers, VRRIG_ROLE_COUNT, &error));
            tilt_grips(p->trackers, RADIANS((float)degrees));
            player_step(p);
            if (frame == 0)
                ASSERT_NEAR(p->status.grip_tilt, RADIANS(30), 1e-3);
        }
        ASSERT_NEAR(p->status.grip_tilt, RADIANS((float)degrees), RADIANS(8));
    }
}

TEST(a_player_swaps_between_controllers_and_bare_hands)
{
    player *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    calibrate_with_tilt(p, RADIANS(45));
    p->frame.bare_hands[0] = p->frame.bare_hands[1] = 1;
    ASSERT_BELOW(wrist_error(p, 0), RADIANS(1));
    p->frame.bare_hands[0] = p->frame.bare_hands[1] = 0;
    ASSERT_BELOW(wrist_error(p, RADIANS(45)), RADIANS(1));
}

// Gives the miss of the left wrist.
static float reach_too_far(player *p)
{
    const v3 *at = p->body.position;
    const float length = v3_distance(at[VRRIG_BONE_LEFT_UPPER_ARM], at[VRRIG_BONE_LEFT_HAND]);
    v3 wrist = V3_ZERO;
    for (int frame = 0; frame <= 270; frame++) {
        for (int side = 1; side >= 0; side--) {
            wrist = v3_add_scaled(at[vrrigi_limbs[side].bone], V3_Z,
                                  f_lerp(0.3f, length + 0.1f, f_smoothstep((float)frame, 90, 180)));
            player_put(p, vrrigi_limbs[side].end, wrist, quat_about(V3_Y, -vrrigi_side_sign(side) * RADIANS(90)));
        }
        player_step(p);
        ASSERT_BELOW(lowest_ankle(p) - at[VRRIG_BONE_LEFT_FOOT].y, 0.02);
    }
    ASSERT_NEAR(p->now.position[VRRIG_BONE_HIPS].z, at[VRRIG_BONE_HIPS].z, 0.08);
    return v3_distance(p->now.position[VRRIG_BONE_LEFT_HAND], wrist);
}

TEST(hands_out_of_reach_leave_the_feet_on_the_floor)
{
    for (vrrig_solver_ik ik = 0; ik <= VRRIG_SOLVER_IK_FABRIK; ik++) {
        vrrig_solver_desc desc = solver_desc();
        desc.ik = ik;
        ASSERT_BELOW(reach_too_far(player_make_with(NULL, &desc)), 0.1);
        desc.arm_stretch = 0.25f;
        ASSERT_BELOW(reach_too_far(player_make_with(NULL, &desc)), 0.005);
    }
}

static void stand_at(player *p, float height)
{
    player_stand(p, v3_make(0, height, 0), 0);
    player_step(p);
}

TEST(neither_a_jump_nor_a_crouched_start_changes_the_size)
{
    player *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    calibrate_height(p, 0);
    player_wait(p, 0.5f);
    const float scale = p->status.scale;
    for (int frame = 0; frame < 180; frame++) {
        const float time = (float)frame * FRAME_SECONDS;
        stand_at(p, f_max(2.8f * time - 4.9f * time * time, 0));
        ASSERT_NEAR(p->status.scale / scale, 1, 0.02);
    }
    calibrate_height(p, 0);
    for (int frame = 0; frame < 360; frame++) {
        stand_at(p, -0.55f * f_smoothstep((float)frame, 135, 45));
        ASSERT_NEAR(p->status.scale / scale, 1, 0.05);
    }
    calibrate_height(p, 0);
    for (int frame = 0; frame < 360; frame++)
        stand_at(p, -0.55f);
    ASSERT_NEAR(p->status.eye_height, p->body.eyes.y - 0.55f, 0.01); // a child
}

TEST(a_wrong_floor_is_reported_and_corrected)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        const float floor = 0.1f * (float)sign;
        player *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
        for (int frame = 0; frame < 900; frame++) {
            stand_at(p, frame < 90 ? 0 : floor);
            assert_true(frame > 400 || p->status.floor == 0);
        }
        ASSERT_NEAR(p->status.floor, floor, 0.01);
        ASSERT_OK(vrrig_solver_set_floor(p->solver, p->status.floor, &error));
        player_wait(p, 7);
        ASSERT_NEAR(p->status.floor, floor, 0.01);
        ASSERT_NEAR(lowest_ankle(p), p->body.position[VRRIG_BONE_LEFT_FOOT].y + floor, 0.015);
        ASSERT_FAILS(vrrig_solver_set_floor(p->solver, NAN, &error), VRRIG_ERROR_ARGUMENT, "floor");
    }
}

TEST(a_frozen_hip_tracker_is_dropped_and_a_still_one_is_not)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p = player_make(NULL, estimator);
        player_put(p, VRRIG_ROLE_HIPS, p->body.position[VRRIG_BONE_HIPS], QUAT_IDENTITY);
        player_put(p, VRRIG_ROLE_HEAD, p->body.position[VRRIG_BONE_HEAD], quat_about(V3_Y, RADIANS(70)));
        player_wait(p, 2);
        ASSERT_BELOW(quat_angle(p->now.rotation[VRRIG_BONE_HIPS]), RADIANS(3));

        player_stand(p, V3_ZERO, 0);
        player_wait(p, 1);
        for (int frame = 0; frame < 180; frame++) {
            player_stand(p, V3_ZERO, RADIANS(270) * f_smoothstep((float)frame, 0, 90));
            player_step(p);
            const quat waist =
                quat_mul(quat_inverse(p->now.rotation[VRRIG_BONE_HIPS]), p->now.rotation[VRRIG_BONE_UPPER_CHEST]);
            ASSERT_BELOW(fabsf(quat_twist(waist, V3_Y)), RADIANS(70));
        }
    }
}

TEST(straps_that_give_only_rotations_drive_trunk_and_legs)
{
    static const vrrig_role strapped[] = {VRRIG_ROLE_HIPS,           VRRIG_ROLE_CHEST,
                                          VRRIG_ROLE_LEFT_UPPER_LEG, VRRIG_ROLE_RIGHT_UPPER_LEG,
                                          VRRIG_ROLE_LEFT_LOWER_LEG, VRRIG_ROLE_RIGHT_LOWER_LEG};
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p = player_make(NULL, estimator);
        for (int frame = 0; frame < 180; frame++) {
            player_t_pose(p, 3, V3_ZERO, 0);
            for (size_t i = 0; i < VRRIGI_COUNT_OF(strapped); i++) {
                const float raised = strapped[i] == VRRIG_ROLE_LEFT_UPPER_LEG ? f_smoothstep((float)frame, 0, 90) : 0;
                player_put(p, strapped[i], v3_make(9, 9, 9), quat_about(V3_X, RADIANS(-90) * raised));
                p->trackers[strapped[i]].flags = VRRIG_TRACKED_ROTATION;
            }
            if (frame == 0)
                ASSERT_OK(calibrate_t_pose(p->solver, p->trackers));
            player_step(p);
        }
        ASSERT_QUAT_NEAR(p->now.rotation[VRRIG_BONE_LEFT_UPPER_LEG], quat_about(V3_X, RADIANS(-90)), RADIANS(8));
        ASSERT_BELOW(quat_angle(p->now.rotation[VRRIG_BONE_LEFT_LOWER_LEG]), RADIANS(8));
        ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_RIGHT_FOOT], p->body.position[VRRIG_BONE_RIGHT_FOOT], 0.04);
    }
}

TEST(one_fabrik_tree_follows_a_performance)
{
    const performance show = performance_make(6, 60);
    vrrig_solver_desc desc = solver_desc();
    desc.ik = VRRIG_SOLVER_IK_FABRIK;
    player *p = player_make_with(NULL, &desc);
    vrrig_clip *clip;
    vrrig_motion_errors errors;
    ASSERT_OK(calibrate_t_pose(p->solver, show.t_pose));
    const uint64_t allocations = test_allocation_count();
    player_step(p);
    assert_int_equal(test_allocation_count(), allocations);
    ASSERT_OK(vrrig_solver_track(p->solver, show.recording, NULL, &clip, &error));
    ASSERT_OK(vrrig_clip_compare(context, p->skeleton, show.truth, test_keep(clip), &errors, sizeof errors, &error));
    ASSERT_BELOW(errors.joints, 0.015);
    ASSERT_BELOW(errors.hands, 0.005);
    assert_true(errors.pops == 0);
}

RUN_TESTS(CASE(a_t_pose_measures_the_grip_unless_the_caller_set_one),
          CASE(without_one_the_grip_is_learnt_from_the_wrists), CASE(a_player_swaps_between_controllers_and_bare_hands),
          CASE(hands_out_of_reach_leave_the_feet_on_the_floor),
          CASE(neither_a_jump_nor_a_crouched_start_changes_the_size), CASE(a_wrong_floor_is_reported_and_corrected),
          CASE(a_frozen_hip_tracker_is_dropped_and_a_still_one_is_not),
          CASE(straps_that_give_only_rotations_drive_trunk_and_legs), CASE(one_fabrik_tree_follows_a_performance))
