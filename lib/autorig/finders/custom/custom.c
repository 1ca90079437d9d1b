// The joints that make up the body are found in the shape: by anatomy if they are a humanoid's, and else by embedding.
// The rest (helpers, twist joints, a face, a root on the floor) are carried along by the bone that they belong to.
#include "autorig/finders/custom/custom.h"

#include "autorig/finders/embed/settle.h"
#include "autorig/finders/humanoid/humanoid.h"

#define WHAT "like the template"
#define LEAST_LIMB 0.15f  // of the skeleton's size, like the next two
#define LEAST_STRIDE 0.1f // between the joints that the search gets: the spheres are too coarse for less
#define LEAST_BONE 0.01f

typedef struct fitted {
    float reach;     // the longest way down from its parent through it; 0 if nothing there deforms
    int32_t longest; // the child with the most reach
    uint32_t limbs;  // its children that are in the body; later, that lead to a found joint
    bool in_body;
    int32_t found;        // its joint in the layout, or VRRIG_NONE
    int32_t above, below; // the nearest found joints; at a fork, `below` is the one nearest to the middle plane
    v3 position;          // in model space
    quat turn;            // from the template's space, for the bone that it starts
    float scale;
} fitted;

typedef struct fitting {
    const vrrig_skeleton *skeleton;
    fitted *joints;
    float size;
    v3 low, high; // of the joints that deform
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
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        work->joints[j] =
            (fitted){.longest = VRRIG_NONE, .found = VRRIG_NONE, .above = VRRIG_NONE, .below = VRRIG_NONE};
        if (skeleton->deforms[j]) {
            low = v3_min(low, skeleton->positions[j]);
            high = v3_max(high, skeleton->positions[j]);
        }
    }
    work->low = low;
    work->high = high;
    work->size = v3_largest(v3_sub(high, low));
    for (uint32_t j = skeleton->joint_count; j-- > 0;) {
        fitted *joint = &work->joints[j];
        const int32_t parent = skeleton->parents[j];
        // An end joint is part of its limb; a pole target, much farther off, is not.
        const bool is_end =
            parent != VRRIG_NONE && skeleton->deforms[parent] && bone_length(skeleton, j) < 0.25f * work->size;
        if (skeleton->deforms[j] || joint->longest != VRRIG_NONE || is_end)
            joint->reach =
                bone_length(skeleton, j) + (joint->longest == VRRIG_NONE ? 0 : work->joints[joint->longest].reach);
        if (parent == VRRIG_NONE || joint->reach == 0)
            continue;
        int32_t *longest = &work->joints[parent].longest;
        if (*longest == VRRIG_NONE || joint->reach >= work->joints[*longest].reach)
            *longest = (int32_t)j;
    }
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
    const vrrig_skeleton *skeleton = work->skeleton;
    if (work->joints[j].limbs > 0)
        return 0;
    const bool low = skeleton->positions[j].y - work->low.y < 0.05f * work->size;
    return (low ? VRRIGI_JOINT_FOOT : 0) | (skeleton->deforms[j] ? 0 : VRRIGI_JOINT_END);
}

static bool are_twins(const fitting *work, uint32_t a, uint32_t b)
{
    const v3 *positions = work->skeleton->positions;
    return a != b && v3_distance(positions[a], v3_mul(positions[b], v3_make(-1, 1, 1))) < LEAST_BONE * work->size;
}

// The body is the root, and below it each child that is a limb, is the longest, or is the longest's twin.
static void mark_body(fitting *work, uint32_t root)
{
    const vrrig_skeleton *skeleton = work->skeleton;
    work->joints[root].in_body = true;
    for (uint32_t j = root + 1; j < skeleton->joint_count; j++) {
        if (skeleton->parents[j] == VRRIG_NONE)
            continue;
        fitted *joint = &work->joints[j], *parent = &work->joints[skeleton->parents[j]];
        if (!parent->in_body || parent->longest == VRRIG_NONE)
            continue;
        const bool is_limb = skeleton->deforms[j] && joint->reach > LEAST_LIMB * work->size;
        joint->in_body = is_limb || parent->longest == (int32_t)j || are_twins(work, j, (uint32_t)parent->longest);
        parent->limbs += joint->in_body;
    }
}

static bool is_hinted(const vrrig_rig_desc *desc, const char *name)
{
    for (uint32_t i = 0; i < desc->hint_count; i++)
        if (strcmp(desc->hints[i].joint, name) == 0)
            return true;
    return false;
}

