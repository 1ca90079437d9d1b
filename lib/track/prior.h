// The learned estimator. docs/prior.md describes it.
#pragma once

#include "track/network.h"
#include "track/past.h"

// The network, and what it remembered at each moment of the past.
typedef struct vrrigi_mind {
    vrrigi_prior_layers layers;
    float *memories; // and one more, for the moment in hand
} vrrigi_mind;

// `given` may be NULL. The handle `owner` holds all that the mind needs.
VRRIGI_CHECKED vrrig_result vrrigi_mind_open(vrrigi_job *job, vrrigi_handle *owner, const vrrig_network *given,
                                             vrrigi_mind *out);

// Between two that have the same network.
void vrrigi_mind_copy(const vrrigi_mind *to, const vrrigi_mind *from);

// Starts as zeros.
typedef struct vrrigi_prior {
    vrrigi_past past;
    float answer[VRRIGI_PRIOR_OUTPUTS], answer_velocity[VRRIGI_PRIOR_OUTPUTS]; // smoothed
    float calm; // falls to 0 when a tracker comes or goes, and returns to 1
} vrrigi_prior;

// What the prior expects of a foot.
typedef struct vrrigi_tread {
    v3 velocity;
    float contact; // the probability that it is planted
} vrrigi_tread;

// `estimate` holds the last frame's, unless this is the first.
void vrrigi_prior_step(vrrigi_prior *prior, const vrrigi_mind *mind, const vrrigi_body *player,
                       const vrrigi_sensed *sensed, float delta_time, vrrigi_estimate *estimate, vrrigi_tread tread[2]);
