// What a file costs stays in proportion to its bytes, and within the context's limit. Memory is measured where it is
// really taken, in the context's hooks and in jansson's; the bytes that were ever taken stand for the time.
#include "samples.h"

#include <stdlib.h>

// Of the limit on expansion: a call keeps its input, its result and a few copies at once, and takes them a few times.
#define PEAK_SHARE 3
#define TURNOVER_SHARE 40

static uint64_t used, peak, turnover;

#define HEADER 64 // holds a block's size and its start

static void *take(void *user, uint64_t size, uint32_t alignment)
{
    (void)user, (void)alignment;
    char *start = malloc((size_t)size + 2 * HEADER), *memory = start + 2 * HEADER - (uintptr_t)start % HEADER;
    assert_non_null(start);
    memcpy(memory - HEADER, &size, sizeof size);
    memcpy(memory - HEADER / 2, &start, sizeof start);
    used += size;
    turnover += size;
    peak = used > peak ? used : peak;
    return memory;
}

static void give_back(void *user, void *memory, uint64_t size)
{
    (void)user;
    char *start;
    memcpy(&size, (char *)memory - HEADER, sizeof size);
    memcpy(&start, (char *)memory - HEADER / 2, sizeof start);
    used -= size;
    free(start);
}

static void *take_json(size_t size)
{
    const size_t heap_overhead = 16;
    return take(NULL, size + heap_overhead, 0);
}

static void give_back_json(void *memory)
{
    give_back(NULL, memory, 0);
}

// What a game or the command does with a file. Any step may refuse.
static void use(vrrig_model *model)
{
    vrrig_clip *clip = NULL;
    vrrig_springs *springs = NULL;
    uint64_t size;
    vrrig_model_extract_clip(model, 0, &clip, NULL);
    vrrig_model_extract_springs(model, &springs, NULL);
    if (vrrig_model_scale(model, 2, NULL) == VRRIG_OK && vrrig_model_skeleton(model))
        vrrig_model_set_rig(model, vrrig_model_skeleton(model), vrrig_model_weights(model), NULL, NULL);
    if (clip)
        vrrig_model_set_rest_pose(model, vrrigi_clip_pose(clip, clip->frame_count - 1), clip->joint_count, NULL);
    vrrig_model_encode(model, NULL, NULL, 0, &size, NULL);
    vrrig_clip_destroy(clip);
    vrrig_springs_destroy(springs);
}

static vrrig_result measure(vrrigi_slice file, uint64_t memory_limit, vrrig_load_flags flags)
{
    const vrrig_context_desc counting = {sizeof counting, 1, memory_limit, take, give_back, NULL, NULL};
    const vrrig_load_desc desc = {sizeof desc, .flags = flags, .folder = test_source_path("tests/io/samples")};
    vrrig_context *own;
    vrrig_model *model = NULL;
    peak = turnover = 0;
    json_set_alloc_funcs(take_json, give_back_json);
    ASSERT_OK(vrrig_context_create(&counting, &own, &error));
    const vrrig_result result = vrrig_model_decode(own, file.data, file.size, &desc, &model, &error);
    if (model)
        use(model);
    vrrig_model_destroy(model);
    assert_int_equal(vrrig_context_memory_used(own), 0);
    vrrig_context_destroy(own);
    json_set_alloc_funcs(malloc, free);
    assert_int_equal(used, 0);
    return result;
}

// Every array's length is a count, and so is every "count" and "byteLength".
typedef struct counts {
    json_t *values[512];
    uint32_t count;
} counts;

static void find_counts(json_t *value, const char *key, counts *found)
{
    const bool is_list = json_is_array(value) && !json_is_real(json_array_get(value, 0));
    if ((is_list || strcmp(key, "count") == 0 || strcmp(key, "byteLength") == 0) &&
        found->count < VRRIGI_COUNT_OF(found->values))
        found->values[found->count++] = value;
    for (size_t i = 0; i < json_array_size(value); i++)
        find_counts(json_array_get(value, i), "", found);
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
        find_counts(json_object_iter_value(member), json_object_iter_key(member), found);
}

