#include "weights/bind/geodesics.h"

#include "geometry/each.h"
#include "weights/bind/options.h"
#include "weights/voxel/voxel.h"

struct vrrig_geodesics {
    vrrigi_handle handle;
    uint32_t vertex_count, joint_count;
    uint32_t *welded; // where each vertex's distances are
    vrrigi_distances distances;
};

vrrig_result vrrigi_geodesics_create(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_skeleton *skeleton,
                                     uint32_t resolution, uint8_t *sources, vrrig_geodesics **out)
{
    vrrig_geodesics *geodesics;
    VRRIGI_NEW_HANDLE(job, geodesics);
    geodesics->vertex_count = surface->mesh_vertex_count;
    geodesics->joint_count = skeleton->joint_count;
    VRRIGI_OWNED(job, geodesics, geodesics->welded, surface->mesh_vertex_count);
    VRRIGI_OWNED(job, geodesics, geodesics->distances.horizons, surface->vertex_count);
    VRRIGI_OWNED(job, geodesics, geodesics->distances.margins, surface->vertex_count);
    memcpy(geodesics->welded, surface->welded, surface->mesh_vertex_count * sizeof *surface->welded);

    const uint64_t mark = vrrigi_scratch_mark(job);
    vrrigi_scene scene;
    VRRIGI_TRY(vrrigi_scene_create(job, surface, skeleton, &scene));
    VRRIGI_TRY(vrrigi_distances_find(job, &scene, resolution, &geodesics->distances, sources));
    vrrigi_scratch_rewind(job, mark);
    *out = geodesics;
    return VRRIG_OK;
}

typedef struct weighing {
    const vrrig_geodesics *geodesics;
    float alpha;
    vrrig_weights *weights;
} weighing;

static void weigh_vertex(void *argument, uint32_t v, uint32_t worker)
{
    (void)worker;
    const weighing *w = argument;
    const vrrigi_mix mix = vrrigi_distances_weigh(&w->geodesics->distances, w->geodesics->welded[v], w->alpha);
    vrrigi_mix_store(&mix, w->weights, v);
}

vrrig_result vrrigi_geodesics_bind(vrrigi_job *job, const vrrig_geodesics *geodesics, float alpha,
                                   uint32_t max_influences, vrrig_weights **out)
{
    VRRIGI_TRY(vrrigi_weights_allocate(job, geodesics->vertex_count, geodesics->joint_count, max_influences, out));
    return vrrigi_parallel_each(job, geodesics->vertex_count, weigh_vertex, &(weighing){geodesics, alpha, *out});
}

static vrrig_result create(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                           const vrrig_bind_desc *given, vrrig_geodesics **out)
{
    VRRIGI_REQUIRE(job->error, mesh);
    VRRIGI_REQUIRE(job->error, skeleton);
    VRRIGI_REQUIRE(job->error, out);
    vrrig_bind_desc desc;
    vrrigi_surface surface;
    uint8_t *sources;
    VRRIGI_TRY(vrrigi_bind_options_read(job, given, &desc));
    VRRIGI_KEEP(job, mesh, skeleton);
    VRRIGI_TRY(vrrigi_surface_create(job, mesh, &surface));
    VRRIGI_SCRATCH(job, sources, surface.piece_count);
    return vrrigi_geodesics_create(job, &surface, skeleton, desc.resolution, sources, out);
}

vrrig_result vrrig_geodesics_create(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                                    const vrrig_bind_desc *desc, vrrig_geodesics **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, create(&job, mesh, skeleton, desc, out));
}

void vrrig_geodesics_destroy(vrrig_geodesics *geodesics)
{
    vrrigi_release(geodesics);
}

vrrig_result vrrig_geodesics_bind(const vrrig_geodesics *geodesics, float alpha, uint32_t max_influences,
                                  vrrig_weights **out, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, geodesics);
    VRRIGI_REQUIRE(error, out);
    vrrig_bind_desc desc;
    vrrig_bind_desc_init(&desc, sizeof desc);
    desc.alpha = alpha;
    desc.max_influences = max_influences;
    VRRIGI_TRY(vrrigi_bind_options_check(&desc, error));
    vrrigi_job job = vrrigi_job_begin(geodesics->handle.context, error);
    return VRRIGI_RUN_FOR(&job, out, vrrigi_geodesics_bind(&job, geodesics, alpha, max_influences, out));
}
