#include "skin/weights.h"
#include "support/props.h"

static const vrrig_bone limb_bones[] = {VRRIG_BONE_LEFT_UPPER_ARM, VRRIG_BONE_LEFT_LOWER_ARM, VRRIG_BONE_LEFT_HAND,
                                        VRRIG_BONE_LEFT_UPPER_LEG, VRRIG_BONE_LEFT_LOWER_LEG, VRRIG_BONE_LEFT_FOOT};

static v3 bone_position(const vrrig_rig *rig, vrrig_bone bone)
{
    return position_of(rig, vrrig_bone_name(bone));
}

static const vrrig_rig *humanoid_of(const vrrig_mesh *mesh)
{
    const vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_HUMANOID);
    return rig_of(mesh, &desc);
}

// The twelve limb joints must be near the true ones, once those are moved as the mesh was. In percent of the height.
static void check_limbs(const vrrig_rig *rig, const v3 *truth, float height, float mean_limit)
{
    float sum = 0;
    for (size_t i = 0; i < 2 * VRRIGI_COUNT_OF(limb_bones); i++) {
        const vrrig_bone bone = vrrigi_bone_on(i % 2, limb_bones[i / 2]);
        const float miss = 100 * v3_distance(bone_position(rig, bone), truth[bone]) / height;
        ASSERT(miss < 2.5f * mean_limit, "%s is %.1f %% off", vrrig_bone_name(bone), (double)miss);
        sum += miss;
    }
    ASSERT_BELOW(sum / 12, mean_limit);
}

static uint32_t finger_count(const vrrig_rig *rig, int side)
{
    uint32_t count = 0;
    for (vrrig_bone bone = VRRIG_BONE_LEFT_THUMB_DISTAL; bone <= VRRIG_BONE_LEFT_LITTLE_DISTAL; bone += 3)
        count += vrrig_skeleton_find_bone(vrrig_rig_skeleton(rig), vrrigi_bone_on(side, bone)) != VRRIG_NONE;
    return count;
}

// A stick figure 1.75 tall in a T-pose, with a thumb and some fingers, or a mitten for none.
static prop puppet(int fingers)
{
    prop p = {0};
    prop_add_limb(&p, v3_make(0, 0.98f, 0), 0.13f, v3_make(0, 1.35f, 0), 0.14f);
    prop_add_limb(&p, v3_make(0, 1.4f, 0), 0.05f, v3_make(0, 1.6f, 0), 0.05f);
    prop_add_limb(&p, v3_make(0, 1.63f, 0), 0.09f, v3_make(0, 1.66f, 0), 0.09f);
    prop_add_pair(&p, v3_make(0.09f, 0.92f, 0), 0.07f, v3_make(0.1f, 0.05f, 0), 0.04f);
    prop_add_pair(&p, v3_make(0.1f, 0.035f, 0), 0.035f, v3_make(0.1f, 0.03f, 0.16f), 0.03f);
    prop_add_pair(&p, v3_make(0.1f, 1.4f, 0), 0.05f, v3_make(0.68f, 1.4f, 0), 0.025f);
    prop_add_pair(&p, v3_make(0.72f, 1.4f, 0), 0.036f, v3_make(fingers ? 0.745f : 0.83f, 1.4f, 0), 0.04f);
    prop_add_pair(&p, v3_make(0.72f, 1.4f, 0.025f), 0.011f, v3_make(0.77f, 1.4f, 0.085f), 0.009f);
    for (int i = 0; i < fingers; i++) {
        const float z = 0.06f * (0.5f - (float)i / (float)(fingers - 1));
        prop_add_pair(&p, v3_make(0.76f, 1.4f, 0.85f * z), 0.008f, v3_make(0.87f - 0.3f * fabsf(z), 1.4f, 1.3f * z),
                      0.007f);
    }
    return p;
}

TEST(joints_are_found_in_any_build_and_pose)
{
    vrrigi_random random = {7};
    for (int trial = 0; trial < 8; trial++) {
        vrrig_mannequin_desc desc = person_desc();
        desc.arm_angle = 1.3f * (float)trial / 7;
        desc.leg_angle = random_between(&random, 0, 0.2f);
        desc.build = random_between(&random, -0.8f, 0.8f);
        desc.feminine = random_between(&random, 0, 1);
        desc.leg_length = random_between(&random, 0.88f, 1.12f);
        desc.arm_length = random_between(&random, 0.88f, 1.12f);
        desc.head_size = random_between(&random, 0.9f, 1.3f);
        const person body = person_make(&desc);
        const vrrig_rig *rig = humanoid_of(body.mesh);
        check_limbs(rig, body.skeleton->positions, body.height, 1.8f);
        ASSERT_BELOW(v3_distance(bone_position(rig, VRRIG_BONE_HEAD), body.skeleton->positions[VRRIG_BONE_HEAD]),
                     0.06f);
        ASSERT_ABOVE(vrrig_rig_confidence(rig), 0.7f);
        assert_int_equal(finger_count(rig, VRRIGI_LEFT) + finger_count(rig, VRRIGI_RIGHT), 10);
    }
}

