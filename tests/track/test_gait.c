// Travel by stick.
#include "game.h"

#define SPEED_COUNT 5
static const float speeds[SPEED_COUNT] = {0.5f, 1.4f, 2, 4, 6};

// The median step rate of the training motion's upright strides within a tenth of each speed; it has none at the last.
static const float step_rates[SPEED_COUNT] = {1.12f, 1.9f, 2.35f, 2.86f, 0};

#define SHIN_RADIUS 0.04f

static v3 towards(float degrees, float speed)
{
    return v3_make(speed * sinf(RADIANS(degrees)), 0, speed * cosf(RADIANS(degrees)));
}

static v3 ankle(const game *g, int side)
{
    return g->p->now.position[vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT)];
}

// Timed over four steps, from one landing to another.
static float walk_four_steps(game *g, v3 velocity)
{
    for (game_watch(g); g->p->landings == 0 && g->seen.seconds < 2;)
        game_step(g, VRRIG_SUPPORT_GROUND, velocity, 0);
    for (game_watch(g); g->p->landings < 4 && g->seen.seconds < 8;)
        game_step(g, VRRIG_SUPPORT_GROUND, velocity, 0);
    return 4 / g->seen.seconds;
}

static void check_gaits(const vrrig_skeleton *avatar, uint32_t trackers, bool says_nothing)
{
    for (int i = 0; i < SPEED_COUNT; i++)
        for (int direction = 0; direction < 8; direction++) {
            game *g = game_make(avatar, trackers);
            g->says_nothing = says_nothing;
            const v3 velocity = towards(45 * (float)direction, speeds[i]);
            game_walk(g, V3_ZERO, 0.1f);
            game_walk(g, velocity, 1.2f);
            const float rate = walk_four_steps(g, velocity);
            ASSERT_BELOW(g->seen.fastest_slide, 0.03f);
            ASSERT_BELOW(g->seen.sole_error, 0.01f);
            ASSERT_ABOVE(g->seen.legs_gap, 2 * SHIN_RADIUS);
            ASSERT(step_rates[i] == 0 || fabsf(rate / step_rates[i] - 1) < 0.2f, "%g steps a second at %g m/s, way %d",
                   (double)rate, (double)speeds[i], direction);
            if (!avatar && speeds[i] <= 1.4f) {
                ASSERT_BELOW(g->seen.airborne_seconds, FRAME_SECONDS / 2);
                ASSERT_BELOW(g->seen.furthest_behind, 0.5f);
            }
        }
}

TEST(an_adult_walks_and_runs_every_way)
{
    check_gaits(NULL, 3, false);
    check_gaits(NULL, 6, false);
}

TEST(so_does_a_chibi)
{
    check_gaits(chibi_skeleton(), 3, false);
    check_gaits(chibi_skeleton(), 6, false);
}

TEST(a_game_that_says_nothing_gets_the_same_gait)
{
    check_gaits(NULL, 3, true);
    check_gaits(NULL, 6, true);
}

TEST(a_glide_that_starts_gently_is_noticed_too)
{
    game *g = game_make(NULL, 3);
    g->says_nothing = true;
    for (int frame = 0; frame < 180; frame++)
        game_step(g, VRRIG_SUPPORT_GROUND, towards(180, f_ramp((float)frame, 0, 90)), 0);
    walk_four_steps(g, towards(180, 1));
    ASSERT_BELOW(g->seen.fastest_slide, 0.03f);
    ASSERT_V3_NEAR(v3_load(g->p->status.locomotion.velocity), towards(180, 1), 0.01f);
}

