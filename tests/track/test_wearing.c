// Wearing an avatar in a game: pins, its own size, the camera, and changing it.
#include "game.h"

#include "skin/weights.h"

static void step_back(player *p, float metres)
{
    for (int frame = 0; frame < 135; frame++) {
        player_carry(p, (vrrigi_frame){QUAT_IDENTITY, v3_make(0, 0, frame < 90 ? -metres / 90 : 0), 1});
        player_step(p);
    }
}

static void reach_out(player *p, int side)
{
    const float sign = vrrigi_side_sign(side);
    player_put(p, VRRIG_ROLE_LEFT_HAND + side, v3_make(0.2f * sign, 1.2f, 0.42f),
               quat_about(V3_Y, -sign * RADIANS(90)));
    const vrrig_tracker *grip = &p->trackers[VRRIG_ROLE_LEFT_HAND + side];
    p->frame.hand_pins[side].weight = 1;
    memcpy(p->frame.hand_pins[side].position, grip->position, sizeof grip->position);
    memcpy(p->frame.hand_pins[side].rotation, grip->rotation, sizeof grip->rotation);
}

TEST(pinned_hands_hold_through_a_step_back)
{
    for (int hands = 1; hands <= 2; hands++)
        for (vrrig_solver_ik ik = 0; ik <= VRRIG_SOLVER_IK_FABRIK; ik++) {
            vrrig_solver_desc desc;
            vrrig_solver_desc_init(&desc, sizeof desc);
            desc.ik = ik;
            player *p = player_make_with(NULL, &desc);
            for (int side = 0; side < hands; side++)
                reach_out(p, side);
            player_wait(p, 1);
            const vrrigi_body_pose held = p->now;
            step_back(p, 0.25f);
            for (int side = 0; side < hands; side++) {
                const vrrig_bone hand = vrrigi_bone_on(side, VRRIG_BONE_LEFT_HAND);
                ASSERT_V3_NEAR(p->now.position[hand], held.position[hand], 0.005f);
                ASSERT_QUAT_NEAR(p->now.rotation[hand], held.rotation[hand], 0.01f);
            }
            ASSERT_BELOW(p->now.position[VRRIG_BONE_HIPS].z, held.position[VRRIG_BONE_HIPS].z - 0.1f);
        }
}

TEST(a_pin_pulls_by_its_weight_and_one_that_is_no_number_is_ignored)
{
    player *loose = player_make(NULL, VRRIG_ESTIMATOR_LEARNED), *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    const float *grip = p->trackers[VRRIG_ROLE_LEFT_HAND].position;
    p->frame.hand_pins[0] = (vrrig_pin){{grip[0], grip[1] + 0.2f, grip[2] + 0.2f}, .weight = 0.5f};
    p->frame.hand_pins[1] = (vrrig_pin){{NAN, 0, 0}, .weight = 1};
    p->frame.foot_pins[0] = (vrrig_pin){.weight = NAN};
    player_wait(loose, 0.5f);
    player_wait(p, 0.5f);
    const v3 *was = loose->now.position, *is = p->now.position;
    ASSERT_V3_NEAR(v3_sub(is[VRRIG_BONE_LEFT_HAND], was[VRRIG_BONE_LEFT_HAND]), v3_make(0, 0.1f, 0.1f), 0.005f);
    ASSERT_V3_NEAR(is[VRRIG_BONE_RIGHT_HAND], was[VRRIG_BONE_RIGHT_HAND], 0.005f);
}

TEST(a_hand_with_no_tracker_is_pinned_and_let_go_without_a_pop)
{
    player *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    p->trackers[VRRIG_ROLE_LEFT_HAND].flags = 0;
    player_wait(p, 1);
    player_watch(p);
    const v3 loose = p->now.position[VRRIG_BONE_LEFT_HAND];
    p->frame.hand_pins[0] = (vrrig_pin){{0.3f, 1.1f, 0.25f}, .weight = 1};
    player_wait(p, 0.3f);
    ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_LEFT_HAND], v3_load(p->frame.hand_pins[0].position), 0.08f);
    p->frame.hand_pins[0] = (vrrig_pin){0};
    player_wait(p, 0.3f);
    ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_LEFT_HAND], loose, 0.03f);
    ASSERT_BELOW(p->largest_jolt, 0.05f);
}

