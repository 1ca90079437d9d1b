#include "clip/recording.h"

#include "clip/times.h"
#include "core/abi.h"
#include "core/math.h"

static const vrrig_recording_desc defaults = {.size = sizeof defaults};

int32_t vrrig_role_bone(vrrig_role role)
{
    static const int32_t bones[VRRIG_ROLE_COUNT] = {
        [VRRIG_ROLE_HEAD] = VRRIG_BONE_HEAD,
        [VRRIG_ROLE_LEFT_HAND] = VRRIG_BONE_LEFT_HAND,
        [VRRIG_ROLE_RIGHT_HAND] = VRRIG_BONE_RIGHT_HAND,
        [VRRIG_ROLE_HIPS] = VRRIG_BONE_HIPS,
        [VRRIG_ROLE_LEFT_FOOT] = VRRIG_BONE_LEFT_FOOT,
        [VRRIG_ROLE_RIGHT_FOOT] = VRRIG_BONE_RIGHT_FOOT,
        [VRRIG_ROLE_CHEST] = VRRIG_BONE_CHEST,
        [VRRIG_ROLE_LEFT_UPPER_ARM] = VRRIG_BONE_LEFT_UPPER_ARM,
        [VRRIG_ROLE_RIGHT_UPPER_ARM] = VRRIG_BONE_RIGHT_UPPER_ARM,
        [VRRIG_ROLE_LEFT_UPPER_LEG] = VRRIG_BONE_LEFT_UPPER_LEG,
        [VRRIG_ROLE_RIGHT_UPPER_LEG] = VRRIG_BONE_RIGHT_UPPER_LEG,
        [VRRIG_ROLE_LEFT_LOWER_ARM] = VRRIG_BONE_LEFT_LOWER_ARM,
        [VRRIG_ROLE_RIGHT_LOWER_ARM] = VRRIG_BONE_RIGHT_LOWER_ARM,
        [VRRIG_ROLE_LEFT_LOWER_LEG] = VRRIG_BONE_LEFT_LOWER_LEG,
        [VRRIG_ROLE_RIGHT_LOWER_LEG] = VRRIG_BONE_RIGHT_LOWER_LEG,
    };
    return role < VRRIG_ROLE_COUNT ? bones[role] : VRRIG_NONE;
}

const char *vrrig_role_name(vrrig_role role)
{
    return vrrig_bone_name((vrrig_bone)vrrig_role_bone(role));
}

vrrig_tracker vrrigi_tracker_clean(const vrrig_tracker *tracker)
{
    vrrig_tracker clean = {.rotation = {0, 0, 0, 1}};
    if ((tracker->flags & VRRIG_TRACKED_POSITION) && f_all_finite(tracker->position, 3)) {
        v3_store(clean.position, v3_load(tracker->position));
        clean.flags |= VRRIG_TRACKED_POSITION;
    }
    const quat rotation = quat_load(tracker->rotation);
    if ((tracker->flags & VRRIG_TRACKED_ROTATION) && quat_is_usable(rotation)) {
        quat_store(clean.rotation, quat_settle(rotation));
        clean.flags |= VRRIG_TRACKED_ROTATION;
    }
    return clean;
}

vrrig_result vrrigi_recording_create(vrrigi_job *job, const vrrig_recording_desc *desc, vrrig_recording **out)
{
    VRRIGI_TRY(vrrigi_times_check_count(desc->frame_count, job->error));
    VRRIGI_TRY(vrrigi_times_check(desc->times, desc->frame_count, job->error));
    VRRIGI_REQUIRE(job->error, desc->trackers);
    const size_t tracker_count = (size_t)desc->frame_count * VRRIG_ROLE_COUNT;

    vrrig_recording *recording;
    VRRIGI_NEW_HANDLE(job, recording);
    recording->frame_count = desc->frame_count;
    VRRIGI_OWNED(job, recording, recording->times, desc->frame_count);
    VRRIGI_OWNED(job, recording, recording->trackers, tracker_count);
    memcpy(recording->times, desc->times, desc->frame_count * sizeof *desc->times);
    for (size_t i = 0; i < tracker_count; i++)
        recording->trackers[i] = vrrigi_tracker_clean(&desc->trackers[i]);
    *out = recording;
    return VRRIG_OK;
}

void vrrig_recording_desc_init(vrrig_recording_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

vrrig_result vrrig_recording_create(vrrig_context *context, const vrrig_recording_desc *desc, vrrig_recording **out,
                                    vrrig_error *error)
{
    VRRIGI_REQUIRE(error, out);
    vrrig_recording_desc options = defaults;
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, vrrigi_recording_create(&job, &options, out));
}

void vrrig_recording_destroy(vrrig_recording *recording)
{
    vrrigi_release(recording);
}

uint32_t vrrig_recording_frame_count(const vrrig_recording *recording)
{
    return recording ? recording->frame_count : 0;
}

double vrrig_recording_frame_time(const vrrig_recording *recording, uint32_t frame)
{
    return recording && frame < recording->frame_count ? recording->times[frame] : 0;
}

vrrig_result vrrig_recording_get_times(const vrrig_recording *recording, double *out, uint32_t capacity,
                                       vrrig_error *error)
{
    VRRIGI_REQUIRE(error, recording);
    return vrrigi_array_write(out, capacity, 0, recording->times, recording->frame_count, sizeof *out, "frames", error);
}

vrrig_result vrrig_recording_get_trackers(const vrrig_recording *recording, vrrig_tracker *out, uint32_t capacity,
                                          vrrig_error *error)
{
    VRRIGI_REQUIRE(error, recording);
    return vrrigi_array_write(out, capacity, 0, recording->trackers, recording->frame_count,
                              VRRIG_ROLE_COUNT * sizeof *out, "frames", error);
}

vrrig_result vrrig_recording_get_frame(const vrrig_recording *recording, uint32_t frame, vrrig_tracker *out,
                                       uint32_t capacity, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, recording);
    VRRIGI_TRY(vrrigi_times_check_frame(frame, recording->frame_count, error));
    return vrrigi_array_write(out, capacity, 0, recording->trackers + (size_t)frame * VRRIG_ROLE_COUNT,
                              VRRIG_ROLE_COUNT, sizeof *out, "trackers", error);
}
