// Chains of joints through what hangs from a humanoid, with their weights and their springs.
#pragma once

#include "spring/springs.h"
#include "weights/secondary/outfit.h"

typedef struct vrrigi_secondary {
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_springs *springs; // of the new joints alone, which may be none
} vrrigi_secondary;

// The outfit is a humanoid's. The job holds the three.
VRRIGI_CHECKED vrrig_result vrrigi_secondary_add(vrrigi_job *job, const vrrigi_outfit *outfit, const vrrig_mesh *mesh,
                                                 const vrrig_weights *weights, vrrigi_secondary *out);
