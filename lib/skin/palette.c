#include "skin/palette.h"

#include "core/context.h"

static void store_rows(float *rows, m4 m)
{
    memcpy(rows, glms_mat4_transpose(m).raw, VRRIGI_MATRIX_FLOATS * sizeof *rows);
}

// A dual quaternion cannot scale. So a joint's motion is split into a scaling about its place at rest, which is
// blended linearly, and a rigid motion after that.
static void split_motion(vrrig_palette *palette, uint32_t joint, m4 motion)
{
    const v3 pivot = palette->skeleton->positions[joint];
    const quat rotation = m4_rotation(motion);
    const v3 shift = v3_sub(m4_position(palette->posed[joint]), quat_rotate(rotation, pivot));
    float *dual_quat = palette->dual_quats + (size_t)joint * VRRIGI_DUAL_QUAT_FLOATS;
    quat_store(dual_quat, rotation);
    quat_store(dual_quat + 4, quat_mul(quat_make(shift.x / 2, shift.y / 2, shift.z / 2, 0), rotation));

    v3 axes[3];
    for (int a = 0; a < 3; a++) {
        axes[a] = quat_unrotate(rotation, m4_column(motion, a));
        palette->is_scaled |= v3_distance2(axes[a], m4_column(m4_identity(), a)) > f_square(1e-5f);
    }
    m4 scaling = m4_from_columns(axes[0], axes[1], axes[2], V3_ZERO);
    v3_store(scaling.raw[3], v3_sub(pivot, m4_direction(scaling, pivot)));
    store_rows(palette->matrices + (size_t)joint * VRRIGI_MATRIX_FLOATS, scaling);
}

static m4 motion_of(const vrrig_palette *palette, uint32_t joint)
{
    return m4_mul(palette->posed[joint], palette->inverse_bind[joint]);
}

vrrig_result vrrig_palette_set_pose(vrrig_palette *palette, const vrrig_transform *pose, uint32_t joint_count,
                                    vrrig_error *error)
{
    VRRIGI_REQUIRE(error, palette);
    const vrrig_skeleton *skeleton = palette->skeleton;
    VRRIGI_TRY(vrrigi_skeleton_check_pose(skeleton, pose, joint_count, error));
    for (uint32_t j = 0; j < joint_count; j++) {
        const char *fault = vrrigi_transform_fault(&pose[j]);
        if (fault)
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "in the pose, \"%s\" %s", skeleton->names[j], fault);
    }

    VRRIGI_TRY(vrrig_skeleton_get_matrices(skeleton, pose, (vrrig_matrix *)palette->posed, joint_count, error));
    palette->is_scaled = false;
    for (uint32_t j = 0; j < joint_count; j++) {
        if (palette->skinning == VRRIG_SKINNING_DUAL_QUAT)
            split_motion(palette, j, motion_of(palette, j));
        else
            store_rows(palette->matrices + (size_t)j * VRRIGI_MATRIX_FLOATS, motion_of(palette, j));
    }
    return VRRIG_OK;
}

vrrig_result vrrig_palette_get_matrices(const vrrig_palette *palette, vrrig_matrix *out, uint32_t capacity,
                                        vrrig_error *error)
{
    VRRIGI_REQUIRE(error, palette);
    VRRIGI_REQUIRE_ROOM(error, out, capacity, palette->skeleton->joint_count, "matrices");
    for (uint32_t j = 0; j < palette->skeleton->joint_count; j++)
        m4_store(out[j].m, motion_of(palette, j));
    return VRRIG_OK;
}

static vrrig_result create(vrrigi_job *job, const vrrig_skeleton *skeleton, vrrig_skinning skinning,
                           vrrig_palette **out)
{
    const size_t count = skeleton->joint_count;
    vrrig_palette *palette;
    VRRIGI_NEW_HANDLE(job, palette);
    VRRIGI_TRY(vrrigi_hold(job, palette, skeleton));
    palette->skeleton = skeleton;
    palette->skinning = skinning;
    palette->kernels = job->context->has_avx2 ? vrrigi_skin_kernels_avx2() : vrrigi_skin_kernels_128();
    VRRIGI_OWNED(job, palette, palette->inverse_bind, count);
    VRRIGI_OWNED(job, palette, palette->posed, count);
    VRRIGI_OWNED(job, palette, palette->matrices, count * VRRIGI_MATRIX_FLOATS);
    if (skinning == VRRIG_SKINNING_DUAL_QUAT)
        VRRIGI_OWNED(job, palette, palette->dual_quats, count * VRRIGI_DUAL_QUAT_FLOATS);
    for (size_t j = 0; j < count; j++)
        palette->inverse_bind[j] = m4_inverse(skeleton->bind[j]);
    VRRIGI_TRY(vrrig_palette_set_pose(palette, skeleton->rest, skeleton->joint_count, job->error));
    *out = palette;
    return VRRIG_OK;
}

vrrig_result vrrig_palette_create(vrrig_context *context, const vrrig_skeleton *skeleton, vrrig_skinning skinning,
                                  vrrig_palette **out, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, skeleton);
    VRRIGI_REQUIRE(error, out);
    if (skinning != VRRIG_SKINNING_LINEAR && skinning != VRRIG_SKINNING_DUAL_QUAT)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no skinning method %u", skinning);
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, create(&job, skeleton, skinning, out));
}

void vrrig_palette_destroy(vrrig_palette *palette)
{
    vrrigi_release(palette);
}
