#include "ik/two_bone.h"
#include "support/disguise.h"

#define FINGER_BONES 15

static const float fist[VRRIG_FINGER_COUNT] = {1, 1, 1, 1, 1};

static vrrig_hands *hands_of(const vrrig_skeleton *skeleton)
{
    vrrig_hands *hands;
    ASSERT_OK(vrrig_hands_create(context, skeleton, &hands, &error));
    return test_keep(hands);
}

static vrrig_transform *t_pose_of(const vrrig_skeleton *skeleton)
{
    vrrig_transform *pose = rest_pose_of(skeleton);
    ASSERT_OK(vrrig_skeleton_get_t_pose(skeleton, pose, skeleton->joint_count, &error));
    return pose;
}

static v3 from_wrist(const vrrig_skeleton *skeleton, const vrrig_transform *pose, int side, vrrig_bone left)
{
    return v3_sub(bone_frame(skeleton, pose, vrrigi_bone_on(side, left)).position,
                  bone_frame(skeleton, pose, vrrigi_bone_on(side, VRRIG_BONE_LEFT_HAND)).position);
}

static vrrig_tracker report(vrrigi_frame space, v3 position, v3 along, uint32_t flags)
{
    vrrig_tracker tracker = {.flags = flags};
    v3_store(tracker.position, frame_point(space, position));
    quat_store(tracker.rotation, quat_mul(space.rotation, vrrigi_limb_turn(v3_negate(V3_Z), V3_Y, along, V3_Y)));
    return tracker;
}

// What OpenXR would report of the plain skeleton's hand, whose arm is in the T-pose, seen from another space.
static void track_hand(const vrrig_skeleton *plain, const vrrig_transform *pose, int side, uint32_t flags,
                       vrrig_tracker *joints)
{
    const vrrigi_frame space = {quat_exp(v3_make(1, -2, 0.5f)), v3_make(4, 1, 0), 1};
    memset(joints, 0, VRRIG_HAND_JOINT_COUNT * sizeof *joints);
    joints[1] = report(space, V3_ZERO, v3_scale(V3_X, vrrigi_side_sign(side)), flags);
    const v3 wrist = bone_frame(plain, pose, vrrigi_bone_on(side, VRRIG_BONE_LEFT_HAND)).position;
    for (uint32_t j = 0; j < plain->joint_count; j++) {
        const int32_t i = plain->parents[j] - (int32_t)vrrigi_bone_on(side, VRRIG_BONE_LEFT_THUMB_METACARPAL);
        if (i < 0 || i >= FINGER_BONES)
            continue;
        const v3 start = v3_sub(vrrigi_frame_of(plain, pose, plain->parents[j], VRRIG_NONE).position, wrist);
        const v3 end = v3_sub(vrrigi_frame_of(plain, pose, (int32_t)j, VRRIG_NONE).position, wrist);
        vrrig_tracker *joint = &joints[2 + i / 3 * 5 + i % 3];
        joint[0] = report(space, start, v3_sub(end, start), flags);
        joint[1] = report(space, end, v3_sub(end, start), flags);
    }
}

