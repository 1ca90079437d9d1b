// Springs as they hang, and one tick of VRMC_springBone's method. lib/spring/swinger.c decides when the ticks fall.
#pragma once

#include "ik/frame.h"
#include "spring/springs.h"

typedef struct vrrigi_tail {
    v3 now, before; // in its center's space
    quat rotation;  // of its joint, as the last tick or glimpse left it
    float length;   // at rest, in model space
} vrrigi_tail;

// A joint whose place matters.
typedef struct vrrigi_hanger {
    uint32_t joint;
    int32_t spring;                          // or VRRIG_NONE
    uint32_t first_collider, collider_count; // its part of `colliders`
} vrrigi_hanger;

typedef struct vrrigi_mobile {
    const vrrig_springs *springs;
    uint32_t hanger_count;
    vrrigi_hanger *hangers; // parents first, and those that no spring moves before the rest
    uint32_t *colliders;    // grouped by hanger, after those that are fixed in model space
    uint32_t fixed_count;
    struct vrrigi_placed_capsule *placed; // for each collider
    vrrigi_tail *tails;                   // for each spring
    vrrigi_frame model, *worlds;          // the second for each joint of the skeleton
} vrrigi_mobile;

// The model in the world, and its pose.
typedef struct vrrigi_bearing {
    vrrig_transform placement, *pose;
} vrrigi_bearing;

// `owner` is the handle that is to hold the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_mobile_create(vrrigi_job *job, vrrigi_handle *owner, const vrrig_springs *springs,
                                                 vrrigi_mobile *out);

// Puts each tail at rest.
void vrrigi_mobile_still(vrrigi_mobile *mobile, const vrrigi_bearing *bearing);

// Advances by one tick of so many seconds, at whose end the body is `share` of the way from one bearing to another.
void vrrigi_mobile_tick(vrrigi_mobile *mobile, const vrrigi_bearing *from, const vrrigi_bearing *to, float share,
                        float seconds);

// Finds the rotations `part` of the way into the next tick, and leaves the tails as they are.
void vrrigi_mobile_glimpse(vrrigi_mobile *mobile, const vrrigi_bearing *bearing, float part, float seconds);

// Moves the tails that have their inertia in the world.
void vrrigi_mobile_carry(vrrigi_mobile *mobile, m4 motion);
