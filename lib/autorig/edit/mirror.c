// Mirroring joints onto their twins, which are found by name.
#include "autorig/edit/editor.h"

#include "core/ascii.h"

#include <stdio.h>

typedef struct mirror_plane {
    v3 normal;
    float offset;
} mirror_plane;

// Words are parted by anything but letters, and by a change to upper case as in "lArm" and "LHip".
static bool is_word_edge(const char *name, size_t at)
{
    if (at == 0 || !(is_lower(name[at - 1]) || is_upper(name[at - 1])))
        return true;
    return is_upper(name[at]) ? is_lower(name[at - 1]) || is_lower(name[at + 1]) : !is_lower(name[at]);
}

// The name with its side swapped, in scratch memory; NULL if it has no side.
static vrrig_result twin_name(vrrigi_job *job, const char *name, char **out)
{
    static const char *const sides[] = {"left", "right", "Left", "Right", "LEFT", "RIGHT", "L", "R", "l", "r"};
    const size_t length = strlen(name);
    *out = NULL;
    for (size_t side = 0; side < VRRIGI_COUNT_OF(sides); side++) {
        const size_t size = strlen(sides[side]);
        for (const char *at = strstr(name, sides[side]); at; at = strstr(at + 1, sides[side])) {
            const size_t start = (size_t)(at - name);
            if (!is_word_edge(name, start) || (size == 1 && !is_word_edge(name, start + 1)))
                continue;
            VRRIGI_SCRATCH(job, *out, length + 2);
            (void)snprintf(*out, length + 2, "%.*s%s%s", (int)start, name, sides[side ^ 1], at + size);
            return VRRIG_OK;
        }
    }
    return VRRIG_OK;
}

static int32_t twin_role(int32_t role)
{
    if (role < VRRIG_BONE_LEFT_EYE)
        return VRRIG_NONE;
    return role + (role < VRRIG_BONE_RIGHT_EYE ? VRRIG_BONES_PER_SIDE : -VRRIG_BONES_PER_SIDE);
}

// The twins that are about to be overwritten have no say, since one of each pair has just been moved.
static mirror_plane usual_plane(const vrrigi_draft *draft, char *const *twin_names, int32_t mirrored)
{
    const v3 *positions = draft->before->positions;
    v3 spread = V3_ZERO, middle = V3_ZERO;
    float pairs = 0;
    for (int32_t j = 0; j < (int32_t)draft->count; j++) {
        const int32_t twin = twin_names[j] ? vrrigi_draft_find(draft, twin_names[j]) : VRRIG_NONE;
        if (twin <= j)
            continue;
        const v3 apart = v3_sub(positions[j], positions[twin]);
        spread = v3_add(spread, v3_mul(apart, apart));
        if (!vrrigi_draft_is_under(draft, j, mirrored) && !vrrigi_draft_is_under(draft, twin, mirrored))
            middle = v3_lerp(middle, v3_lerp(positions[j], positions[twin], 0.5f), 1 / ++pairs);
    }
    if (pairs == 0) {
        int32_t stem = mirrored;
        while (twin_names[stem] && draft->joints[stem].parent != VRRIG_NONE)
            stem = draft->joints[stem].parent;
        middle = twin_names[stem] ? V3_ZERO : positions[stem];
    }
    const v3 normal = spread.x == v3_largest(spread) ? V3_X : spread.y > spread.z ? V3_Y : V3_Z;
    return (mirror_plane){normal, v3_dot(normal, middle)};
}

static vrrig_result given_plane(const vrrigi_draft *draft, const float *numbers, mirror_plane *out)
{
    VRRIGI_TRY(vrrigi_draft_check_numbers(draft, numbers, 4, "the plane"));
    const float length = v3_length(v3_load(numbers));
    if (!isnormal(length))
        return VRRIGI_FAIL(draft->job->error, VRRIG_ERROR_ARGUMENT, "the plane has no direction");
    *out = (mirror_plane){v3_scale(v3_load(numbers), 1 / length), numbers[3] / length};
    return VRRIG_OK;
}