TEST(curls_go_from_the_t_pose_to_a_fist_on_any_rig)
{
    const vrrig_skeleton *skeleton =
        disguise_make(plain_skeleton(NULL), (disguise_options){.random_axes = true}).skeleton;
    const vrrig_hands *hands = hands_of(skeleton);
    const vrrig_transform *open = t_pose_of(skeleton);
    vrrig_transform *pose = t_pose_of(skeleton);
    const uint64_t allocations = test_allocation_count();
    for (int side = 0; side < 2; side++) {
        const vrrig_role hand = VRRIG_ROLE_LEFT_HAND + side;
        ASSERT_OK(vrrig_hands_curl(hands, hand, fist, NULL, pose, skeleton->joint_count, &error));
        for (vrrig_bone base = VRRIG_BONE_LEFT_INDEX_PROXIMAL; base <= VRRIG_BONE_LEFT_LITTLE_PROXIMAL; base += 3) {
            const v3 last = v3_sub(from_wrist(skeleton, pose, side, base + 2), from_wrist(skeleton, pose, side, base));
            ASSERT_BELOW(last.y, -0.025);
            ASSERT_BELOW(last.x * vrrigi_side_sign(side), 0);
            ASSERT_NEAR(last.z, 0, 1e-4);
        }
        const v3 thumb = from_wrist(skeleton, pose, side, VRRIG_BONE_LEFT_THUMB_DISTAL);
        ASSERT_BELOW(thumb.y, -0.03);
        ASSERT_BELOW(thumb.z, from_wrist(skeleton, open, side, VRRIG_BONE_LEFT_THUMB_DISTAL).z - 0.02);

        const float flat[] = {0, -3, 0, 0, NAN}, splays[] = {0, 0, 1, 0, 0};
        const v3 little = from_wrist(skeleton, pose, side, VRRIG_BONE_LEFT_LITTLE_DISTAL);
        ASSERT_OK(vrrig_hands_curl(hands, hand, flat, splays, pose, skeleton->joint_count, &error));
        ASSERT_V3_NEAR(from_wrist(skeleton, pose, side, VRRIG_BONE_LEFT_LITTLE_DISTAL), little, 1e-6);
        ASSERT_V3_NEAR(from_wrist(skeleton, pose, side, VRRIG_BONE_LEFT_INDEX_DISTAL),
                       from_wrist(skeleton, open, side, VRRIG_BONE_LEFT_INDEX_DISTAL), 1e-5);
        ASSERT_ABOVE(from_wrist(skeleton, pose, side, VRRIG_BONE_LEFT_MIDDLE_DISTAL).z,
                     from_wrist(skeleton, open, side, VRRIG_BONE_LEFT_MIDDLE_DISTAL).z + 0.015);
    }
    assert_int_equal(test_allocation_count(), allocations);
}

TEST(tracked_joints_are_followed_by_rotation_or_by_position)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const vrrig_skeleton *skeleton = disguise_make(plain, (disguise_options){.random_axes = true}).skeleton;
    const vrrig_hands *hands = hands_of(skeleton);
    vrrigi_random random = {3};
    for (uint32_t trial = 0; trial < 30; trial++) {
        const int side = (int)trial % 2;
        const uint32_t flags = 1 + trial % 3;
        vrrig_transform *truth = t_pose_of(plain), *pose = t_pose_of(skeleton);
        for (uint32_t i = 0; i < FINGER_BONES; i++)
            quat_store(truth[vrrigi_bone_on(side, VRRIG_BONE_LEFT_THUMB_METACARPAL + i)].rotation,
                       random_rotation(&random, RADIANS(70)));
        vrrig_tracker joints[VRRIG_HAND_JOINT_COUNT];
        track_hand(plain, truth, side, flags, joints);
        ASSERT_OK(vrrig_hands_follow(hands, VRRIG_ROLE_LEFT_HAND + side, joints, pose, skeleton->joint_count, &error));

        // Without the wrist's rotation, the knuckles stand in for it, and they are not quite level.
        for (vrrig_bone bone = VRRIG_BONE_LEFT_THUMB_METACARPAL; bone <= VRRIG_BONE_LEFT_LITTLE_DISTAL; bone++)
            ASSERT_V3_NEAR(from_wrist(skeleton, pose, side, bone), from_wrist(plain, truth, side, bone),
                           flags & VRRIG_TRACKED_ROTATION ? 1e-4 : 0.012);
    }
}

