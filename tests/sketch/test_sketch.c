#include "doodles.h"

#include "skin/weights.h"

static vrrig_outline_repairs draw_at(vrrig_sketch *sketch, stroke s, v3 position, float degrees)
{
    vrrig_outline_repairs repairs;
    vrrig_outline_desc desc = outline_of(&s);
    v3_store(desc.position, position);
    quat_store(desc.rotation, quat_about(V3_Z, RADIANS(degrees)));
    ASSERT_OK(vrrig_sketch_draw(sketch, &desc, &repairs, &error));
    return repairs;
}

static vrrig_outline_repairs draw(vrrig_sketch *sketch, stroke s)
{
    return draw_at(sketch, s, V3_ZERO, 0);
}

static vrrig_result cut(vrrig_sketch *sketch, vrrig_cut_style style, v3 point, v3 normal)
{
    vrrig_cut_desc desc;
    vrrig_cut_desc_init(&desc, sizeof desc);
    desc.style = style;
    v3_store(desc.point, point);
    v3_store(desc.normal, normal);
    return vrrig_sketch_cut(sketch, &desc, &error);
}

// Shape 1 onto shape 0, by their joints nearest to two places.
static vrrig_merge_desc merge_near(const vrrig_sketch *sketch, vrrig_merge_kind kind, v3 own, v3 targets)
{
    vrrig_merge_desc desc;
    vrrig_merge_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    desc.shape = 1;
    desc.joint = (uint32_t)vrrig_sketch_nearest_joint(sketch, 1, own.raw);
    desc.target_joint = (uint32_t)vrrig_sketch_nearest_joint(sketch, 0, targets.raw);
    return desc;
}

static uint32_t joint_count(const vrrig_sketch *sketch, uint32_t shape)
{
    return vrrig_skeleton_joint_count(vrrig_sketch_skeleton(sketch, shape));
}

static float capsule_volume(float reach, float radius)
{
    return VRRIGI_PI * radius * radius * (2 * reach + radius * 4 / 3);
}

// Half of a ring that opens downwards, with its ends at x = 0.4 and -0.4.
static stroke arch(void)
{
    stroke s = {.count = 80};
    for (uint32_t i = 0; i < s.count; i++) {
        const float radius = i < 40 ? 0.48f : 0.32f, angle = VRRIGI_PI * (float)(i < 40 ? i : 79 - i) / 39;
        s.points[i][0] = radius * cosf(angle);
        s.points[i][1] = radius * sinf(angle);
    }
    return s;
}

TEST(a_circle_becomes_a_smooth_ball_and_a_sausage_a_capsule)
{
    vrrig_sketch *sketch = new_sketch();
    assert_int_equal(draw(sketch, ellipse(0.5f, 0.5f)), 0);
    const vrrig_mesh *ball = vrrig_sketch_mesh(sketch, 0);
    for (uint32_t v = 0; v < ball->vertex_count; v++) {
        ASSERT_NEAR(v3_length(ball->positions[v]), 0.5, 0.025);
        ASSERT_BELOW(v3_angle(ball->positions[v], ball->normals[v]), RADIANS(4));
    }
    ASSERT_BELOW(check_shape(sketch, 0).sharpest_fold, RADIANS(15));

    draw(sketch, capsule(0.4f, 0.1f));
    ASSERT_NEAR(check_shape(sketch, 1).volume / capsule_volume(0.4f, 0.1f), 1, 0.08);
    assert_int_equal(joint_count(sketch, 1), 2);
    for (uint32_t j = 0; j < 2; j++)
        ASSERT_V3_NEAR(joint_place(sketch, 1, j), v3_make(copysignf(0.4f, joint_place(sketch, 1, j).x), 0, 0), 0.03);
}

