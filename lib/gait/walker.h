// What the gait is told in a frame. It works in solver space, where the game's travel leaves the body in place and
// runs the ground under it, as a treadmill does.
#pragma once

#include <vrrig/solver.h>

#include "humanoid/anatomy.h"

// The ground under a foot.
typedef struct vrrigi_terrain {
    float height; // over the floor
    v3 normal;
} vrrigi_terrain;

typedef struct vrrigi_travel {
    vrrig_support support; // never UNKNOWN
    v3 velocity;
    float turn;
} vrrigi_travel;

typedef struct vrrigi_walker {
    const vrrigi_body *avatar;
    float floor;
    vrrigi_travel travel;
    v3 head, eyes;
    vrrigi_place pelvis, ankles[2]; // as they would be without the gait
    vrrigi_place shown[2];          // the ankles in the last frame's pose

    // At each foot's spot, or else under the foot itself.
    vrrigi_terrain terrain[2];
    bool sees_ahead;
    bool on_edge[2]; // with its heel and its toe on different steps
} vrrigi_walker;

static inline float vrrigi_walker_leg(const vrrigi_walker *walker)
{
    return walker->avatar->upper[VRRIGI_LEFT_LEG] + walker->avatar->lower[VRRIGI_LEFT_LEG];
}

static inline v3 yaw_ahead(float yaw)
{
    return v3_make(sinf(yaw), 0, cosf(yaw));
}

static inline v3 yaw_left(float yaw)
{
    return v3_make(cosf(yaw), 0, -sinf(yaw));
}
