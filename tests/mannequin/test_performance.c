#include "support/test.h"

#include "clip/clip.h"
#include "clip/recording.h"
#include "skeleton/humanoid.h"

typedef struct act {
    vrrig_skeleton *skeleton;
    vrrig_clip *clip;
    vrrig_recording *recording, *calibration;
    vrrig_matrix *matrices; // frame after frame
} act;

static vrrig_performance_desc with_trackers(uint32_t count)
{
    vrrig_performance_desc desc;
    vrrig_performance_desc_init(&desc, sizeof desc);
    desc.roles = (1u << count) - 1;
    return desc;
}

static act perform(const vrrig_mannequin_desc *body, vrrig_performance_desc desc)
{
    act a;
    ASSERT_OK(vrrig_mannequin_create(context, body, NULL, &a.skeleton, NULL, &error));
    ASSERT_OK(vrrig_mannequin_perform(context, body, &desc, &a.clip, &a.recording, &a.calibration, &error));
    test_keep(a.skeleton), test_keep(a.clip), test_keep(a.recording), test_keep(a.calibration);
    const uint32_t joints = a.skeleton->joint_count;
    a.matrices = TEST_ARRAY(vrrig_matrix, joints * a.clip->frame_count);
    for (uint32_t frame = 0; frame < a.clip->frame_count; frame++)
        ASSERT_OK(vrrig_skeleton_get_matrices(a.skeleton, vrrigi_clip_pose(a.clip, frame), a.matrices + frame * joints,
                                              joints, &error));
    return a;
}

static v3 joint_at(const act *a, uint32_t frame, uint32_t joint)
{
    return v3_load(a->matrices[frame * a->skeleton->joint_count + joint].m + 12);
}

static v3 tracker_at(const vrrig_recording *recording, uint32_t frame, vrrig_role role)
{
    return v3_load(recording->trackers[frame * VRRIG_ROLE_COUNT + role].position);
}

TEST(waves_steps_crouches_and_rolls_the_wrists)
{
    const act a = perform(NULL, with_trackers(3));
    assert_int_equal(a.recording->frame_count, 14 * 60 + 1);
    const v3 start = tracker_at(a.recording, 0, VRRIG_ROLE_HEAD);
    ASSERT_ABOVE(tracker_at(a.recording, 2 * 60, VRRIG_ROLE_RIGHT_HAND).y, start.y - 0.1);
    ASSERT_ABOVE(tracker_at(a.recording, 6 * 60 + 20, VRRIG_ROLE_HEAD).z, start.z + 1);
    ASSERT_BELOW(tracker_at(a.recording, 7 * 60 + 40, VRRIG_ROLE_HEAD).y, start.y - 0.35);

    float least = 0, most = 0;
    for (uint32_t frame = 9 * 60; frame < 12 * 60; frame++) {
        const float roll = quat_twist(quat_load(vrrigi_clip_pose(a.clip, frame)[VRRIG_BONE_LEFT_HAND].rotation), V3_X);
        least = f_min(least, roll);
        most = f_max(most, roll);
    }
    ASSERT_ABOVE(most - least, RADIANS(160));
}

static void assert_feet_hold(const act *a)
{
    const float ankle_height = a->skeleton->positions[VRRIG_BONE_LEFT_FOOT].y;
    for (uint32_t frame = 1; frame < a->clip->frame_count; frame++) {
        float least_slide = INFINITY;
        for (int side = VRRIGI_LEFT; side <= VRRIGI_RIGHT; side++) {
            const vrrig_bone foot = vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT);
            ASSERT_ABOVE(joint_at(a, frame, foot).y, ankle_height - 1e-4);
            ASSERT_ABOVE(joint_at(a, frame, foot + 1).y, a->skeleton->positions[foot + 1].y - 2e-3);
            least_slide =
                f_min(least_slide, v3_distance(joint_at(a, frame, foot + 1), joint_at(a, frame - 1, foot + 1)));
        }
        ASSERT(least_slide < 1e-4f, "both feet move in frame %u, by %g or more", frame, least_slide);
    }
}

