// The heat method itself: the shared steps, with nothing between them.
#include "weights/heat/heat.h"

vrrig_result vrrigi_heat_bind(vrrigi_job *job, const vrrigi_scene *scene, float stiffness, vrrigi_binding *out)
{
    vrrigi_heat heat;
    VRRIGI_STAGE(job, 0, 0.3f, vrrigi_heat_begin(job, scene, &heat));
    VRRIGI_TRY(vrrigi_laplacian_create(job, scene->surface, NULL, 0, &heat.laplacian));
    VRRIGI_STAGE(job, 0.4f, 0.9f, vrrigi_heat_diffuse(job, &heat, stiffness));
    VRRIGI_STAGE(job, 0.9f, 1, vrrigi_heat_attach_loose(job, &heat, stiffness, true));
    *out = heat.binding;
    return VRRIG_OK;
}
