// How a controller sits in the hand: as given, as measured in the T-pose, or as learnt from the wrists in play.
#pragma once

#include <vrrig/solver.h>

#include "humanoid/anatomy.h"

// Of the left hand. The right mirrors it.
typedef struct vrrigi_grasp {
    quat rotation; // about the device's own axes, from a handle at right angles to the hand
    v3 offset;     // from the wrist in the T-pose, in metres
} vrrigi_grasp;

// The running estimate. Starts as zeros.
typedef struct vrrigi_grip_study {
    float surplus; // of the tilt, over Touch's
    float seconds; // of evidence
} vrrigi_grip_study;

// The options' own, or for AUTO the one to start from.
vrrigi_grasp vrrigi_grip_given(const vrrig_solver_desc *desc);

// The usual grip whose handle leans by so many radians towards the fingertips.
vrrigi_grasp vrrigi_grip_tilted(float tilt);
vrrigi_grasp vrrigi_grip_studied(const vrrigi_grip_study *study);

// The tilt for which a device that is turned so has its wrist straight on a forearm of this direction.
float vrrigi_grip_tilt_along(quat device, v3 forearm);

// A wrist leans to the thumb as often as away from it, so the mean of those tilts is the grip's.
void vrrigi_grip_study_add(vrrigi_grip_study *study, quat device, v3 forearm, float delta_time);
