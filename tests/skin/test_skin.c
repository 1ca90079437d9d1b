#include "support/test.h"

#include "core/context.h"
#include "skin/palette.h"
#include "skin/weights.h"

enum {
    JOINTS = 9,
    VERTICES = 261
};

typedef struct vertex {
    v3 position, normal;
    float tangent[4];
    float untouched;
} vertex;

typedef struct scene {
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_transform rest[JOINTS], pose[JOINTS];
    vertex vertices[VERTICES];
} scene;

static scene *random_scene(uint64_t seed, uint32_t influences)
{
    vrrigi_random random = {seed};
    scene *s = TEST_ARRAY(scene, 1);
    int32_t parents[JOINTS];
    for (uint32_t j = 0; j < JOINTS; j++) {
        parents[j] = (int32_t)random_below(&random, j + 1) - 1;
        s->rest[j] = transform_make(random_in_ball(&random), random_rotation(&random, 3));
        s->pose[j] = transform_make(random_in_ball(&random), random_rotation(&random, 3));
    }
    const vrrig_skeleton_desc desc = {.joint_count = JOINTS, .parents = parents, .rest = s->rest};
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &s->skeleton));

    ASSERT_OK(vrrigi_weights_allocate(&job, VERTICES, JOINTS, influences, &s->weights));
    for (uint32_t v = 0; v < VERTICES; v++) {
        s->vertices[v] =
            (vertex){random_in_ball(&random), v3_unit(random_in_ball(&random)), {0, 0, 0, v % 2 ? 1 : -1}, 7};
        v3_store(s->vertices[v].tangent, v3_perpendicular(s->vertices[v].normal));
        vrrigi_influence given[VRRIG_MAX_INFLUENCES];
        const uint32_t count = 1 + random_below(&random, 1 + v / 8 % influences);
        for (uint32_t k = 0; k < count; k++)
            given[k] = (vrrigi_influence){random_below(&random, JOINTS), random_between(&random, 0.01f, 1)};
        assert_true(vrrigi_weights_set(s->weights, v, given, count));
    }
    return s;
}

static vrrig_palette *posed_palette(const scene *s, vrrig_skinning skinning)
{
    vrrig_palette *palette;
    ASSERT_OK(vrrig_palette_create(context, s->skeleton, skinning, &palette, &error));
    ASSERT_OK(vrrig_palette_set_pose(test_keep(palette), s->pose, JOINTS, &error));
    return palette;
}

static vrrig_skin_desc in_place(vertex *vertices, int stream_count)
{
    vrrig_skin_desc desc;
    vrrig_skin_desc_init(&desc, sizeof desc);
    desc.vertex_count = VERTICES;
    desc.positions = desc.out_positions = vertices->position.raw;
    desc.normals = desc.out_normals = stream_count > 1 ? vertices->normal.raw : NULL;
    desc.tangents = desc.out_tangents = stream_count > 2 ? vertices->tangent : NULL;
    desc.position_stride = desc.normal_stride = desc.tangent_stride = sizeof *vertices;
    desc.out_position_stride = desc.out_normal_stride = desc.out_tangent_stride = sizeof *vertices;
    return desc;
}

static vertex *copy_vertices(const scene *s)
{
    return memcpy(TEST_ARRAY(vertex, VERTICES), s->vertices, sizeof s->vertices);
}

static vertex *skinned(const scene *s, const vrrig_palette *palette, int stream_count)
{
    vertex *vertices = copy_vertices(s);
    const vrrig_skin_desc desc = in_place(vertices, stream_count);
    ASSERT_OK(vrrig_skin(palette, s->weights, &desc, &error));
    return vertices;
}

static void assert_same_vertices(const vertex *a, const vertex *b)
{
    for (int v = 0; v < VERTICES; v++) {
        ASSERT_V3_NEAR(a[v].position, b[v].position, 2e-5);
        ASSERT_V3_NEAR(a[v].normal, b[v].normal, 1e-4);
        ASSERT_V3_NEAR(v3_load(a[v].tangent), v3_load(b[v].tangent), 1e-4);
        assert_true(a[v].tangent[3] == (v % 2 ? 1 : -1) && a[v].untouched == 7);
    }
}

