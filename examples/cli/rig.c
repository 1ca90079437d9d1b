// vrrig rig: finds a skeleton and weights for a bare mesh.
#include "body.h"
#include "commands.h"
#include "engine.h"
#include "load.h"
#include "parts.h"

#include <stdio.h>
#include <string.h>

typedef struct options {
    const char *input, *output, *template_name, *joints, *body, *up, *forward, *penalty_weights;
    cli_list hints, networks;
    bool no_fingers, no_eyes, force, mirror_hints, penalties;
    cli_parts_options parts;
    cli_engine engine;
} options;

static const char *const built_in[VRRIG_TEMPLATE_CUSTOM] = {"humanoid", "quadruped", "none"};

// An axis such as "-y", or three numbers.
static vrrig_result read_direction(cli *c, const char *option, const char *text, float *out)
{
    if (!text)
        return VRRIG_OK;
    const char *letter = text + (*text == '+' || *text == '-'), *axes = "xyzXYZ";
    if (strlen(letter) == 1 && strchr(axes, *letter))
        out[(strchr(axes, *letter) - axes) % 3] = *text == '-' ? -1.0f : 1.0f;
    else if (!cli_read_numbers(text, out, 3) || (out[0] == 0 && out[1] == 0 && out[2] == 0))
        return CLI_FAIL(c, CLI_WRONG_USAGE, "%s takes an axis such as -y, or a direction X,Y,Z, not \"%s\"", option,
                        text);
    return VRRIG_OK;
}

static vrrig_result read_hints(cli *c, const cli_list *words, vrrig_rig_desc *desc)
{
    vrrig_hint *hints = CLI_ARRAY(c, vrrig_hint, words->count);
    for (uint32_t i = 0; i < words->count; i++) {
        const char *word = words->items[i], *equals = strrchr(word, '=');
        if (!equals || !cli_read_numbers(equals + 1, hints[i].position, 3))
            return CLI_FAIL(c, CLI_WRONG_USAGE, "--hint takes JOINT=X,Y,Z, not \"%s\"", word);
        const size_t length = (size_t)(equals - word);
        hints[i].joint = memcpy(CLI_ARRAY(c, char, length + 1), word, length);
    }
    desc->hints = hints;
    desc->hint_count = words->count;
    return VRRIG_OK;
}

static vrrig_result load_template(cli *c, const char *path, const vrrig_skeleton **out)
{
    vrrig_model *model;
    vrrig_skeleton *skeleton;
    CLI_TRY(cli_load_model(c, path, &model));
    if (!vrrig_model_skeleton(model))
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has no skeleton to use as a template", path);
    CLI_TRY(vrrig_model_make_template(model, &skeleton, &c->error));
    CLI_KEEP(c, vrrig_skeleton_destroy, skeleton);
    *out = skeleton;
    return VRRIG_OK;
}

static vrrig_result read_template(cli *c, const options *given, vrrig_rig_desc *desc)
{
    desc->template_kind = 0;
    while (desc->template_kind < VRRIG_TEMPLATE_CUSTOM &&
           strcmp(given->template_name, built_in[desc->template_kind]) != 0)
        desc->template_kind++;
    if (desc->template_kind == VRRIG_TEMPLATE_CUSTOM && !strchr(given->template_name, '.'))
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--template takes humanoid, quadruped, none or a rigged file, not \"%s\"",
                        given->template_name);
    if (given->joints && desc->template_kind != VRRIG_TEMPLATE_NONE)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--joints goes with --template none");
    const char *path = desc->template_kind == VRRIG_TEMPLATE_CUSTOM ? given->template_name : given->joints;
    return path ? load_template(c, path, &desc->custom) : VRRIG_OK;
}

static vrrig_result read_options(cli *c, const options *given, vrrig_rig_desc *desc)
{
    if (!given->parts.database && (given->parts.picks.count || given->parts.ranks || given->parts.keep_names))
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--pick, --ranks and --keep-names go with --parts");
    if (given->parts.database && given->body)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "give either --parts or --body");
    CLI_TRY(read_direction(c, "--up", given->up, desc->up));
    CLI_TRY(read_direction(c, "--forward", given->forward, desc->forward));
    CLI_TRY(read_hints(c, &given->hints, desc));
    if (given->penalty_weights && !cli_read_numbers(given->penalty_weights, desc->penalty_weights, VRRIG_PENALTY_COUNT))
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--penalty-weights takes nine numbers with commas between them");
    desc->flags = (given->no_fingers ? VRRIG_RIG_NO_FINGERS : 0) | (given->no_eyes ? VRRIG_RIG_NO_EYES : 0) |
                  (given->force ? VRRIG_RIG_FORCE : 0) | (given->mirror_hints ? VRRIG_RIG_MIRROR_HINTS : 0);
    desc->progress = cli_progress;
    desc->progress_user = c;
    return read_template(c, given, desc);
}

