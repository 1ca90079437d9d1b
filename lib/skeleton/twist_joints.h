// Finding the twist joints that a rig's arms already have.
#pragma once

#include "skeleton/skeleton.h"

// Two forearms and two upper arms.
#define VRRIGI_TWIST_BONE_COUNT 4
#define VRRIGI_TWIST_JOINTS_PER_BONE 16

typedef struct vrrigi_twist_bone {
    vrrig_bone bone; // an upper or a lower arm
    bool is_forearm;
    int32_t start, end; // the joints at its two ends; VRRIG_NONE, with no twist joints, if either is not mapped
    uint32_t count;
    int32_t joints[VRRIGI_TWIST_JOINTS_PER_BONE]; // parents first
    float along[VRRIGI_TWIST_JOINTS_PER_BONE];    // from 0 at the start to 1 at the end
} vrrigi_twist_bone;

// Whether either arm has a lower arm of some length, with a hand beyond it.
bool vrrigi_has_forearm(const vrrig_skeleton *skeleton);

// Gives the left and right upper arm, then the left and right forearm.
void vrrigi_twist_joints_find(const vrrig_skeleton *skeleton, vrrigi_twist_bone bones[VRRIGI_TWIST_BONE_COUNT]);
