#ifndef _WIN32
#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): asks for uselocale
#endif

#include "io/gltf/json_text.h"

#include "io/gltf/json_weight.h"
#include "io/text.h"

#include <locale.h>
#include <stdio.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#define MAX_VALUES 10000000
#define BYTES_A_REPORT (1u << 19)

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

static vrrig_result check_shape(vrrigi_job *job, const char *text, uint64_t *out_weight)
{
    int64_t depth = 0;
    uint64_t values = 0;
    *out_weight = 0;
    for (bool quoted = false; *text; text++) {
        *out_weight += vrrigi_json_character_weight(*text, quoted);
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
    return VRRIG_OK;
}

// Reports in the host's locale, and then enters C's, which `*is_entered` tells of.
static vrrig_result report(vrrigi_job *job, float fraction, saved_locale *locale, bool *is_entered)
{
    if (*is_entered)
        leave_c_locale(locale);
    const vrrig_result result = vrrigi_progress(job, job->stage ? job->stage : "reading", fraction);
    *is_entered = enter_c_locale(locale);
    return *is_entered ? result : VRRIGI_FAIL(job->error, VRRIG_ERROR_MEMORY, "out of memory for a locale");
}

typedef struct feeder {
    vrrigi_job *job;
    const char *text;
    size_t size, done, reported;
    saved_locale locale;
    bool has_locale;
    vrrig_result result;
} feeder;

static size_t feed(void *buffer, size_t room, void *user)
{
    feeder *f = user;
    if (f->result == VRRIG_OK && f->done - f->reported >= BYTES_A_REPORT) {
        f->reported = f->done;
        f->result = report(f->job, (float)f->done / (float)f->size, &f->locale, &f->has_locale);
    }
    if (f->result != VRRIG_OK)
        return (size_t)-1;
    const size_t size = room < f->size - f->done ? room : f->size - f->done;
    memcpy(buffer, f->text + f->done, size);
    f->done += size;
    return size;
}

vrrig_result vrrigi_json_parse(vrrigi_job *job, vrrigi_slice bytes, json_t **out)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    char *text;
    uint64_t weight;
    vrrigi_charge *charge;
    VRRIGI_TRY(vrrigi_text_decode(job, bytes, &text));
    VRRIGI_TRY(check_shape(job, text, &weight));
    VRRIGI_TRY(vrrigi_charge_create(job, &job->scratch, weight, &charge));

    feeder f = {.job = job, .text = text, .size = strlen(text)};
    json_error_t problem = {0};
    f.result = report(job, 0, &f.locale, &f.has_locale);
    *out = json_load_callback(feed, &f, JSON_REJECT_DUPLICATES, &problem);
    if (f.has_locale)
        leave_c_locale(&f.locale);
    vrrigi_scratch_rewind(job, mark);
    if (f.result != VRRIG_OK)
        json_decref(*out);
    if (*out || f.result != VRRIG_OK)
        return f.result;
    if (problem.text[0] == '\0' || json_error_code(&problem) == json_error_out_of_memory)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_MEMORY, "out of memory for the model's JSON");
    return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "the JSON is %s at line %d, column %d: %s",
                       json_error_code(&problem) == json_error_premature_end_of_input ? "truncated" : "malformed",
                       problem.line, problem.column, problem.text);
}

typedef struct printer {
    vrrigi_bytes *bytes;
    size_t paused;
    saved_locale locale;
    bool has_locale;
} printer;

static int put_piece(const char *piece, size_t size, void *user)
{
    printer *p = user;
    vrrigi_bytes_put(p->bytes, piece, size);
    if (p->bytes->result == VRRIG_OK && p->bytes->size - p->paused >= BYTES_A_REPORT) {
        p->paused = p->bytes->size;
        p->bytes->result = report(p->bytes->job, 0, &p->locale, &p->has_locale);
    }
    return p->bytes->result == VRRIG_OK ? 0 : -1;
}

vrrig_result vrrigi_json_print(const json_t *json, bool indented, vrrigi_bytes *out)
{
    printer p = {.bytes = out};
    const vrrig_result result = report(out->job, 0, &p.locale, &p.has_locale);
    const size_t flags = indented ? JSON_INDENT(2) : JSON_COMPACT;
    const bool failed = result == VRRIG_OK && json_dump_callback(json, put_piece, &p, flags) != 0;
    if (p.has_locale)
        leave_c_locale(&p.locale);
    VRRIGI_TRY(result);
    VRRIGI_TRY(out->result);
    return failed ? VRRIGI_FAIL(out->job->error, VRRIG_ERROR_MEMORY, "out of memory for the model's JSON") : VRRIG_OK;
}
