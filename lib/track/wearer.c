#include "track/wearer.h"

#include "humanoid/devices.h"

#define STANDARD_EYE_HEIGHT 1.58f

// A grown person's left side, with the eyes at STANDARD_EYE_HEIGHT, and how far real people and mocap rigs stray.
static const struct {
    vrrig_bone bone;
    v3 position, leeway;
} standard_body[] = {
    {VRRIG_BONE_HEAD, {{0, 1.5f, -0.08f}}, {{0.03f, 0.05f, 0.05f}}},
    {VRRIG_BONE_LEFT_UPPER_ARM, {{0.16f, 1.34f, -0.11f}}, {{0.08f, 0.09f, 0.12f}}},
    {VRRIG_BONE_LEFT_LOWER_ARM, {{0.44f, 1.34f, -0.11f}}, {{0.11f, 0.09f, 0.12f}}},
    {VRRIG_BONE_LEFT_HAND, {{0.68f, 1.34f, -0.11f}}, {{0.12f, 0.09f, 0.12f}}},
    {VRRIG_BONE_LEFT_UPPER_LEG, {{0.09f, 0.89f, -0.07f}}, {{0.06f, 0.09f, 0.15f}}},
    {VRRIG_BONE_LEFT_LOWER_LEG, {{0.09f, 0.49f, -0.07f}}, {{0.06f, 0.08f, 0.15f}}},
    {VRRIG_BONE_LEFT_FOOT, {{0.09f, 0.07f, -0.07f}}, {{0.06f, 0.06f, 0.15f}}},
};

static v3 mirrored(v3 left, int side)
{
    return v3_make(left.x * vrrigi_side_sign(side), left.y, left.z);
}

static vrrig_bone twin(vrrig_bone left, int side)
{
    return left == VRRIG_BONE_HEAD ? left : vrrigi_bone_on(side, left);
}

// 0 for a body that a person could have, rising to 1 for a cartoon's.
static float oddness(const vrrigi_body *body)
{
    float excess = 0;
    for (size_t i = 0; i < VRRIGI_COUNT_OF(standard_body); i++)
        for (int side = 0; side < 2; side++) {
            const v3 off =
                v3_sub(body->bone[twin(standard_body[i].bone, side)], mirrored(standard_body[i].position, side));
            excess = f_max(excess, v3_largest(v3_sub(v3_max(off, v3_negate(off)), standard_body[i].leeway)));
        }
    return f_smoothstep(excess, 0, 0.05f);
}

static void make_human(vrrigi_body *body, float share)
{
    for (size_t i = 0; i < VRRIGI_COUNT_OF(standard_body); i++)
        for (int side = 0; side < (standard_body[i].bone == VRRIG_BONE_HEAD ? 1 : 2); side++) {
            v3 *bone = &body->bone[twin(standard_body[i].bone, side)];
            *bone = v3_lerp(*bone, mirrored(standard_body[i].position, side), share);
        }
}

static void transform_body(vrrigi_body *body, float scale, v3 shift)
{
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        body->bone[bone] = v3_add_scaled(shift, body->bone[bone], scale);
    body->eyes = v3_add_scaled(shift, body->eyes, scale);
    vrrigi_body_measure(body);
}

void vrrigi_wearer_hold(vrrigi_wearer *wearer, int side, vrrigi_grasp grip)
{
    const float sign = vrrigi_side_sign(side);
    const quat own = quat_make(grip.rotation.x, sign * grip.rotation.y, sign * grip.rotation.z, grip.rotation.w);
    wearer->mounts[VRRIG_ROLE_LEFT_HAND + side] =
        (vrrigi_mount){quat_inverse(quat_mul(vrrigi_grip_rotation(side), own)),
                       v3_scale(mirrored(grip.offset, side), 1 / wearer->unit), VRRIG_TRACKED_BOTH};
}

