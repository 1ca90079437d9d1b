// The cotangent Laplacian, as a network of conductors between a surface's vertices.
#pragma once

#include "geometry/sparse.h"
#include "geometry/surface.h"

typedef struct vrrigi_conductor {
    uint32_t ends[2];
    float conductance;
} vrrigi_conductor;

// No entry off the diagonal is positive and every piece stays connected, on any surface, so what diffuses stays
// between its sources. `links` are further conductors, and may be NULL. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_laplacian_create(vrrigi_job *job, const vrrigi_surface *surface,
                                                    const vrrigi_conductor *links, uint32_t link_count,
                                                    vrrigi_sparse *out);