TEST(options_shape_the_surface_and_the_skeleton)
{
    vrrig_sketch *sketch = new_sketch();
    const stroke s = arch();
    vrrig_outline_desc desc = outline_of(&s);
    ASSERT_OK(vrrig_sketch_draw(sketch, &desc, NULL, &error));
    desc.name = "tail";
    desc.depth = 0.5f;
    desc.edge_length = 0.015f;
    desc.bone_tolerance = 10;
    desc.position[2] = 3;
    ASSERT_OK(vrrig_sketch_draw(sketch, &desc, NULL, &error));
    desc.max_bone_length = 0.1f;
    ASSERT_OK(vrrig_sketch_draw(sketch, &desc, NULL, &error));

    const vrrig_mesh *flat = vrrig_sketch_mesh(sketch, 1);
    ASSERT_NEAR(flat->high.z, 3.04, 0.004);
    ASSERT_ABOVE(flat->vertex_count, 1.5 * vrrig_sketch_mesh(sketch, 0)->vertex_count);
    assert_in_range(joint_count(sketch, 0), 4, 7);
    assert_int_equal(joint_count(sketch, 1), 2);
    assert_in_range(joint_count(sketch, 2), 8, 10);
    assert_string_equal(vrrig_skeleton_joint_name(vrrig_sketch_skeleton(sketch, 1), 1), "tail1");
}

TEST(each_arm_of_a_star_hangs_from_its_middle_by_a_joint_of_its_own)
{
    stroke s = {.count = 200};
    for (uint32_t i = 0; i < s.count; i++) {
        const float angle = 2 * VRRIGI_PI * (float)i / 200, radius = 0.33f + 0.17f * cosf(5 * angle);
        s.points[i][0] = radius * cosf(angle);
        s.points[i][1] = radius * sinf(angle);
    }
    vrrig_sketch *sketch = new_sketch();
    draw(sketch, s);
    const vrrig_skeleton *skeleton = vrrig_sketch_skeleton(sketch, 0);
    uint32_t arms = 0;
    for (uint32_t j = 1; j < skeleton->joint_count; j++)
        arms += skeleton->parents[j] == 0 && skeleton->deforms[j];
    assert_int_equal(arms, 5);
    ASSERT_V3_NEAR(skeleton->positions[0], V3_ZERO, 0.02);
}

TEST(outlines_are_repaired_by_name)
{
    vrrig_sketch *sketch = new_sketch();
    const stroke neat = ellipse(0.5f, 0.3f);
    stroke backwards = neat, shaky = neat, open = neat, eight = neat, twice = {.count = 2 * neat.count};
    vrrigi_random random = {1};
    for (uint32_t i = 0; i < neat.count; i++) {
        memcpy(backwards.points[i], neat.points[neat.count - 1 - i], sizeof neat.points[i]);
        shaky.points[i][1] += random_between(&random, -0.008f, 0.008f);
        eight.points[i][1] *= 2 * neat.points[i][0];
    }
    for (uint32_t i = 0; i < twice.count; i++)
        memcpy(twice.points[i], neat.points[i % neat.count], sizeof neat.points[i]);
    open.count -= 8;

    assert_int_equal(draw(sketch, neat), 0);
    assert_int_equal(draw(sketch, backwards), 0);
    assert_int_equal(draw(sketch, shaky), 0);
    assert_int_equal(draw(sketch, open), VRRIG_OUTLINE_CLOSED);
    assert_int_equal(draw(sketch, twice), VRRIG_OUTLINE_UNCROSSED);
    const float volume = check_shape(sketch, 0).volume;
    for (uint32_t shape = 1; shape < 5; shape++)
        ASSERT_NEAR(check_shape(sketch, shape).volume / volume, 1, 0.03);
    assert_int_equal(draw(sketch, eight), VRRIG_OUTLINE_UNCROSSED | VRRIG_OUTLINE_THICKENED);
    ASSERT_ABOVE(vrrig_sketch_mesh(sketch, 5)->high.x - vrrig_sketch_mesh(sketch, 5)->low.x, 0.95);
}