TEST(the_whole_job_gives_every_bone_weights_and_twist_joints)
{
    const vrrig_mannequin_desc desc = person_desc();
    const person body = person_make(&desc);
    const vrrig_rig *rig = rig_of(body.mesh, NULL);
    const vrrig_skeleton *skeleton = vrrig_rig_skeleton(rig);
    const vrrig_weights *weights = vrrig_rig_weights(rig);
    ASSERT_OK(vrrigi_weights_check(weights, body.mesh, skeleton, &error));
    float *totals = TEST_ARRAY(float, skeleton->joint_count);
    for (uint32_t i = 0; i < weights->vertex_count * weights->influences; i++)
        totals[weights->joints[i]] += weights->weights[i];
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        ASSERT((totals[j] > 0) == (skeleton->deforms[j] != 0), "%s has weight %g", skeleton->names[j],
               (double)totals[j]);
        ASSERT(vrrig_rig_joint_confidence(rig, j) >= VRRIG_DOUBTFUL, "%s is doubtful", skeleton->names[j]);
    }
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        if (bone == VRRIG_BONE_JAW)
            continue;
        assert_int_equal(skeleton->humanoid[bone], joint_named(rig, vrrig_bone_name(bone)));
        const bool finger = (bone - VRRIG_BONE_LEFT_EYE) % VRRIG_BONES_PER_SIDE > 8 && bone > VRRIG_BONE_LEFT_EYE;
        const float miss = v3_distance(bone_position(rig, bone), body.skeleton->positions[bone]);
        ASSERT(miss < (finger ? 0.02f : 0.08f), "%s is %g off", vrrig_bone_name(bone), (double)miss);
    }
    ASSERT_ABOVE(totals[joint_named(rig, "leftLowerArmTwist")], 1);
    assert_null(vrrig_rig_doubt(rig));
}

TEST(straight_limbs_bend_the_right_way_and_twins_mirror)
{
    const prop p = puppet(4);
    const vrrig_rig *rig = humanoid_of(prop_mesh(&p));
    for (size_t limb = 0; limb < 2; limb++) {
        const vrrig_bone top = limb_bones[3 * limb];
        const v3 middle = bone_position(rig, top + 1);
        const v3 bend =
            v3_sub(middle, v3_nearest_on_segment(middle, bone_position(rig, top), bone_position(rig, top + 2)));
        ASSERT_ABOVE(v3_length(bend), 0.004f);
        ASSERT_ABOVE(v3_unit(bend).z * (limb == 0 ? -1.0f : 1.0f), 0.85f);
    }
    for (vrrig_bone bone = VRRIG_BONE_LEFT_EYE; bone < VRRIG_BONE_RIGHT_EYE; bone++)
        ASSERT_V3_NEAR(v3_mul(bone_position(rig, bone), v3_make(-1, 1, 1)),
                       bone_position(rig, vrrigi_bone_on(VRRIGI_RIGHT, bone)), 1e-4);
}

TEST(a_hand_gets_as_many_fingers_as_it_has)
{
    const int fingers[] = {0, 2, 3, 4};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(fingers); i++) {
        const prop p = puppet(fingers[i]);
        const vrrig_rig *rig = humanoid_of(prop_mesh(&p));
        for (int side = 0; side < 2; side++)
            assert_int_equal(finger_count(rig, side), fingers[i] ? fingers[i] + 1 : 0);
        if (fingers[i] == 0) {
            ASSERT_V3_NEAR(position_of(rig, "leftHandEnd"), v3_make(0.87f, 1.4f, 0), 0.04);
            assert_string_equal(vrrig_rig_remark(rig, vrrig_rig_doubt(rig) != NULL),
                                "no fingers were found on its hands");
            continue;
        }
        ASSERT_V3_NEAR(position_of(rig, "leftThumbDistalEnd"), v3_make(0.775f, 1.4f, 0.09f), 0.015);
        ASSERT_V3_NEAR(position_of(rig, "rightIndexDistalEnd"), v3_make(-0.866f, 1.4f, 0.04f), 0.015);
    }
}

