#include "arguments.h"
#include "commands.h"
#include "motion.h"

vrrig_result cli_simulate(cli *c)
{
    const char *motion_path = NULL, *output = NULL, *calibration_path = NULL, *clip_name = NULL, *roles = "3";
    vrrig_simulate_desc desc;
    vrrig_simulate_desc_init(&desc, sizeof desc);
    desc.progress = cli_progress;
    desc.progress_user = c;
    const cli_argument arguments[] = {
        {"MOTION", CLI_MOTION_HELP, .text = &motion_path, .file = CLI_READS},
        {"-o TRACKERS.csv", "where to write the trackers", .text = &output, .required = true, .file = CLI_WRITES},
        {"--calibration POSE.csv", "also write them in a T-pose", .text = &calibration_path, .file = CLI_WRITES},
        {"--clip NAME", CLI_CLIP_HELP, .text = &clip_name},
        {"--trackers SET", CLI_ROLES_HELP, .text = &roles},
        {"--rate HERTZ", "frames a second (default: the motion's frames)", .number = &desc.frame_rate},
        {"--eye-height METRES", "the performer's size (default: as in the file)", .number = &desc.eye_height},
        {"--noise FACTOR", "times a shake of 1 mm and 0.2 degrees (default 0)", .number = &desc.noise},
        {"--seed N", "chooses the straps' angles and the noise (default 0)", .count = &desc.seed},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    CLI_TRY(cli_read_roles(c, roles, &desc.roles));

    cli_motion motion;
    vrrig_recording *recording, *calibration;
    CLI_TRY(cli_load_motion(c, motion_path, clip_name, &motion));
    CLI_TRY(vrrig_clip_simulate(c->context, motion.skeleton, motion.clip, &desc, &recording, &calibration, &c->error));
    CLI_KEEP(c, vrrig_recording_destroy, recording);
    CLI_KEEP(c, vrrig_recording_destroy, calibration);
    if (calibration_path)
        CLI_TRY(vrrig_recording_save(c->context, calibration, calibration_path, &c->error));
    return vrrig_recording_save(c->context, recording, output, &c->error);
}
