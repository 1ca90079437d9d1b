#include "edit_file.h"

#include "skinned.h"

#include <jansson.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define MOST_BYTES (1u << 22)

typedef struct step {
    cli *c;
    vrrig_editor *editor;
    json_t *json;
} step;

static vrrig_result read_text(const step *s, const char *key, const char **out)
{
    *out = json_string_value(json_object_get(s->json, key));
    return *out ? VRRIG_OK : CLI_FAIL(s->c, VRRIG_ERROR_DATA, "\"%s\" must be a name in quotes", key);
}

static vrrig_result read_joint(const step *s, const char *key, uint32_t *out)
{
    const char *name;
    int32_t joint;
    CLI_TRY(read_text(s, key, &name));
    CLI_TRY(cli_find_joint(s->c, vrrig_editor_skeleton(s->editor), name, &joint));
    *out = (uint32_t)joint;
    return VRRIG_OK;
}

// null makes a root.
static vrrig_result read_parent(const step *s, const char *key, int32_t *out)
{
    uint32_t joint = (uint32_t)VRRIG_NONE;
    if (!json_is_null(json_object_get(s->json, key)))
        CLI_TRY(read_joint(s, key, &joint));
    *out = (int32_t)joint;
    return VRRIG_OK;
}

static vrrig_result read_numbers(const step *s, const char *key, float *out, size_t count)
{
    const json_t *array = json_object_get(s->json, key);
    bool valid = json_array_size(array) == count;
    for (size_t i = 0; i < count && valid; i++) {
        const double number = json_number_value(json_array_get(array, i));
        valid = json_is_number(json_array_get(array, i)) && number > -1e30 && number < 1e30;
        out[i] = valid ? (float)number : 0;
    }
    return valid ? VRRIG_OK : CLI_FAIL(s->c, VRRIG_ERROR_DATA, "\"%s\" must be a list of %zu numbers", key, count);
}

// Adds `flag` if the key is there and has that value.
static vrrig_result read_flag(const step *s, const char *key, bool when, vrrig_edit_flags flag, vrrig_edit_flags *flags)
{
    const json_t *value = json_object_get(s->json, key);
    if (value && !json_is_boolean(value))
        return CLI_FAIL(s->c, VRRIG_ERROR_DATA, "\"%s\" must be true or false", key);
    *flags |= value && json_is_true(value) == when ? flag : 0;
    return VRRIG_OK;
}

static vrrig_result read_position(const step *s, const char *absolute, const char *relative, float *position,
                                  vrrig_edit_flags *flags)
{
    const bool is_relative = json_object_get(s->json, relative) != NULL;
    if (is_relative == (json_object_get(s->json, absolute) != NULL))
        return CLI_FAIL(s->c, VRRIG_ERROR_DATA, "give either \"%s\" or \"%s\"", absolute, relative);
    *flags |= is_relative ? VRRIG_EDIT_RELATIVE : 0;
    return read_numbers(s, is_relative ? relative : absolute, position, 3);
}

static vrrig_result add_joint(const step *s)
{
    const char *name;
    int32_t parent;
    float position[3];
    vrrig_edit_flags flags = 0;
    CLI_TRY(read_text(s, "add", &name));
    CLI_TRY(read_parent(s, "parent", &parent));
    CLI_TRY(read_position(s, "at", "offset", position, &flags));
    CLI_TRY(read_flag(s, "deforms", false, VRRIG_EDIT_NO_WEIGHT, &flags));
    return vrrig_editor_add(s->editor, name, parent, position, flags, &s->c->error);
}

static vrrig_result move_joint(const step *s)
{
    uint32_t joint;
    float position[3];
    vrrig_edit_flags flags = 0;
    CLI_TRY(read_joint(s, "move", &joint));
    CLI_TRY(read_position(s, "to", "by", position, &flags));
    CLI_TRY(read_flag(s, "subtree", true, VRRIG_EDIT_SUBTREE, &flags));
    return vrrig_editor_move(s->editor, joint, position, flags, &s->c->error);
}

static vrrig_result remove_joint(const step *s)
{
    uint32_t joint;
    vrrig_edit_flags flags = 0;
    CLI_TRY(read_joint(s, "remove", &joint));
    CLI_TRY(read_flag(s, "subtree", true, VRRIG_EDIT_SUBTREE, &flags));
    return vrrig_editor_remove(s->editor, joint, flags, &s->c->error);
}

static vrrig_result rename_joint(const step *s)
{
    uint32_t joint;
    const char *name;
    CLI_TRY(read_joint(s, "rename", &joint));
    CLI_TRY(read_text(s, "to", &name));
    return vrrig_editor_rename(s->editor, joint, name, &s->c->error);
}

