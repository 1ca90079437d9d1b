// A rig seen through one of its clips, which can tell what the rest pose cannot: the T-pose, and where the floor is.
#pragma once

#include "clip/clip.h"
#include "humanoid/t_pose.h"

typedef struct vrrigi_performer {
    const vrrig_skeleton *skeleton;
    vrrigi_t_pose t;
    float floor; // its height in the clip

    // Some rigs only roll the forearm at the hand's joint, and bend the wrist at a child in the same place.
    int32_t wrist[2]; // that child, or else the hand
    quat wrist_axes[2];
} vrrigi_performer;

VRRIGI_CHECKED vrrig_result vrrigi_performer_init(vrrigi_job *job, vrrigi_performer *performer,
                                                  const vrrig_skeleton *skeleton, const vrrig_clip *clip,
                                                  bool find_floor);

// One of the performer's poses in canonical terms, over a floor at y = 0.
void vrrigi_performer_read(const vrrigi_performer *performer, const vrrig_transform *pose, vrrigi_body_pose *body);
