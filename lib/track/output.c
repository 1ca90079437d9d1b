// From the solved body to the rig's own joints, over the game's animation.
#include "track/solver.h"

static uint8_t region_of(vrrig_bone bone)
{
    if (bone <= VRRIG_BONE_HEAD)
        return bone <= VRRIG_BONE_UPPER_CHEST ? VRRIG_REGION_TRUNK : VRRIG_REGION_HEAD;
    const int side = bone >= VRRIG_BONE_RIGHT_EYE;
    const bool leg = bone <= vrrigi_bone_on(side, VRRIG_BONE_LEFT_TOES);
    return (uint8_t)((leg ? VRRIG_REGION_LEFT_LEG : VRRIG_REGION_LEFT_ARM) + side);
}

// An elbow that is bent at rest shows the hinge that it was modelled for. A straight one is taken for a person's.
static quat find_arm_unroll(const vrrig_solver *solver, int side)
{
    const int32_t *joint = solver->avatar.joint + vrrigi_limbs[side].bone;
    const v3 *at = solver->skeleton->positions;
    const float bend = v3_angle(v3_sub(at[joint[1]], at[joint[0]]), v3_sub(at[joint[2]], at[joint[1]]));
    return quat_about(V3_X, -VRRIGI_ARM_ROLL * f_smoothstep(bend, RADIANS(15), RADIANS(5)));
}

// The joints between two bones count as the lower bone's: the solver needs them at rest.
void vrrigi_output_init(vrrig_solver *solver)
{
    const vrrig_skeleton *skeleton = solver->skeleton;
    memcpy(solver->solved, skeleton->rest, skeleton->joint_count * sizeof *solver->solved);
    for (int side = 0; side < 2; side++)
        solver->arm_unroll[side] = find_arm_unroll(solver, side);
    memset(solver->regions, VRRIG_REGION_COUNT, skeleton->joint_count);
    for (int i = 0; i < VRRIGI_BODY_BONE_COUNT; i++) {
        int32_t joint = solver->avatar.joint[vrrigi_body_bones[i]];
        for (; joint != VRRIG_NONE && solver->regions[joint] == VRRIG_REGION_COUNT; joint = skeleton->parents[joint])
            solver->regions[joint] = region_of(vrrigi_body_bones[i]);
    }
}

static const vrrig_transform *animation_of(const vrrig_solver *solver, const vrrig_frame_desc *frame)
{
    return frame->animation ? frame->animation : solver->skeleton->rest;
}

void vrrigi_output_mix_trunk(vrrig_solver *solver, const vrrig_frame_desc *frame)
{
    const float weight = frame->weights[VRRIG_REGION_TRUNK];
    if (weight == 1)
        return;
    const vrrigi_wearer *wearer = &solver->wearer;
    vrrigi_body_pose animated, *pose = &solver->motion.pose;
    vrrigi_t_pose_read(&solver->avatar, solver->skeleton, animation_of(solver, frame), &animated);

    // What the trunk carries turns with it. The head keeps its aim.
    const vrrig_bone top = solver->trunk.bones[solver->trunk.top];
    const quat old_top = pose->rotation[top];
    for (int i = 0; i <= solver->trunk.top; i++) {
        const vrrig_bone bone = solver->trunk.bones[i];
        pose->rotation[bone] = quat_nlerp(animated.rotation[bone], pose->rotation[bone], weight);
    }
    const quat turn = quat_mul(pose->rotation[top], quat_inverse(old_top));
    const vrrig_bone carried[] = {VRRIG_BONE_NECK, VRRIG_BONE_LEFT_SHOULDER, VRRIG_BONE_RIGHT_SHOULDER};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(carried); i++)
        pose->rotation[carried[i]] = quat_mul(turn, pose->rotation[carried[i]]);

    const v3 on_stage = v3_scale(animated.position[VRRIG_BONE_HIPS], wearer->scale);
    const v3 hips = vrrigi_senses_from_stage(&solver->motion.senses, wearer, on_stage);
    pose->position[VRRIG_BONE_HIPS] = v3_lerp(hips, pose->position[VRRIG_BONE_HIPS], weight);
}

