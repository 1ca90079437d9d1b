// Solves arms and legs from a posed trunk to their goals.
#pragma once

#include "track/goals.h"

// Starts as zeros.
typedef struct vrrigi_limb_memory {
    v3 axis, out; // the last frame's, in the frame of the bone that carries the limb
} vrrigi_limb_memory;

// `pose` has the rotations and positions of the trunk, and the positions of the limbs' roots. Fills in the rest.
void vrrigi_limbs_solve(vrrigi_limb_memory memory[VRRIGI_LIMB_COUNT], const vrrigi_body *avatar,
                        const vrrigi_goals *goals, const vrrigi_terrain terrain[2], float delta_time,
                        vrrigi_body_pose *pose);
