#include "support/disguise.h"

static vrrigi_t_pose t_pose_of(const vrrig_skeleton *skeleton)
{
    vrrigi_t_pose t;
    ASSERT_OK(vrrigi_t_pose_init(&t, skeleton, &error));
    return t;
}

// A copy of a skeleton with another rest pose or humanoid map; either may be NULL.
static vrrig_skeleton *changed(const vrrig_skeleton *skeleton, const vrrig_transform *rest, const int32_t *humanoid)
{
    vrrig_skeleton *copy;
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(skeleton);
    desc.rest = rest ? rest : desc.rest;
    desc.humanoid = humanoid ? humanoid : desc.humanoid;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &copy));
    return copy;
}

// The disguise must not change the T-pose: neither where a bone is, nor how it is rolled.
static void assert_same_t_pose(const vrrig_skeleton *plain, disguise_options options, float metres, float degrees)
{
    const disguise d = disguise_make(plain, options);
    const vrrigi_t_pose expected = t_pose_of(plain), t = t_pose_of(d.skeleton);
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        ASSERT_V3_NEAR(v3_scale(v3_sub(t.position[bone], t.position[0]), 1 / d.scale),
                       v3_sub(expected.position[bone], expected.position[0]), metres);
        ASSERT_QUAT_NEAR(t.axes[bone], quat_mul(expected.axes[bone], d.axes[bone]), RADIANS(degrees));
    }
    ASSERT_NEAR(t.leg_length / d.scale, expected.leg_length, 1e-4);
}

TEST(limbs_lie_along_the_axes_and_feet_stand_on_the_floor)
{
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    body.arm_angle = 0.9f;
    body.leg_angle = 0.2f;
    const vrrig_skeleton *skeleton = plain_skeleton(&body);
    vrrig_transform *pose = rest_pose_of(skeleton);
    const uint64_t allocations = test_allocation_count();
    ASSERT_OK(vrrig_skeleton_get_t_pose(skeleton, pose, skeleton->joint_count, &error));
    assert_int_equal(test_allocation_count(), allocations);

    const struct {
        vrrig_bone first;
        v3 along;
    } limbs[] = {{VRRIG_BONE_LEFT_UPPER_ARM, V3_X},
                 {VRRIG_BONE_RIGHT_UPPER_ARM, v3_negate(V3_X)},
                 {VRRIG_BONE_RIGHT_UPPER_LEG, v3_negate(V3_Y)},
                 {VRRIG_BONE_LEFT_RING_PROXIMAL, V3_X},
                 {VRRIG_BONE_RIGHT_THUMB_METACARPAL, v3_make(-1, 0, 1)}};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(limbs); i++)
        for (vrrig_bone bone = limbs[i].first; bone < limbs[i].first + 2; bone++) {
            const v3 start = bone_frame(skeleton, pose, bone).position;
            ASSERT_BELOW(v3_angle(v3_sub(bone_frame(skeleton, pose, bone + 1).position, start), limbs[i].along), 1e-3);
        }
    ASSERT_NEAR(bone_frame(skeleton, pose, VRRIG_BONE_LEFT_FOOT).position.y,
                skeleton->positions[VRRIG_BONE_LEFT_FOOT].y, 1e-4);
}

TEST(axes_scale_facing_and_up_make_no_difference)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const v3 turns[] = {V3_ZERO, v3_scale(V3_Y, VRRIGI_PI), v3_scale(V3_Y, 0.1f), v3_scale(V3_Y, -2.2f),
                        v3_scale(V3_X, VRRIGI_PI / 2)};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(turns); i++) {
        const disguise_options options = {
            .turn = turns[i], .scale = i % 2 ? 0.01f : 100, .random_axes = true, .biped = i > 2};
        assert_same_t_pose(plain, options, 1e-4f, 0.05f);
    }

    // Off every axis, only the trunk tells which way is up.
    assert_same_t_pose(plain, (disguise_options){.turn = v3_make(0.5f, 0.3f, 0.7f)}, 0.05f, 4);
}

TEST(the_rest_pose_makes_little_difference)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    vrrig_transform *rest = rest_pose_of(plain);
    ASSERT_OK(vrrig_skeleton_get_t_pose(plain, rest, plain->joint_count, &error));
    const disguise_options options = {.rest = rest, .random_axes = true};
    turn_both_sides(rest, VRRIG_BONE_LEFT_UPPER_ARM, V3_Z, -45); // an A-pose
    assert_same_t_pose(plain, options, 0.002f, 2);
    turn_both_sides(rest, VRRIG_BONE_LEFT_UPPER_ARM, V3_Z, -45); // arms down
    assert_same_t_pose(plain, options, 0.002f, 2);
    turn_both_sides(rest, VRRIG_BONE_LEFT_UPPER_ARM, V3_X, 50); // bent elbows, turned in
    turn_both_sides(rest, VRRIG_BONE_LEFT_LOWER_ARM, V3_Y, -70);
    assert_same_t_pose(plain, options, 0.01f, 4);
    turn_both_sides(rest, VRRIG_BONE_LEFT_HAND, V3_X, -80); // rolled palms and curled fingers
    turn_both_sides(rest, VRRIG_BONE_LEFT_MIDDLE_INTERMEDIATE, V3_Z, -60);
    assert_same_t_pose(plain, options, 0.015f, 10);
    turn_both_sides(rest, VRRIG_BONE_LEFT_UPPER_LEG, V3_X, -80); // seated
    turn_both_sides(rest, VRRIG_BONE_LEFT_LOWER_LEG, V3_X, 80);
    assert_same_t_pose(plain, options, 0.015f, 10);
}

