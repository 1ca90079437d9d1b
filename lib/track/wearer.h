// The player: a body fitted to the calibration, and where the trackers sit on it.
#pragma once

#include <vrrig/solver.h>

#include "track/grip.h"

// What a calibration knows. It says nothing of the avatar.
typedef struct vrrigi_calibration {
    uint32_t method;
    float eye_height;                         // standing; 0 while it is being estimated
    vrrig_tracker trackers[VRRIG_ROLE_COUNT]; // cleaned
} vrrigi_calibration;

typedef struct vrrigi_mount {
    quat to_bone;   // the bone's rotation is the tracker's times this
    v3 offset;      // the tracker from the role's point, in the bone's axes
    uint32_t known; // VRRIG_TRACKED_ bits: a strap that gave no position has no offset
} vrrigi_mount;

typedef struct vrrigi_wearer {
    vrrigi_body avatar, player; // the same, unless the avatar's proportions are not a person's or not the player's
    float eye_height;           // metres
    float unit;                 // metres in one unit of solver space
    float floor;                // the floor's height in solver space
    float lift;                 // metres added to a seated player's trackers
    float avatar_eyes;          // their height in the avatar's model space
    float scale;                // metres in one unit of the avatar's model space
    vrrigi_grasp grip;          // of a controller
    bool knows_grip;            // or else it is to be learnt
    vrrigi_mount mounts[VRRIG_ROLE_COUNT];
} vrrigi_wearer;

// Shapes both bodies after the avatar, and so sets solver space. Resize it next, as after the call below.
void vrrigi_wearer_shape(vrrigi_wearer *wearer, const vrrigi_t_pose *avatar);

// Puts another avatar on the same player.
void vrrigi_wearer_dress(vrrigi_wearer *wearer, const vrrigi_t_pose *avatar);

// Sizes the player by the eye height alone. Leaves the straps' mounts and the lift as they are.
void vrrigi_wearer_resize(vrrigi_wearer *wearer, const vrrig_solver_desc *desc, float eye_height);

void vrrigi_wearer_hold(vrrigi_wearer *wearer, int side, vrrigi_grasp grip);

// Scales the player's arms so that the wrists are `span` apart in the T-pose.
void vrrigi_wearer_fit_arms(vrrigi_wearer *wearer, float span);

// Measures a strap that is at `tracker` while its bone is at `bone`.
vrrigi_mount vrrigi_mount_measure(vrrigi_place tracker, uint32_t flags, vrrigi_place bone);

// Where the bone is.
vrrigi_place vrrigi_mount_apply(const vrrigi_mount *mount, vrrigi_place tracker);
