#include "support/test.h"

#include "clip/recording.h"
#include "skin/weights.h"

static vrrig_model *mannequin_model(bool rigged)
{
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    body.detail = 0;
    body.arm_angle = 0.7f;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_model *model;
    ASSERT_OK(vrrig_mannequin_create(context, &body, &mesh, &skeleton, &weights, &error));
    ASSERT_OK(vrrig_model_create(context, test_keep(mesh), &model, &error));
    test_keep(skeleton);
    test_keep(weights);
    if (rigged)
        ASSERT_OK(vrrig_model_set_rig(model, skeleton, weights, NULL, &error));
    return test_keep(model);
}

static v3 joint_at(const vrrig_model *model, const char *name)
{
    uint32_t joint;
    ASSERT_OK(vrrig_skeleton_lookup_joint(vrrig_model_skeleton(model), name, &joint, &error));
    return vrrig_model_skeleton(model)->positions[joint];
}

TEST(a_model_is_rigged_and_stood_in_a_t_pose_of_a_given_height)
{
    vrrig_model *model = mannequin_model(false);
    const vrrig_prepare_desc prepare = {.size = sizeof prepare,
                                        .flags = VRRIG_PREPARE_T_POSE | VRRIG_PREPARE_SET_NAMES,
                                        .names = VRRIG_NAMES_UNREAL,
                                        .height = 1.2f};
    vrrig_rig *rig;
    ASSERT_OK(vrrig_model_rig(model, NULL, &prepare, &rig, &error));
    ASSERT_ABOVE(vrrig_rig_confidence(test_keep(rig)), 0.7);
    ASSERT_NEAR(vrrig_model_mesh(model)->low.y, 0, 1e-4);
    ASSERT_NEAR(vrrig_model_mesh(model)->high.y, 1.2, 1e-4);
    ASSERT_NEAR(joint_at(model, "hand_l").y, joint_at(model, "leftUpperArm").y, 1e-4);
    ASSERT_NEAR(joint_at(model, "pelvis").z, 0, 1e-4);
}

TEST(a_job_that_fails_late_leaves_the_model_as_it_was)
{
    vrrig_model *bare = mannequin_model(false), *rigged = mannequin_model(true);
    const vrrig_skeleton *before = vrrig_model_skeleton(rigged);
    const vrrig_prepare_desc prepare = {
        .size = sizeof prepare, .flags = VRRIG_PREPARE_SET_NAMES, .names = 99, .height = 3};
    ASSERT_FAILS(vrrig_model_rig(bare, NULL, &prepare, NULL, &error), VRRIG_ERROR_ARGUMENT, "99");
    ASSERT_FAILS(vrrig_model_prepare(rigged, &prepare, &error), VRRIG_ERROR_ARGUMENT, "99");
    assert_null(vrrig_model_skeleton(bare));
    assert_ptr_equal(vrrig_model_skeleton(rigged), before);
    ASSERT_FAILS(vrrig_model_prepare(bare, NULL, &error), VRRIG_ERROR_UNSUITABLE, "rig it first");
    ASSERT_FAILS(vrrig_model_prepare(rigged, &(vrrig_prepare_desc){.size = sizeof prepare, .height = -1}, &error),
                 VRRIG_ERROR_ARGUMENT, "height");
}

TEST(a_template_leaves_out_a_joint_that_bends_nothing)
{
    vrrig_model *model = mannequin_model(true);
    vrrig_editor *editor;
    vrrig_skeleton *pattern;
    ASSERT_OK(vrrig_editor_create(context, vrrig_model_skeleton(model), &editor, &error));
    ASSERT_OK(vrrig_editor_add(test_keep(editor), "pole", 0, (float[]){0, 0.5f, 1}, 0, &error));
    ASSERT_OK(vrrig_model_apply_editor(model, editor, NULL, &error));
    ASSERT_OK(vrrig_model_make_template(model, &pattern, &error));
    const int32_t pole = vrrig_skeleton_find_joint(test_keep(pattern), "pole");
    assert_true(vrrig_model_skeleton(model)->deforms[pole] && !pattern->deforms[pole]);
    assert_true(pattern->deforms[pattern->humanoid[VRRIG_BONE_LEFT_HAND]]);
}

TEST(a_tracked_model_has_the_clip_and_the_players_size_and_the_guides_lie_on_the_trackers)
{
    vrrig_model *model = mannequin_model(true);
    vrrig_mannequin_desc player;
    vrrig_recording *recording;
    vrrig_solver *solver;
    vrrig_tracker points[VRRIG_ROLE_COUNT];
    vrrig_mannequin_desc_init(&player, sizeof player);
    player.height = 1.4f;
    ASSERT_OK(vrrig_mannequin_perform(context, &player, NULL, NULL, &recording, NULL, &error));
    ASSERT_OK(vrrig_solver_create(context, vrrig_model_skeleton(model), NULL, &solver, &error));
    ASSERT_OK(vrrig_solver_get_guide(test_keep(solver), VRRIG_GUIDE_GOALS, points, VRRIG_ROLE_COUNT, &error));
    assert_int_equal(points[VRRIG_ROLE_HEAD].flags, 0);
    ASSERT_OK(vrrig_model_track(model, solver, test_keep(recording), NULL, "played", &error));
    assert_string_equal(vrrig_model_clip_name(model, 0), "played");
    ASSERT_NEAR(vrrig_model_mesh(model)->high.y, 1.4, 0.04);
    const vrrig_tracker *last = recording->trackers + (size_t)(recording->frame_count - 1) * VRRIG_ROLE_COUNT;
    for (vrrig_guide guide = VRRIG_GUIDE_ESTIMATE; guide <= VRRIG_GUIDE_GOALS; guide++) {
        ASSERT_OK(vrrig_solver_get_guide(solver, guide, points, VRRIG_ROLE_COUNT, &error));
        ASSERT_V3_NEAR(v3_load(points[VRRIG_ROLE_LEFT_HAND].position), v3_load(last[VRRIG_ROLE_LEFT_HAND].position),
                       0.12f);
    }
    ASSERT_FAILS(vrrig_model_track(model, solver, recording, NULL, NULL, &error), VRRIG_ERROR_ARGUMENT,
                 "another skeleton");
    ASSERT_OK(vrrig_model_fit_player(model, 1, &error));
    ASSERT_NEAR(joint_at(model, "leftEye").y, 1, 1e-3);
}

TEST(a_mistyped_joint_gets_a_suggestion_only_if_one_is_near)
{
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(mannequin_model(true));
    uint32_t joint = 7;
    ASSERT_FAILS(vrrig_skeleton_lookup_joint(skeleton, "LeftLowerarm", &joint, &error), VRRIG_ERROR_ARGUMENT,
                 "did you mean \"leftLowerArm\"");
    ASSERT_FAILS(vrrig_skeleton_lookup_joint(skeleton, "propeller", &joint, &error), VRRIG_ERROR_ARGUMENT, "no joint");
    assert_null(strstr(error.message, "did you mean"));
    assert_int_equal(joint, 7);
}

RUN_TESTS(CASE(a_model_is_rigged_and_stood_in_a_t_pose_of_a_given_height),
          CASE(a_job_that_fails_late_leaves_the_model_as_it_was),
          CASE(a_template_leaves_out_a_joint_that_bends_nothing),
          CASE(a_tracked_model_has_the_clip_and_the_players_size_and_the_guides_lie_on_the_trackers),
          CASE(a_mistyped_joint_gets_a_suggestion_only_if_one_is_near))
