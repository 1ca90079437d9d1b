// Binding never fails, whatever the mesh and the skeleton, and its options do what they say.
#include "wardrobe.h"

#define FOR_METHODS(method) for (vrrig_bind_method method = 0; (method) < VRRIG_BIND_METHOD_COUNT; (method)++)

static const joint_plan elbow[] = {{VRRIG_NONE, {0, 0, 0}, false}, {0, {0, 0.5f, 0}, false}};

static vrrig_mesh *rod(void)
{
    prop p = {0};
    prop_add_drape(&p, (drape){1.02f, 0.04f, 0.04f, -0.03f, 0.04f, 0.04f, -VRRIGI_PI, VRRIGI_PI});
    return prop_mesh(&p);
}

static float weight_at(const vrrig_mesh *mesh, const vrrig_weights *weights, float height, uint32_t joint)
{
    return weight_on(weights, nearest_vertex(mesh, v3_make(0, height, 0.1f)), joint);
}

// Beside a joint, heat on a tube of radius r falls as exp(-y sqrt(c) / r) / 2, and c is 5 times the stiffness.
TEST(heat_on_a_tube_has_the_width_that_theory_gives)
{
    const vrrig_mesh *mesh = tube();
    const joint_plan plans[] = {elbow[0], elbow[1], {1, {0, 1, 0}, true}};
    const float stiffnesses[] = {0.1f, 0.4f};
    for (size_t i = 0; i < 2; i++) {
        vrrig_bind_desc desc = bind_desc(VRRIG_BIND_HEAT);
        desc.stiffness = stiffnesses[i];
        const vrrig_weights *weights = bound_with(mesh, SKELETON_OF(plans), desc);
        ASSERT_NEAR(weight_at(mesh, weights, 0.5f, 0), 0.5, 0.01);
        ASSERT_NEAR(weight_at(mesh, weights, 0.625f, 0), expf(-1.25f * sqrtf(5 * desc.stiffness)) / 2, 0.015);
    }
}

TEST(soup_holes_flips_and_specks_change_little_and_tear_nothing)
{
    const person body = plain_person(0.7f);
    vrrigi_random random = {1};
    prop p = {TEST_ARRAY(v3, 3 * body.mesh->triangle_count), TEST_ARRAY(uint32_t, 3 * body.mesh->triangle_count), 0, 0};
    uint32_t *originals = TEST_ARRAY(uint32_t, 3 * body.mesh->triangle_count);
    for (uint32_t t = 0; t < body.mesh->triangle_count; t++) {
        const uint32_t luck = random_below(&random, 20);
        for (uint32_t k = 0; k < 3 && luck; k++, p.vertex_count++) {
            originals[p.vertex_count] = body.mesh->indices[3 * t + (luck < 7 ? 2 - k : k)];
            p.positions[p.vertex_count] = body.mesh->positions[originals[p.vertex_count]];
            p.indices[p.vertex_count] = p.vertex_count;
        }
    }
    p.triangle_count = p.vertex_count / 3;
    prop damaged = {0};
    prop_add_mesh(&damaged, prop_mesh(&p));
    for (int i = 0; i < 20; i++) {
        const v3 near = p.positions[random_below(&random, p.vertex_count)],
                 at = v3_add_scaled(near, random_in_ball(&random), 0.1f);
        prop_add_box(&damaged, at, v3_add(at, v3_make(0.002f, 0.002f, 0.002f)));
    }

    FOR_METHODS(method)
    {
        const vrrig_weights *clean = bound(body.mesh, body.skeleton, method);
        const vrrig_weights *weights = bound(prop_mesh(&damaged), body.skeleton, method);
        uint32_t *copies = TEST_ARRAY(uint32_t, body.mesh->vertex_count);
        float sum = 0;
        for (uint32_t v = 0; v < p.vertex_count; v++) {
            copies[originals[v]] = v;
            sum += difference_at(weights, v, clean, originals[v]);
        }
        ASSERT_BELOW(sum / (float)p.vertex_count, method == VRRIG_BIND_VOXEL ? 0.2 : 0.06);
        for (uint32_t v = 0; v < p.vertex_count; v++)
            ASSERT_BELOW(difference_at(weights, v, weights, copies[originals[v]]), 1e-6);
    }
}

