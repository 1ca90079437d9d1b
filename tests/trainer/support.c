#include "support.h"

#include <stdio.h>

vrrigi_job support_begin(vrrig_error *error)
{
    const vrrig_context_desc alone = {.size = sizeof alone, .thread_count = 1};
    vrrig_context *context = NULL;
    (void)vrrig_context_create(&alone, &context, error);
    return vrrigi_job_begin(context, error);
}

vrrig_result support_end(const vrrigi_job *job, vrrig_result result)
{
    if (result != VRRIG_OK)
        fprintf(stderr, "%s\n", job->error->message);
    vrrig_context_destroy(job->context);
    return result;
}

vrrig_result support_surface(vrrigi_job *job, const vrrig_mesh_desc *desc, vrrigi_surface *out)
{
    vrrig_mesh *mesh;
    VRRIGI_TRY(vrrig_mesh_create(job->context, desc, &mesh, job->error));
    VRRIGI_TRY(vrrigi_adopt(job, mesh));
    return vrrigi_surface_create(job, mesh, out);
}
