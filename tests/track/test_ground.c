// The game's ground: by hits, by heights, and under its own animation.
#include "game.h"

static float ankle_height(const player *p, int side)
{
    const vrrig_bone foot = vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT);
    return p->now.position[foot].y - p->avatar.position[foot].y;
}

static void check_up_and_down(terrain_fn terrain)
{
    const float speeds[] = {0.5f, 1, 1.4f, 2, 4};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(speeds); i++) {
        game *g = game_make(NULL, i % 2 ? 6 : 3);
        g->terrain = terrain;
        game_walk(g, V3_ZERO, 0.3f);
        game_watch(g);
        game_walk(g, v3_make(0, 0, speeds[i]), 8 / speeds[i]);
        ASSERT_ABOVE(g->p->status.feet[0].position[1], 3.3f);
        for (int frame = 0; frame < 180; frame++)
            game_step(g, VRRIG_SUPPORT_GROUND, V3_ZERO, VRRIGI_PI / 2);
        game_walk(g, v3_make(0, 0, -speeds[i]), 9 / speeds[i]);
        ASSERT(g->seen.sole_error < 0.02f, "a sole is %g m off at %g m/s", (double)g->seen.sole_error,
               (double)speeds[i]);
        ASSERT_ABOVE(g->p->landings, 12);
    }
}

TEST(planted_soles_lie_on_a_stair)
{
    check_up_and_down(stair_of_20_steps);
}

TEST(planted_soles_lie_on_a_slope)
{
    check_up_and_down(slope_of_30_degrees);
}

// Up at 30 degrees from z = 1, level for a metre, and down again.
static float hill(v3 point, v3 *normal)
{
    const float from_top = fabsf(point.z - 3), grade = tanf(RADIANS(30));
    const bool is_slope = from_top > 0.5f && from_top < 2;
    *normal = is_slope ? v3_unit(v3_make(0, 1, copysignf(grade, point.z - 3))) : V3_Y;
    return grade * f_clamp(2 - from_top, 0, 1.5f);
}

TEST(feet_rest_on_a_hill_s_crests_and_swing_over_them)
{
    const float speeds[] = {1, 1.4f, 2};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(speeds); i++)
        for (int start = 0; start < 8; start += 3) {
            game *g = game_make(NULL, 3);
            g->terrain = hill;
            g->origin.position.z = -0.09f * (float)start;
            game_walk(g, V3_ZERO, 0.3f);
            game_watch(g);
            game_walk(g, v3_make(0, 0, speeds[i]), 7 / speeds[i]);
            ASSERT_BELOW(g->seen.sole_error, 0.02f);
            ASSERT_BELOW(g->seen.deepest, 0.04f);
        }
}

TEST(a_runner_s_feet_stay_under_the_hips_on_a_slope)
{
    game *g = game_make(NULL, 3);
    g->terrain = slope_of_30_degrees;
    g->origin = (vrrigi_frame){quat_about(V3_Y, VRRIGI_PI), v3_make(0, 0, 9), 1};
    game_walk(g, V3_ZERO, 0.5f);
    for (int frame = 0; frame < 270; frame++) {
        game_step(g, VRRIG_SUPPORT_GROUND, v3_make(0, 0, -3), 0);
        const v3 *at = g->p->now.position;
        ASSERT_BELOW(f_max(at[VRRIG_BONE_LEFT_FOOT].y, at[VRRIG_BONE_RIGHT_FOOT].y), at[VRRIG_BONE_HIPS].y - 0.05f);
    }
}

TEST(swinging_feet_clear_a_stair_s_edges_without_jerks)
{
    for (int way = -1; way <= 1; way += 2) {
        game *g = game_make(NULL, 3);
        g->terrain = stair_of_20_steps;
        g->rounding = 0.28f;
        g->p->frame.delta_time = 1 / 72.0f;
        g->origin = (vrrigi_frame){quat_about(V3_Y, way > 0 ? 0 : VRRIGI_PI), v3_make(0, 0, way > 0 ? 0 : 8), 1};
        game_walk(g, V3_ZERO, 0.5f);
        int clipped = 0;
        for (int frame = 0; frame < 400; frame++) {
            game_watch(g);
            game_step(g, VRRIG_SUPPORT_GROUND, v3_make(0, 0, 1.4f * (float)way), 0);
            clipped += g->seen.deepest > 0.02f;
            ASSERT_BELOW(g->p->largest_jolt, 0.08f);
            ASSERT_BELOW(g->seen.sole_error, 0.02f);
        }
        ASSERT_BELOW(clipped, 12);
    }
}

TEST(a_player_who_stops_across_a_slope_reaches_the_ground_with_both_feet)
{
    game *g = game_make(NULL, 3);
    g->terrain = slope_of_30_degrees;
    g->origin = (vrrigi_frame){quat_about(V3_Y, RADIANS(90)), v3_make(0, 0, 3), 1};
    game_walk(g, V3_ZERO, 2);
    game_watch(g);
    game_walk(g, V3_ZERO, 0.2f);
    ASSERT_BELOW(g->seen.sole_error, 0.02f);
    assert_int_equal(g->p->status.feet[0].flags & g->p->status.feet[1].flags, VRRIG_FOOT_PLANTED);
}

