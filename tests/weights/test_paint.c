// The weight tools, transfer and levels of detail.
#include "wardrobe.h"

#include "weights/influence/field.h"

// From joint 0 below `from` to joint 1 above `to`.
static vrrig_weights *ramp_weights(const vrrig_mesh *mesh, float from, float to)
{
    vrrig_weights *weights;
    ASSERT_OK(vrrigi_weights_allocate(&job, mesh->vertex_count, 2, 4, &weights));
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const float t = f_ramp(mesh->positions[v].y, from, to);
        vrrigi_weights_set(weights, v, (vrrigi_influence[]){{0, 1 - t}, {1, t}}, 2);
    }
    return weights;
}

TEST(limiting_makes_no_step_where_two_joints_change_places)
{
    vrrig_weights *weights, *limited;
    ASSERT_OK(vrrigi_weights_allocate(&job, 101, 3, 4, &weights));
    for (uint32_t v = 0; v <= 100; v++)
        vrrigi_weights_set(weights, v, (vrrigi_influence[]){{0, 100}, {1, (float)v}, {2, (float)(100 - v)}}, 3);
    ASSERT_OK(vrrig_weights_limit(context, weights, 2, &limited, &error));
    assert_int_equal(vrrig_weights_influences(test_keep(limited)), 2);
    for (uint32_t v = 0; v < 100; v++)
        ASSERT_BELOW(difference_at(limited, v, limited, v + 1), 0.08);
    for (uint32_t count = 1; count <= VRRIG_MAX_INFLUENCES; count++) {
        ASSERT_OK(vrrig_weights_limit(context, weights, count, &limited, &error));
        ASSERT_BELOW(mean_difference(test_keep(limited), weights), count < 3 ? 1.01 : 1e-6);
    }
    ASSERT_FAILS(vrrig_weights_limit(context, weights, 0, &limited, &error), VRRIG_ERROR_ARGUMENT, "influences");
}

TEST(pruning_drops_light_weights_but_never_the_last)
{
    const person body = plain_person(0);
    vrrig_weights *pruned, *single;
    ASSERT_OK(vrrig_weights_prune(context, body.weights, 0.2f, &pruned, &error));
    ASSERT_OK(vrrig_weights_prune(context, body.weights, 1, &single, &error));
    ASSERT_ABOVE(mean_difference(test_keep(pruned), body.weights), 0.01);
    test_keep(single);
    for (uint32_t v = 0; v < pruned->vertex_count; v++) {
        const vrrigi_mix mix = vrrigi_mix_load(pruned, v);
        ASSERT_ABOVE(mix.items[mix.count - 1].weight, 0.1999);
        ASSERT_NEAR(weight_on(single, v, body.weights->joints[v * body.weights->influences]), 1, 1e-6);
    }
    ASSERT_FAILS(vrrig_weights_prune(context, body.weights, NAN, &pruned, &error), VRRIG_ERROR_ARGUMENT, "threshold");
}

TEST(quantised_weights_sum_exactly_to_one)
{
    vrrigi_random random = {1};
    vrrig_weights *weights;
    ASSERT_OK(vrrigi_weights_allocate(&job, 500, 8, 8, &weights));
    for (uint32_t v = 0; v < 500; v++) {
        vrrigi_influence influences[8];
        for (uint32_t j = 0; j < 8; j++)
            influences[j] = (vrrigi_influence){j, v < 8 ? 1 : random_between(&random, 0.001f, 1)};
        vrrigi_weights_set(weights, v, influences, 1 + v % 8);
    }
    uint8_t bytes[500][10];
    uint16_t words[500][8];
    ASSERT_OK(vrrig_weights_get_unorm8(weights, bytes[0], 500, sizeof bytes[0], &error));
    ASSERT_OK(vrrig_weights_get_unorm16(weights, words[0], 500, 0, &error));
    for (uint32_t v = 0; v < 500; v++) {
        uint32_t byte_sum = 0, word_sum = 0;
        for (uint32_t k = 0; k < 8; k++) {
            ASSERT_NEAR(bytes[v][k], 255.0 * weights->weights[8 * v + k], 1);
            ASSERT_NEAR(words[v][k], 65535.0 * weights->weights[8 * v + k], 1);
            byte_sum += bytes[v][k];
            word_sum += words[v][k];
        }
        assert_int_equal(byte_sum, 255);
        assert_int_equal(word_sum, 65535);
    }
    ASSERT_FAILS(vrrig_weights_get_unorm8(weights, bytes[0], 499, 0, &error), VRRIG_ERROR_CAPACITY, "vertices");
}

