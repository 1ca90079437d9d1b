#include "motion/performer.h"

#include <stdlib.h>

// At least this share of any motion on level ground has a foot flat on it.
#define PLANTED_SHARE 0.2

static v3 bone_position(const vrrig_skeleton *skeleton, const vrrig_transform *pose, vrrig_bone bone)
{
    return vrrigi_frame_of(skeleton, pose, skeleton->humanoid[bone], VRRIG_NONE).position;
}

static v3 bone_direction(const vrrig_skeleton *skeleton, const vrrig_transform *pose, vrrig_bone from, vrrig_bone to)
{
    return v3_unit(v3_sub(bone_position(skeleton, pose, to), bone_position(skeleton, pose, from)));
}

// Motion capture often opens with one frame of the T-pose that it was made for.
static bool is_t_pose(const vrrig_skeleton *skeleton, const vrrig_transform *pose)
{
    const v3 left = bone_direction(skeleton, pose, VRRIG_BONE_RIGHT_UPPER_ARM, VRRIG_BONE_LEFT_UPPER_ARM);
    for (int side = 0; side < 2; side++) {
        const vrrig_bone arm = vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_ARM);
        const vrrig_bone leg = vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG);
        if (v3_dot(bone_direction(skeleton, pose, arm, arm + 2), left) * vrrigi_side_sign(side) < cosf(RADIANS(12)) ||
            -bone_direction(skeleton, pose, leg, leg + 2).y < cosf(RADIANS(12)))
            return false;
    }
    return true;
}

// Near 1 while the trunk is upright, and falling fast as it leans.
static float uprightness(const vrrig_skeleton *skeleton, const vrrig_transform *pose)
{
    return 1e-4f + powf(f_max(bone_direction(skeleton, pose, VRRIG_BONE_HIPS, VRRIG_BONE_HEAD).y, 0), 16);
}

// The mean of the upright frames has a relaxed trunk, and elbows and knees that are bent enough to show their hinges.
static void find_mean_pose(const vrrig_skeleton *skeleton, const vrrig_clip *clip, vrrig_transform *mean)
{
    double total = 0;
    memcpy(mean, clip->poses, skeleton->joint_count * sizeof *mean);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        const vrrig_transform *pose = vrrigi_clip_pose(clip, frame);
        const double weight = uprightness(skeleton, pose);
        total += weight;
        const float share = (float)(weight / total);
        for (uint32_t j = 0; j < skeleton->joint_count; j++) {
            v3_store(mean[j].position, v3_lerp(v3_load(mean[j].position), v3_load(pose[j].position), share));
            quat_store(mean[j].rotation, quat_nlerp(quat_load(mean[j].rotation), quat_load(pose[j].rotation), share));
        }
    }
}

// Makes `up`, in the bone's present canonical axes, its canonical +Y. Its children go along.
static void level_bone(vrrigi_t_pose *t, vrrig_bone bone, v3 up)
{
    const quat change = quat_between(up, V3_Y);
    t->axes[bone] = quat_mul(change, t->axes[bone]);
    for (vrrig_bone child = bone + 1; child < VRRIG_BONE_COUNT; child++) {
        if (t->parent[child] != (int32_t)bone)
            continue;
        t->axes[child] = quat_mul(change, t->axes[child]);
        t->position[child] =
            v3_add(t->position[bone], quat_rotate(change, v3_sub(t->position[child], t->position[bone])));
    }
    if (bone == VRRIG_BONE_HEAD && t->joint[VRRIG_BONE_LEFT_EYE] != VRRIG_NONE)
        t->eyes = v3_add(t->position[bone], quat_rotate(change, v3_sub(t->eyes, t->position[bone])));
}

static int compare_floats(const void *a, const void *b)
{
    const float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

// The height in the clip of an ankle whose foot is flat on the ground.
static vrrig_result find_planted_height(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_clip *clip,
                                        float *out)
{
    float *heights;
    VRRIGI_SCRATCH(job, heights, clip->frame_count);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        const vrrig_transform *pose = vrrigi_clip_pose(clip, frame);
        heights[frame] = f_min(bone_position(skeleton, pose, VRRIG_BONE_LEFT_FOOT).y,
                               bone_position(skeleton, pose, VRRIG_BONE_RIGHT_FOOT).y);
    }
    qsort(heights, clip->frame_count, sizeof *heights, compare_floats);
    *out = heights[(uint32_t)(PLANTED_SHARE * clip->frame_count)];
    return VRRIG_OK;
}

