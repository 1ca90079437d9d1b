// Rigging from a database of parts, for `vrrig rig`.
#pragma once

#include "arguments.h"

typedef struct cli_parts_options {
    const char *database; // a file, or CLI_MANNEQUINS
    cli_list picks;
    bool keep_names, ranks;
} cli_parts_options;

// Says which parts were taken. The rig is destroyed when the command returns.
vrrig_result cli_rig_by_parts(cli *c, const cli_parts_options *options, const vrrig_mesh *mesh,
                              const vrrig_rig_desc *desc, const vrrig_rig **out);
