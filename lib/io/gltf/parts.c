#include "io/gltf/parts.h"

#include "io/gltf/accessor.h"
#include "io/gltf/json_weight.h"
#include "io/numbering.h"

#include <stdio.h>

#define MAX_INFLUENCE_SETS 8

// What a part costs before it has any data, in the bytes of vrrigi_gltf_spend().
#define PART_COST 512

// A mesh's extras are not repeated in its copies if they take more memory than this.
#define HEAVIEST_EXTRAS 16384

enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP = 5,
    MODE_FAN = 6
};

// A skinned part's influences, `width` a vertex, whose joints are places in the skin.
typedef struct influence_table {
    vrrigi_influence *items;
    uint32_t width;
} influence_table;

static json_t *primitives_of(const vrrigi_gltf_scene *scene, int32_t node)
{
    return json_object_get(vrrigi_gltf_item(scene->gltf, "meshes", scene->nodes[node].mesh), "primitives");
}

json_t *vrrigi_part_primitive(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part)
{
    return json_array_get(primitives_of(scene, part->node), part->primitive);
}

static const json_t *attribute_of(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part, const char *name)
{
    return json_object_get(json_object_get(vrrigi_part_primitive(scene, part), "attributes"), name);
}

static const json_t *numbered_attribute_of(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part,
                                           const char *stem, uint32_t set)
{
    char name[32];
    snprintf(name, sizeof name, "%s_%u", stem, set);
    return attribute_of(scene, part, name);
}

static bool is_skinned(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part)
{
    return scene->nodes[part->node].skin >= 0 && attribute_of(scene, part, "JOINTS_0");
}

static int32_t mode_of(const json_t *primitive)
{
    return json_object_get(primitive, "mode") ? vrrigi_json_member_index(primitive, "mode") : MODE_TRIANGLES;
}

static vrrig_result measure_part(const vrrigi_gltf_scene *scene, vrrigi_gltf_part *part)
{
    const json_t *primitive = vrrigi_part_primitive(scene, part), *indices = json_object_get(primitive, "indices");
    VRRIGI_TRY(vrrigi_accessor_count(scene->gltf, attribute_of(scene, part, "POSITION"), &part->vertex_count));
    uint32_t corners = part->vertex_count;
    if (indices)
        VRRIGI_TRY(vrrigi_accessor_count(scene->gltf, indices, &corners));
    const int32_t mode = mode_of(primitive);
    if (mode < 0 || mode > MODE_FAN)
        return VRRIGI_FAIL(scene->gltf->job->error, VRRIG_ERROR_DATA, "a primitive's mode is out of range");
    if (mode >= MODE_TRIANGLES && corners >= 3)
        part->triangle_count = mode == MODE_TRIANGLES ? corners / 3 : corners - 2;
    return VRRIG_OK;
}

// `blocks` numbers the positions that have been met, and `firsts` holds the first vertex of each.
static vrrig_result add_part(const vrrigi_gltf_scene *scene, vrrigi_gltf_part part, vrrigi_numbering *blocks,
                             uint32_t **firsts, vrrigi_part_list *parts)
{
    vrrigi_job *job = scene->gltf->job;
    VRRIGI_TRY(measure_part(scene, &part));
    const vrrigi_triple key = {
        {(uint32_t)part.node, (uint32_t)vrrigi_json_index(attribute_of(scene, &part, "POSITION"))}};
    uint32_t block, known = blocks->count;
    VRRIGI_TRY(vrrigi_number_key(job, blocks, key, &block));
    part.owns_vertices = block == known;
    const uint32_t added = part.owns_vertices ? part.vertex_count : 0;
    if (added > VRRIG_MAX_VERTICES - parts->vertex_count ||
        part.triangle_count > VRRIG_MAX_TRIANGLES - parts->triangle_count)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "the scene is past the limit of %d vertices or %d triangles",
                           VRRIG_MAX_VERTICES, VRRIG_MAX_TRIANGLES);
    VRRIGI_TRY(vrrigi_gltf_spend(scene->gltf, sizeof(v3) * (2 * (uint64_t)added + part.triangle_count), "meshes"));

    VRRIGI_RESERVE(job, *firsts, blocks->count);
    if (part.owns_vertices)
        (*firsts)[block] = parts->vertex_count;
    part.first_vertex = (*firsts)[block];
    part.first_triangle = parts->triangle_count;
    parts->vertex_count += added;
    parts->triangle_count += part.triangle_count;
    VRRIGI_RESERVE(job, parts->items, parts->count + 1);
    parts->items[parts->count++] = part;
    return VRRIG_OK;
}