static void multiply(json_t *value, size_t factor)
{
    if (json_is_integer(value))
        json_integer_set(value, json_integer_value(value) * (json_int_t)(factor * factor));
    for (size_t i = 0, count = json_array_size(value); i < (factor - 1) * count; i++)
        json_array_append(value, json_array_get(value, i % count));
}

// Repeats that stay valid: copies of nodes leave the children to the first, and are shown; data loses its views, so
// that any count fits.
static void make_valid(json_t *root, size_t node_count, bool drops_views)
{
    json_t *nodes = json_object_get(root, "nodes"), *accessors = json_object_get(root, "accessors");
    for (size_t n = node_count; n < json_array_size(nodes); n++) {
        json_t *copy = json_copy(json_array_get(nodes, n));
        json_object_del(copy, "children");
        json_array_set_new(nodes, n, copy);
        json_array_append_new(json_object_get(json_array_get(json_object_get(root, "scenes"), 0), "nodes"),
                              json_integer((json_int_t)n));
    }
    for (size_t a = 0; a < json_array_size(accessors) && drops_views; a++)
        if (vrrigi_json_member_index(json_array_get(accessors, a), "count") > 100)
            json_object_del(json_array_get(accessors, a), "bufferView");
}

// Returns whether the file was read.
static bool try_multiplied(const char *text, uint32_t first, uint32_t second, size_t factor)
{
    const uint64_t mark = vrrigi_scratch_mark(&job);
    json_t *root = json_loads(text, 0, NULL);
    counts found = {0};
    const size_t node_count = json_array_size(json_object_get(root, "nodes"));
    json_array_append_new(json_object_get(root, "images"), json_pack("{ss}", "uri", "red dot.png"));
    find_counts(root, "", &found);
    multiply(found.values[first % found.count], factor);
    if (second % found.count != first % found.count)
        multiply(found.values[second % found.count], factor);
    make_valid(root, node_count, first % 2 == second % 2);
    const vrrigi_slice file = text_of_json(root);
    json_decref(root);

    const vrrig_result result = measure(file, 0, 0);
    const uint64_t limit = VRRIG_FREE_EXPANSION + VRRIG_MAX_EXPANSION * (uint64_t)file.size;
    ASSERT(peak < PEAK_SHARE * limit && turnover < TURNOVER_SHARE * limit,
           "counts %u and %u times %u: %u bytes took %.0f MB at once and %.0f MB in all", first, second,
           (unsigned)factor, (unsigned)file.size, (double)peak / 1e6, (double)turnover / 1e6);
    vrrigi_scratch_rewind(&job, mark);
    return result == VRRIG_OK;
}

TEST(no_count_costs_out_of_proportion)
{
    const char *const names[] = {"post.gltf", "compressed.gltf"};
    vrrigi_random random = {19};
    uint32_t read = 0;
    for (size_t i = 0; i < VRRIGI_COUNT_OF(names); i++) {
        const char *text = sample_text(names[i]);
        json_t *root = json_loads(text, 0, NULL);
        counts found = {0};
        find_counts(root, "", &found);
        json_decref(root);
        for (uint32_t k = 0; k < found.count; k++)
            read += try_multiplied(text, k, k, test_is_thorough() ? 3000 : 300);
        for (int pair = 0; pair < (test_is_thorough() ? 400 : 20); pair++)
            read += try_multiplied(text, random_below(&random, found.count), random_below(&random, found.count),
                                   test_is_thorough() ? 300 : 60);
    }
    ASSERT_ABOVE(read, 20);
}

