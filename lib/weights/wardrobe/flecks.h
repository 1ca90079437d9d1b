// A surface cut into flecks, a few centimetres across, and those gathered into pools of several kinds. The wardrobe's
// network judges each fleck, and learns what surrounds it from the means of its pools.
#pragma once

#include "weights/wardrobe/form.h"

typedef enum vrrigi_pool {
    VRRIGI_POOL_PATCH, // joined on the surface, within a hand's length
    VRRIGI_POOL_TRACT, // and within a forearm's
    VRRIGI_POOL_PIECE,
    VRRIGI_POOL_SPACE, // within a hand's length, joined or not
    VRRIGI_POOL_ALL,
    VRRIGI_POOL_COUNT
} vrrigi_pool;

// In the form's space.
typedef struct vrrigi_fleck {
    v3 position, normal; // the means of its vertices'; the second is shorter where it curves
    float area;
    uint32_t vertex; // the one nearest to its middle
    uint32_t pools[VRRIGI_POOL_COUNT];
} vrrigi_fleck;

typedef struct vrrigi_flecks {
    uint32_t count, pool_counts[VRRIGI_POOL_COUNT];
    vrrigi_fleck *items;
    uint32_t *of_vertex;
} vrrigi_flecks;

// The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_flecks_create(vrrigi_job *job, const vrrigi_surface *surface,
                                                 const vrrigi_dress_form *form, vrrigi_flecks *out);
