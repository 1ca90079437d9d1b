// The legs of a body that does not stand: in the air, on a wall or on a seat.
#pragma once

#include "gait/walker.h"

typedef struct vrrigi_aloft {
    float heading; // of the legs
    v3 velocity;   // smoothed
    float climbed;
    int leading; // the side whose knee is up in a jump
} vrrigi_aloft;

// Gives an ankle, and whether that foot rests on something.
bool vrrigi_aloft_foot(const vrrigi_aloft *aloft, const vrrigi_walker *walker, int side, vrrigi_place *ankle);