TEST(tangles_points_and_far_skeletons_are_bound)
{
    vrrigi_random random = {2};
    for (uint32_t trial = 0; trial < 24; trial++) {
        const float spread = trial % 6 ? 1 : 0, flatness = trial % 4 ? 1 : 0, reach = trial % 5 ? 1 : 1e9f;
        prop p = {TEST_ARRAY(v3, 30), TEST_ARRAY(uint32_t, 3 * (trial + 1)), 30, trial + 1};
        joint_plan plans[6];
        for (uint32_t v = 0; v < p.vertex_count; v++)
            p.positions[v] = v3_mul(random_in_ball(&random), v3_make(spread, spread * flatness, spread));
        for (uint32_t i = 0; i < 3 * p.triangle_count; i++)
            p.indices[i] = random_below(&random, p.vertex_count);
        for (uint32_t j = 0; j < 6; j++) {
            plans[j] = (joint_plan){.parent = (int32_t)random_below(&random, j + 1) - 1, .is_end = j == trial % 7};
            v3_store(plans[j].position, v3_scale(random_in_ball(&random), trial % 3 ? reach : 0));
        }
        FOR_METHODS(method)
        bound(prop_mesh(&p), SKELETON_OF(plans), method);
    }
}

TEST(a_leaf_reaches_to_the_end_of_the_mesh)
{
    const vrrig_mesh *mesh = rod();
    FOR_METHODS(method)
    {
        const vrrig_weights *weights = bound(mesh, SKELETON_OF(elbow), method);
        ASSERT_ABOVE(weight_at(mesh, weights, 0.2f, 0), 0.95);
        ASSERT_ABOVE(weight_at(mesh, weights, 0.8f, 1), 0.95);
    }
}

// A root on the floor, a pole far off, a joint of no length, a link that does not deform, and a second root.
TEST(helpers_take_no_skin_and_leave_no_gap)
{
    const joint_plan plans[] = {{VRRIG_NONE, {0.5f, 0.5f, 0}, false},
                                {0, {0, 0, 0}, false},
                                {1, {0, 0, 0}, false},
                                {2, {0, 0.2f, 0}, true},
                                {3, {0, 0.5f, 0}, false},
                                {2, {0, 0.7f, 5}, true},
                                {VRRIG_NONE, {0, 0.8f, 0}, false},
                                {6, {0, 3, 0}, true}};
    const vrrig_mesh *mesh = rod();
    FOR_METHODS(method)
    {
        const vrrig_weights *weights = bound(mesh, SKELETON_OF(plans), method);
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            assert_true(weight_on(weights, v, 0) == 0);
        ASSERT_ABOVE(weight_at(mesh, weights, 0.33f, 2), 0.8);
        ASSERT_ABOVE(weight_at(mesh, weights, 0.65f, 4), 0.8);
        ASSERT_ABOVE(weight_at(mesh, weights, 0.95f, 6), 0.8);
    }
}

TEST(a_twist_joint_takes_the_far_part_of_its_bone)
{
    const joint_plan plans[] = {elbow[0], {0, {0, 0.4f, 0}, false}, {0, {0, 0.8f, 0}, false}};
    const vrrig_mesh *mesh = rod();
    FOR_METHODS(method)
    {
        const vrrig_weights *weights = bound(mesh, SKELETON_OF(plans), method);
        ASSERT_ABOVE(weight_at(mesh, weights, 0.03f, 0), 0.8);
        ASSERT_ABOVE(weight_at(mesh, weights, 0.55f, 1), 0.9);
        ASSERT_ABOVE(weight_at(mesh, weights, 0.97f, 2), 0.8);
    }
}

TEST(bones_beside_a_sheet_bind_it)
{
    prop p = {0};
    prop_add_drape(&p, (drape){1, 0.3f, 0.05f, 0, 0.3f, 0.05f, -0.5f, 0.5f});
    const joint_plan plans[] = {
        {VRRIG_NONE, {0, 0, 0.1f}, false}, {0, {0, 0.5f, 0.1f}, false}, {1, {0, 1, 0.1f}, true}};
    const vrrig_mesh *mesh = prop_mesh(&p);
    FOR_METHODS(method)
    {
        const vrrig_weights *weights = bound(mesh, SKELETON_OF(plans), method);
        ASSERT_ABOVE(weight_at(mesh, weights, 0.15f, 0), 0.9);
        ASSERT_ABOVE(weight_at(mesh, weights, 0.85f, 1), 0.9);
    }
}

TEST(a_dense_mesh_is_bound_through_its_proxy_as_a_coarser_one_is)
{
    vrrig_mannequin_desc desc = person_desc();
    desc.detail = 1;
    const person coarse = person_make(&desc);
    desc.detail = 2;
    const person dense = person_make(&desc);
    const vrrig_weights *a = bound(coarse.mesh, coarse.skeleton, VRRIG_BIND_HEAT),
                        *b = bound(dense.mesh, dense.skeleton, VRRIG_BIND_HEAT);
    float sum = 0;
    for (uint32_t v = 0; v < 8000; v += 40)
        sum += difference_at(a, v, b, nearest_vertex(dense.mesh, coarse.mesh->positions[v]));
    ASSERT_BELOW(sum / 200, 0.08);
}

