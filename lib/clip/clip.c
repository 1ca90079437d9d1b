#include "clip/clip.h"

#include "clip/times.h"
#include "core/abi.h"
#include "skeleton/skeleton.h"

// Five gigabytes of transforms: an hour of 400 joints at 90 Hz.
#define MOST_TRANSFORMS 130000000u

static const vrrig_clip_desc defaults = {.size = sizeof defaults};

vrrig_result vrrigi_clip_allocate(vrrigi_job *job, uint32_t joint_count, uint32_t frame_count, vrrig_clip **out)
{
    VRRIGI_TRY(vrrigi_times_check_count(frame_count, job->error));
    if (joint_count == 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "the clip is empty: it has no joints");
    if (joint_count > VRRIG_MAX_JOINTS || (uint64_t)joint_count * frame_count > MOST_TRANSFORMS)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT,
                           "the clip has %u frames of %u joints, and the limits are %d joints and %u transforms in all",
                           frame_count, joint_count, VRRIG_MAX_JOINTS, MOST_TRANSFORMS);
    vrrig_clip *clip;
    VRRIGI_NEW_HANDLE(job, clip);
    clip->joint_count = joint_count;
    clip->frame_count = frame_count;
    VRRIGI_OWNED(job, clip, clip->times, frame_count);
    VRRIGI_OWNED(job, clip, clip->poses, (size_t)frame_count * joint_count);
    *out = clip;
    return VRRIG_OK;
}

vrrig_result vrrigi_clip_finish(vrrig_clip *clip, vrrig_error *error)
{
    VRRIGI_TRY(vrrigi_times_check(clip->times, clip->frame_count, error));
    for (uint32_t f = 0; f < clip->frame_count; f++) {
        vrrig_transform *pose = vrrigi_clip_pose(clip, f);
        for (uint32_t j = 0; j < clip->joint_count; j++) {
            const char *fault = vrrigi_transform_fault(&pose[j]);
            if (fault)
                return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "in frame %u, joint %u %s", f, j, fault);
            quat_store(pose[j].rotation, quat_settle(quat_load(pose[j].rotation)));
        }
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_clip_create(vrrigi_job *job, const vrrig_clip_desc *desc, vrrig_clip **out)
{
    vrrig_clip *clip;
    VRRIGI_TRY(vrrigi_clip_allocate(job, desc->joint_count, desc->frame_count, &clip));
    VRRIGI_REQUIRE(job->error, desc->times);
    VRRIGI_REQUIRE(job->error, desc->poses);
    memcpy(clip->times, desc->times, desc->frame_count * sizeof *desc->times);
    memcpy(clip->poses, desc->poses, (size_t)desc->frame_count * desc->joint_count * sizeof *desc->poses);
    VRRIGI_TRY(vrrigi_clip_finish(clip, job->error));
    *out = clip;
    return VRRIG_OK;
}

void vrrig_clip_desc_init(vrrig_clip_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

vrrig_result vrrig_clip_create(vrrig_context *context, const vrrig_clip_desc *desc, vrrig_clip **out,
                               vrrig_error *error)
{
    VRRIGI_REQUIRE(error, out);
    vrrig_clip_desc options = defaults;
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, vrrigi_clip_create(&job, &options, out));
}

void vrrig_clip_destroy(vrrig_clip *clip)
{
    vrrigi_release(clip);
}

uint32_t vrrig_clip_joint_count(const vrrig_clip *clip)
{
    return clip ? clip->joint_count : 0;
}

uint32_t vrrig_clip_frame_count(const vrrig_clip *clip)
{
    return clip ? clip->frame_count : 0;
}

double vrrig_clip_frame_time(const vrrig_clip *clip, uint32_t frame)
{
    return clip && frame < clip->frame_count ? clip->times[frame] : 0;
}

vrrig_result vrrig_clip_get_times(const vrrig_clip *clip, double *out, uint32_t capacity, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, clip);
    return vrrigi_array_write(out, capacity, 0, clip->times, clip->frame_count, sizeof *out, "frames", error);
}

vrrig_result vrrig_clip_get_poses(const vrrig_clip *clip, vrrig_transform *out, uint32_t capacity, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, clip);
    return vrrigi_array_write(out, capacity, 0, clip->poses, clip->frame_count, clip->joint_count * sizeof *out,
                              "frames", error);
}

vrrig_result vrrig_clip_get_frame(const vrrig_clip *clip, uint32_t frame, vrrig_transform *out, uint32_t capacity,
                                  vrrig_error *error)
{
    VRRIGI_REQUIRE(error, clip);
    VRRIGI_TRY(vrrigi_times_check_frame(frame, clip->frame_count, error));
    return vrrigi_array_write(out, capacity, 0, vrrigi_clip_pose(clip, frame), clip->joint_count, sizeof *out, "joints",
                              error);
}

vrrig_result vrrig_clip_sample(const vrrig_clip *clip, double time, vrrig_transform *out, uint32_t capacity,
                               vrrig_error *error)
{
    VRRIGI_REQUIRE(error, clip);
    if (isnan(time))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the time is NaN");
    const uint32_t frame = vrrigi_times_find(clip->times, clip->frame_count, time);
    VRRIGI_TRY(vrrig_clip_get_frame(clip, frame, out, capacity, error));
    if (time <= clip->times[frame] || frame + 1 == clip->frame_count)
        return VRRIG_OK;

    const float t = (float)((time - clip->times[frame]) / (clip->times[frame + 1] - clip->times[frame]));
    const vrrig_transform *next = vrrigi_clip_pose(clip, frame + 1);
    for (uint32_t j = 0; j < clip->joint_count; j++) {
        v3_store(out[j].position, v3_lerp(v3_load(out[j].position), v3_load(next[j].position), t));
        quat_store(out[j].rotation, quat_slerp(quat_load(out[j].rotation), quat_load(next[j].rotation), t));
        v3_store(out[j].scale, v3_lerp(v3_load(out[j].scale), v3_load(next[j].scale), t));
    }
    return VRRIG_OK;
}
