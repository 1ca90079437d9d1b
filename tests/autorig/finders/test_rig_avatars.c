// Humanoids as people wear them: dressed, maimed, on a base, or in need of markers.
#include "skin/weights.h"
#include "support/props.h"

static const vrrig_bone limb_bones[] = {VRRIG_BONE_LEFT_UPPER_ARM, VRRIG_BONE_LEFT_LOWER_ARM, VRRIG_BONE_LEFT_HAND,
                                        VRRIG_BONE_LEFT_UPPER_LEG, VRRIG_BONE_LEFT_LOWER_LEG, VRRIG_BONE_LEFT_FOOT};
static const vrrig_bone marked[] = {
    VRRIG_BONE_HEAD,           VRRIG_BONE_HIPS,       VRRIG_BONE_LEFT_HAND,       VRRIG_BONE_LEFT_LOWER_ARM,
    VRRIG_BONE_LEFT_LOWER_LEG, VRRIG_BONE_RIGHT_HAND, VRRIG_BONE_RIGHT_LOWER_ARM, VRRIG_BONE_RIGHT_LOWER_LEG};

static person body;
static prop dressed;

static void begin(void)
{
    const vrrig_mannequin_desc desc = person_desc();
    body = person_make(&desc);
    dressed = (prop){0};
    prop_add_mesh(&dressed, body.mesh);
}

static v3 found(const vrrig_rig *rig, vrrig_bone bone)
{
    return position_of(rig, vrrig_bone_name(bone));
}

static const vrrig_rig *rig_dressed(void)
{
    const vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_HUMANOID);
    return rig_of(prop_mesh(&dressed), &desc);
}

static void check_good(const vrrig_rig *rig)
{
    float sum = 0;
    for (size_t i = 0; i < 2 * VRRIGI_COUNT_OF(limb_bones); i++) {
        const vrrig_bone bone = vrrigi_bone_on(i % 2, limb_bones[i / 2]);
        const float miss = 100 * v3_distance(found(rig, bone), body.skeleton->positions[bone]) / body.height;
        ASSERT(miss < 7, "%s is %.1f %% off", vrrig_bone_name(bone), (double)miss);
        sum += miss;
    }
    ASSERT_BELOW(sum / 12, 3);
}

static bool remarks_on(const vrrig_rig *rig, const char *words)
{
    for (uint32_t i = 0; vrrig_rig_remark(rig, i); i++)
        if (strstr(vrrig_rig_remark(rig, i), words))
            return true;
    return false;
}

static void check_drivable(const vrrig_rig *rig)
{
    vrrig_solver *solver;
    ASSERT_OK(vrrig_solver_create(context, vrrig_rig_skeleton(rig), NULL, &solver, &error));
    vrrig_solver_destroy(solver);
}

static vrrig_rig_desc with_markers(uint32_t count)
{
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_HUMANOID);
    vrrig_hint *hints = TEST_ARRAY(vrrig_hint, count);
    for (uint32_t i = 0; i < count; i++) {
        hints[i].joint = vrrig_bone_name(marked[i]);
        v3_store(hints[i].position, body.skeleton->positions[marked[i]]);
    }
    desc.hints = hints;
    desc.hint_count = count;
    return desc;
}

TEST(twin_tails_and_long_ears_are_not_taken_for_limbs)
{
    begin();
    prop_add_pair(&dressed, v3_make(0.1f, 1.7f, -0.04f), 0.04f, v3_make(0.3f, 1.5f, -0.15f), 0.09f);
    prop_add_pair(&dressed, v3_make(0.3f, 1.5f, -0.15f), 0.09f, v3_make(0.45f, 0.3f, -0.2f), 0.04f);
    prop_add_pair(&dressed, v3_make(0.05f, 1.72f, 0), 0.03f, v3_make(0.3f, 2.1f, 0), 0.06f);
    const vrrig_rig *rig = rig_dressed();
    check_good(rig);
    ASSERT_ABOVE(vrrig_rig_confidence(rig), 0.7f);
    assert_null(vrrig_rig_remark(rig, 0));
}

TEST(a_pedestal_is_named_and_holds_no_ankle)
{
    begin();
    prop_add_box(&dressed, v3_make(-0.45f, -0.25f, -0.35f), v3_make(0.45f, 0.01f, 0.35f));
    const vrrig_rig *rig = rig_dressed();
    check_good(rig);
    ASSERT_ABOVE(found(rig, VRRIG_BONE_LEFT_TOES).y, -0.02f);
    assert_true(remarks_on(rig, "pedestal"));
}

