// Hides the switch between a tracker and its estimate. The jump becomes an offset that dies away, so whichever source
// is in use is followed without lag.
#pragma once

#include "track/anatomy.h"

// Starts as zeros.
typedef struct vrrigi_fade {
    vrrigi_place last, before_last;
    v3 shift, shift_velocity, turn, turn_velocity;
    float last_delta_time;
    float placed, turned; // how far the tracker is trusted: eases between 0 and 1
    uint32_t flags;
    bool started;
} vrrigi_fade;

// `flags` say which parts of `tracked` are valid; the others come from `estimated`.
vrrigi_place vrrigi_fade_step(vrrigi_fade *fade, vrrigi_place tracked, uint32_t flags, vrrigi_place estimated,
                              float delta_time);
