// The mannequin's skeleton, disguised as the rigs that other tools make.
#pragma once

#include "clip/clip.h"
#include "humanoid/t_pose.h"
#include "support/test.h"

typedef struct disguise_options {
    const vrrig_transform *rest; // a pose of the plain skeleton; NULL for its own
    v3 turn;                     // of the whole rest pose, as a rotation vector
    float scale;                 // on the root; 0 for 1
    bool random_axes;
    bool bone_aligned; // every bone rests along +Y, which is no human pose
    bool biped;        // the thighs hang from the spine, and the clavicles from the neck
} disguise_options;

// It has a root, and a helper joint above each joint of the plain skeleton.
typedef struct disguise {
    const vrrig_skeleton *plain;
    vrrig_skeleton *skeleton;
    int32_t *parents;
    quat *axes;
    float scale;
} disguise;

// NULL gives the default mannequin, in a T-pose.
vrrig_skeleton *plain_skeleton(const vrrig_mannequin_desc *body);
vrrig_clip *plain_performance(void);
vrrig_transform *rest_pose_of(const vrrig_skeleton *skeleton);
vrrigi_frame bone_frame(const vrrig_skeleton *skeleton, const vrrig_transform *pose, vrrig_bone bone);

// Turns a bone of the plain skeleton about its own axis, and its twin the mirrored way.
void turn_both_sides(vrrig_transform *pose, vrrig_bone left, v3 axis, float degrees);

disguise disguise_make(const vrrig_skeleton *plain, disguise_options options);

// The same motion on the disguised rig, at its scale.
vrrig_clip *disguise_clip(const disguise *d, const vrrig_clip *clip);
