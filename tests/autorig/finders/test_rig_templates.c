#include "support/props.h"

typedef struct joint_row {
    const char *name;
    int32_t parent;
    float position[3];
    uint8_t deforms;
} joint_row;

// Gives each joint axes of its own.
static vrrig_skeleton *skeleton_from(const joint_row *rows, uint32_t count)
{
    int32_t *parents = TEST_ARRAY(int32_t, count);
    const char **names = TEST_ARRAY(const char *, count);
    uint8_t *deforms = TEST_ARRAY(uint8_t, count);
    vrrig_transform *rest = TEST_ARRAY(vrrig_transform, count);
    quat *axes = TEST_ARRAY(quat, count);
    for (uint32_t j = 0; j < count; j++) {
        const int32_t parent = parents[j] = rows[j].parent;
        names[j] = rows[j].name;
        deforms[j] = rows[j].deforms;
        axes[j] = quat_exp(v3_make((float)j, 1, -0.3f * (float)j));
        const quat back = parent == VRRIG_NONE ? QUAT_IDENTITY : quat_inverse(axes[parent]);
        const v3 origin = parent == VRRIG_NONE ? V3_ZERO : v3_load(rows[parent].position);
        rest[j] = transform_make(quat_rotate(back, v3_sub(v3_load(rows[j].position), origin)), quat_mul(back, axes[j]));
    }
    const vrrig_skeleton_desc desc = {sizeof desc, count, parents, rest, names, deforms, NULL};
    vrrig_skeleton *skeleton;
    ASSERT_OK(vrrig_skeleton_create(context, &desc, &skeleton, &error));
    return test_keep(skeleton);
}

static void check_same_joints(const vrrig_skeleton *a, const vrrig_skeleton *b)
{
    assert_int_equal(a->joint_count, b->joint_count);
    for (uint32_t j = 0; j < a->joint_count; j++) {
        assert_string_equal(a->names[j], b->names[j]);
        assert_int_equal(a->parents[j], b->parents[j]);
        assert_int_equal(a->deforms[j], b->deforms[j]);
    }
}

TEST(a_quadruped_is_found_however_it_stands)
{
    const quat turns[] = {QUAT_IDENTITY, quat_about(V3_Y, VRRIGI_PI),
                          quat_mul(quat_about(V3_X, VRRIGI_PI / 2), quat_about(V3_Y, VRRIGI_PI / 2))};
    const joint_row expected[] = {
        {"hips", 0, {0, 0.58f, -0.3f}, 1},           {"upperChest", 0, {0, 0.58f, 0.28f}, 1},
        {"head", 0, {0, 0.79f, 0.53f}, 1},           {"leftEarEnd", 0, {0.08f, 0.98f, 0.5f}, 1},
        {"leftHindFoot", 0, {0.1f, 0.2f, -0.4f}, 1}, {"rightFrontToes", 0, {-0.1f, 0.05f, 0.31f}, 1},
        {"tail1", 0, {0, 0.61f, -0.43f}, 1},         {"tailEnd", 0, {0, 0.72f, -0.73f}, 1}};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(turns); i++) {
        prop dog = prop_dog(true);
        prop_move(&dog, turns[i], 1, V3_ZERO);
        const vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_QUADRUPED);
        const vrrig_rig *rig = rig_of(prop_mesh(&dog), &desc);
        for (size_t k = 0; k < VRRIGI_COUNT_OF(expected); k++) {
            const float miss =
                v3_distance(position_of(rig, expected[k].name), quat_rotate(turns[i], v3_load(expected[k].position)));
            ASSERT(miss < 0.08f, "%s is %g off", expected[k].name, (double)miss);
        }
        ASSERT_ABOVE(vrrig_rig_confidence(rig), 0.8f);
    }
}

TEST(a_missing_tail_gets_no_joints_and_a_hint_holds)
{
    const prop dog = prop_dog(false);
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_QUADRUPED);
    desc.hints = &(vrrig_hint){"leftFrontFoot", {0.1f, 0.13f, 0.3f}, 0};
    desc.hint_count = 1;
    const vrrig_rig *rig = rig_of(prop_mesh(&dog), &desc);
    assert_int_equal(vrrig_skeleton_find_joint(vrrig_rig_skeleton(rig), "tail1"), VRRIG_NONE);
    ASSERT_V3_NEAR(position_of(rig, "leftFrontFoot"), v3_load(desc.hints->position), 1e-5);
    ASSERT_BELOW(position_of(rig, "leftFrontToes").y, 0.1f);
    ASSERT_ABOVE(position_of(rig, "head").z, 0.4f);
}

