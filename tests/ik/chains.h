// Skeletons made of plain chains, for the tests of inverse kinematics.
#pragma once

#include <vrrig/ik.h>

#include "ik/frame.h"
#include "support/test.h"

#define MOST_JOINTS 32

typedef struct rig {
    vrrig_skeleton *skeleton;
    uint32_t count;
    int32_t parents[MOST_JOINTS];
    vrrig_transform pose[MOST_JOINTS];
} rig;

// Hangs a chain of `bones` equal steps from `parent`, and gives its last joint.
uint32_t rig_add_chain(rig *r, int32_t parent, v3 step, uint32_t bones);

// Gives every joint random axes, and leaves it where it is.
void rig_scramble_axes(rig *r, vrrigi_random *random);

// Makes the skeleton, with the present pose as its rest pose.
void rig_finish(rig *r);
void rig_rest(rig *r);

vrrigi_frame rig_frame(const rig *r, uint32_t joint);
vrrig_ik_goal goal_at(uint32_t joint, uint32_t root, v3 position);
void goal_set_rotation(vrrig_ik_goal *goal, quat rotation);
void goal_set_pole(vrrig_ik_goal *goal, v3 pole);
