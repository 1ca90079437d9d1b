// Filling and drawing cost as much as the area that they cover, and thousands of hair cards show no more than hundreds.
#pragma once

#include "geometry/surface.h"

typedef struct vrrigi_triangles {
    const v3 *positions;
    const uint32_t *indices;
    uint32_t vertex_count, triangle_count;
} vrrigi_triangles;

static inline vrrigi_triangles vrrigi_triangles_of(const vrrigi_surface *surface)
{
    return (vrrigi_triangles){surface->positions, surface->indices, surface->vertex_count, surface->triangle_count};
}

// All the area of any usual surface, and that without the scraps of one that lies in hundreds of layers.
VRRIGI_CHECKED vrrig_result vrrigi_surface_main_area(vrrigi_job *job, const vrrigi_surface *surface, float *out);

// All the triangles of any usual surface, and an even sample of one that lies in hundreds of layers. The job holds it.
VRRIGI_CHECKED vrrig_result vrrigi_surface_thin(vrrigi_job *job, const vrrigi_surface *surface, vrrigi_triangles *out);
