#include "skeleton/humanoid.h"

#define PAIR(bone, name, left_parent, right_parent)                                                                    \
    [VRRIG_BONE_LEFT_##bone] = {"left" name, left_parent}, [VRRIG_BONE_RIGHT_##bone] = {"right" name, right_parent}
#define ON_TRUNK(bone, name, parent) PAIR(bone, name, VRRIG_BONE_##parent, VRRIG_BONE_##parent)
#define ON_LIMB(bone, name, parent) PAIR(bone, name, VRRIG_BONE_LEFT_##parent, VRRIG_BONE_RIGHT_##parent)

static const struct {
    const char *name;
    int32_t parent;
} bones[VRRIG_BONE_COUNT] = {
    [VRRIG_BONE_HIPS] = {"hips", VRRIG_NONE},
    [VRRIG_BONE_SPINE] = {"spine", VRRIG_BONE_HIPS},
    [VRRIG_BONE_CHEST] = {"chest", VRRIG_BONE_SPINE},
    [VRRIG_BONE_UPPER_CHEST] = {"upperChest", VRRIG_BONE_CHEST},
    [VRRIG_BONE_NECK] = {"neck", VRRIG_BONE_UPPER_CHEST},
    [VRRIG_BONE_HEAD] = {"head", VRRIG_BONE_NECK},
    [VRRIG_BONE_JAW] = {"jaw", VRRIG_BONE_HEAD},
    ON_TRUNK(EYE, "Eye", HEAD),
    ON_TRUNK(UPPER_LEG, "UpperLeg", HIPS),
    ON_LIMB(LOWER_LEG, "LowerLeg", UPPER_LEG),
    ON_LIMB(FOOT, "Foot", LOWER_LEG),
    ON_LIMB(TOES, "Toes", FOOT),
    ON_TRUNK(SHOULDER, "Shoulder", UPPER_CHEST),
    ON_LIMB(UPPER_ARM, "UpperArm", SHOULDER),
    ON_LIMB(LOWER_ARM, "LowerArm", UPPER_ARM),
    ON_LIMB(HAND, "Hand", LOWER_ARM),
    ON_LIMB(THUMB_METACARPAL, "ThumbMetacarpal", HAND),
    ON_LIMB(THUMB_PROXIMAL, "ThumbProximal", THUMB_METACARPAL),
    ON_LIMB(THUMB_DISTAL, "ThumbDistal", THUMB_PROXIMAL),
    ON_LIMB(INDEX_PROXIMAL, "IndexProximal", HAND),
    ON_LIMB(INDEX_INTERMEDIATE, "IndexIntermediate", INDEX_PROXIMAL),
    ON_LIMB(INDEX_DISTAL, "IndexDistal", INDEX_INTERMEDIATE),
    ON_LIMB(MIDDLE_PROXIMAL, "MiddleProximal", HAND),
    ON_LIMB(MIDDLE_INTERMEDIATE, "MiddleIntermediate", MIDDLE_PROXIMAL),
    ON_LIMB(MIDDLE_DISTAL, "MiddleDistal", MIDDLE_INTERMEDIATE),
    ON_LIMB(RING_PROXIMAL, "RingProximal", HAND),
    ON_LIMB(RING_INTERMEDIATE, "RingIntermediate", RING_PROXIMAL),
    ON_LIMB(RING_DISTAL, "RingDistal", RING_INTERMEDIATE),
    ON_LIMB(LITTLE_PROXIMAL, "LittleProximal", HAND),
    ON_LIMB(LITTLE_INTERMEDIATE, "LittleIntermediate", LITTLE_PROXIMAL),
    ON_LIMB(LITTLE_DISTAL, "LittleDistal", LITTLE_INTERMEDIATE),
};

const char *vrrig_bone_name(vrrig_bone bone)
{
    return bone < VRRIG_BONE_COUNT ? bones[bone].name : NULL;
}

int32_t vrrig_bone_find(const char *name)
{
    for (int32_t bone = 0; name && bone < VRRIG_BONE_COUNT; bone++)
        if (strcmp(bones[bone].name, name) == 0)
            return bone;
    return VRRIG_NONE;
}

int32_t vrrigi_bone_parent(vrrig_bone bone)
{
    return bones[bone].parent;
}

int32_t vrrig_skeleton_find_bone(const vrrig_skeleton *skeleton, vrrig_bone bone)
{
    return skeleton && bone < VRRIG_BONE_COUNT ? skeleton->humanoid[bone] : VRRIG_NONE;
}

vrrig_result vrrig_skeleton_check_humanoid(const vrrig_skeleton *skeleton, vrrig_error *error)
{
    // The limbs come first: the trunk is found from them, so a missing limb is the cause to name.
    static const vrrig_bone required[] = {
        VRRIG_BONE_LEFT_HAND,      VRRIG_BONE_RIGHT_HAND,
        VRRIG_BONE_LEFT_FOOT,      VRRIG_BONE_RIGHT_FOOT,
        VRRIG_BONE_LEFT_LOWER_ARM, VRRIG_BONE_RIGHT_LOWER_ARM,
        VRRIG_BONE_LEFT_LOWER_LEG, VRRIG_BONE_RIGHT_LOWER_LEG,
        VRRIG_BONE_LEFT_UPPER_ARM, VRRIG_BONE_RIGHT_UPPER_ARM,
        VRRIG_BONE_LEFT_UPPER_LEG, VRRIG_BONE_RIGHT_UPPER_LEG,
        VRRIG_BONE_HEAD,           VRRIG_BONE_HIPS,
        VRRIG_BONE_SPINE,
    };
    VRRIGI_REQUIRE(error, skeleton);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(required); i++)
        if (skeleton->humanoid[required[i]] == VRRIG_NONE)
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE,
                               "the skeleton is not a humanoid: none of its joints was recognised as %s",
                               bones[required[i]].name);
    return VRRIG_OK;
}
