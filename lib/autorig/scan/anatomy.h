// A humanoid as bones and regions, whatever other joints its rig has; and the ways in which each region can vary.
#pragma once

#include "skeleton/humanoid.h"
#include "weights/influence/mix.h"

#define VRRIGI_REGION_MODES 24
#define VRRIGI_SIZE_MODE 0 // the one that scales the whole body

// Both sides are one region. A set of them is a mask.
enum {
    VRRIGI_PELVIS = 1 << 0,
    VRRIGI_BELLY = 1 << 1,
    VRRIGI_CHEST = 1 << 2,
    VRRIGI_NECK = 1 << 3,
    VRRIGI_HEAD = 1 << 4,
    VRRIGI_THIGH = 1 << 5,
    VRRIGI_SHIN = 1 << 6,
    VRRIGI_FOOT = 1 << 7,
    VRRIGI_COLLAR = 1 << 8,
    VRRIGI_UPPER_ARM = 1 << 9,
    VRRIGI_FOREARM = 1 << 10,
    VRRIGI_HAND = 1 << 11,
    VRRIGI_TRUNK = VRRIGI_PELVIS | VRRIGI_BELLY | VRRIGI_CHEST
};

uint32_t vrrigi_bone_region(vrrig_bone bone);

// Gives the bone that each joint moves with: its own, the nearest above it, or else the hips.
void vrrigi_joint_bones(const vrrig_skeleton *skeleton, uint8_t *out);

// The nearest bone above that the skeleton has; VRRIG_NONE for the hips.
int32_t vrrigi_bone_above(const vrrig_skeleton *skeleton, vrrig_bone bone);

// Gives, for each of a field's mixes, the one of the joints' `bones` that has the most weight.
void vrrigi_owners_find(const uint8_t *bones, const vrrigi_mix *field, uint32_t count, uint8_t *out);

// Gives the move of each vertex, and then of each joint, when some regions are stretched or thickened by about as
// much as they differ among people of one height.
void vrrigi_region_mode(const vrrig_mesh *mesh, const vrrig_skeleton *skeleton, const vrrig_weights *weights,
                        const uint8_t *bones, uint32_t mode, v3 *out);
