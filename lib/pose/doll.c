#include "pose/doll.h"

#include "humanoid/anatomy.h"
#include "ik/limit.h"

#define MAX_ELBOW_BEND RADIANS(150)
#define MAX_KNEE_BEND RADIANS(155)

#define SWIVEL_STEPS 36 // to half a turn
#define BISECTIONS 12
#define AIM_ROUNDS 8

// A joint this little out of its range is in it.
#define SLACK 1e-4f

// The ranges are those of a supple person, as turns on the parent from the T-pose, for the left side.
static vrrigi_limit range_of(const vrrigi_t_pose *t, vrrig_bone bone)
{
    const v3 down = v3_negate(V3_Y);
    switch (vrrigi_bone_left(bone)) {
    case VRRIG_BONE_LEFT_UPPER_ARM:
        return (vrrigi_limit){V3_X, v3_unit(v3_make(0.75f, -0.1f, 0.65f)), RADIANS(115), RADIANS(-165), RADIANS(100)};
    case VRRIG_BONE_LEFT_HAND:
        return (vrrigi_limit){V3_X, V3_X, RADIANS(80), RADIANS(-100), RADIANS(100)};
    case VRRIG_BONE_LEFT_UPPER_LEG:
        return (vrrigi_limit){down, v3_unit(v3_make(0.25f, -0.65f, 0.7f)), RADIANS(87), RADIANS(-60), RADIANS(60)};
    case VRRIG_BONE_LEFT_FOOT:
        return (vrrigi_limit){down, down, RADIANS(55), RADIANS(-40), RADIANS(40)};
    case VRRIG_BONE_NECK:
    case VRRIG_BONE_HEAD: {
        const float share = t->joint[VRRIG_BONE_NECK] == VRRIG_NONE ? 1 : 0.5f;
        return (vrrigi_limit){V3_Y, V3_Y, RADIANS(65) * share, RADIANS(-80) * share, RADIANS(80) * share};
    }
    default: {
        const int count =
            1 + (t->joint[VRRIG_BONE_CHEST] != VRRIG_NONE) + (t->joint[VRRIG_BONE_UPPER_CHEST] != VRRIG_NONE);
        const float share = 1 / (float)count;
        const v3 centre = quat_rotate(quat_about(V3_X, RADIANS(20) * share), V3_Y);
        return (vrrigi_limit){V3_Y, centre, RADIANS(60) * share, RADIANS(-55) * share, RADIANS(55) * share};
    }
    }
}

static quat mirror_if_right(vrrig_bone bone, quat q)
{
    return vrrigi_bone_side(bone) == VRRIGI_RIGHT ? quat_make(q.x, -q.y, -q.z, q.w) : q;
}

// The nearest rotation that a bone may have, on a parent that has the rotation `above`.
static quat allowed(const vrrigi_doll *doll, vrrig_bone bone, quat above, quat rotation)
{
    if (!doll->is_limited)
        return rotation;
    const vrrigi_limit range = range_of(doll->t, bone);
    const quat turn = mirror_if_right(bone, quat_unit(quat_mul(quat_inverse(above), rotation)));
    return quat_mul(above, mirror_if_right(bone, vrrigi_limit_clamp(&range, turn)));
}

static float excess(const vrrigi_doll *doll, vrrig_bone bone, quat above, quat rotation)
{
    return quat_angle(quat_mul(quat_inverse(rotation), allowed(doll, bone, above, rotation)));
}

// Turns a bone about its joint, with all that hangs from it.
static void turn_bone(vrrigi_doll *doll, vrrig_bone top, quat turn)
{
    vrrigi_body_pose *body = &doll->body;
    const v3 pivot = body->position[top];
    bool follows[VRRIG_BONE_COUNT] = {0};
    for (vrrig_bone bone = top; bone < VRRIG_BONE_COUNT; bone++) {
        follows[bone] = bone == top || follows[doll->t->parent[bone]];
        if (!follows[bone])
            continue;
        body->rotation[bone] = quat_unit(quat_mul(turn, body->rotation[bone]));
        body->position[bone] = v3_add(pivot, quat_rotate(turn, v3_sub(body->position[bone], pivot)));
    }
}

