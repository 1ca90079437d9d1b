// Both inputs become a direction for each finger bone, in the hand's canonical axes. Each bone then takes the least
// turn from its parent that points it there, which needs no agreement between rigs and runtimes on how a thumb is
// rolled.
#include <vrrig/hands.h>

#include "clip/recording.h"
#include "humanoid/devices.h"
#include "ik/two_bone.h"

enum {
    THUMB = 0,
    BONES_PER_FINGER = 3
};

// Of OpenXR's joints. A finger's first bone starts five joints after the last finger's, and so does the index's after
// the thumb's, whose first bone is its metacarpal.
enum {
    WRIST = 1,
    FIRST_BONE = 2,
    JOINTS_PER_FINGER = 5,
    INDEX_KNUCKLE = 7,
    MIDDLE_KNUCKLE = 12,
    LITTLE_KNUCKLE = 22
};

#define MOST_SPLAY RADIANS(20)
#define FOLLOWING_BONE_SHARE 0.35f

struct vrrig_hands {
    vrrigi_handle handle;
    const vrrig_skeleton *skeleton;
    vrrigi_t_pose t;
};

static v3 on_side(int side, v3 left)
{
    return v3_make(left.x * vrrigi_side_sign(side), left.y, left.z);
}

static v3 straight_finger(int side, int finger)
{
    return v3_unit(on_side(side, v3_make(1, 0, finger == THUMB ? 1.0f : 0.0f)));
}

// A bone that stands for several leans from the first one's direction towards the others'.
static void point_finger(const vrrigi_t_pose *t, int side, int finger, const v3 *directions, vrrig_transform *pose)
{
    const vrrig_bone base = vrrigi_bone_on(side, VRRIG_BONE_LEFT_THUMB_METACARPAL + BONES_PER_FINGER * finger);
    quat rotation[VRRIG_BONE_COUNT], turn = QUAT_IDENTITY;
    for (int i = 0; i < BONES_PER_FINGER; i++) {
        const vrrig_bone bone = base + i;
        if (t->joint[bone] == VRRIG_NONE)
            continue;
        v3 chord = directions[i];
        for (int next = i + 1; next < BONES_PER_FINGER && t->joint[base + next] == VRRIG_NONE; next++)
            chord = v3_add_scaled(chord, directions[next], FOLLOWING_BONE_SHARE);
        if (t->carrier[bone] != VRRIG_NONE)
            rotation[t->carrier[bone]] = turn;
        turn = rotation[bone] = quat_mul(quat_between(quat_rotate(turn, straight_finger(side, finger)), chord), turn);
        vrrigi_t_pose_write_bone(t, rotation, bone, pose);
    }
}

// From one joint to another; zero unless both positions are tracked.
static v3 find_span(const vrrig_tracker *joints, int from, int to)
{
    const vrrig_tracker a = vrrigi_tracker_clean(&joints[from]), b = vrrigi_tracker_clean(&joints[to]);
    const v3 span = v3_sub(v3_load(b.position), v3_load(a.position));
    return a.flags & b.flags & VRRIG_TRACKED_POSITION && isfinite(v3_length2(span)) ? v3_unit(span) : V3_ZERO;
}

// The way that the bone from a joint points; zero if that is not known.
static v3 find_direction(const vrrig_tracker *joints, int joint)
{
    const vrrig_tracker start = vrrigi_tracker_clean(&joints[joint]);
    if (start.flags & VRRIG_TRACKED_ROTATION)
        return quat_rotate(quat_load(start.rotation), v3_negate(V3_Z));
    return find_span(joints, joint, joint + 1);
}

// The hand's canonical rotation, if it is known.
static bool find_hand(const vrrig_tracker *joints, int side, quat *out)
{
    const vrrig_tracker wrist = vrrigi_tracker_clean(&joints[WRIST]);
    const v3 straight = on_side(side, V3_X);
    if (wrist.flags & VRRIG_TRACKED_ROTATION) {
        *out = quat_mul(quat_load(wrist.rotation), quat_between(straight, v3_negate(V3_Z)));
        return true;
    }
    const v3 along = find_span(joints, WRIST, MIDDLE_KNUCKLE),
             across = find_span(joints, LITTLE_KNUCKLE, INDEX_KNUCKLE);
    *out = vrrigi_limb_turn(straight, V3_Z, along, across);
    return v3_length2(v3_cross(along, across)) > 0.01f;
}

// Gives directions for the left hand.
static void curl_finger(int finger, float curl, float splay, v3 *directions)
{
    // In a fist each finger joint is a little short of its clinical range, and the thumb lies across the fingers.
    static const float fist[BONES_PER_FINGER] = {RADIANS(80), RADIANS(175), RADIANS(240)};
    static const float closed_thumb[BONES_PER_FINGER][3] = {
        {0.72f, -0.58f, 0.38f}, {0.72f, -0.64f, -0.26f}, {0.35f, -0.35f, -0.87f}};

    const v3 straight = straight_finger(VRRIGI_LEFT, finger);
    const quat spread = quat_about(V3_Y, -MOST_SPLAY * splay * (1 - curl));
    for (int i = 0; i < BONES_PER_FINGER; i++) {
        const quat bend = finger == THUMB
                              ? quat_slerp(QUAT_IDENTITY, quat_between(straight, v3_load(closed_thumb[i])), curl)
                              : quat_about(V3_Z, -fist[i] * curl);
        directions[i] = quat_rotate(quat_mul(spread, bend), straight);
    }
}

