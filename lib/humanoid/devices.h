// How OpenXR's view and grip poses lie on a body in the canonical T-pose.
#pragma once

#include "humanoid/t_pose.h"

// The left grip from its wrist, in metres.
#define VRRIGI_GRIP_OFFSET v3_make(0.07f, -0.03f, 0)

// The view looks along its -Z.
static inline quat vrrigi_view_rotation(void)
{
    return quat_make(0, 1, 0, 0);
}

// A grip's -Z runs through the fist towards the thumb, and its +X out of the left palm and into the right.
static inline quat vrrigi_grip_rotation(int side)
{
    const float half = sqrtf(0.5f);
    return quat_make(half, -vrrigi_side_sign(side) * half, 0, 0);
}
