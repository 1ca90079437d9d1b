#include "player.h"

#define SHOULDER VRRIG_BONE_LEFT_UPPER_ARM
#define ELBOW VRRIG_BONE_LEFT_LOWER_ARM
#define WRIST VRRIG_BONE_LEFT_HAND

static float arm_length(const player *p)
{
    return v3_distance(p->body.position[SHOULDER], p->body.position[WRIST]);
}

static float turn_in_frame(const player *p, vrrig_bone bone)
{
    return quat_angle(quat_mul(p->now.rotation[bone], quat_inverse(p->before.rotation[bone])));
}

// A tour of the left hand's reach, in arm's lengths from the shoulder.
static const v3 tour[] = {
    {{0.1f, -0.9f, 0.1f}},  {{0.1f, -0.3f, 0.8f}}, {{0, 0.9f, 0.3f}},      {{-0.2f, 0.9f, -0.1f}},   // overhead
    {{0.6f, 0.7f, -0.2f}},  {{0.95f, 0, 0}},       {{0.3f, 0, 0.9f}},      {{-0.7f, 0, 0.45f}},      // across the chest
    {{-0.5f, -0.6f, 0.4f}}, {{0.3f, -0.8f, 0.1f}}, {{0.1f, -0.7f, -0.5f}}, {{-0.4f, -0.6f, -0.35f}}, // behind the back
    {{0.4f, -0.5f, -0.6f}}, {{0.8f, 0.2f, -0.2f}}, {{0.1f, 0.3f, 0.3f}},   {{-0.3f, 0.35f, -0.3f}},  // behind the head
    {{0.5f, 0.5f, 0.2f}},   {{0.3f, -0.2f, 0.6f}}, {{0.1f, -0.9f, 0.1f}}};

static v3 tour_at(float t)
{
    const int leg = (int)t;
    return v3_lerp(tour[leg], tour[leg + 1], f_smoothstep(t - (float)leg, 0, 1));
}

static void sweep(player *p, bool hand_follows_arm)
{
    for (int frame = -90; frame < 90 * ((int)VRRIGI_COUNT_OF(tour) - 1); frame++) {
        const v3 reach = tour_at(f_max((float)frame / 90, 0));
        const v3 wrist = v3_add_scaled(p->body.position[SHOULDER], reach, arm_length(p));
        const v3 along = v3_add(reach, v3_make(0.1f, 0, 0.25f));
        player_put(p, VRRIG_ROLE_LEFT_HAND, wrist, hand_follows_arm ? quat_between(V3_X, along) : QUAT_IDENTITY);
        player_step(p);
        if (frame < 0)
            continue;
        ASSERT_V3_NEAR(p->now.position[WRIST], wrist, 0.005f);
        ASSERT_BELOW(v3_distance(p->now.position[ELBOW], p->before.position[ELBOW]), 0.04f);
        ASSERT_BELOW(turn_in_frame(p, SHOULDER), RADIANS(11));
    }
}

TEST(the_elbow_never_flips_as_the_hand_sweeps_its_reach)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        sweep(player_make(NULL, estimator), true);
        sweep(player_make(NULL, estimator), false);
    }
}

TEST(the_elbow_stays_out_of_the_torso)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        // The hand is before the belly and points outwards, which asks for an elbow inside it.
        player *p = player_make(NULL, estimator);
        const v3 wrist = v3_add(p->body.position[SHOULDER], v3_make(0.02f, -0.27f, 0.16f));
        player_put(p, VRRIG_ROLE_LEFT_HAND, wrist, QUAT_IDENTITY);
        player_wait(p, 1);
        const v3 *at = p->now.position;
        const v3 on_spine = v3_nearest_on_segment(at[ELBOW], at[VRRIG_BONE_HIPS], at[VRRIG_BONE_NECK]);
        ASSERT_ABOVE(v3_distance(at[ELBOW], on_spine), 0.8f * p->body.position[SHOULDER].x);
    }
}

