#include "support/test.h"

#include "mesh/mesh.h"
#include "skeleton/skeleton.h"

// Test shapes are overlapping capsules, whose axes are the true skeleton.
typedef struct stick {
    float from[3], to[3], radius;
} stick;

enum {
    AROUND = 12,
    RINGS = 8,
    STICK_VERTICES = AROUND * RINGS,
    STICK_TRIANGLES = 2 * AROUND * (RINGS - 1)
};

#define STICKS(array) array, VRRIGI_COUNT_OF(array)

// From the side, the legs hide each other in pairs; from above, the trunk hides them all.
static const stick dog[] = {
    {{0, 0.5f, -0.35f}, {0, 0.5f, 0.35f}, 0.13f},       {{0.08f, 0.5f, 0.3f}, {0.08f, 0, 0.3f}, 0.04f},
    {{-0.08f, 0.5f, 0.3f}, {-0.08f, 0, 0.3f}, 0.04f},   {{0.08f, 0.5f, -0.3f}, {0.08f, 0, -0.3f}, 0.04f},
    {{-0.08f, 0.5f, -0.3f}, {-0.08f, 0, -0.3f}, 0.04f}, {{0, 0.5f, 0.35f}, {0, 0.8f, 0.65f}, 0.06f},
    {{0, 0.5f, -0.35f}, {0, 0.6f, -0.85f}, 0.025f},
};

static vrrig_mesh *mesh_of(const v3 *positions, uint32_t vertex_count, const uint32_t *indices, uint32_t triangle_count)
{
    vrrig_mesh_desc desc;
    vrrig_mesh_desc_init(&desc, sizeof desc);
    desc.positions = positions->raw;
    desc.vertex_count = vertex_count;
    desc.indices = indices;
    desc.triangle_count = triangle_count;
    vrrig_mesh *mesh;
    ASSERT_OK(vrrig_mesh_create(context, &desc, &mesh, &error));
    return test_keep(mesh);
}

static vrrig_mesh *stick_mesh(const stick *sticks, uint32_t count)
{
    v3 *positions = TEST_ARRAY(v3, (size_t)count * STICK_VERTICES);
    uint32_t *indices = TEST_ARRAY(uint32_t, (size_t)count * 3 * STICK_TRIANGLES), *next = indices;
    for (uint32_t v = 0; v < count * STICK_VERTICES; v++) {
        const stick *s = &sticks[v / STICK_VERTICES];
        const uint32_t ring = v / AROUND % RINGS, step = ring < RINGS / 2 ? ring : ring - 1;
        const float polar = VRRIGI_PI * (float)step / (RINGS - 2),
                    around = 2 * VRRIGI_PI * (float)(v % AROUND) / AROUND;
        const v3 outwards = v3_make(sinf(polar) * cosf(around), sinf(polar) * sinf(around), -cosf(polar));
        const quat turn = quat_between(V3_Z, v3_sub(v3_load(s->to), v3_load(s->from)));
        positions[v] =
            v3_add_scaled(v3_load(ring < RINGS / 2 ? s->from : s->to), quat_rotate(turn, outwards), s->radius);
        const uint32_t beside = v - v % AROUND + (v + 1) % AROUND;
        const uint32_t quad[6] = {v, beside, beside + AROUND, v, beside + AROUND, v + AROUND};
        for (int k = 0; k < 6 && ring + 1 < RINGS; k++)
            *next++ = quad[k];
    }
    return mesh_of(positions, count * STICK_VERTICES, indices, count * STICK_TRIANGLES);
}

static vrrig_silhouette_desc options(uint32_t resolution)
{
    vrrig_silhouette_desc desc;
    vrrig_silhouette_desc_init(&desc, sizeof desc);
    desc.resolution = resolution;
    return desc;
}

static vrrig_curve_point *points_of(const vrrig_silhouette *silhouette)
{
    const uint32_t count = vrrig_silhouette_point_count(silhouette);
    vrrig_curve_point *points = TEST_ARRAY(vrrig_curve_point, count);
    ASSERT_OK(vrrig_silhouette_get_points(silhouette, points, count, &error));
    return points;
}

static uint32_t *labels_of(const vrrig_silhouette *silhouette, const vrrig_mesh *mesh)
{
    uint32_t *labels = TEST_ARRAY(uint32_t, mesh->vertex_count);
    ASSERT_OK(vrrig_silhouette_get_labels(silhouette, labels, mesh->vertex_count, 0, &error));
    return labels;
}

