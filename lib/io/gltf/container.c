#include "io/gltf/container.h"

#include "io/base64.h"
#include "io/gltf/draco.h"
#include "io/gltf/images.h"
#include "io/gltf/json_text.h"
#include "io/gltf/meshopt.h"

#define GLB_HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8

// Where one of the file's buffers lies in the one buffer.
typedef struct buffer_place {
    size_t offset, size;
} buffer_place;

static vrrig_result split_glb(vrrigi_slice file, vrrigi_slice *json, vrrigi_slice *binary, vrrig_error *error)
{
    if (file.size < GLB_HEADER_SIZE + CHUNK_HEADER_SIZE)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the file is truncated inside its GLB header");
    const uint32_t version = read_u32(file.data + 4), size = read_u32(file.data + 8);
    if (version != 2)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUPPORTED, "this is GLB version %u, and only 2 is read", version);
    if (size > file.size)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the file is truncated: it has %u of its %u bytes",
                           (unsigned)file.size, size);
    *json = *binary = (vrrigi_slice){0};
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size;) {
        const vrrigi_slice chunk = {file.data + at + CHUNK_HEADER_SIZE, read_u32(file.data + at)};
        if (chunk.size > size - at - CHUNK_HEADER_SIZE)
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the GLB chunk at byte %u is truncated", (unsigned)at);
        if (!json->data && memcmp(file.data + at + 4, "JSON", 4) == 0)
            *json = chunk;
        if (!binary->data && memcmp(file.data + at + 4, "BIN", 4) == 0)
            *binary = chunk;
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    return json->data ? VRRIG_OK : VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the GLB has no JSON chunk");
}

static bool is_array_of_objects(const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!json_is_object(json_array_get(array, i)))
            return false;
    return json_is_array(array);
}

static vrrig_result check_outline(const vrrigi_gltf *gltf)
{
    static const char *const lists[] = {"accessors", "animations", "buffers", "bufferViews", "images",
                                        "materials", "meshes",     "nodes",   "scenes",      "skins"};
    vrrig_error *error = gltf->job->error;
    const char *version = vrrigi_json_text(json_object_get(gltf->root, "asset"), "version");
    if (!*version)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "this JSON is not glTF: it has no asset.version");
    if (strncmp(version, "2.", 2) != 0)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUPPORTED, "this is glTF %.20s, and only 2.x is read", version);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(lists); i++) {
        const json_t *list = json_object_get(gltf->root, lists[i]);
        if (list && !is_array_of_objects(list))
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "\"%s\" is not an array of objects", lists[i]);
    }
    return VRRIG_OK;
}

// `offsets` remembers where each file went: many buffers may name one.
static vrrig_result gather_buffer(vrrigi_source *source, vrrigi_gltf *gltf, const json_t *buffer, vrrigi_slice content,
                                  vrrigi_memo *offsets, buffer_place *out)
{
    if (vrrigi_meshopt_is_fallback(buffer))
        return VRRIG_OK;
    const int32_t size = vrrigi_json_member_index(buffer, "byteLength");
    if (size < 0)
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "its byteLength is missing or out of range");
    if (json_object_get(buffer, "uri"))
        VRRIGI_TRY(vrrigi_source_read_uri(source, vrrigi_json_text(buffer, "uri"), &content));
    if (content.size < (size_t)size)
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "it is truncated: it has %u of its %d bytes",
                           (unsigned)content.size, size);
    int32_t *offset;
    VRRIGI_TRY(vrrigi_memo_find(gltf->job, offsets, vrrigi_key_of_address(content.data), &offset));
    if (*offset == VRRIG_NONE) {
        vrrigi_bytes_pad(&gltf->binary, 4, 0);
        *offset = (int32_t)gltf->binary.size;
        vrrigi_bytes_put(&gltf->binary, content.data, content.size);
    }
    *out = (buffer_place){(size_t)*offset, (size_t)size};
    return vrrigi_gltf_result(gltf);
}