static quat parent_rotation(const vrrigi_doll *doll, vrrig_bone bone)
{
    return doll->body.rotation[doll->t->parent[bone]];
}

static void set_bone(vrrigi_doll *doll, vrrig_bone bone, quat wanted)
{
    const quat rotation = allowed(doll, bone, parent_rotation(doll, bone), wanted);
    turn_bone(doll, bone, quat_unit(quat_mul(rotation, quat_inverse(doll->body.rotation[bone]))));
}

void vrrigi_doll_read(vrrigi_doll *doll, const vrrig_transform *pose)
{
    vrrigi_t_pose_read(doll->t, doll->skeleton, pose, &doll->body);
}

void vrrigi_doll_write(const vrrigi_doll *doll, vrrig_transform *pose)
{
    const vrrigi_t_pose *t = doll->t;
    for (int i = 0; i < VRRIGI_BODY_BONE_COUNT; i++) {
        const vrrig_bone bone = vrrigi_body_bones[i];
        const int32_t joint = t->joint[bone];
        if (joint == VRRIG_NONE)
            continue;
        const vrrigi_frame above = vrrigi_frame_of(doll->skeleton, pose, doll->skeleton->parents[joint], VRRIG_NONE);
        const quat rotation = quat_mul(doll->body.rotation[bone], t->axes[bone]);
        const quat local = quat_unit(quat_mul(quat_inverse(above.rotation), rotation));
        if (quat_angle(quat_mul(quat_inverse(local), quat_load(pose[joint].rotation))) > 1e-5f)
            quat_store(pose[joint].rotation, local);
        if (bone == VRRIG_BONE_HIPS || t->carrier[bone] != t->parent[bone]) {
            const v3 position = doll->body.position[bone];
            if (v3_distance(position, frame_point(above, v3_load(pose[joint].position))) > 1e-6f * t->leg_length)
                v3_store(pose[joint].position, frame_local_point(above, position));
        }
    }
}

void vrrigi_doll_carry(vrrigi_doll *doll, quat turn, v3 shift)
{
    turn_bone(doll, VRRIG_BONE_HIPS, turn);
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        doll->body.position[bone] = v3_add(doll->body.position[bone], shift);
}

// A limb that may turn as a whole about the line to its end.
typedef struct swivel {
    const vrrigi_doll *doll;
    vrrig_bone upper;
    v3 axis;
    const quat *end_rotation; // NULL if the end turns with the limb
} swivel;

static swivel swivel_of(const vrrigi_doll *doll, int limb, const quat *end_rotation)
{
    const vrrig_bone upper = vrrigi_limbs[limb].bone;
    const v3 *at = doll->body.position + upper;
    return (swivel){doll, upper, v3_unit(v3_sub(at[2], at[0])), end_rotation};
}

// The shoulder or hip counts for more, since holding it to its range would move the end.
static float strain_at(const swivel *s, float angle)
{
    const quat turn = quat_about(s->axis, angle), *rotation = s->doll->body.rotation + s->upper;
    const float strain =
        10 * excess(s->doll, s->upper, parent_rotation(s->doll, s->upper), quat_mul(turn, rotation[0]));
    if (!s->end_rotation)
        return strain;
    return strain + excess(s->doll, s->upper + 2, quat_mul(turn, rotation[1]), *s->end_rotation);
}

// The last angle from `good` towards `bad` whose strain is at most `most`.
static float find_edge(const swivel *s, float good, float bad, float most)
{
    for (int i = 0; i < BISECTIONS; i++) {
        const float middle = (good + bad) / 2;
        *(strain_at(s, middle) <= most ? &good : &bad) = middle;
    }
    return good;
}

