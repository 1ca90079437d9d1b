// Files as tools really write them.
#include "samples.h"

#include "io/text.h"

#include <stdio.h>

TEST(a_motion_without_a_skin_plays_as_with_one)
{
    const vrrig_model *skinned = walking_model();
    json_t *root = json_of(skinned), *nodes = json_object_get(root, "nodes");
    json_object_del(root, "skins");
    for (size_t n = 0; n < json_array_size(nodes); n++) {
        json_object_del(json_array_get(nodes, n), "mesh");
        json_object_del(json_array_get(nodes, n), "skin");
    }
    const vrrig_model *bare = decoded(text_of_json(root));
    vrrig_model *avatars[2] = {mannequin_model(false), mannequin_model(false)};
    for (int i = 0; i < 2; i++) {
        const vrrig_model *motion = i ? round_trip(bare, VRRIG_FORMAT_GLB) : skinned;
        vrrig_clip *clip;
        ASSERT_OK(vrrig_clip_retarget(context, vrrig_model_skeleton(motion), clip_of(motion, 0),
                                      vrrig_model_skeleton(avatars[i]), NULL, &clip, &error));
        ASSERT_OK(vrrig_model_add_clip(avatars[i], test_keep(clip), NULL, &error));
    }
    assert_same_points(vertices_at(avatars[1], 0, 5), vertices_at(avatars[0], 0, 5),
                       vrrig_model_mesh(avatars[0])->vertex_count, 1e-4f);
}

static void shift_indices(json_t *array, size_t by)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        json_integer_set(json_array_get(array, i), json_integer_value(json_array_get(array, i)) + (json_int_t)by);
}

// A second copy of every node and of the skin, which no animation moves.
static const vrrig_model *doubled(const vrrig_model *model, const char *suffix, double aside)
{
    json_t *root = json_of(model), *nodes = json_object_get(root, "nodes"), *skins = json_object_get(root, "skins");
    json_t *shown = json_object_get(json_array_get(json_object_get(root, "scenes"), 0), "nodes");
    const size_t count = json_array_size(nodes);
    for (size_t n = 0; n < count; n++) {
        json_t *copy = json_deep_copy(json_array_get(nodes, n));
        json_object_set_new(copy, "name", json_sprintf("%s%s", vrrigi_json_text(copy, "name"), suffix));
        shift_indices(json_object_get(copy, "children"), count);
        if (json_object_get(copy, "skin"))
            json_object_set_new(copy, "skin", json_integer(1));
        json_array_append_new(nodes, copy);
    }
    json_t *top =
        json_pack("{sss[fii]so}", "name", "Outfit", "translation", aside, 0, 0, "children", json_deep_copy(shown));
    shift_indices(json_object_get(top, "children"), count);
    json_array_append_new(nodes, top);
    json_array_append_new(shown, json_integer(2 * (json_int_t)count));
    json_array_append_new(skins, json_deep_copy(json_array_get(skins, 0)));
    shift_indices(json_object_get(json_array_get(skins, 1), "joints"), count);
    return decoded(text_of_json(root));
}

TEST(a_part_with_its_own_copy_of_the_skeleton_moves_with_the_body)
{
    const vrrig_model *body = walking_model();
    const uint32_t count = vrrig_model_mesh(body)->vertex_count;
    const char *const suffixes[] = {"", ".001", "_057"};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(suffixes); i++) {
        const vrrig_model *dressed = doubled(body, suffixes[i], 0);
        assert_warns(dressed, "now follow the body's");
        assert_int_equal(vrrig_model_skeleton(dressed)->joint_count, vrrig_model_skeleton(body)->joint_count);
        assert_same_points(vertices_at(round_trip(dressed, VRRIG_FORMAT_GLB), 0, 5) + count, vertices_at(body, 0, 5),
                           count, 1e-4f);
    }
}

