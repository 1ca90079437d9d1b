// The whole fit: a first skeleton from the finder, the model laid on the scan, a verdict, and the rig carried over.
#include "autorig/scan/fit.h"

#include "autorig/scan/carry.h"
#include "autorig/scan/joints.h"
#include "autorig/scan/verdict.h"

#define LEAST_CONFIDENCE 0.15f

static bool is_unwanted(vrrig_bone bone, vrrig_rig_flags flags)
{
    const vrrig_bone left = vrrigi_bone_left(bone);
    return (flags & VRRIG_RIG_NO_FINGERS && left > VRRIG_BONE_LEFT_HAND) ||
           (flags & VRRIG_RIG_NO_EYES && left == VRRIG_BONE_LEFT_EYE);
}

static vrrig_result remove_unwanted(vrrigi_job *job, vrrig_rig_flags flags, vrrigi_findings *found)
{
    vrrig_editor *editor;
    VRRIGI_TRY(vrrigi_joints_edit(job, found->skeleton, &editor));
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const int32_t joint = vrrig_editor_skeleton(editor)->humanoid[bone];
        if (joint != VRRIG_NONE && is_unwanted(bone, flags))
            VRRIGI_TRY(vrrig_editor_remove(editor, (uint32_t)joint, VRRIG_EDIT_SUBTREE, job->error));
    }
    found->skeleton = vrrig_skeleton_retain(vrrig_editor_skeleton(editor));
    VRRIGI_TRY(vrrigi_adopt(job, found->skeleton));
    found->found_count = found->skeleton->joint_count;

    int32_t *sources;
    float *confidences;
    VRRIGI_SCRATCH(job, sources, found->found_count);
    VRRIGI_SCRATCH(job, confidences, found->found_count);
    VRRIGI_TRY(vrrig_editor_get_sources(editor, sources, found->found_count, job->error));
    for (uint32_t j = 0; j < found->found_count; j++)
        confidences[j] = found->confidences[sources[j]];
    found->confidences = confidences;
    VRRIGI_TRY(vrrig_editor_carry_weights(editor, found->weights, &found->weights, job->error));
    return vrrigi_adopt(job, found->weights);
}

static vrrig_result finish_rig(vrrigi_job *job, const vrrig_rig_desc *desc, vrrigi_findings *found, vrrig_body_fit *fit)
{
    if (desc->flags & (VRRIG_RIG_NO_FINGERS | VRRIG_RIG_NO_EYES))
        VRRIGI_TRY(remove_unwanted(job, desc->flags, found));
    if (desc->flags & VRRIG_RIG_NO_WEIGHTS)
        found->weights = NULL;
    else
        VRRIGI_TRY(vrrigi_rig_add_twist(job, fit->scan, desc->twist_joints, found));
    VRRIGI_TRY(vrrigi_rig_create(job, found, &fit->rig));
    return vrrigi_hold(job, fit, fit->rig);
}

static vrrig_result keep_mesh(vrrigi_job *job, const vrrigi_surface *posed, vrrig_body_fit *fit)
{
    v3 *positions;
    VRRIGI_SCRATCH(job, positions, posed->vertex_count);
    for (uint32_t v = 0; v < posed->vertex_count; v++)
        positions[v] = surface_to_model(posed, posed->positions[v]);
    vrrig_mesh_desc desc = vrrigi_mesh_describe(fit->body->mesh);
    desc.positions = positions->raw;
    VRRIGI_TRY(vrrigi_mesh_create(job, &desc, &fit->mesh));
    return vrrigi_hold(job, fit, fit->mesh);
}

vrrig_result vrrigi_fit_tapes(vrrigi_job *job, vrrigi_arena *arena, const vrrig_body_fit *fit,
                              const vrrigi_surface *scan, vrrigi_tapes *tapes, vrrigi_build *build)
{
    const vrrig_skeleton *skeleton = vrrig_rig_skeleton(fit->rig);
    *build = (vrrigi_build){scan->positions, .solid = fit->solid};
    vrrigi_build_set_bones(build, skeleton, skeleton->positions);
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        build->bones[bone] = surface_from_model(scan, build->bones[bone]);
    return vrrigi_tapes_lay(job, arena, scan, fit->owners, fit->body->mesh, build, fit->up, tapes);
}

