// Pairs of nearest points between the model and a scan.
#pragma once

#include "geometry/tree.h"

// A surface that can be searched, and the vertices that stand for what shows of it.
typedef struct vrrigi_sampled {
    vrrigi_surface surface;
    vrrigi_tree tree;
    uint32_t count;
    uint32_t *vertices;
    float *shares; // of the area; they sum to 1
} vrrigi_sampled;

// Picks up to `most` vertices, spread by `masses`, and leaves out those that are shut in, as a mouth or a body under
// clothes is. The tree must be there. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_samples_pick(vrrigi_job *job, vrrigi_sampled *side, const float *masses,
                                                uint32_t most);

typedef struct vrrigi_pair {
    uint32_t vertex; // of the model, at the pair or nearest to it
    v3 normal;       // of the model
    float gap;       // from the model to the scan, along that normal
    float distance;  // INFINITY where there is no partner
    float share;     // of the sample that it began with; 0 if its partner is the rim of a hole
} vrrigi_pair;

// Gives a pair for each of the model's samples, and then for each of the scan's. Partners are within `reach`, and the
// cosine between their normals is above `facing`.
VRRIGI_CHECKED vrrig_result vrrigi_pairs_find(vrrigi_job *job, const vrrigi_sampled *model, const vrrigi_sampled *scan,
                                              float reach, float facing, vrrigi_pair *out);
