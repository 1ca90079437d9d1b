// Files of the stored formats, whose bytes the folders that own them encode and decode.
#include <vrrig/body.h>
#include <vrrig/files.h>

#include "autorig/parts/parts.h"
#include "io/file.h"
#include "io/text.h"
#include "pose/timeline.h"

typedef vrrig_result (*encode_fn)(const void *handle, void *buffer, uint64_t capacity, uint64_t *out_size,
                                  vrrig_error *error);

static vrrig_result write_encoded(vrrigi_job *job, encode_fn encode, const void *handle, const char *path)
{
    uint64_t size;
    uint8_t *bytes;
    VRRIGI_REQUIRE(job->error, path);
    VRRIGI_TRY(encode(handle, NULL, 0, &size, job->error));
    VRRIGI_TRY(vrrigi_file_check_size(size, job->error));
    VRRIGI_SCRATCH(job, bytes, (size_t)size);
    VRRIGI_TRY(encode(handle, bytes, size, &size, job->error));
    return vrrigi_file_write(job, path, (vrrigi_slice){bytes, (size_t)size});
}

static vrrig_result save(encode_fn encode, const void *handle, const char *path, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(((const vrrigi_handle *)handle)->context, error);
    return vrrigi_job_end(&job, write_encoded(&job, encode, handle, path));
}

static vrrig_result encode_parts(const void *parts, void *buffer, uint64_t capacity, uint64_t *out_size,
                                 vrrig_error *error)
{
    return vrrig_parts_encode(parts, buffer, capacity, out_size, error);
}

vrrig_result vrrig_parts_save(const vrrig_parts *parts, const char *path, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, parts);
    return save(encode_parts, parts, path, error);
}

static vrrig_result load_parts(vrrigi_job *job, const char *path, vrrig_parts **out)
{
    vrrigi_slice file;
    VRRIGI_TRY(vrrigi_file_read(job, path, &file));
    return vrrigi_database_decode(job, file.data, file.size, out);
}

vrrig_result vrrig_parts_load(vrrig_context *context, const char *path, vrrig_parts **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return vrrigi_file_blame(VRRIGI_RUN_FOR(&job, out, load_parts(&job, path, out)), path, error);
}

static vrrig_result encode_timeline(const void *timeline, void *buffer, uint64_t capacity, uint64_t *out_size,
                                    vrrig_error *error)
{
    return vrrig_timeline_encode(timeline, buffer, capacity, out_size, error);
}

vrrig_result vrrig_timeline_save(const vrrig_timeline *timeline, const char *path, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, timeline);
    return save(encode_timeline, timeline, path, error);
}

static vrrig_result load_timeline(vrrigi_job *job, const char *path, vrrig_poser *poser, vrrig_timeline **out)
{
    vrrigi_slice file;
    VRRIGI_TRY(vrrigi_file_read(job, path, &file));
    return vrrigi_timeline_decode(job, file.data, file.size, poser, out);
}

vrrig_result vrrig_timeline_load(vrrig_context *context, const char *path, vrrig_poser *poser, vrrig_timeline **out,
                                 vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return vrrigi_file_blame(VRRIGI_RUN_FOR(&job, out, load_timeline(&job, path, poser, out)), path, error);
}

static vrrig_result encode_body(const void *body, void *buffer, uint64_t capacity, uint64_t *out_size,
                                vrrig_error *error)
{
    return vrrig_body_encode(body, buffer, capacity, out_size, error);
}

vrrig_result vrrig_body_save(const vrrig_body *body, const char *path, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, body);
    return save(encode_body, body, path, error);
}

static vrrig_result load_body(vrrigi_job *job, const char *path, vrrig_body **out)
{
    vrrigi_slice file;
    VRRIGI_TRY(vrrigi_file_read(job, path, &file));
    return vrrig_body_decode(job->context, file.data, file.size, out, job->error);
}

vrrig_result vrrig_body_load(vrrig_context *context, const char *path, vrrig_body **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return vrrigi_file_blame(VRRIGI_RUN(&job, load_body(&job, path, out)), path, error);
}

static vrrig_result load_network(vrrigi_job *job, const char *path, vrrig_network **out)
{
    vrrigi_slice file;
    VRRIGI_TRY(vrrigi_file_read(job, path, &file));
    return vrrig_network_decode(job->context, file.data, file.size, out, job->error);
}

vrrig_result vrrig_network_load(vrrig_context *context, const char *path, vrrig_network **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return vrrigi_file_blame(VRRIGI_RUN(&job, load_network(&job, path, out)), path, error);
}

static vrrig_result decode_text(vrrigi_job *job, const void *data, uint64_t size, vrrigi_sink sink)
{
    vrrigi_slice bytes;
    char *text;
    VRRIGI_TRY(vrrigi_slice_check(data, size, &bytes, job->error));
    VRRIGI_TRY(vrrigi_text_decode(job, bytes, &text));
    return vrrigi_bytes_deliver(&(vrrigi_bytes){job, (uint8_t *)text, strlen(text), VRRIG_OK}, sink);
}

vrrig_result vrrig_text_decode(vrrig_context *context, const void *data, uint64_t size, void *buffer, uint64_t capacity,
                               uint64_t *out_size, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, decode_text(&job, data, size, (vrrigi_sink){NULL, buffer, capacity, out_size}));
}
