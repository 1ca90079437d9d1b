#include "skeleton/skeleton.h"

#include "core/abi.h"
#include "skeleton/humanoid.h"

#include <stdio.h>

static const vrrig_skeleton_desc defaults = {.size = sizeof defaults};

const char *vrrigi_transform_fault(const vrrig_transform *transform)
{
    if (!f_all_finite(transform->position, 3))
        return "has a position that is NaN or infinite";
    if (!f_all_finite(transform->scale, 3))
        return "has a scale that is NaN or infinite";
    return quat_is_usable(quat_load(transform->rotation)) ? NULL : "has a rotation that is zero, NaN or infinite";
}

static vrrig_result read_names(vrrigi_job *job, vrrig_skeleton *skeleton, const char *const *names)
{
    VRRIGI_OWNED(job, skeleton, skeleton->names, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        char numbered[16];
        snprintf(numbered, sizeof numbered, "joint%u", j);
        const char *name = names && names[j] ? names[j] : numbered;
        VRRIGI_SET(skeleton->names[j], vrrigi_string_copy(job, &skeleton->handle.arena, name));
    }
    return VRRIG_OK;
}

static bool is_on_cycle(const int32_t *parents, uint32_t count, uint32_t joint)
{
    uint32_t above = joint;
    for (uint32_t steps = 0; steps < count && above < count; steps++) {
        above = (uint32_t)parents[above];
        if (above == joint)
            return true;
    }
    return false;
}

static vrrig_result read_parents(vrrigi_job *job, vrrig_skeleton *skeleton, const int32_t *parents)
{
    VRRIGI_REQUIRE(job->error, parents);
    VRRIGI_OWNED(job, skeleton, skeleton->parents, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const int32_t parent = skeleton->parents[j] = parents[j];
        if (parent >= VRRIG_NONE && parent < (int32_t)j)
            continue;
        const char *fault = (uint32_t)parent >= skeleton->joint_count        ? "which is out of range"
                            : is_on_cycle(parents, skeleton->joint_count, j) ? "which makes a cycle"
                                                                             : "and parents must come first";
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "joint %u (\"%s\") has the parent %d, %s", j,
                           skeleton->names[j], parent, fault);
    }
    return VRRIG_OK;
}

static vrrig_result read_rest(vrrigi_job *job, vrrig_skeleton *skeleton, const vrrig_transform *rest)
{
    VRRIGI_REQUIRE(job->error, rest);
    VRRIGI_OWNED(job, skeleton, skeleton->rest, skeleton->joint_count);
    VRRIGI_OWNED(job, skeleton, skeleton->bind, skeleton->joint_count);
    VRRIGI_OWNED(job, skeleton, skeleton->positions, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const char *fault = vrrigi_transform_fault(&rest[j]);
        if (fault)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "joint %u (\"%s\") %s", j, skeleton->names[j], fault);
        skeleton->rest[j] = rest[j];
        quat_store(skeleton->rest[j].rotation, quat_settle(quat_load(rest[j].rotation)));

        const int32_t parent = skeleton->parents[j];
        const m4 local = m4_from_transform(&skeleton->rest[j]);
        const m4 bind = parent == VRRIG_NONE ? local : m4_mul(skeleton->bind[parent], local);
        skeleton->bind[j] = bind;
        skeleton->positions[j] = m4_position(bind);
        if (!isnormal(m4_determinant(bind)) || !f_all_finite(skeleton->positions[j].raw, 3))
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "joint %u (\"%s\") is scaled to nothing or beyond measure",
                               j, skeleton->names[j]);
    }
    return VRRIG_OK;
}

