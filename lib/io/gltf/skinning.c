#include "io/gltf/skinning.h"

#include "io/gltf/accessor.h"
#include "io/gltf/animation.h"
#include "io/gltf/offsets.h"
#include "io/gltf/prune.h"
#include "io/numbering.h"

#include <stdio.h>

typedef struct skin_writer {
    vrrigi_gltf_scene *scene;
    const vrrigi_skinning *skinning;
    uint16_t *places; // of each joint in the skin
    uint32_t place_count;

    vrrigi_memo replacements; // primitives that shared an accessor go on sharing
} skin_writer;

static bool stays_rigid(const vrrigi_gltf_part *part, const vrrig_weights *old, const vrrig_weights *weights,
                        const int32_t *sources)
{
    const int32_t carrier = old->joints[(size_t)part->first_vertex * old->influences];
    for (uint32_t v = part->first_vertex; v < part->first_vertex + part->vertex_count; v++) {
        vrrigi_influence own[VRRIG_MAX_INFLUENCES];
        if (vrrigi_weights_get(weights, v, own) != 1 ||
            (sources ? sources[own[0].joint] : (int32_t)own[0].joint) != carrier)
            return false;
    }
    return true;
}

vrrig_result vrrigi_skinning_choose(const vrrigi_gltf_scene *scene, const vrrigi_document *old,
                                    const vrrig_weights *weights, const int32_t *sources, bool **out)
{
    vrrigi_part_list parts = {0};
    VRRIGI_SCRATCH(scene->gltf->job, *out, scene->node_count);
    if (weights)
        VRRIGI_TRY(vrrigi_gltf_scene_find_parts(scene, &parts));
    for (uint32_t i = 0; i < parts.count; i++) {
        const vrrigi_gltf_part *part = &parts.items[i];
        (*out)[part->node] |=
            scene->nodes[part->node].skin >= 0 || !old->weights || !stays_rigid(part, old->weights, weights, sources);
    }
    return VRRIG_OK;
}

// Finds where the replacement of something is noted; it is VRRIG_NONE until there is one.
static vrrig_result find_replacement(skin_writer *w, const vrrigi_gltf_part *part, uint32_t kind, int32_t old,
                                     int32_t **out)
{
    const vrrigi_triple key = {{part->first_vertex, kind, (uint32_t)old}};
    return vrrigi_memo_find(w->scene->gltf->job, &w->replacements, key, out);
}

static vrrig_result move_sparse(vrrigi_gltf *gltf, const json_t *reference, const vrrigi_gltf_part *part,
                                vrrigi_mapping mapping, vrrigi_quantity quantity, int32_t *out)
{
    vrrigi_offsets offsets;
    VRRIGI_TRY(vrrigi_offsets_read(gltf, reference, part->vertex_count, &offsets));
    for (uint32_t i = 0; i < offsets.count; i++) {
        const vrrigi_mapping own = {mapping.matrices + offsets.vertices[i] * mapping.step, 0};
        vrrigi_mapping_apply(own, quantity, offsets.values[i].raw, 1);
    }
    *out = vrrigi_offsets_add(gltf, &offsets);
    return VRRIG_OK;
}

