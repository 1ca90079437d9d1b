// The joints that make up the body are found in the shape: by anatomy if they are a humanoid's, and else by embedding.
// The rest (helpers, twist joints, a face, a root on the floor) are carried along by the bone that they belong to.
#include "autorig/rig/custom.h"

#include "autorig/embed/settle.h"
#include "autorig/humanoid/humanoid.h"

#define WHAT "like the template"
#define LEAST_LIMB 0.15f // of the skeleton's size, like the next
#define LEAST_BONE 0.01f

typedef struct fitted {
    float reach;     // the longest way down from its parent through it; 0 if nothing there deforms
    int32_t longest; // the child with the most reach
    int32_t found;   // its joint in the layout, or VRRIG_NONE
    int32_t above;   // its nearest ancestor that was found
    int32_t heir;    // a found joint that it is `above`
    uint32_t heirs;
    bool in_body;
    v3 position; // in model space
    quat turn;   // from the template's space
    float scale;
} fitted;

typedef struct fitting {
    const vrrig_skeleton *skeleton;
    fitted *joints;
    float size;
    v3 low;
} fitting;

static float bone_length(const vrrig_skeleton *skeleton, uint32_t joint)
{
    const int32_t parent = skeleton->parents[joint];
    return parent == VRRIG_NONE ? 0 : v3_distance(skeleton->positions[joint], skeleton->positions[parent]);
}

static vrrig_result survey(fitting *work, vrrig_error *error)
{
    const vrrig_skeleton *skeleton = work->skeleton;
    v3 low = v3_make(INFINITY, INFINITY, INFINITY), high = v3_negate(low);
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        work->joints[j] = (fitted){.longest = VRRIG_NONE, .found = VRRIG_NONE, .above = VRRIG_NONE};
    for (uint32_t j = skeleton->joint_count; j-- > 0;) {
        fitted *joint = &work->joints[j];
        const int32_t parent = skeleton->parents[j];
        if (skeleton->deforms[j]) {
            low = v3_min(low, skeleton->positions[j]);
            high = v3_max(high, skeleton->positions[j]);
        }
        if (skeleton->deforms[j] || joint->longest != VRRIG_NONE || (parent != VRRIG_NONE && skeleton->deforms[parent]))
            joint->reach =
                bone_length(skeleton, j) + (joint->longest == VRRIG_NONE ? 0 : work->joints[joint->longest].reach);
        if (parent == VRRIG_NONE || joint->reach == 0)
            continue;
        int32_t *longest = &work->joints[parent].longest;
        if (*longest == VRRIG_NONE || joint->reach >= work->joints[*longest].reach)
            *longest = (int32_t)j;
    }
    work->low = low;
    work->size = v3_largest(v3_sub(high, low));
    if (!(work->size > 0))
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the template needs two joints that deform and lie apart");
    return VRRIG_OK;
}

// The top of the body: below any joints that do not deform, and below a root on the floor.
static uint32_t find_root(const fitting *work)
{
    const vrrig_skeleton *skeleton = work->skeleton;
    uint32_t root = 0;
    for (uint32_t j = 1; j < skeleton->joint_count; j++)
        if (skeleton->parents[j] == VRRIG_NONE && work->joints[j].reach > work->joints[root].reach)
            root = j;
    while (work->joints[root].longest != VRRIG_NONE) {
        const uint32_t child = (uint32_t)work->joints[root].longest;
        const float height = (skeleton->positions[root].y - work->low.y) / work->size;
        const float rise = (skeleton->positions[child].y - skeleton->positions[root].y) / work->size;
        const bool on_floor = height < 0.03f && (rise > 0.2f || bone_length(skeleton, child) < LEAST_BONE * work->size);
        if (skeleton->deforms[root] && !(on_floor && work->joints[child].longest != VRRIG_NONE))
            break;
        root = child;
    }
    return root;
}

static uint32_t joint_flags(const fitting *work, uint32_t j)
{
    if (work->joints[j].longest != VRRIG_NONE)
        return 0;
    const bool low = work->skeleton->positions[j].y - work->low.y < 0.05f * work->size;
    return (low ? VRRIGI_JOINT_FOOT : 0) | (work->skeleton->deforms[j] ? 0 : VRRIGI_JOINT_END);
}

