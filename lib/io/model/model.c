// The model handle: its queries and edits. Reading and writing are in load.c and save.c.
#include "io/model/model.h"

#include "io/gltf/animation.h"
#include "io/gltf/plain_mesh.h"
#include "io/gltf/stature.h"
#include "io/gltf/vrm_humanoid.h"

#define SMALLEST_FACTOR 1e-9f
#define LARGEST_FACTOR 1e9f
#define LEAST_SINE 1e-3f // between up and forward

vrrigi_job vrrigi_model_job_begin(const vrrig_model *model, vrrigi_warnings *warnings, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(model->handle.context, error);
    job.warnings = model->outer ? model->outer->warnings : warnings;
    if (model->outer && model->outer->progress) {
        vrrigi_job_listen(&job, vrrigi_progress_relay, model->outer);
        job.stage = "editing";
    }
    return job;
}

static void release_content(void *model)
{
    vrrigi_model_free_log(model);
    vrrigi_release(((vrrig_model *)model)->document);
}

vrrig_result vrrigi_model_create(vrrigi_job *job, vrrigi_document *document, vrrig_model **out)
{
    vrrig_model *model;
    VRRIGI_NEW_HANDLE(job, model);
    model->document = vrrigi_retain(document);
    VRRIGI_TRY(vrrigi_defer(job, &model->handle.arena, release_content, model));
    *out = model;
    return VRRIG_OK;
}

static vrrig_result create(vrrigi_job *job, const vrrig_mesh *mesh, vrrig_model **out)
{
    VRRIGI_REQUIRE(job->error, out);
    vrrigi_gltf gltf;
    vrrigi_document *document;
    VRRIGI_TRY(vrrigi_gltf_create(job, &gltf));
    if (mesh) {
        const vrrigi_plain_mesh plain = {.vertex_count = mesh->vertex_count,
                                         .triangle_count = mesh->triangle_count,
                                         .indices = mesh->indices,
                                         .positions = mesh->positions,
                                         .normals = mesh->normals,
                                         .tangents = mesh->tangents,
                                         .uvs = mesh->uvs};
        VRRIGI_TRY(vrrigi_gltf_add_mesh(&gltf, &plain));
    }
    VRRIGI_TRY(vrrigi_document_create(&gltf, (vrrigi_rigged_nodes){0}, &document));
    return vrrigi_model_create(job, document, out);
}

vrrig_result vrrig_model_create(vrrig_context *context, const vrrig_mesh *mesh, vrrig_model **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, create(&job, mesh, out));
}

void vrrig_model_destroy(vrrig_model *model)
{
    vrrigi_release(model);
}

vrrig_format vrrig_model_format(const vrrig_model *model)
{
    return model ? model->format : VRRIG_FORMAT_AUTO;
}

const char *vrrig_model_linked_file(const vrrig_model *model, uint32_t index)
{
    return model && index < model->linked_file_count ? model->linked_files[index] : NULL;
}

static vrrig_result get_stature(vrrigi_job *job, const vrrig_model *model, vrrig_stature *out, uint32_t size)
{
    vrrig_stature stature;
    quat turn;
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_model_require_skeleton(model, job->error));
    VRRIGI_TRY(vrrigi_stature_measure(job, model->document, &stature, &turn));
    memset(out, 0, size);
    memcpy(out, &stature, u32_min(size, sizeof stature));
    return VRRIG_OK;
}

vrrig_result vrrig_model_get_stature(const vrrig_model *model, vrrig_stature *out, uint32_t size, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_RUN_ON_MODEL(&job, model, error, get_stature(&job, model, out, size));
}

void vrrig_model_get_axes(const vrrig_model *model, float *out_up, float *out_forward)
{
    const float facing = model ? vrrigi_vrm_facing(model->document->root) : 0;
    if (out_up)
        v3_store(out_up, v3_make(0, fabsf(facing), 0));
    if (out_forward)
        v3_store(out_forward, v3_make(0, 0, facing));
}

const vrrig_mesh *vrrig_model_mesh(const vrrig_model *model)
{
    return model ? model->document->mesh : NULL;
}

const vrrig_skeleton *vrrig_model_skeleton(const vrrig_model *model)
{
    return model ? model->document->armature.skeleton : NULL;
}

