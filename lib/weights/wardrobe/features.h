// What the wardrobe's network is told about each fleck. One on the right of the body is seen in a mirror, so "own side"
// takes the place of "left".
#pragma once

#include "weights/heat/heat.h"
#include "weights/wardrobe/flecks.h"

#define VRRIGI_FLECK_FEATURES 128

// The job holds the rows. The heat has been begun.
VRRIGI_CHECKED vrrig_result vrrigi_flecks_describe(vrrigi_job *job, const vrrigi_heat *heat,
                                                   const vrrigi_dress_form *form, const vrrigi_flecks *flecks,
                                                   float **out);

// From a region to its number as a fleck sees it, and back.
static inline uint32_t vrrigi_region_seen(const vrrigi_fleck *fleck, uint32_t region)
{
    return fleck->position.x < 0 ? vrrigi_region_twin(region) : region;
}