static vrrig_result move_attribute(skin_writer *w, const vrrigi_gltf_part *part, vrrigi_mapping mapping,
                                   json_t *attributes, const char *name, vrrigi_quantity quantity)
{
    vrrigi_gltf *gltf = w->scene->gltf;
    const json_t *reference = json_object_get(attributes, name);
    if (!reference)
        return VRRIG_OK;
    int32_t *replacement;
    VRRIGI_TRY(find_replacement(w, part, quantity, vrrigi_json_index(reference), &replacement));
    if (*replacement < 0 && quantity >= VRRIGI_OFFSETS && vrrigi_offsets_are_sparse(gltf, reference)) {
        VRRIGI_TRY(move_sparse(gltf, reference, part, mapping, quantity, replacement));
    } else if (*replacement < 0) {
        const uint32_t width = quantity == VRRIGI_TANGENTS ? 4 : 3;
        const vrrigi_use use = strcmp(name, "POSITION") == 0 ? VRRIGI_USE_POSITIONS : VRRIGI_USE_ATTRIBUTE;
        uint32_t count = part->vertex_count;
        float *values;
        VRRIGI_TRY(vrrigi_accessor_floats(gltf, reference, width, &count, &values));
        vrrigi_mapping_apply(mapping, quantity, values, count);
        *replacement = vrrigi_accessor_add_floats(gltf, values, count, width, use);
        vrrigi_scratch_free(gltf->job, values);
    }
    vrrigi_gltf_set(gltf, attributes, name, json_integer(*replacement));
    return vrrigi_gltf_result(gltf);
}

static vrrig_result add_motion(const skin_writer *w, const vrrigi_gltf_part *part, vrrigi_mapping *mapping)
{
    m4 *matrices;
    VRRIGI_SCRATCH(w->scene->gltf->job, matrices, part->vertex_count);
    for (uint32_t v = 0; v < part->vertex_count; v++) {
        vrrigi_influence own[VRRIG_MAX_INFLUENCES];
        const uint32_t count = vrrigi_weights_get(w->skinning->weights, part->first_vertex + v, own);
        matrices[v] =
            m4_mul(vrrigi_blend_matrices(w->skinning->motion, own, count), mapping->matrices[v * mapping->step]);
    }
    vrrigi_scratch_free(w->scene->gltf->job, mapping->matrices);
    *mapping = (vrrigi_mapping){matrices, 1};
    return VRRIG_OK;
}

static vrrig_result move_vertices(skin_writer *w, const vrrigi_gltf_part *part, vrrigi_mapping mapping)
{
    const json_t *primitive = vrrigi_part_primitive(w->scene, part), *targets = json_object_get(primitive, "targets");
    json_t *attributes = json_object_get(primitive, "attributes");
    VRRIGI_TRY(move_attribute(w, part, mapping, attributes, "POSITION", VRRIGI_POINTS));
    VRRIGI_TRY(move_attribute(w, part, mapping, attributes, "NORMAL", VRRIGI_NORMALS));
    VRRIGI_TRY(move_attribute(w, part, mapping, attributes, "TANGENT", VRRIGI_TANGENTS));
    for (size_t i = 0; i < json_array_size(targets); i++) {
        json_t *target = json_array_get(targets, i);
        VRRIGI_TRY(move_attribute(w, part, mapping, target, "POSITION", VRRIGI_OFFSETS));
        VRRIGI_TRY(move_attribute(w, part, mapping, target, "NORMAL", VRRIGI_NORMAL_OFFSETS));
        VRRIGI_TRY(move_attribute(w, part, mapping, target, "TANGENT", VRRIGI_TANGENT_OFFSETS));
    }
    return VRRIG_OK;
}

static vrrig_result place_part(skin_writer *w, const vrrigi_gltf_part *part)
{
    vrrigi_mapping mapping;
    VRRIGI_TRY(vrrigi_part_mapping(w->scene, part, &mapping));
    if (w->skinning->motion)
        VRRIGI_TRY(add_motion(w, part, &mapping));
    if (!vrrigi_mapping_is_identity(mapping))
        VRRIGI_TRY(move_vertices(w, part, mapping));
    vrrigi_scratch_free(w->scene->gltf->job, mapping.matrices);
    return VRRIG_OK;
}

