// The options that make a rig ready for an engine, which `rig` and `edit` share.
#pragma once

#include "arguments.h"

#include <math.h>

#define CLI_ENGINE_UNSET UINT32_MAX

typedef struct cli_engine {
    uint32_t names, axes; // the index of the option's word
    float height;
    bool t_pose;
} cli_engine;

#define CLI_ENGINE_DEFAULTS                                                                                            \
    {                                                                                                                  \
        CLI_ENGINE_UNSET, CLI_ENGINE_UNSET, NAN, false                                                                 \
    }

// Goes among a command's arguments.
// clang-format off
#define CLI_ENGINE_ARGUMENTS(engine) \
    {"--names vrm|mixamo|unity|unreal|bvh", "rename a humanoid's joints", .choice = &(engine)->names}, \
    {"--axes model|bone|keep", "joint axes: unturned, +Y along each bone, or as they are", .choice = &(engine)->axes}, \
    {"--t-pose", "rest a humanoid in a T-pose on the origin; implies --axes model", .flag = &(engine)->t_pose}, \
    {"--height METRES", "scale it to this height", .number = &(engine)->height}
// clang-format on

// Checks the values, so that wrong usage is told before any long work.
vrrig_result cli_engine_check(cli *c, const cli_engine *engine);

// Does what the options ask to a rigged model.
vrrig_result cli_engine_apply(cli *c, const cli_engine *engine, vrrig_model *model);

// Gives a model the skeleton of an editor that began with the model's own. NULL weights keep the model's.
vrrig_result cli_set_edited_rig(cli *c, vrrig_model *model, const vrrig_editor *editor, const vrrig_weights *weights);