TEST(every_kernel_agrees_with_the_scalar_one)
{
    for (uint32_t round = 0; round < 2 * 3 * VRRIG_MAX_INFLUENCES; round++) {
        const scene *s = random_scene(round, 1 + round / 6);
        const int stream_count = 1 + (int)(round / 2 % 3);
        vrrig_palette *palette = posed_palette(s, round % 2);
        const vertex *chosen = skinned(s, palette, stream_count);
        palette->kernels = vrrigi_skin_kernels_128();
        const vertex *narrow = skinned(s, palette, stream_count);
        palette->kernels = vrrigi_skin_kernels_scalar();
        const vertex *reference = skinned(s, palette, stream_count);
        assert_same_vertices(chosen, reference);
        assert_same_vertices(narrow, reference);
    }
    print_message("AVX2 %s\n", context->has_avx2 ? "was tested" : "is not available here");
}

TEST(linear_blending_is_the_weighted_sum_of_the_palette)
{
    const scene *s = random_scene(1, 4);
    const vrrig_palette *palette = posed_palette(s, VRRIG_SKINNING_LINEAR);
    vrrig_matrix matrices[JOINTS], posed[JOINTS];
    ASSERT_OK(vrrig_palette_get_matrices(palette, matrices, JOINTS, &error));
    ASSERT_OK(vrrig_skeleton_get_matrices(s->skeleton, s->pose, posed, JOINTS, &error));
    for (int j = 0; j < JOINTS; j++)
        ASSERT_V3_NEAR(m4_point(m4_load(matrices[j].m), s->skeleton->positions[j]), v3_load(posed[j].m + 12), 1e-5);

    const vertex *result = skinned(s, palette, 2);
    for (int v = 0; v < VERTICES; v++) {
        v3 sum = V3_ZERO;
        for (int i = 4 * v; i < 4 * v + 4; i++)
            sum = v3_add_scaled(sum, m4_point(m4_load(matrices[s->weights->joints[i]].m), s->vertices[v].position),
                                s->weights->weights[i]);
        ASSERT_V3_NEAR(result[v].position, sum, 1e-5);
        ASSERT_NEAR(v3_length(result[v].normal), 1, 1e-5);
    }
}

TEST(both_methods_move_a_rigid_vertex_alike_under_any_scale)
{
    scene *s = random_scene(2, 1);
    for (int round = 0; round < 2; round++) {
        assert_same_vertices(skinned(s, posed_palette(s, VRRIG_SKINNING_DUAL_QUAT), 3),
                             skinned(s, posed_palette(s, VRRIG_SKINNING_LINEAR), 3));
        v3_store(s->pose[0].scale, v3_make(0.5f, 1.5f, -1));
    }
}

TEST(dual_quaternions_keep_the_girth_of_a_twist)
{
    scene *s = random_scene(3, 4);
    const int32_t parents[JOINTS] = {VRRIG_NONE};
    for (int j = 0; j < JOINTS; j++)
        s->rest[j] = s->pose[j] = transform_make(V3_ZERO, QUAT_IDENTITY);
    ASSERT_OK(vrrigi_skeleton_create(
        &job, &(vrrig_skeleton_desc){.joint_count = JOINTS, .parents = parents, .rest = s->rest}, &s->skeleton));
    quat_store(s->pose[1].rotation, quat_about(V3_X, RADIANS(-160)));
    s->vertices[0].position = V3_Y;
    vrrigi_weights_set(s->weights, 0, (vrrigi_influence[]){{0, 1}, {1, 1}}, 2);

    const v3 halfway = quat_rotate(quat_about(V3_X, RADIANS(-80)), V3_Y);
    ASSERT_V3_NEAR(skinned(s, posed_palette(s, VRRIG_SKINNING_DUAL_QUAT), 1)->position, halfway, 1e-5);
    ASSERT_NEAR(v3_length(skinned(s, posed_palette(s, VRRIG_SKINNING_LINEAR), 1)->position), cosf(RADIANS(80)), 1e-5);
}

