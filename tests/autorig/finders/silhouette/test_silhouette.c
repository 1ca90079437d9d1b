#include "sticks.h"

TEST(legs_that_hide_each_other_are_found)
{
    const vrrig_silhouette *silhouette = find(stick_mesh(STICKS(dog)), options(96));
    check_limbs(silhouette, STICKS(dog), 0.025f);
    ASSERT_ABOVE(vrrig_silhouette_confidence(silhouette), 0.8);
}

TEST(any_orientation_size_and_place_will_do)
{
    vrrigi_random random = {3};
    for (int trial = 0; trial < 6; trial++) {
        const quat turn = random_rotation(&random, VRRIGI_PI);
        const float scale = powf(10, (float)trial - 3);
        stick moved[VRRIGI_COUNT_OF(dog)];
        for (size_t i = 0; i < VRRIGI_COUNT_OF(dog); i++) {
            v3_store(moved[i].from,
                     v3_scale(v3_add(quat_rotate(turn, v3_load(dog[i].from)), v3_make(20, 0, 9)), scale));
            v3_store(moved[i].to, v3_scale(v3_add(quat_rotate(turn, v3_load(dog[i].to)), v3_make(20, 0, 9)), scale));
            moved[i].radius = dog[i].radius * scale;
        }
        check_limbs(find(stick_mesh(STICKS(moved)), options(96)), STICKS(moved), 0.03f * scale);
    }
}

TEST(a_soup_with_holes_and_flipped_faces_keeps_its_limbs)
{
    const vrrig_mesh *whole = stick_mesh(STICKS(dog));
    v3 *corners = TEST_ARRAY(v3, (size_t)3 * whole->triangle_count);
    vrrigi_random random = {4};
    uint32_t count = 0;
    for (uint32_t t = 0; t < whole->triangle_count; t++) {
        const uint32_t fate = random_below(&random, 20);
        for (uint32_t k = 0; k < 3 && fate > 0; k++)
            corners[count++] = whole->positions[whole->indices[3 * t + (fate < 7 ? 2 - k : k)]];
    }
    check_limbs(find(mesh_of(corners, count, NULL, count / 3), options(96)), STICKS(dog), 0.035f);
}

TEST(spines_in_every_direction_are_found)
{
    stick urchin[15] = {{{0, 0, 0}, {0, 0, 0.01f}, 0.25f}};
    for (int i = 1; i < 15; i++) {
        const float height = 1 - (float)(2 * i - 1) / 14, level = sqrtf(1 - height * height), angle = 2.4f * (float)i;
        urchin[i] = (stick){{0, 0, 0}, {level * cosf(angle), height, level * sinf(angle)}, 0.045f};
    }
    check_limbs(find(stick_mesh(STICKS(urchin)), options(96)), STICKS(urchin), 0.04f);
}

TEST(vertices_are_labelled_by_limb)
{
    const vrrig_mesh *mesh = stick_mesh(STICKS(dog));
    const vrrig_silhouette *silhouette = find(mesh, options(96));
    const uint32_t *labels = labels_of(silhouette, mesh);
    uint32_t seen = 0;
    for (uint32_t i = 1; i < VRRIGI_COUNT_OF(dog); i++) {
        const uint32_t part = nearest_point(silhouette, v3_load(dog[i].to))->part;
        assert_false(seen >> part & 1);
        seen |= 1u << part;
        for (uint32_t v = STICK_VERTICES / 2; v < STICK_VERTICES; v++)
            assert_int_equal(labels[i * STICK_VERTICES + v], part);
    }
}

