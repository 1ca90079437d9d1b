#include "support/test.h"

static v3 converted(vrrig_axes from, vrrig_axes to, v3 position)
{
    ASSERT_OK(vrrig_axes_convert_positions(from, to, position.raw, 1, 0, &error));
    return position;
}

static v3 converted_direction(vrrig_axes from, vrrig_axes to, v3 direction)
{
    ASSERT_OK(vrrig_axes_convert_directions(from, to, direction.raw, 1, 0, &error));
    return direction;
}

TEST(positions_land_where_the_importers_put_them)
{
    const v3 point = v3_make(1, 2, 3);
    ASSERT_V3_NEAR(converted(VRRIG_AXES_GLTF, VRRIG_AXES_OPENXR, point), point, 1e-9);
    ASSERT_V3_NEAR(converted(VRRIG_AXES_GLTF, VRRIG_AXES_UNITY, point), v3_make(-1, 2, 3), 1e-9);
    ASSERT_V3_NEAR(converted(VRRIG_AXES_GLTF, VRRIG_AXES_UNREAL, point), v3_make(100, 300, 200), 1e-9);
    ASSERT_V3_NEAR(converted(VRRIG_AXES_UNREAL, VRRIG_AXES_UNITY, point), v3_make(-0.01f, 0.03f, 0.02f), 1e-8);
    ASSERT_V3_NEAR(converted_direction(VRRIG_AXES_GLTF, VRRIG_AXES_UNREAL, V3_Y), V3_Z, 1e-9);
}

TEST(converting_and_transforming_commute)
{
    vrrigi_random random = {1};
    for (vrrig_axes from = 0; from < VRRIG_AXES_COUNT; from++) {
        for (vrrig_axes to = 0; to < VRRIG_AXES_COUNT; to++) {
            const v3 point = random_in_ball(&random);
            quat rotation = random_rotation(&random, VRRIGI_PI);
            vrrig_transform before = transform_make(random_in_ball(&random), rotation);
            v3_store(before.scale, v3_make(1, 2, 3));
            vrrig_transform after = before;
            ASSERT_OK(vrrig_axes_convert_transforms(from, to, &after, 1, &error));
            ASSERT_V3_NEAR(converted(to, from, m4_point(m4_from_transform(&after), converted(from, to, point))),
                           m4_point(m4_from_transform(&before), point), 1e-5);
            ASSERT_OK(vrrig_axes_convert_rotations(from, to, rotation.raw, 1, 0, &error));
            ASSERT_QUAT_NEAR(rotation, quat_load(after.rotation), 1e-6);
        }
    }
}

TEST(a_headset_keeps_looking_the_same_way)
{
    const v3 ahead[] = {v3_negate(V3_Z), v3_negate(V3_Z), V3_Z, V3_X}, right[] = {V3_X, V3_X, V3_X, V3_Y};
    vrrigi_random random = {2};
    for (vrrig_axes from = 0; from < VRRIG_AXES_COUNT; from++) {
        for (vrrig_axes to = 0; to < VRRIG_AXES_COUNT; to++) {
            const quat before = random_rotation(&random, VRRIGI_PI);
            vrrig_tracker tracker = {{1, 2, 3}, {before.x, before.y, before.z, before.w}, VRRIG_TRACKED_BOTH};
            ASSERT_OK(vrrig_axes_convert_trackers(from, to, &tracker, 1, &error));
            const quat after = quat_load(tracker.rotation);
            ASSERT_V3_NEAR(quat_rotate(after, ahead[to]),
                           converted_direction(from, to, quat_rotate(before, ahead[from])), 1e-5);
            ASSERT_V3_NEAR(quat_rotate(after, right[to]),
                           converted_direction(from, to, quat_rotate(before, right[from])), 1e-5);
            ASSERT_V3_NEAR(v3_load(tracker.position), converted(from, to, v3_make(1, 2, 3)), 1e-9);
            assert_int_equal(tracker.flags, VRRIG_TRACKED_BOTH);
        }
    }
}

TEST(triangles_keep_their_front)
{
    // Whether cross(b - a, c - a) points out of the front.
    const float outwards[] = {1, 1, 1, -1};
    for (vrrig_axes to = 0; to < VRRIG_AXES_COUNT; to++) {
        v3 corners[] = {V3_ZERO, V3_X, V3_Y};
        uint32_t indices[] = {0, 1, 2};
        ASSERT_OK(vrrig_axes_convert_positions(VRRIG_AXES_GLTF, to, (float *)corners, 3, sizeof *corners, &error));
        ASSERT_OK(vrrig_axes_convert_triangles(VRRIG_AXES_GLTF, to, indices, 1, &error));
        ASSERT_V3_NEAR(v3_scale(v3_unit(v3_cross(corners[indices[1]], corners[indices[2]])), outwards[to]),
                       converted_direction(VRRIG_AXES_GLTF, to, V3_Z), 1e-6);
    }
}

TEST(strides_are_kept_and_bad_arguments_refused)
{
    float vertices[] = {1, 2, 3, 9, 4, 5, 6, 9};
    const float expected[] = {-1, 2, 3, 9, -4, 5, 6, 9};
    ASSERT_OK(vrrig_axes_convert_positions(VRRIG_AXES_UNITY, VRRIG_AXES_GLTF, vertices, 2, 16, &error));
    ASSERT_FAILS(vrrig_axes_convert_positions(0, 2, vertices, 2, 8, &error), VRRIG_ERROR_ARGUMENT, "stride");
    ASSERT_FAILS(vrrig_axes_convert_positions(0, 7, vertices, 2, 0, &error), VRRIG_ERROR_ARGUMENT, "number 7");
    ASSERT_FAILS(vrrig_axes_convert_trackers(0, 2, NULL, 2, &error), VRRIG_ERROR_ARGUMENT, "NULL");
    assert_memory_equal(vertices, expected, sizeof vertices);
}

RUN_TESTS(CASE(positions_land_where_the_importers_put_them), CASE(converting_and_transforming_commute),
          CASE(a_headset_keeps_looking_the_same_way), CASE(triangles_keep_their_front),
          CASE(strides_are_kept_and_bad_arguments_refused))
