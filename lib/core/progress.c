// A job's progress callback, and what keeps the job safe from it.
#include "core/job.h"

#include "core/context.h"

#define ITEMS_A_PAUSE 65536

vrrigi_span vrrigi_span_narrow(vrrigi_job *job, float from, float to)
{
    const vrrigi_span outer = job->span;
    const float length = outer.to - outer.from;
    job->span = (vrrigi_span){outer.from + from * length, outer.from + to * length};
    return outer;
}

vrrig_result vrrigi_job_keep(vrrigi_job *job, const void *const *handles, size_t count)
{
    for (size_t i = 0; i < count && job->progress; i++)
        if (handles[i])
            VRRIGI_TRY(vrrigi_adopt(job, vrrigi_retain(handles[i])));
    return VRRIG_OK;
}

void vrrigi_job_listen(vrrigi_job *job, vrrig_progress_fn progress, void *user)
{
    job->progress = progress;
    job->progress_user = user;
    if (progress && !job->holds_context) {
        vrrigi_context_retain(job->context);
        job->holds_context = true;
    }
}

vrrig_result vrrigi_job_occupy(vrrigi_job *job, void *handle)
{
    VRRIGI_REQUIRE_IDLE(job->error, handle);
    job->occupied = vrrigi_retain(handle);
    job->occupied->is_busy = true;
    job->occupied->was_disturbed = false;
    return VRRIG_OK;
}

bool vrrigi_may_change(void *handle)
{
    vrrigi_handle *changed = handle;
    if (changed && changed->is_busy)
        changed->was_disturbed = true;
    return changed && !changed->is_busy;
}

vrrig_result vrrigi_progress(vrrigi_job *job, const char *stage, float fraction)
{
    if (!job->progress)
        return VRRIG_OK;
    job->stage = stage;
    job->unreported = 0;
    // A stage that is tried again must not move the caller's bar backwards.
    const float done = job->span.from + fraction * (job->span.to - job->span.from);
    if (done > job->reported)
        job->reported = done < 1 ? done : 1;
    if (job->progress(job->progress_user, stage, job->reported) != 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_CANCELLED, "cancelled at the stage \"%s\"", stage);
    if (job->occupied && job->occupied->was_disturbed)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, VRRIGI_BUSY_MESSAGE);
    return VRRIG_OK;
}

vrrig_result vrrigi_progress_pause(vrrigi_job *job)
{
    return vrrigi_progress(job, job->stage ? job->stage : "starting", 0);
}

vrrig_result vrrigi_progress_pause_after(vrrigi_job *job, uint64_t count)
{
    job->unreported += count;
    return job->unreported < ITEMS_A_PAUSE ? VRRIG_OK : vrrigi_progress_pause(job);
}

int32_t vrrigi_progress_relay(void *job, const char *stage, float fraction)
{
    return vrrigi_progress(job, stage, fraction) != VRRIG_OK;
}
