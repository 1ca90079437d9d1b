// Holds the prior's feet still while they are planted, and steers them to its estimate while they swing.
#pragma once

#include "track/prior.h"

// Starts as zeros.
typedef struct vrrigi_footing {
    v3 position; // on the floor
    float yaw_lag, last_yaw;
    float freedom; // 0 while planted; eases to 1 in a swing
    float lift, lift_velocity;
    bool planted, started;
} vrrigi_footing;

// Moves the estimate's feet, and its knees with them.
void vrrigi_footing_step(vrrigi_footing feet[2], const vrrigi_gait gait[2], const vrrigi_sensed *sensed,
                         float delta_time, vrrigi_estimate *estimate);

// Moves a foot's target sideways until it is on its own side of the other foot. `left` is a level unit vector.
v3 vrrigi_foot_uncross(v3 target, v3 other, v3 left, int side, float gap);
