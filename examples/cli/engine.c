#include "engine.h"

enum {
    AXES_KEEP = VRRIG_JOINT_AXES_BONE + 1
};

vrrig_result cli_engine_read(cli *c, const cli_engine *engine, vrrig_prepare_desc *out)
{
    if (engine->height < 1e-3f || engine->height > 1e4f)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--height takes metres, from 0.001 to 10000, not %g", engine->height);
    if (engine->secondary && engine->no_secondary)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "give either --secondary or --no-secondary");
    vrrig_prepare_desc_init(out, sizeof *out);
    out->flags = (engine->t_pose ? VRRIG_PREPARE_T_POSE : 0) |
                 (engine->names != CLI_ENGINE_UNSET ? VRRIG_PREPARE_SET_NAMES : 0) |
                 (engine->axes < AXES_KEEP ? VRRIG_PREPARE_SET_AXES : 0) |
                 (engine->axes == AXES_KEEP ? VRRIG_PREPARE_KEEP_AXES : 0) |
                 (engine->secondary ? VRRIG_PREPARE_SECONDARY : 0) |
                 (engine->no_secondary ? VRRIG_PREPARE_NO_SECONDARY : 0);
    out->progress = cli_progress;
    out->progress_user = c;
    out->names = engine->names;
    out->axes = engine->axes;
    out->height = isnan(engine->height) ? 0 : engine->height;
    return VRRIG_OK;
}

vrrig_result cli_engine_save(cli *c, const cli_engine *engine, const vrrig_model *model, const char *path)
{
    const vrrig_save_desc desc = {sizeof desc, .flags = engine->no_secondary ? VRRIG_SAVE_NO_SECONDARY : 0,
                                  .progress = cli_progress, .progress_user = c};
    return vrrig_model_save(model, path, &desc, &c->error);
}
