#include "io/source.h"

#include "core/abi.h"
#include "io/base64.h"
#include "io/file.h"
#include "io/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MAX_WARNINGS_SIZE 4096

static const vrrig_load_desc default_desc = {.size = sizeof default_desc};

void vrrig_load_desc_init(vrrig_load_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

static vrrig_result begin(vrrigi_job *job, const vrrig_load_desc *given, vrrigi_source *out)
{
    *out = (vrrigi_source){.job = job, .desc = default_desc, .warnings = {.job = job}};
    const vrrig_load_desc *desc = &out->desc;
    VRRIGI_TRY(vrrigi_desc_read(&out->desc, sizeof out->desc, given, job->error));
    if (desc->format > VRRIG_FORMAT_PLY)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "there is no format %u", desc->format);
    if (desc->up_axis > VRRIG_UP_Z)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "there is no up axis %u", desc->up_axis);
    if (desc->metres_per_unit != 0 && !(desc->metres_per_unit >= 1e-9 && desc->metres_per_unit <= 1e9))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "metres_per_unit must be 0, or from 1e-9 to 1e9");
    job->progress = desc->progress;
    job->progress_user = desc->progress_user;
    return vrrigi_progress(job, "reading", 0);
}

static bool is_separator(char c)
{
#ifdef _WIN32
    return c == '/' || c == '\\';
#else
    return c == '/';
#endif
}

vrrig_result vrrigi_source_from_file(vrrigi_job *job, const char *path, const vrrig_load_desc *desc, vrrigi_source *out)
{
    VRRIGI_TRY(begin(job, desc, out));
    VRRIGI_TRY(vrrigi_file_read(job, path, &out->content));
    if (!out->desc.folder) {
        char *folder;
        VRRIGI_SET(folder, vrrigi_string_copy(job, &job->scratch, path));
        size_t length = strlen(folder);
        while (length > 0 && !is_separator(folder[length - 1]))
            length--;
        folder[length] = '\0';
        out->desc.folder = folder;
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_source_from_memory(vrrigi_job *job, const void *data, uint64_t size, const vrrig_load_desc *desc,
                                       vrrigi_source *out)
{
    VRRIGI_TRY(begin(job, desc, out));
    return vrrigi_slice_check(data, size, &out->content, job->error);
}

// A scheme such as "https:", or a Windows share. One letter before the colon is a drive.
static bool is_remote(const char *path)
{
    const size_t before = strcspn(path, ":/");
    return (path[before] == ':' && before > 1) || (path[0] == '/' && (path[1] == '/' || path[1] == '?'));
}

static bool is_absolute(const char *path)
{
    return path[0] == '/' || (path[0] != '\0' && path[1] == ':');
}

// Told from the words alone, so that a refusal does not give away whether the file exists.
static bool climbs_out(const char *path)
{
    int depth = 0;
    while (*path && depth >= 0) {
        const size_t length = strcspn(path, "/");
        if (length == 2 && path[0] == '.' && path[1] == '.')
            depth--;
        else if (length > 1 || (length == 1 && path[0] != '.'))
            depth++;
        path += length + (path[length] == '/');
    }
    return depth < 0;
}

// Links are followed first: one inside the folder may lead out of it.
static vrrig_result lies_inside(vrrigi_job *job, const char *path, const char *folder, bool *out)
{
    const char *real_path, *real_folder;
    VRRIGI_TRY(vrrigi_file_resolve(job, path, &real_path));
    VRRIGI_TRY(vrrigi_file_resolve(job, folder, &real_folder));
    const size_t length = real_folder ? strlen(real_folder) : 0;
    *out = real_path && length > 0 && strncmp(real_path, real_folder, length) == 0 &&
           (is_separator(real_path[length]) || is_separator(real_folder[length - 1]));
    return VRRIG_OK;
}

static vrrig_result read_beside(vrrigi_source *source, const char *path, vrrigi_slice *out)
{
    vrrigi_job *job = source->job;
    const bool confined = !(source->desc.flags & VRRIG_LOAD_OUTSIDE_FOLDER);
    if (is_remote(path))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUPPORTED, "only local files are read, never the network");
    if (!source->desc.folder)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_FILE, "the model came from memory, and no folder was given");

    const char *folder = *source->desc.folder ? source->desc.folder : ".";
    vrrigi_bytes whole = {.job = job};
    if (!is_absolute(path)) {
        vrrigi_bytes_text(&whole, folder);
        vrrigi_bytes_text(&whole, is_separator(folder[strlen(folder) - 1]) ? "" : "/");
    }
    vrrigi_bytes_text(&whole, path);
    VRRIGI_TRY(whole.result);

    bool allowed = !confined || !(is_absolute(path) || climbs_out(path));
    if (allowed) {
        bool plain;
        VRRIGI_TRY(vrrigi_file_is_plain(job, (const char *)whole.data, &plain));
        if (!plain)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_FILE, "there is no such file beside the model");
        if (confined)
            VRRIGI_TRY(lies_inside(job, (const char *)whole.data, folder, &allowed));
    }
    if (!allowed)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_FILE,
                           "it lies outside the model's folder; move it there, or allow files outside the folder");
    return vrrigi_file_read(job, (const char *)whole.data, out);
}

