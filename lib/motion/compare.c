// The error figures of one motion against the true one.
#include <vrrig/motion.h>

#include "core/abi.h"
#include "motion/performer.h"

#define POP 0.05f // metres

// A foot is planted while it is slower than this, and its sole is lower.
#define PLANTED_SPEED 0.1f
#define PLANTED_HEIGHT 0.08f

typedef struct mean {
    double sum, count;
} mean;

// A joint's position and its finite differences over the last frames.
typedef struct trace {
    v3 position;
    v3 step, step_change;
    v3 velocity, acceleration, jerk; // the last two are differences from frame to frame, not over time
} trace;

typedef struct tally {
    trace truth[VRRIG_BONE_COUNT], ours[VRRIG_BONE_COUNT];
    mean joints, upper, lower, elbows, hands, rotation, aim, velocity, true_jerk, jerk, slide;
    uint32_t pops;
} tally;

static void add(mean *m, float value)
{
    m->sum += value;
    m->count++;
}

static float mean_of(mean m)
{
    return m.count > 0 ? (float)(m.sum / m.count) : 0;
}

// Each difference is good from one frame after the one that it is taken of.
static void advance(trace *t, v3 position, float seconds)
{
    const v3 step = v3_sub(position, t->position), velocity = v3_scale(step, 1 / seconds);
    const v3 acceleration = v3_sub(velocity, t->velocity);
    *t = (trace){position, step, v3_sub(step, t->step), velocity, acceleration, v3_sub(acceleration, t->acceleration)};
}

static void count_pose(tally *t, vrrig_bone bone, const vrrigi_body_pose *truth, const vrrigi_body_pose *ours)
{
    const vrrig_bone kind = vrrigi_bone_left(bone);
    const float distance = v3_distance(truth->position[bone], ours->position[bone]);
    const float angle = quat_angle(quat_mul(quat_inverse(truth->rotation[bone]), ours->rotation[bone]));
    const bool is_lower =
        kind == VRRIG_BONE_HIPS || (kind >= VRRIG_BONE_LEFT_UPPER_LEG && kind <= VRRIG_BONE_LEFT_TOES);
    add(&t->joints, distance);
    add(is_lower ? &t->lower : &t->upper, distance);
    add(&t->rotation, angle);
    if (kind == VRRIG_BONE_LEFT_LOWER_ARM)
        add(&t->elbows, distance);
    if (kind == VRRIG_BONE_LEFT_HAND)
        add(&t->hands, distance);
    if (kind == VRRIG_BONE_LEFT_HAND || kind == VRRIG_BONE_HEAD)
        add(&t->aim, angle);
}

// Gives whether the bone popped.
static bool count_motion(tally *t, vrrig_bone bone, uint32_t frame, float ankle_height)
{
    const trace *truth = &t->truth[bone], *ours = &t->ours[bone];
    if (frame >= 1) {
        add(&t->velocity, v3_distance(truth->velocity, ours->velocity));
        if (vrrigi_bone_left(bone) == VRRIG_BONE_LEFT_FOOT && v3_length(truth->velocity) < PLANTED_SPEED &&
            truth->position.y < ankle_height + PLANTED_HEIGHT)
            add(&t->slide, v3_length(v3_reject(ours->velocity, V3_Y)));
    }
    if (frame >= 3) {
        add(&t->true_jerk, v3_length(truth->jerk));
        add(&t->jerk, v3_length(ours->jerk));
    }
    return frame >= 2 && v3_length(ours->step_change) - v3_length(truth->step_change) > POP;
}

static void count_frame(tally *t, const vrrigi_t_pose *rig, const vrrigi_body_pose *truth, const vrrigi_body_pose *ours,
                        const double *times, uint32_t frame)
{
    const float seconds = frame > 0 ? (float)(times[frame] - times[frame - 1]) : 1;
    bool popped = false;
    for (int i = 0; i < VRRIGI_BODY_BONE_COUNT; i++) {
        const vrrig_bone bone = vrrigi_body_bones[i];
        if (bone == VRRIG_BONE_UPPER_CHEST || rig->joint[bone] == VRRIG_NONE)
            continue;
        advance(&t->truth[bone], truth->position[bone], seconds);
        advance(&t->ours[bone], ours->position[bone], seconds);
        count_pose(t, bone, truth, ours);
        popped |= count_motion(t, bone, frame, rig->ankle_height);
    }
    t->pops += popped;
}

static vrrig_motion_errors sum_up(const tally *t, double duration)
{
    return (vrrig_motion_errors){.joints = mean_of(t->joints),
                                 .upper = mean_of(t->upper),
                                 .lower = mean_of(t->lower),
                                 .elbows = mean_of(t->elbows),
                                 .hands = mean_of(t->hands),
                                 .rotation = mean_of(t->rotation),
                                 .aim = mean_of(t->aim),
                                 .velocity = mean_of(t->velocity),
                                 .jitter = t->true_jerk.sum > 0 ? (float)(t->jerk.sum / t->true_jerk.sum) : 0,
                                 .pops = duration > 0 ? (float)(t->pops * 60.0 / duration) : 0,
                                 .slide = mean_of(t->slide)};
}

static vrrig_result compare(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_clip *truth,
                            const vrrig_clip *clip, vrrig_motion_errors *out, uint32_t size)
{
    vrrigi_performer performer;
    VRRIGI_REQUIRE(job->error, truth);
    VRRIGI_REQUIRE(job->error, clip);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_performer_init(job, &performer, skeleton, truth, true));
    if (clip->joint_count != truth->joint_count)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the clip has %u joints, and the truth has %u",
                           clip->joint_count, truth->joint_count);

    tally *t;
    vrrig_transform *pose;
    VRRIGI_SCRATCH(job, t, 1);
    VRRIGI_SCRATCH(job, pose, truth->joint_count);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        vrrigi_body_pose true_body, body;
        VRRIGI_TRY(vrrig_clip_sample(truth, clip->times[frame], pose, truth->joint_count, job->error));
        vrrigi_performer_read(&performer, pose, &true_body);
        vrrigi_performer_read(&performer, vrrigi_clip_pose(clip, frame), &body);
        count_frame(t, &performer.t, &true_body, &body, clip->times, frame);
    }
    const vrrig_motion_errors errors = sum_up(t, clip->times[clip->frame_count - 1] - clip->times[0]);
    memset(out, 0, size);
    memcpy(out, &errors, u32_min(size, sizeof errors));
    return VRRIG_OK;
}

vrrig_result vrrig_clip_compare(vrrig_context *context, const vrrig_skeleton *skeleton, const vrrig_clip *truth,
                                const vrrig_clip *clip, vrrig_motion_errors *out, uint32_t size, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, compare(&job, skeleton, truth, clip, out, size));
}
