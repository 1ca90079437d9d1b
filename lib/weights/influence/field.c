#include "weights/influence/field.h"

vrrig_result vrrigi_weights_check_mesh(const vrrig_weights *weights, const vrrig_mesh *mesh, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, mesh);
    VRRIGI_REQUIRE(error, weights);
    if (weights->vertex_count != mesh->vertex_count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the weights are for %u vertices, and the mesh has %u",
                           weights->vertex_count, mesh->vertex_count);
    return VRRIG_OK;
}

vrrig_result vrrigi_field_load(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_weights *weights,
                               vrrigi_mix **out)
{
    VRRIGI_SCRATCH(job, *out, surface->vertex_count);
    for (uint32_t v = 0; v < surface->mesh_vertex_count; v++)
        if (!(*out)[surface->welded[v]].count)
            (*out)[surface->welded[v]] = vrrigi_mix_load(weights, v);
    return VRRIG_OK;
}

vrrig_result vrrigi_weights_copy(vrrigi_job *job, const vrrig_weights *weights, vrrig_weights **out)
{
    const size_t count = (size_t)weights->vertex_count * weights->influences;
    VRRIGI_TRY(vrrigi_weights_allocate(job, weights->vertex_count, weights->joint_count, weights->influences, out));
    memcpy((*out)->joints, weights->joints, count * sizeof *weights->joints);
    memcpy((*out)->weights, weights->weights, count * sizeof *weights->weights);
    return VRRIG_OK;
}
