#include "io/source.h"

#include "core/abi.h"
#include "io/base64.h"
#include "io/file.h"
#include "io/text.h"

#include <string.h>

static const vrrig_load_desc default_desc = {.size = sizeof default_desc};

void vrrig_load_desc_init(vrrig_load_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

static vrrig_result begin(vrrigi_job *job, const vrrig_load_desc *given, vrrigi_source *out)
{
    *out = (vrrigi_source){.job = job, .desc = default_desc};
    const vrrig_load_desc *desc = &out->desc;
    VRRIGI_TRY(vrrigi_desc_read(&out->desc, sizeof out->desc, given, job->error));
    if (desc->format > VRRIG_FORMAT_COLLADA)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "there is no format %u", desc->format);
    if (desc->up_axis > VRRIG_UP_Z)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "there is no up axis %u", desc->up_axis);
    if (desc->metres_per_unit != 0 && !(desc->metres_per_unit >= 1e-9 && desc->metres_per_unit <= 1e9))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "metres_per_unit must be 0, or from 1e-9 to 1e9");
    if (desc->file_count > 0)
        VRRIGI_REQUIRE(job->error, desc->files);
    for (uint32_t i = 0; i < desc->file_count; i++) {
        if (!desc->files[i].name || (desc->files[i].length > 0 && !desc->files[i].data))
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the name or the data of file %u is NULL", i);
        VRRIGI_TRY(vrrigi_file_check_size(desc->files[i].length, job->error));
        out->allowance.real_size += desc->files[i].length;
    }
    out->allowance.is_trusted = desc->flags & VRRIG_LOAD_TRUSTED;
    vrrigi_job_listen(job, desc->progress, desc->progress_user);
    return vrrigi_progress(job, "reading", 0);
}

