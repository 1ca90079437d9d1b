// vrrig reshape: gives a scan other measures, and moves its joints with it.
#include "arguments.h"
#include "body.h"
#include "commands.h"
#include "load.h"

#include <math.h>

// A measure that was not given is NaN, and becomes 0.
static vrrig_result check_wanted(cli *c, float *wanted)
{
    bool has_any = false;
    for (vrrig_measure m = 0; m < VRRIG_MEASURE_COUNT; m++) {
        if (wanted[m] <= 0)
            return CLI_FAIL(c, CLI_WRONG_USAGE, "--%s must be above 0", vrrig_measure_name(m));
        has_any |= wanted[m] > 0;
        wanted[m] = isnan(wanted[m]) ? 0 : wanted[m];
    }
    return has_any ? VRRIG_OK : CLI_FAIL(c, CLI_WRONG_USAGE, "give at least one measure, such as --height");
}

vrrig_result cli_reshape(cli *c)
{
    const char *input = NULL, *output = NULL, *body = CLI_MANNEQUINS;
    bool force = false, rigs_anew = false;
    float measures[VRRIG_MEASURE_COUNT];
    for (vrrig_measure m = 0; m < VRRIG_MEASURE_COUNT; m++)
        measures[m] = NAN;
    const cli_argument arguments[] = {
        {"SCAN", "a person in close clothing, rigged or bare", .text = &input, .file = CLI_REVISES},
        {"-o OUT.glb", "where to write it, rigged", .text = &output, .required = true, .file = CLI_WRITES},
        {"--body MODEL", "from \"vrrig body build\"; default " CLI_MANNEQUINS, .text = &body, .file = CLI_READS},
        {"--height METRES", "stays unless given; the others follow unless given",
         .number = &measures[VRRIG_MEASURE_HEIGHT]},
        {"--weight KILOGRAMS", "at one a litre", .number = &measures[VRRIG_MEASURE_WEIGHT]},
        {"--chest METRES", "the girth", .number = &measures[VRRIG_MEASURE_CHEST]},
        {"--waist METRES", "the girth", .number = &measures[VRRIG_MEASURE_WAIST]},
        {"--hips METRES", "the girth", .number = &measures[VRRIG_MEASURE_HIPS]},
        {"--thigh METRES", "the girth", .number = &measures[VRRIG_MEASURE_THIGH]},
        {"--upper-arm METRES", "the girth", .number = &measures[VRRIG_MEASURE_UPPER_ARM]},
        {"--arm-length METRES", "from the shoulder joint to the wrist", .number = &measures[VRRIG_MEASURE_ARM_LENGTH]},
        {"--leg-length METRES", "from the hip joint to the ankle", .number = &measures[VRRIG_MEASURE_LEG_LENGTH]},
        {"--shoulders METRES", "between the shoulder joints", .number = &measures[VRRIG_MEASURE_SHOULDERS]},
        {"--new-rig", "replace the rig that it has with the model's", .flag = &rigs_anew},
        {"--force", "go on even if the model fits poorly", .flag = &force},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    CLI_TRY(check_wanted(c, measures));
    const vrrig_rig_desc desc = cli_fit_options(c, force);

    vrrig_model *model;
    vrrig_body_fit *fit;
    CLI_TRY(cli_load_model(c, input, &model));
    CLI_TRY(cli_fit_body(c, body, model, &desc, &fit));
    const vrrig_rig *rig = vrrig_body_fit_rig(fit);
    if (rigs_anew)
        CLI_TRY(vrrig_model_set_rig(model, vrrig_rig_skeleton(rig), vrrig_rig_weights(rig), NULL, &c->error));
    const vrrig_reshaper_desc watched = {.size = sizeof watched, .progress = cli_progress, .progress_user = c};
    CLI_TRY(vrrig_model_reshape(model, fit, &watched, measures, VRRIG_MEASURE_COUNT, measures, &c->error));
    CLI_TRY(vrrig_model_save(model, output, NULL, &c->error));
    cli_print_measures(fit, measures);
    return VRRIG_OK;
}
