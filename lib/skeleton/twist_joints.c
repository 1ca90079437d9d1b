#include "skeleton/twist_joints.h"

#include "skeleton/humanoid.h"
#include "skeleton/joint_name.h"

static bool is_twist_joint(const vrrig_skeleton *skeleton, const vrrigi_twist_bone *bone, int32_t joint, float along)
{
    const v3 start = skeleton->positions[bone->start], end = skeleton->positions[bone->end];
    const float off_axis =
        v3_distance(skeleton->positions[joint], v3_lerp(start, end, along)) / v3_distance(start, end);
    if (joint == bone->start || !(along > -0.1f && along < 1.1f && off_axis < 0.25f) ||
        vrrigi_skeleton_is_under(skeleton, joint, bone->end))
        return false;

    // Without the word in its name, it must split the bone, as in MakeHuman's and Rigify's rigs.
    const vrrigi_joint_name name = vrrigi_joint_name_read(skeleton->names[joint]);
    const bool is_under = vrrigi_skeleton_is_under(skeleton, joint, bone->start);
    if (!name.is_twist)
        return is_under && vrrigi_skeleton_is_under(skeleton, bone->end, joint) && along > 0.1f && along < 0.9f;

    // A 3ds Max biped hangs a bone's twist joints beside the bone, so the forearm's are under the upper arm.
    if (is_under)
        return bone->is_forearm || name.part != VRRIGI_PART_LOWER_ARM;
    return name.part == (bone->is_forearm ? VRRIGI_PART_LOWER_ARM : VRRIGI_PART_UPPER_ARM) &&
           vrrigi_skeleton_is_under(skeleton, joint, skeleton->parents[bone->start]);
}

static bool has_bone(const vrrig_skeleton *skeleton, vrrig_bone arm_bone)
{
    const int32_t start = skeleton->humanoid[arm_bone], end = skeleton->humanoid[arm_bone + 1];
    return vrrigi_skeleton_is_under(skeleton, end, start) &&
           v3_distance2(skeleton->positions[start], skeleton->positions[end]) > 0;
}

bool vrrigi_has_forearm(const vrrig_skeleton *skeleton)
{
    return has_bone(skeleton, VRRIG_BONE_LEFT_LOWER_ARM) || has_bone(skeleton, VRRIG_BONE_RIGHT_LOWER_ARM);
}

static void find_on(const vrrig_skeleton *skeleton, vrrig_bone arm_bone, vrrigi_twist_bone *bone)
{
    *bone = (vrrigi_twist_bone){
        .bone = arm_bone,
        .is_forearm = arm_bone == VRRIG_BONE_LEFT_LOWER_ARM || arm_bone == VRRIG_BONE_RIGHT_LOWER_ARM,
        .start = skeleton->humanoid[arm_bone],
        .end = skeleton->humanoid[arm_bone + 1],
    };
    if (!has_bone(skeleton, arm_bone)) {
        bone->start = bone->end = VRRIG_NONE;
        return;
    }
    for (int32_t j = 0; j < (int32_t)skeleton->joint_count && bone->count < VRRIGI_TWIST_JOINTS_PER_BONE; j++) {
        const float along =
            v3_along(skeleton->positions[j], skeleton->positions[bone->start], skeleton->positions[bone->end]);
        if (is_twist_joint(skeleton, bone, j, along)) {
            bone->joints[bone->count] = j;
            bone->along[bone->count++] = f_clamp(along, 0, 1);
        }
    }
}

void vrrigi_twist_joints_find(const vrrig_skeleton *skeleton, vrrigi_twist_bone bones[VRRIGI_TWIST_BONE_COUNT])
{
    for (int side = 0; side < 2; side++) {
        find_on(skeleton, vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_ARM), &bones[side]);
        find_on(skeleton, vrrigi_bone_on(side, VRRIG_BONE_LEFT_LOWER_ARM), &bones[2 + side]);
    }
}
