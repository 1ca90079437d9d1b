// What an engine needs: any rig, any stage, its own animation, many avatars, and errors that name their cause.
#include "player.h"

#include "clip/recording.h"

// Plays the wave and the walk.
static void perform(player *p, const performance *show, uint32_t frame, vrrigi_frame stage)
{
    if (frame == 0)
        ASSERT_OK(calibrate_t_pose(p->solver, show->t_pose));
    ASSERT_OK(vrrig_recording_get_frame(show->recording, 200 + frame, p->trackers, VRRIG_ROLE_COUNT, &error));
    player_carry(p, stage);
    player_step(p);
}

TEST(joint_axes_rest_pose_and_root_scale_do_not_matter)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    vrrig_transform *a_pose = rest_pose_of(plain);
    turn_both_sides(a_pose, VRRIG_BONE_LEFT_UPPER_ARM, V3_Z, -45);
    const disguise_options disguises[] = {
        {.scale = 0.01f}, {.scale = 100}, {.random_axes = true, .rest = a_pose}, {.biped = true, .turn = {{0, 2, 0}}}};
    const performance show = performance_make(6, 90);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(disguises); i++) {
        player *usual = player_make(plain, VRRIG_ESTIMATOR_LEARNED);
        player *p = player_make(disguise_make(plain, disguises[i]).skeleton, VRRIG_ESTIMATOR_LEARNED);
        for (uint32_t frame = 0; frame < 250; frame++) {
            perform(usual, &show, frame, FRAME_IDENTITY);
            perform(p, &show, frame, FRAME_IDENTITY);
            ASSERT_BELOW(pose_gap(&p->now, &usual->now), 0.003f);
        }
        ASSERT_NEAR(p->status.scale * (disguises[i].scale > 0 ? disguises[i].scale : 1), 1, 1e-3f);
    }
}

TEST(a_crossed_uneven_or_armless_rig_is_refused_by_name)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(plain);
    vrrig_transform *rest = rest_pose_of(plain);
    vrrig_skeleton *skeleton;
    vrrig_solver *solver;
    desc.rest = rest;
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        rest[VRRIG_BONE_CHEST].scale[0] = mirrored ? -1 : 1.5f;
        ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));
        ASSERT_FAILS(vrrig_solver_create(context, skeleton, NULL, &solver, &error), VRRIG_ERROR_UNSUITABLE,
                     mirrored ? "the shoulders do not lie the way the hips do" : "\"chest\"");
    }
    int32_t humanoid[VRRIG_BONE_COUNT];
    memcpy(humanoid, plain->humanoid, sizeof humanoid);
    humanoid[VRRIG_BONE_RIGHT_LOWER_ARM] = VRRIG_NONE;
    desc.rest = plain->rest;
    desc.humanoid = humanoid;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));
    ASSERT_FAILS(vrrig_solver_create(context, skeleton, NULL, &solver, &error), VRRIG_ERROR_UNSUITABLE,
                 "rightLowerArm");
}

TEST(a_rig_with_only_the_required_bones_is_solved)
{
    const vrrig_bone optional[] = {VRRIG_BONE_CHEST,         VRRIG_BONE_UPPER_CHEST,    VRRIG_BONE_NECK,
                                   VRRIG_BONE_LEFT_SHOULDER, VRRIG_BONE_RIGHT_SHOULDER, VRRIG_BONE_LEFT_TOES,
                                   VRRIG_BONE_RIGHT_TOES};
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    int32_t humanoid[VRRIG_BONE_COUNT];
    memcpy(humanoid, plain->humanoid, sizeof humanoid);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(optional); i++)
        humanoid[optional[i]] = VRRIG_NONE;
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(plain);
    vrrig_skeleton *skeleton;
    desc.humanoid = humanoid;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));

    const performance show = performance_make(7, 90);
    player *usual = player_make(plain, VRRIG_ESTIMATOR_LEARNED), *p = player_make(skeleton, VRRIG_ESTIMATOR_LEARNED);
    for (uint32_t frame = 0; frame < 600; frame++) {
        perform(usual, &show, frame, FRAME_IDENTITY);
        perform(p, &show, frame, FRAME_IDENTITY);
        ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_HEAD], usual->now.position[VRRIG_BONE_HEAD], 1e-4f);
        ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_RIGHT_HAND], usual->now.position[VRRIG_BONE_RIGHT_HAND], 0.01f);
        ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_HIPS], usual->now.position[VRRIG_BONE_HIPS], 0.04f);
    }
}

