#include "io/gltf/gltf.h"

#include "core/context.h"
#include "io/gltf/json_weight.h"
#include "io/text.h"

// What it costs to list a value that is there already.
#define PLACE_WEIGHT 16

void vrrigi_json_release(void *json)
{
    json_decref(json);
}

static void note_failure(vrrigi_gltf *gltf, bool failed)
{
    if (failed && gltf->binary.result == VRRIG_OK)
        gltf->binary.result = VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_MEMORY, "out of memory for the model's JSON");
}

static vrrig_result take_over(vrrigi_job *job, json_t *root, vrrigi_gltf *out)
{
    out->root = root;
    note_failure(out, !root);
    VRRIGI_TRY(vrrigi_defer(job, &job->scratch, vrrigi_json_release, root));
    vrrigi_bytes_grow(&out->binary, 0);
    return vrrigi_gltf_result(out);
}

vrrig_result vrrigi_gltf_begin(vrrigi_job *job, json_t *root, vrrigi_gltf *out)
{
    *out = (vrrigi_gltf){.job = job, .binary = {.job = job}};
    VRRIGI_TRY(take_over(job, root, out));
    return vrrigi_charge_create(job, &job->scratch, vrrigi_json_weight(root), &out->json_memory);
}

vrrig_result vrrigi_gltf_begin_copy(const vrrigi_gltf *from, vrrigi_gltf *out)
{
    vrrigi_job *job = from->job;
    *out = (vrrigi_gltf){.job = job, .binary = {.job = job}, .provenance = from->provenance};
    VRRIGI_TRY(vrrigi_charge_create(job, &job->scratch, vrrigi_json_weight(from->root), &out->json_memory));
    VRRIGI_TRY(vrrigi_progress_pause(job));
    return take_over(job, json_deep_copy(from->root), out);
}

vrrig_result vrrigi_gltf_create(vrrigi_job *job, vrrigi_gltf *out)
{
    return vrrigi_gltf_begin(
        job, json_pack("{s{ssss}sis[{}]}", "asset", "version", "2.0", "generator", "libvrrig", "scene", 0, "scenes"),
        out);
}

vrrig_result vrrigi_gltf_result(const vrrigi_gltf *gltf)
{
    return gltf->binary.result;
}

json_t *vrrigi_gltf_made(vrrigi_gltf *gltf, json_t *value)
{
    note_failure(gltf, !value);
    return value;
}

void vrrigi_gltf_refuse(vrrigi_gltf *gltf, const char *what)
{
    if (gltf->binary.result == VRRIG_OK)
        gltf->binary.result = VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "%s is NaN or infinite", what);
}

vrrig_result vrrigi_gltf_spend(vrrigi_gltf *gltf, uint64_t size, const char *what)
{
    VRRIGI_TRY(vrrigi_gltf_result(gltf));
    return vrrigi_spend(&gltf->provenance.allowance, size, what, gltf->job->error);
}

static bool make_room(vrrigi_gltf *gltf, uint64_t weight)
{
    gltf->binary.result = vrrigi_gltf_spend(gltf, weight, "copies that this needs");
    if (gltf->binary.result == VRRIG_OK)
        gltf->binary.result = vrrigi_charge_add(gltf->json_memory, weight, gltf->job->error);
    return gltf->binary.result == VRRIG_OK;
}

// After a failure nothing more is added, so that a loop which has yet to notice it takes no more memory.
static json_t *admit(vrrigi_gltf *gltf, json_t *value)
{
    if (value && make_room(gltf, value->refcount > 1 ? PLACE_WEIGHT : PLACE_WEIGHT + vrrigi_json_weight(value)))
        return value;
    json_decref(value);
    return NULL;
}

json_t *vrrigi_gltf_duplicate(vrrigi_gltf *gltf, const json_t *value)
{
    if (vrrigi_gltf_result(gltf) != VRRIG_OK)
        return NULL;
    // It is counted for good when it is put in its place.
    const uint64_t weight = vrrigi_json_weight(value);
    if (!vrrigi_context_charge(gltf->job->context, weight, gltf->job->error)) {
        gltf->binary.result = VRRIG_ERROR_MEMORY;
        return NULL;
    }
    vrrigi_context_refund(gltf->job->context, weight);
    return vrrigi_gltf_made(gltf, json_deep_copy(value));
}

uint32_t vrrigi_gltf_count(const vrrigi_gltf *gltf, const char *list)
{
    return (uint32_t)json_array_size(json_object_get(gltf->root, list));
}

json_t *vrrigi_gltf_item(const vrrigi_gltf *gltf, const char *list, int32_t index)
{
    return index < 0 ? NULL : json_array_get(json_object_get(gltf->root, list), (size_t)index);
}

int32_t vrrigi_json_index(const json_t *value)
{
    const double number = json_is_number(value) ? json_number_value(value) : -1;
    return number >= 0 && number <= INT32_MAX && number == floor(number) ? (int32_t)number : VRRIG_NONE;
}

int32_t vrrigi_json_member_index(const json_t *object, const char *key)
{
    return vrrigi_json_index(json_object_get(object, key));
}