TEST(a_wand_that_points_along_the_forearm_does_not_turn_the_elbow_over)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        // By OpenXR's grip pose, a level wand has the fingers pointing at the floor.
        player *p = player_make(NULL, estimator);
        const v3 shoulder = p->body.position[SHOULDER];
        player_put(p, VRRIG_ROLE_LEFT_HAND, v3_add(shoulder, v3_make(0.1f, -0.25f, 0.3f)),
                   quat_about(V3_Z, RADIANS(-90)));
        player_wait(p, 1);
        const v3 *at = p->now.position;
        ASSERT_BELOW(at[ELBOW].y, shoulder.y - 0.12f);
        ASSERT_BELOW(at[ELBOW].z, at[WRIST].z - 0.1f);
    }
}

static vrrig_skeleton *skeleton_with_twist_joints(void)
{
    vrrig_mesh *mesh;
    vrrig_skeleton *plain, *skeleton;
    vrrig_weights *plain_weights, *weights;
    vrrig_mannequin_desc body;
    vrrig_twist_desc twist;
    vrrig_mannequin_desc_init(&body, sizeof body);
    vrrig_twist_desc_init(&twist, sizeof twist);
    body.detail = 0;
    twist.upper_arm_joints = 1;
    ASSERT_OK(vrrig_mannequin_create(context, &body, &mesh, &plain, &plain_weights, &error));
    ASSERT_OK(vrrig_twist_add(context, test_keep(mesh), test_keep(plain), test_keep(plain_weights), &twist, &skeleton,
                              &weights, &error));
    test_keep(weights);
    return test_keep(skeleton);
}

static float roll_of(const player *p, int32_t joint)
{
    return quat_twist(quat_load(p->pose[joint].rotation), V3_X);
}

TEST(the_wrist_rolls_through_270_degrees_each_way)
{
    const vrrig_skeleton *skeleton = skeleton_with_twist_joints();
    const int32_t twist = vrrig_skeleton_find_joint(skeleton, "leftLowerArmTwist");
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p = player_make(skeleton, estimator);
        const v3 wrist = v3_add(p->body.position[SHOULDER], v3_make(0.05f, -0.15f, 0.42f));
        float last_twist = 0, least = 0, most = 0;
        for (int frame = -90; frame <= 720; frame++) {
            const float roll = RADIANS(270) * sinf(2 * VRRIGI_PI * f_max((float)frame, 0) / 720);
            const quat hand = quat_mul(quat_between(V3_X, V3_Z), quat_about(V3_X, roll));
            player_put(p, VRRIG_ROLE_LEFT_HAND, wrist, hand);
            player_step(p);
            ASSERT_QUAT_NEAR(p->now.rotation[WRIST], hand, 1e-3f);
            if (fabsf(roll) < RADIANS(150))
                ASSERT_NEAR(f_wrap_angle(2 * roll_of(p, twist) - roll_of(p, WRIST)), 0, 1e-2f);
            if (frame > 0) {
                ASSERT_BELOW(fabsf(f_wrap_angle(roll_of(p, twist) - last_twist)), RADIANS(6));
                ASSERT_BELOW(v3_distance(p->now.position[ELBOW], p->before.position[ELBOW]), 0.02f);
            }
            last_twist = roll_of(p, twist);
            least = f_min(least, last_twist);
            most = f_max(most, last_twist);
        }
        ASSERT_ABOVE(most - least, RADIANS(230));
    }
}

TEST(upper_arm_twist_joints_are_driven)
{
    player *p = player_make(skeleton_with_twist_joints(), VRRIG_ESTIMATOR_LEARNED);
    const int32_t twist = vrrig_skeleton_find_joint(p->skeleton, "leftUpperArmTwist");
    const quat rolled = quat_about(V3_X, -1);
    player_t_pose(p, VRRIG_ROLE_COUNT, V3_ZERO, 0);
    player_put(p, VRRIG_ROLE_LEFT_UPPER_ARM, p->body.position[SHOULDER], rolled);
    player_wait(p, 0.2f);
    ASSERT_NEAR(roll_of(p, SHOULDER), -1, 0.1f);
    ASSERT_ABOVE(roll_of(p, twist), 0.4f);
}

