// Merges the trackers with the estimate, and carries the result from the player's body over to the avatar's.
#pragma once

#include "gait/walker.h"
#include "track/fade.h"
#include "track/wearer.h"

typedef struct vrrigi_goals {
    vrrigi_place player[VRRIG_ROLE_COUNT];
    vrrigi_place at[VRRIG_ROLE_COUNT];                        // for the avatar
    float placed[VRRIG_ROLE_COUNT], turned[VRRIG_ROLE_COUNT]; // 0 for an estimate, 1 for a tracker
    quat spine, neck;
    v3 bulge[VRRIGI_LIMB_COUNT]; // the way that each elbow and knee points
    float pinned[VRRIGI_LIMB_COUNT];
} vrrigi_goals;

// `fades` has an entry for each role.
void vrrigi_goals_find(vrrigi_goals *goals, vrrigi_fade *fades, const vrrigi_wearer *wearer,
                       const vrrigi_sensed *sensed, const vrrigi_estimate *estimate, float delta_time);

// How far the lower of a foot's heel and ball is over the floor.
float vrrigi_sole_lift(const vrrigi_body *avatar, int side, vrrigi_place ankle);

// Moves a foot from the floor onto the terrain, and the same for both goals.
void vrrigi_foot_ground(vrrigi_place *ankle, vrrigi_terrain terrain);
void vrrigi_goals_ground(vrrigi_goals *goals, const vrrigi_terrain terrain[2]);
