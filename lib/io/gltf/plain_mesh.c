#include "io/gltf/plain_mesh.h"

#include "io/gltf/accessor.h"
#include "io/gltf/scene.h"

static void add_attribute(vrrigi_gltf *gltf, json_t *attributes, const char *name, const void *values, uint32_t count,
                          uint32_t width)
{
    const vrrigi_use use = strcmp(name, "POSITION") == 0 ? VRRIGI_USE_POSITIONS : VRRIGI_USE_ATTRIBUTE;
    if (values)
        vrrigi_gltf_set(gltf, attributes, name,
                        json_integer(vrrigi_accessor_add_floats(gltf, values, count, width, use)));
}

// glTF wants directions of unit length, and a tangent's sign to be 1 or -1.
static vrrig_result add_directions(vrrigi_gltf *gltf, json_t *attributes, const char *name, const float *values,
                                   uint32_t count, uint32_t width)
{
    if (!values)
        return VRRIG_OK;
    float *unit;
    VRRIGI_SCRATCH(gltf->job, unit, (size_t)count * width);
    for (size_t at = 0; at < (size_t)count * width; at += width) {
        const v3 given = v3_load(values + at), direction = v3_unit_or(given, V3_Y);
        const bool is_unit = fabsf(v3_length2(given) - 1) < 1e-5f;
        v3_store(unit + at, is_unit ? given : v3_length2(direction) > 0.5f ? direction : V3_Y);
        if (width == 4)
            unit[at + 3] = values[at + 3] < 0 ? -1.0f : 1.0f;
    }
    add_attribute(gltf, attributes, name, unit, count, width);
    vrrigi_scratch_free(gltf->job, unit);
    return VRRIG_OK;
}

static void add_primitive(vrrigi_gltf *gltf, json_t *mesh, const json_t *attributes, const uint32_t *indices,
                          uint32_t triangle_count, int32_t material)
{
    json_t *primitive = json_object();
    vrrigi_gltf_set(gltf, primitive, "attributes", vrrigi_gltf_duplicate(gltf, attributes));
    vrrigi_gltf_set(gltf, primitive, "indices",
                    json_integer(vrrigi_accessor_add_indices(gltf, indices, 3 * triangle_count)));
    if (material >= 0)
        vrrigi_gltf_set(gltf, primitive, "material", json_integer(material));
    vrrigi_gltf_append(gltf, mesh, "primitives", primitive);
}

static vrrig_result add_by_material(vrrigi_gltf *gltf, json_t *json, const json_t *attributes,
                                    const vrrigi_plain_mesh *mesh)
{
    // A counting sort into groups, of which the first has no material.
    const uint32_t group_count = vrrigi_gltf_count(gltf, "materials") + 1;
    uint32_t *ends, *sorted;
    VRRIGI_SCRATCH(gltf->job, ends, group_count + 1);
    VRRIGI_SCRATCH(gltf->job, sorted, 3 * (size_t)mesh->triangle_count);
    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        ends[mesh->materials[t] + 2]++;
    for (uint32_t g = 0; g < group_count; g++)
        ends[g + 1] += ends[g];
    for (size_t t = 0; t < mesh->triangle_count; t++)
        memcpy(sorted + 3 * (size_t)ends[mesh->materials[t] + 1]++, mesh->indices + 3 * t, 3 * sizeof *sorted);
    for (uint32_t g = 0, start = 0; g < group_count; start = ends[g++])
        if (ends[g] > start)
            add_primitive(gltf, json, attributes, sorted + 3 * (size_t)start, ends[g] - start, (int32_t)g - 1);
    return VRRIG_OK;
}

vrrig_result vrrigi_gltf_add_mesh(vrrigi_gltf *gltf, const vrrigi_plain_mesh *mesh)
{
    gltf->provenance.allowance.real_size += (uint64_t)mesh->vertex_count * sizeof(v3) + mesh->triangle_count;
    json_t *attributes = vrrigi_gltf_made(gltf, json_object());
    VRRIGI_TRY(vrrigi_defer(gltf->job, &gltf->job->scratch, vrrigi_json_release, attributes));
    add_attribute(gltf, attributes, "POSITION", mesh->positions, mesh->vertex_count, 3);
    VRRIGI_TRY(add_directions(gltf, attributes, "NORMAL", (const float *)mesh->normals, mesh->vertex_count, 3));
    if (mesh->normals)
        VRRIGI_TRY(add_directions(gltf, attributes, "TANGENT", mesh->tangents, mesh->vertex_count, 4));
    add_attribute(gltf, attributes, "TEXCOORD_0", mesh->uvs, mesh->vertex_count, 2);
    add_attribute(gltf, attributes, "COLOR_0", mesh->colours, mesh->vertex_count, 4);
    VRRIGI_TRY(vrrigi_gltf_result(gltf));

    const int32_t index = vrrigi_gltf_add(gltf, "meshes", json_object()), node = vrrigi_node_add(gltf, "Mesh");
    json_t *json = vrrigi_gltf_item(gltf, "meshes", index);
    if (mesh->materials)
        VRRIGI_TRY(add_by_material(gltf, json, attributes, mesh));
    else
        add_primitive(gltf, json, attributes, mesh->indices, mesh->triangle_count, VRRIG_NONE);
    vrrigi_gltf_set(gltf, vrrigi_gltf_item(gltf, "nodes", node), "mesh", json_integer(index));
    vrrigi_node_move(gltf, node, VRRIGI_DETACHED, VRRIG_NONE);
    return vrrigi_gltf_result(gltf);
}
