#include "support/test.h"

#include "skin/weights.h"

static vrrig_skeleton *original;
static vrrig_weights *weights;
static vrrig_editor *editor;

// A body in an A-pose, whose joints have random axes.
static void begin(float arm_angle)
{
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    body.detail = 0;
    body.arm_angle = arm_angle;
    vrrig_skeleton *tidy;
    ASSERT_OK(vrrig_mannequin_create(context, &body, NULL, &tidy, &weights, &error));
    test_keep(weights);
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(test_keep(tidy));
    vrrig_transform *rest = TEST_ARRAY(vrrig_transform, desc.joint_count);
    m4 *world = TEST_ARRAY(m4, desc.joint_count);
    vrrigi_random random = {1};
    for (uint32_t j = 0; j < desc.joint_count; j++) {
        const vrrig_transform frame = transform_make(tidy->positions[j], random_rotation(&random, VRRIGI_PI));
        world[j] = m4_from_transform(&frame);
        rest[j] = j == 0 ? frame : m4_to_transform(m4_mul(m4_inverse(world[desc.parents[j]]), world[j]));
    }
    desc.rest = rest;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &original));
    ASSERT_OK(vrrig_editor_create(context, original, &editor, &error));
}

static const vrrig_skeleton *now(void)
{
    return vrrig_editor_skeleton(editor);
}

static uint32_t joint(const char *name)
{
    const int32_t found = vrrig_skeleton_find_joint(now(), name);
    ASSERT(found != VRRIG_NONE, "there is no joint %s", name);
    return (uint32_t)found;
}

static v3 position(const char *name)
{
    return now()->positions[joint(name)];
}

static const char *parent(const char *name)
{
    return now()->names[now()->parents[joint(name)]];
}

static v3 axis(const char *name, int column)
{
    return m4_column(now()->bind[joint(name)], column);
}

// Ends a test: so many of the original joints must have moved, and every role must be with its old joint.
static void finish(uint32_t moved)
{
    int32_t *sources = TEST_ARRAY(int32_t, now()->joint_count);
    ASSERT_OK(vrrig_editor_get_sources(editor, sources, now()->joint_count, &error));
    uint32_t count = 0;
    for (uint32_t j = 0; j < now()->joint_count; j++)
        count += sources[j] != VRRIG_NONE && v3_distance(now()->positions[j], original->positions[sources[j]]) > 1e-4f;
    assert_int_equal(count, moved);
    for (int bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        if (now()->humanoid[bone] != VRRIG_NONE && sources[now()->humanoid[bone]] != VRRIG_NONE)
            assert_int_equal(sources[now()->humanoid[bone]], bone);
    vrrig_editor_destroy(editor);
}

static const float back[3] = {0, 0, -0.1f};

TEST(adding)
{
    begin(0.7f);
    ASSERT_OK(vrrig_editor_add(editor, "tail", VRRIG_BONE_HIPS, back, VRRIG_EDIT_RELATIVE, &error));
    ASSERT_OK(vrrig_editor_add(editor, "tip", (int32_t)joint("tail"), back, VRRIG_EDIT_NO_WEIGHT, &error));
    ASSERT_V3_NEAR(position("tail"), v3_add(position("hips"), v3_load(back)), 1e-5);
    ASSERT_V3_NEAR(position("tip"), v3_load(back), 1e-5);
    assert_string_equal(parent("tip"), "tail");
    assert_true(now()->deforms[joint("tail")] && !now()->deforms[joint("tip")]);
    assert_memory_equal(now()->rest, original->rest, original->joint_count * sizeof *original->rest);
    finish(0);
}

TEST(moving_leaves_the_children_unless_told)
{
    begin(0.7f);
    const v3 target = v3_make(0.4f, 1.1f, 0.1f), old_axis = axis("leftLowerArm", 1);
    ASSERT_OK(vrrig_editor_move(editor, VRRIG_BONE_LEFT_LOWER_ARM, target.raw, 0, &error));
    ASSERT_V3_NEAR(position("leftLowerArm"), target, 1e-5);
    ASSERT_V3_NEAR(axis("leftLowerArm", 1), old_axis, 1e-5);
    ASSERT_OK(vrrig_editor_move(editor, VRRIG_BONE_LEFT_FOOT, back, VRRIG_EDIT_RELATIVE | VRRIG_EDIT_SUBTREE, &error));
    ASSERT_V3_NEAR(position("leftToes"), v3_add(original->positions[VRRIG_BONE_LEFT_TOES], v3_load(back)), 1e-5);
    finish(4);
}

static float total_weight(const vrrig_weights *of, uint32_t on)
{
    float total = 0;
    for (uint32_t i = 0; i < of->vertex_count * of->influences; i++)
        total += of->joints[i] == on ? of->weights[i] : 0;
    return total;
}

TEST(removing_passes_on_children_and_weight)
{
    begin(0.7f);
    ASSERT_OK(vrrig_editor_remove(editor, joint("chest"), 0, &error));
    ASSERT_OK(vrrig_editor_remove(editor, joint("leftFoot"), VRRIG_EDIT_SUBTREE, &error));
    assert_string_equal(parent("upperChest"), "spine");
    assert_int_equal(now()->joint_count, original->joint_count - 4);
    ASSERT_FAILS(vrrig_editor_set_names(editor, VRRIG_NAMES_UNREAL, &error), VRRIG_ERROR_UNSUITABLE, "leftFoot");

    vrrig_weights *carried;
    ASSERT_OK(vrrig_editor_carry_weights(editor, weights, &carried, &error));
    test_keep(carried);
    ASSERT_NEAR(total_weight(carried, joint("spine")),
                total_weight(weights, VRRIG_BONE_SPINE) + total_weight(weights, VRRIG_BONE_CHEST), 0.01);
    ASSERT_NEAR(total_weight(carried, joint("rightHand")), total_weight(weights, VRRIG_BONE_RIGHT_HAND), 0.01);
    ASSERT_FAILS(vrrig_editor_carry_weights(editor, carried, &carried, &error), VRRIG_ERROR_ARGUMENT, "editing began");
    finish(0);
}

TEST(reparenting_under_a_later_joint_reorders)
{
    begin(0.7f);
    ASSERT_OK(vrrig_editor_add(editor, "root", VRRIG_NONE, back, 0, &error));
    ASSERT_OK(vrrig_editor_reparent(editor, joint("hips"), (int32_t)joint("root"), &error));
    ASSERT_OK(vrrig_editor_reparent(editor, joint("jaw"), (int32_t)joint("rightHand"), &error));
    assert_int_equal(joint("root"), 0);
    assert_string_equal(parent("jaw"), "rightHand");
    finish(0);
}

TEST(an_uneven_scale_above_a_joint_moves_nothing_below_it)
{
    const int32_t parents[] = {VRRIG_NONE, VRRIG_NONE, 1, 2};
    vrrig_transform rest[4];
    for (int j = 0; j < 4; j++)
        rest[j] = transform_make(V3_X, quat_about(V3_Z, 0.3f * (float)j));
    rest[0].scale[0] = 2;
    const vrrig_skeleton_desc desc = {.size = sizeof desc, .joint_count = 4, .parents = parents, .rest = rest};
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &original));
    ASSERT_OK(vrrig_editor_create(context, original, &editor, &error));
    ASSERT_OK(vrrig_editor_reparent(editor, 1, 0, &error));
    ASSERT_V3_NEAR(position("joint3"), original->positions[3], 1e-5);
    ASSERT_OK(vrrig_editor_remove(editor, 0, 0, &error));
    finish(0);
}

