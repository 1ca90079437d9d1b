#include "player.h"

static v3 ankle(const vrrigi_body_pose *pose, int side)
{
    return pose->position[vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT)];
}

static float foot_travel(const vrrigi_body_pose *a, const vrrigi_body_pose *b, int side)
{
    return v3_length(v3_level(v3_sub(ankle(a, side), ankle(b, side))));
}

// Walks along a direction, with the bob, sway and arm swing of a step every 0.55 s.
static void walk(player *p, float time, v3 velocity)
{
    const float pace = f_smoothstep(time, 0, 0.6f), phase = VRRIGI_PI * time / 0.55f;
    const float distance = time < 0.6f ? time * time / 1.2f : time - 0.3f;
    const v3 bob = v3_make(0.02f * sinf(phase), -0.035f - 0.015f * cosf(2 * phase), 0);
    player_stand(p, v3_add_scaled(v3_scale(velocity, distance), bob, pace), 0);
    for (int side = 0; side < 2; side++)
        p->trackers[VRRIG_ROLE_LEFT_HAND + side].position[2] -=
            vrrigi_side_sign(side) * pace * 0.12f * velocity.z * cosf(phase);
}

TEST(looking_down_does_not_bend_the_knees)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p = player_make(NULL, estimator);
        player_wait(p, 2);
        const float bend = limb_bend(p, VRRIG_BONE_LEFT_UPPER_LEG);
        const v3 neck = p->body.position[VRRIG_BONE_NECK], head = p->body.position[VRRIG_BONE_HEAD];
        for (int frame = 0; frame < 270; frame++) {
            // The neck takes a third of the nod, so the head also sinks and comes forward.
            const float nod = RADIANS(65) * f_smoothstep((float)frame, 0, 60);
            player_put(p, VRRIG_ROLE_HEAD, v3_add(neck, quat_rotate(quat_about(V3_X, nod / 3), v3_sub(head, neck))),
                       quat_about(V3_X, nod));
            player_step(p);
            ASSERT_BELOW(limb_bend(p, VRRIG_BONE_LEFT_UPPER_LEG), bend + RADIANS(10));
        }
        ASSERT_BELOW(bend, RADIANS(18));
    }
}

TEST(a_minute_of_standing_takes_no_step)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p = player_make(NULL, estimator);
        vrrigi_random random = {1};
        player_wait(p, 2);
        player_watch(p);
        const vrrigi_body_pose start = p->now;
        for (int frame = 0; frame < 60 * 90; frame++) {
            // People sway by a centimetre or two and look about, and trackers shake.
            const float t = (float)frame * FRAME_SECONDS;
            const v3 sway = v3_make(0.015f * sinf(0.9f * t), 0, 0.02f * sinf(0.53f * t));
            player_stand(p, v3_add_scaled(sway, random_in_ball(&random), 0.0005f), 0);
            player_put(p, VRRIG_ROLE_HEAD, v3_add(p->body.position[VRRIG_BONE_HEAD], sway),
                       quat_about(V3_Y, 0.5f * sinf(0.7f * t)));
            player_step(p);
            for (int side = 0; side < 2; side++) {
                ASSERT_BELOW(foot_travel(&p->now, &start, side), 0.005f);
                assert_int_equal(p->status.feet[side].flags, VRRIG_FOOT_PLANTED);
            }
        }
        ASSERT_ABOVE(p->status.balance, 0);
    }
}

TEST(strafing_never_crosses_the_legs)
{
    const float speeds[] = {0.3f, -0.6f, 1, -1.4f};
    FOR_EACH_ESTIMATOR(estimator)
    for (size_t i = 0; i < VRRIGI_COUNT_OF(speeds); i++) {
        player *p = player_make(NULL, estimator);
        player_wait(p, 0.5f);
        player_watch(p);
        for (int frame = 0; frame < 5 * 90; frame++) {
            walk(p, (float)frame * FRAME_SECONDS, v3_make(speeds[i], 0, 0));
            player_step(p);
            ASSERT_ABOVE(ankle(&p->now, VRRIGI_LEFT).x, ankle(&p->now, VRRIGI_RIGHT).x);
        }
        ASSERT_ABOVE(p->landings, 3);
    }
}

TEST(a_planted_foot_does_not_slide_and_the_feet_take_turns)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p = player_make(NULL, estimator);
        player_wait(p, 1);
        player_watch(p);
        float slide = 0;
        int planted_frames = 0, last_landed = -1, repeats = 0;
        for (int frame = 0; frame < 8 * 90; frame++) {
            walk(p, (float)frame * FRAME_SECONDS, v3_make(0, 0, 0.9f));
            player_step(p);
            for (int side = 0; side < 2; side++) {
                const vrrig_foot *foot = &p->status.feet[side];
                if (foot->flags & VRRIG_FOOT_LANDED) {
                    repeats += side == last_landed;
                    last_landed = side;
                    ASSERT_NEAR(foot->position[1], 0, 0.06f);
                }
                planted_frames += (foot->flags & VRRIG_FOOT_PLANTED) != 0;
                slide += foot->flags & VRRIG_FOOT_PLANTED ? foot_travel(&p->now, &p->before, side) : 0;
            }
        }
        ASSERT_ABOVE(p->landings, 10);
        ASSERT_BELOW(p->landings, 22);
        ASSERT_BELOW(repeats, 2);
        ASSERT_ABOVE(planted_frames, 4 * 90);
        // What little there is comes in the frames between a foot's starting to move and its counting as lifted.
        ASSERT_BELOW(slide / (float)p->landings, 0.025f);
    }
}

