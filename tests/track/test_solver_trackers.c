// Accuracy with each outfit, and trackers that come, go and misbehave.
#include "player.h"

#include "clip/recording.h"

static vrrig_motion_errors score(const player *p, const performance *show)
{
    vrrig_clip *clip;
    vrrig_motion_errors errors;
    ASSERT_OK(calibrate_t_pose(p->solver, show->t_pose));
    ASSERT_OK(vrrig_solver_track(p->solver, show->recording, NULL, &clip, &error));
    ASSERT_OK(vrrig_clip_compare(context, p->skeleton, show->truth, test_keep(clip), &errors, sizeof errors, &error));
    return errors;
}

static void load_frame(player *p, const performance *show, uint32_t frame)
{
    ASSERT_OK(vrrig_recording_get_frame(show->recording, frame, p->trackers, VRRIG_ROLE_COUNT, &error));
}

TEST(more_trackers_give_a_truer_pose_and_head_and_hands_are_always_met)
{
    const struct {
        uint32_t count;
        float joints;
    } outfits[] = {{3, 0.07f}, {4, 0.05f}, {6, 0.02f}, {11, 0.007f}, {15, 0.004f}};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(outfits); i++) {
        const performance show = performance_make(outfits[i].count, 60);
        FOR_EACH_ESTIMATOR(estimator)
        {
            const vrrig_motion_errors errors = score(player_make(NULL, estimator), &show);
            ASSERT_BELOW(errors.joints, outfits[i].joints);
            ASSERT_BELOW(errors.hands, 0.002f);
            ASSERT_BELOW(errors.aim, RADIANS(0.1f));
        }
    }
}

TEST(the_frame_rate_hardly_matters)
{
    const float rates[] = {30, 72, 144, 400};
    const performance usual = performance_make(3, 90);
    FOR_EACH_ESTIMATOR(estimator)
    {
        const player *p = player_make(NULL, estimator);
        const float expected = score(p, &usual).joints;
        for (size_t i = 0; i < VRRIGI_COUNT_OF(rates); i++) {
            const performance show = performance_make(3, rates[i]);
            ASSERT_NEAR(score(p, &show).joints, expected, 0.1f * expected);
        }
    }
}

TEST(a_lost_tracker_fades_to_the_estimate_and_back)
{
    const performance show = performance_make(VRRIG_ROLE_COUNT, 90);
    FOR_EACH_ESTIMATOR(estimator)
    for (vrrig_role role = 0; role <= VRRIG_ROLE_LEFT_UPPER_LEG; role++) {
        player *steady = player_make(NULL, estimator), *p = player_make(NULL, estimator);
        ASSERT_OK(calibrate_t_pose(steady->solver, show.t_pose));
        ASSERT_OK(calibrate_t_pose(p->solver, show.t_pose));
        for (uint32_t frame = 200; frame < 560; frame++) {
            load_frame(p, &show, frame);
            for (vrrig_role other = VRRIG_ROLE_CHEST; other < VRRIG_ROLE_COUNT; other++)
                p->trackers[other].flags *= other == role;
            memcpy(steady->trackers, p->trackers, sizeof p->trackers);
            p->trackers[role].flags *= frame < 230 || frame > 400;
            player_step(steady);
            player_step(p);
        }
        ASSERT_BELOW(p->largest_jolt, steady->largest_jolt + 0.015f);
        ASSERT_BELOW(pose_gap(&p->now, &steady->now), 0.03f);
    }
}

TEST(any_subset_may_be_valid_in_any_frame)
{
    const performance show = performance_make(VRRIG_ROLE_COUNT, 90);
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p = player_make(NULL, estimator);
        vrrigi_random random = {7};
        uint32_t flags[VRRIG_ROLE_COUNT] = {0};
        ASSERT_OK(calibrate_t_pose(p->solver, show.t_pose));
        for (uint32_t frame = 0; frame < show.recording->frame_count; frame++) {
            load_frame(p, &show, frame);
            for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
                if (random_below(&random, frame < 600 ? 40 : 3) == 0)
                    flags[role] = random_below(&random, 4);
                p->trackers[role].flags = flags[role];
            }
            player_step(p);
            if (frame > 90)
                ASSERT_BELOW(pose_gap(&p->now, &p->before), 0.15f);
        }
    }
}

