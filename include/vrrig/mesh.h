/** A character's triangles at rest. */
#ifndef VRRIG_MESH_H
#define VRRIG_MESH_H

#include <vrrig/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Never changes once made. It may be open, in many pieces, split at seams and wound any way. */
typedef struct vrrig_mesh vrrig_mesh;

#define VRRIG_MAX_VERTICES 50000000
#define VRRIG_MAX_TRIANGLES 100000000

typedef uint32_t vrrig_attribute;
enum {
    VRRIG_ATTRIBUTE_POSITION = 0, /**< 3 floats. */
    VRRIG_ATTRIBUTE_NORMAL = 1,   /**< 3 floats. */
    VRRIG_ATTRIBUTE_TANGENT = 2,  /**< 4 floats: a direction, and the sign of the bitangent. */
    VRRIG_ATTRIBUTE_UV = 3,       /**< 2 floats. */
    VRRIG_ATTRIBUTE_COUNT = 4
};

typedef struct vrrig_mesh_desc {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t index_size; /**< Bytes an index: 2, or the default 4. */
    const void *indices; /**< Three a triangle, counter-clockwise from outside. NULL: the vertices in order. */
    const float *positions;
    const float *normals; /**< May be NULL, like the tangents and UVs. */
    const float *tangents;
    const float *uvs;
    uint32_t position_stride;
    uint32_t normal_stride;
    uint32_t tangent_stride;
    uint32_t uv_stride;
} vrrig_mesh_desc;

VRRIG_API void vrrig_mesh_desc_init(vrrig_mesh_desc *desc, uint32_t size);

/** Refuses an empty mesh, a number that is not finite and an index out of range. Degenerate triangles are kept. */
VRRIG_API vrrig_result vrrig_mesh_create(vrrig_context *context, const vrrig_mesh_desc *desc, vrrig_mesh **out,
                                         vrrig_error *error);
VRRIG_API void vrrig_mesh_destroy(vrrig_mesh *mesh);

/** Returns its argument with one more owner, who destroys it. This makes a lent handle outlast its lender. */
VRRIG_API vrrig_mesh *vrrig_mesh_retain(const vrrig_mesh *mesh);

VRRIG_API uint32_t vrrig_mesh_vertex_count(const vrrig_mesh *mesh);
VRRIG_API uint32_t vrrig_mesh_triangle_count(const vrrig_mesh *mesh);

/** 1 if the mesh has that attribute, else 0. */
VRRIG_API uint32_t vrrig_mesh_has_attribute(const vrrig_mesh *mesh, vrrig_attribute attribute);

/** Copies one attribute of every vertex. `capacity` counts vertices. */
VRRIG_API vrrig_result vrrig_mesh_get_attribute(const vrrig_mesh *mesh, vrrig_attribute attribute, float *out,
                                                uint32_t capacity, uint32_t stride, vrrig_error *error);

/** Copies three indices a triangle. `capacity` counts triangles. */
VRRIG_API vrrig_result vrrig_mesh_get_triangles(const vrrig_mesh *mesh, uint32_t *out, uint32_t capacity,
                                                vrrig_error *error);

/** Copies the lowest and the highest corner of the box round the vertices, three floats each. */
VRRIG_API vrrig_result vrrig_mesh_get_bounds(const vrrig_mesh *mesh, float *out_low, float *out_high,
                                             vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
