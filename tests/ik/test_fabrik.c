#include "chains.h"

#define TRIALS 500

typedef struct limited_rig {
    rig r;
    uint32_t limit_count;
    vrrig_ik_limit limits[MOST_JOINTS];
} limited_rig;

static void limit(limited_rig *l, uint32_t joint, v3 axis, float swing, float least, float most)
{
    l->limits[l->limit_count++] =
        (vrrig_ik_limit){joint, {axis.x, axis.y, axis.z}, .swing = RADIANS(swing), RADIANS(least), RADIANS(most)};
}

static vrrig_ik *make_solver(const limited_rig *l)
{
    vrrig_ik *ik;
    vrrig_ik_desc desc;
    vrrig_ik_desc_init(&desc, sizeof desc);
    desc.limits = l->limits;
    desc.limit_count = l->limit_count;
    ASSERT_OK(vrrig_ik_create(context, l->r.skeleton, &desc, &ik, &error));
    return test_keep(ik);
}

// Gives the largest miss.
static float solve(vrrig_ik *ik, rig *r, const vrrig_ik_goal *goals, uint32_t count)
{
    float misses[MOST_JOINTS], worst = 0;
    ASSERT_OK(vrrig_ik_solve(ik, goals, count, r->pose, r->count, misses, &error));
    for (uint32_t i = 0; i < count; i++) {
        if (goals[i].position_weight > 0)
            ASSERT_NEAR(misses[i], v3_distance(rig_frame(r, goals[i].joint).position, v3_load(goals[i].position)),
                        1e-4 * (1 + misses[i]) * r->pose[0].scale[0]);
        worst = f_max(worst, misses[i]);
    }
    return worst;
}

// A shoulder, an elbow and a wrist with a person's ranges. Gives the wrist.
static uint32_t add_arm(limited_rig *l, int32_t parent, float sign)
{
    const v3 along = v3_scale(V3_X, sign);
    const uint32_t shoulder = rig_add_chain(&l->r, parent, v3_make(0.2f * sign, 0.1f, 0), 1);
    const uint32_t wrist = rig_add_chain(&l->r, (int32_t)shoulder, v3_scale(along, 0.28f), 2);
    limit(l, shoulder, along, 100, -80, 80);
    limit(l, shoulder + 1, v3_make(0, -sign, 0), 0, 0, 150);
    limit(l, wrist, along, 60, -85, 85);
    return wrist;
}

static limited_rig make_chain(uint32_t bones)
{
    limited_rig l = {0};
    rig_add_chain(&l.r, VRRIG_NONE, V3_ZERO, 1);
    rig_add_chain(&l.r, 0, v3_scale(V3_Y, 1 / (float)bones), bones);
    rig_finish(&l.r);
    return l;
}

static void pose_within_limits(limited_rig *l, vrrigi_random *random)
{
    for (const vrrig_ik_limit *each = l->limits; each < l->limits + l->limit_count; each++) {
        const v3 axis = v3_load(each->axis);
        const quat swing = quat_exp(v3_scale(v3_reject(random_in_ball(random), axis), each->swing));
        const quat twist = quat_about(axis, random_between(random, each->min_twist, each->max_twist));
        quat_store(l->r.pose[each->joint].rotation, quat_mul(swing, twist));
    }
}

static void assert_within_limits(const limited_rig *l)
{
    for (const vrrig_ik_limit *each = l->limits; each < l->limits + l->limit_count; each++) {
        const quat turn = quat_load(l->r.pose[each->joint].rotation);
        const v3 axis = v3_load(each->axis);
        ASSERT_BELOW(v3_angle(quat_rotate(turn, axis), v3_unit_or(v3_load(each->centre), axis)), each->swing + 1e-3);
        ASSERT_BELOW(quat_twist(turn, axis), each->max_twist + 1e-3);
        ASSERT_ABOVE(quat_twist(turn, axis), each->min_twist - 1e-3);
    }
}