// Adds the accessors of four influences a vertex: the joints, and right after them the weights.
static vrrig_result add_influence_set(const skin_writer *w, const vrrigi_gltf_part *part, uint32_t set,
                                      int32_t *out_joints)
{
    vrrigi_gltf *gltf = w->scene->gltf;
    const vrrig_weights *from = w->skinning->weights;
    const size_t count = 4 * (size_t)part->vertex_count;
    uint16_t *joints;
    float *weights;
    VRRIGI_SCRATCH(gltf->job, joints, count);
    VRRIGI_SCRATCH(gltf->job, weights, count);
    for (size_t i = 0; i < count; i++) {
        const size_t slot = 4 * (size_t)set + i % 4, at = (part->first_vertex + i / 4) * from->influences + slot;
        if (slot < from->influences && from->weights[at] > 0) {
            joints[i] = w->places[from->joints[at]];
            weights[i] = from->weights[at];
        }
    }
    vrrigi_array array = {joints, part->vertex_count, 4, VRRIGI_U16, false};
    if (w->place_count <= UINT8_MAX + 1) {
        for (size_t i = 0; i < count; i++)
            ((uint8_t *)joints)[i] = (uint8_t)joints[i];
        array.component = VRRIGI_U8;
    }
    *out_joints = vrrigi_accessor_add(gltf, array, VRRIGI_USE_ATTRIBUTE);
    vrrigi_accessor_add_floats(gltf, weights, part->vertex_count, 4, VRRIGI_USE_ATTRIBUTE);
    vrrigi_scratch_free(gltf->job, joints);
    vrrigi_scratch_free(gltf->job, weights);
    return vrrigi_gltf_result(gltf);
}

static uint32_t sets_needed(const vrrig_weights *weights, const vrrigi_gltf_part *part)
{
    for (size_t v = part->first_vertex; weights->influences > 4 && v < part->first_vertex + part->vertex_count; v++)
        if (weights->weights[v * weights->influences + 4] > 0)
            return 2;
    return 1;
}

static vrrig_result write_influences(skin_writer *w, const vrrigi_gltf_part *part)
{
    enum {
        INFLUENCES = 100 // a kind of replacement that is no vrrigi_quantity
    };
    vrrigi_gltf *gltf = w->scene->gltf;
    json_t *attributes = json_object_get(vrrigi_part_primitive(w->scene, part), "attributes");
    const uint32_t sets = sets_needed(w->skinning->weights, part);
    for (uint32_t set = 0;; set++) {
        char joints[32], weights[32];
        snprintf(joints, sizeof joints, "JOINTS_%u", set);
        snprintf(weights, sizeof weights, "WEIGHTS_%u", set);
        if (set >= sets) {
            json_object_del(attributes, weights);
            if (json_object_del(attributes, joints) != 0)
                return vrrigi_gltf_result(gltf);
            continue;
        }
        int32_t *accessor;
        VRRIGI_TRY(find_replacement(w, part, INFLUENCES, (int32_t)set, &accessor));
        if (*accessor < 0)
            VRRIGI_TRY(add_influence_set(w, part, set, accessor));
        vrrigi_gltf_set(gltf, attributes, joints, json_integer(*accessor));
        vrrigi_gltf_set(gltf, attributes, weights, json_integer(*accessor + 1));
    }
}

static vrrig_result reverse_triangles(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part)
{
    vrrigi_gltf *gltf = scene->gltf;
    uint32_t *indices;
    VRRIGI_SCRATCH(gltf->job, indices, 3 * (size_t)part->triangle_count);
    VRRIGI_TRY(vrrigi_part_triangles(scene, part, true, indices));
    json_t *primitive = vrrigi_part_primitive(scene, part);
    vrrigi_gltf_set(gltf, primitive, "indices",
                    json_integer(vrrigi_accessor_add_indices(gltf, indices, 3 * part->triangle_count)));
    json_object_del(primitive, "mode");
    vrrigi_scratch_free(gltf->job, indices);
    return vrrigi_gltf_result(gltf);
}

static bool goes_to_top(const vrrigi_node *node)
{
    return vrrigi_node_is_leaf(node) && node->joint < 0 &&
           (node->skin < 0 || !vrrigi_matrices_agree(node->world, m4_identity(), 0));
}

