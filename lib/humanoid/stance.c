// Joints tell exactly where a bone points, but say little of how it is rolled or whether a foot is flat. There an
// author's pose is better evidence than the joints, so small doubts leave it alone and only clear ones correct it.
#include "humanoid/stance.h"

#include "humanoid/bone_frame.h"
#include "ik/two_bone.h"

typedef struct reader {
    const vrrig_skeleton *skeleton;
    const vrrig_transform *pose;
    vrrigi_stance *stance;
    bool authored;
} reader;

static bool has(const reader *r, vrrig_bone bone)
{
    return r->skeleton->humanoid[bone] != VRRIG_NONE;
}

static v3 at(const reader *r, vrrig_bone bone)
{
    return r->stance->frame[bone].position;
}

static v3 span(const reader *r, vrrig_bone from, vrrig_bone to)
{
    return v3_sub(at(r, to), at(r, from));
}

static v3 midway(const reader *r, vrrig_bone left)
{
    return v3_lerp(at(r, left), at(r, vrrigi_bone_on(VRRIGI_RIGHT, left)), 0.5f);
}

static v3 leftwards(const reader *r, vrrig_bone left)
{
    return v3_unit(span(r, vrrigi_bone_on(VRRIGI_RIGHT, left), left));
}

// From a bone to its farthest child joint, or zero.
static v3 span_to_tip(const reader *r, vrrig_bone bone)
{
    const int32_t joint = r->skeleton->humanoid[bone];
    v3 tip = V3_ZERO;
    for (uint32_t child = (uint32_t)joint + 1; child < r->skeleton->joint_count; child++)
        if (r->skeleton->parents[child] == joint && v3_length2(v3_load(r->pose[child].position)) > v3_length2(tip))
            tip = v3_load(r->pose[child].position);
    return v3_sub(frame_point(r->stance->frame[bone], tip), at(r, bone));
}

// How far to believe joints that disagree with the pose by `angle`: not up to `degrees`, and fully from twice that.
static float belief(const reader *r, float angle, float degrees)
{
    const float doubt = RADIANS(degrees) * (r->authored ? 1 : 0.25f);
    return f_smoothstep(fabsf(angle), doubt, 2 * doubt);
}

static quat correct(const reader *r, quat assumed, quat seen, float degrees)
{
    return quat_slerp(assumed, seen, belief(r, quat_angle(quat_mul(quat_inverse(assumed), seen)), degrees));
}

// The least change to a bone's turn that points its canonical direction `along` at `seen`.
static quat aim(quat turn, v3 along, v3 seen)
{
    return quat_unit(quat_mul(quat_between(quat_rotate(turn, along), seen), turn));
}

static v3 nearest_axis(v3 a)
{
    int best = 0;
    for (int axis = 1; axis < 3; axis++)
        if (fabsf(a.raw[axis]) > fabsf(a.raw[best]))
            best = axis;
    v3 nearest = V3_ZERO;
    nearest.raw[best] = copysignf(1, a.raw[best]);
    return nearest;
}

// Authors stand a body along one of the file's axes, however it stoops, and mostly face it along another.
static quat find_upright(const reader *r)
{
    const v3 hips = leftwards(r, VRRIG_BONE_LEFT_UPPER_LEG), shoulders = leftwards(r, VRRIG_BONE_LEFT_UPPER_ARM);
    const v3 trunk = v3_sub(midway(r, VRRIG_BONE_LEFT_UPPER_ARM), midway(r, VRRIG_BONE_LEFT_UPPER_LEG));
    v3 left = v3_unit(v3_add(hips, shoulders));
    const v3 up = nearest_axis(trunk);
    if (!r->authored || v3_angle(up, trunk) > RADIANS(40) || fabsf(v3_dot(up, left)) > sinf(RADIANS(8)))
        return vrrigi_limb_turn(V3_Y, V3_X, trunk, left);

    const bool symmetric = v3_angle(hips, shoulders) < RADIANS(0.05f);
    if (v3_angle(nearest_axis(left), left) < RADIANS(symmetric ? 2 : 12))
        left = nearest_axis(left);
    return vrrigi_limb_turn(V3_Y, V3_X, up, left);
}

// Straightens an upper and a lower bone. A clearly bent joint shows its hinge, and so the limb's roll.
static void find_limb(const reader *r, vrrig_bone upper, v3 along, v3 hinge)
{
    quat *turn = r->stance->turn;
    const v3 first = span(r, upper, upper + 1), second = span(r, upper + 1, upper + 2);
    const quat aimed = aim(turn[VRRIG_BONE_HIPS], along, first);
    const float roll = v3_angle_about(quat_rotate(aimed, hinge), v3_cross(first, second), v3_unit(first));

    // Near half a turn it is a joint that bends backwards, like a bird's, and no roll at all.
    const float plausible = r->authored ? f_smoothstep(fabsf(roll), RADIANS(135), RADIANS(105)) : 1;
    turn[upper] = quat_mul(aimed, quat_about(along, roll * plausible * belief(r, v3_angle(first, second), 15)));
    turn[upper + 1] = aim(turn[upper], along, second);
}

