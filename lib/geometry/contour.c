#include "geometry/contour.h"

// Walks with the marked pixels on the left, from the lower side of `start`.
static vrrig_result trace_ring(vrrigi_job *job, const bool *marked, uint32_t width, uint32_t start, bool *traced,
                               vrrigi_contours *contours)
{
    const uint32_t ahead[4] = {1, width, 0u - 1, 0u - width};
    uint32_t count = contours_ring_start(contours, contours->ring_count), pixel = start, heading = 0;
    do {
        const uint32_t right = (heading + 3) % 4;
        VRRIGI_RESERVE(job, contours->borders, count + 1);
        contours->borders[count++] = (vrrigi_border){pixel, pixel + ahead[right]};
        traced[pixel] |= heading == 0;
        const uint32_t next = pixel + ahead[heading], diagonal = next + ahead[right];
        if (!marked[next]) {
            heading = (heading + 1) % 4;
        } else if (marked[diagonal]) {
            pixel = diagonal;
            heading = right;
        } else {
            pixel = next;
        }
    } while (pixel != start || heading != 0);
    VRRIGI_RESERVE(job, contours->ring_ends, contours->ring_count + 1);
    contours->ring_ends[contours->ring_count++] = count;
    return VRRIG_OK;
}

vrrig_result vrrigi_contours_trace(vrrigi_job *job, const bool *marked, uint32_t width, uint32_t height,
                                   vrrigi_contours *out)
{
    bool *traced;
    VRRIGI_SCRATCH(job, traced, (size_t)width * height);
    *out = (vrrigi_contours){0};
    for (uint32_t i = width; i < width * height; i++)
        if (marked[i] && !marked[i - width] && !traced[i])
            VRRIGI_TRY(trace_ring(job, marked, width, i, traced, out));
    vrrigi_scratch_free(job, traced);
    return VRRIG_OK;
}