void vrrigi_output_place_trunk(vrrig_solver *solver)
{
    static const vrrig_bone placed[] = {
        VRRIG_BONE_SPINE,          VRRIG_BONE_CHEST,          VRRIG_BONE_UPPER_CHEST,     VRRIG_BONE_NECK,
        VRRIG_BONE_HEAD,           VRRIG_BONE_LEFT_UPPER_LEG, VRRIG_BONE_RIGHT_UPPER_LEG, VRRIG_BONE_LEFT_SHOULDER,
        VRRIG_BONE_RIGHT_SHOULDER, VRRIG_BONE_LEFT_UPPER_ARM, VRRIG_BONE_RIGHT_UPPER_ARM};
    vrrigi_body_pose *pose = &solver->motion.pose;
    const v3 *rest = solver->wearer.avatar.bone;
    for (size_t i = 0; i < VRRIGI_COUNT_OF(placed); i++) {
        const vrrig_bone bone = placed[i];
        const int32_t parent = solver->avatar.parent[bone];
        pose->position[bone] =
            v3_add(pose->position[parent], quat_rotate(pose->rotation[parent], v3_sub(rest[bone], rest[parent])));
        if (solver->avatar.joint[bone] == VRRIG_NONE)
            pose->rotation[bone] = pose->rotation[parent];
    }
}

static vrrig_transform mix(const vrrig_transform *animated, const vrrig_transform *solved, float weight)
{
    vrrig_transform mixed;
    v3_store(mixed.position, v3_lerp(v3_load(animated->position), v3_load(solved->position), weight));
    quat_store(mixed.rotation, quat_nlerp(quat_load(animated->rotation), quat_load(solved->rotation), weight));
    v3_store(mixed.scale, v3_lerp(v3_load(animated->scale), v3_load(solved->scale), weight));
    return mixed;
}

static void stretch_arm(vrrig_solver *solver, int side)
{
    const vrrig_skeleton *skeleton = solver->skeleton;
    const int32_t *arm = solver->avatar.joint + vrrigi_limbs[side].bone;
    for (int32_t j = arm[2]; j != arm[0] && vrrigi_skeleton_is_under(skeleton, j, arm[0]); j = skeleton->parents[j])
        v3_store(solver->solved[j].position,
                 v3_scale(v3_load(skeleton->rest[j].position), 1 + solver->motion.limbs[side].stretch));
}

void vrrigi_output_write(vrrig_solver *solver, const vrrig_frame_desc *frame, vrrig_transform *out)
{
    vrrigi_motion *motion = &solver->motion;
    for (int side = 0; side < 2; side++)
        for (vrrig_bone bone = vrrigi_limbs[side].bone; bone < vrrigi_limbs[side].bone + 2; bone++)
            motion->pose.rotation[bone] = quat_mul(motion->pose.rotation[bone], solver->arm_unroll[side]);
    const v3 hips = vrrigi_senses_to_stage(&motion->senses, &solver->wearer, motion->pose.position[VRRIG_BONE_HIPS]);
    vrrigi_t_pose_write(&solver->avatar, motion->pose.rotation, v3_scale(hips, 1 / solver->wearer.scale),
                        solver->solved);
    for (int limb = 0; limb < VRRIGI_LIMB_COUNT; limb++) {
        const float scale = vrrigi_solver_scale(solver) * (1 + motion->limbs[limb].stretch);
        if (solver->zigzags[limb].count)
            vrrigi_zigzag_fold(&solver->zigzags[limb], limb, &solver->avatar, &motion->pose, scale, solver->solved);
        if (!is_leg(limb) && solver->desc.arm_stretch > 0)
            stretch_arm(solver, limb);
    }

    // The trunk is mixed already, and so is a leg that was set on the ground.
    float weights[VRRIG_REGION_COUNT + 1] = {0};
    memcpy(weights, frame->weights, sizeof frame->weights);
    weights[VRRIG_REGION_TRUNK] = weights[VRRIG_REGION_TRUNK] > 0;
    for (int side = 0; side < 2; side++)
        if (motion->grounds_animation[side])
            weights[VRRIG_REGION_LEFT_LEG + side] = 1;

    // A game hides a head from its wearer by scaling it down.
    const vrrig_transform *animation = animation_of(solver, frame);
    const int32_t head = solver->avatar.joint[VRRIG_BONE_HEAD];
    v3_store(solver->solved[head].scale, v3_load(animation[head].scale));
    for (uint32_t joint = 0; joint < solver->skeleton->joint_count; joint++) {
        const float weight = weights[solver->regions[joint]];
        if (weight >= 1)
            out[joint] = solver->solved[joint];
        else if (weight > 0)
            out[joint] = mix(&animation[joint], &solver->solved[joint], weight);
        else if (out != animation)
            out[joint] = animation[joint];
    }
    (void)vrrig_twister_apply(solver->twister, out, solver->skeleton->joint_count, NULL);
}
