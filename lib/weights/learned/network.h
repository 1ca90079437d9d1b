// A small network that says by how much riggers raise or lower a joint's weight against its heat: the layers of
// nn/trainer/blend/model.py.
#pragma once

#include "nn/network.h"
#include "weights/learned/features.h"
#include "weights/wardrobe/network.h"

typedef struct vrrigi_blend_layers {
    vrrigi_wardrobe_layers wardrobe; // which share the file
    vrrigi_layer first, second, rivals, last;
    size_t work_size; // for each worker, in each of these
    float *hidden[2], *mean;
    int16_t *rounded;
} vrrigi_blend_layers;

// `given` may be NULL. The job holds the work space.
VRRIGI_CHECKED vrrig_result vrrigi_blend_layers_open(vrrigi_job *job, const vrrig_network *given,
                                                     vrrigi_blend_layers *out);

// The logarithm of the factor on each candidate's heat. It is bounded, so a joint without heat stays without weight.
void vrrigi_blend_layers_run(const vrrigi_blend_layers *layers, uint32_t worker, const vrrigi_candidates *candidates,
                             float gains[VRRIGI_CANDIDATES]);