TEST(a_users_skeleton_keeps_its_joints_and_their_axes)
{
    const joint_row rows[] = {{"floor", VRRIG_NONE, {0, 0, 0}, 1},
                              {"rump", 0, {0, 50, -35}, 1},
                              {"back", 1, {0, 52, 0}, 1},
                              {"ribs", 2, {0, 50, 35}, 1},
                              {"skull", 3, {0, 75, 55}, 1},
                              {"nose", 4, {0, 72, 75}, 0},
                              {"brow", 4, {0, 79, 58}, 1},
                              {"tail", 1, {0, 58, -70}, 1},
                              {"thigh.a", 1, {12, 42, -35}, 1},
                              {"shin.a", 8, {12, 20, -40}, 1},
                              {"paw.a", 9, {12, 2, -38}, 1},
                              {"thigh.b", 1, {-12, 42, -35}, 1},
                              {"shin.b", 11, {-12, 20, -40}, 1},
                              {"paw.b", 12, {-12, 2, -38}, 1},
                              {"arm.a", 3, {12, 42, 35}, 1},
                              {"pad.a", 14, {12, 2, 35}, 1},
                              {"arm.b", 3, {-12, 42, 35}, 1},
                              {"pad.b", 16, {-12, 2, 35}, 1},
                              {"target.a", VRRIG_NONE, {12, 0, 35}, 0}};
    const prop dog = prop_dog(true);
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_CUSTOM);
    desc.flags = 0;
    desc.custom = skeleton_from(rows, VRRIGI_COUNT_OF(rows));
    const vrrig_rig *rig = rig_of(prop_mesh(&dog), &desc);
    const vrrig_skeleton *fitted = vrrig_rig_skeleton(rig);
    check_same_joints(fitted, desc.custom);
    ASSERT_V3_NEAR(position_of(rig, "paw.b"), v3_make(-0.1f, 0.03f, -0.35f), 0.07);
    ASSERT_V3_NEAR(position_of(rig, "pad.a"), v3_make(0.1f, 0.03f, 0.31f), 0.07);
    ASSERT_V3_NEAR(position_of(rig, "target.a"), position_of(rig, "pad.a"), 0.03);
    ASSERT_V3_NEAR(position_of(rig, "nose"), v3_make(0, 0.755f, 0.75f), 0.05);
    ASSERT_V3_NEAR(position_of(rig, "brow"), position_of(rig, "skull"), 0.08);
    ASSERT_V3_NEAR(position_of(rig, "floor"), V3_ZERO, 0.12);
    ASSERT_V3_NEAR(v3_unit(v3_load(fitted->rest[10].position)), v3_unit(v3_load(desc.custom->rest[10].position)), 1e-3);
    assert_int_equal(vrrig_weights_joint_count(vrrig_rig_weights(rig)), VRRIGI_COUNT_OF(rows));
}

TEST(a_users_humanoid_is_placed_by_anatomy)
{
    vrrig_mannequin_desc shape = person_desc();
    const person body = person_make(&shape);
    shape.arm_angle = 0;
    shape.height = 50;
    shape.leg_length = 0.8f;
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_CUSTOM);
    desc.custom = person_make(&shape).skeleton;
    desc.hints = &(vrrig_hint){"jaw", {0, 1.58f, 0.03f}, 0};
    desc.hint_count = 1;
    const vrrig_skeleton *fitted = vrrig_rig_skeleton(rig_of(body.mesh, &desc));
    check_same_joints(fitted, desc.custom);
    for (uint32_t j = 0; j < fitted->joint_count; j++)
        ASSERT(v3_distance(fitted->positions[j], body.skeleton->positions[j]) < 0.08f, "%s is far off",
               fitted->names[j]);
    ASSERT_V3_NEAR(fitted->positions[VRRIG_BONE_JAW], v3_load(desc.hints->position), 1e-5);
}

