// The feet of a travelling body. A clock times the steps; a standing foot rolls on its spot of the ground, and a
// swinging one follows the style's curves to its next.
#pragma once

#include "gait/style.h"
#include "gait/walker.h"

typedef struct vrrigi_spot {
    v3 position; // under the ankle of a flat foot, with its height over the floor
    float yaw;
} vrrigi_spot;

typedef struct vrrigi_step {
    vrrigi_spot spot, last_spot; // where it stands or will land, and where it lifted
    v3 normal;
    v3 lifted_ankle;
    float lifted_pitch, lifted_phase;
    float nudge;       // along the foot, that keeps it off a stair's edge
    float progress;    // through its stance or its swing
    float pitch, heel; // and the part of it that is for reach
    bool planted;

    // What a frame gives.
    vrrigi_place ankle;
    float ground; // the height under it
} vrrigi_step;

typedef struct vrrigi_steps {
    vrrigi_step feet[2];
    float phase; // of the left foot's stride
    bool going;  // or else the clock has stopped, with both feet down
} vrrigi_steps;

// What the body asks of its feet.
typedef struct vrrigi_errand {
    const vrrigi_style *style;
    vrrigi_spot homes[2]; // where they would stand now
    v3 velocity;
    float heading, turn; // of the legs, and its rate over the ground
    float stance;        // the longest
    float drop;          // of the pelvis
    float tolerance;     // a foot nearer to its home takes no step
} vrrigi_errand;

// Stands the feet under these ankles.
void vrrigi_steps_start(vrrigi_steps *steps, const vrrigi_walker *walker, const vrrigi_place ankles[2]);

// Runs the ground under them.
void vrrigi_steps_carry(vrrigi_steps *steps, const vrrigi_walker *walker, float delta_time);

void vrrigi_steps_advance(vrrigi_steps *steps, const vrrigi_walker *walker, const vrrigi_errand *errand,
                          float delta_time);

// How much a foot needs to be within its leg's reach: 1 while it stands, and 0 in mid-swing.
float vrrigi_step_load(const vrrigi_step *foot);