static void check_stage(vrrigi_frame (*stage_at)(uint32_t frame))
{
    const performance show = performance_make(3, 90);
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *still = player_make(NULL, estimator), *p = player_make(NULL, estimator);
        for (uint32_t frame = 0; frame < 300; frame++) {
            const vrrigi_frame stage = stage_at(frame);
            p->frame.stage = transform_make(stage.position, stage.rotation);
            v3_store(p->frame.stage.scale, v3_make(stage.scale, stage.scale, stage.scale));
            perform(still, &show, frame, FRAME_IDENTITY);
            perform(p, &show, frame, stage);
            const v3 foot = frame_point(stage, still->now.position[VRRIG_BONE_LEFT_FOOT]);
            ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_LEFT_FOOT], foot, 0.003f * stage.scale);
            ASSERT_V3_NEAR(v3_load(p->status.centre_of_mass), frame_point(stage, v3_load(still->status.centre_of_mass)),
                           0.003f * stage.scale);
        }
    }
}

static vrrigi_frame teleporting(uint32_t frame)
{
    const float jumps = floorf((float)frame / 70);
    return (vrrigi_frame){quat_about(V3_Y, jumps), v3_make(7 * jumps, jumps, -3 * jumps), 1};
}

static vrrigi_frame rocking_ship(uint32_t frame)
{
    const float t = (float)frame * FRAME_SECONDS;
    return (vrrigi_frame){quat_exp(v3_make(0.2f * sinf(t), t, 0)), v3_make(5 * t, sinf(2 * t), 0), 1};
}

static vrrigi_frame z_up_centimetres(uint32_t frame)
{
    (void)frame;
    return (vrrigi_frame){quat_between(V3_Y, V3_Z), V3_ZERO, 100};
}

TEST(the_stage_may_teleport_move_and_have_any_up_and_unit)
{
    check_stage(teleporting);
    check_stage(rocking_ship);
    check_stage(z_up_centimetres);
}

TEST(trackers_that_jump_without_the_stage_take_the_body_along)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p = player_make(NULL, estimator);
        const v3 jump = v3_make(30, 0, -4);
        player_wait(p, 2);
        player_stand(p, jump, 0);
        player_step(p);
        ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_LEFT_FOOT], v3_add(p->before.position[VRRIG_BONE_LEFT_FOOT], jump),
                       0.002f);
    }
}

TEST(each_part_can_be_handed_to_the_animation)
{
    player *solved = player_make(NULL, VRRIG_ESTIMATOR_LEARNED), *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    vrrig_transform *animation = rest_pose_of(p->skeleton);
    turn_both_sides(animation, VRRIG_BONE_LEFT_LOWER_LEG, V3_X, 70);
    turn_both_sides(animation, VRRIG_BONE_LEFT_INDEX_PROXIMAL, V3_Z, -50);
    p->frame.animation = animation;
    p->frame.weights[VRRIG_REGION_LEFT_LEG] = 0;
    p->frame.weights[VRRIG_REGION_RIGHT_LEG] = 0.5f;
    player_wait(solved, 0.5f);
    player_wait(p, 0.5f);

    const vrrig_bone knee = VRRIG_BONE_RIGHT_LOWER_LEG;
    assert_memory_equal(&p->pose[VRRIG_BONE_LEFT_LOWER_LEG], &animation[VRRIG_BONE_LEFT_LOWER_LEG], sizeof *animation);
    assert_memory_equal(&p->pose[VRRIG_BONE_LEFT_INDEX_PROXIMAL], &animation[VRRIG_BONE_LEFT_INDEX_PROXIMAL],
                        sizeof *animation);
    assert_memory_equal(&p->pose[VRRIG_BONE_LEFT_LOWER_ARM], &solved->pose[VRRIG_BONE_LEFT_LOWER_ARM],
                        sizeof *animation);
    ASSERT_QUAT_NEAR(quat_load(p->pose[knee].rotation),
                     quat_slerp(quat_load(animation[knee].rotation), quat_load(solved->pose[knee].rotation), 0.5f),
                     1e-3f);
}

TEST(the_hands_are_met_from_an_animated_trunk_and_the_pose_may_be_the_animation)
{
    player *solved = player_make(NULL, VRRIG_ESTIMATOR_LEARNED), *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    const quat lean = quat_about(V3_X, 0.3f);
    quat_store(p->pose[VRRIG_BONE_SPINE].rotation, lean);
    p->frame.animation = p->pose;
    p->frame.weights[VRRIG_REGION_TRUNK] = 0;
    player_step(solved);
    player_step(p);
    ASSERT_QUAT_NEAR(p->now.rotation[VRRIG_BONE_CHEST], lean, 1e-3f);
    ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_HIPS], p->body.position[VRRIG_BONE_HIPS], 1e-3f);
    ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_LEFT_HAND], solved->now.position[VRRIG_BONE_LEFT_HAND], 0.002f);
}