// Takes goals from random poses within the limits and solves from rest. Gives the share that is met within 3 mm and,
// with rotations, half a degree.
static float share_met(limited_rig *l, const uint32_t *ends, uint32_t count, bool with_rotations)
{
    vrrig_ik *ik = make_solver(l);
    vrrigi_random random = {7};
    const uint64_t allocations = test_allocation_count();
    uint32_t met = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        vrrig_ik_goal goals[MOST_JOINTS];
        pose_within_limits(l, &random);
        for (uint32_t i = 0; i < count; i++) {
            goals[i] = goal_at(ends[i], 0, rig_frame(&l->r, ends[i]).position);
            if (with_rotations)
                goal_set_rotation(&goals[i], rig_frame(&l->r, ends[i]).rotation);
        }
        rig_rest(&l->r);
        bool is_met = solve(ik, &l->r, goals, count) < 0.003f;
        for (uint32_t i = 0; with_rotations && i < count; i++)
            is_met &= fabsf(quat_dot(rig_frame(&l->r, ends[i]).rotation, quat_load(goals[i].rotation))) >
                      cosf(RADIANS(0.25f));
        assert_within_limits(l);
        met += is_met;
    }
    assert_int_equal(test_allocation_count(), allocations);
    print_message("met %u of %d\n", met, TRIALS);
    return (float)met / TRIALS;
}

TEST(a_free_chain_meets_every_goal_with_any_axes_and_scale)
{
    vrrigi_random random = {3};
    const float scales[] = {0.01f, 1, 100};
    for (int i = 0; i < 3; i++) {
        limited_rig l = {0};
        rig_add_chain(&l.r, VRRIG_NONE, V3_ZERO, 1);
        const uint32_t end = rig_add_chain(&l.r, 0, v3_scale(V3_Y, 0.125f), 8);
        rig_scramble_axes(&l.r, &random);
        v3_store(l.r.pose[0].scale, v3_make(scales[i], scales[i], scales[i]));
        rig_finish(&l.r);
        vrrig_ik *ik = make_solver(&l);
        for (int trial = 0; trial < 200; trial++) {
            vrrig_ik_goal goal = goal_at(end, 0, v3_scale(random_in_ball(&random), scales[i]));
            goal_set_rotation(&goal, random_rotation(&random, VRRIGI_PI));
            ASSERT_BELOW(solve(ik, &l.r, &goal, 1), 6e-4 * scales[i]);
            ASSERT_QUAT_NEAR(rig_frame(&l.r, end).rotation, quat_load(goal.rotation), 1e-3);
        }
    }
}

TEST(a_straight_chain_reaches_a_goal_on_its_own_line)
{
    limited_rig l = make_chain(3);
    vrrig_ik *ik = make_solver(&l);
    for (int tenths = -9; tenths <= 9; tenths++) {
        const vrrig_ik_goal goal = goal_at(3, 0, v3_scale(V3_Y, (float)tenths / 10));
        rig_rest(&l.r);
        ASSERT_BELOW(solve(ik, &l.r, &goal, 1), 6e-4);
    }
}

TEST(points_at_a_goal_that_is_out_of_reach)
{
    limited_rig l = make_chain(6);
    vrrig_ik *ik = make_solver(&l);
    vrrigi_random random = {4};
    for (int trial = 0; trial < 100; trial++) {
        const v3 direction = trial == 0 ? v3_negate(V3_Y) : v3_unit(random_in_ball(&random));
        const vrrig_ik_goal goal = goal_at(6, 0, v3_scale(direction, powf(1.1f, (float)trial + 1)));
        solve(ik, &l.r, &goal, 1);
        ASSERT_V3_NEAR(rig_frame(&l.r, 6).position, direction, 0.01);
    }
}

