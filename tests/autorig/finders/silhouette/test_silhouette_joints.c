#include "sticks.h"

TEST(a_symmetric_shape_gets_twin_joints)
{
    const vrrig_skeleton *skeleton = vrrig_silhouette_skeleton(find(stick_mesh(STICKS(dog)), options(96)));
    uint32_t pairs = 0;
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const v3 at = skeleton->positions[j];
        const uint32_t twin = nearest_joint(skeleton, v3_make(-at.x, at.y, at.z));
        ASSERT_V3_NEAR(skeleton->positions[twin], v3_make(-at.x, at.y, at.z), 1e-3);
        if (at.x > 0.01f) {
            assert_memory_equal(skeleton->names[j], "leftLimb", 8);
            assert_string_equal(skeleton->names[j] + strlen("left"), skeleton->names[twin] + strlen("right"));
            pairs++;
        }
    }
    ASSERT_ABOVE(pairs, 5);
}

TEST(a_thin_thing_on_one_side_is_not_mirrored)
{
    stick armed[VRRIGI_COUNT_OF(dog) + 1] = {[VRRIGI_COUNT_OF(dog)] = {{0, 0.55f, 0}, {0.11f, 0.95f, 0}, 0.012f}};
    memcpy(armed, dog, sizeof dog);
    check_limbs(find(stick_mesh(STICKS(armed)), options(96)), STICKS(armed), 0.025f);
}

TEST(down_sampling_puts_joints_at_bends_and_keeps_bones_short)
{
    static const stick zigzag[] = {{{0, 0, 0}, {0.4f, 0, 0}, 0.03f},
                                   {{0.4f, 0, 0}, {0.6f, 0.3f, 0}, 0.03f},
                                   {{0.6f, 0.3f, 0}, {1, 0.3f, 0.25f}, 0.03f}};
    vrrig_silhouette_desc desc = options(96);
    desc.max_bone_length = 10;
    const vrrig_silhouette *few = find(stick_mesh(STICKS(zigzag)), desc);
    assert_in_range(vrrig_silhouette_skeleton(few)->joint_count, 4, 6);
    ASSERT_BELOW(gap_to_joint(few, v3_load(zigzag[0].to)), 0.04);
    ASSERT_BELOW(gap_to_joint(few, v3_load(zigzag[1].to)), 0.04);

    desc.max_bone_length = 0.1f;
    const vrrig_skeleton *many = vrrig_silhouette_skeleton(find(stick_mesh(STICKS(zigzag)), desc));
    for (uint32_t j = 1; j < many->joint_count; j++)
        ASSERT_V3_NEAR(many->positions[j], many->positions[many->parents[j]], 0.13);
}

TEST(fingers_fan_out_from_the_wrist)
{
    stick hand[9] = {{{0, -0.15f, 0}, {0, 0.1f, 0}, 0.09f}};
    for (int i = 0; i < 4; i++) {
        const float x = 0.09f * ((float)i - 1.5f);
        hand[1 + 2 * i] = (stick){{x / 2, 0.1f, 0}, {x, 0.4f, 0}, 0.06f};
        hand[2 + 2 * i] = (stick){{x, 0.4f, 0}, {1.7f * x, 0.8f, 0}, 0.03f};
    }
    const vrrig_silhouette *silhouette = find(stick_mesh(STICKS(hand)), options(96));
    assert_int_equal(count_tips(silhouette), 5);
    ASSERT_BELOW(vrrig_silhouette_skeleton(silhouette)->positions[0].y, 0.2);
}

static void make_body(float height, float arm_angle, vrrig_mesh **mesh, vrrig_skeleton **skeleton)
{
    vrrig_mannequin_desc desc;
    vrrig_mannequin_desc_init(&desc, sizeof desc);
    desc.detail = 0;
    desc.height = height;
    desc.arm_angle = arm_angle;
    desc.leg_angle = 0.1f;
    ASSERT_OK(vrrig_mannequin_create(context, &desc, mesh, skeleton, NULL, &error));
    test_keep(*mesh);
    test_keep(*skeleton);
}

TEST(a_template_of_another_size_and_pose_is_laid_along_the_curves)
{
    vrrig_mesh *mesh, *unused;
    vrrig_skeleton *truth, *pattern;
    make_body(1.75f, 0.7f, &mesh, &truth);
    make_body(30, 0.2f, &unused, &pattern);
    vrrig_silhouette_desc desc = options(160);
    desc.joint_template = pattern;
    const vrrig_silhouette *silhouette = find(mesh, desc);
    const vrrig_skeleton *found = vrrig_silhouette_skeleton(silhouette);
    assert_int_equal(found->joint_count, pattern->joint_count);
    assert_memory_equal(found->parents, pattern->parents, found->joint_count * sizeof *found->parents);
    assert_memory_equal(found->humanoid, pattern->humanoid, sizeof found->humanoid);
    for (uint32_t j = 0; j < found->joint_count; j++) {
        assert_string_equal(found->names[j], pattern->names[j]);
        const float miss = v3_distance(found->positions[j], truth->positions[j]);
        ASSERT(miss < 0.12f, "%s is %g m off", found->names[j], miss);
    }
    ASSERT_ABOVE(vrrig_silhouette_confidence(silhouette), 0.6);
}

