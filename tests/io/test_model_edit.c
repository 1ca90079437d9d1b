#include "samples.h"

#include <stdlib.h>

enum {
    HOLDER,
    LOWER,
    UPPER,
    TIP,
    POST_VERTICES = 12
};

static const double moments[] = {0, 0.25, 0.5, 1};

static void assert_same_motion(const vrrig_model *a, const vrrig_model *b)
{
    for (size_t i = 0; i < VRRIGI_COUNT_OF(moments); i++)
        assert_same_points(vertices_at(a, 0, moments[i]), vertices_at(b, 0, moments[i]), POST_VERTICES, 2e-5f);
}

static void assert_nothing_is_lost(const vrrig_model *model)
{
    const vrrig_model *original = sample_model("post.gltf");
    static const char *const kept[] = {"asset",           "extras",           "materials",    "textures",
                                       "meshes/0/extras", "meshes/0/weights", "skins/0/name", "animations/0/name"};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(kept); i++)
        ASSERT(json_equal(json_at(model, kept[i]), json_at(original, kept[i])), "%s changed", kept[i]);
    assert_non_null(json_at(model, "meshes/0/primitives/1/attributes/COLOR_0"));
    assert_json(model, "meshes/0/primitives/1/material", "1");

    const vrrigi_gltf gltf = vrrigi_document_view(&job, model->document);
    vrrigi_slice image;
    ASSERT_OK(vrrigi_gltf_view(&gltf, json_at(model, "images/0/bufferView"), &image));
    assert_int_equal(image.size, sample_bytes("red dot.png").size);
    assert_memory_equal(image.data, sample_bytes("red dot.png").data, image.size);
}

// Sets the rig, and returns what a file of the model then reads as.
static vrrig_model *rerigged(vrrig_model *model, const draft *d, const uint16_t *new_joints, const int32_t *sources)
{
    const vrrig_weights *weights = moved_weights(vrrig_model_weights(model), new_joints, d->count);
    ASSERT_OK(vrrig_model_set_rig(model, skeleton_of(d), weights, sources, &error));
    vrrig_model *again = round_trip(model, VRRIG_FORMAT_GLB);
    assert_same_mesh(vrrig_model_mesh(again), vrrig_model_mesh(sample_model("post.gltf")), 1e-5f);
    return again;
}

TEST(writing_and_reading_changes_nothing)
{
    const vrrig_model *model = sample_model("post.gltf");
    const vrrigi_slice first = encoded(model, VRRIG_FORMAT_GLB);
    const vrrigi_slice second = encoded(round_trip(decoded(first), VRRIG_FORMAT_GLTF), VRRIG_FORMAT_GLB);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.data, second.data, first.size);
    assert_nothing_is_lost(decoded(second));
}

TEST(an_added_joint_leaves_the_rest_alone)
{
    vrrig_model *model = sample_model("post.gltf");
    draft *d = draft_of(vrrig_model_skeleton(model));
    d->parents[4] = UPPER;
    d->binds[4] = d->binds[TIP];
    d->names[4] = "upper"; // names may repeat
    d->deforms[d->count++] = 1;
    const vrrig_model *again = rerigged(model, d, (uint16_t[]){0, 1, 2, 3}, NULL);
    assert_nothing_is_lost(again);
    assert_same_motion(again, sample_model("post.gltf"));
    assert_json(again, "skins/0/joints", "[1, 2, 7]");
    assert_json(again, "nodes/1/extras", "{'keep': true}");
    assert_json(again, "animations/0/samplers/1/interpolation", "'CUBICSPLINE'");
    assert_null(json_at(again, "nodes/5/skin"));
}

