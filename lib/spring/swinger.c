// VRM's springs swing differently at each length of step. So they tick at one rate, on poses that are interpolated
// between the frames, and each frame gets a glimpse of the tick that it falls in.
#include "clip/clip.h"
#include "core/abi.h"
#include "spring/mobile.h"

#define LONGEST_FRAME 0.125f // seconds; the rest of a longer one is passed over
#define ON_TICK 1e-3f        // of a tick: a frame that ends this near to one ends on it
#define SETTLING_TIME 2      // seconds before a clip

// A body that moves more than these in a frame has been put there: so much at once, and so much more each second.
#define LEAP 0.25f // of its size
#define LEAP_RATE 12
#define SNAP 0.25f // radians, or parts of its scale
#define SNAP_RATE 12

struct vrrig_swinger {
    vrrigi_handle handle;
    vrrigi_mobile mobile;
    float tick, lag; // seconds between ticks, and since the last one
    int32_t trunk;   // the joint whose motion is the body's, or VRRIG_NONE
    float size;      // of the body, in that joint's space
    bool is_moving;
    // The last frame. The world's origin is kept at the placement, so that no precision is lost far from its own.
    vrrigi_bearing last;
    v3 origin;
};

static const vrrig_swinger_desc defaults = {.size = sizeof defaults, .rate = 60};

void vrrig_swinger_desc_init(vrrig_swinger_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void find_trunk(vrrig_swinger *swinger)
{
    const vrrig_springs *springs = swinger->mobile.springs;
    const vrrig_skeleton *skeleton = springs->skeleton;
    int32_t trunk = springs->desc.spring_count ? skeleton->parents[springs->desc.springs[0].joint] : VRRIG_NONE;
    for (uint32_t i = 0; i < springs->desc.spring_count && trunk != VRRIG_NONE; i++)
        trunk = vrrigi_skeleton_common_ancestor(skeleton, trunk, skeleton->parents[springs->desc.springs[i].joint]);
    const int32_t hips = skeleton->humanoid[VRRIG_BONE_HIPS];
    swinger->trunk = vrrigi_skeleton_is_under(skeleton, trunk, hips) ? hips : trunk;
    const m4 to_trunk = swinger->trunk == VRRIG_NONE ? m4_identity() : m4_inverse(skeleton->bind[swinger->trunk]);
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        if (swinger->trunk == VRRIG_NONE || vrrigi_skeleton_is_under(skeleton, (int32_t)j, swinger->trunk))
            swinger->size = f_max(swinger->size, 2 * v3_length(m4_point(to_trunk, skeleton->positions[j])));
}

static vrrig_result create(vrrigi_job *job, const vrrig_springs *springs, const vrrig_swinger_desc *given,
                           vrrig_swinger **out)
{
    vrrig_swinger_desc desc = defaults;
    vrrig_swinger *swinger;
    VRRIGI_REQUIRE(job->error, springs);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_desc_read(&desc, sizeof desc, given, job->error));
    VRRIGI_TRY(vrrigi_range_check("rate", desc.rate, 10, 1000, job->error));
    VRRIGI_NEW_HANDLE(job, swinger);
    VRRIGI_TRY(vrrigi_hold(job, swinger, springs));
    VRRIGI_OWNED(job, swinger, swinger->last.pose, springs->skeleton->joint_count);
    VRRIGI_TRY(vrrigi_mobile_create(job, &swinger->handle, springs, &swinger->mobile));
    swinger->tick = 1 / desc.rate;
    find_trunk(swinger);
    *out = swinger;
    return VRRIG_OK;
}

vrrig_result vrrig_swinger_create(vrrig_context *context, const vrrig_springs *springs, const vrrig_swinger_desc *desc,
                                  vrrig_swinger **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, create(&job, springs, desc, out));
}

void vrrig_swinger_destroy(vrrig_swinger *swinger)
{
    vrrigi_release(swinger);
}

void vrrig_swinger_reset(vrrig_swinger *swinger)
{
    if (swinger)
        swinger->is_moving = false;
}

static m4 trunk_in_world(const vrrig_swinger *swinger, const vrrigi_bearing *bearing)
{
    m4 m = m4_identity();
    for (int32_t j = swinger->trunk; j != VRRIG_NONE; j = swinger->mobile.springs->skeleton->parents[j])
        m = m4_mul(m4_from_transform(&bearing->pose[j]), m);
    return m4_mul(m4_from_transform(&bearing->placement), m);
}

static bool has_leapt(const vrrig_swinger *swinger, m4 before, m4 now, float seconds)
{
    const float scale = v3_length(m4_column(now, 0));
    bool leapt =
        v3_distance(m4_position(before), m4_position(now)) > (LEAP + LEAP_RATE * seconds) * swinger->size * scale;
    for (int axis = 0; axis < 3; axis++)
        leapt |= v3_distance(m4_column(before, axis), m4_column(now, axis)) > (SNAP + SNAP_RATE * seconds) * scale;
    return leapt || seconds > LONGEST_FRAME;
}