vrrig_result vrrigi_source_read_path(vrrigi_source *source, const char *path, vrrigi_slice *out)
{
    char *portable;
    VRRIGI_SET(portable, vrrigi_string_copy(source->job, &source->job->scratch, path));
    for (char *c = portable; (c = strchr(c, '\\')) != NULL;)
        *c = '/';
    const vrrig_result result = read_beside(source, portable, out);
    if (result != VRRIG_OK)
        vrrigi_error_prefix(source->job->error, "\"%.200s\"", path);
    return result;
}

static int hex_value(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    return (c | 32) >= 'a' && (c | 32) <= 'f' ? (c | 32) - 'a' + 10 : -1;
}

vrrig_result vrrigi_source_read_uri(vrrigi_source *source, const char *uri, vrrigi_slice *out)
{
    vrrigi_job *job = source->job;
    if (vrrigi_word_starts(uri, "data:")) {
        const char *comma = strchr(uri, ',');
        if (!comma || comma - uri < 12 || !vrrigi_word_starts(comma - 7, ";base64"))
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUPPORTED, "its data URI is not base64");
        return vrrigi_base64_decode(job, comma + 1, out);
    }
    char *path;
    VRRIGI_SCRATCH(job, path, strlen(uri) + 1);
    for (char *to = path; *uri; to++) {
        const bool escape = uri[0] == '%' && hex_value(uri[1]) >= 0 && hex_value(uri[2]) >= 0;
        *to = (char)(escape ? 16 * hex_value(uri[1]) + hex_value(uri[2]) : *uri);
        uri += escape ? 3 : 1;
    }
    return vrrigi_source_read_path(source, path, out);
}

void vrrigi_source_warn(vrrigi_source *source, const char *format, ...)
{
    if (source->warnings.size > MAX_WARNINGS_SIZE)
        return;
    char text[sizeof(vrrig_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    // As a message, it is made one line of whole characters.
    vrrig_error line;
    vrrigi_error_set(&line, VRRIG_OK, "%s", text);
    vrrigi_bytes_text(&source->warnings, line.message);
    vrrigi_bytes_text(&source->warnings, "\n");
}

vrrig_result vrrigi_source_read_optional(vrrigi_source *source, vrrigi_source_read_fn read, const char *name,
                                         const char *what, vrrigi_slice *out)
{
    vrrig_error cause, *callers = source->job->error;
    source->job->error = &cause;
    const vrrig_result result = read(source, name, out);
    source->job->error = callers;
    if (result == VRRIG_ERROR_MEMORY)
        return VRRIGI_FAIL(callers, result, "%s", cause.message);
    if (result != VRRIG_OK) {
        *out = (vrrigi_slice){0};
        vrrigi_source_warn(source, "%s was not read: %s", what, cause.message);
    }
    return source->warnings.result;
}