TEST(smoothing_spreads_a_step_over_its_radius_and_leaves_the_unselected)
{
    const vrrig_mesh *mesh = tube();
    const vrrig_weights *stepped = ramp_weights(mesh, 0.49f, 0.51f);
    vrrig_smooth_desc desc;
    vrrig_smooth_desc_init(&desc, sizeof desc);
    desc.radius = 0.125f;
    vrrig_weights *smooth;
    ASSERT_OK(vrrig_weights_smooth(context, mesh, stepped, &desc, &smooth, &error));
    ASSERT_NEAR(weight_on(test_keep(smooth), nearest_vertex(mesh, v3_make(0, 0.625f, 0.1f)), 0), expf(-1) / 2, 0.02);

    uint8_t *selected = TEST_ARRAY(uint8_t, mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        selected[v] = mesh->positions[v].y > 0.51f;
    desc.selected = selected;
    ASSERT_OK(vrrig_weights_smooth(context, mesh, stepped, &desc, &smooth, &error));
    test_keep(smooth);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        assert_int_equal(difference_at(smooth, v, stepped, v) > 1e-4f, selected[v]);
    ASSERT_FAILS(vrrig_weights_smooth(context, mesh, plain_person(0).weights, NULL, &smooth, &error),
                 VRRIG_ERROR_ARGUMENT, "vertices");
}

TEST(mirroring_mends_one_side_from_the_other)
{
    const person body = plain_person(0.7f);
    vrrig_weights *spoilt, *mirrored;
    ASSERT_OK(vrrigi_weights_copy(&job, body.weights, &spoilt));
    for (uint32_t v = 0; v < spoilt->vertex_count; v++)
        if (body.mesh->positions[v].x < -0.03f)
            vrrigi_weights_set(spoilt, v, &(vrrigi_influence){VRRIG_BONE_HIPS, 1}, 1);
    ASSERT_OK(vrrig_weights_mirror(context, body.mesh, body.skeleton, spoilt, NULL, &mirrored, &error));
    ASSERT_BELOW(mean_difference(test_keep(mirrored), body.weights), 0.002);

    vrrig_mirror_desc desc;
    vrrig_mirror_desc_init(&desc, sizeof desc);
    desc.share = 0.5f;
    ASSERT_OK(vrrig_weights_mirror(context, body.mesh, body.skeleton, spoilt, &desc, &mirrored, &error));
    ASSERT_BELOW(asymmetry(body.mesh, test_keep(mirrored)), 0.01);
    ASSERT_NEAR(weight_on(mirrored, nearest_vertex(body.mesh, V3_X), VRRIG_BONE_HIPS), 0.5, 0.01);
    desc.point[0] = 5;
    ASSERT_FAILS(vrrig_weights_mirror(context, body.mesh, body.skeleton, spoilt, &desc, &mirrored, &error),
                 VRRIG_ERROR_UNSUITABLE, "mirror");
}

TEST(a_piece_is_bound_rigidly_and_the_rest_is_left)
{
    prop p = {0};
    prop_add_mesh(&p, tube());
    const uint32_t first = p.vertex_count;
    prop_add_box(&p, v3_make(0.2f, 0.4f, 0), v3_make(0.3f, 0.9f, 0.1f));
    const vrrig_mesh *mesh = prop_mesh(&p);
    const vrrig_weights *weights = ramp_weights(mesh, 0, 1);
    vrrig_weights *rigid;
    for (int32_t joint = VRRIG_NONE; joint < 1; joint++) {
        ASSERT_OK(vrrig_weights_bind_piece(context, mesh, weights, first + 1, joint, &rigid, &error));
        test_keep(rigid);
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            assert_true(weight_on(rigid, v, 1) == (v < first ? weight_on(weights, v, 1) : joint == VRRIG_NONE));
    }
    ASSERT_FAILS(vrrig_weights_bind_piece(context, mesh, weights, 0, 2, &rigid, &error), VRRIG_ERROR_ARGUMENT,
                 "joint 2");
    ASSERT_FAILS(vrrig_weights_bind_piece(context, mesh, weights, 99999, 0, &rigid, &error), VRRIG_ERROR_ARGUMENT,
                 "vertex 99999");
}

static const vrrig_weights *transferred(const person *body, const vrrig_mesh *target, float *matched)
{
    vrrig_weights *weights;
    ASSERT_OK(vrrig_weights_transfer(context, body->mesh, body->weights, target, NULL, &weights, matched, &error));
    return test_keep(weights);
}

TEST(weights_transfer_to_the_same_mesh_and_to_another_detail)
{
    const person body = plain_person(0.7f);
    vrrig_mannequin_desc desc = person_desc();
    desc.detail = 1;
    desc.arm_angle = 0.7f;
    const person finer = person_make(&desc);
    float matched;
    ASSERT_BELOW(mean_difference(transferred(&body, body.mesh, &matched), body.weights), 1e-3);
    assert_true(matched == 1);
    ASSERT_BELOW(mean_difference(transferred(&body, finer.mesh, NULL), finer.weights), 0.1);
}

TEST(a_skirt_is_inpainted_between_the_legs_whichever_way_it_is_wound)
{
    const person body = plain_person(0);
    for (int reversed = 0; reversed < 2; reversed++) {
        drape d = skirt;
        d.from *= reversed ? -1 : 1;
        d.to *= reversed ? -1 : 1;
        prop p = {0};
        prop_add_drape(&p, d);
        const vrrig_mesh *mesh = prop_mesh(&p);
        float matched;
        const vrrig_weights *weights = transferred(&body, mesh, &matched);
        ASSERT_NEAR(matched, 0.6, 0.35);
        ASSERT_BELOW(largest_step(mesh, weights, 0), 0.7);
        ASSERT_NEAR(weight_under(weights, body.skeleton, nearest_vertex(mesh, v3_make(0, 0.55f, 0.2f)),
                                 VRRIG_BONE_LEFT_UPPER_LEG),
                    0.5, 0.1);
        ASSERT_ABOVE(weight_under(weights, body.skeleton, nearest_vertex(mesh, v3_make(0.26f, 0.55f, 0)),
                                  VRRIG_BONE_LEFT_UPPER_LEG),
                     0.75);
    }
}

TEST(a_piece_with_no_match_takes_the_nearest_weights)
{
    const person body = plain_person(0);
    prop p = {0};
    prop_add_box(&p, v3_make(0, 3, 0), v3_make(0.1f, 3.1f, 0.1f));
    float matched;
    ASSERT_ABOVE(weight_on(transferred(&body, prop_mesh(&p), &matched), 0, VRRIG_BONE_HEAD), 0.99);
    assert_true(matched == 0);
}

static const vrrig_lod *lod_of(const vrrig_mesh *mesh, const vrrig_skeleton *skeleton, const vrrig_weights *weights,
                               float ratio)
{
    vrrig_lod_desc desc;
    vrrig_lod_desc_init(&desc, sizeof desc);
    desc.ratio = ratio;
    vrrig_lod *lod;
    ASSERT_OK(vrrig_lod_create(context, mesh, skeleton, weights, &desc, &lod, &error));
    const vrrig_mesh *simple = vrrig_lod_mesh(test_keep(lod));
    uint32_t *sources = TEST_ARRAY(uint32_t, simple->vertex_count);
    ASSERT_OK(vrrig_lod_get_sources(lod, sources, simple->vertex_count, &error));
    ASSERT_BELOW(simple->triangle_count, 1.25 * ratio * mesh->triangle_count);
    ASSERT_BELOW(vrrig_lod_error(lod), desc.max_error);
    for (uint32_t v = 0; v < simple->vertex_count; v++) {
        ASSERT_V3_NEAR(simple->positions[v], mesh->positions[sources[v]], 1e-9);
        ASSERT_BELOW(difference_at(vrrig_lod_weights(lod), v, weights, sources[v]), 1e-6);
    }
    return lod;
}

TEST(a_level_of_detail_keeps_the_rings_at_a_straight_joint)
{
    const joint_plan plans[] = {{VRRIG_NONE, {0, 0, 0}, false}, {0, {0, 0.5f, 0}, false}};
    const vrrig_mesh *mesh = tube();
    const vrrig_mesh *simple =
        vrrig_lod_mesh(lod_of(mesh, SKELETON_OF(plans), ramp_weights(mesh, 0.375f, 0.625f), 0.2f));
    uint32_t at_blend = 0, elsewhere = 0;
    for (uint32_t v = 0; v < simple->vertex_count; v++) {
        const float from_joint = fabsf(simple->positions[v].y - 0.5f);
        at_blend += fabsf(from_joint - 0.125f) < 0.01f;
        elsewhere += from_joint > 0.15f && from_joint < 0.48f;
    }
    ASSERT_ABOVE(at_blend, 30);
    ASSERT_BELOW(elsewhere, at_blend / 2.0);
}

TEST(a_soup_is_simplified_too)
{
    const person body = plain_person(0);
    const uint32_t count = 3 * body.mesh->triangle_count;
    prop p = {TEST_ARRAY(v3, count), TEST_ARRAY(uint32_t, count), count, count / 3};
    vrrig_weights *weights;
    ASSERT_OK(vrrigi_weights_allocate(&job, count, body.weights->joint_count, 4, &weights));
    for (uint32_t v = 0; v < count; v++) {
        vrrigi_mix mix = vrrigi_mix_load(body.weights, body.mesh->indices[v]);
        vrrigi_weights_set(weights, v, mix.items, mix.count);
        p.positions[v] = body.mesh->positions[body.mesh->indices[v]];
        p.indices[v] = v;
    }
    lod_of(prop_mesh(&p), body.skeleton, weights, 0.3f);
    assert_non_null(vrrig_lod_mesh(lod_of(body.mesh, body.skeleton, body.weights, 0.3f))->normals);
}

static vrrig_result run_tools(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    const person *p = argument;
    vrrig_weights *made[4] = {0};
    vrrig_lod *lod = NULL;
    vrrig_transfer_desc desc;
    vrrig_transfer_desc_init(&desc, sizeof desc);
    desc.progress = progress;
    desc.progress_user = user;
    vrrig_result result = vrrig_weights_transfer(own, p->mesh, p->weights, p->mesh, &desc, &made[0], NULL, &error);
    result = result ? result : vrrig_weights_smooth(own, p->mesh, made[0], NULL, &made[1], &error);
    result = result ? result : vrrig_weights_mirror(own, p->mesh, p->skeleton, made[1], NULL, &made[2], &error);
    result = result ? result : vrrig_weights_bind_piece(own, p->mesh, made[2], 0, VRRIG_NONE, &made[3], &error);
    result = result ? result : vrrig_lod_create(own, p->mesh, p->skeleton, made[3], NULL, &lod, &error);
    for (int i = 0; i < 4; i++)
        vrrig_weights_destroy(made[i]);
    vrrig_lod_destroy(lod);
    return result;
}

TEST(the_tools_survive_failed_allocations_and_cancels)
{
    const joint_plan plans[] = {{VRRIG_NONE, {0, 0, 0}, false}, {0, {0, 0.5f, 0}, false}};
    prop box = {0};
    prop_add_box(&box, v3_make(-0.1f, 0, -0.1f), v3_make(0.1f, 1, 0.1f));
    person p = {.mesh = prop_mesh(&box), .skeleton = SKELETON_OF(plans)};
    p.weights = ramp_weights(p.mesh, 0, 1);
    test_fail_allocations(run_tools, &p, 1);
    test_cancel_everywhere(run_tools, &p);
}

RUN_TESTS(CASE(limiting_makes_no_step_where_two_joints_change_places),
          CASE(pruning_drops_light_weights_but_never_the_last), CASE(quantised_weights_sum_exactly_to_one),
          CASE(smoothing_spreads_a_step_over_its_radius_and_leaves_the_unselected),
          CASE(mirroring_mends_one_side_from_the_other), CASE(a_piece_is_bound_rigidly_and_the_rest_is_left),
          CASE(weights_transfer_to_the_same_mesh_and_to_another_detail),
          CASE(a_skirt_is_inpainted_between_the_legs_whichever_way_it_is_wound),
          CASE(a_piece_with_no_match_takes_the_nearest_weights),
          CASE(a_level_of_detail_keeps_the_rings_at_a_straight_joint), CASE(a_soup_is_simplified_too),
          CASE(the_tools_survive_failed_allocations_and_cancels))
