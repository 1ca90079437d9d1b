#include "stage.h"

#include "humanoid/anatomy.h"

#include <stdio.h>

#define MM 1e-3f

TEST(a_humanoid_has_the_papers_handles_and_hips_and_chest)
{
    stage s = stage_person();
    const char *const names[] = {"hips",       "chest",     "head",       "leftWrist", "leftElbow",
                                 "leftHand",   "leftAnkle", "leftKnee",   "leftFoot",  "rightWrist",
                                 "rightElbow", "rightHand", "rightAnkle", "rightKnee", "rightFoot"};
    assert_int_equal(s.handle_count, VRRIGI_COUNT_OF(names));
    for (uint32_t i = 0; i < s.handle_count; i++) {
        assert_string_equal(vrrig_poser_handle_name(s.poser, i), names[i]);
        assert_int_equal(s.handles[i].pinned, strstr(names[i], "Ankle") != NULL);
        for (uint32_t other = 0; other < i; other++)
            ASSERT_ABOVE(v3_distance(v3_load(s.handles[i].position), v3_load(s.handles[other].position)),
                         s.handles[i].radius + s.handles[other].radius);
    }
    assert_null(vrrig_poser_handle_name(s.poser, s.handle_count));
}

TEST(wrists_and_ankles_follow_their_handles)
{
    stage s = stage_person();
    const v3 target = v3_make(0.15f, 1.3f, 0.35f);
    stage_shift(&s, "leftWrist", v3_sub(target, stage_where(&s, "leftWrist")));
    ASSERT_V3_NEAR(stage_where(&s, "leftWrist"), target, MM);
    ASSERT_BELOW(stage_joint(&s, "leftElbow").position.y, target.y);

    const vrrigi_frame foot = stage_joint(&s, "rightAnkle");
    stage_shift(&s, "rightAnkle", v3_make(0, 0.3f, 0.2f));
    ASSERT_V3_NEAR(stage_where(&s, "rightAnkle"), v3_add(foot.position, v3_make(0, 0.3f, 0.2f)), MM);
    ASSERT_QUAT_NEAR(stage_joint(&s, "rightAnkle").rotation, foot.rotation, 1e-3);
    ASSERT_ABOVE(stage_joint(&s, "rightKnee").position.z, 0.25f);
}

TEST(the_other_handles_turn_their_part_and_leave_the_end_in_place)
{
    const struct {
        const char *handle, *end;
        v3 by;
    } cases[] = {{"leftElbow", "leftWrist", {{0.1f, 0.15f, 0}}}, {"leftHand", "leftWrist", {{0, 0.1f, 0}}},
                 {"leftKnee", "leftAnkle", {{0.1f, 0, 0}}},      {"leftFoot", "leftAnkle", {{0.1f, 0, 0}}},
                 {"head", "leftWrist", {{0.1f, 0.05f, 0}}},      {"chest", "leftAnkle", {{0, 0, 0.1f}}}};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(cases); i++) {
        stage s = stage_person();
        stage_shift(&s, "hips", v3_make(0, -0.1f, 0));
        stage_shift(&s, "leftWrist", v3_make(-0.3f, 0, 0.3f));
        const v3 end = stage_where(&s, cases[i].end), target = v3_add(stage_where(&s, cases[i].handle), cases[i].by);
        stage_shift(&s, cases[i].handle, cases[i].by);
        ASSERT_V3_NEAR(stage_where(&s, cases[i].end), end, MM / 10);
        ASSERT_BELOW(v3_distance(stage_where(&s, cases[i].handle), target), 0.75f * v3_length(cases[i].by));
    }
}

TEST(pins_hold_the_feet_and_the_feet_hold_the_hips)
{
    stage s = stage_person();
    const vrrigi_frame foot = stage_joint(&s, "leftAnkle");
    const v3 hips = stage_where(&s, "hips");
    stage_shift(&s, "hips", v3_make(0.1f, -0.4f, -0.15f));
    ASSERT_V3_NEAR(stage_where(&s, "hips"), v3_add(hips, v3_make(0.1f, -0.4f, -0.15f)), MM);
    ASSERT_QUAT_NEAR(stage_joint(&s, "leftAnkle").rotation, foot.rotation, 1e-3);
    stage_shift(&s, "hips", v3_make(0, 2, 0));
    ASSERT_V3_NEAR(stage_where(&s, "leftAnkle"), foot.position, MM);
    ASSERT_NEAR(stage_where(&s, "hips").y, hips.y, 0.01);

    ASSERT_OK(vrrig_poser_pin(s.poser, stage_handle(&s, "leftAnkle"), 0, &error));
    ASSERT_OK(vrrig_poser_pin(s.poser, stage_handle(&s, "rightAnkle"), 0, &error));
    stage_shift(&s, "hips", V3_Y);
    ASSERT_V3_NEAR(stage_where(&s, "leftAnkle"), v3_add(foot.position, V3_Y), MM);
}

