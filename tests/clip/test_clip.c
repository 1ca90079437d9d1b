#include "support/test.h"

static const double times[3] = {1, 2, 4};

static vrrig_result create_clip(const double *frame_times, const vrrig_transform poses[3], vrrig_clip **out)
{
    vrrig_clip_desc desc;
    vrrig_clip_desc_init(&desc, sizeof desc);
    desc.joint_count = 1;
    desc.frame_count = 3;
    desc.times = frame_times;
    desc.poses = poses;
    return vrrig_clip_create(context, &desc, out, &error);
}

static vrrig_transform pose_at(double time)
{
    return transform_make(v3_scale(V3_X, (float)time), quat_about(V3_Y, (float)time));
}

TEST(a_clip_interpolates_between_uneven_frames_and_holds_its_ends)
{
    vrrig_clip *clip;
    ASSERT_OK(create_clip(times, (vrrig_transform[]){pose_at(1), pose_at(2), pose_at(4)}, &clip));
    test_keep(clip);
    for (int step = 0; step < 20; step++) {
        const double time = step / 4.0;
        const vrrig_transform expected = pose_at(fmin(fmax(time, 1), 4));
        vrrig_transform pose;
        ASSERT_OK(vrrig_clip_sample(clip, time, &pose, 1, &error));
        ASSERT_V3_NEAR(v3_load(pose.position), v3_load(expected.position), 1e-6);
        ASSERT_QUAT_NEAR(quat_load(pose.rotation), quat_load(expected.rotation), 1e-5);
    }
    vrrig_transform pose;
    ASSERT_FAILS(vrrig_clip_get_frame(clip, 3, &pose, 1, &error), VRRIG_ERROR_ARGUMENT, "no frame 3");
    ASSERT_FAILS(vrrig_clip_sample(clip, NAN, &pose, 1, &error), VRRIG_ERROR_ARGUMENT, "NaN");
}

TEST(a_clip_and_a_recording_are_copied_out_whole)
{
    const vrrig_transform poses[3] = {pose_at(1), pose_at(2), pose_at(4)};
    vrrig_clip *clip;
    ASSERT_OK(create_clip(times, poses, &clip));
    double copied_times[3];
    vrrig_transform copied_poses[3];
    ASSERT_OK(vrrig_clip_get_times(test_keep(clip), copied_times, 3, &error));
    ASSERT_OK(vrrig_clip_get_poses(clip, copied_poses, 3, &error));
    assert_true(copied_times[2] == 4 && copied_poses[2].position[0] == 4);
    ASSERT_FAILS(vrrig_clip_get_poses(clip, copied_poses, 2, &error), VRRIG_ERROR_CAPACITY, "frames");

    vrrig_tracker frames[2][VRRIG_ROLE_COUNT] = {[1][VRRIG_ROLE_COUNT - 1] = {{7}, {0}, VRRIG_TRACKED_POSITION}};
    const vrrig_recording_desc desc = {sizeof desc, 2, times + 1, frames[0]};
    vrrig_recording *recording;
    ASSERT_OK(vrrig_recording_create(context, &desc, &recording, &error));
    memset(frames, 0, sizeof frames);
    ASSERT_OK(vrrig_recording_get_times(test_keep(recording), copied_times, 2, &error));
    ASSERT_OK(vrrig_recording_get_trackers(recording, frames[0], 2, &error));
    assert_true(copied_times[1] == 4 && frames[1][VRRIG_ROLE_COUNT - 1].position[0] == 7);
    ASSERT_FAILS(vrrig_recording_get_trackers(recording, frames[0], 1, &error), VRRIG_ERROR_CAPACITY, "frames");
}

TEST(a_faulty_clip_is_named)
{
    vrrig_clip *clip;
    vrrig_transform poses[3] = {pose_at(1), pose_at(2), pose_at(4)};
    ASSERT_FAILS(create_clip((double[]){0, 1, 1}, poses, &clip), VRRIG_ERROR_DATA, "times must rise, and frame 2");
    ASSERT_FAILS(create_clip((double[]){0, NAN, 1}, poses, &clip), VRRIG_ERROR_DATA, "time of frame 1");
    memset(poses[1].rotation, 0, sizeof poses[1].rotation);
    ASSERT_FAILS(create_clip(times, poses, &clip), VRRIG_ERROR_DATA, "in frame 1, joint 0 has a rotation");
}

TEST(a_recording_keeps_what_is_usable_of_each_tracker)
{
    vrrig_tracker frame[VRRIG_ROLE_COUNT] = {
        {{1, 2, 3}, {0, 2, 0, 0}, 0xFF},
        {{NAN, 0, 0}, {0, 0, 0, 1}, VRRIG_TRACKED_BOTH},
        {{1, 2, 3}, {0, 0, 0, 0}, VRRIG_TRACKED_BOTH},
    };
    const vrrig_recording_desc desc = {sizeof desc, 1, times, frame};
    vrrig_recording *recording;
    ASSERT_OK(vrrig_recording_create(context, &desc, &recording, &error));
    ASSERT_OK(vrrig_recording_get_frame(test_keep(recording), 0, frame, VRRIG_ROLE_COUNT, &error));
    assert_true(frame[0].flags == VRRIG_TRACKED_BOTH && frame[0].rotation[1] == 1);
    assert_true(frame[1].flags == VRRIG_TRACKED_ROTATION && frame[1].position[0] == 0);
    assert_true(frame[2].flags == VRRIG_TRACKED_POSITION && frame[3].flags == 0);
    assert_string_equal(vrrig_role_name(VRRIG_ROLE_RIGHT_LOWER_LEG), "rightLowerLeg");
    assert_null(vrrig_role_name(VRRIG_ROLE_COUNT));
}

RUN_TESTS(CASE(a_clip_interpolates_between_uneven_frames_and_holds_its_ends),
          CASE(a_clip_and_a_recording_are_copied_out_whole), CASE(a_faulty_clip_is_named),
          CASE(a_recording_keeps_what_is_usable_of_each_tracker))
