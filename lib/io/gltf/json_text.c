#ifndef _WIN32
#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): asks for uselocale
#endif

#include "io/gltf/json_text.h"

#include "core/context.h"
#include "io/text.h"

#include <locale.h>
#include <stdio.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#define MAX_VALUES 10000000
#define BYTES_PER_VALUE 160

// Gives this thread alone the C locale's numbers, for a while.
#ifdef _WIN32

typedef struct saved_locale {
    int mode;
    char name[256];
} saved_locale;

static bool enter_c_locale(saved_locale *saved)
{
    saved->mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    snprintf(saved->name, sizeof saved->name, "%s", setlocale(LC_NUMERIC, NULL));
    // The oldest C runtime has no locale for one thread, and only one-byte decimal marks, which jansson handles.
    if (saved->mode != -1)
        setlocale(LC_NUMERIC, "C");
    return true;
}

static void leave_c_locale(const saved_locale *saved)
{
    if (saved->mode != -1) {
        setlocale(LC_NUMERIC, saved->name);
        _configthreadlocale(saved->mode);
    }
}

#else

typedef locale_t saved_locale;

static bool enter_c_locale(saved_locale *saved)
{
    const locale_t c = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (c)
        *saved = uselocale(c);
    return c != (locale_t)0;
}

static void leave_c_locale(const saved_locale *saved)
{
    freelocale(uselocale(*saved));
}

#endif

// jansson allocates outside the context. Asking that for as much first lets its memory limit refuse in time.
static vrrig_result check_shape(vrrigi_job *job, const char *text)
{
    int64_t depth = 0;
    uint64_t values = 0;
    for (bool quoted = false; *text; text++) {
        if (quoted && *text == '\\' && text[1]) {
            text++;
        } else if (*text == '"') {
            quoted = !quoted;
        } else if (!quoted) {
            depth += (*text == '{' || *text == '[') - (*text == '}' || *text == ']');
            values += *text == '{' || *text == '[' || *text == ',';
        }
        if (depth > VRRIG_MAX_JSON_DEPTH || values > MAX_VALUES)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "the JSON is past the limit of %d levels or %d values",
                               VRRIG_MAX_JSON_DEPTH, MAX_VALUES);
    }
    const size_t size = (size_t)(values + 1) * BYTES_PER_VALUE;
    void *room;
    VRRIGI_SET(room, vrrigi_context_allocate(job->context, size, job->error));
    vrrigi_context_free(job->context, room, size);
    return VRRIG_OK;
}

vrrig_result vrrigi_json_parse(vrrigi_job *job, vrrigi_slice bytes, json_t **out)
{
    char *text;
    VRRIGI_TRY(vrrigi_text_decode(job, bytes, &text));
    VRRIGI_TRY(check_shape(job, text));

    saved_locale locale;
    json_error_t problem;
    if (!enter_c_locale(&locale))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_MEMORY, "out of memory for a locale");
    *out = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    leave_c_locale(&locale);
    vrrigi_scratch_free(job, text);
    if (*out)
        return VRRIG_OK;
    if (problem.text[0] == '\0' || json_error_code(&problem) == json_error_out_of_memory)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_MEMORY, "out of memory for the model's JSON");
    return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "the JSON is %s at line %d, column %d: %s",
                       json_error_code(&problem) == json_error_premature_end_of_input ? "truncated" : "malformed",
                       problem.line, problem.column, problem.text);
}

static int put_piece(const char *piece, size_t size, void *user)
{
    vrrigi_bytes *bytes = user;
    vrrigi_bytes_put(bytes, piece, size);
    return bytes->result == VRRIG_OK ? 0 : -1;
}

vrrig_result vrrigi_json_print(const json_t *json, bool indented, vrrigi_bytes *out)
{
    saved_locale locale;
    if (!enter_c_locale(&locale))
        return VRRIGI_FAIL(out->job->error, VRRIG_ERROR_MEMORY, "out of memory for a locale");
    const int failed = json_dump_callback(json, put_piece, out, indented ? JSON_INDENT(2) : JSON_COMPACT);
    leave_c_locale(&locale);
    VRRIGI_TRY(out->result);
    return failed ? VRRIGI_FAIL(out->job->error, VRRIG_ERROR_MEMORY, "out of memory for the model's JSON") : VRRIG_OK;
}