TEST(mirroring_moves_twins_and_restores_missing_ones)
{
    begin(0.7f);
    ASSERT_OK(vrrig_editor_remove(editor, joint("rightHand"), VRRIG_EDIT_SUBTREE, &error));
    ASSERT_OK(
        vrrig_editor_move(editor, joint("leftLowerArm"), (float[]){0.05f, 0, 0.02f}, VRRIG_EDIT_RELATIVE, &error));
    ASSERT_OK(vrrig_editor_mirror(editor, joint("leftUpperArm"), NULL, &error));
    assert_int_equal(now()->joint_count, original->joint_count);
    for (vrrig_bone left = VRRIG_BONE_LEFT_EYE; left < VRRIG_BONE_RIGHT_EYE; left++) {
        const v3 image = v3_mul(now()->positions[now()->humanoid[left]], v3_make(-1, 1, 1));
        ASSERT_V3_NEAR(position(vrrig_bone_name(left + VRRIG_BONES_PER_SIDE)), image, 1e-4);
    }
    assert_int_equal(now()->humanoid[VRRIG_BONE_RIGHT_HAND], joint("rightHand"));
    assert_string_equal(parent("rightHand"), "rightLowerArm");
    ASSERT_V3_NEAR(axis("rightHand", 1), v3_mul(axis("leftHand", 1), v3_make(-1, 1, 1)), 1e-4);
    ASSERT_ABOVE(m4_determinant(now()->bind[joint("rightHand")]), 0.99);
    finish(2);
}

