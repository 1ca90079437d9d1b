// Making a rig ready for an engine: its rest pose, size, names and axes.
#include "workflow/prepare.h"

#include "core/abi.h"
#include "mesh/mesh.h"

#define ALL_FLAGS                                                                                                      \
    (VRRIG_PREPARE_T_POSE | VRRIG_PREPARE_SET_AXES | VRRIG_PREPARE_KEEP_AXES | VRRIG_PREPARE_SET_NAMES |               \
     VRRIG_PREPARE_SECONDARY | VRRIG_PREPARE_NO_SECONDARY)
#define LEAST_HEIGHT 1e-3f
#define GREATEST_HEIGHT 1e4f

static const vrrig_prepare_desc defaults = {.size = sizeof defaults};

void vrrig_prepare_desc_init(vrrig_prepare_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

vrrig_result vrrigi_prepare_desc_read(const vrrig_prepare_desc *given, vrrig_prepare_desc *out, vrrig_error *error)
{
    *out = defaults;
    VRRIGI_TRY(vrrigi_desc_read(out, sizeof *out, given, error));
    if (out->flags & ~(uint32_t)ALL_FLAGS)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "flags 0x%x are not all known", out->flags);
    if (out->flags & VRRIG_PREPARE_SET_AXES && out->flags & VRRIG_PREPARE_KEEP_AXES)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the axes cannot be both set and kept");
    if (out->flags & VRRIG_PREPARE_SECONDARY && out->flags & VRRIG_PREPARE_NO_SECONDARY)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "secondary joints cannot be both added and left out");
    return out->height == 0 ? VRRIG_OK
                            : vrrigi_range_check("height", out->height, LEAST_HEIGHT, GREATEST_HEIGHT, error);
}

static vrrig_result apply_editor(vrrigi_job *job, vrrig_model *model, const vrrig_editor *editor,
                                 const vrrig_weights *weights)
{
    VRRIGI_REQUIRE(job->error, editor);
    const vrrig_skeleton *skeleton = vrrig_editor_skeleton(editor);
    int32_t *sources;
    vrrig_weights *carried = NULL;
    VRRIGI_SCRATCH(job, sources, skeleton->joint_count);
    VRRIGI_TRY(vrrig_editor_get_sources(editor, sources, skeleton->joint_count, job->error));
    if (!weights && vrrig_model_weights(model))
        VRRIGI_MAKE(job, carried, vrrig_editor_carry_weights(editor, vrrig_model_weights(model), &carried, job->error));
    return vrrig_model_set_rig(model, skeleton, weights ? weights : carried, sources, job->error);
}

vrrig_result vrrig_model_apply_editor(vrrig_model *model, const vrrig_editor *editor, const vrrig_weights *weights,
                                      vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_RUN_ON_MODEL(&job, model, error, apply_editor(&job, model, editor, weights));
}

static v3 bone_position(const vrrig_model *model, vrrig_bone bone)
{
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    return skeleton->positions[skeleton->humanoid[bone]];
}

// VRM 0.x faces -Z, and such a file is written as 0.x again.
static bool must_face_backwards(const vrrig_model *model)
{
    return model->format == VRRIG_FORMAT_VRM &&
           bone_position(model, VRRIG_BONE_LEFT_UPPER_ARM).x < bone_position(model, VRRIG_BONE_RIGHT_UPPER_ARM).x;
}

// The soles are known only once the mesh is in the T-pose, so it is moved in a second step.
static vrrig_result stand_in_t_pose(vrrigi_job *job, vrrig_model *model)
{
    const uint32_t count = vrrig_model_skeleton(model)->joint_count;
    vrrig_transform *pose;
    VRRIGI_SCRATCH(job, pose, count);
    VRRIGI_TRY(vrrig_skeleton_get_t_pose(vrrig_model_skeleton(model), pose, count, job->error));
    const quat turn = must_face_backwards(model) ? quat_make(0, 1, 0, 0) : QUAT_IDENTITY;
    VRRIGI_TRY(vrrig_model_set_rest_pose(model, pose, count, job->error));

    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    v3 under_hips = bone_position(model, VRRIG_BONE_HIPS);
    under_hips.y = vrrig_model_mesh(model) ? vrrig_model_mesh(model)->low.y : 0;
    for (uint32_t j = 0; j < count; j++) {
        pose[j] = skeleton->rest[j];
        if (skeleton->parents[j] != VRRIG_NONE)
            continue;
        v3_store(pose[j].position, quat_rotate(turn, v3_sub(v3_load(pose[j].position), under_hips)));
        quat_store(pose[j].rotation, quat_mul(turn, quat_load(pose[j].rotation)));
    }
    return vrrig_model_set_rest_pose(model, pose, count, job->error);
}

