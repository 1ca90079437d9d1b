// What an asset's nodes and skins amount to: where everything stands, as posed and as bound.
#pragma once

#include "io/gltf/gltf.h"
#include "skeleton/skeleton.h"

// A skeleton, and the node of each joint. Any node above a joint that is no joint itself is the identity.
typedef struct vrrigi_rigged_nodes {
    const vrrig_skeleton *skeleton; // NULL if there is none
    const int32_t *nodes;
} vrrigi_rigged_nodes;

typedef struct vrrigi_node {
    m4 world; // as the file poses it
    m4 bind;  // at rest
    json_t *json;
    vrrig_transform local;
    int32_t parent, joint, mesh, skin; // each may be VRRIG_NONE
    bool shown;                        // it is in the default scene
    bool bound;                        // a skin, or a known skeleton, has set `bind`
    bool posed;                        // `bind` is not `world`
} vrrigi_node;

typedef struct vrrigi_skin {
    m4 placement; // from the mesh's own space to the world at rest
    m4 *palette;  // the same for each joint, where they do not agree; else NULL
    int32_t *nodes;
    uint32_t joint_count; // 0 for a skin of another scene
} vrrigi_skin;

typedef struct vrrigi_gltf_scene {
    vrrigi_gltf *gltf;
    uint32_t node_count;
    vrrigi_node *nodes;
    uint32_t *order; // parents first, and otherwise as in the file
    vrrigi_skin *skins;
    vrrigi_rigged_nodes armature;
} vrrigi_gltf_scene;

// Reads the tree alone: all of each node but its bind matrix and its joint.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_scene_read_nodes(vrrigi_gltf *gltf, vrrigi_gltf_scene *out);

// Reads it all. The skeleton is found from the skins and VRM data, unless `known` has one.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_scene_read(vrrigi_gltf *gltf, vrrigi_rigged_nodes known,
                                                   vrrigi_gltf_scene *out);

// Sets the skins, and the bind matrix of every node that is not bound yet.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_scene_bind(vrrigi_gltf_scene *scene);

// Sets the armature, and each node's joint.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_scene_find_armature(vrrigi_gltf_scene *scene);

// Gives an asset that shows nothing a default scene of all its root nodes.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_scene_ensure(vrrigi_gltf *gltf);

// A node's transform, however the JSON states it. False if that is malformed.
bool vrrigi_node_read_local(const json_t *node, vrrig_transform *out);
void vrrigi_node_write_local(vrrigi_gltf *gltf, int32_t node, const vrrig_transform *local);

// In place of a parent: neither under a node nor in a scene, as a new node is.
#define VRRIGI_DETACHED (-2)

// Changes the JSON alone. A parent of VRRIG_NONE is the default scene.
void vrrigi_node_move(vrrigi_gltf *gltf, int32_t node, int32_t old_parent, int32_t new_parent);

// The name of a node that we put above a skeleton.
#define VRRIGI_TOP_NODE_NAME "Armature"

// Appends a detached node.
int32_t vrrigi_node_add(vrrigi_gltf *gltf, const char *name);

static inline bool vrrigi_node_is_leaf(const vrrigi_node *node)
{
    return json_array_size(json_object_get(node->json, "children")) == 0;
}

static inline bool vrrigi_node_holds_something(const vrrigi_node *node)
{
    return node->mesh >= 0 || json_object_get(node->json, "camera") ||
           vrrigi_json_at(node->json, "extensions/KHR_lights_punctual");
}

// Whether two matrices have the same axes, to rounding, and origins no further apart than `distance`.
bool vrrigi_matrices_agree(m4 a, m4 b, float distance);

// The least distance that is more than rounding error among these points.
float vrrigi_tolerance_of(const v3 *points, uint32_t count);

// The three parts of a transform, as glTF names them in nodes and in animations.
typedef enum vrrigi_path {
    VRRIGI_TRANSLATION,
    VRRIGI_ROTATION,
    VRRIGI_SCALE,
    VRRIGI_PATH_COUNT
} vrrigi_path;

static inline const char *vrrigi_path_name(vrrigi_path path)
{
    return path == VRRIGI_TRANSLATION ? "translation" : path == VRRIGI_ROTATION ? "rotation" : "scale";
}

static inline uint32_t vrrigi_path_width(vrrigi_path path)
{
    return path == VRRIGI_ROTATION ? 4 : 3;
}

static inline float *vrrigi_path_of(const vrrig_transform *t, vrrigi_path path)
{
    return (float *)(path == VRRIGI_TRANSLATION ? t->position : path == VRRIGI_ROTATION ? t->rotation : t->scale);
}

// Whether one part of two transforms is the same, to rounding. Translations may be `distance` apart.
bool vrrigi_path_agrees(const vrrig_transform *a, const vrrig_transform *b, vrrigi_path path, float distance);