static vrrig_result read_humanoid(vrrig_skeleton *skeleton, const int32_t *humanoid, vrrig_error *error)
{
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const int32_t joint = skeleton->humanoid[bone] = humanoid[bone];
        if (joint < VRRIG_NONE || joint >= (int32_t)skeleton->joint_count)
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the humanoid map gives %s joint %d of %u",
                               vrrig_bone_name(bone), joint, skeleton->joint_count);
        for (vrrig_bone earlier = 0; earlier < bone && joint != VRRIG_NONE; earlier++)
            if (humanoid[earlier] == joint)
                return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the humanoid map gives \"%s\" to both %s and %s",
                                   skeleton->names[joint], vrrig_bone_name(earlier), vrrig_bone_name(bone));
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_skeleton_create(vrrigi_job *job, const vrrig_skeleton_desc *desc, vrrig_skeleton **out)
{
    if (desc->joint_count == 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "the skeleton is empty: it has no joints");
    if (desc->joint_count > VRRIG_MAX_JOINTS)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "the skeleton has %u joints, and the limit is %d",
                           desc->joint_count, VRRIG_MAX_JOINTS);
    vrrig_skeleton *skeleton;
    VRRIGI_NEW_HANDLE(job, skeleton);
    skeleton->joint_count = desc->joint_count;
    VRRIGI_TRY(read_names(job, skeleton, desc->names));
    VRRIGI_TRY(read_parents(job, skeleton, desc->parents));
    VRRIGI_TRY(read_rest(job, skeleton, desc->rest));
    VRRIGI_OWNED(job, skeleton, skeleton->deforms, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        skeleton->deforms[j] = !desc->deforms || desc->deforms[j];
    VRRIGI_TRY(desc->humanoid ? read_humanoid(skeleton, desc->humanoid, job->error)
                              : vrrigi_humanoid_find(job, skeleton));
    *out = skeleton;
    return VRRIG_OK;
}

vrrig_skeleton_desc vrrigi_skeleton_describe(const vrrig_skeleton *skeleton)
{
    vrrig_skeleton_desc desc = defaults;
    desc.joint_count = skeleton->joint_count;
    desc.parents = skeleton->parents;
    desc.rest = skeleton->rest;
    desc.names = skeleton->names;
    desc.deforms = skeleton->deforms;
    desc.humanoid = skeleton->humanoid;
    return desc;
}

vrrig_result vrrigi_skeleton_check_pose(const vrrig_skeleton *skeleton, const vrrig_transform *pose,
                                        uint32_t joint_count, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, pose);
    if (joint_count != skeleton->joint_count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the pose has %u joints, and the skeleton %u", joint_count,
                           skeleton->joint_count);
    return VRRIG_OK;
}

void vrrig_skeleton_desc_init(vrrig_skeleton_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

vrrig_result vrrig_skeleton_create(vrrig_context *context, const vrrig_skeleton_desc *desc, vrrig_skeleton **out,
                                   vrrig_error *error)
{
    VRRIGI_REQUIRE(error, out);
    vrrig_skeleton_desc options = defaults;
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, vrrigi_skeleton_create(&job, &options, out));
}

void vrrig_skeleton_destroy(vrrig_skeleton *skeleton)
{
    vrrigi_release(skeleton);
}

vrrig_skeleton *vrrig_skeleton_retain(const vrrig_skeleton *skeleton)
{
    return vrrigi_retain(skeleton);
}

uint32_t vrrig_skeleton_joint_count(const vrrig_skeleton *skeleton)
{
    return skeleton ? skeleton->joint_count : 0;
}

const char *vrrig_skeleton_joint_name(const vrrig_skeleton *skeleton, uint32_t joint)
{
    return skeleton && joint < skeleton->joint_count ? skeleton->names[joint] : NULL;
}

int32_t vrrig_skeleton_joint_parent(const vrrig_skeleton *skeleton, uint32_t joint)
{
    return skeleton && joint < skeleton->joint_count ? skeleton->parents[joint] : VRRIG_NONE;
}

uint32_t vrrig_skeleton_joint_deforms(const vrrig_skeleton *skeleton, uint32_t joint)
{
    return skeleton && joint < skeleton->joint_count && skeleton->deforms[joint];
}

vrrig_result vrrig_skeleton_get_rest(const vrrig_skeleton *skeleton, vrrig_transform *out, uint32_t capacity,
                                     vrrig_error *error)
{
    VRRIGI_REQUIRE(error, skeleton);
    return vrrigi_array_write(out, capacity, 0, skeleton->rest, skeleton->joint_count, sizeof *out, "joints", error);
}

vrrig_result vrrig_skeleton_get_matrices(const vrrig_skeleton *skeleton, const vrrig_transform *pose, vrrig_matrix *out,
                                         uint32_t joint_count, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, skeleton);
    VRRIGI_REQUIRE(error, out);
    if (!pose)
        pose = skeleton->rest;
    VRRIGI_TRY(vrrigi_skeleton_check_pose(skeleton, pose, joint_count, error));
    for (uint32_t j = 0; j < joint_count; j++) {
        const int32_t parent = skeleton->parents[j];
        const m4 local = m4_from_transform(&pose[j]);
        m4_store(out[j].m, parent == VRRIG_NONE ? local : m4_mul(m4_load(out[parent].m), local));
    }
    return VRRIG_OK;
}