TEST(kept_distances_give_the_weights_of_a_new_search)
{
    const person body = plain_person(0);
    vrrig_bind_desc desc = bind_desc(VRRIG_BIND_VOXEL);
    vrrig_geodesics *geodesics;
    vrrig_weights *weights[2];
    ASSERT_OK(vrrig_geodesics_create(context, body.mesh, body.skeleton, &desc, &geodesics, &error));
    test_keep(geodesics);
    float heaviest[2] = {0};
    for (int alpha = 0; alpha < 2; alpha++) {
        desc.alpha = (float)alpha;
        ASSERT_OK(vrrig_geodesics_bind(geodesics, desc.alpha, 4, &weights[alpha], &error));
        assert_true(same_weights(test_keep(weights[alpha]), bound_with(body.mesh, body.skeleton, desc)));
        for (uint32_t v = 0; v < body.mesh->vertex_count; v++)
            heaviest[alpha] += weights[alpha]->weights[4 * v];
    }
    ASSERT_ABOVE(heaviest[1], 1.05 * heaviest[0]);
    ASSERT_FAILS(vrrig_geodesics_bind(geodesics, 2, 4, weights, &error), VRRIG_ERROR_ARGUMENT, "alpha");
}

// The tip of a hook is near the first bone through the air, and far from it through the solid.
TEST(voxel_paths_go_round_a_gap)
{
    prop p = {0};
    prop_add_limb(&p, V3_ZERO, 0.05f, V3_Y, 0.05f);
    prop_add_limb(&p, V3_Y, 0.05f, v3_make(0.2f, 1, 0), 0.05f);
    prop_add_limb(&p, v3_make(0.2f, 1, 0), 0.05f, v3_make(0.2f, 0, 0), 0.05f);
    const joint_plan plans[] = {elbow[0], {0, {0, 1, 0}, false}, {1, {0.2f, 1, 0}, true}};
    const vrrig_mesh *mesh = prop_mesh(&p);
    assert_true(weight_on(bound(mesh, SKELETON_OF(plans), VRRIG_BIND_VOXEL), nearest_vertex(mesh, v3_make(0.15f, 0, 0)),
                          1) == 1);
}

TEST(locks_keep_their_weights_through_a_new_bind)
{
    const person body = plain_person(0);
    uint8_t *vertices = TEST_ARRAY(uint8_t, body.mesh->vertex_count),
            *joints = TEST_ARRAY(uint8_t, body.skeleton->joint_count);
    for (uint32_t v = 0; v < body.mesh->vertex_count; v++)
        vertices[v] = body.mesh->positions[v].y < 0.5f;
    joints[VRRIG_BONE_CHEST] = joints[VRRIG_BONE_LEFT_UPPER_ARM] = 1;
    vrrig_bind_desc desc = bind_desc(VRRIG_BIND_HEAT);
    desc.previous = bound(body.mesh, body.skeleton, VRRIG_BIND_VOXEL);
    desc.locked_vertices = vertices;
    desc.locked_joints = joints;
    const vrrig_weights *locked = bound_with(body.mesh, body.skeleton, desc),
                        *unlocked = bound(body.mesh, body.skeleton, VRRIG_BIND_HEAT);
    for (uint32_t v = 0; v < body.mesh->vertex_count; v++) {
        if (vertices[v])
            ASSERT_BELOW(difference_at(locked, v, desc.previous, v), 1e-6);
        if (body.mesh->positions[v].x < -0.5f)
            ASSERT_BELOW(difference_at(locked, v, unlocked, v), 1e-5);
        ASSERT_NEAR(weight_on(locked, v, VRRIG_BONE_CHEST), weight_on(desc.previous, v, VRRIG_BONE_CHEST), 1e-6);
        ASSERT_NEAR(weight_on(locked, v, VRRIG_BONE_LEFT_UPPER_ARM),
                    weight_on(desc.previous, v, VRRIG_BONE_LEFT_UPPER_ARM), 1e-6);
    }
}

static void refused(vrrig_bind_desc desc, const char *words)
{
    vrrig_weights *weights = NULL;
    ASSERT_FAILS(vrrig_weights_bind(context, rod(), SKELETON_OF(elbow), &desc, &weights, NULL, &error),
                 VRRIG_ERROR_ARGUMENT, words);
    assert_null(weights);
}