TEST(a_player_who_glides_by_stick_takes_steps)
{
    const v3 velocities[] = {{{-1, 0, 0}}, {{0, 0, 0.5f}}, {{0, 0, 2.5f}}, {{1, 0, -1}}};
    FOR_EACH_ESTIMATOR(estimator)
    for (size_t i = 0; i < VRRIGI_COUNT_OF(velocities); i++) {
        player *p = player_make(NULL, estimator);
        for (int frame = 0; frame < 5 * 90; frame++) {
            player_stand(p, v3_scale(velocities[i], (float)frame * FRAME_SECONDS), 0);
            player_step(p);
        }
        ASSERT_ABOVE(p->landings, 4);
    }
}

TEST(turning_on_the_spot_brings_the_feet_round)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p = player_make(NULL, estimator);
        for (int frame = 0; frame < 5 * 90; frame++) {
            player_stand(p, V3_ZERO, VRRIGI_PI * f_smoothstep((float)frame, 45, 225));
            player_step(p);
        }
        for (int side = 0; side < 2; side++)
            ASSERT_BELOW(quat_rotate(p->now.rotation[vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT)], V3_Z).z, -0.6f);
        ASSERT_BELOW(ankle(&p->now, VRRIGI_LEFT).x, ankle(&p->now, VRRIGI_RIGHT).x);
        ASSERT_ABOVE(p->landings, 1);
    }
}

// The head joint and the left wrist at some moment, each with its pitch. The right wrist mirrors the left.
typedef struct waypoint {
    float head_y, head_z, head_pitch, hand_y, hand_z, hand_pitch;
} waypoint;

static vrrig_posture go_through(player *p, const waypoint *way, size_t count)
{
    const v3 head = p->body.position[VRRIG_BONE_HEAD];
    waypoint from = {head.y, head.z, 0, 0.92f, 0.06f, -15};
    for (size_t i = 0; i < count; from = way[i++])
        for (int frame = 0; frame < (i + 1 < count ? 90 : 270); frame++) {
            const float t = f_smoothstep((float)frame, 0, 90);
            const waypoint *to = &way[i];
            player_put(p, VRRIG_ROLE_HEAD,
                       v3_make(0, f_lerp(from.head_y, to->head_y, t), f_lerp(from.head_z, to->head_z, t)),
                       quat_about(V3_X, RADIANS(f_lerp(from.head_pitch, to->head_pitch, t))));
            for (int side = 0; side < 2; side++) {
                const float sign = vrrigi_side_sign(side);
                const quat pitch = quat_about(V3_X, RADIANS(f_lerp(from.hand_pitch, to->hand_pitch, t)));
                player_put(
                    p, VRRIG_ROLE_LEFT_HAND + side,
                    v3_make(0.23f * sign, f_lerp(from.hand_y, to->hand_y, t), f_lerp(from.hand_z, to->hand_z, t)),
                    quat_mul(pitch, quat_about(V3_Z, -sign * RADIANS(85))));
            }
            player_step(p);
            for (int bone = 0; bone < VRRIGI_BODY_BONE_COUNT; bone++)
                ASSERT_ABOVE(p->now.position[vrrigi_body_bones[bone]].y, -0.06f);
        }
    return p->status.posture;
}

TEST(squatting_bending_sitting_and_lying_are_told_apart)
{
    const waypoint squat[] = {{0.98f, 0.15f, 10, 0.65f, 0.42f, -80}};
    const waypoint bend[] = {{1.08f, 0.5f, 75, 0.5f, 0.42f, -5}};
    const waypoint sit[] = {{1.2f, 0.05f, 20, 0.68f, 0.05f, -30}, {1.16f, -0.38f, 0, 0.66f, -0.12f, -75}};
    const waypoint lie[] = {
        {0.85f, 0.1f, 25, 0.3f, 0, 0}, {0.76f, -0.5f, 0, 0.12f, -0.55f, 0}, {0.13f, -1.25f, -85, 0.06f, -0.58f, -90}};
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *p[4];
        for (int i = 0; i < 4; i++) {
            p[i] = player_make(NULL, estimator);
            player_wait(p[i], 1);
            assert_int_equal(p[i]->status.posture, VRRIG_POSTURE_STANDING);
        }
        assert_int_equal(go_through(p[0], squat, VRRIGI_COUNT_OF(squat)), VRRIG_POSTURE_SQUATTING);
        ASSERT_ABOVE(limb_bend(p[0], VRRIG_BONE_LEFT_UPPER_LEG), RADIANS(90));
        assert_int_equal(go_through(p[1], bend, VRRIGI_COUNT_OF(bend)), VRRIG_POSTURE_BENDING);
        ASSERT_ABOVE(p[1]->now.position[VRRIG_BONE_HIPS].y, p[0]->now.position[VRRIG_BONE_HIPS].y + 0.2f);
        assert_int_equal(go_through(p[2], sit, VRRIGI_COUNT_OF(sit)), VRRIG_POSTURE_SITTING);
        ASSERT_ABOVE(ankle(&p[2]->now, VRRIGI_LEFT).z - p[2]->now.position[VRRIG_BONE_HIPS].z, 0.2f);
        assert_int_equal(go_through(p[3], lie, VRRIGI_COUNT_OF(lie)), VRRIG_POSTURE_LYING);
        ASSERT_BELOW(p[3]->now.position[VRRIG_BONE_HIPS].y, 0.3f);
        ASSERT_ABOVE(p[3]->now.position[VRRIG_BONE_HIPS].z, -0.9f);
    }
}