// Also checks what every result promises.
static vrrig_silhouette *find(const vrrig_mesh *mesh, vrrig_silhouette_desc desc)
{
    vrrig_silhouette *silhouette;
    ASSERT_OK(vrrig_silhouette_create(context, mesh, &desc, &silhouette, &error));
    test_keep(silhouette);
    const vrrig_curve_point *points = points_of(silhouette);
    assert_int_equal(points[0].parent, VRRIG_NONE);
    for (uint32_t i = 1; i < vrrig_silhouette_point_count(silhouette); i++) {
        assert_in_range(points[i].parent, 0, i - 1);
        assert_in_range(points[i].part - points[i - 1].part, 0, 1);
        assert_true(f_all_finite(points[i].position, 3) && points[i].radius > 0);
    }
    const uint32_t *labels = labels_of(silhouette, mesh);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        assert_in_range(labels[v], 0, vrrig_silhouette_part_count(silhouette) - 1);
    const vrrig_skeleton *skeleton = vrrig_silhouette_skeleton(silhouette);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        assert_int_equal(vrrig_skeleton_find_joint(skeleton, skeleton->names[j]), j);
        ASSERT_NEAR(vrrig_silhouette_joint_confidence(silhouette, j), 0.5, 0.5001);
    }
    ASSERT_NEAR(vrrig_silhouette_confidence(silhouette), 0.5, 0.5001);
    return silhouette;
}

static uint32_t count_tips(const vrrig_silhouette *silhouette)
{
    const vrrig_skeleton *skeleton = vrrig_silhouette_skeleton(silhouette);
    uint32_t tips = 0;
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        tips += !skeleton->deforms[j];
    return tips;
}

static uint32_t nearest_joint(const vrrig_skeleton *skeleton, v3 point)
{
    uint32_t best = 0;
    for (uint32_t j = 1; j < skeleton->joint_count; j++)
        best = v3_distance(skeleton->positions[j], point) < v3_distance(skeleton->positions[best], point) ? j : best;
    return best;
}

static float gap_to_joint(const vrrig_silhouette *silhouette, v3 point)
{
    const vrrig_skeleton *skeleton = vrrig_silhouette_skeleton(silhouette);
    return v3_distance(skeleton->positions[nearest_joint(skeleton, point)], point);
}

static const vrrig_curve_point *nearest_point(const vrrig_silhouette *silhouette, v3 point)
{
    const vrrig_curve_point *points = points_of(silhouette), *best = points;
    for (uint32_t i = 1; i < vrrig_silhouette_point_count(silhouette); i++)
        best = v3_distance(v3_load(points[i].position), point) < v3_distance(v3_load(best->position), point)
                   ? &points[i]
                   : best;
    return best;
}

// Each stick after the first must have a tip at its end, and a curve down its middle.
static void check_limbs(const vrrig_silhouette *silhouette, const stick *sticks, uint32_t count, float tolerance)
{
    assert_int_equal(count_tips(silhouette), count - 1);
    for (uint32_t i = 1; i < count; i++) {
        const v3 middle = v3_lerp(v3_load(sticks[i].from), v3_load(sticks[i].to), 0.7f);
        ASSERT_BELOW(gap_to_joint(silhouette, v3_load(sticks[i].to)), sticks[i].radius + 2 * tolerance);
        ASSERT_V3_NEAR(v3_load(nearest_point(silhouette, middle)->position), middle, tolerance);
        ASSERT_NEAR(nearest_point(silhouette, middle)->radius, sticks[i].radius, tolerance);
    }
}

TEST(legs_that_hide_each_other_are_found)
{
    const vrrig_silhouette *silhouette = find(stick_mesh(STICKS(dog)), options(96));
    check_limbs(silhouette, STICKS(dog), 0.025f);
    ASSERT_ABOVE(vrrig_silhouette_confidence(silhouette), 0.8);
}