// On average a head is held level, and so is a foot while it is on the ground.
static void level_head_and_feet(vrrigi_performer *performer, const vrrig_clip *clip, float planted_height)
{
    static const vrrig_bone bones[] = {VRRIG_BONE_HEAD, VRRIG_BONE_LEFT_FOOT, VRRIG_BONE_RIGHT_FOOT};
    vrrigi_t_pose *t = &performer->t;
    v3 up[VRRIGI_COUNT_OF(bones)] = {0};
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        vrrigi_body_pose body;
        vrrigi_t_pose_read(t, performer->skeleton, vrrigi_clip_pose(clip, frame), &body);
        const float upright = uprightness(performer->skeleton, vrrigi_clip_pose(clip, frame));
        for (size_t i = 0; i < VRRIGI_COUNT_OF(bones); i++) {
            const float low = f_ramp(body.position[bones[i]].y - planted_height, 0.02f * t->leg_length, 0);
            const float weight = bones[i] == VRRIG_BONE_HEAD ? upright : upright * low;
            up[i] = v3_add_scaled(up[i], quat_unrotate(body.rotation[bones[i]], V3_Y), weight);
        }
    }
    for (size_t i = 0; i < VRRIGI_COUNT_OF(bones); i++)
        level_bone(t, bones[i], up[i]);
}

// A child at the hand's own place counts as the wrist if the bone beyond it goes on along the arm.
static void find_wrist(vrrigi_performer *performer, const vrrig_transform *pose, int side)
{
    const vrrig_skeleton *skeleton = performer->skeleton;
    const vrrigi_t_pose *t = &performer->t;
    const vrrig_bone bone = vrrigi_bone_on(side, VRRIG_BONE_LEFT_HAND);
    const int32_t hand = t->joint[bone];
    performer->wrist[side] = hand;
    performer->wrist_axes[side] = t->axes[bone];
    for (int32_t tip = hand + 1; tip < (int32_t)skeleton->joint_count; tip++) {
        const int32_t child = skeleton->parents[tip];
        if (child == VRRIG_NONE || skeleton->parents[child] != hand)
            continue;
        const v3 beyond = vrrigi_frame_of(skeleton, pose, tip, hand).position;
        if (v3_length(v3_load(pose[child].position)) < 1e-3f * v3_length(beyond) &&
            v3_unit(quat_rotate(t->axes[bone], beyond)).x * vrrigi_side_sign(side) > cosf(RADIANS(15))) {
            performer->wrist[side] = child;
            performer->wrist_axes[side] = quat_mul(t->axes[bone], quat_load(pose[child].rotation));
            return;
        }
    }
}

// Takes the best evidence that there is: the rest pose, an opening T-pose, or the motion itself.
static vrrig_result find_t_pose(vrrigi_job *job, vrrigi_performer *performer, const vrrig_clip *clip,
                                float planted_height, const vrrig_transform **out_reference)
{
    const vrrig_skeleton *skeleton = performer->skeleton;
    *out_reference = skeleton->rest;
    if (vrrigi_t_pose_init(&performer->t, skeleton, NULL) == VRRIG_OK)
        return VRRIG_OK;

    *out_reference = clip->poses;
    if (is_t_pose(skeleton, clip->poses))
        return vrrigi_t_pose_init_from(&performer->t, skeleton, clip->poses, true, job->error);

    vrrig_transform *mean;
    VRRIGI_SCRATCH(job, mean, skeleton->joint_count);
    find_mean_pose(skeleton, clip, mean);
    *out_reference = mean;
    VRRIGI_TRY(vrrigi_t_pose_init_from(&performer->t, skeleton, mean, false, job->error));
    level_head_and_feet(performer, clip, planted_height);
    return VRRIG_OK;
}

vrrig_result vrrigi_performer_init(vrrigi_job *job, vrrigi_performer *performer, const vrrig_skeleton *skeleton,
                                   const vrrig_clip *clip, bool find_floor)
{
    VRRIGI_REQUIRE(job->error, skeleton);
    VRRIGI_REQUIRE(job->error, clip);
    if (clip->joint_count != skeleton->joint_count)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the clip has %u joints, and its skeleton has %u",
                           clip->joint_count, skeleton->joint_count);
    VRRIGI_TRY(vrrig_skeleton_check_humanoid(skeleton, job->error));

    float planted_height;
    const vrrig_transform *reference;
    performer->skeleton = skeleton;
    VRRIGI_TRY(find_planted_height(job, skeleton, clip, &planted_height));
    VRRIGI_TRY(find_t_pose(job, performer, clip, planted_height, &reference));
    for (int side = 0; side < 2; side++)
        find_wrist(performer, reference, side);
    performer->floor = find_floor ? planted_height - performer->t.ankle_height : 0;
    return VRRIG_OK;
}

void vrrigi_performer_read(const vrrigi_performer *performer, const vrrig_transform *pose, vrrigi_body_pose *body)
{
    vrrigi_t_pose_read(&performer->t, performer->skeleton, pose, body);
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        body->position[bone].y -= performer->floor;
    for (int side = 0; side < 2; side++) {
        const quat wrist = vrrigi_frame_of(performer->skeleton, pose, performer->wrist[side], VRRIG_NONE).rotation;
        body->rotation[vrrigi_bone_on(side, VRRIG_BONE_LEFT_HAND)] =
            quat_unit(quat_mul(wrist, quat_inverse(performer->wrist_axes[side])));
    }
}
