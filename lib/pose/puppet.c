#include "pose/puppet.h"

#include "humanoid/anatomy.h"
#include "ik/two_bone.h"
#include "pose/runs.h"

#define HUMANOID_GRIPS 15
#define MOST_SCALING 1000

// Shares of the puppet's size.
#define GRIP_RADIUS 0.022f
#define NEAR_GROUND 0.1f

// A bend's handle stands off from its joint by this share of the chain, so that a straight limb can be turned by it.
#define BEND_LEVER 0.18f

static const char *const limb_grip_names[VRRIGI_LIMB_COUNT][3] = {{"leftWrist", "leftElbow", "leftHand"},
                                                                  {"rightWrist", "rightElbow", "rightHand"},
                                                                  {"leftAnkle", "leftKnee", "leftFoot"},
                                                                  {"rightAnkle", "rightKnee", "rightFoot"}};

static vrrigi_grip *add_grip(vrrigi_puppet *puppet, const char *name, vrrig_handle_kind kind, int32_t joint,
                             int32_t chain)
{
    const float size = kind == VRRIG_HANDLE_ROOT ? 1.4f : kind == VRRIG_HANDLE_END ? 1.1f : 0.85f;
    vrrigi_grip *grip = &puppet->grips[puppet->grip_count++];
    *grip = (vrrigi_grip){name, kind, joint, chain, .radius = size * GRIP_RADIUS * puppet->size};
    return grip;
}

// `offset` is in the T-pose.
static void add_bone_grip(vrrigi_puppet *puppet, const char *name, vrrig_handle_kind kind, vrrig_bone bone,
                          int32_t chain, v3 offset)
{
    vrrigi_grip *grip = add_grip(puppet, name, kind, puppet->t.joint[bone], chain);
    grip->bone = bone;
    grip->offset = quat_unrotate(puppet->t.axes[bone], offset);
}

static void string_limb(vrrigi_puppet *puppet, int limb)
{
    const vrrigi_t_pose *t = &puppet->t;
    const vrrigi_limb_parts *parts = &vrrigi_limbs[limb];
    const vrrig_bone upper = parts->bone, lower = upper + 1, end = upper + 2;
    const v3 *at = t->position;
    const float length = v3_distance(at[upper], at[lower]) + v3_distance(at[lower], at[end]);
    puppet->chains[limb] = (vrrigi_chain){t->joint[upper], t->joint[end], length, true, is_leg(limb)};

    const v3 bulge = v3_scale(v3_cross(parts->along, parts->hinge), BEND_LEVER * length);
    const v3 tip = is_leg(limb) ? v3_make(0, -0.5f * t->ankle_height, 0.14f * puppet->size)
                                : v3_scale(parts->along, 0.13f * puppet->size);
    add_bone_grip(puppet, limb_grip_names[limb][0], VRRIG_HANDLE_END, end, limb, V3_ZERO);
    add_bone_grip(puppet, limb_grip_names[limb][1], VRRIG_HANDLE_BEND, lower, limb, bulge);
    add_bone_grip(puppet, limb_grip_names[limb][2], VRRIG_HANDLE_AIM, end, limb, tip);
}

