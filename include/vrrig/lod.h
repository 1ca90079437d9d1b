/** Levels of detail of a skinned mesh, which keep the edge loops that its joints need in order to bend. */
#ifndef VRRIG_LOD_H
#define VRRIG_LOD_H

#include <vrrig/mesh.h>
#include <vrrig/skeleton.h>
#include <vrrig/weights.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Never changes once made. Its vertices are some of the original's, unmoved, in an order that suits a GPU's cache. */
typedef struct vrrig_lod vrrig_lod;

typedef struct vrrig_lod_desc {
    uint32_t size;
    float ratio;                /**< The part of the triangles to aim for, above 0 and up to 1. Default 0.5. */
    float max_error;            /**< Stops short rather than stray this part of the longest side. Default 0.02. */
    uint32_t max_influences;    /**< Weights a vertex. Default 0: as many as now. */
    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;
} vrrig_lod_desc;

VRRIG_API void vrrig_lod_desc_init(vrrig_lod_desc *desc, uint32_t size);

/** meshoptimizer does the simplifying, on the C++ heap; the call first checks that the context has as much room. */
VRRIG_API vrrig_result vrrig_lod_create(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                                        const vrrig_weights *weights, const vrrig_lod_desc *desc, vrrig_lod **out,
                                        vrrig_error *error);
VRRIG_API void vrrig_lod_destroy(vrrig_lod *lod);

/** These two are lent: do not destroy them. They last as long as the level. */
VRRIG_API const vrrig_mesh *vrrig_lod_mesh(const vrrig_lod *lod);
VRRIG_API const vrrig_weights *vrrig_lod_weights(const vrrig_lod *lod);

/** The simplifier's estimate of how far the surface strayed, as a part of the longest side. */
VRRIG_API float vrrig_lod_error(const vrrig_lod *lod);

/** Copies the original's index of each of the level's vertices. `capacity` counts vertices. */
VRRIG_API vrrig_result vrrig_lod_get_sources(const vrrig_lod *lod, uint32_t *out, uint32_t capacity,
                                             vrrig_error *error);

/**
 * Makes a copy of a rig with at most `max_joints`, for a far avatar. The joints that move the least skin go first, from
 * the tips inwards, and leave their weight to their parents. The rest keep their names, order and transforms. Roots
 * stay, and so do a humanoid's head, hands and feet and all above them, even if that is more.
 */
VRRIG_API vrrig_result vrrig_lod_reduce_joints(vrrig_context *context, const vrrig_mesh *mesh,
                                               const vrrig_skeleton *skeleton, const vrrig_weights *weights,
                                               uint32_t max_joints, vrrig_skeleton **out_skeleton,
                                               vrrig_weights **out_weights, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
