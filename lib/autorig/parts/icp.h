// Iterative closest points: refines a warp until the source's skin lies on the target's.
#pragma once

#include "autorig/parts/warp.h"

typedef struct vrrigi_target {
    const vrrigi_surface *surface;
    vrrigi_tree tree;
    vrrigi_tags tags;
} vrrigi_target;

// A spot, and where it is drawn to: firmly along `normal`, and by `slip` every way.
typedef struct vrrigi_tether {
    vrrigi_spot spot;
    v3 goal, normal;
    float strength, slip;
    float gap; // from a spot of skin to the target
} vrrigi_tether;

// Beside one for each spot, so many springs hold the tags and the joints.
#define VRRIGI_BONE_SPRINGS (3 * VRRIG_BONE_COUNT)

// No spot looks for skin further away, in the working surface's units.
#define VRRIGI_ICP_REACH 0.06f

// Fits by the source's first `spot_count` spots, whose springs are left with their last gaps. Does not allocate.
void vrrigi_icp(const vrrigi_part_source *source, uint32_t spot_count, const vrrigi_target *target,
                const vrrigi_pairing *pairing, int rounds, vrrigi_tether *springs, vrrigi_warp *warp);
