#include "humanoid/t_pose.h"

#include <vrrig/motion.h>

#include "humanoid/bone_frame.h"
#include "humanoid/stance.h"

// The height of a grown person's head joint, and the way from there to between the eyes.
#define HEAD_HEIGHT 1.55f
#define HEAD_TO_EYES v3_make(0, 0.08f, 0.08f)

const uint8_t vrrigi_body_bones[VRRIGI_BODY_BONE_COUNT] = {VRRIG_BONE_HIPS,
                                                           VRRIG_BONE_SPINE,
                                                           VRRIG_BONE_CHEST,
                                                           VRRIG_BONE_UPPER_CHEST,
                                                           VRRIG_BONE_NECK,
                                                           VRRIG_BONE_HEAD,
                                                           VRRIG_BONE_LEFT_UPPER_LEG,
                                                           VRRIG_BONE_LEFT_LOWER_LEG,
                                                           VRRIG_BONE_LEFT_FOOT,
                                                           VRRIG_BONE_LEFT_TOES,
                                                           VRRIG_BONE_LEFT_SHOULDER,
                                                           VRRIG_BONE_LEFT_UPPER_ARM,
                                                           VRRIG_BONE_LEFT_LOWER_ARM,
                                                           VRRIG_BONE_LEFT_HAND,
                                                           VRRIG_BONE_RIGHT_UPPER_LEG,
                                                           VRRIG_BONE_RIGHT_LOWER_LEG,
                                                           VRRIG_BONE_RIGHT_FOOT,
                                                           VRRIG_BONE_RIGHT_TOES,
                                                           VRRIG_BONE_RIGHT_SHOULDER,
                                                           VRRIG_BONE_RIGHT_UPPER_ARM,
                                                           VRRIG_BONE_RIGHT_LOWER_ARM,
                                                           VRRIG_BONE_RIGHT_HAND};

static int32_t find_carrier(const vrrig_skeleton *skeleton, int32_t joint)
{
    for (joint = skeleton->parents[joint]; joint != VRRIG_NONE; joint = skeleton->parents[joint])
        for (int32_t bone = 0; bone < VRRIG_BONE_COUNT; bone++)
            if (skeleton->humanoid[bone] == joint)
                return bone;
    return VRRIG_NONE;
}

static vrrig_result link_bones(vrrigi_t_pose *t, const vrrig_skeleton *skeleton, vrrig_error *error)
{
    for (int32_t bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const int32_t joint = skeleton->humanoid[bone], above = vrrigi_bone_parent((vrrig_bone)bone);
        t->joint[bone] = joint;
        t->parent[bone] = above == VRRIG_NONE || t->joint[above] != VRRIG_NONE ? above : t->parent[above];
        t->carrier[bone] = joint == VRRIG_NONE ? t->parent[bone] : find_carrier(skeleton, joint);
        if (t->carrier[bone] > bone)
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "joint \"%s\" (%s) hangs from the %s",
                               skeleton->names[joint], vrrig_bone_name((vrrig_bone)bone),
                               vrrig_bone_name((vrrig_bone)t->carrier[bone]));
    }
    return VRRIG_OK;
}

// A frame in model space, as seen from a bone's canonical axes.
static vrrigi_frame seen_from(const vrrigi_stance *stance, int32_t bone, vrrigi_frame frame)
{
    if (bone == VRRIG_NONE)
        return frame;
    const quat back = quat_inverse(stance->turn[bone]);
    return (vrrigi_frame){quat_unit(quat_mul(back, frame.rotation)),
                          quat_rotate(back, v3_sub(frame.position, stance->frame[bone].position)), frame.scale};
}

static v3 midway(const vrrigi_t_pose *t, vrrig_bone left)
{
    return v3_lerp(t->position[left], t->position[vrrigi_bone_on(VRRIGI_RIGHT, left)], 0.5f);
}

static void place_bones(vrrigi_t_pose *t, const vrrigi_stance *stance)
{
    t->position[0] = quat_unrotate(stance->turn[0], stance->frame[0].position);
    for (vrrig_bone bone = 1; bone < VRRIG_BONE_COUNT; bone++) {
        t->position[bone] = t->position[t->parent[bone]];
        if (t->joint[bone] != VRRIG_NONE)
            t->position[bone] =
                v3_add(t->position[bone], seen_from(stance, t->parent[bone], stance->frame[bone]).position);
    }
    const float lift = stance->ankle_height - midway(t, VRRIG_BONE_LEFT_FOOT).y;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        t->position[bone].y += lift;
}