TEST(animations_survive_new_names_and_axes)
{
    vrrigi_random random = {7};
    for (int round = 0; round < 8; round++) {
        vrrig_model *model = sample_model("post.gltf");
        draft *d = draft_of(vrrig_model_skeleton(model));
        for (uint32_t j = 0; j < d->count; j++) {
            vrrig_transform turn = transform_make(V3_ZERO, random_rotation(&random, VRRIGI_PI));
            turn.scale[0] = turn.scale[1] = turn.scale[2] = random_between(&random, 0.5f, 2);
            d->binds[j] = m4_mul(d->binds[j], m4_from_transform(&turn));
        }
        d->names[LOWER] = "bas\xC3\xA9 \"one\"";
        const vrrig_model *again = rerigged(model, d, (uint16_t[]){0, 1, 2, 3}, (int32_t[]){0, 1, 2, 3});
        assert_same_motion(again, sample_model("post.gltf"));
        assert_string_equal(vrrig_skeleton_joint_name(vrrig_model_skeleton(again), LOWER), d->names[LOWER]);
        assert_json(again, "nodes/1/extras", "{'keep': true}");
    }
}

TEST(a_moved_joint_turns_about_its_new_place)
{
    vrrig_model *model = sample_model("post.gltf");
    draft *d = draft_of(vrrig_model_skeleton(model));
    d->binds[UPPER].raw[3][1] = 1.5f;
    const vrrig_model *again = rerigged(model, d, (uint16_t[]){0, 1, 2, 3}, NULL);
    // At the end the post has slid 1 along X, and its top lies along -X. Vertex 6 is at the new joint.
    ASSERT_V3_NEAR(vertices_at(again, 0, 1)[6], v3_make(1, 1.5f, 0), 1e-5);
    ASSERT_V3_NEAR(vertices_at(again, 0, 1)[8], v3_make(0, 1.5f, 0), 1e-5);
}

TEST(a_removed_joint_hands_its_motion_down)
{
    vrrig_model *model = sample_model("post.gltf");
    const draft *old = draft_of(vrrig_model_skeleton(model));
    const draft d = {2, {VRRIG_NONE, 0}, {old->binds[UPPER], old->binds[TIP]}, {"upper", "tip"}, {1, 0}};
    const vrrig_model *again = rerigged(model, &d, (uint16_t[]){0, 0, 0, 0}, NULL);
    assert_nothing_is_lost(again);
    assert_int_equal(vrrig_skeleton_joint_count(vrrig_model_skeleton(again)), 2);
    assert_int_equal(json_array_size(json_at(again, "nodes")), 5);
    assert_same_points(vertices_at(again, 0, 0.5) + 4, vertices_at(sample_model("post.gltf"), 0, 0.5) + 4, 5, 1e-5f);
}

static const draft strangers = {2,
                                {VRRIG_NONE, VRRIG_NONE},
                                {{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {3, 0, 0, 1}}},
                                 {{{0, 1, 0, 0}, {-1, 0, 0, 0}, {0, 0, 1, 0}, {0, 3, 0, 1}}}},
                                {"a", "b"},
                                {1, 1}};

TEST(a_wholly_new_skeleton_skins_every_part_in_place)
{
    const vrrig_model *again = rerigged(sample_model("post.gltf"), &strangers, (uint16_t[]){0, 0, 1, 1}, NULL);
    assert_nothing_is_lost(again);
    assert_all_face_z(vrrig_model_mesh(again));
    assert_int_equal(json_array_size(json_at(again, "meshes")), 3);
    assert_json(again, "nodes/2", "{'name': 'mirrored flag', 'mesh': 2, 'skin': 0}");
    assert_json(again, "animations/0/channels/0", "{'sampler': 0, 'target': {'node': 0, 'path': 'weights'}}");
    assert_non_null(json_at(again, "animations/0/channels/1"));
    assert_string_equal(vrrig_skeleton_joint_name(vrrig_model_skeleton(again), 0), "Armature");
}

TEST(an_unknown_extension_keeps_every_index_valid)
{
    const char *text =
        replaced(sample_text("post.gltf"), "'extensionsUsed': [",
                 "'extensions': {'ACME_hooks': {'node': 5, 'accessor': 12}}, 'extensionsUsed': ['ACME_hooks', ");
    const vrrig_model *again = rerigged(decoded(bytes_of(text)), &strangers, (uint16_t[]){0, 0, 1, 1}, NULL);
    assert_json(again, "extensions", "{'ACME_hooks': {'node': 5, 'accessor': 12}}");
    assert_json(again, "nodes/5/name", "'flag'");
    assert_json(again, "accessors/12/type", "'MAT4'");
    assert_int_equal(vrrig_skeleton_joint_count(vrrig_model_skeleton(again)), 3);
}