TEST(outlines_are_refused_by_name)
{
    static const struct {
        stroke s;
        vrrig_result code;
        const char *words;
    } cases[] = {
        {{2, {{0, 0}, {1, 1}}}, VRRIG_ERROR_UNSUITABLE, "has 2 points"},
        {{3, {{1, 1}, {1, 1}, {1, 1}}}, VRRIG_ERROR_UNSUITABLE, "is a dot"},
        {{3, {{0, 0}, {1, 0.1f}, {2, 0}}}, VRRIG_ERROR_UNSUITABLE, "is a line"},
        {{3, {{0, 0}, {1, 0}, {0, 0.005f}}}, VRRIG_ERROR_UNSUITABLE, "too thin"},
        {{3, {{0, 0}, {1, NAN}, {0, 1}}}, VRRIG_ERROR_DATA, "point 1"},
        {{3, {{0, 0}, {3e38f, 0}, {-3e38f, 1}}}, VRRIG_ERROR_LIMIT, "across"},
        {{3, {{5000, 0}, {5001, 0}, {5000, 1}}}, VRRIG_ERROR_LIMIT, "from the origin"},
    };
    vrrig_sketch *sketch = new_sketch();
    for (size_t i = 0; i < VRRIGI_COUNT_OF(cases); i++) {
        const vrrig_outline_desc desc = outline_of(&cases[i].s);
        ASSERT_FAILS(vrrig_sketch_draw(sketch, &desc, NULL, &error), cases[i].code, cases[i].words);
    }
    const stroke s = ellipse(0.5f, 0.5f);
    vrrig_outline_desc desc = outline_of(&s);
    desc.edge_length = 0.002f;
    ASSERT_FAILS(vrrig_sketch_draw(sketch, &desc, NULL, &error), VRRIG_ERROR_LIMIT, "edge_length");
    desc.edge_length = 0;
    desc.max_bone_length = 1e-5f;
    ASSERT_FAILS(vrrig_sketch_draw(sketch, &desc, NULL, &error), VRRIG_ERROR_LIMIT, "joints");
    desc.depth = 0;
    ASSERT_FAILS(vrrig_sketch_draw(sketch, &desc, NULL, &error), VRRIG_ERROR_ARGUMENT, "depth");
    assert_int_equal(vrrig_sketch_undo_count(sketch), 0);
}

TEST(a_sharp_cut_is_flat_and_a_smooth_one_round)
{
    vrrig_sketch *sketch = new_sketch();
    draw(sketch, capsule(0.4f, 0.1f));
    const float whole = check_shape(sketch, 0).volume;
    ASSERT_OK(cut(sketch, VRRIG_CUT_SHARP, v3_make(0.1f, 0, 0), V3_X));
    const survey behind = check_shape(sketch, 0), before = check_shape(sketch, 1);
    ASSERT_NEAR((behind.volume + before.volume) / whole, 1, 0.01);
    ASSERT_NEAR(behind.sharpest_fold, RADIANS(90), RADIANS(10));
    ASSERT_NEAR(vrrig_sketch_mesh(sketch, 0)->high.x, 0.1, 1e-4);
    ASSERT_NEAR(vrrig_sketch_mesh(sketch, 1)->low.x, 0.1, 1e-4);

    vrrig_sketch_undo(sketch);
    ASSERT_OK(cut(sketch, VRRIG_CUT_SMOOTH, v3_make(0.1f, 0, 0), V3_X));
    for (uint32_t shape = 0; shape < 2; shape++) {
        const survey s = check_shape(sketch, shape);
        ASSERT_BELOW(s.sharpest_fold, RADIANS(35));
        assert_int_equal(s.stray_joints, 0);
        assert_int_equal(joint_count(sketch, shape), 2);
    }
}

TEST(a_cut_takes_only_the_nearest_limb)
{
    vrrig_sketch *sketch = new_sketch();
    draw(sketch, arch());
    ASSERT_OK(cut(sketch, VRRIG_CUT_SHARP, v3_make(0.3f, 0.2f, 0), v3_negate(V3_Y)));
    ASSERT_BELOW(vrrig_sketch_mesh(sketch, 0)->low.y, 0.02);
    ASSERT_ABOVE(vrrig_sketch_mesh(sketch, 1)->low.x, 0.2);
}

