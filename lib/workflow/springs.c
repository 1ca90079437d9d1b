// Giving a model springs, and baking them.
#include "spring/springs.h"
#include "workflow/draft.h"

static vrrig_result bake(vrrigi_job *job, vrrig_model *model, uint32_t animation)
{
    vrrig_springs *springs;
    vrrig_clip *clip, *swung;
    bool *joints;
    vrrigi_document *edited;
    VRRIGI_TRY(vrrigi_model_read_clip(job, model, animation, &clip));
    VRRIGI_MAKE(job, springs, vrrig_model_extract_springs(model, &springs, job->error));
    if (springs->desc.spring_count == 0)
        return VRRIG_OK;
    VRRIGI_MAKE(job, swung, vrrig_clip_swing(job->context, springs, clip, &swung, job->error));
    VRRIGI_SCRATCH(job, joints, springs->skeleton->joint_count);
    for (uint32_t i = 0; i < springs->desc.spring_count; i++)
        joints[springs->desc.springs[i].joint] = true;
    VRRIGI_TRY(vrrigi_document_rekey(job, model->document, animation, swung, joints, &edited));
    return vrrigi_model_swap(job, model, edited);
}

vrrig_result vrrig_model_bake_springs(vrrig_model *model, uint32_t animation, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_EDIT_MODEL(&job, model, error, bake(&job, model, animation));
}
