#include "track/limbs.h"

#include "ik/two_bone.h"

#define FASTEST_SWIVEL 9.0f       // radians a second, of an elbow or a knee that has no tracker
#define FASTEST_FOLDED_SWING 3.0f // and of a leg whose estimated foot passes close under its hip
#define TIGHTEST_FOLD 0.27f       // with the heel on the buttock, like the next
#define FOLDED_RANGE 0.4f, 0.65f  // of the leg's length
#define TRACKED_SOFTNESS 0.004f
#define LOOSE_SOFTNESS 0.015f // of a limb whose end is only estimated
#define HIGHEST_ELBOW 1.7f    // radians outwards from relaxed
#define LOWEST_ELBOW 0.9f     // and inwards
#define FAR_SIDE 2.3f
#define LOWEST_JOINT 0.04f // over the floor
#define HIGHEST_HEEL 0.1f
#define TORSO_PER_SHOULDER_WIDTH 0.45f
#define KNEE_PLAY RADIANS(30) // from the way that a tracked foot points

// The flesh that stays out of the body, and where the palm is along a hand, over the forearm's length.
#define ELBOW_RADIUS 0.03f
#define HAND_RADIUS 0.02f
#define PALM 0.3f
#define FASTEST_SHOVE 3.0f // metres a second; the way out flips where a hand goes through the middle

// The shoulder's range of rotation, about the relaxed elbow. An elbow asked for on the far side returns to relaxed, so
// that there is no flip between the two ends.
static v3 limit_shoulder(quat chest, int side, v3 axis, v3 out, float share)
{
    float certainty;
    const v3 relaxed = quat_rotate(chest, vrrigi_relaxed_elbow(side, quat_unrotate(chest, axis), &certainty));
    if (v3_dot(relaxed, out) > cosf(LOWEST_ELBOW))
        return out;
    const float sign = vrrigi_side_sign(side), raised = sign * v3_angle_about(relaxed, out, axis);
    const float allowed = f_clamp(raised, -LOWEST_ELBOW, HIGHEST_ELBOW) * f_ramp(fabsf(raised), VRRIGI_PI, FAR_SIDE);
    return quat_rotate(quat_about(axis, sign * (allowed - raised) * certainty * share), out);
}

// Turns `out` about the limb's axis until the elbow is outside a capsule around the spine, if it can be.
static v3 avoid_torso(const vrrigi_body *avatar, const vrrigi_body_pose *pose, int limb, v3 reach, v3 out, float share)
{
    const v3 *at = pose->position, shoulder = at[vrrigi_limbs[limb].bone];
    const v3 pelvis = v3_lerp(at[VRRIG_BONE_LEFT_UPPER_LEG], at[VRRIG_BONE_RIGHT_UPPER_LEG], 0.5f);
    const v3 left = at[VRRIG_BONE_LEFT_UPPER_ARM], right = at[VRRIG_BONE_RIGHT_UPPER_ARM],
             top = v3_lerp(left, right, 0.5f);
    const float radius = TORSO_PER_SHOULDER_WIDTH * v3_distance(left, right);
    const v3 axis = v3_unit(reach), sideways = v3_unit(v3_sub(shoulder, top));
    const v3 middle = vrrigi_limb_solve(avatar->upper[limb], avatar->lower[limb], reach, out, 0).middle;
    const v3 centre = v3_add_scaled(shoulder, axis, v3_dot(middle, axis));
    const float height = f_max(v3_dot(middle, out), 0);
    for (int pass = 0; pass < 4; pass++) {
        const v3 elbow = v3_add_scaled(centre, out, height);
        const v3 from_spine = v3_sub(elbow, v3_nearest_on_segment(elbow, pelvis, top));
        const float depth = radius - v3_length(from_spine);
        if (depth <= 0)
            break;
        // Leaning the way out towards the arm's own side keeps it defined on the spine itself.
        const v3 away = v3_reject(v3_unit(v3_add_scaled(from_spine, sideways, depth)), axis);
        out = v3_unit_or(v3_add_scaled(out, away, share * depth / f_max(height, 0.1f)), out);
    }
    return out;
}

// The same for the avatar's own capsules.
static v3 avoid_body(const vrrigi_reaching *r, int limb, v3 shoulder, v3 reach, v3 out, float share)
{
    for (int pass = 0; pass < 3; pass++) {
        const v3 middle = vrrigi_limb_solve(r->avatar->upper[limb], r->avatar->lower[limb], reach, out, 0).middle;
        const v3 way = vrrigi_contact_way_out(r->contact, v3_add(shoulder, middle), ELBOW_RADIUS);
        if (v3_length2(way) == 0)
            break;
        out = v3_unit_or(v3_add_scaled(out, v3_reject(way, v3_unit(reach)), share / f_max(v3_dot(middle, out), 0.1f)),
                         out);
    }
    return out;
}

