#include "io/model/model.h"

#include "core/abi.h"
#include "io/bvh/bvh.h"
#include "io/file.h"
#include "io/gltf/container.h"
#include "io/gltf/vrm.h"
#include "io/gltf/vrm_humanoid.h"
#include "io/gltf/vrm_stance.h"

static const vrrig_save_desc default_desc = {.size = sizeof default_desc};

void vrrig_save_desc_init(vrrig_save_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

static vrrig_result write_motion(const vrrig_model *model, vrrigi_bytes *out)
{
    const uint32_t clip_count = vrrig_model_clip_count(model);
    vrrig_clip *clip = NULL;
    if (clip_count > 1)
        vrrigi_warn(out->job, "BVH holds one animation, so only the last of %u was written", clip_count);
    if (clip_count > 0)
        VRRIGI_TRY(vrrigi_model_read_clip(out->job, model, clip_count - 1, &clip));
    return vrrigi_bvh_write(vrrig_model_skeleton(model), clip, out);
}

static vrrig_result write_avatar(vrrigi_document *document, const vrrig_save_desc *desc, vrrigi_bytes *out)
{
    vrrigi_job *job = out->job;
    vrrigi_gltf gltf;
    VRRIGI_ABOUT(job, vrrig_skeleton_check_humanoid(document->armature.skeleton, job->error), "cannot write VRM");
    const bool is_new = vrrigi_vrm_facing(document->root) == 0;
    if (is_new)
        VRRIGI_TRY(vrrigi_vrm_stand(job, true, &document));
    if (is_new && !(desc->flags & VRRIG_SAVE_NO_SECONDARY))
        VRRIGI_STAGE(job, 0, 0.8f, vrrigi_document_add_secondary(job, false, &document));
    VRRIGI_TRY(vrrigi_vrm_finish(job, document, desc->title, desc->author, &gltf));
    return vrrigi_gltf_write_binary(&gltf, out);
}

static vrrig_result write_model(const vrrig_model *model, const vrrig_save_desc *desc, vrrigi_bytes *out)
{
    vrrigi_job *job = out->job;
    vrrigi_gltf gltf = vrrigi_document_view(job, model->document);
    if ((desc->format == VRRIG_FORMAT_BVH || desc->format == VRRIG_FORMAT_VRM) && !vrrig_model_skeleton(model))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                           "%s needs a skeleton, and the model has none; rig it first",
                           desc->format == VRRIG_FORMAT_BVH ? "BVH" : "VRM");
    if (desc->format == VRRIG_FORMAT_BVH)
        return write_motion(model, out);
    if (desc->format == VRRIG_FORMAT_VRM)
        return write_avatar(model->document, desc, out);
    if (vrrigi_gltf_is_vrm(&gltf) && vrrig_skeleton_check_humanoid(vrrig_model_skeleton(model), NULL) != VRRIG_OK)
        vrrigi_warn(job, "it still has its VRM data, but is no humanoid, so VRM readers will refuse it");
    return desc->format == VRRIG_FORMAT_GLTF ? vrrigi_gltf_write_text(&gltf, out)
                                             : vrrigi_gltf_write_binary(&gltf, out);
}

static vrrig_result save(vrrigi_job *job, const vrrig_model *model, const vrrig_save_desc *given, vrrigi_sink sink)
{
    vrrig_save_desc desc = default_desc;
    VRRIGI_TRY(vrrigi_desc_read(&desc, sizeof desc, given, job->error));
    if (desc.flags & ~(uint32_t)VRRIG_SAVE_NO_SECONDARY || desc.reserved)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "flags 0x%x are not all known",
                           desc.flags | desc.reserved);
    if (desc.format == VRRIG_FORMAT_AUTO)
        desc.format = sink.path ? vrrigi_format_of_path(sink.path) : VRRIG_FORMAT_GLB;
    if (desc.format == VRRIG_FORMAT_AUTO || desc.format > VRRIG_FORMAT_BVH)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUPPORTED,
                           "cannot write %s: the formats are .glb, .gltf, .vrm and .bvh; Blender turns GLB into others",
                           sink.path ? sink.path : "that format");
    vrrigi_bytes bytes = {.job = job};
    vrrig_model *snapshot; // the callback may edit the model
    VRRIGI_LISTEN(job, &desc, model);
    VRRIGI_TRY(vrrigi_model_create(job, model->document, &snapshot));
    VRRIGI_TRY(vrrigi_progress(job, "writing", 0));
    VRRIGI_TRY(write_model(snapshot, &desc, &bytes));
    VRRIGI_TRY(vrrigi_progress(job, "writing", 1));
    VRRIGI_TRY(vrrigi_model_log_warnings(job, model));
    return vrrigi_bytes_deliver(&bytes, sink);
}

vrrig_result vrrig_model_save(const vrrig_model *model, const char *path, const vrrig_save_desc *desc,
                              vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_RUN_ON_MODEL(&job, model, error, save(&job, model, desc, (vrrigi_sink){.path = path}));
}

vrrig_result vrrig_model_encode(const vrrig_model *model, const vrrig_save_desc *desc, void *buffer, uint64_t capacity,
                                uint64_t *out_size, vrrig_error *error)
{
    vrrigi_job job;
    const vrrigi_sink sink = {NULL, buffer, capacity, out_size};
    return VRRIGI_RUN_ON_MODEL(&job, model, error, save(&job, model, desc, sink));
}
