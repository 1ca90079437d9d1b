#include <vrrig/paint.h>

#include "weights/influence/field.h"

static vrrig_result find_main_joint(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_weights *weights,
                                    uint32_t piece, int32_t *out)
{
    vrrigi_mix *field;
    float *sums;
    VRRIGI_TRY(vrrigi_field_load(job, surface, weights, &field));
    VRRIGI_SCRATCH(job, sums, weights->joint_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        for (uint32_t i = 0; i < field[v].count && surface->pieces[v] == piece; i++)
            sums[field[v].items[i].joint] += field[v].items[i].weight * surface_mass(surface, v);
    *out = 0;
    for (uint32_t joint = 1; joint < weights->joint_count; joint++)
        *out = sums[joint] > sums[*out] ? (int32_t)joint : *out;
    return VRRIG_OK;
}

static vrrig_result bind_piece(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_weights *weights, uint32_t vertex,
                               int32_t joint, vrrig_weights **out)
{
    VRRIGI_TRY(vrrigi_weights_check_mesh(weights, mesh, job->error));
    VRRIGI_REQUIRE(job->error, out);
    if (vertex >= mesh->vertex_count)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "there is no vertex %u of %u", vertex, mesh->vertex_count);
    if (joint != VRRIG_NONE && (uint32_t)joint >= weights->joint_count)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "there is no joint %d of %u", joint, weights->joint_count);

    vrrigi_surface surface;
    VRRIGI_TRY(vrrigi_surface_create(job, mesh, &surface));
    const uint32_t piece = surface.pieces[surface.welded[vertex]];
    if (joint == VRRIG_NONE)
        VRRIGI_TRY(find_main_joint(job, &surface, weights, piece, &joint));
    VRRIGI_TRY(vrrigi_weights_copy(job, weights, out));
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        if (surface.pieces[surface.welded[v]] == piece)
            vrrigi_weights_set(*out, v, &(vrrigi_influence){(uint32_t)joint, 1}, 1);
    return VRRIG_OK;
}

vrrig_result vrrig_weights_bind_piece(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_weights *weights,
                                      uint32_t vertex, int32_t joint, vrrig_weights **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, bind_piece(&job, mesh, weights, vertex, joint, out));
}