TEST(mirroring_knows_the_usual_spellings_of_a_side)
{
    static const char *const pairs[][2] = {{"wing.L", "wing.R"},
                                           {"r_fin", "l_fin"},
                                           {"lHorn", "rHorn"},
                                           {"LTusk", "RTusk"},
                                           {"Bip01 L Ear", "Bip01 R Ear"},
                                           {"rig:RightPaw", "rig:LeftPaw"},
                                           {"claw_01_l", "claw_01_r"}};
    begin(0);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(pairs); i++) {
        ASSERT_OK(vrrig_editor_add(editor, pairs[i][0], 0, back, 0, &error));
        ASSERT_OK(vrrig_editor_mirror(editor, joint(pairs[i][0]), (float[]){0, 0, 2, 1}, &error));
        ASSERT_V3_NEAR(position(pairs[i][1]), v3_make(0, 0, 1.1f), 1e-5);
    }
    ASSERT_OK(vrrig_editor_add(editor, "brightCleftLeg", 0, back, 0, &error));
    ASSERT_FAILS(vrrig_editor_mirror(editor, joint("brightCleftLeg"), NULL, &error), VRRIG_ERROR_ARGUMENT, "no side");
    finish(0);
}

TEST(a_refused_edit_names_its_cause_and_changes_nothing)
{
    begin(0);
    ASSERT_FAILS(vrrig_editor_add(editor, "head", 0, back, 0, &error), VRRIG_ERROR_ARGUMENT, "already");
    ASSERT_FAILS(vrrig_editor_add(editor, "tail", -2, back, 0, &error), VRRIG_ERROR_ARGUMENT, "no joint -2");
    ASSERT_FAILS(vrrig_editor_move(editor, 0, (float[]){0, NAN, 0}, 0, &error), VRRIG_ERROR_ARGUMENT, "not finite");
    ASSERT_FAILS(vrrig_editor_move(editor, 0, back, VRRIG_EDIT_NO_WEIGHT, &error), VRRIG_ERROR_ARGUMENT, "flag");
    ASSERT_FAILS(vrrig_editor_rename(editor, 0, "", &error), VRRIG_ERROR_ARGUMENT, "empty");
    ASSERT_FAILS(vrrig_editor_remove(editor, 0, VRRIG_EDIT_SUBTREE, &error), VRRIG_ERROR_ARGUMENT, "remain");
    ASSERT_FAILS(vrrig_editor_reparent(editor, VRRIG_BONE_SPINE, VRRIG_BONE_HEAD, &error), VRRIG_ERROR_ARGUMENT,
                 "loop");
    ASSERT_FAILS(vrrig_editor_mirror(editor, VRRIG_BONE_LEFT_EYE, (float[]){0, 0, 0, 1}, &error), VRRIG_ERROR_ARGUMENT,
                 "direction");
    ASSERT_FAILS(vrrig_editor_set_names(editor, 9, &error), VRRIG_ERROR_ARGUMENT, "convention");
    ASSERT_FAILS(vrrig_editor_set_axes(NULL, 0, &error), VRRIG_ERROR_ARGUMENT, "editor");
    assert_ptr_equal(now(), original);
    finish(0);
}

TEST(random_edits_move_no_other_joint)
{
    vrrigi_random random = {2};
    begin(0.7f);
    for (int step = 0; step < 300; step++) {
        const uint32_t a = random_below(&random, now()->joint_count), b = random_below(&random, now()->joint_count);
        const char name[] = {(char)('a' + step / 26), (char)('a' + step % 26), 0};
        if (step % 3 == 0)
            ASSERT_OK(vrrig_editor_add(editor, name, (int32_t)a, back, VRRIG_EDIT_RELATIVE, &error));
        else if (step % 3 == 1)
            ASSERT_OK(vrrig_editor_remove(editor, a, 0, &error));
        else if (!vrrigi_skeleton_is_under(now(), (int32_t)b, (int32_t)a))
            ASSERT_OK(vrrig_editor_reparent(editor, a, (int32_t)b, &error));
    }
    finish(0);
}

