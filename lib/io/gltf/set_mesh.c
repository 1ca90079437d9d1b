// Replacing the geometry of an asset's primitives with a mesh whose vertices descend from theirs.
#include "geometry/groups.h"
#include "io/gltf/document.h"
#include "io/gltf/offsets.h"

#include <stdlib.h>

typedef struct mesh_edit {
    vrrigi_gltf_scene *scene;
    vrrigi_part_list parts;
    const vrrig_mesh *old, *mesh;
    const uint32_t *sources;
} mesh_edit;

// A part's new vertices.
typedef struct selection {
    uint32_t count;
    uint32_t *vertices; // in the new mesh
    uint32_t *origins;  // in the old part
    vrrigi_groups by_origin;
} selection;

static vrrig_result gather(vrrigi_gltf *gltf, const json_t *reference, const vrrigi_gltf_part *part, const selection *s,
                           bool positions, int32_t *out)
{
    vrrigi_array array = {.count = part->vertex_count, .width = 3, .component = VRRIGI_F32};
    float *floats = NULL;
    VRRIGI_TRY(positions ? vrrigi_accessor_floats(gltf, reference, 3, &array.count, &floats)
                         : vrrigi_accessor_read(gltf, reference, &array));
    if (array.count != part->vertex_count)
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "its attributes differ in their counts");
    const uint8_t *from = positions ? (const void *)floats : array.data;
    const size_t size = vrrigi_array_element_size(&array);
    uint8_t *gathered;
    VRRIGI_SCRATCH(gltf->job, gathered, s->count * size);
    for (size_t i = 0; i < s->count; i++)
        memcpy(gathered + i * size, from + s->origins[i] * size, size);
    array.data = gathered;
    array.count = s->count;
    *out = vrrigi_accessor_add(gltf, array, positions ? VRRIGI_USE_POSITIONS : VRRIGI_USE_ATTRIBUTE);
    vrrigi_scratch_free(gltf->job, gathered);
    vrrigi_scratch_free(gltf->job, from);
    return VRRIG_OK;
}

typedef struct offset {
    uint32_t vertex;
    v3 value;
} offset;

static int compare_offsets(const void *a, const void *b)
{
    const uint32_t x = ((const offset *)a)->vertex, y = ((const offset *)b)->vertex;
    return (x > y) - (x < y);
}

static vrrig_result gather_sparse(vrrigi_gltf *gltf, const json_t *reference, const vrrigi_gltf_part *part,
                                  const selection *s, int32_t *out)
{
    vrrigi_offsets old, kept = {.vertex_count = s->count};
    offset *found = NULL;
    VRRIGI_TRY(vrrigi_offsets_read(gltf, reference, part->vertex_count, &old));
    VRRIGI_RESERVE(gltf->job, found, 1);
    for (uint32_t i = 0; i < old.count; i++) {
        const uint32_t *start = &s->by_origin.starts[old.vertices[i]];
        for (uint32_t k = start[0]; k < start[1] && kept.count < s->count; k++) {
            VRRIGI_RESERVE(gltf->job, found, kept.count + 1);
            found[kept.count++] = (offset){s->by_origin.members[k], old.values[i]};
        }
    }
    qsort(found, kept.count, sizeof *found, compare_offsets);
    VRRIGI_SCRATCH(gltf->job, kept.vertices, kept.count);
    VRRIGI_SCRATCH(gltf->job, kept.values, kept.count);
    for (uint32_t i = 0; i < kept.count; i++) {
        kept.vertices[i] = found[i].vertex;
        kept.values[i] = found[i].value;
    }
    *out = vrrigi_offsets_add(gltf, &kept);
    return VRRIG_OK;
}

static vrrig_result gather_all(vrrigi_gltf *gltf, json_t *attributes, const vrrigi_gltf_part *part, const selection *s)
{
    for (void *member = json_object_iter(attributes); member; member = json_object_iter_next(attributes, member)) {
        const char *name = json_object_iter_key(member);
        int32_t accessor = VRRIG_NONE;
        const json_t *reference = json_object_iter_value(member);
        VRRIGI_TRY(vrrigi_offsets_are_sparse(gltf, reference)
                       ? gather_sparse(gltf, reference, part, s, &accessor)
                       : gather(gltf, reference, part, s, strcmp(name, "POSITION") == 0, &accessor));
        json_object_iter_set_new(attributes, member, vrrigi_gltf_made(gltf, json_integer(accessor)));
    }
    return vrrigi_gltf_result(gltf);
}