static vrrig_result reparent_joint(const step *s)
{
    uint32_t joint;
    int32_t parent;
    CLI_TRY(read_joint(s, "reparent", &joint));
    CLI_TRY(read_parent(s, "to", &parent));
    return vrrig_editor_reparent(s->editor, joint, parent, &s->c->error);
}

static vrrig_result mirror_joint(const step *s)
{
    uint32_t joint;
    float plane[4];
    const bool has_plane = json_object_get(s->json, "plane") != NULL;
    CLI_TRY(read_joint(s, "mirror", &joint));
    if (has_plane)
        CLI_TRY(read_numbers(s, "plane", plane, 4));
    return vrrig_editor_mirror(s->editor, joint, has_plane ? plane : NULL, &s->c->error);
}

static const struct action {
    vrrig_result (*take)(const step *s);
    const char *keys[6]; // the action's name first
} actions[] = {
    {add_joint, {"add", "parent", "at", "offset", "deforms"}},
    {move_joint, {"move", "to", "by", "subtree"}},
    {remove_joint, {"remove", "subtree"}},
    {rename_joint, {"rename", "to"}},
    {reparent_joint, {"reparent", "to"}},
    {mirror_joint, {"mirror", "plane"}},
};

// A misspelt key would otherwise be passed over in silence.
static vrrig_result check_keys(const step *s, const struct action *action)
{
    for (void *each = json_object_iter(s->json); each; each = json_object_iter_next(s->json, each)) {
        const char *key = json_object_iter_key(each), *const *known = action->keys;
        while (*known && strcmp(*known, key) != 0)
            known++;
        if (!*known && strcmp(key, "comment") != 0)
            return CLI_FAIL(s->c, VRRIG_ERROR_DATA, "\"%s\" takes no \"%s\"", action->keys[0], key);
    }
    return VRRIG_OK;
}

static vrrig_result take_step(const step *s, bool *reshaped)
{
    for (const struct action *action = actions; action < actions + CLI_COUNT_OF(actions); action++)
        if (json_object_get(s->json, action->keys[0])) {
            CLI_TRY(check_keys(s, action));
            *reshaped |= action->take != rename_joint;
            return action->take(s);
        }
    return CLI_FAIL(s->c, VRRIG_ERROR_DATA,
                    "it must be an object with \"add\", \"move\", \"remove\", \"rename\", \"reparent\" or \"mirror\"");
}

// PowerShell writes UTF-16. Beyond ASCII, each unit becomes an escape, which is valid wherever such a character is.
static char *narrow(cli *c, const unsigned char *bytes, size_t *size)
{
    char *text = CLI_ARRAY(c, char, 3 * *size + 1), *end = text;
    const size_t high = bytes[0] == 0xFF;
    for (size_t i = 2; i + 1 < *size; i += 2) {
        const unsigned unit = bytes[i + high] * 256u + bytes[i + 1 - high];
        end += snprintf(end, 7, unit < 0x80 ? "%c" : "\\u%04x", unit);
    }
    *size = (size_t)(end - text);
    return text;
}

static void release_json(json_t *json)
{
    json_decref(json);
}

static vrrig_result load_json(cli *c, const char *path, json_t **out)
{
    char *text = CLI_ARRAY(c, char, MOST_BYTES);
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(text, 1, MOST_BYTES, file) : 0;
    const int failure = !file || ferror(file) ? errno : 0;
    if (file)
        (void)fclose(file);
    if (failure || size == MOST_BYTES)
        return CLI_FAIL(c, VRRIG_ERROR_FILE, "cannot read %s: %s", path,
                        failure ? strerror(failure) : "it is over 4 MB");
    if (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0)
        text = narrow(c, (const unsigned char *)text, &size);
    const size_t mark = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t problem;
    *out = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES, &problem);
    if (!*out)
        return CLI_FAIL(c, VRRIG_ERROR_DATA, "%s, line %d: not valid JSON: %s", path, problem.line, problem.text);
    CLI_KEEP(c, release_json, *out);
    return VRRIG_OK;
}

vrrig_result cli_apply_edit_file(cli *c, const char *path, vrrig_editor *editor, bool *out_reshaped)
{
    json_t *root;
    CLI_TRY(load_json(c, path, &root));
    *out_reshaped = false;
    const size_t count = json_is_array(root) ? json_array_size(root) : 1;
    for (size_t i = 0; i < count; i++) {
        const step s = {c, editor, json_is_array(root) ? json_array_get(root, i) : root};
        const vrrig_result result = take_step(&s, out_reshaped);
        if (result != VRRIG_OK) {
            const vrrig_error cause = c->error;
            return CLI_FAIL(c, result, "%s, step %zu: %s", path, i + 1, cause.message);
        }
    }
    return VRRIG_OK;
}
