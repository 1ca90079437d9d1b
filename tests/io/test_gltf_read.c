// post.gltf is a post of six vertices on two joints, in a strip and a fan that share them. It has interleaved,
// quantised and sparse data, and carries two rigid flags that share a mesh, one of them mirrored.
#include "samples.h"

static const v3 post[12] = {{{-0.25f, 0, 0}}, {{0.25f, 0, 0}}, {{-0.25f, 1, 0}}, {{0.25f, 1, 0}},
                            {{-0.25f, 2, 0}}, {{0.25f, 2, 0}}, {{0, 1.5f, 0}},   {{1, 1.5f, 0}},
                            {{0, 2.5f, 0}},   {{0, 0, 0}},     {{-1, 0, 0}},     {{0, 1, 0}}};

static const char *changed_post(const char *from, const char *to)
{
    return replaced(sample_text("post.gltf"), from, to);
}

static void check_post(vrrigi_slice bytes)
{
    const vrrig_mesh *mesh = vrrig_model_mesh(decoded(bytes));
    assert_int_equal(mesh->vertex_count, 12);
    assert_int_equal(mesh->triangle_count, 6);
    assert_same_points(mesh->positions, post, 12, 1e-6f);
    assert_all_face_z(mesh);
    for (uint32_t v = 0; v < 12; v++)
        ASSERT_V3_NEAR(mesh->normals[v], V3_Z, 1e-6);
    ASSERT_NEAR(mesh->uvs[2 * 3 + 1], 0.5, 1e-4);
}

TEST(primitives_merge_in_world_space)
{
    for_each_spelling(sample_text("post.gltf"), check_post);
    check_post(sample_bytes("post.glb"));
    ASSERT_V3_NEAR(element_at(sample_model("post.glb"), "meshes/0/primitives/0/targets/0/POSITION", 5),
                   v3_make(0, 0, 0.5f), 1e-9);
}

TEST(the_skeleton_has_ancestors_and_ends_that_do_not_deform)
{
    const vrrig_model *model = sample_model("post.gltf");
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    assert_int_equal(vrrig_model_format(model), VRRIG_FORMAT_GLTF);
    assert_int_equal(skeleton->joint_count, 4);
    assert_string_equal(skeleton->names[3], "tip");
    assert_memory_equal(skeleton->deforms, ((uint8_t[]){0, 1, 1, 0}), 4);

    const vrrig_weights *weights = vrrig_model_weights(model);
    ASSERT_NEAR(weights->weights[4 * 2], 0.8, 1e-6);
    assert_int_equal(weights->joints[4 * 2], 2);
    assert_true(weights->joints[4 * 6] == 2 && weights->weights[4 * 6] == 1 && weights->joints[4 * 9] == 1);
}

TEST(the_rest_pose_is_the_bind_pose_whatever_the_nodes_do)
{
    const char *posed = changed_post("'name': 'upper', 'translation': [0, 1, 0]",
                                     "'name': 'upper', 'translation': [0.1, 0.9, 0], 'rotation': [0, 0, 0.6, 0.8]");
    posed = replaced(posed, "'name': 'lower',", "'name': 'lower', 'rotation': [0.6, 0, 0, 0.8],");
    check_post(bytes_of(posed));
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(decoded(bytes_of(posed)));
    ASSERT_V3_NEAR(skeleton->positions[3], v3_make(0, 2, 0), 1e-6);
}

TEST(a_mesh_follows_a_skeleton_that_was_placed_after_binding)
{
    const char *text = changed_post("'matrix': [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]",
                                    "'scale': [3, 3, 3], 'translation': [5, 0, 0]");
    const char *posed = replaced(text, "'name': 'upper',", "'name': 'upper', 'rotation': [0, 0, 0.6, 0.8],");
    for (int i = 0; i < 2; i++) {
        const vrrig_mesh *mesh = vrrig_model_mesh(decoded(bytes_of(i ? posed : text)));
        for (uint32_t v = 0; v < 12; v++)
            ASSERT_V3_NEAR(mesh->positions[v], v3_add(v3_scale(post[v], 3), v3_make(5, 0, 0)), 1e-5);
    }
}

