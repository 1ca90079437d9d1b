#include <vrrig/twist.h>

#include "skeleton/twist_joints.h"

// Beyond this the joints unwind, to meet a whole turn at rest. So a roll that was followed the wrong way round heals.
#define FULLY_FOLLOWED RADIANS(300)

// No wrist rolls this far in a frame: such a step is a cut, and says nothing of the way round.
#define LARGEST_STEP RADIANS(135)

typedef struct twist_joint {
    quat rest; // in the frame of the bone
    int32_t joint;
    int32_t carried; // its child on the way to the bone's end, or VRRIG_NONE
    float share;
} twist_joint;

// A forearm's roll is that of the hand on it. An upper arm's is its own on its parent.
typedef struct twist_bone {
    quat neutral; // of `roller` in the frame of `base`, where there is no roll
    v3 axis;      // in the frame of the bone
    v3 roll_axis; // in the frame of the roller
    int32_t start, base, roller;
    float roll;
    uint32_t first, count;
} twist_bone;

struct vrrig_twister {
    vrrigi_handle handle;
    const vrrig_skeleton *skeleton;
    uint32_t bone_count, joint_count;
    twist_bone bones[VRRIGI_TWIST_BONE_COUNT];
    twist_joint joints[VRRIGI_TWIST_BONE_COUNT * VRRIGI_TWIST_JOINTS_PER_BONE];
};

// The rotation of `joint` in the frame of `base`; VRRIG_NONE is model space.
static quat rotation_in(const vrrig_skeleton *skeleton, const vrrig_transform *pose, int32_t base, int32_t joint)
{
    quat to_joint = QUAT_IDENTITY, to_base = QUAT_IDENTITY;
    while (joint != base) {
        int32_t *later = joint > base ? &joint : &base;
        quat *path = joint > base ? &to_joint : &to_base;
        *path = quat_mul(quat_load(pose[*later].rotation), *path);
        *later = skeleton->parents[*later];
    }
    return quat_mul(quat_inverse(to_base), to_joint);
}

static v3 direction_in(const vrrig_skeleton *skeleton, int32_t base, int32_t from, int32_t to)
{
    const v3 line = v3_sub(skeleton->positions[to], skeleton->positions[from]);
    return v3_unit(m4_direction(m4_inverse(skeleton->bind[base]), line));
}

static int32_t child_towards(const vrrig_skeleton *skeleton, int32_t joint, int32_t descendant)
{
    while (descendant != VRRIG_NONE && skeleton->parents[descendant] != joint)
        descendant = skeleton->parents[descendant];
    return descendant;
}

static void add_bone(vrrig_twister *twister, const vrrigi_twist_bone *found, int32_t twin)
{
    const vrrig_skeleton *skeleton = twister->skeleton;
    twist_bone *bone = &twister->bones[twister->bone_count++];
    bone->start = found->start;
    bone->base = found->is_forearm ? found->start : skeleton->parents[found->start];
    bone->roller = found->is_forearm ? found->end : found->start;
    bone->axis = direction_in(skeleton, found->start, found->start, found->end);
    bone->roll_axis = quat_rotate(rotation_in(skeleton, skeleton->rest, bone->roller, found->start), bone->axis);
    bone->neutral = rotation_in(skeleton, skeleton->rest, bone->base, bone->roller);

    // Roll has no meaning opposite the neutral direction. Pointing that outwards puts the trouble inside the chest.
    if (!found->is_forearm && twin != VRRIG_NONE)
        bone->neutral =
            quat_mul(bone->neutral, quat_between(bone->axis, direction_in(skeleton, found->start, twin, found->start)));

    bone->first = twister->joint_count;
    bone->count = found->count;
    for (uint32_t i = 0; i < found->count; i++) {
        twister->joints[twister->joint_count++] = (twist_joint){
            .rest = rotation_in(skeleton, skeleton->rest, found->start, found->joints[i]),
            .joint = found->joints[i],
            .carried = child_towards(skeleton, found->joints[i], found->end),
            // An upper arm already has all of its roll, so its twist joints turn back.
            .share = found->is_forearm ? found->along[i] : found->along[i] - 1,
        };
    }
}

