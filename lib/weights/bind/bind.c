#include "weights/bind/bind.h"

#include "geometry/each.h"
#include "geometry/proxy.h"
#include "weights/bind/geodesics.h"
#include "weights/bind/locks.h"
#include "weights/bind/options.h"
#include "weights/bind/report.h"
#include "weights/learned/learned.h"

typedef struct carrying {
    const vrrigi_surface *surface;
    const vrrigi_stencil *stencils;
    const vrrigi_mix *field;
    vrrig_weights *weights;
} carrying;

static void carry_to_vertex(void *argument, uint32_t vertex, uint32_t worker)
{
    (void)worker;
    const carrying *c = argument;
    const uint32_t v = c->surface->welded[vertex];
    if (c->stencils) {
        const vrrigi_mix mix = vrrigi_mix_between(c->field, c->stencils[v].vertices, c->stencils[v].shares);
        vrrigi_mix_store(&mix, c->weights, vertex);
    } else {
        vrrigi_mix_store(&c->field[v], c->weights, vertex);
    }
}

// A piece may have fallen into several on the proxy, and was seen if any of those was.
static void carry_sources(const vrrigi_surface *surface, const vrrigi_proxy *proxy, const uint8_t *from, uint8_t *to)
{
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        const uint8_t source = from[proxy->surface.pieces[proxy->stencils ? proxy->stencils[v].vertices[0] : v]];
        if (to[surface->pieces[v]] != VRRIGI_PIECE_SEEN)
            to[surface->pieces[v]] = source;
    }
}

static vrrig_result bind_on_surface(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_skeleton *skeleton,
                                    const vrrig_bind_desc *desc, uint8_t *sources, vrrig_weights **out)
{
    VRRIGI_TRY(
        vrrigi_weights_allocate(job, surface->mesh_vertex_count, skeleton->joint_count, desc->max_influences, out));
    const uint64_t mark = vrrigi_scratch_mark(job);
    vrrigi_proxy proxy;
    vrrigi_scene scene;
    vrrigi_binding binding;
    VRRIGI_TRY(vrrigi_proxy_create(job, surface, VRRIGI_PROXY_VERTICES, &proxy));
    VRRIGI_TRY(vrrigi_scene_create(job, &proxy.surface, skeleton, &scene));
    VRRIGI_TRY(desc->method == VRRIG_BIND_HEAT
                   ? vrrigi_heat_bind(job, &scene, desc->stiffness, &binding)
                   : vrrigi_learned_bind(job, &scene, desc->network, desc->stiffness, &binding));
    VRRIGI_TRY(vrrigi_parallel_each(job, surface->mesh_vertex_count, carry_to_vertex,
                                    &(carrying){surface, proxy.stencils, binding.field, *out}));
    carry_sources(surface, &proxy, binding.sources, sources);
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

static vrrig_result bind_in_volume(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_skeleton *skeleton,
                                   const vrrig_bind_desc *desc, uint8_t *sources, vrrig_weights **out)
{
    vrrig_geodesics *geodesics;
    VRRIGI_TRY(vrrigi_geodesics_create(job, surface, skeleton, desc->resolution, sources, &geodesics));
    return vrrigi_geodesics_bind(job, geodesics, desc->alpha, desc->max_influences, out);
}

static vrrig_result check_previous(const vrrig_bind_desc *desc, uint32_t vertex_count, uint32_t joint_count,
                                   vrrig_error *error)
{
    const vrrig_weights *previous = desc->previous;
    if (!previous)
        return VRRIG_OK;
    if (previous->vertex_count != vertex_count || previous->joint_count != joint_count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT,
                           "the previous weights are for %u vertices and %u joints, not %u and %u",
                           previous->vertex_count, previous->joint_count, vertex_count, joint_count);
    for (uint32_t v = 0; v < vertex_count && (desc->locked_vertices || desc->locked_joints); v++) {
        const uint32_t count = vrrigi_mix_load(previous, v).count;
        if (count > desc->max_influences && (desc->locked_joints || desc->locked_vertices[v]))
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "vertex %u has %u weights to keep, and room for %u", v,
                               count, desc->max_influences);
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_bind(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_skeleton *skeleton,
                         const vrrig_bind_desc *desc, vrrig_weights **out_weights, vrrig_bind_report **out_report)
{
    VRRIGI_TRY(vrrigi_bind_options_check(desc, job->error));
    VRRIGI_TRY(check_previous(desc, surface->mesh_vertex_count, skeleton->joint_count, job->error));
    vrrig_weights *weights;
    uint8_t *sources;
    VRRIGI_SCRATCH(job, sources, surface->piece_count);
    if (desc->method == VRRIG_BIND_VOXEL)
        VRRIGI_STAGE(job, 0, 0.95f, bind_in_volume(job, surface, skeleton, desc, sources, &weights));
    else
        VRRIGI_STAGE(job, 0, 0.95f, bind_on_surface(job, surface, skeleton, desc, sources, &weights));
    VRRIGI_STAGE(job, 0.95f, 1, vrrigi_locks_apply(job, surface, desc, weights));
    VRRIGI_TRY(vrrigi_progress(job, "binding", 1));
    if (out_report)
        VRRIGI_TRY(vrrigi_bind_report_create(job, surface, sources, weights, out_report));
    *out_weights = weights;
    return VRRIG_OK;
}

static vrrig_result bind_mesh(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                              const vrrig_bind_desc *given, vrrig_weights **out_weights, vrrig_bind_report **out_report)
{
    VRRIGI_REQUIRE(job->error, mesh);
    VRRIGI_REQUIRE(job->error, skeleton);
    VRRIGI_REQUIRE(job->error, out_weights);
    vrrig_bind_desc desc;
    vrrigi_surface surface;
    VRRIGI_TRY(vrrigi_bind_options_read(job, given, &desc));
    VRRIGI_KEEP(job, mesh, skeleton);
    VRRIGI_TRY(vrrigi_surface_create(job, mesh, &surface));
    VRRIGI_STAGE(job, 0.1f, 1, vrrigi_bind(job, &surface, skeleton, &desc, out_weights, out_report));
    if (out_report)
        vrrigi_retain(*out_report);
    return VRRIG_OK;
}

vrrig_result vrrig_weights_bind(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                                const vrrig_bind_desc *desc, vrrig_weights **out_weights,
                                vrrig_bind_report **out_report, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out_weights, bind_mesh(&job, mesh, skeleton, desc, out_weights, out_report));
}
