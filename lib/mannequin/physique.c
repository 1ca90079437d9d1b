#include "mannequin/physique.h"

#include "core/abi.h"

#include <stdio.h>

// clang-format off
static const float joints[VRRIGI_HALF_BONES][3] = {
    {0, 96, -1}, {0, 106, -1}, {0, 118, -1.5f}, {0, 131, -2}, {0, 148, -2.8f}, {0, 158.5f, -0.8f}, // hips to head
    {0, 159, 2}, {3.2f, 163.5f, 7.8f},                                                    // jaw, eye
    {9, 91.5f, 0}, {9.6f, 49.5f, -0.5f}, {10.2f, 7.5f, -2.5f}, {11, 2, 11.5f},            // leg
    {2.5f, 143, 0}, {18, 140.5f, -2.5f}, {46, 140.5f, -2.5f}, {71, 140.5f, -2.5f},        // arm
    {73.2f, 139.8f, -0.7f}, {76, 138.9f, 2.9f}, {78.4f, 138.3f, 5.1f},                    // thumb
    {80.2f, 140.6f, 0.5f}, {84.3f, 140.4f, 1.3f}, {86.7f, 140.1f, 1.75f},                 // index finger
    {80.5f, 140.7f, -1.65f}, {85, 140.5f, -1.5f}, {87.7f, 140.2f, -1.4f},                 // middle finger
    {80.1f, 140.6f, -3.7f}, {84.3f, 140.4f, -4.2f}, {86.9f, 140.1f, -4.5f},               // ring finger
    {79.3f, 140.4f, -5.6f}, {82.6f, 140.2f, -6.6f}, {84.5f, 140, -7.2f},                  // little finger
};

static const struct {
    vrrig_bone bone;
    float position[3];
} tips[] = {
    {VRRIG_BONE_HEAD, {0, 175, -0.8f}},
    {VRRIG_BONE_LEFT_TOES, {11, 1.5f, 18}},
    {VRRIG_BONE_LEFT_THUMB_DISTAL, {80.8f, 137.9f, 6.8f}},
    {VRRIG_BONE_LEFT_INDEX_DISTAL, {88.9f, 139.7f, 2.15f}},
    {VRRIG_BONE_LEFT_MIDDLE_DISTAL, {90, 139.8f, -1.3f}},
    {VRRIG_BONE_LEFT_RING_DISTAL, {89.1f, 139.7f, -4.75f}},
    {VRRIG_BONE_LEFT_LITTLE_DISTAL, {86.5f, 139.7f, -7.8f}},
};
// clang-format on

enum {
    JOINT_COUNT = VRRIG_BONE_COUNT + 2 * VRRIGI_COUNT_OF(tips) - 1
};

static const vrrig_mannequin_desc defaults = {
    .size = sizeof defaults,
    .detail = 1,
    .height = 1.75f,
    .leg_length = 1,
    .arm_length = 1,
    .shoulder_width = 1,
    .hip_width = 1,
    .head_size = 1,
};

void vrrig_mannequin_desc_init(vrrig_mannequin_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

v3 vrrigi_physique_joint(vrrig_bone bone)
{
    return v3_load(joints[bone]);
}

v3 vrrigi_physique_tip(vrrig_bone bone)
{
    for (size_t i = 0; i < VRRIGI_COUNT_OF(tips); i++)
        if (tips[i].bone == bone)
            return v3_load(tips[i].position);
    return vrrigi_physique_joint(bone);
}

// From a bone's joint to a point that follows it, in the shaped T-pose.
static v3 reach(const vrrigi_physique *physique, vrrig_bone bone, v3 point)
{
    return v3_mul(v3_sub(point, vrrigi_physique_joint(bone)), physique->scales[bone]);
}

v3 vrrigi_physique_carry(const vrrigi_physique *physique, vrrig_bone bone, v3 point)
{
    return v3_add(physique->positions[bone], quat_rotate(physique->turns[bone], reach(physique, bone, point)));
}

static vrrig_result check_shape(const vrrig_mannequin_desc *shape, vrrig_error *error)
{
    const struct {
        const char *name;
        float value, low, high;
    } ranges[] = {
        {"detail", (float)shape->detail, 0, 3},
        {"height", shape->height, 0.01f, 100},
        {"build", shape->build, -1, 1},
        {"feminine", shape->feminine, 0, 1},
        {"leg_length", shape->leg_length, 0.75f, 1.3f},
        {"arm_length", shape->arm_length, 0.75f, 1.3f},
        {"shoulder_width", shape->shoulder_width, 0.75f, 1.3f},
        {"hip_width", shape->hip_width, 0.75f, 1.3f},
        {"head_size", shape->head_size, 0.75f, 1.3f},
        {"arm_angle", shape->arm_angle, 0, VRRIGI_MAX_ARM_ANGLE},
        {"leg_angle", shape->leg_angle, 0, 0.4f},
        {"cartoon", shape->cartoon, 0, 1},
        {"dressed", (float)shape->dressed, 0, 1},
    };
    for (size_t i = 0; i < VRRIGI_COUNT_OF(ranges); i++)
        if (!(ranges[i].value >= ranges[i].low && ranges[i].value <= ranges[i].high))
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the mannequin's %s is %g, and must be from %g to %g",
                               ranges[i].name, ranges[i].value, ranges[i].low, ranges[i].high);
    return VRRIG_OK;
}