TEST(each_convention_has_its_names_and_is_recognised_again)
{
    static const char *const expected[][5] = {
        {"hips", "rightLowerLeg", "leftThumbMetacarpal", "leftLowerArmTwist1", "headEnd"},
        {"mixamorig:Hips", "mixamorig:RightLeg", "mixamorig:LeftHandThumb1", "mixamorig:LeftForeArmTwist1",
         "mixamorig:HeadTop_End"},
        {"Hips", "RightLowerLeg", "LeftThumbProximal", "LeftLowerArmTwist1", "HeadEnd"},
        {"pelvis", "calf_r", "thumb_01_l", "lowerarm_twist_02_l", "head_end"},
        {"Hips", "RightLeg", "LeftHandThumb1", "LeftForeArmTwist1", "HeadTop_End"}};
    begin(0);
    const uint32_t twist = now()->joint_count;
    ASSERT_OK(vrrig_editor_add(editor, "twist_a", VRRIG_BONE_LEFT_LOWER_ARM, (float[]){0.08f, 0, 0},
                               VRRIG_EDIT_RELATIVE, &error));
    ASSERT_OK(vrrig_editor_add(editor, "twist_b", VRRIG_BONE_LEFT_LOWER_ARM, (float[]){0.16f, 0, 0},
                               VRRIG_EDIT_RELATIVE, &error));
    ASSERT_OK(vrrig_editor_add(editor, "ball_l", 0, back, 0, &error));
    for (vrrig_names names = VRRIG_NAMES_BVH + 1; names-- > 0;) {
        ASSERT_OK(vrrig_editor_set_names(editor, names, &error));
        assert_int_equal(joint(expected[names][0]), VRRIG_BONE_HIPS);
        assert_int_equal(joint(expected[names][1]), VRRIG_BONE_RIGHT_LOWER_LEG);
        assert_int_equal(joint(expected[names][2]), VRRIG_BONE_LEFT_THUMB_METACARPAL);
        assert_int_equal(joint(expected[names][3]), twist);
        assert_int_equal(now()->parents[joint(expected[names][4])], VRRIG_BONE_HEAD);

        vrrig_skeleton_desc desc = vrrigi_skeleton_describe(now());
        vrrig_skeleton *reread;
        desc.humanoid = NULL;
        ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &reread));
        assert_memory_equal(reread->humanoid, original->humanoid, sizeof reread->humanoid);
    }
    assert_int_equal(joint("ball_l.001"), twist + 2);
    finish(0);
}

TEST(model_axes_leave_no_joint_turned)
{
    begin(0.7f);
    ASSERT_OK(vrrig_editor_set_axes(editor, VRRIG_JOINT_AXES_MODEL, &error));
    for (uint32_t j = 0; j < now()->joint_count; j++)
        ASSERT_QUAT_NEAR(quat_load(now()->rest[j].rotation), QUAT_IDENTITY, 1e-5);
    finish(0);
}

TEST(bone_axes_run_along_the_bones_in_any_rest_pose)
{
    for (int pose = 0; pose < 3; pose++) {
        begin(0.7f * (float)pose);
        ASSERT_OK(vrrig_editor_set_axes(editor, VRRIG_JOINT_AXES_BONE, &error));
        static const char *const children[] = {
            "spine", "neck", "leftLowerArm", "rightHand", "leftFoot", "rightIndexDistal", "leftToes"};
        for (size_t i = 0; i < VRRIGI_COUNT_OF(children); i++) {
            const char *name = parent(children[i]);
            ASSERT_V3_NEAR(axis(name, 1), v3_unit(v3_sub(position(children[i]), position(name))), 1e-3);
            ASSERT_ABOVE(v3_dot(axis(name, 2), strcmp(name, "leftFoot") == 0 ? V3_Y : V3_Z), 0.8);
        }
        ASSERT_V3_NEAR(axis("leftHand", 1), axis("leftLowerArm", 1), 0.3);
        finish(0);
    }
}

static vrrig_result edit_on(vrrig_context *own, __attribute__((unused)) vrrig_progress_fn progress,
                            __attribute__((unused)) void *user, __attribute__((unused)) void *argument)
{
    vrrig_editor *other = NULL;
    vrrig_weights *carried = NULL;
    vrrig_result result = vrrig_editor_create(own, original, &other, &error);
    result = result ? result : vrrig_editor_add(other, "wing.L", 0, back, 0, &error);
    result = result ? result : vrrig_editor_mirror(other, original->joint_count, NULL, &error);
    result = result ? result : vrrig_editor_set_names(other, VRRIG_NAMES_MIXAMO, &error);
    result = result ? result : vrrig_editor_set_axes(other, VRRIG_JOINT_AXES_BONE, &error);
    result = result ? result : vrrig_editor_carry_weights(other, weights, &carried, &error);
    vrrig_weights_destroy(carried);
    vrrig_editor_destroy(other);
    return result;
}

TEST(it_survives_failed_allocations)
{
    begin(0);
    test_fail_allocations(edit_on, NULL, 1);
    finish(0);
}

RUN_TESTS(CASE(adding), CASE(moving_leaves_the_children_unless_told), CASE(removing_passes_on_children_and_weight),
          CASE(reparenting_under_a_later_joint_reorders), CASE(an_uneven_scale_above_a_joint_moves_nothing_below_it),
          CASE(mirroring_moves_twins_and_restores_missing_ones), CASE(mirroring_knows_the_usual_spellings_of_a_side),
          CASE(a_refused_edit_names_its_cause_and_changes_nothing), CASE(random_edits_move_no_other_joint),
          CASE(each_convention_has_its_names_and_is_recognised_again), CASE(model_axes_leave_no_joint_turned),
          CASE(bone_axes_run_along_the_bones_in_any_rest_pose), CASE(it_survives_failed_allocations))
