#include "autorig/scan/joints.h"

vrrig_result vrrigi_joints_move(vrrigi_job *job, const vrrig_skeleton *skeleton, const v3 *positions, const quat *turns,
                                vrrig_skeleton **out)
{
    vrrig_transform *rest;
    m4 *bind;
    VRRIGI_SCRATCH(job, rest, skeleton->joint_count);
    VRRIGI_SCRATCH(job, bind, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const m4 above = skeleton->parents[j] == VRRIG_NONE ? m4_identity() : bind[skeleton->parents[j]];
        rest[j] = skeleton->rest[j];
        if (turns) {
            const quat axes = quat_mul(turns[j], m4_rotation(skeleton->bind[j]));
            rest[j] = transform_make(V3_ZERO, quat_mul(quat_inverse(m4_rotation(above)), axes));
        }
        v3_store(rest[j].position, m4_direction(m4_inverse(above), v3_sub(positions[j], m4_position(above))));
        bind[j] = m4_mul(above, m4_from_transform(&rest[j]));
    }
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(skeleton);
    desc.rest = rest;
    return vrrigi_skeleton_create(job, &desc, out);
}

static void destroy_editor(void *editor)
{
    vrrig_editor_destroy(editor);
}

vrrig_result vrrigi_joints_edit(vrrigi_job *job, const vrrig_skeleton *skeleton, vrrig_editor **out)
{
    VRRIGI_TRY(vrrig_editor_create(job->context, skeleton, out, job->error));
    return vrrigi_defer(job, &job->scratch, destroy_editor, *out);
}
