#include "skin/weights.h"
#include "support/disguise.h"
#include "support/props.h"

// Where an eye looks, in model space.
static v3 sight_of(const vrrig_skeleton *skeleton, const vrrig_transform *pose, vrrig_bone eye)
{
    const quat rest = bone_frame(skeleton, skeleton->rest, eye).rotation;
    return quat_rotate(quat_mul(bone_frame(skeleton, pose, eye).rotation, quat_inverse(rest)), V3_Z);
}

static v3 between_eyes(const vrrig_skeleton *skeleton, const vrrig_transform *pose)
{
    return v3_lerp(bone_frame(skeleton, pose, VRRIG_BONE_LEFT_EYE).position,
                   bone_frame(skeleton, pose, VRRIG_BONE_RIGHT_EYE).position, 0.5f);
}

static vrrig_transform *look(const vrrig_skeleton *skeleton, const vrrig_gaze_desc *desc, v3 way, float *expressions)
{
    vrrig_gaze *gaze;
    vrrig_transform *pose = rest_pose_of(skeleton);
    ASSERT_OK(vrrig_gaze_create(context, skeleton, desc, &gaze, &error));
    ASSERT_OK(vrrig_gaze_apply(test_keep(gaze), v3_add(between_eyes(skeleton, pose), way).raw, pose,
                               skeleton->joint_count, expressions, &error));
    return pose;
}

TEST(eyes_point_at_a_target_whatever_their_axes)
{
    const vrrig_skeleton *skeleton =
        disguise_make(plain_skeleton(NULL), (disguise_options){.random_axes = true, .scale = 2}).skeleton;
    const v3 way = v3_unit(v3_make(0.3f, -0.2f, 1));
    const vrrig_transform *pose = look(skeleton, NULL, way, NULL);
    ASSERT_V3_NEAR(sight_of(skeleton, pose, VRRIG_BONE_LEFT_EYE), way, 1e-3);
    ASSERT_V3_NEAR(sight_of(skeleton, pose, VRRIG_BONE_RIGHT_EYE), way, 1e-3);
}

TEST(each_way_has_its_own_range)
{
    const vrrig_skeleton *skeleton = plain_skeleton(NULL);
    vrrig_gaze_desc desc = {sizeof desc, 0, {0}, {1, 1, 1, 2}, {0.1f, 0.2f, 0.3f, 0.4f}};
    const vrrig_transform *pose = look(skeleton, &desc, v3_make(5, 0, -1), NULL);
    ASSERT_NEAR(sight_of(skeleton, pose, VRRIG_BONE_LEFT_EYE).x, sinf(0.2f), 1e-4);
    ASSERT_NEAR(sight_of(skeleton, pose, VRRIG_BONE_RIGHT_EYE).x, sinf(0.1f), 1e-4);
    pose = look(skeleton, &desc, v3_make(0, sinf(1), cosf(1)), NULL);
    ASSERT_NEAR(sight_of(skeleton, pose, VRRIG_BONE_LEFT_EYE).y, sinf(0.2f), 1e-4);

    float weights[VRRIG_GAZE_EXPRESSION_COUNT];
    desc.by_expression = 1;
    pose = look(skeleton, &desc, v3_make(-sinf(0.5f), -100, cosf(0.5f)), weights);
    ASSERT_V3_NEAR(sight_of(skeleton, pose, VRRIG_BONE_LEFT_EYE), V3_Z, 1e-6);
    ASSERT_V3_NEAR(v3_load(weights), v3_make(0, 0.1f, 0.3f), 1e-3);
}

TEST(the_wearer_sees_the_body_and_not_the_head)
{
    const vrrig_mannequin_desc desc = person_desc();
    const person body = person_make(&desc);
    uint8_t *shown = TEST_ARRAY(uint8_t, body.mesh->vertex_count);
    uint32_t *indices = TEST_ARRAY(uint32_t, 3 * body.mesh->triangle_count), count;
    ASSERT_OK(vrrig_weights_get_first_person(body.weights, body.skeleton, shown, body.mesh->vertex_count, &error));
    ASSERT_OK(vrrig_mesh_select_triangles(body.mesh, shown, body.mesh->vertex_count, indices, body.mesh->triangle_count,
                                          &count, &error));
    float highest = 0;
    for (uint32_t i = 0; i < 3 * count; i++)
        highest = f_max(highest, body.mesh->positions[indices[i]].y);
    ASSERT_BELOW(highest, body.skeleton->positions[VRRIG_BONE_HEAD].y);
    for (uint32_t v = 0; v < body.mesh->vertex_count; v++)
        assert_true(shown[v] || body.mesh->positions[v].y > body.skeleton->positions[VRRIG_BONE_LEFT_UPPER_ARM].y);
    ASSERT_FAILS(vrrig_weights_get_first_person(body.weights, body.skeleton, shown, 5, &error), VRRIG_ERROR_CAPACITY,
                 "room for 5");
}

RUN_TESTS(CASE(eyes_point_at_a_target_whatever_their_axes), CASE(each_way_has_its_own_range),
          CASE(the_wearer_sees_the_body_and_not_the_head))
