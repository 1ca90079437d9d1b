// A skeleton with its strings: which handles it has, and what each one moves.
#pragma once

#include <vrrig/poser.h>

#include "humanoid/t_pose.h"

// No handle goes further from where the character stood than so many times its size.
#define VRRIGI_FARTHEST 1e6f

typedef struct vrrigi_grip {
    const char *name;
    vrrig_handle_kind kind;
    int32_t joint;
    int32_t chain;   // the chain that it works or whose end it turns; else VRRIG_NONE
    vrrig_bone bone; // an AIM handle's
    v3 offset;       // from the joint, in the joint's own axes and model units
    float radius;
} vrrigi_grip;

// The first four of a humanoid are its limbs, in the order of vrrigi_limbs.
typedef struct vrrigi_chain {
    int32_t root, end;
    float length;
    bool is_limb, is_grounded;
} vrrigi_chain;

// Never changes once made.
typedef struct vrrigi_puppet {
    vrrigi_handle handle;
    const vrrig_skeleton *skeleton;
    bool is_humanoid;
    vrrigi_t_pose t;
    int32_t root;
    v3 ground;   // beneath the root, at rest
    quat facing; // the turn from +Z to the way that it faces at rest
    float size;
    uint32_t grip_count, chain_count;
    vrrigi_grip *grips;
    vrrigi_chain *chains; // none hangs from a later one
} vrrigi_puppet;

VRRIGI_CHECKED vrrig_result vrrigi_puppet_create(vrrigi_job *job, const vrrig_skeleton *skeleton,
                                                 const vrrig_poser_desc *desc, vrrigi_puppet **out);

// Refuses a pose that is faulty, so vast that sums would overflow, or that mirrors or shears a joint with a handle.
VRRIGI_CHECKED vrrig_result vrrigi_puppet_check_pose(const vrrigi_puppet *puppet, const vrrig_transform *pose,
                                                     vrrig_error *error);

// Where a handle is in a pose, with its joint's rotation.
vrrigi_frame vrrigi_grip_frame(const vrrigi_puppet *puppet, const vrrigi_grip *grip, const vrrig_transform *pose);

static inline vrrigi_frame vrrigi_joint_frame(const vrrigi_puppet *puppet, const vrrig_transform *pose, int32_t joint)
{
    return vrrigi_frame_of(puppet->skeleton, pose, joint, VRRIG_NONE);
}