TEST(it_starts_from_the_tracked_feet_and_steps_back_into_them)
{
    for (int direction = 0; direction < 8; direction++) {
        game *g = game_make(NULL, 6);
        game_walk(g, V3_ZERO, 0.5f);
        const v3 stood[2] = {ankle(g, 0), ankle(g, 1)};
        game_watch(g);
        game_walk(g, towards(45 * (float)direction, 1.4f), 2);
        ASSERT_BELOW(g->seen.furthest_behind, 0.5f);
        game_walk(g, V3_ZERO, 2.5f);
        ASSERT_BELOW(g->seen.fastest_slide, 0.03f);
        ASSERT_BELOW(g->seen.airborne_seconds, FRAME_SECONDS / 2);
        ASSERT_ABOVE(g->seen.legs_gap, SHIN_RADIUS);
        for (int side = 0; side < 2; side++)
            ASSERT_V3_NEAR(ankle(g, side), frame_point(g->origin, stood[side]), 0.002f);

        g->own[VRRIG_ROLE_LEFT_FOOT].position[1] += 0.2f;
        game_walk(g, V3_ZERO, 0.1f);
        ASSERT_NEAR(ankle(g, VRRIGI_LEFT).y, stood[VRRIGI_LEFT].y + 0.2f, 0.01f);
    }
}

TEST(the_hips_sway_and_turn_into_a_strafe_under_a_head_that_does_not)
{
    game *g = game_make(NULL, 3);
    game_walk(g, towards(90, 1.4f), 2);
    float least = INFINITY, most = -INFINITY;
    for (int frame = 0; frame < 90; frame++) {
        game_step(g, VRRIG_SUPPORT_GROUND, towards(90, 1.4f), 0);
        const vrrigi_body_pose *pose = &g->p->now;
        ASSERT_NEAR(quat_twist(pose->rotation[VRRIG_BONE_HIPS], V3_Y), RADIANS(58), RADIANS(15));
        ASSERT_QUAT_NEAR(pose->rotation[VRRIG_BONE_HEAD], QUAT_IDENTITY, 1e-3f);
        least = f_min(least, pose->position[VRRIG_BONE_HIPS].z);
        most = f_max(most, pose->position[VRRIG_BONE_HIPS].z);
    }
    ASSERT_ABOVE(most - least, 0.02f);
}

TEST(a_smooth_turn_is_stepped_round_on_the_spot_and_under_way)
{
    for (int speed = 0; speed < 2; speed++) {
        game *g = game_make(NULL, 3);
        game_walk(g, V3_ZERO, 0.5f);
        game_watch(g);
        for (int frame = 0; frame < 4 * 90; frame++)
            game_step(g, VRRIG_SUPPORT_GROUND, quat_rotate(g->origin.rotation, towards(0, (float)speed)), 1);
        ASSERT_ABOVE(g->p->landings, 5);
        ASSERT_BELOW(g->seen.fastest_slide, 0.03f);
        ASSERT_ABOVE(g->seen.legs_gap, SHIN_RADIUS);
    }
}

TEST(a_stick_that_is_thrown_about_rarely_brings_the_legs_together)
{
    game *g = game_make(NULL, 3);
    vrrigi_random random = {7};
    int frames = 0, brushes = 0;
    for (int change = 0; change < 60; change++) {
        const v3 velocity = towards(random_between(&random, 0, 360), change % 5 == 4 ? 0 : 1.4f);
        for (uint32_t left = 30 + random_below(&random, 90); left > 0; left--, frames++) {
            game_watch(g);
            game_step(g, VRRIG_SUPPORT_GROUND, velocity, 0);
            brushes += g->seen.legs_gap < SHIN_RADIUS;
        }
    }
    ASSERT_BELOW(brushes, 0.005 * frames);
}

TEST(steps_in_the_room_add_to_the_stick)
{
    game *g = game_make(NULL, 3);
    for (int frame = 0; frame < 4 * 90; frame++) {
        for (int role = 0; role < 3; role++)
            g->own[role].position[0] += 0.6f * f_ramp((float)frame, 0, 45) * FRAME_SECONDS;
        if (frame == 135)
            game_watch(g);
        game_step(g, VRRIG_SUPPORT_GROUND, towards(0, 0.8f), 0);
    }
    ASSERT_BELOW(g->seen.fastest_slide, 0.03f);
    ASSERT_BELOW(g->seen.airborne_seconds, FRAME_SECONDS / 2);
    ASSERT_ABOVE(quat_twist(g->p->now.rotation[VRRIG_BONE_LEFT_FOOT], V3_Y), RADIANS(20));
}

