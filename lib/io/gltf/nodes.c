// An asset's tree of nodes: reading it, changing it, and comparing transforms.
#include "io/gltf/scene.h"

#include <float.h>

#define AXIS_TOLERANCE 1e-4f
#define PART_TOLERANCE 2e-6f

bool vrrigi_matrices_agree(m4 a, m4 b, float distance)
{
    for (int axis = 0; axis < 3; axis++)
        if (!(v3_distance(m4_column(a, axis), m4_column(b, axis)) <= AXIS_TOLERANCE * v3_length(m4_column(b, axis))))
            return false;
    return v3_distance(m4_position(a), m4_position(b)) <= distance;
}

float vrrigi_tolerance_of(const v3 *points, uint32_t count)
{
    float extent = 0, reach = 0;
    for (uint32_t i = 0; i < count; i++) {
        extent = f_max(extent, v3_distance(points[i], points[0]));
        reach = f_max(reach, v3_length(points[i]));
    }
    return 2e-5f * extent + 2e-6f * reach;
}

bool vrrigi_path_agrees(const vrrig_transform *a, const vrrig_transform *b, vrrigi_path path, float distance)
{
    if (path == VRRIGI_ROTATION)
        return quat_angle(quat_mul(quat_inverse(quat_load(a->rotation)), quat_load(b->rotation))) <= PART_TOLERANCE;
    const v3 x = v3_load(vrrigi_path_of(a, path)), y = v3_load(vrrigi_path_of(b, path));
    return v3_distance(x, y) <= PART_TOLERANCE * v3_length(y) + (path == VRRIGI_TRANSLATION ? distance : 0);
}

// A missing array leaves the values as they are.
static bool read_floats(const json_t *array, size_t count, float *out)
{
    if (!array)
        return true;
    for (size_t i = 0; i < count; i++) {
        const json_t *value = json_array_get(array, i);
        if (!json_is_number(value) || fabs(json_number_value(value)) > FLT_MAX)
            return false;
        out[i] = (float)json_number_value(value);
    }
    return json_array_size(array) == count;
}

bool vrrigi_node_read_local(const json_t *node, vrrig_transform *out)
{
    *out = transform_make(V3_ZERO, QUAT_IDENTITY);
    const json_t *matrix = json_object_get(node, "matrix");
    if (matrix) {
        float values[16];
        if (!read_floats(matrix, 16, values))
            return false;
        *out = m4_to_transform(m4_load(values));
    } else {
        for (vrrigi_path path = 0; path < VRRIGI_PATH_COUNT; path++)
            if (!read_floats(json_object_get(node, vrrigi_path_name(path)), vrrigi_path_width(path),
                             vrrigi_path_of(out, path)))
                return false;
        quat_store(out->rotation, quat_unit(quat_load(out->rotation)));
    }
    return f_all_finite(out->rotation, 4) && f_all_finite(out->scale, 3);
}

void vrrigi_node_write_local(vrrigi_gltf *gltf, int32_t node, const vrrig_transform *local)
{
    const vrrig_transform identity = transform_make(V3_ZERO, QUAT_IDENTITY);
    json_t *json = vrrigi_gltf_item(gltf, "nodes", node);
    json_object_del(json, "matrix");
    for (vrrigi_path path = 0; path < VRRIGI_PATH_COUNT; path++) {
        const float *values = vrrigi_path_of(local, path);
        if (!f_all_finite(values, vrrigi_path_width(path)))
            vrrigi_gltf_refuse(gltf, "a node's transform");
        else if (vrrigi_path_agrees(local, &identity, path, 0))
            json_object_del(json, vrrigi_path_name(path));
        else
            vrrigi_gltf_set(gltf, json, vrrigi_path_name(path), vrrigi_json_floats(values, vrrigi_path_width(path)));
    }
}

static json_t *default_scene(const vrrigi_gltf *gltf)
{
    json_t *named = vrrigi_gltf_item(gltf, "scenes", vrrigi_json_member_index(gltf->root, "scene"));
    return named ? named : vrrigi_gltf_item(gltf, "scenes", 0);
}

static void take_out(json_t *owner, const char *key, int32_t node)
{
    json_t *list = json_object_get(owner, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (vrrigi_json_index(json_array_get(list, i)) == node) {
            json_array_remove(list, i);
            break;
        }
    }
    if (json_array_size(list) == 0)
        json_object_del(owner, key);
}

void vrrigi_node_move(vrrigi_gltf *gltf, int32_t node, int32_t old_parent, int32_t new_parent)
{
    if (old_parent == new_parent)
        return;
    if (old_parent >= 0)
        take_out(vrrigi_gltf_item(gltf, "nodes", old_parent), "children", node);
    for (uint32_t s = 0; old_parent == VRRIG_NONE && s < vrrigi_gltf_count(gltf, "scenes"); s++)
        take_out(vrrigi_gltf_item(gltf, "scenes", (int32_t)s), "nodes", node);
    if (new_parent >= 0)
        vrrigi_gltf_append(gltf, vrrigi_gltf_item(gltf, "nodes", new_parent), "children", json_integer(node));
    if (new_parent == VRRIG_NONE)
        vrrigi_gltf_append(gltf, default_scene(gltf), "nodes", json_integer(node));
}