TEST(an_arm_meets_goals_within_its_limits)
{
    limited_rig l = {0};
    const uint32_t wrist = add_arm(&l, VRRIG_NONE, 1);
    rig_finish(&l.r);
    ASSERT_ABOVE(share_met(&l, &wrist, 1, false), 0.99);
    ASSERT_ABOVE(share_met(&l, &wrist, 1, true), 0.97);
}

TEST(a_chain_of_hinges_meets_goals_within_its_limits)
{
    limited_rig l = make_chain(6);
    const uint32_t end = 6;
    const v3 axes[] = {V3_Y, V3_X, V3_X, V3_Y, V3_Z, V3_X};
    for (uint32_t j = 0; j < end; j++)
        limit(&l, j, axes[j], 0, -100, 70);
    ASSERT_ABOVE(share_met(&l, &end, 1, false), 0.98);
}

TEST(a_tree_meets_several_goals_at_once)
{
    limited_rig l = {0};
    const int32_t chest = (int32_t)rig_add_chain(&l.r, VRRIG_NONE, v3_scale(V3_Y, 0.15f), 4);
    const uint32_t head = rig_add_chain(&l.r, chest, v3_scale(V3_Y, 0.12f), 2);
    for (uint32_t j = 0; j <= head; j++)
        limit(&l, j, V3_Y, 30, -20, 20);
    const uint32_t left = add_arm(&l, chest, 1), ends[] = {head, left, add_arm(&l, chest, -1)};
    rig_finish(&l.r);
    ASSERT_ABOVE(share_met(&l, ends, 3, false), 0.97);
    ASSERT_ABOVE(share_met(&l, ends, 3, true), 0.9);
}

TEST(limits_hold_against_any_goal_and_any_starting_pose)
{
    limited_rig l = {0};
    const uint32_t wrist = add_arm(&l, VRRIG_NONE, 1);
    l.limits[0].swing = RADIANS(40);
    v3_store(l.limits[0].centre, v3_make(1, 0, 1));
    rig_finish(&l.r);
    vrrig_ik *ik = make_solver(&l);
    vrrigi_random random = {5};
    for (int trial = 0; trial < 200; trial++) {
        vrrig_ik_goal goal = goal_at(wrist, 0, random_in_ball(&random));
        goal_set_rotation(&goal, random_rotation(&random, VRRIGI_PI));
        goal_set_pole(&goal, random_in_ball(&random));
        quat_store(l.r.pose[trial % 3].rotation, random_rotation(&random, VRRIGI_PI));
        solve(ik, &l.r, &goal, 1);
        assert_within_limits(&l);
    }
}

TEST(follows_a_moving_goal_without_a_jump)
{
    limited_rig l = {0};
    const uint32_t wrist = add_arm(&l, VRRIG_NONE, 1);
    rig_finish(&l.r);
    vrrig_ik *ik = make_solver(&l);
    v3 elbow = V3_ZERO;
    for (int step = 0; step < 2000; step++) {
        // In and out of reach, in steps of about 3 mm.
        const float t = (float)step / 200;
        const v3 direction = v3_unit(v3_make(1, sinf(t), 0.5f + cosf(1.3f * t)));
        const vrrig_ik_goal goal =
            goal_at(wrist, 0, v3_add_scaled(v3_make(0.2f, 0.1f, 0), direction, 0.5f + 0.2f * sinf(2 * t)));
        const float miss = solve(ik, &l.r, &goal, 1);
        ASSERT_BELOW(miss, f_max(0.2f * sinf(2 * t) - 0.06f, 0) + 0.002);
        if (step > 0)
            ASSERT_V3_NEAR(rig_frame(&l.r, 1).position, elbow, 0.04);
        elbow = rig_frame(&l.r, 1).position;
    }
}