TEST(bad_arguments_are_named)
{
    vrrig_bind_desc desc[7];
    for (int i = 0; i < 7; i++)
        desc[i] = bind_desc(VRRIG_BIND_AUTO);
    desc[0].method = 3;
    desc[1].max_influences = 9;
    desc[2].stiffness = NAN;
    desc[3].resolution = 4096;
    desc[4].alpha = -1;
    desc[5].locked_joints = (const uint8_t[]){1, 0};
    desc[6].previous = plain_person(0).weights;
    const char *const words[] = {
        "method", "influences", "stiffness", "resolution", "alpha", "locks need", "previous weights are for"};
    for (int i = 0; i < 7; i++)
        refused(desc[i], words[i]);

    const joint_plan ends[] = {{VRRIG_NONE, {0, 0, 0}, true}};
    vrrig_weights *weights;
    ASSERT_FAILS(vrrig_weights_bind(context, NULL, SKELETON_OF(elbow), NULL, &weights, NULL, &error),
                 VRRIG_ERROR_ARGUMENT, "mesh");
    ASSERT_FAILS(vrrig_weights_bind(context, rod(), SKELETON_OF(ends), NULL, &weights, NULL, &error),
                 VRRIG_ERROR_UNSUITABLE, "deforms");
}

typedef struct task {
    const vrrig_mesh *mesh;
    const vrrig_skeleton *skeleton;
    vrrig_bind_desc desc;
} task;

static vrrig_result bind_task(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    task t = *(const task *)argument;
    t.desc.progress = progress;
    t.desc.progress_user = user;
    vrrig_weights *weights = NULL;
    vrrig_bind_report *report = NULL;
    const vrrig_result result = vrrig_weights_bind(own, t.mesh, t.skeleton, &t.desc, &weights, &report, &error);
    vrrig_weights_destroy(weights);
    vrrig_bind_report_destroy(report);
    return result;
}

TEST(binding_survives_failed_allocations_and_cancels)
{
    prop p = {0};
    prop_add_box(&p, v3_make(-0.1f, 0, -0.1f), v3_make(0.1f, 0.6f, 0.1f));
    prop_add_box(&p, v3_make(-0.11f, 0.59f, -0.11f), v3_make(0.11f, 1, 0.11f));
    prop_add_box(&p, v3_make(0.4f, 0, 0), v3_make(0.45f, 0.05f, 0.05f));
    uint8_t *locked = TEST_ARRAY(uint8_t, p.vertex_count);
    locked[0] = 1;
    FOR_METHODS(method)
    {
        task t = {prop_mesh(&p), SKELETON_OF(elbow), bind_desc(method)};
        t.desc.resolution = 16;
        t.desc.previous = bound_with(t.mesh, t.skeleton, t.desc);
        t.desc.locked_vertices = locked;
        test_fail_allocations(bind_task, &t, 1);
        test_cancel_everywhere(bind_task, &t);
    }
}

TEST(the_number_of_threads_changes_no_bit)
{
    const person body = plain_person(0);
    prop p = {0};
    prop_add_mesh(&p, body.mesh);
    prop_add_drape(&p, skirt);
    prop_add_box(&p, v3_make(0.4f, 0, 0), v3_make(0.45f, 0.05f, 0.05f));
    vrrig_context_desc options;
    vrrig_context_desc_init(&options, sizeof options);
    for (options.thread_count = 1; options.thread_count < 6; options.thread_count += 4) {
        vrrig_context *other;
        ASSERT_OK(vrrig_context_create(&options, &other, &error));
        FOR_METHODS(method)
        {
            const vrrig_bind_desc desc = bind_desc(method);
            vrrig_weights *weights;
            ASSERT_OK(vrrig_weights_bind(other, prop_mesh(&p), body.skeleton, &desc, &weights, NULL, &error));
            assert_true(same_weights(test_keep(weights), bound(prop_mesh(&p), body.skeleton, method)));
        }
        vrrig_context_destroy(other);
    }
}

RUN_TESTS(CASE(heat_on_a_tube_has_the_width_that_theory_gives),
          CASE(soup_holes_flips_and_specks_change_little_and_tear_nothing),
          CASE(tangles_points_and_far_skeletons_are_bound), CASE(a_leaf_reaches_to_the_end_of_the_mesh),
          CASE(helpers_take_no_skin_and_leave_no_gap), CASE(a_twist_joint_takes_the_far_part_of_its_bone),
          CASE(bones_beside_a_sheet_bind_it), CASE(a_dense_mesh_is_bound_through_its_proxy_as_a_coarser_one_is),
          CASE(kept_distances_give_the_weights_of_a_new_search), CASE(voxel_paths_go_round_a_gap),
          CASE(locks_keep_their_weights_through_a_new_bind), CASE(bad_arguments_are_named),
          CASE(binding_survives_failed_allocations_and_cancels), CASE(the_number_of_threads_changes_no_bit))
