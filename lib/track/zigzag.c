#include "track/zigzag.h"

#include "humanoid/bone_frame.h"
#include "ik/tree.h"
#include "ik/two_bone.h"

#define LEAST_FOLD RADIANS(15) // a joint that bends less only splits a bone, as a twist joint does
#define HIGH_HOCK 0.22f        // of the hip's height: an ankle above this, under a bent knee, is a hock
#define ITERATIONS 8

static float bend_at(const v3 *at, int32_t above, int32_t joint, int32_t below)
{
    return v3_angle(v3_sub(at[joint], at[above]), v3_sub(at[below], at[joint]));
}

static bool stands_on_toes(const vrrigi_t_pose *t, const vrrig_skeleton *skeleton, vrrig_bone thigh)
{
    const int32_t *joint = t->joint + thigh;
    return joint[3] != VRRIG_NONE && t->position[thigh + 2].y > HIGH_HOCK * t->position[thigh].y &&
           bend_at(skeleton->positions, joint[0], joint[1], joint[2]) > LEAST_FOLD;
}

// From the end up to the root. Gives 0 if the end does not hang from the root, or there are too many.
static uint32_t list_folds(const vrrig_skeleton *skeleton, const int32_t *bones, int32_t end, int32_t *out)
{
    const v3 *at = skeleton->positions;
    const float shortest = 0.05f * v3_distance(at[bones[0]], at[end]);
    uint32_t count = 0;
    out[count++] = end;
    for (int32_t j = skeleton->parents[end]; j != VRRIG_NONE && count < VRRIGI_MOST_FOLDS; j = skeleton->parents[j]) {
        const int32_t above = skeleton->parents[j], below = out[count - 1];
        if (j == bones[0] || j == bones[1] || j == bones[2] ||
            (above != VRRIG_NONE && f_min(v3_distance(at[j], at[above]), v3_distance(at[j], at[below])) > shortest &&
             bend_at(at, above, j, below) > LEAST_FOLD))
            out[count++] = j;
        if (j == bones[0])
            return count;
    }
    return 0;
}

static void measure(vrrigi_zigzag *z, const vrrig_skeleton *skeleton, const int32_t *upwards)
{
    const v3 *at = skeleton->positions;
    z->reach = v3_sub(at[upwards[0]], at[upwards[z->count - 1]]);
    z->hinge = v3_unit(v3_reject(z->hinge, v3_unit(z->reach)));
    for (uint32_t i = 0; i < z->count; i++) {
        const int32_t joint = upwards[z->count - 1 - i];
        const v3 link = i + 1 < z->count ? v3_sub(at[upwards[z->count - 2 - i]], at[joint]) : V3_ZERO;
        const quat above = vrrigi_bone_frame(skeleton, skeleton->rest, skeleton->parents[joint], VRRIG_NONE).rotation;
        z->folds[i] = (vrrigi_fold){joint,
                                    link,
                                    above,
                                    quat_mul(above, quat_load(skeleton->rest[joint].rotation)),
                                    v3_angle_about(z->reach, link, z->hinge),
                                    v3_length(link)};
        z->full += z->folds[i].length;
    }
}

// The plain legs hang straight from the hips to where the real ones end, and all else comes down to match.
static void shorten_legs(vrrigi_t_pose *t, float span, bool on_toes)
{
    const float sole = t->position[VRRIG_BONE_LEFT_FOOT + on_toes].y;
    const float drop = t->position[VRRIG_BONE_LEFT_UPPER_LEG].y - sole - span;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        t->position[bone].y -= drop;
    t->eyes.y -= drop;
    for (int side = 0; side < 2; side++) {
        v3 *leg = t->position + vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG);
        const v3 ball = on_toes ? v3_make(0, 0, 0.1f * span) : v3_sub(leg[3], leg[2]);
        leg[1] = v3_add_scaled(leg[0], V3_Y, -span / 2);
        leg[2] = v3_add_scaled(leg[0], V3_Y, -span);
        leg[3] = v3_add(leg[2], ball);
    }
    t->leg_length = span;
    t->ankle_height = sole;
}

