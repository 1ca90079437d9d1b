#include "support/test.h"

TEST(a_retained_handle_lasts_until_its_last_owner_destroys_it)
{
    const float positions[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0}, weight = 1;
    const int32_t parent = VRRIG_NONE;
    const uint16_t joint = 0;
    const vrrig_transform rest = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    const vrrig_mesh_desc mesh_desc = {sizeof mesh_desc, 3, 1, 4, .positions = positions};
    const vrrig_skeleton_desc skeleton_desc = {sizeof skeleton_desc, 1, &parent, .rest = &rest};
    const vrrig_weights_desc weights_desc = {sizeof weights_desc, 1, 1, 1, &joint, .weights = &weight};
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    ASSERT_OK(vrrig_mesh_create(context, &mesh_desc, &mesh, &error));
    ASSERT_OK(vrrig_skeleton_create(context, &skeleton_desc, &skeleton, &error));
    ASSERT_OK(vrrig_weights_create(context, &weights_desc, &weights, &error));

    assert_ptr_equal(test_keep(vrrig_mesh_retain(mesh)), mesh);
    assert_ptr_equal(test_keep(vrrig_skeleton_retain(skeleton)), skeleton);
    assert_ptr_equal(test_keep(vrrig_weights_retain(weights)), weights);
    const uint64_t used = vrrig_context_memory_used(context);
    vrrig_mesh_destroy(mesh);
    vrrig_skeleton_destroy(skeleton);
    vrrig_weights_destroy(weights);
    assert_int_equal(vrrig_context_memory_used(context), used);
    assert_null(vrrig_mesh_retain(NULL));
}

RUN_TESTS(CASE(a_retained_handle_lasts_until_its_last_owner_destroys_it))
