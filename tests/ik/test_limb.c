#include "chains.h"

enum {
    SHOULDER = 1,
    ELBOW = 2,
    WRIST = 3
};

// A root, and a straight arm along +X from (0, 1, 0), with bones of 0.3 and 0.25.
static rig lay_out_arm(void)
{
    rig r = {0};
    rig_add_chain(&r, VRRIG_NONE, V3_ZERO, 1);
    rig_add_chain(&r, 0, V3_Y, 1);
    rig_add_chain(&r, SHOULDER, v3_make(0.3f, 0, 0), 1);
    rig_add_chain(&r, ELBOW, v3_make(0.25f, 0, 0), 1);
    return r;
}

static rig make_arm(void)
{
    rig r = lay_out_arm();
    rig_finish(&r);
    return r;
}

static vrrig_limb_desc defaults(void)
{
    vrrig_limb_desc desc;
    vrrig_limb_desc_init(&desc, sizeof desc);
    return desc;
}

static void solve(rig *r, const vrrig_limb_desc *desc, vrrig_ik_goal goal)
{
    ASSERT_OK(vrrig_limb_solve(r->skeleton, desc, &goal, r->pose, r->count, &error));
}

static float bend(const rig *r)
{
    const v3 elbow = rig_frame(r, ELBOW).position;
    return v3_angle(v3_sub(elbow, rig_frame(r, SHOULDER).position), v3_sub(rig_frame(r, WRIST).position, elbow));
}

TEST(meets_position_rotation_and_pole_with_any_axes_and_scale)
{
    vrrigi_random random = {1};
    const float scales[] = {0.01f, 1, 100};
    for (int i = 0; i < 3; i++) {
        rig r = lay_out_arm();
        rig_scramble_axes(&r, &random);
        v3_store(r.pose[0].scale, v3_make(scales[i], scales[i], scales[i]));
        rig_finish(&r);
        const uint64_t allocations = test_allocation_count();
        const v3 shoulder = rig_frame(&r, SHOULDER).position;
        for (int trial = 0; trial < 300; trial++) {
            const v3 axis = v3_unit(random_in_ball(&random)), pole = random_in_ball(&random);
            const v3 position = v3_add_scaled(shoulder, axis, scales[i] * random_between(&random, 0.06f, 0.54f));
            vrrig_ik_goal goal = goal_at(WRIST, SHOULDER, position);
            goal_set_rotation(&goal, random_rotation(&random, VRRIGI_PI));
            goal_set_pole(&goal, v3_add_scaled(shoulder, pole, scales[i]));
            solve(&r, NULL, goal);
            ASSERT_V3_NEAR(rig_frame(&r, WRIST).position, position, 1e-5 * scales[i]);
            ASSERT_QUAT_NEAR(rig_frame(&r, WRIST).rotation, quat_load(goal.rotation), 1e-4);
            ASSERT_NEAR(v3_angle_about(v3_sub(rig_frame(&r, ELBOW).position, shoulder), pole, axis), 0, 2e-3);
        }
        assert_int_equal(test_allocation_count(), allocations);
    }
}

TEST(the_middle_joint_is_a_hinge)
{
    rig r = make_arm();
    vrrigi_random random = {2};
    vrrig_limb_desc desc = defaults();
    desc.hinge[1] = -1;
    for (int trial = 0; trial < 300; trial++) {
        vrrig_ik_goal goal = goal_at(WRIST, SHOULDER, v3_add_scaled(V3_Y, random_in_ball(&random), 0.7f));
        goal_set_pole(&goal, random_in_ball(&random));
        solve(&r, &desc, goal);
        ASSERT_QUAT_NEAR(quat_load(r.pose[ELBOW].rotation), quat_about(V3_Y, -bend(&r)), 1e-3);
    }
}

TEST(a_limb_that_went_straight_bends_again_as_at_rest)
{
    rig r = lay_out_arm();
    quat_store(r.pose[ELBOW].rotation, quat_about(V3_Z, 0.3f));
    rig_finish(&r);
    solve(&r, NULL, goal_at(WRIST, SHOULDER, v3_make(0, 1, 5)));
    ASSERT_V3_NEAR(rig_frame(&r, WRIST).position, v3_make(0, 1, 0.55f), 1e-5);
    solve(&r, NULL, goal_at(WRIST, SHOULDER, v3_make(0, 1, 0.3f)));
    ASSERT_QUAT_NEAR(quat_load(r.pose[ELBOW].rotation), quat_about(V3_Z, bend(&r)), 1e-3);
}

// The largest change in the elbow's angle as the goal moves out through full reach, a millimetre at a time.
static float fastest_bend(float softness)
{
    rig r = make_arm();
    vrrig_limb_desc desc = defaults();
    desc.softness = softness;
    float fastest = 0, last = 0;
    for (int millimetres = 450; millimetres < 700; millimetres++) {
        solve(&r, &desc, goal_at(WRIST, SHOULDER, v3_make((float)millimetres / 1000, 1, 0)));
        if (millimetres > 450)
            fastest = f_max(fastest, fabsf(bend(&r) - last));
        if (millimetres < 520)
            ASSERT_NEAR(rig_frame(&r, WRIST).position.x, millimetres / 1000.0, 1e-5);
        last = bend(&r);
    }
    ASSERT_NEAR(rig_frame(&r, WRIST).position.x, 0.55, 1e-3);
    return fastest;
}