const vrrig_weights *vrrig_model_weights(const vrrig_model *model)
{
    return model ? model->document->weights : NULL;
}

static const json_t *animations_of(const vrrig_model *model)
{
    return model ? json_object_get(model->document->root, "animations") : NULL;
}

uint32_t vrrig_model_clip_count(const vrrig_model *model)
{
    return (uint32_t)json_array_size(animations_of(model));
}

const char *vrrig_model_clip_name(const vrrig_model *model, uint32_t index)
{
    const json_t *animation = json_array_get(animations_of(model), index);
    return animation ? vrrigi_json_text(animation, "name") : NULL;
}

vrrig_result vrrigi_model_require_skeleton(const vrrig_model *model, vrrig_error *error)
{
    return vrrig_model_skeleton(model) ? VRRIG_OK
                                       : VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the model has no skeleton");
}

static vrrig_result check_clip(const vrrig_model *model, uint32_t index, vrrig_error *error)
{
    if (index >= vrrig_model_clip_count(model))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no animation %u: the model has %u", index,
                           vrrig_model_clip_count(model));
    return vrrigi_model_require_skeleton(model, error);
}

static vrrig_result measure_clip(vrrigi_job *job, const vrrig_model *model, uint32_t index, uint32_t *out_frame_count,
                                 double *out_seconds)
{
    vrrigi_gltf gltf = vrrigi_document_view(job, model->document);
    float *times;
    size_t count;
    VRRIGI_REQUIRE(job->error, out_frame_count);
    VRRIGI_REQUIRE(job->error, out_seconds);
    VRRIGI_TRY(check_clip(model, index, job->error));
    VRRIGI_TRY(vrrigi_animation_read_times(&gltf, model->document->armature, (int32_t)index, &times, &count));
    *out_frame_count = (uint32_t)count;
    *out_seconds = (double)times[count - 1] - times[0];
    return VRRIG_OK;
}

vrrig_result vrrig_model_measure_clip(const vrrig_model *model, uint32_t index, uint32_t *out_frame_count,
                                      double *out_seconds, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_RUN_ON_MODEL(&job, model, error, measure_clip(&job, model, index, out_frame_count, out_seconds));
}

vrrig_result vrrigi_model_read_clip(vrrigi_job *job, const vrrig_model *model, uint32_t index, vrrig_clip **out)
{
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(check_clip(model, index, job->error));
    vrrigi_gltf gltf = vrrigi_document_view(job, model->document);
    vrrigi_gltf_scene scene;
    vrrig_clip *clip;
    VRRIGI_TRY(vrrigi_gltf_scene_read(&gltf, model->document->armature, &scene));
    VRRIGI_TRY(vrrigi_animation_read(&scene, (int32_t)index, &clip));
    *out = clip;
    return VRRIG_OK;
}

vrrig_result vrrig_model_extract_clip(const vrrig_model *model, uint32_t index, vrrig_clip **out, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_RUN_ON_MODEL(&job, model, error,
                               vrrigi_hand_over(vrrigi_model_read_clip(&job, model, index, out), out));
}

vrrig_result vrrigi_model_swap(vrrigi_job *job, vrrig_model *model, vrrigi_document *edited)
{
    VRRIGI_TRY(vrrigi_model_log_warnings(job, model));
    vrrigi_retain(edited);
    vrrigi_release(model->document);
    model->document = edited;
    return VRRIG_OK;
}

static vrrig_result add_clip(vrrigi_job *job, vrrig_model *model, const vrrig_clip *clip, const char *name)
{
    VRRIGI_REQUIRE(job->error, clip);
    VRRIGI_TRY(vrrigi_model_require_skeleton(model, job->error));
    if (clip->joint_count != vrrig_model_skeleton(model)->joint_count)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the clip is for %u joints, and the model has %u",
                           clip->joint_count, vrrig_model_skeleton(model)->joint_count);
    vrrigi_document *edited;
    VRRIGI_TRY(vrrigi_document_add_clip(job, model->document, clip, name, &edited));
    return vrrigi_model_swap(job, model, edited);
}