TEST(ranges_give_the_same_bits_as_one_call_and_allocate_nothing)
{
    const scene *s = random_scene(4, 4);
    vrrig_palette *palette = posed_palette(s, VRRIG_SKINNING_LINEAR);
    const vertex *whole = skinned(s, palette, 3);
    vertex *parts = copy_vertices(s);
    vrrig_skin_desc desc = in_place(parts, 3);
    const uint64_t allocations = test_allocation_count();
    ASSERT_OK(vrrig_palette_set_pose(palette, s->pose, JOINTS, &error));
    for (desc.first = 0; desc.first < VERTICES; desc.first = desc.end) {
        desc.end = desc.first + 13;
        ASSERT_OK(vrrig_skin(palette, s->weights, &desc, &error));
    }
    assert_int_equal(test_allocation_count(), allocations);
    assert_memory_equal(parts, whole, sizeof s->vertices);
}

TEST(packed_arrays_are_not_overrun)
{
    const scene *s = random_scene(5, 4);
    v3 *in = TEST_ARRAY(v3, VERTICES), *out = TEST_ARRAY(v3, VERTICES + 1);
    for (int v = 0; v < VERTICES; v++)
        in[v] = s->vertices[v].position;
    vrrig_skin_desc desc;
    vrrig_skin_desc_init(&desc, sizeof desc);
    desc.vertex_count = VERTICES;
    desc.positions = in->raw;
    desc.out_positions = out->raw;
    const vrrig_palette *palette = posed_palette(s, VRRIG_SKINNING_LINEAR);
    ASSERT_OK(vrrig_skin(palette, s->weights, &desc, &error));
    const vertex *expected = skinned(s, palette, 1);
    for (int v = 0; v <= VERTICES; v++)
        ASSERT_V3_NEAR(out[v], v < VERTICES ? expected[v].position : V3_ZERO, 0);
}

static vrrig_skinner *skinner_of(const scene *s, bool has_tangents)
{
    vrrig_mesh_desc desc = {sizeof desc, VERTICES, VERTICES / 3, 4, .positions = s->vertices->position.raw};
    desc.normals = s->vertices->normal.raw;
    desc.tangents = has_tangents ? s->vertices->tangent : NULL;
    desc.position_stride = desc.normal_stride = desc.tangent_stride = sizeof(vertex);
    vrrig_mesh *mesh;
    vrrig_skinner *skinner;
    ASSERT_OK(vrrigi_mesh_create(&job, &desc, &mesh));
    ASSERT_OK(vrrig_skinner_create(context, mesh, s->weights, &skinner, &error));
    return test_keep(skinner);
}

static vrrig_skin_desc outputs_only(vertex *vertices, int stream_count)
{
    vrrig_skin_desc desc = in_place(vertices, stream_count);
    desc.positions = desc.normals = desc.tangents = NULL;
    return desc;
}

TEST(a_skinner_gives_the_same_vertices_in_its_own_order)
{
    const vrrigi_skin_kernels kernels[] = {vrrigi_skin_kernels_scalar(), vrrigi_skin_kernels_128()};
    for (uint32_t round = 0; round < 3 * 3 * VRRIG_MAX_INFLUENCES; round++) {
        scene *s = random_scene(round, 1 + round / 9);
        s->pose[1].scale[0] = round % 3 == 2 ? 1.3f : 1;
        vrrig_palette *palette = posed_palette(s, round % 3 > 0);
        const vertex *expected = skinned(s, palette, 3);
        if (round / 3 % 3 < 2)
            palette->kernels = kernels[round / 3 % 3];
        const vrrig_skinner *skinner = skinner_of(s, true);
        vertex *sorted = copy_vertices(s), *unsorted = copy_vertices(s);
        const vrrig_skin_desc desc = outputs_only(sorted, 3);
        uint32_t remap[VERTICES];
        ASSERT_OK(vrrig_skinner_apply(skinner, palette, &desc, &error));
        ASSERT_OK(vrrig_skinner_get_remap(skinner, remap, VERTICES, &error));
        for (int v = 0; v < VERTICES; v++)
            unsorted[v] = sorted[remap[v]];
        assert_same_vertices(unsorted, expected);
    }
}

