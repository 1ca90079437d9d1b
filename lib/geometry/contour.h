// The rings that part the marked pixels of a picture from the others.
#pragma once

#include "core/job.h"

// Two pixels side by side, numbered by rows.
typedef struct vrrigi_border {
    uint32_t inside, outside;
} vrrigi_border;

// With y up, a ring runs anticlockwise round a region and clockwise round a hole.
typedef struct vrrigi_contours {
    vrrigi_border *borders;
    uint32_t *ring_ends; // one past each ring's last border
    uint32_t ring_count;
} vrrigi_contours;

// No pixel on the picture's rim may be marked. Pixels that share only a corner lie apart. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_contours_trace(vrrigi_job *job, const bool *marked, uint32_t width, uint32_t height,
                                                  vrrigi_contours *out);

static inline uint32_t contours_ring_start(const vrrigi_contours *contours, uint32_t ring)
{
    return ring ? contours->ring_ends[ring - 1] : 0;
}