TEST(the_caller_can_choose_the_number_of_fingers)
{
    const prop hands[] = {puppet(0), puppet(4)};
    for (uint32_t i = 0; i < 6; i++) {
        vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_HUMANOID);
        desc.finger_count = 1 + 2 * (i / 2);
        const vrrig_rig *rig = rig_of(prop_mesh(&hands[i % 2]), &desc);
        assert_int_equal(finger_count(rig, VRRIGI_LEFT) + finger_count(rig, VRRIGI_RIGHT), 2 * desc.finger_count);
        const v3 index = position_of(rig, "leftIndexDistalEnd");
        ASSERT_V3_NEAR(index, v3_make(0.865f, 1.4f, desc.finger_count == 1 ? 0 : 0.03f), 0.03);
        if (desc.finger_count > 1) {
            ASSERT_ABOVE(position_of(rig, "leftThumbDistalEnd").z, index.z);
            ASSERT_BELOW(position_of(rig, "leftMiddleDistalEnd").z, index.z - 0.01f);
        }
    }
}

TEST(eyeballs_go_whole_to_their_joints)
{
    prop p = puppet(0);
    const uint32_t first = p.vertex_count;
    const v3 eye = v3_make(0.033f, 1.655f, 0.072f);
    prop_add_pair(&p, eye, 0.014f, eye, 0.014f);
    const vrrig_rig *rig = rig_of(prop_mesh(&p), NULL);
    ASSERT_V3_NEAR(position_of(rig, "leftEye"), eye, 1e-3);
    const vrrig_weights *weights = vrrig_rig_weights(rig);
    const uint32_t eyes[] = {joint_named(rig, "leftEye"), joint_named(rig, "rightEye")};
    for (uint32_t v = 0; v < p.vertex_count; v++) {
        const uint32_t heaviest = weights->joints[v * weights->influences];
        ASSERT((heaviest == eyes[p.positions[v].x < 0]) == (v >= first), "vertex %u follows joint %u", v, heaviest);
    }
    assert_true(vrrig_skeleton_joint_deforms(vrrig_rig_skeleton(rig), eyes[0]));
}

TEST(flags_leave_parts_out)
{
    const prop p = puppet(4);
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_HUMANOID);
    desc.flags |= VRRIG_RIG_NO_EYES | VRRIG_RIG_NO_FINGERS;
    const vrrig_rig *rig = rig_of(prop_mesh(&p), &desc);
    assert_null(vrrig_rig_weights(rig));
    assert_int_equal(vrrig_skeleton_joint_count(vrrig_rig_skeleton(rig)), 22 + 5); // and the ends
}

TEST(any_size_place_and_way_up_is_found)
{
    const vrrig_mannequin_desc desc = person_desc();
    const person body = person_make(&desc);
    const quat z_up = quat_about(V3_X, VRRIGI_PI / 2);
    const quat turns[] = {quat_about(V3_Y, VRRIGI_PI),
                          quat_about(V3_Y, 2.2f),
                          z_up,
                          quat_mul(z_up, quat_about(V3_Y, -VRRIGI_PI / 2)),
                          quat_about(V3_Z, VRRIGI_PI),
                          quat_about(V3_Z, VRRIGI_PI / 2)};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(turns); i++) {
        const float scale = i % 2 ? 1e-3f : 100;
        const v3 shift = v3_scale(v3_make(30, -20, 10), scale);
        prop p = {0};
        prop_add_mesh(&p, body.mesh);
        prop_move(&p, turns[i], scale, shift);
        v3 truth[VRRIG_BONE_COUNT], up, forward;
        for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
            truth[bone] = v3_add_scaled(shift, quat_rotate(turns[i], body.skeleton->positions[bone]), scale);
        const vrrig_rig *rig = humanoid_of(prop_mesh(&p));
        check_limbs(rig, truth, body.height * scale, 1.5f);
        vrrig_rig_get_axes(rig, up.raw, forward.raw);
        ASSERT_V3_NEAR(up, quat_rotate(turns[i], V3_Y), 1e-3);
        ASSERT_V3_NEAR(forward, quat_rotate(turns[i], V3_Z), 0.03);
    }
}

