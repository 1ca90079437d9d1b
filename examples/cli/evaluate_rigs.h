// vrrig evaluate on rigged characters: each is rigged anew, and compared with its own rig.
#pragma once

#include "arguments.h"

typedef struct cli_rig_trial {
    vrrig_finder finder;
    bool markers, json;
} cli_rig_trial;

vrrig_result cli_evaluate_rigs(cli *c, const cli_list *paths, const cli_list *networks, const cli_rig_trial *trial);
