// A job of several edits works on a draft of the model, which takes the model's place only when all have succeeded.
#pragma once

#include <vrrig/workflow.h>

#include "io/model/model.h"

// The job holds the draft. It costs no copy, since a document never changes.
VRRIGI_CHECKED static inline vrrig_result vrrigi_draft_begin(vrrigi_job *job, const vrrig_model *model,
                                                             vrrig_model **out)
{
    VRRIGI_TRY(vrrigi_model_create(job, model->document, out));
    (*out)->format = model->format;
    (*out)->outer = job;
    return VRRIG_OK;
}

VRRIGI_CHECKED static inline vrrig_result vrrigi_draft_commit(vrrig_model *model, const vrrig_model *draft)
{
    return vrrigi_model_swap(draft->outer, model, draft->document);
}

// Has a public call inside the job report through it, by the options that it is about to be given.
#define VRRIGI_RELAY(job, desc)                                                                                        \
    ((desc)->progress = (job)->progress ? vrrigi_progress_relay : NULL, (desc)->progress_user = (job))

// Makes a public call that leaves a new handle in `handle`, and gives that to the job.
#define VRRIGI_MAKE(job, handle, call)                                                                                 \
    do {                                                                                                               \
        VRRIGI_TRY(call);                                                                                              \
        VRRIGI_TRY(vrrigi_adopt(job, handle));                                                                         \
    } while (0)