// The height is along Y, unless a humanoid stands along another axis.
static vrrig_result scale_to_height(vrrig_model *model, float height, vrrig_error *error)
{
    const vrrig_mesh *mesh = vrrig_model_mesh(model);
    if (!mesh)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "a height needs a mesh to measure");
    int up = 1;
    if (vrrig_skeleton_check_humanoid(vrrig_model_skeleton(model), NULL) == VRRIG_OK) {
        const v3 body = v3_sub(bone_position(model, VRRIG_BONE_HEAD), bone_position(model, VRRIG_BONE_LEFT_FOOT));
        for (int axis = 0; axis < 3; axis++)
            up = fabsf(body.raw[axis]) > fabsf(body.raw[up]) ? axis : up;
    }
    const float now = mesh->high.raw[up] - mesh->low.raw[up];
    if (!(now > 0))
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the mesh is flat, so it has no height to scale");
    return vrrig_model_scale(model, height / now, error);
}

// A clip gives the position of the hips from the origin, so the nodes above them go there.
static vrrig_result ground_roots(vrrig_editor *editor, vrrig_error *error)
{
    int32_t joint = vrrig_editor_skeleton(editor)->humanoid[VRRIG_BONE_HIPS];
    while ((joint = vrrig_editor_skeleton(editor)->parents[joint]) != VRRIG_NONE)
        VRRIGI_TRY(vrrig_editor_move(editor, (uint32_t)joint, (float[]){0, 0, 0}, 0, error));
    return VRRIG_OK;
}

static vrrig_result set_names_and_axes(vrrigi_job *job, vrrig_model *model, const vrrig_prepare_desc *desc)
{
    const bool t_pose = desc->flags & VRRIG_PREPARE_T_POSE, has_axes = desc->flags & VRRIG_PREPARE_SET_AXES;
    const bool sets_axes = has_axes || (t_pose && !(desc->flags & VRRIG_PREPARE_KEEP_AXES));
    if (!sets_axes && !(desc->flags & VRRIG_PREPARE_SET_NAMES))
        return VRRIG_OK;
    vrrig_editor *editor;
    VRRIGI_MAKE(job, editor, vrrig_editor_create(job->context, vrrig_model_skeleton(model), &editor, job->error));
    if (desc->flags & VRRIG_PREPARE_SET_NAMES)
        VRRIGI_TRY(vrrig_editor_set_names(editor, desc->names, job->error));
    if (t_pose && sets_axes)
        VRRIGI_TRY(ground_roots(editor, job->error));
    if (sets_axes)
        VRRIGI_TRY(vrrig_editor_set_axes(editor, has_axes ? desc->axes : VRRIG_JOINT_AXES_MODEL, job->error));
    return apply_editor(job, model, editor, NULL);
}

vrrig_result vrrigi_draft_add_secondary(vrrigi_job *job, vrrig_model *draft, bool insists)
{
    vrrigi_document *edited = draft->document;
    const uint64_t mark = vrrigi_scratch_mark(job);
    VRRIGI_TRY(vrrigi_document_add_secondary(job, insists, &edited));
    VRRIGI_TRY(vrrigi_model_swap(job, draft, edited));
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

static vrrig_result prepare(vrrigi_job *job, vrrig_model *model, const vrrig_prepare_desc *given)
{
    vrrig_prepare_desc desc;
    vrrig_model *draft;
    VRRIGI_TRY(vrrigi_prepare_desc_read(given, &desc, job->error));
    if (!vrrig_model_skeleton(model))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the model has no skeleton; rig it first");
    if (!model->outer)
        vrrigi_job_listen(job, desc.progress, desc.progress_user);
    VRRIGI_TRY(vrrigi_progress(job, "preparing", 0));
    VRRIGI_TRY(vrrigi_draft_begin(job, model, &draft));
    if (desc.flags & VRRIG_PREPARE_SECONDARY)
        VRRIGI_STAGE(job, 0, 0.8f, vrrigi_draft_add_secondary(job, draft, true));
    if (desc.flags & VRRIG_PREPARE_T_POSE)
        VRRIGI_TRY(stand_in_t_pose(job, draft));
    if (desc.height > 0)
        VRRIGI_TRY(scale_to_height(draft, desc.height, job->error));
    VRRIGI_TRY(set_names_and_axes(job, draft, &desc));
    VRRIGI_TRY(vrrigi_progress(job, "preparing", 1));
    return vrrigi_draft_commit(model, draft);
}

vrrig_result vrrig_model_prepare(vrrig_model *model, const vrrig_prepare_desc *desc, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_EDIT_MODEL(&job, model, error, prepare(&job, model, desc));
}
