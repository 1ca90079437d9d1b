#include "autorig/finders/embed/embed.h"
#include "autorig/finders/embed/relax.h"
#include "support/props.h"

static const vrrigi_shape *shape_of(const prop *p)
{
    vrrigi_surface *surface = TEST_ARRAY(vrrigi_surface, 1);
    vrrigi_shape *shape;
    ASSERT_OK(vrrigi_surface_create(&job, prop_mesh(p), surface));
    ASSERT_OK(vrrigi_shape_create(&job, surface, &shape));
    return shape;
}

// A stem that forks into two feet.
static prop tripod(void)
{
    prop p = {0};
    prop_add_limb(&p, v3_make(0, 0.5f, 0), 0.07f, v3_make(0, 0.9f, 0), 0.05f);
    prop_add_pair(&p, v3_make(0, 0.5f, 0), 0.05f, v3_make(0.3f, 0, 0), 0.04f);
    return p;
}

static vrrigi_template *tripod_template(void)
{
    vrrigi_template *model = TEST_ARRAY(vrrigi_template, 1);
    const int32_t fork = vrrigi_template_add(model, "fork", VRRIG_NONE, V3_ZERO, VRRIGI_JOINT_FAT);
    vrrigi_template_add(model, "top", fork, v3_make(0, 4, 0), 0);
    for (int side = -1; side <= 1; side += 2) {
        const int32_t knee = vrrigi_template_add(model, "knee", fork, v3_make((float)side, -2, 0), 0);
        vrrigi_template_add(model, "foot", knee, v3_make(3.0f * (float)side, -6, 0), VRRIGI_JOINT_FOOT);
    }
    ASSERT_OK(vrrigi_template_finish(model, &error));
    return model;
}

static vrrigi_penalties penalties_of(const vrrigi_problem *problem, const uint32_t *spheres)
{
    vrrigi_penalties sum = {0};
    vrrigi_placement placed = {0};
    for (uint32_t k = 0; k < problem->model->key_count; k++) {
        if (k > 0) {
            vrrigi_penalise_chain(problem, k, spheres[0], spheres[k], true, &sum);
            vrrigi_penalise_company(problem, &placed, spheres[k], &sum);
        }
        vrrigi_placement_push(problem, &placed, spheres[k]);
    }
    return sum;
}

TEST(spheres_lie_on_the_axis_and_loose_parts_are_bridged)
{
    prop p = {0};
    prop_add_limb(&p, V3_ZERO, 0.05f, v3_make(0.4f, 0, 0), 0.05f);
    prop_add_limb(&p, v3_make(0.53f, 0, 0), 0.05f, v3_make(0.9f, 0, 0), 0.05f);
    prop_add_box(&p, v3_make(0.2f, 0.09f, 0), v3_make(0.202f, 0.092f, 0.002f));
    const vrrigi_shape *shape = shape_of(&p);
    const vrrigi_graph *graph = &shape->graph;
    for (uint32_t s = 0; s < graph->count; s++) {
        ASSERT_BELOW(v3_length(v3_reject(surface_to_model(shape->surface, graph->centres[s]), V3_X)), 0.015);
        ASSERT_NEAR(graph->radii[s], 0.05, 0.015);
        for (uint32_t larger = 0; larger < s; larger++)
            ASSERT_ABOVE(v3_distance(graph->centres[s], graph->centres[larger]), 0.999f * graph->radii[larger]);
    }
    const uint32_t first = vrrigi_graph_nearest(graph, v3_negate(V3_X)), last = vrrigi_graph_nearest(graph, V3_X);
    ASSERT_NEAR(vrrigi_graph_length(graph, first, last), 0.87, 0.06);
    assert_true(graph->extreme[first] && graph->extreme[last]);
    assert_false(graph->extreme[vrrigi_graph_nearest(graph, v3_make(-0.25f, 0, 0))]);
    v3 middle;
    vrrigi_graph_split(graph, first, last, &(float){0.5f}, 1, &middle);
    ASSERT_V3_NEAR(middle, v3_lerp(graph->centres[first], graph->centres[last], 0.5f), 0.015);
}

TEST(a_template_is_reduced_to_its_forks_and_tips)
{
    const vrrigi_template *model = tripod_template();
    assert_int_equal(model->key_count, 4);
    assert_int_equal(model->keys[3].mirror, 2);
    assert_int_equal(model->keys[3].bone_count, 2);
    ASSERT_NEAR(model->fractions[model->keys[3].first], 1.0 / 3, 1e-5);
}