TEST(any_orientation_size_and_place_will_do)
{
    vrrigi_random random = {3};
    for (int trial = 0; trial < 6; trial++) {
        const quat turn = random_rotation(&random, VRRIGI_PI);
        const float scale = powf(10, (float)trial - 3);
        stick moved[VRRIGI_COUNT_OF(dog)];
        for (size_t i = 0; i < VRRIGI_COUNT_OF(dog); i++) {
            v3_store(moved[i].from,
                     v3_scale(v3_add(quat_rotate(turn, v3_load(dog[i].from)), v3_make(20, 0, 9)), scale));
            v3_store(moved[i].to, v3_scale(v3_add(quat_rotate(turn, v3_load(dog[i].to)), v3_make(20, 0, 9)), scale));
            moved[i].radius = dog[i].radius * scale;
        }
        check_limbs(find(stick_mesh(STICKS(moved)), options(96)), STICKS(moved), 0.03f * scale);
    }
}

TEST(a_soup_with_holes_and_flipped_faces_keeps_its_limbs)
{
    const vrrig_mesh *whole = stick_mesh(STICKS(dog));
    v3 *corners = TEST_ARRAY(v3, (size_t)3 * whole->triangle_count);
    vrrigi_random random = {4};
    uint32_t count = 0;
    for (uint32_t t = 0; t < whole->triangle_count; t++) {
        const uint32_t fate = random_below(&random, 20);
        for (uint32_t k = 0; k < 3 && fate > 0; k++)
            corners[count++] = whole->positions[whole->indices[3 * t + (fate < 7 ? 2 - k : k)]];
    }
    check_limbs(find(mesh_of(corners, count, NULL, count / 3), options(96)), STICKS(dog), 0.035f);
}

TEST(spines_in_every_direction_are_found)
{
    stick urchin[15] = {{{0, 0, 0}, {0, 0, 0.01f}, 0.25f}};
    for (int i = 1; i < 15; i++) {
        const float height = 1 - (float)(2 * i - 1) / 14, level = sqrtf(1 - height * height), angle = 2.4f * (float)i;
        urchin[i] = (stick){{0, 0, 0}, {level * cosf(angle), height, level * sinf(angle)}, 0.045f};
    }
    check_limbs(find(stick_mesh(STICKS(urchin)), options(96)), STICKS(urchin), 0.04f);
}

TEST(vertices_are_labelled_by_limb)
{
    const vrrig_mesh *mesh = stick_mesh(STICKS(dog));
    const vrrig_silhouette *silhouette = find(mesh, options(96));
    const uint32_t *labels = labels_of(silhouette, mesh);
    uint32_t seen = 0;
    for (uint32_t i = 1; i < VRRIGI_COUNT_OF(dog); i++) {
        const uint32_t part = nearest_point(silhouette, v3_load(dog[i].to))->part;
        assert_false(seen >> part & 1);
        seen |= 1u << part;
        for (uint32_t v = STICK_VERTICES / 2; v < STICK_VERTICES; v++)
            assert_int_equal(labels[i * STICK_VERTICES + v], part);
    }
}

TEST(a_symmetric_shape_gets_twin_joints)
{
    const vrrig_skeleton *skeleton = vrrig_silhouette_skeleton(find(stick_mesh(STICKS(dog)), options(96)));
    uint32_t pairs = 0;
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const v3 at = skeleton->positions[j];
        const uint32_t twin = nearest_joint(skeleton, v3_make(-at.x, at.y, at.z));
        ASSERT_V3_NEAR(skeleton->positions[twin], v3_make(-at.x, at.y, at.z), 1e-3);
        if (at.x > 0.01f) {
            assert_memory_equal(skeleton->names[j], "leftLimb", 8);
            assert_string_equal(skeleton->names[j] + strlen("left"), skeleton->names[twin] + strlen("right"));
            pairs++;
        }
    }
    ASSERT_ABOVE(pairs, 5);
}

TEST(a_thin_thing_on_one_side_is_not_mirrored)
{
    stick armed[VRRIGI_COUNT_OF(dog) + 1] = {[VRRIGI_COUNT_OF(dog)] = {{0, 0.55f, 0}, {0.11f, 0.95f, 0}, 0.012f}};
    memcpy(armed, dog, sizeof dog);
    check_limbs(find(stick_mesh(STICKS(armed)), options(96)), STICKS(armed), 0.025f);
}

