#include "support/disguise.h"

vrrig_skeleton *plain_skeleton(const vrrig_mannequin_desc *body)
{
    vrrig_skeleton *skeleton;
    ASSERT_OK(vrrig_mannequin_create(context, body, NULL, &skeleton, NULL, &error));
    return test_keep(skeleton);
}

vrrig_clip *plain_performance(void)
{
    vrrig_clip *clip;
    vrrig_performance_desc desc;
    vrrig_performance_desc_init(&desc, sizeof desc);
    desc.frame_rate = 20;
    ASSERT_OK(vrrig_mannequin_perform(context, NULL, &desc, &clip, NULL, NULL, &error));
    return test_keep(clip);
}

vrrig_transform *rest_pose_of(const vrrig_skeleton *skeleton)
{
    vrrig_transform *pose = TEST_ARRAY(vrrig_transform, skeleton->joint_count);
    ASSERT_OK(vrrig_skeleton_get_rest(skeleton, pose, skeleton->joint_count, &error));
    return pose;
}

vrrigi_frame bone_frame(const vrrig_skeleton *skeleton, const vrrig_transform *pose, vrrig_bone bone)
{
    return vrrigi_frame_of(skeleton, pose, skeleton->humanoid[bone], VRRIG_NONE);
}

void turn_both_sides(vrrig_transform *pose, vrrig_bone left, v3 axis, float degrees)
{
    for (int side = 0; side < 2; side++) {
        float *rotation = pose[vrrigi_bone_on(side, left)].rotation;
        quat_store(rotation, quat_mul(quat_load(rotation), quat_about(axis, RADIANS(degrees))));
        axis = v3_make(axis.x, -axis.y, -axis.z);
    }
}

static int32_t joint_of(int32_t plain_joint)
{
    return 2 + 2 * plain_joint; // the root stands for VRRIG_NONE
}

// Helpers have the axes of the joint above them, and sit a third of the way to the joint below.
static void convert_pose(const disguise *d, const vrrig_transform *from, quat turn, vrrig_transform *to)
{
    to[0] = transform_make(V3_ZERO, turn);
    v3_store(to[0].scale, v3_make(d->scale, d->scale, d->scale));
    for (int32_t j = 0; j < (int32_t)d->plain->joint_count; j++) {
        const int32_t parent = d->parents[joint_of(j) - 1] / 2 - 1;
        vrrigi_frame above = vrrigi_frame_of(d->plain, from, parent, VRRIG_NONE);
        const vrrigi_frame own = vrrigi_frame_of(d->plain, from, j, VRRIG_NONE);
        if (parent != VRRIG_NONE)
            above.rotation = quat_mul(above.rotation, d->axes[parent]);
        const v3 third = parent == VRRIG_NONE ? V3_ZERO : v3_scale(frame_local_point(above, own.position), 1 / 3.0f);
        to[joint_of(j) - 1] = transform_make(third, QUAT_IDENTITY);
        to[joint_of(j)] = transform_make(v3_sub(frame_local_point(above, own.position), third),
                                         quat_mul(quat_inverse(above.rotation), quat_mul(own.rotation, d->axes[j])));
    }
}

static void choose_axes(const disguise *d, disguise_options options)
{
    vrrigi_random random = {11};
    for (uint32_t j = 0; j < d->plain->joint_count; j++)
        d->axes[j] = options.random_axes ? random_rotation(&random, VRRIGI_PI) : QUAT_IDENTITY;
    for (uint32_t j = d->plain->joint_count; options.bone_aligned && j-- > 1;)
        d->axes[d->plain->parents[j]] = quat_between(V3_Y, v3_load(d->plain->rest[j].position));
}

disguise disguise_make(const vrrig_skeleton *plain, disguise_options options)
{
    const uint32_t count = 1 + 2 * plain->joint_count;
    disguise d = {plain, NULL, TEST_ARRAY(int32_t, count), TEST_ARRAY(quat, count), options.scale ? options.scale : 1};
    int32_t humanoid[VRRIG_BONE_COUNT];
    d.parents[0] = VRRIG_NONE;
    for (int32_t j = 0; j < (int32_t)plain->joint_count; j++) {
        int32_t parent = plain->parents[j];
        if (options.biped && (j == VRRIG_BONE_LEFT_UPPER_LEG || j == VRRIG_BONE_RIGHT_UPPER_LEG))
            parent = VRRIG_BONE_SPINE;
        if (options.biped && (j == VRRIG_BONE_LEFT_SHOULDER || j == VRRIG_BONE_RIGHT_SHOULDER))
            parent = VRRIG_BONE_NECK;
        d.parents[joint_of(j) - 1] = joint_of(parent);
        d.parents[joint_of(j)] = joint_of(j) - 1;
        if (j < VRRIG_BONE_COUNT)
            humanoid[j] = plain->humanoid[j] == VRRIG_NONE ? VRRIG_NONE : joint_of(j);
    }
    choose_axes(&d, options);

    vrrig_transform *rest = TEST_ARRAY(vrrig_transform, count);
    convert_pose(&d, options.rest ? options.rest : plain->rest, quat_exp(options.turn), rest);
    for (uint32_t j = 0; options.bone_aligned && j < count; j++)
        quat_store(rest[j].rotation, QUAT_IDENTITY);
    const vrrig_skeleton_desc desc = {sizeof desc, count, d.parents, rest, .humanoid = humanoid};
    ASSERT_OK(vrrig_skeleton_create(context, &desc, &d.skeleton, &error));
    test_keep(d.skeleton);
    return d;
}

vrrig_clip *disguise_clip(const disguise *d, const vrrig_clip *clip)
{
    vrrig_clip *result;
    ASSERT_OK(vrrigi_clip_allocate(&job, d->skeleton->joint_count, clip->frame_count, &result));
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        result->times[frame] = clip->times[frame];
        convert_pose(d, vrrigi_clip_pose(clip, frame), QUAT_IDENTITY, vrrigi_clip_pose(result, frame));
    }
    ASSERT_OK(vrrigi_clip_finish(result, &error));
    return result;
}
