#include "chains.h"

uint32_t rig_add_chain(rig *r, int32_t parent, v3 step, uint32_t bones)
{
    for (uint32_t i = 0; i < bones; i++) {
        r->parents[r->count] = parent;
        r->pose[r->count] = transform_make(step, QUAT_IDENTITY);
        parent = (int32_t)r->count++;
    }
    return r->count - 1;
}

void rig_scramble_axes(rig *r, vrrigi_random *random)
{
    quat axes[MOST_JOINTS];
    for (uint32_t j = 0; j < r->count; j++) {
        const quat back = r->parents[j] == VRRIG_NONE ? QUAT_IDENTITY : quat_inverse(axes[r->parents[j]]);
        axes[j] = random_rotation(random, VRRIGI_PI);
        v3_store(r->pose[j].position, quat_rotate(back, v3_load(r->pose[j].position)));
        quat_store(r->pose[j].rotation, quat_mul(back, quat_mul(quat_load(r->pose[j].rotation), axes[j])));
    }
}

void rig_finish(rig *r)
{
    vrrig_skeleton_desc desc;
    vrrig_skeleton_desc_init(&desc, sizeof desc);
    desc.joint_count = r->count;
    desc.parents = r->parents;
    desc.rest = r->pose;
    ASSERT_OK(vrrig_skeleton_create(context, &desc, &r->skeleton, &error));
    test_keep(r->skeleton);
}

void rig_rest(rig *r)
{
    ASSERT_OK(vrrig_skeleton_get_rest(r->skeleton, r->pose, MOST_JOINTS, &error));
}

vrrigi_frame rig_frame(const rig *r, uint32_t joint)
{
    // Through the library's matrices, which share no code with the solvers.
    vrrig_matrix matrices[MOST_JOINTS];
    ASSERT_OK(vrrig_skeleton_get_matrices(r->skeleton, r->pose, matrices, r->count, &error));
    const m4 m = m4_load(matrices[joint].m);
    return (vrrigi_frame){m4_rotation(m), m4_position(m), v3_length(m4_column(m, 0))};
}

vrrig_ik_goal goal_at(uint32_t joint, uint32_t root, v3 position)
{
    return (vrrig_ik_goal){joint, root, {position.x, position.y, position.z}, .position_weight = 1};
}

void goal_set_rotation(vrrig_ik_goal *goal, quat rotation)
{
    quat_store(goal->rotation, rotation);
    goal->rotation_weight = 1;
}

void goal_set_pole(vrrig_ik_goal *goal, v3 pole)
{
    v3_store(goal->pole, pole);
    goal->pole_weight = 1;
}
