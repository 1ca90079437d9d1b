// Retargeting copies canonical rotations. What differs between two bodies then shows at the feet, which would float,
// sink and slide, so hips and ankles follow the source's at the scale of the legs and the knees take up the rest.
#include <vrrig/motion.h>
#include <vrrig/twist.h>

#include "core/abi.h"
#include "ik/two_bone.h"
#include "motion/performer.h"

static const vrrig_retarget_desc default_desc = {.size = sizeof default_desc, .pin_feet = 1, .find_floor = 1};

typedef struct retargeter {
    vrrig_retarget_desc desc;
    vrrigi_performer source;
    vrrigi_t_pose target;
    float scale;
    bool is_detail[VRRIG_BONE_COUNT]; // a finger bone, eye or jaw that both rigs have
} retargeter;

static v3 between_hip_joints(const v3 *position)
{
    return v3_lerp(position[VRRIG_BONE_LEFT_UPPER_LEG], position[VRRIG_BONE_RIGHT_UPPER_LEG], 0.5f);
}

// Where a point of the source goes: heights count from the ankles', so that a planted foot stays planted.
static v3 carry(const retargeter *r, v3 point)
{
    point.y -= r->source.t.ankle_height;
    return v3_add_scaled(v3_scale(point, r->scale), V3_Y, r->target.ankle_height);
}

// Wider hips set the feet wider apart. The difference turns with the foot, and so holds still while that is planted.
static v3 find_ankle(const retargeter *r, const vrrigi_body_pose *source, vrrig_bone foot)
{
    const v3 *theirs = r->source.t.position, *ours = r->target.position;
    const float wider =
        ours[foot].x - between_hip_joints(ours).x - r->scale * (theirs[foot].x - between_hip_joints(theirs).x);
    const v3 sideways = v3_reject(quat_rotate(source->rotation[foot], V3_X), V3_Y);
    return v3_add_scaled(carry(r, source->position[foot]), sideways, wider);
}

static void reach_with_leg(vrrigi_body_pose *body, vrrig_bone thigh, v3 reach)
{
    const v3 upper = v3_sub(body->position[thigh + 1], body->position[thigh]);
    const v3 lower = v3_sub(body->position[thigh + 2], body->position[thigh + 1]);
    const v3 axis = v3_unit(v3_add(upper, lower));

    // The knee stays where the source has it, but a straight or overstretched one must bend forwards.
    const v3 forwards = v3_cross(axis, quat_rotate(body->rotation[thigh], V3_X));
    v3 bulge = v3_reject(upper, axis);
    bulge = v3_add_scaled(bulge, forwards, f_max(0.02f * v3_length(upper) - v3_dot(bulge, forwards), 0));

    const vrrigi_limb leg = vrrigi_limb_solve(v3_length(upper), v3_length(lower), reach, bulge, 0);
    body->rotation[thigh] = quat_mul(quat_between(upper, leg.middle), body->rotation[thigh]);
    body->rotation[thigh + 1] = quat_mul(quat_between(lower, v3_sub(leg.end, leg.middle)), body->rotation[thigh + 1]);
}

// How high an ankle must be for neither it nor the toes to be in the floor. Toes may sink half way, as they bend.
static float lowest_ankle(const vrrigi_t_pose *t, quat rotation, vrrig_bone foot)
{
    const v3 to_toes = quat_rotate(rotation, v3_sub(t->position[foot + 1], t->position[foot]));
    return f_max(t->position[foot].y, t->position[foot + 1].y / 2 - to_toes.y);
}

static void pin_feet(const retargeter *r, const vrrigi_body_pose *source, vrrigi_body_pose *body)
{
    const vrrigi_t_pose *t = &r->target;
    v3 ankle[2], reach[2];
    float lift = 0; // of the hips, where the capture drifts under its own floor
    for (int side = 0; side < 2; side++) {
        const vrrig_bone foot = vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT);
        ankle[side] = find_ankle(r, source, foot);
        if (r->desc.find_floor) {
            lift = f_max(lift, t->position[foot].y - ankle[side].y);
            ankle[side].y = f_max(ankle[side].y, lowest_ankle(t, body->rotation[foot], foot));
        }
    }
    body->position[VRRIG_BONE_HIPS].y += lift;
    vrrigi_t_pose_place(t, body);

    float sink = 0; // where a leg is too short to get down to its foot
    for (int side = 0; side < 2; side++) {
        const vrrig_bone thigh = vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG);
        const float length = t->position[thigh].y - t->position[thigh + 2].y;
        reach[side] = v3_sub(ankle[side], body->position[thigh]);
        sink = f_max(sink, (v3_length(reach[side]) - length) * f_max(-v3_unit(reach[side]).y, 0));
    }
    for (int side = 0; side < 2; side++)
        reach_with_leg(body, vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG), v3_add_scaled(reach[side], V3_Y, sink));
    body->position[VRRIG_BONE_HIPS].y -= sink;
}