// How the shape stretches one part along the T-pose's axes.
static v3 part_scale(const vrrig_mannequin_desc *shape, vrrig_bone bone)
{
    const float fat = shape->build * (shape->build > 0 ? 1 : 0.55f), woman = shape->feminine;
    const float hips = shape->hip_width * (1 + 0.17f * fat + 0.08f * woman);
    const float shoulders = shape->shoulder_width * (1 + 0.13f * fat - 0.08f * woman);
    const float waist = sqrtf(shape->hip_width * shape->shoulder_width) * (1 + 0.3f * fat - 0.1f * woman);
    const float limb = 1 + 0.22f * fat - 0.12f * woman, extremity = 1 + 0.04f * fat - 0.07f * woman;
    switch (bone) {
    case VRRIG_BONE_HIPS:
        return v3_make(hips, 1, 1 + 0.27f * fat + 0.03f * woman);
    case VRRIG_BONE_SPINE:
        return v3_make(waist, 1, 1 + 0.36f * fat - 0.1f * woman);
    case VRRIG_BONE_CHEST:
        return v3_make((waist + shoulders) / 2, 1, 1 + 0.28f * fat - 0.1f * woman);
    case VRRIG_BONE_UPPER_CHEST:
        return v3_make(shoulders, 1, 1 + 0.2f * fat - 0.1f * woman);
    case VRRIG_BONE_LEFT_SHOULDER:
        return v3_make(shoulders, 1, limb);
    case VRRIG_BONE_NECK:
        return v3_make(limb, 1 + 0.45f * shape->cartoon, limb); // a larger head's chin hangs lower
    case VRRIG_BONE_HEAD:
    case VRRIG_BONE_JAW:
    case VRRIG_BONE_LEFT_EYE:
        return v3_scale(v3_make(1 + 0.05f * fat - 0.02f * woman + 1.3f * shape->cartoon, 1 + 0.8f * shape->cartoon,
                                1 + 0.9f * shape->cartoon),
                        shape->head_size);
    case VRRIG_BONE_LEFT_UPPER_LEG: // as wide as the hips allow, so that the thighs stay apart
        return v3_make(hips, shape->leg_length, 1 + 0.25f * fat + 0.03f * woman);
    case VRRIG_BONE_LEFT_LOWER_LEG:
        return v3_make((hips + limb) / 2, shape->leg_length, limb + 0.08f * woman);
    case VRRIG_BONE_LEFT_UPPER_ARM:
        return v3_make(shape->arm_length * (1 - 0.02f * woman), limb, limb);
    case VRRIG_BONE_LEFT_LOWER_ARM:
        return v3_make(shape->arm_length * (1 - 0.02f * woman), (limb + extremity) / 2, (limb + extremity) / 2);
    default:
        return v3_make(extremity, extremity, extremity);
    }
}

// A bone's rest rotation relative to its parent.
static quat rest_turn(const vrrig_mannequin_desc *shape, vrrig_bone bone)
{
    const float angle = bone == VRRIG_BONE_LEFT_UPPER_ARM   ? -shape->arm_angle
                        : bone == VRRIG_BONE_LEFT_UPPER_LEG ? shape->leg_angle
                        : bone == VRRIG_BONE_LEFT_FOOT      ? -shape->leg_angle
                                                            : 0;
    return quat_about(V3_Z, angle);
}