static void string_humanoid(vrrigi_puppet *puppet)
{
    const vrrigi_t_pose *t = &puppet->t;
    const v3 *at = t->position;
    vrrigi_body_pose rest;
    vrrigi_t_pose_read(t, puppet->skeleton, puppet->skeleton->rest, &rest);
    const v3 hips = rest.position[VRRIG_BONE_HIPS];
    const float ankles = f_min(rest.position[VRRIG_BONE_LEFT_FOOT].y, rest.position[VRRIG_BONE_RIGHT_FOOT].y);
    puppet->root = t->joint[VRRIG_BONE_HIPS];
    puppet->size = at[VRRIG_BONE_HEAD].y;
    puppet->ground = v3_make(hips.x, ankles - t->ankle_height, hips.z);
    puppet->facing = quat_about(V3_Y, v3_yaw(quat_rotate(rest.rotation[VRRIG_BONE_HIPS], V3_Z)));

    vrrig_bone chest = VRRIG_BONE_UPPER_CHEST;
    while (t->joint[chest] == VRRIG_NONE)
        chest--;
    const v3 collar = v3_lerp(at[VRRIG_BONE_LEFT_UPPER_ARM], at[VRRIG_BONE_RIGHT_UPPER_ARM], 0.5f);
    const v3 ahead = v3_make(0, 0, 0.11f * puppet->size);
    add_bone_grip(puppet, "hips", VRRIG_HANDLE_ROOT, VRRIG_BONE_HIPS, VRRIG_NONE, V3_ZERO);
    add_bone_grip(puppet, "chest", VRRIG_HANDLE_AIM, chest, VRRIG_NONE, v3_sub(collar, at[chest]));
    add_bone_grip(puppet, "head", VRRIG_HANDLE_AIM, VRRIG_BONE_HEAD, VRRIG_NONE,
                  v3_add(v3_sub(t->eyes, at[VRRIG_BONE_HEAD]), ahead));
    for (int side = 0; side < 2; side++) {
        string_limb(puppet, VRRIGI_LEFT_ARM + side);
        string_limb(puppet, VRRIGI_LEFT_LEG + side);
    }
    puppet->chain_count = VRRIGI_LIMB_COUNT;
}

// The root is the lowest joint that carries every chain.
static void string_creature(vrrigi_puppet *puppet, const vrrig_chain *chains, uint32_t chain_count)
{
    const vrrig_skeleton *skeleton = puppet->skeleton;
    const v3 *at = skeleton->positions;
    v3 low = at[0], high = at[0];
    for (uint32_t joint = 1; joint < skeleton->joint_count; joint++) {
        low = v3_min(low, at[joint]);
        high = v3_max(high, at[joint]);
    }
    int32_t root = chain_count > 1 ? (int32_t)chains[0].root : 0;
    for (uint32_t i = 1; i < chain_count && root != VRRIG_NONE; i++)
        root = vrrigi_skeleton_common_ancestor(skeleton, root, (int32_t)chains[i].root);
    puppet->root = root == VRRIG_NONE ? 0 : root;
    puppet->size = v3_distance2(low, high) > 0 ? v3_largest(v3_sub(high, low)) : 1;
    const bool stands_on_zero = fabsf(low.y) < NEAR_GROUND * puppet->size;
    puppet->ground = v3_make(at[puppet->root].x, stands_on_zero ? 0 : low.y, at[puppet->root].z);
    puppet->facing = QUAT_IDENTITY;
    add_grip(puppet, "root", VRRIG_HANDLE_ROOT, puppet->root, VRRIG_NONE);
}

static vrrig_result add_bend_grip(vrrigi_job *job, vrrigi_puppet *puppet, int32_t index)
{
    const vrrig_skeleton *skeleton = puppet->skeleton;
    const vrrigi_chain *chain = &puppet->chains[index];
    const v3 *at = skeleton->positions;
    const v3 axis = v3_unit(v3_sub(at[chain->end], at[chain->root]));
    const int32_t middle = vrrigi_chain_middle(skeleton, chain->root, chain->end);
    if (middle == VRRIG_NONE)
        return VRRIG_OK;

    static const char suffix[] = ".bend";
    const size_t length = strlen(skeleton->names[chain->end]);
    char *name;
    VRRIGI_OWNED(job, puppet, name, length + sizeof suffix);
    memcpy(name, skeleton->names[chain->end], length);
    memcpy(name + length, suffix, sizeof suffix);

    const v3 bulge = v3_reject(v3_sub(at[middle], at[chain->root]), axis);
    const v3 any = v3_unit(v3_reject(fabsf(axis.y) > 0.7f ? V3_Z : V3_Y, axis));
    const v3 out = v3_length(bulge) > 0.01f * chain->length ? v3_unit(bulge) : any;
    add_grip(puppet, name, VRRIG_HANDLE_BEND, middle, index)->offset =
        quat_unrotate(m4_rotation(skeleton->bind[middle]), v3_scale(out, BEND_LEVER * chain->length));
    return VRRIG_OK;
}