TEST(products_of_counts_are_refused_unless_the_file_is_trusted)
{
    // 400 instances of 6,000 vertices that are not there.
    json_t *root = json_pack("{s{ss}s[{sisssi}]s[{s[{s{si}}]}]s[{si}]}", "asset", "version", "2.0", "accessors",
                             "componentType", 5126, "type", "VEC3", "count", 6000, "meshes", "primitives", "attributes",
                             "POSITION", 0, "nodes", "mesh", 0);
    multiply(json_object_get(root, "nodes"), 400);
    const vrrigi_slice file = text_of_json(root);
    json_decref(root);
    ASSERT_FAILS(measure(file, 0, 0), VRRIG_ERROR_LIMIT, "unless it is loaded as trusted");
    ASSERT_BELOW((double)peak, 1e6);
    ASSERT_FAILS(measure(file, 20000000, VRRIG_LOAD_TRUSTED), VRRIG_ERROR_MEMORY, "memory limit");
}

TEST(a_file_that_is_named_many_times_is_read_once)
{
    json_t *root = json_of(sample_model("post.gltf"));
    for (int i = 0; i < 200; i++) {
        json_array_append_new(json_object_get(root, "images"),
                              json_pack("{so}", "uri", json_sprintf("%.*sred%%20dot.png", i % 4 * 2, "./././")));
        json_array_append_new(json_object_get(root, "buffers"),
                              json_pack("{sssi}", "uri", "draco.glb", "byteLength", 9));
    }
    const vrrigi_slice file = text_of_json(root);
    const vrrig_load_desc desc = {sizeof desc, .folder = test_source_path("tests/io/samples")};
    vrrig_model *model;
    ASSERT_OK(vrrig_model_decode(context, file.data, file.size, &desc, &model, &error));
    assert_json(test_keep(model), "images/200/bufferView", "19");
    assert_non_null(vrrig_model_linked_file(model, 1));
    assert_null(vrrig_model_linked_file(model, 2));
    ASSERT_OK(measure(file, 0, 0));
    ASSERT_BELOW((double)peak, 200.0 * (double)sample_bytes("draco.glb").size / 2);
}

TEST(a_motion_of_many_joints_without_channels_is_refused)
{
    vrrigi_bytes text = {.job = &job};
    vrrigi_bytes_text(&text, "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 1 Xposition\n");
    for (int j = 0; j < 2000; j++)
        vrrigi_bytes_text(&text, "JOINT b\n{\nOFFSET 0 1 0\nCHANNELS 0\n}\n");
    vrrigi_bytes_text(&text, "}\nMOTION\nFrames: 20000\nFrame Time: 0.01\n");
    for (int f = 0; f < 20000; f++)
        vrrigi_bytes_text(&text, "0\n");
    ASSERT_FAILS(measure((vrrigi_slice){text.data, text.size}, 0, 0), VRRIG_ERROR_LIMIT,
                 "far more than the file can hold");
    ASSERT_BELOW((double)peak, 5e6);
}

TEST(the_memory_limit_holds_for_jansson_too)
{
    const char *const fillers[] = {"{}", "[[]]", "1.5", "{\"key\":\"text\",\"other\":0}"};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(fillers); i++) {
        json_t *root = json_of(sample_model("post.gltf"));
        json_t *heap = json_pack("[o]", json_loads(fillers[i], JSON_DECODE_ANY, NULL));
        multiply(heap, 5000);
        json_object_set_new(json_array_get(json_object_get(root, "meshes"), 1), "extensions",
                            json_pack("{so}", "a", heap));
        const vrrigi_slice file = text_of_json(root);
        for (uint64_t limit = 200000; limit < 20000000; limit += limit / 2) {
            const vrrig_result result = measure(file, limit, 0);
            ASSERT(result == VRRIG_OK || result == VRRIG_ERROR_MEMORY, "%s", error.message);
            ASSERT(peak <= limit, "%s took %u of %u bytes", fillers[i], (unsigned)peak, (unsigned)limit);
        }
    }
}

RUN_TESTS(CASE(no_count_costs_out_of_proportion), CASE(products_of_counts_are_refused_unless_the_file_is_trusted),
          CASE(a_file_that_is_named_many_times_is_read_once), CASE(a_motion_of_many_joints_without_channels_is_refused),
          CASE(the_memory_limit_holds_for_jansson_too))