static void print_direction(const char *label, const float *direction)
{
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(direction[axis]) > 0.9999f) {
            printf(", %s %c%c", label, direction[axis] < 0 ? '-' : '+', "xyz"[axis]);
            return;
        }
    printf(", %s %.3f,%.3f,%.3f", label, (double)direction[0], (double)direction[1], (double)direction[2]);
}

static void report(const vrrig_rig *rig, const vrrig_rig_desc *desc, bool penalties)
{
    const vrrig_skeleton *skeleton = vrrig_rig_skeleton(rig);
    float up[3], forward[3];
    vrrig_rig_get_axes(rig, up, forward);
    printf("%u joints", vrrig_skeleton_joint_count(skeleton));
    if (desc->template_kind != VRRIG_TEMPLATE_NONE) {
        print_direction("up", up);
        print_direction("forward", forward);
    }
    printf(", confidence %.2f", (double)vrrig_rig_confidence(rig));
    for (uint32_t i = 0; vrrig_rig_remark(rig, i); i++)
        printf("%s%s%s", i == 0 ? " (" : "; ", vrrig_rig_remark(rig, i), vrrig_rig_remark(rig, i + 1) ? "" : ")");
    const char *separator = "\ndoubtful: ";
    for (uint32_t j = 0; j < vrrig_skeleton_joint_count(skeleton); j++)
        if (vrrig_skeleton_joint_deforms(skeleton, j) && vrrig_rig_joint_confidence(rig, j) < VRRIG_DOUBTFUL) {
            printf("%s%s", separator, vrrig_skeleton_joint_name(skeleton, j));
            separator = ", ";
        }
    for (vrrig_penalty p = 0; penalties && p < VRRIG_PENALTY_COUNT; p++)
        printf("%s%g", p == 0 ? "\npenalties: " : ",", (double)vrrig_rig_penalty(rig, p));
    putchar('\n');
}

// The vertices stay as they came, which an engine may not like. A VRM has been mended in writing it.
static void remark_on_stature(cli *c, const options *given, const vrrig_model *model, const vrrig_rig *rig)
{
    vrrig_stature stature;
    float up[3], forward[3];
    vrrig_rig_get_axes(rig, up, forward);
    const bool is_vrm = cli_has_extension(given->output, ".vrm");
    if (vrrig_model_get_stature(model, &stature, sizeof stature, NULL) != VRRIG_OK) {
        if (up[2] > 0.9f)
            cli_warn(c, "it stands along +z, where engines expect +y; \"vrrig convert --up z\" turns it");
        return;
    }
    if (!stature.is_upright && !is_vrm)
        cli_warn(c, "it lies down or leans, where engines expect +y up; --t-pose stands it upright");
    const bool was_sized = !isnan(given->engine.height) || (is_vrm && vrrig_model_format(model) != VRRIG_FORMAT_VRM);
    if (stature.likely_height != stature.height && !was_sized)
        cli_warn(c, "it is %.4g m tall, which is unlikely; --height %.2f mends that", (double)stature.height,
                 (double)stature.likely_height);
}

// Gives a refusal the flags for what it advises.
static vrrig_result advise(cli *c, const vrrig_model *model, const vrrig_rig_desc *desc, vrrig_result result)
{
    if (result != VRRIG_ERROR_UNSUITABLE || desc->flags & VRRIG_RIG_FORCE || desc->template_kind >= VRRIG_TEMPLATE_NONE)
        return result;
    const vrrig_error refusal = c->error;
    vrrig_template suited;
    CLI_TRY(vrrig_template_suggest(c->context, vrrig_model_mesh(model), desc->network, &suited, &c->error));
    if (suited == desc->template_kind)
        return CLI_FAIL(c, result, "%s", refusal.message);
    return CLI_FAIL(c, result, "%s (--template %s, or --force)", refusal.message, built_in[suited]);
}

