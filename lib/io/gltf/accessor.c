#include "io/gltf/accessor.h"

#define ARRAY_BUFFER 34962
#define ELEMENT_ARRAY_BUFFER 34963

static const struct {
    const char *name;
    uint32_t width;
} types[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};

// An accessor as it lies in the buffer. Without a view, `array.data` is NULL and the elements are zeros.
typedef struct layout {
    const json_t *json;
    int32_t index;
    vrrigi_array array;
    size_t stride;
} layout;

static size_t component_size(int32_t component)
{
    switch (component) {
    case VRRIGI_I8:
    case VRRIGI_U8:
        return 1;
    case VRRIGI_I16:
    case VRRIGI_U16:
        return 2;
    case VRRIGI_U32:
    case VRRIGI_F32:
        return 4;
    default:
        return 0;
    }
}

static bool is_unsigned(int32_t component)
{
    return component == VRRIGI_U8 || component == VRRIGI_U16 || component == VRRIGI_U32;
}

size_t vrrigi_array_element_size(const vrrigi_array *array)
{
    return array->width * component_size(array->component);
}

// Finds `size` bytes by an object's bufferView and byteOffset.
static vrrig_result find_bytes(const vrrigi_gltf *gltf, const json_t *object, uint64_t size, const uint8_t **out)
{
    vrrigi_slice view;
    VRRIGI_TRY(vrrigi_gltf_view(gltf, json_object_get(object, "bufferView"), &view));
    const int32_t offset = json_object_get(object, "byteOffset") ? vrrigi_json_member_index(object, "byteOffset") : 0;
    if (offset < 0 || (uint64_t)offset + size > view.size)
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "it runs past the end of its buffer view");
    *out = view.data + offset;
    return VRRIG_OK;
}

static vrrig_result read_layout(const vrrigi_gltf *gltf, layout *l)
{
    vrrig_error *error = gltf->job->error;
    const int32_t component = vrrigi_json_member_index(l->json, "componentType");
    const int32_t count = vrrigi_json_member_index(l->json, "count");
    for (size_t i = 0; i < VRRIGI_COUNT_OF(types); i++)
        if (strcmp(vrrigi_json_text(l->json, "type"), types[i].name) == 0)
            l->array.width = types[i].width;
    if (l->array.width == 0 || component_size(component) == 0)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "its type or componentType does not suit its use");
    if (count <= 0)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "it is empty, or its count is out of range");
    l->array.count = (uint32_t)count;
    l->array.component = (vrrigi_component)component;
    l->array.normalised = json_is_true(json_object_get(l->json, "normalized"));
    const size_t element_size = l->stride = vrrigi_array_element_size(&l->array);
    if (!json_object_get(l->json, "bufferView"))
        return VRRIG_OK;

    const json_t *view = vrrigi_gltf_item(gltf, "bufferViews", vrrigi_json_member_index(l->json, "bufferView"));
    const int32_t stride = vrrigi_json_member_index(view, "byteStride");
    if (stride > 0 && (size_t)stride < element_size)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "its view's stride of %d is less than an element", stride);
    l->stride = stride > 0 ? (size_t)stride : element_size;
    const uint8_t *data;
    VRRIGI_TRY(find_bytes(gltf, l->json, (uint64_t)(count - 1) * l->stride + element_size, &data));
    l->array.data = data;
    return VRRIG_OK;
}

static vrrig_result find_layout(const vrrigi_gltf *gltf, const json_t *reference, layout *out)
{
    *out = (layout){0};
    VRRIGI_TRY(vrrigi_gltf_reference(gltf, reference, "accessors", &out->index));
    if (out->index < 0)
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "an accessor is missing");
    out->json = vrrigi_gltf_item(gltf, "accessors", out->index);
    VRRIGI_ABOUT(gltf->job, read_layout(gltf, out), "accessor %d", out->index);
    return VRRIG_OK;
}

vrrig_result vrrigi_accessor_count(const vrrigi_gltf *gltf, const json_t *reference, uint32_t *out)
{
    layout l;
    VRRIGI_TRY(find_layout(gltf, reference, &l));
    *out = l.array.count;
    return VRRIG_OK;
}

vrrig_result vrrigi_accessor_describe(const vrrigi_gltf *gltf, const json_t *reference, vrrigi_array *out)
{
    layout l;
    VRRIGI_TRY(find_layout(gltf, reference, &l));
    *out = l.array;
    out->data = NULL;
    return VRRIG_OK;
}

uint32_t vrrigi_array_unsigned(const vrrigi_array *array, size_t index)
{
    const size_t size = component_size(array->component);
    const uint8_t *data = (const uint8_t *)array->data + index * size;
    return size == 4 ? read_u32(data) : size == 2 ? data[0] | (uint32_t)data[1] << 8 : data[0];
}

