/**
 * Skin weights for a mesh and a skeleton. Every method binds every vertex of any mesh: open, in many pieces, split at
 * seams or wound any way. Vertices that coincide get the same weights, and only joints that deform get any.
 */
#ifndef VRRIG_BIND_H
#define VRRIG_BIND_H

#include <vrrig/mesh.h>
#include <vrrig/network.h>
#include <vrrig/skeleton.h>
#include <vrrig/weights.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t vrrig_bind_method;
enum {
    VRRIG_BIND_AUTO = 0,  /**< Heat, reshaped by what riggers do at each joint and with loose pieces. The best. */
    VRRIG_BIND_HEAT = 1,  /**< Bone heat (Baran and Popovic 2007). The fastest. */
    VRRIG_BIND_VOXEL = 2, /**< Geodesic voxel binding (Dionne and de Lasa 2013). Fuses parts under two cells apart. */
    VRRIG_BIND_METHOD_COUNT = 3
};

typedef struct vrrig_bind_desc {
    uint32_t size;
    vrrig_bind_method method; /**< Default VRRIG_BIND_AUTO. */
    uint32_t max_influences;  /**< Weights a vertex, from 1 to VRRIG_MAX_INFLUENCES. Default 4. */
    float stiffness;          /**< Auto and heat: from 0.01 to 100; four times it halves a blend's width. Default 1. */
    uint32_t resolution;      /**< Voxel: cells along the mesh's longest side, from 8 to 1024. Default 160. */
    float alpha;              /**< Voxel: from 0, the softest, to 1. Default 0.7. */

    /** Weights for the same mesh and skeleton, from which the locks keep their part. Default NULL: no locks. */
    const vrrig_weights *previous;
    /** A byte a vertex, or NULL. One that is not 0 keeps its weights, and those round it blend into them. */
    const uint8_t *locked_vertices;
    /** A byte a joint, or NULL. One that is not 0 keeps its weight at every vertex; the others share the rest. */
    const uint8_t *locked_joints;

    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;

    const vrrig_network *network; /**< Auto: a VRRIG_NETWORK_BLEND. Default NULL: the built-in one. */
} vrrig_bind_desc;

/** The connected pieces of a mesh that no bone could see, and what they were given. */
typedef struct vrrig_bind_report vrrig_bind_report;

typedef uint32_t vrrig_piece_source;
enum {
    VRRIG_PIECE_FOLLOWS_SURFACE = 0, /**< It bends with the bound surface nearest to it. */
    VRRIG_PIECE_RIGID = 1,           /**< It moves whole with that surface. */
    VRRIG_PIECE_NEAREST_BONE = 2     /**< No surface was bound, so it took the nearest bones, seen or not. */
};

typedef struct vrrig_piece {
    uint32_t first_vertex; /**< Its lowest vertex in the mesh. */
    uint32_t vertex_count;
    vrrig_piece_source source;
    uint32_t joint; /**< The one that got most of its weight. */
    float share;    /**< That joint's mean weight on it. */
} vrrig_piece;

VRRIG_API void vrrig_bind_desc_init(vrrig_bind_desc *desc, uint32_t size);

/**
 * Finds weights for the skeleton's rest pose. `out_report` may be NULL.
 * @return VRRIG_ERROR_UNSUITABLE if no joint deforms.
 */
VRRIG_API vrrig_result vrrig_weights_bind(vrrig_context *context, const vrrig_mesh *mesh,
                                          const vrrig_skeleton *skeleton, const vrrig_bind_desc *desc,
                                          vrrig_weights **out_weights, vrrig_bind_report **out_report,
                                          vrrig_error *error);

VRRIG_API void vrrig_bind_report_destroy(vrrig_bind_report *report);
VRRIG_API uint32_t vrrig_bind_report_piece_count(const vrrig_bind_report *report);

/** Copies the pieces, in the order of their first vertices. `capacity` counts pieces. */
VRRIG_API vrrig_result vrrig_bind_report_get_pieces(const vrrig_bind_report *report, vrrig_piece *out,
                                                    uint32_t capacity, vrrig_error *error);

/** The voxel method's distances from each vertex to its nearest bones, kept so that a new alpha costs no new search. */
typedef struct vrrig_geodesics vrrig_geodesics;

/** Does the search. Of `desc` it reads the resolution and the progress callback. */
VRRIG_API vrrig_result vrrig_geodesics_create(vrrig_context *context, const vrrig_mesh *mesh,
                                              const vrrig_skeleton *skeleton, const vrrig_bind_desc *desc,
                                              vrrig_geodesics **out, vrrig_error *error);
VRRIG_API void vrrig_geodesics_destroy(vrrig_geodesics *geodesics);

/** Gives the weights that vrrig_weights_bind() would with the voxel method and these two options. */
VRRIG_API vrrig_result vrrig_geodesics_bind(const vrrig_geodesics *geodesics, float alpha, uint32_t max_influences,
                                            vrrig_weights **out, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
