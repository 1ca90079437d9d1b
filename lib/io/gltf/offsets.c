#include "io/gltf/offsets.h"

bool vrrigi_offsets_are_sparse(const vrrigi_gltf *gltf, const json_t *reference)
{
    const json_t *accessor = vrrigi_gltf_item(gltf, "accessors", vrrigi_json_index(reference));
    return !json_object_get(accessor, "bufferView") && strcmp(vrrigi_json_text(accessor, "type"), "VEC3") == 0;
}

vrrig_result vrrigi_offsets_read(vrrigi_gltf *gltf, const json_t *reference, uint32_t vertex_count, vrrigi_offsets *out)
{
    vrrigi_array whole, places, values;
    VRRIGI_TRY(vrrigi_accessor_describe(gltf, reference, &whole));
    if (whole.count != vertex_count)
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "a morph target has %u vertices, and its mesh %u",
                           whole.count, vertex_count);
    VRRIGI_TRY(vrrigi_accessor_sparse_part(gltf, reference, &places, &values));
    *out = (vrrigi_offsets){.vertex_count = vertex_count, .count = places.count};
    VRRIGI_TRY(vrrigi_gltf_spend(gltf, (uint64_t)out->count * (sizeof(uint32_t) + sizeof(v3)), "morph targets"));
    VRRIGI_SCRATCH(gltf->job, out->vertices, out->count);
    VRRIGI_SCRATCH(gltf->job, out->values, out->count);
    for (size_t i = 0; i < out->count; i++) {
        out->vertices[i] = vrrigi_array_unsigned(&places, i);
        if (out->vertices[i] >= vertex_count)
            return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "sparse index %u is out of range: there are %u",
                               out->vertices[i], vertex_count);
        for (size_t axis = 0; axis < 3; axis++)
            out->values[i].raw[axis] = vrrigi_array_float(&values, 3 * i + axis);
    }
    return VRRIG_OK;
}

static int32_t add_view(vrrigi_gltf *gltf, const void *data, size_t size)
{
    int32_t view;
    uint8_t *to = vrrigi_gltf_add_view(gltf, size, &view);
    if (to)
        memcpy(to, data, size);
    return view;
}

int32_t vrrigi_offsets_add(vrrigi_gltf *gltf, const vrrigi_offsets *offsets)
{
    // Some importers cannot read an accessor that has no data at all.
    const vrrigi_offsets still = {offsets->vertex_count, 1, &(uint32_t){0}, &(v3){{0}}};
    const vrrigi_offsets *o = offsets->count > 0 ? offsets : &still;
    if (!f_all_finite(o->values->raw, 3 * (size_t)o->count))
        vrrigi_gltf_refuse(gltf, "a morph target");
    v3 low = o->count < o->vertex_count ? V3_ZERO : o->values[0], high = low;
    for (uint32_t i = 0; i < o->count; i++) {
        low = v3_min(low, o->values[i]);
        high = v3_max(high, o->values[i]);
    }
    const int32_t places = add_view(gltf, o->vertices, o->count * sizeof *o->vertices);
    const int32_t values = add_view(gltf, o->values, o->count * sizeof *o->values);
    json_t *accessor = json_pack("{sisisss{sis{sisi}s{si}}}", "componentType", VRRIGI_F32, "count",
                                 (int)o->vertex_count, "type", "VEC3", "sparse", "count", (int)o->count, "indices",
                                 "bufferView", places, "componentType", VRRIGI_U32, "values", "bufferView", values);
    vrrigi_gltf_set(gltf, accessor, "min", vrrigi_json_floats(low.raw, 3));
    vrrigi_gltf_set(gltf, accessor, "max", vrrigi_json_floats(high.raw, 3));
    vrrigi_scratch_free(gltf->job, offsets->vertices);
    vrrigi_scratch_free(gltf->job, offsets->values);
    return vrrigi_gltf_add(gltf, "accessors", accessor);
}
