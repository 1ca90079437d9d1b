#include "mesh/mesh.h"

#include "core/abi.h"

static const vrrig_mesh_desc defaults = {.size = sizeof defaults, .index_size = 4};

static const struct {
    const char *singular, *plural;
    uint32_t width;
} attributes[VRRIG_ATTRIBUTE_COUNT] = {
    {"position", "positions", 3},
    {"normal", "normals", 3},
    {"tangent", "tangents", 4},
    {"UV", "UVs", 2},
};

static const float *attribute_values(const vrrig_mesh *mesh, vrrig_attribute attribute)
{
    const void *values[VRRIG_ATTRIBUTE_COUNT] = {mesh->positions, mesh->normals, mesh->tangents, mesh->uvs};
    return attribute < VRRIG_ATTRIBUTE_COUNT ? values[attribute] : NULL;
}

static vrrig_result check_counts(const vrrig_mesh_desc *desc, vrrig_error *error)
{
    if (desc->vertex_count == 0 || desc->triangle_count == 0)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the mesh is empty: it has %u vertices and %u triangles",
                           desc->vertex_count, desc->triangle_count);
    if (desc->vertex_count > VRRIG_MAX_VERTICES || desc->triangle_count > VRRIG_MAX_TRIANGLES)
        return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT,
                           "the mesh has %u vertices and %u triangles, and the limits are %d and %d",
                           desc->vertex_count, desc->triangle_count, VRRIG_MAX_VERTICES, VRRIG_MAX_TRIANGLES);
    if (desc->indices && desc->index_size != 2 && desc->index_size != 4)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "index_size is %u, and must be 2 or 4", desc->index_size);
    return VRRIG_OK;
}

static vrrig_result read_attribute(vrrigi_job *job, vrrig_mesh *mesh, vrrig_attribute attribute, const float *from,
                                   uint32_t stride, float **out)
{
    if (!from && attribute != VRRIG_ATTRIBUTE_POSITION)
        return VRRIG_OK;
    const size_t width = attributes[attribute].width;
    VRRIGI_OWNED(job, mesh, *out, mesh->vertex_count * width);
    VRRIGI_TRY(vrrigi_array_read(*out, from, stride, mesh->vertex_count, width * sizeof(float),
                                 attributes[attribute].plural, job->error));
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        if (!f_all_finite(*out + v * width, width))
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "the %s of vertex %u is NaN or infinite",
                               attributes[attribute].singular, v);
    return VRRIG_OK;
}

static vrrig_result read_indices(vrrigi_job *job, vrrig_mesh *mesh, const vrrig_mesh_desc *desc)
{
    const uint16_t *narrow = desc->indices;
    const uint32_t *wide = desc->indices;
    VRRIGI_OWNED(job, mesh, mesh->indices, (size_t)3 * mesh->triangle_count);
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        mesh->indices[i] = !desc->indices ? i : desc->index_size == 2 ? narrow[i] : wide[i];
        if (mesh->indices[i] >= mesh->vertex_count)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA,
                               "an index is out of range: triangle %u uses vertex %u of %u", i / 3, mesh->indices[i],
                               mesh->vertex_count);
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_mesh_create(vrrigi_job *job, const vrrig_mesh_desc *desc, vrrig_mesh **out)
{
    VRRIGI_TRY(check_counts(desc, job->error));
    vrrig_mesh *mesh;
    VRRIGI_NEW_HANDLE(job, mesh);
    mesh->vertex_count = desc->vertex_count;
    mesh->triangle_count = desc->triangle_count;

    const float *from[VRRIG_ATTRIBUTE_COUNT] = {desc->positions, desc->normals, desc->tangents, desc->uvs};
    const uint32_t strides[] = {desc->position_stride, desc->normal_stride, desc->tangent_stride, desc->uv_stride};
    float *packed[VRRIG_ATTRIBUTE_COUNT] = {0};
    for (vrrig_attribute a = 0; a < VRRIG_ATTRIBUTE_COUNT; a++)
        VRRIGI_TRY(read_attribute(job, mesh, a, from[a], strides[a], &packed[a]));
    mesh->positions = (v3 *)packed[VRRIG_ATTRIBUTE_POSITION];
    mesh->normals = (v3 *)packed[VRRIG_ATTRIBUTE_NORMAL];
    mesh->tangents = packed[VRRIG_ATTRIBUTE_TANGENT];
    mesh->uvs = packed[VRRIG_ATTRIBUTE_UV];
    VRRIGI_TRY(read_indices(job, mesh, desc));

    mesh->low = mesh->high = mesh->positions[mesh->indices[0]];
    for (size_t i = 0; i < (size_t)3 * mesh->triangle_count; i++) {
        mesh->low = v3_min(mesh->low, mesh->positions[mesh->indices[i]]);
        mesh->high = v3_max(mesh->high, mesh->positions[mesh->indices[i]]);
    }
    *out = mesh;
    return VRRIG_OK;
}

