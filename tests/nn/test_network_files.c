#include "forge.h"

#include "clip/clip.h"
#include "skin/weights.h"
#include "track/network.h"

static const forged_entry small[] = {{"table", 0, 0, 3}, {"layer", 1, 16, 16}, {0}};

static const vrrig_network *load(const char *path)
{
    vrrig_network *network;
    ASSERT_OK(vrrig_network_load(context, test_source_path(path), &network, &error));
    return test_keep(network);
}

static const vrrig_network *prior_of_width(uint32_t width, uint32_t memory, float largest)
{
    const uint32_t in = VRRIGI_PRIOR_INPUTS, out = VRRIGI_PRIOR_OUTPUTS;
    const forged_entry entries[] = {{"input_mean", 0, 0, in},
                                    {"input_gain", 0, 0, in},
                                    {"output_mean", 0, 0, out},
                                    {"output_spread", 0, 0, out},
                                    {"embed", 1, VRRIGI_PADDED(in), width},
                                    {"encode", 1, width, width},
                                    {"recur.input", 1, width, 3 * memory},
                                    {"recur.memory", 1, memory, 3 * memory},
                                    {"decode", 1, width + memory, width},
                                    {"answer", 1, width, VRRIGI_PADDED(out)},
                                    {0}};
    return forge_network(VRRIG_NETWORK_PRIOR, entries, largest);
}

static vrrig_result track_with(const vrrig_network *network, const vrrig_clip **out)
{
    vrrig_skeleton *skeleton;
    vrrig_recording *recording;
    vrrig_solver *solver;
    vrrig_clip *clip;
    vrrig_solver_desc desc;
    vrrig_performance_desc performance;
    vrrig_solver_desc_init(&desc, sizeof desc);
    vrrig_performance_desc_init(&performance, sizeof performance);
    desc.network = network;
    performance.frame_rate = 10;
    ASSERT_OK(vrrig_mannequin_create(context, NULL, NULL, &skeleton, NULL, &error));
    ASSERT_OK(vrrig_mannequin_perform(context, NULL, &performance, NULL, &recording, NULL, &error));
    test_keep(recording);
    VRRIGI_TRY(vrrig_solver_create(context, test_keep(skeleton), &desc, &solver, &error));
    ASSERT_OK(vrrig_solver_track(test_keep(solver), recording, NULL, &clip, &error));
    *out = test_keep(clip);
    return VRRIG_OK;
}

static bool end_alike(const vrrig_clip *a, const vrrig_clip *b)
{
    return memcmp((const void *)vrrigi_clip_pose(a, a->frame_count - 1), vrrigi_clip_pose(b, b->frame_count - 1),
                  a->joint_count * sizeof(vrrig_transform)) == 0;
}

TEST(a_solver_runs_the_callers_prior_of_any_width)
{
    const vrrig_clip *usual, *other;
    ASSERT_OK(track_with(NULL, &usual));
    ASSERT_OK(track_with(load("lib/track/prior.network"), &other));
    assert_true(end_alike(usual, other));
    ASSERT_OK(track_with(prior_of_width(528, 16, 0.01f), &other));
    assert_false(end_alike(usual, other));
    ASSERT_OK(track_with(prior_of_width(16, 144, 1e6f), &other)); // a clip that is not finite would be refused
}

TEST(binding_runs_the_callers_network)
{
#define ROUND(n)                                                                                                       \
    {"wardrobe.pooled." #n, 1, 16, 16},                                                                                \
    {                                                                                                                  \
        "wardrobe.own." #n, 1, 16, 16                                                                                  \
    }
    static const forged_entry wide[] = {{"first", 1, 48, 400},
                                        {"second", 1, 400, 16},
                                        {"rivals", 1, 400, 16},
                                        {"last", 1, 16, 16},
                                        {"wardrobe.first", 1, 128, 16},
                                        {"wardrobe.last", 1, 16, 32},
                                        ROUND(0),
                                        ROUND(1),
                                        ROUND(2),
                                        ROUND(3),
                                        ROUND(4),
                                        ROUND(5),
                                        ROUND(6),
                                        ROUND(7),
                                        {0}};
    const vrrig_network *networks[] = {NULL, load("lib/weights/learned/blend.network"),
                                       forge_network(VRRIG_NETWORK_BLEND, wide, 0.01f)};
    vrrig_mannequin_desc body;
    vrrig_bind_desc desc;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights[3];
    vrrig_mannequin_desc_init(&body, sizeof body);
    vrrig_bind_desc_init(&desc, sizeof desc);
    body.detail = 0;
    ASSERT_OK(vrrig_mannequin_create(context, &body, &mesh, &skeleton, NULL, &error));
    test_keep(mesh);
    test_keep(skeleton);
    for (int i = 0; i < 3; i++) {
        desc.network = networks[i];
        ASSERT_OK(vrrig_weights_bind(context, mesh, skeleton, &desc, &weights[i], NULL, &error));
        test_keep(weights[i]);
    }
    const size_t size = sizeof(float) * weights[0]->vertex_count * weights[0]->influences;
    assert_memory_equal(weights[0]->weights, weights[1]->weights, size);
    assert_memory_not_equal(weights[0]->weights, weights[2]->weights, size);
}

TEST(a_network_for_another_job_or_of_another_shape_is_named)
{
    const vrrig_clip *clip;
    ASSERT_FAILS(track_with(load("lib/weights/learned/blend.network"), &clip), VRRIG_ERROR_ARGUMENT,
                 "is for skin weights");
    ASSERT_FAILS(track_with(forge_network(VRRIG_NETWORK_PRIOR, small, 1), &clip), VRRIG_ERROR_DATA,
                 "\"input_mean\" is missing");
}

TEST(a_damaged_file_is_refused_even_with_the_right_checksum)
{
    const forged_file file = forge_file(VRRIG_NETWORK_PRIOR, small, 1);
    uint8_t *copy = TEST_ARRAY(uint8_t, file.size);
    vrrig_network *network = NULL;
    for (size_t size = 0; size < file.size; size++) {
        vrrigi_stored_seal(memcpy(copy, file.bytes, size), size);
        assert_int_not_equal(vrrig_network_decode(context, copy, size, &network, &error), VRRIG_OK);
    }
    file.bytes[file.size / 2] ^= 1;
    ASSERT_FAILS(vrrig_network_decode(context, file.bytes, file.size, &network, &error), VRRIG_ERROR_DATA, "damaged");
    file.bytes[4] = 2;
    ASSERT_FAILS(vrrig_network_decode(context, file.bytes, file.size, &network, &error), VRRIG_ERROR_UNSUPPORTED,
                 "version 2");

    static const forged_entry odd[][2] = {
        {{"a", 2, 16, 16}}, {{"a", 1, 17, 16}}, {{"a", 1, 16, VRRIG_MAX_NETWORK_WIDTH + 16}}};
    for (size_t i = 0; i <= VRRIGI_COUNT_OF(odd); i++) {
        const forged_file bad = i < VRRIGI_COUNT_OF(odd) ? forge_file(1, odd[i], 1) : forge_file(1, small, NAN);
        ASSERT_FAILS(vrrig_network_decode(context, bad.bytes, bad.size, &network, &error), VRRIG_ERROR_DATA, "damaged");
    }
    assert_null(network);
}

RUN_TESTS(CASE(a_solver_runs_the_callers_prior_of_any_width), CASE(binding_runs_the_callers_network),
          CASE(a_network_for_another_job_or_of_another_shape_is_named),
          CASE(a_damaged_file_is_refused_even_with_the_right_checksum))