TEST(many_avatars_in_one_call_match_one_by_one_and_allocate_nothing)
{
    enum {
        COUNT = 6
    };
    player *alone[COUNT], *together[COUNT];
    vrrig_solver *solvers[COUNT];
    const vrrig_frame_desc *frames[COUNT];
    vrrig_transform *poses[COUNT];
    uint32_t capacities[COUNT];
    for (int i = 0; i < COUNT; i++) {
        alone[i] = player_make(NULL, i % 2);
        together[i] = player_make(NULL, i % 2);
        solvers[i] = together[i]->solver;
        frames[i] = &alone[i]->frame;
        poses[i] = together[i]->pose;
        capacities[i] = together[i]->skeleton->joint_count;
    }
    const uint64_t allocations = test_allocation_count();
    for (int frame = 0; frame < 100; frame++) {
        for (int i = 0; i < COUNT; i++) {
            player_t_pose(alone[i], 1 + 2 * i, v3_make(0.002f * (float)(frame * i), 0, 0), (float)i);
            player_step(alone[i]);
        }
        ASSERT_OK(vrrig_solver_step_many(context, solvers, frames, poses, capacities, COUNT, &error));
        for (int i = 0; i < COUNT; i++)
            assert_memory_equal(poses[i], alone[i]->pose, capacities[i] * sizeof **poses);
    }
    assert_int_equal(test_allocation_count(), allocations);

    solvers[4] = solvers[1];
    ASSERT_FAILS(vrrig_solver_step_many(context, solvers, frames, poses, capacities, COUNT, &error),
                 VRRIG_ERROR_ARGUMENT, "entry 4");
    capacities[2] = 3;
    ASSERT_FAILS(vrrig_solver_step_many(context, solvers, frames, poses, capacities, COUNT, &error),
                 VRRIG_ERROR_CAPACITY, "entry 2");
}

static void check_refused(player *p, vrrig_frame_desc frame, vrrig_result code, const char *words)
{
    ASSERT_FAILS(vrrig_solver_step(p->solver, &frame, p->pose, p->skeleton->joint_count, &error), code, words);
}

TEST(a_bad_frame_is_named_and_changes_nothing)
{
    player *usual = player_make(NULL, VRRIG_ESTIMATOR_LEARNED), *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    vrrig_frame_desc bad[6] = {p->frame, p->frame, p->frame, p->frame, p->frame, p->frame};
    vrrig_transform *animation = rest_pose_of(p->skeleton);
    animation[VRRIG_BONE_NECK].position[1] = NAN;
    bad[0].delta_time = -1;
    bad[1].trackers = NULL;
    bad[2].stage.scale[0] = -1;
    bad[3].locomotion.support = 9;
    bad[4].weights[2] = 2;
    bad[5].animation = animation;
    const char *words[] = {"delta_time", "trackers", "mirrored", "support", "weight", "\"neck\""};
    for (int i = 0; i < 6; i++) {
        check_refused(p, bad[i], i == 5 ? VRRIG_ERROR_DATA : VRRIG_ERROR_ARGUMENT, words[i]);
        player_step(usual);
        player_step(p);
        assert_memory_equal(p->pose, usual->pose, p->skeleton->joint_count * sizeof *p->pose);
    }
    ASSERT_FAILS(vrrig_solver_step(p->solver, &p->frame, p->pose, 5, &error), VRRIG_ERROR_CAPACITY, "joints");

    vrrig_solver *solver;
    vrrig_solver_desc desc;
    vrrig_solver_desc_init(&desc, sizeof desc);
    desc.hips_priority = NAN;
    ASSERT_FAILS(vrrig_solver_create(context, p->skeleton, &desc, &solver, &error), VRRIG_ERROR_ARGUMENT,
                 "hips_priority");
}

typedef struct errand {
    const vrrig_skeleton *skeleton;
    const vrrig_recording *recording;
} errand;

static vrrig_result track_recording(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    const errand *e = argument;
    vrrig_solver *solver;
    vrrig_clip *clip = NULL;
    VRRIGI_TRY(vrrig_solver_create(own, e->skeleton, NULL, &solver, &error));
    const vrrig_track_desc watched = {sizeof watched, 0, progress, user};
    const vrrig_result result = vrrig_solver_track(solver, e->recording, &watched, &clip, &error);
    vrrig_clip_destroy(clip);
    vrrig_solver_destroy(solver);
    return result;
}

TEST(failed_allocations_and_cancels_are_survived)
{
    errand e = {plain_skeleton(NULL), performance_make(3, 30).recording};
    test_fail_allocations(track_recording, &e, 1);
    test_cancel_everywhere(track_recording, &e);
}

RUN_TESTS(CASE(joint_axes_rest_pose_and_root_scale_do_not_matter),
          CASE(a_crossed_uneven_or_armless_rig_is_refused_by_name), CASE(a_rig_with_only_the_required_bones_is_solved),
          CASE(the_stage_may_teleport_move_and_have_any_up_and_unit),
          CASE(trackers_that_jump_without_the_stage_take_the_body_along),
          CASE(each_part_can_be_handed_to_the_animation),
          CASE(the_hands_are_met_from_an_animated_trunk_and_the_pose_may_be_the_animation),
          CASE(many_avatars_in_one_call_match_one_by_one_and_allocate_nothing),
          CASE(a_bad_frame_is_named_and_changes_nothing), CASE(failed_allocations_and_cancels_are_survived))