// The angle nearest to `wanted` without strain or, lacking one, with little.
static float find_ease(const swivel *s, float wanted)
{
    float best = wanted, least = strain_at(s, wanted);
    for (int step = 1; step <= SWIVEL_STEPS && least > SLACK; step++) {
        for (int way = -1; way <= 1; way += 2) {
            const float stride = (float)way * VRRIGI_PI / SWIVEL_STEPS, angle = wanted + (float)step * stride;
            const float strain = strain_at(s, angle);
            if (strain <= SLACK)
                return find_edge(s, angle, angle - stride, SLACK);
            const float cost = strain + 0.2f * fabsf(angle - wanted);
            if (cost < least) {
                least = cost;
                best = angle;
            }
        }
    }
    return best;
}

static v3 hinge_of(const vrrigi_doll *doll, int limb)
{
    return quat_rotate(doll->body.rotation[vrrigi_limbs[limb].bone], vrrigi_limbs[limb].hinge);
}

// Turns the lower bone about the hinge until the limb spans a distance. What lies along the hinge, as in a knock knee,
// is kept, so a limb that is asked for the span that it has does not stir.
static void fold(vrrigi_doll *doll, int limb, float span)
{
    const vrrig_bone bone = vrrigi_limbs[limb].bone;
    const v3 *at = doll->body.position + bone;
    const v3 hinge = hinge_of(doll, limb), upper = v3_sub(at[1], at[0]), lower = v3_sub(at[2], at[1]);
    const float product = (span * span - v3_length2(upper) - v3_length2(lower)) / 2;
    const float across = v3_length(v3_reject(upper, hinge)) * v3_length(v3_reject(lower, hinge));
    if (!(across > 0) || fabsf(span - v3_distance(at[0], at[2])) < 1e-6f * span)
        return;
    const float bend = acosf(f_clamp((product - v3_dot(upper, hinge) * v3_dot(lower, hinge)) / across, -1, 1));
    const float most = !doll->is_limited ? VRRIGI_PI : is_leg(limb) ? MAX_KNEE_BEND : MAX_ELBOW_BEND;
    turn_bone(doll, bone + 1, quat_about(hinge, f_min(bend, most) - v3_angle_about(upper, lower, hinge)));
}

// How far the elbow or knee is swivelled from where a relaxed one points. `certainty` is 0 where that has no meaning.
static float swivel_from_relaxed(const vrrigi_doll *doll, int limb, float *certainty)
{
    const swivel s = swivel_of(doll, limb, NULL);
    const quat above = parent_rotation(doll, s.upper);
    const v3 axis = quat_unrotate(above, s.axis), bulge = v3_cross(axis, quat_unrotate(above, hinge_of(doll, limb)));
    if (!is_leg(limb))
        return v3_angle_about(vrrigi_relaxed_elbow(limb - VRRIGI_LEFT_ARM, axis, certainty), bulge, axis);
    *certainty = f_ramp(axis.y, 0.95f, 0.7f);
    return v3_angle_about(quat_rotate(quat_between(v3_negate(V3_Y), axis), V3_Z), bulge, axis);
}

void vrrigi_doll_reach(vrrigi_doll *doll, int limb, v3 target, const quat *rotation)
{
    const vrrig_bone upper = vrrigi_limbs[limb].bone;
    const v3 *at = doll->body.position + upper;
    float certain_before, certain_after;
    const float before = swivel_from_relaxed(doll, limb, &certain_before);
    fold(doll, limb, v3_distance(at[0], target));
    turn_bone(doll, upper, quat_between(v3_sub(at[2], at[0]), v3_sub(target, at[0])));

    // The limb keeps its swivel from the relaxed one, which drops the elbow as the hand comes round to the front.
    const swivel s = swivel_of(doll, limb, rotation);
    const float drift = f_wrap_angle(before - swivel_from_relaxed(doll, limb, &certain_after));
    const float angle = find_ease(&s, drift * certain_before * certain_after);
    set_bone(doll, upper, quat_mul(quat_about(s.axis, angle), doll->body.rotation[upper]));
    if (rotation)
        set_bone(doll, upper + 2, *rotation);
}

