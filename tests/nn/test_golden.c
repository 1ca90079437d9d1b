// The library computes what the trainer does. The trainer writes the .golden files whenever it writes a network.
#include "support/test.h"

#include "autorig/finders/learned/markers.h"
#include "track/prior.h"
#include "weights/learned/network.h"

static const float *golden(const char *path, const char *name, uint32_t length)
{
    vrrig_network *tables;
    ASSERT_OK(vrrig_network_load(context, test_source_path(path), &tables, &error));
    vrrigi_catalogue file = vrrigi_catalogue_open(&job, test_keep(tables), vrrig_network_get_kind(tables), NULL);
    const float *values = vrrigi_catalogue_table(&file, name, length);
    ASSERT_OK(file.result);
    return values;
}

static void assert_all_near(const float *ours, const float *theirs, uint32_t count, float tolerance)
{
    for (uint32_t i = 0; i < count; i++)
        ASSERT(fabsf(ours[i] - theirs[i]) <= tolerance * (1 + fabsf(theirs[i])), "value %u is %g, and the trainer's %g",
               i, ours[i], theirs[i]);
}

// The trainer's joints, in its order.
static vrrigi_body body_of(const float *rest)
{
    static const vrrig_bone left[] = {VRRIG_BONE_LEFT_SHOULDER, VRRIG_BONE_LEFT_UPPER_ARM, VRRIG_BONE_LEFT_LOWER_ARM,
                                      VRRIG_BONE_LEFT_HAND,     VRRIG_BONE_LEFT_UPPER_LEG, VRRIG_BONE_LEFT_LOWER_LEG,
                                      VRRIG_BONE_LEFT_FOOT};
    vrrigi_body body = {.bone[VRRIG_BONE_HEAD] = v3_load(rest + 3 * 4)};
    for (int i = 0; i < 14; i++)
        body.bone[vrrigi_bone_on(i / 7, left[i % 7])] = v3_load(rest + 3 * (5 + i));
    vrrigi_body_measure(&body);
    return body;
}

TEST(the_pose_prior_has_the_trainers_features_and_outputs)
{
    enum {
        STEPS = 12,
        TRACKER = 9
    };
    const char *path = "tests/nn/prior.golden";
    const float *tracker = golden(path, "trackers", STEPS * VRRIGI_PRIOR_ROLES * TRACKER);
    const float *inputs = golden(path, "inputs", STEPS * VRRIGI_PRIOR_INPUTS);
    const float *outputs = golden(path, "outputs", STEPS * VRRIGI_PRIOR_OUTPUTS);
    const vrrigi_body body = body_of(golden(path, "rest", 3 * 19));
    vrrigi_prior_layers layers;
    ASSERT_OK(vrrigi_prior_layers_open(&job, vrrigi_handle_create(&job, sizeof(vrrigi_handle)), NULL, &layers));
    float *memory = TEST_ARRAY(float, layers.memory_size), seen[VRRIGI_PRIOR_INPUTS], answer[VRRIGI_PRIOR_OUTPUTS];
    vrrigi_past history = {0};
    for (int step = 0; step < STEPS; step++) {
        vrrigi_sensed sensed = {0};
        for (vrrig_role role = 0; role < VRRIGI_PRIOR_ROLES; role++, tracker += TRACKER) {
            sensed.at[role] = (vrrigi_place){quat_load(tracker + 3), v3_load(tracker)};
            sensed.flags[role] =
                (tracker[7] > 0 ? VRRIG_TRACKED_POSITION : 0) | (tracker[8] > 0 ? VRRIG_TRACKED_ROTATION : 0);
        }
        vrrigi_moment now;
        if (step == 0)
            vrrigi_past_start(&history, &sensed, &now);
        else
            vrrigi_past_advance(&history, &sensed, 1, VRRIGI_TICK, &now);
        vrrigi_past_describe(&history, &now, &body, seen);
        vrrigi_past_keep(&history, &now);
        vrrigi_prior_layers_run(&layers, seen, memory, answer);
        assert_all_near(seen, inputs + step * VRRIGI_PRIOR_INPUTS, VRRIGI_PRIOR_INPUTS, 1e-3f);
        assert_all_near(answer, outputs + step * VRRIGI_PRIOR_OUTPUTS, VRRIGI_PRIOR_OUTPUTS, 1e-2f);
    }
}

TEST(the_blend_network_has_the_trainers_outputs)
{
    const char *path = "tests/nn/blend.golden";
    vrrigi_candidates candidates = {.count = VRRIGI_CANDIDATES};
    vrrigi_blend_layers layers;
    float gains[VRRIGI_CANDIDATES];
    memcpy(candidates.features, golden(path, "features", sizeof candidates.features / sizeof(float)),
           sizeof candidates.features);
    for (uint32_t i = 0; i < VRRIGI_CANDIDATES; i++)
        candidates.heats[i].weight = golden(path, "heats", VRRIGI_CANDIDATES)[i];
    ASSERT_OK(vrrigi_blend_layers_open(&job, NULL, &layers));
    vrrigi_blend_layers_run(&layers, 0, &candidates, gains);
    assert_all_near(gains, golden(path, "gains", VRRIGI_CANDIDATES), VRRIGI_CANDIDATES, 1e-3f);
}

