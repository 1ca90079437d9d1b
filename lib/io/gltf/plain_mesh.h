// Making an asset of a mesh that comes as arrays: a caller's, or one from a simpler format.
#pragma once

#include "io/gltf/gltf.h"

typedef struct vrrigi_plain_mesh {
    uint32_t vertex_count, triangle_count;
    const uint32_t *indices;
    const v3 *positions;
    const v3 *normals;        // this and the rest may be NULL
    const float *tangents;    // four a vertex
    const float *uvs;         // two a vertex
    const float *colours;     // four a vertex, linear
    const int32_t *materials; // for each triangle, one of the asset's or VRRIG_NONE
} vrrigi_plain_mesh;

// Adds one node with one mesh. Each material gets a primitive, and all share the vertices, which so keep their order.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_add_mesh(vrrigi_gltf *gltf, const vrrigi_plain_mesh *mesh);