TEST(down_sampling_puts_joints_at_bends_and_keeps_bones_short)
{
    static const stick zigzag[] = {{{0, 0, 0}, {0.4f, 0, 0}, 0.03f},
                                   {{0.4f, 0, 0}, {0.6f, 0.3f, 0}, 0.03f},
                                   {{0.6f, 0.3f, 0}, {1, 0.3f, 0.25f}, 0.03f}};
    vrrig_silhouette_desc desc = options(96);
    desc.longest_bone = 10;
    const vrrig_silhouette *few = find(stick_mesh(STICKS(zigzag)), desc);
    assert_in_range(vrrig_silhouette_skeleton(few)->joint_count, 4, 6);
    ASSERT_BELOW(gap_to_joint(few, v3_load(zigzag[0].to)), 0.04);
    ASSERT_BELOW(gap_to_joint(few, v3_load(zigzag[1].to)), 0.04);

    desc.longest_bone = 0.1f;
    const vrrig_skeleton *many = vrrig_silhouette_skeleton(find(stick_mesh(STICKS(zigzag)), desc));
    for (uint32_t j = 1; j < many->joint_count; j++)
        ASSERT_V3_NEAR(many->positions[j], many->positions[many->parents[j]], 0.13);
}

TEST(fingers_fan_out_from_the_wrist)
{
    stick hand[9] = {{{0, -0.15f, 0}, {0, 0.1f, 0}, 0.09f}};
    for (int i = 0; i < 4; i++) {
        const float x = 0.09f * ((float)i - 1.5f);
        hand[1 + 2 * i] = (stick){{x / 2, 0.1f, 0}, {x, 0.4f, 0}, 0.06f};
        hand[2 + 2 * i] = (stick){{x, 0.4f, 0}, {1.7f * x, 0.8f, 0}, 0.03f};
    }
    const vrrig_silhouette *silhouette = find(stick_mesh(STICKS(hand)), options(96));
    assert_int_equal(count_tips(silhouette), 5);
    ASSERT_BELOW(vrrig_silhouette_skeleton(silhouette)->positions[0].y, 0.2);
}

TEST(a_cut_loop_and_a_loose_piece_are_doubtful)
{
    stick ring[12];
    for (int i = 0; i < 12; i++) {
        const float from = RADIANS(30) * (float)i, to = from + RADIANS(30);
        ring[i] = (stick){{cosf(from), sinf(from), 0}, {cosf(to), sinf(to), 0}, 0.12f};
    }
    const vrrig_silhouette *silhouette = find(stick_mesh(STICKS(ring)), options(64));
    const vrrig_skeleton *skeleton = vrrig_silhouette_skeleton(silhouette);
    assert_int_equal(count_tips(silhouette), 2);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        ASSERT_NEAR(v3_length(skeleton->positions[j]), 1, 0.12);
        assert_true(skeleton->deforms[j] || vrrig_silhouette_joint_confidence(silhouette, j) < VRRIG_DOUBTFUL);
    }

    static const stick apart[] = {{{0, 0, 0}, {0, 1, 0}, 0.1f}, {{0.3f, 0.5f, 0}, {0.8f, 0.5f, 0}, 0.04f}};
    silhouette = find(stick_mesh(STICKS(apart)), options(64));
    skeleton = vrrig_silhouette_skeleton(silhouette);
    ASSERT_BELOW(gap_to_joint(silhouette, v3_load(apart[1].to)), 0.06);
    ASSERT_BELOW(vrrig_silhouette_joint_confidence(silhouette, nearest_joint(skeleton, v3_load(apart[1].to))),
                 VRRIG_DOUBTFUL);
    ASSERT_ABOVE(vrrig_silhouette_joint_confidence(silhouette, nearest_joint(skeleton, V3_Y)), VRRIG_DOUBTFUL);
}

TEST(hands_on_hips_leave_the_arms_on_the_shoulders)
{
    stick body[9] = {{{0, 0.9f, 0}, {0, 1.6f, 0}, 0.15f}};
    for (int side = 0; side < 2; side++) {
        const float x = side ? -1.0f : 1.0f;
        body[1 + 4 * side] = (stick){{0.1f * x, 0.9f, 0}, {0.15f * x, 0, 0}, 0.07f};
        body[2 + 4 * side] = (stick){{0, 1.45f, 0}, {0.2f * x, 1.45f, 0}, 0.06f};
        body[3 + 4 * side] = (stick){{0.2f * x, 1.45f, 0}, {0.45f * x, 1.2f, 0}, 0.05f};
        body[4 + 4 * side] = (stick){{0.45f * x, 1.2f, 0}, {0.19f * x, 0.97f, 0}, 0.04f};
    }
    const vrrig_skeleton *skeleton = vrrig_silhouette_skeleton(find(stick_mesh(STICKS(body)), options(128)));
    for (int side = 0; side < 2; side++) {
        const v3 elbow = v3_load(body[4 + 4 * side].from);
        const uint32_t joint = nearest_joint(skeleton, elbow);
        ASSERT_V3_NEAR(skeleton->positions[joint], elbow, 0.06);
        ASSERT_ABOVE(skeleton->positions[skeleton->parents[joint]].y, elbow.y);
    }
}