TEST(but_a_second_character_keeps_its_own)
{
    const vrrig_model *body = walking_model(), *pair = doubled(body, "", 2);
    assert_string_equal(vrrig_model_warnings(pair), "");
    ASSERT_ABOVE(vrrig_model_skeleton(pair)->joint_count, 2 * vrrig_model_skeleton(body)->joint_count - 1);
}

TEST(draco_is_decoded_for_good)
{
    if (!(vrrig_optional_readers() & VRRIG_READER_DRACO)) {
        ASSERT_FAILS(try_decode(sample_bytes("draco.glb"), 0), VRRIG_ERROR_UNSUPPORTED, "Draco");
        return;
    }
    // The sample is the mannequin in 210 triangles.
    const vrrig_model *model = round_trip(sample_model("draco.glb"), VRRIG_FORMAT_GLB);
    const vrrig_mesh *mesh = vrrig_model_mesh(model);
    assert_null(json_at(model, "extensionsUsed"));
    assert_int_equal(mesh->triangle_count, 210);
    ASSERT_V3_NEAR(v3_sub(mesh->high, mesh->low), v3_make(1.785f, 1.745f, 0.3006f), 1e-3);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        vrrigi_influence own[VRRIG_MAX_INFLUENCES];
        vrrigi_weights_get(vrrig_model_weights(model), v, own);
        ASSERT_BELOW(v3_distance(vrrig_model_skeleton(model)->positions[own[0].joint], mesh->positions[v]), 0.5);
        ASSERT_NEAR(v3_length(mesh->normals[v]), 1, 1e-3);
    }
}

TEST(a_draco_stream_that_claims_too_much_is_refused_before_it_is_decoded)
{
    if (!(vrrig_optional_readers() & VRRIG_READER_DRACO))
        skip();
    const vrrigi_slice file = sample_bytes("draco.glb");
    uint8_t *bytes = memcpy(TEST_ARRAY(uint8_t, file.size), file.data, file.size), *stream = bytes;
    while (memcmp(stream, "DRACO", 5) != 0)
        stream++;
    const size_t first_count = 12;
    memcpy(stream + first_count, (const uint8_t[]){0xFF, 0xFF, 0xFF, 0x0F}, 4);
    ASSERT_FAILS(try_decode((vrrigi_slice){bytes, file.size}, 0), VRRIG_ERROR_LIMIT, "Draco streams claim far more");
}

TEST(assimp_reads_only_what_is_named_for_it)
{
    ASSERT_FAILS(try_decode(sample_bytes("tile.dae"), 0), VRRIG_ERROR_UNSUPPORTED, "named .dae");
    if (vrrig_optional_readers() & VRRIG_READER_ASSIMP)
        ASSERT_V3_NEAR(vrrig_model_mesh(sample_model("tile.dae"))->high, v3_make(1, 2, 0), 1e-5);
    else
        ASSERT_FAILS(try_decode(sample_bytes("tile.dae"), VRRIG_FORMAT_COLLADA), VRRIG_ERROR_UNSUPPORTED, "Assimp");
}

TEST(linked_files_may_be_given_in_memory)
{
    const vrrigi_slice obj = sample_bytes("house.obj"), mtl = sample_bytes("house.mtl"),
                       png = sample_bytes("red dot.png");
    const vrrig_named_file files[] = {{"house.mtl", mtl.data, mtl.size}, {"dropped/Red Dot.PNG", png.data, png.size}};
    for (uint32_t count = 1; count <= 2; count++) {
        const vrrig_load_desc desc = {sizeof desc, .files = files, .file_count = count};
        vrrig_model *model;
        ASSERT_OK(vrrig_model_decode(context, obj.data, obj.size, &desc, &model, &error));
        assert_int_equal(json_array_size(json_at(test_keep(model), "images")), count - 1);
        assert_warns(model, count == 1 ? "not among the files" : "");
    }
}

