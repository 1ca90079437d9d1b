// The poses between keys: cubic curves that never overshoot a key, with the pinned ends held to their own curves.
#include "clip/clip.h"
#include "core/abi.h"
#include "pose/timeline.h"

// The keys on either side of a time, and their neighbours. The first and last keys stand in for those that they lack.
typedef struct stretch {
    const vrrigi_still *still[4];
    float gap[3];
    float share; // of the way from the second to the third
} stretch;

static stretch stretch_at(vrrigi_keys keys, double time)
{
    uint32_t before = 0;
    for (uint32_t after = keys.count - 1; after - before > 1;) {
        const uint32_t middle = (before + after) / 2;
        *(keys.at[middle].time <= time ? &before : &after) = middle;
    }
    const vrrigi_keyframe *key[4] = {&keys.at[before - (before > 0)], &keys.at[before], &keys.at[before + 1],
                                     &keys.at[u32_min(before + 2, keys.count - 1)]};
    stretch s = {.share = (float)((time - key[1]->time) / (key[2]->time - key[1]->time))};
    for (int i = 0; i < 4; i++)
        s.still[i] = key[i]->still;
    for (int i = 0; i < 3; i++)
        s.gap[i] = key[i] == key[i + 1] ? 1 : (float)(key[i + 1]->time - key[i]->time);
    return s;
}

// The velocity at a key, from those before and after: their harmonic mean where they agree, and zero where the motion
// rests or turns back (Fritsch and Butland 1984).
static v3 passing(v3 before, v3 after)
{
    const float a = v3_length(before), b = v3_length(after);
    return a + b > 0 ? v3_lerp(before, after, a / (a + b)) : V3_ZERO;
}

// The same along each axis alone, so that a foot that slides and then lifts does not dip into the floor.
static v3 passing_by_axis(v3 before, v3 after)
{
    v3 velocity;
    for (int axis = 0; axis < 3; axis++)
        velocity.raw[axis] = passing(v3_make(before.raw[axis], 0, 0), v3_make(after.raw[axis], 0, 0)).x;
    return velocity;
}

static v3 curve_vector(const stretch *s, const v3 at[4])
{
    v3 slope[3];
    for (int i = 0; i < 3; i++)
        slope[i] = v3_scale(v3_sub(at[i + 1], at[i]), 1 / s->gap[i]);
    v3 point[4] = {at[1], v3_add_scaled(at[1], passing_by_axis(slope[0], slope[1]), s->gap[1] / 3),
                   v3_add_scaled(at[2], passing_by_axis(slope[1], slope[2]), -s->gap[1] / 3), at[2]};
    for (int count = 3; count > 0; count--)
        for (int i = 0; i < count; i++)
            point[i] = v3_lerp(point[i], point[i + 1], s->share);
    return point[0];
}

// A Bezier curve on the sphere (Shoemake 1985).
static quat curve_rotation(const stretch *s, const quat at[4])
{
    v3 slope[3];
    for (int i = 0; i < 3; i++)
        slope[i] = v3_scale(quat_log(quat_mul(quat_inverse(at[i]), at[i + 1])), 1 / s->gap[i]);
    if (v3_length2(slope[1]) == 0)
        return at[1];
    quat point[4] = {at[1], quat_mul(at[1], quat_exp(v3_scale(passing(slope[0], slope[1]), s->gap[1] / 3))),
                     quat_mul(at[2], quat_exp(v3_scale(passing(slope[1], slope[2]), -s->gap[1] / 3))), at[2]};
    for (int count = 3; count > 0; count--)
        for (int i = 0; i < count; i++)
            point[i] = quat_slerp(point[i], point[i + 1], s->share);
    return quat_unit(point[0]);
}

static vrrig_transform curve_joint(const stretch *s, uint32_t joint)
{
    v3 position[4], scale[4];
    quat rotation[4];
    for (int i = 0; i < 4; i++) {
        position[i] = v3_load(s->still[i]->pose[joint].position);
        rotation[i] = quat_load(s->still[i]->pose[joint].rotation);
        scale[i] = v3_load(s->still[i]->pose[joint].scale);
    }
    vrrig_transform between = transform_make(curve_vector(s, position), curve_rotation(s, rotation));
    v3_store(between.scale, curve_vector(s, scale));
    return between;
}

