// When and where the feet of a travelling body step. A clock times them, and each is aimed for the body to pass over
// it.
#pragma once

#include "gait/footfall.h"

typedef struct vrrigi_steps {
    vrrigi_footfall feet[2];
    float phase; // of the left foot's stride
    bool going;  // or else the clock has stopped, with both feet down
} vrrigi_steps;

void vrrigi_steps_start(vrrigi_steps *steps, const vrrigi_walker *walker);

// Runs the ground under them.
void vrrigi_steps_carry(vrrigi_steps *steps, const vrrigi_walker *walker, float delta_time);

void vrrigi_steps_advance(vrrigi_steps *steps, const vrrigi_walker *walker, const vrrigi_errand *errand,
                          float delta_time);
