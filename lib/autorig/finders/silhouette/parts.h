// Decomposition: which node of the curve skeleton each cell belongs to, and which cells none of them explains.
#pragma once

#include "autorig/finders/silhouette/curves.h"
#include "autorig/finders/silhouette/solid.h"

// An entry for each cell of the solid.
typedef struct vrrigi_parts {
    uint32_t *owners; // VRRIGI_NO_INDEX in a piece of the solid that no curve runs through
    float *excess;    // how far the cell is from those that the curves explain: 0 for them, infinite without an owner
} vrrigi_parts;

VRRIGI_CHECKED vrrig_result vrrigi_parts_allocate(vrrigi_job *job, const vrrigi_solid *solid, vrrigi_parts *out);

// The curves must be sorted.
VRRIGI_CHECKED vrrig_result vrrigi_parts_find(vrrigi_job *job, const vrrigi_solid *solid, const vrrigi_curves *curves,
                                              vrrigi_parts *parts);

// The owner of the cell at a point. Where there is none, the node whose surface is nearest, as in the paper.
uint32_t vrrigi_parts_owner_at(const vrrigi_solid *solid, const vrrigi_curves *curves, const vrrigi_parts *parts,
                               v3 point);