// The image's X axis is turned back, so that its frame keeps its handedness and +Y still runs along the bone.
static m4 reflect(m4 bind, mirror_plane mirror)
{
    v3 columns[4];
    for (int k = 0; k < 4; k++) {
        const v3 column = m4_column(bind, k);
        columns[k] =
            v3_add_scaled(column, mirror.normal, -2 * (v3_dot(column, mirror.normal) - (k == 3 ? mirror.offset : 0)));
    }
    return m4_from_columns(v3_negate(columns[0]), columns[1], columns[2], columns[3]);
}

static vrrig_result mirror_joint(vrrigi_draft *draft, char *const *twin_names, int32_t j, mirror_plane mirror)
{
    const vrrigi_draft_joint joint = draft->joints[j];
    int32_t parent = joint.parent;
    if (parent != VRRIG_NONE && twin_names[parent] && vrrigi_draft_find(draft, twin_names[parent]) != VRRIG_NONE)
        parent = vrrigi_draft_find(draft, twin_names[parent]);
    const m4 image = reflect(joint.bind, mirror);
    const int32_t twin = vrrigi_draft_find(draft, twin_names[j]);
    if (twin == VRRIG_NONE) {
        VRRIGI_TRY(vrrigi_draft_append(draft, twin_names[j], parent, image, joint.deforms));
        vrrigi_draft_offer_role(draft, (int32_t)draft->count - 1, twin_role(joint.role));
        return VRRIG_OK;
    }
    if (vrrigi_draft_is_under(draft, parent, twin) || vrrigi_draft_is_under(draft, twin, j))
        return VRRIGI_FAIL(draft->job->error, VRRIG_ERROR_ARGUMENT, "\"%s\" and its twin \"%s\" are in one chain",
                           joint.name, twin_names[j]);
    v3_store(draft->joints[twin].bind.raw[3], m4_position(image));
    draft->joints[twin].parent = parent;
    return VRRIG_OK;
}

static vrrig_result mirror_joints(vrrigi_draft *draft, const vrrigi_edit *edit)
{
    VRRIGI_TRY(vrrigi_draft_check_joint(draft, edit->joint));
    const vrrig_skeleton *before = draft->before;
    char **twin_names;
    bool *chosen;
    VRRIGI_SCRATCH(draft->job, twin_names, before->joint_count);
    VRRIGI_SCRATCH(draft->job, chosen, before->joint_count);
    for (int32_t j = 0; j < (int32_t)before->joint_count; j++) {
        VRRIGI_TRY(twin_name(draft->job, before->names[j], &twin_names[j]));
        const int32_t parent = before->parents[j];
        chosen[j] = twin_names[j] && (j == edit->joint || (parent != VRRIG_NONE && chosen[parent]));
    }
    if (!chosen[edit->joint])
        return VRRIGI_FAIL(draft->job->error, VRRIG_ERROR_ARGUMENT,
                           "\"%s\" has no side in its name, such as \"left\" or \".L\"; rename it first",
                           before->names[edit->joint]);
    mirror_plane mirror = usual_plane(draft, twin_names, edit->joint);
    if (edit->numbers)
        VRRIGI_TRY(given_plane(draft, edit->numbers, &mirror));
    for (int32_t j = edit->joint; j < (int32_t)before->joint_count; j++)
        if (chosen[j])
            VRRIGI_TRY(mirror_joint(draft, twin_names, j, mirror));
    return VRRIG_OK;
}

vrrig_result vrrig_editor_mirror(vrrig_editor *editor, uint32_t joint, const float *plane, vrrig_error *error)
{
    const vrrigi_edit edit = {.joint = (int32_t)joint, .numbers = plane};
    return vrrigi_editor_apply(editor, mirror_joints, edit, error);
}