TEST(a_coil_that_hides_itself_from_every_side_is_one_chain)
{
    stick coil[24];
    for (int i = 0; i < 24; i++) {
        const float from = 0.5f * (float)i, to = from + 0.5f;
        coil[i] = (stick){{cosf(from), 0.12f * from, sinf(from)}, {cosf(to), 0.12f * to, sinf(to)}, 0.15f};
    }
    const vrrig_silhouette *silhouette = find(stick_mesh(STICKS(coil)), options(80));
    assert_int_equal(count_tips(silhouette), 2);
    for (int i = 0; i < 24; i++)
        ASSERT_V3_NEAR(v3_load(nearest_point(silhouette, v3_load(coil[i].to))->position), v3_load(coil[i].to), 0.12);
}

TEST(shapes_without_limbs_get_a_skeleton_and_little_confidence)
{
    static const stick ball[] = {{{0, 0, 0}, {0, 0, 0.01f}, 1}};
    ASSERT_BELOW(vrrig_silhouette_confidence(find(stick_mesh(STICKS(ball)), options(48))), VRRIG_DOUBTFUL);
    const v3 sheet[] = {V3_ZERO, V3_X, V3_Y}, line[] = {V3_ZERO, V3_X, v3_scale(V3_X, 2)};
    find(mesh_of(sheet, 3, NULL, 1), options(0));
    vrrig_silhouette *none = NULL;
    ASSERT_FAILS(vrrig_silhouette_create(context, mesh_of(line, 3, NULL, 1), NULL, &none, &error),
                 VRRIG_ERROR_UNSUITABLE, "no area");
    assert_null(none);
}

TEST(random_tangles_and_shards_give_a_sound_result)
{
    vrrigi_random random = {5};
    for (uint32_t trial = 0; trial < 60; trial++) {
        const uint64_t mark = vrrigi_scratch_mark(&job);
        const uint32_t count = 1 + random_below(&random, 12);
        stick sticks[12];
        v3 corners[36];
        for (uint32_t i = 0; i < 3 * count; i++)
            corners[i] = v3_mul(random_in_ball(&random), v3_make(1, 1, trial % 5 ? 1.0f : 0.0f));
        for (uint32_t i = 0; i < count; i++) {
            v3_store(sticks[i].from, corners[i / 2]);
            v3_store(sticks[i].to, corners[i + 1]);
            sticks[i].radius = random_between(&random, 0.001f, 0.2f);
        }
        find(trial % 2 ? stick_mesh(sticks, count) : mesh_of(corners, 3 * count, NULL, count),
             options(32 + trial % 17));
        vrrigi_scratch_rewind(&job, mark);
    }
}

static void make_body(float height, float arm_angle, vrrig_mesh **mesh, vrrig_skeleton **skeleton)
{
    vrrig_mannequin_desc desc;
    vrrig_mannequin_desc_init(&desc, sizeof desc);
    desc.detail = 0;
    desc.height = height;
    desc.arm_angle = arm_angle;
    desc.leg_angle = 0.1f;
    ASSERT_OK(vrrig_mannequin_create(context, &desc, mesh, skeleton, NULL, &error));
    test_keep(*mesh);
    test_keep(*skeleton);
}

TEST(a_template_of_another_size_and_pose_is_laid_along_the_curves)
{
    vrrig_mesh *mesh, *unused;
    vrrig_skeleton *truth, *pattern;
    make_body(1.75f, 0.7f, &mesh, &truth);
    make_body(30, 0.2f, &unused, &pattern);
    vrrig_silhouette_desc desc = options(160);
    desc.joint_template = pattern;
    const vrrig_silhouette *silhouette = find(mesh, desc);
    const vrrig_skeleton *found = vrrig_silhouette_skeleton(silhouette);
    assert_int_equal(found->joint_count, pattern->joint_count);
    assert_memory_equal(found->parents, pattern->parents, found->joint_count * sizeof *found->parents);
    assert_memory_equal(found->humanoid, pattern->humanoid, sizeof found->humanoid);
    for (uint32_t j = 0; j < found->joint_count; j++) {
        assert_string_equal(found->names[j], pattern->names[j]);
        const float miss = v3_distance(found->positions[j], truth->positions[j]);
        ASSERT(miss < 0.12f, "%s is %g m off", found->names[j], miss);
    }
    ASSERT_ABOVE(vrrig_silhouette_confidence(silhouette), 0.6);
}

