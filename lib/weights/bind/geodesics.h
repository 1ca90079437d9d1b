// The voxel method, with its distances kept in a handle.
#pragma once

#include "weights/influence/scene.h"

// The job holds the results. `sources` receives one for each piece of the surface.
VRRIGI_CHECKED vrrig_result vrrigi_geodesics_create(vrrigi_job *job, const vrrigi_surface *surface,
                                                    const vrrig_skeleton *skeleton, uint32_t resolution,
                                                    uint8_t *sources, vrrig_geodesics **out);
VRRIGI_CHECKED vrrig_result vrrigi_geodesics_bind(vrrigi_job *job, const vrrig_geodesics *geodesics, float alpha,
                                                  uint32_t max_influences, vrrig_weights **out);