TEST(two_arches_make_a_ring_which_one_cut_parts)
{
    vrrig_sketch *sketch = new_sketch();
    draw(sketch, arch());
    ASSERT_OK(vrrig_sketch_copy(sketch, 0, (float[]){0, 2, 0, 0.1f}, &error));
    ASSERT_NEAR(check_shape(sketch, 1).volume, check_shape(sketch, 0).volume, 1e-5);
    ASSERT_NEAR(vrrig_sketch_mesh(sketch, 1)->low.y, 0.1 - vrrig_sketch_mesh(sketch, 0)->high.y, 1e-5);
    const vrrig_merge_desc desc = merge_near(sketch, VRRIG_MERGE_CONNECT, V3_X, V3_X);
    ASSERT_OK(vrrig_sketch_merge(sketch, &desc, &error));
    assert_int_equal(check_shape(sketch, 0).genus, 1);
    ASSERT_OK(cut(sketch, VRRIG_CUT_SMOOTH, v3_make(0, 0.4f, 0), V3_X));
    assert_int_equal(check_shape(sketch, 0).genus + check_shape(sketch, 1).genus, 0);
}

TEST(each_kind_of_merge_leaves_one_surface_and_its_own_number_of_joints)
{
    vrrig_sketch *sketch = new_sketch();
    draw(sketch, capsule(0.4f, 0.12f));
    draw_at(sketch, capsule(0.25f, 0.07f), v3_make(0.2f, 0.7f, 0), 80);
    const v3 root = joint_place(sketch, 0, 0), tip = joint_place(sketch, 0, 1);
    const v3 own = joint_place(sketch, 1, (uint32_t)vrrig_sketch_nearest_joint(sketch, 1, V3_ZERO.raw));
    const v3 seats[] = {tip, v3_lerp(root, tip, 0.3f), own};
    for (vrrig_merge_kind kind = 0; kind < 3; kind++) {
        vrrig_merge_desc desc = merge_near(sketch, kind, V3_ZERO, tip);
        desc.along = 0.3f;
        ASSERT_OK(vrrig_sketch_merge(sketch, &desc, &error));
        const survey s = check_shape(sketch, 0);
        assert_int_equal(vrrig_sketch_shape_count(sketch), 1);
        assert_int_equal(s.genus + (int32_t)s.stray_joints, 0);
        ASSERT_BELOW(s.sharpest_fold, RADIANS(75)); // unrounded, the bridge would meet the trunk at 140
        ASSERT_BELOW(distance_from_global(sketch, 0), 0.02);

        const vrrig_skeleton *skeleton = vrrig_sketch_skeleton(sketch, 0);
        assert_int_equal(skeleton->joint_count, kind == VRRIG_MERGE_SNAP ? 3 : 4);
        ASSERT_V3_NEAR(skeleton->positions[0], root, 1e-6);
        ASSERT_V3_NEAR(skeleton->positions[skeleton->parents[skeleton->joint_count - 1]], seats[kind], 1e-5);
        vrrig_sketch_undo(sketch);
    }
}

TEST(shapes_that_coincide_or_nest_merge_too)
{
    vrrig_sketch *sketch = new_sketch();
    draw(sketch, capsule(0.4f, 0.12f));
    const float whole = check_shape(sketch, 0).volume;
    for (int other = 0; other < 3; other++) {
        if (other == 0)
            ASSERT_OK(vrrig_sketch_copy(sketch, 0, NULL, &error));
        else if (other == 1)
            draw(sketch, ellipse(0.06f, 0.05f));
        else
            ASSERT_OK(cut(sketch, VRRIG_CUT_SHARP, V3_ZERO, V3_X));
        const vrrig_merge_desc desc = merge_near(sketch, VRRIG_MERGE_CONNECT, V3_ZERO, V3_ZERO);
        ASSERT_OK(vrrig_sketch_merge(sketch, &desc, &error));
        const survey s = check_shape(sketch, 0);
        assert_int_equal(s.genus, 0);
        ASSERT_NEAR(s.volume / whole, 1, 0.05);
        vrrig_sketch_undo(sketch);
        vrrig_sketch_undo(sketch);
    }
}