int32_t vrrigi_node_add(vrrigi_gltf *gltf, const char *name)
{
    const int32_t node = vrrigi_gltf_add(gltf, "nodes", json_object());
    if (name && *name)
        vrrigi_gltf_set(gltf, vrrigi_gltf_item(gltf, "nodes", node), "name", vrrigi_gltf_name(gltf, name));
    return node;
}

static vrrig_result read_node(vrrigi_gltf_scene *scene, int32_t index)
{
    const vrrigi_gltf *gltf = scene->gltf;
    vrrigi_node *node = &scene->nodes[index];
    node->json = vrrigi_gltf_item(gltf, "nodes", index);
    if (!vrrigi_node_read_local(node->json, &node->local))
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "its transform is malformed or not finite");
    VRRIGI_TRY(vrrigi_gltf_reference(gltf, json_object_get(node->json, "mesh"), "meshes", &node->mesh));
    VRRIGI_TRY(vrrigi_gltf_reference(gltf, json_object_get(node->json, "skin"), "skins", &node->skin));
    const json_t *children = json_object_get(node->json, "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        int32_t child;
        VRRIGI_TRY(vrrigi_gltf_reference(gltf, json_array_get(children, i), "nodes", &child));
        if (scene->nodes[child].parent != VRRIG_NONE)
            return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA,
                               "its child, node %d, already has a parent: the nodes form a cycle, or no tree", child);
        scene->nodes[child].parent = index;
    }
    return VRRIG_OK;
}

static vrrig_result sort_nodes(vrrigi_gltf_scene *scene)
{
    vrrigi_job *job = scene->gltf->job;
    bool *placed;
    VRRIGI_SCRATCH(job, placed, scene->node_count);
    for (uint32_t node = 0, count = 0; node < scene->node_count; node++) {
        uint32_t depth = 0;
        for (int32_t at = (int32_t)node; at >= 0 && !placed[at]; at = scene->nodes[at].parent)
            if (++depth > scene->node_count)
                return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "node %d (\"%.60s\") is in a cycle of parents", at,
                                   vrrigi_json_text(scene->nodes[at].json, "name"));
        int32_t at = (int32_t)node;
        for (uint32_t i = depth; i-- > 0; at = scene->nodes[at].parent) {
            scene->order[count + i] = (uint32_t)at;
            placed[at] = true;
        }
        count += depth;
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_gltf_scene_read_nodes(vrrigi_gltf *gltf, vrrigi_gltf_scene *out)
{
    *out = (vrrigi_gltf_scene){.gltf = gltf, .node_count = vrrigi_gltf_count(gltf, "nodes")};
    VRRIGI_TRY(vrrigi_gltf_result(gltf));
    if (out->node_count > VRRIG_MAX_NODES)
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_LIMIT, "there are %u nodes, and the limit is %u",
                           out->node_count, (unsigned)VRRIG_MAX_NODES);
    VRRIGI_SCRATCH(gltf->job, out->nodes, out->node_count);
    VRRIGI_SCRATCH(gltf->job, out->order, out->node_count);
    for (uint32_t i = 0; i < out->node_count; i++)
        out->nodes[i].parent = out->nodes[i].joint = VRRIG_NONE;
    for (int32_t i = 0; i < (int32_t)out->node_count; i++)
        VRRIGI_ABOUT(gltf->job, read_node(out, i), "node %d", i);
    VRRIGI_TRY(sort_nodes(out));

    const json_t *roots = json_object_get(default_scene(gltf), "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++) {
        int32_t root;
        VRRIGI_ABOUT(gltf->job, vrrigi_gltf_reference(gltf, json_array_get(roots, i), "nodes", &root), "the scene");
        out->nodes[root].shown = true;
    }
    for (uint32_t i = 0; i < out->node_count; i++) {
        vrrigi_node *node = &out->nodes[out->order[i]];
        node->world = m4_from_transform(&node->local);
        if (node->parent >= 0) {
            node->world = m4_mul(out->nodes[node->parent].world, node->world);
            node->shown |= out->nodes[node->parent].shown;
        }
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_gltf_scene_ensure(vrrigi_gltf *gltf)
{
    if (json_array_size(json_object_get(default_scene(gltf), "nodes")) > 0)
        return VRRIG_OK;
    vrrigi_gltf_scene scene;
    VRRIGI_TRY(vrrigi_gltf_scene_read_nodes(gltf, &scene));
    if (!default_scene(gltf))
        vrrigi_gltf_set(gltf, gltf->root, "scene", json_integer(vrrigi_gltf_add(gltf, "scenes", json_object())));
    for (int32_t i = 0; i < (int32_t)scene.node_count; i++)
        if (scene.nodes[i].parent == VRRIG_NONE)
            vrrigi_node_move(gltf, i, VRRIGI_DETACHED, VRRIG_NONE);
    return vrrigi_gltf_result(gltf);
}
