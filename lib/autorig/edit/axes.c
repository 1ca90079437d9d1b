// Joint axes that follow one rule throughout a skeleton.
#include "autorig/edit/editor.h"

#include "humanoid/t_pose.h"

// A bone whose cosine to the front is above this takes its roll from the vertical.
#define POINTS_FORWARD 0.8f

typedef struct bearing {
    quat turn;    // from the T-pose to the rest pose; the identity in a rig that is no humanoid
    int32_t next; // the joint that the bone points at
    float reach;  // the length of the longest chain below
} bearing;

static void find_turns(const vrrigi_draft *draft, bearing *bearings)
{
    vrrigi_t_pose t;
    const bool is_humanoid = vrrigi_t_pose_init(&t, draft->before, NULL) == VRRIG_OK;
    for (uint32_t j = 0; j < draft->count; j++) {
        const vrrigi_draft_joint *joint = &draft->joints[j];
        bearings[j].turn = joint->parent == VRRIG_NONE ? QUAT_IDENTITY : bearings[joint->parent].turn;
        if (is_humanoid && joint->role != VRRIG_NONE)
            bearings[j].turn = quat_mul(m4_rotation(joint->bind), quat_inverse(t.axes[joint->role]));
    }
}

static void follow_longest_chains(const vrrig_skeleton *skeleton, bearing *bearings)
{
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        bearings[j].next = VRRIG_NONE;
    for (uint32_t j = skeleton->joint_count; j-- > 0;) {
        const int32_t parent = skeleton->parents[j];
        if (parent == VRRIG_NONE)
            continue;
        const float length = v3_distance(skeleton->positions[j], skeleton->positions[parent]);
        if (length > 0 && length + bearings[j].reach > bearings[parent].reach) {
            bearings[parent].reach = length + bearings[j].reach;
            bearings[parent].next = (int32_t)j;
        }
    }
}

// A humanoid's trunk points up whatever hangs from it, and its hands along the arm.
static v3 bone_direction(const vrrigi_draft *draft, const bearing *bearings, uint32_t j)
{
    const vrrig_skeleton *skeleton = draft->before;
    const int32_t role = draft->joints[j].role;
    int32_t next = bearings[j].next;
    if (role == VRRIG_BONE_LEFT_HAND || role == VRRIG_BONE_RIGHT_HAND)
        return quat_rotate(bearings[j].turn, role == VRRIG_BONE_LEFT_HAND ? V3_X : v3_negate(V3_X));
    if (role == VRRIG_BONE_HEAD)
        return quat_rotate(bearings[j].turn, V3_Y);
    if (role != VRRIG_NONE && role < VRRIG_BONE_HEAD)
        for (int32_t above = VRRIG_BONE_HEAD; above > role; above--)
            next = skeleton->humanoid[above] != VRRIG_NONE ? skeleton->humanoid[above] : next;
    return next == VRRIG_NONE ? V3_ZERO : v3_unit(v3_sub(skeleton->positions[next], skeleton->positions[j]));
}

// A joint with nothing to point at keeps its parent's axes.
static quat bone_axes(const vrrigi_draft *draft, const bearing *bearings, uint32_t j)
{
    const v3 along = bone_direction(draft, bearings, j);
    const int32_t parent = draft->joints[j].parent;
    if (v3_length2(along) == 0)
        return parent == VRRIG_NONE ? QUAT_IDENTITY : m4_rotation(draft->joints[parent].bind);
    const v3 front = quat_rotate(bearings[j].turn, V3_Z), up = quat_rotate(bearings[j].turn, V3_Y);
    return quat_from_xy(v3_cross(along, fabsf(v3_dot(along, front)) > POINTS_FORWARD ? up : front), along);
}

static vrrig_result set_axes(vrrigi_draft *draft, const vrrigi_edit *edit)
{
    if (edit->flags > VRRIG_JOINT_AXES_BONE)
        return VRRIGI_FAIL(draft->job->error, VRRIG_ERROR_ARGUMENT, "%u is no VRRIG_JOINT_AXES_* rule", edit->flags);
    bearing *bearings;
    VRRIGI_SCRATCH(draft->job, bearings, draft->count);
    find_turns(draft, bearings);
    follow_longest_chains(draft->before, bearings);
    for (uint32_t j = 0; j < draft->count; j++) {
        const quat axes = edit->flags == VRRIG_JOINT_AXES_BONE ? bone_axes(draft, bearings, j) : QUAT_IDENTITY;
        const vrrig_transform frame = transform_make(draft->before->positions[j], axes);
        draft->joints[j].bind = m4_from_transform(&frame);
    }
    return VRRIG_OK;
}

vrrig_result vrrig_editor_set_axes(vrrig_editor *editor, vrrig_joint_axes axes, vrrig_error *error)
{
    return vrrigi_editor_apply(editor, set_axes, (vrrigi_edit){.flags = axes}, error);
}
