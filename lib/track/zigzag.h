// A limb that is not two bones, such as a dog's hind leg. The solver poses a plain limb in its place, and FABRIK then
// folds the real one to the same end, in the same plane.
#pragma once

#include "humanoid/anatomy.h"

#define VRRIGI_MOST_FOLDS 6 // joints, with the root and the end

typedef struct vrrigi_fold {
    int32_t joint;
    v3 link;             // to the next, at rest in model space like the two below
    quat above, own;     // its parent joint's rotation, and its own
    float angle, length; // of the link, from the limb's axis about its hinge
} vrrigi_fold;

typedef struct vrrigi_zigzag {
    uint32_t count; // 0 for a plain limb
    vrrigi_fold folds[VRRIGI_MOST_FOLDS];
    v3 reach, hinge; // at rest
    float full;      // its length when it is straight
    quat end_axes;   // the last joint's, as in the T-pose
} vrrigi_zigzag;

// Finds such limbs. It changes the T-pose, so that the plain leg is as long as the real one stands.
void vrrigi_zigzags_find(vrrigi_zigzag zigzags[VRRIGI_LIMB_COUNT], vrrigi_t_pose *avatar,
                         const vrrig_skeleton *skeleton);

// The reverse of the next: turns the real limb, as it was read from the rig, into the plain one.
void vrrigi_zigzag_unfold(const vrrigi_zigzag *zigzag, int limb, const vrrigi_t_pose *avatar, vrrigi_body_pose *body);

// Writes the rotations of the limb's joints. `scale` is from the model's units to the body's.
void vrrigi_zigzag_fold(const vrrigi_zigzag *zigzag, int limb, const vrrigi_t_pose *avatar,
                        const vrrigi_body_pose *body, float scale, vrrig_transform *pose);