TEST(arms_that_have_no_trackers_hang_and_swing)
{
    game *g = game_make(NULL, 3);
    g->own[VRRIG_ROLE_LEFT_HAND].flags = g->own[VRRIG_ROLE_RIGHT_HAND].flags = 0;
    game_walk(g, towards(0, 1.4f), 1);
    float widest = 0;
    for (int frame = 0; frame < 90; frame++) {
        game_step(g, VRRIG_SUPPORT_GROUND, towards(0, 1.4f), 0);
        const v3 *at = g->p->now.position;
        ASSERT_BELOW(at[VRRIG_BONE_LEFT_HAND].y, at[VRRIG_BONE_HIPS].y + 0.05f);
        const float hands = at[VRRIG_BONE_LEFT_HAND].z - at[VRRIG_BONE_RIGHT_HAND].z;
        widest = f_max(widest, ankle(g, VRRIGI_LEFT).z < ankle(g, VRRIGI_RIGHT).z ? hands : -hands);
    }
    ASSERT_ABOVE(widest, 0.2f);
    ASSERT_BELOW(g->seen.deepest, 0.02f);
}

TEST(a_crouching_player_walks_crouched)
{
    game *g = game_make(NULL, 3);
    for (int frame = 0; frame < 3 * 90; frame++) {
        for (int role = 0; role < 3 && frame < 45; role++)
            g->own[role].position[1] -= 0.4f / 45;
        game_step(g, VRRIG_SUPPORT_GROUND, towards(0, frame > 90 ? 0.8f : 0), 0);
    }
    ASSERT_NEAR(walk_four_steps(g, towards(0, 0.8f)), 1.6f, 0.3f);
    ASSERT_BELOW(g->seen.fastest_slide, 0.03f);
    ASSERT_BELOW(g->seen.head_drop, 0.02f);
    ASSERT_BELOW(g->p->now.position[VRRIG_BONE_HIPS].y, 0.7f);
}

TEST(the_gait_is_the_same_at_any_frame_rate_and_when_solved_twice)
{
    const float rates[] = {20, 45, 144};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(rates); i++) {
        game *g = game_make(NULL, 3);
        g->p->frame.delta_time = 1 / rates[i];
        game_walk(g, towards(30, 1.4f), 1.5f);
        ASSERT_NEAR(walk_four_steps(g, towards(30, 1.4f)), 2, 0.15f);
        ASSERT_BELOW(g->seen.fastest_slide, 0.03f);
        g->p->frame.delta_time = 0;
        player_step(g->p);
        ASSERT_BELOW(pose_gap(&g->p->now, &g->p->before), 0.002f);
    }
}

TEST(a_jump_tucks_the_legs_and_a_landing_bends_the_knees)
{
    game *g = game_make(NULL, 6);
    game_walk(g, V3_ZERO, 0.5f);
    float rising = 4, tuck = 0;
    do {
        game_step(g, VRRIG_SUPPORT_AIR, v3_make(0, rising, 0), 0);
        rising -= 9.8f * FRAME_SECONDS;
        tuck = f_max(tuck, limb_bend(g->p, VRRIG_BONE_LEFT_UPPER_LEG));
        assert_false(g->p->status.feet[0].flags & VRRIG_FOOT_PLANTED);
    } while (g->origin.position.y > 0.04f);
    ASSERT_ABOVE(tuck, RADIANS(70));
    ASSERT_BELOW(limb_bend(g->p, VRRIG_BONE_LEFT_UPPER_LEG), RADIANS(60));
    game_watch(g);
    game_walk(g, V3_ZERO, 0.1f);
    assert_int_equal(g->p->landings, 2);
    ASSERT_ABOVE(g->seen.head_drop, 0.07f);
    game_walk(g, V3_ZERO, 2);
    ASSERT_BELOW(limb_bend(g->p, VRRIG_BONE_LEFT_UPPER_LEG), RADIANS(20));
}