TEST(fused_legs_are_named)
{
    begin();
    prop_add_limb(&dressed, v3_make(0, 0.8f, 0), 0.16f, v3_make(0, 0.14f, -0.02f), 0.13f);
    const vrrig_rig *rig = rig_dressed();
    check_good(rig);
    assert_true(remarks_on(rig, "legs are fused"));
}

TEST(a_missing_arm_is_named_and_given_joints)
{
    begin();
    const v3 shoulder = body.skeleton->positions[VRRIG_BONE_RIGHT_UPPER_ARM];
    uint32_t kept = 0;
    for (const uint32_t *t = dressed.indices; t < dressed.indices + 3 * dressed.triangle_count; t += 3)
        if (dressed.positions[t[0]].x > shoulder.x - 0.04f || dressed.positions[t[0]].y < 0.6f)
            memmove(dressed.indices + 3 * kept++, t, 3 * sizeof *t);
    dressed.triangle_count = kept;
    const vrrig_rig *rig = rig_dressed();
    assert_string_equal(vrrig_rig_doubt(rig), "its right arm is missing");
    assert_null(vrrig_rig_remark(rig, 1));
    ASSERT_BELOW(vrrig_rig_joint_confidence(rig, joint_named(rig, "rightHand")), VRRIG_DOUBTFUL);
    ASSERT_V3_NEAR(found(rig, VRRIG_BONE_LEFT_HAND), body.skeleton->positions[VRRIG_BONE_LEFT_HAND], 0.04);
    ASSERT_V3_NEAR(found(rig, VRRIG_BONE_RIGHT_HAND), body.skeleton->positions[VRRIG_BONE_RIGHT_HAND], 0.08);
    check_drivable(rig);
}

TEST(a_vertex_in_no_triangle_changes_nothing)
{
    begin();
    const vrrig_rig *clean = rig_of(body.mesh, NULL);
    prop_add_box(&dressed, v3_make(5, 0, 0), v3_make(6, -40, 3));
    dressed.triangle_count = body.mesh->triangle_count;
    const vrrig_rig *rig = rig_of(prop_mesh(&dressed), NULL);
    const vrrig_skeleton *skeleton = vrrig_rig_skeleton(clean);
    assert_int_equal(vrrig_rig_skeleton(rig)->joint_count, skeleton->joint_count);
    assert_memory_equal(vrrig_rig_skeleton(rig)->positions, skeleton->positions, skeleton->joint_count * sizeof(v3));
    for (uint32_t i = 0; i < body.mesh->vertex_count * vrrig_rig_weights(clean)->influences; i++)
        ASSERT_BELOW(fabsf(vrrig_rig_weights(rig)->weights[i] - vrrig_rig_weights(clean)->weights[i]), 0.01f);
}

// It has two more pairs of arms, and a crate hides it from the chest to the shins.
static void bewilder(void)
{
    prop_add_pair(&dressed, v3_make(0.1f, 1.45f, 0), 0.05f, v3_make(0.85f, 1.6f, 0), 0.04f);
    prop_add_pair(&dressed, v3_make(0.05f, 1.65f, 0), 0.05f, v3_make(0.6f, 2.2f, 0), 0.04f);
    prop_add_limb(&dressed, v3_make(0, 1.7f, 0), 0.06f, v3_make(0, 2.3f, 0), 0.2f);
    prop_add_box(&dressed, v3_make(-0.3f, 0.25f, -0.3f), v3_make(0.3f, 1.2f, 0.3f));
}

TEST(eight_markers_rescue_a_bewildering_shape)
{
    begin();
    bewilder();
    const vrrig_rig_desc desc = with_markers(8);
    const vrrig_rig *rig = rig_of(prop_mesh(&dressed), &desc);
    check_good(rig);
    check_drivable(rig);
}

TEST(one_sides_markers_can_be_mirrored)
{
    begin();
    bewilder();
    vrrig_rig_desc desc = with_markers(5);
    desc.flags |= VRRIG_RIG_MIRROR_HINTS;
    const vrrig_mesh *mesh = prop_mesh(&dressed);
    const vrrig_rig *rig = rig_of(mesh, &desc);
    check_good(rig);
    ASSERT_V3_NEAR(found(rig, VRRIG_BONE_RIGHT_HAND), body.skeleton->positions[VRRIG_BONE_RIGHT_HAND], 0.01);
    vrrig_rig *refused;
    desc.template_kind = VRRIG_TEMPLATE_QUADRUPED;
    ASSERT_FAILS(vrrig_rig_create(context, mesh, &desc, &refused, &error), VRRIG_ERROR_ARGUMENT, "give both sides");
}

