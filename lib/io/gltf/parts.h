// The primitives that a scene shows, and the one mesh that they make.
#pragma once

#include "io/gltf/scene.h"
#include "skin/weights.h"

// One primitive at one node. Those of a node that share their positions share their vertices too.
typedef struct vrrigi_gltf_part {
    int32_t node;
    uint32_t primitive;
    uint32_t first_vertex, vertex_count;
    uint32_t first_triangle, triangle_count;
    bool owns_vertices; // it is the first to use them
} vrrigi_gltf_part;

// In the order of the nodes.
typedef struct vrrigi_part_list {
    vrrigi_gltf_part *items;
    uint32_t count, vertex_count, triangle_count;
} vrrigi_part_list;

VRRIGI_CHECKED vrrig_result vrrigi_gltf_scene_find_parts(const vrrigi_gltf_scene *scene, vrrigi_part_list *out);

json_t *vrrigi_part_primitive(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part);

// Three indices a triangle, counted from the part's first vertex, and turned round if `reversed`.
VRRIGI_CHECKED vrrig_result vrrigi_part_triangles(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part,
                                                  bool reversed, uint32_t *out);

// The matrices that take a part's vertices to the world at rest: vertex v has matrices[v * step].
typedef struct vrrigi_mapping {
    m4 *matrices;
    size_t step; // 0 or 1
} vrrigi_mapping;

VRRIGI_CHECKED vrrig_result vrrigi_part_mapping(const vrrigi_gltf_scene *scene, const vrrigi_gltf_part *part,
                                                vrrigi_mapping *out);

bool vrrigi_mapping_is_identity(vrrigi_mapping mapping);

// What an attribute holds, which decides how a matrix moves it.
typedef enum vrrigi_quantity {
    VRRIGI_POINTS,
    VRRIGI_NORMALS,
    VRRIGI_TANGENTS, // four floats each; all others have three
    VRRIGI_OFFSETS,  // a morph target's positions
    VRRIGI_NORMAL_OFFSETS,
    VRRIGI_TANGENT_OFFSETS
} vrrigi_quantity;

void vrrigi_mapping_apply(vrrigi_mapping mapping, vrrigi_quantity quantity, float *values, uint32_t count);

// The weighted mean of some joints' matrices.
m4 vrrigi_blend_matrices(const m4 *palette, const vrrigi_influence *influences, uint32_t count);

// The job holds what these make.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_scene_read_mesh(const vrrigi_gltf_scene *scene, const vrrigi_part_list *parts,
                                                        vrrig_mesh **out);
VRRIGI_CHECKED vrrig_result vrrigi_gltf_scene_read_weights(const vrrigi_gltf_scene *scene,
                                                           const vrrigi_part_list *parts, vrrig_weights **out);

// Gives a shown node a mesh of its own if it shares one, so that the mesh can be changed.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_scene_unshare_meshes(vrrigi_gltf_scene *scene, const bool *nodes);
