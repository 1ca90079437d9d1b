// Mean value coordinates (Floater, Kos and Reimers 2005): a point as a smooth mix of a closed surface's vertices.
#pragma once

#include "geometry/surface.h"

// Gives each of `count` points the mix of a field's values, `width` floats for each vertex, in `out`. Mixing the
// positions gives the point itself. One that is on the surface, or that an open surface leaves in doubt, takes the
// nearest vertex's value. Reports progress from 0 to 1.
VRRIGI_CHECKED vrrig_result vrrigi_mean_value_mix(vrrigi_job *job, const vrrigi_surface *surface, const float *field,
                                                  size_t width, const v3 *points, uint32_t count, float *out);