static void estimate(vrrigi_t_pose *t, vrrig_bone bone, v3 position)
{
    if (t->joint[bone] == VRRIG_NONE)
        t->position[bone] = position;
}

static void estimate_missing_bones(vrrigi_t_pose *t)
{
    const v3 *p = t->position;
    const v3 shoulders = midway(t, VRRIG_BONE_LEFT_UPPER_ARM);
    estimate(t, VRRIG_BONE_CHEST, v3_lerp(p[VRRIG_BONE_SPINE], shoulders, 0.35f));
    estimate(t, VRRIG_BONE_UPPER_CHEST, v3_lerp(p[VRRIG_BONE_CHEST], shoulders, 0.5f));
    estimate(t, VRRIG_BONE_NECK, v3_lerp(shoulders, p[VRRIG_BONE_HEAD], 0.4f));
    for (int side = 0; side < 2; side++) {
        const vrrig_bone shoulder = vrrigi_bone_on(side, VRRIG_BONE_LEFT_SHOULDER);
        const vrrig_bone toes = vrrigi_bone_on(side, VRRIG_BONE_LEFT_TOES);
        estimate(t, shoulder, v3_lerp(shoulders, p[shoulder + 1], 0.2f));
        estimate(t, toes, v3_add(p[toes - 1], v3_make(0, -0.75f * t->ankle_height, 0.15f * t->leg_length)));
    }
    if (t->joint[VRRIG_BONE_LEFT_EYE] != VRRIG_NONE && t->joint[VRRIG_BONE_RIGHT_EYE] != VRRIG_NONE)
        t->eyes = midway(t, VRRIG_BONE_LEFT_EYE);
    else
        t->eyes = v3_add_scaled(p[VRRIG_BONE_HEAD], HEAD_TO_EYES, p[VRRIG_BONE_HEAD].y / HEAD_HEIGHT);
}

vrrig_result vrrigi_t_pose_init_from(vrrigi_t_pose *t, const vrrig_skeleton *skeleton, const vrrig_transform *pose,
                                     bool authored, vrrig_error *error)
{
    vrrigi_stance stance;
    VRRIGI_TRY(vrrig_skeleton_check_humanoid(skeleton, error));
    VRRIGI_TRY(link_bones(t, skeleton, error));
    VRRIGI_TRY(vrrigi_stance_find(&stance, skeleton, pose, authored, error));
    t->leg_length = stance.leg_length;
    t->ankle_height = stance.ankle_height;
    for (int32_t bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        t->axes[bone] = t->flip[bone] = QUAT_IDENTITY;
        t->mount[bone] = FRAME_IDENTITY;
        if (t->joint[bone] == VRRIG_NONE)
            continue;
        const vrrigi_frame above = vrrigi_bone_frame(skeleton, pose, skeleton->parents[t->joint[bone]], VRRIG_NONE);
        t->axes[bone] = seen_from(&stance, bone, stance.frame[bone]).rotation;
        t->flip[bone] = vrrigi_scale_flip(pose[t->joint[bone]].scale);
        t->mount[bone] = seen_from(&stance, t->carrier[bone], above);
    }
    place_bones(t, &stance);
    estimate_missing_bones(t);
    return VRRIG_OK;
}

vrrig_result vrrigi_t_pose_init(vrrigi_t_pose *t, const vrrig_skeleton *skeleton, vrrig_error *error)
{
    return vrrigi_t_pose_init_from(t, skeleton, skeleton->rest, true, error);
}

static v3 place_bone(const vrrigi_t_pose *t, const quat *rotation, const v3 *position, vrrig_bone bone)
{
    const int32_t parent = t->parent[bone];
    return v3_add(position[parent], quat_rotate(rotation[parent], v3_sub(t->position[bone], t->position[parent])));
}

vrrig_result vrrigi_t_pose_check_upright(const vrrigi_t_pose *t, vrrig_error *error)
{
    if (f_min(t->eyes.y, t->position[VRRIG_BONE_HEAD].y) > t->ankle_height + t->leg_length / 2)
        return VRRIG_OK;
    return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the avatar's head or eyes are not above its legs");
}

v3 vrrigi_t_pose_viewpoint(const vrrigi_t_pose *t, const vrrig_skeleton *skeleton)
{
    const v3 offset = quat_rotate(vrrigi_t_pose_rest_turn(t, skeleton, VRRIG_BONE_HEAD),
                                  v3_sub(t->eyes, t->position[VRRIG_BONE_HEAD]));
    return m4_direction(m4_inverse(skeleton->bind[t->joint[VRRIG_BONE_HEAD]]), offset);
}

