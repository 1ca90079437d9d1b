// The chains of a creature that nobody has named.
#pragma once

#include <vrrig/poser.h>

#include "skeleton/skeleton.h"

// Finds the runs of joints between forks and tips, parents first. Twigs such as toes and ears make no fork.
VRRIGI_CHECKED vrrig_result vrrigi_runs_find(vrrigi_job *job, const vrrig_skeleton *skeleton,
                                             vrrig_chain runs[VRRIG_MAX_POSER_CHAINS], uint32_t *out_count);