TEST(a_chain_bulges_towards_its_pole)
{
    limited_rig l = make_chain(2);
    vrrig_ik *ik = make_solver(&l);
    vrrigi_random random = {6};
    for (int trial = 0; trial < 200; trial++) {
        const v3 axis = v3_unit(random_in_ball(&random)), pole = random_in_ball(&random);
        vrrig_ik_goal goal = goal_at(2, 0, v3_scale(axis, random_between(&random, 0.2f, 0.95f)));
        goal_set_pole(&goal, pole);
        ASSERT_BELOW(solve(ik, &l.r, &goal, 1), 6e-4);
        ASSERT_NEAR(v3_angle_about(rig_frame(&l.r, 1).position, pole, axis), 0, 0.05);
    }
}

TEST(a_pole_places_the_elbow_of_a_limited_arm)
{
    limited_rig l = {0};
    const uint32_t wrist = add_arm(&l, VRRIG_NONE, 1);
    rig_finish(&l.r);
    vrrig_ik *ik = make_solver(&l);
    vrrigi_random random = {8};
    uint32_t placed = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        pose_within_limits(&l, &random);
        const v3 elbow = rig_frame(&l.r, 1).position;
        vrrig_ik_goal goal = goal_at(wrist, 0, rig_frame(&l.r, wrist).position);
        goal_set_pole(&goal, elbow);
        rig_rest(&l.r);
        ASSERT_BELOW(solve(ik, &l.r, &goal, 1), 0.003);
        placed += v3_distance(rig_frame(&l.r, 1).position, elbow) < 0.02f;
    }
    ASSERT_ABOVE(placed, 0.97 * TRIALS);
}

// Bones of no length, goals on pivots, and limits of no range are where a direction is undefined.
TEST(degenerate_trees_and_goals_give_finite_poses_and_never_a_worse_one)
{
    vrrigi_random random = {9};
    const v3 places[] = {V3_ZERO, V3_ZERO, V3_X, V3_Y, v3_negate(V3_Y), v3_make(1e-20f, 0, 0), v3_make(0, 0, 1e6f)};
    for (int trial = 0; trial < 2000; trial++) {
        limited_rig l = {0};
        for (uint32_t j = 0; j < 6; j++) {
            rig_add_chain(&l.r, j ? (int32_t)random_below(&random, j) : VRRIG_NONE, places[random_below(&random, 6)],
                          1);
            if (random_below(&random, 2))
                limit(&l, j, places[random_below(&random, 5)], 90.0f * (float)random_below(&random, 3), 0, 0);
        }
        rig_finish(&l.r);
        vrrig_ik_goal goal = goal_at(5, 0, places[random_below(&random, 7)]);
        if (trial % 2)
            goal_set_pole(&goal, places[random_below(&random, 7)]);
        const float before = v3_distance(rig_frame(&l.r, 5).position, v3_load(goal.position));
        ASSERT_BELOW(solve(make_solver(&l), &l.r, &goal, 1), before * 1.001 + 0.01);
        if (vrrig_limb_solve(l.r.skeleton, NULL, &goal, l.r.pose, l.r.count, NULL) == VRRIG_OK)
            ASSERT_BELOW(v3_length(rig_frame(&l.r, 5).position), 7);
    }
}

TEST(a_goal_turns_nothing_above_its_root)
{
    limited_rig l = make_chain(8);
    vrrig_ik *ik = make_solver(&l);
    const vrrig_ik_goal goals[] = {goal_at(8, 5, v3_make(0.35f, 0.55f, 0.1f)), goal_at(3, 1, v3_make(0.1f, 0.3f, 0))};
    ASSERT_BELOW(solve(ik, &l.r, goals, 2), 1e-3);
    const uint32_t still[] = {0, 3, 4, 8};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(still); i++)
        ASSERT_QUAT_NEAR(quat_load(l.r.pose[still[i]].rotation), QUAT_IDENTITY, 1e-5);
}

