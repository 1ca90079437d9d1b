// vrrig edit: changes a rig's joints, binds the mesh to them again, and makes the result ready for an engine.
#include "commands.h"
#include "edit_file.h"
#include "engine.h"
#include "load.h"

enum {
    WEIGHTS_KEEP = VRRIG_BIND_METHOD_COUNT,
    WEIGHTS_AS_NEEDED
};

static vrrig_result edit_joints(cli *c, vrrig_model *model, const char *steps, uint32_t method)
{
    vrrig_editor *editor;
    bool reshaped = false;
    CLI_TRY(vrrig_editor_create(c->context, vrrig_model_skeleton(model), &editor, &c->error));
    CLI_KEEP(c, vrrig_editor_destroy, editor);
    if (steps)
        CLI_TRY(cli_apply_edit_file(c, steps, editor, &reshaped));
    if (method == WEIGHTS_AS_NEEDED)
        method = reshaped ? VRRIG_BIND_AUTO : WEIGHTS_KEEP;
    if (method == WEIGHTS_KEEP || !vrrig_model_mesh(model))
        return steps ? vrrig_model_apply_editor(model, editor, NULL, &c->error) : VRRIG_OK;

    vrrig_bind_desc desc;
    vrrig_bind_desc_init(&desc, sizeof desc);
    desc.method = method;
    desc.progress = cli_progress;
    desc.progress_user = c;
    vrrig_weights *weights;
    CLI_TRY(vrrig_weights_bind(c->context, vrrig_model_mesh(model), vrrig_editor_skeleton(editor), &desc, &weights,
                               NULL, &c->error));
    CLI_KEEP(c, vrrig_weights_destroy, weights);
    return vrrig_model_apply_editor(model, editor, weights, &c->error);
}

vrrig_result cli_edit(cli *c)
{
    const char *input = NULL, *steps = NULL, *output = NULL;
    uint32_t method = WEIGHTS_AS_NEEDED;
    cli_engine engine = CLI_ENGINE_DEFAULTS;
    const cli_argument arguments[] = {
        {"RIGGED", "a rigged character", .text = &input, .file = CLI_REVISES},
        {"[EDITS.json]", "a list of steps, such as [{\"move\": \"head\", \"by\": [0, 0.02, 0]}]", .text = &steps,
         .file = CLI_READS},
        {"-o OUT.glb", "where to write it", .text = &output, .required = true, .file = CLI_WRITES},
        {"--weights auto|heat|voxel|keep", "how to bind; by default auto, or keep if joints were only renamed",
         .choice = &method},
        CLI_ENGINE_ARGUMENTS(&engine),
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    vrrig_prepare_desc prepare;
    CLI_TRY(cli_engine_read(c, &engine, &prepare));

    vrrig_model *model;
    CLI_TRY(cli_load_model(c, input, &model));
    if (!vrrig_model_skeleton(model))
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has no skeleton to edit; \"vrrig rig\" finds one", input);
    CLI_TRY(edit_joints(c, model, steps, method));
    CLI_TRY(vrrig_model_prepare(model, &prepare, &c->error));
    return cli_engine_save(c, &engine, model, output);
}
