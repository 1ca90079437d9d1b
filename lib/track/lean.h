// Leans the solved trunk about its pelvis, taking the head off the headset: towards a pinned hand that an arm cannot
// reach, and away from a camera that looks down into the chest.
#pragma once

#include <vrrig/solver.h>

void vrrigi_lean_trunk(vrrig_solver *solver);