TEST(repeated_edits_do_not_grow_the_file)
{
    vrrig_model *model = sample_model("post.gltf");
    size_t sizes[3];
    for (int i = 0; i < 3; i++) {
        ASSERT_OK(vrrig_model_set_rig(model, vrrig_model_skeleton(model), vrrig_model_weights(model), NULL, &error));
        sizes[i] = encoded(model, VRRIG_FORMAT_GLB).size;
    }
    assert_int_equal(sizes[2], sizes[1]);
}

TEST(a_new_rest_pose_moves_vertices_and_morph_targets)
{
    vrrig_model *model = sample_model("post.gltf");
    vrrig_transform pose[4];
    ASSERT_OK(vrrig_skeleton_get_rest(vrrig_model_skeleton(model), pose, 4, &error));
    quat_store(pose[LOWER].rotation, quat_about(V3_Y, RADIANS(90)));
    ASSERT_OK(vrrig_model_set_rest_pose(model, pose, 4, &error));
    const vrrig_model *again = round_trip(model, VRRIG_FORMAT_GLB);
    assert_nothing_is_lost(again);
    assert_same_motion(again, sample_model("post.gltf"));
    ASSERT_V3_NEAR(vrrig_model_mesh(again)->positions[7], v3_make(0, 1.5f, -1), 1e-5);
    ASSERT_V3_NEAR(vrrig_model_mesh(again)->normals[0], V3_X, 1e-5);
    ASSERT_V3_NEAR(element_at(again, "meshes/0/primitives/1/targets/0/POSITION", 5), v3_make(0.5f, 0, 0), 1e-5);
}

TEST(scaling_takes_the_animations_along)
{
    // The holder takes the scale. Without it the root is a bone, and a node is put above that.
    const char *bare = replaced(replaced(sample_text("post.gltf"), ", 'children': [1]}", "}"), "[0, 4]", "[1, 4]");
    vrrig_model *models[] = {sample_model("post.gltf"), decoded(bytes_of(bare))};
    for (size_t i = 0; i < 2; i++) {
        const v3 *before = vertices_at(models[i], 0, 0.5);
        ASSERT_OK(vrrig_model_scale(models[i], 2, &error));
        ASSERT_OK(vrrig_model_scale(models[i], 1.5f, &error));
        const vrrig_model *again = round_trip(models[i], VRRIG_FORMAT_GLB);
        assert_int_equal(vrrig_skeleton_joint_count(vrrig_model_skeleton(again)), 4);
        ASSERT_NEAR(vrrig_model_skeleton(again)->rest[0].scale[1], 3, 1e-6);
        for (uint32_t v = 0; v < POST_VERTICES; v++)
            ASSERT_V3_NEAR(vertices_at(again, 0, 0.5)[v], v3_scale(before[v], 3), 1e-5);
    }
}

TEST(vertices_can_be_moved)
{
    vrrig_model *model = sample_model("post.gltf");
    vrrig_mesh_desc desc = vrrigi_mesh_describe(vrrig_model_mesh(model));
    v3 positions[POST_VERTICES];
    for (uint32_t v = 0; v < POST_VERTICES; v++)
        positions[v] = v3_add(vrrig_model_mesh(model)->positions[v], v3_make(0.1f * (float)v, 0, 1));
    desc.positions = positions->raw;
    vrrig_mesh *moved;
    ASSERT_OK(vrrigi_mesh_create(&job, &desc, &moved));
    ASSERT_OK(vrrig_model_set_mesh(model, moved, NULL, &error));
    assert_same_mesh(vrrig_model_mesh(round_trip(model, VRRIG_FORMAT_GLB)), moved, 1e-5f);
    assert_nothing_is_lost(model);
}

