// What a shape is and which way it stands, by glances from several sides.
#pragma once

#include <vrrig/rig.h>

#include "autorig/finders/learned/network.h"

typedef struct vrrigi_impression {
    v3 axes[3];                     // that the glances were along
    float turns[VRRIGI_TURN_COUNT]; // the logarithm of the chance of each, among those axes
    float kinds[VRRIGI_KIND_COUNT]; // the chance of each
} vrrigi_impression;

VRRIGI_CHECKED vrrig_result vrrigi_impression_take(vrrigi_job *job, const vrrigi_networks *networks,
                                                   const vrrigi_surface *surface, quat axes, vrrigi_impression *out);

// The built-in template that suits the likeliest kind.
vrrig_template vrrigi_impression_template(const vrrigi_impression *impression);

// The logarithm of the chance that a humanoid stands so. The turn must lie along the impression's axes.
float vrrigi_impression_of_turn(const vrrigi_impression *impression, quat turn);
