#include "weights/heat/heat.h"

#include "weights/influence/diffuse.h"

vrrig_result vrrigi_heat_begin(vrrigi_job *job, const vrrigi_scene *scene, vrrigi_heat *out)
{
    const vrrigi_surface *surface = scene->surface;
    *out = (vrrigi_heat){.scene = scene};
    VRRIGI_TRY(vrrigi_progress(job, "finding visible bones", 0));
    VRRIGI_TRY(vrrigi_binding_create(job, surface, &out->binding));
    VRRIGI_TRY(vrrigi_homes_find(job, scene, &out->homes));
    VRRIGI_TRY(vrrigi_sources_find(job, scene, out->homes, &out->sights, out->binding.field));
    VRRIGI_SCRATCH(job, out->anchored, surface->piece_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        if (out->sights[v].pull > 0 && out->homes[surface->pieces[v]].houses_bone)
            out->anchored[surface->pieces[v]] = true;
    return VRRIG_OK;
}

vrrig_result vrrigi_heat_solve(vrrigi_job *job, const vrrigi_heat *heat, const float *pulls)
{
    const vrrigi_scene *scene = heat->scene;
    vrrigi_mix *field = heat->binding.field;
    VRRIGI_TRY(vrrigi_diffuse(job, &heat->laplacian, pulls, scene->bones.joint_count, field));
    for (uint32_t v = 0; v < scene->surface->vertex_count; v++)
        if (!field[v].count && isfinite(pulls[v]))
            vrrigi_mix_offer(&field[v], vrrigi_nearest_joint(&scene->bones, scene->surface->positions[v]), 1);
    return VRRIG_OK;
}

vrrig_result vrrigi_heat_diffuse(vrrigi_job *job, const vrrigi_heat *heat, float stiffness)
{
    const uint32_t vertex_count = heat->scene->surface->vertex_count;
    float *pulls;
    VRRIGI_SCRATCH(job, pulls, vertex_count);
    for (uint32_t v = 0; v < vertex_count; v++)
        pulls[v] = heat_is_anchored(heat, v) ? stiffness * heat->sights[v].pull : INFINITY;
    VRRIGI_TRY(vrrigi_heat_solve(job, heat, pulls));
    vrrigi_scratch_free(job, pulls);
    return VRRIG_OK;
}