static void mount_devices(vrrigi_wearer *wearer, const vrrig_solver_desc *desc)
{
    const v3 view = v3_sub(wearer->player.eyes, wearer->player.bone[VRRIG_BONE_HEAD]);
    wearer->mounts[VRRIG_ROLE_HEAD] =
        (vrrigi_mount){quat_inverse(vrrigi_view_rotation()),
                       v3_add_scaled(view, v3_load(desc->view_offset), 1 / wearer->unit), VRRIG_TRACKED_BOTH};
    for (int side = 0; side < 2; side++)
        vrrigi_wearer_hold(wearer, side, wearer->grip);
}

// The avatar with its eyes so high over the origin.
static void size_body(vrrigi_body *body, const vrrigi_t_pose *avatar, float eye_height)
{
    const float scale = eye_height / avatar->eyes.y;
    memcpy(body->bone, avatar->position, sizeof avatar->position);
    body->eyes = avatar->eyes;
    transform_body(body, scale, v3_scale(v3_level(avatar->eyes), -scale));
}

void vrrigi_wearer_shape(vrrigi_wearer *wearer, const vrrigi_t_pose *avatar)
{
    size_body(&wearer->player, avatar, STANDARD_EYE_HEIGHT);
    make_human(&wearer->player, oddness(&wearer->player));

    const v3 *bone = wearer->player.bone;
    const float ankle = (bone[VRRIG_BONE_LEFT_FOOT].y + bone[VRRIG_BONE_RIGHT_FOOT].y) / 2;
    const float to_solver = (VRRIGI_HEAD_HEIGHT - VRRIGI_ANKLE_HEIGHT) / (bone[VRRIG_BONE_HEAD].y - ankle);
    wearer->floor = VRRIGI_ANKLE_HEIGHT - ankle * to_solver;
    transform_body(&wearer->player, to_solver, v3_make(0, wearer->floor, 0));
    vrrigi_wearer_dress(wearer, avatar);
}

void vrrigi_wearer_dress(vrrigi_wearer *wearer, const vrrigi_t_pose *avatar)
{
    size_body(&wearer->avatar, avatar, wearer->player.eyes.y - wearer->floor);
    transform_body(&wearer->avatar, 1, v3_make(0, wearer->floor, 0));
    wearer->avatar_eyes = avatar->eyes.y;
}

void vrrigi_wearer_resize(vrrigi_wearer *wearer, const vrrig_solver_desc *desc, float eye_height)
{
    const float eyes = eye_height - desc->view_offset[1];
    wearer->eye_height = eye_height;
    wearer->scale = eyes / wearer->avatar_eyes;
    wearer->unit = eyes / (wearer->player.eyes.y - wearer->floor);
    mount_devices(wearer, desc);
}

void vrrigi_wearer_fit_arms(vrrigi_wearer *wearer, float span)
{
    vrrigi_body *player = &wearer->player;
    const float now = player->bone[VRRIG_BONE_LEFT_HAND].x - player->bone[VRRIG_BONE_RIGHT_HAND].x;
    const float arms = player->upper[0] + player->lower[0] + player->upper[1] + player->lower[1];
    const float factor = f_clamp(1 + (span - now) / arms, 0.75f, 1.25f);
    for (int side = 0; side < 2; side++) {
        v3 *joints = player->bone + vrrigi_limbs[side].bone;
        joints[1] = v3_lerp(joints[0], joints[1], factor);
        joints[2] = v3_lerp(joints[0], joints[2], factor);
    }
    vrrigi_body_measure(player);
}

vrrigi_mount vrrigi_mount_measure(vrrigi_place tracker, uint32_t flags, vrrigi_place bone)
{
    const v3 offset = flags & VRRIG_TRACKED_POSITION ? v3_sub(tracker.position, bone.position) : V3_ZERO;
    return (vrrigi_mount){quat_unit(quat_mul(quat_inverse(tracker.rotation), bone.rotation)),
                          quat_unrotate(bone.rotation, offset), flags};
}

vrrigi_place vrrigi_mount_apply(const vrrigi_mount *mount, vrrigi_place tracker)
{
    const quat rotation = quat_mul(tracker.rotation, mount->to_bone);
    return (vrrigi_place){rotation, v3_sub(tracker.position, quat_rotate(rotation, mount->offset))};
}
