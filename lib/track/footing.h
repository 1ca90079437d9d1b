// Holds the prior's feet still while they are planted, and steers them to its estimate while they swing.
#pragma once

#include "track/footsteps.h"
#include "track/prior.h"

typedef struct vrrigi_foothold {
    v3 position; // on the floor
    quat rotation;
    float yaw_lag, last_yaw;
    float freedom; // 0 while planted; eases to 1 in a swing
    float lift, lift_velocity;
    bool planted;
} vrrigi_foothold;

// Starts as zeros.
typedef struct vrrigi_footing {
    vrrigi_foothold feet[2];
    float drop, drop_velocity;  // that brings the lower foot to the floor
    v3 pelvis, pelvis_velocity; // smoothed
    bool started;
} vrrigi_footing;

// Moves the estimate's feet, and its knees with them.
void vrrigi_footing_step(vrrigi_footing *footing, const vrrigi_tread tread[2], const vrrigi_sensed *sensed,
                         float delta_time, vrrigi_estimate *estimate);