TEST(one_foot_is_always_planted_whatever_the_body)
{
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    act a = perform(&body, with_trackers(3));
    assert_feet_hold(&a);

    body.height = 1.2f;
    body.leg_length = 0.8f;
    body.hip_width = 1.2f;
    body.arm_angle = 1.2f;
    body.leg_angle = 0.3f;
    a = perform(&body, with_trackers(3));
    assert_feet_hold(&a);
}

TEST(repeats_with_no_jolt)
{
    vrrig_performance_desc desc = with_trackers(3);
    desc.duration = 15;
    const act a = perform(NULL, desc);
    for (uint32_t joint = 0; joint < a.skeleton->joint_count; joint++) {
        ASSERT_V3_NEAR(joint_at(&a, 30, joint), joint_at(&a, 14 * 60 + 30, joint), 1e-5);
        for (uint32_t frame = 2; frame < a.clip->frame_count; frame++) {
            const v3 coasting = v3_lerp(joint_at(&a, frame - 2, joint), joint_at(&a, frame - 1, joint), 2);
            ASSERT(v3_distance(joint_at(&a, frame, joint), coasting) < 0.012f, "%s jolts in frame %u",
                   a.skeleton->names[joint], frame);
        }
    }
}

TEST(wears_the_trackers_asked_for_and_calibrates_in_a_t_pose)
{
    vrrig_performance_desc desc = with_trackers(6);
    desc.duration = 1;
    desc.frame_rate = 90;
    const act a = perform(NULL, desc);
    assert_int_equal(a.calibration->frame_count, 1);
    ASSERT_NEAR(a.recording->times[90], 1, 1e-9);
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
        assert_int_equal(a.recording->trackers[role].flags, role < 6 ? VRRIG_TRACKED_BOTH : 0);
        assert_int_equal(a.calibration->trackers[role].flags, role < 6 ? VRRIG_TRACKED_BOTH : 0);
    }
    const v3 grip = v3_add(a.skeleton->positions[VRRIG_BONE_LEFT_HAND], v3_make(0.07f, -0.03f, 0));
    ASSERT_V3_NEAR(tracker_at(a.calibration, 0, VRRIG_ROLE_LEFT_HAND), grip, 0.005);
}

TEST(refuses_options_out_of_range)
{
    vrrig_clip *clip = NULL;
    vrrig_recording *recording;
    vrrig_performance_desc desc = with_trackers(0);
    ASSERT_FAILS(vrrig_mannequin_perform(context, NULL, &desc, &clip, &recording, NULL, &error), VRRIG_ERROR_ARGUMENT,
                 "roles");
    desc = with_trackers(3);
    desc.frame_rate = 0;
    ASSERT_FAILS(vrrig_mannequin_perform(context, NULL, &desc, &clip, NULL, NULL, &error), VRRIG_ERROR_ARGUMENT,
                 "frame_rate");
    desc = with_trackers(3);
    desc.duration = INFINITY;
    ASSERT_FAILS(vrrig_mannequin_perform(context, NULL, &desc, &clip, NULL, NULL, &error), VRRIG_ERROR_ARGUMENT,
                 "duration");
    assert_null(clip);
}

static vrrig_result perform_and_destroy(vrrig_context *own, vrrig_progress_fn progress, void *user, void *desc)
{
    (void)progress, (void)user;
    act a = {0};
    const vrrig_result result = vrrig_mannequin_perform(own, NULL, desc, &a.clip, NULL, &a.calibration, &error);
    vrrig_clip_destroy(a.clip);
    vrrig_recording_destroy(a.calibration);
    return result;
}

TEST(survives_any_failed_allocation)
{
    vrrig_performance_desc desc = with_trackers(6);
    desc.duration = 0.1f;
    test_fail_allocations(perform_and_destroy, &desc, 1);
}

RUN_TESTS(CASE(waves_steps_crouches_and_rolls_the_wrists), CASE(one_foot_is_always_planted_whatever_the_body),
          CASE(repeats_with_no_jolt), CASE(wears_the_trackers_asked_for_and_calibrates_in_a_t_pose),
          CASE(refuses_options_out_of_range), CASE(survives_any_failed_allocation))