TEST(markers_make_a_humanoid_of_a_box_that_lies_on_its_side)
{
    begin();
    dressed = (prop){0};
    prop_add_box(&dressed, v3_make(-0.7f, 0, -0.15f), v3_make(0.7f, body.height, 0.15f));
    const quat turn = quat_mul(quat_about(V3_Z, VRRIGI_PI / 2), quat_about(V3_Y, VRRIGI_PI));
    prop_move(&dressed, turn, 1, V3_ZERO);
    for (uint32_t j = 0; j < body.skeleton->joint_count; j++)
        body.skeleton->positions[j] = quat_rotate(turn, body.skeleton->positions[j]);
    const vrrig_rig_desc desc = with_markers(8);
    const vrrig_rig *rig = rig_of(prop_mesh(&dressed), &desc);
    check_good(rig);
    check_drivable(rig);
}

TEST(whatever_is_written_can_be_driven)
{
    vrrigi_random random = {5};
    uint32_t written = 0;
    for (uint32_t trial = 0; trial < 12; trial++) {
        prop clutter = {0};
        for (uint32_t i = 0; i <= trial % 4; i++)
            prop_add_limb(&clutter, random_in_ball(&random), 0.1f, random_in_ball(&random), 0.2f);
        vrrig_hint hints[3];
        vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_HUMANOID);
        desc.flags |= VRRIG_RIG_FORCE;
        desc.finder = trial % 3 ? VRRIG_FINDER_LEARNED : VRRIG_FINDER_EMBEDDING;
        desc.hints = hints;
        for (; trial % 2 && desc.hint_count < VRRIGI_COUNT_OF(hints); desc.hint_count++) {
            hints[desc.hint_count] = (vrrig_hint){.joint = vrrig_bone_name(marked[(trial + desc.hint_count) % 8])};
            v3_store(hints[desc.hint_count].position, clutter.positions[random_below(&random, clutter.vertex_count)]);
        }
        vrrig_rig *rig;
        if (vrrig_rig_create(context, prop_mesh(&clutter), &desc, &rig, &error) != VRRIG_OK) {
            ASSERT(desc.hint_count > 0 && strstr(error.message, "hints"), "trial %u: %s", trial, error.message);
            continue;
        }
        check_drivable(test_keep(rig));
        written++;
    }
    ASSERT_ABOVE((float)written, 9);
}

TEST(hints_that_no_body_could_have_are_refused)
{
    begin();
    const vrrig_hint hints[] = {{"leftUpperArm", {0.2f, 1.4f, 0}, 0},
                                {"rightUpperArm", {-0.2f, 1.4f, 0}, 0},
                                {"leftUpperLeg", {-0.1f, 0.9f, 0}, 0},
                                {"rightUpperLeg", {0.1f, 0.9f, 0}, 0}};
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_HUMANOID);
    desc.hints = hints;
    desc.hint_count = VRRIGI_COUNT_OF(hints);
    vrrig_rig *rig;
    ASSERT_FAILS(vrrig_rig_create(context, body.mesh, &desc, &rig, &error), VRRIG_ERROR_UNSUITABLE,
                 "remove some hints");
}

TEST(knees_that_are_pushed_back_still_fold_forwards)
{
    begin();
    const v3 *leg = &body.skeleton->positions[VRRIG_BONE_LEFT_UPPER_LEG];
    for (uint32_t v = 0; v < dressed.vertex_count; v++) {
        v3 *p = &dressed.positions[v];
        p->z -=
            fabsf(p->x) < 0.3f ? 0.09f * f_min(f_ramp(p->y, leg[0].y, leg[1].y), f_ramp(p->y, leg[2].y, leg[1].y)) : 0;
    }
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_HUMANOID);
    for (desc.finder = VRRIG_FINDER_LEARNED; desc.finder <= VRRIG_FINDER_EMBEDDING; desc.finder++) {
        const vrrig_rig *rig = rig_of(prop_mesh(&dressed), &desc);
        const v3 knee = found(rig, VRRIG_BONE_LEFT_LOWER_LEG);
        const v3 line =
            v3_nearest_on_segment(knee, found(rig, VRRIG_BONE_LEFT_UPPER_LEG), found(rig, VRRIG_BONE_LEFT_FOOT));
        ASSERT_ABOVE(knee.z - line.z, 0.005f);
        ASSERT_BELOW(knee.z, leg[1].z - 0.09f + 0.065f); // within the skin
    }
}

