// A model's warnings. Threads may save one model at once, so each state of the text is kept, and the newest is swapped
// in.
#include "io/model/model.h"

#include "core/context.h"

#include <stdatomic.h>

typedef struct vrrigi_log {
    struct vrrigi_log *older;
    size_t size; // of it all
    char text[];
} vrrigi_log;

const char *vrrig_model_warnings(const vrrig_model *model)
{
    const vrrigi_log *log = model ? atomic_load(&((vrrig_model *)model)->log) : NULL;
    return log ? log->text : model ? "" : NULL;
}

vrrig_result vrrigi_model_log_warnings(vrrigi_job *job, const vrrig_model *model)
{
    if (model->outer || !job->warnings || job->warnings->length == 0)
        return VRRIG_OK;
    vrrigi_warnings *all;
    VRRIGI_SCRATCH(job, all, 1);
    for (vrrigi_log *old = atomic_load(&((vrrig_model *)model)->log);;) {
        memset(all, 0, sizeof *all);
        vrrigi_warnings_add(all, old ? old->text : "");
        const size_t known = all->length;
        vrrigi_warnings_add(all, job->warnings->text);
        if (all->length == known)
            return VRRIG_OK;
        const size_t size = sizeof(vrrigi_log) + all->length + 1;
        vrrigi_log *log;
        VRRIGI_SET(log, vrrigi_context_allocate(job->context, size, job->error));
        log->older = old;
        log->size = size;
        memcpy(log->text, all->text, all->length + 1);
        if (atomic_compare_exchange_strong(&((vrrig_model *)model)->log, &old, log))
            return VRRIG_OK;
        vrrigi_context_free(job->context, log, size);
    }
}

void vrrigi_model_free_log(vrrig_model *model)
{
    for (vrrigi_log *log = model->log, *older; log; log = older) {
        older = log->older;
        vrrigi_context_free(model->handle.context, log, log->size);
    }
}
