// vrrig body: builds a morphable model from examples, or measures a scan with one.
#include "body.h"

#include "arguments.h"
#include "commands.h"
#include "load.h"

#include <stdio.h>
#include <string.h>

vrrig_rig_desc cli_fit_options(cli *c, bool force)
{
    vrrig_rig_desc desc;
    vrrig_rig_desc_init(&desc, sizeof desc);
    desc.flags = force ? VRRIG_RIG_FORCE : 0;
    desc.progress = cli_progress;
    desc.progress_user = c;
    return desc;
}

vrrig_result cli_fit_body(cli *c, const char *body_path, const vrrig_model *scan, const vrrig_rig_desc *desc,
                          vrrig_body_fit **out)
{
    vrrig_body *body;
    if (!vrrig_model_mesh(scan))
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "the scan has no mesh");
    if (strcmp(body_path, CLI_MANNEQUINS) == 0)
        CLI_TRY(vrrig_body_create(c->context, NULL, &body, &c->error));
    else
        CLI_TRY(vrrig_body_load(c->context, body_path, &body, &c->error));
    CLI_KEEP(c, vrrig_body_destroy, body);
    CLI_TRY(vrrig_body_fit_create(c->context, body, vrrig_model_mesh(scan), desc, out, &c->error));
    CLI_KEEP(c, vrrig_body_fit_destroy, *out);
    const vrrig_rig *rig = vrrig_body_fit_rig(*out);
    if (vrrig_rig_confidence(rig) < VRRIG_DOUBTFUL)
        cli_warn(c, "the body model fits poorly: %s; \"vrrig rig\" with --template or --parts may suit it better",
                 vrrig_rig_doubt(rig));
    return VRRIG_OK;
}

void cli_print_fit_error(const vrrig_body_fit *fit)
{
    const double error = vrrig_body_fit_error(fit);
    printf("the model fits within %.1f mm, %.2f%% of the height\n", 1000 * error,
           100 * error / vrrig_body_fit_measure(fit, VRRIG_MEASURE_HEIGHT));
}

void cli_print_measures(const vrrig_body_fit *fit, const float *after)
{
    for (vrrig_measure m = 0; m < VRRIG_MEASURE_COUNT; m++) {
        const int decimals = m == VRRIG_MEASURE_WEIGHT ? 1 : 3;
        printf("%-10s %6.*f", vrrig_measure_name(m), decimals, (double)vrrig_body_fit_measure(fit, m));
        if (after)
            printf(" -> %6.*f", decimals, (double)after[m]);
        puts(m == VRRIG_MEASURE_WEIGHT ? " kg" : " m");
    }
}

static vrrig_result build(cli *c)
{
    cli_list paths = {0};
    const char *output = NULL;
    bool keeps_names = false;
    vrrig_body_desc desc;
    vrrig_body_desc_init(&desc, sizeof desc);
    desc.progress = cli_progress;
    desc.progress_user = c;
    const cli_argument arguments[] = {
        {"[EXAMPLE...]", "bodies of one mesh and pose, with the first's rig; or none, for mannequins", .list = &paths,
         .file = CLI_READS},
        {"-o MODEL", "where to write the model", .text = &output, .required = true, .file = CLI_WRITES},
        {"--components N", "the most ways of varying to keep (64)", .count = &desc.max_components},
        {"--keep-names", "leave the joints' names, in place of giving them VRM's", .flag = &keeps_names},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    desc.flags = keeps_names ? VRRIG_BODY_KEEP_NAMES : 0;

    vrrig_body *body;
    vrrig_model **models = CLI_ARRAY(c, vrrig_model *, paths.count);
    for (uint32_t i = 0; i < paths.count; i++) {
        CLI_TRY(cli_load_model(c, paths.items[i], &models[i]));
        // The library refuses this too, but cannot name the file.
        if (vrrig_mesh_triangle_count(vrrig_model_mesh(models[i])) !=
            vrrig_mesh_triangle_count(vrrig_model_mesh(models[0])))
            return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has other triangles than %s: examples must share one mesh",
                            paths.items[i], paths.items[0]);
    }
    CLI_TRY(paths.count ? vrrig_body_create_from_models(c->context, (const vrrig_model *const *)models, paths.count,
                                                        &desc, &body, &c->error)
                        : vrrig_body_create(c->context, &desc, &body, &c->error));
    CLI_KEEP(c, vrrig_body_destroy, body);
    CLI_TRY(vrrig_body_save(body, output, &c->error));
    printf("%u components\n", vrrig_body_component_count(body));
    return VRRIG_OK;
}

static vrrig_result measure(cli *c)
{
    const char *input = NULL, *body = CLI_MANNEQUINS, *output = NULL;
    bool force = false;
    const cli_argument arguments[] = {
        {"SCAN", "a person in close clothing", .text = &input, .file = CLI_READS},
        {"--body MODEL", "from \"vrrig body build\"; default " CLI_MANNEQUINS, .text = &body, .file = CLI_READS},
        {"-o FITTED.glb", "write the model in the shape and pose that were found", .text = &output, .file = CLI_WRITES},
        {"--force", "go on even if the model fits poorly", .flag = &force},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    const vrrig_rig_desc desc = cli_fit_options(c, force);

    vrrig_model *scan, *fitted;
    vrrig_body_fit *fit;
    CLI_TRY(cli_load_model(c, input, &scan));
    CLI_TRY(cli_fit_body(c, body, scan, &desc, &fit));
    if (output) {
        CLI_TRY(vrrig_model_create(c->context, vrrig_body_fit_mesh(fit), &fitted, &c->error));
        CLI_KEEP(c, vrrig_model_destroy, fitted);
        CLI_TRY(vrrig_model_save(fitted, output, NULL, &c->error));
    }
    cli_print_fit_error(fit);
    cli_print_measures(fit, NULL);
    return VRRIG_OK;
}

vrrig_result cli_body(cli *c)
{
    const char *verb = c->words[0] ? c->words[0] : "";
    const bool builds = strcmp(verb, "build") == 0;
    if (builds || strcmp(verb, "measure") == 0) {
        c->words++;
        c->name = builds ? "body build" : "body measure";
        c->summary = builds ? "build a model of how bodies vary" : "give a scan's height, weight, girths and lengths";
        return builds ? build(c) : measure(c);
    }
    uint32_t unused;
    const cli_argument arguments[] = {{"build|measure", "what to do; each has its own --help", .choice = &unused}};
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    return CLI_FAIL(c, CLI_WRONG_USAGE, "build or measure must come first");
}
