// The pose prior's network: the layers of trainer/network.py, with the weights compiled in.
#pragma once

#include "track/layer.h"

#define VRRIGI_NETWORK_INPUTS 158
#define VRRIGI_NETWORK_OUTPUTS 105
#define VRRIGI_NETWORK_MEMORY 128

// One step. `memory` is read and replaced, and starts as zeros.
void vrrigi_network_step(vrrigi_layer_kernel kernel, const float inputs[VRRIGI_NETWORK_INPUTS],
                         float memory[VRRIGI_NETWORK_MEMORY], float outputs[VRRIGI_NETWORK_OUTPUTS]);
