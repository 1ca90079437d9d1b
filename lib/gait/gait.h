// The legs and hips of a player whom the game moves. docs/gait.md describes it.
//
// It takes the feet from the trackers or the estimate when travel starts, and steps back into their places when it
// ends.
#pragma once

#include "gait/aloft.h"
#include "gait/steps.h"

typedef struct vrrigi_eased {
    v3 value, velocity;
} vrrigi_eased;

typedef struct vrrigi_gait_foot {
    vrrigi_place ankle;
    vrrigi_footprint spot;
    vrrigi_terrain terrain;
    float load;
    bool planted;
} vrrigi_gait_foot;

// What the gait adds to the trunk.
typedef struct vrrigi_carriage {
    float turn; // of the pelvis, into a strafe
    float yaw, roll, lean;
    v3 sway;
    float drop;
} vrrigi_carriage;

// Starts as zeros.
typedef struct vrrigi_gait {
    // What a frame gives. The rest counts only as far as `weight`, and the feet in full while it is `active`.
    float weight;
    bool active;
    vrrigi_gait_foot feet[2];
    vrrigi_carriage carriage;
    float heading; // of the legs
    v3 slope;      // of the ground that it has walked: the way up, as long as rise over run

    vrrig_support support;
    vrrigi_steps steps;
    vrrigi_aloft aloft;
    vrrigi_eased shift[2], twist[2]; // of each foot, from where it was at the last change of support
    vrrigi_eased centre, own_ankles[2];
    v3 velocity;
    float forwards;            // its part along the heading, smoothed further, by which the style's shape is chosen
    float facing;              // of the player's own pelvis
    float turn, turn_rate;     // of the legs from that
    float cushion, cushioning; // the drop that takes a landing, and its rate
    float idle;                // seconds since the game last moved the player
    bool backing, started;
} vrrigi_gait;

void vrrigi_gait_step(vrrigi_gait *gait, const vrrigi_walker *walker, float delta_time);