void vrrigi_doll_swivel(vrrigi_doll *doll, int limb, v3 from, v3 to)
{
    const vrrig_bone upper = vrrigi_limbs[limb].bone;
    const quat end_rotation = doll->body.rotation[upper + 2];
    const swivel s = swivel_of(doll, limb, &end_rotation);
    const v3 pivot = doll->body.position[upper];
    const float wanted = v3_angle_about(v3_sub(from, pivot), v3_sub(to, pivot), s.axis);

    // It stops at the first limit on its way, and may stay as far out of range as it began.
    const float most = strain_at(&s, 0) + SLACK;
    float angle = 0;
    for (int step = 1; step <= SWIVEL_STEPS; step++) {
        const float next = wanted * (float)step / SWIVEL_STEPS;
        if (strain_at(&s, next) > most) {
            angle = find_edge(&s, angle, next, most);
            break;
        }
        angle = next;
    }
    turn_bone(doll, upper, quat_about(s.axis, angle));
    turn_bone(doll, upper + 2, quat_about(s.axis, -angle));
}

// Shares a turn among the bones that the rig has from `first` to `last`. What one cannot take passes to the next.
static void spread(vrrigi_doll *doll, vrrig_bone first, vrrig_bone last, quat turn)
{
    const quat goal = quat_mul(turn, doll->body.rotation[last]);
    int left = 0;
    for (vrrig_bone bone = first; bone <= last; bone++)
        left += doll->t->joint[bone] != VRRIG_NONE;
    for (vrrig_bone bone = first; bone <= last; bone++) {
        if (doll->t->joint[bone] == VRRIG_NONE)
            continue;
        const v3 remaining = quat_log(quat_mul(goal, quat_inverse(doll->body.rotation[last])));
        set_bone(doll, bone, quat_mul(quat_exp(v3_scale(remaining, 1 / (float)left--)), doll->body.rotation[bone]));
    }
}

void vrrigi_doll_aim(vrrigi_doll *doll, vrrig_bone bone, v3 from, v3 to, quat turn)
{
    const vrrigi_body_pose *body = &doll->body;
    vrrig_bone first = bone <= VRRIG_BONE_UPPER_CHEST ? VRRIG_BONE_SPINE : bone;
    if (bone == VRRIG_BONE_HEAD && doll->t->joint[VRRIG_BONE_NECK] != VRRIG_NONE)
        first = VRRIG_BONE_NECK;
    const v3 offset = quat_unrotate(body->rotation[bone], v3_sub(from, body->position[bone]));
    const v3 line = v3_unit(v3_sub(from, body->position[first]));
    spread(doll, first, bone, quat_about(line, quat_twist(turn, line)));

    // A head or a foot turns to the side about its parent's upright before it nods, so that it stays level.
    const bool stays_level = bone == VRRIG_BONE_HEAD || vrrigi_bone_left(bone) == VRRIG_BONE_LEFT_FOOT;
    for (int round = 0; round < AIM_ROUNDS; round++) {
        const v3 point = v3_add(body->position[bone], quat_rotate(body->rotation[bone], offset));
        const v3 has = v3_sub(point, body->position[first]), wants = v3_sub(to, body->position[first]);
        const v3 up = quat_rotate(body->rotation[bone], V3_Y);
        const float trust = stays_level && round == 0 ? f_ramp(fabsf(v3_dot(v3_unit(wants), up)), 0.98f, 0.85f) : 0;
        const quat yaw = quat_about(up, trust * v3_angle_about(has, wants, up));
        spread(doll, first, bone, quat_mul(quat_between(quat_rotate(yaw, has), wants), yaw));
    }
}