static vrrig_result find_sparse(const vrrigi_gltf *gltf, const layout *l, vrrigi_array *places, vrrigi_array *values)
{
    const json_t *sparse = json_object_get(l->json, "sparse"), *indices = json_object_get(sparse, "indices");
    const int32_t count = vrrigi_json_member_index(sparse, "count");
    const int32_t component = vrrigi_json_member_index(indices, "componentType");
    *places = *values = (vrrigi_array){0};
    if (!sparse)
        return VRRIG_OK;
    if (count < 0 || (uint32_t)count > l->array.count || !is_unsigned(component))
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "its sparse count or index type is out of range");
    const uint8_t *place_bytes, *value_bytes;
    VRRIGI_TRY(find_bytes(gltf, indices, (uint64_t)count * component_size(component), &place_bytes));
    VRRIGI_TRY(find_bytes(gltf, json_object_get(sparse, "values"),
                          (uint64_t)count * vrrigi_array_element_size(&l->array), &value_bytes));
    *places = (vrrigi_array){place_bytes, (uint32_t)count, 1, (vrrigi_component)component, false};
    *values = (vrrigi_array){value_bytes, (uint32_t)count, l->array.width, l->array.component, l->array.normalised};
    return VRRIG_OK;
}

vrrig_result vrrigi_accessor_sparse_part(const vrrigi_gltf *gltf, const json_t *reference, vrrigi_array *out_places,
                                         vrrigi_array *out_values)
{
    layout l;
    VRRIGI_TRY(find_layout(gltf, reference, &l));
    VRRIGI_ABOUT(gltf->job, find_sparse(gltf, &l, out_places, out_values), "accessor %d", l.index);
    return VRRIG_OK;
}

static vrrig_result apply_sparse(const vrrigi_gltf *gltf, const layout *l, uint8_t *to)
{
    const size_t size = vrrigi_array_element_size(&l->array);
    vrrigi_array places, values;
    VRRIGI_TRY(find_sparse(gltf, l, &places, &values));
    for (size_t i = 0; i < places.count; i++) {
        const uint32_t place = vrrigi_array_unsigned(&places, i);
        if (place >= l->array.count)
            return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "sparse index %u is out of range: there are %u",
                               place, l->array.count);
        memcpy(to + place * size, (const uint8_t *)values.data + i * size, size);
    }
    return VRRIG_OK;
}

static vrrig_result pack(vrrigi_gltf *gltf, const layout *l, vrrigi_array *out)
{
    const size_t size = vrrigi_array_element_size(&l->array);
    const uint8_t *from = l->array.data;
    uint8_t *packed;
    VRRIGI_TRY(vrrigi_gltf_spend(gltf, (uint64_t)l->array.count * l->array.width * sizeof(float), "accessors"));
    VRRIGI_TRY(vrrigi_progress_pause(gltf->job));
    VRRIGI_SET(packed, vrrigi_allocate(gltf->job, &gltf->job->scratch, l->array.count, size));
    if (from && l->stride == size)
        memcpy(packed, from, l->array.count * size);
    else if (from)
        for (size_t i = 0; i < l->array.count; i++)
            memcpy(packed + i * size, from + i * l->stride, size);
    VRRIGI_ABOUT(gltf->job, apply_sparse(gltf, l, packed), "accessor %d", l->index);
    *out = l->array;
    out->data = packed;
    return VRRIG_OK;
}

vrrig_result vrrigi_accessor_read(vrrigi_gltf *gltf, const json_t *reference, vrrigi_array *out)
{
    layout l;
    VRRIGI_TRY(find_layout(gltf, reference, &l));
    return pack(gltf, &l, out);
}

static vrrig_result read_shaped(vrrigi_gltf *gltf, const json_t *reference, uint32_t width, uint32_t *count,
                                vrrigi_array *out)
{
    layout l;
    VRRIGI_TRY(find_layout(gltf, reference, &l));
    if (l.array.width != width || (*count != 0 && l.array.count != *count))
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA,
                           "accessor %d has %u elements of %u numbers, where %u of %u are needed", l.index,
                           l.array.count, l.array.width, *count ? *count : l.array.count, width);
    *count = l.array.count;
    return pack(gltf, &l, out);
}

float vrrigi_array_float(const vrrigi_array *array, size_t index)
{
    const size_t size = component_size(array->component);
    const uint32_t bits = vrrigi_array_unsigned(array, index);
    if (array->component == VRRIGI_F32) {
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    const uint32_t all_ones = size == 1   ? UINT8_MAX
                              : size == 2 ? UINT16_MAX
                                          : UINT32_MAX,
                   largest_signed = all_ones / 2;
    if (is_unsigned(array->component))
        return array->normalised ? (float)bits / (float)all_ones : (float)bits;
    const float value = bits > largest_signed ? (float)bits - (float)all_ones - 1 : (float)bits;
    return array->normalised ? f_max(value / (float)largest_signed, -1) : value;
}

vrrig_result vrrigi_accessor_floats(vrrigi_gltf *gltf, const json_t *reference, uint32_t width, uint32_t *count,
                                    float **out)
{
    vrrigi_array array;
    VRRIGI_TRY(read_shaped(gltf, reference, width, count, &array));
    if (array.component == VRRIGI_F32) {
        *out = (float *)array.data;
        return VRRIG_OK;
    }
    VRRIGI_SCRATCH(gltf->job, *out, (size_t)array.count * width);
    for (size_t i = 0; i < (size_t)array.count * width; i++)
        (*out)[i] = vrrigi_array_float(&array, i);
    vrrigi_scratch_free(gltf->job, array.data);
    return VRRIG_OK;
}

vrrig_result vrrigi_accessor_integers(vrrigi_gltf *gltf, const json_t *reference, uint32_t width, uint32_t *count,
                                      uint32_t **out)
{
    vrrigi_array array;
    VRRIGI_TRY(read_shaped(gltf, reference, width, count, &array));
    if (!is_unsigned(array.component))
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA,
                           "accessor %d holds indices, but not as unsigned integers", vrrigi_json_index(reference));
    VRRIGI_SCRATCH(gltf->job, *out, (size_t)array.count * width);
    for (size_t i = 0; i < (size_t)array.count * width; i++)
        (*out)[i] = vrrigi_array_unsigned(&array, i);
    vrrigi_scratch_free(gltf->job, array.data);
    return VRRIG_OK;
}

