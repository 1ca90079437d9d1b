// A tracker that has lost its base stations may go on repeating its last pose as valid.
#pragma once

#include <vrrig/recording.h>

#include "core/math.h"

// Starts as zeros.
typedef struct vrrigi_freeze {
    vrrig_tracker last;
    v3 head, across; // the headset's place, and the way from the right hand to the left, when it last moved
    quat gaze;
    bool is_frozen;
} vrrigi_freeze;

// Clears the flags of each tracker that has stayed exactly as it was while the player walked or turned away. One that
// a game holds still on purpose does not contradict the body, and is kept. Both arrays have an entry for each role.
void vrrigi_drop_frozen(vrrigi_freeze *freezes, vrrig_tracker *trackers);