TEST(a_twist_keeps_its_girth_and_the_next_edit_keeps_the_pose)
{
    vrrig_sketch *sketch = new_sketch();
    const stroke s = capsule(0.4f, 0.1f);
    vrrig_outline_desc desc = outline_of(&s);
    desc.max_bone_length = 0.5f;
    ASSERT_OK(vrrig_sketch_draw(sketch, &desc, NULL, &error));
    pose_shape(sketch, 0, 1, quat_about(V3_X, RADIANS(150)), V3_ZERO);
    const vrrig_mesh *posed = vrrig_sketch_posed_mesh(sketch, 0);
    for (uint32_t v = 0; v < posed->vertex_count; v++)
        if (fabsf(posed->positions[v].x) < 0.3f)
            ASSERT_ABOVE(v3_length(v3_reject(posed->positions[v], V3_X)), 0.09);

    vrrig_sketch_undo(sketch);
    pose_shape(sketch, 0, 1, quat_about(V3_Y, RADIANS(60)), V3_Y);
    const v3 tip = joint_place(sketch, 0, 2), root = joint_place(sketch, 0, 0);
    ASSERT_OK(cut(sketch, VRRIG_CUT_SMOOTH, v3_lerp(root, V3_Y, 0.4f), v3_sub(root, V3_Y)));
    ASSERT_V3_NEAR(vrrig_sketch_skeleton(sketch, 0)->positions[2], tip, 1e-5);
    assert_ptr_equal(vrrig_sketch_mesh(sketch, 0), vrrig_sketch_posed_mesh(sketch, 0));
    ASSERT_BELOW(distance_from_global(sketch, 0), 0.02);
}

TEST(steps_are_undone_and_redone_and_a_drag_is_one)
{
    vrrig_sketch *sketch = new_sketch();
    draw(sketch, capsule(0.4f, 0.1f));
    const vrrig_mesh *drawn = test_keep(vrrig_mesh_retain(vrrig_sketch_mesh(sketch, 0)));
    vrrig_transform pose[2];
    ASSERT_OK(vrrig_sketch_get_pose(sketch, 0, pose, 2, &error));
    for (int i = 0; i < 5; i++) {
        pose[0].position[1] += 1;
        ASSERT_OK(vrrig_sketch_set_pose(sketch, 0, pose, 2, VRRIG_SKETCH_POSE_CONTINUE, &error));
    }
    ASSERT_OK(vrrig_sketch_remove(sketch, 0, &error));
    assert_int_equal(vrrig_sketch_undo_count(sketch), 3);
    assert_null(vrrig_sketch_mesh(sketch, 0));

    assert_true(vrrig_sketch_undo(sketch));
    ASSERT_NEAR(joint_place(sketch, 0, 0).y, 5, 0.01);
    assert_true(vrrig_sketch_undo(sketch));
    assert_ptr_equal(vrrig_sketch_posed_mesh(sketch, 0), drawn);
    assert_true(vrrig_sketch_undo(sketch));
    assert_false(vrrig_sketch_undo(sketch));
    assert_true(vrrig_sketch_redo(sketch));
    assert_int_equal(vrrig_sketch_redo_count(sketch), 2);
    ASSERT_OK(vrrig_sketch_copy(sketch, 0, NULL, &error));
    assert_false(vrrig_sketch_redo(sketch));
}

