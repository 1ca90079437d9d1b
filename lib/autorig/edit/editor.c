// The editor's handle. Each edit builds a whole new skeleton, so one that fails has nothing to undo.
#include "autorig/edit/editor.h"

#include "core/abi.h"
#include "skin/weights.h"

// Of an axis's length. Rounding changes one by less.
#define AXIS_TOLERANCE 1e-5f

typedef struct revision {
    vrrigi_handle handle;
    const vrrig_skeleton *skeleton;
    int32_t *sources;
} revision;

struct vrrig_editor {
    vrrigi_handle handle;
    const vrrig_skeleton *original;
    revision *latest;
};

vrrig_result vrrigi_draft_check_joint(const vrrigi_draft *draft, int32_t joint)
{
    if ((uint32_t)joint >= draft->count)
        return VRRIGI_FAIL(draft->job->error, VRRIG_ERROR_ARGUMENT, "there is no joint %d among %u", joint,
                           draft->count);
    return VRRIG_OK;
}

vrrig_result vrrigi_draft_check_numbers(const vrrigi_draft *draft, const float *numbers, size_t count, const char *what)
{
    if (!numbers || !f_all_finite(numbers, count))
        return VRRIGI_FAIL(draft->job->error, VRRIG_ERROR_ARGUMENT, "%s is %s", what, numbers ? "not finite" : "NULL");
    return VRRIG_OK;
}

int32_t vrrigi_draft_find(const vrrigi_draft *draft, const char *name)
{
    for (uint32_t j = 0; j < draft->count; j++)
        if (strcmp(draft->joints[j].name, name) == 0)
            return (int32_t)j;
    return VRRIG_NONE;
}

bool vrrigi_draft_is_under(const vrrigi_draft *draft, int32_t joint, int32_t ancestor)
{
    while (joint != VRRIG_NONE && joint != ancestor)
        joint = draft->joints[joint].parent;
    return joint != VRRIG_NONE;
}

void vrrigi_draft_offer_role(vrrigi_draft *draft, int32_t joint, int32_t role)
{
    for (uint32_t j = 0; j < draft->count; j++)
        if (draft->joints[j].role == role)
            return;
    if (draft->joints[joint].role == VRRIG_NONE)
        draft->joints[joint].role = role;
}

vrrig_result vrrigi_draft_append(vrrigi_draft *draft, const char *name, int32_t parent, m4 bind, bool deforms)
{
    VRRIGI_RESERVE(draft->job, draft->joints, draft->count + 1);
    draft->joints[draft->count++] = (vrrigi_draft_joint){bind, name, parent, VRRIG_NONE, deforms, false};
    return VRRIG_OK;
}