TEST(a_slanted_body_is_set_upright)
{
    const vrrig_mannequin_desc desc = person_desc();
    const person body = person_make(&desc);
    vrrigi_random random = {2};
    for (int trial = 0; trial < 6; trial++) {
        const quat turn = trial == 0 ? quat_about(V3_X, RADIANS(40)) : random_rotation(&random, VRRIGI_PI);
        prop p = {0};
        prop_add_mesh(&p, body.mesh);
        prop_move(&p, turn, 1, V3_ZERO);
        v3 up, forward;
        vrrig_rig_get_axes(humanoid_of(prop_mesh(&p)), up.raw, forward.raw);
        ASSERT_V3_NEAR(up, quat_rotate(turn, V3_Y), 0.08);
        ASSERT_V3_NEAR(forward, quat_rotate(turn, V3_Z), 0.08);
    }
}

TEST(given_axes_are_obeyed)
{
    const vrrig_mannequin_desc shape = person_desc();
    const person body = person_make(&shape);
    const quat tilt = quat_exp(v3_make(0.4f, 0.9f, -0.7f));
    prop p = {0};
    prop_add_mesh(&p, body.mesh);
    prop_move(&p, tilt, 1, V3_ZERO);
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_HUMANOID);
    v3_store(desc.up, quat_rotate(tilt, v3_make(0, 3, 0)));
    const v3 hand = quat_rotate(tilt, body.skeleton->positions[VRRIG_BONE_LEFT_HAND]);
    ASSERT_V3_NEAR(position_of(rig_of(prop_mesh(&p), &desc), "leftHand"), hand, 0.04);
    v3_store(desc.forward, quat_rotate(tilt, v3_negate(V3_Z)));
    ASSERT_V3_NEAR(position_of(rig_of(prop_mesh(&p), &desc), "rightHand"), hand, 0.04);
}

TEST(holes_flips_and_specks_change_little)
{
    vrrig_mannequin_desc desc = person_desc();
    desc.detail = 1;
    const person body = person_make(&desc);
    vrrigi_random random = {3};
    prop p = {0};
    prop_add_mesh(&p, body.mesh);
    for (uint32_t *t = p.indices; t < p.indices + 3 * p.triangle_count; t += 3) {
        const float lot = random_between(&random, 0, 1);
        const uint32_t first = t[0];
        if (lot < 0.35f)
            t[0] = t[1];
        if (lot < 0.3f)
            t[1] = first;
    }
    for (uint32_t i = 0; i < 20; i++) {
        const v3 speck = v3_add(p.positions[400 * i], v3_make(0.02f, -0.015f, 0.02f));
        prop_add_box(&p, speck, v3_add(speck, v3_make(0.003f, 0.003f, 0.003f)));
    }
    const vrrig_rig *rig = humanoid_of(prop_mesh(&p));
    check_limbs(rig, body.skeleton->positions, body.height, 1.5f);
    assert_int_equal(finger_count(rig, VRRIGI_LEFT), 5);
}

TEST(a_gown_and_a_ponytail_hide_joints_and_the_hidden_are_doubted)
{
    const vrrig_mannequin_desc desc = person_desc();
    const person body = person_make(&desc);
    prop p = {0};
    prop_add_mesh(&p, body.mesh);
    prop_add_box(&p, v3_make(-0.2f, 0, -0.17f), v3_make(0.2f, 0.9f, 0.2f));
    prop_add_limb(&p, v3_make(0, 1.68f, -0.12f), 0.05f, v3_make(0, 1.25f, -0.16f), 0.04f);
    const vrrig_rig *rig = humanoid_of(prop_mesh(&p));
    check_limbs(rig, body.skeleton->positions, body.height, 2.2f);
    ASSERT_V3_NEAR(position_of(rig, "head"), body.skeleton->positions[VRRIG_BONE_HEAD], 0.07);
    ASSERT_BELOW(vrrig_rig_joint_confidence(rig, joint_named(rig, "leftFoot")), VRRIG_DOUBTFUL);
    ASSERT_ABOVE(vrrig_rig_joint_confidence(rig, joint_named(rig, "leftHand")), VRRIG_DOUBTFUL);
    assert_non_null(vrrig_rig_doubt(rig));
}