quat vrrigi_t_pose_rest_turn(const vrrigi_t_pose *t, const vrrig_skeleton *skeleton, vrrig_bone bone)
{
    return quat_mul(vrrigi_bone_frame(skeleton, skeleton->rest, t->joint[bone], VRRIG_NONE).rotation,
                    quat_inverse(t->axes[bone]));
}

quat vrrigi_t_pose_above(const vrrigi_t_pose *t, const quat *rotation, vrrig_bone bone)
{
    return t->carrier[bone] == VRRIG_NONE ? t->mount[bone].rotation
                                          : quat_mul(rotation[t->carrier[bone]], t->mount[bone].rotation);
}

void vrrigi_t_pose_place(const vrrigi_t_pose *t, vrrigi_body_pose *body)
{
    for (vrrig_bone bone = 1; bone < VRRIG_BONE_COUNT; bone++)
        body->position[bone] = place_bone(t, body->rotation, body->position, bone);
}

void vrrigi_t_pose_write_bone(const vrrigi_t_pose *t, const quat *rotation, vrrig_bone bone, vrrig_transform *pose)
{
    const quat own = quat_mul(quat_mul(rotation[bone], t->axes[bone]), quat_inverse(t->flip[bone]));
    const quat local = quat_mul(quat_inverse(vrrigi_t_pose_above(t, rotation, bone)), own);
    quat_store(pose[t->joint[bone]].rotation, quat_unit(local));
}

void vrrigi_t_pose_write(const vrrigi_t_pose *t, const quat *rotation, v3 hips, vrrig_transform *pose)
{
    // Positions are taken from the hips, so that they keep their precision far from the origin.
    v3 position[VRRIG_BONE_COUNT] = {0};
    for (int i = 0; i < VRRIGI_BODY_BONE_COUNT; i++) {
        const vrrig_bone bone = vrrigi_body_bones[i];
        if (t->joint[bone] == VRRIG_NONE)
            continue;
        vrrigi_t_pose_write_bone(t, rotation, bone, pose);
        if (bone != VRRIG_BONE_HIPS)
            position[bone] = place_bone(t, rotation, position, bone);

        const int32_t carrier = t->carrier[bone];
        float *translation = pose[t->joint[bone]].position;
        if (carrier == VRRIG_NONE) {
            v3_store(translation, frame_local_point(t->mount[bone], v3_add(hips, position[bone])));
        } else if (carrier != t->parent[bone]) {
            const v3 carried = quat_unrotate(rotation[carrier], v3_sub(position[bone], position[carrier]));
            v3_store(translation, frame_local_point(t->mount[bone], carried));
        }
    }
}

void vrrigi_t_pose_read(const vrrigi_t_pose *t, const vrrig_skeleton *skeleton, const vrrig_transform *pose,
                        vrrigi_body_pose *body)
{
    vrrigi_frame frame[VRRIG_BONE_COUNT];
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const int32_t carrier = t->carrier[bone];
        if (t->joint[bone] == VRRIG_NONE) {
            body->rotation[bone] = body->rotation[carrier];
            body->position[bone] = place_bone(t, body->rotation, body->position, bone);
            continue;
        }
        if (carrier == VRRIG_NONE)
            frame[bone] = vrrigi_bone_frame(skeleton, pose, t->joint[bone], VRRIG_NONE);
        else
            frame[bone] =
                frame_mul(frame[carrier], vrrigi_bone_frame(skeleton, pose, t->joint[bone], t->joint[carrier]));
        body->rotation[bone] = quat_unit(quat_mul(frame[bone].rotation, quat_inverse(t->axes[bone])));
        body->position[bone] = frame[bone].position;
    }
}

vrrig_result vrrig_skeleton_get_t_pose(const vrrig_skeleton *skeleton, vrrig_transform *out, uint32_t capacity,
                                       vrrig_error *error)
{
    vrrigi_t_pose t;
    VRRIGI_REQUIRE(error, skeleton);
    VRRIGI_TRY(vrrigi_t_pose_init(&t, skeleton, error));
    VRRIGI_TRY(vrrig_skeleton_get_rest(skeleton, out, capacity, error));

    quat unturned[VRRIG_BONE_COUNT];
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        unturned[bone] = QUAT_IDENTITY;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        if (t.joint[bone] != VRRIG_NONE)
            vrrigi_t_pose_write_bone(&t, unturned, bone, out);
    vrrigi_t_pose_write(&t, unturned, t.position[VRRIG_BONE_HIPS], out);
    return VRRIG_OK;
}