vrrig_result vrrigi_gltf_scene_find_parts(const vrrigi_gltf_scene *scene, vrrigi_part_list *out)
{
    vrrigi_numbering blocks = {0};
    uint32_t *firsts = NULL;
    *out = (vrrigi_part_list){0};
    for (int32_t n = 0; n < (int32_t)scene->node_count; n++) {
        const size_t count = scene->nodes[n].shown ? json_array_size(primitives_of(scene, n)) : 0;
        VRRIGI_TRY(vrrigi_gltf_spend(scene->gltf, PART_COST * (uint64_t)count, "meshes"));
        for (uint32_t p = 0; p < count; p++) {
            const vrrigi_gltf_part part = {.node = n, .primitive = p};
            if (attribute_of(scene, &part, "POSITION"))
                VRRIGI_ABOUT(scene->gltf->job, add_part(scene, part, &blocks, &firsts, out), "mesh %d",
                             scene->nodes[n].mesh);
        }
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_part_triangles(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part, bool reversed,
                                   uint32_t *out)
{
    const json_t *primitive = vrrigi_part_primitive(scene, part), *reference = json_object_get(primitive, "indices");
    const int32_t mode = mode_of(primitive);
    uint32_t count = 0, *indices = NULL;
    if (reference && part->triangle_count > 0)
        VRRIGI_TRY(vrrigi_accessor_integers(scene->gltf, reference, 1, &count, &indices));
    for (uint32_t t = 0; t < part->triangle_count; t++) {
        const uint32_t list[3] = {3 * t, 3 * t + 1, 3 * t + 2}, strip[3] = {t, t + 1 + t % 2, t + 2 - t % 2};
        const uint32_t fan[3] = {t + 1, t + 2, 0};
        const uint32_t *corners = mode == MODE_TRIANGLES ? list : mode == MODE_STRIP ? strip : fan;
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t vertex = indices ? indices[corners[k]] : corners[k];
            if (vertex >= part->vertex_count)
                return VRRIGI_FAIL(scene->gltf->job->error, VRRIG_ERROR_DATA,
                                   "an index is out of range: triangle %u uses vertex %u of %u", t, vertex,
                                   part->vertex_count);
            out[3 * (size_t)t + (reversed ? (3 - k) % 3 : k)] = vertex;
        }
    }
    vrrigi_scratch_free(scene->gltf->job, indices);
    return VRRIG_OK;
}

static uint32_t count_sets(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part)
{
    uint32_t sets = 0;
    while (sets < MAX_INFLUENCE_SETS && numbered_attribute_of(scene, part, "JOINTS", sets))
        sets++;
    return sets;
}

static vrrig_result read_set(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part, uint32_t set,
                             influence_table table)
{
    vrrigi_gltf *gltf = scene->gltf;
    const uint32_t joint_count = scene->skins[scene->nodes[part->node].skin].joint_count;
    uint32_t count = part->vertex_count, *joints;
    float *weights;
    VRRIGI_TRY(vrrigi_accessor_integers(gltf, numbered_attribute_of(scene, part, "JOINTS", set), 4, &count, &joints));
    VRRIGI_TRY(vrrigi_accessor_floats(gltf, numbered_attribute_of(scene, part, "WEIGHTS", set), 4, &count, &weights));
    for (size_t i = 0; i < 4 * (size_t)count; i++) {
        if (!isfinite(weights[i]))
            return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "vertex %u has a weight that is NaN or infinite",
                               (unsigned)(i / 4));
        // Exporters leave a weight a hair below zero where they make the sum 1.
        if (weights[i] <= 0)
            continue;
        if (joints[i] >= joint_count)
            return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA,
                               "an index is out of range: vertex %u uses joint %u of %u", (unsigned)(i / 4), joints[i],
                               joint_count);
        table.items[i / 4 * table.width + 4 * (size_t)set + i % 4] = (vrrigi_influence){joints[i], weights[i]};
    }
    vrrigi_scratch_free(gltf->job, joints);
    vrrigi_scratch_free(gltf->job, weights);
    return VRRIG_OK;
}