vrrig_result vrrigi_gltf_reference(const vrrigi_gltf *gltf, const json_t *value, const char *list, int32_t *out)
{
    *out = vrrigi_json_index(value);
    if (value && *out < 0)
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "a reference to one of the %s is not an index", list);
    if (value && (uint32_t)*out >= vrrigi_gltf_count(gltf, list))
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "index %d is out of range: there are %u %s", *out,
                           vrrigi_gltf_count(gltf, list), list);
    return VRRIG_OK;
}

const char *vrrigi_json_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

json_t *vrrigi_json_at(const json_t *object, const char *path)
{
    for (;;) {
        const size_t length = strcspn(path, "/");
        json_t *member = json_object_getn(object, path, length);
        if (path[length] == '\0')
            return member;
        object = member;
        path += length + 1;
    }
}

void vrrigi_gltf_set(vrrigi_gltf *gltf, json_t *object, const char *key, json_t *value)
{
    note_failure(gltf, json_object_set_new(object, key, admit(gltf, value)) != 0);
}

void vrrigi_gltf_push(vrrigi_gltf *gltf, json_t *array, json_t *value)
{
    note_failure(gltf, json_array_append_new(array, admit(gltf, value)) != 0);
}

int32_t vrrigi_gltf_append(vrrigi_gltf *gltf, json_t *object, const char *key, json_t *value)
{
    if (!json_is_array(json_object_get(object, key)))
        vrrigi_gltf_set(gltf, object, key, json_array());
    json_t *array = json_object_get(object, key);
    const size_t index = json_array_size(array);
    vrrigi_gltf_push(gltf, array, value);
    return (int32_t)index;
}

int32_t vrrigi_gltf_add(vrrigi_gltf *gltf, const char *list, json_t *value)
{
    return vrrigi_gltf_append(gltf, gltf->root, list, value);
}

void vrrigi_gltf_set_array(vrrigi_gltf *gltf, json_t *object, const char *key, json_t *array)
{
    if (array && json_array_size(array) == 0) {
        json_decref(array);
        json_object_del(object, key);
    } else {
        note_failure(gltf, json_object_set_new(object, key, array) != 0);
    }
}

json_t *vrrigi_gltf_object(vrrigi_gltf *gltf, json_t *object, const char *key)
{
    if (!json_is_object(json_object_get(object, key)))
        vrrigi_gltf_set(gltf, object, key, json_object());
    return json_object_get(object, key);
}

json_t *vrrigi_json_floats(const float *values, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(array, json_real(values[i])) != 0) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

json_t *vrrigi_gltf_name(vrrigi_gltf *gltf, const char *name)
{
    json_t *string = json_string(name);
    char *repaired;
    if (string || vrrigi_text_decode(gltf->job, (vrrigi_slice){(const uint8_t *)name, strlen(name)}, &repaired))
        return string;
    return json_string(repaired);
}

static int32_t find_string(const json_t *array, const char *text)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *value = json_string_value(json_array_get(array, i));
        if (value && strcmp(value, text) == 0)
            return (int32_t)i;
    }
    return VRRIG_NONE;
}

void vrrigi_gltf_use_extension(vrrigi_gltf *gltf, const char *name)
{
    if (find_string(json_object_get(gltf->root, "extensionsUsed"), name) < 0)
        vrrigi_gltf_add(gltf, "extensionsUsed", json_string(name));
}

void vrrigi_gltf_drop_extension(vrrigi_gltf *gltf, const char *name)
{
    static const char *const lists[] = {"extensionsUsed", "extensionsRequired"};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(lists); i++) {
        json_t *list = json_object_get(gltf->root, lists[i]);
        const int32_t index = find_string(list, name);
        if (index >= 0 && json_array_remove(list, (size_t)index) == 0 && json_array_size(list) == 0)
            json_object_del(gltf->root, lists[i]);
    }
}

void vrrigi_json_remove_extension(json_t *object, const char *name)
{
    json_t *extensions = json_object_get(object, "extensions");
    if (json_object_del(extensions, name) == 0 && json_object_size(extensions) == 0)
        json_object_del(object, "extensions");
}

uint8_t *vrrigi_gltf_add_view(vrrigi_gltf *gltf, size_t size, int32_t *out_view)
{
    vrrigi_bytes_pad(&gltf->binary, 4, 0);
    *out_view = vrrigi_gltf_add(gltf, "bufferViews",
                                json_pack("{sisIsI}", "buffer", 0, "byteOffset", (json_int_t)gltf->binary.size,
                                          "byteLength", (json_int_t)size));
    return vrrigi_bytes_grow(&gltf->binary, size);
}

vrrig_result vrrigi_gltf_view(const vrrigi_gltf *gltf, const json_t *reference, vrrigi_slice *out)
{
    int32_t index;
    VRRIGI_TRY(vrrigi_gltf_reference(gltf, reference, "bufferViews", &index));
    if (index < 0)
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "its bufferView is missing");
    // Reading the file gave every view an offset, and checked it and the length.
    const json_t *view = vrrigi_gltf_item(gltf, "bufferViews", index);
    *out = (vrrigi_slice){gltf->binary.data + vrrigi_json_member_index(view, "byteOffset"),
                          (size_t)vrrigi_json_member_index(view, "byteLength")};
    return VRRIG_OK;
}
