// A JSON file of steps, each an object that has the name of an action as one of its keys.
#pragma once

#include "cli.h"

#include <jansson.h>

typedef struct cli_step {
    cli *c;
    void *subject; // what the steps work on
    json_t *json;
} cli_step;

typedef struct cli_action {
    vrrig_result (*take)(const cli_step *s);
    const char *keys[10]; // the action's name first, then its options
} cli_action;

// Takes the steps in order. A failure names the file and the step.
vrrig_result cli_take_steps(cli *c, const char *path, const cli_action *actions, size_t action_count, void *subject);

static inline bool cli_step_has(const cli_step *s, const char *key)
{
    return json_object_get(s->json, key) != NULL;
}

vrrig_result cli_step_text(const cli_step *s, const char *key, const char **out);
vrrig_result cli_step_numbers(const cli_step *s, const char *key, float *out, size_t count);

// These leave `out` as it is if the key is not there. The last turns a quaternion by degrees about x, y and then z.
vrrig_result cli_step_number(const cli_step *s, const char *key, float *out);
vrrig_result cli_step_flag(const cli_step *s, const char *key, bool *out);
vrrig_result cli_step_turn(const cli_step *s, const char *key, float *out);

// Three numbers under one of two keys.
vrrig_result cli_step_position(const cli_step *s, const char *absolute, const char *relative, float *out);
