// Solving a recording for "vrrig render --solve".
#pragma once

#include "cli.h"

// Gives the model the solved motion as its last animation. `calibration` is a path, or NULL. The solver lasts until the
// command returns.
vrrig_result cli_replay(cli *c, vrrig_model *model, const vrrig_recording *recording, const char *calibration,
                        vrrig_solver **out);

// Solves again as far as a time, and gives VRRIG_ROLE_COUNT points of one guide.
vrrig_result cli_replay_guide(cli *c, vrrig_solver *solver, const vrrig_recording *recording, double time,
                              vrrig_guide guide, const vrrig_tracker **out);