TEST(the_limbs_of_a_template_that_the_shape_lacks_are_doubtful)
{
    static const stick post[] = {{{0, 0, 0}, {0, 1, 0}, 0.06f}};
    vrrig_mesh *unused;
    vrrig_skeleton *pattern;
    make_body(1.75f, 0, &unused, &pattern);
    vrrig_silhouette_desc desc = options(64);
    desc.joint_template = pattern;
    const vrrig_silhouette *silhouette = find(stick_mesh(STICKS(post)), desc);
    ASSERT_BELOW(vrrig_silhouette_joint_confidence(silhouette, VRRIG_BONE_LEFT_HAND), VRRIG_DOUBTFUL);
    ASSERT_BELOW(vrrig_silhouette_confidence(silhouette), VRRIG_DOUBTFUL);
}

TEST(bad_arguments_are_named)
{
    const vrrig_mesh *mesh = stick_mesh(STICKS(dog));
    vrrig_silhouette *silhouette;
    vrrig_silhouette_desc desc = options(8);
    ASSERT_FAILS(vrrig_silhouette_create(context, mesh, &desc, &silhouette, &error), VRRIG_ERROR_ARGUMENT,
                 "resolution");
    desc = options(32);
    desc.tolerance = NAN;
    ASSERT_FAILS(vrrig_silhouette_create(context, mesh, &desc, &silhouette, &error), VRRIG_ERROR_ARGUMENT, "tolerance");
    ASSERT_FAILS(vrrig_silhouette_create(context, NULL, NULL, &silhouette, &error), VRRIG_ERROR_ARGUMENT, "mesh");
    uint32_t label;
    ASSERT_FAILS(vrrig_silhouette_get_labels(find(mesh, options(32)), &label, 1, 0, &error), VRRIG_ERROR_CAPACITY,
                 "vertices");
    assert_null(vrrig_silhouette_skeleton(NULL));
}

static vrrig_result find_on(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    vrrig_silhouette_desc desc = options(32);
    desc.progress = progress;
    desc.progress_user = user;
    vrrig_silhouette *plain = NULL, *fitted = NULL;
    vrrig_result result = vrrig_silhouette_create(own, argument, &desc, &plain, &error);
    desc.joint_template = vrrig_silhouette_skeleton(plain);
    if (result == VRRIG_OK && !progress)
        result = vrrig_silhouette_create(own, argument, &desc, &fitted, &error);
    vrrig_silhouette_destroy(plain);
    vrrig_silhouette_destroy(fitted);
    return result;
}

TEST(it_survives_failed_allocations_and_cancelling)
{
    test_fail_allocations(find_on, stick_mesh(STICKS(dog)), 3);
    test_cancel_everywhere(find_on, stick_mesh(STICKS(dog)));
}

RUN_TESTS(CASE(legs_that_hide_each_other_are_found), CASE(any_orientation_size_and_place_will_do),
          CASE(a_soup_with_holes_and_flipped_faces_keeps_its_limbs), CASE(spines_in_every_direction_are_found),
          CASE(vertices_are_labelled_by_limb), CASE(a_symmetric_shape_gets_twin_joints),
          CASE(a_thin_thing_on_one_side_is_not_mirrored),
          CASE(down_sampling_puts_joints_at_bends_and_keeps_bones_short), CASE(fingers_fan_out_from_the_wrist),
          CASE(a_cut_loop_and_a_loose_piece_are_doubtful), CASE(hands_on_hips_leave_the_arms_on_the_shoulders),
          CASE(a_coil_that_hides_itself_from_every_side_is_one_chain),
          CASE(shapes_without_limbs_get_a_skeleton_and_little_confidence),
          CASE(random_tangles_and_shards_give_a_sound_result),
          CASE(a_template_of_another_size_and_pose_is_laid_along_the_curves),
          CASE(the_limbs_of_a_template_that_the_shape_lacks_are_doubtful), CASE(bad_arguments_are_named),
          CASE(it_survives_failed_allocations_and_cancelling))