TEST(a_root_on_the_ground_stays_out_of_the_body)
{
    static const float at[][3] = {{0, 0, 0},   {0, 5, -3}, {0, 5, 3},  {0, 8, 7}, {1, 0, -3},
                                  {-1, 0, -3}, {1, 0, 3},  {-1, 0, 3}, {0, 6, -8}};
    static const int32_t parents[] = {VRRIG_NONE, 0, 1, 2, 1, 1, 2, 2, 1};
    vrrig_transform rest[VRRIGI_COUNT_OF(at)];
    for (size_t j = 0; j < VRRIGI_COUNT_OF(at); j++)
        rest[j] = transform_make(v3_sub(v3_load(at[j]), v3_load(at[j ? parents[j] : 0])), QUAT_IDENTITY);
    const vrrig_skeleton_desc described = {
        .size = sizeof described, .joint_count = VRRIGI_COUNT_OF(at), .parents = parents, .rest = rest};
    vrrig_skeleton *pattern;
    ASSERT_OK(vrrigi_skeleton_create(&job, &described, &pattern));
    vrrig_silhouette_desc desc = options(96);
    desc.joint_template = pattern;
    const vrrig_skeleton *found = vrrig_silhouette_skeleton(find(stick_mesh(STICKS(dog)), desc));
    for (size_t j = 0; j < VRRIGI_COUNT_OF(at); j++)
        ASSERT_V3_NEAR(found->positions[j], v3_scale(v3_load(at[j]), 0.1f), 0.1);
    assert_false(found->deforms[0]);
}

TEST(the_limbs_of_a_template_that_the_shape_lacks_are_doubtful)
{
    static const stick post[] = {{{0, 0, 0}, {0, 1, 0}, 0.06f}};
    vrrig_mesh *unused;
    vrrig_skeleton *pattern;
    make_body(1.75f, 0, &unused, &pattern);
    vrrig_silhouette_desc desc = options(64);
    desc.joint_template = pattern;
    const vrrig_silhouette *silhouette = find(stick_mesh(STICKS(post)), desc);
    ASSERT_BELOW(vrrig_silhouette_joint_confidence(silhouette, VRRIG_BONE_LEFT_HAND), VRRIG_DOUBTFUL);
    ASSERT_BELOW(vrrig_silhouette_confidence(silhouette), VRRIG_DOUBTFUL);
}

static vrrig_mesh *squashed(vrrig_mesh *mesh, uint32_t first_stick, float x)
{
    for (uint32_t v = first_stick * STICK_VERTICES; v < mesh->vertex_count; v++)
        mesh->positions[v].x *= x;
    return mesh_of(mesh->positions, mesh->vertex_count, mesh->indices, mesh->triangle_count);
}

TEST(a_dorsal_fin_is_a_part_without_joints_but_a_flat_figure_keeps_its_arms)
{
    static const stick fish[] = {{{0, 0, -0.45f}, {0, 0, 0.45f}, 0.1f}, {{0, 0, 0}, {0, 0.24f, -0.05f}, 0.05f}};
    const vrrig_silhouette *silhouette = find(squashed(stick_mesh(STICKS(fish)), 1, 0.15f), options(128));
    assert_int_equal(vrrig_silhouette_part_count(silhouette), 3);
    assert_int_equal(count_tips(silhouette), 2);
    assert_int_equal(count_tips(find(squashed(stick_mesh(STICKS(fish)), 0, 0.15f), options(128))), 3);
}

RUN_TESTS(CASE(a_symmetric_shape_gets_twin_joints), CASE(a_thin_thing_on_one_side_is_not_mirrored),
          CASE(down_sampling_puts_joints_at_bends_and_keeps_bones_short), CASE(fingers_fan_out_from_the_wrist),
          CASE(a_template_of_another_size_and_pose_is_laid_along_the_curves),
          CASE(a_root_on_the_ground_stays_out_of_the_body),
          CASE(the_limbs_of_a_template_that_the_shape_lacks_are_doubtful),
          CASE(a_dorsal_fin_is_a_part_without_joints_but_a_flat_figure_keeps_its_arms))
