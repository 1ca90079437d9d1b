// Avatars that are not built as the player is.
#include "player.h"

#include "geometry/tree.h"
#include "skin/weights.h"
#include "support/props.h"

static vrrig_skeleton *with_rest(const vrrig_skeleton *plain, const vrrig_transform *rest)
{
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(plain);
    vrrig_skeleton *skeleton;
    desc.rest = rest;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));
    return skeleton;
}

// By the joints' own matrices, which share nothing with the solver's frames.
static v3 place_of(const player *p, int32_t joint)
{
    m4 *matrices = TEST_ARRAY(m4, p->skeleton->joint_count);
    ASSERT_OK(
        vrrig_skeleton_get_matrices(p->skeleton, p->pose, (vrrig_matrix *)matrices, p->skeleton->joint_count, &error));
    return frame_point(frame_load(&p->status.root), m4_position(matrices[joint]));
}

TEST(a_mirrored_side_and_an_uneven_head_are_solved_as_plain_ones)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const int32_t collar = plain->humanoid[VRRIG_BONE_RIGHT_SHOULDER],
                  thigh = plain->humanoid[VRRIG_BONE_RIGHT_UPPER_LEG];
    vrrig_transform *rest = rest_pose_of(plain);
    for (int32_t j = 0; j < (int32_t)plain->joint_count; j++) {
        if (j == collar || j == thigh)
            rest[j].scale[0] = -1;
        else if (vrrigi_skeleton_is_under(plain, j, collar) || vrrigi_skeleton_is_under(plain, j, thigh))
            rest[j].position[0] *= -1;
    }
    rest[VRRIG_BONE_HEAD].scale[0] = 1.5f;
    player *odd = player_make(with_rest(plain, rest), VRRIG_ESTIMATOR_LEARNED),
           *usual = player_make(NULL, VRRIG_ESTIMATOR_LEARNED);
    const performance show = performance_make(6, 10);
    for (uint32_t frame = 0; frame < 140; frame += 7) {
        ASSERT_OK(vrrig_recording_get_frame(show.recording, frame, usual->trackers, VRRIG_ROLE_COUNT, &error));
        memcpy(odd->trackers, usual->trackers, sizeof odd->trackers);
        player_step(odd);
        player_step(usual);
        for (int32_t j = 0; j < (int32_t)plain->joint_count; j++)
            if (plain->parents[j] != VRRIG_BONE_HEAD)
                ASSERT_V3_NEAR(place_of(odd, j), place_of(usual, j), 0.003);
    }
}

// The humanoid's foot is either the paw, below a hock that it has no name for, or the hock itself.
static vrrig_skeleton *digitigrade(bool hock_is_foot)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    vrrig_transform *rest = rest_pose_of(plain);
    int32_t *humanoid = memcpy(TEST_ARRAY(int32_t, VRRIG_BONE_COUNT), plain->humanoid, sizeof plain->humanoid);
    for (int side = 0; side < 2; side++) {
        const vrrig_bone thigh = vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG);
        v3_store(rest[thigh + 1].position, v3_make(0, -0.32f, 0.17f));
        v3_store(rest[thigh + 2].position, v3_make(0, -0.26f, -0.28f));
        v3_store(rest[thigh + 3].position, v3_make(0, 0.62f - plain->positions[thigh].y, 0.11f));
        humanoid[thigh + 2] = (int32_t)thigh + 2 + !hock_is_foot;
        humanoid[thigh + 3] = hock_is_foot ? (int32_t)thigh + 3 : VRRIG_NONE;
    }
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(plain);
    vrrig_skeleton *skeleton;
    desc.rest = rest;
    desc.humanoid = humanoid;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));
    return skeleton;
}

// Forwards from straight, at the joint below `above`.
static float fold_below(const player *p, int32_t above)
{
    const v3 a = place_of(p, above), b = place_of(p, above + 1), c = place_of(p, above + 2);
    return v3_angle_about(v3_sub(b, a), v3_sub(c, b), V3_X);
}

