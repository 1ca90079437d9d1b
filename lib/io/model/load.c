#include "io/model/model.h"

#include "io/assimp/import.h"
#include "io/bvh/bvh.h"
#include "io/file.h"
#include "io/gltf/animation.h"
#include "io/gltf/container.h"
#include "io/gltf/prune.h"
#include "io/gltf/vrm_humanoid.h"
#include "io/plain/plain.h"

vrrig_readers vrrig_optional_readers(void)
{
    vrrig_readers readers = 0;
#ifdef VRRIGI_ASSIMP
    readers |= VRRIG_READER_ASSIMP;
#endif
#ifdef VRRIGI_DRACO
    readers |= VRRIG_READER_DRACO;
#endif
    return readers;
}

static bool needs_assimp(vrrig_format format)
{
    return format == VRRIG_FORMAT_FBX || format == VRRIG_FORMAT_COLLADA;
}

static vrrig_result read_motion(vrrigi_source *source, vrrigi_document **out)
{
    vrrigi_job *job = source->job;
    vrrig_skeleton *skeleton;
    vrrig_clip *clip;
    vrrigi_gltf gltf;
    vrrigi_document *empty, *rigged;
    VRRIGI_STAGE(job, 0, 0.8f, vrrigi_bvh_read(source, &skeleton, &clip));
    VRRIGI_TRY(vrrigi_gltf_create(job, &gltf));
    gltf.provenance = (vrrigi_provenance){.allowance = source->allowance, .is_sized = true};
    VRRIGI_TRY(vrrigi_document_create(&gltf, (vrrigi_rigged_nodes){0}, &empty));
    VRRIGI_TRY(vrrigi_document_set_rig(job, empty, skeleton, NULL, NULL, &rigged));
    return vrrigi_document_add_clip(job, rigged, clip, "Motion", out);
}

static vrrig_result read_asset(vrrigi_source *source, vrrig_format *format, vrrigi_gltf *out)
{
    if (*format <= VRRIG_FORMAT_VRM) {
        VRRIGI_TRY(vrrigi_gltf_read(source, out));
        if (vrrigi_gltf_is_vrm(out))
            *format = VRRIG_FORMAT_VRM;
        return vrrigi_gltf_scene_ensure(out);
    }
    VRRIGI_TRY(vrrigi_gltf_create(source->job, out));
    out->provenance.allowance = source->allowance;
    if (needs_assimp(*format)) {
        VRRIGI_TRY(vrrigi_assimp_read(source, *format, out));
        return vrrigi_gltf_prune_data(out);
    }
    if (*format == VRRIG_FORMAT_OBJ)
        return vrrigi_obj_read(source, out);
    return *format == VRRIG_FORMAT_STL ? vrrigi_stl_read(source, out) : vrrigi_ply_read(source, out);
}

static vrrig_result read_character(vrrigi_source *source, vrrig_format *format, vrrigi_document **out)
{
    vrrigi_gltf gltf;
    VRRIGI_STAGE(source->job, 0, 0.6f, read_asset(source, format, &gltf));
    vrrigi_source_close(source);
    gltf.provenance.is_sized = source->desc.metres_per_unit > 0;
    VRRIGI_TRY(vrrigi_progress(source->job, "assembling", 0.8f));
    VRRIGI_TRY(vrrigi_animations_check(&gltf));
    VRRIGI_TRY(vrrigi_document_create(&gltf, (vrrigi_rigged_nodes){0}, out));
    if (!(*out)->mesh && !(*out)->armature.skeleton)
        return VRRIGI_FAIL(source->job->error, VRRIG_ERROR_UNSUITABLE, "it is empty: there is no mesh and no skeleton");
    VRRIGI_TRY(vrrigi_document_merge_armatures(source->job, *out, out));
    // Setting the rig that it has merges its skins, and makes its weights what glTF asks for.
    if (needs_assimp(*format) && (*out)->armature.skeleton)
        VRRIGI_TRY(vrrigi_document_set_rig(source->job, *out, (*out)->armature.skeleton, (*out)->weights, NULL, out));

    const bool z_up = source->desc.up_axis == VRRIG_UP_Z;
    const float factor = source->desc.metres_per_unit > 0 ? (float)source->desc.metres_per_unit : 1;
    if (!z_up && factor == 1)
        return VRRIG_OK;
    return vrrigi_document_transform(source->job, *out, z_up ? VRRIGI_Z_UP_TO_Y_UP : QUAT_IDENTITY, factor, out);
}

static vrrig_result list_linked_files(const vrrigi_source *source, vrrig_model *model)
{
    VRRIGI_OWNED(source->job, model, model->linked_files, source->linked.count);
    for (; model->linked_file_count < source->linked.count; model->linked_file_count++)
        VRRIGI_SET(
            model->linked_files[model->linked_file_count],
            vrrigi_string_copy(source->job, &model->handle.arena, source->linked.names[model->linked_file_count]));
    return VRRIG_OK;
}

static vrrig_result read_model(vrrigi_source *source, const char *path, vrrig_model **out)
{
    vrrigi_job *job = source->job;
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_SCRATCH(job, job->warnings, 1);
    vrrig_format format = source->desc.format;
    if (format == VRRIG_FORMAT_AUTO)
        VRRIGI_TRY(vrrigi_format_of_content(job, source->content, path, &format));
    vrrigi_document *document;
    VRRIGI_TRY(format == VRRIG_FORMAT_BVH ? read_motion(source, &document)
                                          : read_character(source, &format, &document));

    vrrig_model *model;
    VRRIGI_TRY(vrrigi_model_create(job, document, &model));
    model->format = format;
    VRRIGI_TRY(list_linked_files(source, model));
    VRRIGI_TRY(vrrigi_model_log_warnings(job, model));
    VRRIGI_TRY(vrrigi_progress(job, "assembling", 1));
    *out = model;
    return VRRIG_OK;
}

static vrrig_result load(vrrigi_job *job, const char *path, const vrrig_load_desc *desc, vrrig_model **out)
{
    vrrigi_source source;
    VRRIGI_TRY(vrrigi_source_from_file(job, path, desc, &source));
    return read_model(&source, path, out);
}

static vrrig_result decode(vrrigi_job *job, const void *data, uint64_t size, const vrrig_load_desc *desc,
                           vrrig_model **out)
{
    vrrigi_source source;
    VRRIGI_TRY(vrrigi_source_from_memory(job, data, size, desc, &source));
    return read_model(&source, NULL, out);
}

vrrig_result vrrig_model_load(vrrig_context *context, const char *path, const vrrig_load_desc *desc, vrrig_model **out,
                              vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return vrrigi_file_blame(VRRIGI_RUN_FOR(&job, out, load(&job, path, desc, out)), path, error);
}

vrrig_result vrrig_model_decode(vrrig_context *context, const void *data, uint64_t size, const vrrig_load_desc *desc,
                                vrrig_model **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, decode(&job, data, size, desc, out));
}