TEST(what_is_not_tracked_keeps_its_pose)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const vrrig_hands *hands = hands_of(plain);
    vrrig_transform *pose = t_pose_of(plain), *closed = t_pose_of(plain);
    vrrig_tracker joints[VRRIG_HAND_JOINT_COUNT];
    track_hand(plain, pose, VRRIGI_LEFT, VRRIG_TRACKED_BOTH, joints);
    ASSERT_OK(vrrig_hands_curl(hands, VRRIG_ROLE_LEFT_HAND, fist, NULL, closed, plain->joint_count, &error));
    memcpy(pose, closed, plain->joint_count * sizeof *pose);

    joints[1].flags = 0;
    ASSERT_OK(vrrig_hands_follow(hands, VRRIG_ROLE_LEFT_HAND, joints, pose, plain->joint_count, &error));
    assert_memory_equal(pose, closed, plain->joint_count * sizeof *pose);

    joints[1].flags = VRRIG_TRACKED_BOTH;
    joints[8].position[0] = joints[8].rotation[0] = NAN;
    ASSERT_OK(vrrig_hands_follow(hands, VRRIG_ROLE_LEFT_HAND, joints, pose, plain->joint_count, &error));
    for (uint32_t j = 0; j < plain->joint_count; j++) {
        const bool is_finger = j >= VRRIG_BONE_LEFT_THUMB_METACARPAL && j <= VRRIG_BONE_LEFT_LITTLE_DISTAL;
        const bool is_index = j >= VRRIG_BONE_LEFT_INDEX_PROXIMAL && j <= VRRIG_BONE_LEFT_INDEX_DISTAL;
        assert_int_equal(v3_distance(v3_load(pose[j].rotation), v3_load(closed[j].rotation)) > 0,
                         is_finger && !is_index);
    }
    ASSERT_FAILS(vrrig_hands_follow(hands, VRRIG_ROLE_HEAD, joints, pose, plain->joint_count, &error),
                 VRRIG_ERROR_ARGUMENT, "not a hand");
}

TEST(a_finger_of_one_bone_closes_too)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    int32_t humanoid[VRRIG_BONE_COUNT];
    memcpy(humanoid, plain->humanoid, sizeof humanoid);
    for (vrrig_bone bone = VRRIG_BONE_LEFT_INDEX_INTERMEDIATE; bone <= VRRIG_BONE_LEFT_LITTLE_DISTAL; bone++)
        humanoid[bone] = VRRIG_NONE;
    vrrig_skeleton *mitten;
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(plain);
    desc.humanoid = humanoid;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &mitten));

    vrrig_transform *pose = t_pose_of(mitten);
    ASSERT_OK(vrrig_hands_curl(hands_of(mitten), VRRIG_ROLE_LEFT_HAND, fist, NULL, pose, mitten->joint_count, &error));
    ASSERT_NEAR(quat_twist(quat_load(pose[VRRIG_BONE_LEFT_INDEX_PROXIMAL].rotation), V3_Z), RADIANS(-110), RADIANS(15));
}

TEST(a_tracked_hand_gives_the_grip_of_a_controller)
{
    // A flat right hand that points ahead, along -Z, with its palm down and its thumb to the left.
    vrrig_tracker joints[VRRIG_HAND_JOINT_COUNT] = {[1] = {{0, 1, 0}, {0, 0, 0, 1}, VRRIG_TRACKED_BOTH}}, grip;
    ASSERT_OK(vrrig_hands_find_grip(VRRIG_ROLE_RIGHT_HAND, joints, &grip, &error));
    assert_int_equal(grip.flags, VRRIG_TRACKED_BOTH);
    ASSERT_V3_NEAR(v3_load(grip.position), v3_make(0, 0.97f, -0.07f), 1e-5);
    ASSERT_V3_NEAR(quat_rotate(quat_load(grip.rotation), v3_negate(V3_Z)), v3_negate(V3_X), 1e-5);
    ASSERT_V3_NEAR(quat_rotate(quat_load(grip.rotation), V3_X), V3_Y, 1e-5);
    joints[1].flags = 0;
    ASSERT_OK(vrrig_hands_find_grip(VRRIG_ROLE_RIGHT_HAND, joints, &grip, &error));
    assert_int_equal(grip.flags, 0);
}

static vrrig_result create_hands(vrrig_context *own, vrrig_progress_fn progress, void *user, void *skeleton)
{
    (void)progress, (void)user;
    vrrig_hands *hands = NULL;
    const vrrig_result result = vrrig_hands_create(own, skeleton, &hands, &error);
    vrrig_hands_destroy(hands);
    return result;
}

TEST(survives_failed_allocations)
{
    test_fail_allocations(create_hands, plain_skeleton(NULL), 1);
}

RUN_TESTS(CASE(curls_go_from_the_t_pose_to_a_fist_on_any_rig),
          CASE(tracked_joints_are_followed_by_rotation_or_by_position), CASE(what_is_not_tracked_keeps_its_pose),
          CASE(a_finger_of_one_bone_closes_too), CASE(a_tracked_hand_gives_the_grip_of_a_controller),
          CASE(survives_failed_allocations))
