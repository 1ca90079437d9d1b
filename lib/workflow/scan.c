// Reshaping a scanned model, and building a body model from files.
#include "core/abi.h"
#include "mesh/mesh.h"
#include "workflow/draft.h"

static vrrig_result reshape(vrrigi_job *job, vrrig_model *model, const vrrig_body_fit *fit,
                            const vrrig_reshaper_desc *given, const float *wanted, uint32_t count, float *out_measures)
{
    vrrig_reshaper_desc desc;
    vrrig_model *draft;
    vrrig_reshaper_desc_init(&desc, sizeof desc);
    VRRIGI_REQUIRE(job->error, fit);
    VRRIGI_TRY(vrrigi_desc_read(&desc, sizeof desc, given, job->error));
    VRRIGI_LISTEN(job, &desc, fit);
    VRRIGI_RELAY(job, &desc);
    VRRIGI_TRY(vrrigi_draft_begin(job, model, &draft));
    const vrrig_rig *rig = vrrig_body_fit_rig(fit);
    if (!vrrig_model_weights(draft))
        VRRIGI_TRY(vrrig_model_set_rig(draft, vrrig_rig_skeleton(rig), vrrig_rig_weights(rig), NULL, job->error));
    desc.skeleton = vrrig_model_skeleton(draft);

    vrrig_reshaper *reshaper;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    int32_t *sources;
    float measures[VRRIG_MEASURE_COUNT] = {0};
    count = u32_min(count, VRRIG_MEASURE_COUNT);
    VRRIGI_MAKE(job, reshaper, vrrig_reshaper_create(job->context, fit, &desc, &reshaper, job->error));
    VRRIGI_TRY(vrrig_reshaper_apply(reshaper, wanted, count, &mesh, &skeleton, measures, job->error));
    const vrrig_result first = vrrigi_adopt(job, mesh), second = vrrigi_adopt(job, skeleton);
    VRRIGI_TRY(first != VRRIG_OK ? first : second);
    VRRIGI_SCRATCH(job, sources, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        sources[j] = (int32_t)j;
    VRRIGI_TRY(vrrig_model_set_rig(draft, skeleton, vrrig_model_weights(draft), sources, job->error));
    VRRIGI_TRY(vrrig_model_set_mesh(draft, mesh, NULL, job->error));
    VRRIGI_TRY(vrrigi_draft_commit(model, draft));
    if (out_measures)
        memcpy(out_measures, measures, count * sizeof *measures);
    return VRRIG_OK;
}

vrrig_result vrrig_model_reshape(vrrig_model *model, const vrrig_body_fit *fit, const vrrig_reshaper_desc *desc,
                                 const float *wanted, uint32_t count, float *out_measures, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_EDIT_MODEL(&job, model, error, reshape(&job, model, fit, desc, wanted, count, out_measures));
}

// Files may split and number vertices as they like: a vertex is known by the corners that it is at.
static void read_skin(const vrrig_mesh *first, const vrrig_mesh *mesh, v3 *out)
{
    if (mesh->vertex_count == first->vertex_count)
        memcpy(out, mesh->positions, mesh->vertex_count * sizeof *out);
    for (size_t i = 0; i < (size_t)3 * first->triangle_count; i++)
        out[first->indices[i]] = mesh->positions[mesh->indices[i]];
}

// False unless the skeleton has every joint of the first's, by name.
static bool read_joints(const vrrig_skeleton *first, const vrrig_skeleton *skeleton, v3 *out)
{
    for (uint32_t j = 0; first && j < first->joint_count; j++) {
        const int32_t own = vrrig_skeleton_find_joint(skeleton, first->names[j]);
        if (own == VRRIG_NONE)
            return false;
        out[j] = skeleton->positions[own];
    }
    return first != NULL;
}

static vrrig_result check_examples(const vrrig_model *const *models, uint32_t count, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, models);
    if (count == 0 || count > VRRIG_MAX_BODY_EXAMPLES + 1)
        return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT, "there are %u examples, and there may be 1 to %d", count,
                           VRRIG_MAX_BODY_EXAMPLES + 1);
    const uint32_t expected = vrrig_mesh_triangle_count(vrrig_model_mesh(models[0]));
    for (uint32_t i = 0; i < count; i++) {
        const vrrig_mesh *mesh = vrrig_model_mesh(models[i]);
        if (!mesh)
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "example %u has no mesh", i + 1);
        if (mesh->triangle_count != expected)
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE,
                               "example %u has %u triangles and the first has %u: examples must share one mesh", i + 1,
                               mesh->triangle_count, expected);
    }
    return VRRIG_OK;
}

static vrrig_result build_body(vrrigi_job *job, const vrrig_model *const *models, uint32_t count,
                               const vrrig_body_desc *given, vrrig_body **out)
{
    vrrig_body_desc desc;
    vrrig_body_desc_init(&desc, sizeof desc);
    VRRIGI_TRY(vrrigi_desc_read(&desc, sizeof desc, given, job->error));
    VRRIGI_TRY(check_examples(models, count, job->error));
    vrrigi_job_listen(job, desc.progress, desc.progress_user);
    desc.mesh = vrrig_model_mesh(models[0]);
    desc.skeleton = vrrig_model_skeleton(models[0]);
    desc.weights = vrrig_model_weights(models[0]);
    desc.example_count = count - 1;

    const size_t vertex_count = desc.mesh->vertex_count, joint_count = vrrig_skeleton_joint_count(desc.skeleton);
    v3 *positions, *joints;
    bool all_rigged = desc.skeleton != NULL;
    VRRIGI_SCRATCH(job, positions, vertex_count * desc.example_count);
    VRRIGI_SCRATCH(job, joints, joint_count * desc.example_count);
    for (uint32_t i = 0; i < desc.example_count; i++) {
        read_skin(desc.mesh, vrrig_model_mesh(models[i + 1]), positions + i * vertex_count);
        all_rigged &= read_joints(desc.skeleton, vrrig_model_skeleton(models[i + 1]), joints + i * joint_count);
    }
    desc.positions = (const float *)positions;
    desc.joints = all_rigged ? (const float *)joints : NULL;
    return vrrig_body_create(job->context, &desc, out, job->error);
}

vrrig_result vrrig_body_create_from_models(vrrig_context *context, const vrrig_model *const *models, uint32_t count,
                                           const vrrig_body_desc *desc, vrrig_body **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, build_body(&job, models, count, desc, out));
}
