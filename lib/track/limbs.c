#include "track/limbs.h"

#include "ik/two_bone.h"

#define FASTEST_SWIVEL 9.0f // radians a second, of an elbow or a knee that has no tracker
#define TRACKED_SOFTNESS 0.004f
#define LOOSE_SOFTNESS 0.015f // of a limb whose end is only estimated
#define HIGHEST_ELBOW 1.7f    // radians outwards from relaxed
#define LOWEST_ELBOW 0.9f     // and inwards
#define FAR_SIDE 2.3f
#define LOWEST_JOINT 0.04f // over the floor
#define HIGHEST_HEEL 0.1f
#define TORSO_PER_SHOULDER_WIDTH 0.45f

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
    *memory = (vrrigi_limb_memory){local_axis, out};
    return quat_rotate(carrier, out);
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

static void solve_limb(vrrigi_limb_memory *memory, const vrrigi_body *avatar, const vrrigi_goals *goals, int limb,
                       v3 reach, float delta_time, vrrigi_body_pose *pose)
{
    const vrrigi_limb_parts *parts = &vrrigi_limbs[limb];
    const float strapped = f_max(goals->turned[parts->upper], goals->placed[parts->lower]);
    const v3 axis = v3_unit_or(reach, parts->along);
    v3 out = v3_unit_or(v3_reject(goals->bulge[limb], axis), v3_perpendicular(axis));
    const quat carrier = pose->rotation[is_leg(limb) ? VRRIG_BONE_HIPS : VRRIG_BONE_UPPER_CHEST];
    if (!is_leg(limb) && strapped < 1) {
        out = limit_shoulder(carrier, limb, axis, out, 1 - strapped);
        out = avoid_torso(avatar, pose, limb, reach, out, 1 - strapped);
    }
    out = avoid_floor(avatar, limb, pose->position[parts->bone].y, reach, out, 1 - strapped);
    out = swivel(memory, carrier, axis, out, strapped < 1 ? FASTEST_SWIVEL * delta_time / (1 - strapped) : VRRIGI_PI);

    const float softness = f_lerp(LOOSE_SOFTNESS, TRACKED_SOFTNESS, goals->placed[parts->end]);
    const vrrigi_limb solved =
        vrrigi_limb_solve(avatar->upper[limb], avatar->lower[limb], reach, out, softness * (1 - 0.5f * strapped));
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

void vrrigi_limbs_solve(vrrigi_limb_memory memory[VRRIGI_LIMB_COUNT], const vrrigi_body *avatar,
                        const vrrigi_goals *goals, const vrrigi_terrain terrain[2], float delta_time,
                        vrrigi_body_pose *pose)
{
    for (int limb = 0; limb < VRRIGI_LIMB_COUNT; limb++) {
        const vrrigi_limb_parts *parts = &vrrigi_limbs[limb];
        const v3 reach = v3_sub(goals->at[parts->end].position, pose->position[parts->bone]);
        const float heel = is_leg(limb) ? heel_height(avatar, goals, limb, reach) : 0;
        solve_limb(&memory[limb], avatar, goals, limb, v3_add_scaled(reach, V3_Y, heel), delta_time, pose);
        if (is_leg(limb))
            rest_toes(avatar, goals, limb % 2, terrain[limb % 2], heel, pose);
    }
}
