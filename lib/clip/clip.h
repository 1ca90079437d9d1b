#pragma once

#include <vrrig/clip.h>

#include "core/job.h"
#include "core/math.h"

struct vrrig_clip {
    vrrigi_handle handle;
    uint32_t joint_count, frame_count;
    double *times;
    vrrig_transform *poses; // frame after frame
};

// The job holds the new clip. `desc` is this version's, with every field set.
VRRIGI_CHECKED vrrig_result vrrigi_clip_create(vrrigi_job *job, const vrrig_clip_desc *desc, vrrig_clip **out);

// The same without a second copy: the caller fills the times and poses, then has them checked and normalised.
VRRIGI_CHECKED vrrig_result vrrigi_clip_allocate(vrrigi_job *job, uint32_t joint_count, uint32_t frame_count,
                                                 vrrig_clip **out);
VRRIGI_CHECKED vrrig_result vrrigi_clip_finish(vrrig_clip *clip, vrrig_error *error);

static inline vrrig_transform *vrrigi_clip_pose(const vrrig_clip *clip, uint32_t frame)
{
    return clip->poses + (size_t)frame * clip->joint_count;
}
