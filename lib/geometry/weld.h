// Merging what a mesh repeats.
#pragma once

#include "core/job.h"
#include "core/math.h"

// Merges points within `tolerance` of an earlier one that was kept, and packs those at the front in their order.
// `places` receives each point's new index. Coordinates are at most a million tolerances from the origin.
VRRIGI_CHECKED vrrig_result vrrigi_weld_points(vrrigi_job *job, v3 *points, uint32_t *count, float tolerance,
                                               uint32_t *places);

// Drops triangles that name a vertex twice, or the vertices of an earlier triangle in any order.
VRRIGI_CHECKED vrrig_result vrrigi_weld_triangles(vrrigi_job *job, uint32_t *indices, uint32_t *triangle_count);
