// Changed copies of a skeleton.
#pragma once

#include <vrrig/edit.h>

#include "skeleton/skeleton.h"

// `positions` are in model space. With `turns`, each joint's axes are turned in model space too, and lose any scale.
// The job holds the new skeleton.
VRRIGI_CHECKED vrrig_result vrrigi_joints_move(vrrigi_job *job, const vrrig_skeleton *skeleton, const v3 *positions,
                                               const quat *turns, vrrig_skeleton **out);

// An editor that is destroyed when the job ends.
VRRIGI_CHECKED vrrig_result vrrigi_joints_edit(vrrigi_job *job, const vrrig_skeleton *skeleton, vrrig_editor **out);
