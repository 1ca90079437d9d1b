#include "ik/frame.h"

// Exporters leave this much noise in scales that were meant to be even.
#define SCALE_TOLERANCE 1.01f

vrrigi_frame vrrigi_frame_of(const vrrig_skeleton *skeleton, const vrrig_transform *pose, int32_t joint,
                             int32_t ancestor)
{
    vrrigi_frame frame = FRAME_IDENTITY;
    for (; joint != ancestor && joint != VRRIG_NONE; joint = skeleton->parents[joint])
        frame = frame_mul(frame_load(&pose[joint]), frame);
    return frame;
}

vrrig_result vrrigi_frame_check(const vrrig_skeleton *skeleton, const vrrig_transform *pose, int32_t joint,
                                uint32_t allowed, vrrig_error *error)
{
    for (int32_t link = joint; link != VRRIG_NONE; link = skeleton->parents[link]) {
        const char *fault = vrrigi_transform_fault(&pose[link]);
        if (fault)
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "joint \"%s\" %s", skeleton->names[link], fault);
    }
    for (int32_t above = skeleton->parents[joint]; above != VRRIG_NONE; above = skeleton->parents[above]) {
        const v3 scale = v3_load(pose[above].scale);
        const v3 size = v3_max(scale, v3_negate(scale));
        const float smallest = -v3_largest(v3_negate(size));
        const bool mirrors = v3_largest(v3_negate(scale)) > 0 && !(allowed & VRRIGI_MAY_MIRROR);
        if (!mirrors && smallest > 0 && (allowed & VRRIGI_MAY_SHEAR || v3_largest(size) <= smallest * SCALE_TOLERANCE))
            continue;
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE,
                           "joint \"%s\" is %s (%g, %g, %g), so \"%s\" cannot be posed; apply the scale to the rig",
                           skeleton->names[above], mirrors ? "mirrored" : "unevenly scaled", (double)scale.x,
                           (double)scale.y, (double)scale.z, skeleton->names[joint]);
    }
    return VRRIG_OK;
}