static vrrig_result write_part(skin_writer *w, const vrrigi_gltf_part *part, bool to_top)
{
    VRRIGI_TRY(vrrigi_progress_pause(w->scene->gltf->job));
    VRRIGI_TRY(place_part(w, part));
    VRRIGI_TRY(write_influences(w, part));
    // A mirrored node turns its triangles round, and is about to lose its transform.
    if (to_top && m4_determinant(w->scene->nodes[part->node].world) < 0 && part->triangle_count > 0)
        return reverse_triangles(w->scene, part);
    return VRRIG_OK;
}

static void move_to_top(vrrigi_gltf_scene *scene, const bool *nodes)
{
    vrrigi_gltf *gltf = scene->gltf;
    for (int32_t n = 0; n < (int32_t)scene->node_count; n++) {
        vrrigi_node *node = &scene->nodes[n];
        if (!nodes[n])
            continue;
        vrrigi_node_move(gltf, n, node->parent, VRRIG_NONE);
        node->parent = VRRIG_NONE;
        node->local = transform_make(V3_ZERO, QUAT_IDENTITY);
        node->world = node->bind = m4_identity();
        vrrigi_node_write_local(gltf, n, &node->local);
    }
    bool any_lost = false;
    for (int32_t a = 0; a < (int32_t)vrrigi_gltf_count(gltf, "animations"); a++)
        any_lost |= vrrigi_animation_release(gltf, vrrigi_gltf_item(gltf, "animations", a), scene->node_count, nodes);
    if (any_lost)
        vrrigi_warn(gltf->job, "meshes that follow the skeleton now have lost the keys that moved their own nodes");
}

static vrrig_result write_meshes(skin_writer *w, int32_t skin)
{
    vrrigi_gltf_scene *scene = w->scene;
    vrrigi_job *job = scene->gltf->job;
    const bool *chosen = w->skinning->nodes;
    vrrigi_part_list parts;
    bool *to_top;
    VRRIGI_TRY(vrrigi_gltf_scene_unshare_meshes(scene, chosen));
    VRRIGI_TRY(vrrigi_gltf_scene_find_parts(scene, &parts));
    VRRIGI_SCRATCH(job, to_top, scene->node_count);
    for (uint32_t n = 0; n < scene->node_count; n++)
        to_top[n] = chosen[n] && goes_to_top(&scene->nodes[n]);
    for (uint32_t i = 0; i < parts.count; i++) {
        const int32_t n = parts.items[i].node;
        if (chosen[n])
            VRRIGI_ABOUT(job, write_part(w, &parts.items[i], to_top[n]), "mesh %d", scene->nodes[n].mesh);
    }
    move_to_top(scene, to_top);
    for (uint32_t n = 0; n < scene->node_count; n++) {
        if (chosen[n])
            vrrigi_gltf_set(scene->gltf, scene->nodes[n].json, "skin", json_integer(skin));
        else if (scene->nodes[n].shown)
            json_object_del(scene->nodes[n].json, "skin");
    }
    return vrrigi_gltf_result(scene->gltf);
}

// The deforming joints, and any other that has weight all the same.
static vrrig_result choose_joints(skin_writer *w, uint32_t **out)
{
    vrrigi_job *job = w->scene->gltf->job;
    const vrrig_skeleton *skeleton = w->skinning->armature.skeleton;
    const vrrig_weights *weights = w->skinning->weights;
    bool *weighted;
    VRRIGI_SCRATCH(job, weighted, skeleton->joint_count);
    VRRIGI_SCRATCH(job, w->places, skeleton->joint_count);
    VRRIGI_SCRATCH(job, *out, skeleton->joint_count);
    for (size_t i = 0; weights && i < (size_t)weights->vertex_count * weights->influences; i++)
        weighted[weights->joints[i]] |= weights->weights[i] > 0;
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        if (skeleton->deforms[j] || weighted[j]) {
            w->places[j] = (uint16_t)w->place_count;
            (*out)[w->place_count++] = j;
        }
    }
    if (w->place_count == 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "no joint of the skeleton deforms, so it makes no skin");
    return VRRIG_OK;
}

