#include "steps.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define MOST_BYTES (1u << 22)

vrrig_result cli_step_text(const cli_step *s, const char *key, const char **out)
{
    *out = json_string_value(json_object_get(s->json, key));
    return *out ? VRRIG_OK : CLI_FAIL(s->c, VRRIG_ERROR_DATA, "\"%s\" must be a name in quotes", key);
}

vrrig_result cli_step_numbers(const cli_step *s, const char *key, float *out, size_t count)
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

vrrig_result cli_step_number(const cli_step *s, const char *key, float *out)
{
    const json_t *value = json_object_get(s->json, key);
    if (value && !(json_is_number(value) && fabs(json_number_value(value)) < 1e30))
        return CLI_FAIL(s->c, VRRIG_ERROR_DATA, "\"%s\" must be a number", key);
    *out = value ? (float)json_number_value(value) : *out;
    return VRRIG_OK;
}

vrrig_result cli_step_flag(const cli_step *s, const char *key, bool *out)
{
    const json_t *value = json_object_get(s->json, key);
    if (value && !json_is_boolean(value))
        return CLI_FAIL(s->c, VRRIG_ERROR_DATA, "\"%s\" must be true or false", key);
    *out = value ? json_is_true(value) : *out;
    return VRRIG_OK;
}

vrrig_result cli_step_position(const cli_step *s, const char *absolute, const char *relative, float *out)
{
    if (cli_step_has(s, relative) == cli_step_has(s, absolute))
        return CLI_FAIL(s->c, VRRIG_ERROR_DATA, "give either \"%s\" or \"%s\"", absolute, relative);
    return cli_step_numbers(s, cli_step_has(s, relative) ? relative : absolute, out, 3);
}

// Turns a quaternion about one of the model's axes.
static void turn(float *q, int axis, float degrees)
{
    const float half = degrees * 3.14159265f / 360, c = cosf(half), s = sinf(half);
    const int next = (axis + 1) % 3, last = (axis + 2) % 3;
    const float along = q[axis], a = q[next], b = q[last], w = q[3];
    q[axis] = c * along + s * w;
    q[next] = c * a - s * b;
    q[last] = c * b + s * a;
    q[3] = c * w - s * along;
}

vrrig_result cli_step_turn(const cli_step *s, const char *key, float *out)
{
    float degrees[3];
    if (!cli_step_has(s, key))
        return VRRIG_OK;
    CLI_TRY(cli_step_numbers(s, key, degrees, 3));
    for (int axis = 0; axis < 3; axis++)
        turn(out, axis, degrees[axis]);
    return VRRIG_OK;
}

// A misspelt key would otherwise be passed over in silence.
static vrrig_result check_keys(const cli_step *s, const cli_action *action)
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

static vrrig_result take_step(const cli_step *s, const cli_action *actions, size_t count)
{
    char names[200] = "";
    for (size_t i = 0; i < count; i++) {
        if (cli_step_has(s, actions[i].keys[0])) {
            CLI_TRY(check_keys(s, &actions[i]));
            return actions[i].take(s);
        }
        const size_t used = strlen(names);
        const char *before = i == 0 ? "" : i + 1 < count ? ", " : " or ";
        snprintf(names + used, sizeof names - used, "%s\"%s\"", before, actions[i].keys[0]);
    }
    return CLI_FAIL(s->c, VRRIG_ERROR_DATA, "it must be an object with %s", names);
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
    uint64_t length = 0;
    char *plain = CLI_ARRAY(c, char, 3 * size); // no byte becomes more than three
    if (vrrig_text_decode(c->context, text, size, plain, 3 * size, &length, &c->error) != VRRIG_OK)
        return CLI_FAIL(c, VRRIG_ERROR_DATA, "%s: not valid JSON: %s", path, c->error.message);
    json_error_t problem;
    *out = json_loadb(plain, (size_t)length, JSON_REJECT_DUPLICATES, &problem);
    if (!*out)
        return CLI_FAIL(c, VRRIG_ERROR_DATA, "%s, line %d: not valid JSON: %s", path, problem.line, problem.text);
    CLI_KEEP(c, release_json, *out);
    return VRRIG_OK;
}

vrrig_result cli_take_steps(cli *c, const char *path, const cli_action *actions, size_t action_count, void *subject)
{
    json_t *root;
    CLI_TRY(load_json(c, path, &root));
    const size_t count = json_is_array(root) ? json_array_size(root) : 1;
    for (size_t i = 0; i < count; i++) {
        const cli_step s = {c, subject, json_is_array(root) ? json_array_get(root, i) : root};
        const vrrig_result result = take_step(&s, actions, action_count);
        if (result != VRRIG_OK) {
            const vrrig_error cause = c->error;
            return CLI_FAIL(c, result, "%s, step %zu: %s", path, i + 1, cause.message);
        }
    }
    return VRRIG_OK;
}
