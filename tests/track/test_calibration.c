#include "player.h"

#include <stdio.h>

static vrrig_result calibrate(player *p, vrrig_calibration_method method, float eye_height)
{
    vrrig_calibration_desc desc;
    vrrig_calibration_desc_init(&desc, sizeof desc);
    desc.method = method;
    desc.trackers = p->trackers;
    desc.eye_height = eye_height;
    return vrrig_solver_calibrate(p->solver, &desc, &error);
}

static void play(player *p, const performance *show, uint32_t from, uint32_t to)
{
    for (uint32_t frame = from; frame < to; frame++) {
        ASSERT_OK(vrrig_recording_get_frame(show->recording, frame, p->trackers, VRRIG_ROLE_COUNT, &error));
        player_step(p);
    }
}

static void check_same_solving(player *a, player *b, const performance *show)
{
    for (uint32_t frame = 300; frame < 420; frame++) {
        play(a, show, frame, frame + 1);
        play(b, show, frame, frame + 1);
        assert_memory_equal(a->pose, b->pose, a->skeleton->joint_count * sizeof *a->pose);
    }
}

TEST(recalibrating_equals_a_fresh_start)
{
    const performance show = performance_make(11, 90);
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *fresh = player_make(NULL, estimator), *used = player_make(NULL, estimator);
        ASSERT_OK(calibrate(used, VRRIG_CALIBRATE_HEIGHT, 0));
        play(used, &show, 500, 900);
        ASSERT_OK(calibrate_t_pose(used->solver, show.t_pose));
        ASSERT_OK(calibrate_t_pose(fresh->solver, show.t_pose));
        check_same_solving(fresh, used, &show);
    }
}

TEST(avatars_of_any_size_and_proportions_meet_the_trackers)
{
    const struct {
        float height, legs, arms, head;
    } bodies[] = {{0.875f, 1, 1, 1}, {3.5f, 1, 1, 1}, {1.2f, 0.75f, 1.1f, 1.3f}, {2, 1.25f, 1.25f, 0.8f}};
    const performance show = performance_make(6, 90);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(bodies); i++) {
        vrrig_mannequin_desc body;
        vrrig_mannequin_desc_init(&body, sizeof body);
        body.height = bodies[i].height;
        body.leg_length = bodies[i].legs;
        body.arm_length = bodies[i].arms;
        body.head_size = bodies[i].head;
        player *twin = player_make(NULL, VRRIG_ESTIMATOR_LEARNED),
               *p = player_make(plain_skeleton(&body), VRRIG_ESTIMATOR_LEARNED);
        ASSERT_OK(calibrate_t_pose(twin->solver, show.t_pose));
        ASSERT_OK(calibrate_t_pose(p->solver, show.t_pose));
        for (uint32_t frame = 100; frame < 800; frame++) {
            play(twin, &show, frame, frame + 1);
            play(p, &show, frame, frame + 1);
            ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_RIGHT_HAND], twin->now.position[VRRIG_BONE_RIGHT_HAND], 0.01f);
            ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_LEFT_FOOT], twin->now.position[VRRIG_BONE_LEFT_FOOT], 0.05f);
        }
        ASSERT_NEAR(p->status.scale * p->avatar.eyes.y, p->body.eyes.y, 1e-3f);
    }
}

TEST(arms_that_droop_in_the_t_pose_do_not_skew_their_straps)
{
    player *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    const v3 *rest = p->body.position;
    player_t_pose(p, VRRIG_ROLE_COUNT, V3_ZERO, 0);
    for (int side = 0; side < 2; side++) {
        const vrrigi_limb_parts *arm = &vrrigi_limbs[side];
        const vrrig_role roles[] = {arm->upper, arm->lower, arm->end};
        const quat droop = quat_about(V3_Z, -vrrigi_side_sign(side) * RADIANS(15));
        for (int i = 0; i < 3; i++)
            player_put(p, roles[i],
                       v3_add(rest[arm->bone], quat_rotate(droop, v3_sub(rest[arm->bone + i], rest[arm->bone]))),
                       droop);
    }
    ASSERT_OK(calibrate_t_pose(p->solver, p->trackers));
    player_t_pose(p, VRRIG_ROLE_COUNT, V3_ZERO, 0);
    player_step(p);
    ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_LEFT_UPPER_ARM], rest[VRRIG_BONE_LEFT_UPPER_ARM], 0.004f);
    ASSERT_QUAT_NEAR(p->now.rotation[VRRIG_BONE_LEFT_UPPER_ARM], QUAT_IDENTITY, RADIANS(5));
}

