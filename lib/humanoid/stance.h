// Reading a humanoid's stance from where its joints are: how each bone is turned away from the T-pose.
#pragma once

#include "humanoid/t_pose.h"

typedef struct vrrigi_stance {
    vrrigi_frame frame[VRRIG_BONE_COUNT]; // of the bones that the rig has, in model space
    quat turn[VRRIG_BONE_COUNT];          // canonical rotations
    float leg_length, ankle_height;
} vrrigi_stance;

// The skeleton has passed vrrig_skeleton_check_humanoid. See vrrigi_t_pose_init_from for `authored`.
VRRIGI_CHECKED vrrig_result vrrigi_stance_find(vrrigi_stance *stance, const vrrig_skeleton *skeleton,
                                               const vrrig_transform *pose, bool authored, vrrig_error *error);
