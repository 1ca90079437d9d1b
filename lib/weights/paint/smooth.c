// One implicit step of diffusion.
#include <vrrig/paint.h>

#include "core/abi.h"
#include "geometry/laplacian.h"
#include "weights/influence/diffuse.h"
#include "weights/influence/field.h"

static const vrrig_smooth_desc defaults = {.size = sizeof defaults, .radius = 0.02f};

void vrrig_smooth_desc_init(vrrig_smooth_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

// A place where any vertex is not selected holds still, so that no seam opens.
static vrrig_result find_pulls(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_smooth_desc *desc,
                               float **out)
{
    const float radius = f_clamp(desc->radius / surface->size, 1e-6f, 100);
    VRRIGI_SCRATCH(job, *out, surface->vertex_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        (*out)[v] = surface_mass(surface, v) / f_square(radius);
    for (uint32_t v = 0; v < surface->mesh_vertex_count && desc->selected; v++)
        if (!desc->selected[v])
            (*out)[surface->welded[v]] = INFINITY;
    return VRRIG_OK;
}

static vrrig_result smooth(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_weights *weights,
                           const vrrig_smooth_desc *given, vrrig_weights **out)
{
    vrrig_smooth_desc desc = defaults;
    VRRIGI_TRY(vrrigi_weights_check_mesh(weights, mesh, job->error));
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_desc_read(&desc, sizeof desc, given, job->error));
    if (!(desc.radius >= 0 && isfinite(desc.radius)))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT,
                           "the radius for smoothing must be finite and not negative");
    VRRIGI_LISTEN(job, &desc, mesh, weights);

    vrrigi_surface surface;
    vrrigi_sparse laplacian;
    vrrigi_mix *field;
    float *pulls;
    VRRIGI_TRY(vrrigi_surface_create(job, mesh, &surface));
    VRRIGI_TRY(vrrigi_laplacian_create(job, &surface, NULL, 0, &laplacian));
    VRRIGI_TRY(vrrigi_field_load(job, &surface, weights, &field));
    VRRIGI_TRY(find_pulls(job, &surface, &desc, &pulls));
    VRRIGI_STAGE(job, 0.2f, 1, vrrigi_diffuse(job, &laplacian, pulls, weights->joint_count, field));
    VRRIGI_TRY(vrrigi_progress(job, "smoothing", 1));

    VRRIGI_TRY(vrrigi_weights_copy(job, weights, out));
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        if (isfinite(pulls[surface.welded[v]]) && field[surface.welded[v]].count)
            vrrigi_mix_store(&field[surface.welded[v]], *out, v);
    return VRRIG_OK;
}

vrrig_result vrrig_weights_smooth(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_weights *weights,
                                  const vrrig_smooth_desc *desc, vrrig_weights **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, smooth(&job, mesh, weights, desc, out));
}