TEST(a_written_pose_reads_back_and_puts_joints_where_they_belong)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    vrrigi_random random = {5};
    for (int biped = 0; biped < 2; biped++) {
        const disguise_options options = {.turn = V3_Y, .scale = 3, .random_axes = true, .biped = biped};
        const vrrig_skeleton *skeleton = disguise_make(plain, options).skeleton;
        const vrrigi_t_pose t = t_pose_of(skeleton);
        vrrig_transform *pose = rest_pose_of(skeleton);
        vrrig_matrix *matrices = TEST_ARRAY(vrrig_matrix, skeleton->joint_count);
        for (int trial = 0; trial < 20; trial++) {
            vrrigi_body_pose body = {.position = {random_in_ball(&random)}}, back;
            for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
                body.rotation[bone] = random_rotation(&random, VRRIGI_PI);
            vrrigi_t_pose_place(&t, &body);
            vrrigi_t_pose_write(&t, body.rotation, body.position[0], pose);
            vrrigi_t_pose_read(&t, skeleton, pose, &back);
            ASSERT_OK(vrrig_skeleton_get_matrices(skeleton, pose, matrices, skeleton->joint_count, &error));
            for (int i = 0; i < VRRIGI_BODY_BONE_COUNT; i++) {
                const vrrig_bone bone = vrrigi_body_bones[i];
                ASSERT_QUAT_NEAR(back.rotation[bone], body.rotation[bone], 1e-4);
                ASSERT_V3_NEAR(back.position[bone], body.position[bone], 1e-4);
                ASSERT_V3_NEAR(v3_load(&matrices[t.joint[bone]].m[12]), body.position[bone], 1e-4);
            }
        }
    }
}

TEST(missing_bones_are_estimated)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const vrrig_bone optional[] = {VRRIG_BONE_CHEST,     VRRIG_BONE_UPPER_CHEST,    VRRIG_BONE_NECK,
                                   VRRIG_BONE_LEFT_TOES, VRRIG_BONE_RIGHT_SHOULDER, VRRIG_BONE_LEFT_EYE};
    int32_t humanoid[VRRIG_BONE_COUNT];
    memcpy(humanoid, plain->humanoid, sizeof humanoid);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(optional); i++)
        humanoid[optional[i]] = VRRIG_NONE;
    const vrrigi_t_pose whole = t_pose_of(plain), t = t_pose_of(changed(plain, NULL, humanoid));
    for (int i = 0; i < VRRIGI_BODY_BONE_COUNT; i++)
        ASSERT_V3_NEAR(t.position[vrrigi_body_bones[i]], whole.position[vrrigi_body_bones[i]], 0.08);
    ASSERT_V3_NEAR(t.eyes, whole.eyes, 0.04);
    assert_int_equal(t.parent[VRRIG_BONE_RIGHT_UPPER_ARM], VRRIG_BONE_SPINE);
}

TEST(an_unsuitable_rig_is_refused_by_name)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    vrrig_transform *out = rest_pose_of(plain), *rest = rest_pose_of(plain);
#define T_POSE(skeleton) vrrig_skeleton_get_t_pose(skeleton, out, plain->joint_count, &error)
    rest[VRRIG_BONE_LEFT_SHOULDER].scale[0] = 1.2f;
    ASSERT_FAILS(T_POSE(changed(plain, rest, NULL)), VRRIG_ERROR_UNSUITABLE, "\"leftShoulder\" is unevenly scaled");

    rest = rest_pose_of(plain);
    for (uint32_t j = 0; j < plain->joint_count; j++)
        rest[j].position[0] = -rest[j].position[0];
    ASSERT_FAILS(T_POSE(changed(plain, rest, NULL)), VRRIG_ERROR_UNSUITABLE, "mirrored");

    rest = rest_pose_of(plain);
    v3_store(rest[VRRIG_BONE_RIGHT_HAND].position, V3_ZERO);
    ASSERT_FAILS(T_POSE(changed(plain, rest, NULL)), VRRIG_ERROR_UNSUITABLE, "(rightLowerArm) has no usable length");
    ASSERT_FAILS(T_POSE(disguise_make(plain, (disguise_options){.bone_aligned = true}).skeleton),
                 VRRIG_ERROR_UNSUITABLE, "not in a human pose");
    assert_memory_equal(out, plain->rest, plain->joint_count * sizeof *out);

    // Scale that no bone inherits does no harm.
    rest = rest_pose_of(plain);
    rest[VRRIG_BONE_LEFT_TOES].scale[2] = 2;
    ASSERT_OK(T_POSE(changed(plain, rest, NULL)));
    ASSERT_FAILS(vrrig_skeleton_get_t_pose(plain, out, 3, &error), VRRIG_ERROR_CAPACITY, "room for 3");
}

RUN_TESTS(CASE(limbs_lie_along_the_axes_and_feet_stand_on_the_floor), CASE(axes_scale_facing_and_up_make_no_difference),
          CASE(the_rest_pose_makes_little_difference),
          CASE(a_written_pose_reads_back_and_puts_joints_where_they_belong), CASE(missing_bones_are_estimated),
          CASE(an_unsuitable_rig_is_refused_by_name))
