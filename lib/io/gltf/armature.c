// Finds the skeleton among an asset's nodes.
#include "io/gltf/animation.h"
#include "io/gltf/vrm_humanoid.h"

#include <stdio.h>

typedef enum role {
    OUTSIDE,
    ABOVE, // leads to a joint
    BELOW, // shows where a bone points
    DEFORMING
} role;

static bool is_flat(const vrrig_transform *t)
{
    return t->scale[0] == 0 || t->scale[1] == 0 || t->scale[2] == 0;
}

// Returns whether there are any.
static bool mark_bones(const vrrigi_gltf_scene *scene, const int32_t *bone_nodes, uint8_t *roles)
{
    bool any_skin = false;
    for (uint32_t n = 0; n < scene->node_count; n++) {
        roles[n] = scene->nodes[n].bound ? DEFORMING : OUTSIDE;
        any_skin |= scene->nodes[n].bound;
    }
    // A VRM figure may be rigid parts on bones, with no skin at all.
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        if (bone_nodes[bone] >= 0 && roles[bone_nodes[bone]] == OUTSIDE)
            roles[bone_nodes[bone]] = any_skin ? BELOW : DEFORMING;
    bool any = any_skin;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        any |= bone_nodes[bone] >= 0;
    return any;
}

// A motion is often shipped with no skin and no mesh. Its bones are then all the nodes, but for those at the top that
// stand still, and cameras and lights.
static void mark_bare_nodes(const vrrigi_gltf_scene *scene, uint8_t *roles)
{
    const vrrigi_gltf *gltf = scene->gltf;
    for (uint32_t n = 0; n < scene->node_count; n++)
        if (scene->nodes[n].shown && scene->nodes[n].mesh >= 0)
            return;
    for (int32_t a = 0; a < (int32_t)vrrigi_gltf_count(gltf, "animations"); a++)
        vrrigi_animation_mark(vrrigi_gltf_item(gltf, "animations", a), scene->node_count, roles);
    for (uint32_t n = 0; n < scene->node_count; n++) {
        const vrrigi_node *node = &scene->nodes[n];
        const bool is_animated = roles[n] != 0, is_bone = node->shown && (is_animated || node->parent >= 0);
        roles[n] = is_bone && !is_flat(&node->local) && !vrrigi_node_holds_something(node) ? DEFORMING : OUTSIDE;
    }
}

static void mark_relatives(const vrrigi_gltf_scene *scene, uint8_t *roles)
{
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const uint32_t n = scene->order[i];
        const vrrigi_node *node = &scene->nodes[n];
        if (roles[n] == OUTSIDE && node->parent >= 0 && roles[node->parent] != OUTSIDE && node->mesh < 0 &&
            !is_flat(&node->local))
            roles[n] = BELOW;
    }
    for (uint32_t i = scene->node_count; i-- > 0;) {
        const int32_t parent = scene->nodes[scene->order[i]].parent;
        if (roles[scene->order[i]] != OUTSIDE && parent >= 0 && roles[parent] == OUTSIDE)
            roles[parent] = ABOVE;
    }
}

static vrrig_transform rest_of(const vrrigi_gltf_scene *scene, const vrrigi_node *node)
{
    const vrrigi_node *parent = node->parent >= 0 ? &scene->nodes[node->parent] : NULL;
    if (!node->bound || !(node->posed || (parent && parent->posed)))
        return node->local;
    return m4_to_transform(parent ? m4_mul(m4_inverse(parent->bind), node->bind) : node->bind);
}

static vrrig_result name_of(vrrigi_job *job, const vrrigi_node *node, int32_t index, const char **out)
{
    *out = vrrigi_json_text(node->json, "name");
    if (**out)
        return VRRIG_OK;
    char name[32];
    snprintf(name, sizeof name, "node%d", index);
    VRRIGI_SET(*out, vrrigi_string_copy(job, &job->scratch, name));
    return VRRIG_OK;
}

static vrrig_result create_skeleton(vrrigi_gltf_scene *scene, uint32_t count, const uint8_t *roles,
                                    const int32_t *humanoid)
{
    vrrigi_job *job = scene->gltf->job;
    int32_t *parents;
    vrrig_transform *rest;
    const char **names;
    uint8_t *deforms;
    VRRIGI_SCRATCH(job, parents, count);
    VRRIGI_SCRATCH(job, rest, count);
    VRRIGI_SCRATCH(job, names, count);
    VRRIGI_SCRATCH(job, deforms, count);
    for (uint32_t j = 0; j < count; j++) {
        const int32_t n = scene->armature.nodes[j];
        const vrrigi_node *node = &scene->nodes[n];
        parents[j] = node->parent >= 0 ? scene->nodes[node->parent].joint : VRRIG_NONE;
        rest[j] = rest_of(scene, node);
        deforms[j] = roles[n] == DEFORMING;
        VRRIGI_TRY(name_of(job, node, n, &names[j]));
    }
    const vrrig_skeleton_desc desc = {sizeof desc, count, parents, rest, names, deforms, humanoid};
    vrrig_skeleton *skeleton;
    VRRIGI_TRY(vrrigi_skeleton_create(job, &desc, &skeleton));
    scene->armature.skeleton = skeleton;
    return VRRIG_OK;
}

vrrig_result vrrigi_gltf_scene_find_armature(vrrigi_gltf_scene *scene)
{
    vrrigi_job *job = scene->gltf->job;
    int32_t bones[VRRIG_BONE_COUNT], *nodes;
    uint8_t *roles;
    VRRIGI_SCRATCH(job, roles, scene->node_count);
    VRRIGI_SCRATCH(job, nodes, scene->node_count);
    VRRIGI_ABOUT(job, vrrigi_vrm_read_humanoid(scene->gltf, bones), "the VRM humanoid");
    if (!mark_bones(scene, bones, roles))
        mark_bare_nodes(scene, roles);
    mark_relatives(scene, roles);

    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->node_count; i++) {
        if (roles[scene->order[i]] != OUTSIDE) {
            scene->nodes[scene->order[i]].joint = (int32_t)count;
            nodes[count++] = (int32_t)scene->order[i];
        }
    }
    if (count == 0)
        return VRRIG_OK;
    bool mapped = false;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        mapped |= bones[bone] >= 0;
        bones[bone] = bones[bone] >= 0 ? scene->nodes[bones[bone]].joint : VRRIG_NONE;
    }
    scene->armature.nodes = nodes;
    return create_skeleton(scene, count, roles, mapped ? bones : NULL);
}