// An ankle hardly twists, so the knee bends the way that its foot points.
static v3 follow_foot(quat foot, v3 axis, v3 out, float share)
{
    const v3 ahead = v3_cross(axis, quat_rotate(foot, V3_X));
    const float off = v3_angle_about(ahead, out, axis), certainty = f_ramp(v3_length(ahead), 0.3f, 0.7f);
    const float excess = off - f_clamp(off, -KNEE_PLAY, KNEE_PLAY) * f_ramp(fabsf(off), VRRIGI_PI, FAR_SIDE);
    return excess == 0 ? out : quat_rotate(quat_about(axis, -excess * certainty * share), out);
}

// The same for an elbow or a knee and the floor.
static v3 avoid_floor(const vrrigi_body *avatar, int limb, float root_height, v3 reach, v3 out, float share)
{
    const v3 up = v3_reject(V3_Y, v3_unit(reach));
    for (int pass = 0; pass < 3 && root_height < avatar->upper[limb] + LOWEST_JOINT; pass++) {
        const v3 middle = vrrigi_limb_solve(avatar->upper[limb], avatar->lower[limb], reach, out, 0).middle;
        const float depth = f_max(LOWEST_JOINT - root_height - middle.y, 0);
        out = v3_unit_or(v3_add_scaled(out, up, share * depth / f_max(v3_dot(middle, out), 0.1f)), out);
    }
    return out;
}

// 1 for a leg whose estimated foot is close under its hip.
static float foldedness(const vrrigi_reaching *r, int limb, v3 reach)
{
    const float open = f_ramp(v3_length(reach) / (r->avatar->upper[limb] + r->avatar->lower[limb]), FOLDED_RANGE);
    return is_leg(limb) ? (1 - open) * (1 - r->goals->placed[vrrigi_limbs[limb].end]) : 0;
}

// No rule gives a bend direction without a singularity, so the direction is carried over from the last frame and
// turned towards the wanted one at a limited rate.
static v3 swivel(vrrigi_limb_memory *memory, quat carrier, v3 axis, v3 wanted, float largest_turn)
{
    const v3 local_axis = quat_unrotate(carrier, axis);
    v3 out = quat_unrotate(carrier, wanted);
    if (v3_length2(memory->out) > 0 && largest_turn < VRRIGI_PI) {
        const v3 carried =
            v3_unit_or(v3_reject(quat_rotate(quat_between(memory->axis, local_axis), memory->out), local_axis), out);
        if (v3_dot(carried, out) < cosf(largest_turn)) {
            const float turn = copysignf(largest_turn, v3_dot(v3_cross(carried, out), local_axis));
            out = quat_rotate(quat_about(local_axis, turn), carried);
        }
    }
    memory->axis = local_axis;
    memory->out = out;
    return quat_rotate(carrier, out);
}

// There a small step of the foot would whirl the knee.
static v3 steady_folded_leg(const vrrigi_limb_memory *memory, const vrrigi_reaching *r, int leg, quat hips, v3 reach)
{
    const float held = foldedness(r, leg, reach), full = r->avatar->upper[leg] + r->avatar->lower[leg];
    if (held <= 0 || v3_length2(memory->axis) == 0)
        return reach;
    const v3 last = quat_rotate(hips, memory->axis);
    const float share = FASTEST_FOLDED_SWING * r->delta_time / (held * v3_angle(last, reach) + 1e-6f);
    const v3 axis = quat_rotate(quat_slerp(QUAT_IDENTITY, quat_between(last, reach), f_min(share, 1)), last);
    const v3 steadied = v3_scale(axis, f_max(v3_length(reach), held * TIGHTEST_FOLD * full));
    return v3_make(steadied.x, f_max(steadied.y, f_min(reach.y, 0)), steadied.z); // and not through the floor
}

// An estimated foot keeps its place on the floor: its heel rises before the leg would drag it.
static float heel_height(const vrrigi_body *avatar, const vrrigi_goals *goals, int limb, v3 reach)
{
    const float full = avatar->upper[limb] + avatar->lower[limb], distance = v3_length(reach);
    const float steep = f_smoothstep(-reach.y, 0.4f * distance + 0.01f, 0.8f * distance + 0.02f);
    const float excess = f_clamp(distance - 0.998f * full, 0, HIGHEST_HEEL);
    return steep * excess * (1 - goals->placed[vrrigi_limbs[limb].end]);
}