static vrrig_result read_influences(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part, influence_table *out)
{
    out->width = 4 * count_sets(scene, part);
    VRRIGI_TRY(vrrigi_gltf_spend(scene->gltf, (uint64_t)part->vertex_count * out->width * sizeof(float), "weights"));
    VRRIGI_SCRATCH(scene->gltf->job, out->items, (size_t)part->vertex_count * out->width);
    for (uint32_t set = 0; set < out->width / 4; set++)
        VRRIGI_TRY(read_set(scene, part, set, *out));
    return VRRIG_OK;
}

m4 vrrigi_blend_matrices(const m4 *palette, const vrrigi_influence *influences, uint32_t count)
{
    float total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += influences[i].weight;
    if (!(total > 0))
        return palette[0];
    m4 sum = {0};
    for (uint32_t i = 0; i < count; i++)
        for (int column = 0; column < 4; column++)
            sum.col[column] = glms_vec4_muladds(palette[influences[i].joint].col[column], influences[i].weight / total,
                                                sum.col[column]);
    return sum;
}

vrrig_result vrrigi_part_mapping(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part, vrrigi_mapping *out)
{
    const vrrigi_node *node = &scene->nodes[part->node];
    const vrrigi_skin *skin = is_skinned(scene, part) ? &scene->skins[node->skin] : NULL;
    out->step = skin && skin->palette;
    VRRIGI_SCRATCH(scene->gltf->job, out->matrices, out->step ? part->vertex_count : 1);
    out->matrices[0] = skin ? skin->placement : node->bind;
    if (!skin || !skin->palette)
        return VRRIG_OK;
    influence_table table;
    VRRIGI_TRY(read_influences(scene, part, &table));
    for (size_t v = 0; v < part->vertex_count; v++)
        out->matrices[v] = vrrigi_blend_matrices(skin->palette, table.items + v * table.width, table.width);
    vrrigi_scratch_free(scene->gltf->job, table.items);
    return VRRIG_OK;
}

bool vrrigi_mapping_is_identity(vrrigi_mapping mapping)
{
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 3; row++)
            if (mapping.matrices[0].raw[column][row] != (column == row ? 1.0f : 0.0f))
                return false;
    return mapping.step == 0;
}

// The inverse transpose, scaled to keep lengths as far as it can.
static v3 move_normal(m4 m, v3 normal)
{
    const v3 x = m4_column(m, 0), y = m4_column(m, 1), z = m4_column(m, 2);
    const float size = cbrtf(m4_determinant(m));
    const m4 cofactors = m4_from_columns(v3_cross(y, z), v3_cross(z, x), v3_cross(x, y), V3_ZERO);
    return size != 0 ? v3_scale(m4_direction(cofactors, normal), 1 / (size * fabsf(size))) : normal;
}