static vrrig_result string_chain(vrrigi_job *job, vrrigi_puppet *puppet, vrrig_chain given)
{
    const vrrig_skeleton *skeleton = puppet->skeleton;
    const v3 *at = skeleton->positions;
    const int32_t index = (int32_t)puppet->chain_count++;
    vrrigi_chain *chain = &puppet->chains[index];
    *chain = (vrrigi_chain){.root = (int32_t)given.root, .end = (int32_t)given.end};
    float rise = 0;
    for (int32_t joint = chain->end; joint != chain->root; joint = skeleton->parents[joint]) {
        chain->length += v3_distance(at[joint], at[skeleton->parents[joint]]);
        rise = f_max(rise, at[skeleton->parents[joint]].y - at[chain->end].y);
    }
    chain->is_grounded = at[chain->end].y - puppet->ground.y < NEAR_GROUND * puppet->size && rise > chain->length / 4;
    add_grip(puppet, skeleton->names[chain->end], VRRIG_HANDLE_END, chain->end, index);
    return add_bend_grip(job, puppet, index);
}

static vrrig_result check_chain(const vrrig_skeleton *skeleton, vrrig_chain chain, vrrig_error *error)
{
    if (u32_max(chain.root, chain.end) >= skeleton->joint_count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "a chain uses joint %u of %u", u32_max(chain.root, chain.end),
                           skeleton->joint_count);
    if (chain.root == chain.end || !vrrigi_skeleton_is_under(skeleton, (int32_t)chain.end, (int32_t)chain.root))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "a chain's end \"%s\" does not hang from its root \"%s\"",
                           skeleton->names[chain.end], skeleton->names[chain.root]);
    return VRRIG_OK;
}

// Copies the caller's chains in the order of their ends, which puts parents first.
static vrrig_result read_chains(const vrrig_skeleton *skeleton, const vrrig_poser_desc *desc, vrrig_chain *chains,
                                vrrig_error *error)
{
    if (desc->chain_count > VRRIG_MAX_POSER_CHAINS)
        return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT, "there are %u chains, and the limit is %d", desc->chain_count,
                           VRRIG_MAX_POSER_CHAINS);
    for (uint32_t i = 0; i < desc->chain_count; i++) {
        VRRIGI_REQUIRE(error, desc->chains);
        VRRIGI_TRY(check_chain(skeleton, desc->chains[i], error));
        uint32_t place = i;
        for (; place > 0 && chains[place - 1].end > desc->chains[i].end; place--)
            chains[place] = chains[place - 1];
        chains[place] = desc->chains[i];
        if (place > 0 && chains[place - 1].end == chains[place].end)
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "two chains end at \"%s\"",
                               skeleton->names[chains[place].end]);
    }
    return VRRIG_OK;
}

// A fox's joints may be named like a person's, but its legs do not continue the line of its trunk.
static bool stands_upright(const vrrig_skeleton *skeleton)
{
    const int32_t *joint = skeleton->humanoid;
    const v3 *at = skeleton->positions, hips = at[joint[VRRIG_BONE_HIPS]];
    const v3 feet = v3_lerp(at[joint[VRRIG_BONE_LEFT_FOOT]], at[joint[VRRIG_BONE_RIGHT_FOOT]], 0.5f);
    return v3_angle(v3_sub(at[joint[VRRIG_BONE_HEAD]], hips), v3_sub(hips, feet)) < RADIANS(50);
}

