// Landmarks by which one biped is laid over another.
#pragma once

#include "autorig/rig/rig.h"
#include "skeleton/humanoid.h"

// In the space of the body's working surface.
typedef struct vrrigi_tags {
    v3 at[VRRIG_BONE_COUNT];
    uint8_t has[VRRIG_BONE_COUNT];
    v3 up, forward;
    float height;
} vrrigi_tags;

// The places of a skeleton's bones.
vrrigi_tags vrrigi_tags_of(const vrrig_skeleton *skeleton, const vrrigi_surface *surface, v3 up, v3 forward);

// Tags a rigged source as if it were bare, so that the skeleton finder's habits cancel between source and target.
// Where the finder is lost, the source's own joints serve.
VRRIGI_CHECKED vrrig_result vrrigi_tags_find(vrrigi_job *job, const vrrig_mesh *mesh, const vrrigi_surface *surface,
                                             const vrrig_skeleton *skeleton, vrrigi_tags *out);

static inline bool vrrigi_bone_is_finger(vrrig_bone bone)
{
    return vrrigi_bone_left(bone) > VRRIG_BONE_LEFT_HAND;
}

// The shoulder, elbow, wrist, hip, knee and ankle.
static inline bool vrrigi_bone_is_limb(vrrig_bone bone)
{
    const vrrig_bone left = vrrigi_bone_left(bone);
    return (left >= VRRIG_BONE_LEFT_UPPER_LEG && left <= VRRIG_BONE_LEFT_FOOT) ||
           (left >= VRRIG_BONE_LEFT_UPPER_ARM && left <= VRRIG_BONE_LEFT_HAND);
}

// Rigs put the joints of the spine and the toes anywhere, so those tell nothing.
static inline bool vrrigi_bone_is_landmark(vrrig_bone bone)
{
    return vrrigi_bone_is_limb(bone) || vrrigi_bone_is_finger(bone) || bone == VRRIG_BONE_HEAD;
}
