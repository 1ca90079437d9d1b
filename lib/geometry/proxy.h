// A coarser stand-in for a dense surface, on which a smooth field can be solved and then carried back.
#pragma once

#include "geometry/surface.h"

// Enough for weights on any body: on a person, a vertex about every centimetre.
#define VRRIGI_PROXY_VERTICES 24000

// Where a vertex of the dense surface lies on the proxy.
typedef struct vrrigi_stencil {
    uint32_t vertices[3];
    v3 shares;
} vrrigi_stencil;

typedef struct vrrigi_proxy {
    vrrigi_surface surface;   // has no `welded`; a strand thinner than a cell may fall into loose vertices
    vrrigi_stencil *stencils; // NULL where the surface was coarse enough to stand for itself
} vrrigi_proxy;

// Thins the surface to about `budget` evenly spread vertices, if it has more. Parts that are already coarser stay as
// they are, and parts that are close but not connected stay apart. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_proxy_create(vrrigi_job *job, const vrrigi_surface *dense, uint32_t budget,
                                                vrrigi_proxy *out);