TEST(a_simpler_mesh_keeps_materials_weights_and_morph_targets)
{
    vrrig_model *model = sample_model("post.gltf");
    const uint32_t sources[] = {0, 1, 2, 5, 4, 9, 11, 10}, indices[] = {0, 1, 2, 2, 3, 4, 5, 6, 7};
    v3 positions[8];
    for (uint32_t v = 0; v < 8; v++)
        positions[v] = vrrig_model_mesh(model)->positions[sources[v]];
    const vrrig_mesh_desc desc = {.size = sizeof desc,
                                  .vertex_count = 8,
                                  .triangle_count = 3,
                                  .index_size = 4,
                                  .indices = indices,
                                  .positions = positions->raw};
    vrrig_mesh *simpler;
    ASSERT_OK(vrrigi_mesh_create(&job, &desc, &simpler));
    ASSERT_FAILS(vrrig_model_set_mesh(model, simpler, NULL, &error), VRRIG_ERROR_ARGUMENT, "sources");
    ASSERT_OK(vrrig_model_set_mesh(model, simpler, sources, &error));

    const vrrig_model *again = round_trip(model, VRRIG_FORMAT_GLB);
    assert_nothing_is_lost(again);
    assert_int_equal(vrrig_model_mesh(again)->triangle_count, 3);
    assert_all_face_z(vrrig_model_mesh(again));
    ASSERT_V3_NEAR(element_at(again, "meshes/0/primitives/1/targets/0/POSITION", 1), v3_make(0, 0, 0.5f), 1e-9);
    ASSERT_V3_NEAR(vertices_at(again, 0, 1)[4], vertices_at(sample_model("post.gltf"), 0, 1)[5], 1e-6);
}

static vrrig_clip *random_clip(vrrigi_random *random, const vrrig_skeleton *skeleton, double start)
{
    vrrig_clip *clip;
    ASSERT_OK(vrrigi_clip_allocate(&job, skeleton->joint_count, 5, &clip));
    for (uint32_t f = 0; f < clip->frame_count; f++) {
        clip->times[f] = start + f * 0.25 + random_between(random, 0, 0.125f) * (f > 0);
        for (uint32_t j = 0; j < clip->joint_count; j++)
            vrrigi_clip_pose(clip, f)[j] = transform_make(random_in_ball(random), random_rotation(random, VRRIGI_PI));
    }
    return clip;
}

static vrrig_weights *random_weights(vrrigi_random *random, uint32_t vertex_count, uint32_t joint_count,
                                     uint32_t influences)
{
    vrrig_weights *weights;
    ASSERT_OK(vrrigi_weights_allocate(&job, vertex_count, joint_count, influences, &weights));
    for (uint32_t v = 0; v < vertex_count; v++) {
        vrrigi_influence own[8];
        for (int i = 0; i < 8; i++)
            own[i] = (vrrigi_influence){random_below(random, joint_count), random_between(random, 0.1f, 1)};
        vrrigi_weights_set(weights, v, own, 8);
    }
    return weights;
}