void vrrigi_mapping_apply(vrrigi_mapping mapping, vrrigi_quantity quantity, float *values, uint32_t count)
{
    if (vrrigi_mapping_is_identity(mapping))
        return;
    for (size_t v = 0; v < count; v++) {
        const m4 m = mapping.matrices[v * mapping.step];
        float *value = values + v * (quantity == VRRIGI_TANGENTS ? 4 : 3);
        const v3 old = v3_load(value);
        switch (quantity) {
        case VRRIGI_POINTS:
            v3_store(value, m4_point(m, old));
            break;
        case VRRIGI_NORMALS:
            v3_store(value, v3_unit_or(move_normal(m, old), old));
            break;
        case VRRIGI_TANGENTS:
            v3_store(value, v3_unit_or(m4_direction(m, old), old));
            value[3] *= m4_determinant(m) < 0 ? -1.0f : 1.0f;
            break;
        case VRRIGI_OFFSETS:
            v3_store(value, m4_direction(m, old));
            break;
        case VRRIGI_TANGENT_OFFSETS:
            v3_store(value, v3_scale(v3_unit(m4_direction(m, old)), v3_length(old)));
            break;
        case VRRIGI_NORMAL_OFFSETS:
            v3_store(value, move_normal(m, old));
            break;
        }
    }
}

static const struct {
    const char *name;
    uint32_t width;
    vrrigi_quantity quantity; // UVs are not moved
} attributes[VRRIG_ATTRIBUTE_COUNT] = {{"POSITION", 3, VRRIGI_POINTS},
                                       {"NORMAL", 3, VRRIGI_NORMALS},
                                       {"TANGENT", 4, VRRIGI_TANGENTS},
                                       {"TEXCOORD_0", 2, VRRIGI_POINTS}};

// Normals and tangents are of use only if every part has them; a part without UVs gets zeros.
static bool is_wanted(const vrrigi_gltf_scene *scene, const vrrigi_part_list *parts, vrrig_attribute attribute)
{
    bool any = false, all = true;
    for (uint32_t i = 0; i < parts->count; i++) {
        const bool has = attribute_of(scene, &parts->items[i], attributes[attribute].name) != NULL;
        any |= has;
        all &= has || !parts->items[i].owns_vertices;
    }
    return attribute == VRRIG_ATTRIBUTE_UV ? any : all;
}

static vrrig_result read_vertices(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part, float *const *merged)
{
    vrrigi_mapping mapping;
    VRRIGI_TRY(vrrigi_part_mapping(scene, part, &mapping));
    for (vrrig_attribute a = 0; a < VRRIG_ATTRIBUTE_COUNT; a++) {
        const json_t *reference = attribute_of(scene, part, attributes[a].name);
        if (!merged[a] || !reference)
            continue;
        const size_t width = attributes[a].width;
        uint32_t count = part->vertex_count;
        float *values;
        VRRIGI_TRY(vrrigi_accessor_floats(scene->gltf, reference, attributes[a].width, &count, &values));
        if (a != VRRIG_ATTRIBUTE_UV)
            vrrigi_mapping_apply(mapping, attributes[a].quantity, values, count);
        memcpy(merged[a] + part->first_vertex * width, values, count * width * sizeof *values);
        vrrigi_scratch_free(scene->gltf->job, values);
    }
    vrrigi_scratch_free(scene->gltf->job, mapping.matrices);
    return VRRIG_OK;
}

static vrrig_result read_part(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part, float *const *merged,
                              uint32_t *indices)
{
    if (part->owns_vertices)
        VRRIGI_TRY(read_vertices(scene, part, merged));
    uint32_t *own = indices + 3 * (size_t)part->first_triangle;
    VRRIGI_TRY(vrrigi_part_triangles(scene, part, m4_determinant(scene->nodes[part->node].world) < 0, own));
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++)
        own[i] += part->first_vertex;
    return VRRIG_OK;
}

