// Solves the mannequin's performance in C, and writes for each frame its root and then its pose, for C# to match.
#include <stdio.h>
#include <vrrig/vrrig.h>

enum {
    MOST_JOINTS = 128
};

static vrrig_result solve(vrrig_solver *solver, const vrrig_recording *recording, uint32_t joint_count, FILE *out)
{
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.delta_time = 1.0f / 30;
    frame.trackers = trackers;
    for (uint32_t i = 0; i < vrrig_recording_frame_count(recording); i++) {
        vrrig_transform pose[MOST_JOINTS];
        vrrig_solver_status status;
        if (vrrig_recording_get_frame(recording, i, trackers, VRRIG_ROLE_COUNT, NULL) ||
            vrrig_solver_step(solver, &frame, pose, MOST_JOINTS, NULL) ||
            vrrig_solver_get_status(solver, &status, sizeof status, NULL))
            return VRRIG_ERROR_DATA;
        fwrite(&status.root, sizeof status.root, 1, out);
        fwrite(pose, sizeof *pose, joint_count, out);
    }
    return VRRIG_OK;
}

int main(void)
{
    vrrig_mannequin_desc player;
    vrrig_mannequin_desc_init(&player, sizeof player);
    player.height = 1.6f;
    vrrig_performance_desc performance;
    vrrig_performance_desc_init(&performance, sizeof performance);
    performance.roles = VRRIG_SIX_TRACKERS;
    performance.frame_rate = 30;

    vrrig_tracker t_pose[VRRIG_ROLE_COUNT];
    vrrig_calibration_desc calibration;
    vrrig_calibration_desc_init(&calibration, sizeof calibration);
    calibration.trackers = t_pose;

    vrrig_context *context = NULL;
    vrrig_skeleton *skeleton = NULL;
    vrrig_recording *recording = NULL, *standing = NULL;
    vrrig_solver *solver = NULL;
    vrrig_error error = {.message = "a frame failed"};
    const int failed = vrrig_context_create(NULL, &context, &error) ||
                       vrrig_mannequin_create(context, NULL, NULL, &skeleton, NULL, &error) ||
                       vrrig_mannequin_perform(context, &player, &performance, NULL, &recording, &standing, &error) ||
                       vrrig_recording_get_frame(standing, 0, t_pose, VRRIG_ROLE_COUNT, &error) ||
                       vrrig_solver_create(context, skeleton, NULL, &solver, &error) ||
                       vrrig_solver_calibrate(solver, &calibration, &error) ||
                       solve(solver, recording, vrrig_skeleton_joint_count(skeleton), stdout);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    vrrig_solver_destroy(solver);
    vrrig_recording_destroy(standing);
    vrrig_recording_destroy(recording);
    vrrig_skeleton_destroy(skeleton);
    vrrig_context_destroy(context);
    return failed;
}
