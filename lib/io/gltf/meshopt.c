#include "io/gltf/meshopt.h"

#include <meshoptimizer.h>

#define MAX_STRIDE 256

static const char *const names[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};

typedef enum mode {
    ATTRIBUTES,
    TRIANGLES,
    INDICES
} mode;

typedef struct stream {
    mode mode;
    void (*filter)(void *data, size_t count, size_t stride);
    size_t count, stride;
} stream;

const json_t *vrrigi_meshopt_of(const json_t *view)
{
    const json_t *extensions = json_object_get(view, "extensions");
    const json_t *first = json_object_get(extensions, names[0]);
    return first ? first : json_object_get(extensions, names[1]);
}

bool vrrigi_meshopt_is_fallback(const json_t *buffer)
{
    return json_is_true(json_object_get(vrrigi_meshopt_of(buffer), "fallback"));
}

// The decoders assert on what is checked here.
static bool read_stream(const json_t *extension, stream *out)
{
    const char *mode_name = vrrigi_json_text(extension, "mode"), *filter = vrrigi_json_text(extension, "filter");
    const int32_t count = vrrigi_json_member_index(extension, "count");
    const int32_t stride = vrrigi_json_member_index(extension, "byteStride");
    if (count <= 0 || stride <= 0)
        return false;
    *out = (stream){.count = (size_t)count, .stride = (size_t)stride};
    const bool unfiltered = !*filter || strcmp(filter, "NONE") == 0;
    if (strcmp(mode_name, "ATTRIBUTES") != 0) {
        out->mode = strcmp(mode_name, "TRIANGLES") == 0 ? TRIANGLES : INDICES;
        return unfiltered && (stride == 2 || stride == 4) &&
               (out->mode == TRIANGLES ? count % 3 == 0 : strcmp(mode_name, "INDICES") == 0);
    }
    if (strcmp(filter, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8))
        out->filter = meshopt_decodeFilterOct;
    if (strcmp(filter, "QUATERNION") == 0 && stride == 8)
        out->filter = meshopt_decodeFilterQuat;
    if (strcmp(filter, "EXPONENTIAL") == 0)
        out->filter = meshopt_decodeFilterExp;
#if MESHOPTIMIZER_VERSION >= 250
    if (strcmp(filter, "COLOR") == 0 && (stride == 4 || stride == 8))
        out->filter = meshopt_decodeFilterColor;
#endif
    return (unfiltered || out->filter) && stride % 4 == 0 && stride <= MAX_STRIDE;
}

static int run_decoder(const stream *s, uint8_t *to, const uint8_t *from, size_t size)
{
    if (s->mode == TRIANGLES)
        return meshopt_decodeIndexBuffer(to, s->count, s->stride, from, size);
    if (s->mode == INDICES)
        return meshopt_decodeIndexSequence(to, s->count, s->stride, from, size);
    const int failure = meshopt_decodeVertexBuffer(to, s->count, s->stride, from, size);
    if (!failure && s->filter)
        s->filter(to, s->count, s->stride);
    return failure;
}

static void remove_from(json_t *object)
{
    for (size_t i = 0; i < VRRIGI_COUNT_OF(names); i++)
        vrrigi_json_remove_extension(object, names[i]);
}

vrrig_result vrrigi_meshopt_decode(vrrigi_gltf *gltf, json_t *view, size_t *offset, size_t *size)
{
    vrrig_error *error = gltf->job->error;
    stream s;
    if (!read_stream(vrrigi_meshopt_of(view), &s))
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUPPORTED,
                           "its meshopt mode, filter, count and stride are not a set that this build reads");
    const uint64_t plain_size = (uint64_t)s.count * s.stride;
    VRRIGI_TRY(vrrigi_gltf_spend(gltf, plain_size + *size, "meshopt streams"));
    VRRIGI_TRY(vrrigi_file_check_size(plain_size, error));
    VRRIGI_TRY(vrrigi_progress_pause(gltf->job));

    vrrigi_bytes_pad(&gltf->binary, 4, 0);
    uint8_t *to = vrrigi_bytes_grow(&gltf->binary, (size_t)plain_size);
    if (!to)
        return vrrigi_gltf_result(gltf);
    const int failure = run_decoder(&s, to, gltf->binary.data + *offset, *size);
    if (failure == -1)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUPPORTED,
                           "its meshopt data is damaged, or newer than this build's meshoptimizer reads; export it "
                           "with %s, or without compression",
                           names[0]);
    if (failure)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "its meshopt data is damaged");
    *offset = (size_t)(to - gltf->binary.data);
    *size = (size_t)plain_size;
    remove_from(view);
    return VRRIG_OK;
}

void vrrigi_meshopt_forget(vrrigi_gltf *gltf)
{
    remove_from(vrrigi_gltf_item(gltf, "buffers", 0));
    for (size_t i = 0; i < VRRIGI_COUNT_OF(names); i++)
        vrrigi_gltf_drop_extension(gltf, names[i]);
}