TEST(any_rig_and_clip_read_back_as_they_were_written)
{
    vrrigi_random random = {11};
    const vrrig_mesh *mesh = vrrig_model_mesh(sample_model("post.gltf"));
    for (int round = 0; round < 20; round++) {
        draft *d = TEST_ARRAY(draft, 1);
        d->count = 1 + random_below(&random, 40);
        for (uint32_t j = 0; j < d->count; j++) {
            const vrrig_transform t = transform_make(random_in_ball(&random), random_rotation(&random, VRRIGI_PI));
            d->binds[j] = m4_from_transform(&t);
            d->parents[j] = j == 0 ? VRRIG_NONE : (int32_t)random_below(&random, j);
            d->names[j] = vrrig_bone_name(random_below(&random, 5));
            d->deforms[j] = 1;
        }
        const vrrig_skeleton *skeleton = skeleton_of(d);
        const vrrig_weights *weights = random_weights(&random, mesh->vertex_count, d->count, 1 + (uint32_t)round % 8);
        const double start = round % 2 ? 1.7e9 : 0; // a clock that floats cannot hold
        const vrrig_clip *clip = random_clip(&random, skeleton, start);
        vrrig_model *model;
        ASSERT_OK(vrrig_model_create(context, mesh, &model, &error));
        ASSERT_OK(vrrig_model_set_rig(test_keep(model), skeleton, weights, NULL, &error));
        ASSERT_OK(vrrig_model_add_clip(model, clip, NULL, &error));

        const vrrig_model *again = round_trip(model, round % 3 ? VRRIG_FORMAT_GLB : VRRIG_FORMAT_GLTF);
        assert_same_mesh(vrrig_model_mesh(again), mesh, 0);
        assert_memory_equal(vrrig_model_skeleton(again)->parents, d->parents, d->count * sizeof *d->parents);
        assert_same_points(vrrig_model_skeleton(again)->positions, skeleton->positions, d->count, 1e-5f);
        for (uint32_t v = 0; v < mesh->vertex_count; v++) {
            vrrigi_influence a[VRRIG_MAX_INFLUENCES], b[VRRIG_MAX_INFLUENCES];
            const uint32_t count = vrrigi_weights_get(weights, v, a);
            assert_int_equal(vrrigi_weights_get(vrrig_model_weights(again), v, b), count);
            for (uint32_t i = 0; i < count; i++)
                assert_true(a[i].joint == b[i].joint && fabsf(a[i].weight - b[i].weight) < 1e-6f);
        }
        const vrrig_clip *read = clip_of(again, 0);
        assert_int_equal(read->frame_count, clip->frame_count);
        for (size_t i = 0; i < (size_t)clip->frame_count * d->count; i++) {
            ASSERT_NEAR(read->times[i / d->count], clip->times[i / d->count] - start, 1e-6);
            ASSERT_V3_NEAR(v3_load(read->poses[i].position), v3_load(clip->poses[i].position), 1e-9);
            ASSERT_QUAT_NEAR(quat_load(read->poses[i].rotation), quat_load(clip->poses[i].rotation), 1e-5);
        }
    }
}

TEST(misuse_is_refused_and_changes_nothing)
{
    vrrig_model *model = sample_model("post.gltf"), *bare = sample_model("wedge.stl"),
                *motion = sample_model("kick.bvh");
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    const vrrig_weights *weights = vrrig_model_weights(model);
    vrrig_clip *clip;
    uint64_t size;
    ASSERT_FAILS(vrrig_model_scale(NULL, 1, &error), VRRIG_ERROR_ARGUMENT, "model");
    ASSERT_FAILS(vrrig_model_scale(model, NAN, &error), VRRIG_ERROR_ARGUMENT, "factor");
    ASSERT_FAILS(vrrig_model_set_rig(model, skeleton, weights, (int32_t[]){0, 1, 1, 3}, &error), VRRIG_ERROR_ARGUMENT,
                 "two joints");
    ASSERT_FAILS(vrrig_model_set_rig(model, skeleton, weights, (int32_t[]){0, 1, 2, 4}, &error), VRRIG_ERROR_ARGUMENT,
                 "tip");
    ASSERT_FAILS(vrrig_model_set_rig(bare, skeleton, weights, NULL, &error), VRRIG_ERROR_ARGUMENT, "vertices");
    ASSERT_FAILS(vrrig_model_set_rig(motion, skeleton, weights, NULL, &error), VRRIG_ERROR_ARGUMENT, "no mesh");
    ASSERT_FAILS(vrrig_model_set_mesh(motion, vrrig_model_mesh(bare), NULL, &error), VRRIG_ERROR_UNSUITABLE, "no mesh");
    ASSERT_FAILS(vrrig_model_add_clip(model, clip_of(motion, 0), "", &error), VRRIG_ERROR_ARGUMENT, "joints");
    ASSERT_FAILS(vrrig_model_add_clip(bare, clip_of(motion, 0), "", &error), VRRIG_ERROR_UNSUITABLE, "no skeleton");
    ASSERT_FAILS(vrrig_model_extract_clip(model, 1, &clip, &error), VRRIG_ERROR_ARGUMENT, "no animation 1");
    ASSERT_FAILS(vrrig_model_encode(model, NULL, &size, sizeof size, &size, &error), VRRIG_ERROR_CAPACITY, "bytes");
    ASSERT_FAILS(vrrig_model_save(model, "post.fbx", NULL, &error), VRRIG_ERROR_UNSUPPORTED, "Blender");
    ASSERT_FAILS(vrrig_model_save(bare, "wedge.bvh", NULL, &error), VRRIG_ERROR_UNSUITABLE, "rig it first");
    assert_ptr_equal(vrrig_model_skeleton(model), skeleton);
    assert_int_equal(encoded(model, VRRIG_FORMAT_GLB).size, size);
}

