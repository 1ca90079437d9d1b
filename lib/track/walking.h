// Lays the gait, or the game's own walk cycle, over the goals, and lowers the body until its feet reach the ground.
#pragma once

#include <vrrig/solver.h>

// Starts as zeros.
typedef struct vrrigi_sinking {
    float depth, velocity; // that the standing feet needed, beyond what was foreseen
    float loads[2];        // how much each foot needs to be reached
} vrrigi_sinking;

// Before the trunk is solved.
void vrrigi_walking_lead(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time);

// After it, and before the limbs are.
void vrrigi_walking_settle(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time);
