// A model in one shape and pose, by linear blend skinning over its humanoid bones.
#pragma once

#include "autorig/scan/model.h"

// What a fit looks for.
typedef struct vrrigi_posture {
    float shape[VRRIGI_MAX_MODES]; // in standard deviations
    quat turns[VRRIG_BONE_COUNT];  // each from the model's pose, after the bone above
    v3 hips;
    float scale;
} vrrigi_posture;

// Where a posture puts each bone that the model has.
typedef struct vrrigi_bone_frames {
    quat turns[VRRIG_BONE_COUNT];
    v3 unposed[VRRIG_BONE_COUNT], posed[VRRIG_BONE_COUNT];
    float scale;
} vrrigi_bone_frames;

void vrrigi_posture_frames(const vrrig_body *body, const vrrigi_posture *posture, vrrigi_bone_frames *out);

static inline v3 frames_carry(const vrrigi_bone_frames *frames, vrrig_bone bone, v3 unposed)
{
    const v3 offset = quat_rotate(frames->turns[bone], v3_sub(unposed, frames->unposed[bone]));
    return v3_add_scaled(frames->posed[bone], offset, frames->scale);
}

// The bones that hold a point, in place of joints, and their number. There is room for VRRIG_MAX_INFLUENCES.
uint32_t vrrigi_body_holders(const vrrig_body *body, uint32_t point, vrrigi_influence *out);

// Places `count` points, from the `first`.
VRRIGI_CHECKED vrrig_result vrrigi_posture_place(vrrigi_job *job, const vrrig_body *body, const vrrigi_posture *posture,
                                                 uint32_t first, uint32_t count, v3 *out);
