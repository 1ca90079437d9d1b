#include "skeleton/humanoid.h"

vrrig_result vrrigi_humanoid_find(vrrigi_job *job, vrrig_skeleton *skeleton)
{
    (void)job;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        skeleton->humanoid[bone] = vrrig_skeleton_find_joint(skeleton, vrrig_bone_name(bone));
    return VRRIG_OK;
}
