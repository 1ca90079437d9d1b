// The learned estimator. docs/prior.md describes it, and trainer/features.py builds the same vectors.
#pragma once

#include "humanoid/anatomy.h"
#include "track/network.h"

#define VRRIGI_PRIOR_ROLES (VRRIG_ROLE_CHEST + 1)
#define VRRIGI_PRIOR_HISTORY 32

typedef struct vrrigi_prior_moment {
    vrrigi_place at[VRRIGI_PRIOR_ROLES];
    uint32_t flags[VRRIGI_PRIOR_ROLES];
    float heading; // trails the head's yaw; the network sees and answers in this frame
    v3 trail;      // trails the head's position
    double time;
    float memory[VRRIGI_NETWORK_MEMORY];
} vrrigi_prior_moment;

// Starts as zeros.
typedef struct vrrigi_prior {
    vrrigi_prior_moment history[VRRIGI_PRIOR_HISTORY]; // a ring
    uint32_t newest, count;
    float answer[VRRIGI_NETWORK_OUTPUTS], answer_velocity[VRRIGI_NETWORK_OUTPUTS]; // smoothed
    float calm; // falls to 0 when a tracker comes or goes, and returns to 1
} vrrigi_prior;

// What the prior expects of a foot.
typedef struct vrrigi_gait {
    v3 velocity;
    float contact; // the probability that it is planted
} vrrigi_gait;

void vrrigi_prior_step(vrrigi_prior *prior, vrrigi_layer_kernel kernel, const vrrigi_body *player,
                       const vrrigi_sensed *sensed, float delta_time, vrrigi_estimate *estimate, vrrigi_gait gait[2]);