// A strapped bone keeps its tracker's roll.
static quat follow_strap(quat solved, const vrrigi_goals *goals, vrrig_role role, v3 along, v3 bone)
{
    if (goals->turned[role] <= 0)
        return solved;
    const quat strapped = goals->at[role].rotation;
    return quat_nlerp(solved, quat_mul(quat_between(quat_rotate(strapped, along), bone), strapped),
                      goals->turned[role]);
}

static quat limit_end(const vrrigi_goals *goals, int limb, quat lower)
{
    const vrrigi_limb_parts *parts = &vrrigi_limbs[limb];
    const float swing = is_leg(limb) ? RADIANS(55) : RADIANS(75), twist = is_leg(limb) ? RADIANS(55) : RADIANS(110);
    const quat wanted = goals->at[parts->end].rotation;
    if (goals->turned[parts->end] >= 1)
        return wanted;
    const quat allowed = vrrigi_restrain(quat_mul(quat_inverse(lower), wanted), parts->along, swing, twist);
    return quat_nlerp(quat_mul(lower, allowed), wanted, goals->turned[parts->end]);
}

static void solve_limb(vrrigi_limb_memory *memory, const vrrigi_reaching *r, int limb, v3 reach, vrrigi_body_pose *pose)
{
    const vrrigi_body *avatar = r->avatar;
    const vrrigi_goals *goals = r->goals;
    const vrrigi_limb_parts *parts = &vrrigi_limbs[limb];
    const float strapped = f_max(goals->turned[parts->upper], goals->placed[parts->lower]);
    const v3 axis = v3_unit_or(reach, parts->along);
    v3 out = v3_unit_or(v3_reject(goals->bulge[limb], axis), v3_perpendicular(axis));
    const quat carrier = pose->rotation[is_leg(limb) ? VRRIG_BONE_HIPS : VRRIG_BONE_UPPER_CHEST];
    if (!is_leg(limb) && strapped < 1) {
        out = limit_shoulder(carrier, limb, axis, out, 1 - strapped);
        out = avoid_torso(avatar, pose, limb, reach, out, 1 - strapped);
        out = r->contact && r->contact->count
                  ? avoid_body(r, limb, pose->position[parts->bone], reach, out, 1 - strapped)
                  : out;
    }
    out = avoid_floor(avatar, limb, pose->position[parts->bone].y, reach, out, 1 - strapped);
    if (is_leg(limb) && goals->turned[parts->end] > 0)
        out = follow_foot(goals->at[parts->end].rotation, axis, out, goals->turned[parts->end] * (1 - strapped));
    const float fastest = f_lerp(FASTEST_SWIVEL, FASTEST_FOLDED_SWING, foldedness(r, limb, reach));
    out = swivel(memory, carrier, axis, out, strapped < 1 ? fastest * r->delta_time / (1 - strapped) : VRRIGI_PI);

    const float softness = f_lerp(LOOSE_SOFTNESS, TRACKED_SOFTNESS, goals->placed[parts->end]);
    const vrrigi_limb solved =
        vrrigi_limb_solve((1 + memory->stretch) * avatar->upper[limb], (1 + memory->stretch) * avatar->lower[limb],
                          reach, out, softness * (1 - 0.5f * strapped));
    const v3 lower_bone = v3_sub(solved.end, solved.middle);
    quat *rotation = pose->rotation + parts->bone;
    v3 *position = pose->position + parts->bone;
    const quat hinged = vrrigi_limb_rotation(limb, solved.middle, solved.hinge);
    rotation[0] = follow_strap(hinged, goals, parts->upper, parts->along, solved.middle);
    const quat roll = quat_mul(quat_inverse(hinged), rotation[0]);
    rotation[1] = follow_strap(quat_mul(vrrigi_limb_rotation(limb, lower_bone, solved.hinge), roll), goals,
                               parts->lower, parts->along, lower_bone);
    rotation[2] = limit_end(goals, limb, rotation[1]);
    position[1] = v3_add(position[0], solved.middle);
    position[2] = v3_add(position[0], solved.end);
}