// Finds the range that an object names by its buffer, byteOffset and byteLength.
static vrrig_result locate(const vrrigi_gltf *gltf, const json_t *range, const buffer_place *buffers, buffer_place *out)
{
    int32_t buffer;
    VRRIGI_TRY(vrrigi_gltf_reference(gltf, json_object_get(range, "buffer"), "buffers", &buffer));
    const int32_t offset = json_object_get(range, "byteOffset") ? vrrigi_json_member_index(range, "byteOffset") : 0;
    const int32_t size = vrrigi_json_member_index(range, "byteLength");
    if (buffer < 0 || offset < 0 || size < 0 || (size_t)offset + (size_t)size > buffers[buffer].size)
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "it does not lie inside a buffer");
    *out = (buffer_place){buffers[buffer].offset + (size_t)offset, (size_t)size};
    return VRRIG_OK;
}

static vrrig_result move_view(vrrigi_gltf *gltf, json_t *view, const buffer_place *buffers)
{
    const json_t *compression = vrrigi_meshopt_of(view);
    buffer_place place;
    VRRIGI_TRY(locate(gltf, compression ? compression : view, buffers, &place));
    if (compression)
        VRRIGI_TRY(vrrigi_meshopt_decode(gltf, view, &place.offset, &place.size));
    vrrigi_gltf_set(gltf, view, "buffer", json_integer(0));
    vrrigi_gltf_set(gltf, view, "byteOffset", json_integer((json_int_t)place.offset));
    vrrigi_gltf_set(gltf, view, "byteLength", json_integer((json_int_t)place.size));
    return vrrigi_gltf_result(gltf);
}

static vrrig_result gather_buffers(vrrigi_source *source, vrrigi_gltf *gltf, vrrigi_slice glb_binary)
{
    buffer_place *buffers;
    vrrigi_memo offsets = {0};
    VRRIGI_SCRATCH(gltf->job, buffers, vrrigi_gltf_count(gltf, "buffers"));
    for (int32_t i = 0; i < (int32_t)vrrigi_gltf_count(gltf, "buffers"); i++) {
        const vrrigi_slice own = i == 0 ? glb_binary : (vrrigi_slice){0};
        VRRIGI_ABOUT(gltf->job,
                     gather_buffer(source, gltf, vrrigi_gltf_item(gltf, "buffers", i), own, &offsets, &buffers[i]),
                     "buffer %d", i);
    }
    gltf->provenance.allowance = source->allowance;
    for (int32_t i = 0; i < (int32_t)vrrigi_gltf_count(gltf, "bufferViews"); i++)
        VRRIGI_ABOUT(gltf->job, move_view(gltf, vrrigi_gltf_item(gltf, "bufferViews", i), buffers), "buffer view %d",
                     i);

    // The first buffer's name and extras stand for the whole.
    json_t *list = json_object_get(gltf->root, "buffers");
    while (json_array_size(list) > 1)
        json_array_remove(list, json_array_size(list) - 1);
    json_object_del(json_array_get(list, 0), "uri");
    vrrigi_meshopt_forget(gltf);
    return VRRIG_OK;
}

// An image that cannot be read keeps its URI, so that nothing is lost where the file is put beside it again.
static vrrig_result gather_images(vrrigi_source *source, vrrigi_gltf *gltf)
{
    for (int32_t i = 0; i < (int32_t)vrrigi_gltf_count(gltf, "images"); i++) {
        json_t *image = vrrigi_gltf_item(gltf, "images", i);
        const char *uri = vrrigi_json_text(image, "uri");
        if (!*uri)
            continue;
        vrrigi_slice content;
        VRRIGI_TRY(vrrigi_source_read_optional(source, vrrigi_source_read_uri, uri, "a texture", &content));
        if (vrrigi_image_type(content))
            VRRIGI_TRY(vrrigi_gltf_embed_image(gltf, image, content));
        else if (content.data)
            vrrigi_warn(source->job, "image %d is of a kind that glTF does not know, and keeps its URI", i);
    }
    return vrrigi_gltf_result(gltf);
}