// The new skin inherits the name and the extras of the first old one.
static vrrig_result add_skin(skin_writer *w, int32_t *out)
{
    vrrigi_gltf *gltf = w->scene->gltf;
    const vrrigi_rigged_nodes armature = w->skinning->armature;
    uint32_t *joints;
    m4 *inverse_binds;
    VRRIGI_TRY(choose_joints(w, &joints));
    VRRIGI_SCRATCH(gltf->job, inverse_binds, w->place_count);
    const json_t *old = vrrigi_gltf_item(gltf, "skins", 0);
    *out = vrrigi_gltf_add(gltf, "skins", old ? vrrigi_gltf_duplicate(gltf, old) : json_object());
    json_t *skin = vrrigi_gltf_item(gltf, "skins", *out);
    json_object_del(skin, "joints");

    int32_t top = (int32_t)joints[0];
    for (uint32_t i = 0; i < w->place_count; i++) {
        const m4 m = m4_inverse(armature.skeleton->bind[joints[i]]);
        inverse_binds[i] = m4_from_columns(m4_column(m, 0), m4_column(m, 1), m4_column(m, 2), m4_position(m));
        vrrigi_gltf_append(gltf, skin, "joints", json_integer(armature.nodes[joints[i]]));
        if (top >= 0 && json_object_get(skin, "skeleton"))
            top = vrrigi_skeleton_common_ancestor(armature.skeleton, top, (int32_t)joints[i]);
    }
    if (json_object_del(skin, "skeleton") == 0 && top >= 0)
        vrrigi_gltf_set(gltf, skin, "skeleton", json_integer(armature.nodes[top]));
    const int32_t matrices = vrrigi_accessor_add_floats(gltf, inverse_binds, w->place_count, 16, VRRIGI_USE_DATA);
    vrrigi_gltf_set(gltf, skin, "inverseBindMatrices", json_integer(matrices));
    return vrrigi_gltf_result(gltf);
}

vrrig_result vrrigi_skinning_write(vrrigi_gltf_scene *scene, const vrrigi_skinning *skinning)
{
    skin_writer w = {.scene = scene, .skinning = skinning};
    int32_t skin;
    VRRIGI_TRY(add_skin(&w, &skin));
    if (skinning->weights)
        VRRIGI_TRY(write_meshes(&w, skin));
    return vrrigi_gltf_prune_skins(scene->gltf, &skin);
}

vrrig_result vrrigi_document_set_rest_pose(vrrigi_job *job, const vrrigi_document *old, const vrrig_transform *pose,
                                           vrrigi_document **out)
{
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(old->armature.skeleton);
    vrrig_skeleton *posed;
    desc.rest = pose;
    VRRIGI_TRY(vrrigi_skeleton_create(job, &desc, &posed));
    m4 *motion;
    VRRIGI_SCRATCH(job, motion, desc.joint_count);
    for (uint32_t j = 0; j < desc.joint_count; j++)
        motion[j] = m4_mul(posed->bind[j], m4_inverse(old->armature.skeleton->bind[j]));

    vrrigi_gltf gltf;
    vrrigi_gltf_scene scene;
    bool *nodes;
    VRRIGI_TRY(vrrigi_document_edit(job, old, &gltf, &scene));
    VRRIGI_TRY(vrrigi_skinning_choose(&scene, old, old->weights, NULL, &nodes));
    const vrrigi_skinning skinning = {{posed, old->armature.nodes}, old->weights, motion, nodes};
    VRRIGI_TRY(vrrigi_skinning_write(&scene, &skinning));
    VRRIGI_TRY(vrrigi_gltf_scene_pose(&scene, posed->rest));
    return vrrigi_document_commit(&gltf, skinning.armature, out);
}
