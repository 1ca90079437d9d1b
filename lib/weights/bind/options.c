#include "weights/bind/options.h"

#include "core/abi.h"
#include "geometry/voxels.h"
#include "weights/influence/mix.h"

#define MIN_RESOLUTION 8

static const vrrig_bind_desc defaults = {
    .size = sizeof defaults, .max_influences = 4, .stiffness = 1, .resolution = 160, .alpha = 0.7f};

void vrrig_bind_desc_init(vrrig_bind_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

vrrig_result vrrigi_bind_options_read(vrrigi_job *job, const vrrig_bind_desc *given, vrrig_bind_desc *out)
{
    *out = defaults;
    VRRIGI_TRY(vrrigi_desc_read(out, sizeof *out, given, job->error));
    VRRIGI_LISTEN(job, out, out->previous, out->network);
    return vrrigi_bind_options_check(out, job->error);
}

vrrig_result vrrigi_bind_options_check(const vrrig_bind_desc *desc, vrrig_error *error)
{
    if (desc->method >= VRRIG_BIND_METHOD_COUNT)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no binding method %u", desc->method);
    VRRIGI_TRY(vrrigi_influences_check(desc->max_influences, error));
    if (!(desc->stiffness >= 0.01f && desc->stiffness <= 100))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the stiffness must be from 0.01 to 100");
    if (desc->resolution < MIN_RESOLUTION || desc->resolution > VRRIGI_MAX_RESOLUTION)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the resolution is %u, and must be from %d to %d",
                           desc->resolution, MIN_RESOLUTION, VRRIGI_MAX_RESOLUTION);
    if (!(desc->alpha >= 0 && desc->alpha <= 1))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "alpha must be from 0 to 1");
    if ((desc->locked_vertices || desc->locked_joints) && !desc->previous)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "locks need the previous weights");
    return VRRIG_OK;
}