TEST(a_template_without_bones_or_with_too_many_limbs_is_refused)
{
    const prop dog = prop_dog(true);
    const vrrig_mesh *mesh = prop_mesh(&dog);
    joint_row rows[41] = {{"hub", VRRIG_NONE, {0, 0, 0}, 1}};
    for (int i = 1; i <= 40; i++)
        rows[i] = (joint_row){"spoke", 0, {cosf((float)i), sinf((float)i), 0}, 1};
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_CUSTOM);
    vrrig_rig *rig;
    desc.custom = skeleton_from(rows, 1);
    ASSERT_FAILS(vrrig_rig_create(context, mesh, &desc, &rig, &error), VRRIG_ERROR_UNSUITABLE, "needs two joints");
    desc.custom = skeleton_from(rows, 41);
    ASSERT_FAILS(vrrig_rig_create(context, mesh, &desc, &rig, &error), VRRIG_ERROR_LIMIT, "forks, tips and hints");
    rows[1].parent = VRRIG_NONE;
    desc.custom = skeleton_from(rows, 2);
    ASSERT_FAILS(vrrig_rig_create(context, mesh, &desc, &rig, &error), VRRIG_ERROR_UNSUITABLE, "has no bone");
}

TEST(what_is_unlike_the_template_is_refused_unless_forced)
{
    prop things[5] = {prop_chair(), prop_dog(true)};
    prop_add_limb(&things[2], V3_ZERO, 0.1f, V3_Y, 0.1f);
    prop_add_box(&things[3], V3_ZERO, v3_make(1, 2, 0));
    prop_add_box(&things[4], V3_ZERO, v3_make(1, 0.2f, 0.3f));
    for (size_t i = 0; i < VRRIGI_COUNT_OF(things); i++) {
        const vrrig_mesh *mesh = prop_mesh(&things[i]);
        vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_HUMANOID);
        vrrig_rig *refused = NULL;
        ASSERT_FAILS(vrrig_rig_create(context, mesh, &desc, &refused, &error), VRRIG_ERROR_UNSUITABLE,
                     "not a humanoid: ");
        assert_null(refused);
        desc.flags |= VRRIG_RIG_FORCE;
        desc.up[1] = desc.forward[2] = 1;
        const vrrig_rig *forced = rig_of(mesh, &desc);
        ASSERT_OK(vrrig_skeleton_check_humanoid(vrrig_rig_skeleton(forced), &error));
        ASSERT_BELOW(vrrig_rig_confidence(forced), 0.25f);
        ASSERT_BELOW(vrrig_rig_joint_confidence(forced, joint_named(forced, "leftHand")), VRRIG_DOUBTFUL);
    }
    const vrrig_mannequin_desc shape = person_desc();
    const vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_QUADRUPED);
    vrrig_rig *rig;
    ASSERT_FAILS(vrrig_rig_create(context, person_make(&shape).mesh, &desc, &rig, &error), VRRIG_ERROR_UNSUITABLE,
                 "not a quadruped: ");
}

TEST(random_clutter_is_rigged_when_forced)
{
    vrrigi_random random = {11};
    for (int trial = 0; trial < 6; trial++) {
        prop p = {0};
        for (int i = 0; i < 1 + 3 * trial; i++) {
            const v3 from =
                v3_make(random_between(&random, 0, 1), random_between(&random, 0, 1), random_between(&random, 0, 0.2f));
            const v3 to =
                v3_make(random_between(&random, 0, 1), random_between(&random, 0, 1), random_between(&random, 0, 0.2f));
            prop_add_limb(&p, from, random_between(&random, 0, 0.06f), to, random_between(&random, 0, 0.06f));
        }
        vrrig_rig_desc desc = skeleton_only(trial % 2 ? VRRIG_TEMPLATE_QUADRUPED : VRRIG_TEMPLATE_HUMANOID);
        desc.flags |= VRRIG_RIG_FORCE;
        desc.up[1] = desc.forward[2] = 1;
        const vrrig_rig *rig = rig_of(prop_mesh(&p), &desc);
        for (uint32_t j = 0; j < vrrig_rig_skeleton(rig)->joint_count; j++) {
            ASSERT_BELOW(v3_length(vrrig_rig_skeleton(rig)->positions[j]), 3);
            ASSERT_NEAR(vrrig_rig_joint_confidence(rig, j), 0.5, 0.5001);
        }
    }
}

