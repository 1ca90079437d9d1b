#include "autorig/parts/warp.h"

#define POLAR_ROUNDS 6

vrrigi_pairing vrrigi_pairing_make(const vrrigi_part_source *source, const vrrigi_tags *target,
                                   const uint8_t is_joint[VRRIG_BONE_COUNT])
{
    const vrrigi_tags *tags = &source->tags;
    const quat from = quat_from_xy(tags->up, tags->forward), to = quat_from_xy(target->up, target->forward);
    vrrigi_pairing pairing = {.turn = quat_mul(to, quat_inverse(from)), .scale = target->height / tags->height};
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const int32_t joint = source->skeleton->humanoid[bone];
        pairing.has[bone] = vrrigi_bone_is_landmark(bone) && joint != VRRIG_NONE && target->has[bone];
        if (!pairing.has[bone])
            continue;
        pairing.from[bone] = is_joint[bone] || !tags->has[bone] ? source->joints[joint] : tags->at[bone];
        pairing.to[bone] = target->at[bone];
    }
    return pairing;
}

// Turns by `turn` and scales by `scale`, but along one line stretches so that it comes out `length` long.
static m4 stretching(quat turn, float scale, v3 line, float length, v3 from, v3 to)
{
    const v3 along = v3_unit(line);
    const float extra = v3_length2(along) > 0 ? f_clamp(length / v3_length(line), scale / 4, 4 * scale) - scale : 0;
    v3 column[3] = {V3_X, V3_Y, V3_Z};
    for (int i = 0; i < 3; i++)
        column[i] = quat_rotate(turn, v3_add_scaled(v3_scale(column[i], scale), along, extra * along.raw[i]));
    m4 map = m4_from_columns(column[0], column[1], column[2], V3_ZERO);
    v3_store(map.raw[3], v3_sub(to, m4_direction(map, from)));
    return map;
}

// Takes one segment onto another, with the least swing after `turn`, which it updates.
static m4 spanning(quat *turn, float scale, const v3 from[2], const v3 to[2])
{
    const v3 line = v3_sub(from[1], from[0]), goal = v3_sub(to[1], to[0]);
    *turn = quat_mul(quat_between(quat_rotate(*turn, line), goal), *turn);
    return stretching(*turn, scale, line, v3_length(goal), from[0], to[0]);
}

static v3 midway(const v3 *at, vrrig_bone left)
{
    return v3_lerp(at[left], at[vrrigi_bone_on(VRRIGI_RIGHT, left)], 0.5f);
}

// The knuckles show how a hand lies. Gives false if they are not all paired.
static bool lay_hand(const vrrigi_pairing *p, vrrig_bone hand, quat *turn, m4 *map)
{
    const vrrig_bone index = hand + VRRIG_BONE_LEFT_INDEX_PROXIMAL - VRRIG_BONE_LEFT_HAND;
    vrrig_bone outer = hand + VRRIG_BONE_LEFT_LITTLE_PROXIMAL - VRRIG_BONE_LEFT_HAND;
    while (outer > index && !p->has[outer])
        outer -= 3;
    if (!p->has[index] || outer == index)
        return false;
    const v3 from = v3_sub(v3_lerp(p->from[index], p->from[outer], 0.5f), p->from[hand]);
    const v3 to = v3_sub(v3_lerp(p->to[index], p->to[outer], 0.5f), p->to[hand]);
    *turn = quat_mul(quat_from_xy(to, v3_sub(p->to[index], p->to[outer])),
                     quat_inverse(quat_from_xy(from, v3_sub(p->from[index], p->from[outer]))));
    *map = stretching(*turn, p->scale, from, v3_length(to), p->from[hand], p->to[hand]);
    return true;
}