static bool differs(const vrrigi_gltf_part *part, const selection *s, const v3 *old, const v3 *values)
{
    for (uint32_t i = 0; i < s->count && values; i++)
        if (!old || v3_distance2(values[s->vertices[i]], old[part->first_vertex + s->origins[i]]) != 0)
            return true;
    return false;
}

// Takes the new mesh's positions or normals from the world to the part's own space.
static vrrig_result write_moved(const mesh_edit *e, const vrrigi_gltf_part *part, const selection *s,
                                vrrigi_mapping mapping, vrrigi_quantity quantity)
{
    vrrigi_gltf *gltf = e->scene->gltf;
    const bool points = quantity == VRRIGI_POINTS;
    const v3 *from = points ? e->mesh->positions : e->mesh->normals;
    if (!differs(part, s, points ? e->old->positions : e->old->normals, from))
        return VRRIG_OK;
    v3 *values;
    VRRIGI_SCRATCH(gltf->job, values, s->count);
    for (uint32_t i = 0; i < s->count; i++) {
        m4 back = m4_inverse(mapping.matrices[s->origins[i] * mapping.step]);
        values[i] = points ? from[s->vertices[i]] : v3_unit_or(from[s->vertices[i]], V3_Y);
        vrrigi_mapping_apply((vrrigi_mapping){&back, 0}, quantity, values[i].raw, 1);
    }
    const int32_t accessor =
        vrrigi_accessor_add_floats(gltf, values, s->count, 3, points ? VRRIGI_USE_POSITIONS : VRRIGI_USE_ATTRIBUTE);
    vrrigi_gltf_set(gltf, json_object_get(vrrigi_part_primitive(e->scene, part), "attributes"),
                    points ? "POSITION" : "NORMAL", json_integer(accessor));
    return vrrigi_gltf_result(gltf);
}

// Parts that shared their positions go on sharing them.
static void share_moved(const mesh_edit *e, const vrrigi_gltf_part *part, const vrrigi_gltf_part *owner)
{
    static const char *const names[] = {"POSITION", "NORMAL"};
    const json_t *from = json_object_get(vrrigi_part_primitive(e->scene, owner), "attributes");
    json_t *to = json_object_get(vrrigi_part_primitive(e->scene, part), "attributes");
    for (size_t i = 0; i < (e->mesh->normals ? 2 : 1); i++)
        if (json_object_get(from, names[i]))
            vrrigi_gltf_set(e->scene->gltf, to, names[i], json_integer(vrrigi_json_member_index(from, names[i])));
}

static vrrig_result move_vertices(const mesh_edit *e, const uint32_t *owners)
{
    vrrigi_job *job = e->scene->gltf->job;
    uint32_t *counting;
    VRRIGI_SCRATCH(job, counting, e->parts.vertex_count);
    for (uint32_t v = 0; v < e->parts.vertex_count; v++)
        counting[v] = v;
    for (const vrrigi_gltf_part *part = e->parts.items; part < e->parts.items + e->parts.count; part++) {
        if (!part->owns_vertices) {
            share_moved(e, part, &e->parts.items[owners[part->first_vertex]]);
            continue;
        }
        const selection all = {part->vertex_count, counting + part->first_vertex, counting, {0}};
        vrrigi_mapping mapping;
        VRRIGI_TRY(vrrigi_part_mapping(e->scene, part, &mapping));
        VRRIGI_TRY(write_moved(e, part, &all, mapping, VRRIGI_POINTS));
        VRRIGI_TRY(write_moved(e, part, &all, mapping, VRRIGI_NORMALS));
    }
    return VRRIG_OK;
}