vrrig_result vrrigi_gltf_read(vrrigi_source *source, vrrigi_gltf *out)
{
    vrrigi_slice text = source->content, binary = {0};
    if (text.size >= 4 && memcmp(text.data, "glTF", 4) == 0)
        VRRIGI_TRY(split_glb(source->content, &text, &binary, source->job->error));
    json_t *root;
    VRRIGI_TRY(vrrigi_json_parse(source->job, text, &root));
    VRRIGI_TRY(vrrigi_gltf_begin(source->job, root, out));
    VRRIGI_TRY(check_outline(out));
    out->provenance.allowance = source->allowance;
    VRRIGI_TRY(gather_buffers(source, out, binary));
    VRRIGI_TRY(vrrigi_draco_decode(out));
    return gather_images(source, out);
}

// Prints a copy of the root that lists the one buffer. The copy is deep: other threads may be reading the asset.
static vrrig_result print_json(const vrrigi_gltf *gltf, const char *uri, bool indented, vrrigi_bytes *out)
{
    vrrigi_gltf copy;
    VRRIGI_TRY(vrrigi_gltf_begin_copy(gltf, &copy));
    copy.provenance.allowance.is_trusted = true; // it only gains the buffer
    if (gltf->binary.size == 0) {
        json_object_del(copy.root, "buffers");
    } else {
        if (vrrigi_gltf_count(&copy, "buffers") == 0)
            vrrigi_gltf_add(&copy, "buffers", json_object());
        json_t *buffer = vrrigi_gltf_item(&copy, "buffers", 0);
        vrrigi_gltf_set(&copy, buffer, "byteLength", json_integer((json_int_t)gltf->binary.size));
        if (uri)
            vrrigi_gltf_set(&copy, buffer, "uri", json_string_nocheck(uri));
    }
    VRRIGI_TRY(vrrigi_gltf_result(&copy));
    return vrrigi_json_print(copy.root, indented, out);
}

static void put_u32_at(vrrigi_bytes *out, size_t at, size_t value)
{
    const uint32_t narrow = (uint32_t)value;
    if (out->result == VRRIG_OK)
        memcpy(out->data + at, &narrow, sizeof narrow);
}

vrrig_result vrrigi_gltf_write_binary(const vrrigi_gltf *gltf, vrrigi_bytes *out)
{
    vrrigi_bytes_put(out, "glTF\2\0\0\0sizesizeJSON", GLB_HEADER_SIZE + CHUNK_HEADER_SIZE);
    VRRIGI_TRY(print_json(gltf, NULL, false, out));
    vrrigi_bytes_pad(out, 4, ' ');
    const size_t json_end = out->size;
    put_u32_at(out, GLB_HEADER_SIZE, json_end - GLB_HEADER_SIZE - CHUNK_HEADER_SIZE);
    if (gltf->binary.size > 0) {
        vrrigi_bytes_put(out, "sizeBIN", CHUNK_HEADER_SIZE);
        vrrigi_bytes_put(out, gltf->binary.data, gltf->binary.size);
        vrrigi_bytes_pad(out, 4, 0);
        put_u32_at(out, json_end, out->size - json_end - CHUNK_HEADER_SIZE);
    }
    put_u32_at(out, 8, out->size);
    return out->result;
}

vrrig_result vrrigi_gltf_write_text(const vrrigi_gltf *gltf, vrrigi_bytes *out)
{
    vrrigi_bytes uri = {.job = gltf->job};
    vrrigi_bytes_text(&uri, "data:application/octet-stream;base64,");
    vrrigi_base64_encode(&uri, (vrrigi_slice){gltf->binary.data, gltf->binary.size});
    VRRIGI_TRY(uri.result);
    VRRIGI_TRY(print_json(gltf, (const char *)uri.data, true, out));
    vrrigi_bytes_text(out, "\n");
    return out->result;
}