TEST(each_penalty_answers_its_own_fault)
{
    const prop p = tripod();
    const vrrigi_shape *shape = shape_of(&p);
    vrrigi_problem *problem = TEST_ARRAY(vrrigi_problem, 1);
    vrrigi_problem_init(problem, &shape->graph, tripod_template(), QUAT_IDENTITY, vrrigi_default_penalty_weights);
    const float places[][2] = {{0, 0.5f}, {0, 1}, {-0.4f, -0.1f}, {0.4f, -0.1f}, {0.12f, 0.3f}};
    uint32_t at[5];
    for (int i = 0; i < 5; i++)
        at[i] = vrrigi_graph_nearest(&shape->graph,
                                     surface_from_model(shape->surface, v3_make(places[i][0], places[i][1], 0)));
    const vrrigi_penalties right = penalties_of(problem, at);
    ASSERT_BELOW(vrrigi_penalties_cost(&right, problem->weights), 0.003);

    const uint32_t knee[] = {at[0], at[1], at[2], at[4]}, swapped[] = {at[0], at[1], at[3], at[2]};
    const uint32_t doubled[] = {at[0], at[1], at[2], at[2]}, collapsed[] = {at[0], at[0], at[2], at[3]};
    const uint32_t *const wrong[VRRIG_PENALTY_COUNT] = {knee,      swapped, knee, doubled, knee,
                                                        collapsed, swapped, knee, doubled};
    for (int term = 0; term < VRRIG_PENALTY_COUNT; term++)
        ASSERT(penalties_of(problem, wrong[term]).terms[term] > right.terms[term] + 0.1f, "penalty %d is deaf", term);
}

TEST(the_search_finds_what_trying_everything_finds)
{
    const prop p = tripod();
    const vrrigi_graph *graph = &shape_of(&p)->graph;
    vrrigi_problem *problem = TEST_ARRAY(vrrigi_problem, 1);
    ASSERT_BELOW(graph->count, 50);
    for (int eighths = 0; eighths < 5; eighths++) {
        const quat turn = quat_about(V3_Z, (float)eighths * VRRIGI_PI / 4);
        vrrigi_problem_init(problem, graph, tripod_template(), turn, vrrigi_default_penalty_weights);
        float least = INFINITY;
        const uint32_t n = graph->count;
        for (uint32_t code = 0; code < n * n * n * n; code++) {
            const uint32_t spheres[] = {code % n, code / n % n, code / n / n % n, code / n / n / n};
            if (graph->extreme[spheres[1]] && graph->extreme[spheres[2]] && graph->extreme[spheres[3]]) {
                const vrrigi_penalties sum = penalties_of(problem, spheres);
                least = f_min(least, vrrigi_penalties_cost(&sum, problem->weights));
            }
        }
        vrrigi_embedding found;
        ASSERT_OK(vrrigi_search(&job, problem, INFINITY, &found));
        ASSERT_NEAR(found.cost, least, 1e-5);
        ASSERT_OK(vrrigi_search(&job, problem, 0.99f * least, &found));
        assert_true(isinf(found.cost));
    }
}

TEST(relaxing_draws_bones_to_the_middle_and_spares_held_joints)
{
    const prop p = tripod();
    const vrrigi_shape *shape = shape_of(&p);
    const vrrigi_view view = vrrigi_view_make(shape, QUAT_IDENTITY, V3_ZERO);
    v3 joints[] = {v3_make(0.02f, 0.54f, 0.03f), v3_make(0, 0.9f, 0.02f),     v3_make(-0.1f, 0.37f, -0.04f),
                   v3_make(-0.3f, 0.04f, 0.03f), v3_make(0.1f, 0.37f, 0.06f), v3_make(0.3f, 0.04f, -0.03f)};
    const bool held[6] = {false, true};
    ASSERT_OK(vrrigi_relax(&job, &view, tripod_template(), held, joints));
    assert_true(joints[1].z == 0.02f);
    for (int j = 2; j < 6; j++)
        ASSERT_NEAR(joints[j].z, 0, 0.012);
}