static void retarget_pose(const retargeter *r, const vrrig_transform *from, vrrig_transform *to)
{
    const vrrigi_t_pose *t = &r->target;
    vrrigi_body_pose source;
    vrrigi_performer_read(&r->source, from, &source);
    vrrigi_body_pose body = source;

    // A trunk with fewer bones has its last one stand for the rest too.
    const int32_t top = t->parent[VRRIG_BONE_NECK];
    body.rotation[top] = quat_nlerp(source.rotation[top], source.rotation[VRRIG_BONE_UPPER_CHEST], 0.5f);

    // Rigs put the hips' own joint anywhere, so it is the hip joints that are matched.
    const v3 offset = v3_sub(t->position[VRRIG_BONE_HIPS], between_hip_joints(t->position));
    const v3 centre = carry(r, between_hip_joints(source.position));
    body.position[VRRIG_BONE_HIPS] = v3_add(centre, quat_rotate(body.rotation[VRRIG_BONE_HIPS], offset));
    if (r->desc.pin_feet)
        pin_feet(r, &source, &body);

    v3 hips = body.position[VRRIG_BONE_HIPS];
    if (r->desc.in_place)
        hips = v3_make(t->position[VRRIG_BONE_HIPS].x, hips.y, t->position[VRRIG_BONE_HIPS].z);
    vrrigi_t_pose_write(t, body.rotation, hips, to);
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        if (r->is_detail[bone])
            vrrigi_t_pose_write_bone(t, body.rotation, bone, to);
}

// A finger of one bone is a marker on the hand, and its motion is noise.
static void find_details(retargeter *r)
{
    const int32_t *theirs = r->source.t.joint, *ours = r->target.joint;
    for (int side = 0; side < 2; side++) {
        for (vrrig_bone left = VRRIG_BONE_LEFT_THUMB_METACARPAL; left <= VRRIG_BONE_LEFT_LITTLE_PROXIMAL; left += 3) {
            const vrrig_bone base = vrrigi_bone_on(side, left);
            int count = 0;
            for (vrrig_bone bone = base; bone < base + 3; bone++)
                count += theirs[bone] != VRRIG_NONE;
            for (vrrig_bone bone = base; bone < base + 3; bone++)
                r->is_detail[bone] = count > 1 && ours[bone] != VRRIG_NONE;
        }
    }
    static const vrrig_bone face[] = {VRRIG_BONE_JAW, VRRIG_BONE_LEFT_EYE, VRRIG_BONE_RIGHT_EYE};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(face); i++)
        r->is_detail[face[i]] = theirs[face[i]] != VRRIG_NONE && ours[face[i]] != VRRIG_NONE;
}

static vrrig_result blame(vrrig_result result, const char *which, vrrig_error *error)
{
    if (result == VRRIG_ERROR_UNSUITABLE)
        vrrigi_error_prefix(error, "the %s", which);
    return result;
}

static vrrig_result retarget(vrrigi_job *job, const vrrig_skeleton *source, const vrrig_clip *clip,
                             const vrrig_skeleton *target, const vrrig_retarget_desc *desc, vrrig_clip **out)
{
    retargeter r = {.desc = default_desc};
    VRRIGI_REQUIRE(job->error, source);
    VRRIGI_REQUIRE(job->error, target);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_desc_read(&r.desc, sizeof r.desc, desc, job->error));
    VRRIGI_LISTEN(job, &r.desc, source, clip, target);
    VRRIGI_TRY(blame(vrrigi_performer_init(job, &r.source, source, clip, r.desc.find_floor), "source", job->error));
    VRRIGI_TRY(blame(vrrigi_t_pose_init(&r.target, target, job->error), "target", job->error));
    r.scale = r.target.leg_length / r.source.t.leg_length;
    find_details(&r);

    vrrig_twister *twister;
    vrrig_clip *result;
    VRRIGI_TRY(vrrig_twister_create(job->context, target, &twister, job->error));
    VRRIGI_TRY(vrrigi_adopt(job, twister));
    VRRIGI_TRY(vrrigi_clip_allocate(job, target->joint_count, clip->frame_count, &result));
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        VRRIGI_TRY(vrrigi_progress_step(job, "retargeting", frame, clip->frame_count));
        vrrig_transform *pose = vrrigi_clip_pose(result, frame);
        result->times[frame] = clip->times[frame];
        memcpy(pose, target->rest, target->joint_count * sizeof *pose);
        retarget_pose(&r, vrrigi_clip_pose(clip, frame), pose);
        VRRIGI_TRY(vrrig_twister_apply(twister, pose, target->joint_count, job->error));
    }
    VRRIGI_TRY(vrrigi_clip_finish(result, job->error));
    VRRIGI_TRY(vrrigi_progress(job, "retargeting", 1));
    *out = vrrigi_retain(result);
    return VRRIG_OK;
}

void vrrig_retarget_desc_init(vrrig_retarget_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

vrrig_result vrrig_clip_retarget(vrrig_context *context, const vrrig_skeleton *source, const vrrig_clip *clip,
                                 const vrrig_skeleton *target, const vrrig_retarget_desc *desc, vrrig_clip **out,
                                 vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, retarget(&job, source, clip, target, desc, out));
}
