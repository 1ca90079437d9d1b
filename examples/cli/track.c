// vrrig track: drives an avatar from a tracker recording, or from trackers strapped to a motion.
#include <math.h>
#include <stdio.h>

#include "arguments.h"
#include "commands.h"
#include "load.h"
#include "motion.h"

#define HALF_DEGREE 0.00872664626f

typedef struct options {
    const char *avatar, *input, *output, *calibration, *roles, *clip, *network, *grip_offset;
    float eye_height, grip_tilt, floor;
    bool seated, springs, no_self_contact;
    vrrig_solver_desc solver;
} options;

// A recording may have any name, so a motion is told by its extension.
static bool is_motion(const char *path)
{
    static const char *const extensions[] = {".bvh", ".glb", ".gltf", ".vrm", ".fbx", ".dae"};
    for (size_t i = 0; i < CLI_COUNT_OF(extensions); i++)
        if (cli_has_extension(path, extensions[i]))
            return true;
    return false;
}

static vrrig_result simulate(cli *c, const options *o, vrrig_recording **recording, vrrig_recording **t_pose)
{
    cli_motion motion;
    vrrig_simulate_desc desc;
    vrrig_simulate_desc_init(&desc, sizeof desc);
    if (o->roles)
        CLI_TRY(cli_read_roles(c, o->roles, &desc.roles));
    CLI_TRY(cli_load_motion(c, o->input, o->clip, &motion));
    desc.eye_height = o->eye_height;
    CLI_TRY(vrrig_clip_simulate(c->context, motion.skeleton, motion.clip, &desc, recording, t_pose, &c->error));
    CLI_KEEP(c, vrrig_recording_destroy, *recording);
    CLI_KEEP(c, vrrig_recording_destroy, *t_pose);
    return VRRIG_OK;
}

static vrrig_result read_grip(cli *c, options *o)
{
    if (isnan(o->grip_tilt) && !o->grip_offset)
        return VRRIG_OK;
    if (o->solver.grip != VRRIG_GRIP_AUTO)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "give either --grip, or --grip-tilt and --grip-offset");
    if (o->grip_offset && !cli_read_numbers(o->grip_offset, o->solver.grip_offset, 3))
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--grip-offset takes X,Y,Z, not \"%s\"", o->grip_offset);
    const float half_tilt = isnan(o->grip_tilt) ? 0 : o->grip_tilt * HALF_DEGREE;
    o->solver.grip = VRRIG_GRIP_CUSTOM;
    o->solver.grip_rotation[0] = sinf(-half_tilt);
    o->solver.grip_rotation[3] = cosf(half_tilt);
    return VRRIG_OK;
}

static vrrig_result report_floor(cli *c, const vrrig_solver *solver, float given)
{
    vrrig_solver_status status;
    CLI_TRY(vrrig_solver_get_status(solver, &status, sizeof status, &c->error));
    if (status.floor != given)
        printf("the floor seems to lie at %.2f m; --floor %.2f stands the avatar on it\n", (double)status.floor,
               (double)status.floor);
    return VRRIG_OK;
}

static vrrig_result parse(cli *c, options *o)
{
    vrrig_solver_desc_init(&o->solver, sizeof o->solver);
    const cli_argument arguments[] = {
        {"AVATAR", "a rigged humanoid", .text = &o->avatar, .file = CLI_REVISES},
        {"TRACKERS.csv|MOTION.bvh", "a recording, or a motion to strap trackers to", .text = &o->input,
         .file = CLI_REVISES},
        {"-o OUT.glb|OUT.bvh", "where to write the avatar with its new animation", .text = &o->output, .required = true,
         .file = CLI_WRITES},
        {"--calibration POSE.csv", "one frame of the player in a T-pose", .text = &o->calibration, .file = CLI_READS},
        {"--seated", "the player sat for that frame, and plays sitting; the avatar stands", .flag = &o->seated},
        {"--eye-height METRES", "the player's, standing (default: from the recording)", .number = &o->eye_height},
        {"--estimator learned|procedural", "what proposes the untracked parts", .choice = &o->solver.estimator},
        {"--network FILE", CLI_NETWORK_HELP, .text = &o->network, .file = CLI_READS},
        {"--hips-priority SHARE", "0 meets the headset, 1 the hip tracker (default 0)",
         .number = &o->solver.hips_priority},
        {"--ik passes|fabrik", "what meets the trackers", .choice = &o->solver.ik},
        {"--grip auto|hand|touch|index|pico|wand|raw-touch", "what the hands hold (default: measured, or learnt)",
         .choice = &o->solver.grip},
        {"--grip-tilt DEGREES", "in place of that: how far the handle leans towards the fingertips",
         .number = &o->grip_tilt},
        {"--grip-offset X,Y,Z", "and the left grip from its wrist in the T-pose, in metres", .text = &o->grip_offset},
        {"--arm-stretch SHARE", "how much an arm may lengthen to reach (default 0)", .number = &o->solver.arm_stretch},
        {"--no-self-contact", "let hands follow their controllers into the avatar's body", .flag = &o->no_self_contact},
        {"--floor METRES", "the height of the real floor in the recording (default 0)", .number = &o->floor},
        {"--springs", CLI_SPRINGS_HELP, .flag = &o->springs},
        {"--trackers SET", "for a motion: " CLI_ROLES_HELP, .text = &o->roles},
        {"--clip NAME", "for a motion: " CLI_CLIP_HELP, .text = &o->clip},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    CLI_TRY(read_grip(c, o));
    o->solver.self_contact = !o->no_self_contact;
    if (o->seated && !o->calibration)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--seated needs --calibration");
    if (o->calibration && is_motion(o->input))
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--calibration is for a recording; a motion calibrates itself");
    if (o->calibration && o->eye_height != 0 && !o->seated)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "give either --calibration or --eye-height");
    if ((o->roles || o->clip) && !is_motion(o->input))
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--trackers and --clip are for a motion, not a recording");
    return cli_load_network(c, o->network, &o->solver.network);
}

vrrig_result cli_track(cli *c)
{
    options o = {.grip_tilt = NAN};
    CLI_TRY(parse(c, &o));

    vrrig_model *model;
    vrrig_solver *solver;
    CLI_TRY(cli_load_avatar(c, o.avatar, &model));
    CLI_TRY(vrrig_solver_create(c->context, vrrig_model_skeleton(model), &o.solver, &solver, &c->error));
    CLI_KEEP(c, vrrig_solver_destroy, solver);

    vrrig_recording *recording, *pose = NULL;
    CLI_TRY(is_motion(o.input) ? simulate(c, &o, &recording, &pose) : cli_load_recording(c, o.input, &recording));
    if (o.calibration)
        CLI_TRY(cli_load_recording(c, o.calibration, &pose));
    CLI_TRY(vrrig_solver_set_floor(solver, o.floor, &c->error));
    CLI_TRY(cli_calibrate(c, solver, pose, o.eye_height, o.seated));

    const vrrig_track_desc watched = {sizeof watched, 0, cli_progress, c};
    CLI_TRY(vrrig_model_track(model, solver, recording, &watched, "tracked", &c->error));
    CLI_TRY(report_floor(c, solver, o.floor));
    if (o.springs)
        CLI_TRY(vrrig_model_bake_springs(model, vrrig_model_clip_count(model) - 1, &c->error));
    return vrrig_model_save(model, o.output, NULL, &c->error);
}
