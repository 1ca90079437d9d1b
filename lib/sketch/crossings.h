// Where two closed surfaces pass through each other.
#pragma once

#include "sketch/shell.h"

// An edge of one shell through a triangle of the other.
typedef struct vrrigi_crossing {
    uint32_t side;     // the shell of the edge, 0 or 1
    uint32_t edge;     // the lower of the two twins
    uint32_t triangle; // of the other shell
    float along;       // from 0 at the edge's start to 1
    bool enters;       // on its way from the start
    uint32_t next;     // along the seam, which keeps what is outside of shell 0 on its left
} vrrigi_crossing;

// Sorted by side, by edge, and along the edge.
typedef struct vrrigi_crossings {
    uint32_t count;
    vrrigi_crossing *items;
} vrrigi_crossings;

// The surfaces are nudged, so that they cross cleanly even where they coincide: there, shell 1 is the outer. The job
// holds the array.
VRRIGI_CHECKED vrrig_result vrrigi_crossings_find(vrrigi_job *job, const vrrigi_shell *const shells[2],
                                                  vrrigi_crossings *out);

// The triangle of either shell in which the seam leaves a crossing, or in which it arrives.
uint32_t vrrigi_crossing_triangle(const vrrigi_shell *const shells[2], const vrrigi_crossing *crossing, uint32_t side,
                                  bool leaves);