TEST(height_alone_is_enough_and_straps_are_measured_as_they_appear)
{
    const performance show = performance_make(6, 90);
    player *exact = player_make(NULL, VRRIG_ESTIMATOR_LEARNED), *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    ASSERT_OK(calibrate_t_pose(exact->solver, show.t_pose));
    ASSERT_OK(calibrate(p, VRRIG_CALIBRATE_HEIGHT, p->body.eyes.y));
    for (uint32_t frame = 0; frame < 700; frame++) {
        play(exact, &show, frame, frame + 1);
        play(p, &show, frame, frame + 1);
        ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_LEFT_FOOT], exact->now.position[VRRIG_BONE_LEFT_FOOT], 0.12f);
    }
    ASSERT_NEAR(p->status.scale, 1, 1e-4f);
}

TEST(the_running_estimate_finds_the_height_and_ignores_crouches_and_jumps)
{
    player *p = player_make(NULL, VRRIG_ESTIMATOR_PROCEDURAL);
    ASSERT_OK(calibrate(p, VRRIG_CALIBRATE_HEIGHT, 0));
    const struct {
        float rise, seconds;
    } script[] = {{-0.5f, 2}, {0, 12}, {-0.4f, 10}, {0, 1}, {0.25f, 0.3f}, {0, 1}};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(script); i++) {
        player_stand(p, v3_make(3, script[i].rise, 0), 0);
        player_wait(p, script[i].seconds);
        if (i > 0)
            ASSERT_NEAR(p->status.eye_height, p->body.eyes.y, 0.025f);
        ASSERT_NEAR(p->now.position[VRRIG_BONE_HEAD].x, 3, 1e-3f);
    }
}

TEST(a_recording_gives_the_height_of_its_upright_frames)
{
    const vrrig_skeleton *skeleton = plain_skeleton(NULL);
    const performance show = performance_make(3, 20);
    vrrig_solver *solver;
    vrrig_solver_status status;
    vrrig_clip *clip;
    ASSERT_OK(vrrig_solver_create(context, skeleton, NULL, &solver, &error));
    ASSERT_OK(vrrig_solver_track(test_keep(solver), show.recording, NULL, &clip, &error));
    ASSERT_OK(vrrig_solver_get_status(solver, &status, sizeof status, &error));
    assert_int_equal(vrrig_clip_frame_count(test_keep(clip)), vrrig_recording_frame_count(show.recording));
    ASSERT_NEAR(status.scale, 1, 0.015f);
}

TEST(a_seated_player_has_a_standing_avatar)
{
    player *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    const v3 seat = v3_make(0, -0.42f, 0);
    for (int given = 0; given < 2; given++) {
        player_t_pose(p, 6, seat, 1);
        ASSERT_OK(calibrate(p, VRRIG_CALIBRATE_SEATED, given ? p->body.eyes.y : 0));
        player_stand(p, seat, 1);
        player_wait(p, 1);
        ASSERT_NEAR(p->status.scale, 1, given ? 1e-4f : 0.04f);
        ASSERT_NEAR(p->now.position[VRRIG_BONE_HEAD].y, p->status.scale * p->body.position[VRRIG_BONE_HEAD].y, 0.01f);
        ASSERT_NEAR(p->status.feet[0].position[1], 0, 0.03f);
        assert_int_equal(p->status.posture, VRRIG_POSTURE_STANDING);
    }
}

static void check_cause(player *p, const char *words)
{
    ASSERT_FAILS(calibrate(p, VRRIG_CALIBRATE_T_POSE, 0), VRRIG_ERROR_UNSUITABLE, words);
    player_t_pose(p, 6, V3_ZERO, 0);
}

TEST(a_failed_calibration_names_its_cause_and_changes_nothing)
{
    player *untouched = player_make(NULL, VRRIG_ESTIMATOR_LEARNED), *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    const v3 *rest = p->body.position;
    check_cause(p, "leftHand is too low");
    p->trackers[VRRIG_ROLE_HEAD].position[0] = NAN;
    check_cause(p, "headset is not tracked");
    player_put(p, VRRIG_ROLE_HEAD, rest[VRRIG_BONE_HEAD], quat_about(V3_X, 1));
    check_cause(p, "look straight ahead");
    player_carry(p, (vrrigi_frame){QUAT_IDENTITY, V3_ZERO, 100});
    check_cause(p, "unit a metre");
    player_put(p, VRRIG_ROLE_RIGHT_HAND, v3_make(-0.2f, 1.4f, 0.5f), QUAT_IDENTITY);
    check_cause(p, "rightHand is not stretched out");
    player_put(p, VRRIG_ROLE_LEFT_FOOT, rest[VRRIG_BONE_RIGHT_FOOT], QUAT_IDENTITY);
    player_put(p, VRRIG_ROLE_RIGHT_FOOT, rest[VRRIG_BONE_LEFT_FOOT], QUAT_IDENTITY);
    check_cause(p, "leftFoot and rightFoot trackers are swapped");
    player_put(p, VRRIG_ROLE_HIPS, V3_ZERO, QUAT_IDENTITY);
    check_cause(p, "hips tracker is");
    ASSERT_FAILS(calibrate(p, VRRIG_CALIBRATE_HEIGHT, 170), VRRIG_ERROR_ARGUMENT, "eye height");
    p->trackers[VRRIG_ROLE_LEFT_HAND].flags = 0;
    ASSERT_FAILS(calibrate(p, VRRIG_CALIBRATE_SEATED, 0), VRRIG_ERROR_UNSUITABLE, "both hands");

    const performance show = performance_make(3, 90);
    check_same_solving(untouched, p, &show);
}