static vrrig_result begin_draft(vrrigi_draft *draft)
{
    const vrrig_skeleton *before = draft->before;
    for (uint32_t j = 0; j < before->joint_count; j++)
        VRRIGI_TRY(
            vrrigi_draft_append(draft, before->names[j], before->parents[j], before->bind[j], before->deforms[j]));
    for (int32_t bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        if ((uint32_t)before->humanoid[bone] < draft->count)
            draft->joints[before->humanoid[bone]].role = bone;
    return VRRIG_OK;
}

// Numbers the joints that stay, in their old order except that a parent is brought ahead of its children.
static uint32_t number_joints(const vrrigi_draft *draft, int32_t *numbers)
{
    int32_t count = 0;
    for (uint32_t j = 0; j < draft->count; j++)
        numbers[j] = VRRIG_NONE;
    for (int32_t j = 0; j < (int32_t)draft->count; j++) {
        if (draft->joints[j].removed)
            continue;
        for (int32_t up = j; up != VRRIG_NONE && numbers[up] == VRRIG_NONE; up = draft->joints[up].parent)
            count++;
        for (int32_t up = j, number = count; up != VRRIG_NONE && numbers[up] == VRRIG_NONE;
             up = draft->joints[up].parent)
            numbers[up] = --number;
    }
    return (uint32_t)count;
}

static bool is_in_place(const vrrigi_draft *draft, int32_t joint)
{
    if (joint == VRRIG_NONE)
        return true;
    bool same = (uint32_t)joint < draft->before->joint_count;
    for (int k = 0; same && k < 16; k++)
        same = draft->joints[joint].bind.raw[k / 4][k % 4] == draft->before->bind[joint].raw[k / 4][k % 4];
    return same;
}

// Joints that the edit did not touch keep their transforms to the last bit.
static vrrig_transform rest_of(const vrrigi_draft *draft, int32_t j)
{
    const vrrigi_draft_joint *joint = &draft->joints[j];
    if (is_in_place(draft, j) && joint->parent == draft->before->parents[j] && is_in_place(draft, joint->parent))
        return draft->before->rest[j];
    if (joint->parent == VRRIG_NONE)
        return m4_to_transform(joint->bind);
    // Subtracting the positions first keeps short bones exact far from the origin.
    m4 above = draft->joints[joint->parent].bind, own = joint->bind;
    v3_store(own.raw[3], v3_sub(m4_position(own), m4_position(above)));
    v3_store(above.raw[3], V3_ZERO);
    return m4_to_transform(m4_mul(m4_inverse(above), own));
}

// A transform cannot shear, so an uneven scale above a joint can give it other axes than the draft's. The draft then
// takes those, and the joint's children are placed from them.
static void accept_axes(vrrigi_draft *draft, int32_t j, const vrrig_transform *rest)
{
    vrrigi_draft_joint *joint = &draft->joints[j];
    const m4 above = joint->parent == VRRIG_NONE ? m4_identity() : draft->joints[joint->parent].bind;
    const m4 actual = m4_mul(above, m4_from_transform(rest));
    for (int axis = 0; axis < 3; axis++) {
        const v3 column = m4_column(actual, axis);
        if (v3_distance(column, m4_column(joint->bind, axis)) > AXIS_TOLERANCE * v3_length(column))
            v3_store(joint->bind.raw[axis], column);
    }
}

static vrrig_result build_skeleton(vrrigi_draft *draft, const int32_t *numbers, uint32_t count, vrrig_skeleton **out)
{
    int32_t *order, *parents, humanoid[VRRIG_BONE_COUNT];
    vrrig_transform *rest;
    const char **names;
    uint8_t *deforms;
    VRRIGI_SCRATCH(draft->job, order, count);
    VRRIGI_SCRATCH(draft->job, parents, count);
    VRRIGI_SCRATCH(draft->job, rest, count);
    VRRIGI_SCRATCH(draft->job, names, count);
    VRRIGI_SCRATCH(draft->job, deforms, count);
    for (int bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        humanoid[bone] = VRRIG_NONE;
    for (int32_t j = 0; j < (int32_t)draft->count; j++)
        if (numbers[j] != VRRIG_NONE)
            order[numbers[j]] = j;
    for (int32_t number = 0; number < (int32_t)count; number++) {
        const vrrigi_draft_joint *joint = &draft->joints[order[number]];
        parents[number] = joint->parent == VRRIG_NONE ? VRRIG_NONE : numbers[joint->parent];
        rest[number] = rest_of(draft, order[number]);
        accept_axes(draft, order[number], &rest[number]);
        names[number] = joint->name;
        deforms[number] = joint->deforms;
        if (joint->role != VRRIG_NONE)
            humanoid[joint->role] = number;
    }
    const vrrig_skeleton_desc desc = {sizeof desc, count, parents, rest, names, deforms, humanoid};
    return vrrigi_skeleton_create(draft->job, &desc, out);
}

static vrrig_result new_revision(vrrigi_job *job, const vrrig_skeleton *skeleton, revision **out)
{
    VRRIGI_NEW_HANDLE(job, *out);
    VRRIGI_OWNED(job, *out, (*out)->sources, skeleton->joint_count);
    (*out)->skeleton = skeleton;
    return vrrigi_hold(job, *out, skeleton);
}

static vrrig_result apply(vrrigi_job *job, vrrig_editor *editor, vrrigi_edit_fn change, const vrrigi_edit *edit)
{
    vrrigi_draft draft = {.job = job, .before = editor->latest->skeleton};
    VRRIGI_TRY(begin_draft(&draft));
    VRRIGI_TRY(change(&draft, edit));

    int32_t *numbers;
    VRRIGI_SCRATCH(job, numbers, draft.count);
    const uint32_t count = number_joints(&draft, numbers);
    if (count == 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "no joint would remain");
    vrrig_skeleton *skeleton;
    revision *next;
    VRRIGI_TRY(build_skeleton(&draft, numbers, count, &skeleton));
    VRRIGI_TRY(new_revision(job, skeleton, &next));
    for (uint32_t j = 0; j < draft.count; j++)
        if (numbers[j] != VRRIG_NONE)
            next->sources[numbers[j]] = j < draft.before->joint_count ? editor->latest->sources[j] : VRRIG_NONE;
    vrrigi_release(editor->latest);
    editor->latest = vrrigi_retain(next);
    return VRRIG_OK;
}

vrrig_result vrrigi_editor_apply(vrrig_editor *editor, vrrigi_edit_fn change, vrrigi_edit edit, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, editor);
    vrrigi_job job = vrrigi_job_begin(editor->handle.context, error);
    return VRRIGI_RUN(&job, apply(&job, editor, change, &edit));
}

static void release_latest(void *editor)
{
    vrrigi_release(((vrrig_editor *)editor)->latest);
}

static vrrig_result create(vrrigi_job *job, const vrrig_skeleton *skeleton, vrrig_editor **out)
{
    VRRIGI_REQUIRE(job->error, skeleton);
    VRRIGI_REQUIRE(job->error, out);
    vrrig_editor *editor;
    revision *first;
    VRRIGI_NEW_HANDLE(job, editor);
    VRRIGI_TRY(new_revision(job, skeleton, &first));
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        first->sources[j] = (int32_t)j;
    VRRIGI_TRY(vrrigi_hold(job, editor, skeleton));
    editor->original = skeleton;
    editor->latest = vrrigi_retain(first);
    VRRIGI_TRY(vrrigi_defer(job, &editor->handle.arena, release_latest, editor));
    *out = vrrigi_retain(editor);
    return VRRIG_OK;
}

vrrig_result vrrig_editor_create(vrrig_context *context, const vrrig_skeleton *skeleton, vrrig_editor **out,
                                 vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, create(&job, skeleton, out));
}

