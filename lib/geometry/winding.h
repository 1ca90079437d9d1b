// The generalised winding number (Jacobson et al. 2013), summed over a tree (Barill et al. 2018).
#pragma once

#include "geometry/tree.h"

typedef struct vrrigi_winding {
    const vrrigi_tree *tree;
    struct vrrigi_dipole *dipoles; // one a node
} vrrigi_winding;

VRRIGI_CHECKED vrrig_result vrrigi_winding_create(vrrigi_job *job, const vrrigi_tree *tree, vrrigi_winding *out);

// Near 1 inside, 0 outside and 2 where two pieces overlap, to about 0.05; it passes smoothly through holes.
float vrrigi_winding_at(const vrrigi_winding *winding, v3 point);
