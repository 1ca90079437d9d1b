#include "humanoid/bone_frame.h"

static float handedness(const float scale[3])
{
    return (scale[0] < 0) ^ (scale[1] < 0) ^ (scale[2] < 0) ? -1.0f : 1.0f;
}

quat vrrigi_scale_flip(const float scale[3])
{
    const float sign = handedness(scale);
    const bool kept[3] = {sign * scale[0] > 0, sign * scale[1] > 0, sign * scale[2] > 0};
    return kept[0] + kept[1] + kept[2] == 1 ? quat_make(kept[0], kept[1], kept[2], 0) : QUAT_IDENTITY;
}

vrrigi_frame vrrigi_bone_frame(const vrrig_skeleton *skeleton, const vrrig_transform *pose, int32_t joint,
                               int32_t ancestor)
{
    vrrigi_frame frame = FRAME_IDENTITY;
    for (; joint != ancestor && joint != VRRIG_NONE; joint = skeleton->parents[joint]) {
        const float *scale = pose[joint].scale;
        const quat turn = quat_load(pose[joint].rotation);
        frame.position =
            v3_add(v3_load(pose[joint].position), quat_rotate(turn, v3_mul(v3_load(scale), frame.position)));
        frame.rotation = quat_mul(turn, quat_mul(vrrigi_scale_flip(scale), frame.rotation));
        frame.scale *= handedness(scale) * (fabsf(scale[0]) + fabsf(scale[1]) + fabsf(scale[2])) / 3;
    }
    return frame;
}