// One joint on each of some of the old joints' places, all under the first and with other names.
static void set_foreign_rig(vrrig_model *model, uint32_t joint_count)
{
    const vrrig_weights *old = vrrig_model_weights(model);
    draft *d = draft_of(vrrig_model_skeleton(model));
    uint16_t *joints = TEST_ARRAY(uint16_t, d->count);
    for (uint32_t j = 0; j < d->count; j++) {
        char *name = TEST_ARRAY(char, 16);
        snprintf(name, 16, "part %u", j);
        d->names[j] = name;
        d->parents[j] = j > 0 ? 0 : VRRIG_NONE;
        joints[j] = (uint16_t)(j < joint_count ? j : 0);
    }
    d->count = u32_min(d->count, joint_count);
    ASSERT_OK(vrrig_model_set_rig(model, skeleton_of(d), moved_weights(old, joints, d->count), NULL, &error));
}

TEST(animations_are_carried_to_a_rig_that_shares_only_the_mesh)
{
    vrrig_model *model = walking_model();
    const char *before = vrrig_model_warnings(model);
    const v3 *moved = vertices_at(model, 0, 5);
    set_foreign_rig(model, UINT32_MAX);
    assert_warns(model, "1 of its animations were carried over");
    assert_string_equal(before, "");
    assert_same_points(vertices_at(model, 0, 5), moved, vrrig_model_mesh(model)->vertex_count, 0.03f);
}

TEST(or_dropped_if_it_cannot_play_them)
{
    vrrig_model *model = walking_model();
    set_foreign_rig(model, 2);
    assert_warns(model, "such as \"walk\", cannot be played");
    assert_int_equal(vrrig_model_clip_count(model), 0);
}

TEST(sparse_morph_targets_stay_sparse)
{
    const char *path = "meshes/0/primitives/1/targets/0/POSITION";
    vrrig_model *model = sample_model("post.gltf");
    ASSERT_OK(vrrig_model_scale(model, 2, &error));
    ASSERT_OK(vrrig_model_set_rig(model, vrrig_model_skeleton(model), vrrig_model_weights(model), NULL, &error));
    uint32_t sources[64];
    for (uint32_t v = 0; v < VRRIGI_COUNT_OF(sources); v++)
        sources[v] = v;
    for (int edit = 0; edit < 2; edit++) {
        const json_t *accessor =
            json_array_get(json_at(model, "accessors"), (size_t)vrrigi_json_index(json_at(model, path)));
        assert_null(json_object_get(accessor, "bufferView"));
        assert_int_equal(vrrigi_json_index(vrrigi_json_at(accessor, "sparse/count")), 1);
        v3 sum = V3_ZERO;
        for (int32_t v = 0; v < vrrigi_json_member_index(accessor, "count"); v++)
            sum = v3_add(sum, element_at(model, path, (uint32_t)v));
        ASSERT_V3_NEAR(sum, V3_Z, 1e-6);
        ASSERT_OK(vrrig_model_set_mesh(model, vrrig_model_mesh(model), sources, &error));
    }
}

TEST(numbers_are_read_exactly)
{
    vrrigi_random random = {5};
    for (int i = 0; i < 2000; i++) {
        const double value = ldexp((double)(random_bits(&random) >> 11), (int)random_below(&random, 2000) - 1050);
        char text[32];
        double read;
        snprintf(text, sizeof text, "%.17g", value);
        ASSERT(vrrigi_parse_number(text, &read) && read == value, "%s was read as %.17g", text, read);
    }
}

RUN_TESTS(CASE(a_motion_without_a_skin_plays_as_with_one),
          CASE(a_part_with_its_own_copy_of_the_skeleton_moves_with_the_body),
          CASE(but_a_second_character_keeps_its_own), CASE(draco_is_decoded_for_good),
          CASE(a_draco_stream_that_claims_too_much_is_refused_before_it_is_decoded),
          CASE(assimp_reads_only_what_is_named_for_it), CASE(linked_files_may_be_given_in_memory),
          CASE(animations_are_carried_to_a_rig_that_shares_only_the_mesh), CASE(or_dropped_if_it_cannot_play_them),
          CASE(sparse_morph_targets_stay_sparse), CASE(numbers_are_read_exactly))