TEST(a_cut_loop_and_a_loose_piece_are_doubtful)
{
    stick ring[12];
    for (int i = 0; i < 12; i++) {
        const float from = RADIANS(30) * (float)i, to = from + RADIANS(30);
        ring[i] = (stick){{cosf(from), sinf(from), 0}, {cosf(to), sinf(to), 0}, 0.12f};
    }
    const vrrig_silhouette *silhouette = find(stick_mesh(STICKS(ring)), options(64));
    const vrrig_skeleton *skeleton = vrrig_silhouette_skeleton(silhouette);
    assert_int_equal(count_tips(silhouette), 2);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        ASSERT_NEAR(v3_length(skeleton->positions[j]), 1, 0.12);
        assert_true(skeleton->deforms[j] || vrrig_silhouette_joint_confidence(silhouette, j) < VRRIG_DOUBTFUL);
    }

    static const stick apart[] = {{{0, 0, 0}, {0, 1, 0}, 0.1f}, {{0.3f, 0.5f, 0}, {0.8f, 0.5f, 0}, 0.04f}};
    silhouette = find(stick_mesh(STICKS(apart)), options(64));
    skeleton = vrrig_silhouette_skeleton(silhouette);
    ASSERT_BELOW(gap_to_joint(silhouette, v3_load(apart[1].to)), 0.06);
    ASSERT_BELOW(vrrig_silhouette_joint_confidence(silhouette, nearest_joint(skeleton, v3_load(apart[1].to))),
                 VRRIG_DOUBTFUL);
    ASSERT_ABOVE(vrrig_silhouette_joint_confidence(silhouette, nearest_joint(skeleton, V3_Y)), VRRIG_DOUBTFUL);
}

TEST(hands_on_hips_leave_the_arms_on_the_shoulders)
{
    stick body[9] = {{{0, 0.9f, 0}, {0, 1.6f, 0}, 0.15f}};
    for (int side = 0; side < 2; side++) {
        const float x = side ? -1.0f : 1.0f;
        body[1 + 4 * side] = (stick){{0.1f * x, 0.9f, 0}, {0.15f * x, 0, 0}, 0.07f};
        body[2 + 4 * side] = (stick){{0, 1.45f, 0}, {0.2f * x, 1.45f, 0}, 0.06f};
        body[3 + 4 * side] = (stick){{0.2f * x, 1.45f, 0}, {0.45f * x, 1.2f, 0}, 0.05f};
        body[4 + 4 * side] = (stick){{0.45f * x, 1.2f, 0}, {0.19f * x, 0.97f, 0}, 0.04f};
    }
    const vrrig_skeleton *skeleton = vrrig_silhouette_skeleton(find(stick_mesh(STICKS(body)), options(128)));
    for (int side = 0; side < 2; side++) {
        const v3 elbow = v3_load(body[4 + 4 * side].from);
        const uint32_t joint = nearest_joint(skeleton, elbow);
        ASSERT_V3_NEAR(skeleton->positions[joint], elbow, 0.06);
        ASSERT_ABOVE(skeleton->positions[skeleton->parents[joint]].y, elbow.y);
    }
}

TEST(a_coil_that_hides_itself_from_every_side_is_one_chain)
{
    stick coil[24];
    for (int i = 0; i < 24; i++) {
        const float from = 0.5f * (float)i, to = from + 0.5f;
        coil[i] = (stick){{cosf(from), 0.12f * from, sinf(from)}, {cosf(to), 0.12f * to, sinf(to)}, 0.15f};
    }
    const vrrig_silhouette *silhouette = find(stick_mesh(STICKS(coil)), options(80));
    assert_int_equal(count_tips(silhouette), 2);
    for (int i = 0; i < 24; i++)
        ASSERT_V3_NEAR(v3_load(nearest_point(silhouette, v3_load(coil[i].to))->position), v3_load(coil[i].to), 0.12);
}

TEST(shapes_without_limbs_get_a_skeleton_and_little_confidence)
{
    static const stick ball[] = {{{0, 0, 0}, {0, 0, 0.01f}, 1}};
    ASSERT_BELOW(vrrig_silhouette_confidence(find(stick_mesh(STICKS(ball)), options(48))), VRRIG_DOUBTFUL);
    const v3 sheet[] = {V3_ZERO, V3_X, V3_Y}, line[] = {V3_ZERO, V3_X, v3_scale(V3_X, 2)};
    find(mesh_of(sheet, 3, NULL, 1), options(0));
    vrrig_silhouette *none = NULL;
    ASSERT_FAILS(vrrig_silhouette_create(context, mesh_of(line, 3, NULL, 1), NULL, &none, &error),
                 VRRIG_ERROR_UNSUITABLE, "no area");
    assert_null(none);
}

