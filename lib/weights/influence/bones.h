// Bones from joints. A file gives a joint no length, so the segments that it moves are told from its children, its
// axes and the mesh.
#pragma once

#include "geometry/winding.h"
#include "skeleton/skeleton.h"

typedef struct vrrigi_segment {
    v3 start, end;
} vrrigi_segment;

typedef struct vrrigi_bone_shape {
    uint32_t first, count;  // its segments, the main one first; none if the joint takes no weight
    v3 position, direction; // of the joint, and of the main segment even if that has no length
    int32_t parent;         // the nearest ancestor that takes weight, or VRRIG_NONE
    int32_t role;           // the humanoid bone that it is or hangs from, or VRRIG_NONE
    bool is_mapped;         // it is that bone itself
    bool is_face;           // it moves a patch of the head, such as a lip or an eye
} vrrigi_bone_shape;

// In the surface's units.
typedef struct vrrigi_bones {
    uint32_t joint_count, segment_count;
    vrrigi_bone_shape *shapes; // one a joint
    vrrigi_segment *segments;  // at least one
    uint32_t *owners;          // the joint of each segment
    int32_t head;              // the humanoid's, if it takes weight; else VRRIG_NONE
    int32_t root;              // the topmost joint that deforms, at or above its hips; else VRRIG_NONE
    v3 up;                     // from its hips to that head
} vrrigi_bones;

// The job holds the arrays. Fails if no joint deforms.
VRRIGI_CHECKED vrrig_result vrrigi_bones_infer(vrrigi_job *job, const vrrigi_surface *surface,
                                               const vrrigi_winding *winding, const vrrig_skeleton *skeleton,
                                               vrrigi_bones *out);

// The point of a joint's segments, of which it has some, that is nearest to `point`.
v3 vrrigi_bone_nearest(const vrrigi_bones *bones, uint32_t joint, v3 point);

// The role as if on the left side.
static inline int32_t vrrigi_bone_kind(const vrrigi_bone_shape *shape)
{
    return shape->role >= VRRIG_BONE_RIGHT_EYE ? shape->role - VRRIG_BONES_PER_SIDE : shape->role;
}

// From the upper arm to the finger tips.
static inline bool vrrigi_bone_is_arm(const vrrigi_bone_shape *shape)
{
    return vrrigi_bone_kind(shape) >= VRRIG_BONE_LEFT_UPPER_ARM;
}

// The head or anything on it.
static inline bool vrrigi_bone_is_head(const vrrigi_bone_shape *shape)
{
    return shape->role == VRRIG_BONE_HEAD || shape->is_face;
}