// Forks that lie close together become one, and so do short bones in a row.
static vrrig_result build_template(fitting *work, const vrrig_rig_desc *desc, vrrigi_template *model,
                                   vrrig_error *error)
{
    const vrrig_skeleton *skeleton = work->skeleton;
    const uint32_t root = find_root(work);
    mark_body(work, root);
    model->lifelike = true;
    model->low = work->low;
    model->high = work->high;
    work->joints[root].found =
        vrrigi_template_add(model, skeleton->names[root], VRRIG_NONE, skeleton->positions[root], 0);
    for (uint32_t j = root + 1; j < skeleton->joint_count; j++) {
        fitted *joint = &work->joints[j];
        if (!joint->in_body)
            continue;
        const fitted *parent = &work->joints[skeleton->parents[j]];
        joint->above = parent->found != VRRIG_NONE ? skeleton->parents[j] : parent->above;
        const float stride = v3_distance(skeleton->positions[j], skeleton->positions[joint->above]) / work->size;
        const bool needed = joint->limbs == 0 || is_hinted(desc, skeleton->names[j]);
        if (stride < (needed ? LEAST_BONE : joint->limbs > 1 ? 0.8f * LEAST_STRIDE : LEAST_STRIDE))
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
    VRRIGI_TRY(build_template(work, desc, model, job->error));
    vrrigi_template_pin(model, shape, desc);
    VRRIGI_TRY(vrrigi_template_finish(model, job->error));
    vrrigi_match match;
    VRRIGI_STAGE(job, 0, 0.6f, vrrigi_embed(job, shape, desc, model, 1, true, WHAT, &match));
    VRRIGI_STAGE(job, 0.6f, 1, vrrigi_settle(job, shape, &match, out));
    return vrrigi_layout_judge(*out, shape, desc, WHAT, job->error);
}

bool vrrigi_is_upright_humanoid(const vrrig_skeleton *skeleton)
{
    if (vrrig_skeleton_check_humanoid(skeleton, NULL) != VRRIG_OK)
        return false;
    const int32_t *joint_of = skeleton->humanoid;
    return v3_unit(
               v3_sub(skeleton->positions[joint_of[VRRIG_BONE_HEAD]], skeleton->positions[joint_of[VRRIG_BONE_HIPS]]))
               .y > 0.7f;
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
        if (joint != VRRIG_NONE && bone < VRRIG_BONE_COUNT) {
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
        joint->limbs = 0;
        if (parent != VRRIG_NONE)
            joint->above = work->joints[parent].found != VRRIG_NONE ? parent : work->joints[parent].above;
        if (joint->found != VRRIG_NONE)
            joint->position = surface_to_model(surface, layout->joints[joint->found].position);
        if (joint->found != VRRIG_NONE && joint->above != VRRIG_NONE) {
            before += v3_distance(skeleton->positions[j], skeleton->positions[joint->above]);
            after += v3_distance(joint->position, work->joints[joint->above].position);
        }
    }
    for (uint32_t j = skeleton->joint_count; j-- > 0;) {
        const int32_t below = work->joints[j].found != VRRIG_NONE ? (int32_t)j : work->joints[j].below;
        if (below == VRRIG_NONE || skeleton->parents[j] == VRRIG_NONE)
            continue;
        fitted *parent = &work->joints[skeleton->parents[j]];
        if (parent->limbs++ == 0 || fabsf(skeleton->positions[below].x) < fabsf(skeleton->positions[parent->below].x))
            parent->below = below;
    }
    return before > 0 ? after / before : surface->size / work->size;
}

// Turns and stretches a joint as the line between two found joints was.
static void follow_line(const fitting *work, fitted *joint, int32_t from, int32_t to)
{
    const v3 before = quat_rotate(joint->turn, v3_sub(work->skeleton->positions[to], work->skeleton->positions[from]));
    const v3 after = v3_sub(work->joints[to].position, work->joints[from].position);
    if (v3_length(before) < LEAST_BONE * work->size)
        return;
    joint->turn = quat_unit(quat_mul(quat_between(before, after), joint->turn));
    joint->scale = v3_length(after) / v3_length(before);
}

// A joint that lies between two found ones follows the line between them. Any other goes with its parent.
static void carry_below(fitting *work, quat whole_turn, float whole_scale)
{
    const vrrig_skeleton *skeleton = work->skeleton;
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        fitted *joint = &work->joints[j];
        const fitted *parent = joint->above == VRRIG_NONE ? NULL : &work->joints[skeleton->parents[j]];
        joint->turn = parent ? parent->turn : whole_turn;
        joint->scale = parent && joint->found == VRRIG_NONE ? parent->scale : whole_scale;
        if (joint->found != VRRIG_NONE && joint->limbs == 1)
            follow_line(work, joint, (int32_t)j, joint->below);
        if (joint->found != VRRIG_NONE || !parent)
            continue;
        const int32_t from = joint->below != VRRIG_NONE ? joint->above : skeleton->parents[j];
        if (joint->below != VRRIG_NONE)
            follow_line(work, joint, from, joint->below);
        const v3 offset = quat_rotate(joint->turn, v3_sub(skeleton->positions[j], skeleton->positions[from]));
        joint->position = v3_add_scaled(work->joints[from].position, offset, joint->scale);
    }
}