TEST(wings_a_tail_and_a_staff_are_not_taken_for_limbs)
{
    const vrrig_mannequin_desc desc = person_desc();
    const person body = person_make(&desc);
    const v3 *joints = body.skeleton->positions;
    const v3 grip = v3_lerp(joints[VRRIG_BONE_RIGHT_HAND], joints[VRRIG_BONE_RIGHT_MIDDLE_PROXIMAL], 0.8f);
    prop winged = {0}, armed = {0};
    prop_add_mesh(&winged, body.mesh);
    prop_add_box(&winged, v3_make(-1, 1.25f, -0.12f), v3_make(1, 1.7f, -0.09f));
    prop_add_limb(&winged, v3_make(0, 0.92f, -0.06f), 0.08f, v3_make(0, 0.3f, -0.6f), 0.03f);
    check_limbs(humanoid_of(prop_mesh(&winged)), joints, body.height, 1.8f);
    prop_add_mesh(&armed, body.mesh);
    prop_add_limb(&armed, v3_add(grip, v3_make(0, -0.6f, 0)), 0.02f, v3_add(grip, v3_make(0, 0.6f, 0)), 0.02f);
    check_limbs(humanoid_of(prop_mesh(&armed)), joints, body.height, 1.8f);
}

TEST(symmetry_is_not_assumed)
{
    vrrig_mannequin_desc desc = person_desc();
    desc.arm_angle = 0;
    const person level = person_make(&desc);
    desc.arm_angle = RADIANS(60);
    const person hanging = person_make(&desc);
    prop p = {0};
    prop_add_mesh(&p, level.mesh);
    v3 truth[VRRIG_BONE_COUNT];
    for (uint32_t v = 0; v < p.vertex_count; v++)
        p.positions[v] = (p.positions[v].x > 0 ? level : hanging).mesh->positions[v];
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        truth[bone] = (bone < VRRIG_BONE_RIGHT_EYE ? level : hanging).skeleton->positions[bone];
    check_limbs(humanoid_of(prop_mesh(&p)), truth, level.height, 1.5f);
}

TEST(hints_pin_joints_and_move_those_that_depend_on_them)
{
    const prop p = puppet(4);
    const vrrig_mesh *mesh = prop_mesh(&p);
    const vrrig_hint hints[] = {{"leftUpperArm", {0.26f, 1.4f, 0}, 0},
                                {"rightLowerLeg", {-0.09f, 0.62f, -0.01f}, 0},
                                {"neck", {0, 1.47f, 0.01f}, 0},
                                {"leftIndexDistal", {0.85f, 1.4f, 0.04f}, 0}};
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_HUMANOID);
    desc.hints = hints;
    desc.hint_count = VRRIGI_COUNT_OF(hints);
    const vrrig_rig *rig = rig_of(mesh, &desc), *plain = humanoid_of(mesh);
    for (uint32_t i = 0; i < desc.hint_count; i++) {
        ASSERT_V3_NEAR(position_of(rig, hints[i].joint), v3_load(hints[i].position), 1e-5);
        assert_true(vrrig_rig_joint_confidence(rig, joint_named(rig, hints[i].joint)) == 1);
    }
    ASSERT_ABOVE(position_of(rig, "leftLowerArm").x, position_of(plain, "leftLowerArm").x + 0.03f);
    ASSERT_V3_NEAR(position_of(rig, "rightHand"), position_of(plain, "rightHand"), 0.015);
}

TEST(a_hint_on_one_side_settles_the_facing)
{
    const prop p = puppet(0);
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_HUMANOID);
    desc.hints = &(vrrig_hint){"rightHand", {0.68f, 1.4f, 0}, 0};
    desc.hint_count = 1;
    const vrrig_rig *rig = rig_of(prop_mesh(&p), &desc);
    ASSERT_V3_NEAR(position_of(rig, "leftHand"), v3_make(-0.68f, 1.4f, 0), 0.04);
    ASSERT_ABOVE(position_of(rig, "rightFoot").x, 0.05f);
}

RUN_TESTS(CASE(joints_are_found_in_any_build_and_pose), CASE(the_whole_job_gives_every_bone_weights_and_twist_joints),
          CASE(straight_limbs_bend_the_right_way_and_twins_mirror), CASE(a_hand_gets_as_many_fingers_as_it_has),
          CASE(the_caller_can_choose_the_number_of_fingers), CASE(eyeballs_go_whole_to_their_joints),
          CASE(flags_leave_parts_out), CASE(any_size_place_and_way_up_is_found), CASE(a_slanted_body_is_set_upright),
          CASE(given_axes_are_obeyed), CASE(holes_flips_and_specks_change_little),
          CASE(a_gown_and_a_ponytail_hide_joints_and_the_hidden_are_doubted),
          CASE(wings_a_tail_and_a_staff_are_not_taken_for_limbs), CASE(symmetry_is_not_assumed),
          CASE(hints_pin_joints_and_move_those_that_depend_on_them), CASE(a_hint_on_one_side_settles_the_facing))
