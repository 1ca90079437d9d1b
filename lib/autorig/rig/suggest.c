#include "autorig/rig/suggest.h"

#include "autorig/finders/learned/impression.h"

static vrrig_result recognise(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_network *network,
                              vrrig_template *out)
{
    vrrigi_networks networks;
    vrrigi_impression impression;
    VRRIGI_TRY(vrrigi_networks_open(job, network, &networks));
    VRRIGI_TRY(vrrigi_impression_take(job, &networks, surface, QUAT_IDENTITY, &impression));
    *out = vrrigi_impression_template(&impression);
    return VRRIG_OK;
}

vrrig_result vrrigi_suggest_in_error(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_rig_desc *desc)
{
    static const char *const names[] = {"humanoid", "quadruped", "none"};
    if (!job->error || desc->template_kind == VRRIG_TEMPLATE_NONE)
        return VRRIG_OK;
    const vrrig_error refusal = *job->error;
    vrrig_template suited;
    VRRIGI_TRY(recognise(job, surface, desc->network, &suited));
    vrrigi_error_set(job->error, refusal.code, "%s; use the template \"%s\", or force this one", refusal.message,
                     names[suited == desc->template_kind ? VRRIG_TEMPLATE_NONE : suited]);
    return VRRIG_OK;
}

static vrrig_result suggest(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_network *network, vrrig_template *out)
{
    vrrigi_surface surface;
    VRRIGI_REQUIRE(job->error, mesh);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_surface_create(job, mesh, &surface));
    return recognise(job, &surface, network, out);
}

vrrig_result vrrig_template_suggest(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_network *network,
                                    vrrig_template *out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, suggest(&job, mesh, network, out));
}
