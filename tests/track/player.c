#include "player.h"

#include "humanoid/devices.h"

vrrig_result calibrate_t_pose(vrrig_solver *solver, const vrrig_tracker *trackers)
{
    vrrig_calibration_desc desc;
    vrrig_calibration_desc_init(&desc, sizeof desc);
    desc.trackers = trackers;
    return vrrig_solver_calibrate(solver, &desc, &error);
}

player *player_make_with(const vrrig_skeleton *avatar, const vrrig_solver_desc *desc)
{
    player *p = TEST_ARRAY(player, 1);
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    p->skeleton = avatar ? avatar : plain;
    ASSERT_OK(vrrigi_t_pose_init(&p->body, plain, &error));
    ASSERT_OK(vrrigi_t_pose_init(&p->avatar, p->skeleton, &error));
    ASSERT_OK(vrrig_solver_create(context, p->skeleton, desc, &p->solver, &error));
    test_keep(p->solver);
    p->pose = rest_pose_of(p->skeleton);
    vrrig_frame_desc_init(&p->frame, sizeof p->frame);
    p->frame.trackers = p->trackers;
    p->frame.delta_time = FRAME_SECONDS;

    player_t_pose(p, VRRIG_ROLE_COUNT, v3_make(1, 0, -2), 2);
    ASSERT_OK(calibrate_t_pose(p->solver, p->trackers));
    memset(p->trackers, 0, sizeof p->trackers);
    player_stand(p, V3_ZERO, 0);
    return p;
}

player *player_make(const vrrig_skeleton *avatar, vrrig_estimator estimator)
{
    vrrig_solver_desc desc;
    vrrig_solver_desc_init(&desc, sizeof desc);
    desc.estimator = estimator;
    return player_make_with(avatar, &desc);
}

void player_put(player *p, vrrig_role role, v3 position, quat rotation)
{
    v3 offset = v3_make(0.01f, -0.03f, 0.09f);
    quat mount = quat_exp(v3_make(0.3f * (float)role, 1, -0.5f));
    if (role == VRRIG_ROLE_HEAD) {
        offset = v3_sub(p->body.eyes, p->body.position[VRRIG_BONE_HEAD]);
        mount = vrrigi_view_rotation();
    } else if (role <= VRRIG_ROLE_RIGHT_HAND) {
        const int side = role == VRRIG_ROLE_RIGHT_HAND;
        offset = v3_mul(VRRIGI_GRIP_OFFSET, v3_make(vrrigi_side_sign(side), 1, 1));
        mount = vrrigi_grip_rotation(side);
    }
    v3_store(p->trackers[role].position, v3_add(position, quat_rotate(rotation, offset)));
    quat_store(p->trackers[role].rotation, quat_mul(rotation, mount));
    p->trackers[role].flags = VRRIG_TRACKED_BOTH;
}

void player_t_pose(player *p, uint32_t count, v3 spot, float yaw)
{
    const quat turn = quat_about(V3_Y, yaw);
    for (vrrig_role role = 0; role < count; role++)
        player_put(p, role, v3_add(spot, quat_rotate(turn, p->body.position[vrrig_role_bone(role)])), turn);
}

void player_stand(player *p, v3 spot, float yaw)
{
    const quat turn = quat_about(V3_Y, yaw);
    player_t_pose(p, 1, spot, yaw);
    for (int side = 0; side < 2; side++) {
        const float sign = vrrigi_side_sign(side);
        const v3 wrist = v3_add(p->body.position[vrrigi_limbs[side].bone], v3_make(0.06f * sign, -0.5f, 0.08f));
        player_put(p, vrrigi_limbs[side].end, v3_add(spot, quat_rotate(turn, wrist)),
                   quat_mul(turn, quat_mul(quat_about(V3_X, -0.3f), quat_about(V3_Z, -sign * RADIANS(85)))));
    }
}

void player_carry(player *p, vrrigi_frame by)
{
    for (vrrig_tracker *tracker = p->trackers; tracker < p->trackers + VRRIG_ROLE_COUNT; tracker++) {
        v3_store(tracker->position, frame_point(by, v3_load(tracker->position)));
        quat_store(tracker->rotation, quat_mul(by.rotation, quat_load(tracker->rotation)));
    }
}

void player_step(player *p)
{
    ASSERT_OK(vrrig_solver_step(p->solver, &p->frame, p->pose, p->skeleton->joint_count, &error));
    ASSERT_OK(vrrig_solver_get_status(p->solver, &p->status, sizeof p->status, &error));
    p->earlier = p->before;
    p->before = p->now;
    vrrigi_t_pose_read(&p->avatar, p->skeleton, p->pose, &p->now);
    const vrrigi_frame root = frame_load(&p->status.root);
    for (int i = 0; i < VRRIGI_BODY_BONE_COUNT; i++) {
        const vrrig_bone bone = vrrigi_body_bones[i];
        const v3 at = p->now.position[bone] = frame_point(root, p->now.position[bone]);
        p->now.rotation[bone] = quat_mul(root.rotation, p->now.rotation[bone]);
        ASSERT(f_all_finite(at.raw, 3), "the %s is not finite in frame %u", vrrig_bone_name(bone), p->frames);
        if (p->frames >= 2)
            p->largest_jolt = f_max(p->largest_jolt,
                                    v3_distance(at, v3_lerp(p->earlier.position[bone], p->before.position[bone], 2)));
    }
    for (int side = 0; side < 2; side++)
        p->landings += (p->status.feet[side].flags & VRRIG_FOOT_LANDED) != 0;
    p->frames++;
}

void player_wait(player *p, float seconds)
{
    for (long left = lroundf(seconds / p->frame.delta_time); left > 0; left--)
        player_step(p);
}

void player_watch(player *p)
{
    p->largest_jolt = 0;
    p->landings = 0;
}

float pose_gap(const vrrigi_body_pose *a, const vrrigi_body_pose *b)
{
    float gap = 0;
    for (int i = 0; i < VRRIGI_BODY_BONE_COUNT; i++)
        gap = f_max(gap, v3_distance(a->position[vrrigi_body_bones[i]], b->position[vrrigi_body_bones[i]]));
    return gap;
}

float limb_bend(const player *p, vrrig_bone upper)
{
    const v3 *at = p->now.position + upper;
    return v3_angle(v3_sub(at[1], at[0]), v3_sub(at[2], at[1]));
}

performance performance_make(uint32_t count, float frame_rate)
{
    performance show;
    vrrig_recording *calibration;
    vrrig_performance_desc desc;
    vrrig_performance_desc_init(&desc, sizeof desc);
    desc.roles = (1u << count) - 1;
    desc.frame_rate = frame_rate;
    ASSERT_OK(vrrig_mannequin_perform(context, NULL, &desc, &show.truth, &show.recording, &calibration, &error));
    test_keep(show.truth);
    test_keep(show.recording);
    ASSERT_OK(vrrig_recording_get_frame(test_keep(calibration), 0, show.t_pose, VRRIG_ROLE_COUNT, &error));
    return show;
}