TEST(a_soft_limb_does_not_snap_straight)
{
    ASSERT_ABOVE(fastest_bend(0), RADIANS(5));
    ASSERT_BELOW(fastest_bend(0.05f), RADIANS(0.8f));
}

TEST(folds_no_further_than_it_may)
{
    rig r = make_arm();
    vrrig_limb_desc desc = defaults();
    solve(&r, &desc, goal_at(WRIST, SHOULDER, V3_Y));
    ASSERT_NEAR(v3_distance(rig_frame(&r, WRIST).position, V3_Y), 0.05, 1e-4);
    desc.max_bend = RADIANS(140);
    solve(&r, &desc, goal_at(WRIST, SHOULDER, V3_Y));
    ASSERT_NEAR(bend(&r), RADIANS(140), 1e-3);
}

TEST(weights_blend_from_the_pose)
{
    rig r = make_arm();
    vrrig_ik_goal goal = goal_at(WRIST, SHOULDER, v3_make(0.15f, 1, 0.2f));
    goal_set_rotation(&goal, quat_about(V3_X, 1));
    goal.position_weight = goal.rotation_weight = 0.5f;
    solve(&r, NULL, goal);
    ASSERT_V3_NEAR(rig_frame(&r, WRIST).position, v3_make(0.35f, 1, 0.1f), 1e-5);
    ASSERT_QUAT_NEAR(rig_frame(&r, WRIST).rotation, quat_about(V3_X, 0.5f), 1e-4);

    const v3 elbow = rig_frame(&r, ELBOW).position;
    solve(&r, NULL, (vrrig_ik_goal){.joint = WRIST, .root = SHOULDER, .position = {NAN}});
    ASSERT_V3_NEAR(rig_frame(&r, ELBOW).position, elbow, 1e-5);
}

TEST(finds_the_elbow_among_twist_joints)
{
    rig r = {0};
    const uint32_t end = rig_add_chain(&r, VRRIG_NONE, v3_make(0.1f, 0, 0), 7);
    rig_finish(&r);
    solve(&r, NULL, goal_at(end, 0, v3_make(0.2f, 0.3f, 0)));
    ASSERT_V3_NEAR(rig_frame(&r, end).position, v3_make(0.2f, 0.3f, 0), 1e-5);
    for (uint32_t j = 1; j <= end; j++)
        assert_int_equal(quat_angle(quat_load(r.pose[j].rotation)) > 1e-4f, j == 3);
}

TEST(refuses_bad_input_and_leaves_the_pose)
{
    rig r = make_arm();
    const rig before = r;
    vrrig_limb_desc desc = defaults();
    vrrig_ik_goal goal = goal_at(WRIST, SHOULDER, v3_make(NAN, 0, 0));
#define SOLVE vrrig_limb_solve(r.skeleton, &desc, &goal, r.pose, r.count, &error)
    ASSERT_FAILS(SOLVE, VRRIG_ERROR_DATA, "\"joint3\" has a position");
    goal = goal_at(WRIST, ELBOW, V3_X);
    ASSERT_FAILS(SOLVE, VRRIG_ERROR_ARGUMENT, "middle joint");
    goal = goal_at(SHOULDER, WRIST, V3_X);
    ASSERT_FAILS(SOLVE, VRRIG_ERROR_ARGUMENT, "does not hang");
    goal = goal_at(9, SHOULDER, V3_X);
    ASSERT_FAILS(SOLVE, VRRIG_ERROR_ARGUMENT, "joint 9 of 4");
    goal = goal_at(WRIST, SHOULDER, V3_X);
    goal.rotation_weight = 1;
    ASSERT_FAILS(SOLVE, VRRIG_ERROR_DATA, "rotation");
    goal.rotation_weight = 0;
    desc.softness = -1;
    ASSERT_FAILS(SOLVE, VRRIG_ERROR_ARGUMENT, "softness");
    desc.softness = 0;
    assert_memory_equal(r.pose, before.pose, sizeof r.pose);

    r.pose[0].scale[0] = -1;
    ASSERT_FAILS(SOLVE, VRRIG_ERROR_UNSUITABLE, "\"joint0\" is mirrored");
    r.pose[0].scale[0] = 2;
    ASSERT_FAILS(SOLVE, VRRIG_ERROR_UNSUITABLE, "\"joint0\" is unevenly scaled");
}

TEST(refuses_a_bone_without_length)
{
    for (uint32_t joint = ELBOW; joint <= WRIST; joint++) {
        rig r = make_arm();
        const vrrig_ik_goal goal = goal_at(WRIST, SHOULDER, V3_Z);
        v3_store(r.pose[joint].position, V3_ZERO);
        ASSERT_FAILS(vrrig_limb_solve(r.skeleton, NULL, &goal, r.pose, r.count, &error), VRRIG_ERROR_UNSUITABLE,
                     joint == ELBOW ? "above \"joint2\" has no length" : "below \"joint2\" has no length");
    }
}

RUN_TESTS(CASE(meets_position_rotation_and_pole_with_any_axes_and_scale), CASE(the_middle_joint_is_a_hinge),
          CASE(a_limb_that_went_straight_bends_again_as_at_rest), CASE(a_soft_limb_does_not_snap_straight),
          CASE(folds_no_further_than_it_may), CASE(weights_blend_from_the_pose),
          CASE(finds_the_elbow_among_twist_joints), CASE(refuses_bad_input_and_leaves_the_pose),
          CASE(refuses_a_bone_without_length))