// As on a real body: many vertices on one joint, long stretches between two or three, and a few with more.
static scene *limb_scene(uint64_t seed)
{
    scene *s = random_scene(seed, 4);
    for (uint32_t v = 0; v < 200; v++) {
        vrrigi_influence given[] = {{v / 50, 1}, {8, v < 100 ? 0 : (float)v / 150}, {7, v < 150 ? 0 : 0.3f}};
        assert_true(vrrigi_weights_set(s->weights, v, given, 3));
        s->vertices[v].normal = v3_scale(s->vertices[v].normal, (float)(v % 3));
    }
    return s;
}

TEST(runs_of_few_joints_skin_like_the_rest_under_any_scale)
{
    const v3 scales[] = {{{1, 1, 1}}, {{-2, 2, 2}}, {{0.5f, 1, 1.5f}}, {{1, 1.001f, 1}}};
    for (uint32_t round = 0; round < 2 * VRRIGI_COUNT_OF(scales); round++) {
        scene *s = limb_scene(round);
        for (int j = 0; j < JOINTS; j++)
            v3_store(s->pose[j].scale, j < 2 ? scales[round / 2] : scales[0]);
        vrrig_palette *palette = posed_palette(s, VRRIG_SKINNING_LINEAR);
        const vrrigi_skin_kernels tested = round % 2 ? palette->kernels : vrrigi_skin_kernels_128();
        palette->kernels = vrrigi_skin_kernels_scalar();
        const vertex *expected = skinned(s, palette, 3);
        palette->kernels = tested;
        assert_same_vertices(skinned(s, palette, 3), expected);

        const vrrig_skinner *skinner = skinner_of(s, true);
        uint32_t remap[VERTICES];
        vertex *sorted = copy_vertices(s), *unsorted = copy_vertices(s);
        vrrig_skin_desc desc = outputs_only(sorted, 3);
        ASSERT_OK(vrrig_skinner_get_remap(skinner, remap, VERTICES, &error));
        ASSERT_OK(vrrig_skinner_apply(skinner, palette, &desc, &error));
        for (int v = 0; v < VERTICES; v++)
            unsorted[v] = sorted[remap[v]];
        assert_same_vertices(unsorted, expected);

        // Packed, and split within the runs, it gives the same bits.
        v3 *positions = TEST_ARRAY(v3, VERTICES), *normals = TEST_ARRAY(v3, VERTICES);
        desc = (vrrig_skin_desc){sizeof desc, VERTICES, .out_positions = positions->raw, .out_normals = normals->raw};
        for (; desc.first < VERTICES; desc.first = desc.end) {
            desc.end = desc.first + 21;
            ASSERT_OK(vrrig_skinner_apply(skinner, palette, &desc, &error));
        }
        for (int v = 0; v < VERTICES; v++) {
            ASSERT_V3_NEAR(positions[v], sorted[v].position, 0);
            ASSERT_V3_NEAR(normals[v], sorted[v].normal, 0);
        }
    }
}

TEST(packed_positions_and_normals_give_the_bits_of_interleaved_ones)
{
    const scene *s = limb_scene(9);
    for (vrrig_skinning method = 0; method < 2; method++) {
        const vrrig_palette *palette = posed_palette(s, method);
        v3 *positions = TEST_ARRAY(v3, VERTICES), *normals = TEST_ARRAY(v3, VERTICES);
        for (int v = 0; v < VERTICES; v++) {
            positions[v] = s->vertices[v].position;
            normals[v] = s->vertices[v].normal;
        }
        vrrig_skin_desc desc = {sizeof desc, VERTICES, .end = VERTICES};
        desc.positions = desc.out_positions = positions->raw;
        desc.normals = desc.out_normals = normals->raw;
        ASSERT_OK(vrrig_skin(palette, s->weights, &desc, &error));
        const vertex *expected = skinned(s, palette, 2);
        for (int v = 0; v < VERTICES; v++) {
            ASSERT_V3_NEAR(positions[v], expected[v].position, 0);
            ASSERT_V3_NEAR(normals[v], expected[v].normal, 0);
        }
    }
}

