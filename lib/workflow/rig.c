// Rigging a model, and making a template of one.
#include "workflow/rig.h"

#include "core/abi.h"
#include "skin/weights.h"
#include "workflow/prepare.h"

// Of a call's progress, the part before the rig is put into the model.
#define FINDING 0.9f

vrrig_result vrrigi_model_find_rig(vrrigi_job *job, const vrrig_model *model, const vrrig_rig_desc *given,
                                   vrrig_rig **out)
{
    vrrig_rig_desc desc;
    vrrig_rig_desc_init(&desc, sizeof desc);
    VRRIGI_TRY(vrrigi_desc_read(&desc, sizeof desc, given, job->error));
    if (!vrrig_model_mesh(model))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the model has no mesh to rig");
    if (v3_length2(v3_load(desc.up)) == 0 && v3_length2(v3_load(desc.forward)) == 0)
        vrrig_model_get_axes(model, desc.up, desc.forward);
    vrrigi_job_listen(job, desc.progress, desc.progress_user);
    VRRIGI_RELAY(job, &desc);
    VRRIGI_STAGE(job, 0, FINDING, vrrig_rig_create(job->context, vrrig_model_mesh(model), &desc, out, job->error));
    return vrrigi_adopt(job, *out);
}

static vrrig_result rig_model(vrrigi_job *job, vrrig_model *model, const vrrig_rig_desc *desc,
                              const vrrig_prepare_desc *given, vrrig_rig **out)
{
    vrrig_prepare_desc prepare;
    vrrig_model *draft;
    vrrig_rig *rig;
    VRRIGI_TRY(vrrigi_prepare_desc_read(given, &prepare, job->error));
    VRRIGI_TRY(vrrigi_model_find_rig(job, model, desc, &rig));
    VRRIGI_TRY(vrrigi_draft_begin(job, model, &draft));
    vrrigi_span_narrow(job, FINDING, 1);
    if (!vrrig_rig_weights(rig))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                           "a model cannot take a rig that was made without weights");
    vrrigi_document *edited = draft->document;
    const bool keeps_springs = prepare.flags & VRRIG_PREPARE_NO_SECONDARY;
    VRRIGI_TRY(vrrigi_document_drop_idle_springs(job, vrrig_rig_skeleton(rig), keeps_springs, &edited));
    VRRIGI_TRY(vrrigi_model_swap(job, draft, edited));
    VRRIGI_TRY(vrrig_model_set_rig(draft, vrrig_rig_skeleton(rig), vrrig_rig_weights(rig), NULL, job->error));
    if (model->format == VRRIG_FORMAT_VRM && !(prepare.flags & (VRRIG_PREPARE_SECONDARY | VRRIG_PREPARE_NO_SECONDARY)))
        VRRIGI_TRY(vrrigi_draft_add_secondary(job, draft, false));
    VRRIGI_TRY(vrrig_model_prepare(draft, &prepare, job->error));
    VRRIGI_TRY(vrrigi_progress(job, "rigging", 1));
    VRRIGI_TRY(vrrigi_draft_commit(model, draft));
    if (out)
        *out = vrrigi_retain(rig);
    return VRRIG_OK;
}

vrrig_result vrrig_model_rig(vrrig_model *model, const vrrig_rig_desc *desc, const vrrig_prepare_desc *prepare,
                             vrrig_rig **out_rig, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_EDIT_MODEL(&job, model, error, rig_model(&job, model, desc, prepare, out_rig));
}

// A coarse mesh may have no vertex for a bone in the middle of a limb, which is a bone all the same.
static void close_gaps(const int32_t *parents, uint32_t count, uint8_t *deforms)
{
    for (uint32_t j = 0; j < count; j++) {
        int32_t top = parents[j];
        while (deforms[j] && top != VRRIG_NONE && !deforms[top])
            top = parents[top];
        for (int32_t between = parents[j]; top != VRRIG_NONE && between != top; between = parents[between])
            deforms[between] = 1;
    }
}

static vrrig_result make_template(vrrigi_job *job, const vrrig_model *model, vrrig_skeleton **out)
{
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    const vrrig_weights *weights = vrrig_model_weights(model);
    VRRIGI_REQUIRE(job->error, out);
    if (!skeleton)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the model has no skeleton to use as a template");
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(skeleton);
    if (!weights)
        return vrrigi_skeleton_create(job, &desc, out);

    uint8_t *deforms;
    VRRIGI_SCRATCH(job, deforms, skeleton->joint_count);
    for (size_t i = 0; i < (size_t)weights->vertex_count * weights->influences; i++)
        deforms[weights->joints[i]] |= weights->weights[i] > 0;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const bool in_face = bone == VRRIG_BONE_JAW || bone == VRRIG_BONE_LEFT_EYE || bone == VRRIG_BONE_RIGHT_EYE;
        if (skeleton->humanoid[bone] != VRRIG_NONE && !in_face)
            deforms[skeleton->humanoid[bone]] = 1;
    }
    close_gaps(skeleton->parents, skeleton->joint_count, deforms);
    desc.deforms = deforms;
    return vrrigi_skeleton_create(job, &desc, out);
}

vrrig_result vrrig_model_make_template(const vrrig_model *model, vrrig_skeleton **out, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_RUN_ON_MODEL(&job, model, error, vrrigi_hand_over(make_template(&job, model, out), out));
}