TEST(a_strapped_arm_passes_through_straight)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p = player_make(NULL, estimator);
        const v3 *rest = p->body.position;
        const quat upper = quat_between(V3_X, v3_make(1, -0.6f, 0.4f));
        const v3 elbow = v3_add(rest[SHOULDER], quat_rotate(upper, v3_sub(rest[ELBOW], rest[SHOULDER])));
        for (int frame = 0; frame <= 360; frame++) {
            // From 60 degrees of bend to 8 past straight, and back.
            const float bend = RADIANS(26 + 34 * cosf(2 * VRRIGI_PI * (float)frame / 360));
            const quat lower = quat_mul(upper, quat_about(V3_Y, -bend));
            const v3 wrist = v3_add(elbow, quat_rotate(lower, v3_sub(rest[WRIST], rest[ELBOW])));
            player_put(p, VRRIG_ROLE_LEFT_UPPER_ARM, rest[SHOULDER], upper);
            player_put(p, VRRIG_ROLE_LEFT_HAND, wrist, lower);
            player_step(p);
            ASSERT_V3_NEAR(p->now.position[WRIST], wrist, 0.003f);
            ASSERT_V3_NEAR(p->now.position[ELBOW], elbow, bend > RADIANS(20) ? 0.02f : 0.05f);
            ASSERT_QUAT_NEAR(p->now.rotation[SHOULDER], upper, RADIANS(12));
            if (frame > 0)
                ASSERT_BELOW(turn_in_frame(p, SHOULDER) + turn_in_frame(p, ELBOW), RADIANS(4));
        }
    }
}

TEST(a_hand_far_out_of_reach_does_not_wrench_the_body)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p = player_make(NULL, estimator);
        const v3 wrist = v3_make(3, 1.2f, 2);
        player_put(p, VRRIG_ROLE_LEFT_HAND, wrist, QUAT_IDENTITY);
        player_wait(p, 2);
        const v3 *at = p->now.position;
        ASSERT_V3_NEAR(at[VRRIG_BONE_HEAD], p->body.position[VRRIG_BONE_HEAD], 1e-4f);
        ASSERT_BELOW(v3_angle(v3_sub(at[WRIST], at[SHOULDER]), v3_sub(wrist, at[SHOULDER])), 0.01f);
        ASSERT_BELOW(v3_angle(v3_sub(at[VRRIG_BONE_HEAD], at[VRRIG_BONE_HIPS]), V3_Y), RADIANS(35));
        ASSERT_BELOW(pose_gap(&p->now, &p->before), 0.005f);
    }
}

TEST(the_collarbone_follows_a_raised_arm_by_the_share_asked_for)
{
    float raised[2];
    for (int motion = 0; motion < 2; motion++) {
        vrrig_solver_desc desc;
        vrrig_solver_desc_init(&desc, sizeof desc);
        desc.shoulder_motion = (float)motion;
        player *p = player_make_with(NULL, &desc);
        const v3 wrist = v3_add(p->body.position[SHOULDER], v3_make(0.1f, 0.45f, 0.05f));
        player_put(p, VRRIG_ROLE_LEFT_HAND, wrist, quat_about(V3_Z, RADIANS(90)));
        player_wait(p, 1);
        raised[motion] = quat_rotate(quat_load(p->pose[VRRIG_BONE_LEFT_SHOULDER].rotation), V3_X).y;
    }
    ASSERT_ABOVE(raised[1], raised[0] + 0.1f);
}

RUN_TESTS(CASE(the_elbow_never_flips_as_the_hand_sweeps_its_reach), CASE(the_elbow_stays_out_of_the_torso),
          CASE(a_wand_that_points_along_the_forearm_does_not_turn_the_elbow_over),
          CASE(the_wrist_rolls_through_270_degrees_each_way), CASE(upper_arm_twist_joints_are_driven),
          CASE(a_strapped_arm_passes_through_straight), CASE(a_hand_far_out_of_reach_does_not_wrench_the_body),
          CASE(the_collarbone_follows_a_raised_arm_by_the_share_asked_for))