// These ranges are anatomy's, stated apart from the library's cones.
static void check_anatomy(const stage *s)
{
    vrrigi_t_pose t;
    vrrigi_body_pose body;
    ASSERT_OK(vrrigi_t_pose_init(&t, s->skeleton, &error));
    vrrigi_t_pose_read(&t, s->skeleton, s->pose, &body);
    for (int limb = 0; limb < VRRIGI_LIMB_COUNT; limb++) {
        const vrrigi_limb_parts *parts = &vrrigi_limbs[limb];
        const quat *turn = body.rotation + parts->bone;
        const v3 *at = body.position + parts->bone, *rest = t.position + parts->bone;
        const quat bend = quat_mul(quat_inverse(turn[0]), turn[1]);
        ASSERT_NEAR(quat_twist(bend, parts->hinge), RADIANS(75), RADIANS(88));
        ASSERT_BELOW(v3_angle(quat_rotate(bend, parts->hinge), parts->hinge), RADIANS(25));
        ASSERT_BELOW(v3_angle(quat_rotate(turn[1], parts->along), quat_rotate(turn[2], parts->along)), RADIANS(81));
        ASSERT_NEAR(v3_distance(at[0], at[1]) / v3_distance(rest[0], rest[1]), 1, 1e-3);
        ASSERT_NEAR(v3_distance(at[1], at[2]) / v3_distance(rest[1], rest[2]), 1, 1e-3);
        if (is_leg(limb))
            ASSERT_ABOVE(quat_unrotate(body.rotation[VRRIG_BONE_HIPS], v3_unit(v3_sub(at[1], at[0]))).z, -0.75f);
    }
    const quat head = quat_mul(quat_inverse(body.rotation[t.parent[VRRIG_BONE_NECK]]), body.rotation[VRRIG_BONE_HEAD]);
    ASSERT_BELOW(quat_angle(head), RADIANS(110));
}

// Whatever is dragged wherever, pinned ends stay, and only rotations and the root's place change.
static void shake(stage *s, uint64_t seed, int moves, bool is_person)
{
    vrrigi_random random = {seed};
    vrrig_pose_handle *before = TEST_ARRAY(vrrig_pose_handle, s->handle_count);
    const float size = s->handles[0].radius * 32;
    for (int i = 0; i < moves; i++) {
        memcpy(before, s->handles, s->handle_count * sizeof *before);
        const uint32_t handle = random_below(&random, s->handle_count);
        const v3 target = v3_add_scaled(v3_load(before[handle].position), random_in_ball(&random), 0.6f * size);
        const quat rotation = quat_mul(random_rotation(&random, 3), quat_load(before[handle].rotation));
        ASSERT_OK(vrrig_poser_move(s->poser, handle, target.raw, i % 3 ? NULL : rotation.raw, &error));
        vrrig_poser_end_drag(s->poser);
        stage_look(s);
        ASSERT(f_all_finite(s->pose->position, (size_t)10 * s->joint_count), "the pose is not finite");
        for (uint32_t other = 0; other < s->handle_count; other++)
            if (before[other].pinned && other != handle)
                ASSERT_V3_NEAR(v3_load(s->handles[other].position), v3_load(before[other].position), 2 * MM * size);
        if (is_person)
            check_anatomy(s);
    }
}

TEST(random_drags_keep_pins_and_limits_on_any_rig)
{
    for (int i = 0; i < 4; i++) {
        const disguise_options options = {
            .turn = {{0, (float)i, 0}}, .scale = i % 2 ? 100 : 1, .random_axes = true, .biped = i > 1};
        stage s = stage_make(disguise_make(plain_skeleton(NULL), options).skeleton, NULL);
        shake(&s, (uint64_t)i, 60, true);
    }
    stage beast = stage_make(beast_skeleton(), NULL);
    shake(&beast, 1, 60, false);
}

