// What the network is told about a vertex and each joint that heats it. No feature depends on the mesh's density, on
// which way is up, or on the side of the body.
#pragma once

#include "nn/layer.h"
#include "weights/heat/heat.h"

#define VRRIGI_CANDIDATES 6
#define VRRIGI_FEATURES 46 // 13 of the heat, 13 of the place and 20 of the joint

typedef struct vrrigi_anatomy {
    const vrrigi_heat *heat;
    struct vrrigi_joint_traits *joints;
    vrrigi_mix *pieces; // the mean weights of each
    bool is_humanoid;
    v3 forward, left; // zero unless it is
} vrrigi_anatomy;

typedef struct vrrigi_candidates {
    uint32_t count;
    vrrigi_influence heats[VRRIGI_CANDIDATES]; // less the heaviest that is left out, so that they fade in and out
    float features[VRRIGI_CANDIDATES][VRRIGI_PADDED(VRRIGI_FEATURES)];
    float radius; // the vertex's distance from its bones, weighed by their heat
} vrrigi_candidates;

// Measures the joints by the skin that they heat. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_anatomy_create(vrrigi_job *job, const vrrigi_heat *heat, vrrigi_anatomy *out);

// For an anchored vertex. Reads no weights but its own.
void vrrigi_candidates_describe(const vrrigi_anatomy *anatomy, uint32_t vertex, vrrigi_candidates *out);
