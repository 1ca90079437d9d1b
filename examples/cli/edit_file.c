#include "edit_file.h"

#include "skinned.h"
#include "steps.h"

typedef struct revision {
    vrrig_editor *editor;
    bool is_reshaped;
} revision;

static vrrig_editor *editor_of(const cli_step *s)
{
    return ((revision *)s->subject)->editor;
}

// The same, for a step after which the weights are out of date.
static vrrig_editor *reshape(const cli_step *s)
{
    ((revision *)s->subject)->is_reshaped = true;
    return editor_of(s);
}

static vrrig_result read_joint(const cli_step *s, const char *key, uint32_t *out)
{
    const char *name;
    int32_t joint;
    CLI_TRY(cli_step_text(s, key, &name));
    CLI_TRY(cli_find_joint(s->c, vrrig_editor_skeleton(editor_of(s)), name, &joint));
    *out = (uint32_t)joint;
    return VRRIG_OK;
}

// null makes a root.
static vrrig_result read_parent(const cli_step *s, const char *key, int32_t *out)
{
    uint32_t joint = (uint32_t)VRRIG_NONE;
    if (!json_is_null(json_object_get(s->json, key)))
        CLI_TRY(read_joint(s, key, &joint));
    *out = (int32_t)joint;
    return VRRIG_OK;
}

// Adds `flag` if the key is there and has that value.
static vrrig_result read_flag(const cli_step *s, const char *key, bool when, vrrig_edit_flags flag,
                              vrrig_edit_flags *flags)
{
    bool value = !when;
    CLI_TRY(cli_step_flag(s, key, &value));
    *flags |= value == when ? flag : 0;
    return VRRIG_OK;
}

static vrrig_result read_position(const cli_step *s, const char *absolute, const char *relative, float *position,
                                  vrrig_edit_flags *flags)
{
    *flags |= cli_step_has(s, relative) ? VRRIG_EDIT_RELATIVE : 0;
    return cli_step_position(s, absolute, relative, position);
}

static vrrig_result add_joint(const cli_step *s)
{
    const char *name;
    int32_t parent;
    float position[3];
    vrrig_edit_flags flags = 0;
    CLI_TRY(cli_step_text(s, "add", &name));
    CLI_TRY(read_parent(s, "parent", &parent));
    CLI_TRY(read_position(s, "at", "offset", position, &flags));
    CLI_TRY(read_flag(s, "deforms", false, VRRIG_EDIT_NO_WEIGHT, &flags));
    return vrrig_editor_add(reshape(s), name, parent, position, flags, &s->c->error);
}

static vrrig_result move_joint(const cli_step *s)
{
    uint32_t joint;
    float position[3];
    vrrig_edit_flags flags = 0;
    CLI_TRY(read_joint(s, "move", &joint));
    CLI_TRY(read_position(s, "to", "by", position, &flags));
    CLI_TRY(read_flag(s, "subtree", true, VRRIG_EDIT_SUBTREE, &flags));
    return vrrig_editor_move(reshape(s), joint, position, flags, &s->c->error);
}

static vrrig_result remove_joint(const cli_step *s)
{
    uint32_t joint;
    vrrig_edit_flags flags = 0;
    CLI_TRY(read_joint(s, "remove", &joint));
    CLI_TRY(read_flag(s, "subtree", true, VRRIG_EDIT_SUBTREE, &flags));
    return vrrig_editor_remove(reshape(s), joint, flags, &s->c->error);
}

static vrrig_result rename_joint(const cli_step *s)
{
    uint32_t joint;
    const char *name;
    CLI_TRY(read_joint(s, "rename", &joint));
    CLI_TRY(cli_step_text(s, "to", &name));
    return vrrig_editor_rename(editor_of(s), joint, name, &s->c->error);
}

static vrrig_result reparent_joint(const cli_step *s)
{
    uint32_t joint;
    int32_t parent;
    CLI_TRY(read_joint(s, "reparent", &joint));
    CLI_TRY(read_parent(s, "to", &parent));
    return vrrig_editor_reparent(reshape(s), joint, parent, &s->c->error);
}

static vrrig_result mirror_joint(const cli_step *s)
{
    uint32_t joint;
    float plane[4];
    const bool has_plane = cli_step_has(s, "plane");
    CLI_TRY(read_joint(s, "mirror", &joint));
    if (has_plane)
        CLI_TRY(cli_step_numbers(s, "plane", plane, 4));
    return vrrig_editor_mirror(reshape(s), joint, has_plane ? plane : NULL, &s->c->error);
}

static const cli_action actions[] = {
    {add_joint, {"add", "parent", "at", "offset", "deforms"}},
    {move_joint, {"move", "to", "by", "subtree"}},
    {remove_joint, {"remove", "subtree"}},
    {rename_joint, {"rename", "to"}},
    {reparent_joint, {"reparent", "to"}},
    {mirror_joint, {"mirror", "plane"}},
};

vrrig_result cli_apply_edit_file(cli *c, const char *path, vrrig_editor *editor, bool *out_reshaped)
{
    revision r = {editor, false};
    CLI_TRY(cli_take_steps(c, path, actions, CLI_COUNT_OF(actions), &r));
    *out_reshaped = r.is_reshaped;
    return VRRIG_OK;
}
