// The JSON file of `vrrig edit`: a list of steps, which docs/editing.md describes.
#pragma once

#include "cli.h"

// Takes the steps in order. `out_reshaped` tells whether any did more than rename, so that the weights are out of date.
vrrig_result cli_apply_edit_file(cli *c, const char *path, vrrig_editor *editor, bool *out_reshaped);
