// One foot of a travelling body: it rolls on its spot of the ground, and follows the style's curves to its next.
#pragma once

#include "gait/style.h"
#include "gait/walker.h"

typedef struct vrrigi_footprint {
    v3 position; // under the ankle of a flat foot, with its height over the floor
    float yaw;
} vrrigi_footprint;

typedef struct vrrigi_footfall {
    vrrigi_footprint spot, last_spot; // where it stands or will land, and where it lifted
    v3 normal, last_normal;
    v3 lifted_ankle;
    float lifted_pitch, lifted_phase;
    float nudge;          // along the foot, that keeps it off a stair's edge
    v3 lag, lag_velocity; // from the spot to where the swing is heading: it follows a spot that moves, without a jerk
    v3 dodge;             // of a swinging ankle, round the other leg
    float progress;       // through its stance or its swing
    float pitch, heel;    // and the part of it that is for reach
    bool planted;

    // What a frame gives.
    vrrigi_place ankle;
    float ground; // the height under it
} vrrigi_footfall;

// What the body asks of its feet.
typedef struct vrrigi_errand {
    const vrrigi_style *style;
    vrrigi_footprint homes[2]; // where they would stand now
    v3 velocity;
    float heading, turn; // of the legs, and its rate over the ground
    float hips_yaw;
    float steepness; // from 0 on the level to 1 on a stair
    float stance;    // the longest
    float drop;      // of the pelvis
    float tolerance; // a foot nearer to its home takes no step
} vrrigi_errand;

// Stands the foot under the ankle that was shown.
void vrrigi_footfall_start(vrrigi_footfall *foot, const vrrigi_walker *walker, int side);

void vrrigi_footfall_lift(vrrigi_footfall *foot, const vrrigi_walker *walker, int side, float phase);

// Turns a standing foot that the legs' heading has left behind.
void vrrigi_footfall_pivot(vrrigi_footfall *foot, const vrrigi_walker *walker, float heading, int side);

// These two place the ankle at the foot's `progress`. `other` is the other ankle.
void vrrigi_footfall_stand(vrrigi_footfall *foot, const vrrigi_walker *walker, const vrrigi_errand *errand, int side,
                           float delta_time);
void vrrigi_footfall_swing(vrrigi_footfall *foot, const vrrigi_walker *walker, const vrrigi_errand *errand, int side,
                           v3 other);

// How far a point must go outwards to be on its own side of the other foot.
float vrrigi_lack_of_gap(const vrrigi_walker *walker, const vrrigi_errand *errand, int side, v3 point, v3 other);

// How much a foot needs to be within its leg's reach: 1 while it stands, and 0 in mid-swing.
float vrrigi_footfall_load(const vrrigi_footfall *foot);
