// The options that make a rig ready for an engine, which `rig` and `edit` share.
#pragma once

#include "arguments.h"

#include <math.h>

#define CLI_ENGINE_UNSET UINT32_MAX

typedef struct cli_engine {
    uint32_t names, axes; // the index of the option's word
    float height;
    bool t_pose, secondary, no_secondary;
} cli_engine;

#define CLI_ENGINE_DEFAULTS                                                                                            \
    {                                                                                                                  \
        CLI_ENGINE_UNSET, CLI_ENGINE_UNSET, NAN, false, false, false                                                   \
    }

// Goes among a command's arguments.
// clang-format off
#define CLI_ENGINE_ARGUMENTS(engine) \
    {"--names vrm|mixamo|unity|unreal|bvh", "rename a humanoid's joints", .choice = &(engine)->names}, \
    {"--axes model|bone|keep", "joint axes: unturned, +Y along each bone, or as they are", .choice = &(engine)->axes}, \
    {"--t-pose", "rest a humanoid in a T-pose on the origin; implies --axes model", .flag = &(engine)->t_pose}, \
    {"--height METRES", "scale it to this height", .number = &(engine)->height}, \
    {"--secondary", "add joints that swing to hair, skirts and tails, as a new VRM gets", .flag = &(engine)->secondary}, \
    {"--no-secondary", "add none, even to a VRM", .flag = &(engine)->no_secondary}
// clang-format on

// Checks the values too, so that wrong usage is told before any long work.
vrrig_result cli_engine_read(cli *c, const cli_engine *engine, vrrig_prepare_desc *out);

vrrig_result cli_engine_save(cli *c, const cli_engine *engine, const vrrig_model *model, const char *path);