TEST(random_drags_keep_pins_and_limits_on_real_characters)
{
    const char *const files[] = {"rocketbox-male-01",
                                 "makehuman-child",
                                 "kaykit-barbarian",
                                 "cesium-man",
                                 "sintel",
                                 "fox",
                                 "horse",
                                 "spider",
                                 "dragon"};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(files); i++) {
        char name[64];
        vrrig_model *model;
        snprintf(name, sizeof name, "characters/%s.glb", files[i]);
        ASSERT_OK(vrrig_model_load(context, test_data_path(name), NULL, &model, &error));
        stage s = stage_make(vrrig_model_skeleton(test_keep(model)), NULL);
        assert_string_equal(vrrig_poser_handle_name(s.poser, 0), i < 5 ? "hips" : "root");
        shake(&s, i, 40, i < 5);
    }
}

TEST(a_rigs_axes_and_scale_change_no_pose)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const disguise_options options = {.scale = 10, .random_axes = true, .biped = true};
    stage a = stage_make(plain, NULL), b = stage_make(disguise_make(plain, options).skeleton, NULL);
    for (uint32_t i = 0; i < a.handle_count; i++) {
        const v3 by = v3_make(0.05f, i == 0 ? -0.2f : 0.1f, 0.1f);
        stage_shift(&a, vrrig_poser_handle_name(a.poser, i), by);
        stage_shift(&b, vrrig_poser_handle_name(a.poser, i), v3_scale(by, 10));
    }
    for (uint32_t i = 0; i < a.handle_count; i++)
        ASSERT_V3_NEAR(v3_scale(v3_load(b.handles[i].position), 0.1f), v3_load(a.handles[i].position), 3 * MM);
}

TEST(a_drag_is_smooth_comes_back_and_allocates_once)
{
    stage s = stage_person();
    const v3 home = stage_where(&s, "rightWrist"), elbow = stage_joint(&s, "rightElbow").position;
    const v3 way[] = {home,
                      {{-0.2f, 1.1f, 0.3f}},
                      {{0.1f, 1.4f, 0.3f}},
                      {{-0.3f, 1.8f, 0.1f}},
                      {{-0.6f, 1.3f, 0}},
                      {{-0.2f, 1, -0.2f}}};
    ASSERT_OK(vrrig_poser_move(s.poser, stage_handle(&s, "rightWrist"), home.raw, NULL, &error));
    const uint64_t allocations = test_allocation_count();
    v3 last = elbow;
    for (int step = 0; step <= 1200; step++) {
        const v3 target = v3_lerp(way[step / 200 % 6], way[(step / 200 + 1) % 6], (float)(step % 200) / 200);
        ASSERT_OK(vrrig_poser_move(s.poser, stage_handle(&s, "rightWrist"), target.raw, NULL, &error));
        ASSERT_V3_NEAR(stage_joint(&s, "rightElbow").position, last, 0.035f);
        last = stage_joint(&s, "rightElbow").position;
    }
    ASSERT_V3_NEAR(last, elbow, MM);
    assert_int_equal(test_allocation_count(), allocations);
    assert_int_equal(vrrig_poser_undo_count(s.poser), 1);
}

TEST(a_creature_gets_a_handle_for_each_run_of_joints)
{
    stage s = stage_make(beast_skeleton(), NULL);
    assert_int_equal(s.handle_count, 1 + 2 * 7);
    const v3 foot = stage_where(&s, "foot0"), tail = stage_where(&s, "tail2"), chest = stage_where(&s, "back2");
    assert_true(s.handles[stage_handle(&s, "foot0")].pinned && !s.handles[stage_handle(&s, "tail2")].pinned);
    stage_shift(&s, "tail2", v3_make(0.1f, 0.05f, 0.1f));
    ASSERT_V3_NEAR(stage_where(&s, "tail2"), v3_add(tail, v3_make(0.1f, 0.05f, 0.1f)), MM);
    stage_shift(&s, "back2", v3_make(0, -0.15f, -0.05f));
    ASSERT_V3_NEAR(stage_where(&s, "back2"), v3_add(chest, v3_make(0, -0.15f, -0.05f)), MM);
    const float knee = stage_joint(&s, "foot0.bend").position.x;
    stage_shift(&s, "foot0.bend", v3_make(0.1f, 0, 0));
    ASSERT_ABOVE(fabsf(stage_joint(&s, "foot0.bend").position.x - knee), 0.01f);
    ASSERT_V3_NEAR(stage_where(&s, "foot0"), foot, MM);
}