TEST(a_tracker_that_misses_every_other_frame_is_followed)
{
    const performance show = performance_make(3, 90);
    player *steady = player_make(NULL, VRRIG_ESTIMATOR_LEARNED), *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    for (uint32_t frame = 0; frame < 400; frame++) {
        load_frame(steady, &show, frame);
        load_frame(p, &show, frame);
        for (vrrig_role role = 0; role < 3 && frame % 2 == 1; role++)
            p->trackers[role].flags = 0;
        player_step(steady);
        player_step(p);
        ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_RIGHT_HAND], steady->now.position[VRRIG_BONE_RIGHT_HAND], 0.01f);
    }
}

TEST(position_and_rotation_count_separately)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p = player_make(NULL, estimator);
        const quat rotation = quat_about(V3_Y, -1.2f);
        player_put(p, VRRIG_ROLE_LEFT_HAND, v3_make(9, 9, 9), rotation);
        player_put(p, VRRIG_ROLE_RIGHT_HAND, v3_make(-0.3f, 1.3f, 0.3f), quat_about(V3_Y, 1.2f));
        p->trackers[VRRIG_ROLE_LEFT_HAND].flags = VRRIG_TRACKED_ROTATION;
        p->trackers[VRRIG_ROLE_RIGHT_HAND].flags = VRRIG_TRACKED_POSITION;
        player_wait(p, 1);
        ASSERT_QUAT_NEAR(p->now.rotation[VRRIG_BONE_LEFT_HAND], rotation, 1e-3f);
        ASSERT_BELOW(p->now.position[VRRIG_BONE_LEFT_HAND].y, 1.5f);
        ASSERT_NEAR(
            v3_distance(p->now.position[VRRIG_BONE_RIGHT_HAND], v3_load(p->trackers[VRRIG_ROLE_RIGHT_HAND].position)),
            hypotf(0.07f, 0.03f), 0.003f);
    }
}

TEST(nan_or_a_zero_quaternion_counts_as_a_lost_tracker)
{
    FOR_EACH_ESTIMATOR(estimator)
    for (vrrig_role role = 0; role <= VRRIG_ROLE_HIPS; role++) {
        player *lost = player_make(NULL, estimator), *p = player_make(NULL, estimator);
        const vrrig_tracker faults[] = {{{NAN, 0, 0}, {0, 0, 0, 0}, VRRIG_TRACKED_BOTH},
                                        {{0, INFINITY, 0}, {0, NAN, 0, 1}, VRRIG_TRACKED_BOTH},
                                        {{0, 0, 1e30f}, {INFINITY, 0, 0, 1}, VRRIG_TRACKED_BOTH}};
        for (int frame = 0; frame < 60; frame++) {
            player_t_pose(lost, 4, V3_ZERO, 0);
            player_t_pose(p, 4, V3_ZERO, 0);
            if (frame / 15 % 2 == (int)role % 2) {
                lost->trackers[role].flags = 0;
                p->trackers[role] = faults[frame % 3];
            }
            player_step(lost);
            player_step(p);
            assert_memory_equal(p->pose, lost->pose, p->skeleton->joint_count * sizeof *p->pose);
        }
    }
}

TEST(wild_trackers_leave_nothing_behind)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *calm = player_make(NULL, estimator), *p = player_make(NULL, estimator);
        vrrigi_random random = {3};
        for (int frame = 0; frame < 1500; frame++) {
            const float spread = frame % 500 < 250 ? 2 : 1000;
            for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
                const bool coincide = frame % 50 < 5;
                player_put(p, role, coincide ? V3_ZERO : v3_scale(random_in_ball(&random), spread),
                           random_rotation(&random, VRRIGI_PI));
                p->trackers[role].flags = random_below(&random, 4);
            }
            p->frame.delta_time = frame % 7 == 0 ? 0 : powf(10, random_between(&random, -7, -0.7f));
            player_step(p);
        }
        memcpy(p->trackers, calm->trackers, sizeof p->trackers);
        p->frame.delta_time = FRAME_SECONDS;
        player_wait(p, 8);
        player_wait(calm, 2);
        ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_LEFT_HAND], calm->now.position[VRRIG_BONE_LEFT_HAND], 0.005f);
        ASSERT_BELOW(pose_gap(&p->now, &calm->now), 0.3f);
    }
}

