// The constrained Delaunay triangulation of a flat outline.
#pragma once

#include "core/job.h"
#include "core/math.h"

// Closed rings in x and y; z is free for the caller. A point is inside if an odd number of rings surround it, so rings
// may wind either way, nest to any depth, repeat points, and touch themselves or each other. They may not cross.
typedef struct vrrigi_outline {
    v3 *points;
    uint32_t *ring_ends; // one past each ring's last point
    uint32_t ring_count;
} vrrigi_outline;

// Edge e belongs to triangle e / 3, and runs anticlockwise from corners[e] to corners[edge_next(e)].
typedef struct vrrigi_triangulation {
    uint32_t triangle_count;
    uint32_t *corners; // points of the outline; one stands for all that coincide with it
    int32_t *twins;    // the same edge in the neighbouring triangle, or VRRIG_NONE on the outline
} vrrigi_triangulation;

static inline uint32_t edge_next(uint32_t edge)
{
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline uint32_t edge_previous(uint32_t edge)
{
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

// Fills the inside of the outline, adding no points. Every test is exact on a grid of 2^23 steps across the outline,
// so no input can defeat it. Fails with VRRIG_ERROR_DATA if edges cross or nothing is enclosed.
VRRIGI_CHECKED vrrig_result vrrigi_triangulate(vrrigi_job *job, const vrrigi_outline *outline,
                                               vrrigi_triangulation *out);