TEST(furniture_and_animals_are_refused_with_the_template_that_fits)
{
    prop cube = {0}, stool = {0};
    const prop chair = prop_chair(), dog = prop_dog(true);
    prop_add_box(&cube, V3_ZERO, v3_make(1, 1, 1));
    prop_add_box(&stool, v3_make(-0.2f, 0.42f, -0.3f), v3_make(0.2f, 0.5f, 0.3f));
    prop_add_pair(&stool, v3_make(0.15f, 0.45f, 0.24f), 0.03f, v3_make(0.17f, 0, 0.26f), 0.025f);
    prop_add_pair(&stool, v3_make(0.15f, 0.45f, -0.24f), 0.03f, v3_make(0.17f, 0, -0.26f), 0.025f);
    const struct {
        const prop *shape;
        vrrig_template tried, suited;
        const char *advice;
    } cases[] = {{&cube, VRRIG_TEMPLATE_HUMANOID, VRRIG_TEMPLATE_NONE, "template \"none\""},
                 {&chair, VRRIG_TEMPLATE_HUMANOID, VRRIG_TEMPLATE_NONE, "template \"none\""},
                 {&dog, VRRIG_TEMPLATE_HUMANOID, VRRIG_TEMPLATE_QUADRUPED, "template \"quadruped\""},
                 {&stool, VRRIG_TEMPLATE_QUADRUPED, VRRIG_TEMPLATE_NONE, "template \"none\""}};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(cases); i++) {
        const vrrig_rig_desc desc = skeleton_only(cases[i].tried);
        const vrrig_mesh *mesh = prop_mesh(cases[i].shape);
        vrrig_rig *rig;
        vrrig_template suited;
        ASSERT_FAILS(vrrig_rig_create(context, mesh, &desc, &rig, &error), VRRIG_ERROR_UNSUITABLE, cases[i].advice);
        ASSERT_OK(vrrig_template_suggest(context, mesh, NULL, &suited, &error));
        assert_int_equal(suited, cases[i].suited);
    }
}

TEST(changed_penalty_weights_choose_the_embedding)
{
    begin();
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_HUMANOID);
    const vrrig_rig *learned = rig_of(body.mesh, &desc);
    desc.penalty_weights[VRRIG_PENALTY_ASYMMETRY] *= 2;
    const vrrig_rig *automatic = rig_of(body.mesh, &desc);
    desc.finder = VRRIG_FINDER_EMBEDDING;
    const vrrig_rig *embedded = rig_of(body.mesh, &desc);
    ASSERT_V3_NEAR(found(automatic, VRRIG_BONE_LEFT_FOOT), found(embedded, VRRIG_BONE_LEFT_FOOT), 0);
    ASSERT_ABOVE(v3_distance(found(learned, VRRIG_BONE_LEFT_FOOT), found(embedded, VRRIG_BONE_LEFT_FOOT)), 0);
    for (vrrig_penalty penalty = 0; penalty < VRRIG_PENALTY_COUNT; penalty++)
        ASSERT_BELOW(fabsf(vrrig_rig_penalty(learned, penalty) - vrrig_rig_penalty(embedded, penalty)), 0.5f);
}

RUN_TESTS(CASE(twin_tails_and_long_ears_are_not_taken_for_limbs), CASE(a_pedestal_is_named_and_holds_no_ankle),
          CASE(fused_legs_are_named), CASE(a_missing_arm_is_named_and_given_joints),
          CASE(a_vertex_in_no_triangle_changes_nothing), CASE(eight_markers_rescue_a_bewildering_shape),
          CASE(one_sides_markers_can_be_mirrored), CASE(markers_make_a_humanoid_of_a_box_that_lies_on_its_side),
          CASE(whatever_is_written_can_be_driven), CASE(hints_that_no_body_could_have_are_refused),
          CASE(knees_that_are_pushed_back_still_fold_forwards),
          CASE(furniture_and_animals_are_refused_with_the_template_that_fits),
          CASE(changed_penalty_weights_choose_the_embedding))