// Of a joint's children, the search gets the longest and all that are long enough to be limbs.
static vrrig_result build_template(fitting *work, vrrigi_template *model, vrrig_error *error)
{
    const vrrig_skeleton *skeleton = work->skeleton;
    const uint32_t root = find_root(work);
    work->joints[root].in_body = true;
    work->joints[root].found =
        vrrigi_template_add(model, skeleton->names[root], VRRIG_NONE, skeleton->positions[root], 0);
    for (uint32_t j = root + 1; j < skeleton->joint_count; j++) {
        if (skeleton->parents[j] == VRRIG_NONE)
            continue;
        fitted *joint = &work->joints[j];
        const fitted *parent = &work->joints[skeleton->parents[j]];
        const bool is_limb = skeleton->deforms[j] && joint->reach > LEAST_LIMB * work->size;
        joint->in_body = parent->in_body && (parent->longest == (int32_t)j || is_limb);
        joint->above = parent->found != VRRIG_NONE ? skeleton->parents[j] : parent->above;
        if (!joint->in_body ||
            v3_distance(skeleton->positions[j], skeleton->positions[joint->above]) < LEAST_BONE * work->size)
            continue;
        if (model->joint_count == VRRIGI_MAX_TEMPLATE_JOINTS)
            return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT, "the template has more than %d joints in its trunk and limbs",
                               VRRIGI_MAX_TEMPLATE_JOINTS);
        joint->found = vrrigi_template_add(model, skeleton->names[j], work->joints[joint->above].found,
                                           skeleton->positions[j], joint_flags(work, j));
    }
    if (model->joint_count < 2)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE,
                           "the template has no bone: none of its joints is another's child");
    return VRRIG_OK;
}

static vrrig_result find_by_embedding(vrrigi_job *job, fitting *work, const vrrigi_shape *shape,
                                      const vrrig_rig_desc *desc, vrrigi_layout **out)
{
    vrrigi_template *model;
    VRRIGI_SCRATCH(job, model, 1);
    VRRIGI_TRY(build_template(work, model, job->error));
    vrrigi_template_pin(model, shape, desc);
    VRRIGI_TRY(vrrigi_template_finish(model, job->error));
    vrrigi_match match;
    VRRIGI_STAGE(job, 0, 0.6f, vrrigi_embed(job, shape, desc, model, 1, true, WHAT, &match));
    VRRIGI_STAGE(job, 0.6f, 1, vrrigi_settle(job, shape, &match, out));
    return vrrigi_layout_judge(*out, shape, desc, WHAT, job->error);
}

static vrrig_result find_by_anatomy(vrrigi_job *job, fitting *work, const vrrigi_shape *shape,
                                    const vrrig_rig_desc *desc, vrrigi_layout **out)
{
    const int32_t *joint_of = work->skeleton->humanoid;
    vrrig_hint *hints;
    VRRIGI_SCRATCH(job, hints, desc->hint_count);
    vrrig_rig_desc by_role = *desc;
    by_role.hints = hints;
    by_role.hint_count = 0;
    for (uint32_t i = 0; i < desc->hint_count; i++) {
        const int32_t joint = vrrig_skeleton_find_joint(work->skeleton, desc->hints[i].joint);
        vrrig_bone bone = 0;
        while (bone < VRRIG_BONE_COUNT && joint_of[bone] != joint)
            bone++;
        if (bone < VRRIG_BONE_COUNT) {
            hints[by_role.hint_count] = desc->hints[i];
            hints[by_role.hint_count++].joint = vrrig_bone_name(bone);
        }
    }
    VRRIGI_TRY(vrrigi_humanoid_layout(job, shape, &by_role, out));
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        if (joint_of[bone] != VRRIG_NONE)
            work->joints[joint_of[bone]].found = vrrigi_layout_find(*out, vrrig_bone_name(bone));
    return VRRIG_OK;
}

// Links each joint to the found joints next above and below it, and returns the ratio of the two skeletons' sizes.
static float link_found(fitting *work, const vrrigi_layout *layout, const vrrigi_surface *surface)
{
    const vrrig_skeleton *skeleton = work->skeleton;
    float before = 0, after = 0;
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        fitted *joint = &work->joints[j];
        const int32_t parent = skeleton->parents[j];
        if (parent != VRRIG_NONE)
            joint->above = work->joints[parent].found != VRRIG_NONE ? parent : work->joints[parent].above;
        if (joint->found == VRRIG_NONE)
            continue;
        joint->position = surface_to_model(surface, layout->joints[joint->found].position);
        if (joint->above == VRRIG_NONE)
            continue;
        work->joints[joint->above].heir = (int32_t)j;
        work->joints[joint->above].heirs++;
        before += v3_distance(skeleton->positions[j], skeleton->positions[joint->above]);
        after += v3_distance(joint->position, work->joints[joint->above].position);
    }
    return before > 0 ? after / before : surface->size / work->size;
}

// A joint with one bone turns and stretches with it; a fork or a tip turns with the joint above.
static void turn_found(fitting *work, quat whole_turn, float whole_scale)
{
    const v3 *old = work->skeleton->positions;
    for (uint32_t j = 0; j < work->skeleton->joint_count; j++) {
        fitted *joint = &work->joints[j];
        joint->turn = joint->above == VRRIG_NONE ? whole_turn : work->joints[joint->above].turn;
        joint->scale = whole_scale;
        if (joint->heirs != 1 || v3_distance(old[joint->heir], old[j]) < LEAST_BONE * work->size)
            continue;
        const v3 before = quat_rotate(joint->turn, v3_sub(old[joint->heir], old[j]));
        const v3 after = v3_sub(work->joints[joint->heir].position, joint->position);
        joint->turn = quat_unit(quat_mul(quat_between(before, after), joint->turn));
        joint->scale = v3_length(after) / v3_length(before);
    }
}

