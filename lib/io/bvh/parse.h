// A BVH file's numbers, before they are given a unit and an up axis.
#pragma once

#include "core/math.h"
#include "io/text.h"

#define VRRIGI_BVH_MAX_CHANNELS 9

typedef enum vrrigi_bvh_kind {
    VRRIGI_BVH_POSITION,
    VRRIGI_BVH_ROTATION,
    VRRIGI_BVH_SCALE
} vrrigi_bvh_kind;

typedef struct vrrigi_bvh_joint {
    const char *name;
    v3 offset;
    int32_t parent;
    bool is_end;
    uint32_t first_channel, channel_count;
    struct {
        uint8_t kind, axis;
    } channels[VRRIGI_BVH_MAX_CHANNELS];
} vrrigi_bvh_joint;

typedef struct vrrigi_bvh {
    vrrigi_bvh_joint *joints;
    uint32_t joint_count, channel_count, frame_count;
    double frame_time;
    float *values; // frame after frame
} vrrigi_bvh;

VRRIGI_CHECKED vrrig_result vrrigi_bvh_parse(vrrigi_job *job, vrrigi_slice content, vrrigi_bvh *out);