TEST(teleports_and_snap_turns_are_counted_and_travel_is_not)
{
    game *g = game_make(NULL, 3);
    g->terrain = stair_of_20_steps;
    game_walk(g, V3_ZERO, 0.1f);
    const uint32_t first = g->p->status.teleports;
    game_walk(g, v3_make(0, 0, 6), 1);
    game_walk(g, V3_ZERO, 0.1f);
    assert_int_equal(g->p->status.teleports, first);
    g->origin.position.x += 1;
    game_walk(g, V3_ZERO, 0.1f);
    g->origin.rotation = quat_about(V3_Y, RADIANS(30));
    game_walk(g, V3_ZERO, 0.1f);
    assert_int_equal(g->p->status.teleports, first + 2);
}

TEST(a_pinned_foot_holds_through_a_step_back)
{
    player *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    const v3 rung = v3_make(0.1f, 0.05f, 0.15f);
    p->frame.foot_pins[0] = (vrrig_pin){{rung.x, rung.y, rung.z}, {0, 0, 0, 1}, 1};
    player_wait(p, 0.5f);
    step_back(p, 0.25f);
    const v3 ankle = v3_add_scaled(rung, V3_Y, p->avatar.position[VRRIG_BONE_LEFT_FOOT].y);
    ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_LEFT_FOOT], ankle, 0.005f);
    assert_true(p->status.feet[0].flags & VRRIG_FOOT_PLANTED);
}

static v3 eyes_of(const player *p)
{
    const v3 out = v3_sub(p->avatar.eyes, p->avatar.position[VRRIG_BONE_HEAD]);
    return v3_add_scaled(p->now.position[VRRIG_BONE_HEAD], quat_rotate(p->now.rotation[VRRIG_BONE_HEAD], out),
                         p->status.root.scale[0]);
}

TEST(an_avatar_keeps_its_own_size_whether_or_not_the_game_scales_its_origin)
{
    vrrig_mannequin_desc giant;
    vrrig_mannequin_desc_init(&giant, sizeof giant);
    giant.height *= 3;
    vrrig_solver_desc desc;
    vrrig_solver_desc_init(&desc, sizeof desc);
    desc.own_size = 1;
    for (int scaled = 0; scaled < 2; scaled++) {
        player *p = player_make_with(plain_skeleton(&giant), &desc);
        const v3 headset = v3_load(p->trackers[VRRIG_ROLE_HEAD].position);
        const vrrigi_frame stage = {quat_about(V3_Y, 1), v3_make(4, 1, 0), scaled ? 3.0f : 1.0f};
        p->frame.stage = transform_make(stage.position, stage.rotation);
        v3_store(p->frame.stage.scale, v3_make(stage.scale, stage.scale, stage.scale));
        player_carry(p, stage);
        player_wait(p, 0.5f);
        ASSERT_NEAR(p->status.root.scale[0], 1, 1e-5f);
        ASSERT_NEAR(p->status.world_scale, 3, 1e-3f);
        ASSERT_V3_NEAR(v3_load(p->status.camera.position), eyes_of(p), 0.005f);
        ASSERT_V3_NEAR(v3_load(p->status.camera.position), frame_point(frame_load(&p->status.origin), headset), 0.001f);
        ASSERT_QUAT_NEAR(quat_load(p->status.camera.rotation), quat_load(p->trackers[VRRIG_ROLE_HEAD].rotation), 1e-3f);
    }
}

TEST(a_seated_player_s_camera_is_put_at_the_avatar_s_eyes)
{
    player *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    player_t_pose(p, 3, v3_make(0, -0.39f, 0), 0);
    const vrrig_calibration_desc seated = {sizeof seated, VRRIG_CALIBRATE_SEATED, p->trackers, p->body.eyes.y, 0};
    ASSERT_OK(vrrig_solver_calibrate(p->solver, &seated, &error));
    player_wait(p, 0.5f);
    ASSERT_NEAR(p->status.origin.position[1], 0.39f, 0.001f);
    ASSERT_V3_NEAR(v3_load(p->status.camera.position), eyes_of(p), 0.002f);
}

// From the camera to the nearest skin of the trunk and the shoulders.
static float chest_clearance(const player *p, const vrrig_mesh *mesh, const vrrig_weights *weights)
{
    const uint32_t count = p->skeleton->joint_count;
    m4 *skins = TEST_ARRAY(m4, count);
    ASSERT_OK(vrrig_skeleton_get_matrices(p->skeleton, p->pose, (vrrig_matrix *)skins, count, &error));
    for (uint32_t joint = 0; joint < count; joint++)
        skins[joint] = m4_mul(skins[joint], m4_inverse(p->skeleton->bind[joint]));
    float nearest = INFINITY;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const uint32_t first = v * weights->influences;
        v3 at = V3_ZERO;
        for (uint32_t i = first; i < first + weights->influences; i++)
            at = v3_add_scaled(at, m4_point(skins[weights->joints[i]], mesh->positions[v]), weights->weights[i]);
        if (!vrrigi_skeleton_is_under(p->skeleton, weights->joints[first], VRRIG_BONE_NECK))
            nearest = f_min(
                nearest, v3_distance(frame_point(frame_load(&p->status.root), at), v3_load(p->status.camera.position)));
    }
    return nearest;
}

