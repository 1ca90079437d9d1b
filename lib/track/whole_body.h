// Spine, collarbones and limbs as one FABRIK tree that hangs from the head.
#pragma once

#include "track/limbs.h"
#include "track/trunk.h"

// `pose` is the estimate on the avatar's body, with its limbs aimed at their goals. Changes its rotations, and the
// position of its hips.
void vrrigi_whole_body_solve(const vrrigi_trunk *trunk, const vrrigi_body *avatar, const vrrigi_goals *goals,
                             const vrrigi_limb_memory limbs[VRRIGI_LIMB_COUNT], vrrigi_body_pose *pose);
