// The procedural estimator: a whole pose from rules, after Strong's solver.
#pragma once

#include "track/fade.h"
#include "track/footsteps.h"

typedef struct vrrigi_damped {
    float value, velocity;
} vrrigi_damped;

// Starts as zeros.
typedef struct vrrigi_rules {
    vrrigi_fade fades[VRRIG_ROLE_CHEST + 1]; // so that the rules see no tracker jump in or out
    vrrigi_footsteps steps;
    vrrigi_damped chest_yaw, hips_yaw;
    vrrigi_damped stoop;  // the share of the head's drop that comes from leaning, not from the knees
    vrrigi_damped seated; // from 0 to 1
    v3 lagging_head, head_velocity;
    v3 lagging_home, home_velocity;
    bool started;
} vrrigi_rules;

// `estimate` holds the last frame's, unless this is the first.
void vrrigi_rules_step(vrrigi_rules *rules, const vrrigi_body *player, const vrrigi_sensed *sensed, float delta_time,
                       vrrigi_estimate *estimate);