TEST(a_goal_may_lie_in_the_middle_of_a_chain_or_be_a_rotation_alone)
{
    limited_rig l = make_chain(6);
    vrrig_ik *ik = make_solver(&l);
    vrrig_ik_goal goals[] = {goal_at(3, 0, v3_make(0.3f, 0.2f, 0)), goal_at(6, 0, v3_make(0.3f, 0.3f, 0.3f))};
    ASSERT_BELOW(solve(ik, &l.r, goals, 2), 1e-3);

    // Three joints that may each turn 20 degrees share a turn of 55.
    l = make_chain(2);
    for (uint32_t j = 0; j < 3; j++)
        limit(&l, j, V3_Y, 20, -20, 20);
    goals[0] = (vrrig_ik_goal){.joint = 2};
    goal_set_rotation(&goals[0], quat_about(V3_Y, RADIANS(55)));
    solve(make_solver(&l), &l.r, goals, 1);
    ASSERT_QUAT_NEAR(rig_frame(&l.r, 2).rotation, quat_load(goals[0].rotation), 1e-3);
    assert_within_limits(&l);
}

static vrrig_result create_solver(vrrig_context *own, vrrig_progress_fn progress, void *user, void *skeleton)
{
    (void)progress, (void)user;
    vrrig_ik *ik = NULL;
    const vrrig_result result = vrrig_ik_create(own, skeleton, NULL, &ik, &error);
    vrrig_ik_destroy(ik);
    return result;
}

TEST(refuses_bad_input_and_survives_failed_allocations)
{
    limited_rig l = make_chain(3);
    const rig before = l.r;
    const vrrig_ik_goal twice[] = {goal_at(3, 0, V3_X), goal_at(3, 1, V3_Z)};
    vrrig_ik *ik = make_solver(&l);
    ASSERT_FAILS(vrrig_ik_solve(ik, twice, 2, l.r.pose, 4, NULL, &error), VRRIG_ERROR_ARGUMENT, "two goals");
    ASSERT_FAILS(vrrig_ik_solve(ik, NULL, 2, l.r.pose, 4, NULL, &error), VRRIG_ERROR_ARGUMENT, "goals is NULL");
    assert_memory_equal(l.r.pose, before.pose, sizeof before.pose);
    l.r.pose[1].rotation[0] = NAN;
    ASSERT_FAILS(vrrig_ik_solve(ik, twice, 1, l.r.pose, 4, NULL, &error), VRRIG_ERROR_DATA, "\"joint1\"");

    vrrig_ik_desc desc;
    vrrig_ik_desc_init(&desc, sizeof desc);
    limit(&l, 1, V3_X, 0, 10, -10);
    desc.limits = l.limits;
    desc.limit_count = 1;
    ASSERT_FAILS(vrrig_ik_create(context, l.r.skeleton, &desc, &ik, &error), VRRIG_ERROR_ARGUMENT, "min_twist");
    l.limits[0].joint = 4;
    ASSERT_FAILS(vrrig_ik_create(context, l.r.skeleton, &desc, &ik, &error), VRRIG_ERROR_ARGUMENT, "joint 4 of 4");
    test_fail_allocations(create_solver, l.r.skeleton, 1);
}

RUN_TESTS(CASE(a_free_chain_meets_every_goal_with_any_axes_and_scale),
          CASE(a_straight_chain_reaches_a_goal_on_its_own_line), CASE(points_at_a_goal_that_is_out_of_reach),
          CASE(an_arm_meets_goals_within_its_limits), CASE(a_chain_of_hinges_meets_goals_within_its_limits),
          CASE(a_tree_meets_several_goals_at_once), CASE(limits_hold_against_any_goal_and_any_starting_pose),
          CASE(follows_a_moving_goal_without_a_jump), CASE(a_chain_bulges_towards_its_pole),
          CASE(a_pole_places_the_elbow_of_a_limited_arm),
          CASE(degenerate_trees_and_goals_give_finite_poses_and_never_a_worse_one),
          CASE(a_goal_turns_nothing_above_its_root),
          CASE(a_goal_may_lie_in_the_middle_of_a_chain_or_be_a_rotation_alone),
          CASE(refuses_bad_input_and_survives_failed_allocations))