TEST(a_stored_calibration_restores_the_same_solving_on_any_avatar)
{
    const performance show = performance_make(VRRIG_ROLE_COUNT, 90);
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    body.leg_length = 0.8f;
    const vrrig_skeleton *other = plain_skeleton(&body);
    player *first = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    player *direct = player_make(other, VRRIG_ESTIMATOR_LEARNED),
           *restored = player_make(other, VRRIG_ESTIMATOR_LEARNED);
    ASSERT_OK(calibrate_t_pose(first->solver, show.t_pose));
    ASSERT_OK(calibrate_t_pose(direct->solver, show.t_pose));

    uint64_t size;
    ASSERT_OK(vrrig_solver_encode_calibration(first->solver, NULL, 0, &size, &error));
    uint8_t *bytes = TEST_ARRAY(uint8_t, size);
    ASSERT_FAILS(vrrig_solver_encode_calibration(first->solver, bytes, size - 1, &size, &error), VRRIG_ERROR_CAPACITY,
                 "bytes");
    ASSERT_OK(vrrig_solver_encode_calibration(first->solver, bytes, size, &size, &error));
    ASSERT_OK(vrrig_solver_decode_calibration(restored->solver, bytes, size, &error));
    for (uint64_t i = 0; i < size; i++) {
        ASSERT_FAILS(vrrig_solver_decode_calibration(restored->solver, bytes, i, &error), VRRIG_ERROR_DATA,
                     "calibration");
        bytes[i] ^= 0x10;
        ASSERT_FAILS(vrrig_solver_decode_calibration(restored->solver, bytes, size, &error),
                     i / 4 == 1 ? VRRIG_ERROR_UNSUPPORTED : VRRIG_ERROR_DATA, "calibration");
        bytes[i] ^= 0x10;
    }
    check_same_solving(direct, restored, &show);
}

// The sample is of a player with eyes at 1.7 m and a hip tracker that is upside down, 12 cm before the pelvis.
TEST(a_calibration_of_version_1_is_still_read)
{
    uint8_t bytes[1024];
    FILE *file = fopen(test_source_path("tests/track/calibration_v1.bin"), "rb");
    assert_non_null(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    assert_int_equal(fclose(file), 0);

    player *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    ASSERT_OK(vrrig_solver_decode_calibration(p->solver, bytes, size, &error));
    memset(p->trackers, 0, sizeof p->trackers);
    const quat turn = quat_about(V3_Y, 0.4f);
    p->trackers[VRRIG_ROLE_HEAD] = (vrrig_tracker){{0, 1.7f, 0}, {0, 1, 0, 0}, VRRIG_TRACKED_BOTH};
    p->trackers[VRRIG_ROLE_HIPS] = (vrrig_tracker){{0.04f, 1, 0.03f}, {0}, VRRIG_TRACKED_BOTH};
    quat_store(p->trackers[VRRIG_ROLE_HIPS].rotation, quat_mul(turn, quat_make(1, 0, 0, 0)));
    player_step(p);
    ASSERT_NEAR(p->status.eye_height, 1.7f, 1e-6f);
    ASSERT_QUAT_NEAR(p->now.rotation[VRRIG_BONE_HIPS], turn, RADIANS(1));
}

RUN_TESTS(CASE(recalibrating_equals_a_fresh_start), CASE(avatars_of_any_size_and_proportions_meet_the_trackers),
          CASE(arms_that_droop_in_the_t_pose_do_not_skew_their_straps),
          CASE(height_alone_is_enough_and_straps_are_measured_as_they_appear),
          CASE(the_running_estimate_finds_the_height_and_ignores_crouches_and_jumps),
          CASE(a_recording_gives_the_height_of_its_upright_frames), CASE(a_seated_player_has_a_standing_avatar),
          CASE(a_failed_calibration_names_its_cause_and_changes_nothing),
          CASE(a_stored_calibration_restores_the_same_solving_on_any_avatar),
          CASE(a_calibration_of_version_1_is_still_read))
