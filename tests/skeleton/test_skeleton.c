#include "support/test.h"

static vrrig_skeleton_desc three_joints(int32_t *parents, vrrig_transform *rest)
{
    static const char *const names[] = {"root", NULL, "tip"};
    vrrig_skeleton_desc desc;
    vrrig_skeleton_desc_init(&desc, sizeof desc);
    desc.joint_count = 3;
    desc.parents = parents;
    desc.rest = rest;
    desc.names = names;
    for (int j = 0; j < 3; j++) {
        parents[j] = j - 1;
        rest[j] = transform_make(V3_X, quat_about(V3_Z, VRRIGI_PI / 2));
    }
    return desc;
}

TEST(a_skeleton_answers_queries_and_composes_its_joints)
{
    int32_t parents[3];
    vrrig_transform rest[3];
    const vrrig_skeleton_desc desc = three_joints(parents, rest);
    rest[0].scale[0] = 2;
    vrrig_skeleton *skeleton;
    ASSERT_OK(vrrig_skeleton_create(context, &desc, &skeleton, &error));
    test_keep(skeleton);
    assert_string_equal(vrrig_skeleton_joint_name(skeleton, 1), "joint1");
    assert_int_equal(vrrig_skeleton_find_joint(skeleton, "tip"), 2);
    assert_int_equal(vrrig_skeleton_joint_parent(skeleton, 2), 1);
    assert_null(vrrig_skeleton_joint_name(skeleton, 3));

    vrrig_matrix matrices[3];
    ASSERT_OK(vrrig_skeleton_get_matrices(skeleton, NULL, matrices, 3, &error));
    ASSERT_V3_NEAR(v3_load(matrices[2].m + 12), v3_make(0, 2, 0), 1e-6);
    ASSERT_FAILS(vrrig_skeleton_check_humanoid(skeleton, &error), VRRIG_ERROR_UNSUITABLE, "leftHand");
}

static void assert_refused(const vrrig_skeleton_desc *desc, const char *words)
{
    vrrig_skeleton *skeleton = NULL;
    ASSERT_FAILS(vrrig_skeleton_create(context, desc, &skeleton, &error), VRRIG_ERROR_DATA, words);
    assert_null(skeleton);
}

TEST(each_fault_is_named)
{
    int32_t parents[3], humanoid[VRRIG_BONE_COUNT] = {0};
    vrrig_transform rest[3];
    vrrig_skeleton_desc desc = three_joints(parents, rest);
    desc.humanoid = humanoid;
    assert_refused(&desc, "\"root\" to both hips and spine");
    humanoid[0] = 3;
    assert_refused(&desc, "gives hips joint 3 of 3");
    rest[2].scale[1] = 0;
    assert_refused(&desc, "(\"tip\") is scaled to nothing");
    rest[1].position[0] = INFINITY;
    assert_refused(&desc, "(\"joint1\") has a position");
    parents[0] = 2;
    assert_refused(&desc, "cycle");
    parents[2] = VRRIG_NONE;
    assert_refused(&desc, "parents must come first");
    parents[0] = 3;
    assert_refused(&desc, "out of range");
    desc.joint_count = 0;
    assert_refused(&desc, "empty");
}

RUN_TESTS(CASE(a_skeleton_answers_queries_and_composes_its_joints), CASE(each_fault_is_named))