TEST(a_mesh_with_no_volume_is_refused_or_forced)
{
    const v3 corners[] = {V3_ZERO, V3_Y, v3_make(1, 0, 1), v3_make(1e-4f, 1, 1e-4f)};
    for (size_t i = 0; i < 2 * VRRIGI_COUNT_OF(corners); i++) {
        prop p = {0};
        prop_add_box(&p, V3_ZERO, corners[i / 2]);
        const vrrig_mesh *mesh = prop_mesh(&p);
        vrrig_rig_desc desc = skeleton_only(i % 2 ? VRRIG_TEMPLATE_QUADRUPED : VRRIG_TEMPLATE_HUMANOID);
        vrrig_rig *rig = NULL;
        ASSERT_FAILS(vrrig_rig_create(context, mesh, &desc, &rig, &error), VRRIG_ERROR_UNSUITABLE, "");
        desc.flags = VRRIG_RIG_FORCE;
        const vrrig_result forced = vrrig_rig_create(context, mesh, &desc, &rig, &error);
        ASSERT(forced == (i < 4 ? VRRIG_ERROR_UNSUITABLE : VRRIG_OK), "shape %u: %s", (unsigned)i / 2, error.message);
        vrrig_rig_destroy(rig);
    }
}

TEST(no_template_follows_the_limbs)
{
    const prop dog = prop_dog(true);
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_NONE);
    desc.flags = 0;
    const vrrig_rig *rig = rig_of(prop_mesh(&dog), &desc);
    ASSERT_ABOVE(vrrig_skeleton_joint_count(vrrig_rig_skeleton(rig)), 10);
    assert_int_equal(vrrig_weights_vertex_count(vrrig_rig_weights(rig)), dog.vertex_count);
}

static const vrrig_mesh *soup_of(const float *positions, uint32_t triangle_count)
{
    const vrrig_mesh_desc desc = {.size = sizeof desc,
                                  .vertex_count = 3 * triangle_count,
                                  .triangle_count = triangle_count,
                                  .positions = positions};
    vrrig_mesh *mesh;
    ASSERT_OK(vrrig_mesh_create(context, &desc, &mesh, &error));
    return test_keep(mesh);
}

TEST(no_template_gives_axes_at_right_angles)
{
    // Up and forward as given, and as they come back.
    const v3 cases[][4] = {{V3_ZERO, V3_ZERO, V3_Y, V3_Z},
                           {V3_Z, V3_ZERO, V3_Z, v3_negate(V3_Y)},
                           {V3_ZERO, v3_negate(V3_Y), V3_Z, v3_negate(V3_Y)},
                           {V3_Y, v3_make(1, 1, 0), V3_Y, V3_X}};
    const vrrig_mesh *triangle = soup_of((float[]){0, 0, 0, 1, 0, 0, 0, 0.1f, 0}, 1);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(cases); i++) {
        vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_NONE);
        v3_store(desc.up, cases[i][0]);
        v3_store(desc.forward, cases[i][1]);
        v3 up, forward;
        vrrig_rig_get_axes(rig_of(triangle, &desc), up.raw, forward.raw);
        ASSERT_V3_NEAR(up, cases[i][2], 1e-6);
        ASSERT_V3_NEAR(forward, cases[i][3], 1e-6);
    }
}

TEST(a_forced_humanoid_needs_no_room_for_twist_joints)
{
    const float specks[] = {0, 0, 0, 1e-3f, 0, 0, 0, 1e-3f, 0, 5, 5, 5, 5.001f, 5, 5, 5, 5.001f, 5};
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_HUMANOID);
    desc.flags = VRRIG_RIG_FORCE;
    assert_int_equal(vrrig_weights_vertex_count(vrrig_rig_weights(rig_of(soup_of(specks, 2), &desc))), 6);
}

TEST(a_misspelt_hint_pins_no_bone_that_the_template_lacks)
{
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    body.detail = 0;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    ASSERT_OK(vrrig_mannequin_create(context, &body, &mesh, &skeleton, NULL, &error));
    skeleton->humanoid[VRRIG_BONE_UPPER_CHEST] = VRRIG_NONE;
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_CUSTOM);
    desc.custom = test_keep(skeleton);
    desc.hints = &(vrrig_hint){.joint = "leftAnkle", .position = {0.1f, 0.1f, 0}};
    desc.hint_count = 1;
    vrrig_rig *rig;
    ASSERT_FAILS(vrrig_rig_create(context, test_keep(mesh), &desc, &rig, &error), VRRIG_ERROR_ARGUMENT, "leftAnkle");
}

