#include "arguments.h"
#include "commands.h"
#include "load.h"

#include <string.h>

vrrig_result cli_weights(cli *c)
{
    const char *action = NULL, *input = NULL, *table = NULL, *output = NULL;
    const cli_argument arguments[] = {
        {"ACTION", "export, to write a rig's weights as CSV; or import, to give it those of such a file",
         .text = &action},
        {"RIGGED", "a rigged character", .text = &input, .file = CLI_REVISES},
        {"[WEIGHTS.csv]", "the weights to import, by vertex and joint name", .text = &table, .file = CLI_READS},
        {"-o OUT", "where to write the CSV or the character", .text = &output, .required = true, .file = CLI_WRITES},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    if (strcmp(action, table ? "import" : "export") != 0)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "give \"export RIGGED\" or \"import RIGGED WEIGHTS.csv\"");
    if (!table)
        CLI_TRY(vrrig_file_check_output(c->context, output, input, &c->error));

    vrrig_model *model;
    CLI_TRY(cli_load_model(c, input, &model));
    const vrrig_mesh *mesh = vrrig_model_mesh(model);
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    if (!mesh || !skeleton)
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has no %s", input, mesh ? "skeleton; rig it first" : "mesh");
    if (!table)
        return vrrig_weights_save(c->context, vrrig_model_weights(model), mesh, skeleton, output, &c->error);

    vrrig_weights *weights;
    CLI_TRY(vrrig_weights_load(c->context, table, mesh, skeleton, &weights, &c->error));
    CLI_KEEP(c, vrrig_weights_destroy, weights);
    CLI_TRY(vrrig_model_set_rig(model, skeleton, weights, NULL, &c->error));
    return vrrig_model_save(model, output, NULL, &c->error);
}