// A corner that descends from another part takes this part's attributes from a corner that does not.
static vrrig_result select_corner(const mesh_edit *e, const vrrigi_gltf_part *part, const uint32_t *triangle,
                                  uint32_t corner, vrrigi_numbering *chosen, uint32_t *out)
{
    uint32_t origin = UINT32_MAX;
    for (uint32_t k = 0; k < 3 && origin >= part->vertex_count; k++)
        origin = e->sources[triangle[(corner + k) % 3]] - part->first_vertex;
    return vrrigi_number_key(e->scene->gltf->job, chosen, (vrrigi_triple){{triangle[corner], origin}}, out);
}

static vrrig_result rebuild_part(const mesh_edit *e, const vrrigi_gltf_part *part, const uint32_t *triangles,
                                 uint32_t count)
{
    vrrigi_gltf *gltf = e->scene->gltf;
    const bool mirrored = m4_determinant(e->scene->nodes[part->node].world) < 0;
    vrrigi_numbering chosen = {0};
    uint32_t *indices;
    VRRIGI_SCRATCH(gltf->job, indices, 3 * (size_t)count);
    for (size_t t = 0; t < count; t++)
        for (uint32_t k = 0; k < 3; k++)
            VRRIGI_TRY(select_corner(e, part, e->mesh->indices + 3 * (size_t)triangles[t], mirrored ? (3 - k) % 3 : k,
                                     &chosen, &indices[3 * t + k]));
    selection s = {.count = chosen.count};
    VRRIGI_SCRATCH(gltf->job, s.vertices, s.count);
    VRRIGI_SCRATCH(gltf->job, s.origins, s.count);
    for (uint32_t i = 0; i < s.count; i++) {
        s.vertices[i] = chosen.keys[i].part[0];
        s.origins[i] = chosen.keys[i].part[1];
    }
    VRRIGI_TRY(vrrigi_gltf_spend(gltf, (uint64_t)part->vertex_count * sizeof(uint32_t), "meshes"));
    VRRIGI_TRY(vrrigi_groups_build(gltf->job, s.origins, s.count, part->vertex_count, &s.by_origin));

    json_t *primitive = vrrigi_part_primitive(e->scene, part);
    const json_t *targets = json_object_get(primitive, "targets");
    vrrigi_mapping mapping;
    VRRIGI_TRY(vrrigi_part_mapping(e->scene, part, &mapping));
    VRRIGI_TRY(gather_all(gltf, json_object_get(primitive, "attributes"), part, &s));
    for (size_t i = 0; i < json_array_size(targets); i++)
        VRRIGI_TRY(gather_all(gltf, json_array_get(targets, i), part, &s));
    vrrigi_gltf_set(gltf, primitive, "indices", json_integer(vrrigi_accessor_add_indices(gltf, indices, 3 * count)));
    json_object_del(primitive, "mode");
    VRRIGI_TRY(write_moved(e, part, &s, mapping, VRRIGI_POINTS));
    return write_moved(e, part, &s, mapping, VRRIGI_NORMALS);
}

// A part that has lost its triangles goes, and so does a mesh that has lost its parts, unless it has morph
// targets, which animations and expressions may name: that keeps one part as it was.
static void remove_part(const mesh_edit *e, const vrrigi_gltf_part *part)
{
    const vrrigi_node *node = &e->scene->nodes[part->node];
    json_t *primitives = json_object_get(vrrigi_gltf_item(e->scene->gltf, "meshes", node->mesh), "primitives");
    vrrigi_warn(e->scene->gltf->job, "the new mesh has no triangle left of a part of \"%.60s\"",
                vrrigi_json_text(node->json, "name"));
    if (json_array_size(primitives) > 1) {
        json_array_remove(primitives, part->primitive);
    } else if (!json_object_get(json_array_get(primitives, 0), "targets")) {
        json_object_del(node->json, "mesh");
        json_object_del(node->json, "skin");
    }
}

