// Finding a joint by a name that a person typed.
#include "core/ascii.h"
#include "skeleton/skeleton.h"

// Only this much of a name is compared.
#define LONGEST_NAME 63

static int lowered(char c)
{
    return is_upper(c) ? c - 'A' + 'a' : c;
}

// How many letters must be added, dropped or changed to make one name of the other, in any letter case.
static uint32_t edit_distance(const char *a, const char *b)
{
    uint32_t row[LONGEST_NAME + 1], length = 0;
    for (row[0] = 0; length < LONGEST_NAME && b[length]; length++)
        row[length + 1] = length + 1;
    for (uint32_t i = 0; i < LONGEST_NAME && a[i]; i++) {
        uint32_t diagonal = row[0]++;
        for (uint32_t k = 0; k < length; k++) {
            const uint32_t changed = diagonal + (lowered(a[i]) != lowered(b[k]));
            diagonal = row[k + 1];
            row[k + 1] = u32_min(changed, u32_min(row[k], diagonal) + 1);
        }
    }
    return row[length];
}

vrrig_result vrrigi_skeleton_refuse_name(const vrrig_skeleton *skeleton, const char *name, vrrig_error *error)
{
    const char *nearest = NULL;
    uint32_t least = (uint32_t)strlen(name) / 2 + 1; // a name that is half wrong is no slip
    for (uint32_t i = 0; skeleton && i < skeleton->joint_count + VRRIG_BONE_COUNT; i++) {
        const vrrig_bone bone = i - skeleton->joint_count;
        const char *other = i < skeleton->joint_count                ? skeleton->names[i]
                            : skeleton->humanoid[bone] != VRRIG_NONE ? vrrig_bone_name(bone)
                                                                     : NULL;
        if (other && strcmp(name, other) != 0 && edit_distance(name, other) < least) {
            least = edit_distance(name, other);
            nearest = other;
        }
    }
    return nearest ? VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no joint \"%s\"; did you mean \"%s\"?", name,
                                 nearest)
                   : VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no joint \"%s\"", name);
}

vrrig_result vrrig_skeleton_lookup_joint(const vrrig_skeleton *skeleton, const char *name, uint32_t *out,
                                         vrrig_error *error)
{
    VRRIGI_REQUIRE(error, name);
    VRRIGI_REQUIRE(error, out);
    int32_t joint = vrrig_skeleton_find_joint(skeleton, name);
    if (joint == VRRIG_NONE && vrrig_bone_find(name) != VRRIG_NONE)
        joint = vrrig_skeleton_find_bone(skeleton, (vrrig_bone)vrrig_bone_find(name));
    if (joint == VRRIG_NONE)
        return vrrigi_skeleton_refuse_name(skeleton, name, error);
    *out = (uint32_t)joint;
    return VRRIG_OK;
}