TEST(a_refused_edit_changes_nothing)
{
    vrrig_sketch *sketch = new_sketch();
    draw(sketch, capsule(0.4f, 0.1f));
    ASSERT_OK(vrrig_sketch_copy(sketch, 0, NULL, &error));
    ASSERT_OK(vrrig_sketch_remove(sketch, 1, &error));
    vrrig_sketch_undo(sketch);
    const vrrig_mesh *mesh = vrrig_sketch_posed_mesh(sketch, 0);

    ASSERT_FAILS(cut(sketch, VRRIG_CUT_SHARP, V3_Y, V3_Y), VRRIG_ERROR_UNSUITABLE, "misses");
    ASSERT_FAILS(cut(sketch, VRRIG_CUT_SHARP, v3_make(mesh->high.x - 1e-6f, 0, 0), V3_X), VRRIG_ERROR_UNSUITABLE,
                 "grazes");
    ASSERT_FAILS(cut(sketch, VRRIG_CUT_SHARP, V3_ZERO, V3_ZERO), VRRIG_ERROR_ARGUMENT, "normal");
    ASSERT_FAILS(cut(sketch, 2, V3_ZERO, V3_X), VRRIG_ERROR_ARGUMENT, "style");
    vrrig_merge_desc desc = merge_near(sketch, VRRIG_MERGE_SPLIT, V3_X, joint_place(sketch, 0, 0));
    ASSERT_FAILS(vrrig_sketch_merge(sketch, &desc, &error), VRRIG_ERROR_ARGUMENT, "is the root");
    desc.joint = 2;
    ASSERT_FAILS(vrrig_sketch_merge(sketch, &desc, &error), VRRIG_ERROR_ARGUMENT, "joint is 2");
    desc.target = 1;
    ASSERT_FAILS(vrrig_sketch_merge(sketch, &desc, &error), VRRIG_ERROR_ARGUMENT, "with itself");
    ASSERT_FAILS(vrrig_sketch_remove(sketch, 2, &error), VRRIG_ERROR_ARGUMENT, "no shape 2");
    ASSERT_FAILS(vrrig_sketch_copy(sketch, 0, (float[4]){0}, &error), VRRIG_ERROR_ARGUMENT, "mirror");
    vrrig_transform pose[2];
    ASSERT_OK(vrrig_sketch_get_pose(sketch, 0, pose, 2, &error));
    pose[0].scale[1] = 2;
    ASSERT_FAILS(vrrig_sketch_set_pose(sketch, 0, pose, 2, 0, &error), VRRIG_ERROR_DATA, "uneven");

    assert_ptr_equal(vrrig_sketch_posed_mesh(sketch, 0), mesh);
    assert_int_equal(vrrig_sketch_shape_count(sketch), 2);
    assert_int_equal(vrrig_sketch_redo_count(sketch), 1);
}

TEST(several_shapes_are_extracted_under_one_root)
{
    vrrig_sketch *sketch = new_sketch();
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    ASSERT_FAILS(vrrig_sketch_extract(sketch, &mesh, &skeleton, &weights, &error), VRRIG_ERROR_UNSUITABLE, "no shapes");
    draw(sketch, capsule(0.4f, 0.1f));
    ASSERT_OK(vrrig_sketch_copy(sketch, 0, NULL, &error));
    pose_shape(sketch, 1, 0, QUAT_IDENTITY, V3_Y);
    ASSERT_OK(vrrig_sketch_extract(sketch, &mesh, &skeleton, &weights, &error));
    ASSERT_OK(vrrigi_weights_check(test_keep(weights), test_keep(mesh), test_keep(skeleton), &error));
    assert_int_equal(skeleton->joint_count, 5);
    assert_string_equal(skeleton->names[0], "root");
    assert_string_equal(skeleton->names[3], "joint2");
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        assert_int_equal(weights->joints[(size_t)4 * v], mesh->positions[v].y < 0.5f ? 1 : 3);
}

// A step that fails must leave the history where it was.
#define STEP(call)                                                                                                     \
    if (result == VRRIG_OK) {                                                                                          \
        const uint32_t steps = vrrig_sketch_undo_count(sketch);                                                        \
        result = (call);                                                                                               \
        assert_int_equal(vrrig_sketch_undo_count(sketch), steps + (result == VRRIG_OK));                               \
    }

typedef struct outcome {
    int watched; // which edit gets the progress callback
    double sum;  // of the last shape's coordinates and weights
} outcome;

