// What the commands that fit a body model share.
#pragma once

#include "cli.h"

vrrig_rig_desc cli_fit_options(cli *c, bool force);

// Fits the model that --body names to a model's mesh, and warns if it fits poorly. The fit is destroyed when the
// command returns.
vrrig_result cli_fit_body(cli *c, const char *body_path, const vrrig_model *scan, const vrrig_rig_desc *desc,
                          vrrig_body_fit **out);

// Says in a line how far the model lies from the scan.
void cli_print_fit_error(const vrrig_body_fit *fit);

// Lists the scan's measures and, unless that is NULL, what they have become.
void cli_print_measures(const vrrig_body_fit *fit, const float *after);