TEST(random_tangles_and_shards_give_a_sound_result)
{
    vrrigi_random random = {5};
    for (uint32_t trial = 0; trial < 60; trial++) {
        const uint64_t mark = vrrigi_scratch_mark(&job);
        const uint32_t count = 1 + random_below(&random, 12);
        stick sticks[12];
        v3 corners[36];
        for (uint32_t i = 0; i < 3 * count; i++)
            corners[i] = v3_mul(random_in_ball(&random), v3_make(1, 1, trial % 5 ? 1.0f : 0.0f));
        for (uint32_t i = 0; i < count; i++) {
            v3_store(sticks[i].from, corners[i / 2]);
            v3_store(sticks[i].to, corners[i + 1]);
            sticks[i].radius = random_between(&random, 0.001f, 0.2f);
        }
        find(trial % 2 ? stick_mesh(sticks, count) : mesh_of(corners, 3 * count, NULL, count),
             options(32 + trial % 17));
        vrrigi_scratch_rewind(&job, mark);
    }
}

TEST(bad_arguments_are_named)
{
    const vrrig_mesh *mesh = stick_mesh(STICKS(dog));
    vrrig_silhouette *silhouette;
    vrrig_silhouette_desc desc = options(8);
    ASSERT_FAILS(vrrig_silhouette_create(context, mesh, &desc, &silhouette, &error), VRRIG_ERROR_ARGUMENT,
                 "resolution");
    desc = options(32);
    desc.bone_tolerance = NAN;
    ASSERT_FAILS(vrrig_silhouette_create(context, mesh, &desc, &silhouette, &error), VRRIG_ERROR_ARGUMENT,
                 "bone_tolerance");
    ASSERT_FAILS(vrrig_silhouette_create(context, NULL, NULL, &silhouette, &error), VRRIG_ERROR_ARGUMENT, "mesh");
    uint32_t label;
    ASSERT_FAILS(vrrig_silhouette_get_labels(find(mesh, options(32)), &label, 1, 0, &error), VRRIG_ERROR_CAPACITY,
                 "vertices");
    assert_null(vrrig_silhouette_skeleton(NULL));
}

static vrrig_result find_on(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    vrrig_silhouette_desc desc = options(32);
    desc.progress = progress;
    desc.progress_user = user;
    vrrig_silhouette *plain = NULL, *fitted = NULL;
    vrrig_result result = vrrig_silhouette_create(own, argument, &desc, &plain, &error);
    desc.joint_template = vrrig_silhouette_skeleton(plain);
    if (result == VRRIG_OK && !progress)
        result = vrrig_silhouette_create(own, argument, &desc, &fitted, &error);
    vrrig_silhouette_destroy(plain);
    vrrig_silhouette_destroy(fitted);
    return result;
}

TEST(it_survives_failed_allocations_and_cancelling)
{
    test_fail_allocations(find_on, stick_mesh(STICKS(dog)), 3);
    test_cancel_everywhere(find_on, stick_mesh(STICKS(dog)));
}

// The tips that are at least so far from the root, as a share of the longest side.
static uint32_t count_long_limbs(const char *name, float reach)
{
    vrrig_model *model;
    ASSERT_OK(vrrig_model_load(context, test_data_path(name), NULL, &model, &error));
    const vrrig_mesh *mesh = vrrig_model_mesh(test_keep(model));
    const vrrig_skeleton *skeleton = vrrig_silhouette_skeleton(find(mesh, options(0)));
    const float least = reach * v3_largest(v3_sub(mesh->high, mesh->low));
    uint32_t count = 0;
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        count += !skeleton->deforms[j] && v3_distance(skeleton->positions[j], skeleton->positions[0]) > least;
    return count;
}

TEST(a_real_hand_has_five_fingers_and_a_real_spider_eight_legs)
{
    assert_int_equal(count_long_limbs("characters/webxr-hand-left.glb", 0.25f), 5);
    assert_int_equal(count_long_limbs("characters/spider.glb", 0.38f), 8);
}

RUN_TESTS(CASE(legs_that_hide_each_other_are_found), CASE(any_orientation_size_and_place_will_do),
          CASE(a_soup_with_holes_and_flipped_faces_keeps_its_limbs), CASE(spines_in_every_direction_are_found),
          CASE(vertices_are_labelled_by_limb), CASE(a_cut_loop_and_a_loose_piece_are_doubtful),
          CASE(hands_on_hips_leave_the_arms_on_the_shoulders),
          CASE(a_coil_that_hides_itself_from_every_side_is_one_chain),
          CASE(shapes_without_limbs_get_a_skeleton_and_little_confidence),
          CASE(random_tangles_and_shards_give_a_sound_result), CASE(bad_arguments_are_named),
          CASE(it_survives_failed_allocations_and_cancelling),
          CASE(a_real_hand_has_five_fingers_and_a_real_spider_eight_legs))