vrrig_mesh_desc vrrigi_mesh_describe(const vrrig_mesh *mesh)
{
    vrrig_mesh_desc desc = defaults;
    desc.vertex_count = mesh->vertex_count;
    desc.triangle_count = mesh->triangle_count;
    desc.indices = mesh->indices;
    desc.positions = attribute_values(mesh, VRRIG_ATTRIBUTE_POSITION);
    desc.normals = attribute_values(mesh, VRRIG_ATTRIBUTE_NORMAL);
    desc.tangents = mesh->tangents;
    desc.uvs = mesh->uvs;
    return desc;
}

void vrrig_mesh_desc_init(vrrig_mesh_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

vrrig_result vrrig_mesh_create(vrrig_context *context, const vrrig_mesh_desc *desc, vrrig_mesh **out,
                               vrrig_error *error)
{
    VRRIGI_REQUIRE(error, out);
    vrrig_mesh_desc options = defaults;
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, vrrigi_mesh_create(&job, &options, out));
}

void vrrig_mesh_destroy(vrrig_mesh *mesh)
{
    vrrigi_release(mesh);
}

vrrig_mesh *vrrig_mesh_retain(const vrrig_mesh *mesh)
{
    return vrrigi_retain(mesh);
}

uint32_t vrrig_mesh_vertex_count(const vrrig_mesh *mesh)
{
    return mesh ? mesh->vertex_count : 0;
}

uint32_t vrrig_mesh_triangle_count(const vrrig_mesh *mesh)
{
    return mesh ? mesh->triangle_count : 0;
}

uint32_t vrrig_mesh_has_attribute(const vrrig_mesh *mesh, vrrig_attribute attribute)
{
    return mesh && attribute_values(mesh, attribute);
}

vrrig_result vrrig_mesh_get_attribute(const vrrig_mesh *mesh, vrrig_attribute attribute, float *out, uint32_t capacity,
                                      uint32_t stride, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, mesh);
    if (attribute >= VRRIG_ATTRIBUTE_COUNT)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no attribute %u", attribute);
    const float *values = attribute_values(mesh, attribute);
    if (!values)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the mesh has no %s", attributes[attribute].plural);
    return vrrigi_array_write(out, capacity, stride, values, mesh->vertex_count,
                              attributes[attribute].width * sizeof(float), attributes[attribute].plural, error);
}

vrrig_result vrrig_mesh_get_triangles(const vrrig_mesh *mesh, uint32_t *out, uint32_t capacity, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, mesh);
    return vrrigi_array_write(out, capacity, 0, mesh->indices, mesh->triangle_count, 3 * sizeof *out, "triangles",
                              error);
}

vrrig_result vrrig_mesh_get_bounds(const vrrig_mesh *mesh, float *out_low, float *out_high, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, mesh);
    VRRIGI_REQUIRE(error, out_low);
    VRRIGI_REQUIRE(error, out_high);
    v3 low = mesh->low, high = mesh->high;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        low = v3_min(low, mesh->positions[v]);
        high = v3_max(high, mesh->positions[v]);
    }
    v3_store(out_low, low);
    v3_store(out_high, high);
    return VRRIG_OK;
}
