// Guesses, for a game that does not say, when it moves the trackers over the stage: a player who glides does not bob,
// starts all at once, and falls as one piece.
#pragma once

#include "humanoid/anatomy.h"

// In metres on the stage. Starts as zeros.
typedef struct vrrigi_glide {
    v3 shift; // by which the game seems to have moved the player in this frame, on the level
    bool gliding, flying;
    float level; // the head's height over its floor when it last held it

    v3 places[VRRIG_ROLE_RIGHT_FOOT + 1], velocities[VRRIG_ROLE_RIGHT_FOOT + 1];
    uint32_t placed, timed; // a bit for each role that has the one, and the other
    v3 velocity;            // the head's, smoothed
    float climb, bob;       // the slow part of its vertical speed, and the mean square of the rest
    float watched;          // the share of that mean's memory that has been filled
    v3 pace;                // the level velocity, smoothed further
    float smooth_way;       // gone without a bob
    float lagging_foot;     // the speed of the slower one along the way, smoothed
    float since_jolt, promised_speed;
    bool was_jolted; // into this glide
    float calm_seconds;
} vrrigi_glide;

// `floor` is the height of the one in use, and `eye_height` the player's.
void vrrigi_glide_step(vrrigi_glide *glide, const vrrig_tracker *trackers, float floor, float eye_height,
                       float delta_time);