static vrrigi_frame curve_end(const stretch *s, const vrrigi_puppet *puppet, int32_t joint)
{
    v3 position[4];
    quat rotation[4];
    for (int i = 0; i < 4; i++) {
        const vrrigi_frame frame = vrrigi_joint_frame(puppet, s->still[i]->pose, joint);
        position[i] = frame.position;
        rotation[i] = quat_unit(frame.rotation);
    }
    return (vrrigi_frame){curve_rotation(s, rotation), curve_vector(s, position), 1};
}

static void sample(vrrigi_mover *mover, vrrigi_keys keys, double time, vrrig_transform *pose)
{
    const vrrigi_puppet *puppet = mover->puppet;
    const vrrigi_keyframe *first = keys.at, *last = keys.at + keys.count - 1;
    if (time <= first->time || time >= last->time) {
        memcpy(pose, (time <= first->time ? first : last)->still->pose, puppet->skeleton->joint_count * sizeof *pose);
        return;
    }
    const stretch s = stretch_at(keys, time);
    for (uint32_t joint = 0; joint < puppet->skeleton->joint_count; joint++)
        pose[joint] = curve_joint(&s, joint);
    for (uint32_t i = 0; i < puppet->chain_count; i++) {
        mover->held[i] = s.still[1]->pinned[i] && s.still[2]->pinned[i];
        if (mover->held[i])
            mover->anchors[i] = curve_end(&s, puppet, puppet->chains[i].end);
    }
    vrrigi_mover_settle(mover, pose);
    vrrigi_mover_drive_twist(mover, pose);
}

static vrrig_result find_keys(const vrrig_timeline *timeline, uint32_t slot, vrrigi_keys *out, vrrig_error *error)
{
    VRRIGI_TRY(vrrigi_timeline_find_slot(timeline, slot, out, error));
    return out->count > 0 ? VRRIG_OK : VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "slot %u has no keys", slot);
}

vrrig_result vrrig_timeline_sample(vrrig_timeline *timeline, uint32_t slot, double time, vrrig_transform *out,
                                   uint32_t capacity, vrrig_error *error)
{
    vrrigi_keys keys;
    VRRIGI_TRY(find_keys(timeline, slot, &keys, error));
    VRRIGI_REQUIRE_ROOM(error, out, capacity, timeline->mover.puppet->skeleton->joint_count, "joints");
    if (isnan(time))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the time is not a number");
    sample(&timeline->mover, keys, time, out);
    return VRRIG_OK;
}

static vrrig_result bake(vrrigi_job *job, vrrig_timeline *timeline, uint32_t slot, float frame_rate, vrrig_clip **out)
{
    vrrigi_keys keys;
    vrrig_clip *clip;
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(find_keys(timeline, slot, &keys, job->error));
    VRRIGI_TRY(vrrigi_range_check("frame_rate", frame_rate, 1, 1000, job->error));
    const uint32_t frame_count = 1 + (uint32_t)ceil(keys.at[keys.count - 1].time * (double)frame_rate - 1e-4);
    VRRIGI_TRY(vrrigi_clip_allocate(job, timeline->mover.puppet->skeleton->joint_count, frame_count, &clip));
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        clip->times[frame] = frame / (double)frame_rate;
        sample(&timeline->mover, keys, clip->times[frame], vrrigi_clip_pose(clip, frame));
    }
    VRRIGI_TRY(vrrigi_clip_finish(clip, job->error));
    *out = vrrigi_retain(clip);
    return VRRIG_OK;
}

vrrig_result vrrig_timeline_bake(vrrig_timeline *timeline, uint32_t slot, float frame_rate, vrrig_clip **out,
                                 vrrig_error *error)
{
    VRRIGI_REQUIRE(error, timeline);
    vrrigi_job job = vrrigi_job_begin(timeline->handle.context, error);
    return vrrigi_job_end(&job, bake(&job, timeline, slot, frame_rate, out));
}