// The knuckles show where the hand points and, if there are two, which way its palm faces.
static quat find_hand(const reader *r, int side, v3 along)
{
    const vrrig_bone hand = vrrigi_bone_on(side, VRRIG_BONE_LEFT_HAND);
    const quat forearm = r->stance->turn[hand - 1];
    v3 knuckles = V3_ZERO, first = V3_ZERO, last = V3_ZERO;
    int count = 0;
    for (vrrig_bone left = VRRIG_BONE_LEFT_INDEX_PROXIMAL; left <= VRRIG_BONE_LEFT_LITTLE_PROXIMAL; left += 3) {
        if (!has(r, vrrigi_bone_on(side, left)))
            continue;
        last = span(r, hand, vrrigi_bone_on(side, left));
        first = count++ == 0 ? last : first;
        knuckles = v3_add(knuckles, last);
    }
    const quat aimed = correct(r, forearm, aim(forearm, along, knuckles), count > 1 ? 8 : 20);
    if (count < 2)
        return aimed;
    const float roll = v3_angle_about(quat_rotate(aimed, V3_Z), v3_sub(first, last), quat_rotate(aimed, along));
    return quat_mul(aimed, quat_about(along, roll * belief(r, roll, 12)));
}

static void find_finger(const reader *r, vrrig_bone base, quat hand, v3 along)
{
    quat turn = hand;
    for (vrrig_bone bone = base; bone < base + 3; bone++) {
        vrrig_bone next = bone + 1;
        while (next < base + 3 && !has(r, next))
            next++;
        if (has(r, bone))
            turn = aim(turn, along, next < base + 3 ? span(r, bone, next) : span_to_tip(r, bone));
        r->stance->turn[bone] = turn;
    }
}

static void find_arm(const reader *r, int side)
{
    const float sign = vrrigi_side_sign(side);
    const v3 along = v3_make(sign, 0, 0);
    find_limb(r, vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_ARM), along, v3_make(0, -sign, 0));
    const quat hand = r->stance->turn[vrrigi_bone_on(side, VRRIG_BONE_LEFT_HAND)] = find_hand(r, side, along);
    find_finger(r, vrrigi_bone_on(side, VRRIG_BONE_LEFT_THUMB_METACARPAL), hand, v3_unit(v3_make(sign, 0, 1)));
    for (vrrig_bone left = VRRIG_BONE_LEFT_INDEX_PROXIMAL; left <= VRRIG_BONE_LEFT_LITTLE_PROXIMAL; left += 3)
        find_finger(r, vrrigi_bone_on(side, left), hand, along);
}

static v3 span_of_foot(const reader *r, int side)
{
    const vrrig_bone foot = vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT);
    return has(r, foot + 1) ? span(r, foot, foot + 1) : span_to_tip(r, foot);
}

// The angle from straight ahead to the toes; 0 where they lie under the ankle and tell nothing.
static float toe_out(v3 foot)
{
    return f_square(foot.x) + f_square(foot.z) > 0.25f * f_square(foot.y) ? atan2f(foot.x, foot.z) : 0;
}

// Whether the feet rest on the floor of model space, and not, say, a leg's length under hips at the origin.
static bool stands_on_floor(const reader *r)
{
    const v3 up = quat_rotate(r->stance->turn[VRRIG_BONE_HIPS], V3_Y);
    const float ankle = v3_dot(midway(r, VRRIG_BONE_LEFT_FOOT), up);
    const float toes = ankle + f_min(v3_dot(span_of_foot(r, VRRIGI_LEFT), up), 0);
    return r->authored && ankle >= 0 && toes < 0.25f * r->stance->leg_length;
}

// A foot on the floor is flat however the leg leans. One in the air has gone along with its shin.
static void find_leg(const reader *r, int side, bool standing)
{
    const vrrig_bone foot = vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT);
    quat *turn = r->stance->turn;
    find_limb(r, foot - 2, v3_negate(V3_Y), V3_X);
    const quat level = correct(r, turn[VRRIG_BONE_HIPS], turn[foot - 1], standing ? 40 : 9);
    const float yaw = toe_out(quat_unrotate(level, span_of_foot(r, side)));
    turn[foot] = turn[foot + 1] = quat_mul(level, quat_about(V3_Y, yaw * belief(r, yaw, 15)));
}

static float find_ankle_height(const reader *r, bool standing)
{
    const vrrigi_stance *s = r->stance;
    if (standing)
        return quat_unrotate(s->turn[VRRIG_BONE_HIPS], midway(r, VRRIG_BONE_LEFT_FOOT)).y;
    const float drop = -quat_unrotate(s->turn[VRRIG_BONE_LEFT_FOOT], span_of_foot(r, VRRIGI_LEFT)).y;
    return f_max(drop + 0.015f * s->leg_length, 0.07f * s->leg_length);
}

