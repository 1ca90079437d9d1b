// A small network that says by how much riggers raise or lower a joint's weight against its heat.
#pragma once

#include "weights/learned/features.h"

#define VRRIGI_FIRST_LAYER 32
#define VRRIGI_SECOND_LAYER 16

// Each layer's last row is its bias.
typedef struct vrrigi_blend_network {
    float first[VRRIGI_FEATURES + 1][VRRIGI_FIRST_LAYER];
    float second[VRRIGI_FIRST_LAYER + 1][VRRIGI_SECOND_LAYER];
    float last[VRRIGI_SECOND_LAYER];
} vrrigi_blend_network;

extern const vrrigi_blend_network vrrigi_blend_coefficients;

// The logarithm of the factor on a joint's heat. It is bounded, so a joint without heat stays without weight.
float vrrigi_blend_gain(const float features[VRRIGI_FEATURES]);