vrrig_result vrrig_model_add_clip(vrrig_model *model, const vrrig_clip *clip, const char *name, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_EDIT_MODEL(&job, model, error, add_clip(&job, model, clip, name));
}

static vrrig_result set_rig(vrrigi_job *job, vrrig_model *model, const vrrig_skeleton *skeleton,
                            const vrrig_weights *weights, const int32_t *sources)
{
    VRRIGI_REQUIRE(job->error, skeleton);
    if (vrrig_model_mesh(model))
        VRRIGI_TRY(vrrigi_weights_check(weights, vrrig_model_mesh(model), skeleton, job->error));
    else if (weights)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "there are weights, but the model has no mesh");
    vrrigi_document *edited;
    VRRIGI_TRY(vrrigi_document_set_rig(job, model->document, skeleton, weights, sources, &edited));
    return vrrigi_model_swap(job, model, edited);
}

vrrig_result vrrig_model_set_rig(vrrig_model *model, const vrrig_skeleton *skeleton, const vrrig_weights *weights,
                                 const int32_t *sources, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_EDIT_MODEL(&job, model, error, set_rig(&job, model, skeleton, weights, sources));
}

static vrrig_result set_rest_pose(vrrigi_job *job, vrrig_model *model, const vrrig_transform *pose,
                                  uint32_t joint_count)
{
    VRRIGI_TRY(vrrigi_model_require_skeleton(model, job->error));
    VRRIGI_TRY(vrrigi_skeleton_check_pose(vrrig_model_skeleton(model), pose, joint_count, job->error));
    vrrigi_document *edited;
    VRRIGI_TRY(vrrigi_document_set_rest_pose(job, model->document, pose, &edited));
    return vrrigi_model_swap(job, model, edited);
}

vrrig_result vrrig_model_set_rest_pose(vrrig_model *model, const vrrig_transform *pose, uint32_t joint_count,
                                       vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_EDIT_MODEL(&job, model, error, set_rest_pose(&job, model, pose, joint_count));
}

static vrrig_result set_mesh(vrrigi_job *job, vrrig_model *model, const vrrig_mesh *mesh, const uint32_t *sources)
{
    VRRIGI_REQUIRE(job->error, mesh);
    if (!vrrig_model_mesh(model))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the model has no mesh to replace");
    vrrigi_document *edited;
    VRRIGI_TRY(vrrigi_document_set_mesh(job, model->document, mesh, sources, &edited));
    return vrrigi_model_swap(job, model, edited);
}

vrrig_result vrrig_model_set_mesh(vrrig_model *model, const vrrig_mesh *mesh, const uint32_t *sources,
                                  vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_EDIT_MODEL(&job, model, error, set_mesh(&job, model, mesh, sources));
}

static vrrig_result scale(vrrigi_job *job, vrrig_model *model, float factor)
{
    if (!(factor >= SMALLEST_FACTOR && factor <= LARGEST_FACTOR))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the factor must be from 1e-9 to 1e9");
    vrrigi_document *edited;
    VRRIGI_TRY(vrrigi_document_transform(job, model->document, QUAT_IDENTITY, factor, &edited));
    edited->provenance.is_sized = true;
    return vrrigi_model_swap(job, model, edited);
}

vrrig_result vrrig_model_scale(vrrig_model *model, float factor, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_EDIT_MODEL(&job, model, error, scale(&job, model, factor));
}

static vrrig_result turn(vrrigi_job *job, vrrig_model *model, const float *up, const float *forward)
{
    VRRIGI_REQUIRE(job->error, up);
    VRRIGI_REQUIRE(job->error, forward);
    const v3 y = v3_unit(v3_load(up)), x = v3_cross(y, v3_unit(v3_load(forward)));
    if (!(v3_length(x) > LEAST_SINE) || !f_all_finite(x.raw, 3))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "up and forward must be finite, and not along one line");
    vrrigi_document *edited;
    VRRIGI_TRY(vrrigi_document_transform(job, model->document, quat_inverse(quat_from_xy(x, y)), 1, &edited));
    return vrrigi_model_swap(job, model, edited);
}

vrrig_result vrrig_model_turn(vrrig_model *model, const float *up, const float *forward, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_EDIT_MODEL(&job, model, error, turn(&job, model, up, forward));
}
