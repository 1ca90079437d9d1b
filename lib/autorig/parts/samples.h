// Points spread evenly over the skin that can be seen.
#pragma once

#include "geometry/tree.h"

typedef struct vrrigi_sample {
    v3 position, normal;
    vrrigi_hit hit;
} vrrigi_sample;

// Fills at most `count`, and gives how many. Any first part of them is evenly spread too.
VRRIGI_CHECKED vrrig_result vrrigi_samples_take(vrrigi_job *job, const vrrigi_surface *surface, const vrrigi_tree *tree,
                                                vrrigi_sample *samples, uint32_t *count);