TEST(the_wardrobe_has_the_trainers_outputs)
{
    enum {
        COUNT = 12
    };
    const char *path = "tests/nn/blend.golden";
    const float *areas = golden(path, "areas", COUNT), *pools = golden(path, "pools", COUNT * VRRIGI_POOL_COUNT);
    vrrigi_flecks flecks = {.count = COUNT, .items = TEST_ARRAY(vrrigi_fleck, COUNT)};
    for (uint32_t i = 0; i < COUNT; i++) {
        flecks.items[i].area = areas[i];
        for (uint32_t kind = 0; kind < VRRIGI_POOL_COUNT; kind++) {
            flecks.items[i].pools[kind] = (uint32_t)*pools++;
            flecks.pool_counts[kind] = u32_max(flecks.pool_counts[kind], flecks.items[i].pools[kind] + 1);
        }
    }
    vrrigi_blend_layers layers;
    float *scores;
    ASSERT_OK(vrrigi_blend_layers_open(&job, NULL, &layers));
    ASSERT_OK(vrrigi_wardrobe_layers_run(&job, &layers.wardrobe, &flecks,
                                         golden(path, "flecks", COUNT * VRRIGI_FLECK_FEATURES), &scores));
    assert_all_near(scores, golden(path, "scores", COUNT * VRRIGI_FLECK_SCORES), COUNT * VRRIGI_FLECK_SCORES, 1e-2f);
}

TEST(the_finder_has_the_trainers_pictures_and_outputs)
{
    const char *path = "tests/nn/finder.golden";
    const float *counts = golden(path, "counts", 2), *marked = golden(path, "markers", 6);
    const uint32_t vertex_count = (uint32_t)counts[0], index_count = 3 * (uint32_t)counts[1];
    const float *corners = golden(path, "triangles", index_count);
    uint32_t *indices = TEST_ARRAY(uint32_t, index_count);
    for (uint32_t i = 0; i < index_count; i++)
        indices[i] = (uint32_t)corners[i];
    const vrrigi_triangles mesh = {(const v3 *)golden(path, "vertices", 3 * vertex_count), indices, vertex_count,
                                   index_count / 3};
    const vrrigi_camera camera =
        vrrigi_camera_frame(mesh.positions, vertex_count, (v3[]){V3_X, V3_Y, V3_Z}, VRRIGI_WHOLE_MARGIN);
    const vrrigi_markers markers = {
        2, {VRRIG_BONE_HEAD, VRRIG_BONE_RIGHT_LOWER_LEG}, {v3_load(marked), v3_load(marked + 3)}};

    vrrigi_networks networks;
    vrrigi_image relief, bumps, maps;
    const float *scores, *traits;
    const uint32_t score_count = VRRIGI_TURN_COUNT + VRRIGI_KIND_COUNT, width = VRRIGI_SPOT_COUNT * VRRIGI_MAP_CHANNELS;
    ASSERT_OK(vrrigi_networks_open(&job, NULL, &networks));
    ASSERT_OK(vrrigi_relief_draw(&job, mesh, &camera, VRRIGI_GLANCE_SIDE, &relief));
    ASSERT_OK(vrrigi_glance(&job, &networks, relief, &scores));
    assert_all_near(scores, golden(path, "glance", score_count), score_count, 1e-2f);
    ASSERT_OK(vrrigi_relief_draw(&job, mesh, &camera, VRRIGI_LOOK_SIDE, &relief));
    ASSERT_OK(vrrigi_markers_draw(&job, &markers, &camera, &bumps));
    ASSERT_OK(vrrigi_look(&job, &networks, relief, bumps, &maps, &traits));
    assert_all_near(traits, golden(path, "traits", VRRIGI_TRAIT_COUNT), VRRIGI_TRAIT_COUNT, 2e-2f);
    const float *line = golden(path, "maps", VRRIGI_MAP_SIDE * width);
    for (uint32_t x = 0; x < VRRIGI_MAP_SIDE; x++)
        assert_all_near(vrrigi_pixel(maps, x, VRRIGI_MAP_SIDE / 2), line + x * width, width, 2e-2f);
}

RUN_TESTS(CASE(the_finder_has_the_trainers_pictures_and_outputs),
          CASE(the_pose_prior_has_the_trainers_features_and_outputs), CASE(the_blend_network_has_the_trainers_outputs),
          CASE(the_wardrobe_has_the_trainers_outputs))