static vrrig_result create(vrrigi_job *job, const vrrig_skeleton *skeleton, vrrig_twister **out)
{
    vrrig_twister *twister;
    VRRIGI_NEW_HANDLE(job, twister);
    VRRIGI_TRY(vrrigi_hold(job, twister, skeleton));
    twister->skeleton = skeleton;
    vrrigi_twist_bone found[VRRIGI_TWIST_BONE_COUNT];
    vrrigi_twist_joints_find(skeleton, found);
    for (uint32_t i = 0; i < VRRIGI_TWIST_BONE_COUNT; i++)
        if (found[i].count > 0)
            add_bone(twister, &found[i], found[i ^ 1].start);
    *out = twister;
    return VRRIG_OK;
}

vrrig_result vrrig_twister_create(vrrig_context *context, const vrrig_skeleton *skeleton, vrrig_twister **out,
                                  vrrig_error *error)
{
    VRRIGI_REQUIRE(error, skeleton);
    VRRIGI_REQUIRE(error, out);
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, create(&job, skeleton, out));
}

void vrrig_twister_destroy(vrrig_twister *twister)
{
    vrrigi_release(twister);
}

uint32_t vrrig_twister_joint_count(const vrrig_twister *twister)
{
    return twister ? twister->joint_count : 0;
}

int32_t vrrig_twister_joint(const vrrig_twister *twister, uint32_t index)
{
    return twister && index < twister->joint_count ? twister->joints[index].joint : VRRIG_NONE;
}

// Takes the roll that lies nearest to the last, and returns what the joints should share.
static float follow_roll(twist_bone *bone, float wrapped)
{
    const float step = f_wrap_angle(wrapped - bone->roll);
    const float turns = roundf((bone->roll + step - wrapped) / (2 * VRRIGI_PI));
    const float roll = wrapped + 2 * VRRIGI_PI * turns;
    bone->roll = fabsf(step) < LARGEST_STEP && fabsf(roll) < 2 * VRRIGI_PI ? roll : wrapped;
    return bone->roll * f_ramp(fabsf(bone->roll), 2 * VRRIGI_PI, FULLY_FOLLOWED);
}

static void turn_joint(const vrrig_skeleton *skeleton, vrrig_transform *pose, const twist_bone *bone,
                       const twist_joint *twist, float roll)
{
    const quat wanted = quat_mul(quat_about(bone->axis, twist->share * roll), twist->rest);
    const quat local =
        quat_unit(quat_mul(rotation_in(skeleton, pose, skeleton->parents[twist->joint], bone->start), wanted));
    if (twist->carried != VRRIG_NONE) {
        vrrig_transform *child = &pose[twist->carried];
        const quat back = quat_mul(quat_inverse(local), quat_load(pose[twist->joint].rotation));
        quat_store(child->rotation, quat_unit(quat_mul(back, quat_load(child->rotation))));
        v3_store(child->position, quat_rotate(back, v3_load(child->position)));
    }
    quat_store(pose[twist->joint].rotation, local);
}

vrrig_result vrrig_twister_apply(vrrig_twister *twister, vrrig_transform *pose, uint32_t joint_count,
                                 vrrig_error *error)
{
    VRRIGI_REQUIRE(error, twister);
    const vrrig_skeleton *skeleton = twister->skeleton;
    VRRIGI_TRY(vrrigi_skeleton_check_pose(skeleton, pose, joint_count, error));

    float rolls[VRRIGI_TWIST_BONE_COUNT];
    for (uint32_t b = 0; b < twister->bone_count; b++) {
        const twist_bone *bone = &twister->bones[b];
        const quat turn = quat_mul(quat_inverse(bone->neutral), rotation_in(skeleton, pose, bone->base, bone->roller));
        if (!quat_is_usable(turn))
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the rotation of \"%s\" is zero, NaN or infinite",
                               skeleton->names[bone->roller]);
        rolls[b] = quat_twist(turn, bone->roll_axis);
    }
    for (uint32_t b = 0; b < twister->bone_count; b++) {
        twist_bone *bone = &twister->bones[b];
        const float roll = follow_roll(bone, rolls[b]);
        for (uint32_t i = 0; i < bone->count; i++)
            turn_joint(skeleton, pose, bone, &twister->joints[bone->first + i], roll);
    }
    return VRRIG_OK;
}

void vrrig_twister_reset(vrrig_twister *twister)
{
    for (uint32_t b = 0; twister && b < twister->bone_count; b++)
        twister->bones[b].roll = 0;
}