TEST(a_second_skin_is_brought_into_the_first_ones_pose)
{
    // Without inverse bind matrices, the second skin's vertices are relative to their joints.
    const char *text = changed_post("'skeleton': 1}", "'skeleton': 1}, {'joints': [1, 2]}");
    text = replaced(text, "'scale': [-0.01, 0.01, 0.01]}", "'scale': [-0.01, 0.01, 0.01]}, {'mesh': 0, 'skin': 1}");
    vrrig_model *model = decoded(bytes_of(replaced(text, "'nodes': [0, 4]", "'nodes': [0, 4, 7]")));
    const vrrig_mesh *before = test_keep(vrrigi_retain(vrrig_model_mesh(model)));
    assert_int_equal(before->vertex_count, 18);
    ASSERT_V3_NEAR(before->positions[12 + 2], v3_make(-0.25f, 1.8f, 0), 1e-6);

    ASSERT_OK(vrrig_model_set_rig(model, vrrig_model_skeleton(model), vrrig_model_weights(model), NULL, &error));
    assert_same_mesh(vrrig_model_mesh(round_trip(model, VRRIG_FORMAT_GLB)), before, 1e-6f);
    assert_int_equal(json_array_size(json_at(model, "skins")), 1);
}

TEST(only_the_default_scene_counts_and_without_one_everything_does)
{
    assert_int_equal(vrrig_mesh_vertex_count(vrrig_model_mesh(decoded(bytes_of(changed_post("[0, 4]", "[0]"))))), 6);
    check_post(bytes_of(changed_post("'scenes'", "'ignored'")));
}

TEST(every_interpolation_is_sampled)
{
    const vrrig_model *model = sample_model("post.gltf");
    assert_string_equal(vrrig_model_clip_name(model, 0), "bend");
    assert_null(vrrig_model_clip_name(model, 1));
    vrrig_transform pose[4];
    ASSERT_OK(vrrig_clip_sample(clip_of(model, 0), 0.25, pose, 4, &error));
    ASSERT_QUAT_NEAR(quat_load(pose[2].rotation), quat_about(V3_Z, RADIANS(22.5f)), 1e-5);
    ASSERT_NEAR(pose[1].position[0], 0.15625, 1e-6);
    ASSERT_OK(vrrig_clip_sample(clip_of(model, 0), 0.99, pose, 4, &error));
    ASSERT_NEAR(pose[3].scale[0], 1, 1e-6);
    ASSERT_OK(vrrig_clip_sample(clip_of(model, 0), 1, pose, 4, &error));
    ASSERT_NEAR(pose[3].scale[0], 2, 1e-6);
}

TEST(meshopt_data_is_decoded_for_good)
{
    const vrrig_model *model = round_trip(sample_model("compressed.gltf"), VRRIG_FORMAT_GLB);
    const vrrig_mesh *mesh = vrrig_model_mesh(model);
    assert_int_equal(mesh->triangle_count, 4);
    assert_all_face_z(mesh);
    ASSERT_V3_NEAR(mesh->positions[3], v3_make(1, 1, 0.5f), 1e-3);
    ASSERT_V3_NEAR(mesh->normals[3], v3_make(0, 0.6f, 0.8f), 0.02);
    assert_json(model, "extensionsRequired", "['KHR_mesh_quantization']");

    const char *text = sample_text("compressed.gltf");
    ASSERT_FAILS(
        try_decode(bytes_of(replaced(text, "'count': 4, 'byteStride': 12", "'count': 4, 'byteStride': 13")), 0),
        VRRIG_ERROR_UNSUPPORTED, "stride");
    ASSERT_FAILS(
        try_decode(bytes_of(replaced(text, "'count': 4, 'byteStride': 12", "'count': 90000000, 'byteStride': 12")), 0),
        VRRIG_ERROR_LIMIT, "claim far more");
    ASSERT_FAILS(
        try_decode(bytes_of(replaced(text, "'count': 4, 'byteStride': 12", "'count': 80, 'byteStride': 12")), 0),
        VRRIG_ERROR_DATA, "damaged");
}

TEST(plain_data_is_preferred_to_draco)
{
    const char *text = changed_post("'mode': 5", "'mode': 5, 'extensions': {'KHR_draco_mesh_compression': {}}");
    assert_null(json_at(decoded(bytes_of(text)), "meshes/0/primitives/0/extensions"));
    text = replaced(text, "{'bufferView': 0, 'componentType'", "{'componentType'");
    if (vrrig_optional_readers() & VRRIG_READER_DRACO)
        ASSERT_FAILS(try_decode(bytes_of(text), 0), VRRIG_ERROR_DATA, "bufferView is missing");
    else
        ASSERT_FAILS(try_decode(bytes_of(text), 0), VRRIG_ERROR_UNSUPPORTED, "without compression");
}