TEST(the_fit_finds_the_widest_margin)
{
    // The first good example cannot win. The second leads by (3, 0) and by (0, 4), which (0.8, 0.6) serves equally.
    const vrrig_penalty_example examples[] = {
        {{9, 9}, 5, 1}, {{1, 1, 2}, 5, 1}, {{4, 1, 1}, 5, 0}, {{1, 5}, 5, 0}, {{7}, 6, 0}};
    float weights[VRRIG_PENALTY_COUNT], margin;
    ASSERT_OK(vrrig_penalty_fit(context, examples, 5, weights, &margin, &error));
    ASSERT_NEAR(margin, 2.4, 1e-3);
    for (int i = 0; i < VRRIG_PENALTY_COUNT; i++)
        ASSERT_NEAR(weights[i], i == 0 ? 0.8 : i == 1 ? 0.6 : 0, 1e-3);

    ASSERT_FAILS(vrrig_penalty_fit(context, examples, 2, weights, NULL, &error), VRRIG_ERROR_UNSUITABLE,
                 "both a good and a bad");
    vrrig_penalty_example hopeless[] = {{{2, 2}, 0, 1}, {{1, 1}, 0, 0}};
    ASSERT_FAILS(vrrig_penalty_fit(context, hopeless, 2, weights, NULL, &error), VRRIG_ERROR_UNSUITABLE, "no weights");
    hopeless[1].penalties[4] = NAN;
    ASSERT_FAILS(vrrig_penalty_fit(context, hopeless, 2, weights, NULL, &error), VRRIG_ERROR_DATA, "example 1");
}

TEST(the_fit_does_as_well_as_the_weights_that_judged_the_examples)
{
    enum {
        CHARACTERS = 12,
        EACH = 10
    };
    const float hidden[VRRIG_PENALTY_COUNT] = {0.6f, 0, 0.48f, 0, 0, 0.64f};
    vrrig_penalty_example *examples = TEST_ARRAY(vrrig_penalty_example, CHARACTERS * EACH);
    vrrigi_random random = {5};
    for (uint32_t e = 0; e < CHARACTERS * EACH;) {
        float cost = 0;
        for (int i = 0; i < VRRIG_PENALTY_COUNT; i++) {
            examples[e].penalties[i] = random_between(&random, 0, 1);
            cost += hidden[i] * examples[e].penalties[i];
        }
        examples[e].character = e % CHARACTERS;
        examples[e].good = e < 2 * CHARACTERS;
        e += examples[e].good ? cost < 0.7f : cost > 0.9f;
    }
    float weights[VRRIG_PENALTY_COUNT], margin;
    ASSERT_OK(vrrig_penalty_fit(context, examples, CHARACTERS * EACH, weights, &margin, &error));
    ASSERT_ABOVE(margin, 0.2);
    ASSERT_ABOVE(hidden[0] * weights[0] + hidden[2] * weights[2] + hidden[5] * weights[5], 0.85);
}

TEST(fitted_weights_steer_the_search)
{
    const prop dog = prop_dog(true);
    const vrrig_mesh *mesh = prop_mesh(&dog);
    vrrig_rig_desc desc = skeleton_only(VRRIG_TEMPLATE_QUADRUPED);
    desc.flags |= VRRIG_RIG_FORCE;
    desc.up[1] = desc.forward[2] = 1;
    vrrig_penalty_example examples[2] = {{.good = 1}, {.good = 0}};
    for (int e = 0; e < 2; e++) {
        const vrrig_rig *rig = rig_of(mesh, &desc);
        for (vrrig_penalty p = 0; p < VRRIG_PENALTY_COUNT; p++) {
            examples[e].penalties[p] = vrrig_rig_penalty(rig, p);
            desc.penalty_weights[p] = p == VRRIG_PENALTY_COLLAPSED_CHAIN;
        }
    }
    ASSERT_OK(vrrig_penalty_fit(context, examples, 2, desc.penalty_weights, NULL, &error));
    const vrrig_rig *rig = rig_of(mesh, &desc);
    float gain = 0;
    for (vrrig_penalty p = 0; p < VRRIG_PENALTY_COUNT; p++)
        gain += desc.penalty_weights[p] * (examples[1].penalties[p] - vrrig_rig_penalty(rig, p));
    ASSERT_ABOVE(gain, 0.5);
    ASSERT_BELOW(position_of(rig, "leftHindToesEnd").y, 0.1f);
}

RUN_TESTS(CASE(spheres_lie_on_the_axis_and_loose_parts_are_bridged), CASE(a_template_is_reduced_to_its_forks_and_tips),
          CASE(each_penalty_answers_its_own_fault), CASE(the_search_finds_what_trying_everything_finds),
          CASE(relaxing_draws_bones_to_the_middle_and_spares_held_joints), CASE(the_fit_finds_the_widest_margin),
          CASE(the_fit_does_as_well_as_the_weights_that_judged_the_examples), CASE(fitted_weights_steer_the_search))
