// The ways in which a character might stand in its mesh's space.
#pragma once

#include "autorig/finders/solid/shape.h"

#define VRRIGI_MAX_STANCES 24
#define VRRIGI_SYMMETRIC 0.85f // the least symmetry of a body whose trunk can be trusted to have it

typedef struct vrrigi_shape_stance {
    quat turn;      // from +Y up and facing +Z
    v3 middle;      // a point on the plane between left and right
    float symmetry; // the share of the solid whose mirror image in that plane is solid too
    float skew;     // how much more symmetric it is in its best plane
    float handicap; // added to an embedding's cost: for asymmetry, and for breaking with convention
    bool slanted;   // its up is along none of the mesh's axes
} vrrigi_shape_stance;

// Lists the stances, likeliest first, and returns how many there are. `up` and `forward` are zero where unknown, and
// not parallel. With `both_ways` false, of two stances that differ only by an about-turn one is left out.
uint32_t vrrigi_stances_list(const vrrigi_shape *shape, v3 up, v3 forward, bool both_ways,
                             vrrigi_shape_stance out[VRRIGI_MAX_STANCES]);
