// Procedural footsteps: both feet stay planted until the balance test, a twisted leg or a stretched one asks for a
// step.
#pragma once

#include "humanoid/anatomy.h"

typedef struct vrrigi_footstep {
    v3 position, from, to; // on the floor
    float yaw, from_yaw;
} vrrigi_footstep;

// Starts as zeros.
typedef struct vrrigi_footsteps {
    vrrigi_footstep feet[2];
    int moving;     // the side that swings, or that swung last
    float progress; // of its swing
    float rested;   // seconds since it landed
    bool swinging, started;
} vrrigi_footsteps;

// What the body above asks of the feet.
typedef struct vrrigi_stride {
    v3 home;           // on the floor: where the feet belong, midway between them
    v3 mass, velocity; // the centre of mass
    float yaw, half_width;
} vrrigi_stride;

// Gives both ankles.
void vrrigi_footsteps_step(vrrigi_footsteps *steps, const vrrigi_stride *stride, float delta_time,
                           vrrigi_place ankles[2]);

// Moves a foot's target sideways until it is on its own side of the other foot. `left` is a level unit vector.
v3 vrrigi_foot_uncross(v3 target, v3 other, v3 left, int side, float gap);