vrrig_result vrrigi_physique_init(vrrigi_physique *physique, const vrrig_mannequin_desc *given, vrrig_error *error)
{
    physique->shape = defaults;
    VRRIGI_TRY(vrrigi_desc_read(&physique->shape, sizeof physique->shape, given, error));
    VRRIGI_TRY(check_shape(&physique->shape, error));

    for (vrrig_bone bone = 0; bone < VRRIGI_HALF_BONES; bone++) {
        const int32_t parent = vrrigi_bone_parent(bone);
        const v3 joint = vrrigi_physique_joint(bone);
        physique->scales[bone] = part_scale(&physique->shape, bone);
        physique->turns[bone] =
            quat_mul(parent < 0 ? QUAT_IDENTITY : physique->turns[parent], rest_turn(&physique->shape, bone));
        physique->positions[bone] = parent < 0 ? joint : vrrigi_physique_carry(physique, (vrrig_bone)parent, joint);
    }

    const float floor = vrrigi_physique_carry(physique, VRRIG_BONE_LEFT_FOOT, V3_ZERO).y;
    const float crown = vrrigi_physique_carry(physique, VRRIG_BONE_HEAD, vrrigi_physique_tip(VRRIG_BONE_HEAD)).y;
    physique->unit = physique->shape.height / (crown - floor);
    for (vrrig_bone bone = 0; bone < VRRIGI_HALF_BONES; bone++) {
        physique->scales[bone] = v3_scale(physique->scales[bone], physique->unit);
        physique->positions[bone] = v3_scale(v3_add_scaled(physique->positions[bone], V3_Y, -floor), physique->unit);
    }
    return VRRIG_OK;
}

static vrrig_transform on_side(int side, v3 position, quat rotation)
{
    const float sign = side == VRRIGI_LEFT ? 1 : -1;
    return transform_make(v3_make(sign * position.x, position.y, position.z),
                          quat_make(rotation.x, sign * rotation.y, sign * rotation.z, rotation.w));
}

vrrig_result vrrigi_physique_skeleton(vrrigi_job *job, const vrrigi_physique *physique, vrrig_skeleton **out)
{
    int32_t parents[JOINT_COUNT], humanoid[VRRIG_BONE_COUNT];
    vrrig_transform rest[JOINT_COUNT];
    uint8_t deforms[JOINT_COUNT] = {0};
    const char *names[JOINT_COUNT];
    char tip_names[JOINT_COUNT - VRRIG_BONE_COUNT][32];

    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const int side = bone < VRRIGI_HALF_BONES ? VRRIGI_LEFT : VRRIGI_RIGHT;
        const vrrig_bone left = side == VRRIGI_LEFT ? bone : bone - VRRIG_BONES_PER_SIDE;
        const int32_t above = vrrigi_bone_parent(left);
        const v3 offset =
            above < 0 ? physique->positions[left] : reach(physique, (vrrig_bone)above, vrrigi_physique_joint(left));
        rest[bone] = on_side(side, offset, rest_turn(&physique->shape, left));
        parents[bone] = vrrigi_bone_parent(bone);
        names[bone] = vrrig_bone_name(bone);
        deforms[bone] = left != VRRIG_BONE_JAW && left != VRRIG_BONE_LEFT_EYE;
        humanoid[bone] = (int32_t)bone;
    }

    uint32_t joint = VRRIG_BONE_COUNT;
    for (int side = VRRIGI_LEFT; side <= VRRIGI_RIGHT; side++) {
        for (size_t i = side == VRRIGI_LEFT ? 0 : 1; i < VRRIGI_COUNT_OF(tips); i++, joint++) {
            const vrrig_bone bone = vrrigi_bone_on(side, tips[i].bone);
            char *name = tip_names[joint - VRRIG_BONE_COUNT];
            (void)snprintf(name, sizeof tip_names[0], "%sEnd", vrrig_bone_name(bone));
            rest[joint] = on_side(side, reach(physique, tips[i].bone, v3_load(tips[i].position)), QUAT_IDENTITY);
            parents[joint] = (int32_t)bone;
            names[joint] = name;
        }
    }

    const vrrig_skeleton_desc desc = {sizeof desc, JOINT_COUNT, parents, rest, names, deforms, humanoid};
    return vrrigi_skeleton_create(job, &desc, out);
}
