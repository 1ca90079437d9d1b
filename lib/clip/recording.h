#pragma once

#include <vrrig/recording.h>

#include "core/job.h"

struct vrrig_recording {
    vrrigi_handle handle;
    uint32_t frame_count;
    double *times;
    vrrig_tracker *trackers; // VRRIG_ROLE_COUNT a frame, each cleaned
};

// The job holds the new recording. `desc` is this version's, with every field set.
VRRIGI_CHECKED vrrig_result vrrigi_recording_create(vrrigi_job *job, const vrrig_recording_desc *desc,
                                                    vrrig_recording **out);

// The tracker with a unit rotation. What is not tracked or not usable loses its flag and becomes the identity.
vrrig_tracker vrrigi_tracker_clean(const vrrig_tracker *tracker);
