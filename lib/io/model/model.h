#pragma once

#include "io/gltf/document.h"

struct vrrig_model {
    vrrigi_handle handle;
    vrrigi_document *document; // an edit swaps it for another
    vrrig_format format;
    struct vrrigi_log *_Atomic log;
    const char **linked_files;
    uint32_t linked_file_count;
    vrrigi_job *outer; // of a draft: the job that hears its progress and its warnings
};

// Wraps a document. The job holds the model.
VRRIGI_CHECKED vrrig_result vrrigi_model_create(vrrigi_job *job, vrrigi_document *document, vrrig_model **out);

vrrigi_job vrrigi_model_job_begin(const vrrig_model *model, vrrigi_warnings *warnings, vrrig_error *error);

// Runs a call on a model that may be NULL, as a job on its context.
#define VRRIGI_RUN_ON_MODEL(job, model, error, call)                                                                   \
    ((model) ? (*(job) = vrrigi_model_job_begin(model, &(vrrigi_warnings){0}, error), VRRIGI_RUN(job, call))           \
             : VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "model is NULL"))

// The same for a call that changes the model, which is busy meanwhile.
#define VRRIGI_EDIT_MODEL(job, model, error, call)                                                                     \
    VRRIGI_RUN_ON_MODEL(job, model, error, vrrigi_job_occupy(job, model) == VRRIG_OK ? (call) : VRRIG_ERROR_ARGUMENT)

VRRIGI_CHECKED vrrig_result vrrigi_model_require_skeleton(const vrrig_model *model, vrrig_error *error);

// Ends an edit.
VRRIGI_CHECKED vrrig_result vrrigi_model_swap(vrrigi_job *job, vrrig_model *model, vrrigi_document *edited);

// Adds the job's warnings to the model's.
VRRIGI_CHECKED vrrig_result vrrigi_model_log_warnings(vrrigi_job *job, const vrrig_model *model);
void vrrigi_model_free_log(vrrig_model *model);

// Gives a document secondary joints and their springs, or leaves it if nothing hangs. One that is no upright humanoid
// stays as it is too, unless the caller insists. The job holds a new document.
VRRIGI_CHECKED vrrig_result vrrigi_document_add_secondary(vrrigi_job *job, bool insists, vrrigi_document **document);

// For a document that is about to get `skeleton`. If that continues none of the joints that swing, it warns, and takes
// the springs out unless the caller keeps them. The job holds a new document.
VRRIGI_CHECKED vrrig_result vrrigi_document_drop_idle_springs(vrrigi_job *job, const vrrig_skeleton *skeleton,
                                                              bool keeps, vrrigi_document **document);

// Samples an animation of a document. The job holds the clip.
VRRIGI_CHECKED vrrig_result vrrigi_model_read_clip(vrrigi_job *job, const vrrig_model *model, uint32_t index,
                                                   vrrig_clip **out);