// The finder is forced: whether this is a person is for the model to say.
static vrrig_result lay_on(vrrigi_job *job, const vrrig_body_fit *fit, const vrrigi_surface *scan,
                           const vrrig_rig_desc *desc, vrrigi_findings *found, vrrigi_alignment *alignment)
{
    vrrig_rig_desc forced = *desc;
    forced.flags = VRRIG_RIG_FORCE;
    VRRIGI_STAGE(job, 0, 0.2f, vrrigi_rig_find_skeleton(job, fit->scan, scan, &forced, found));
    VRRIGI_TRY(vrrig_skeleton_check_humanoid(found->skeleton, job->error));
    VRRIGI_STAGE(job, 0.2f, 1, vrrigi_align(job, fit->body, scan, found, desc, alignment));
    const v3 facing = quat_rotate(alignment->posture.turns[VRRIG_BONE_HIPS], V3_Z);
    if (v3_dot(facing, found->forward) < 0)
        found->forward = v3_sub(V3_ZERO, found->forward);
    VRRIGI_TRY(vrrigi_alignment_judge(job, alignment, found));
    if (found->confidence < LEAST_CONFIDENCE && !(desc->flags & VRRIG_RIG_FORCE))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                           "the body model fits poorly: %s; a template or a database of parts may suit it better",
                           found->doubt);
    return VRRIG_OK;
}

static vrrig_result new_fit(vrrigi_job *job, const vrrig_body *body, const vrrig_mesh *scan,
                            const vrrigi_surface *surface, vrrig_body_fit **out)
{
    vrrig_body_fit *fit;
    VRRIGI_NEW_HANDLE(job, fit);
    VRRIGI_TRY(vrrigi_hold(job, fit, fit->body = body));
    VRRIGI_TRY(vrrigi_hold(job, fit, fit->scan = scan));
    VRRIGI_OWNED(job, fit, fit->solid, body->mesh->vertex_count);
    VRRIGI_OWNED(job, fit, fit->owners, surface->vertex_count);
    *out = fit;
    return VRRIG_OK;
}

static vrrig_result fit_body(vrrigi_job *job, const vrrig_body *body, const vrrig_mesh *scan,
                             const vrrig_rig_desc *given, vrrig_body_fit **out)
{
    vrrig_rig_desc desc;
    vrrig_bind_desc bind;
    VRRIGI_REQUIRE(job->error, body);
    VRRIGI_REQUIRE(job->error, scan);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_rig_options_read(job, given, scan, &desc, &bind));
    VRRIGI_KEEP(job, body);
    if (desc.template_kind != VRRIG_TEMPLATE_HUMANOID)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "a body model goes with the humanoid template alone");

    vrrigi_surface surface;
    vrrigi_findings found;
    vrrigi_alignment alignment;
    vrrig_body_fit *fit;
    VRRIGI_TRY(vrrigi_surface_create(job, scan, &surface));
    VRRIGI_TRY(new_fit(job, body, scan, &surface, &fit));
    VRRIGI_STAGE(job, 0, 0.7f, lay_on(job, fit, &surface, &desc, &found, &alignment));
    fit->posture = alignment.posture;
    fit->up = found.up;
    fit->error = vrrigi_alignment_error(&alignment) * surface.size;

    const vrrigi_surface *solid = &alignment.model.surface;
    VRRIGI_TRY(keep_mesh(job, solid, fit));
    VRRIGI_STAGE(job, 0.7f, 0.8f, vrrigi_carry_skeleton(job, &alignment, &desc, &found));
    memcpy(fit->solid, solid->positions, solid->vertex_count * sizeof *fit->solid);
    VRRIGI_STAGE(job, 0.8f, 1,
                 vrrigi_carry_weights(job, body, solid, &surface, bind.max_influences, &found.weights, fit->owners));
    VRRIGI_TRY(finish_rig(job, &desc, &found, fit));

    vrrigi_tapes tapes;
    vrrigi_build build;
    VRRIGI_TRY(vrrigi_fit_tapes(job, &job->scratch, fit, &surface, &tapes, &build));
    vrrigi_tapes_read(&tapes, &build, fit->measures);
    VRRIGI_TRY(vrrigi_progress(job, "measuring", 1));
    *out = fit;
    return VRRIG_OK;
}

vrrig_result vrrig_body_fit_create(vrrig_context *context, const vrrig_body *body, const vrrig_mesh *scan,
                                   const vrrig_rig_desc *desc, vrrig_body_fit **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, fit_body(&job, body, scan, desc, out));
}

void vrrig_body_fit_destroy(vrrig_body_fit *fit)
{
    vrrigi_release(fit);
}

const vrrig_rig *vrrig_body_fit_rig(const vrrig_body_fit *fit)
{
    return fit ? fit->rig : NULL;
}

const vrrig_mesh *vrrig_body_fit_mesh(const vrrig_body_fit *fit)
{
    return fit ? fit->mesh : NULL;
}

float vrrig_body_fit_error(const vrrig_body_fit *fit)
{
    return fit ? fit->error : 0;
}

float vrrig_body_fit_measure(const vrrig_body_fit *fit, vrrig_measure measure)
{
    return fit && measure < VRRIG_MEASURE_COUNT ? fit->measures[measure] : 0;
}
