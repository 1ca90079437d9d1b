#include "packet/packer.h"

#include "core/abi.h"

static vrrig_result create(vrrigi_job *job, const vrrig_skeleton *skeleton, vrrig_packer **out)
{
    vrrig_packer *packer;
    VRRIGI_REQUIRE(job->error, skeleton);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_NEW_HANDLE(job, packer);
    VRRIGI_TRY(vrrigi_t_pose_init(&packer->avatar, skeleton, job->error));
    vrrigi_zigzags_find(packer->zigzags, &packer->avatar, skeleton);
    if (!(packer->avatar.leg_length > 1e-9f && packer->avatar.leg_length < 1e9f))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the avatar is absurdly large or small");
    VRRIGI_TRY(vrrigi_hold(job, packer, skeleton));
    VRRIGI_TRY(vrrig_twister_create(job->context, skeleton, &packer->twister, job->error));
    VRRIGI_TRY(vrrigi_adopt(job, packer->twister));
    VRRIGI_TRY(vrrigi_hold(job, packer, packer->twister));
    packer->skeleton = skeleton;
    *out = vrrigi_retain(packer);
    return VRRIG_OK;
}

vrrig_result vrrig_packer_create(vrrig_context *context, const vrrig_skeleton *skeleton, vrrig_packer **out,
                                 vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, create(&job, skeleton, out));
}

void vrrig_packer_destroy(vrrig_packer *packer)
{
    vrrigi_release(packer);
}

void vrrig_packet_desc_init(vrrig_packet_desc *desc, uint32_t size)
{
    const vrrig_packet_desc defaults = {.root = transform_make(V3_ZERO, QUAT_IDENTITY)};
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

static v3 rest_pelvis(const vrrigi_t_pose *avatar)
{
    return v3_lerp(avatar->position[VRRIG_BONE_LEFT_UPPER_LEG], avatar->position[VRRIG_BONE_RIGHT_UPPER_LEG], 0.5f);
}

static v3 hips_to_pelvis(const vrrigi_t_pose *avatar, quat hips)
{
    return quat_rotate(hips, v3_sub(rest_pelvis(avatar), avatar->position[VRRIG_BONE_HIPS]));
}

static vrrig_bone hand_of(vrrig_bone finger)
{
    return finger < VRRIG_BONE_RIGHT_EYE ? VRRIG_BONE_LEFT_HAND : VRRIG_BONE_RIGHT_HAND;
}

static void take_snapshot(const vrrig_packer *packer, const vrrig_transform *pose, const vrrig_packet_desc *desc,
                          vrrigi_snapshot *out)
{
    const vrrigi_t_pose *avatar = &packer->avatar;
    vrrigi_body_pose body;
    vrrigi_t_pose_read(avatar, packer->skeleton, pose, &body);
    for (int limb = 0; limb < VRRIGI_LIMB_COUNT; limb++)
        if (packer->zigzags[limb].count)
            vrrigi_zigzag_unfold(&packer->zigzags[limb], limb, avatar, &body);

    vrrigi_frame root = frame_load(&desc->root);
    root.rotation = quat_unit(root.rotation);
    out->has_fingers = desc->fingers;
    for (int i = 0; i < vrrigi_snapshot_count(out); i++) {
        const vrrig_bone bone = vrrigi_packet_bone(i);
        const quat space = i < VRRIGI_BODY_BONE_COUNT ? root.rotation : quat_inverse(body.rotation[hand_of(bone)]);
        out->rotations[i] = quat_mul(space, body.rotation[bone]);
    }
    out->pelvis = frame_point(
        root, v3_add(body.position[VRRIG_BONE_HIPS], hips_to_pelvis(avatar, body.rotation[VRRIG_BONE_HIPS])));
    out->leg_length = root.scale * avatar->leg_length;
    const double milliseconds = fmod(floor(1000 * desc->time + 0.5), VRRIGI_PACKET_CLOCK);
    out->milliseconds = (uint32_t)(milliseconds + VRRIGI_PACKET_CLOCK);
    out->teleports = desc->teleports;
}

static vrrig_result check_moment(const vrrig_packer *packer, const vrrig_transform *pose, const vrrig_packet_desc *desc,
                                 vrrig_error *error)
{
    if (!isfinite(1000 * desc->time))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "time is not finite");
    const char *fault = vrrigi_transform_fault(&desc->root);
    const v3 scale = v3_load(desc->root.scale);
    if (!fault && !(-v3_largest(v3_negate(scale)) > 0.999f * v3_largest(scale)))
        fault = "is mirrored, flattened or unevenly scaled";
    if (fault)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the root %s", fault);
    for (uint32_t joint = 0; joint < packer->skeleton->joint_count; joint++) {
        fault = vrrigi_transform_fault(&pose[joint]);
        if (fault)
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "joint \"%s\" %s", packer->skeleton->names[joint], fault);
    }
    return VRRIG_OK;
}