vrrig_result vrrigi_gltf_scene_read_mesh(const vrrigi_gltf_scene *scene, const vrrigi_part_list *parts,
                                         vrrig_mesh **out)
{
    vrrigi_job *job = scene->gltf->job;
    float *merged[VRRIG_ATTRIBUTE_COUNT] = {0};
    uint32_t *indices;
    VRRIGI_SCRATCH(job, indices, 3 * (size_t)parts->triangle_count);
    for (vrrig_attribute a = 0; a < VRRIG_ATTRIBUTE_COUNT; a++)
        if (is_wanted(scene, parts, a))
            VRRIGI_SCRATCH(job, merged[a], (size_t)parts->vertex_count * attributes[a].width);
    for (uint32_t i = 0; i < parts->count; i++)
        VRRIGI_ABOUT(job, read_part(scene, &parts->items[i], merged, indices), "mesh %d",
                     scene->nodes[parts->items[i].node].mesh);

    // Exporters write NaN tangents where UVs are degenerate. Only the positions are worth refusing a file for.
    const float *sound[VRRIG_ATTRIBUTE_COUNT] = {merged[VRRIG_ATTRIBUTE_POSITION]};
    for (vrrig_attribute a = VRRIG_ATTRIBUTE_NORMAL; a < VRRIG_ATTRIBUTE_COUNT; a++)
        if (merged[a] && f_all_finite(merged[a], (size_t)parts->vertex_count * attributes[a].width))
            sound[a] = merged[a];
    const vrrig_mesh_desc desc = {.size = sizeof desc,
                                  .vertex_count = parts->vertex_count,
                                  .triangle_count = parts->triangle_count,
                                  .index_size = sizeof *indices,
                                  .indices = indices,
                                  .positions = sound[VRRIG_ATTRIBUTE_POSITION],
                                  .normals = sound[VRRIG_ATTRIBUTE_NORMAL],
                                  .tangents = sound[VRRIG_ATTRIBUTE_TANGENT],
                                  .uvs = sound[VRRIG_ATTRIBUTE_UV]};
    VRRIGI_TRY(vrrigi_mesh_create(job, &desc, out));
    vrrigi_scratch_free(job, indices);
    for (vrrig_attribute a = 0; a < VRRIG_ATTRIBUTE_COUNT; a++)
        vrrigi_scratch_free(job, merged[a]);
    return VRRIG_OK;
}

// For each node, the nearest deforming joint at or above it, or else the skeleton's first.
static vrrig_result find_carriers(const vrrigi_gltf_scene *scene, uint32_t **out)
{
    const vrrig_skeleton *skeleton = scene->armature.skeleton;
    uint32_t first = 0;
    while (first + 1 < skeleton->joint_count && !skeleton->deforms[first])
        first++;
    VRRIGI_SCRATCH(scene->gltf->job, *out, scene->node_count);
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const vrrigi_node *node = &scene->nodes[scene->order[i]];
        const uint32_t above = node->parent >= 0 ? (*out)[node->parent] : first;
        (*out)[scene->order[i]] = node->joint >= 0 && skeleton->deforms[node->joint] ? (uint32_t)node->joint : above;
    }
    return VRRIG_OK;
}

static vrrig_result read_part_weights(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part, uint32_t carrier,
                                      vrrig_weights *weights)
{
    influence_table table = {0};
    if (is_skinned(scene, part))
        VRRIGI_TRY(read_influences(scene, part, &table));
    uint32_t most = 0;
    for (uint32_t v = 0; v < part->vertex_count; v++) {
        VRRIGI_TRY(vrrigi_progress_pause_at(scene->gltf->job, v));
        vrrigi_influence own[4 * MAX_INFLUENCE_SETS];
        uint32_t count = 0;
        for (uint32_t i = 0; i < table.width; i++) {
            const vrrigi_influence found = table.items[(size_t)v * table.width + i];
            const int32_t joint = scene->nodes[scene->skins[scene->nodes[part->node].skin].nodes[found.joint]].joint;
            if (found.weight > 0 && joint >= 0)
                own[count++] = (vrrigi_influence){(uint32_t)joint, found.weight};
        }
        most = u32_max(most, count);
        if (!vrrigi_weights_set(weights, part->first_vertex + v, own, count))
            vrrigi_weights_set(weights, part->first_vertex + v, &(vrrigi_influence){carrier, 1}, 1);
    }
    if (most > VRRIG_MAX_INFLUENCES)
        vrrigi_warn(scene->gltf->job, "some vertices have more than %d weights, of which the heaviest are used",
                    VRRIG_MAX_INFLUENCES);
    vrrigi_scratch_free(scene->gltf->job, table.items);
    return VRRIG_OK;
}

