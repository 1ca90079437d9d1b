// Driving a model from a recording, and scoring the solver.
#include <vrrig/wardrobe.h>

#include "clip/recording.h"
#include "core/abi.h"
#include "track/solver.h"
#include "workflow/draft.h"

static vrrig_result fit_capsules(vrrigi_job *job, const vrrig_model *model, vrrig_solver *solver)
{
    vrrig_capsule capsules[VRRIG_BODY_CAPSULE_COUNT];
    if (!solver->desc.self_contact || solver->contact.count > 0 || !vrrig_model_weights(model))
        return VRRIG_OK;
    const vrrig_result result =
        vrrig_capsules_fit(job->context, vrrig_model_mesh(model), solver->skeleton, vrrig_model_weights(model), NULL,
                           capsules, VRRIG_BODY_CAPSULE_COUNT, job->error);
    if (result == VRRIG_ERROR_UNSUITABLE) // a rig that does not rest upright can still be driven
        return VRRIG_OK;
    VRRIGI_TRY(result);
    return vrrig_solver_set_capsules(solver, capsules, VRRIG_BODY_CAPSULE_COUNT, job->error);
}

// Scaling may add a joint, so the clip comes first.
static vrrig_result track(vrrigi_job *job, vrrig_model *model, vrrig_solver *solver, const vrrig_recording *recording,
                          const vrrig_track_desc *desc, const char *name)
{
    vrrig_model *draft;
    vrrig_clip *clip;
    VRRIGI_REQUIRE_IDLE(job->error, solver);
    VRRIGI_TRY(vrrigi_adopt(job, vrrigi_retain(solver))); // the callback may destroy it
    if (solver->skeleton != vrrig_model_skeleton(model))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT,
                           "the solver is for another skeleton; make one for the model as it is now");
    VRRIGI_TRY(fit_capsules(job, model, solver));
    VRRIGI_TRY(vrrigi_draft_begin(job, model, &draft));
    VRRIGI_MAKE(job, clip, vrrig_solver_track(solver, recording, desc, &clip, job->error));
    VRRIGI_TRY(vrrig_model_add_clip(draft, clip, name, job->error));
    VRRIGI_TRY(vrrig_model_scale(draft, solver->wearer.scale, job->error));
    return vrrigi_draft_commit(model, draft);
}

vrrig_result vrrig_model_track(vrrig_model *model, vrrig_solver *solver, const vrrig_recording *recording,
                               const vrrig_track_desc *desc, const char *name, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_EDIT_MODEL(&job, model, error, track(&job, model, solver, recording, desc, name));
}

static vrrig_result fit_player(vrrigi_job *job, vrrig_model *model, float eye_height)
{
    const vrrig_calibration_desc desc = {
        .size = sizeof desc, .method = VRRIG_CALIBRATE_HEIGHT, .eye_height = eye_height};
    vrrig_solver *solver;
    if (!(eye_height > 0))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the eye height must be above 0");
    if (!vrrig_model_skeleton(model))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the model has no skeleton; rig it first");
    VRRIGI_MAKE(job, solver, vrrig_solver_create(job->context, vrrig_model_skeleton(model), NULL, &solver, job->error));
    VRRIGI_TRY(vrrig_solver_calibrate(solver, &desc, job->error));
    return vrrig_model_scale(model, solver->wearer.scale, job->error);
}

vrrig_result vrrig_model_fit_player(vrrig_model *model, float eye_height, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_RUN_ON_MODEL(&job, model, error, fit_player(&job, model, eye_height));
}

static vrrig_result calibrate_by(vrrig_solver *solver, const vrrig_recording *t_pose, vrrig_error *error)
{
    const vrrig_calibration_desc desc = {.size = sizeof desc, .trackers = t_pose->trackers};
    const vrrig_result result = vrrig_solver_calibrate(solver, &desc, error);
    if (result != VRRIG_OK)
        vrrigi_error_prefix(error, "the avatar is too unlike a person to stand in for the player");
    return result;
}

static vrrig_result evaluate(vrrigi_job *job, vrrig_solver *solver, const vrrig_clip *truth,
                             const vrrig_simulate_desc *given, vrrig_motion_errors *out, uint32_t size,
                             vrrig_clip **out_solved)
{
    vrrig_simulate_desc desc;
    vrrig_simulate_desc_init(&desc, sizeof desc);
    VRRIGI_TRY(vrrigi_desc_read(&desc, sizeof desc, given, job->error));
    VRRIGI_LISTEN(job, &desc, solver, truth);
    const vrrig_track_desc watched = {sizeof watched, 0, desc.progress, desc.progress_user};
    desc.progress = NULL;
    desc.find_floor = 0; // the clip is the truth as it stands

    vrrig_recording *recording, *t_pose;
    vrrig_clip *solved;
    VRRIGI_TRY(vrrig_clip_simulate(job->context, solver->skeleton, truth, &desc, &recording, &t_pose, job->error));
    const vrrig_result first = vrrigi_adopt(job, recording), second = vrrigi_adopt(job, t_pose);
    VRRIGI_TRY(first != VRRIG_OK ? first : second);
    VRRIGI_TRY(calibrate_by(solver, t_pose, job->error));
    // No game has moved these trackers, so a figure that glides is not to be given steps.
    VRRIGI_MAKE(job, solved,
                vrrigi_solver_track(solver, recording, &watched, VRRIG_SUPPORT_GROUND, &solved, job->error));
    VRRIGI_TRY(vrrig_clip_compare(job->context, solver->skeleton, truth, solved, out, size, job->error));
    if (out_solved)
        *out_solved = vrrigi_retain(solved);
    return VRRIG_OK;
}

vrrig_result vrrig_solver_evaluate(vrrig_solver *solver, const vrrig_clip *truth, const vrrig_simulate_desc *desc,
                                   vrrig_motion_errors *out, uint32_t size, vrrig_clip **out_solved, vrrig_error *error)
{
    VRRIGI_REQUIRE_IDLE(error, solver);
    vrrigi_job job = vrrigi_job_begin(solver->handle.context, error);
    return VRRIGI_RUN(&job, evaluate(&job, solver, truth, desc, out, size, out_solved));
}
