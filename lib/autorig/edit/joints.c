// Adding, moving, removing, renaming and reparenting a joint.
#include "autorig/edit/editor.h"

static vrrig_result check_flags(const vrrigi_draft *draft, uint32_t flags, uint32_t allowed)
{
    if (flags & ~allowed)
        return VRRIGI_FAIL(draft->job->error, VRRIG_ERROR_ARGUMENT, "flag %u does not apply to this edit",
                           flags & ~allowed);
    return VRRIG_OK;
}

static vrrig_result check_parent(const vrrigi_draft *draft, int32_t parent)
{
    return parent == VRRIG_NONE ? VRRIG_OK : vrrigi_draft_check_joint(draft, parent);
}

static vrrig_result check_name(const vrrigi_draft *draft, const char *name, int32_t joint)
{
    VRRIGI_REQUIRE(draft->job->error, name);
    if (name[0] == '\0')
        return VRRIGI_FAIL(draft->job->error, VRRIG_ERROR_ARGUMENT, "a joint's name cannot be empty");
    const int32_t holder = vrrigi_draft_find(draft, name);
    if (holder != VRRIG_NONE && holder != joint)
        return VRRIGI_FAIL(draft->job->error, VRRIG_ERROR_ARGUMENT, "there is already a joint named \"%s\"", name);
    return VRRIG_OK;
}

static bool is_chosen(const vrrigi_draft *draft, const vrrigi_edit *edit, int32_t joint)
{
    return edit->flags & VRRIG_EDIT_SUBTREE ? vrrigi_draft_is_under(draft, joint, edit->joint) : joint == edit->joint;
}

static vrrig_result add_joint(vrrigi_draft *draft, const vrrigi_edit *edit)
{
    VRRIGI_TRY(check_flags(draft, edit->flags, VRRIG_EDIT_RELATIVE | VRRIG_EDIT_NO_WEIGHT));
    VRRIGI_TRY(check_name(draft, edit->name, VRRIG_NONE));
    VRRIGI_TRY(check_parent(draft, edit->parent));
    VRRIGI_TRY(vrrigi_draft_check_numbers(draft, edit->numbers, 3, "the position"));
    m4 bind = edit->parent == VRRIG_NONE ? m4_identity() : draft->joints[edit->parent].bind;
    const v3 origin = edit->flags & VRRIG_EDIT_RELATIVE ? m4_position(bind) : V3_ZERO;
    v3_store(bind.raw[3], v3_add(origin, v3_load(edit->numbers)));
    VRRIGI_TRY(vrrigi_draft_append(draft, edit->name, edit->parent, bind, !(edit->flags & VRRIG_EDIT_NO_WEIGHT)));
    vrrigi_draft_offer_role(draft, (int32_t)draft->count - 1, vrrig_bone_find(edit->name));
    return VRRIG_OK;
}

static vrrig_result move_joint(vrrigi_draft *draft, const vrrigi_edit *edit)
{
    VRRIGI_TRY(check_flags(draft, edit->flags, VRRIG_EDIT_RELATIVE | VRRIG_EDIT_SUBTREE));
    VRRIGI_TRY(vrrigi_draft_check_joint(draft, edit->joint));
    VRRIGI_TRY(vrrigi_draft_check_numbers(draft, edit->numbers, 3, "the position"));
    const v3 *old = draft->before->positions;
    const v3 origin = edit->flags & VRRIG_EDIT_RELATIVE ? V3_ZERO : old[edit->joint];
    for (int32_t j = 0; j < (int32_t)draft->count; j++)
        if (is_chosen(draft, edit, j))
            v3_store(draft->joints[j].bind.raw[3], v3_add(v3_sub(old[j], origin), v3_load(edit->numbers)));
    return VRRIG_OK;
}

static vrrig_result remove_joint(vrrigi_draft *draft, const vrrigi_edit *edit)
{
    VRRIGI_TRY(check_flags(draft, edit->flags, VRRIG_EDIT_SUBTREE));
    VRRIGI_TRY(vrrigi_draft_check_joint(draft, edit->joint));
    for (int32_t j = 0; j < (int32_t)draft->count; j++)
        draft->joints[j].removed = is_chosen(draft, edit, j);
    for (uint32_t j = 0; j < draft->count; j++)
        if (draft->joints[j].parent == edit->joint)
            draft->joints[j].parent = draft->joints[edit->joint].parent;
    return VRRIG_OK;
}

static vrrig_result rename_joint(vrrigi_draft *draft, const vrrigi_edit *edit)
{
    VRRIGI_TRY(vrrigi_draft_check_joint(draft, edit->joint));
    VRRIGI_TRY(check_name(draft, edit->name, edit->joint));
    draft->joints[edit->joint].name = edit->name;
    vrrigi_draft_offer_role(draft, edit->joint, vrrig_bone_find(edit->name));
    return VRRIG_OK;
}

static vrrig_result reparent_joint(vrrigi_draft *draft, const vrrigi_edit *edit)
{
    VRRIGI_TRY(vrrigi_draft_check_joint(draft, edit->joint));
    VRRIGI_TRY(check_parent(draft, edit->parent));
    if (vrrigi_draft_is_under(draft, edit->parent, edit->joint))
        return VRRIGI_FAIL(draft->job->error, VRRIG_ERROR_ARGUMENT, "hanging \"%s\" from \"%s\" would make a loop",
                           draft->joints[edit->joint].name, draft->joints[edit->parent].name);
    draft->joints[edit->joint].parent = edit->parent;
    return VRRIG_OK;
}

vrrig_result vrrig_editor_add(vrrig_editor *editor, const char *name, int32_t parent, const float *position,
                              vrrig_edit_flags flags, vrrig_error *error)
{
    const vrrigi_edit edit = {.name = name, .parent = parent, .numbers = position, .flags = flags};
    return vrrigi_editor_apply(editor, add_joint, edit, error);
}

vrrig_result vrrig_editor_move(vrrig_editor *editor, uint32_t joint, const float *position, vrrig_edit_flags flags,
                               vrrig_error *error)
{
    const vrrigi_edit edit = {.joint = (int32_t)joint, .numbers = position, .flags = flags};
    return vrrigi_editor_apply(editor, move_joint, edit, error);
}

vrrig_result vrrig_editor_remove(vrrig_editor *editor, uint32_t joint, vrrig_edit_flags flags, vrrig_error *error)
{
    return vrrigi_editor_apply(editor, remove_joint, (vrrigi_edit){.joint = (int32_t)joint, .flags = flags}, error);
}

vrrig_result vrrig_editor_rename(vrrig_editor *editor, uint32_t joint, const char *name, vrrig_error *error)
{
    return vrrigi_editor_apply(editor, rename_joint, (vrrigi_edit){.joint = (int32_t)joint, .name = name}, error);
}

vrrig_result vrrig_editor_reparent(vrrig_editor *editor, uint32_t joint, int32_t parent, vrrig_error *error)
{
    return vrrigi_editor_apply(editor, reparent_joint, (vrrigi_edit){.joint = (int32_t)joint, .parent = parent}, error);
}
