#include "clip/times.h"

#include <vrrig/clip.h>

#include <math.h>

vrrig_result vrrigi_times_check_count(uint32_t frame_count, vrrig_error *error)
{
    if (frame_count == 0)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the motion is empty: it has no frames");
    if (frame_count > VRRIG_MAX_FRAMES)
        return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT, "the motion has %u frames, and the limit is %d", frame_count,
                           VRRIG_MAX_FRAMES);
    return VRRIG_OK;
}

vrrig_result vrrigi_times_check(const double *times, uint32_t frame_count, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, times);
    for (uint32_t f = 0; f < frame_count; f++) {
        if (!isfinite(times[f]))
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the time of frame %u is NaN or infinite", f);
        if (f > 0 && times[f] <= times[f - 1])
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "times must rise, and frame %u is at %g s after one at %g s", f,
                               times[f], times[f - 1]);
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_times_check_frame(uint32_t frame, uint32_t frame_count, vrrig_error *error)
{
    if (frame >= frame_count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no frame %u: the last is %u", frame, frame_count - 1);
    return VRRIG_OK;
}

uint32_t vrrigi_times_find(const double *times, uint32_t frame_count, double time)
{
    uint32_t low = 0, high = frame_count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}