static vrrig_result read_side(vrrig_role hand, int *out, vrrig_error *error)
{
    if (hand != VRRIG_ROLE_LEFT_HAND && hand != VRRIG_ROLE_RIGHT_HAND)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "role %u is not a hand", hand);
    *out = hand == VRRIG_ROLE_LEFT_HAND ? VRRIGI_LEFT : VRRIGI_RIGHT;
    return VRRIG_OK;
}

static vrrig_result create(vrrigi_job *job, const vrrig_skeleton *skeleton, vrrig_hands **out)
{
    vrrig_hands *hands;
    VRRIGI_REQUIRE(job->error, skeleton);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_NEW_HANDLE(job, hands);
    VRRIGI_TRY(vrrigi_hold(job, hands, skeleton));
    VRRIGI_TRY(vrrigi_t_pose_init(&hands->t, skeleton, job->error));
    hands->skeleton = skeleton;
    *out = vrrigi_retain(hands);
    return VRRIG_OK;
}

vrrig_result vrrig_hands_create(vrrig_context *context, const vrrig_skeleton *skeleton, vrrig_hands **out,
                                vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, create(&job, skeleton, out));
}

void vrrig_hands_destroy(vrrig_hands *hands)
{
    vrrigi_release(hands);
}

vrrig_result vrrig_hands_follow(const vrrig_hands *hands, vrrig_role hand, const vrrig_tracker *joints,
                                vrrig_transform *pose, uint32_t joint_count, vrrig_error *error)
{
    int side;
    quat wrist;
    VRRIGI_REQUIRE(error, hands);
    VRRIGI_REQUIRE(error, joints);
    VRRIGI_TRY(read_side(hand, &side, error));
    VRRIGI_TRY(vrrigi_skeleton_check_pose(hands->skeleton, pose, joint_count, error));
    if (!find_hand(joints, side, &wrist))
        return VRRIG_OK;

    for (int finger = 0; finger < VRRIG_FINGER_COUNT; finger++) {
        v3 directions[BONES_PER_FINGER];
        bool is_tracked = true;
        for (int i = 0; i < BONES_PER_FINGER; i++) {
            directions[i] = quat_unrotate(wrist, find_direction(joints, FIRST_BONE + finger * JOINTS_PER_FINGER + i));
            is_tracked &= v3_length2(directions[i]) > 0;
        }
        if (is_tracked)
            point_finger(&hands->t, side, finger, directions, pose);
    }
    return VRRIG_OK;
}

vrrig_result vrrig_hands_curl(const vrrig_hands *hands, vrrig_role hand, const float *curls, const float *splays,
                              vrrig_transform *pose, uint32_t joint_count, vrrig_error *error)
{
    int side;
    VRRIGI_REQUIRE(error, hands);
    VRRIGI_REQUIRE(error, curls);
    VRRIGI_TRY(read_side(hand, &side, error));
    VRRIGI_TRY(vrrigi_skeleton_check_pose(hands->skeleton, pose, joint_count, error));
    for (int finger = 0; finger < VRRIG_FINGER_COUNT; finger++) {
        const float splay = splays ? splays[finger] : 0;
        if (isnan(curls[finger]) || isnan(splay))
            continue;
        v3 directions[BONES_PER_FINGER];
        curl_finger(finger, f_clamp(curls[finger], 0, 1), f_clamp(splay, -1, 1), directions);
        for (int i = 0; i < BONES_PER_FINGER; i++)
            directions[i] = on_side(side, directions[i]);
        point_finger(&hands->t, side, finger, directions, pose);
    }
    return VRRIG_OK;
}

vrrig_result vrrig_hands_find_grip(vrrig_role hand, const vrrig_tracker *joints, vrrig_tracker *out, vrrig_error *error)
{
    int side;
    quat rotation;
    VRRIGI_REQUIRE(error, joints);
    VRRIGI_REQUIRE(error, out);
    VRRIGI_TRY(read_side(hand, &side, error));
    vrrig_tracker grip = {0};
    if (find_hand(joints, side, &rotation)) {
        grip = vrrigi_tracker_clean(&joints[WRIST]);
        grip.flags |= VRRIG_TRACKED_ROTATION;
        v3_store(grip.position,
                 v3_add(v3_load(grip.position), quat_rotate(rotation, on_side(side, VRRIGI_GRIP_OFFSET))));
        quat_store(grip.rotation, quat_mul(rotation, vrrigi_grip_rotation(side)));
    }
    *out = grip;
    return VRRIG_OK;
}
