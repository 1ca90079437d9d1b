#pragma once

#include "io/gltf/document.h"

struct vrrig_model {
    vrrigi_handle handle;
    vrrigi_document *document; // an edit swaps it for another
    vrrig_format format;
    const char *warnings;
};

// Wraps a document. The job holds the model.
VRRIGI_CHECKED vrrig_result vrrigi_model_create(vrrigi_job *job, vrrigi_document *document, vrrig_model **out);

// Runs a call on a model that may be NULL, as a job on its context.
#define VRRIGI_RUN_ON_MODEL(job, model, error, call)                                                                   \
    ((model) ? (*(job) = vrrigi_job_begin((model)->handle.context, error), VRRIGI_RUN(job, call))                      \
             : VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "model is NULL"))

VRRIGI_CHECKED vrrig_result vrrigi_model_require_skeleton(const vrrig_model *model, vrrig_error *error);

// Ends an edit, and cannot fail.
vrrig_result vrrigi_model_swap(vrrig_model *model, vrrigi_document *edited);

// The model's document with secondary joints and their springs, or as it is if nothing hangs. One that is no upright
// humanoid stays as it is too, unless the caller insists. The job holds a new document.
VRRIGI_CHECKED vrrig_result vrrigi_model_add_secondary(vrrigi_job *job, const vrrig_model *model, bool insists,
                                                       vrrigi_document **out);

// Samples an animation of a document. The job holds the clip.
VRRIGI_CHECKED vrrig_result vrrigi_model_read_clip(vrrigi_job *job, const vrrig_model *model, uint32_t index,
                                                   vrrig_clip **out);
