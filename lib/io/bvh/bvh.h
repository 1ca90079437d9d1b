// BVH motion.
#pragma once

#include "clip/clip.h"
#include "io/format.h"
#include "skeleton/skeleton.h"

// The job holds the skeleton and the clip.
VRRIGI_CHECKED vrrig_result vrrigi_bvh_read(vrrigi_source *source, vrrig_skeleton **out_skeleton,
                                            vrrig_clip **out_clip);

VRRIGI_CHECKED vrrig_result vrrigi_bvh_write(const vrrig_skeleton *skeleton, const vrrig_clip *clip, vrrigi_bytes *out);
