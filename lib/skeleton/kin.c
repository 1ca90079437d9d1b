// Finding joints by name and by descent.
#include "skeleton/skeleton.h"

int32_t vrrig_skeleton_find_joint(const vrrig_skeleton *skeleton, const char *name)
{
    for (uint32_t j = 0; skeleton && name && j < skeleton->joint_count; j++)
        if (strcmp(skeleton->names[j], name) == 0)
            return (int32_t)j;
    return VRRIG_NONE;
}

int32_t vrrigi_skeleton_common_ancestor(const vrrig_skeleton *skeleton, int32_t a, int32_t b)
{
    // Parents come first, so the later of two joints is never above the other.
    while (a != b) {
        int32_t *later = a > b ? &a : &b;
        *later = skeleton->parents[*later];
    }
    return a;
}

bool vrrigi_skeleton_is_under(const vrrig_skeleton *skeleton, int32_t joint, int32_t ancestor)
{
    while (joint > ancestor)
        joint = skeleton->parents[joint];
    return joint == ancestor && joint != VRRIG_NONE;
}