TEST(damage_is_named)
{
    static const struct {
        const char *from, *to;
        vrrig_result code;
        const char *words;
    } cases[] = {
        {"'version': '2.0'", "'version': '1.0'", VRRIG_ERROR_UNSUPPORTED, "glTF 1.0"},
        {"'asset'", "'other'", VRRIG_ERROR_DATA, "not glTF"},
        {"'scene': 0,", "'scene': 0,,", VRRIG_ERROR_DATA, "malformed at line 6"},
        {"'scene': 0,", "'scene': 0, 'scene': 0,", VRRIG_ERROR_DATA, "duplicate"},
        {"'skins': [", "'skins': [7,", VRRIG_ERROR_DATA, "array of objects"},
        {"'name': 'tip'", "'name': 'tip', 'children': [0]", VRRIG_ERROR_DATA, "cycle"},
        {"'name': 'tip'", "'name': 'tip', 'children': [1]", VRRIG_ERROR_DATA, "cycle"},
        {"'children': [3, 5]", "'children': [3, 99]", VRRIG_ERROR_DATA, "node 2: index 99 is out of range"},
        {"'mesh': 0", "'mesh': -1", VRRIG_ERROR_DATA, "not an index"},
        {"[0, 0.5, 0]", "[0, 1e99, 0]", VRRIG_ERROR_DATA, "node 5: its transform"},
        {"'joints': [1, 2]", "'joints': [1]", VRRIG_ERROR_DATA, "uses joint 1 of 1"},
        {"'joints': [1, 2]", "'joints': [1, 2, 3]", VRRIG_ERROR_DATA, "3 joints, but 2 inverse"},
        {"'joints': [1, 2]", "'joints': []", VRRIG_ERROR_DATA, "no joints"},
        {"'mode': 5", "'mode': 9", VRRIG_ERROR_DATA, "mode"},
        {"'count': 6", "'count': 60", VRRIG_ERROR_DATA, "accessor 0: it runs past the end"},
        {"'count': 6", "'count': 0", VRRIG_ERROR_DATA, "empty"},
        {"'count': 6", "'count': 5", VRRIG_ERROR_DATA, "where 5 of 3 are needed"},
        {"'byteStride': 24", "'byteStride': 8", VRRIG_ERROR_DATA, "stride"},
        {"'byteLength': 144", "'byteLength': 14400", VRRIG_ERROR_DATA, "buffer view 0: it does not lie inside"},
        {"{'POSITION': 10, 'NORMAL': 11}}", "{'POSITION': 10}, 'indices': 9}", VRRIG_ERROR_DATA, "uses vertex 3 of 3"},
        {"base64,AACAvg", "base64,AADAfw", VRRIG_ERROR_DATA, "NaN"},
        {"base64,AA", "base64,A?", VRRIG_ERROR_DATA, "base64"},
        {";base64,", ",", VRRIG_ERROR_UNSUPPORTED, "base64"},
    };
    for (size_t i = 0; i < VRRIGI_COUNT_OF(cases); i++)
        ASSERT_FAILS(try_decode(bytes_of(changed_post(cases[i].from, cases[i].to)), 0), cases[i].code, cases[i].words);
}

TEST(a_file_cut_anywhere_is_refused)
{
    const vrrigi_slice glb = sample_bytes("post.glb"), text = sample_bytes("post.gltf");
    for (size_t size = 4; size < glb.size; size += 7)
        ASSERT_FAILS(try_decode((vrrigi_slice){glb.data, size}, 0), VRRIG_ERROR_DATA, "truncated");
    for (size_t size = 1; size < text.size - 2; size += 97)
        assert_int_equal(try_decode((vrrigi_slice){text.data, size}, 0), VRRIG_ERROR_DATA);
    ASSERT_FAILS(try_decode((vrrigi_slice){glb.data, 0}, 0), VRRIG_ERROR_DATA, "empty");
}