static uint32_t nearest_found(const fitting *work, uint32_t j)
{
    const v3 *old = work->skeleton->positions;
    int32_t nearest = VRRIG_NONE;
    for (uint32_t other = 0; other < work->skeleton->joint_count; other++)
        if (work->joints[other].found != VRRIG_NONE &&
            (nearest == VRRIG_NONE || v3_distance2(old[j], old[other]) < v3_distance2(old[j], old[nearest])))
            nearest = (int32_t)other;
    return (uint32_t)nearest;
}

// A joint with nothing found above it, such as a foot under an IK target, goes with the nearest one. The body's own
// ancestors go with the body. Either stays by the floor if it was there.
static void carry_loose(fitting *work, const vrrigi_shape *shape, quat turn)
{
    const v3 *old = work->skeleton->positions;
    const vrrigi_view view = vrrigi_view_make(shape, turn, V3_ZERO);
    for (uint32_t j = 0; j < work->skeleton->joint_count; j++) {
        fitted *joint = &work->joints[j];
        if (joint->found != VRRIG_NONE || joint->above != VRRIG_NONE)
            continue;
        const uint32_t by = joint->below != VRRIG_NONE ? (uint32_t)joint->below : nearest_found(work, j);
        joint->position =
            v3_add_scaled(work->joints[by].position, quat_rotate(turn, v3_sub(old[j], old[by])), joint->scale);
        const float wanted = f_max(old[j].y - work->low.y, 0);
        const float height = vrrigi_view_from_shape(&view, surface_from_model(shape->surface, joint->position)).y;
        if (wanted < 0.08f * work->size)
            joint->position =
                v3_add_scaled(joint->position, view.axes[1], wanted * joint->scale - height * shape->surface->size);
    }
}

// A carried joint is less sure than the one that carries it, and doubtful if it should bend skin that it is far from.
static void judge_joints(const fitting *work, const vrrigi_layout *layout, const vrrigi_shape *shape,
                         float *confidences)
{
    for (uint32_t j = 0; j < work->skeleton->joint_count; j++) {
        const fitted *joint = &work->joints[j];
        const bool outside = vrrigi_distance_at(&shape->field, surface_from_model(shape->surface, joint->position)) < 0;
        const bool bends = work->skeleton->deforms[j] &&
                           (joint->above == VRRIG_NONE ? joint->below == VRRIG_NONE : joint->longest != VRRIG_NONE);
        if (joint->found != VRRIG_NONE)
            confidences[j] = layout->joints[joint->found].confidence;
        else
            confidences[j] =
                f_min(joint->above == VRRIG_NONE ? 1 : confidences[joint->above], outside && bends ? 0.3f : 0.7f);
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

vrrig_result vrrigi_custom_find(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_rig_desc *desc,
                                vrrigi_findings *found)
{
    fitting work = {.skeleton = desc->custom};
    vrrigi_shape *shape;
    vrrigi_layout *layout;
    found->found_count = work.skeleton->joint_count;
    VRRIGI_SCRATCH(job, work.joints, found->found_count);
    VRRIGI_SCRATCH(job, found->confidences, found->found_count);
    VRRIGI_TRY(survey(&work, job->error));
    VRRIGI_STAGE(job, 0, 0.5f, vrrigi_shape_create(job, surface, &shape));
    VRRIGI_STAGE(job, 0.5f, 1,
                 (vrrigi_is_upright_humanoid(work.skeleton) ? find_by_anatomy : find_by_embedding)(job, &work, shape,
                                                                                                   desc, &layout));

    carry_below(&work, layout->turn, link_found(&work, layout, surface));
    carry_loose(&work, shape, layout->turn);
    judge_joints(&work, layout, shape, found->confidences);
    vrrigi_scratch_free(job, shape->field.depth);
    for (uint32_t i = 0; i < desc->hint_count; i++) {
        const int32_t j = vrrig_skeleton_find_joint(work.skeleton, desc->hints[i].joint);
        if (j != VRRIG_NONE) {
            work.joints[j].position = v3_load(desc->hints[i].position);
            found->confidences[j] = 1;
        }
    }
    vrrigi_layout_report(layout, found);
    return write_skeleton(job, &work, &found->skeleton);
}
