// Every source of a database, tried on one mesh.
#pragma once

#include "autorig/parts/icp.h"

// Lengths are shares of the target's height.
typedef struct vrrigi_trial {
    float gap[VRRIG_PART_COUNT];   // the mean, from the source's skin to the target's
    float miss[VRRIG_PART_COUNT];  // the root mean square both ways, and the strain: how unlike the two shapes are
    float error[VRRIG_PART_COUNT]; // that, and all else by which parts are ranked
    v3 joints[VRRIG_BONE_COUNT];   // where it puts the bones that it has
} vrrigi_trial;

struct vrrig_parts_fit {
    vrrigi_handle handle;
    const vrrig_parts *parts;
    const vrrig_mesh *mesh;
    vrrig_rig_flags flags;
    uint32_t twist_joints, max_influences;

    vrrigi_tags tags;
    uint8_t is_hinted[VRRIG_BONE_COUNT];
    uint8_t *piece_eyes; // for each piece of the surface, the eye that it is, or 0
    float confidence;    // in the tags
    const char *doubt;

    vrrigi_trial *trials;               // one a source
    uint32_t *ranked[VRRIG_PART_COUNT]; // the sources, best first
};
