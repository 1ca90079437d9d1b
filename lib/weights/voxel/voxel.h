// Geodesic voxel binding (Dionne and de Lasa 2013).
#pragma once

#include "weights/influence/scene.h"

// Each vertex's distances through the solid to its nearest bones, out to a horizon a little past the nearest.
typedef struct vrrigi_distances {
    float *horizons;
    vrrigi_mix *margins; // by how much each joint is within the horizon; never empty
    float diagonal;      // of the surface's box
} vrrigi_distances;

// Fills arrays that the caller has made, zeroed, for the surface's vertices, and `sources` for its pieces.
VRRIGI_CHECKED vrrig_result vrrigi_distances_find(vrrigi_job *job, const vrrigi_scene *scene, uint32_t resolution,
                                                  vrrigi_distances *distances, uint8_t *sources);

// The paper's falloff, less its value at the horizon.
vrrigi_mix vrrigi_distances_weigh(const vrrigi_distances *distances, uint32_t vertex, float alpha);