vrrig_result vrrigi_puppet_create(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_poser_desc *desc,
                                  vrrigi_puppet **out)
{
    vrrigi_puppet *puppet;
    vrrig_chain chains[VRRIG_MAX_POSER_CHAINS];
    uint32_t chain_count = desc->chain_count;
    VRRIGI_TRY(read_chains(skeleton, desc, chains, job->error));
    VRRIGI_NEW_HANDLE(job, puppet);
    VRRIGI_TRY(vrrigi_hold(job, puppet, skeleton));
    puppet->skeleton = skeleton;
    puppet->is_humanoid = vrrigi_t_pose_init(&puppet->t, skeleton, NULL) == VRRIG_OK && stands_upright(skeleton);
    if (!puppet->is_humanoid && !desc->chains)
        VRRIGI_TRY(vrrigi_runs_find(job, skeleton, chains, &chain_count));

    VRRIGI_OWNED(job, puppet, puppet->grips, HUMANOID_GRIPS + 2 * chain_count);
    VRRIGI_OWNED(job, puppet, puppet->chains, VRRIGI_LIMB_COUNT + chain_count);
    if (puppet->is_humanoid)
        string_humanoid(puppet);
    else
        string_creature(puppet, chains, chain_count);
    for (uint32_t i = 0; i < chain_count; i++)
        VRRIGI_TRY(string_chain(job, puppet, chains[i]));
    *out = puppet;
    return vrrigi_puppet_check_pose(puppet, skeleton->rest, job->error);
}

static bool is_far_from_rest(const vrrigi_puppet *puppet, const vrrig_transform *pose, uint32_t joint)
{
    const vrrig_skeleton *skeleton = puppet->skeleton;
    const vrrig_transform *rest = &skeleton->rest[joint];
    const int32_t parent = skeleton->parents[joint];
    const v3 shift = v3_sub(v3_load(pose[joint].position), v3_load(rest->position));
    const float distance = v3_length(parent == VRRIG_NONE ? shift : m4_direction(skeleton->bind[parent], shift));
    return !(distance <= 10 * VRRIGI_FARTHEST * puppet->size) ||
           v3_length(v3_load(pose[joint].scale)) > MOST_SCALING * v3_length(v3_load(rest->scale));
}

// Growing and shrinking both count, since playback mixes the scales of one key with those of another.
static float scaling_above(const vrrig_skeleton *skeleton, const vrrig_transform *pose, int32_t joint)
{
    float scaling = 1;
    while ((joint = skeleton->parents[joint]) != VRRIG_NONE) {
        const float ratio = frame_load(&pose[joint]).scale / frame_load(&skeleton->rest[joint]).scale;
        scaling *= f_max(ratio, 1 / ratio);
    }
    return scaling;
}

vrrig_result vrrigi_puppet_check_pose(const vrrigi_puppet *puppet, const vrrig_transform *pose, vrrig_error *error)
{
    const vrrig_skeleton *skeleton = puppet->skeleton;
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        const char *fault = vrrigi_transform_fault(&pose[joint]);
        if (fault || is_far_from_rest(puppet, pose, joint))
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "joint \"%s\" %s", skeleton->names[joint],
                               fault ? fault : "is moved or scaled absurdly far from its rest");
    }
    for (uint32_t i = 0; i < puppet->grip_count; i++) {
        const int32_t joint = puppet->grips[i].joint;
        VRRIGI_TRY(vrrigi_frame_check(skeleton, pose, joint, 0, error));
        if (!(scaling_above(skeleton, pose, joint) <= MOST_SCALING))
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA,
                               "the joints above \"%s\" are scaled over %d times from their rest",
                               skeleton->names[joint], MOST_SCALING);
    }
    return VRRIG_OK;
}

vrrigi_frame vrrigi_grip_frame(const vrrigi_puppet *puppet, const vrrigi_grip *grip, const vrrig_transform *pose)
{
    vrrigi_frame frame = vrrigi_joint_frame(puppet, pose, grip->joint);
    frame.rotation = quat_unit(frame.rotation);
    frame.position = v3_add(frame.position, quat_rotate(frame.rotation, grip->offset));
    return frame;
}
