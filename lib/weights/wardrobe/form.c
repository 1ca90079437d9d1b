#include "weights/wardrobe/form.h"

#include "skeleton/humanoid.h"

#define UPRIGHT 0.5f // a cosine between the legs and the trunk; names alone can make a humanoid of a horse
#define LEANING 0.9f // a body whose up is nearer than this to one of the mesh's axes stands along that
#define WAIST 0.25f  // of the way from the hip joints to the shoulders
#define SMALLEST_SIZE 0.02f

// Rigs end a head, a hand and a foot anywhere, so these go by the rest of the body.
#define HEAD_LENGTH 0.1f // of the size, like the next
#define FOOT_LENGTH 0.07f
#define HAND_LENGTH 0.5f // of the forearm's

int32_t vrrigi_form_joint(const vrrigi_dress_form *form, vrrig_bone bone)
{
    while (form->joints[bone] == VRRIG_NONE && bone != VRRIG_BONE_HIPS)
        bone = (vrrig_bone)vrrigi_bone_parent(bone);
    return form->joints[bone];
}

uint32_t vrrigi_region_of(const vrrigi_bone_shape *shape)
{
    static const vrrigi_region regions[VRRIG_BONE_LEFT_HAND + 1] = {
        VRRIGI_PELVIS, VRRIGI_CHEST,     VRRIGI_CHEST,   VRRIGI_CHEST, VRRIGI_NECK, VRRIGI_HEAD,
        VRRIGI_HEAD,   VRRIGI_HEAD,      VRRIGI_THIGH,   VRRIGI_SHIN,  VRRIGI_FOOT, VRRIGI_FOOT,
        VRRIGI_CHEST,  VRRIGI_UPPER_ARM, VRRIGI_FOREARM, VRRIGI_HAND};
    if (shape->role == VRRIG_NONE)
        return VRRIGI_REGION_COUNT;
    const uint32_t left = regions[u32_min((uint32_t)vrrigi_bone_kind(shape), VRRIG_BONE_LEFT_HAND)];
    return shape->role >= VRRIG_BONE_RIGHT_EYE ? vrrigi_region_twin(left) : left;
}

int32_t vrrigi_nearest_in_region(const vrrigi_bones *bones, uint32_t region, v3 point)
{
    int32_t nearest = VRRIG_NONE;
    float least2 = INFINITY;
    for (uint32_t i = 0; i < bones->segment_count; i++) {
        const vrrigi_bone_shape *shape = &bones->shapes[bones->owners[i]];
        if (vrrigi_region_of(shape) != region || shape->is_face)
            continue;
        const float distance2 =
            v3_distance2(point, v3_nearest_on_segment(point, bones->segments[i].start, bones->segments[i].end));
        nearest = distance2 < least2 ? (int32_t)bones->owners[i] : nearest;
        least2 = f_min(least2, distance2);
    }
    return nearest;
}

static v3 upright_axis(v3 way)
{
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(way.raw[axis]) > LEANING)
            return v3_unit(v3_mul(way, v3_make(axis == 0, axis == 1, axis == 2)));
    return way;
}

static v3 midway(const v3 *at, vrrig_bone left)
{
    return v3_lerp(at[left], at[vrrigi_bone_on(VRRIGI_RIGHT, left)], 0.5f);
}

static void lay_bones(vrrigi_dress_form *form, const v3 *at)
{
    const v3 shoulders = midway(at, VRRIG_BONE_LEFT_UPPER_ARM), head = at[VRRIG_BONE_HEAD];
    const v3 neck = form->joints[VRRIG_BONE_NECK] == VRRIG_NONE ? v3_lerp(shoulders, head, 0.5f) : at[VRRIG_BONE_NECK];
    const v3 trunk[] = {V3_ZERO, v3_scale(shoulders, WAIST), neck, head, v3_add_scaled(head, V3_Y, HEAD_LENGTH)};
    for (int i = VRRIGI_PELVIS; i <= VRRIGI_HEAD; i++)
        form->bones[i] = (vrrigi_segment){trunk[i], trunk[i + 1]};
    for (int side = 0; side < 2; side++) {
        const v3 *arm = at + vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_ARM),
                 *leg = at + vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG);
        const v3 tip = v3_lerp(arm[1], arm[2], 1 + HAND_LENGTH), toe = v3_add_scaled(leg[2], V3_Z, FOOT_LENGTH);
        vrrigi_segment *bones = form->bones + side * VRRIGI_LIMB_REGIONS;
        for (int i = 0; i < 3; i++) {
            bones[VRRIGI_UPPER_ARM + i] = (vrrigi_segment){arm[i], i < 2 ? arm[i + 1] : tip};
            bones[VRRIGI_THIGH + i] = (vrrigi_segment){leg[i], i < 2 ? leg[i + 1] : toe};
        }
    }
}

bool vrrigi_form_find(const vrrigi_bones *bones, vrrigi_dress_form *out)
{
    v3 at[VRRIG_BONE_COUNT] = {0};
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        out->joints[bone] = VRRIG_NONE;
    for (uint32_t j = 0; j < bones->joint_count; j++)
        if (bones->shapes[j].is_mapped) {
            out->joints[bones->shapes[j].role] = (int32_t)j;
            at[bones->shapes[j].role] = bones->shapes[j].position;
        }
    bool is_whole = bones->head != VRRIG_NONE && out->joints[VRRIG_BONE_HIPS] != VRRIG_NONE;
    for (uint32_t i = 0; i < 2 * 3; i++)
        is_whole &= out->joints[vrrigi_bone_on(i % 2, VRRIG_BONE_LEFT_UPPER_ARM) + i / 2] != VRRIG_NONE &&
                    out->joints[vrrigi_bone_on(i % 2, VRRIG_BONE_LEFT_UPPER_LEG) + i / 2] != VRRIG_NONE;
    out->origin = midway(at, VRRIG_BONE_LEFT_UPPER_LEG);
    const v3 trunk = v3_sub(at[VRRIG_BONE_HEAD], out->origin),
             legs = v3_sub(out->origin, midway(at, VRRIG_BONE_LEFT_FOOT));
    const vrrig_bone shoulder = VRRIG_BONE_LEFT_UPPER_ARM;
    const float reach = v3_distance(midway(at, shoulder), at[shoulder]) + v3_distance(at[shoulder], at[shoulder + 1]) +
                        v3_distance(at[shoulder + 1], at[shoulder + 2]);
    out->size = v3_length(trunk) + v3_length(legs) + reach / 2;
    if (!is_whole || v3_dot(v3_unit(trunk), v3_unit(legs)) < UPRIGHT || out->size < SMALLEST_SIZE)
        return false;

    const v3 up = upright_axis(v3_unit(v3_add(trunk, legs)));
    const v3 across =
        v3_add(v3_sub(at[VRRIG_BONE_LEFT_UPPER_LEG], out->origin), v3_sub(at[shoulder], midway(at, shoulder)));
    const v3 left = v3_unit_or(v3_reject(across, up), v3_perpendicular(up));
    out->turn = quat_from_axes(left, up, v3_cross(left, up));
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        at[bone] = vrrigi_form_point(out, at[bone]);
    lay_bones(out, at);
    return true;
}