// An estimated foot is pitched to keep its ball out of the ground, or on it while the `heel` is raised.
// The toes of any foot bend rather than go under it.
static void rest_toes(const vrrigi_body *avatar, const vrrigi_goals *goals, int side, vrrigi_terrain terrain,
                      float heel, vrrigi_body_pose *pose)
{
    const vrrig_bone foot = vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT), toes = foot + 1;
    const v3 to_ball = v3_sub(avatar->bone[toes], avatar->bone[foot]);
    const float length = f_max(v3_length(to_ball), 0.01f);
    const float ankle = pose->position[foot].y - terrain.height - avatar->bone[foot].y; // over its resting height
    quat *rotation = &pose->rotation[foot];
    const v3 ball = quat_rotate(*rotation, to_ball);
    const float over = ankle + v3_dot(ball, terrain.normal) - to_ball.y;
    const float pitch = f_clamp(f_max(-over, -heel), -length / 2, length / 2);
    const float lift = pitch * (1 - goals->turned[VRRIG_ROLE_LEFT_FOOT + side]);
    if (lift != 0)
        *rotation = quat_mul(quat_between(ball, v3_add_scaled(ball, terrain.normal, lift)), *rotation);
    pose->position[toes] = v3_add(pose->position[foot], quat_rotate(*rotation, to_ball));

    const float dip = -v3_dot(quat_rotate(*rotation, V3_Z), terrain.normal) - f_max(over + lift, 0) / (0.5f * length);
    const float bend = f_clamp(dip - 0.1f, 0, 0.8f);
    pose->rotation[toes] = quat_mul(*rotation, quat_unit(quat_make(-bend, 0, 0, 2)));
}

static void shove_hand(vrrigi_limb_memory *memory, const vrrigi_reaching *r, int arm)
{
    const vrrigi_place hand = r->goals->at[vrrigi_limbs[arm].end];
    const v3 palm =
        v3_add_scaled(hand.position, quat_rotate(hand.rotation, vrrigi_limbs[arm].along), PALM * r->avatar->lower[arm]);
    v3 shove = vrrigi_contact_way_out(r->contact, palm, HAND_RADIUS);
    shove = v3_add(shove, vrrigi_contact_way_out(r->contact, v3_add(hand.position, shove), HAND_RADIUS));
    const v3 change = v3_sub(v3_scale(shove, 1 - r->goals->pinned[arm]), memory->shove);
    const float allowed = v3_length2(memory->out) > 0 ? FASTEST_SHOVE * r->delta_time : INFINITY;
    memory->shove = v3_add_scaled(memory->shove, v3_unit(change), f_min(v3_length(change), allowed));
}

void vrrigi_limbs_solve(vrrigi_limb_memory memory[VRRIGI_LIMB_COUNT], const vrrigi_reaching *r, vrrigi_body_pose *pose)
{
    for (int leg = VRRIGI_LEFT_LEG; leg <= VRRIGI_RIGHT_LEG; leg++) {
        const v3 reach = v3_sub(r->goals->at[vrrigi_limbs[leg].end].position, pose->position[vrrigi_limbs[leg].bone]);
        const float heel = heel_height(r->avatar, r->goals, leg, reach);
        const v3 raised = v3_add_scaled(reach, V3_Y, heel);
        solve_limb(&memory[leg], r, leg,
                   steady_folded_leg(&memory[leg], r, leg, pose->rotation[VRRIG_BONE_HIPS], raised), pose);
        rest_toes(r->avatar, r->goals, leg % 2, r->terrain[leg % 2], heel, pose);
    }
    if (r->contact)
        vrrigi_contact_place(r->contact, pose, r->scale);
    for (int arm = VRRIGI_LEFT_ARM; arm <= VRRIGI_RIGHT_ARM; arm++) {
        const vrrigi_limb_parts *parts = &vrrigi_limbs[arm];
        if (r->contact)
            shove_hand(&memory[arm], r, arm);
        const v3 reach =
            v3_sub(v3_add(r->goals->at[parts->end].position, memory[arm].shove), pose->position[parts->bone]);
        const float excess = v3_length(reach) / (r->avatar->upper[arm] + r->avatar->lower[arm]) - 1;
        memory[arm].stretch = f_clamp(excess, 0, r->arm_stretch) * r->goals->placed[parts->end];
        solve_limb(&memory[arm], r, arm, reach, pose);
    }
}

void vrrigi_limbs_place(const vrrigi_limb_memory memory[VRRIGI_LIMB_COUNT], const vrrigi_body *avatar,
                        vrrigi_body_pose *pose)
{
    for (int limb = 0; limb < VRRIGI_LIMB_COUNT; limb++)
        for (vrrig_bone bone = vrrigi_limbs[limb].bone; bone < vrrigi_limbs[limb].bone + 2 + is_leg(limb); bone++) {
            const v3 link = quat_rotate(pose->rotation[bone], v3_sub(avatar->bone[bone + 1], avatar->bone[bone]));
            pose->position[bone + 1] = v3_add_scaled(pose->position[bone], link, 1 + memory[limb].stretch);
        }
}
