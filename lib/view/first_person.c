#include <vrrig/view.h>

#include "skin/weights.h"

vrrig_result vrrig_weights_get_first_person(const vrrig_weights *weights, const vrrig_skeleton *skeleton, uint8_t *out,
                                            uint32_t capacity, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, weights);
    VRRIGI_REQUIRE(error, skeleton);
    VRRIGI_REQUIRE(error, out);
    VRRIGI_TRY(vrrigi_weights_check_counts(weights, weights->vertex_count, skeleton->joint_count, error));
    if (capacity < weights->vertex_count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_CAPACITY, "there are %u vertices, and room for %u", weights->vertex_count,
                           capacity);
    const int32_t head = skeleton->humanoid[VRRIG_BONE_HEAD];
    if (head == VRRIG_NONE)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the skeleton has no head to hide");
    uint8_t on_head[VRRIG_MAX_JOINTS / 8 + 1] = {0};
    for (int32_t j = head; j < (int32_t)skeleton->joint_count; j++) {
        const int32_t parent = skeleton->parents[j];
        on_head[j / 8] |= (uint8_t)((j == head || (parent >= 0 && on_head[parent / 8] >> parent % 8 & 1)) << j % 8);
    }
    memset(out, 1, weights->vertex_count);
    for (size_t i = 0; i < (size_t)weights->vertex_count * weights->influences; i++)
        if (weights->weights[i] > 0 && on_head[weights->joints[i] / 8] >> weights->joints[i] % 8 & 1)
            out[i / weights->influences] = 0;
    return VRRIG_OK;
}

vrrig_result vrrig_mesh_select_triangles(const vrrig_mesh *mesh, const uint8_t *mask, uint32_t vertex_count,
                                         uint32_t *out, uint32_t capacity, uint32_t *out_count, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, mesh);
    VRRIGI_REQUIRE(error, mask);
    VRRIGI_REQUIRE(error, out);
    VRRIGI_REQUIRE(error, out_count);
    if (vertex_count != mesh->vertex_count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the mask is for %u vertices, and the mesh has %u",
                           vertex_count, mesh->vertex_count);
    if (capacity < mesh->triangle_count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_CAPACITY, "there are %u triangles, and room for %u", mesh->triangle_count,
                           capacity);
    *out_count = 0;
    for (const uint32_t *t = mesh->indices; t < mesh->indices + (size_t)3 * mesh->triangle_count; t += 3)
        if (mask[t[0]] && mask[t[1]] && mask[t[2]])
            memcpy(out + (size_t)3 * (*out_count)++, t, 3 * sizeof *t);
    return VRRIG_OK;
}
