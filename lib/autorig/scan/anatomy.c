#include "autorig/scan/anatomy.h"

typedef enum growth {
    EVENLY,
    WIDER,
    TALLER,
    DEEPER,
    LONGER, // along the bone of a limb
    THICKER
} growth;

static const struct {
    uint32_t regions;
    growth growth;
    float deviation;
} region_modes[VRRIGI_REGION_MODES] = {
    [VRRIGI_SIZE_MODE] = {UINT32_MAX, EVENLY, 0.05f},
    {VRRIGI_TRUNK, TALLER, 0.04f},
    {VRRIGI_PELVIS, WIDER, 0.05f},
    {VRRIGI_PELVIS, DEEPER, 0.07f},
    {VRRIGI_BELLY, WIDER, 0.07f},
    {VRRIGI_BELLY, DEEPER, 0.08f},
    {VRRIGI_CHEST | VRRIGI_COLLAR, WIDER, 0.04f},
    {VRRIGI_CHEST | VRRIGI_COLLAR, DEEPER, 0.06f},
    {VRRIGI_COLLAR, WIDER, 0.05f},
    {VRRIGI_NECK, TALLER, 0.1f},
    {VRRIGI_NECK, WIDER, 0.05f},
    {VRRIGI_NECK, DEEPER, 0.05f},
    {VRRIGI_HEAD, EVENLY, 0.04f},
    {VRRIGI_HEAD, TALLER, 0.03f},
    {VRRIGI_UPPER_ARM, LONGER, 0.04f},
    {VRRIGI_UPPER_ARM, THICKER, 0.07f},
    {VRRIGI_FOREARM, LONGER, 0.04f},
    {VRRIGI_FOREARM, THICKER, 0.06f},
    {VRRIGI_HAND, EVENLY, 0.05f},
    {VRRIGI_THIGH, LONGER, 0.03f},
    {VRRIGI_THIGH, THICKER, 0.06f},
    {VRRIGI_SHIN, LONGER, 0.03f},
    {VRRIGI_SHIN, THICKER, 0.06f},
    {VRRIGI_FOOT, EVENLY, 0.05f},
};

uint32_t vrrigi_bone_region(vrrig_bone bone)
{
    static const uint32_t regions[VRRIG_BONE_LEFT_HAND] = {VRRIGI_PELVIS, VRRIGI_BELLY,     VRRIGI_CHEST,  VRRIGI_CHEST,
                                                           VRRIGI_NECK,   VRRIGI_HEAD,      VRRIGI_HEAD,   VRRIGI_HEAD,
                                                           VRRIGI_THIGH,  VRRIGI_SHIN,      VRRIGI_FOOT,   VRRIGI_FOOT,
                                                           VRRIGI_COLLAR, VRRIGI_UPPER_ARM, VRRIGI_FOREARM};
    return vrrigi_bone_left(bone) < VRRIG_BONE_LEFT_HAND ? regions[vrrigi_bone_left(bone)] : VRRIGI_HAND;
}

void vrrigi_joint_bones(const vrrig_skeleton *skeleton, uint8_t *out)
{
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        out[j] = skeleton->parents[j] == VRRIG_NONE ? VRRIG_BONE_HIPS : out[skeleton->parents[j]];
        for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
            out[j] = skeleton->humanoid[bone] == (int32_t)j ? (uint8_t)bone : out[j];
    }
}

int32_t vrrigi_bone_above(const vrrig_skeleton *skeleton, vrrig_bone bone)
{
    int32_t above = vrrigi_bone_parent(bone);
    while (above != VRRIG_NONE && skeleton->humanoid[above] == VRRIG_NONE)
        above = vrrigi_bone_parent((vrrig_bone)above);
    return above;
}

void vrrigi_owners_find(const uint8_t *bones, const vrrigi_mix *field, uint32_t count, uint8_t *out)
{
    for (uint32_t v = 0; v < count; v++) {
        vrrigi_mix by_bone = {0};
        for (uint32_t i = 0; i < field[v].count; i++)
            vrrigi_mix_add(&by_bone, bones[field[v].items[i].joint], field[v].items[i].weight);
        out[v] = (uint8_t)by_bone.items[0].joint;
    }
}

static v3 bone_position(const vrrig_skeleton *skeleton, vrrig_bone bone)
{
    return skeleton->positions[skeleton->humanoid[bone]];
}

// How a point moves with a bone whose joint has moved by `start`.
static v3 grow(const vrrig_skeleton *skeleton, uint32_t mode, vrrig_bone bone, v3 start, v3 point)
{
    if (!(region_modes[mode].regions & vrrigi_bone_region(bone)))
        return start;
    const growth how = region_modes[mode].growth;
    v3 offset = v3_sub(point, bone_position(skeleton, bone));
    if (how >= LONGER) {
        const v3 axis = v3_unit(v3_sub(bone_position(skeleton, bone + 1), bone_position(skeleton, bone)));
        offset = how == LONGER ? v3_scale(axis, v3_dot(offset, axis)) : v3_reject(offset, axis);
    } else if (how != EVENLY) {
        offset = v3_mul(offset, how == WIDER ? V3_X : how == TALLER ? V3_Y : V3_Z);
    }
    return v3_add_scaled(start, offset, region_modes[mode].deviation);
}

void vrrigi_region_mode(const vrrig_mesh *mesh, const vrrig_skeleton *skeleton, const vrrig_weights *weights,
                        const uint8_t *bones, uint32_t mode, v3 *out)
{
    v3 starts[VRRIG_BONE_COUNT] = {0};
    for (vrrig_bone bone = 1; bone < VRRIG_BONE_COUNT; bone++)
        if (skeleton->humanoid[bone] != VRRIG_NONE) {
            const vrrig_bone above = (vrrig_bone)vrrigi_bone_above(skeleton, bone);
            starts[bone] = grow(skeleton, mode, above, starts[above], bone_position(skeleton, bone));
        }
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const vrrigi_mix mix = vrrigi_mix_load(weights, v);
        out[v] = V3_ZERO;
        for (uint32_t i = 0; i < mix.count; i++) {
            const vrrig_bone bone = bones[mix.items[i].joint];
            const v3 move = grow(skeleton, mode, bone, starts[bone], mesh->positions[v]);
            out[v] = v3_add_scaled(out[v], move, mix.items[i].weight);
        }
    }
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        out[mesh->vertex_count + j] = grow(skeleton, mode, bones[j], starts[bones[j]], skeleton->positions[j]);
}
