// vrrig evaluate. Given an avatar and a motion, it scores the body solver on the user's own avatar: a motion is
// retargeted onto it, which gives the truth, and the solver gets only the trackers that the avatar would have worn.
#include <stdio.h>

#include "arguments.h"
#include "commands.h"
#include "evaluate_rigs.h"
#include "load.h"
#include "motion.h"

#define CENTIMETRES 100
#define DEGREES 57.29578f

typedef struct options {
    const char *clip, *output;
    cli_list files, sets, networks;
    vrrig_solver_desc solver;
    cli_rig_trial trial;
    bool rigs;
    vrrig_simulate_desc simulation;
} options;

static vrrig_result parse(cli *c, options *o)
{
    static const char *usual_sets[] = {"3", "4", "5", "6", "11", "15"};
    vrrig_simulate_desc_init(&o->simulation, sizeof o->simulation);
    o->simulation.frame_rate = 60;
    o->simulation.eye_height = 1.62f;
    o->simulation.progress = cli_progress;
    o->simulation.progress_user = c;
    vrrig_solver_desc_init(&o->solver, sizeof o->solver);
    const cli_argument arguments[] = {
        {"FILE...", "rigged humanoids, to score the rigger; or AVATAR MOTION, to score the solver", .list = &o->files,
         .file = CLI_REVISES},
        {"--rig", "take two files as characters, too", .flag = &o->rigs},
        {"--finder auto|learned|embedding", "what finds their joints", .choice = &o->trial.finder},
        {"--markers", "pin their heads, hips, wrists, elbows and knees", .flag = &o->trial.markers},
        {"--clip NAME", CLI_CLIP_HELP, .text = &o->clip},
        {"--trackers SET", "a count, or roles with commas; repeat for more (default: the usual six)", .list = &o->sets},
        {"--estimator learned|procedural", "what proposes the untracked parts", .choice = &o->solver.estimator},
        {"--network FILE", CLI_NETWORK_HELP, .list = &o->networks, .file = CLI_READS},
        {"--rate HERTZ", "frames a second (default 60)", .number = &o->simulation.frame_rate},
        {"--eye-height METRES", "the avatar is scaled to this (default 1.62)", .number = &o->simulation.eye_height},
        {"--noise FACTOR", "times a shake of 1 mm and 0.2 degrees (default 0)", .number = &o->simulation.noise},
        {"--json", "print for scripts", .flag = &o->trial.json},
        {"-o OUT.glb", "also write the avatar with the true motion and each solved one", .text = &o->output,
         .file = CLI_WRITES},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    o->rigs |= o->files.count != 2;
    if (o->rigs && (o->sets.count || o->clip || o->output))
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--trackers, --clip and -o go with an avatar and a motion");
    if (!o->rigs && (o->trial.markers || o->trial.finder))
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--markers and --finder score the rigger; with two files, add --rig");
    if (o->sets.count == 0)
        o->sets = (cli_list){usual_sets, CLI_COUNT_OF(usual_sets)};
    if (!(o->simulation.eye_height > 0))
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--eye-height must be above 0");
    return VRRIG_OK;
}

typedef struct figure {
    const char *name;
    size_t offset; // in vrrig_motion_errors
    float unit;
} figure;

static const figure figures[] = {
    {"joints", offsetof(vrrig_motion_errors, joints), CENTIMETRES},
    {"upper", offsetof(vrrig_motion_errors, upper), CENTIMETRES},
    {"lower", offsetof(vrrig_motion_errors, lower), CENTIMETRES},
    {"elbows", offsetof(vrrig_motion_errors, elbows), CENTIMETRES},
    {"hands", offsetof(vrrig_motion_errors, hands), CENTIMETRES},
    {"degrees", offsetof(vrrig_motion_errors, rotation), DEGREES},
    {"aim", offsetof(vrrig_motion_errors, aim), DEGREES},
    {"velocity", offsetof(vrrig_motion_errors, velocity), CENTIMETRES},
    {"jitter", offsetof(vrrig_motion_errors, jitter), 1},
    {"pops", offsetof(vrrig_motion_errors, pops), 1},
    {"slide", offsetof(vrrig_motion_errors, slide), CENTIMETRES},
};

static double value_of(const figure *f, const vrrig_motion_errors *errors)
{
    return *(const float *)((const char *)errors + f->offset) * f->unit;
}

static void print_table(const cli_list *sets, const vrrig_motion_errors *errors)
{
    for (size_t f = 0; f < CLI_COUNT_OF(figures); f++)
        printf("%8s ", figures[f].name);
    puts(" trackers");
    for (uint32_t i = 0; i < sets->count; i++) {
        for (size_t f = 0; f < CLI_COUNT_OF(figures); f++)
            printf("%8.2f ", value_of(&figures[f], &errors[i]));
        printf(" %s\n", sets->items[i]);
    }
}

// A set that has been read holds only digits, letters and commas, so it needs no escapes.
static void print_json(const cli_list *sets, const vrrig_motion_errors *errors)
{
    for (uint32_t i = 0; i < sets->count; i++) {
        printf("%c{\"trackers\": \"%s\"", i == 0 ? '[' : ' ', sets->items[i]);
        for (size_t f = 0; f < CLI_COUNT_OF(figures); f++)
            printf(", \"%s\": %.4f", figures[f].name, value_of(&figures[f], &errors[i]));
        puts(i + 1 < sets->count ? "}," : "}]");
    }
}

vrrig_result cli_evaluate(cli *c)
{
    options o = {0};
    CLI_TRY(parse(c, &o));
    if (o.rigs)
        return cli_evaluate_rigs(c, &o.files, &o.networks, &o.trial);
    for (uint32_t i = 0; i < o.networks.count; i++)
        CLI_TRY(cli_load_network(c, o.networks.items[i], &o.solver.network));
    uint32_t *roles = CLI_ARRAY(c, uint32_t, o.sets.count);
    for (uint32_t i = 0; i < o.sets.count; i++)
        CLI_TRY(cli_read_roles(c, o.sets.items[i], &roles[i]));

    vrrig_model *avatar;
    cli_motion motion;
    vrrig_clip *truth;
    CLI_TRY(cli_load_avatar(c, o.files.items[0], &avatar));
    CLI_TRY(cli_load_motion(c, o.files.items[1], o.clip, &motion));
    CLI_TRY(vrrig_model_fit_player(avatar, o.simulation.eye_height, &c->error));
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(avatar);
    CLI_TRY(vrrig_clip_retarget(c->context, motion.skeleton, motion.clip, skeleton, NULL, &truth, &c->error));
    CLI_KEEP(c, vrrig_clip_destroy, truth);
    if (o.output)
        CLI_TRY(vrrig_model_add_clip(avatar, truth, "truth", &c->error));

    vrrig_solver *solver;
    CLI_TRY(vrrig_solver_create(c->context, skeleton, &o.solver, &solver, &c->error));
    CLI_KEEP(c, vrrig_solver_destroy, solver);
    vrrig_motion_errors *errors = CLI_ARRAY(c, vrrig_motion_errors, o.sets.count);
    for (uint32_t i = 0; i < o.sets.count; i++) {
        vrrig_clip *solved;
        o.simulation.roles = roles[i];
        CLI_TRY(vrrig_solver_evaluate(solver, truth, &o.simulation, &errors[i], sizeof *errors, &solved, &c->error));
        CLI_KEEP(c, vrrig_clip_destroy, solved);
        if (o.output)
            CLI_TRY(vrrig_model_add_clip(avatar, solved, o.sets.items[i], &c->error));
    }
    if (o.output)
        CLI_TRY(vrrig_model_save(avatar, o.output, NULL, &c->error));
    (o.trial.json ? print_json : print_table)(&o.sets, errors);
    return VRRIG_OK;
}
