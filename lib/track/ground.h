// The virtual ground under each foot, from the game's hits or its heights. What cannot be ground is ignored.
#pragma once

#include "gait/steps.h"

#define VRRIGI_HIGHEST_STEP 0.5f // over or under the floor; a chair's seat is within it, and a table is not

// Starts as zeros.
typedef struct vrrigi_ground {
    vrrigi_terrain found[2];   // at the spots
    vrrigi_terrain eased[2];   // the same without the jump at a stair's edge
    vrrigi_footprint spots[2]; // that were last probed
    bool on_edge[2];
    float trust[2];  // seconds for which each holds without a new sample
    float hit_trust; // the same for the game's giving hits at all
} vrrigi_ground;

static inline bool vrrigi_ground_is_probed(const vrrigi_ground *ground)
{
    return ground->hit_trust > 0;
}

// The point, with its height over the floor, through which a probe goes.
v3 vrrigi_ground_probe(const vrrigi_ground *ground, int probe);

void vrrigi_ground_read(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time);

// Chooses the spots to probe next: where a walking foot will land, and else where the foot is.
void vrrigi_ground_plan(vrrig_solver *solver);
