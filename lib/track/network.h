// The pose prior's network: the layers of nn/trainer/prior/model.py.
#pragma once

#include "nn/network.h"

#define VRRIGI_PRIOR_INPUTS 158
#define VRRIGI_PRIOR_OUTPUTS 105

typedef struct vrrigi_prior_layers {
    const float *input_means, *input_gains, *output_means, *output_spreads;
    vrrigi_layer embed, encode, decode, answer;
    vrrigi_gru recur;
    uint32_t memory_size;
    float *state, *change; // work space, like the next
    int16_t *rounded;
} vrrigi_prior_layers;

// `given` may be NULL. The handle `owner` holds the network and the work space.
VRRIGI_CHECKED vrrig_result vrrigi_prior_layers_open(vrrigi_job *job, vrrigi_handle *owner, const vrrig_network *given,
                                                     vrrigi_prior_layers *out);

// One step. `memory` is read and replaced, and starts as zeros.
void vrrigi_prior_layers_run(const vrrigi_prior_layers *layers, const float inputs[VRRIGI_PRIOR_INPUTS], float *memory,
                             float outputs[VRRIGI_PRIOR_OUTPUTS]);