TEST(looking_down_keeps_the_chest_away_from_the_camera)
{
    for (int build = 0; build < 2; build++)
        FOR_EACH_ESTIMATOR(estimator)
    for (int sinks = 0; sinks < 2; sinks++) {
        vrrig_mannequin_desc body;
        vrrig_mannequin_desc_init(&body, sizeof body);
        body.build = body.feminine = (float)build;
        vrrig_mesh *mesh;
        vrrig_skeleton *skeleton;
        vrrig_weights *weights;
        ASSERT_OK(vrrig_mannequin_create(context, &body, &mesh, &skeleton, &weights, &error));
        player *p = player_make(test_keep(skeleton), estimator);
        test_keep(mesh);
        test_keep(weights);
        const v3 neck = p->body.position[VRRIG_BONE_NECK], head = p->body.position[VRRIG_BONE_HEAD];
        for (int frame = 0; frame < 180; frame++) {
            const float nod = RADIANS(90) * f_smoothstep((float)frame, 20, 120);
            player_put(p, VRRIG_ROLE_HEAD,
                       v3_add(neck, quat_rotate(quat_about(V3_X, (float)sinks * nod / 3), v3_sub(head, neck))),
                       quat_about(V3_X, nod));
            player_step(p);
            if (frame % 10 == 9)
                ASSERT_ABOVE(chest_clearance(p, mesh, weights), 0.1f);
        }
    }
}

TEST(a_head_that_the_animation_scales_down_stays_so)
{
    player *usual = player_make(NULL, VRRIG_ESTIMATOR_LEARNED), *p = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    v3_store(p->pose[VRRIG_BONE_HEAD].scale, V3_ZERO);
    p->frame.animation = p->pose;
    player_wait(usual, 0.2f);
    player_wait(p, 0.2f);
    ASSERT_V3_NEAR(v3_load(p->pose[VRRIG_BONE_HEAD].scale), V3_ZERO, 1e-9f);
    ASSERT_V3_NEAR(p->now.position[VRRIG_BONE_HEAD], usual->now.position[VRRIG_BONE_HEAD], 1e-5f);
}

TEST(changing_avatars_does_not_move_the_feet)
{
    for (int walks = 0; walks < 2; walks++) {
        game *g = game_make(NULL, 3);
        const v3 velocity = v3_make(0, 0, 0.5f * (float)walks);
        game_walk(g, V3_ZERO, 0.5f);
        for (int frame = 0; frame < 200; frame++) { // to leave the feet where a fresh solver would not put them
            for (int role = 0; role < 3; role++)
                g->own[role].position[0] += frame < 100 ? 0.004f : 0;
            game_step(g, VRRIG_SUPPORT_GROUND, velocity, 0);
        }
        player *old = g->p, *p = g->p = player_make(chibi_skeleton(), VRRIG_ESTIMATOR_LEARNED);
        ASSERT_OK(vrrig_solver_take_over(p->solver, old->solver, &error));
        p->status = old->status;
        for (int frame = 0; frame < (walks ? 1 : 90); frame++) {
            game_step(g, VRRIG_SUPPORT_GROUND, velocity, 0);
            for (int side = 0; side < 2; side++)
                if (!walks || old->status.feet[side].flags & p->status.feet[side].flags & VRRIG_FOOT_PLANTED)
                    ASSERT_V3_NEAR(v3_level(v3_load(p->status.feet[side].position)),
                                   v3_level(v3_load(old->status.feet[side].position)), 0.01f);
        }
        ASSERT_NEAR(p->status.eye_height, old->status.eye_height, 1e-6f);
    }
}

RUN_TESTS(CASE(pinned_hands_hold_through_a_step_back),
          CASE(a_pin_pulls_by_its_weight_and_one_that_is_no_number_is_ignored),
          CASE(a_hand_with_no_tracker_is_pinned_and_let_go_without_a_pop),
          CASE(teleports_and_snap_turns_are_counted_and_travel_is_not), CASE(a_pinned_foot_holds_through_a_step_back),
          CASE(an_avatar_keeps_its_own_size_whether_or_not_the_game_scales_its_origin),
          CASE(a_seated_player_s_camera_is_put_at_the_avatar_s_eyes),
          CASE(looking_down_keeps_the_chest_away_from_the_camera), CASE(a_head_that_the_animation_scales_down_stays_so),
          CASE(changing_avatars_does_not_move_the_feet))