static void state_bounds(vrrigi_gltf *gltf, json_t *accessor, const vrrigi_array *array)
{
    const float *values = array->data;
    float low[4], high[4];
    for (uint32_t k = 0; k < array->width; k++) {
        low[k] = high[k] = values[k];
        for (size_t i = 1; i < array->count; i++) {
            low[k] = f_min(low[k], values[i * array->width + k]);
            high[k] = f_max(high[k], values[i * array->width + k]);
        }
    }
    vrrigi_gltf_set(gltf, accessor, "min", vrrigi_json_floats(low, array->width));
    vrrigi_gltf_set(gltf, accessor, "max", vrrigi_json_floats(high, array->width));
}

static const char *type_name(uint32_t width)
{
    return types[u32_min(width, VRRIGI_COUNT_OF(types)) - 1].name;
}

int32_t vrrigi_accessor_add(vrrigi_gltf *gltf, vrrigi_array array, vrrigi_use use)
{
    const bool per_vertex = use == VRRIGI_USE_ATTRIBUTE || use == VRRIGI_USE_POSITIONS;
    const bool bounded = use == VRRIGI_USE_POSITIONS || use == VRRIGI_USE_TIMES;
    const size_t size = vrrigi_array_element_size(&array), stride = per_vertex ? (size + 3) / 4 * 4 : size;
    if (bounded && !f_all_finite(array.data, (size_t)array.count * array.width))
        vrrigi_gltf_refuse(gltf, "a position or a time");
    int32_t view_index;
    uint8_t *to = vrrigi_gltf_add_view(gltf, array.count * stride, &view_index);
    if (!to)
        return VRRIG_NONE;
    if (stride == size)
        memcpy(to, array.data, array.count * size);
    else
        for (size_t i = 0; i < array.count; i++)
            memcpy(to + i * stride, (const uint8_t *)array.data + i * size, size);

    json_t *view = vrrigi_gltf_item(gltf, "bufferViews", view_index);
    if (stride != size)
        vrrigi_gltf_set(gltf, view, "byteStride", json_integer((json_int_t)stride));
    if (per_vertex || use == VRRIGI_USE_INDICES)
        vrrigi_gltf_set(gltf, view, "target", json_integer(per_vertex ? ARRAY_BUFFER : ELEMENT_ARRAY_BUFFER));
    json_t *accessor = json_pack("{sisisIss}", "bufferView", view_index, "componentType", (int)array.component, "count",
                                 (json_int_t)array.count, "type", type_name(array.width));
    if (array.normalised)
        vrrigi_gltf_set(gltf, accessor, "normalized", json_true());
    if (bounded)
        state_bounds(gltf, accessor, &array);
    return vrrigi_gltf_add(gltf, "accessors", accessor);
}

int32_t vrrigi_accessor_add_floats(vrrigi_gltf *gltf, const void *values, uint32_t count, uint32_t width,
                                   vrrigi_use use)
{
    return vrrigi_accessor_add(gltf, (vrrigi_array){values, count, width, VRRIGI_F32, false}, use);
}

int32_t vrrigi_accessor_add_indices(vrrigi_gltf *gltf, const uint32_t *indices, uint32_t count)
{
    vrrigi_array array = {indices, count, 1, VRRIGI_U32, false};
    uint32_t largest = 0;
    for (uint32_t i = 0; i < count; i++)
        largest = u32_max(largest, indices[i]);
    // The largest value of a type restarts a strip, and so is no index.
    vrrigi_bytes narrow = {.job = gltf->job};
    if (largest < UINT16_MAX) {
        uint16_t *to = (void *)vrrigi_bytes_grow(&narrow, count * sizeof *to);
        if (!to) {
            gltf->binary.result = narrow.result;
            return VRRIG_NONE;
        }
        for (uint32_t i = 0; i < count; i++)
            to[i] = (uint16_t)indices[i];
        array = (vrrigi_array){to, count, 1, VRRIGI_U16, false};
    }
    const int32_t index = vrrigi_accessor_add(gltf, array, VRRIGI_USE_INDICES);
    vrrigi_scratch_free(gltf->job, narrow.data);
    return index;
}