TEST(the_caller_may_name_chains_and_limits)
{
    const vrrig_chain finger = {VRRIG_BONE_LEFT_INDEX_PROXIMAL, VRRIG_BONE_LEFT_INDEX_DISTAL};
    const vrrig_ik_limit locked = {.joint = VRRIG_BONE_LEFT_INDEX_PROXIMAL};
    vrrig_poser_desc desc = {sizeof desc, .chain_count = 1, .chains = &finger, .limits = &locked, .limit_count = 1};
    stage s = stage_make(plain_skeleton(NULL), &desc);
    stage_shift(&s, "leftIndexDistal", v3_make(-0.01f, -0.02f, 0));
    ASSERT_BELOW(quat_angle(quat_load(s.pose[VRRIG_BONE_LEFT_INDEX_PROXIMAL].rotation)), 1e-4);
    ASSERT_ABOVE(quat_angle(quat_load(s.pose[VRRIG_BONE_LEFT_INDEX_INTERMEDIATE].rotation)), 0.3);

    vrrig_poser *poser;
    desc.chains = &(vrrig_chain){VRRIG_BONE_HEAD, VRRIG_BONE_LEFT_HAND};
    ASSERT_FAILS(vrrig_poser_create(context, s.skeleton, &desc, &poser, &error), VRRIG_ERROR_ARGUMENT, "does not hang");
    desc.chain_count = VRRIG_MAX_POSER_CHAINS + 1;
    ASSERT_FAILS(vrrig_poser_create(context, s.skeleton, &desc, &poser, &error), VRRIG_ERROR_LIMIT, "chains");
}

TEST(steps_are_undone_and_redone_and_the_oldest_forgotten)
{
    stage s = stage_person();
    stage_shift(&s, "hips", v3_make(0, -0.2f, 0));
    const v3 low = stage_where(&s, "hips");
    ASSERT_OK(vrrig_poser_set_pose(s.poser, NULL, 0, &error));
    assert_true(vrrig_poser_undo(s.poser) && vrrig_poser_undo(s.poser) && !vrrig_poser_undo(s.poser));
    assert_int_equal(vrrig_poser_redo_count(s.poser), 2);
    assert_true(vrrig_poser_redo(s.poser));
    ASSERT_V3_NEAR(stage_where(&s, "hips"), low, 1e-9);
    for (int i = 0; i < 200; i++)
        ASSERT_OK(vrrig_poser_set_pose(s.poser, s.pose, s.joint_count, &error));
    assert_int_equal(vrrig_poser_undo_count(s.poser), 128);
    assert_false(vrrig_poser_redo(s.poser));
}

TEST(bad_input_is_named_and_changes_nothing)
{
    stage s = stage_person();
    const float nan[4] = {NAN}, zero[4] = {0};
    ASSERT_FAILS(vrrig_poser_move(s.poser, 15, zero, NULL, &error), VRRIG_ERROR_ARGUMENT, "no handle 15");
    ASSERT_FAILS(vrrig_poser_move(s.poser, 0, nan, NULL, &error), VRRIG_ERROR_DATA, "\"hips\"");
    ASSERT_FAILS(vrrig_poser_move(s.poser, 2, NULL, zero, &error), VRRIG_ERROR_DATA, "\"head\"");
    ASSERT_FAILS(vrrig_poser_pin(s.poser, 2, 1, &error), VRRIG_ERROR_ARGUMENT, "cannot be pinned");
    ASSERT_FAILS(vrrig_poser_get_handles(s.poser, s.handles, 3, &error), VRRIG_ERROR_CAPACITY, "handles");
    s.pose[VRRIG_BONE_CHEST].scale[0] = 2;
    ASSERT_FAILS(vrrig_poser_set_pose(s.poser, s.pose, s.joint_count, &error), VRRIG_ERROR_UNSUITABLE, "\"chest\"");
    assert_int_equal(vrrig_poser_undo_count(s.poser), 0);
}

RUN_TESTS(CASE(a_humanoid_has_the_papers_handles_and_hips_and_chest), CASE(wrists_and_ankles_follow_their_handles),
          CASE(the_other_handles_turn_their_part_and_leave_the_end_in_place),
          CASE(pins_hold_the_feet_and_the_feet_hold_the_hips), CASE(random_drags_keep_pins_and_limits_on_any_rig),
          CASE(random_drags_keep_pins_and_limits_on_real_characters), CASE(a_rigs_axes_and_scale_change_no_pose),
          CASE(a_drag_is_smooth_comes_back_and_allocates_once), CASE(a_creature_gets_a_handle_for_each_run_of_joints),
          CASE(the_caller_may_name_chains_and_limits), CASE(steps_are_undone_and_redone_and_the_oldest_forgotten),
          CASE(bad_input_is_named_and_changes_nothing))