vrrig_result vrrigi_source_from_file(vrrigi_job *job, const char *path, const vrrig_load_desc *desc, vrrigi_source *out)
{
    VRRIGI_TRY(begin(job, desc, out));
    VRRIGI_TRY(vrrigi_file_read(job, path, &out->content));
    out->allowance.real_size += out->content.size;
    if (!out->desc.folder) {
        char *folder;
        VRRIGI_SET(folder, vrrigi_string_copy(job, &job->scratch, path));
        folder[vrrigi_file_folder_length(folder)] = '\0';
        out->desc.folder = folder;
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_source_from_memory(vrrigi_job *job, const void *data, uint64_t size, const vrrig_load_desc *desc,
                                       vrrigi_source *out)
{
    VRRIGI_TRY(begin(job, desc, out));
    out->allowance.real_size += size;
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
static vrrig_result lies_inside(vrrigi_job *job, const char *real_path, const char *folder, bool *out)
{
    const char *real_folder;
    VRRIGI_TRY(vrrigi_file_resolve(job, folder, &real_folder));
    const size_t length = real_folder ? strlen(real_folder) : 0;
    *out = length > 0 && strncmp(real_path, real_folder, length) == 0 &&
           (vrrigi_is_separator(real_path[length]) || vrrigi_is_separator(real_folder[length - 1]));
    vrrigi_scratch_free(job, real_folder);
    return VRRIG_OK;
}

// Takes over the path.
static vrrig_result read_once(vrrigi_source *source, const char *real_path, vrrigi_slice *out)
{
    vrrigi_job *job = source->job;
    const int32_t known = vrrigi_number_find(&source->linked, real_path);
    if (known >= 0) {
        vrrigi_scratch_free(job, real_path);
        *out = source->linked_contents[known];
        return VRRIG_OK;
    }
    uint32_t number;
    VRRIGI_TRY(vrrigi_file_read(job, real_path, out));
    VRRIGI_TRY(vrrigi_number_name(job, &source->linked, real_path, &number));
    VRRIGI_RESERVE(job, source->linked_contents, source->linked.count);
    source->linked_contents[number] = *out;
    source->allowance.real_size += out->size;
    return VRRIG_OK;
}

void vrrigi_source_close(vrrigi_source *source)
{
    for (uint32_t i = 0; i < source->linked.count; i++) {
        vrrigi_scratch_free(source->job, source->linked_contents[i].data);
        source->linked_contents[i] = (vrrigi_slice){0};
    }
}

// By the whole path, and else by the file's own name in any letter case: dropping files on a window loses their
// folders.
static const vrrig_named_file *find_given(const vrrig_load_desc *desc, const char *path)
{
    const vrrig_named_file *namesake = NULL;
    for (uint32_t i = desc->file_count; i-- > 0;) {
        if (strcmp(desc->files[i].name, path) == 0)
            return &desc->files[i];
        if (vrrigi_word_is(vrrigi_path_file_name(desc->files[i].name), vrrigi_path_file_name(path)))
            namesake = &desc->files[i];
    }
    return namesake;
}

static vrrig_result read_beside(vrrigi_source *source, const char *path, vrrigi_slice *out)
{
    vrrigi_job *job = source->job;
    const bool confined = !(source->desc.flags & VRRIG_LOAD_OUTSIDE_FOLDER);
    if (is_remote(path))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUPPORTED, "only local files are read, never the network");
    const vrrig_named_file *given = find_given(&source->desc, path);
    if (given)
        return vrrigi_slice_check(given->data, given->length, out, job->error);
    if (!source->desc.folder)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_FILE, "%s",
                           source->desc.file_count > 0 ? "it is not among the files that were given"
                                                       : "the model came from memory, and no folder was given");

    const char *folder = *source->desc.folder ? source->desc.folder : ".";
    vrrigi_bytes whole = {.job = job};
    if (!is_absolute(path)) {
        vrrigi_bytes_text(&whole, folder);
        vrrigi_bytes_text(&whole, vrrigi_is_separator(folder[strlen(folder) - 1]) ? "" : "/");
    }
    vrrigi_bytes_text(&whole, path);
    VRRIGI_TRY(whole.result);

    bool allowed = !confined || !(is_absolute(path) || climbs_out(path));
    const char *real_path = NULL;
    if (allowed) {
        bool plain;
        VRRIGI_TRY(vrrigi_file_is_plain(job, (const char *)whole.data, &plain));
        if (plain)
            VRRIGI_TRY(vrrigi_file_resolve(job, (const char *)whole.data, &real_path));
        if (!real_path)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_FILE, "there is no such file beside the model");
        if (confined)
            VRRIGI_TRY(lies_inside(job, real_path, folder, &allowed));
    }
    if (!allowed)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_FILE,
                           "it lies outside the model's folder; move it there, or allow files outside the folder");
    return read_once(source, real_path, out);
}

vrrig_result vrrigi_source_read_path(vrrigi_source *source, const char *path, vrrigi_slice *out)
{
    char *portable;
    VRRIGI_TRY(vrrigi_progress_pause(source->job));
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

const char *vrrigi_path_file_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

// As opposed to a fault of one file, which a model can do without.
static bool ends_the_call(vrrig_result result)
{
    return result == VRRIG_ERROR_MEMORY || result == VRRIG_ERROR_CANCELLED;
}

vrrig_result vrrigi_source_read_image(vrrigi_source *source, const char *path, vrrigi_slice *out)
{
    const vrrig_result result = vrrigi_source_read_path(source, path, out);
    if (result == VRRIG_OK || ends_the_call(result) || vrrigi_path_file_name(path) == path)
        return result;
    return vrrigi_source_read_path(source, vrrigi_path_file_name(path), out);
}

vrrig_result vrrigi_source_read_optional(vrrigi_source *source, vrrigi_source_read_fn read, const char *name,
                                         const char *what, vrrigi_slice *out)
{
    vrrig_error cause, *callers = source->job->error;
    source->job->error = &cause;
    const vrrig_result result = read(source, name, out);
    source->job->error = callers;
    if (ends_the_call(result))
        return VRRIGI_FAIL(callers, result, "%s", cause.message);
    if (result != VRRIG_OK) {
        *out = (vrrigi_slice){0};
        vrrigi_warn(source->job, "%s was not read: %s", what, cause.message);
    }
    return VRRIG_OK;
}
