#include "io/plain/polygons.h"

#include "io/gltf/plain_mesh.h"
#include "io/plain/ears.h"

#include <vrrig/mesh.h>

static const char *const part_names[3] = {"vertex", "UV", "normal"};

vrrig_result vrrigi_polygons_add_value(vrrigi_polygons *polygons, int part, v3 value)
{
    if (polygons->counts[part] == VRRIG_MAX_VERTICES)
        return VRRIGI_FAIL(polygons->job->error, VRRIG_ERROR_LIMIT, "there are more vertices than the limit of %d",
                           VRRIG_MAX_VERTICES);
    VRRIGI_RESERVE(polygons->job, polygons->values[part], polygons->counts[part] + 1);
    polygons->values[part][polygons->counts[part]++] = value;
    return VRRIG_OK;
}

// Positions that have no colour are white.
static vrrig_result fill_colours(vrrigi_polygons *polygons)
{
    const size_t count = polygons->counts[VRRIGI_CORNER_POSITION];
    VRRIGI_RESERVE(polygons->job, polygons->colours, 4 * count);
    for (size_t i = 4 * (size_t)polygons->colour_count; i < 4 * count; i++)
        polygons->colours[i] = 1;
    polygons->colour_count = (uint32_t)count;
    return VRRIG_OK;
}

vrrig_result vrrigi_polygons_add_colour(vrrigi_polygons *polygons, const float colour[4])
{
    VRRIGI_TRY(fill_colours(polygons));
    memcpy(polygons->colours + 4 * ((size_t)polygons->colour_count - 1), colour, 4 * sizeof *colour);
    return VRRIG_OK;
}

vrrig_result vrrigi_polygons_add_corner(vrrigi_polygons *polygons, vrrigi_triple corner)
{
    if (polygons->corner_count == 3 * VRRIG_MAX_TRIANGLES)
        return VRRIGI_FAIL(polygons->job->error, VRRIG_ERROR_LIMIT, "there are more triangles than the limit of %d",
                           VRRIG_MAX_TRIANGLES);
    VRRIGI_RESERVE(polygons->job, polygons->corners, polygons->corner_count + 1);
    polygons->corners[polygons->corner_count++] = corner;
    return VRRIG_OK;
}

vrrig_result vrrigi_polygons_close_face(vrrigi_polygons *polygons, int32_t material)
{
    const vrrigi_face *last = polygons->face_count > 0 ? &polygons->faces[polygons->face_count - 1] : NULL;
    const uint32_t first = last ? last->first_corner + last->corner_count : 0, count = polygons->corner_count - first;
    if (count < 3) {
        polygons->corner_count = first;
        return VRRIG_OK;
    }
    VRRIGI_RESERVE(polygons->job, polygons->faces, polygons->face_count + 1);
    polygons->faces[polygons->face_count++] = (vrrigi_face){first, count, material};
    polygons->triangle_count += count - 2;
    return VRRIG_OK;
}

static uint32_t count_corners_with(const vrrigi_polygons *polygons, int part)
{
    uint32_t count = 0;
    for (uint32_t c = 0; c < polygons->corner_count; c++)
        count += polygons->corners[c].part[part] != VRRIGI_NO_INDEX;
    return count;
}

bool vrrigi_polygons_have_uvs(const vrrigi_polygons *polygons)
{
    return count_corners_with(polygons, VRRIGI_CORNER_UV) > 0;
}