// `users` starts as the part that owns each old vertex, and becomes one whose triangles use it.
static vrrig_result replace_triangles(const mesh_edit *e, uint32_t *users)
{
    vrrigi_job *job = e->scene->gltf->job;
    uint8_t *uses;
    uint32_t *ends, *groups, *sorted;
    VRRIGI_SCRATCH(job, uses, e->old->vertex_count);
    VRRIGI_SCRATCH(job, ends, e->parts.count + 1);
    VRRIGI_SCRATCH(job, groups, e->mesh->triangle_count);
    VRRIGI_SCRATCH(job, sorted, e->mesh->triangle_count);
    for (uint32_t p = 0; p < e->parts.count; p++) {
        const vrrigi_gltf_part *part = &e->parts.items[p];
        for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
            const uint32_t v = e->old->indices[3 * (size_t)part->first_triangle + i];
            uses[v] = uses[v] == 0 ? 1 : uses[v] == 1 && users[v] == p ? 1 : 2;
            users[v] = p;
        }
    }
    // A triangle belongs to the part of a corner that only one part uses, if it has such a corner.
    for (size_t t = 0; t < e->mesh->triangle_count; t++) {
        uint32_t source = e->sources[e->mesh->indices[3 * t]];
        for (size_t k = 1; k < 3 && uses[source] != 1; k++)
            source = e->sources[e->mesh->indices[3 * t + k]];
        ends[(groups[t] = users[source]) + 1]++;
    }
    for (uint32_t p = 0; p < e->parts.count; p++)
        ends[p + 1] += ends[p];
    for (uint32_t t = 0; t < e->mesh->triangle_count; t++)
        sorted[ends[groups[t]]++] = t;

    // Backwards, because removing a primitive renumbers those after it.
    for (uint32_t p = e->parts.count; p-- > 0;) {
        const uint32_t start = p > 0 ? ends[p - 1] : 0;
        const uint64_t mark = vrrigi_scratch_mark(job);
        if (ends[p] > start)
            VRRIGI_TRY(rebuild_part(e, &e->parts.items[p], sorted + start, ends[p] - start));
        else if (e->parts.items[p].triangle_count > 0)
            remove_part(e, &e->parts.items[p]);
        vrrigi_scratch_rewind(job, mark);
    }
    return VRRIG_OK;
}

static vrrig_result check_sources(const mesh_edit *e, vrrig_error *error)
{
    const vrrig_mesh *old = e->old, *mesh = e->mesh;
    if (!e->sources &&
        (mesh->vertex_count != old->vertex_count || mesh->triangle_count != old->triangle_count ||
         memcmp(mesh->indices, old->indices, 3 * (size_t)old->triangle_count * sizeof *old->indices) != 0))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT,
                           "the mesh has other vertices or triangles, so it needs sources");
    for (uint32_t v = 0; e->sources && v < mesh->vertex_count; v++)
        if (e->sources[v] >= old->vertex_count)
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the source of vertex %u is %u, and there are %u", v,
                               e->sources[v], old->vertex_count);
    return VRRIG_OK;
}

vrrig_result vrrigi_document_set_mesh(vrrigi_job *job, const vrrigi_document *old, const vrrig_mesh *mesh,
                                      const uint32_t *sources, vrrigi_document **out)
{
    vrrigi_gltf gltf;
    vrrigi_gltf_scene scene;
    mesh_edit e = {.scene = &scene, .old = old->mesh, .mesh = mesh, .sources = sources};
    VRRIGI_TRY(check_sources(&e, job->error));
    VRRIGI_TRY(vrrigi_document_edit(job, old, &gltf, &scene));
    gltf.provenance.allowance.real_size += (uint64_t)mesh->vertex_count * sizeof(v3) + mesh->triangle_count;
    VRRIGI_TRY(vrrigi_gltf_scene_find_parts(&scene, &e.parts));

    bool *nodes;
    uint32_t *owners;
    VRRIGI_SCRATCH(job, nodes, scene.node_count);
    VRRIGI_SCRATCH(job, owners, e.parts.vertex_count);
    for (uint32_t p = 0; p < e.parts.count; p++) {
        const vrrigi_gltf_part *part = &e.parts.items[p];
        nodes[part->node] = true;
        for (uint32_t v = 0; part->owns_vertices && v < part->vertex_count; v++)
            owners[part->first_vertex + v] = p;
    }
    VRRIGI_TRY(vrrigi_gltf_scene_unshare_meshes(&scene, nodes));
    VRRIGI_TRY(sources ? replace_triangles(&e, owners) : move_vertices(&e, owners));
    return vrrigi_document_commit(&gltf, old->armature, out);
}