TEST(a_step_of_no_time_advances_nothing)
{
    const performance show = performance_make(6, 90);
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p = player_make(NULL, estimator);
        ASSERT_OK(calibrate_t_pose(p->solver, show.t_pose));
        for (uint32_t frame = 300; frame < 450; frame++) {
            load_frame(p, &show, frame);
            player_step(p);
        }
        const vrrigi_body_pose first = p->now;
        p->frame.delta_time = 0;
        for (int again = 0; again < 50; again++)
            player_step(p);
        ASSERT_BELOW(pose_gap(&p->now, &first), 0.005f);

        // It still meets trackers that were read again just before drawing.
        p->trackers[VRRIG_ROLE_LEFT_HAND].position[1] += 0.02f;
        player_step(p);
        ASSERT_NEAR(p->now.position[VRRIG_BONE_LEFT_HAND].y - first.position[VRRIG_BONE_LEFT_HAND].y, 0.02f, 0.002f);
    }
}

TEST(a_closed_path_does_not_drift_in_100000_frames)
{
    enum {
        LAP = 500,
        LAPS = 200,
        EARLY = 16
    };
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p = player_make(NULL, estimator);
        vrrigi_body_pose *early = TEST_ARRAY(vrrigi_body_pose, EARLY);
        for (int frame = 0; frame < LAP * LAPS; frame++) {
            // Round a circle, turning with it, and a pause.
            const float angle = 2 * VRRIGI_PI * f_smoothstep((float)(frame % LAP), 0, 380);
            player_stand(p, v3_make(0.4f - 0.4f * cosf(angle), -0.02f, 0.4f * sinf(angle)), angle);
            if (frame % LAP < LAP - 1) {
                ASSERT_OK(vrrig_solver_step(p->solver, &p->frame, p->pose, p->skeleton->joint_count, &error));
                continue;
            }
            player_step(p);
            // Either foot may lead, so the pose can take several laps to repeat.
            const int lap = frame / LAP;
            float nearest = INFINITY;
            for (int i = 0; i < EARLY; i++)
                nearest = f_min(nearest, pose_gap(&p->now, &early[i]));
            if (lap < EARLY)
                early[lap] = p->now;
            else
                ASSERT_BELOW(nearest, 0.01f);
            ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_HEAD], early[0].position[VRRIG_BONE_HEAD], 1e-5f);
        }
    }
}

TEST(the_hips_or_the_head_give_way_by_priority)
{
    for (int priority = 0; priority < 2; priority++) {
        vrrig_solver_desc desc;
        vrrig_solver_desc_init(&desc, sizeof desc);
        desc.hips_priority = (float)priority;
        player *p = player_make_with(NULL, &desc);
        const v3 head = p->body.position[VRRIG_BONE_HEAD],
                 hips = v3_add_scaled(p->body.position[VRRIG_BONE_HIPS], V3_Y, -0.1f);
        player_put(p, VRRIG_ROLE_HIPS, hips, QUAT_IDENTITY);
        player_wait(p, 0.5f);
        const float misses[2] = {v3_distance(p->now.position[VRRIG_BONE_HEAD], head),
                                 v3_distance(p->now.position[VRRIG_BONE_HIPS], hips)};
        ASSERT_BELOW(misses[priority], 0.003f);
        ASSERT_ABOVE(misses[!priority], 0.07f);
    }
}

RUN_TESTS(CASE(more_trackers_give_a_truer_pose_and_head_and_hands_are_always_met), CASE(the_frame_rate_hardly_matters),
          CASE(a_lost_tracker_fades_to_the_estimate_and_back), CASE(any_subset_may_be_valid_in_any_frame),
          CASE(a_tracker_that_misses_every_other_frame_is_followed), CASE(position_and_rotation_count_separately),
          CASE(nan_or_a_zero_quaternion_counts_as_a_lost_tracker), CASE(wild_trackers_leave_nothing_behind),
          CASE(a_step_of_no_time_advances_nothing), CASE(a_closed_path_does_not_drift_in_100000_frames),
          CASE(the_hips_or_the_head_give_way_by_priority))