vrrig_result vrrig_packer_encode(const vrrig_packer *packer, const vrrig_transform *pose, uint32_t joint_count,
                                 const vrrig_packet_desc *desc, void *buffer, uint64_t capacity, uint64_t *out_size,
                                 vrrig_error *error)
{
    vrrig_packet_desc options;
    vrrig_packet_desc_init(&options, sizeof options);
    VRRIGI_REQUIRE(error, packer);
    VRRIGI_REQUIRE(error, out_size);
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    const uint32_t size = options.fingers ? VRRIG_MAX_PACKET_SIZE : VRRIG_BODY_PACKET_SIZE;
    *out_size = size;
    if (!buffer)
        return VRRIG_OK;
    if (capacity < size)
        return VRRIGI_FAIL(error, VRRIG_ERROR_CAPACITY, "the packet takes %u bytes, and the buffer holds %u", size,
                           (unsigned)capacity);
    VRRIGI_TRY(vrrigi_skeleton_check_pose(packer->skeleton, pose, joint_count, error));
    VRRIGI_TRY(check_moment(packer, pose, &options, error));
    vrrigi_snapshot snapshot;
    take_snapshot(packer, pose, &options, &snapshot);
    for (int i = 0; i < vrrigi_snapshot_count(&snapshot); i++)
        if (!f_all_finite(snapshot.rotations[i].raw, 4))
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the pose is beyond measure at the %s",
                               vrrig_bone_name(vrrigi_packet_bone(i)));
    return vrrigi_packet_write(&snapshot, buffer, error);
}

static void pose_fingers(const vrrigi_t_pose *avatar, const vrrigi_snapshot *snapshot, quat *rotation,
                         vrrig_transform *out)
{
    for (int i = VRRIGI_BODY_BONE_COUNT; i < VRRIGI_PACKET_BONES; i++) {
        const vrrig_bone bone = vrrigi_packet_bone(i);
        rotation[bone] = quat_mul(rotation[hand_of(bone)], snapshot->rotations[i]);
        if (avatar->joint[bone] != VRRIG_NONE)
            vrrigi_t_pose_write_bone(avatar, rotation, bone, out);
    }
}

vrrig_transform vrrigi_packer_pose(vrrig_packer *packer, const vrrigi_snapshot *snapshot, vrrig_transform *out)
{
    const vrrigi_t_pose *avatar = &packer->avatar;
    vrrigi_body_pose body;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        body.rotation[bone] = snapshot->rotations[VRRIG_BONE_HEAD];
    for (int i = 0; i < VRRIGI_BODY_BONE_COUNT; i++)
        body.rotation[vrrigi_body_bones[i]] = snapshot->rotations[i];
    body.position[VRRIG_BONE_HIPS] =
        v3_sub(rest_pelvis(avatar), hips_to_pelvis(avatar, body.rotation[VRRIG_BONE_HIPS]));

    memcpy(out, packer->skeleton->rest, packer->skeleton->joint_count * sizeof *out);
    vrrigi_t_pose_write(avatar, body.rotation, body.position[VRRIG_BONE_HIPS], out);
    for (int limb = 0; limb < VRRIGI_LIMB_COUNT; limb++)
        if (packer->zigzags[limb].count) {
            vrrigi_t_pose_place(avatar, &body);
            vrrigi_zigzag_fold(&packer->zigzags[limb], limb, avatar, &body, 1, out);
        }
    if (snapshot->has_fingers)
        pose_fingers(avatar, snapshot, body.rotation, out);
    (void)vrrig_twister_apply(packer->twister, out, packer->skeleton->joint_count, NULL);

    const float scale = snapshot->leg_length / avatar->leg_length;
    vrrig_transform root = transform_make(v3_add_scaled(snapshot->pelvis, rest_pelvis(avatar), -scale), QUAT_IDENTITY);
    v3_store(root.scale, v3_make(scale, scale, scale));
    return root;
}

vrrig_result vrrig_packer_decode(vrrig_packer *packer, const void *data, uint64_t size, vrrig_transform *out,
                                 uint32_t capacity, vrrig_transform *out_root, vrrig_error *error)
{
    vrrigi_snapshot snapshot;
    VRRIGI_REQUIRE(error, packer);
    VRRIGI_REQUIRE(error, out_root);
    VRRIGI_REQUIRE_ROOM(error, out, capacity, packer->skeleton->joint_count, "joints");
    VRRIGI_TRY(vrrigi_packet_read(data, size, &snapshot, error));
    vrrig_twister_reset(packer->twister);
    *out_root = vrrigi_packer_pose(packer, &snapshot, out);
    return VRRIG_OK;
}