TEST(a_skinner_fills_packed_ranges_exactly_and_allocates_nothing)
{
    const scene *s = random_scene(7, 4);
    const vrrig_palette *palette = posed_palette(s, VRRIG_SKINNING_LINEAR);
    const vrrig_skinner *skinner = skinner_of(s, false);
    vertex *whole = copy_vertices(s);
    vrrig_skin_desc desc = outputs_only(whole, 3);
    ASSERT_FAILS(vrrig_skinner_apply(skinner, palette, &desc, &error), VRRIG_ERROR_ARGUMENT, "no tangents");
    desc = in_place(whole, 1);
    ASSERT_FAILS(vrrig_skinner_apply(skinner, palette, &desc, &error), VRRIG_ERROR_ARGUMENT, "positions must be NULL");
    desc = outputs_only(whole, 1);
    ASSERT_OK(vrrig_skinner_apply(skinner, palette, &desc, &error));

    v3 *packed = TEST_ARRAY(v3, VERTICES + 1);
    const uint64_t allocations = test_allocation_count();
    desc.out_positions = packed->raw;
    desc.out_position_stride = 0;
    for (desc.first = 0; desc.first < VERTICES; desc.first = desc.end) {
        desc.end = 2 * desc.first + 3;
        ASSERT_OK(vrrig_skinner_apply(skinner, palette, &desc, &error));
        for (uint32_t v = 0; v <= VERTICES; v++)
            ASSERT_V3_NEAR(packed[v], v < u32_min(desc.end, VERTICES) ? whole[v].position : V3_ZERO, 0);
    }
    assert_int_equal(test_allocation_count(), allocations);
}

static vrrig_result sort_vertices(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    (void)progress, (void)user;
    const scene *s = argument;
    const vrrig_mesh mesh = {.vertex_count = VERTICES, .positions = (v3[VERTICES]){{{0}}}};
    vrrig_skinner *skinner = NULL;
    const vrrig_result result = vrrig_skinner_create(own, &mesh, s->weights, &skinner, &error);
    vrrig_skinner_destroy(skinner);
    return result;
}

TEST(a_skinner_survives_failed_allocations)
{
    test_fail_allocations(sort_vertices, random_scene(8, 4), 1);
}

TEST(mismatches_are_named)
{
    scene *s = random_scene(6, 4);
    vrrig_palette *palette = posed_palette(s, VRRIG_SKINNING_LINEAR);
    vrrig_skin_desc desc = in_place(s->vertices, 3);
    desc.out_normals = NULL;
    ASSERT_FAILS(vrrig_skin(palette, s->weights, &desc, &error), VRRIG_ERROR_ARGUMENT, "out_normals is NULL");
    desc.vertex_count--;
    ASSERT_FAILS(vrrig_skin(palette, s->weights, &desc, &error), VRRIG_ERROR_ARGUMENT, "for 261 vertices");
    ASSERT_FAILS(vrrig_palette_set_pose(palette, s->pose, 3, &error), VRRIG_ERROR_ARGUMENT, "has 3 joints");
    s->pose[2].position[1] = NAN;
    ASSERT_FAILS(vrrig_palette_set_pose(palette, s->pose, JOINTS, &error), VRRIG_ERROR_DATA, "joint2");
}

RUN_TESTS(CASE(every_kernel_agrees_with_the_scalar_one), CASE(linear_blending_is_the_weighted_sum_of_the_palette),
          CASE(both_methods_move_a_rigid_vertex_alike_under_any_scale),
          CASE(dual_quaternions_keep_the_girth_of_a_twist),
          CASE(ranges_give_the_same_bits_as_one_call_and_allocate_nothing), CASE(packed_arrays_are_not_overrun),
          CASE(a_skinner_gives_the_same_vertices_in_its_own_order),
          CASE(runs_of_few_joints_skin_like_the_rest_under_any_scale),
          CASE(packed_positions_and_normals_give_the_bits_of_interleaved_ones),
          CASE(a_skinner_fills_packed_ranges_exactly_and_allocates_nothing),
          CASE(a_skinner_survives_failed_allocations), CASE(mismatches_are_named))
