// The closed form of an arm or a leg.
#pragma once

#include "skeleton/skeleton.h"

// The joint nearest halfway between two at rest; VRRIG_NONE if none lies apart from both.
int32_t vrrigi_chain_middle(const vrrig_skeleton *skeleton, int32_t root, int32_t end);

// How far a limb of length `full` stretches towards a goal at `distance`. Over the last `softness` of its length it
// falls behind and straightens ever more slowly; a hard limb's elbow reaches an infinite speed there, and snaps.
static inline float vrrigi_soft_reach(float distance, float full, float softness)
{
    const float zone = softness * full, hard = full - zone;
    if (distance <= hard || zone <= 0)
        return f_min(distance, full);
    return full - zone * expf((hard - distance) / zone);
}

// The distance from root to end when the middle joint is bent `bend` away from straight.
static inline float vrrigi_limb_span(float upper, float lower, float bend)
{
    return sqrtf(f_max(upper * upper + lower * lower + 2 * upper * lower * cosf(bend), 0));
}

typedef struct vrrigi_limb {
    v3 middle, end; // from the root
    v3 hinge;       // the unit axis about which the lower bone turns as the limb bends; known even when it is straight
} vrrigi_limb;

// `reach` goes from the root to the goal, and is shortened or lengthened to what the bones can span. The middle joint
// bulges along the part of `bulge` that is across `reach`.
static inline vrrigi_limb vrrigi_limb_solve(float upper, float lower, v3 reach, v3 bulge, float softness)
{
    const v3 axis = v3_unit_or(reach, v3_perpendicular(bulge));
    const v3 across = v3_reject(v3_unit(bulge), axis);
    const v3 out = v3_length2(across) > 1e-10f ? v3_unit(v3_reject(across, axis)) : v3_perpendicular(axis);
    const float span = f_max(vrrigi_soft_reach(v3_length(reach), upper + lower, softness), fabsf(upper - lower));
    const float along = span > 0 ? (span + (upper - lower) * (upper + lower) / span) / 2 : 0;
    const float height = sqrtf(f_max((upper - along) * (upper + along), 0));
    return (vrrigi_limb){v3_add_scaled(v3_scale(axis, along), out, height), v3_scale(axis, span), v3_cross(out, axis)};
}

// The rotation that takes a bone and its hinge from one pair of directions to another. The bone is matched exactly.
static inline quat vrrigi_limb_turn(v3 from_bone, v3 from_hinge, v3 to_bone, v3 to_hinge)
{
    return quat_mul(quat_from_xy(to_bone, to_hinge), quat_inverse(quat_from_xy(from_bone, from_hinge)));
}