TEST(a_digitigrade_leg_keeps_its_zigzag_and_folds_at_knee_and_hock)
{
    const int32_t thigh = VRRIG_BONE_LEFT_UPPER_LEG;
    for (int hock_is_foot = 0; hock_is_foot < 2; hock_is_foot++) {
        player *p = player_make(digitigrade(hock_is_foot), VRRIG_ESTIMATOR_LEARNED);
        p->status.root = transform_make(V3_ZERO, QUAT_IDENTITY);
        const float knee = fold_below(p, thigh), hock = fold_below(p, thigh + 1), paw = place_of(p, thigh + 3).y;
        player_wait(p, 2);
        ASSERT_NEAR(p->status.scale, 1, 0.01);
        ASSERT_NEAR(fold_below(p, thigh), knee, RADIANS(6));
        ASSERT_NEAR(fold_below(p, thigh + 1), hock, RADIANS(6));
        ASSERT_NEAR(place_of(p, thigh + 3).y, paw, 0.02);

        player_t_pose(p, 6, V3_ZERO, 0);
        for (int frame = 0; frame < 90; frame++) {
            for (vrrig_role role = 0; role <= VRRIG_ROLE_HIPS; role++)
                p->trackers[role].position[1] -= 0.3f / 90;
            player_step(p);
        }
        ASSERT_ABOVE(fold_below(p, thigh), knee + RADIANS(20));
        ASSERT_BELOW(fold_below(p, thigh + 1), hock - RADIANS(20));
        ASSERT_NEAR(place_of(p, thigh + 3).y, paw, 0.02);
    }
}

TEST(lying_on_one_side_bends_no_knee_sideways)
{
    vrrig_mannequin_desc chibi = person_desc();
    chibi.leg_length = chibi.arm_length = 0.75f;
    chibi.head_size = chibi.hip_width = 1.3f;
    const vrrig_skeleton *avatars[] = {plain_skeleton(NULL), plain_skeleton(&chibi)};
    for (int i = 0; i < 2; i++) {
        player *p = player_make(avatars[i], VRRIG_ESTIMATOR_LEARNED);
        const quat roll = quat_about(V3_Z, RADIANS(90));
        player_t_pose(p, 6, V3_ZERO, 0);
        for (int side = 0; side < 2; side++) {
            const float sign = vrrigi_side_sign(side);
            player_put(p, VRRIG_ROLE_LEFT_HAND + side, v3_make(0.08f * sign, 1.3f, 0.3f),
                       quat_about(V3_Y, -sign * RADIANS(90)));
            player_put(p, VRRIG_ROLE_LEFT_FOOT + side, v3_make(0.06f * sign - 0.03f, 0.3f, -0.05f),
                       quat_about(V3_X, 0.6f));
        }
        player_carry(p, (vrrigi_frame){roll, v3_make(0, 0.13f, 0), 1});
        player_wait(p, 2);
        for (int leg = VRRIGI_LEFT_LEG; leg <= VRRIGI_RIGHT_LEG; leg++)
            ASSERT_BELOW(v3_angle(quat_rotate(p->now.rotation[vrrigi_limbs[leg].bone + 1], V3_X), V3_Y), RADIANS(35));
    }
}

// The height of the palm over the skin of the trunk and the head, which is found from outside.
static float palm_clearance(const player *p, const vrrig_mesh *mesh, const vrrig_weights *weights, v3 outwards)
{
    const uint32_t count = p->skeleton->joint_count;
    prop body = {TEST_ARRAY(v3, mesh->vertex_count), TEST_ARRAY(uint32_t, 3 * mesh->triangle_count), mesh->vertex_count,
                 0};
    m4 *matrices = TEST_ARRAY(m4, count);
    ASSERT_OK(vrrig_skeleton_get_matrices(p->skeleton, p->pose, (vrrig_matrix *)matrices, count, &error));
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        for (uint32_t i = v * weights->influences; i < (v + 1) * weights->influences; i++) {
            const m4 skin = m4_mul(matrices[weights->joints[i]], m4_inverse(p->skeleton->bind[weights->joints[i]]));
            body.positions[v] = v3_add_scaled(body.positions[v], m4_point(skin, mesh->positions[v]),
                                              weights->weights[i] * p->status.scale);
        }
    for (const uint32_t *t = mesh->indices; t < mesh->indices + 3 * mesh->triangle_count; t += 3) {
        const int32_t joint = weights->joints[t[0] * weights->influences];
        if (!vrrigi_skeleton_is_under(p->skeleton, joint, p->avatar.joint[VRRIG_BONE_LEFT_UPPER_ARM]) &&
            !vrrigi_skeleton_is_under(p->skeleton, joint, p->avatar.joint[VRRIG_BONE_RIGHT_UPPER_ARM]))
            memcpy(body.indices + 3 * body.triangle_count++, t, sizeof(uint32_t[3]));
    }
    vrrigi_surface surface;
    vrrigi_tree tree;
    vrrigi_hit hit;
    ASSERT_OK(vrrigi_surface_create(&job, prop_mesh(&body), &surface));
    ASSERT_OK(vrrigi_tree_create(&job, &surface, NULL, &tree));
    const v3 palm = v3_add(p->now.position[VRRIG_BONE_LEFT_HAND],
                           quat_rotate(p->now.rotation[VRRIG_BONE_LEFT_HAND], v3_make(0.07f, -0.015f, 0)));
    const v3 at = surface_from_model(&surface, palm);
    assert_true(vrrigi_tree_nearest(&tree, at, INFINITY, NULL, &hit));
    const float distance = hit.distance * surface.size;
    const bool is_covered = vrrigi_tree_raycast(&tree, at, outwards, INFINITY, NULL, &hit);
    return is_covered ? -distance : distance;
}

