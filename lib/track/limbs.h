// Solves arms and legs from a posed trunk to their goals.
#pragma once

#include "track/contact.h"
#include "track/goals.h"

// Starts as zeros.
typedef struct vrrigi_limb_memory {
    v3 axis, out;  // the last frame's, in the frame of the bone that carries the limb
    v3 shove;      // that took its hand out of the body
    float stretch; // the share by which it is lengthened
} vrrigi_limb_memory;

typedef struct vrrigi_reaching {
    const vrrigi_body *avatar;
    const vrrigi_goals *goals;
    const vrrigi_terrain *terrain; // left and right
    vrrigi_contact *contact;       // or NULL
    float scale;                   // from the model's units
    float arm_stretch, delta_time;
} vrrigi_reaching;

// `pose` has the rotations and positions of the trunk, and the positions of the limbs' roots. Fills in the rest.
void vrrigi_limbs_solve(vrrigi_limb_memory memory[VRRIGI_LIMB_COUNT], const vrrigi_reaching *reaching,
                        vrrigi_body_pose *pose);

// Places the limbs' joints again, from their roots and their rotations.
void vrrigi_limbs_place(const vrrigi_limb_memory memory[VRRIGI_LIMB_COUNT], const vrrigi_body *avatar,
                        vrrigi_body_pose *pose);
