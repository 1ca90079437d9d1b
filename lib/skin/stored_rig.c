#include "skin/stored_rig.h"

#define TRANSFORM_WORDS (sizeof(vrrig_transform) / 4)

void vrrigi_put_mesh(vrrigi_writer *writer, const vrrig_mesh *mesh)
{
    vrrigi_put_u32(writer, mesh->vertex_count);
    vrrigi_put_array(writer, mesh->positions, (size_t)3 * mesh->vertex_count, 4);
    vrrigi_put_u32(writer, mesh->triangle_count);
    vrrigi_put_array(writer, mesh->indices, (size_t)3 * mesh->triangle_count, 4);
}

vrrig_result vrrigi_get_mesh(vrrigi_job *job, vrrigi_reader *reader, vrrig_mesh **out)
{
    vrrig_mesh_desc desc = {.size = sizeof desc, .index_size = 4};
    float *positions;
    uint32_t *indices;
    desc.vertex_count = vrrigi_get_count(reader, 3 * sizeof *positions);
    VRRIGI_SCRATCH(job, positions, (size_t)3 * desc.vertex_count);
    vrrigi_get_floats(reader, positions, (size_t)3 * desc.vertex_count);
    desc.triangle_count = vrrigi_get_count(reader, 3 * sizeof *indices);
    VRRIGI_SCRATCH(job, indices, (size_t)3 * desc.triangle_count);
    vrrigi_get_array(reader, indices, (size_t)3 * desc.triangle_count, 4);
    VRRIGI_TRY(vrrigi_stored_check(reader, true));
    desc.positions = positions;
    desc.indices = indices;
    VRRIGI_TRY(vrrigi_stored_blame(reader, vrrigi_mesh_create(job, &desc, out)));
    vrrigi_scratch_free(job, positions);
    vrrigi_scratch_free(job, indices);
    return VRRIG_OK;
}

void vrrigi_put_skeleton(vrrigi_writer *writer, const vrrig_skeleton *skeleton)
{
    const uint32_t count = skeleton->joint_count;
    vrrigi_put_u32(writer, count);
    vrrigi_put_array(writer, skeleton->parents, count, 4);
    vrrigi_put_array(writer, skeleton->rest, TRANSFORM_WORDS * count, 4);
    vrrigi_put_array(writer, skeleton->deforms, count, 1);
    vrrigi_put_array(writer, skeleton->humanoid, VRRIG_BONE_COUNT, 4);
    for (uint32_t j = 0; j < count; j++)
        vrrigi_put_text(writer, skeleton->names[j]);
}

vrrig_result vrrigi_get_skeleton(vrrigi_job *job, vrrigi_reader *reader, vrrig_skeleton **out)
{
    const uint32_t count = vrrigi_get_count(reader, sizeof(vrrig_transform));
    int32_t *parents, humanoid[VRRIG_BONE_COUNT];
    vrrig_transform *rest;
    uint8_t *deforms;
    const char **names;
    VRRIGI_SCRATCH(job, parents, count);
    VRRIGI_SCRATCH(job, rest, count);
    VRRIGI_SCRATCH(job, deforms, count);
    VRRIGI_SCRATCH(job, names, count);
    vrrigi_get_array(reader, parents, count, 4);
    vrrigi_get_floats(reader, rest, TRANSFORM_WORDS * count);
    vrrigi_get_array(reader, deforms, count, 1);
    vrrigi_get_array(reader, humanoid, VRRIG_BONE_COUNT, 4);
    for (uint32_t j = 0; j < count; j++)
        names[j] = vrrigi_get_text(reader);
    VRRIGI_TRY(vrrigi_stored_check(reader, true));
    const vrrig_skeleton_desc desc = {sizeof desc, count, parents, rest, names, deforms, humanoid};
    return vrrigi_stored_blame(reader, vrrigi_skeleton_create(job, &desc, out));
}

void vrrigi_put_weights(vrrigi_writer *writer, const vrrig_weights *weights)
{
    const size_t count = (size_t)weights->vertex_count * weights->influences;
    vrrigi_put_u32(writer, weights->influences);
    vrrigi_put_array(writer, weights->joints, count, 2);
    vrrigi_put_array(writer, weights->weights, count, 4);
}

vrrig_result vrrigi_get_weights(vrrigi_job *job, vrrigi_reader *reader, uint32_t vertex_count, uint32_t joint_count,
                                vrrig_weights **out)
{
    uint16_t *joints;
    float *shares;
    const uint32_t influences = vrrigi_get_count(reader, (uint64_t)vertex_count * (sizeof *joints + sizeof *shares));
    const size_t count = (size_t)vertex_count * influences;
    VRRIGI_SCRATCH(job, joints, count);
    VRRIGI_SCRATCH(job, shares, count);
    vrrigi_get_array(reader, joints, count, 2);
    vrrigi_get_floats(reader, shares, count);
    VRRIGI_TRY(vrrigi_stored_check(reader, true));
    const vrrig_weights_desc desc = {sizeof desc, vertex_count, joint_count, influences, joints, .weights = shares};
    VRRIGI_TRY(vrrigi_stored_blame(reader, vrrigi_weights_create(job, &desc, out)));
    vrrigi_scratch_free(job, joints);
    vrrigi_scratch_free(job, shares);
    return VRRIG_OK;
}
