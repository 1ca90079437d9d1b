#include <vrrig/view.h>

#include "core/abi.h"
#include "humanoid/t_pose.h"

struct vrrig_gaze {
    vrrigi_handle handle;
    const vrrig_skeleton *skeleton;
    vrrig_gaze_desc desc;
    quat face; // from the canonical axes to the head joint's
};

// About as far as eyes turn before the head follows.
#define USUAL_TURNS                                                                                                    \
    {                                                                                                                  \
        RADIANS(25), RADIANS(30), RADIANS(25), RADIANS(20)                                                             \
    }

static const vrrig_gaze_desc defaults = {.size = sizeof defaults, .limits = USUAL_TURNS, .turns = USUAL_TURNS};

void vrrig_gaze_desc_init(vrrig_gaze_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

static vrrig_result read_desc(vrrig_gaze_desc *desc, const vrrig_gaze_desc *given, vrrig_error *error)
{
    *desc = defaults;
    VRRIGI_TRY(vrrigi_desc_read(desc, sizeof *desc, given, error));
    for (vrrig_gaze_way way = 0; way < VRRIG_GAZE_WAY_COUNT; way++) {
        VRRIGI_TRY(vrrigi_range_check("a gaze's limit", desc->limits[way], 0, VRRIGI_PI, error));
        VRRIGI_TRY(vrrigi_range_check("a gaze's turn", desc->turns[way], 0, VRRIGI_PI, error));
    }
    return f_all_finite(desc->origin, 3) ? VRRIG_OK
                                         : VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the gaze's origin is not finite");
}

static vrrig_result create(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_gaze_desc *desc,
                           vrrig_gaze **out)
{
    vrrig_gaze *gaze;
    vrrigi_t_pose *t_pose;
    VRRIGI_REQUIRE(job->error, skeleton);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_NEW_HANDLE(job, gaze);
    VRRIGI_SCRATCH(job, t_pose, 1);
    VRRIGI_TRY(read_desc(&gaze->desc, desc, job->error));
    VRRIGI_TRY(vrrigi_t_pose_init(t_pose, skeleton, job->error));
    VRRIGI_TRY(vrrigi_hold(job, gaze, skeleton));
    gaze->skeleton = skeleton;
    gaze->face = quat_inverse(t_pose->axes[VRRIG_BONE_HEAD]);
    if (v3_length2(v3_load(gaze->desc.origin)) == 0)
        v3_store(gaze->desc.origin, vrrigi_t_pose_viewpoint(t_pose, skeleton));
    *out = gaze;
    return VRRIG_OK;
}

vrrig_result vrrig_gaze_create(vrrig_context *context, const vrrig_skeleton *skeleton, const vrrig_gaze_desc *desc,
                               vrrig_gaze **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, create(&job, skeleton, desc, out));
}

void vrrig_gaze_destroy(vrrig_gaze *gaze)
{
    vrrigi_release(gaze);
}

// 0 for an angle the other way.
static float turn_for(const vrrig_gaze_desc *desc, vrrig_gaze_way way, float angle)
{
    return angle <= 0 ? 0 : desc->turns[way] * (angle < desc->limits[way] ? angle / desc->limits[way] : 1);
}

// Yaw is to the left, and pitch down.
static void turn_eye(const vrrig_gaze *gaze, int side, float yaw, float pitch, vrrig_transform *pose)
{
    const vrrig_skeleton *skeleton = gaze->skeleton;
    const int32_t eye = skeleton->humanoid[vrrigi_bone_on(side, VRRIG_BONE_LEFT_EYE)];
    if (eye == VRRIG_NONE)
        return;
    const vrrig_gaze_way left = side == VRRIGI_LEFT ? VRRIG_GAZE_OUTWARDS : VRRIG_GAZE_INWARDS;
    const quat turn = quat_mul(
        quat_about(V3_Y, turn_for(&gaze->desc, left, yaw) - turn_for(&gaze->desc, left ^ 1, -yaw)),
        quat_about(V3_X, turn_for(&gaze->desc, VRRIG_GAZE_DOWN, pitch) - turn_for(&gaze->desc, VRRIG_GAZE_UP, -pitch)));
    const quat head = m4_rotation(skeleton->bind[skeleton->humanoid[VRRIG_BONE_HEAD]]);
    const quat to_eye = quat_mul(quat_inverse(m4_rotation(skeleton->bind[eye])), quat_mul(head, gaze->face));
    quat_store(pose[eye].rotation, quat_mul(quat_load(skeleton->rest[eye].rotation),
                                            quat_mul(to_eye, quat_mul(turn, quat_inverse(to_eye)))));
}

vrrig_result vrrig_gaze_apply(const vrrig_gaze *gaze, const float *target, vrrig_transform *pose, uint32_t joint_count,
                              float *out_expressions, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, gaze);
    VRRIGI_REQUIRE(error, target);
    VRRIGI_TRY(vrrigi_skeleton_check_pose(gaze->skeleton, pose, joint_count, error));
    const vrrig_gaze_desc *desc = &gaze->desc;
    const vrrigi_frame head =
        vrrigi_frame_of(gaze->skeleton, pose, gaze->skeleton->humanoid[VRRIG_BONE_HEAD], VRRIG_NONE);
    const v3 way = quat_unrotate(quat_mul(head.rotation, gaze->face),
                                 v3_sub(v3_load(target), frame_point(head, v3_load(desc->origin))));
    if (!isfinite(v3_length2(way)))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the target or the head's pose is not finite");
    const float yaw = atan2f(way.x, way.z), pitch = atan2f(-way.y, hypotf(way.x, way.z));
    const float weights[VRRIG_GAZE_EXPRESSION_COUNT] = {
        turn_for(desc, VRRIG_GAZE_OUTWARDS, yaw), turn_for(desc, VRRIG_GAZE_OUTWARDS, -yaw),
        turn_for(desc, VRRIG_GAZE_DOWN, pitch), turn_for(desc, VRRIG_GAZE_UP, -pitch)};
    for (int i = 0; out_expressions && i < VRRIG_GAZE_EXPRESSION_COUNT; i++)
        out_expressions[i] = desc->by_expression ? f_min(weights[i], 1) : 0;
    for (int side = 0; side < 2 && !desc->by_expression; side++)
        turn_eye(gaze, side, yaw, pitch, pose);
    return VRRIG_OK;
}