void vrrigi_warp_stretch(vrrigi_warp *warp, const vrrigi_pairing *p)
{
    quat turns[VRRIG_BONE_COUNT] = {p->turn};
    const v3 from[2] = {midway(p->from, VRRIG_BONE_LEFT_UPPER_LEG), midway(p->from, VRRIG_BONE_LEFT_UPPER_ARM)};
    const v3 to[2] = {midway(p->to, VRRIG_BONE_LEFT_UPPER_LEG), midway(p->to, VRRIG_BONE_LEFT_UPPER_ARM)};
    warp->maps[VRRIG_BONE_HIPS] = spanning(&turns[VRRIG_BONE_HIPS], p->scale, from, to);
    for (vrrig_bone bone = 1; bone < VRRIG_BONE_COUNT; bone++) {
        const int32_t parent = vrrigi_bone_parent(bone);
        const vrrig_bone left = vrrigi_bone_left(bone), next = bone + 1;
        const bool stands_level = left == VRRIG_BONE_LEFT_FOOT || bone == VRRIG_BONE_HEAD;
        turns[bone] = stands_level ? p->turn : turns[parent];
        if (!p->has[bone])
            warp->maps[bone] = warp->maps[parent];
        else if (left == VRRIG_BONE_LEFT_HAND && lay_hand(p, bone, &turns[bone], &warp->maps[bone]))
            continue;
        else if (left != VRRIG_BONE_LEFT_HAND && next < VRRIG_BONE_COUNT && p->has[next] &&
                 vrrigi_bone_parent(next) == (int32_t)bone)
            warp->maps[bone] = spanning(&turns[bone], p->scale, p->from + bone, p->to + bone);
        else
            warp->maps[bone] = stretching(turns[bone], p->scale, V3_ZERO, 0, p->from[bone], p->to[bone]);
    }
}

v3 vrrigi_warp_point(const vrrigi_warp *warp, const vrrigi_spot *spot)
{
    v3 sum = V3_ZERO;
    for (int i = 0; i < VRRIGI_SPOT_BONES && spot->weights[i] != 0; i++)
        sum = v3_add_scaled(sum, m4_point(warp->maps[spot->bones[i]], spot->position), spot->weights[i]);
    return sum;
}

// The maps are near enough to similarities that a normal may go as a direction does.
v3 vrrigi_warp_normal(const vrrigi_warp *warp, const vrrigi_spot *spot)
{
    v3 sum = V3_ZERO;
    for (int i = 0; i < VRRIGI_SPOT_BONES && spot->weights[i] != 0; i++)
        sum = v3_add_scaled(sum, m4_direction(warp->maps[spot->bones[i]], spot->normal), spot->weights[i]);
    return v3_unit(sum);
}

v3 vrrigi_warp_joint(const vrrigi_warp *warp, const vrrigi_part_source *source, uint32_t joint)
{
    const vrrig_bone bone = source->joint_bones[joint];
    const bool is_between = bone != VRRIG_BONE_HIPS && source->skeleton->humanoid[bone] == (int32_t)joint;
    const vrrig_bone above = is_between ? vrrigi_part_source_parent(source, bone) : bone;
    return v3_lerp(m4_point(warp->maps[bone], source->joints[joint]),
                   m4_point(warp->maps[above], source->joints[joint]), 0.5f);
}

// Mueller, Bender, Chentanez and Macklin 2016.
quat vrrigi_map_rotation(m4 map)
{
    const v3 axes[3] = {V3_X, V3_Y, V3_Z};
    quat rotation = m4_rotation(map);
    for (int round = 0; round < POLAR_ROUNDS; round++) {
        v3 torque = V3_ZERO;
        float stiffness = 1e-9f;
        for (int i = 0; i < 3; i++) {
            torque = v3_add(torque, v3_cross(quat_rotate(rotation, axes[i]), m4_column(map, i)));
            stiffness += fabsf(v3_dot(quat_rotate(rotation, axes[i]), m4_column(map, i)));
        }
        rotation = quat_unit(quat_mul(quat_exp(v3_scale(torque, 1 / stiffness)), rotation));
    }
    return rotation;
}
