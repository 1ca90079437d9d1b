#include "io/gltf/draco.h"

#include "io/gltf/accessor.h"
#include "io/gltf/draco_decoder.h"
#include "io/gltf/prune.h"

#include <vrrig/mesh.h>

#define DRACO "KHR_draco_mesh_compression"

#ifdef VRRIGI_DRACO

typedef struct decoding {
    vrrigi_gltf *gltf;
    vrrigi_charge *working;
    vrrigi_draco_mesh *mesh;
} decoding;

static vrrig_result claim(void *user, uint64_t size, uint64_t working_size)
{
    const decoding *d = user;
    VRRIGI_TRY(vrrigi_gltf_spend(d->gltf, size, "Draco streams"));
    return vrrigi_charge_add(d->working, working_size, d->gltf->job->error);
}

static vrrig_result open_stream(decoding *d, const json_t *extension)
{
    vrrigi_job *job = d->gltf->job;
    vrrigi_slice stream;
    VRRIGI_TRY(vrrigi_gltf_view(d->gltf, json_object_get(extension, "bufferView"), &stream));
    VRRIGI_TRY(vrrigi_gltf_spend(d->gltf, stream.size, "Draco streams"));
    VRRIGI_TRY(vrrigi_charge_create(job, &job->scratch, 0, &d->working));
    const vrrig_result result = vrrigi_draco_mesh_decode(stream.data, stream.size, claim, d, &d->mesh);
    if (result == VRRIG_ERROR_MEMORY)
        return VRRIGI_FAIL(job->error, result, "its Draco data does not fit in memory, or in the memory limit");
    if (result == VRRIG_ERROR_DATA)
        return VRRIGI_FAIL(job->error, result, "its Draco data is damaged, or is no triangle mesh");
    VRRIGI_TRY(result);
    VRRIGI_TRY(vrrigi_defer(job, &job->scratch, vrrigi_draco_mesh_destroy, d->mesh));
    const uint32_t vertices = vrrigi_draco_vertex_count(d->mesh), triangles = vrrigi_draco_triangle_count(d->mesh);
    if (vertices == 0 || vertices > VRRIG_MAX_VERTICES || triangles == 0 || triangles > VRRIG_MAX_TRIANGLES)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "its Draco mesh is empty, or past the limits of a mesh");
    return VRRIG_OK;
}

static vrrig_result decode_attribute(const decoding *d, json_t *attributes, const char *name, int32_t id)
{
    vrrigi_gltf *gltf = d->gltf;
    const json_t *reference = json_object_get(attributes, name);
    vrrigi_array array;
    VRRIGI_TRY(vrrigi_accessor_describe(gltf, reference, &array));
    array.count = vrrigi_draco_vertex_count(d->mesh);
    const size_t size = vrrigi_array_element_size(&array);
    void *values;
    VRRIGI_TRY(vrrigi_gltf_spend(gltf, (uint64_t)array.count * size, "Draco streams"));
    VRRIGI_SET(values, vrrigi_allocate(gltf->job, &gltf->job->scratch, array.count, size));
    if (array.width > 4 || !vrrigi_draco_get_attribute(d->mesh, (uint32_t)id, array.component, array.width, values))
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "its Draco data has no %.40s that suits it", name);

    // Draco rounds floats, so their bounds are found anew. Those of integers still hold.
    array.data = values;
    const bool is_bounded = strcmp(name, "POSITION") == 0 && array.component == VRRIGI_F32;
    const int32_t index = vrrigi_accessor_add(gltf, array, is_bounded ? VRRIGI_USE_POSITIONS : VRRIGI_USE_ATTRIBUTE);
    const json_t *old = vrrigi_gltf_item(gltf, "accessors", vrrigi_json_index(reference));
    for (int end = 0; end < 2 && array.component != VRRIGI_F32; end++) {
        const char *key = end ? "max" : "min";
        if (json_object_get(old, key))
            vrrigi_gltf_set(gltf, vrrigi_gltf_item(gltf, "accessors", index), key,
                            vrrigi_gltf_duplicate(gltf, json_object_get(old, key)));
    }
    vrrigi_gltf_set(gltf, attributes, name, json_integer(index));
    vrrigi_scratch_free(gltf->job, values);
    return vrrigi_gltf_result(gltf);
}

static vrrig_result decode_primitive(vrrigi_gltf *gltf, json_t *primitive, const json_t *extension)
{
    const uint64_t mark = vrrigi_scratch_mark(gltf->job);
    decoding d = {.gltf = gltf};
    VRRIGI_TRY(vrrigi_progress_pause(gltf->job));
    VRRIGI_TRY(open_stream(&d, extension));
    json_t *ids = json_object_get(extension, "attributes"), *attributes = json_object_get(primitive, "attributes");
    for (void *member = json_object_iter(ids); member; member = json_object_iter_next(ids, member))
        if (json_object_get(attributes, json_object_iter_key(member)))
            VRRIGI_TRY(decode_attribute(&d, attributes, json_object_iter_key(member),
                                        vrrigi_json_index(json_object_iter_value(member))));

    const uint32_t count = 3 * vrrigi_draco_triangle_count(d.mesh);
    uint32_t *indices;
    VRRIGI_SCRATCH(gltf->job, indices, count);
    vrrigi_draco_get_indices(d.mesh, indices);
    vrrigi_gltf_set(gltf, primitive, "indices", json_integer(vrrigi_accessor_add_indices(gltf, indices, count)));
    json_object_del(primitive, "mode");
    vrrigi_scratch_rewind(gltf->job, mark);
    return vrrigi_gltf_result(gltf);
}

#else

static vrrig_result decode_primitive(vrrigi_gltf *gltf, json_t *primitive, const json_t *extension)
{
    (void)primitive;
    (void)extension;
    return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_UNSUPPORTED,
                       "it is compressed with Draco (" DRACO "), which this build does not read; open it in Blender "
                       "and export it without compression, or run: gltf-transform copy IN OUT");
}

#endif

// A file may carry plain data beside Draco's, for readers that lack it.
static bool has_plain_data(const vrrigi_gltf *gltf, const json_t *primitive)
{
    const int32_t positions = vrrigi_json_index(vrrigi_json_at(primitive, "attributes/POSITION"));
    return json_object_get(vrrigi_gltf_item(gltf, "accessors", positions), "bufferView") != NULL;
}

vrrig_result vrrigi_draco_decode(vrrigi_gltf *gltf)
{
    bool any_decoded = false;
    for (int32_t m = 0; m < (int32_t)vrrigi_gltf_count(gltf, "meshes"); m++) {
        const json_t *primitives = json_object_get(vrrigi_gltf_item(gltf, "meshes", m), "primitives");
        for (size_t p = 0; p < json_array_size(primitives); p++) {
            json_t *primitive = json_array_get(primitives, p);
            const json_t *extension = vrrigi_json_at(primitive, "extensions/" DRACO);
            if (extension && !has_plain_data(gltf, primitive)) {
                VRRIGI_ABOUT(gltf->job, decode_primitive(gltf, primitive, extension), "mesh %d", m);
                any_decoded = true;
            }
            vrrigi_json_remove_extension(primitive, DRACO);
        }
    }
    vrrigi_gltf_drop_extension(gltf, DRACO);
    return any_decoded ? vrrigi_gltf_prune_data(gltf) : VRRIG_OK;
}