TEST(other_kinds_of_file_are_named)
{
    ASSERT_FAILS(try_decode(bytes_of("Kaydara FBX Binary  "), 0), VRRIG_ERROR_UNSUPPORTED, "FBX");
    ASSERT_FAILS(try_decode(bytes_of("version https://git-lfs.github.com/spec/v1\n"), 0), VRRIG_ERROR_UNSUPPORTED,
                 "LFS");
    ASSERT_FAILS(try_decode(bytes_of("Dear reader,\n"), 0), VRRIG_ERROR_UNSUPPORTED, "not glTF, GLB");
    ASSERT_FAILS(try_decode(bytes_of("{\"asset\": {\"version\": \"2.0\"}}"), 0), VRRIG_ERROR_UNSUITABLE, "empty");
    ASSERT_FAILS(
        try_decode(bytes_of(all_replaced(sample_text("compressed.gltf"), "'indices'", "'mode': 1, 'indices'")), 0),
        VRRIG_ERROR_UNSUITABLE, "only points or lines");
}

TEST(huge_claims_cost_nothing)
{
    char nested[2 * VRRIG_MAX_JSON_DEPTH + 16] = "'deep': ";
    memset(nested + strlen(nested), '[', VRRIG_MAX_JSON_DEPTH);
    const char *const files[] = {
        changed_post("'tenth'", nested),
        changed_post("{'bufferView': 0, 'componentType': 5126, 'count': 6",
                     "{'componentType': 5126, 'count': 40000000"),
        changed_post("{'bufferView': 0, 'componentType': 5126, 'count': 6",
                     "{'componentType': 5126, 'count': 2000000000"),
        "ply\nformat binary_little_endian 1.0\nelement vertex 4000000000\nproperty float x\nproperty float y\nproperty "
        "float z\nend_header\n1234",
        replaced(sample_text("kick.bvh"), "Frames: 2", "Frames: 9000000"),
        replaced(sample_text("kick.bvh"), "Frames: 2", "Frames: 4000000000"),
    };
    const vrrig_context_desc desc = {.size = sizeof desc, .thread_count = 1, .memory_limit = 1 << 20};
    vrrig_context *small;
    ASSERT_OK(vrrig_context_create(&desc, &small, &error));
    vrrig_model *model;
    for (size_t i = 0; i < VRRIGI_COUNT_OF(files); i++) {
        const vrrig_result result = vrrig_model_decode(small, files[i], strlen(files[i]), NULL, &model, &error);
        ASSERT(result == VRRIG_ERROR_LIMIT || strstr(error.message, "truncated"), "file %u: %s", (unsigned)i,
               error.message);
    }
    ASSERT_FAILS(vrrig_model_decode(small, "", VRRIG_MAX_FILE_SIZE + 1ull, NULL, &model, &error), VRRIG_ERROR_LIMIT,
                 "limit");
    vrrig_context_destroy(small);
}

TEST(a_unit_and_an_up_axis_can_be_given)
{
    const vrrigi_slice bytes = sample_bytes("post.glb");
    vrrig_load_desc desc;
    vrrig_load_desc_init(&desc, sizeof desc);
    desc.metres_per_unit = 0.1;
    desc.up_axis = VRRIG_UP_Z;
    vrrig_model *model;
    ASSERT_OK(vrrig_model_decode(context, bytes.data, bytes.size, &desc, &model, &error));
    const vrrig_mesh *mesh = vrrig_model_mesh(round_trip(test_keep(model), VRRIG_FORMAT_GLB));
    for (uint32_t v = 0; v < 12; v++)
        ASSERT_V3_NEAR(mesh->positions[v], v3_make(post[v].x / 10, 0, -post[v].y / 10), 1e-6);
    desc.metres_per_unit = -1;
    ASSERT_FAILS(vrrig_model_decode(context, bytes.data, bytes.size, &desc, &model, &error), VRRIG_ERROR_ARGUMENT,
                 "metres_per_unit");
}

RUN_TESTS(CASE(primitives_merge_in_world_space), CASE(the_skeleton_has_ancestors_and_ends_that_do_not_deform),
          CASE(the_rest_pose_is_the_bind_pose_whatever_the_nodes_do),
          CASE(a_mesh_follows_a_skeleton_that_was_placed_after_binding),
          CASE(a_second_skin_is_brought_into_the_first_ones_pose),
          CASE(only_the_default_scene_counts_and_without_one_everything_does), CASE(every_interpolation_is_sampled),
          CASE(meshopt_data_is_decoded_for_good), CASE(plain_data_is_preferred_to_draco), CASE(damage_is_named),
          CASE(a_file_cut_anywhere_is_refused), CASE(other_kinds_of_file_are_named), CASE(huge_claims_cost_nothing),
          CASE(a_unit_and_an_up_axis_can_be_given))