static float ground_3_m_down(v3 point, v3 *normal)
{
    return flat_ground(point, normal) - 3;
}

TEST(a_fall_of_3_m_ends_standing_whether_or_not_the_game_tells)
{
    for (int says_nothing = 0; says_nothing < 2; says_nothing++) {
        game *g = game_make(NULL, 3);
        g->says_nothing = says_nothing;
        game_walk(g, V3_ZERO, 0.5f);
        g->terrain = ground_3_m_down;
        for (int frame = 0; g->origin.position.y > -2.92f; frame++) {
            game_step(g, VRRIG_SUPPORT_AIR, v3_make(0, -9.8f * FRAME_SECONDS * (float)frame, 0), 0);
            assert_int_not_equal(g->p->status.posture, VRRIG_POSTURE_LYING);
        }
        assert_int_equal(g->p->status.locomotion.support, VRRIG_SUPPORT_AIR);
        game_walk(g, V3_ZERO, 2);
        assert_int_equal(g->p->status.posture, VRRIG_POSTURE_STANDING);
        ASSERT_NEAR(g->p->status.feet[0].position[1], -3, 0.02f);
    }
}

TEST(a_climber_s_feet_take_turns_to_hold)
{
    game *g = game_make(NULL, 3);
    for (int frame = 0; frame < 4 * 90; frame++) {
        game_step(g, VRRIG_SUPPORT_CLIMB, v3_make(0, 0.5f, 0), 0);
        if (frame == 90)
            game_watch(g);
        for (int side = 0; side < 2 && frame > 90; side++)
            if (g->p->status.feet[side].flags == VRRIG_FOOT_PLANTED)
                ASSERT_V3_NEAR(ankle(g, side), g->p->before.position[vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT)],
                               0.001f);
    }
    ASSERT_ABOVE(g->p->landings, 3);
}

TEST(a_seat_raises_the_thighs_of_a_player_who_stands)
{
    game *g = game_make(NULL, 6);
    for (int frame = 0; frame < 90; frame++)
        game_step(g, VRRIG_SUPPORT_SEAT, V3_ZERO, 0);
    const v3 *leg = &g->p->now.position[VRRIG_BONE_LEFT_UPPER_LEG];
    ASSERT_BELOW(v3_angle(v3_sub(leg[1], leg[0]), V3_Z), RADIANS(15));
    ASSERT_NEAR(limb_bend(g->p, VRRIG_BONE_LEFT_UPPER_LEG), RADIANS(90), RADIANS(15));
    assert_int_equal(g->p->status.posture, VRRIG_POSTURE_SITTING);
}

RUN_TESTS(CASE(an_adult_walks_and_runs_every_way), CASE(so_does_a_chibi),
          CASE(a_game_that_says_nothing_gets_the_same_gait), CASE(a_glide_that_starts_gently_is_noticed_too),
          CASE(it_starts_from_the_tracked_feet_and_steps_back_into_them),
          CASE(the_hips_sway_and_turn_into_a_strafe_under_a_head_that_does_not),
          CASE(a_smooth_turn_is_stepped_round_on_the_spot_and_under_way),
          CASE(a_stick_that_is_thrown_about_rarely_brings_the_legs_together), CASE(steps_in_the_room_add_to_the_stick),
          CASE(arms_that_have_no_trackers_hang_and_swing), CASE(a_crouching_player_walks_crouched),
          CASE(the_gait_is_the_same_at_any_frame_rate_and_when_solved_twice),
          CASE(a_jump_tucks_the_legs_and_a_landing_bends_the_knees),
          CASE(a_fall_of_3_m_ends_standing_whether_or_not_the_game_tells), CASE(a_climber_s_feet_take_turns_to_hold),
          CASE(a_seat_raises_the_thighs_of_a_player_who_stands))