vrrig_result vrrigi_gltf_scene_read_weights(const vrrigi_gltf_scene *scene, const vrrigi_part_list *parts,
                                            vrrig_weights **out)
{
    vrrigi_job *job = scene->gltf->job;
    uint32_t influences = 4, *carriers;
    for (uint32_t i = 0; i < parts->count; i++)
        if (count_sets(scene, &parts->items[i]) > 1)
            influences = VRRIG_MAX_INFLUENCES;
    VRRIGI_TRY(vrrigi_gltf_spend(scene->gltf, (uint64_t)parts->vertex_count * influences * sizeof(float), "weights"));
    VRRIGI_TRY(find_carriers(scene, &carriers));
    VRRIGI_TRY(
        vrrigi_weights_allocate(job, parts->vertex_count, scene->armature.skeleton->joint_count, influences, out));
    for (const vrrigi_gltf_part *part = parts->items; part < parts->items + parts->count; part++)
        if (part->owns_vertices)
            VRRIGI_ABOUT(job, read_part_weights(scene, part, carriers[part->node], *out), "mesh %d",
                         scene->nodes[part->node].mesh);
    return VRRIG_OK;
}

// What a mesh's copies are made from. Heavy extras stay with the mesh itself, but for the names of its morph targets.
static vrrig_result make_pattern(vrrigi_gltf *gltf, const json_t *mesh, json_t **out)
{
    *out = vrrigi_gltf_duplicate(gltf, mesh);
    VRRIGI_TRY(vrrigi_defer(gltf->job, &gltf->job->scratch, vrrigi_json_release, *out));
    if (!*out || vrrigi_json_weight(json_object_get(mesh, "extras")) <= HEAVIEST_EXTRAS)
        return vrrigi_gltf_result(gltf);
    const json_t *names = vrrigi_json_at(mesh, "extras/targetNames");
    json_object_del(*out, "extras");
    if (names)
        vrrigi_gltf_set(gltf, vrrigi_gltf_object(gltf, *out, "extras"), "targetNames",
                        vrrigi_gltf_duplicate(gltf, names));
    if (!names || json_object_size(json_object_get(mesh, "extras")) > 1)
        vrrigi_warn(gltf->job, "each instance of a mesh needed a copy of it, and only one keeps its large extras");
    return vrrigi_gltf_result(gltf);
}

vrrig_result vrrigi_gltf_scene_unshare_meshes(vrrigi_gltf_scene *scene, const bool *nodes)
{
    vrrigi_gltf *gltf = scene->gltf;
    bool *taken;
    json_t **patterns;
    VRRIGI_SCRATCH(gltf->job, patterns, vrrigi_gltf_count(gltf, "meshes"));
    VRRIGI_SCRATCH(gltf->job, taken, vrrigi_gltf_count(gltf, "meshes"));
    for (uint32_t n = 0; n < scene->node_count; n++)
        if (scene->nodes[n].mesh >= 0 && !nodes[n])
            taken[scene->nodes[n].mesh] = true;
    for (uint32_t n = 0; n < scene->node_count; n++) {
        vrrigi_node *node = &scene->nodes[n];
        if (node->mesh < 0 || !nodes[n])
            continue;
        if (!taken[node->mesh]) {
            taken[node->mesh] = true;
            continue;
        }
        if (!patterns[node->mesh])
            VRRIGI_TRY(make_pattern(gltf, vrrigi_gltf_item(gltf, "meshes", node->mesh), &patterns[node->mesh]));
        node->mesh = vrrigi_gltf_add(gltf, "meshes", vrrigi_gltf_duplicate(gltf, patterns[node->mesh]));
        vrrigi_gltf_set(gltf, node->json, "mesh", json_integer(node->mesh));
    }
    return vrrigi_gltf_result(gltf);
}