static vrrig_result check_lengths(const reader *r, vrrig_error *error)
{
    static const vrrig_bone limb_bones[] = {VRRIG_BONE_LEFT_UPPER_LEG, VRRIG_BONE_LEFT_LOWER_LEG,
                                            VRRIG_BONE_LEFT_UPPER_ARM, VRRIG_BONE_LEFT_LOWER_ARM};
    const float shortest = 1e-3f * v3_distance(at(r, VRRIG_BONE_HEAD), midway(r, VRRIG_BONE_LEFT_UPPER_LEG));
    for (size_t i = 0; i < 2 * VRRIGI_COUNT_OF(limb_bones); i++) {
        const vrrig_bone bone = vrrigi_bone_on((int)(i % 2), limb_bones[i / 2]);
        const float length = v3_length(span(r, bone, bone + 1));
        if (!(length > shortest && isfinite(length)))
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "joint \"%s\" (%s) has no usable length",
                               r->skeleton->names[r->skeleton->humanoid[bone]], vrrig_bone_name(bone));
    }
    return VRRIG_OK;
}

// Motion files often rest with every bone along one axis. Gives what is wrong, or NULL.
static const char *find_fault(const reader *r)
{
    const v3 hips = leftwards(r, VRRIG_BONE_LEFT_UPPER_LEG), shoulders = leftwards(r, VRRIG_BONE_LEFT_UPPER_ARM);
    const v3 trunk = v3_unit(v3_sub(at(r, VRRIG_BONE_HEAD), midway(r, VRRIG_BONE_LEFT_UPPER_LEG)));
    const v3 thighs = v3_sub(midway(r, VRRIG_BONE_LEFT_LOWER_LEG), midway(r, VRRIG_BONE_LEFT_UPPER_LEG));
    if (v3_dot(hips, shoulders) < 0.5f)
        return "the shoulders do not lie the way the hips do";
    if (v3_length(v3_cross(trunk, hips)) < 0.8f)
        return "the head is not above the hips";
    if (v3_dot(v3_unit(thighs), trunk) > 0.8f)
        return "the legs point at the head";
    return NULL;
}

static bool feet_point_backwards(const reader *r)
{
    for (int side = 0; side < 2; side++) {
        const v3 foot = quat_unrotate(r->stance->turn[VRRIG_BONE_HIPS], span_of_foot(r, side));
        if (!has(r, vrrigi_bone_on(side, VRRIG_BONE_LEFT_TOES)) || fabsf(toe_out(foot)) < RADIANS(120))
            return false;
        if (quat_unrotate(r->stance->turn[vrrigi_bone_on(side, VRRIG_BONE_LEFT_LOWER_LEG)], span_of_foot(r, side)).z >
            0)
            return false; // kneeling
    }
    return true;
}

vrrig_result vrrigi_stance_find(vrrigi_stance *stance, const vrrig_skeleton *skeleton, const vrrig_transform *pose,
                                bool authored, vrrig_error *error)
{
    const reader r = {skeleton, pose, stance, authored};
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const vrrig_bone left = vrrigi_bone_left(bone);
        const bool is_body = left <= VRRIG_BONE_LEFT_HAND && left != VRRIG_BONE_JAW && left != VRRIG_BONE_LEFT_EYE;
        if (has(&r, bone))
            VRRIGI_TRY(vrrigi_frame_check(skeleton, pose, skeleton->humanoid[bone],
                                          VRRIGI_MAY_MIRROR | (is_body ? 0 : VRRIGI_MAY_SHEAR), error));
        stance->frame[bone] = vrrigi_bone_frame(skeleton, pose, skeleton->humanoid[bone], VRRIG_NONE);
    }
    VRRIGI_TRY(check_lengths(&r, error));
    const char *fault = find_fault(&r);
    if (fault)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the rig is not in a human pose: %s", fault);

    const quat upright = find_upright(&r);
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        stance->turn[bone] = upright;
    stance->leg_length = 0;
    for (int side = 0; side < 2; side++) {
        const vrrig_bone thigh = vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG);
        stance->leg_length += (v3_length(span(&r, thigh, thigh + 1)) + v3_length(span(&r, thigh + 1, thigh + 2))) / 2;
    }
    const bool standing = stands_on_floor(&r);
    for (int side = 0; side < 2; side++) {
        find_arm(&r, side);
        find_leg(&r, side, standing);
    }
    stance->ankle_height = find_ankle_height(&r, standing);
    if (feet_point_backwards(&r))
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE,
                           "the rig is mirrored: going by its toes, joint \"%s\" (leftFoot) is on its right",
                           skeleton->names[skeleton->humanoid[VRRIG_BONE_LEFT_FOOT]]);
    return VRRIG_OK;
}
