#include "replay.h"

#include "motion.h"

vrrig_result cli_replay(cli *c, vrrig_model *model, const vrrig_recording *recording, const char *calibration,
                        vrrig_solver **out)
{
    vrrig_recording *pose = NULL;
    if (!vrrig_model_skeleton(model))
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "there is no skeleton to solve for; give it one with \"vrrig rig\"");
    if (calibration)
        CLI_TRY(cli_load_recording(c, calibration, &pose));
    CLI_TRY(vrrig_solver_create(c->context, vrrig_model_skeleton(model), NULL, out, &c->error));
    CLI_KEEP(c, vrrig_solver_destroy, *out);
    CLI_TRY(cli_calibrate(c, *out, pose, 0, false));
    return vrrig_model_track(model, *out, recording, NULL, NULL, &c->error);
}

vrrig_result cli_replay_guide(cli *c, vrrig_solver *solver, const vrrig_recording *recording, double time,
                              vrrig_guide guide, const vrrig_tracker **out)
{
    vrrig_tracker *trackers = CLI_ARRAY(c, vrrig_tracker, VRRIG_ROLE_COUNT);
    vrrig_transform *pose = CLI_ARRAY(c, vrrig_transform, VRRIG_MAX_JOINTS);
    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.trackers = trackers;
    vrrig_solver_reset(solver);
    double now = vrrig_recording_frame_time(recording, 0);
    for (uint32_t i = 0; i < vrrig_recording_frame_count(recording) && (i == 0 || now < time); i++) {
        frame.delta_time = (float)(vrrig_recording_frame_time(recording, i) - now);
        now = vrrig_recording_frame_time(recording, i);
        CLI_TRY(vrrig_recording_get_frame(recording, i, trackers, VRRIG_ROLE_COUNT, &c->error));
        CLI_TRY(vrrig_solver_step(solver, &frame, pose, VRRIG_MAX_JOINTS, &c->error));
    }
    *out = trackers;
    return vrrig_solver_get_guide(solver, guide, trackers, VRRIG_ROLE_COUNT, &c->error);
}
