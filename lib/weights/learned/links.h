// Conductors between pieces that lie on one another, so that clothes follow the body and seams do not open.
#pragma once

#include "weights/heat/heat.h"

// Links anchored pieces only. The job holds the array, which is NULL if there are none.
VRRIGI_CHECKED vrrig_result vrrigi_links_find(vrrigi_job *job, const vrrigi_heat *heat, vrrigi_conductor **out,
                                              uint32_t *out_count);