void vrrigi_zigzags_find(vrrigi_zigzag zigzags[VRRIGI_LIMB_COUNT], vrrigi_t_pose *avatar,
                         const vrrig_skeleton *skeleton)
{
    const bool on_toes = stands_on_toes(avatar, skeleton, VRRIG_BONE_LEFT_UPPER_LEG) &&
                         stands_on_toes(avatar, skeleton, VRRIG_BONE_RIGHT_UPPER_LEG);
    for (int limb = 0; limb < VRRIGI_LIMB_COUNT; limb++) {
        const vrrig_bone upper = vrrigi_limbs[limb].bone, end = upper + 2 + (is_leg(limb) && on_toes);
        int32_t upwards[VRRIGI_MOST_FOLDS];
        const uint32_t count = list_folds(skeleton, avatar->joint + upper, avatar->joint[end], upwards);
        zigzags[limb] = (vrrigi_zigzag){0};
        if (count <= 3)
            continue;
        zigzags[limb].count = count;
        zigzags[limb].hinge = quat_rotate(vrrigi_t_pose_rest_turn(avatar, skeleton, upper), vrrigi_limbs[limb].hinge);
        zigzags[limb].end_axes = quat_mul(avatar->axes[end], quat_inverse(avatar->flip[end]));
        measure(&zigzags[limb], skeleton, upwards);
    }
    const vrrigi_zigzag *legs = zigzags + VRRIGI_LEFT_LEG;
    if (legs[0].count && legs[1].count)
        shorten_legs(avatar, (v3_length(legs[0].reach) + v3_length(legs[1].reach)) / 2, on_toes);
}

void vrrigi_zigzag_unfold(const vrrigi_zigzag *z, int limb, const vrrigi_t_pose *avatar, vrrigi_body_pose *body)
{
    const vrrig_bone upper = vrrigi_limbs[limb].bone;
    const vrrig_bone end = upper + 2 + (avatar->joint[upper + 2] != z->folds[z->count - 1].joint);
    const v3 *rest = avatar->position + upper, reach = v3_sub(body->position[end], body->position[upper]);
    const v3 bulge = v3_cross(reach, quat_rotate(body->rotation[upper], vrrigi_limbs[limb].hinge));
    const vrrigi_limb plain =
        vrrigi_limb_solve(v3_distance(rest[0], rest[1]), v3_distance(rest[1], rest[2]), reach, bulge, 0);
    body->rotation[upper] = vrrigi_limb_rotation(limb, plain.middle, plain.hinge);
    body->rotation[upper + 1] = vrrigi_limb_rotation(limb, v3_sub(plain.end, plain.middle), plain.hinge);
    body->rotation[upper + 2] = body->rotation[end];
}

// Every link takes its share of the change in length and stays on its side of the axis, so every joint folds its own
// way. That leaves the end a little to one side, which FABRIK mends.
static float seed_turn(const vrrigi_zigzag *z, const vrrigi_fold *fold, float distance)
{
    const float span = v3_length(z->reach), along = cosf(fold->angle);
    const float wanted = distance < span ? along * distance / span : f_lerp(along, 1, f_ramp(distance, span, z->full));
    return copysignf(acosf(f_clamp(wanted, -1, 1)), fold->angle) - fold->angle;
}

void vrrigi_zigzag_fold(const vrrigi_zigzag *z, int limb, const vrrigi_t_pose *avatar, const vrrigi_body_pose *body,
                        float scale, vrrig_transform *pose)
{
    const vrrig_bone upper = vrrigi_limbs[limb].bone;
    const v3 reach = v3_scale(v3_sub(body->position[upper + 2], body->position[upper]), 1 / scale);
    const v3 hinge = quat_rotate(body->rotation[upper], vrrigi_limbs[limb].hinge);
    const quat aim = vrrigi_limb_turn(z->reach, z->hinge, reach, hinge);
    const int32_t last = (int32_t)z->count - 1;
    vrrigi_ik_node nodes[VRRIGI_MOST_FOLDS];
    const vrrigi_ik_tree tree = {nodes, nodes + z->count};
    for (int32_t i = 0; i <= last; i++) {
        nodes[i] = (vrrigi_ik_node){.mount = QUAT_IDENTITY,
                                    .target_position = reach,
                                    .arm = i > 0 ? z->folds[i - 1].link : V3_ZERO,
                                    .parent = i - 1,
                                    .first_child = i < last ? i + 1 : VRRIG_NONE,
                                    .next_child = VRRIG_NONE,
                                    .has_position = i == last};
        const quat seed = quat_mul(aim, quat_about(z->hinge, seed_turn(z, &z->folds[i], v3_length(reach))));
        const quat unturned = vrrigi_ik_node_hang(&tree, &nodes[i]);
        vrrigi_ik_node_set(&nodes[i], unturned, quat_mul(quat_inverse(unturned), seed));
    }
    for (int i = 0; i < ITERATIONS; i++)
        vrrigi_fabrik_iterate(&tree);

    for (int32_t i = 0; i <= last; i++) {
        const vrrigi_fold *fold = &z->folds[i];
        const quat above =
            i > 0 ? quat_mul(nodes[i - 1].rotation, fold->above) : vrrigi_t_pose_above(avatar, body->rotation, upper);
        const quat own =
            i < last ? quat_mul(nodes[i].rotation, fold->own) : quat_mul(body->rotation[upper + 2], z->end_axes);
        quat_store(pose[fold->joint].rotation, quat_unit(quat_mul(quat_inverse(above), own)));
    }
}
