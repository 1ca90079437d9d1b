/** Moves a mesh's vertices with its skeleton. After creation nothing here allocates or locks. */
#ifndef VRRIG_SKIN_H
#define VRRIG_SKIN_H

#include <vrrig/mesh.h>
#include <vrrig/skeleton.h>
#include <vrrig/weights.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t vrrig_skinning;
enum {
    VRRIG_SKINNING_LINEAR = 0,   /**< Linear blend: what glTF and most engines play. */
    VRRIG_SKINNING_DUAL_QUAT = 1 /**< Dual quaternions: twists keep their girth, and bends bulge a little. */
};

/** One avatar's joints in one pose, ready to skin with. It starts at rest. */
typedef struct vrrig_palette vrrig_palette;

VRRIG_API vrrig_result vrrig_palette_create(vrrig_context *context, const vrrig_skeleton *skeleton,
                                            vrrig_skinning skinning, vrrig_palette **out, vrrig_error *error);
VRRIG_API void vrrig_palette_destroy(vrrig_palette *palette);

/** Moves the palette to a pose, which may scale joints in any way. */
VRRIG_API vrrig_result vrrig_palette_set_pose(vrrig_palette *palette, const vrrig_transform *pose, uint32_t joint_count,
                                              vrrig_error *error);

/** Copies, for skinning on a GPU, the matrix of each joint that takes a vertex at rest to its posed place. */
VRRIG_API vrrig_result vrrig_palette_get_matrices(const vrrig_palette *palette, vrrig_matrix *out, uint32_t capacity,
                                                  vrrig_error *error);

/**
 * Every pointer is to vertex 0. An output may be its own input, and streams may be interleaved: no byte between
 * elements is written. Normals and tangents come out with unit length, and a tangent's fourth float is copied.
 */
typedef struct vrrig_skin_desc {
    uint32_t size;
    uint32_t vertex_count; /**< Of the arrays; it must be the weights'. */
    uint32_t first;        /**< Skins the vertices from `first` up to but without `end`, so threads can share a mesh. */
    uint32_t end;          /**< Default: past the last vertex. */
    const float *positions;
    const float *normals;  /**< May be NULL. */
    const float *tangents; /**< Four floats each. May be NULL; needs normals. */
    float *out_positions;
    float *out_normals;
    float *out_tangents;
    uint32_t position_stride;
    uint32_t normal_stride;
    uint32_t tangent_stride;
    uint32_t out_position_stride;
    uint32_t out_normal_stride;
    uint32_t out_tangent_stride;
} vrrig_skin_desc;

VRRIG_API void vrrig_skin_desc_init(vrrig_skin_desc *desc, uint32_t size);

/** Skins on the calling thread, with AVX2 where the processor has it and SSE2 or NEON otherwise. */
VRRIG_API vrrig_result vrrig_skin(const vrrig_palette *palette, const vrrig_weights *weights,
                                  const vrrig_skin_desc *desc, vrrig_error *error);

/**
 * A copy of a mesh's vertices and weights, sorted into blocks that share joints, which skin about twice as fast.
 * Never changes once made, so every avatar with that mesh can use it.
 */
typedef struct vrrig_skinner vrrig_skinner;

VRRIG_API vrrig_result vrrig_skinner_create(vrrig_context *context, const vrrig_mesh *mesh,
                                            const vrrig_weights *weights, vrrig_skinner **out, vrrig_error *error);
VRRIG_API void vrrig_skinner_destroy(vrrig_skinner *skinner);

VRRIG_API uint32_t vrrig_skinner_vertex_count(const vrrig_skinner *skinner);

/** Gives the place in the output of each of the mesh's vertices: renumber your triangles and UVs by it, once. */
VRRIG_API vrrig_result vrrig_skinner_get_remap(const vrrig_skinner *skinner, uint32_t *out, uint32_t capacity,
                                               vrrig_error *error);

/**
 * As vrrig_skin(), but the output, `first` and `end` are in the sorted order. The three inputs of `desc` stay NULL.
 * Normals and tangents can be asked for if the mesh had them.
 */
VRRIG_API vrrig_result vrrig_skinner_apply(const vrrig_skinner *skinner, const vrrig_palette *palette,
                                           const vrrig_skin_desc *desc, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