TEST(a_missed_or_absurd_sample_is_ignored)
{
    const float heights[] = {NAN, INFINITY, 1, 0.75f, -40};
    for (int by_hits = 0; by_hits < 2; by_hits++)
        for (size_t i = 0; i < VRRIGI_COUNT_OF(heights); i++) {
            player *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
            for (int frame = 0; frame < 135; frame++) {
                const float height = frame < 90 ? 0.1f : heights[i];
                p->frame.ground[VRRIGI_LEFT].height = by_hits ? 0 : height;
                for (int probe = 0; probe < VRRIG_PROBE_COUNT && by_hits; probe++) {
                    const float *above = p->status.probes[probe].origin;
                    p->frame.hits[probe] = (vrrig_hit){{above[0], probe < 2 ? height : 0, above[2]}, {0, 1, 0}};
                }
                player_step(p);
            }
            ASSERT_NEAR(ankle_height(p, VRRIGI_LEFT), 0.1f, 0.015f);
        }
}

TEST(a_velocity_that_is_no_number_or_presses_down_does_no_harm)
{
    game *usual = game_make(NULL, 3), *g = game_make(NULL, 3);
    for (int frame = 0; frame < 180; frame++) {
        game_step(usual, VRRIG_SUPPORT_GROUND, V3_Z, 0);
        memcpy(g->p->trackers, usual->p->trackers, sizeof g->p->trackers);
        g->p->frame = usual->p->frame;
        g->p->frame.locomotion = (vrrig_locomotion){VRRIG_SUPPORT_GROUND, {0, -2, 1}, NAN};
        player_step(g->p);
        ASSERT_BELOW(pose_gap(&g->p->now, &usual->p->now), 0.005f);
    }
}

TEST(trackers_that_are_raised_with_the_ground_do_not_count_it_twice)
{
    const float rises[] = {0.18f, 1, -0.18f, 3.6f};
    for (uint32_t trackers = 3; trackers <= 6; trackers += 3)
        for (size_t i = 0; i < VRRIGI_COUNT_OF(rises); i++) {
            game *g = game_make(NULL, trackers);
            player *p = g->p;
            player_wait(p, 0.5f);
            const vrrigi_body_pose level = p->now;
            player_carry(p, (vrrigi_frame){QUAT_IDENTITY, v3_make(0, rises[i], 0), 1});
            p->frame.ground[0].height = p->frame.ground[1].height = rises[i];
            player_wait(p, 1.5f);
            ASSERT_NEAR(ankle_height(p, VRRIGI_LEFT), rises[i], 0.015f);
            ASSERT_NEAR(p->now.position[VRRIG_BONE_HIPS].y, level.position[VRRIG_BONE_HIPS].y + rises[i], 0.015f);
        }
}

// The mannequin's own steps, as a cycle on the spot.
static void animate(const performance *show, uint32_t frame, player *p, vrrig_transform *pose)
{
    ASSERT_OK(
        vrrig_clip_sample(show->truth, 3.5 + FRAME_SECONDS * (double)frame, pose, p->skeleton->joint_count, &error));
    pose[VRRIG_BONE_HIPS].position[2] = 0;
    p->frame.animation = pose;
    p->frame.weights[VRRIG_REGION_LEFT_LEG] = p->frame.weights[VRRIG_REGION_RIGHT_LEG] = 0;
}

TEST(a_game_s_own_walk_is_set_on_the_ground_and_gives_foot_events)
{
    const performance show = performance_make(3, 90);
    const float crouches[] = {-0.03f, 0, 0.3f};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(crouches); i++) {
        game *g = game_make(NULL, 3);
        vrrig_transform *pose = rest_pose_of(g->p->skeleton);
        for (int role = 0; role < 3; role++)
            g->own[role].position[1] -= crouches[i];
        game_watch(g);
        float ahead = 0;
        for (uint32_t frame = 0; frame < 250; frame++) {
            const float was = vrrigi_clip_pose(show.truth, 314 + frame)[VRRIG_BONE_HIPS].position[2];
            const float speed = (vrrigi_clip_pose(show.truth, 315 + frame)[VRRIG_BONE_HIPS].position[2] - was) * 90;
            animate(&show, frame, g->p, pose);
            game_step(g, VRRIG_SUPPORT_GROUND, v3_make(0, 0, speed), 0);
            ASSERT_NEAR(f_min(ankle_height(g->p, 0), ankle_height(g->p, 1)), 0, 0.015f);
            ahead =
                f_max(ahead, g->p->now.position[VRRIG_BONE_LEFT_FOOT].z - g->p->now.position[VRRIG_BONE_RIGHT_FOOT].z);
        }
        ASSERT_ABOVE(ahead, 0.2f);
        ASSERT_NEAR(g->p->landings, 4, 1.5f);
    }
}

RUN_TESTS(CASE(planted_soles_lie_on_a_stair), CASE(planted_soles_lie_on_a_slope),
          CASE(feet_rest_on_a_hill_s_crests_and_swing_over_them), CASE(a_runner_s_feet_stay_under_the_hips_on_a_slope),
          CASE(swinging_feet_clear_a_stair_s_edges_without_jerks),
          CASE(a_player_who_stops_across_a_slope_reaches_the_ground_with_both_feet),
          CASE(a_missed_or_absurd_sample_is_ignored), CASE(a_velocity_that_is_no_number_or_presses_down_does_no_harm),
          CASE(trackers_that_are_raised_with_the_ground_do_not_count_it_twice),
          CASE(a_game_s_own_walk_is_set_on_the_ground_and_gives_foot_events))
