// Merges the trackers with the estimate, and carries the result from the player's body over to the avatar's.
#pragma once

#include "track/fade.h"
#include "track/wearer.h"

typedef struct vrrigi_goals {
    vrrigi_place player[VRRIG_ROLE_COUNT];
    vrrigi_place at[VRRIG_ROLE_COUNT];                        // for the avatar
    float placed[VRRIG_ROLE_COUNT], turned[VRRIG_ROLE_COUNT]; // 0 for an estimate, 1 for a tracker
    quat spine, neck;
    v3 bulge[VRRIGI_LIMB_COUNT]; // the way that each elbow and knee points
} vrrigi_goals;

// The virtual ground under a foot, in solver space, from the floor.
typedef struct vrrigi_terrain {
    float height;
    v3 normal;
} vrrigi_terrain;

// `fades` has an entry for each role.
void vrrigi_goals_find(vrrigi_goals *goals, vrrigi_fade *fades, const vrrigi_wearer *wearer,
                       const vrrigi_sensed *sensed, const vrrigi_estimate *estimate, float delta_time);

// Stands the feet on the terrain.
void vrrigi_goals_ground(vrrigi_goals *goals, const vrrigi_terrain terrain[2]);
