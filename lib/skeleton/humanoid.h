// The VRM bones, and finding them in a rig.
#pragma once

#include "skeleton/skeleton.h"

enum {
    VRRIGI_LEFT,
    VRRIGI_RIGHT
};

// A left bone's twin on the given side.
static inline vrrig_bone vrrigi_bone_on(int side, vrrig_bone left)
{
    return left + (vrrig_bone)side * VRRIG_BONES_PER_SIDE;
}

// The reverse. A bone of the trunk counts as a left one.
static inline int vrrigi_bone_side(vrrig_bone bone)
{
    return bone >= VRRIG_BONE_RIGHT_EYE ? VRRIGI_RIGHT : VRRIGI_LEFT;
}

static inline vrrig_bone vrrigi_bone_left(vrrig_bone bone)
{
    return bone - (vrrig_bone)vrrigi_bone_side(bone) * VRRIG_BONES_PER_SIDE;
}

// The bone above it in a complete humanoid; VRRIG_NONE for the hips.
int32_t vrrigi_bone_parent(vrrig_bone bone);

// Fills skeleton->humanoid with what its names and hierarchy tell, which may be nothing.
VRRIGI_CHECKED vrrig_result vrrigi_humanoid_find(vrrigi_job *job, vrrig_skeleton *skeleton);