void vrrig_editor_destroy(vrrig_editor *editor)
{
    vrrigi_release(editor);
}

const vrrig_skeleton *vrrig_editor_skeleton(const vrrig_editor *editor)
{
    return editor ? editor->latest->skeleton : NULL;
}

vrrig_result vrrig_editor_get_sources(const vrrig_editor *editor, int32_t *out, uint32_t capacity, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, editor);
    const revision *latest = editor->latest;
    return vrrigi_array_write(out, capacity, 0, latest->sources, latest->skeleton->joint_count, sizeof *out, "joints",
                              error);
}

static int32_t nearest_deforming_joint(const vrrig_skeleton *skeleton, v3 point)
{
    int32_t best = VRRIG_NONE;
    for (int32_t j = 0; j < (int32_t)skeleton->joint_count; j++)
        if (skeleton->deforms[j] && (best == VRRIG_NONE || v3_distance2(skeleton->positions[j], point) <
                                                               v3_distance2(skeleton->positions[best], point)))
            best = j;
    return best;
}

// For each original joint, the present one that takes its weight.
static vrrig_result find_heirs(vrrigi_job *job, const vrrig_editor *editor, int32_t *heirs)
{
    const vrrig_skeleton *then = editor->original, *now = editor->latest->skeleton;
    for (uint32_t j = 0; j < then->joint_count; j++)
        heirs[j] = VRRIG_NONE;
    for (uint32_t j = 0; j < now->joint_count; j++)
        if (editor->latest->sources[j] != VRRIG_NONE)
            heirs[editor->latest->sources[j]] = (int32_t)j;
    for (uint32_t j = 0; j < then->joint_count; j++) {
        if (heirs[j] != VRRIG_NONE || !then->deforms[j])
            continue;
        int32_t above = then->parents[j];
        while (above != VRRIG_NONE && !then->deforms[above])
            above = then->parents[above];
        heirs[j] = above == VRRIG_NONE ? nearest_deforming_joint(now, then->positions[j]) : heirs[above];
        if (heirs[j] == VRRIG_NONE)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "no joint that deforms is left to take the weights");
    }
    return VRRIG_OK;
}

static vrrig_result carry_weights(vrrigi_job *job, const vrrig_editor *editor, const vrrig_weights *weights,
                                  vrrig_weights **out)
{
    VRRIGI_REQUIRE(job->error, weights);
    VRRIGI_REQUIRE(job->error, out);
    if (weights->joint_count != editor->original->joint_count)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the weights are for %u joints, and editing began with %u",
                           weights->joint_count, editor->original->joint_count);
    int32_t *heirs;
    vrrig_weights *carried;
    VRRIGI_SCRATCH(job, heirs, weights->joint_count);
    VRRIGI_TRY(find_heirs(job, editor, heirs));
    VRRIGI_TRY(vrrigi_weights_allocate(job, weights->vertex_count, editor->latest->skeleton->joint_count,
                                       weights->influences, &carried));
    for (uint32_t v = 0; v < weights->vertex_count; v++) {
        vrrigi_influence influences[VRRIG_MAX_INFLUENCES];
        const uint32_t count = vrrigi_weights_get(weights, v, influences);
        for (uint32_t k = 0; k < count; k++) {
            if (heirs[influences[k].joint] == VRRIG_NONE)
                return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT,
                                   "vertex %u has weight on \"%s\", which does not deform", v,
                                   editor->original->names[influences[k].joint]);
            influences[k].joint = (uint32_t)heirs[influences[k].joint];
        }
        vrrigi_weights_set(carried, v, influences, count);
    }
    *out = vrrigi_retain(carried);
    return VRRIG_OK;
}

vrrig_result vrrig_editor_carry_weights(const vrrig_editor *editor, const vrrig_weights *weights, vrrig_weights **out,
                                        vrrig_error *error)
{
    VRRIGI_REQUIRE(error, editor);
    vrrigi_job job = vrrigi_job_begin(editor->handle.context, error);
    return VRRIGI_RUN(&job, carry_weights(&job, editor, weights, out));
}
