#include "support/test.h"

static vrrig_result create(const uint16_t joints[4], const float values[4], vrrig_weights **out)
{
    vrrig_weights_desc desc;
    vrrig_weights_desc_init(&desc, sizeof desc);
    desc.vertex_count = 1;
    desc.joint_count = 6;
    desc.joints = joints;
    desc.weights = values;
    return vrrig_weights_create(context, &desc, out, &error);
}

TEST(weights_are_merged_sorted_and_normalised)
{
    vrrig_weights *weights;
    ASSERT_OK(create((uint16_t[]){5, 999, 2, 5}, (float[]){1, 0, 6, 1}, &weights));
    test_keep(weights);
    uint16_t joints[4];
    float values[4];
    ASSERT_OK(vrrig_weights_get_joints(weights, joints, 1, 0, &error));
    ASSERT_OK(vrrig_weights_get_weights(weights, values, 1, 0, &error));
    assert_memory_equal(joints, ((uint16_t[]){2, 5, 0, 0}), sizeof joints);
    assert_memory_equal(values, ((float[]){0.75f, 0.25f, 0, 0}), sizeof values);
}

TEST(each_fault_is_named)
{
    vrrig_weights *weights;
    const uint16_t joints[4] = {0, 1, 2, 6};
    ASSERT_FAILS(create(joints, (float[]){1, 0, 0, 1}, &weights), VRRIG_ERROR_DATA, "uses joint 6 of 6");
    ASSERT_FAILS(create(joints, (float[]){1, NAN, 0, 0}, &weights), VRRIG_ERROR_DATA, "NaN");
    ASSERT_FAILS(create(joints, (float[]){2, -1, 0, 0}, &weights), VRRIG_ERROR_DATA, "negative");
    ASSERT_FAILS(create(joints, (float[]){0, 0, 0, 0}, &weights), VRRIG_ERROR_DATA, "vertex 0 has no weight");
    ASSERT_FAILS(vrrig_weights_create(context, NULL, &weights, &error), VRRIG_ERROR_DATA, "empty");
}

RUN_TESTS(CASE(weights_are_merged_sorted_and_normalised), CASE(each_fault_is_named))