// After each step, failed or not, the model must still be whole.
static vrrig_result edit_and_write(vrrig_model *model)
{
    const vrrig_weights *weights = moved_weights(vrrig_model_weights(model), (uint16_t[]){0, 0, 0, 0}, 2);
    const draft *old = draft_of(vrrig_model_skeleton(model));
    const draft d = {2, {VRRIG_NONE, 0}, {old->binds[UPPER], old->binds[TIP]}, {"upper", "new"}, {1, 1}};
    VRRIGI_TRY(vrrig_model_set_rest_pose(model, vrrig_model_skeleton(model)->rest, 4, &error));
    VRRIGI_TRY(vrrig_model_set_rig(model, skeleton_of(&d), weights, NULL, &error));
    VRRIGI_TRY(vrrig_model_set_mesh(model, vrrig_model_mesh(model), (uint32_t[]){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
                                    &error));
    VRRIGI_TRY(vrrig_model_scale(model, 2, &error));
    for (vrrig_save_desc desc = {sizeof desc, .format = VRRIG_FORMAT_GLTF}; desc.format <= VRRIG_FORMAT_BVH;
         desc.format += 2)
        VRRIGI_TRY(vrrig_model_encode(model, &desc, NULL, 0, &(uint64_t){0}, &error));
    return VRRIG_OK;
}

static vrrig_result load_and_edit(vrrig_context *own, vrrig_progress_fn progress, void *user, void *path)
{
    (void)progress;
    (void)user;
    vrrig_model *model;
    VRRIGI_TRY(vrrig_model_load(own, path, NULL, &model, &error));
    const uint64_t mark = vrrigi_scratch_mark(&job);
    const vrrig_result result = strstr(path, "post") ? edit_and_write(model) : VRRIG_OK;
    assert_true(vrrig_mesh_vertex_count(vrrig_model_mesh(model)) + vrrig_model_clip_count(model) > 0);
    vrrig_model_destroy(model);
    vrrigi_scratch_rewind(&job, mark);
    return result;
}

TEST(any_allocation_may_fail)
{
    test_fail_allocations(load_and_edit, (void *)test_source_path("tests/io/samples/post.gltf"), 1);
    test_fail_allocations(load_and_edit, (void *)test_source_path("tests/io/samples/compressed.gltf"), 1);
    test_fail_allocations(load_and_edit, (void *)test_source_path("tests/io/samples/house.obj"), 1);
    test_fail_allocations(load_and_edit, (void *)test_source_path("tests/io/samples/tile.ply"), 1);
    test_fail_allocations(load_and_edit, (void *)test_source_path("tests/io/samples/wedge.stl"), 1);
    test_fail_allocations(load_and_edit, (void *)test_source_path("tests/io/samples/kick.bvh"), 1);
}

static uint32_t json_allocations_left;

static void *allocate_json(size_t size)
{
    return json_allocations_left-- == 0 ? NULL : malloc(size);
}

TEST(so_may_any_of_janssons_in_an_edit)
{
    vrrig_result result = VRRIG_ERROR_MEMORY;
    for (uint32_t failing = 0; result != VRRIG_OK; failing += test_is_thorough() ? 1 : 53) {
        const uint64_t mark = vrrigi_scratch_mark(&job);
        vrrig_model *model = sample_model("post.glb");
        json_allocations_left = failing;
        json_set_alloc_funcs(allocate_json, free);
        result = edit_and_write(model);
        json_set_alloc_funcs(malloc, free);
        ASSERT(result == VRRIG_OK || result == VRRIG_ERROR_MEMORY, "allocation %u: %s", failing, error.message);
        assert_nothing_is_lost(round_trip(model, VRRIG_FORMAT_GLB));
        // jansson gets over some failures, so only a run that met none is the last.
        result = json_allocations_left <= failing ? result : VRRIG_ERROR_MEMORY;
        vrrigi_scratch_rewind(&job, mark);
    }
}

// Returns the bytes that the model holds.
static uint64_t check_rig_of_size(uint32_t vertex_count, uint32_t joint_count)
{
    vrrigi_random random = {13};
    v3 *positions = TEST_ARRAY(v3, vertex_count);
    int32_t *parents = TEST_ARRAY(int32_t, joint_count);
    vrrig_transform *rest = TEST_ARRAY(vrrig_transform, joint_count);
    for (uint32_t v = 0; v < vertex_count; v++)
        positions[v] = random_in_ball(&random);
    for (uint32_t j = 0; j < joint_count; j++) {
        parents[j] = (int32_t)j - 1;
        rest[j] = transform_make(v3_make(0, 0.01f, 0), QUAT_IDENTITY);
    }
    const vrrig_mesh_desc mesh_desc = {.size = sizeof mesh_desc,
                                       .vertex_count = vertex_count,
                                       .triangle_count = vertex_count / 3,
                                       .index_size = 4,
                                       .positions = positions->raw};
    const vrrig_skeleton_desc skeleton_desc = {sizeof skeleton_desc, joint_count, parents, rest, NULL, NULL, NULL};
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_model *model;
    ASSERT_OK(vrrigi_mesh_create(&job, &mesh_desc, &mesh));
    ASSERT_OK(vrrigi_skeleton_create(&job, &skeleton_desc, &skeleton));
    const vrrig_weights *weights = random_weights(&random, vertex_count, joint_count, 4);
    ASSERT_OK(vrrig_model_create(context, mesh, &model, &error));
    ASSERT_OK(vrrig_model_set_rig(test_keep(model), skeleton, weights, NULL, &error));

    const vrrigi_slice file = encoded(model, VRRIG_FORMAT_GLB);
    const uint64_t before = vrrig_context_memory_used(context);
    const vrrig_model *again = decoded(file);
    assert_same_mesh(vrrig_model_mesh(again), mesh, 0);
    for (size_t v = 0; v < vertex_count; v++)
        assert_int_equal(vrrig_model_weights(again)->joints[v * vrrig_model_weights(again)->influences],
                         weights->joints[v * weights->influences]);
    return vrrig_context_memory_used(context) - before;
}

TEST(indices_widen_and_memory_grows_linearly_with_size)
{
    ASSERT_BELOW((double)check_rig_of_size(69000, 600), 12.0 * (double)check_rig_of_size(6900, 60));
}

RUN_TESTS(CASE(writing_and_reading_changes_nothing), CASE(an_added_joint_leaves_the_rest_alone),
          CASE(animations_survive_new_names_and_axes), CASE(a_moved_joint_turns_about_its_new_place),
          CASE(a_removed_joint_hands_its_motion_down), CASE(a_wholly_new_skeleton_skins_every_part_in_place),
          CASE(an_unknown_extension_keeps_every_index_valid), CASE(repeated_edits_do_not_grow_the_file),
          CASE(a_new_rest_pose_moves_vertices_and_morph_targets), CASE(scaling_takes_the_animations_along),
          CASE(vertices_can_be_moved), CASE(a_simpler_mesh_keeps_materials_weights_and_morph_targets),
          CASE(any_rig_and_clip_read_back_as_they_were_written), CASE(misuse_is_refused_and_changes_nothing),
          CASE(any_allocation_may_fail), CASE(so_may_any_of_janssons_in_an_edit),
          CASE(indices_widen_and_memory_grows_linearly_with_size))