static vrrig_result make_and_edit(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    outcome *o = argument;
    const stroke s = capsule(0.3f, 0.1f);
    vrrig_outline_desc outline = outline_of(&s);
    vrrig_cut_desc slice;
    vrrig_merge_desc merge;
    vrrig_cut_desc_init(&slice, sizeof slice);
    vrrig_merge_desc_init(&merge, sizeof merge);
    outline.edge_length = 1;
    outline.smoothing = 0.03f;
    v3_store(slice.normal, V3_X);
    merge.kind = VRRIG_MERGE_CONNECT;
    merge.shape = 1;
    *(o->watched == 0 ? &outline.progress : o->watched == 1 ? &slice.progress : &merge.progress) = progress;
    outline.progress_user = slice.progress_user = merge.progress_user = user;
    const vrrig_transform pose[2] = {transform_make(v3_make(0, 0.5f, 0), QUAT_IDENTITY),
                                     transform_make(v3_make(0.2f, 0, 0), QUAT_IDENTITY)};

    vrrig_sketch *sketch = NULL;
    vrrig_result result = vrrig_sketch_create(own, &sketch, &error);
    STEP(vrrig_sketch_draw(sketch, &outline, NULL, &error))
    STEP(vrrig_sketch_cut(sketch, &slice, &error))
    STEP(vrrig_sketch_set_pose(sketch, 1, pose, 2, 0, &error))
    STEP(vrrig_sketch_merge(sketch, &merge, &error))
    STEP(vrrig_sketch_copy(sketch, 0, (float[]){1, 0, 0, 1}, &error))
    o->sum = 0;
    for (size_t v = 0; result == VRRIG_OK && v < vrrig_sketch_mesh(sketch, 1)->vertex_count; v++)
        o->sum +=
            (double)vrrig_sketch_mesh(sketch, 1)->positions[v].y + vrrig_sketch_weights(sketch, 1)->weights[4 * v];
    vrrig_sketch_destroy(sketch);
    return result;
}

TEST(running_out_of_memory_or_cancelling_changes_nothing)
{
    test_fail_allocations(make_and_edit, &(outcome){0}, test_is_thorough() ? 1 : 37);
    for (int watched = 0; watched < 3; watched++)
        test_cancel_everywhere(make_and_edit, &(outcome){.watched = watched});
}

TEST(the_number_of_threads_does_not_matter)
{
    vrrig_context *single;
    outcome alone = {0}, shared = {0};
    ASSERT_OK(vrrig_context_create(&(vrrig_context_desc){.size = sizeof(vrrig_context_desc), .thread_count = 1},
                                   &single, &error));
    ASSERT_OK(make_and_edit(single, NULL, NULL, &alone));
    ASSERT_OK(make_and_edit(context, NULL, NULL, &shared));
    vrrig_context_destroy(single);
    assert_true(alone.sum == shared.sum);
}

RUN_TESTS(CASE(a_circle_becomes_a_smooth_ball_and_a_sausage_a_capsule),
          CASE(options_shape_the_surface_and_the_skeleton),
          CASE(each_arm_of_a_star_hangs_from_its_middle_by_a_joint_of_its_own), CASE(outlines_are_repaired_by_name),
          CASE(outlines_are_refused_by_name), CASE(a_sharp_cut_is_flat_and_a_smooth_one_round),
          CASE(a_cut_takes_only_the_nearest_limb), CASE(two_arches_make_a_ring_which_one_cut_parts),
          CASE(each_kind_of_merge_leaves_one_surface_and_its_own_number_of_joints),
          CASE(shapes_that_coincide_or_nest_merge_too), CASE(a_twist_keeps_its_girth_and_the_next_edit_keeps_the_pose),
          CASE(steps_are_undone_and_redone_and_a_drag_is_one), CASE(a_refused_edit_changes_nothing),
          CASE(several_shapes_are_extracted_under_one_root), CASE(running_out_of_memory_or_cancelling_changes_nothing),
          CASE(the_number_of_threads_does_not_matter))