static float srgb_to_linear(float value)
{
    value = f_clamp(value, 0, 1);
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static vrrig_result check_corners(const vrrigi_polygons *polygons)
{
    for (uint32_t f = 0; f < polygons->face_count; f++) {
        const vrrigi_face *face = &polygons->faces[f];
        for (uint32_t i = 0; i < 3 * face->corner_count; i++) {
            const uint32_t part = i % 3, index = polygons->corners[face->first_corner + i / 3].part[part];
            if (index >= polygons->counts[part] && (part == VRRIGI_CORNER_POSITION || index != VRRIGI_NO_INDEX))
                return VRRIGI_FAIL(polygons->job->error, VRRIG_ERROR_DATA,
                                   "an index is out of range: face %u uses %s %.0f of %u, counting from 1", f + 1,
                                   part_names[part], index + 1.0, polygons->counts[part]);
        }
    }
    return VRRIG_OK;
}

// The distinct corners, and the vertex of each corner.
typedef struct vertices {
    vrrigi_triple *triples;
    uint32_t count;
    uint32_t *of_corner;
} vertices;

static bool same_value(const vrrigi_polygons *polygons, int part, uint32_t a, uint32_t b)
{
    return a == b || (a != VRRIGI_NO_INDEX && b != VRRIGI_NO_INDEX &&
                      v3_distance2(polygons->values[part][a], polygons->values[part][b]) == 0);
}

static vrrig_result number_vertices(const vrrigi_polygons *polygons, bool with_normals, vertices *out)
{
    vrrigi_job *job = polygons->job;
    const uint32_t position_count = polygons->counts[VRRIGI_CORNER_POSITION];
    vrrigi_numbering further = {0};
    bool *used;
    VRRIGI_SCRATCH(job, used, position_count);
    VRRIGI_SCRATCH(job, out->of_corner, polygons->corner_count);
    VRRIGI_SCRATCH(job, out->triples, position_count);
    for (uint32_t p = 0; p < position_count; p++)
        out->triples[p] = (vrrigi_triple){{p, VRRIGI_NO_INDEX, VRRIGI_NO_INDEX}};
    for (uint32_t c = 0; c < polygons->corner_count; c++) {
        vrrigi_triple corner = polygons->corners[c];
        corner.part[VRRIGI_CORNER_NORMAL] = with_normals ? corner.part[VRRIGI_CORNER_NORMAL] : VRRIGI_NO_INDEX;
        const uint32_t p = out->of_corner[c] = corner.part[VRRIGI_CORNER_POSITION];
        if (!used[p])
            out->triples[p] = corner;
        used[p] = true;
        if (same_value(polygons, VRRIGI_CORNER_UV, corner.part[VRRIGI_CORNER_UV],
                       out->triples[p].part[VRRIGI_CORNER_UV]) &&
            same_value(polygons, VRRIGI_CORNER_NORMAL, corner.part[VRRIGI_CORNER_NORMAL],
                       out->triples[p].part[VRRIGI_CORNER_NORMAL]))
            continue;
        VRRIGI_TRY(vrrigi_number_key(job, &further, corner, &out->of_corner[c]));
        out->of_corner[c] += position_count;
    }
    out->count = position_count + further.count;
    VRRIGI_RESERVE(job, out->triples, out->count);
    for (uint32_t i = 0; i < further.count; i++)
        out->triples[position_count + i] = further.keys[i];
    return VRRIG_OK;
}

static vrrig_result gather(const vrrigi_polygons *polygons, const vertices *all, int part, const v3 **out)
{
    v3 *values;
    VRRIGI_SCRATCH(polygons->job, values, all->count);
    for (uint32_t v = 0; v < all->count; v++)
        if (all->triples[v].part[part] != VRRIGI_NO_INDEX)
            values[v] = polygons->values[part][all->triples[v].part[part]];
    *out = values;
    return VRRIG_OK;
}

// glTF's UVs start at the upper left.
static vrrig_result gather_uvs(const vrrigi_polygons *polygons, const vertices *all, const float **out)
{
    const v3 *wide;
    float *uvs;
    VRRIGI_TRY(gather(polygons, all, VRRIGI_CORNER_UV, &wide));
    VRRIGI_SCRATCH(polygons->job, uvs, 2 * (size_t)all->count);
    for (size_t v = 0; v < all->count; v++) {
        uvs[2 * v] = wide[v].x;
        uvs[2 * v + 1] = 1 - wide[v].y;
    }
    *out = uvs;
    return VRRIG_OK;
}

static vrrig_result gather_colours(vrrigi_polygons *polygons, const vertices *all, const float **out)
{
    float *colours;
    VRRIGI_TRY(fill_colours(polygons));
    VRRIGI_SCRATCH(polygons->job, colours, 4 * (size_t)all->count);
    for (size_t i = 0; i < 4 * (size_t)all->count; i++) {
        const float value = polygons->colours[4 * (size_t)all->triples[i / 4].part[VRRIGI_CORNER_POSITION] + i % 4];
        colours[i] = i % 4 < 3 ? srgb_to_linear(value) : f_clamp(value, 0, 1);
    }
    *out = colours;
    return VRRIG_OK;
}

static vrrig_result triangulate(const vrrigi_polygons *polygons, const vertices *all, vrrigi_plain_mesh *mesh)
{
    uint32_t *indices;
    int32_t *materials;
    VRRIGI_SCRATCH(polygons->job, indices, 3 * (size_t)polygons->triangle_count);
    VRRIGI_SCRATCH(polygons->job, materials, polygons->triangle_count);
    size_t t = 0;
    for (const vrrigi_face *face = polygons->faces; face < polygons->faces + polygons->face_count; face++) {
        vrrigi_clip_ears(mesh->positions, all->of_corner + face->first_corner, face->corner_count, indices + 3 * t);
        for (uint32_t i = 2; i < face->corner_count; i++)
            materials[t++] = face->material;
    }
    mesh->indices = indices;
    mesh->materials = materials;
    return VRRIG_OK;
}

vrrig_result vrrigi_polygons_finish(vrrigi_polygons *polygons, vrrigi_gltf *gltf)
{
    if (polygons->face_count == 0)
        return VRRIGI_FAIL(polygons->job->error, VRRIG_ERROR_UNSUITABLE, "%s: there are no triangles to rig",
                           polygons->counts[VRRIGI_CORNER_POSITION] > 0 ? "it holds only points or lines"
                                                                        : "it is empty");
    VRRIGI_TRY(check_corners(polygons));
    const bool with_normals = count_corners_with(polygons, VRRIGI_CORNER_NORMAL) == polygons->corner_count;
    vertices all;
    VRRIGI_TRY(number_vertices(polygons, with_normals, &all));

    vrrigi_plain_mesh mesh = {.vertex_count = all.count, .triangle_count = polygons->triangle_count};
    VRRIGI_TRY(gather(polygons, &all, VRRIGI_CORNER_POSITION, &mesh.positions));
    if (with_normals)
        VRRIGI_TRY(gather(polygons, &all, VRRIGI_CORNER_NORMAL, &mesh.normals));
    if (vrrigi_polygons_have_uvs(polygons))
        VRRIGI_TRY(gather_uvs(polygons, &all, &mesh.uvs));
    if (polygons->colours)
        VRRIGI_TRY(gather_colours(polygons, &all, &mesh.colours));
    VRRIGI_TRY(triangulate(polygons, &all, &mesh));
    return vrrigi_gltf_add_mesh(gltf, &mesh);
}