// Returns the bearing that this frame starts from.
static const vrrigi_bearing *follow_body(vrrig_swinger *swinger, const vrrigi_bearing *now, v3 origin, float seconds)
{
    const m4 before = trunk_in_world(swinger, &swinger->last), after = trunk_in_world(swinger, now);
    m4 shift = m4_identity();
    v3_store(shift.raw[3], v3_sub(swinger->origin, origin));
    if (swinger->is_moving && !has_leapt(swinger, m4_mul(shift, before), after, seconds)) {
        vrrigi_mobile_carry(&swinger->mobile, shift);
        v3_store(swinger->last.placement.position, m4_position(shift));
        return &swinger->last;
    }
    const m4 leap = m4_mul(after, m4_inverse(before));
    if (swinger->is_moving && isfinite(m4_determinant(leap))) {
        vrrigi_mobile_carry(&swinger->mobile, leap);
    } else {
        vrrigi_mobile_still(&swinger->mobile, now);
        swinger->lag = 0;
    }
    return now;
}

static void advance(vrrig_swinger *swinger, const vrrigi_bearing *from, const vrrigi_bearing *to, float seconds)
{
    const float slack = ON_TICK * swinger->tick;
    bool ends_on_tick = false;
    for (swinger->lag += seconds; swinger->lag > swinger->tick - slack;) {
        swinger->lag -= swinger->tick;
        ends_on_tick = swinger->lag < slack;
        swinger->lag = ends_on_tick ? 0 : swinger->lag;
        vrrigi_mobile_tick(&swinger->mobile, from, to, ends_on_tick ? 1 : 1 - swinger->lag / seconds, swinger->tick);
    }
    if (!ends_on_tick)
        vrrigi_mobile_glimpse(&swinger->mobile, to, swinger->lag / swinger->tick, swinger->tick);
}

static vrrig_result check_frame(const vrrigi_mobile *mobile, const vrrigi_bearing *now, float delta_time,
                                vrrig_error *error)
{
    if (!(delta_time >= 0))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "delta_time is negative or not a number");
    const char *fault = vrrigi_transform_fault(&now->placement);
    if (fault)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the placement %s", fault);
    for (const vrrigi_hanger *h = mobile->hangers; h < mobile->hangers + mobile->hanger_count; h++) {
        fault = h->spring == VRRIG_NONE ? vrrigi_transform_fault(&now->pose[h->joint]) : NULL;
        if (fault)
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "joint \"%s\" %s",
                               mobile->springs->skeleton->names[h->joint], fault);
    }
    return VRRIG_OK;
}

vrrig_result vrrig_swinger_step(vrrig_swinger *swinger, const vrrig_transform *placement, float delta_time,
                                vrrig_transform *pose, uint32_t joint_count, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, swinger);
    const vrrig_springs *springs = swinger->mobile.springs;
    vrrigi_bearing now = {placement ? *placement : transform_make(V3_ZERO, QUAT_IDENTITY), pose};
    VRRIGI_TRY(vrrigi_skeleton_check_pose(springs->skeleton, pose, joint_count, error));
    VRRIGI_TRY(check_frame(&swinger->mobile, &now, delta_time, error));
    const v3 origin = v3_load(now.placement.position);
    v3_store(now.placement.position, V3_ZERO);
    advance(swinger, follow_body(swinger, &now, origin, delta_time), &now, f_min(delta_time, LONGEST_FRAME));

    for (uint32_t i = 0; i < springs->desc.spring_count; i++)
        quat_store(pose[springs->desc.springs[i].joint].rotation, swinger->mobile.tails[i].rotation);
    memcpy(swinger->last.pose, pose, springs->skeleton->joint_count * sizeof *pose);
    swinger->last.placement = now.placement;
    swinger->origin = origin;
    swinger->is_moving = true;
    return VRRIG_OK;
}

static vrrig_result swing_clip(vrrigi_job *job, const vrrig_springs *springs, const vrrig_clip *clip, vrrig_clip **out)
{
    vrrig_swinger *swinger;
    vrrig_clip *swung;
    VRRIGI_REQUIRE(job->error, clip);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(create(job, springs, NULL, &swinger));
    VRRIGI_TRY(vrrigi_clip_allocate(job, clip->joint_count, clip->frame_count, &swung));
    memcpy(swung->times, clip->times, clip->frame_count * sizeof *clip->times);
    memcpy(swung->poses, clip->poses, (size_t)clip->frame_count * clip->joint_count * sizeof *clip->poses);
    for (int i = 0; i < (int)(SETTLING_TIME / LONGEST_FRAME); i++)
        VRRIGI_TRY(vrrig_swinger_step(swinger, NULL, LONGEST_FRAME, swung->poses, clip->joint_count, job->error));
    for (uint32_t f = 1; f < clip->frame_count; f++)
        VRRIGI_TRY(vrrig_swinger_step(swinger, NULL, (float)(clip->times[f] - clip->times[f - 1]),
                                      vrrigi_clip_pose(swung, f), clip->joint_count, job->error));
    VRRIGI_TRY(vrrigi_clip_finish(swung, job->error));
    *out = swung;
    return VRRIG_OK;
}

vrrig_result vrrig_clip_swing(vrrig_context *context, const vrrig_springs *springs, const vrrig_clip *clip,
                              vrrig_clip **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, swing_clip(&job, springs, clip, out));
}