// A joint with nothing found above it, such as a foot under an IK target, goes with the nearest one.
static uint32_t carrier_of(const fitting *work, uint32_t j)
{
    const v3 *old = work->skeleton->positions;
    int32_t carrier = work->joints[j].found != VRRIG_NONE ? (int32_t)j : work->joints[j].above;
    if (carrier != VRRIG_NONE)
        return (uint32_t)carrier;
    for (uint32_t other = 0; other < work->skeleton->joint_count; other++)
        if (work->joints[other].found != VRRIG_NONE &&
            (carrier == VRRIG_NONE || v3_distance2(old[j], old[other]) < v3_distance2(old[j], old[carrier])))
            carrier = (int32_t)other;
    return (uint32_t)carrier;
}

static void carry_others(fitting *work, const vrrigi_layout *layout, const vrrigi_shape *shape, float *confidences)
{
    const vrrig_skeleton *skeleton = work->skeleton;
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        fitted *joint = &work->joints[j];
        const uint32_t by = carrier_of(work, j);
        const fitted *carrier = &work->joints[by];
        confidences[j] = layout->joints[carrier->found].confidence;
        if (by == j)
            continue;
        // One that stands on the body's middle plane with nothing above it is a root, and stays on that plane.
        const bool is_root = joint->above == VRRIG_NONE && fabsf(skeleton->positions[j].x) < LEAST_BONE * work->size;
        const v3 offset = quat_rotate(joint->turn, v3_sub(skeleton->positions[j], skeleton->positions[by]));
        joint->position =
            v3_add_scaled(carrier->position, offset, joint->above == VRRIG_NONE ? joint->scale : carrier->scale);
        if (is_root) {
            const v3 middle = surface_to_model(shape->surface, layout->joints[0].position),
                     left = quat_rotate(joint->turn, V3_X);
            joint->position = v3_add(middle, v3_reject(v3_sub(joint->position, middle), left));
        }
        const bool outside = vrrigi_distance_at(&shape->field, surface_from_model(shape->surface, joint->position)) < 0;
        confidences[j] = f_min(confidences[j], outside && skeleton->deforms[j] && !is_root ? 0.3f : 0.7f);
    }
}

// Scales are dropped: they belong to the template's size, and not to the mesh's.
static vrrig_result write_skeleton(vrrigi_job *job, const fitting *work, vrrig_skeleton **out)
{
    const vrrig_skeleton *skeleton = work->skeleton;
    vrrig_transform *rest;
    quat *rotations;
    VRRIGI_SCRATCH(job, rest, skeleton->joint_count);
    VRRIGI_SCRATCH(job, rotations, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const int32_t parent = skeleton->parents[j];
        const quat frame = parent == VRRIG_NONE ? QUAT_IDENTITY : rotations[parent];
        const v3 offset =
            v3_sub(work->joints[j].position, parent == VRRIG_NONE ? V3_ZERO : work->joints[parent].position);
        rotations[j] = quat_mul(work->joints[j].turn, m4_rotation(skeleton->bind[j]));
        rest[j] = transform_make(quat_unrotate(frame, offset), quat_mul(quat_inverse(frame), rotations[j]));
    }
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(skeleton);
    desc.rest = rest;
    return vrrigi_skeleton_create(job, &desc, out);
}

vrrig_result vrrigi_custom_fit(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                               vrrigi_layout **out_layout, vrrig_skeleton **out_skeleton, float **out_confidences)
{
    fitting work = {.skeleton = desc->custom};
    VRRIGI_SCRATCH(job, work.joints, work.skeleton->joint_count);
    VRRIGI_SCRATCH(job, *out_confidences, work.skeleton->joint_count);
    VRRIGI_TRY(survey(&work, job->error));
    if (vrrig_skeleton_check_humanoid(work.skeleton, NULL) == VRRIG_OK)
        VRRIGI_TRY(find_by_anatomy(job, &work, shape, desc, out_layout));
    else
        VRRIGI_TRY(find_by_embedding(job, &work, shape, desc, out_layout));

    turn_found(&work, (*out_layout)->turn, link_found(&work, *out_layout, shape->surface));
    carry_others(&work, *out_layout, shape, *out_confidences);
    for (uint32_t i = 0; i < desc->hint_count; i++) {
        const int32_t j = vrrig_skeleton_find_joint(work.skeleton, desc->hints[i].joint);
        if (j != VRRIG_NONE) {
            work.joints[j].position = v3_load(desc->hints[i].position);
            (*out_confidences)[j] = 1;
        }
    }
    return write_skeleton(job, &work, out_skeleton);
}