TEST(each_foot_stands_on_its_own_ground)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *level = player_make(NULL, estimator), *p = player_make(NULL, estimator);
        const v3 normal = v3_unit(v3_make(0, 1, -0.3f));
        player_wait(level, 2);
        player_wait(p, 1);
        player_watch(p);
        p->frame.ground[VRRIGI_LEFT] = (vrrig_ground){0.2f, {0, 2 * normal.y, 2 * normal.z}};
        player_wait(p, 1);
        ASSERT_NEAR(ankle(&p->now, VRRIGI_LEFT).y - ankle(&level->now, VRRIGI_LEFT).y, 0.2f, 0.025f);
        ASSERT_V3_NEAR(ankle(&p->now, VRRIGI_RIGHT), ankle(&level->now, VRRIGI_RIGHT), 0.005f);
        const quat tilt =
            quat_mul(p->now.rotation[VRRIG_BONE_LEFT_FOOT], quat_inverse(level->now.rotation[VRRIG_BONE_LEFT_FOOT]));
        ASSERT_V3_NEAR(quat_rotate(tilt, V3_Y), normal, 0.1f);
        assert_true(p->status.feet[VRRIGI_LEFT].flags & VRRIG_FOOT_PLANTED);
    }
}

TEST(a_snap_turn_in_mid_step_turns_the_whole_body_and_nothing_else)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *straight = player_make(NULL, estimator), *p = player_make(NULL, estimator);
        vrrigi_frame stage = FRAME_IDENTITY;
        int turned_at = 0;
        for (int frame = 0; frame < 4 * 90; frame++) {
            const bool swinging = foot_travel(&straight->now, &straight->before, VRRIGI_LEFT) > 0.015f;
            if (frame > 150 && swinging && !turned_at) {
                const v3 pivot = v3_level(straight->now.position[VRRIG_BONE_HEAD]);
                stage.rotation = quat_about(V3_Y, RADIANS(45));
                stage.position = v3_sub(pivot, quat_rotate(stage.rotation, pivot));
                p->frame.stage = transform_make(stage.position, stage.rotation);
                turned_at = frame;
            }
            walk(straight, (float)frame * FRAME_SECONDS, V3_Z);
            walk(p, (float)frame * FRAME_SECONDS, V3_Z);
            player_carry(p, stage);
            player_step(straight);
            player_step(p);
            for (int side = 0; side < 2; side++)
                ASSERT_V3_NEAR(ankle(&p->now, side), frame_point(stage, ankle(&straight->now, side)), 0.002f);
        }
        assert_true(turned_at > 0);
    }
}

TEST(a_hitch_of_200_ms_is_taken_in_its_stride)
{
    FOR_EACH_ESTIMATOR(estimator)
    {
        player *steady = player_make(NULL, estimator), *p = player_make(NULL, estimator);
        for (int frame = 0; frame < 5 * 90; frame++) {
            walk(steady, (float)frame * FRAME_SECONDS, V3_Z);
            player_step(steady);
            if (frame > 200 && frame < 218)
                continue;
            walk(p, (float)frame * FRAME_SECONDS, V3_Z);
            p->frame.delta_time = frame == 218 ? 0.2f : FRAME_SECONDS;
            player_step(p);
            if (frame == 219)
                player_watch(p);
            ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_LEFT_HAND], steady->now.position[VRRIG_BONE_LEFT_HAND], 0.003f);
            ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_HIPS], steady->now.position[VRRIG_BONE_HIPS], 0.04f);
        }
        ASSERT_BELOW(p->largest_jolt, 0.05f);
    }
}

RUN_TESTS(CASE(looking_down_does_not_bend_the_knees), CASE(a_minute_of_standing_takes_no_step),
          CASE(strafing_never_crosses_the_legs), CASE(a_planted_foot_does_not_slide_and_the_feet_take_turns),
          CASE(a_player_who_glides_by_stick_takes_steps), CASE(turning_on_the_spot_brings_the_feet_round),
          CASE(squatting_bending_sitting_and_lying_are_told_apart), CASE(each_foot_stands_on_its_own_ground),
          CASE(a_snap_turn_in_mid_step_turns_the_whole_body_and_nothing_else),
          CASE(a_hitch_of_200_ms_is_taken_in_its_stride))
