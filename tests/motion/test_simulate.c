#include "clip/recording.h"
#include "support/disguise.h"

#define ALL_ROLES ((1u << VRRIG_ROLE_COUNT) - 1)

typedef struct take {
    vrrig_recording *recording, *calibration;
} take;

static vrrig_simulate_desc wearing(uint32_t roles)
{
    vrrig_simulate_desc desc;
    vrrig_simulate_desc_init(&desc, sizeof desc);
    desc.roles = roles;
    return desc;
}

static take simulate(const vrrig_skeleton *skeleton, const vrrig_clip *clip, vrrig_simulate_desc desc)
{
    take s;
    ASSERT_OK(vrrig_clip_simulate(context, skeleton, clip, &desc, &s.recording, &s.calibration, &error));
    test_keep(s.recording);
    test_keep(s.calibration);
    return s;
}

static vrrigi_frame worn(const vrrig_recording *recording, uint32_t frame, vrrig_role role)
{
    const vrrig_tracker *tracker = &recording->trackers[frame * VRRIG_ROLE_COUNT + role];
    assert_int_equal(tracker->flags, VRRIG_TRACKED_BOTH);
    return (vrrigi_frame){quat_load(tracker->rotation), v3_load(tracker->position), 1};
}

TEST(headset_and_controllers_have_the_poses_of_openxr)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const take s = simulate(plain, plain_performance(), wearing(7));
    const vrrigi_frame view = worn(s.calibration, 0, VRRIG_ROLE_HEAD);
    ASSERT_V3_NEAR(view.position,
                   v3_lerp(plain->positions[VRRIG_BONE_LEFT_EYE], plain->positions[VRRIG_BONE_RIGHT_EYE], 0.5f), 0.005);
    ASSERT_V3_NEAR(quat_rotate(view.rotation, v3_negate(V3_Z)), V3_Z, 1e-5);
    ASSERT_V3_NEAR(quat_rotate(view.rotation, V3_Y), V3_Y, 1e-5);

    // With the palms down, -Z runs forwards to the thumb, and +X out of the left palm and into the right.
    for (int side = 0; side < 2; side++) {
        const vrrigi_frame grip = worn(s.calibration, 0, VRRIG_ROLE_LEFT_HAND + side);
        ASSERT_V3_NEAR(quat_rotate(grip.rotation, v3_negate(V3_Z)), V3_Z, 1e-5);
        ASSERT_V3_NEAR(quat_rotate(grip.rotation, V3_X), v3_scale(V3_Y, -vrrigi_side_sign(side)), 1e-5);
    }
    assert_int_equal(s.recording->trackers[VRRIG_ROLE_HIPS].flags, 0);
}

TEST(every_tracker_keeps_the_place_that_the_calibration_shows)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const vrrig_clip *clip = plain_performance();
    const take s = simulate(plain, clip, wearing(ALL_ROLES));
    vrrig_transform *t_pose = rest_pose_of(plain);
    ASSERT_OK(vrrig_skeleton_get_t_pose(plain, t_pose, plain->joint_count, &error));
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
        const vrrig_bone bone = (vrrig_bone)vrrig_role_bone(role);
        const vrrigi_frame joint = bone_frame(plain, t_pose, bone), tracker = worn(s.calibration, 0, role);
        const vrrigi_frame strap = {quat_mul(quat_inverse(joint.rotation), tracker.rotation),
                                    frame_local_point(joint, tracker.position), 1};
        for (uint32_t frame = 0; frame < clip->frame_count; frame += 7) {
            const vrrigi_frame expected = frame_mul(bone_frame(plain, vrrigi_clip_pose(clip, frame), bone), strap);
            ASSERT_V3_NEAR(worn(s.recording, frame, role).position, expected.position, 1e-3);
            ASSERT_QUAT_NEAR(worn(s.recording, frame, role).rotation, expected.rotation, 1e-3);
        }
    }
}

TEST(rate_size_noise_and_seed_do_what_they_say)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const vrrig_clip *clip = plain_performance();
    vrrig_simulate_desc desc = wearing(ALL_ROLES);
    desc.frame_rate = 90;
    desc.eye_height = 1.2f;
    const take calm = simulate(plain, clip, desc);
    const uint32_t count = calm.recording->frame_count;
    ASSERT_NEAR(count, clip->times[clip->frame_count - 1] * 90 + 1, 1);
    ASSERT_NEAR(calm.recording->times[90], 1, 1e-9);
    ASSERT_NEAR(worn(calm.calibration, 0, VRRIG_ROLE_HEAD).position.y, 1.2, 1e-5);

    desc.noise = 2;
    desc.roles = 1 << VRRIG_ROLE_CHEST;
    const take shaky = simulate(plain, clip, desc);
    float squares = 0;
    for (uint32_t frame = 0; frame < count; frame++)
        squares += v3_distance2(worn(shaky.recording, frame, VRRIG_ROLE_CHEST).position,
                                worn(calm.recording, frame, VRRIG_ROLE_CHEST).position);
    ASSERT_NEAR(sqrtf(squares / 3 / (float)count), 0.002, 1e-4);

    desc.seed = 1;
    ASSERT_ABOVE(v3_distance(worn(simulate(plain, clip, desc).calibration, 0, VRRIG_ROLE_CHEST).position,
                             worn(calm.calibration, 0, VRRIG_ROLE_CHEST).position),
                 1e-3);
}

static vrrig_result simulate_on(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    (void)progress, (void)user;
    void **inputs = argument;
    take s = {0};
    const vrrig_result result =
        vrrig_clip_simulate(own, inputs[0], inputs[1], NULL, &s.recording, &s.calibration, &error);
    vrrig_recording_destroy(s.recording);
    vrrig_recording_destroy(s.calibration);
    return result;
}

TEST(refuses_bad_options_and_survives_failed_allocations)
{
    void *inputs[] = {plain_skeleton(NULL), plain_performance()};
    vrrig_recording *out;
    vrrig_simulate_desc desc = wearing(1 << VRRIG_ROLE_COUNT);
    ASSERT_FAILS(vrrig_clip_simulate(context, inputs[0], inputs[1], &desc, &out, NULL, &error), VRRIG_ERROR_ARGUMENT,
                 "roles");
    desc.roles = 1;
    desc.frame_rate = NAN;
    ASSERT_FAILS(vrrig_clip_simulate(context, inputs[0], inputs[1], &desc, &out, NULL, &error), VRRIG_ERROR_ARGUMENT,
                 "frame_rate");
    test_fail_allocations(simulate_on, inputs, 1);
}

RUN_TESTS(CASE(headset_and_controllers_have_the_poses_of_openxr),
          CASE(every_tracker_keeps_the_place_that_the_calibration_shows),
          CASE(rate_size_noise_and_seed_do_what_they_say), CASE(refuses_bad_options_and_survives_failed_allocations))