static vrrig_result rig_model(cli *c, const options *given, vrrig_model *model, vrrig_rig_desc *desc,
                              const vrrig_prepare_desc *prepare, const vrrig_rig **out)
{
    if (!given->parts.database && !given->body) {
        vrrig_rig *rig;
        CLI_TRY(advise(c, model, desc, vrrig_model_rig(model, desc, prepare, &rig, &c->error)));
        CLI_KEEP(c, vrrig_rig_destroy, rig);
        *out = rig;
        return VRRIG_OK;
    }
    if (!given->up && !given->forward)
        vrrig_model_get_axes(model, desc->up, desc->forward);
    if (given->body) {
        vrrig_body_fit *fit;
        CLI_TRY(cli_fit_body(c, given->body, model, desc, &fit));
        cli_print_fit_error(fit);
        *out = vrrig_body_fit_rig(fit);
    } else {
        CLI_TRY(cli_rig_by_parts(c, &given->parts, vrrig_model_mesh(model), desc, out));
    }
    CLI_TRY(vrrig_model_set_rig(model, vrrig_rig_skeleton(*out), vrrig_rig_weights(*out), NULL, &c->error));
    return vrrig_model_prepare(model, prepare, &c->error);
}

vrrig_result cli_rig(cli *c)
{
    options given = {.template_name = "humanoid", .engine = CLI_ENGINE_DEFAULTS};
    vrrig_rig_desc desc;
    vrrig_bind_desc bind;
    vrrig_rig_desc_init(&desc, sizeof desc);
    vrrig_bind_desc_init(&bind, sizeof bind);
    desc.bind = &bind;
    const cli_argument arguments[] = {
        {"MESH", "a character; any rig that it has is replaced", .text = &given.input, .file = CLI_REVISES},
        {"-o OUT.glb", "where to write it", .text = &given.output, .required = true, .file = CLI_WRITES},
        {"--template NAME", "humanoid (the default), quadruped, none, or a file with a skeleton",
         .text = &given.template_name, .file = CLI_READS},
        {"--joints FILE", "with --template none: a skeleton to lay along the limbs", .text = &given.joints,
         .file = CLI_READS},
        {"--body MODEL", "fit a body model to a scan: a file, or " CLI_MANNEQUINS, .text = &given.body,
         .file = CLI_READS},
        {"--weights auto|heat|voxel", "how to bind", .choice = &bind.method},
        {"--influences N", "weights a vertex (4)", .count = &bind.max_influences},
        {"--finder auto|learned|embedding", "what finds a humanoid's joints", .choice = &desc.finder},
        {"--network FILE", CLI_NETWORKS_HELP, .list = &given.networks, .file = CLI_READS},
        {"--up AXIS", "such as +z, or X,Y,Z; detected unless given", .text = &given.up},
        {"--forward AXIS", "the way that it faces, likewise", .text = &given.forward},
        {"--hint JOINT=X,Y,Z", "pin a joint, in the mesh's space; may be repeated", .list = &given.hints},
        {"--mirror-hints", "a hint on one side of a humanoid pins the other too", .flag = &given.mirror_hints},
        {"--fingers N", "on each hand, with the thumb (as many as the mesh shows)", .count = &desc.finger_count},
        {"--twist N", "twist joints on each forearm (1)", .count = &desc.twist_joints},
        {"--no-fingers", "leave a humanoid's hands whole", .flag = &given.no_fingers},
        {"--no-eyes", "give a humanoid no eye joints", .flag = &given.no_eyes},
        {"--force", "rig a shape even if it is unlike the template", .flag = &given.force},
        {"--penalty-weights LIST", "nine weights for the embedding's penalties", .text = &given.penalty_weights},
        {"--penalties", "print the nine penalties of the embedding", .flag = &given.penalties},
        {"--parts DB", "assemble the rig from a database: a file, or " CLI_MANNEQUINS, .text = &given.parts.database,
         .file = CLI_READS},
        {"--pick PART=SOURCE", "take torso, arms, legs, leftArm... from that source; may be repeated",
         .list = &given.parts.picks},
        {"--ranks", "print every source's error for each part", .flag = &given.parts.ranks},
        {"--keep-names", "leave the parts' own joint names, in place of VRM's", .flag = &given.parts.keep_names},
        CLI_ENGINE_ARGUMENTS(&given.engine),
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    vrrig_prepare_desc prepare;
    CLI_TRY(cli_engine_read(c, &given.engine, &prepare));
    CLI_TRY(read_options(c, &given, &desc));
    CLI_TRY(cli_load_rig_networks(c, &given.networks, &desc, &bind));

    vrrig_model *model;
    const vrrig_rig *rig;
    CLI_TRY(cli_load_model(c, given.input, &model));
    if (!vrrig_model_mesh(model))
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has no mesh to rig", given.input);
    CLI_TRY(rig_model(c, &given, model, &desc, &prepare, &rig));
    CLI_TRY(cli_engine_save(c, &given.engine, model, given.output));
    report(rig, &desc, given.penalties);
    remark_on_stature(c, &given, model, rig);
    return VRRIG_OK;
}