// On the hip, on the chest and on the cheek of the player.
static void rest_hand(const vrrig_mesh *mesh, const vrrig_skeleton *skeleton, const vrrig_weights *weights,
                      float *worst)
{
    static const struct {
        v3 palm, fingers, outwards;
    } rests[] = {{{{0.165f, 1.0f, 0}}, {{0, -1, 0}}, {{1, 0, 0}}},
                 {{{0.04f, 1.3f, 0.12f}}, {{-1, 0, 0}}, {{0, 0, 1}}},
                 {{{0.075f, 1.6f, 0.03f}}, {{0, 1, 0}}, {{1, 0, 0}}}};
    vrrig_capsule capsules[VRRIG_BODY_CAPSULE_COUNT];
    ASSERT_OK(vrrig_capsules_fit(context, mesh, skeleton, weights, NULL, capsules, VRRIG_BODY_CAPSULE_COUNT, &error));
    for (uint32_t is_on = 0; is_on < 2; is_on++)
        for (size_t i = 0; i < VRRIGI_COUNT_OF(rests); i++) {
            vrrig_solver_desc desc;
            vrrig_solver_desc_init(&desc, sizeof desc);
            desc.self_contact = is_on;
            player *p = player_make_with(skeleton, &desc);
            ASSERT_OK(vrrig_solver_set_capsules(p->solver, capsules, VRRIG_BODY_CAPSULE_COUNT, &error));
            player_put(p, VRRIG_ROLE_LEFT_HAND, v3_add_scaled(rests[i].palm, rests[i].fingers, -0.07f),
                       quat_from_xy(rests[i].fingers, rests[i].outwards));
            player_wait(p, 1);
            const float clearance = palm_clearance(p, mesh, weights, rests[i].outwards);
            worst[is_on] = f_max(worst[is_on], fabsf(clearance));
        }
}

TEST(a_resting_hand_lies_on_a_stouter_avatar)
{
    vrrig_mannequin_desc desc = person_desc();
    desc.build = 1;
    desc.head_size = 1.3f;
    const person stout = person_make(&desc);
    float worst[2] = {0};
    rest_hand(stout.mesh, stout.skeleton, stout.weights, worst);
    ASSERT_ABOVE(worst[0], 0.02);
    ASSERT_BELOW(worst[1], 0.02);
}

TEST(a_resting_hand_lies_on_real_avatars)
{
    static const char *const names[] = {"characters/makehuman-male-heavy.glb", "characters/kaykit-barbarian.glb"};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(names); i++) {
        vrrig_model *model;
        float worst[2] = {0};
        ASSERT_OK(vrrig_model_load(context, test_data_path(names[i]), NULL, &model, &error));
        rest_hand(vrrig_model_mesh(test_keep(model)), vrrig_model_skeleton(model), vrrig_model_weights(model), worst);
        ASSERT_BELOW(worst[1],
                     i == 0 ? 0.02f : worst[0] / 4); // a capsule is a poor fit for the second one's square head
    }
}

RUN_TESTS(CASE(a_mirrored_side_and_an_uneven_head_are_solved_as_plain_ones),
          CASE(a_digitigrade_leg_keeps_its_zigzag_and_folds_at_knee_and_hock),
          CASE(lying_on_one_side_bends_no_knee_sideways), CASE(a_resting_hand_lies_on_a_stouter_avatar),
          CASE(a_resting_hand_lies_on_real_avatars))
