// What a model holds for its wearer: springs, the gaze and the first-person view.
#include "core/abi.h"
#include "io/gltf/vrm_springs.h"
#include "io/gltf/vrm_view.h"
#include "io/model/model.h"

static vrrig_result read_scene(vrrigi_job *job, const vrrig_model *model, vrrigi_gltf *gltf, vrrigi_gltf_scene *scene)
{
    VRRIGI_TRY(vrrigi_model_require_skeleton(model, job->error));
    *gltf = vrrigi_document_view(job, model->document);
    return vrrigi_gltf_scene_read(gltf, model->document->armature, scene);
}

static vrrig_result extract_springs(vrrigi_job *job, const vrrig_model *model, vrrig_springs **out)
{
    vrrigi_gltf gltf;
    vrrigi_gltf_scene scene;
    vrrig_springs *springs;
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(read_scene(job, model, &gltf, &scene));
    VRRIGI_TRY(vrrigi_vrm_read_springs(&scene, &springs));
    *out = springs;
    return VRRIG_OK;
}

vrrig_result vrrig_model_extract_springs(const vrrig_model *model, vrrig_springs **out, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_RUN_ON_MODEL(&job, model, error, vrrigi_hand_over(extract_springs(&job, model, out), out));
}

static vrrig_result set_springs(vrrigi_job *job, vrrig_model *model, const vrrig_springs *springs)
{
    vrrigi_document *edited;
    VRRIGI_REQUIRE(job->error, springs);
    VRRIGI_TRY(vrrigi_model_require_skeleton(model, job->error));
    const vrrig_skeleton *own = vrrig_model_skeleton(model), *theirs = springs->skeleton;
    if (own->joint_count != theirs->joint_count ||
        memcmp(own->parents, theirs->parents, own->joint_count * sizeof *own->parents) != 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT,
                           "the springs are for another skeleton; make them for the model's");
    VRRIGI_TRY(vrrigi_document_add_springs(job, model->document, springs, true, &edited));
    return vrrigi_model_swap(job, model, edited);
}

vrrig_result vrrig_model_set_springs(vrrig_model *model, const vrrig_springs *springs, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_EDIT_MODEL(&job, model, error, set_springs(&job, model, springs));
}

void vrrig_model_get_gaze(const vrrig_model *model, vrrig_gaze_desc *out, uint32_t size)
{
    vrrig_gaze_desc desc;
    vrrig_gaze_desc_init(&desc, sizeof desc);
    if (model)
        vrrigi_vrm_read_gaze(model->document->root, &desc);
    vrrigi_desc_init(out, size, &desc, sizeof desc);
}

static vrrig_result get_first_person(vrrigi_job *job, const vrrig_model *model, uint8_t *out, uint32_t capacity)
{
    vrrigi_gltf gltf;
    vrrigi_gltf_scene scene;
    VRRIGI_TRY(read_scene(job, model, &gltf, &scene));
    if (!vrrig_model_weights(model))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the model has no mesh");
    VRRIGI_TRY(vrrig_weights_get_first_person(vrrig_model_weights(model), vrrig_model_skeleton(model), out, capacity,
                                              job->error));
    return vrrigi_vrm_annotate(&scene, out);
}

vrrig_result vrrig_model_get_first_person(const vrrig_model *model, uint8_t *out, uint32_t capacity, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_RUN_ON_MODEL(&job, model, error, get_first_person(&job, model, out, capacity));
}