#define ASSERT_BAD_OPTION(change, words)                                                                               \
    do {                                                                                                               \
        vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_QUADRUPED);                                                 \
        vrrig_rig *rig;                                                                                                \
        change;                                                                                                        \
        ASSERT_FAILS(vrrig_rig_create(context, mesh, &desc, &rig, &error), VRRIG_ERROR_ARGUMENT, words);               \
    } while (0)

TEST(bad_options_are_named)
{
    const prop dog = prop_dog(true);
    const vrrig_mesh *mesh = prop_mesh(&dog);
    const vrrig_hint hints[] = {
        {"wing", {0, 0.5f, 0}, 0}, {"wing", {0, 0.5f, 0}, 0}, {"head", {0, 90, 0}, 0}, {NULL, {0}, 0}};
    ASSERT_BAD_OPTION(desc.template_kind = 9, "no template 9");
    ASSERT_BAD_OPTION(desc.template_kind = VRRIG_TEMPLATE_CUSTOM, "custom is NULL");
    ASSERT_BAD_OPTION(desc.flags = 64, "flags");
    ASSERT_BAD_OPTION(desc.twist_joints = 9, "twist_joints");
    ASSERT_BAD_OPTION(desc.up[0] = NAN, "finite");
    ASSERT_BAD_OPTION(desc.up[0] = desc.forward[0] = 2, "parallel");
    ASSERT_BAD_OPTION(desc.penalty_weights[3] = -1, "weight 3");
    ASSERT_BAD_OPTION(memset(desc.penalty_weights, 0, sizeof desc.penalty_weights), "all 0");
    ASSERT_BAD_OPTION(desc.hint_count = 1, "hints is NULL");
    ASSERT_BAD_OPTION((desc.hints = hints, desc.hint_count = 1), "a hint names wing: there is no joint");
    ASSERT_BAD_OPTION((desc.hints = hints, desc.hint_count = 2), "wing has two hints");
    ASSERT_BAD_OPTION((desc.hints = hints + 2, desc.hint_count = 1), "head is nowhere near");
    ASSERT_BAD_OPTION((desc.hints = hints + 3, desc.hint_count = 1), "names no joint");
    ASSERT_BAD_OPTION((desc.hints = hints, desc.hint_count = 1, desc.template_kind = VRRIG_TEMPLATE_NONE),
                      "need a template");
}

static vrrig_result rig_mesh(vrrig_context *own, vrrig_progress_fn progress, void *progress_user, void *mesh)
{
    vrrig_rig_desc desc;
    vrrig_rig_desc_init(&desc, sizeof desc);
    desc.progress = progress;
    desc.progress_user = progress_user;
    desc.up[1] = desc.forward[2] = 1;
    vrrig_rig *rig = NULL;
    const vrrig_result result = vrrig_rig_create(own, mesh, &desc, &rig, &error);
    vrrig_rig_destroy(rig);
    return result;
}

TEST(failed_allocations_and_cancelling_leak_nothing)
{
    const vrrig_mannequin_desc shape = person_desc();
    vrrig_mesh *mesh = person_make(&shape).mesh;
    test_fail_allocations(rig_mesh, mesh, 7);
    test_cancel_everywhere(rig_mesh, mesh);
}

RUN_TESTS(CASE(a_quadruped_is_found_however_it_stands), CASE(a_missing_tail_gets_no_joints_and_a_hint_holds),
          CASE(a_users_skeleton_keeps_its_joints_and_their_axes), CASE(a_users_humanoid_is_placed_by_anatomy),
          CASE(a_template_without_bones_or_with_too_many_limbs_is_refused),
          CASE(what_is_unlike_the_template_is_refused_unless_forced), CASE(random_clutter_is_rigged_when_forced),
          CASE(a_mesh_with_no_volume_is_refused_or_forced), CASE(no_template_follows_the_limbs),
          CASE(a_misspelt_hint_pins_no_bone_that_the_template_lacks), CASE(no_template_gives_axes_at_right_angles),
          CASE(a_forced_humanoid_needs_no_room_for_twist_joints), CASE(bad_options_are_named),
          CASE(failed_allocations_and_cancelling_leak_nothing))
