#include "weights/influence/aim.h"

// The cosine within which a child lies on an axis, and two joints are turned alike.
#define ON_AXIS 0.985f
#define ALIKE 0.9999f

static v3 joint_axis(const vrrig_skeleton *skeleton, uint32_t joint, int axis)
{
    return v3_unit(m4_column(skeleton->bind[joint], axis));
}

static float along_parent_axis(const vrrig_skeleton *skeleton, uint32_t joint, int axis)
{
    const uint32_t parent = (uint32_t)skeleton->parents[joint];
    const v3 offset = v3_unit(v3_sub(skeleton->positions[joint], skeleton->positions[parent]));
    return v3_dot(offset, joint_axis(skeleton, parent, axis));
}

// The axis on which most children lie, or -1; `sign` gets the side on which most of those do.
static int find_bone_axis(const vrrig_skeleton *skeleton, float *sign)
{
    int votes[3] = {0}, sides[3] = {0}, turned = 0, children = 0;
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        if (skeleton->parents[j] == VRRIG_NONE)
            continue;
        bool is_turned = false;
        for (int axis = 0; axis < 3; axis++) {
            const float along = along_parent_axis(skeleton, j, axis);
            votes[axis] += fabsf(along) > ON_AXIS;
            sides[axis] += (along > ON_AXIS) - (along < -ON_AXIS);
            is_turned |= v3_dot(joint_axis(skeleton, j, axis),
                                joint_axis(skeleton, (uint32_t)skeleton->parents[j], axis)) < ALIKE;
        }
        turned += is_turned;
        children++;
    }
    const int best = votes[1] >= votes[0] && votes[1] >= votes[2] ? 1 : votes[0] >= votes[2] ? 0 : 2;
    const int others = votes[0] + votes[1] + votes[2] - votes[best];
    *sign = sides[best] < 0 ? -1 : 1;
    return 5 * turned > children && 3 * votes[best] > children && votes[best] > 4 * others ? best : -1;
}

bool vrrigi_aims_from_axes(const vrrig_skeleton *skeleton, v3 *aims)
{
    float usual_sign;
    const int axis = find_bone_axis(skeleton, &usual_sign);
    if (axis < 0)
        return false;

    // A mirrored limb may run down the axis. A joint follows its children, else its parent.
    memset(aims, 0, skeleton->joint_count * sizeof *aims);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const int32_t parent = skeleton->parents[j];
        const float along = parent == VRRIG_NONE ? 0 : along_parent_axis(skeleton, j, axis);
        if (fabsf(along) > ON_AXIS && (along * usual_sign > 0 || v3_length2(aims[parent]) == 0))
            aims[parent] = v3_scale(joint_axis(skeleton, (uint32_t)parent, axis), along > 0 ? 1 : -1);
    }
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const int32_t parent = skeleton->parents[j];
        if (v3_length2(aims[j]) > 0)
            continue;
        const float sign =
            parent == VRRIG_NONE ? usual_sign : v3_dot(aims[parent], joint_axis(skeleton, (uint32_t)parent, axis));
        aims[j] = v3_scale(joint_axis(skeleton, j, axis), sign < 0 ? -1 : 1);
    }
    return true;
}
